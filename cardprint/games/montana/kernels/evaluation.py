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
    PLACE_OF,
    PLACES,
    RANK,
    RANKS,
    SPACE,
    TOP,
    TWO,
    Bytes,
    run_length,
)
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.kernel import lean_inner

Traits = NDArray[np.uint16]
Points = NDArray[np.int16]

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
    # A space: its column, and the rank before it.
    SPACE_AFTER,
    SPACE_AFTER_RUN,
    # A space after a King: its column, and the rank that keeps the King from following its Queen.
    KING_WAITS_FOR,
    # A *chain* is the moves that follow from a space, each filling the place that the last one left.
    CHAIN_ENDS,  # its length, and how it ends
    CHAIN_CLEARS_RUN,  # the step, and the column cleared
    KINDS,
) = range(14)
AT_START, AT_SPACE, AT_KING, OUT_OF_SIGHT = range(4)
LONGEST_CHAIN = 8
MOST_TRAITS = PLACES + 2 * ROWS + ROWS * (2 + LONGEST_CHAIN) + 1
END = 0  # would be an ace in its own row

STUCK = -20_000
SUIT = np.arange(PLACES) // RANKS
NO_SUIT = 4
POINTS_FILE = Path(__file__).with_name("evaluation.txt")
POINTS = np.loadtxt(POINTS_FILE, np.int16).ravel()


def _card_trait(started: int, row_suit: int, card: int) -> int:
    """In the first column. `started` is the suits that have a row, one bit each."""
    suit, rank = divmod(card, RANKS)
    kind = IN_OWN_ROW if suit == row_suit else IN_OTHER_ROW if started >> suit & 1 else SUIT_HAS_NO_ROW
    return (SUIT_HAS_NO_ROW if card == SPACE else kind) * SIDE * SIDE + rank


CARD_TRAIT = np.array(
    [
        [[_card_trait(started, suit, card) for card in range(PLACES)] for suit in range(NO_SUIT + 1)]
        for started in range(1 << ROWS)
    ],
    np.uint16,
)


def within(points: Points, last_column: int) -> Points:
    """The points for rows that end at this column: the padding beyond it counts for nothing."""
    tables = points.reshape(KINDS, SIDE, SIDE).copy()
    tables[:RUN_MEETS, last_column + 1 :] = 0
    return tables.ravel()


@lean_inner
def evaluate(position: Bytes, points: Points, traits: Traits) -> int:
    if not list_traits(position, traits):
        return STUCK
    score = 0
    # A counted loop would be compiled to vector gathers, which are several times slower on common processors.
    for trait in traits:
        if trait == END:
            break
        score += points[trait]
    return score


@lean_inner
def _note(traits: Traits, count: int, kind: int, first: int, second: int) -> int:
    traits[np.uint64(count)] = (kind * SIDE + first) * SIDE + second
    return count + 1


@lean_inner
def list_traits(position: Bytes, traits: Traits) -> bool:
    """Write the position's traits and then END to `traits`, and say whether any card can move."""
    count, top = PLACES, position[TOP]
    # Sets, one bit each: the suits that have a row, and the place after each run.
    started = run_ends = 0
    for two in range(TWO, PLACES, RANKS):
        started |= (COLUMN[position[PLACE_OF + two]] == 0) << SUIT[two]
    for start in range(0, PLACES, COLUMNS):
        run = run_length(position, start)
        run_ends |= 1 << (start + run)
        count = _note(traits, count, RUN_MEETS, run, RANK[position[start + run]])
        if 0 < run < top:
            count = _note(traits, count, RUN_NEEDS, run, COLUMN[position[PLACE_OF + position[start] + run]])
        card_trait = CARD_TRAIT[started, SUIT[position[start]] if run else NO_SUIT]
        left = PLACES
        for column in range(COLUMNS):
            place = np.uint64(start + column)
            card = position[place]
            traits[place] = card_trait[card] + SIDE * column + SIDE * SIDE * (card == left + 1)
            left = card
    can_move = False
    for ace in range(ACE, PLACES, RANKS):
        place = position[PLACE_OF + ace]
        column = COLUMN[place]
        left = position[place - 1] if column else SPACE
        count = _note(traits, count, SPACE_AFTER + (run_ends >> place & 1), column, RANK[left])
        if column == 0:
            can_move = True
        elif ACE < RANK[left] < top:
            can_move = True
            count = _note_chain(position, left, run_ends, traits, count)
        elif RANK[left] == top and not run_ends >> place & 1:
            queen = position[PLACE_OF + left - 1]
            # A Queen in the last column is in the way herself.
            obstacle = position[queen + (COLUMN[queen] < top)]
            count = _note(traits, count, KING_WAITS_FOR, column, RANK[obstacle])
    traits[count] = END
    return can_move


@lean_inner
def _note_chain(position: Bytes, left: int, run_ends: int, traits: Traits, count: int) -> int:
    """For the space after the card `left`. The cards are not really moved, so this is only an estimate."""
    for step in range(LONGEST_CHAIN):
        vacated = position[PLACE_OF + left + 1]
        if run_ends >> vacated & 1:
            count = _note(traits, count, CHAIN_CLEARS_RUN, step, COLUMN[vacated])
        if COLUMN[vacated] == 0:
            return _note(traits, count, CHAIN_ENDS, step, AT_START)
        left = position[vacated - 1]
        if left == SPACE or RANK[left] == position[TOP]:
            return _note(traits, count, CHAIN_ENDS, step, AT_SPACE if left == SPACE else AT_KING)
    return _note(traits, count, CHAIN_ENDS, LONGEST_CHAIN, OUT_OF_SIGHT)
