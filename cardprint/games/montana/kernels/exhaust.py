"""The tree of the positions that a search has met, and a breadth-first search that prunes only repeats."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels import packed
from cardprint.games.montana.kernels.packed import KEY_BYTES, MOST_MOVES, RESHUFFLE, Board
from cardprint.search.bits import lowest
from cardprint.search.budget import MEMORY, Budget, Finding
from cardprint.search.kernel import Numbers, inlined, kernel
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# An entry takes 56 bytes for its key, 5 for the way back, and up to 16 in the table's slots.
BYTES_PER_POSITION = 80
MOST_POSITIONS = MEMORY // BYTES_PER_POSITION
SLICE = 20_000


class Tree(NamedTuple):
    """Each position is an *entry*, with the move that first led to it."""

    visited: Visited
    parents: NDArray[np.int32]
    moves: NDArray[np.uint8]
    board: Board  # the position in hand, which at first is the start
    key: Words  # the same memory


def new_tree(start: Board, capacity: int) -> Tree:
    boards = np.array([start])
    key = boards.view(np.uint8)[:KEY_BYTES].view(np.uint64)
    parents, moves = np.empty(capacity, np.int32), np.empty(capacity, np.uint8)
    return Tree(new_visited(capacity, len(key)), parents, moves, boards[0], key)


def line_to(tree: Tree, entry: int) -> list[int]:
    line = []
    while entry:
        line.append(int(tree.moves[entry]))
        entry = int(tree.parents[entry])
    return line[::-1]


@inlined
def load(tree: Tree, entry: int) -> None:
    """Take an entry's position in hand."""
    for word in range(KEY_BYTES // 8):
        tree.key[word] = tree.visited.keys[entry, word]
    packed.locate_cards(tree.board)


@inlined
def graft(tree: Tree, parent: int, move: int) -> int:
    """The entry of the position in hand, which this move led to. There must be room for a new one."""
    fresh = tree.visited.size[0]
    entry = enter(tree.visited, tree.key)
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


def explore(tree: Tree, orders: Numbers, budget: Budget) -> Finding:
    """Fill a new tree with the positions nearest to its start, each by a shortest line."""
    verdict, entry = breadth_first(tree, partial(_explore, tree, orders), budget)
    return Finding(verdict, packed.notation(line_to(tree, entry)) if verdict is Verdict.WINNABLE else ())


def keys_of(tree: Tree) -> list[bytes]:
    return list(tree.visited.keys[: tree.visited.size[0]].view(f"V{KEY_BYTES}").ravel().tolist())


@kernel
def _explore(tree: Tree, orders: Numbers, entry: int, goal: int) -> tuple[int, bool]:
    board = tree.board
    if entry == 0:
        graft(tree, entry, entry)
    while entry < min(goal, tree.visited.size[0]) and room(tree.visited) >= MOST_MOVES:
        load(tree, entry)
        if packed.is_won(board):
            return entry, True
        untried = packed.shifts(board)
        while untried:
            move, untried = packed.move_for(board, lowest(untried)), untried & untried - 1
            card, ace = packed.shift(board, move)
            graft(tree, entry, move)
            packed.swap(board, card, ace)
        if packed.may_reshuffle(board):
            packed.reshuffle(board, orders)
            graft(tree, entry, RESHUFFLE)
        entry += 1
    return entry, False
