"""Improve the points that guide Montana's beam: python benchmarks/train_montana.py OUT.txt

It searches shuffles with the present points. Each depth of each win gives a *contest* between the position
that led to the win and others that the beam kept, and a logistic fit finds points that tell them apart.
Deal codes keep their cards whatever the points are, but the lines that are printed change.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import rules_in_force
from cardprint.games.montana.kernels import evaluation
from cardprint.games.montana.kernels.beam import sweep
from cardprint.games.montana.kernels.evaluation import (
    END,
    KINDS,
    MOST_TRAITS,
    RUN_MEETS,
    SIDE,
    Points,
    Traits,
)
from cardprint.games.montana.kernels.packed import Bytes, pack, shift
from cardprint.games.montana.rules import OPTIONS, MontanaRules, Position, without_aces
from cardprint.search.budget import Budget
from cardprint.search.kernel import kernel

Reals = NDArray[np.float64]

RULES = MontanaRules(rules_in_force(OPTIONS, {}, "Montana"))
RIVALS = 5
# A lead of this many points means odds of e to 1.
SCALE = 100
# The contests of one game are so alike that this many count as one.
ALIKE = 12
# How far a trait's points are expected to change: alone, and in step with its neighbours in the table.
ALONE, IN_STEP = 8, 10
STEPS, BATCH, STRIDE = 600, 2000, 0.08


def contests(number: int, width: int, points: Points) -> list[Bytes]:
    """For each depth, the right position and then its rivals. There are none unless the beam wins."""
    start = pack(RULES, Position(without_aces(Stream("montana/train", number).shuffled(PACK))))
    win, _, trail = sweep(start, width, Budget(), points)
    layer, on_line, found = start[None], start[None].copy(), []
    luck = np.random.default_rng(number)
    for move, (parents, moves) in zip(win or (), trail, strict=False):
        layer = layer[parents]
        _shift_each(layer, moves)
        _shift_each(on_line, np.array([move], np.uint8))
        if len(layer) == width:
            found.append(np.vstack((on_line, layer[luck.integers(width, size=RIVALS)])))
    return found


@kernel
def _shift_each(positions: Bytes, moves: Bytes) -> None:
    for number in range(len(moves)):
        shift(positions[number], moves[number])


@kernel
def _list_each(positions: Bytes, traits: Traits) -> None:
    for number in range(len(positions)):
        evaluation.list_traits(positions[number], traits[number])


def _likeness() -> tuple[Reals, Reals]:
    """Matrices that spread a change to like kinds, and to nearby cells: most traits are too rare alone."""
    kind, (first, second) = np.arange(KINDS), np.divmod(np.arange(SIDE * SIDE), SIDE)
    both_cards = (kind[:, None] < RUN_MEETS) & (kind < RUN_MEETS)
    kinds = np.where(both_cards, 0.4 + 0.3 * (kind[:, None] // 2 == kind // 2), 0)
    np.fill_diagonal(kinds, 1)
    near = [np.exp(-abs(axis[:, None] - axis) / 4) for axis in (first, second, first - second)]
    cells = ALONE**2 * np.eye(SIDE * SIDE) + IN_STEP**2 * (sum(near) + near[0] * near[1])
    return np.linalg.cholesky(kinds), np.linalg.cholesky(cells)


def fit(known: Bytes, start: Points) -> Points:
    """Gradient descent on batches of contests, with each step scaled by the usual size of its gradient."""
    traits = np.full((len(known), 1 + RIVALS, MOST_TRAITS), END, np.uint16)
    _list_each(known.reshape(-1, known.shape[2]), traits.reshape(-1, MOST_TRAITS))
    kinds, cells = _likeness()
    change, usual = np.zeros((2, KINDS, SIDE * SIDE))
    luck = np.random.default_rng(0)
    for step in range(STEPS):
        points = start + (kinds @ change @ cells.T).ravel()
        points[END] = 0
        batch = traits[luck.integers(len(traits), size=BATCH)]
        odds = np.exp(points[batch].sum(axis=2) / SCALE)
        surprise = (np.arange(1 + RIVALS) == 0) - odds / odds.sum(axis=1, keepdims=True)
        pull = np.bincount(batch.ravel(), surprise.repeat(MOST_TRAITS), len(points))
        pull[END] = 0
        slope = kinds.T @ pull.reshape(KINDS, -1) @ cells * (len(traits) / BATCH / ALIKE / SCALE) - change
        usual += (slope**2 - usual) / min(step + 1, 50)
        change += STRIDE * (1 - step / STEPS) * slope / np.sqrt(usual + 1e-9)
    rounded: Points = points.round().astype(np.int16)
    return rounded


def write(points: Points, path: Path) -> None:
    with path.open("w") as file:
        file.write("# Written by benchmarks/train_montana.py. evaluation.py lists the kinds of trait.\n")
        for kind, table in enumerate(points.reshape(KINDS, SIDE, SIDE)):
            np.savetxt(file, table, "%4d", header=f"kind {kind}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help=f"copy it to {evaluation.POINTS_FILE.name} if it does better")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--first-deal", type=int, default=0)
    parser.add_argument("--width", type=int, default=128, help="a power of two")
    asked = parser.parse_args()
    numbers = range(asked.first_deal, asked.first_deal + asked.deals)
    known = [contest for number in numbers for contest in contests(number, asked.width, evaluation.POINTS)]
    write(fit(np.array(known), evaluation.POINTS), asked.out)


if __name__ == "__main__":
    main()
