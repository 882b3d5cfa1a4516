"""Beam search of one deal: at each depth, follow only the most promising positions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.packed import (
    KEY_WORDS,
    MOST_MOVES,
    POSITION_WORDS,
    Bytes,
    cards_in_order,
    is_won,
    list_shifts,
    may_reshuffle,
    shift,
)
from cardprint.games.montana.promise import promise
from cardprint.search.budget import MEMORY, Budget
from cardprint.search.kernel import kernel
from cardprint.search.table import Words, fingerprint

# 2s can shuttle between rows for ever, so a beam needs an end.
DEEPEST = 250
# Positions have under three new children on average. When room runs out, the worst parents go without.
CHILDREN = 4
REMEMBERED = 32
# Two layers of children, the remembered fingerprints and the ways back take under 4 KB for each place.
WIDEST = MEMORY // 4096

Trail = list[tuple[NDArray[np.int32], Bytes]]


class Sweep(NamedTuple):
    """A winning line or, failing that, the line to the reshuffle that keeps most cards, if there is one."""

    won: bool
    line: list[int] | None


def sweep(start: Bytes, width: int, budget: Budget) -> Sweep:
    """Search from a position that is not yet won. `width` is a power of two."""
    capacity = CHILDREN * width + MOST_MOVES
    layer, children = np.empty((2, capacity, POSITION_WORDS), np.uint64)
    parents, moves = np.empty(capacity, np.int32), np.empty(capacity, np.uint8)
    scores, options = np.empty(capacity, np.int16), np.empty(MOST_MOVES, np.uint8)
    seen = np.zeros(REMEMBERED * width, np.uint64)
    layer[0] = start.view(np.uint64)
    chosen = np.zeros(1, np.intp)
    trail: Trail = []
    most_kept, to_reshuffle = -1, None
    while len(chosen) and len(trail) < DEEPEST and not budget.exhausted:
        count, won, kept, keeper = _expand(
            layer, chosen, children, children.view(np.uint8), parents, moves, scores, seen, options
        )
        budget.spend(len(chosen))
        if won:
            return Sweep(True, [*_line_to(trail, parents[count]), int(moves[count])])
        if kept > most_kept:
            most_kept, to_reshuffle = kept, _line_to(trail, keeper)
        # A stable sort breaks ties the same way on every computer.
        chosen = (-scores[:count]).argsort(kind="stable")[:width]
        trail.append((parents[chosen], moves[chosen]))
        layer, children = children, layer
    return Sweep(False, to_reshuffle)


def _line_to(trail: Trail, member: int) -> list[int]:
    line = []
    for parents, moves in reversed(trail):
        line.append(int(moves[member]))
        member = parents[member]
    return line[::-1]


@kernel
def _expand(
    layer: Words,
    chosen: NDArray[np.intp],
    children: Words,
    positions: Bytes,
    parents: NDArray[np.int32],
    moves: Bytes,
    scores: NDArray[np.int16],
    seen: Words,
    options: Bytes,
) -> tuple[int, bool, int, int]:
    """Score the new children of the chosen positions. `positions` is `children` seen as bytes.

    Returns their count, whether the child after them wins, the most cards that a reshuffle of a chosen
    position would keep (-1 if none may reshuffle), and which one that is.
    """
    count, most_kept, keeper = 0, -1, 0
    for member in range(len(chosen)):
        if count + MOST_MOVES > len(children):
            break
        parent = chosen[member]
        for word in range(POSITION_WORDS):
            children[count, word] = layer[parent, word]
        shifts = list_shifts(positions[count], options)
        if may_reshuffle(positions[count], shifts) and cards_in_order(positions[count]) > most_kept:
            most_kept, keeper = cards_in_order(positions[count]), member
        for option in range(shifts):
            for word in range(POSITION_WORDS):
                children[count, word] = layer[parent, word]
            child = positions[count]
            shift(child, options[option])
            # Fingerprints may clash or be overwritten: that can cost a win, but a beam proves no loss.
            mark = fingerprint(children[count], KEY_WORDS)
            slot = np.int64(mark) & (len(seen) - 1)
            if seen[slot] == mark:
                continue
            seen[slot] = mark
            parents[count], moves[count] = member, options[option]
            if is_won(child):
                return count, True, most_kept, keeper
            scores[count] = promise(child)
            count += 1
    return count, False, most_kept, keeper
