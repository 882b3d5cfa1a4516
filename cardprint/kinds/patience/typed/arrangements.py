"""How a patience declares the ways in which its table can be typed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise

from cardprint.core.cards import ACE, KING, Card, Cards, pack_up_to

# For each line, the places of its cards in dealing order.
Places = tuple[tuple[int, ...], ...]


class Part(StrEnum):
    """What a label can call a line."""

    ROW = "row"
    COLUMN = "column"
    STOCK = "stock"
    OTHER = "other"  # a pile that no fresh deal has


@dataclass(frozen=True)
class Arrangement:
    """One way to write the table, without the stock."""

    name: str
    part: Part
    places: Places
    face_up_first: bool | None = None  # where the lengths can't tell one end of a line from the other
    needs_label: bool = False  # a plain list of the cards could have these lengths too

    @property
    def lengths(self) -> list[int]:
        return [len(line) for line in self.places]


@dataclass(frozen=True)
class Arrangements:
    """The ways to write a table under one set of house rules. The first is in dealing order."""

    ways: tuple[Arrangement, ...]
    stock_name: str = ""
    face_down: frozenset[int] = frozenset()
    top: int = KING
    has_gaps: bool = False  # `--` may stand in place of the aces
    rule: str = ""  # the house rule that gives the table this size, as in `rows=6`
    rivals: tuple["Arrangements", ...] = ()  # the tables that its other values give

    @property
    def pack(self) -> Cards:
        return pack_up_to(self.top)

    @property
    def table_size(self) -> int:
        return sum(self.ways[0].lengths)

    @property
    def stock_size(self) -> int:
        return len(self.pack) - self.table_size

    def shown_as(self, reading: str) -> Arrangement:
        return next((arrangement for arrangement in self.ways if arrangement.name == reading), self.ways[0])

    def laid_out(self, deck: Cards, arrangement: Arrangement) -> list[list[tuple[Card | None, bool]]]:
        """Each line's cards, None for a space, and whether each is face down."""
        cards = [None if self.has_gaps and card.rank == ACE else card for card in deck]
        return [[(cards[place], place in self.face_down) for place in line] for line in arrangement.places]


def rows_of(lengths: Iterable[int]) -> Places:
    """The places of rows that are dealt one after another."""
    return tuple(tuple(range(start, stop)) for start, stop in pairwise(accumulate(lengths, initial=0)))
