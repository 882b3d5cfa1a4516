"""Learning the weights by temporal differences, from practice games under the usual rules.

A practice game picks each card at random when it is first seen, so no numbered deal has a part in it.
After a change to the patterns, run `python -m benchmarks.train_solitaire > expert_weights.txt`. It takes
some minutes, and always gives the same file.
"""

import numpy as np
from numpy.typing import NDArray

from benchmarks.arithmetic import exp
from cardprint.core.chance import Stream
from cardprint.games.solitaire.kernels import expert, table
from cardprint.games.solitaire.kernels.expert import DEPTH, KINGS, PATTERNS, SUMS, UNIT, UNSEEN
from cardprint.games.solitaire.kernels.table import CARDS, View
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below, dice
from cardprint.search.kernel import Numbers, inner, kernel

Reals = NDArray[np.float64]

ROUND, EFFORT, RATE = 100, 100, 0.03
SPREAD = 26  # of the first weights, in thousandths
TRACE = 0.4  # How much of a target comes from the rest of the game, and not from the very next plan.


def learn(games: int, dice: Dice) -> str:
    """The text of a weights file. At the outset the player knows only that hidden cards are bad."""
    luck = Stream("solitaire/first-weights", 0)
    odds = (
        np.array([[luck.below(2 * SPREAD + 1) - SPREAD for _ in range(SUMS)] for _ in range(PATTERNS)]) / UNIT
    )
    odds[DEPTH:KINGS, 0] = np.linspace(2.5, -1.7, KINGS - DEPTH)
    squares, desk = np.full(PATTERNS, 3.0), expert.new_desk()
    for played in range(0, games, ROUND):
        rate = RATE if played < 0.8 * games else RATE / 3
        _practise(odds, squares, expert.packed(_rounded(odds)), rate, dice, desk, _new_games())
    lines = (" ".join(map(str, row)) for row in _rounded(odds).tolist())
    return "\n".join(
        ["# Written by benchmarks/train_solitaire.py: a line a pattern, in thousandths.", *lines, ""]
    )


def _rounded(odds: Reals) -> Numbers:
    return np.rint(odds * UNIT).astype(np.int64)


@kernel
def _practise(
    odds: Reals,
    squares: Reals,
    weights: Numbers,
    rate: float,
    dice: Dice,
    desk: expert.Desk,
    views: NDArray[View],
) -> None:
    """Play a round of games by `weights`, and improve `odds` by AdaGrad after each."""
    pack = np.arange(CARDS)
    patterns, counts = np.empty((CARDS, expert.MOST_PATTERNS), np.int64), np.empty(CARDS, np.int64)
    for game in range(ROUND):
        view, unseen, plans, target = views[game], CARDS, 0, 0.0
        while True:
            unseen = _reveal(view, pack, unseen, dice)
            route = expert.plan(view, weights, EFFORT, desk)
            if not route:
                break
            ahead = desk.views[0]
            for move in route:
                expert.make(ahead, move)
            if table.total(ahead.top_rank) == CARDS:
                target = 1.0
                break
            counts[plans] = expert.list_patterns(ahead, desk.standings, patterns[plans])
            plans += 1
            _follow(view, route)
        for index in range(plans - 1, -1, -1):
            chance = _learn(odds, squares, patterns[index, : counts[index]], target, rate)
            target = TRACE * target + (1 - TRACE) * chance


@inner
def _learn(odds: Reals, squares: Reals, patterns: Numbers, target: float, rate: float) -> float:
    """Move the estimated chance of winning towards the target, and give the estimate as it was."""
    sums, slopes = np.zeros(SUMS), np.zeros(SUMS)
    for pattern in patterns:
        for which in range(SUMS):
            sums[which] += odds[pattern, which]
    log_odds = 0.0
    for which in range(SUMS):
        slopes[which] = expert.slope(which, sums[which] > 0)
        log_odds += slopes[which] * sums[which]
    chance = 1 / (1 + exp(-log_odds))
    for pattern in patterns:
        squares[pattern] += (target - chance) ** 2
        step = rate * (target - chance) / np.sqrt(squares[pattern])
        for which in range(SUMS):
            odds[pattern, which] += step * slopes[which]
    return float(chance)


def _new_games() -> NDArray[View]:
    views = np.zeros(ROUND, expert.VIEW)
    views["hidden"], views["pile"], views["in_stock"] = range(1, COLUMNS + 1), UNSEEN, expert.LONGEST_PILE
    views["packet"], views["recycles_left"], views["may_split"] = 3, table.UNLIMITED, True
    return views


@inner
def _reveal(view: View, pack: Numbers, unseen: int, dice: Dice) -> int:
    """Name the cards that have just come face up. The first `unseen` of the pack are still to be had."""
    for column in range(COLUMNS):
        if view.hidden[column] and not view.length[column]:
            table.lay(view, _pick(pack, unseen, dice), column)
            view.hidden[column] -= 1
            unseen -= 1
    if expert.shows(view, UNSEEN):
        view.pile[view.in_waste - 1] = _pick(pack, unseen, dice)
        unseen -= 1
    view.news = expert.NO_NEWS
    return unseen


@inner
def _pick(pack: Numbers, unseen: int, dice: Dice) -> int:
    place = below(dice, unseen)
    pack[place], pack[unseen - 1] = pack[unseen - 1], pack[place]
    return int(pack[unseen - 1])


@inner
def _follow(view: View, route: list[int]) -> None:
    """Carry a plan out as far as the first new card."""
    for move in route:
        while expert.needs_turn(view, move):
            table.make(view, view.pile, table.turn(view))
            if expert.shows(view, UNSEEN):
                return
        expert.make(view, move)
        if view.news:
            return


if __name__ == "__main__":
    print(learn(100_000, dice("tuning")), end="")
