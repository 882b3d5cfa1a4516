"""Positions as the searches see them, as sets with a bit a card, and the steps worth trying from one.

Card numbers run four to a rank, the black pair first. The two cards of one rank and colour are *twins*, and
a card's *parents* are the twins that it can be built on. The *talon* is the waste and the stock together,
whose order never changes. A column's *base* is its lowest face-up card, while that lies where it started.
Every other face-up card in the columns is *loose*: it lies on a parent, or is a King in a cleared column.

A step moves one card, with any on it. The rules below leave steps out. Each keeps at least one of the
wins that have the fewest steps, so together they lose no win.

**Turning is part of a step.** Turns of the stock commute with moves that don't touch it, so they can wait
until a card of the talon is played. That card is taken the first time it shows: a later time gives the same
position with fewer passes left.

**Shifting is part of a step.** A loose stack can only shift from one parent to the twin, and can shift
straight back. All that this changes is which twin is free, which matters only when one goes up. So the
shift waits until then. A King that moves between empty columns changes nothing.

**A safe card goes up at once.** A free card of rank r is safe if the other colour is up to r - 2 and its
twin's suit up to r - 3. Call *low* the card, the other colour to r - 1, both its own colour's suits to
r - 2, and all below it in its suit. Only low cards can be built on low cards, and each is up or is next to
go up. Follow any win, but play each low card up as soon as it is free in a column or leaves the waste, and
leave it there. Every move of another card stays legal, and the talon changes just as it did. So there is a
win that starts with the safe card and is no longer, and taking back a card that would be safe is a detour.
Without take-back, a card is also safe once both cards that could be built on it are up.
Cards of the talon are safe only if it is open, for otherwise taking one changes which others can be had.

**From an open talon, a card is built only for the next step to use.** Until something is built or shifted
on to it, the card only takes up a place, and in the talon it is always to hand. So its step can be put off
until just before that use, or dropped if it goes up first. The position remembers the card as *owed*, in
the bits that an open talon doesn't need for the waste's size.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardprint.core.cards import KING, PACK, Card, Suit
from cardprint.games.solitaire.rules import (
    COLUMNS,
    Build,
    Draw,
    Move,
    PlayUp,
    Position,
    Recycle,
    SolitaireRules,
)
from cardprint.kinds.tableau import fits_on
from cardprint.search.bits import how_many, lowest
from cardprint.search.kernel import Numbers, Struct, blank, fields, inlined, inner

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

SETS = np.int64, len(PACK)
CHART = fields(
    under=SETS,  # for each card of a pile, the face-down card that it lies on, if there is one
    ahead=SETS,  # for each card of the talon, itself and those before it
    talon=SETS,  # the talon's cards, one by one
)

ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
BLACK = ALL // 5

# No card has more than three places to go.
MOST_STEPS = 3 * 52

# The first four words of a row.
Packed = tuple[int, int, int, int]


class Layout(NamedTuple):
    """What stays the same throughout a search."""

    chart: Struct
    bottoms: int  # the cards that lie on the table itself
    talon: int
    draw: int
    packets: int  # a bit for each multiple of `draw`
    passes: int  # 0 for any number
    split_stacks: bool
    take_back: bool
    open_talon: bool  # every card of the talon can be had at any time
    shortcuts: int = sum(SHORTCUTS)


def layout_of(rules: SolitaireRules, position: Position) -> Layout:
    chart = blank(CHART)
    piles = [column.hidden + column.shown[:1] for column in position.columns if column.shown]
    for pile in piles:
        for under, card in pairwise(pile):
            chart["under"][NUMBERS[card]] = 1 << NUMBERS[under]
    talon = 0
    for index, card in enumerate(position.waste + position.stock):
        talon |= 1 << NUMBERS[card]
        chart["talon"][index], chart["ahead"][NUMBERS[card]] = 1 << NUMBERS[card], talon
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


def pack(position: Position, start: Position) -> Numbers:
    """The row of a position that play from `start` has reached."""
    unmoved = [*position.waste, *position.stock]
    bases: list[Card] = []
    crossed: list[Card] = []
    for column, first in zip(position.columns, start.columns, strict=True):
        pile = column.hidden + column.shown[:1]
        if pile == (first.hidden + first.shown[:1])[: len(pile)]:
            unmoved += pile
            bases += pile[-1:]
        for parent, card in zip(column.shown, column.shown[1:], strict=False):
            if (NUMBERS[parent] ^ NUMBERS[card]) & 1:
                crossed.append(card)
    counts = len(position.waste) << WASTE_SHIFT | position.recycles << RECYCLES_SHIFT
    up = (card for card in PACK if card.rank <= position.up[card.suit])
    return np.array([_bits(unmoved) | counts, _bits(up), _bits(bases), _bits(crossed), 0, 0], np.int64)


def notation(rules: SolitaireRules, position: Position, steps: Iterable[int]) -> tuple[str, ...]:
    """The moves that steps stand for, with every turn of the stock."""
    moves: list[Move] = []
    for step in steps:
        place, number = divmod(int(step), PLACES)
        card = CARDS[number]
        while move := _preparation(position, card, place):
            moves.append(move)
            position = rules.apply(position, move)
        moves.append(PlayUp(card) if place == TO_UP else Build(card, _column_at(position, place)))
        position = rules.apply(position, moves[-1])
    return tuple(map(str, moves))


def _preparation(position: Position, card: Card, place: int) -> Move | None:
    """A move that has to be made before the card can go to its place."""
    if card in position.stock or card in position.waste[:-1]:
        return Draw() if position.stock else Recycle()
    if place == TO_UP and (index := position.column_of(card)) is not None:
        shown = position.columns[index].shown
        if cover := next((other for other in shown if fits_on(other, card)), None):
            return Build(cover, _column_at(position, NUMBERS[card] ^ 1))
    return None


def _column_at(position: Position, place: int) -> int:
    end = () if place == TO_EMPTY else (CARDS[place],)
    return [column.shown[-1:] for column in position.columns].index(end)


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


@inlined
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@inlined
def other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK


@inlined
def position_at(rows: Numbers, at: int) -> Packed:
    return rows[at, UNMOVED], rows[at, UP], rows[at, BASES], rows[at, CROSSED]


@inlined
def this_pass(layout: Layout, unmoved: int) -> int:
    """A bit for each size that the waste has now, or will have before it is turned over."""
    all_turned = 1 << how_many(unmoved & layout.talon)
    return layout.packets << (unmoved >> WASTE_SHIFT & 63) & all_turned - 1 | all_turned


@inlined
def _safe(up: int, take_back: bool) -> int:
    """The cards that are safe if they can go up."""
    both_others = other_colour(up & twins(up))
    safe = (both_others << 8 | 0xFF) & (twins(up) << 12 | 0xFFF)
    return safe if take_back else safe | both_others << 4


@inlined
def _add(rows: Numbers, at: int, position: Packed, step: int, cost: int) -> int:
    rows[at, UNMOVED], rows[at, UP], rows[at, BASES], rows[at, CROSSED] = position
    rows[at, STEP], rows[at, COST] = step, cost
    return at + 1


@inlined
def _add_build(
    layout: Layout, rows: Numbers, at: int, lifted: Packed, card: int, places: int, cost: int
) -> int:
    """Put down a card that has been lifted, and that fits on one of the places."""
    if 1 << card & KINGS:
        return _add(rows, at, lifted, card + PLACES * TO_EMPTY, cost)
    unmoved, up, bases, crossed = lifted
    for cross in range(2):
        parent = (card + 4) ^ 2 ^ cross
        if places >> parent & 1:
            at = _add(rows, at, (unmoved, up, bases, crossed | cross << card), card + PLACES * parent, cost)
            if layout.split_stacks and layout.shortcuts & ALIKE_PARENTS:
                break
    return at


@inlined
def _taken(layout: Layout, unmoved: int, card: int) -> tuple[int, int]:
    """The word once this card of the talon is taken, and the moves needed: none if it can't be had."""
    after = unmoved & ALL ^ 1 << card
    if layout.open_talon:
        return after, 1
    recycles = unmoved >> RECYCLES_SHIFT
    depth, sizes = how_many(unmoved & layout.chart.ahead[card]), this_pass(layout, unmoved)
    if sizes >> depth & 1:
        moves = how_many(sizes & (2 << depth) - 1)
    elif layout.packets >> depth & 1 and recycles + 1 != layout.passes:
        moves = how_many(sizes) + how_many(layout.packets & (2 << depth) - 1)
        recycles += layout.passes > 0
    else:
        return unmoved, 0
    return after | (depth - 1) << WASTE_SHIFT | recycles << RECYCLES_SHIFT, moves


@inlined
def _lifted(layout: Layout, position: Packed, card: int) -> Packed:
    """Take a card from its column, and turn up any that this uncovers."""
    unmoved, up, bases, crossed = position
    keep = ~(1 << card)
    if bases >> card & 1:
        bases |= layout.chart.under[card]
    return unmoved & keep, up, bases & keep, crossed & keep


@inlined
def _add_rise(layout: Layout, rows: Numbers, at: int, position: Packed, card: int, covered: int) -> int:
    """Play a card up, first shifting what covers it to its twin."""
    unmoved, up, bases, crossed = _lifted(layout, position, card)
    shift = covered >> card & 1
    if shift:
        crossed ^= ~unmoved & ~up & 3 << ((card - 4 ^ 2) & ~1)
    return _add(rows, at, (unmoved, up | 1 << card, bases, crossed), card + PLACES * TO_UP, 1 + shift)


@inner
def add_steps(layout: Layout, position: Packed, rows: Numbers, at: int) -> int:
    """Write a row for each step from `at` on, the most promising last. Gives the next free row."""
    unmoved, up, bases, crossed = position
    loose, talon = ALL & ~unmoved & ~up, unmoved & layout.talon
    covered = other_colour(loose & ~crossed | twins(crossed)) << 4 & ALL
    free = (loose | bases) & ~covered
    places = free
    kings = KINGS if how_many(bases | loose & KINGS) < COLUMNS else 0
    next_up = (up << 4 | ACES) & ALL & ~up
    shiftable = covered & twins(free) if layout.split_stacks else 0
    rising = next_up & (talon | free | shiftable)
    safe = _safe(up, layout.take_back) if layout.shortcuts & SAFE_CARDS else 0

    owing = layout.open_talon and layout.shortcuts & OWED_CARDS != 0
    if layout.open_talon:
        owed = 1 << (unmoved >> WASTE_SHIFT) >> 1
        unmoved &= ALL
        position = unmoved, up, bases, crossed
        if owed:
            places, kings, rising = owed, 0, rising & covered & twins(owed)
        free |= talon
    forced = rising & safe & free
    if forced:
        return _add_rise(layout, rows, at, position, lowest(forced), covered)
    fitting = other_colour(places | twins(places)) >> 4 | kings

    tops = up & ~(up >> 4) & ~safe & fitting if layout.take_back else 0
    while tops:
        card = lowest(tops)
        tops ^= 1 << card
        at = _add_build(layout, rows, at, (unmoved, up ^ 1 << card, bases, crossed), card, places, 1)
    playable = talon & (rising | fitting)
    while playable:
        card = lowest(playable)
        playable ^= 1 << card
        after, moves = _taken(layout, unmoved, card)
        if moves and fitting >> card & 1:
            debt = (card + 1) << WASTE_SHIFT if owing else 0
            at = _add_build(layout, rows, at, (after | debt, up, bases, crossed), card, places, moves)
        if moves and rising >> card & 1:
            at = _add(rows, at, (after, up | 1 << card, bases, crossed), card + PLACES * TO_UP, moves)
    rising &= ~talon
    while rising:
        card = lowest(rising)
        rising ^= 1 << card
        at = _add_rise(layout, rows, at, position, card, covered)
    movable = bases & fitting & ~(layout.bottoms & KINGS)
    while movable:
        card = lowest(movable)
        movable ^= 1 << card
        at = _add_build(layout, rows, at, _lifted(layout, position, card), card, places, 1)
    return at
