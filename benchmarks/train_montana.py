"""Learn the points that guide Montana's beam: python -m benchmarks.train_montana > evaluation.txt

It starts from two rules of thumb, and searches shuffles with the points that it has so far. Every few moves
of a win give a *contest* between the position that led to it and others that the beam kept at that depth, and
a logistic fit finds points that tell them apart. It takes some minutes, and always gives the same file.
Deal codes keep their cards whatever the points are, but the lines that are printed change.
"""

import sys
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.arithmetic import exp
from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import rules_in_force
from cardprint.games.montana.kernels import beam
from cardprint.games.montana.kernels.beam import END, KINDS, RUN_MEETS, SIDE, Points, Traits
from cardprint.games.montana.kernels.exhaust import Tree, load
from cardprint.games.montana.kernels.packed import RANK, pack
from cardprint.games.montana.rules import OPTIONS, MontanaRules, Position, without_aces
from cardprint.search.budget import Budget
from cardprint.search.chance import Dice, below, dice
from cardprint.search.kernel import Numbers, kernel

Reals = NDArray[np.float64]


class Round(NamedTuple):
    deals: int
    width: int


ROUNDS = (Round(1000, 32), Round(2000, 32), Round(4000, 32), Round(16_000, 32), Round(12_000, 64))
# The fit looks back over this many rounds.
REMEMBERED = 2
RULES = MontanaRules(rules_in_force(OPTIONS, {}, "Montana"))
CARDS = np.flatnonzero(RANK)
RIVALS, MOVES_APART, MOST_CONTESTS = 5, 4, 64
# A lead of this many points means odds of e to 1.
SCALE = 100
# The contests of one game are so alike that this many count as one.
ALIKE = 3
# How far each of a trait's shares is expected to be from nothing, in points.
SPREAD = 6
STEPS, BATCH, STRIDE = 400, 2000, 0.6


def first_points() -> Points:
    """A card is good at home, and bad to the left of it."""
    tables = np.zeros((KINDS, SIDE, SIDE), np.int16)
    column, rank = np.indices((SIDE, SIDE))
    tables[:RUN_MEETS] = -50 * (column + 1 < rank)
    tables[[beam.IN_OWN_ROW, beam.LINKED_IN_OWN_ROW]] += 50 * (column + 1 == rank)
    return tables.ravel()


def contests(number: int, width: int, points: Points) -> Traits:
    """The traits of each right position and then of its rivals. There are none unless the beam wins."""
    start = pack(RULES, Position(without_aces(Stream("montana/train", number).shuffled(PACK))))
    sweep = beam.Sweep(start, width)
    found = np.zeros((MOST_CONTESTS, 1 + RIVALS, len(CARDS) + beam.MOST_TRAITS), np.uint16)
    if not sweep.run(Budget(), points):
        return found[:0].copy()
    return found[: _hold_contests(sweep.tree, sweep.desk, dice("montana/rivals", number), found)].copy()


@kernel
def _hold_contests(tree: Tree, desk: beam.Desk, luck: Dice, found: Traits) -> int:
    # Entries are in order of depth, so the first at each depth is the first with a parent at the last one.
    count, first, last = 0, 0, 1
    while count < len(found):
        right = desk.endings[beam.WIN, beam.PARENT]
        if right < first:
            break
        while right >= last:
            right = tree.parents[right]
        if last - first > RIVALS and below(luck, MOVES_APART) == 0:
            for rival in range(1 + RIVALS):
                entry = first + below(luck, last - first) if rival else right
                load(tree, entry)
                traits = found[count, rival]
                for number, card in enumerate(CARDS):
                    traits[number] = beam.card_trait(tree.board, card)
                beam.list_traits(tree.board, desk.waiting[entry], traits[len(CARDS) :])
            count += 1
        first = end = last
        while last < tree.visited.size[0] and tree.parents[last] < end:
            last += 1
    return count


def _shares() -> Numbers:
    """Most traits are too rare to learn alone, so each is the sum of shares that like traits have too."""
    kind, first, second = np.indices((KINDS, SIDE, SIDE)).reshape(3, -1)
    # All the kinds of card are one family. They are also alike in pairs, and in being linked or not.
    family, pair, linked = (np.where(kind < RUN_MEETS, like, kind) for like in (0, kind // 2, kind % 2))
    ways = [(family, first, second), (pair, first, second), (kind, first, second)]
    for group in (family, pair, linked, kind):
        ways += [(group, line, 0 * line) for line in (first, second, first - second)]
    ways += [(kind, (first + nudge) // 3, (second + nudge) // 3) for nudge in range(3)]
    numbered = [np.unique(np.stack(way), axis=1, return_inverse=True)[1].ravel() for way in ways]
    return np.stack([way * len(kind) + numbers for way, numbers in enumerate(numbered)])


def fit(known: Traits) -> Points:
    """Gradient descent on batches of contests, with each step scaled by the usual size of its gradient."""
    shares, start, luck = _shares(), first_points(), dice("montana/batches")
    worth, usual = np.zeros((2, shares.size))
    for step in range(STEPS):
        points, pull = start + sum(worth[shares]), np.zeros(len(start))
        _pull(known, points, luck, pull)
        slope = np.bincount(shares.ravel(), np.tile(pull, len(shares)), shares.size)
        slope = slope * (len(known) / BATCH / ALIKE / SCALE) - worth / SPREAD**2
        usual += (slope * slope - usual) / min(step + 1, 50)
        worth += STRIDE * (1 - step / STEPS) * slope / np.sqrt(usual + 1e-9)
    rounded: Points = points.round().astype(np.int16)
    return rounded


@kernel
def _pull(known: Traits, points: Reals, luck: Dice, pull: Reals) -> None:
    """Add up, over a batch, how much more often each trait was right than the points expected."""
    for _ in range(BATCH):
        contest, all_odds = known[below(luck, len(known))], 0.0
        for rival in range(1 + RIVALS):
            all_odds += _odds(contest[rival], points)
        for rival in range(1 + RIVALS):
            surprise = (rival == 0) - _odds(contest[rival], points) / all_odds
            for trait in contest[rival]:
                if trait == END:
                    break
                pull[trait] += surprise


@kernel
def _odds(traits: Traits, points: Reals) -> float:
    score = 0.0
    for trait in traits:
        if trait == END:
            break
        score += points[trait]
    return exp(score / SCALE)


def learn(rounds: Sequence[Round]) -> str:
    """The text of a points file."""
    points, dealt, known = first_points(), 0, []
    for deals, width in rounds:
        games = [contests(number, width, points) for number in range(dealt, dealt + deals)]
        print(f"won {sum(map(np.any, games))} of {deals} at width {width}", file=sys.stderr)
        known.append(np.concatenate(games))
        points, dealt = fit(np.concatenate(known[-REMEMBERED:])), dealt + deals
    text = StringIO()
    text.write("# Written by benchmarks/train_montana.py. beam.py lists the kinds of trait.\n")
    for kind, table in enumerate(points.reshape(KINDS, SIDE, SIDE)):
        np.savetxt(text, table, "%4d", header=f"kind {kind}")
    return text.getvalue()


if __name__ == "__main__":
    print(learn(ROUNDS), end="")
