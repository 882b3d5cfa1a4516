"""Breadth-first search of every position that can be reached. Nothing is pruned but exact repeats."""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels.packed import (
    KEY_WORDS,
    MOST_MOVES,
    POSITION_BYTES,
    RESHUFFLE,
    Bytes,
    is_won,
    list_shifts,
    locate_cards,
    may_reshuffle,
    notation,
    reshuffle,
    shift,
)
from cardprint.search.budget import Budget, Finding
from cardprint.search.kernel import lean_inner, lean_kernel
from cardprint.search.memory import MEMORY
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# An entry takes 56 bytes for its key, 5 for the way back, and up to 16 in the table's slots.
BYTES_PER_POSITION = 80
MOST_POSITIONS = MEMORY // BYTES_PER_POSITION
SLICE = 20_000


class Exploration:
    """The positions nearest to `start`, as many as `capacity`, each with a shortest line to it."""

    def __init__(self, start: Bytes, orders: Bytes, capacity: int) -> None:
        self._visited = new_visited(capacity, KEY_WORDS)
        self._parents = np.empty(capacity, np.int32)
        self._moves = np.empty(capacity, np.uint8)
        self._start, self._orders = start, orders

    def run(self, budget: Budget) -> Finding:
        position, options = np.empty(POSITION_BYTES, np.uint8), np.empty(MOST_MOVES, np.uint8)
        position[:] = self._start
        arrays = self._visited, self._parents, self._moves, self._orders, options
        expanded = 0
        while not budget.exhausted:
            goal = expanded + int(min(SLICE, max(1, budget.nodes - budget.spent)))
            reached, won = _explore(*arrays, position, position.view(np.uint64), expanded, goal)
            budget.spend(reached - expanded)
            expanded = reached
            if won:
                return Finding(Verdict.WINNABLE, notation(self.line_to(reached)))
            if reached == self._visited.size[0]:
                return Finding(Verdict.UNWINNABLE)
            if reached < goal:
                break
        return Finding(Verdict.UNKNOWN)

    def keys(self) -> list[bytes]:
        """The key of each entry."""
        keys: list[bytes] = (
            self._visited.keys[: self._visited.size[0]].view(f"V{8 * KEY_WORDS}").ravel().tolist()
        )
        return keys

    def line_to(self, entry: int) -> list[int]:
        line = []
        while entry:
            line.append(int(self._moves[entry]))
            entry = int(self._parents[entry])
        return line[::-1]


@lean_inner
def _load(visited: Visited, entry: int, position: Bytes, words: Words) -> None:
    for word in range(KEY_WORDS):
        words[word] = visited.keys[entry, word]
    locate_cards(position)


@lean_kernel
def _explore(
    visited: Visited,
    parents: NDArray[np.int32],
    moves: Bytes,
    orders: Bytes,
    options: Bytes,
    position: Bytes,
    words: Words,
    entry: int,
    goal: int,
) -> tuple[int, bool]:
    """Expand entries from `entry` up to `goal`. Returns where it stopped, and whether that is a win.

    `position` and `words` are two views of one scratch position, which at first holds the start.
    """
    if entry == 0:
        enter(visited, words)
    while entry < goal and entry < visited.size[0] and room(visited) >= MOST_MOVES:
        _load(visited, entry, position, words)
        if is_won(position):
            return entry, True
        count = list_shifts(position, options)
        if may_reshuffle(position, count):
            options[count] = RESHUFFLE
            count += 1
        for option in range(count):
            if option:
                _load(visited, entry, position, words)
            if options[option] == RESHUFFLE:
                reshuffle(position, orders)
            else:
                shift(position, options[option])
            fresh = visited.size[0]
            if enter(visited, words) == fresh:
                parents[fresh], moves[fresh] = entry, options[option]
        entry += 1
    return entry, False
