"""The fair yardstick: the exact search, run on many shuffles of the cards that have not been seen.

A word holds one bit for each of 64 shuffles, so they are all searched in one sweep.
"""

import numpy as np

from cardprint.games.pyramid.kernels.packed import add_up
from cardprint.games.pyramid.kernels.shapes import COVERED_PAIR, KIND, LEAVES, OPEN, Numbers, Shapes
from cardprint.games.pyramid.rules import TARGET
from cardprint.search.chance import Dice, below, dice
from cardprint.search.kernel import inner, kernel

WORDS, BITS = 32, 64


def winning_shuffles(
    shapes: Shapes, pyramid: Numbers, unseen: Numbers, shape: int
) -> tuple[Numbers, Numbers]:
    """The shuffles that can be won after a take that leaves each earlier shape, and those won by a draw."""
    turns_up = np.zeros((TARGET + 1, len(unseen), WORDS), np.int64)
    # By shape, by how many of the unseen cards have been drawn, and by word.
    wins = np.zeros((shape + 1, len(unseen) + 1, WORDS), np.int64)
    totals = np.empty(len(shapes.groups), np.int64)
    _sweep(shapes, pyramid, np.sort(unseen), dice("pyramid/odds"), totals, turns_up, wins)
    return wins[:shape, 0].copy(), wins[shape, 0].copy()


@inner
def _shuffle(unseen: Numbers, luck: Dice, turns_up: Numbers) -> None:
    """Mark, for each rank and each draw, the shuffles in which it turns up then."""
    for shuffle in range(WORDS * BITS):
        for draw in range(len(unseen)):
            other = draw + below(luck, len(unseen) - draw)
            unseen[draw], unseen[other] = unseen[other], unseen[draw]
            turns_up[unseen[draw], draw, shuffle // BITS] |= 1 << shuffle % BITS


@inner
def _add_takes(shapes: Shapes, totals: Numbers, wins: Numbers, shape: int) -> bool:
    """Add the shuffles that are won by a take, and say whether a draw is allowed instead."""
    may_draw = True
    for group in range(shapes.first_group[shape], shapes.first_group[shape + 1]):
        if totals[group] == TARGET:
            may_draw &= shapes.groups[group, KIND] == COVERED_PAIR
            for draw in range(wins.shape[1]):
                for word in range(WORDS):
                    wins[shape, draw, word] |= wins[shapes.groups[group, LEAVES], draw, word]
    return may_draw or shapes.free_draw


@inner
def _add_draws(shapes: Shapes, totals: Numbers, turns_up: Numbers, wins: Numbers, shape: int) -> None:
    """Add the shuffles that are won by a draw."""
    groups, draws, usable_ranks = shapes.groups, turns_up.shape[1], 0
    for group in range(shapes.first_group[shape], shapes.first_group[shape + 1]):
        left, lacking = groups[group, LEAVES], TARGET - totals[group]
        if lacking > 0 and groups[group, KIND] == OPEN:
            usable_ranks |= 1 << lacking
            for draw in range(draws):
                for word in range(WORDS):
                    wins[shape, draw, word] |= turns_up[lacking, draw, word] & wins[left, draw + 1, word]
    for draw in range(draws - 1, -1, -1):
        for rank in range(1, TARGET + 1):
            if shapes.free_draw or not usable_ranks >> rank & 1:
                for word in range(WORDS):
                    wins[shape, draw, word] |= turns_up[rank, draw, word] & wins[shape, draw + 1, word]


@kernel
def _sweep(
    shapes: Shapes,
    pyramid: Numbers,
    unseen: Numbers,
    luck: Dice,
    totals: Numbers,
    turns_up: Numbers,
    wins: Numbers,
) -> None:
    add_up(shapes.groups, pyramid, totals)
    _shuffle(unseen, luck, turns_up)
    for draw in range(len(unseen) + 1):
        for word in range(WORDS):
            wins[0, draw, word] = -1
    last = len(wins) - 1
    for shape in range(1, last):
        if not shapes.places[shape] & ~shapes.places[last] and _add_takes(shapes, totals, wins, shape):
            _add_draws(shapes, totals, turns_up, wins, shape)
    # The player's own shape counts only what is won by drawing now.
    _add_takes(shapes, totals, wins, last)
    for word in range(WORDS):
        wins[last, 0, word] = 0
    _add_draws(shapes, totals, turns_up, wins, last)
