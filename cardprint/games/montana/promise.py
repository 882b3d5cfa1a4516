"""How promising a position looks to the beam search.

The weights come from a logistic fit on shuffled deals: of the positions in a beam, which led to the win?
They only make sense together. A card's *home* is the column in which it ends the game.
"""

import numpy as np

from cardprint.games.montana.packed import (
    ACE,
    COLUMN,
    KING,
    PLACE_OF,
    PLACES,
    RANK,
    RANKS,
    SPACE,
    TWO,
    Bytes,
    run_length,
)
from cardprint.games.montana.rules import COLUMNS, FULL_RUN
from cardprint.search.kernel import inner

# Runs. Starting one uses up a 2's freedom, and four short ones are worth more than one long one.
STARTED_ROW = -128
IN_ORDER = 22
RUN_SQUARED = -1

# Cards, by their column.
EACH_COLUMN_RIGHT = -10
EACH_COLUMN_LEFT = -4
RIGHT_OF_HOME = 25
LEFT_OF_HOME = -20
RANK_IN_LAST_COLUMN = -12  # for each rank above the middle one: nothing can follow the card there
MIDDLE_RANK = 6

# Cards in the row of their suit. One left of home blocks a lower card, so it must move twice.
IN_OWN_ROW = 6
AT_HOME = 22
MUST_MOVE_TWICE = -37

# Spaces. A *chain* is the moves that follow from one: each fills the place that the last one left.
SPACE_AT_START = 89
SPACE_AFTER_RUN = 61
SPACE_AFTER_SPACE = 66
SPACE_IN_LAST_COLUMN = 66
SPACE_AFTER_KING = -92
KING_CAN_MOVE = 103
CHAIN_GOES_ON = 10
CHAIN_CLEARS_RUN = 54
CHAIN_NEAR, CHAIN_FAR = 3, 8

STUCK = -20_000
SUIT = np.arange(PLACES) // RANKS
NO_SUIT = -1


def _card_score(in_own_row: bool, column: int, card: int) -> int:
    if card == SPACE:
        return SPACE_IN_LAST_COLUMN * (column == FULL_RUN)
    rank = card % RANKS
    offset = column - (rank - TWO)
    score = 0
    if offset > 0:
        score += RIGHT_OF_HOME + EACH_COLUMN_RIGHT * offset
    elif offset < 0:
        score += LEFT_OF_HOME + EACH_COLUMN_LEFT * -offset
    if column == FULL_RUN and rank != KING:
        score += RANK_IN_LAST_COLUMN * (rank - MIDDLE_RANK)
    if in_own_row:
        score += IN_OWN_ROW + AT_HOME * (offset == 0) + MUST_MOVE_TWICE * (offset < 0)
    return score


# By the suit of the row (NO_SUIT picks the last), the column and the card.
CARD_SCORE = np.array(
    [
        [
            [_card_score(card // RANKS == suit, column, card) for card in range(PLACES)]
            for column in range(COLUMNS)
        ]
        for suit in (0, 1, 2, 3, NO_SUIT)
    ],
    np.int16,
)


@inner
def promise(position: Bytes) -> int:
    score = 0
    # The place after each run, one bit each.
    run_ends = 0
    for start in range(0, PLACES, COLUMNS):
        run = run_length(position, start)
        run_ends |= 1 << (start + run)
        score += STARTED_ROW * (run > 0) + IN_ORDER * run + RUN_SQUARED * run * run
        suit = SUIT[position[start]] if run else NO_SUIT
        for column in range(COLUMNS):
            score += CARD_SCORE[suit, column, position[start + column]]
    can_move = False
    for ace in range(ACE, PLACES, RANKS):
        place = position[PLACE_OF + ace]
        if COLUMN[place] == 0:
            can_move = True
            score += SPACE_AT_START
            continue
        left, ends_run = position[place - 1], run_ends >> place & 1
        if left == SPACE:
            score += SPACE_AFTER_SPACE
        elif RANK[left] != KING:
            can_move = True
            score += SPACE_AFTER_RUN * ends_run + _chain_score(position, left, run_ends)
        elif not ends_run:
            queen = position[PLACE_OF + left - 1]
            score += SPACE_AFTER_KING + KING_CAN_MOVE * (
                COLUMN[queen] < FULL_RUN and position[queen + 1] == SPACE
            )
    return score if can_move else STUCK


@inner
def _chain_score(position: Bytes, left: int, run_ends: int) -> int:
    """For the space after the card `left`. The cards are not really moved, so this is only an estimate."""
    score = 0
    for step in range(CHAIN_FAR):
        vacated = position[PLACE_OF + left + 1]
        score += CHAIN_CLEARS_RUN * (run_ends >> vacated & 1)
        if COLUMN[vacated] == 0:
            score += CHAIN_GOES_ON * max(0, CHAIN_NEAR - step)
            break
        left = position[vacated - 1]
        if left == SPACE or RANK[left] == KING:
            break
        score += CHAIN_GOES_ON * (step < CHAIN_NEAR)
    return score
