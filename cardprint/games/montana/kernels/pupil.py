"""How the pupil chooses: by the look of the position after each move, as it has learnt to judge."""

from typing import NamedTuple

import numpy as np

from cardprint.games.montana.kernels import packed
from cardprint.games.montana.kernels.packed import COLUMN, PLACES, RANK, ROW_STEP, STARTS, TWO, Board
from cardprint.games.montana.rules import COLUMNS, FULL_RUN
from cardprint.search.bits import how_many, lowest
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Struct, fields, inlined, inner

# The most that chance adds to a move, in points. Worth is counted in hundredths, so that ties are rare.
WAVERING, GRAIN = 8, 100
WON, HOPELESS = 10**6, -(10**9)
NOTHING = -1
WHOLE_ROW = (1 << COLUMNS) - 1
LONGEST_TRAIL = 8
EACH_MOVE = np.int64, LONGEST_TRAIL
# The last three are as they were before the move.
TRAIL = fields(move=EACH_MOVE, ace=EACH_MOVE, untried=EACH_MOVE, homes=EACH_MOVE, changes=EACH_MOVE)


class Judgement(NamedTuple):
    """What the pupil counts in a position. Each technique that it learns adds some points."""

    in_order: int = 0  # for each card
    live_space: int = 0
    stuck: int = 0
    at_home: int = 0
    in_new_row: int = 0  # for each card that is at home once a 2 starts its row
    behind_king: int = 0  # for a space there, short of the row's end
    behind_space: int = 0  # for a space that wakes when the one before it is filled
    open_home: int = 0  # for a space that its own card can fill at once
    open_run: int = 0  # for a space where a run goes on
    follows: int = 0  # each space along its trail, and not for one move only


@inner
def choose(board: Board, homes: int, learnt: Judgement, dice: Dice, trail: Struct) -> tuple[int, int]:
    """The first two moves towards the best position on any trail, with NOTHING for each that there isn't.

    To follow a space is to keep to one ace. A trail may change to another once."""
    started = (homes & STARTS) * WHOLE_ROW
    best, highest = (NOTHING, NOTHING), HOPELESS
    made = changes = whim = 0
    untried = packed.shifts(board)
    while untried or made:
        if not untried:
            made -= 1
            packed.swap(board, trail.move[made] % ROW_STEP, trail.ace[made])
            untried, homes, changes = trail.untried[made], trail.homes[made], trail.changes[made]
            continue
        offer, untried = lowest(untried), untried & untried - 1
        move, ace = packed.move_for(board, offer), offer - RANK[offer]
        trail.move[made], trail.ace[made] = move, ace
        trail.untried[made], trail.homes[made], trail.changes[made] = untried, homes, changes
        if made:
            changes += ace != trail.ace[made - 1]
        else:
            whim = below(dice, WAVERING * GRAIN)
        packed.swap(board, move % ROW_STEP, ace)
        homes = homes_after(board, homes, move % ROW_STEP, ace)
        made += 1
        worth = _worth(board, learnt, homes, started) + whim
        if worth > highest:
            best, highest = (trail.move[0], trail.move[1] if made > 1 else NOTHING), worth
        if not learnt.follows or made == LONGEST_TRAIL:
            untried = 0
        else:
            untried = packed.shifts_into(board, ace) if changes else packed.shifts(board)
    return best


@inner
def homes_in_row(board: Board, start: int) -> int:
    """The places that hold their own card. There are none until a 2 starts the row."""
    homes, first = 0, packed.card_at(board, start)
    for column in range(FULL_RUN if RANK[first] == TWO else 0):
        homes |= (packed.card_at(board, start + column) == first + column) << start + column
    return homes


@inlined
def homes_after(board: Board, homes: int, card: int, ace: int) -> int:
    """The places that hold their own card, now that these two have been swapped."""
    space = packed.place_of(board, card)
    homes &= ~(1 << packed.place_of(board, ace))
    return homes | (homes << 1 & 1 << space if COLUMN[space] else homes_in_row(board, space))


@inlined
def frontiers(board: Board, homes: int) -> int:
    """The places where runs go on. One added at a row's start is carried to the end of its run."""
    return int((homes + STARTS) & ~homes & ~(STARTS << board.top))


@inlined
def _worth(board: Board, learnt: Judgement, homes: int, started: int) -> int:
    """`started` has the rows whose suits were settled before this choice."""
    spaces = kings = 0
    for ace in range(0, PLACES, COLUMNS):
        spaces |= 1 << packed.place_of(board, ace)
        kings |= 1 << packed.place_of(board, ace + board.top)
    behind_king, behind_space = spaces & kings << 1 & ~STARTS, spaces & spaces << 1 & ~STARTS
    live, run_ends = spaces & ~behind_king & ~behind_space, frontiers(board, homes)
    points = (
        learnt.at_home * how_many(homes & started)
        + learnt.in_new_row * how_many(homes & ~started)
        + learnt.in_order * how_many(homes & ~(homes + STARTS))
        + learnt.open_run * how_many(run_ends & spaces)
        + learnt.behind_king * how_many(behind_king & ~(STARTS << board.top))
        + learnt.behind_space * how_many(behind_space)
        + learnt.open_home * how_many(live & (STARTS | homes << 1))
        + (learnt.live_space * how_many(live) if live else learnt.stuck)
    )
    return GRAIN * points if run_ends else WON
