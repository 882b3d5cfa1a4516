"""The positions that a search has met, each with the move that first led to it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels.packed import KEY_WORDS, MOST_MOVES, Bytes, locate_cards
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.search.kernel import inlined
from cardprint.search.visited import Visited, Words, enter, new_visited

# An entry takes 56 bytes for its key, 5 for the way back, and up to 16 in the table's slots.
BYTES_PER_POSITION = 80


class Tree(NamedTuple):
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
