"""Pictures of cards on a table.

The unit is one card's width, from the top left corner, with y running down. A diagram scales as a whole,
lettering included, and the renderer never draws it so small that an index or a label falls below the
page's least type size.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from cardprint.core.cards import Card, Cards
from cardprint.page.text import Align, Phrase, Text, phrase

CARD_HEIGHT = 1.4
Point = tuple[float, float]


class Face(Enum):
    """How a card is drawn."""

    LARGE = auto()  # a big rank above a big sign, for cards that lie clear; any height from 1.1 to 1.5
    BANNER = auto()  # rank and sign side by side along the top, for cards overlapped from below
    FULL = auto()  # corner indices with pips or a court figure, for illustrations


class Showing(Enum):
    """How much of a card is in sight. Nothing is drawn where another card hides it."""

    ALL = auto()
    TOP = auto()
    LEFT = auto()


# How far the next card must lie from a covered one for its index to show.
TOP_STRIP = {Face.BANNER: 0.52, Face.FULL: 0.56}
LEFT_STRIP = 0.32


@dataclass(frozen=True)
class FaceUp:
    """A card by its top left corner. `angle` turns it clockwise about that corner, in degrees."""

    x: float
    y: float
    card: Card
    face: Face = Face.LARGE
    showing: Showing = Showing.ALL
    height: float = CARD_HEIGHT
    marked: bool = False  # a heavy border
    angle: float = 0
    foreign: bool = False  # from another player's deck, so it is not the card that a step names


@dataclass(frozen=True)
class FaceDown:
    """A card back. Each `design` can be told from the others without colour."""

    x: float
    y: float
    height: float = CARD_HEIGHT
    design: int = 0


@dataclass(frozen=True)
class Space:
    """A place with no card: a dashed outline, crossed out if nothing can go there."""

    x: float
    y: float
    height: float = CARD_HEIGHT
    dead: bool = False


@dataclass(frozen=True)
class Label:
    """Words in a box `width` wide whose top left corner is given. They wrap at 1.2 times `size`."""

    x: float
    y: float
    text: Text
    width: float
    size: float = 0.42
    align: Align = Align.CENTRE


@dataclass(frozen=True)
class Arrow:
    """A line through the points, with rounded bends and a head at the last."""

    points: tuple[Point, ...]
    refused: bool = False  # dashed, with a cross in place of the head


@dataclass(frozen=True)
class Trace:
    """A line in a chart. Each `pattern` can be told from the others without colour; None is a faint guide."""

    points: tuple[Point, ...]
    pattern: int | None


@dataclass(frozen=True)
class Bar:
    """An outlined rectangle in a chart, shaded from 0, white, to 1, black."""

    x: float
    y: float
    width: float
    height: float
    shade: float

    @property
    def points(self) -> tuple[Point, ...]:
        left, top, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


Mark = Bar | FaceUp | FaceDown | Space | Label | Arrow | Trace


@dataclass(frozen=True)
class Diagram:
    """Marks in drawing order, later ones on top, and `words` that tell all that can be seen in them."""

    width: float
    height: float
    marks: tuple[Mark, ...]
    words: Phrase = field(hash=False)
    is_grid: bool = False  # its cards and spaces, in order, are whole rows of one length

    def marks_at(self, x: float, y: float) -> tuple[Mark, ...]:
        """The marks, moved so that they can become part of a larger diagram."""
        return tuple(
            replace(mark, points=tuple((px + x, py + y) for px, py in mark.points))
            if isinstance(mark, Arrow | Trace)
            else replace(mark, x=mark.x + x, y=mark.y + y)
            for mark in self.marks
        )

    def with_face(self, face: Face) -> "Diagram":
        marks = (replace(mark, face=face) if isinstance(mark, FaceUp) else mark for mark in self.marks)
        return replace(self, marks=tuple(marks))


def listed(cards: Iterable[Card | None], marked: Cards = ()) -> Phrase:
    """Cards as part of a diagram's words. None is a space."""
    return phrase("figure.cards", places=[(card, card in marked) for card in cards])


def in_a_row(cards: Iterable[Card | None], marked: Cards = ()) -> Phrase:
    return phrase("figure.row", cards=listed(cards, marked))
