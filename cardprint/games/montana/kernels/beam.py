"""Beam search of one deal: at each depth, follow only the most promising positions.

It tries one order of moves (`turns`), and passes over hopeless positions (`prospects`). It proves no loss.
"""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels.evaluation import (
    MOST_TRAITS,
    POINTS,
    STUCK,
    Points,
    Traits,
    evaluate,
    touched_points,
)
from cardprint.games.montana.kernels.packed import (
    MOST_MOVES,
    PLACES,
    RANKS,
    RESHUFFLE,
    RESHUFFLES_LEFT,
    ROW_STEP,
    TOP,
    TWO,
    Bytes,
    cards_in_order,
    carry,
    is_won,
    list_shifts,
    may_reshuffle,
    place_of,
    shift,
)
from cardprint.games.montana.kernels.prospects import NOTES, is_hopeless
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.kernels.tree import BYTES_PER_POSITION, Tree, graft, line_to, load, new_tree
from cardprint.games.montana.kernels.turns import take_turns
from cardprint.search.budget import Budget
from cardprint.search.chance import mix
from cardprint.search.kernel import inlined, inner, kernel
from cardprint.search.visited import room

# Few wins lie deeper than this.
DEEPEST = 130
# A win is hard to tell from a loss only in the first half of a game. So from this depth on the beam's width
# halves every few moves, down to the least.
TAPER_FROM, HALVING, LEAST_WIDTH = 50, 6, 64
# Positions have under three children on average. When room runs out, the worst parents go without.
CHILDREN = 4
# The cost, in points of `evaluate`, each time that a crowd of like positions doubles.
CROWD_DOUBLES = 40
# Looking for hopeless positions takes as long as all the rest, so it is done only at every second depth.
WEEDING = 2
# Offers are sorted by how many points they are behind the best, up to this many.
GRADES = 1024
SLICE = 20_000

# An *offer* is a move from an entry, the cards that then wait, the points that the cards' own traits have
# gained since the start, its whole score, and the next offer of its grade.
PARENT, MOVE, WAITING, GAINED, SCORE, NEXT, OFFER_SIZE = range(7)
NONE = -1
# The offers that end the deal are filed under the cards that they have in order, and a win after them all.
WIN = PLACES


# A depth's offers and crowds take this for each unit of width. An entry has its waiting cards and points.
BYTES_PER_WIDTH, BYTES_PER_ENTRY = 8 * CHILDREN * OFFER_SIZE + 8, BYTES_PER_POSITION + 10
WIDEST = 40_000  # fits in one search's memory


def widths(width: int) -> Numbers:
    """The most positions kept at each depth, and last at any deeper."""
    halvings = np.maximum(0, np.arange(DEEPEST, dtype=np.int64) - TAPER_FROM) // HALVING
    return np.asarray(np.maximum(width >> halvings, min(width, LEAST_WIDTH)))


def memory_for(width: int) -> int:
    return int(widths(width).sum()) * BYTES_PER_ENTRY + width * BYTES_PER_WIDTH


class Desk(NamedTuple):
    """What a sweep works with, besides its tree."""

    waiting: Numbers  # for each entry, a set of cards, one bit each
    gained: Points
    offers: Numbers
    endings: Numbers
    grades: Numbers  # the first offer of each
    crowds: NDArray[np.int32]
    # Room to work in.
    traits: Traits
    options: Numbers
    waits: Numbers
    notes: Numbers


class Sweep:
    """A search from `start`, which is not yet won. While a reshuffle is left, no position is hopeless."""

    def __init__(self, start: Bytes, width: int) -> None:
        self._widths = widths(width)
        capacity = int(self._widths.sum())
        self.tree = new_tree(start, capacity)
        self.desk = Desk(
            waiting=np.zeros(capacity, np.int64),
            gained=np.zeros(capacity, np.int16),
            offers=np.empty((CHILDREN * width + MOST_MOVES, OFFER_SIZE), np.int64),
            endings=np.full((WIN + 1, MOVE + 1), NONE, np.int64),
            grades=np.empty(GRADES, np.int64),
            crowds=np.empty(1 << width.bit_length(), np.int32),
            traits=np.empty(MOST_TRAITS, np.uint16),
            options=np.empty(MOST_MOVES, np.int64),
            waits=np.empty(MOST_MOVES, np.int64),
            notes=np.empty(NOTES, np.int64),
        )

    def run(self, budget: Budget, points: Points = POINTS, deepest: int = sys.maxsize) -> list[int] | None:
        """A win of at most `deepest` moves, if it finds one."""
        first = depth = 0
        while depth < deepest and not budget.exhausted:
            goal = first + int(min(SLICE, max(1, budget.nodes - budget.spent)))
            reached, depth = _sweep(self.tree, self.desk, points, self._widths, first, goal, depth, deepest)
            budget.spend(reached - first)
            if self.desk.endings[WIN, PARENT] != NONE:
                return self._line(WIN)
            if (first := reached) == self.tree.visited.size[0]:
                break
        return None

    def reshuffles(self) -> list[list[int]]:
        """The lines found that end in a reshuffle, those that keep most cards first."""
        met = np.flatnonzero(self.desk.endings[:WIN, PARENT] != NONE)
        return [[*self._line(kept), RESHUFFLE] for kept in met[::-1]]

    def _line(self, ending: int) -> list[int]:
        parent, move = self.desk.endings[ending].tolist()
        return [*line_to(self.tree, parent), move]


@kernel
def _sweep(
    tree: Tree, desk: Desk, points: Points, widths: Numbers, first: int, goal: int, depth: int, deepest: int
) -> tuple[int, int]:
    """Expand whole depths, from the one that begins at entry `first`, until entry `goal` is passed.

    Returns the first entry not expanded, and its depth.
    """
    if first == 0:
        graft(tree, first, first)
    while first < min(goal, tree.visited.size[0]) and depth < deepest and desk.endings[WIN, PARENT] == NONE:
        count, last = 0, tree.visited.size[0]
        for crowd in range(len(desk.crowds)):
            desk.crowds[crowd] = 0
        for entry in range(first, last):
            if count + MOST_MOVES <= len(desk.offers):
                count = _offer(tree, desk, points, entry, count)
        _grade(desk, count)
        weeds = depth % WEEDING == 0 and tree.position[RESHUFFLES_LEFT] == 0
        _admit(tree, desk, widths[min(depth, DEEPEST - 1)], weeds)
        first, depth = last, depth + 1
    return first, depth


@inlined
def _offer(tree: Tree, desk: Desk, points: Points, entry: int, count: int) -> int:
    """Add the entry's moves to the `count` offers, and give the new count."""
    load(tree, entry)
    position, moves, offers = tree.position, tree.options, desk.offers
    for turn in range(
        take_turns(position, moves, list_shifts(position, moves), desk.waiting[entry], desk.waits)
    ):
        move, waiting = moves[turn], desk.waits[turn]
        card = move % ROW_STEP
        source = place_of(position, card)
        gained = desk.gained[entry] - touched_points(position, points, card)
        shift(position, move)
        gained += touched_points(position, points, card)
        ending = _ending(position, desk.options)
        if ending != NONE and desk.endings[ending, PARENT] == NONE:
            desk.endings[ending, PARENT], desk.endings[ending, MOVE] = entry, move
        score = evaluate(position, waiting, points, desk.traits)
        if score != STUCK:
            offers[count, PARENT], offers[count, MOVE], offers[count, WAITING] = entry, move, waiting
            offers[count, GAINED] = gained
            offers[count, SCORE] = gained + score - _crowding(position, desk.crowds)
            count += 1
        carry(position, card, source)
    return count


@inlined
def _ending(position: Bytes, options: Numbers) -> int:
    if is_won(position):
        return WIN
    if position[RESHUFFLES_LEFT] and may_reshuffle(position, list_shifts(position, options)):
        return cards_in_order(position)
    return NONE


@inlined
def _crowding(position: Bytes, crowds: NDArray[np.int32]) -> int:
    """Count the position into the crowd that has its 2s and Kings, and give the penalty for coming late.

    Without it the beam fills with variations on one plan, which all fail together.
    """
    plan = 0
    for ace in range(0, PLACES, RANKS):
        two, king = place_of(position, ace + TWO), place_of(position, ace + position[TOP])
        plan = (plan * PLACES + two) * PLACES + king
    crowd = np.int64(mix(np.uint64(plan))) & (len(crowds) - 1)
    crowds[crowd] += 1
    size, penalty = crowds[crowd], 0
    while size > 1:
        size >>= 1
        penalty += CROWD_DOUBLES
    return penalty


@inner
def _grade(desk: Desk, count: int) -> None:
    """Chain the offers of each grade together, in the order made."""
    best = STUCK
    for offer in range(count):
        best = max(best, desk.offers[offer, SCORE])
    for grade in range(GRADES):
        desk.grades[grade] = NONE
    for offer in range(count - 1, -1, -1):
        grade = min(best - desk.offers[offer, SCORE], GRADES - 1)
        desk.offers[offer, NEXT], desk.grades[grade] = desk.grades[grade], offer


@inner
def _admit(tree: Tree, desk: Desk, width: int, weeds: bool) -> None:
    """Take up the best offers until `width` new positions are kept."""
    first, offers = tree.visited.size[0], desk.offers
    for offer in desk.grades:
        while offer != NONE:
            fresh, waiting = tree.visited.size[0], offers[offer, WAITING]
            if fresh - first == width or not room(tree.visited):
                return
            load(tree, offers[offer, PARENT])
            shift(tree.position, offers[offer, MOVE])
            if not (weeds and is_hopeless(tree.position, waiting, desk.notes)):
                entry = graft(tree, offers[offer, PARENT], offers[offer, MOVE])
                if entry == fresh:
                    desk.waiting[entry], desk.gained[entry] = waiting, offers[offer, GAINED]
                elif entry >= first:
                    desk.waiting[entry] &= waiting
            offer = offers[offer, NEXT]
