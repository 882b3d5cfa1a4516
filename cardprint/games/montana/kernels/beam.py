"""Beam search of one deal: at each depth, follow only the most promising positions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels.evaluation import MOST_TRAITS, POINTS, Points, Traits, evaluate, within
from cardprint.games.montana.kernels.packed import (
    KEY_WORDS,
    MOST_MOVES,
    PLACE_OF,
    PLACES,
    POSITION_WORDS,
    RANKS,
    RESHUFFLES_LEFT,
    TOP,
    TWO,
    Bytes,
    cards_in_order,
    is_won,
    list_shifts,
    may_reshuffle,
    shift,
)
from cardprint.search.budget import Budget
from cardprint.search.chance import mix
from cardprint.search.kernel import lean_inner, lean_kernel
from cardprint.search.memory import MEMORY
from cardprint.search.visited import Words, fingerprint

# 2s can shuttle between rows for ever, so a beam needs an end. Few wins lie deeper than this,
# so only wide beams, which follow narrow ones that failed, go much further.
USUAL_DEPTH = 110
WIDTH_PER_EXTRA_MOVE = 512
# Positions have under three new children on average. When room runs out, the worst parents go without.
CHILDREN = 4
REMEMBERED = 32
# The cost, in points of `evaluate`, each time that a crowd of like positions doubles.
CROWD_DOUBLES = 50
# Two layers of children, the remembered fingerprints and the ways back take no more than this.
BYTES_PER_WIDTH = 4096
WIDEST = MEMORY // BYTES_PER_WIDTH

# For each depth, the parent and the move of every position kept, best first.
Trail = list[tuple[NDArray[np.int32], Bytes]]


class Sweep(NamedTuple):
    """A winning line if one was found, lines to reshuffles that keep more and more cards, and the trail."""

    win: list[int] | None
    to_reshuffles: list[list[int]]
    trail: Trail


def sweep(
    start: Bytes, width: int, budget: Budget, points: Points = POINTS, deepest: int | None = None
) -> Sweep:
    """Search from a position that is not yet won, up to `deepest` moves on. `width` is a power of two."""
    capacity = CHILDREN * width + MOST_MOVES
    layer, children = np.empty((2, capacity, POSITION_WORDS), np.uint64)
    parents, moves = np.empty(capacity, np.int32), np.empty(capacity, np.uint8)
    scores = np.empty(capacity, np.int16)
    seen = np.zeros(REMEMBERED * width, np.uint64)
    options, traits = np.empty(MOST_MOVES, np.uint8), np.empty(MOST_TRAITS, np.uint16)
    layer[0] = start.view(np.uint64)
    points = within(points, start[TOP])
    chosen = np.zeros(1, np.intp)
    trail: Trail = []
    most_kept = -1
    to_reshuffles: list[list[int]] = []
    if deepest is None:
        deepest = USUAL_DEPTH + width // WIDTH_PER_EXTRA_MOVE
    while len(chosen) and len(trail) < deepest and not budget.exhausted:
        positions, crowds = children.view(np.uint8), np.zeros(width, np.int32)
        count, won = _expand(
            layer, chosen, children, positions, parents, moves, scores, seen, crowds, options, points, traits
        )
        budget.spend(len(chosen))
        if won:
            return Sweep(_line_to(trail, parents[count], moves[count]), to_reshuffles, trail)
        if start[RESHUFFLES_LEFT]:
            child, most_kept = _best_to_reshuffle(positions[:count], most_kept, options)
            if child >= 0:
                to_reshuffles.append(_line_to(trail, parents[child], moves[child]))
        # A stable sort breaks ties the same way on every computer.
        chosen = (-scores[:count]).argsort(kind="stable")[:width]
        trail.append((parents[chosen], moves[chosen]))
        layer, children = children, layer
    return Sweep(None, to_reshuffles, trail)


def _line_to(trail: Trail, member: int, last_move: int) -> list[int]:
    line = [int(last_move)]
    for parents, moves in reversed(trail):
        line.append(int(moves[member]))
        member = parents[member]
    return line[::-1]


@lean_kernel
def _best_to_reshuffle(positions: Bytes, most_kept: int, options: Bytes) -> tuple[int, int]:
    """Which position's reshuffle keeps most cards, and how many; -1 unless it beats `most_kept`."""
    best = -1
    for number in range(len(positions)):
        kept = cards_in_order(positions[number])
        if kept > most_kept and may_reshuffle(positions[number], list_shifts(positions[number], options)):
            best, most_kept = number, kept
    return best, most_kept


@lean_inner
def _crowding(position: Bytes, crowds: NDArray[np.int32]) -> int:
    """Count the position into the crowd that has its 2s and Kings, and give the penalty for coming late.

    Without it the beam fills with variations on one plan, which all fail together.
    """
    plan = 0
    for ace in range(0, PLACES, RANKS):
        two, king = position[PLACE_OF + ace + TWO], position[PLACE_OF + ace + position[TOP]]
        plan = (plan * PLACES + two) * PLACES + king
    crowd = np.int64(mix(np.uint64(plan))) & (len(crowds) - 1)
    crowds[crowd] += 1
    size, penalty = crowds[crowd], 0
    while size > 1:
        size >>= 1
        penalty += CROWD_DOUBLES
    return penalty


@lean_kernel
def _expand(
    layer: Words,
    chosen: NDArray[np.intp],
    children: Words,
    positions: Bytes,
    parents: NDArray[np.int32],
    moves: Bytes,
    scores: NDArray[np.int16],
    seen: Words,
    crowds: NDArray[np.int32],
    options: Bytes,
    points: Points,
    traits: Traits,
) -> tuple[int, bool]:
    """Score the new children of the chosen positions. `positions` is `children` seen as bytes.

    Returns their count, and whether the child after them wins.
    """
    count = 0
    for member in range(len(chosen)):
        if count + MOST_MOVES > len(children):
            break
        parent = chosen[member]
        for word in range(POSITION_WORDS):
            children[count, word] = layer[parent, word]
        for option in range(list_shifts(positions[count], options)):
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
                return count, True
            scores[count] = evaluate(child, points, traits) - _crowding(child, crowds)
            count += 1
    return count, False
