"""Depth-first search through every position, which is what proves a loss.

Three kinds of position count as already seen, besides the very same one.

- Where stacks may split, one that differs only in which parent each loose card lies on. A card can be built
  if fewer loose cards lie on its parents than there are parents face up, and can go up on the same count
  for itself and its twin. So both positions have the same steps, to positions that are again alike.
- With unlimited passes, one that differs only in the waste's size, if that is whole packets in both. The
  same cards can be had, in this pass or the next, and taking one leaves the same talon.
- With limited passes, one that has used more of them, since it can do nothing that the other can't.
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
from cardprint.search.kernel import kernel
from cardprint.search.table import Table, enter, new_table, room

# At 33 bytes a position at most, and 40 a waiting row, this leaves room in `budget.MEMORY` for a beam.
MOST_POSITIONS = 2**22
MOST_WAITING = 2**18
SLICE = 50_000

PAUSED, WON, LOST, FULL = range(4)
# Marks, in place of its cost, a row on the line that is being followed.
FOLLOWED = -1


class Trail(NamedTuple):
    rows: Numbers  # the line being followed, and between its rows the steps still to try
    height: Numbers  # one element, so that the kernel can change it
    recycles: NDArray[np.int8]  # the fewest with which each position in the table was reached


class Exploration:
    """A search that can be paused and taken up again."""

    def __init__(self, layout: Layout, start: Numbers, capacity: int) -> None:
        self._layout = layout
        self._seen = new_table(capacity, 2 if layout.split_stacks and layout.prune else 3)
        rows = np.empty((min(capacity, MOST_WAITING) + MOST_STEPS + 1, ROW), np.int64)
        rows[0] = start
        if layout.open_talon:
            rows[0, UNMOVED] &= ALL
        self._trail = Trail(rows, np.ones(1, np.int64), np.empty(capacity, np.int8))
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


@kernel
def _explore(layout: Layout, seen: Table, trail: Trail, nodes: int) -> tuple[int, int]:
    rows, height, fewest_recycles = trail
    key = np.empty(3, np.uint64)
    by_packets = layout.prune and not layout.passes and not layout.open_talon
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
        if by_packets and (unmoved >> WASTE_SHIFT) % layout.draw == 0:
            unmoved &= ALL
        recycles = unmoved >> RECYCLES_SHIFT if layout.prune else 0
        key[0], key[1], key[2] = unmoved - (recycles << RECYCLES_SHIFT), up, crossed
        known = seen.size[0]
        entry = enter(seen, key)
        if entry == known or recycles < fewest_recycles[entry]:
            fewest_recycles[entry] = recycles
            height[0] = add_steps(layout, unmoved, up, crossed, rows, top + 1)
            spent += 1
    return PAUSED, spent
