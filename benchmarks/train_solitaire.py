"""Learning the weights by temporal differences, from practice games under the usual rules.

A practice game picks each card at random when it is first seen, so no numbered deal has a part in it.
After a change to the patterns, run `python -m benchmarks.train_solitaire > expert_weights.txt`. It takes
some minutes, and always gives the same file.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.arithmetic import exp
from cardprint.core.cards import KING
from cardprint.core.chance import Stream
from cardprint.games.solitaire.kernels import expert as seat
from cardprint.games.solitaire.kernels.expert import (
    DEPTH,
    KINGS,
    MOST_PATTERNS,
    MOVE,
    PARENT,
    PATTERNS,
    STEPS,
    SUMS,
    UNIT,
    Desk,
    View,
    list_patterns,
    make,
    needs_turn,
    new_desk,
    packed,
    plan,
    shows_unseen,
    slope,
    turn,
)
from cardprint.games.solitaire.kernels.playout import CARDS, HIDDEN, LENGTH, TOP_RANK, Numbers
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below, dice
from cardprint.search.kernel import introduce_to_numba

Reals = NDArray[np.float64]

ROUND, EFFORT, RATE = 100, 100, 0.03
SPREAD = 26  # of the first weights, in thousandths
TRACE = 0.4  # How much of a target comes from the rest of the game, and not from the very next plan.


def learn(games: int, dice: Dice) -> str:
    """The text of a weights file. At the outset the player knows only that hidden cards are bad."""
    introduce_to_numba()
    luck = Stream("solitaire/first-weights", 0)
    odds = (
        np.array([[luck.below(2 * SPREAD + 1) - SPREAD for _ in range(SUMS)] for _ in range(PATTERNS)]) / UNIT
    )
    odds[DEPTH:KINGS, 0] = np.linspace(2.5, -1.7, KINGS - DEPTH)
    squares, desk = np.full(PATTERNS, 3.0), new_desk()
    for played in range(0, games, ROUND):
        rate = RATE if played < 0.8 * games else RATE / 3
        _practise(odds, squares, packed(_rounded(odds)), rate, dice, desk)
    lines = (" ".join(map(str, row)) for row in _rounded(odds).tolist())
    return "\n".join(
        ["# Written by benchmarks/train_solitaire.py: a line a pattern, in thousandths.", *lines, ""]
    )


def _rounded(odds: Reals) -> Numbers:
    return np.rint(odds * UNIT).astype(np.int64)


@numba.njit(nogil=True, error_model="numpy")
def _practise(odds: Reals, squares: Reals, weights: Numbers, rate: float, dice: Dice, desk: Desk) -> None:
    """Play a round of games by `weights`, and improve `odds` by AdaGrad after each."""
    pack = np.arange(CARDS)
    patterns, counts = np.empty((CARDS, MOST_PATTERNS), np.int64), np.empty(CARDS, np.int64)
    for _ in range(ROUND):
        view, unseen, plans, target = _new_game(), CARDS, 0, 0.0
        while True:
            unseen = _reveal(view, pack, unseen, dice)
            row = plan(view, weights, EFFORT, desk)
            if not row:
                break
            if desk.views[row, TOP_RANK : TOP_RANK + seat.SUITS].sum() == CARDS:
                target = 1.0
                break
            counts[plans] = list_patterns(desk.views[row], desk.standings, patterns[plans])
            plans += 1
            _follow(view, desk.links, row)
        for index in range(plans - 1, -1, -1):
            chance = _learn(odds, squares, patterns[index, : counts[index]], target, rate)
            target = TRACE * target + (1 - TRACE) * chance


@numba.njit(error_model="numpy")
def _learn(odds: Reals, squares: Reals, patterns: Numbers, target: float, rate: float) -> float:
    """Move the estimated chance of winning towards the target, and give the estimate as it was."""
    sums, slopes = np.zeros(SUMS), np.zeros(SUMS)
    for pattern in patterns:
        for which in range(SUMS):
            sums[which] += odds[pattern, which]
    log_odds = 0.0
    for which in range(SUMS):
        slopes[which] = slope(which, sums[which] > 0)
        log_odds += slopes[which] * sums[which]
    chance = 1 / (1 + exp(-log_odds))
    for pattern in patterns:
        squares[pattern] += (target - chance) ** 2
        step = rate * (target - chance) / np.sqrt(squares[pattern])
        for which in range(SUMS):
            odds[pattern, which] += step * slopes[which]
    return float(chance)


@numba.njit(error_model="numpy")
def _new_game() -> View:
    view = np.zeros(seat.VIEW_SIZE, np.int8)
    for column in range(COLUMNS):
        view[HIDDEN + column] = column + 1
    for place in range(seat.LONGEST_PILE):
        view[seat.PILE + place] = seat.UNSEEN
    view[seat.IN_PILE], view[seat.RECYCLES_LEFT] = seat.LONGEST_PILE, seat.UNLIMITED
    view[seat.PACKET], view[seat.MAY_SPLIT] = 3, 1
    return view


@numba.njit(error_model="numpy")
def _reveal(view: View, pack: Numbers, unseen: int, dice: Dice) -> int:
    """Name the cards that have just come face up. The first `unseen` of the pack are still to be had."""
    for column in range(COLUMNS):
        if view[HIDDEN + column] and not view[LENGTH + column]:
            view[column * KING], view[LENGTH + column] = _pick(pack, unseen, dice), 1
            view[HIDDEN + column] -= 1
            unseen -= 1
    if shows_unseen(view):
        view[seat.PILE + view[seat.IN_WASTE] - 1] = _pick(pack, unseen, dice)
        unseen -= 1
    view[seat.NEWS] = seat.NO_NEWS
    return unseen


@numba.njit(error_model="numpy")
def _pick(pack: Numbers, unseen: int, dice: Dice) -> int:
    place = below(dice, unseen)
    pack[place], pack[unseen - 1] = pack[unseen - 1], pack[place]
    return int(pack[unseen - 1])


@numba.njit(error_model="numpy")
def _follow(view: View, links: Numbers, row: int) -> None:
    """Carry a plan out as far as the first new card."""
    for step in range(1, links[row, STEPS] + 1):
        at = row
        while links[at, STEPS] > step:
            at = links[at, PARENT]
        while needs_turn(view, links[at, MOVE]):
            turn(view)
            if shows_unseen(view):
                return
        make(view, links[at, MOVE])
        if view[seat.NEWS]:
            return


if __name__ == "__main__":
    print(learn(100_000, dice("tuning")), end="")
