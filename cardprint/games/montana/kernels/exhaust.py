"""Breadth-first search of every position that can be reached. Nothing is pruned but exact repeats."""

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels.packed import (
    KEY_WORDS,
    MOST_MOVES,
    Bytes,
    is_won,
    list_moves,
    notation,
    play,
)
from cardprint.games.montana.kernels.tree import BYTES_PER_POSITION, Tree, graft, line_to, load, new_tree
from cardprint.search.budget import Budget, Finding
from cardprint.search.kernel import kernel
from cardprint.search.memory import MEMORY
from cardprint.search.visited import room

MOST_POSITIONS = MEMORY // BYTES_PER_POSITION
SLICE = 20_000


class Exploration:
    """The positions nearest to `start`, as many as `capacity`, each with a shortest line to it."""

    def __init__(self, start: Bytes, orders: Bytes, capacity: int) -> None:
        self._tree, self._orders = new_tree(start, capacity), orders
        self._visited = self._tree.visited

    def run(self, budget: Budget) -> Finding:
        expanded = 0
        while not budget.exhausted:
            goal = expanded + int(min(SLICE, max(1, budget.nodes - budget.spent)))
            reached, won = _explore(self._tree, self._orders, expanded, goal)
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
        return line_to(self._tree, entry)


@kernel
def _explore(tree: Tree, orders: Bytes, entry: int, goal: int) -> tuple[int, bool]:
    """Expand entries from `entry` up to `goal`. Returns where it stopped, and whether that is a win."""
    if entry == 0:
        graft(tree, entry, entry)
    while entry < goal and entry < tree.visited.size[0] and room(tree.visited) >= MOST_MOVES:
        load(tree, entry)
        if is_won(tree.position):
            return entry, True
        for option in range(list_moves(tree.position, tree.options)):
            if option:
                load(tree, entry)
            move = tree.options[option]
            play(tree.position, orders, move)
            graft(tree, entry, move)
        entry += 1
    return entry, False
