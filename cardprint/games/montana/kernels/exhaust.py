"""The tree of the positions that a search has met, and a breadth-first search that prunes only repeats."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels.packed import (
    KEY_WORDS,
    MOST_MOVES,
    Bytes,
    is_won,
    list_moves,
    locate_cards,
    notation,
    play,
)
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.search.budget import MEMORY, Budget, Finding
from cardprint.search.kernel import inlined, kernel
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# An entry takes 56 bytes for its key, 5 for the way back, and up to 16 in the table's slots.
BYTES_PER_POSITION = 80
MOST_POSITIONS = MEMORY // BYTES_PER_POSITION
SLICE = 20_000


class Tree(NamedTuple):
    """Each position is an *entry*, with the move that first led to it."""

    visited: Visited
    parents: NDArray[np.int32]
    moves: Bytes
    # The position in hand, which at first is the start, the same as words, and room to list its moves.
    position: Bytes
    words: Words
    options: Numbers


def new_tree(start: Bytes, capacity: int) -> Tree:
    parents, moves, position = np.empty(capacity, np.int32), np.empty(capacity, np.uint8), start.copy()
    options = np.empty(MOST_MOVES, np.int64)
    return Tree(new_visited(capacity, KEY_WORDS), parents, moves, position, position.view(np.uint64), options)


def line_to(tree: Tree, entry: int) -> list[int]:
    line = []
    while entry:
        line.append(int(tree.moves[entry]))
        entry = int(tree.parents[entry])
    return line[::-1]


@inlined
def load(tree: Tree, entry: int) -> None:
    """Take an entry's position in hand."""
    for word in range(KEY_WORDS):
        tree.words[word] = tree.visited.keys[entry, word]
    locate_cards(tree.position)


@inlined
def graft(tree: Tree, parent: int, move: int) -> int:
    """The entry of the position in hand, which this move led to. There must be room for a new one."""
    fresh = tree.visited.size[0]
    entry = enter(tree.visited, tree.words)
    if entry == fresh:
        tree.parents[entry], tree.moves[entry] = parent, move
    return entry


def slice_of(budget: Budget) -> int:
    """How many entries to expand before the budget is looked at again."""
    return int(min(SLICE, max(1, budget.nodes - budget.spent)))


def breadth_first(
    tree: Tree, expand: Callable[[int, int], tuple[int, bool]], budget: Budget
) -> tuple[Verdict, int]:
    """The verdict, and the entry of any win.

    `expand` works from one entry up to another, and returns where it stopped and whether that is a win.
    """
    expanded = 0
    while not budget.exhausted:
        goal = expanded + slice_of(budget)
        reached, won = expand(expanded, goal)
        budget.spend(reached - expanded)
        if won or reached == tree.visited.size[0]:
            return Verdict.WINNABLE if won else Verdict.UNWINNABLE, reached
        if (expanded := reached) < goal:
            break
    return Verdict.UNKNOWN, 0


def explore(tree: Tree, orders: Bytes, budget: Budget) -> Finding:
    """Fill a new tree with the positions nearest to its start, each by a shortest line."""
    verdict, entry = breadth_first(tree, partial(_explore, tree, orders), budget)
    return Finding(verdict, notation(line_to(tree, entry)) if verdict is Verdict.WINNABLE else ())


def keys_of(tree: Tree) -> list[bytes]:
    return list(tree.visited.keys[: tree.visited.size[0]].view(f"V{8 * KEY_WORDS}").ravel().tolist())


@kernel
def _explore(tree: Tree, orders: Bytes, entry: int, goal: int) -> tuple[int, bool]:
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
