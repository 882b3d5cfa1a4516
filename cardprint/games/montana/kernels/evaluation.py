"""How promising a position looks to the beam search: how likely it is to lead to a win, and soon.

A position has *traits*, such as a 9 in the third column of its own suit's row, and each is worth some points.
benchmarks/train_montana.py learns the points from won games. They only make sense together, and they are
whole numbers so that all computers agree.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels.packed import (
    ACE,
    COLUMN,
    PLACES,
    RANK,
    RANKS,
    SPACE,
    TOP,
    TWO,
    Bytes,
    place_of,
    run_length,
)
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.kernel import inlined

Traits = NDArray[np.uint16]
Points = NDArray[np.int16]
# Sets of the cards that the chains move: at once, soon, and at all.
Moving = tuple[int, int, int]

# Each kind of trait is a square table, indexed by the two numbers named here.
SIDE = 13
(
    # A card: its column and rank. The next kind is for one that follows the rank below it.
    IN_OWN_ROW,
    LINKED_IN_OWN_ROW,
    IN_OTHER_ROW,
    LINKED_IN_OTHER_ROW,
    SUIT_HAS_NO_ROW,
    LINKED_SUIT_HAS_NO_ROW,
    # A run: its length, and the rank in its way or the column of the card that it needs.
    RUN_MEETS,
    RUN_NEEDS,
    # A space: its column, and the rank before it. The last two are for one whose card is waiting.
    SPACE_AFTER,
    SPACE_AFTER_RUN,
    WAITING_AFTER,
    WAITING_AFTER_RUN,
    # A space after a King: its column, and the rank that keeps the King from following its Queen.
    KING_WAITS_FOR,
    # A *chain* is the moves that follow from a space, each filling the place that the last one left.
    CHAIN_ENDS,  # its length, and how it ends
    CHAIN_CLEARS_RUN,  # the step, and the column cleared
    CHAIN_MOVES_KING,  # how soon, and the column of the space after him
    CHAIN_ENDS_WAIT,  # how soon the card below the waiting one moves, and how soon the card above
    # The whole position: its cards in order, in fours, and then what is named.
    LIVE_AND_WAITING_SPACES,
    ROWS_STARTED_AND_OPEN,
    KINDS,
) = range(20)
AT_START, AT_SPACE, AT_KING, OUT_OF_SIGHT = range(4)
LONGEST_CHAIN, SOON = 8, 3
MOST_TRAITS = 2 * ROWS + ROWS * (2 + LONGEST_CHAIN) + 3
END = 0  # would be an ace in its own row

STUCK = -20_000
POINTS_FILE = Path(__file__).with_name("evaluation.txt")
POINTS = np.loadtxt(POINTS_FILE, np.int16).ravel()


@inlined
def card_trait(position: Bytes, card: int) -> int:
    place, two = place_of(position, card), card - RANK[card] + TWO
    column, row_start = COLUMN[place], place_of(position, two)
    kind = IN_OWN_ROW if row_start == place - column else IN_OTHER_ROW
    kind = SUIT_HAS_NO_ROW if COLUMN[row_start] else kind
    linked = (card != two) & (column != 0) & (place_of(position, card - 1) + 1 == place)
    return int(((kind + linked) * SIDE + column) * SIDE + RANK[card])


@inlined
def touched_points(position: Bytes, points: Points, card: int) -> int:
    """For the cards whose traits change when this one moves: its successor too, or for a 2 its whole suit."""
    score, top = points[card_trait(position, card)], card - RANK[card] + position[TOP]
    if RANK[card] == TWO:
        for higher in range(card + 1, top + 1):
            score += points[card_trait(position, higher)]
    elif card < top:
        score += points[card_trait(position, card + 1)]
    return int(score)


@inlined
def evaluate(position: Bytes, waiting: int, points: Points, traits: Traits) -> int:
    """The points for all but the cards' own traits, which a search keeps count of as it goes."""
    if not list_traits(position, waiting, traits):
        return STUCK
    score = 0
    # A counted loop would be compiled to vector gathers, which are several times slower on common processors.
    for trait in traits:
        if trait == END:
            break
        score += points[trait]
    return score


@inlined
def _note(traits: Traits, count: int, kind: int, first: int, second: int) -> int:
    traits[np.uint64(count)] = (kind * SIDE + first) * SIDE + second
    return count + 1


@inlined
def list_traits(position: Bytes, waiting: int, traits: Traits) -> bool:
    """Write all but the cards' own traits to `traits`, and then END. Says whether any card may move."""
    count, top = 0, position[TOP]
    run_ends = 0  # the place after each run, one bit each
    in_order = started = 0
    for start in range(0, PLACES, COLUMNS):
        run = run_length(position, start)
        run_ends |= 1 << (start + run)
        in_order += run
        started += run > 0
        count = _note(traits, count, RUN_MEETS, run, RANK[position[start + run]])
        if 0 < run < top:
            count = _note(traits, count, RUN_NEEDS, run, COLUMN[place_of(position, position[start] + run)])
    live = held = open_rows = 0
    moving = 0, 0, 0
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        column = COLUMN[place]
        left = position[place - 1] if column else SPACE
        waits = waiting >> left + 1 & 1
        count = _note(traits, count, SPACE_AFTER + 2 * waits + (run_ends >> place & 1), column, RANK[left])
        open_rows += column == 0
        held += waits
        if ACE < RANK[left] < top and not waits:
            live += 1
            count, moving = _note_chain(position, left, run_ends, moving, traits, count)
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        left = position[place - 1] if COLUMN[place] else SPACE
        if waiting >> left + 1 & 1:
            below, above = _how_soon(moving, left), _how_soon(moving, left + 2)
            count = _note(traits, count, CHAIN_ENDS_WAIT, below, above)
        elif RANK[left] == top and not run_ends >> place & 1:
            queen = place_of(position, left - 1)
            # A Queen in the last column is in the way herself.
            obstacle = position[queen + (COLUMN[queen] < top)]
            count = _note(traits, count, KING_WAITS_FOR, COLUMN[place], RANK[obstacle])
            count = _note(traits, count, CHAIN_MOVES_KING, _how_soon(moving, left), COLUMN[place])
    live += open_rows
    # Short rows count as full ones whose low cards are already in order.
    stage = (in_order + ROWS * (RANKS - 1 - top)) // ROWS
    mixture = (live + held) * (live + held - 1) // 2 + held  # a number for each pair of counts
    count = _note(traits, count, LIVE_AND_WAITING_SPACES, stage, mixture)
    count = _note(traits, count, ROWS_STARTED_AND_OPEN, stage, 2 * started + (open_rows > 0))
    traits[count] = END
    return live > 0


@inlined
def _how_soon(moving: Moving, card: int) -> int:
    return (moving[0] >> card & 1) + (moving[1] >> card & 1) + (moving[2] >> card & 1)


@inlined
def _note_chain(
    position: Bytes, left: int, run_ends: int, moving: Moving, traits: Traits, count: int
) -> tuple[int, Moving]:
    """For the space after the card `left`. The cards are not really moved, so this is only an estimate."""
    at_once, soon, at_all = moving
    at_once |= 2 << left
    step, end = 0, OUT_OF_SIGHT
    while step < LONGEST_CHAIN and end == OUT_OF_SIGHT:
        soon |= (2 << left) * (step < SOON)
        at_all |= 2 << left
        vacated = place_of(position, left + 1)
        if run_ends >> vacated & 1:
            count = _note(traits, count, CHAIN_CLEARS_RUN, step, COLUMN[vacated])
        left = position[np.uint64(vacated - 1)] if COLUMN[vacated] else SPACE
        if left == SPACE:
            end = AT_SPACE if COLUMN[vacated] else AT_START
        elif RANK[left] == position[TOP]:
            end = AT_KING
        step += 1
    return _note(traits, count, CHAIN_ENDS, step, end), (at_once, soon, at_all)
