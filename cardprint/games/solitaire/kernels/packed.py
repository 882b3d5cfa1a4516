"""Positions as the searches see them: sets of cards, a bit a card.

Card numbers run four to a rank, the black pair first. The two cards of one rank and colour are *twins*, and
a card's *parents* are the twins that it can be built on. The *talon* is the waste and the stock together,
whose order never changes. A column's *base* is its lowest face-up card, while that lies where it started.
Every other face-up card in the columns is *loose*: it lies on a parent, or is a King in a cleared column.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, PACK, Card, Suit
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.kinds.tableau import fits_on

Numbers = NDArray[np.int64]

SUITS = (Suit.CLUBS, Suit.SPADES, Suit.DIAMONDS, Suit.HEARTS)
CARDS = tuple(Card(rank, suit) for rank in range(1, KING + 1) for suit in SUITS)
NUMBERS = {card: number for number, card in enumerate(CARDS)}
ALL = (1 << len(PACK)) - 1

# A row holds a position in four words, then the step that led to it and how many moves that takes.
#   UNMOVED: the cards that lie where they started. Above them, the waste's size and the recycles made.
#   UP:      the cards that are up.
#   BASES:   the bases. This follows from UNMOVED, but is quicker to keep than to find.
#   CROSSED: the loose cards that lie on parent `(card + 4) ^ 3`, not on `(card + 4) ^ 2`.
UNMOVED, UP, BASES, CROSSED, STEP, COST = range(6)
ROW = 6
WASTE_SHIFT, RECYCLES_SHIFT = 52, 58

# A step is `card + PLACES * place`. A place is a card to build on, or one of these.
TO_EMPTY, TO_UP = 52, 53
PLACES = 64


# The shortcuts that a proof of loss may take, each argued for where it is taken. Tests turn them off.
SAFE_CARDS, OWED_CARDS, ALIKE_PARENTS, LATER_IN_STOCK, DEAD_ENDS = SHORTCUTS = (1, 2, 4, 8, 16)

# The lines of a layout's chart. Each entry is a set of cards.
#   UNDER: for each card of a pile, the face-down card that it lies on, if there is one.
#   AHEAD: for each card of the talon, itself and those before it.
#   TALON: the talon's cards, one by one.
UNDER, AHEAD, TALON = range(3)


class Layout(NamedTuple):
    """What stays the same throughout a search."""

    chart: Numbers
    bottoms: int  # the cards that lie on the table itself
    talon: int
    draw: int
    packets: int  # a bit for each multiple of `draw`
    passes: int  # 0 for any number
    split_stacks: bool
    take_back: bool
    open_talon: bool  # every card of the talon can be had at any time
    shortcuts: int = sum(SHORTCUTS)


def layout_of(rules: SolitaireRules, table: Position) -> Layout:
    chart = np.zeros((TALON + 1, len(PACK)), np.int64)
    piles = [column.hidden + column.shown[:1] for column in table.columns if column.shown]
    for pile in piles:
        for under, card in pairwise(pile):
            chart[UNDER, NUMBERS[card]] = 1 << NUMBERS[under]
    talon = 0
    for index, card in enumerate(table.waste + table.stock):
        talon |= 1 << NUMBERS[card]
        chart[TALON, index], chart[AHEAD, NUMBERS[card]] = 1 << NUMBERS[card], talon
    return Layout(
        chart,
        _bits(pile[0] for pile in piles),
        talon,
        rules.draw,
        sum(1 << depth for depth in range(0, len(PACK), rules.draw)),
        rules.passes or 0,
        rules.split_stacks,
        rules.take_back,
        open_talon=rules.draw == 1 and rules.passes is None,
    )


def pack(table: Position, start: Position) -> Numbers:
    """The row of a position that play from `start` has reached."""
    unmoved = [*table.waste, *table.stock]
    bases: list[Card] = []
    crossed: list[Card] = []
    for column, first in zip(table.columns, start.columns, strict=True):
        pile = column.hidden + column.shown[:1]
        if pile == (first.hidden + first.shown[:1])[: len(pile)]:
            unmoved += pile
            bases += pile[-1:]
        for parent, card in zip(column.shown, column.shown[1:], strict=False):
            if (NUMBERS[parent] ^ NUMBERS[card]) & 1:
                crossed.append(card)
    counts = len(table.waste) << WASTE_SHIFT | table.recycles << RECYCLES_SHIFT
    up = (card for card in PACK if card.rank <= table.up[card.suit])
    return np.array([_bits(unmoved) | counts, _bits(up), _bits(bases), _bits(crossed), 0, 0], np.int64)


def notation(rules: SolitaireRules, table: Position, steps: Iterable[int]) -> tuple[str, ...]:
    """The moves that steps stand for, with every turn of the stock."""
    moves: list[Move] = []
    for step in steps:
        place, number = divmod(int(step), PLACES)
        card = CARDS[number]
        while move := _preparation(table, card, place):
            moves.append(move)
            table = rules.apply(table, move)
        moves.append(PlayUp(card) if place == TO_UP else Build(card, _column_at(table, place)))
        table = rules.apply(table, moves[-1])
    return tuple(map(str, moves))


def _preparation(table: Position, card: Card, place: int) -> Move | None:
    """A move that has to be made before the card can go to its place."""
    if card in table.stock or card in table.waste[:-1]:
        return Draw() if table.stock else Recycle()
    if place == TO_UP and (index := table.column_of(card)) is not None:
        shown = table.columns[index].shown
        if cover := next((other for other in shown if fits_on(other, card)), None):
            return Build(cover, _column_at(table, NUMBERS[card] ^ 1))
    return None


def _column_at(table: Position, place: int) -> int:
    end = () if place == TO_EMPTY else (CARDS[place],)
    return [column.shown[-1:] for column in table.columns].index(end)


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)
