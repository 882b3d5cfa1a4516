"""Composing a deal by taking a won game apart. Deal codes depend on all that this does, so it never changes.

A card is *settled* if a move could have put it where it is. Settled cards are moved into spaces until one at
most is left to move. It always ends: a 2 moves once at most, and any other card settles again only if its
predecessor moves. Decks are `padded`, and `last` is the top rank counted from 0, and so the last column.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardprint.games.montana.deals import COMPOSED, Composition
from cardprint.games.montana.kernels.packed import ACE, COLUMN, PLACES, RANK, ROW_STEP, STARTS, TWO
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.chance import Dice, below, dice_for_each, shuffle
from cardprint.search.kernel import Numbers, Struct, fields, inlined, kernel

# What a backward move scores. Crossing columns and changing rows hides the finished game.
CROSSES_COLUMN, FAR_ENOUGH = 3, 3
CHANGES_ROW = 14
# These keep the spaces apart, and keep the honest ones, which ask for the card that belongs in them. So
# most of the moves on offer in forward play are good ones, in whatever order they are made.
FILLS_HONEST_SPACE = -16
LEAVES_SPACES_TOGETHER = -18
FILLS_BEFORE_SPACE = -7
FILLS_NEWEST_SPACE = -7
# A point off for this many columns from the left, or the last spaces would never fall on the right.
COLUMNS_A_POINT = 3
DETOUR = 40
SENDS_KING_IN = 15
WHIM = 10
WORSE_THAN_ANY = -1000
# A card moves at most once more than its predecessor.
MOST_MOVES = ROWS * sum(range(COLUMNS))

EACH_PLACE = np.int64, PLACES
# `undone` has the moves that win, last first.
WORK = fields(deck=EACH_PLACE, won=EACH_PLACE, undone=(np.uint8, MOST_MOVES), length=np.int64)


def compose(recipe: int, numbers: ArrayLike, top: int) -> NDArray[Struct]:
    streams = dice_for_each(f"montana/backward/{recipe}", numbers)
    works = np.zeros(len(streams), WORK)
    _compose_each(works, streams, COMPOSED[recipe], top - 1)
    return works


@kernel
def _compose_each(works: NDArray[Struct], streams: NDArray[Dice], how: Composition, last: int) -> None:
    for number in range(len(works)):
        work, dice = works[number], streams[number]
        deck = work.deck
        settled = spaces = 0
        suits = _shuffled_four(deck[:ROWS], dice)
        for place in range(PLACES):
            ace = suits[place // COLUMNS] * COLUMNS + ACE
            settled |= (COLUMN[place] < last) << place
            spaces |= (COLUMN[place] == last) << place
            work.won[place] = ace + (COLUMN[place] + TWO) % (last + 1) if COLUMN[place] <= last else place
        for row in _shuffled_four(deck[:ROWS], dice)[: how.twos]:
            settled ^= 1 << row * COLUMNS
        for place in range(PLACES):
            deck[place] = work.won[place]
        place, detours = -1, how.detours
        while how_many(settled) > 1:
            place, space = _best_move(work, settled, spaces, place, how, detours, last, dice)
            work.undone[work.length] = deck[place] + (0 if COLUMN[place] else place // COLUMNS * ROW_STEP)
            work.length += 1
            deck[place], deck[space] = deck[space], deck[place]
            spaces ^= 1 << place | 1 << space
            settled ^= 1 << place
            if COLUMN[place] < last:
                settled &= ~(1 << place + 1)
            if COLUMN[space] < last and _fits(work, deck[space + 1], space + 1):
                settled |= 1 << space + 1
                detours -= 1


@inlined
def _shuffled_four(four: Numbers, dice: Dice) -> Numbers:
    for index in range(ROWS):
        four[index] = index
    shuffle(four, dice)
    return four


@inlined
def _best_move(
    work: Struct,
    settled: int,
    spaces: int,
    newest: int,
    how: Composition,
    detours: int,
    last: int,
    dice: Dice,
) -> tuple[int, int]:
    from_picked = settled
    for _ in range(below(dice, how_many(settled))):
        from_picked &= from_picked - 1
    # The last card of any sequence may leave, and so may one card picked from anywhere.
    # In dealing order, a row's first place comes just after the last of the row above.
    followed = settled >> 1 | (settled & STARTS) >> COLUMNS - last
    leavers = settled & ~followed | 1 << lowest(from_picked)
    best, highest = (0, 0), WORSE_THAN_ANY
    while leavers:
        place = lowest(leavers)
        leavers &= leavers - 1
        card, untried = work.deck[place], spaces
        while untried:
            space = lowest(untried)
            untried &= untried - 1
            if _fits(work, card, space):
                continue
            score = (
                CROSSES_COLUMN * min(abs(space % COLUMNS - place % COLUMNS), FAR_ENOUGH)
                + CHANGES_ROW * (space // COLUMNS != place // COLUMNS)
                + FILLS_HONEST_SPACE * (how.honest and _fits(work, work.won[space], space))
                + LEAVES_SPACES_TOGETHER * (not how.loose and _is_before_space(spaces, place))
                + FILLS_BEFORE_SPACE * (not how.loose and _is_before_space(spaces, space))
                + SENDS_KING_IN * (how.loose and RANK[card] == last and COLUMN[space] < last)
                + FILLS_NEWEST_SPACE * (space == newest)
                + DETOUR * (detours > 0 and _settles_next(work, card, space, last))
                - place % COLUMNS // COLUMNS_A_POINT
                + below(dice, WHIM)
            )
            if score > highest:
                best, highest = (place, space), score
    return best


@inlined
def _fits(work: Struct, card: int, place: int) -> bool:
    if COLUMN[place] == 0:
        return bool(RANK[card] == TWO)
    return bool(RANK[card] > TWO and work.deck[place - 1] == card - 1)


@inlined
def _settles_next(work: Struct, card: int, place: int, last: int) -> bool:
    return bool(COLUMN[place] < last and RANK[card] < last and work.deck[place + 1] == card + 1)


@inlined
def _is_before_space(spaces: int, place: int) -> bool:
    return bool(COLUMN[place] < COLUMNS - 1 and spaces >> place + 1 & 1)
