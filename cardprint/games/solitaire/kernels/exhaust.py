"""Depth-first search through every position, which is what proves a loss.

Three kinds of position count as already seen, besides the very same one.

- Where stacks may split, one that differs only in which parent each loose card lies on. A card can be built
  if fewer loose cards lie on its parents than there are parents face up, and can go up on the same count
  for itself and its twin. So both positions have the same steps, to positions that are again alike.
- One that is only later in the stock. A win from it starts on the talon, if at all, with a card that one
  position or another of those seen could also turn up, and what follows doesn't depend on which one did.
  With unlimited passes, every position can turn up the last card and the ends of whole packets.
- One that differs only in having used more passes.

In each case some position that was seen has a win of no more steps, as the rules in `steps.py` need.
Dead ends, which have no win at all, are left out too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.solitaire.kernels.deadends import is_dead_end
from cardprint.games.solitaire.kernels.packed import (
    ALIKE_PARENTS,
    ALL,
    COST,
    DEAD_ENDS,
    LATER_IN_STOCK,
    RECYCLES_SHIFT,
    ROW,
    STEP,
    UNMOVED,
    WASTE_SHIFT,
    Layout,
    Numbers,
)
from cardprint.games.solitaire.kernels.steps import MOST_STEPS, add_steps, position_at, this_pass
from cardprint.search.budget import Budget
from cardprint.search.kernel import inlined, kernel
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# The table's slots take 64 MB, its entries 28 bytes each at most, and the trail 12 MB. That leaves room
# in `memory.MEMORY` for the smaller table that it replaces.
MOST_POSITIONS = 5_500_000
MOST_WAITING = 2**18
SLICE = 50_000

PAUSED, WON, LOST, FULL = range(4)
# Marks, in place of its cost, a row on the line that is being followed.
FOLLOWED = -1


class Trail(NamedTuple):
    rows: Numbers  # the line being followed, and between its rows the steps still to try
    height: Numbers  # one element, so that the kernel can change it
    offers: NDArray[np.int32]  # the best that the stock has offered at each entry of the table


class Exploration:
    """A search that can be paused and taken up again."""

    def __init__(self, layout: Layout, start: Numbers, capacity: int) -> None:
        self._layout = layout
        self._seen = new_visited(
            capacity, 2 if layout.split_stacks and layout.shortcuts & ALIKE_PARENTS else 3
        )
        rows = _new_rows(capacity)
        rows[0] = start
        if layout.open_talon:
            rows[0, UNMOVED] &= ALL
        self._trail = Trail(rows, np.ones(1, np.int64), np.zeros(capacity, np.int32))
        self._key = np.empty(3, np.uint64)
        self._outcome = PAUSED

    def widen(self, capacity: int) -> None:
        """Move to a larger table, keeping the work done."""
        seen, (rows, height, offers) = self._seen, self._trail
        self._trail = Trail(_new_rows(capacity), height, np.zeros(capacity, np.int32))
        self._trail.rows[: height[0]] = rows[: height[0]]
        self._trail.offers[: len(offers)] = offers
        self._seen = new_visited(capacity, seen.keys.shape[1])
        _enter_all(self._seen, seen.keys[: seen.size[0]])
        if self._outcome == FULL:
            self._outcome = PAUSED

    def run(self, budget: Budget) -> Verdict:
        """Search until the position is decided, or the table or the budget is used up."""
        while self._outcome == PAUSED and not budget.exhausted:
            nodes = int(min(SLICE, budget.nodes - budget.spent + 1))
            self._outcome, spent = _explore(self._layout, self._seen, self._trail, self._key, nodes)
            budget.spend(spent)
        return {WON: Verdict.WINNABLE, LOST: Verdict.UNWINNABLE}.get(self._outcome, Verdict.UNKNOWN)

    @property
    def steps(self) -> list[int]:
        """The winning line, or none until there is one."""
        if self._outcome != WON:
            return []
        rows = self._trail.rows[1 : self._trail.height[0]]
        return [int(step) for step in rows[rows[:, COST] == FOLLOWED, STEP]]


def _new_rows(capacity: int) -> Numbers:
    return np.empty((min(capacity, MOST_WAITING) + MOST_STEPS + 1, ROW), np.int64)


@kernel
def _enter_all(seen: Visited, keys: Words) -> None:
    for index in range(len(keys)):
        enter(seen, keys[index])


@inlined
def _parted(layout: Layout, unmoved: int) -> tuple[int, int]:
    """What a position must share with another to be compared with it, and what its stock offers.

    The offer is a set of waste sizes where passes are unlimited, and otherwise a number: the more the better.
    """
    if layout.open_talon or not layout.shortcuts & LATER_IN_STOCK:
        return unmoved, 1
    cards, waste, recycles = unmoved & ALL, unmoved >> WASTE_SHIFT & 63, unmoved >> RECYCLES_SHIFT
    if not layout.passes:
        return cards, this_pass(layout, unmoved) & ~layout.packets | 1
    if waste % layout.draw:
        # No other pass turns up the same cards.
        return cards | waste << WASTE_SHIFT, layout.passes - recycles
    return cards, (layout.passes - recycles) * 64 - waste


@kernel
def _explore(layout: Layout, seen: Visited, trail: Trail, key: Words, nodes: int) -> tuple[int, int]:
    rows, height, offers = trail
    spent = 0
    while spent < nodes:
        top = height[0] - 1
        if top < 0:
            return LOST, spent
        if rows[top, COST] == FOLLOWED:
            height[0] = top
            continue
        if not room(seen) or top + MOST_STEPS >= len(rows):
            return FULL, spent
        rows[top, COST] = FOLLOWED
        position = unmoved, up, _, crossed = position_at(rows, top)
        if up == ALL:
            return WON, spent
        shared, offer = _parted(layout, unmoved)
        key[0], key[1], key[2] = shared, up, crossed
        entry = enter(seen, key)
        best = max(offers[entry], offer) if layout.passes else offers[entry] | offer
        if best != offers[entry]:
            offers[entry] = best
            spent += 1
            if not (layout.shortcuts & DEAD_ENDS and is_dead_end(layout, position)):
                height[0] = add_steps(layout, position, rows, top + 1)
    return PAUSED, spent
