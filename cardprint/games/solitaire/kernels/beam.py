"""Beam search, which finds short wins and proves nothing.

Each layer is one step further on. It keeps the positions with the best sum of moves made, turns of the stock
included, and trouble left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.solitaire.kernels.bits import ACES
from cardprint.games.solitaire.kernels.deadends import is_dead_end
from cardprint.games.solitaire.kernels.packed import (
    ALL,
    COST,
    CROSSED,
    ROW,
    STEP,
    UNDER,
    UNMOVED,
    UP,
    Layout,
    Numbers,
)
from cardprint.games.solitaire.kernels.steps import MOST_STEPS, add_steps, position_at
from cardprint.search.bits import how_many, lowest
from cardprint.search.budget import Budget
from cardprint.search.kernel import inlined, kernel
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# Its layers and their history take about 150 MB.
WIDEST = 2**16
MOST_LAYERS = 120
STEPS_PER_POSITION = 12
# Two more words of a row, while its layer is being chosen.
PARENT, SCORE = ROW, ROW + 1


class Weights(NamedTuple):
    """What each of these adds to a position's score. The lowest scores are kept."""

    move: int
    not_up: int
    in_talon: int
    in_pile: int
    blocking: int  # for a card that lies over a lower one of its suit, or over a parent


FOR_ANY_WIN = Weights(move=1, not_up=2, in_talon=4, in_pile=8, blocking=6)
FOR_A_SHORT_WIN = Weights(move=4, not_up=6, in_talon=6, in_pile=6, blocking=6)


class Win(NamedTuple):
    guided: int  # it leaves the guide at this row
    steps: list[int]


def sweep(layout: Layout, guide: Numbers, weights: Weights, width: int, budget: Budget) -> Win | None:
    """The cheapest win found. The guide's first row is the start, and any others lie along a known line.

    Each of them joins its own layer, so that the beam can't lose the way altogether.
    """
    # Counting turns needs the waste's size, even where any card can be had.
    layout = layout._replace(open_talon=False)
    trouble = _trouble(layout, weights)
    seen = new_visited(width * STEPS_PER_POSITION + MOST_STEPS, 2 if layout.split_stacks else 3)
    found = np.empty((len(seen.keys), ROW + 2), np.int64)
    desk = np.empty((MOST_STEPS, ROW), np.int64), np.empty(3, np.uint64)
    layer = guide[:0]
    history: list[NDArray[np.int32]] = []
    best, fewest = None, np.iinfo(np.int64).max
    for depth in range(len(guide) + MOST_LAYERS):
        layer = np.concatenate((layer, guide[depth : depth + 1]))
        if not len(layer) or budget.exhausted:
            break
        budget.spend(len(layer))
        for index in np.flatnonzero(layer[:, UP] == ALL):
            if layer[index, COST] < fewest:
                best, fewest = _traced(history, int(index)), layer[index, COST]
        seen.slots[:] = seen.size[0] = 0
        _expand(layout, layer, trouble, weights, fewest, seen, found, desk)
        kept = found[_lowest_scores(found[: seen.size[0], SCORE], width)]
        history.append(kept[:, [PARENT, STEP]].astype(np.int32))
        layer = kept[:, :ROW]
    return best


def _lowest_scores(scores: Numbers, width: int) -> Numbers:
    """Their places, best first. Ties go by place, so that every computer keeps the same ones."""
    ranked = scores << 32 | np.arange(len(scores))
    if len(ranked) > width:
        ranked = np.partition(ranked, width)[:width]
    return np.sort(ranked) & 0xFFFFFFFF


def _traced(history: list[NDArray[np.int32]], index: int) -> Win:
    steps: list[int] = []
    depth = len(history)
    while depth and index < len(history[depth - 1]):
        depth -= 1
        index, step = history[depth][index]
        steps.append(int(step))
    return Win(depth, steps[::-1])


def _trouble(layout: Layout, weights: Weights) -> Numbers:
    """What each card adds to the score until it is moved."""
    trouble = np.zeros(52, np.int64)
    under = layout.chart[UNDER].tolist()
    for card in range(52):
        below, other = 0, under[card]
        while other:
            below |= other
            other = under[other.bit_length() - 1]
        over_suit = below & ALL // ACES << card % 4 & (1 << card) - 1 != 0
        over_parent = below >> ((card + 4 ^ 2) & ~1) & 3 != 0
        in_pile = weights.in_pile + weights.blocking * (over_suit + over_parent)
        trouble[card] = weights.in_talon if layout.talon >> card & 1 else in_pile
    return trouble


@inlined
def _sum_over(cards: int, values: Numbers) -> int:
    total = 0
    while cards:
        total += values[lowest(cards)]
        cards &= cards - 1
    return total


@kernel
def _expand(
    layout: Layout,
    layer: Numbers,
    trouble: Numbers,
    weights: Weights,
    bound: int,
    seen: Visited,
    found: Numbers,
    desk: tuple[Numbers, Words],
) -> None:
    """Fill `found` with the positions one step on that might still win in fewer moves than `bound`."""
    rows, key = desk
    for parent in range(len(layer)):
        if room(seen) < MOST_STEPS:
            return
        position = unmoved, _, _, _ = position_at(layer, parent)
        if is_dead_end(layout, position):
            continue
        before = _sum_over(unmoved & ALL, trouble)
        for at in range(add_steps(layout, position, rows, 0)):
            cost, not_up = layer[parent, COST] + rows[at, COST], 52 - how_many(rows[at, UP])
            if cost + not_up >= bound:
                continue
            key[0], key[1], key[2] = rows[at, UNMOVED], rows[at, UP], rows[at, CROSSED]
            known = seen.size[0]
            entry = enter(seen, key)
            if entry == known or cost < found[entry, COST]:
                for word in range(ROW):
                    found[entry, word] = rows[at, word]
                left = before - _sum_over(unmoved & ~rows[at, UNMOVED] & ALL, trouble)
                found[entry, COST], found[entry, PARENT] = cost, parent
                found[entry, SCORE] = weights.move * cost + weights.not_up * not_up + left
