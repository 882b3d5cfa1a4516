"""Pictures of piles and columns, alone or side by side with names and arrows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardprint.core.cards import Card, Cards
from cardprint.kinds.tableau import Column
from cardprint.page.diagram import (
    CARD_HEIGHT,
    TOP_STRIP,
    Arrow,
    Bar,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Showing,
    Space,
    in_a_row,
    listed,
)
from cardprint.page.text import Phrase, Text, bare, phrase, plain

ARROW, ARCH = 0.4, 0.42
HIDDEN_STRIP = 0.17
# Names that are 10 pt beside the smallest cards of each face.
NAME_SIZE = {Face.FULL: 0.26, Face.BANNER: 0.42}


class Pile(NamedTuple):
    picture: Diagram
    name: Text = ()


class Link(NamedTuple):
    """An arrow from one pile to the next, `level` below the top of the picture and under its `sign`."""

    refused: bool = False
    level: float = CARD_HEIGHT / 2
    sign: Text = ()
    room: float = 0.6  # between the piles


def abreast(
    *parts: Pile | Link,
    gap: float = 0.2,
    size: float = NAME_SIZE[Face.FULL],
    standing: bool = False,
    words: Phrase | None = None,
) -> Diagram:
    """Each name lies under its pile. The piles' tops are level, or their feet if they are `standing`."""
    piles = [part for part in parts if isinstance(part, Pile)]
    margin = gap / 2 * any(pile.name for pile in piles)
    height = floor = max(pile.picture.height for pile in piles)
    marks: list[Mark] = []
    x = margin
    for part in parts:
        if isinstance(part, Link):
            left, y = x - gap, part.level
            x, tail = left + part.room, left + (part.room - ARROW) * 0.4
            marks.append(Arrow(((tail, y), (tail + ARROW, y)), part.refused))
            marks += [Label(left, y - 0.62, part.sign, part.room)] if part.sign else []
            continue
        picture, name = part
        foot = floor if standing else picture.height
        marks += picture.marks_at(x, foot - picture.height)
        if name:
            marks.append(Label(x - 2 * size, foot + 0.05, name, picture.width + 4 * size, size))
            height = max(height, foot + 0.05 + 1.2 * size * len(bare(name).splitlines()))
        x += picture.width + gap
    told = [(p.picture.words, bare(p.name)) if isinstance(p, Pile) else (None, p.refused) for p in parts]
    # A refused arrow ends in a cross, which the next pile must not cover.
    marks.sort(key=lambda mark: isinstance(mark, Arrow))
    return Diagram(x - gap + margin, height, tuple(marks), words or phrase("figure.abreast", parts=told))


def column_marks(
    column: Column, x: float, y: float, marked: Cards = (), face: Face = Face.BANNER, design: int = 0
) -> list[Mark]:
    if not column.shown:
        return [Space(x, y)]
    marks: list[Mark] = [FaceDown(x, y + n * HIDDEN_STRIP, design=design) for n in range(len(column.hidden))]
    y += len(column.hidden) * HIDDEN_STRIP
    for n, card in enumerate(column.shown):
        showing = Showing.ALL if card == column.shown[-1] else Showing.TOP
        marks.append(FaceUp(x, y + n * TOP_STRIP[face], card, face, showing, marked=card in marked))
    return marks


def column_words(column: Column, marked: Cards = ()) -> Phrase:
    return phrase("figure.column", hidden=len(column.hidden), cards=listed(column.shown, marked))


def column_height(column: Column, face: Face = Face.BANNER) -> float:
    return len(column.hidden) * HIDDEN_STRIP + max(len(column.shown) - 1, 0) * TOP_STRIP[face] + CARD_HEIGHT


def stacked(column: Column, marked: Cards = (), face: Face = Face.FULL) -> Diagram:
    marks = tuple(column_marks(column, 0, 0, marked, face))
    return Diagram(1, column_height(column, face), marks, column_words(column, marked))


def lone(card: Card | None, marked: Cards = ()) -> Diagram:
    """One card, or else a space."""
    return stacked(Column(shown=(card,) if card else ()), marked)


def grid(
    cards: Sequence[Card | None],
    across: int,
    height: float,
    gaps: tuple[float, float],
    marked: Cards = (),
    face: Face = Face.LARGE,
) -> Diagram:
    """Cards and spaces in rows. The `gaps` are between the columns, and between the rows."""
    marks: list[FaceUp | Space] = []
    for place, card in enumerate(cards):
        x, y = place % across * (1 + gaps[0]), place // across * (height + gaps[1])
        marks.append(
            FaceUp(x, y, card, face, height=height, marked=card in marked) if card else Space(x, y, height)
        )
    return Diagram(max(mark.x for mark in marks) + 1, y + height, tuple(marks), in_a_row(cards, marked))


def backs(count: int = 1, pitch: float = 0.07, design: int = 0) -> Diagram:
    marks = tuple(FaceDown(place * pitch, 0, design=design) for place in range(count))
    return Diagram(1 + (count - 1) * pitch, CARD_HEIGHT, marks, phrase("figure.face_down"))


def valued(cards: Cards, value: Callable[[Card], int]) -> Diagram:
    words = phrase("figure.values", values=[(card, value(card)) for card in cards])
    piles = (Pile(lone(card), plain(value(card), bold=True)) for card in cards)
    return abreast(*piles, gap=0.07, size=0.36, words=words)


def arched(picture: Diagram, start: float, end: float, drop: float, refused: bool, words: Phrase) -> Diagram:
    """With an arrow that passes over the cards, and ends `drop` below their tops."""
    arrow = Arrow(((start, ARCH), (start, 0.04), (end, 0.04), (end, ARCH + drop)), refused)
    return Diagram(picture.width, picture.height + ARCH, (*picture.marks_at(0, ARCH), arrow), words)


def stack_moved(source: Column, target: Column, before: Text, after: Text, face: Face) -> Diagram:
    """Two columns before all the face-up cards of the first move to the second, and after."""
    left, stack = source.lifted(source.shown[0])
    start, end = stacked(source, stack[:1], face), stacked(target.extended(stack), stack[:1], face)
    line = Diagram(0.6, end.height, (Bar(0.3, 0, 0, end.height, 0),), phrase("figure.divider"))
    return abreast(
        Pile(start),
        Link(level=0.45),
        Pile(stacked(target, face=face), before),
        Pile(line),
        Pile(stacked(left, face=face), after),
        Pile(end),
        gap=0.12,
        size=NAME_SIZE[face],
    )
