"""Depth-first search through every position, which is what proves a loss.

Three kinds of position count as already seen, besides the very same one.

- Where stacks may split, one that differs only in which parent each loose card lies on. A card can be built
  if fewer loose cards lie on its parents than there are parents face up, and can go up on the same count
  for itself and its twin. So both positions have the same steps, to positions that are again alike.
- One that is only later in the stock: turning alone would lead to it from the other, so it can do nothing
  that the other can't. With unlimited passes, turning leads from any waste of whole packets to any other.
- One that differs only in having used more passes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.solitaire.packed import (
    ALL,
    COST,
    CROSSED,
    RECYCLES_SHIFT,
    ROW,
    STEP,
    UNMOVED,
    UP,
    WASTE_SHIFT,
    Layout,
    Numbers,
)
from cardprint.games.solitaire.steps import MOST_STEPS, add_steps
from cardprint.search.budget import Budget
from cardprint.search.kernel import inner, kernel
from cardprint.search.table import Table, enter, new_table, room

# The table's slots take 64 MB, its entries 26 bytes each at most, and the trail 10 MB: see `budget.MEMORY`.
MOST_POSITIONS = 7_000_000
MOST_WAITING = 2**18
SLICE = 50_000

PAUSED, WON, LOST, FULL = range(4)
# Marks, in place of its cost, a row on the line that is being followed.
FOLLOWED = -1


class Trail(NamedTuple):
    rows: Numbers  # the line being followed, and between its rows the steps still to try
    height: Numbers  # one element, so that the kernel can change it
    earliest: NDArray[np.int16]  # the least lateness with which each entry of the table was reached


class Exploration:
    """A search that can be paused and taken up again."""

    def __init__(self, layout: Layout, start: Numbers, capacity: int) -> None:
        self._layout = layout
        self._seen = new_table(capacity, 2 if layout.split_stacks and layout.prune else 3)
        rows = np.empty((min(capacity, MOST_WAITING) + MOST_STEPS + 1, ROW), np.int64)
        rows[0] = start
        if layout.open_talon:
            rows[0, UNMOVED] &= ALL
        self._trail = Trail(rows, np.ones(1, np.int64), np.empty(capacity, np.int16))
        self._outcome = PAUSED

    def run(self, budget: Budget) -> Verdict:
        """Search until the position is decided, or the table or the budget is used up."""
        while self._outcome == PAUSED and not budget.exhausted:
            nodes = int(min(SLICE, budget.nodes - budget.spent + 1))
            self._outcome, spent = _explore(self._layout, self._seen, self._trail, nodes)
            budget.spend(spent)
        return {WON: Verdict.WINNABLE, LOST: Verdict.UNWINNABLE}.get(self._outcome, Verdict.UNKNOWN)

    @property
    def steps(self) -> list[int]:
        """The winning line, once there is one."""
        rows = self._trail.rows[1 : self._trail.height[0]]
        return [int(step) for step in rows[rows[:, COST] == FOLLOWED, STEP]]


@inner
def _lateness(unmoved: int, draw: int, passes: int) -> tuple[int, int]:
    """Part the word in two. Of positions that share the first part, the least second part can do most."""
    cards, waste, recycles = unmoved & ALL, unmoved >> WASTE_SHIFT & 63, unmoved >> RECYCLES_SHIFT
    odd_cards = waste % draw
    if not passes:
        return cards | odd_cards << WASTE_SHIFT, waste if odd_cards else 0
    if odd_cards:
        # No other pass turns up the same cards.
        return cards | waste << WASTE_SHIFT, recycles
    return cards, recycles * 64 + waste


@kernel
def _explore(layout: Layout, seen: Table, trail: Trail, nodes: int) -> tuple[int, int]:
    rows, height, earliest = trail
    key = np.empty(3, np.uint64)
    by_lateness = layout.prune and not layout.open_talon
    spent = 0
    while spent < nodes:
        top = height[0] - 1
        if top < 0:
            return LOST, spent
        if rows[top, COST] == FOLLOWED:
            height[0] = top
            continue
        rows[top, COST] = FOLLOWED
        unmoved, up, crossed = rows[top, UNMOVED], rows[top, UP], rows[top, CROSSED]
        if up == ALL:
            return WON, spent
        if not room(seen) or top + MOST_STEPS >= len(rows):
            return FULL, spent
        kept, lateness = _lateness(unmoved, layout.draw, layout.passes) if by_lateness else (unmoved, 0)
        key[0], key[1], key[2] = kept, up, crossed
        known = seen.size[0]
        entry = enter(seen, key)
        if entry == known or lateness < earliest[entry]:
            earliest[entry] = lateness
            height[0] = add_steps(layout, unmoved, up, crossed, rows, top + 1)
            spent += 1
    return PAUSED, spent
