"""The rules of Solitaire."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from cardprint.core.cards import BY_NOTATION, KING, PACK, Card, Cards, Suit, require_whole_pack
from cardprint.core.errors import IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.options import YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.kinds.tableau import Column as Column
from cardprint.kinds.tableau import deal_columns, fits_on

COLUMNS = 7

OPTIONS = (
    Option("draw", 3, (3, 1), "how many cards of the stock are turned at a time"),
    Option("passes", "unlimited", ("unlimited", *range(1, 10)), "how often you may go through the stock"),
    Option("split-stacks", True, YES_NO, "may the lower part of a face-up stack move by itself?"),
    Option("take-back", False, YES_NO, "may a card that went up come down again?"),
)


@dataclass(frozen=True)
class Position:
    """`up` has each suit's top rank. The stock's next card is its first, and the waste's top card its last.
    `recycles` is counted only where passes are limited, so that equal positions are equal tables."""

    columns: tuple[Column, ...]
    up: tuple[int, ...] = (0, 0, 0, 0)
    stock: Cards = ()
    waste: Cards = ()
    recycles: int = 0

    @property
    def up_tops(self) -> Cards:
        return tuple(Card(rank, suit) for suit, rank in zip(Suit, self.up, strict=True) if rank)

    def column_of(self, card: Card) -> int | None:
        return next((index for index, column in enumerate(self.columns) if card in column.shown), None)


@dataclass(frozen=True)
class Build:
    """A card, with those on it, to a column, from 0."""

    card: Card
    column: int

    def __str__(self) -> str:
        return f"{self.card}>{self.column + 1}"


@dataclass(frozen=True)
class PlayUp:
    card: Card

    def __str__(self) -> str:
        return f"{self.card}>F"


@dataclass(frozen=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True)
class Recycle:
    def __str__(self) -> str:
        return "recycle"


Move = Build | PlayUp | Draw | Recycle


class SolitaireRules:
    def __init__(self, rules: HouseRules) -> None:
        self.draw = int(rules["draw"])
        self.passes = None if rules["passes"] == "unlimited" else int(rules["passes"])
        self.split_stacks = bool(rules["split-stacks"])
        self.take_back = bool(rules["take-back"])

    def start(self, record: Record) -> Position:
        require_whole_pack(record.deck or (), "deck")
        columns, stock = deal_columns(record.deck or (), COLUMNS)
        return Position(columns, stock=stock)

    def legal_moves(self, position: Position) -> list[Move]:
        if self.is_won(position):
            return []
        ends = [*position.waste[-1:], *(column.shown[-1] for column in position.columns if column.shown)]
        moves: list[Move] = [PlayUp(card) for card in ends if position.up[card.suit] == card.rank - 1]
        moves += (
            Build(card, index)
            for card in self._free_to_build(position)
            for index, column in enumerate(position.columns)
            if (fits_on(card, column.shown[-1]) if column.shown else card.rank == KING)
        )
        if position.stock:
            moves.append(Draw())
        elif position.waste and self.has_pass_left(position):
            moves.append(Recycle())
        return moves

    def apply(self, position: Position, move: Move) -> Position:
        if self.is_won(position):
            raise IllegalMoveError("game-over", "The game is already won.")
        match move:
            case Build(card, column):
                return self._built(position, card, column)
            case PlayUp(card):
                return self._played_up(position, card)
            case Draw():
                if not position.stock:
                    raise IllegalMoveError("stock-empty", "The stock is empty.")
                stock, waste = position.stock[self.draw :], position.waste + position.stock[: self.draw]
                return Position(position.columns, position.up, stock, waste, position.recycles)
        return self._recycled(position)

    def allows(self, position: Position, moves: Iterable[Move]) -> bool:
        """Can these moves be made, one after another?"""
        try:
            reduce(self.apply, moves, position)
        except IllegalMoveError:
            return False
        return True

    def is_won(self, position: Position) -> bool:
        return sum(position.up) == len(PACK)

    def read_move(self, text: str) -> Move:
        if text in ("draw", "recycle"):
            return Draw() if text == "draw" else Recycle()
        match = re.fullmatch(r"(..)>([1-7F])", text)
        if not match or match[1] not in BY_NOTATION:
            raise MalformedMoveError(
                f"{quoted(text)} is not a Solitaire move like 7H>4, AS>F, draw or recycle."
            )
        card = BY_NOTATION[match[1]]
        return PlayUp(card) if match[2] == "F" else Build(card, int(match[2]) - 1)

    def _free_to_build(self, position: Position) -> Iterator[Card]:
        yield from position.waste[-1:]
        for column in position.columns:
            yield from column.shown if self.split_stacks else column.shown[:1]
        if self.take_back:
            yield from position.up_tops

    def has_pass_left(self, position: Position) -> bool:
        return self.passes is None or position.recycles + 1 < self.passes

    def _built(self, position: Position, card: Card, index: int) -> Position:
        after, stack = self._lifted(position, card)
        source, target = position.column_of(card), position.columns[index]
        if source is not None and not self.split_stacks and card != position.columns[source].shown[0]:
            raise IllegalMoveError("whole-stacks", "Only a column's whole face-up stack may move.")
        if not target.shown and card.rank != KING:
            raise IllegalMoveError("kings-only", "An empty column takes only a King.")
        if target.shown and not fits_on(card, last := target.shown[-1]):
            if last.rank != card.rank + 1:
                raise IllegalMoveError("one-lower", f"{card} is not one rank below {last}.")
            raise IllegalMoveError("other-colour", f"{card} and {last} are of the same colour.")
        return _with_column(after, index, target.extended(stack))

    def _played_up(self, position: Position, card: Card) -> Position:
        if position.up[card.suit] != card.rank - 1:
            raise IllegalMoveError("up-in-order", f"{card} is not the next card of its suit to go up.")
        after, stack = self._lifted(position, card)
        if len(stack) > 1:
            raise IllegalMoveError("covered", f"{card} has other cards on it.")
        return _with_top(after, card.suit, card.rank)

    def _lifted(self, position: Position, card: Card) -> tuple[Position, Cards]:
        """The table without this card and those on it, and the cards that were lifted."""
        if (index := position.column_of(card)) is not None:
            rest, stack = position.columns[index].lifted(card)
            return _with_column(position, index, rest), stack
        if card in position.waste[-1:]:
            return replace(position, waste=position.waste[:-1]), (card,)
        if card in position.waste:
            raise IllegalMoveError("top-of-waste", "Only the top card of the waste may be played.")
        if card.rank > position.up[card.suit]:
            raise IllegalMoveError("face-down", f"{card} is still face down.")
        if not self.take_back:
            raise IllegalMoveError("stays-up", "A card that went up stays up.")
        if card not in position.up_tops:
            raise IllegalMoveError("covered", f"{card} has other cards on it.")
        return _with_top(position, card.suit, card.rank - 1), (card,)

    def _recycled(self, position: Position) -> Position:
        if position.stock:
            raise IllegalMoveError("stock-first", "The waste is turned over only when the stock is empty.")
        if not position.waste:
            raise IllegalMoveError("waste-empty", "There is no waste to turn over.")
        if not self.has_pass_left(position):
            raise IllegalMoveError("no-pass-left", "That was the last pass through the stock.")
        return replace(
            position, stock=position.waste, waste=(), recycles=position.recycles + (self.passes is not None)
        )


def _with_column(position: Position, index: int, column: Column) -> Position:
    columns = (*position.columns[:index], column, *position.columns[index + 1 :])
    return Position(columns, position.up, position.stock, position.waste, position.recycles)


def _with_top(position: Position, suit: Suit, rank: int) -> Position:
    up = (*position.up[:suit], rank, *position.up[suit + 1 :])
    return Position(position.columns, up, position.stock, position.waste, position.recycles)
