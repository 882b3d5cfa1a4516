"""Positions as the searches see them: sets of cards, a bit a card.

Card numbers run four to a rank, the black pair first. The two cards of one rank and colour are *twins*, and
a card's *parents* are the twins that it can be built on. The *talon* is the waste and the stock together,
whose order never changes. A column's *base* is its lowest face-up card, while that lies where it started.
Every other face-up card in the columns is *loose*: it lies on a parent, or is a King in a cleared column.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, PACK, Card, Suit
from cardprint.games.solitaire.rules import COLUMNS, Build, Draw, Move, PlayUp, Recycle, SolitaireRules, Table
from cardprint.games.tableau import fits_on

Numbers = NDArray[np.int64]

SUITS = (Suit.CLUBS, Suit.SPADES, Suit.DIAMONDS, Suit.HEARTS)
CARDS = tuple(Card(rank, suit) for rank in range(1, KING + 1) for suit in SUITS)
NUMBERS = {card: number for number, card in enumerate(CARDS)}
ALL = (1 << len(PACK)) - 1

# A row holds a position in three words, then the step that led to it and how many moves that takes.
#   UNMOVED: the cards that lie where they started. Above them, the waste's size and the recycles made.
#   UP:      the cards that are up.
#   CROSSED: the loose cards that lie on parent `(card + 4) ^ 3`, not on `(card + 4) ^ 2`.
UNMOVED, UP, CROSSED, STEP, COST = range(5)
ROW = 5
WASTE_SHIFT, RECYCLES_SHIFT = 52, 58

# A step is `card + PLACES * place`. A place is a card to build on, or one of these.
TO_EMPTY, TO_UP = 52, 53
PLACES = 64


class Layout(NamedTuple):
    """What stays the same throughout a search."""

    piles: Numbers  # a row a column: its base, the face-down cards from the top, and then -1
    talon: Numbers
    talon_cards: int  # the same, as a set
    draw: int
    passes: int  # 0 for any number
    split_stacks: bool
    take_back: bool
    open_talon: bool  # every card of the talon can be had at any time
    prune: bool = True  # tests turn this off, to compare


def layout_of(rules: SolitaireRules, table: Table) -> Layout:
    piles = np.full((COLUMNS, max(len(column.hidden) for column in table.columns) + 2), -1, np.int64)
    for pile, column in zip(piles, table.columns, strict=True):
        cards = [NUMBERS[card] for card in column.shown[:1] + column.hidden[::-1]]
        pile[: len(cards)] = cards
    talon = table.waste + table.stock
    return Layout(
        piles,
        np.array([NUMBERS[card] for card in talon], np.int64),
        _bits(talon),
        rules.draw,
        rules.passes or 0,
        rules.split_stacks,
        rules.take_back,
        open_talon=rules.draw == 1 and rules.passes is None,
    )


def pack(table: Table, start: Table) -> Numbers:
    """The row of a position that play from `start` has reached."""
    unmoved = [*table.waste, *table.stock]
    crossed = []
    for column, first in zip(table.columns, start.columns, strict=True):
        pile = column.hidden + column.shown[:1]
        if pile == (first.hidden + first.shown[:1])[: len(pile)]:
            unmoved += pile
        for parent, card in zip(column.shown, column.shown[1:], strict=False):
            if (NUMBERS[parent] ^ NUMBERS[card]) & 1:
                crossed.append(card)
    counts = len(table.waste) << WASTE_SHIFT | table.recycles << RECYCLES_SHIFT
    up = (card for card in PACK if card.rank <= table.up[card.suit])
    return np.array([_bits(unmoved) | counts, _bits(up), _bits(crossed), 0, 0], np.int64)


def notation(rules: SolitaireRules, table: Table, steps: Iterable[int]) -> tuple[str, ...]:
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


def _preparation(table: Table, card: Card, place: int) -> Move | None:
    """A move that has to be made before the card can go to its place."""
    if card in table.stock or card in table.waste[:-1]:
        return Draw() if table.stock else Recycle()
    if place == TO_UP and (index := table.column_of(card)) is not None:
        shown = table.columns[index].shown
        if cover := next((other for other in shown if fits_on(other, card)), None):
            return Build(cover, _column_at(table, NUMBERS[card] ^ 1))
    return None


def _column_at(table: Table, place: int) -> int:
    end = () if place == TO_EMPTY else (CARDS[place],)
    return [column.shown[-1:] for column in table.columns].index(end)


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)
