"""Where the cards lie, and how much of that a player can see."""

from typing import NamedTuple

from cardprint.core.cards import KING, Card, Cards
from cardprint.kinds.tableau import Column, deal_columns

COLUMNS, PEANUTS, PACKET = 5, 11, 3
ROTATIONS = 3

# Columns as their owner sees them: how many cards are face down in each, and which are face up.
Layout = tuple[tuple[int, Cards], ...]


class Player(NamedTuple):
    """The last of the `peanuts` is on top. The first `turned` cards of the `hand` lie in the waste."""

    columns: tuple[Column, ...]
    peanuts: Cards
    hand: Cards
    turned: int = 0
    moved_at: int = 0

    @property
    def peanut(self) -> Card | None:
        return self.peanuts[-1] if self.peanuts else None

    @property
    def waste_top(self) -> Card | None:
        return self.hand[self.turned - 1] if self.turned else None

    @property
    def layout(self) -> Layout:
        return tuple([(len(hidden), shown) for hidden, shown in self.columns])

    @property
    def free_cards(self) -> Cards:
        """Those that may move, alone or with what lies on them."""
        tops = (card for card in (self.peanut, self.waste_top) if card)
        return (*tops, *(card for column in self.columns for card in column.shown))


class Played(NamedTuple):
    card: Card
    seat: int
    time: int


Pile = tuple[Played, ...]
Middle = tuple[Pile, ...]


class Position(NamedTuple):
    """A finished pile is set aside, but keeps its number in the `middle`."""

    players: tuple[Player, ...]
    middle: Middle = ()
    clock: int = 0
    rotations: int = 0
    over: bool = False


class View(NamedTuple):
    """One player's own cards that are face up, and the middle."""

    seat: int
    layout: Layout
    peanut: Card | None
    waste_top: Card | None
    hand_size: int
    tops: Cards  # of the piles in the middle, finished ones too


def deal_player(deck: Cards) -> Player:
    """The peanuts are dealt one on another, so the last one dealt is the first one played."""
    columns, rest = deal_columns(deck, COLUMNS)
    return Player(columns, rest[:PEANUTS], rest[PEANUTS:])


def is_finished(pile: Pile) -> bool:
    return len(pile) == KING
