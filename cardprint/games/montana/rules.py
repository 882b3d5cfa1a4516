"""The rules of Montana."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from cardprint.core.cards import ACE, BY_NOTATION, KING, PACK, Card, Cards, pack_up_to, require_whole_pack
from cardprint.core.errors import IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.options import YES_NO, HouseRules, Option
from cardprint.core.records import Record

ROWS = 4
# These are for the usual game. With a lower `top`, ask the position.
COLUMNS, FULL_RUN = 13, 12
TWOS = tuple(card for card in PACK if card.rank == 2)
ACES = tuple(card for card in PACK if card.rank == ACE)

OPTIONS = (
    Option("reshuffles", 2, range(6), "how many reshuffles are allowed"),
    Option("move-twos", True, YES_NO, "may a 2 that starts one row move to the start of another?"),
    Option("reshuffle-when", "stuck", ("stuck", "any-time"), "when a reshuffle may be taken"),
    Option("spaces", "random", ("random", "after-run"), "where the spaces fall after a reshuffle"),
    Option("top", KING, range(4, KING + 1), "the highest rank in play: 7 makes four rows of seven"),
)


@dataclass(frozen=True)
class Position:
    """The places row by row, None for a space, and the reshuffle orders still to come."""

    places: tuple[Card | None, ...]
    orders: tuple[Cards, ...] = ()

    @property
    def width(self) -> int:
        """The places in a row, which is also the highest rank in play."""
        return len(self.places) // ROWS

    @property
    def row_starts(self) -> range:
        return range(0, len(self.places), self.width)

    @property
    def rows(self) -> list[tuple[Card | None, ...]]:
        return [self.places[start : start + self.width] for start in self.row_starts]

    @property
    def spaces(self) -> list[int]:
        return [place for place, card in enumerate(self.places) if card is None]

    @property
    def runs(self) -> list[Cards]:
        """For each row, its cards in order: the unbroken run from a 2 at its start."""
        return [tuple(self._run(start)) for start in self.row_starts]

    def _run(self, start: int) -> Iterator[Card]:
        for place in range(start, start + self.width - 1):
            card = self.places[place]
            if card is None or card not in self.takes(place):
                return
            yield card

    def takes(self, place: int) -> Cards:
        """The cards that would fit a space at this place: none where it would be dead."""
        width = self.width
        if place % width == 0:
            return TWOS
        left = self.places[place - 1]
        if left is None or left.rank == width:
            return ()
        return (Card(left.rank + 1, left.suit),)


@dataclass(frozen=True)
class Shift:
    """A card into a space. A 2 names its row, from 0; any other card goes after its predecessor."""

    card: Card
    row: int | None = None

    def __str__(self) -> str:
        return str(self.card) if self.row is None else f"{self.card}>{self.row + 1}"


@dataclass(frozen=True)
class Reshuffle:
    def __str__(self) -> str:
        return "reshuffle"


Move = Shift | Reshuffle


def predecessor(card: Card) -> Card:
    return Card(card.rank - 1, card.suit)


def without_aces(cards: Iterable[Card]) -> tuple[Card | None, ...]:
    return tuple(None if card.rank == ACE else card for card in cards)


class MontanaRules:
    def __init__(self, rules: HouseRules) -> None:
        self.reshuffles = int(rules["reshuffles"])
        self.move_twos = bool(rules["move-twos"])
        self.reshuffle_any_time = rules["reshuffle-when"] == "any-time"
        self.spaces_after_run = rules["spaces"] == "after-run"
        self.top = int(rules["top"])

    def start(self, record: Record) -> Position:
        deck, orders = record.deck or (), record.reshuffles or ()
        pack = pack_up_to(self.top)
        require_whole_pack(deck, "deck", pack)
        for number, order in enumerate(orders, 1):
            require_whole_pack(order, f"order for reshuffle {number}", pack)
        return Position(without_aces(deck), orders[: self.reshuffles])

    def legal_moves(self, position: Position) -> list[Move]:
        moves: list[Move] = [*self.shifts(position)]
        if position.orders and (self.reshuffle_any_time or not moves) and not self.is_won(position):
            moves.append(Reshuffle())
        return moves

    def shifts(self, position: Position) -> list[Shift]:
        return [
            Shift(card, space // self.top if card.rank == 2 else None)
            for space in position.spaces
            for card in position.takes(space)
            if not self._is_fixed(position, card)
        ]

    def apply(self, position: Position, move: Move) -> Position:
        if self.is_won(position):
            raise IllegalMoveError("game-over", "The game is already won.")
        if isinstance(move, Reshuffle):
            return self._reshuffled(position)
        places = list(position.places)
        space = self.destination(position, move)
        places[places.index(move.card)], places[space] = None, move.card
        return replace(position, places=tuple(places))

    def destination(self, position: Position, move: Shift) -> int:
        card = move.card
        if card.rank == ACE:
            raise IllegalMoveError("no-aces", "The aces are out of the game.")
        if move.row is not None:
            if card.rank != 2:
                raise IllegalMoveError("only-twos-start", "Only a 2 may go to the start of a row.")
            if position.places[move.row * self.top] is not None:
                raise IllegalMoveError(
                    "needs-space", f"There is no space at the start of row {move.row + 1}."
                )
            if self._is_fixed(position, card):
                raise IllegalMoveError("twos-stay", "A 2 that starts a row stays there.")
            return move.row * self.top
        if card.rank == 2:
            raise IllegalMoveError("twos-start", "A 2 can only go to the start of a row.")
        space = position.places.index(predecessor(card)) + 1
        if space % self.top == 0 or position.places[space] is not None:
            raise IllegalMoveError("needs-space", f"There is no space after {predecessor(card)}.")
        return space

    def is_won(self, position: Position) -> bool:
        ends_are_empty = not any(position.places[self.top - 1 :: self.top])
        return ends_are_empty and all(len(run) == self.top - 1 for run in position.runs)

    def read_move(self, text: str) -> Move:
        if text == "reshuffle":
            return Reshuffle()
        match = re.fullmatch(r"(..)(?:>([1-4]))?", text)
        if not match or match[1] not in BY_NOTATION:
            raise MalformedMoveError(f"{quoted(text)} is not a Montana move like 6S, 2H>3 or reshuffle.")
        return Shift(BY_NOTATION[match[1]], int(match[2]) - 1 if match[2] else None)

    def _is_fixed(self, position: Position, card: Card) -> bool:
        return card.rank == 2 and not self.move_twos and position.places.index(card) % self.top == 0

    def _reshuffled(self, position: Position) -> Position:
        if not position.orders:
            raise IllegalMoveError("no-reshuffle-left", "There is no reshuffle left.")
        if not self.reshuffle_any_time and self.shifts(position):
            raise IllegalMoveError("not-stuck", "You may only reshuffle when all four spaces are dead.")
        runs = position.runs
        left_out = {card for run in runs for card in run}.union(ACES if self.spaces_after_run else ())
        picked_up = iter(without_aces(card for card in position.orders[0] if card not in left_out))
        places: list[Card | None] = []
        for run in runs:
            row = [*run, None] if self.spaces_after_run else [*run]
            places += [*row, *(next(picked_up) for _ in range(self.top - len(row)))]
        return Position(tuple(places), position.orders[1:])
