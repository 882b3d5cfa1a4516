"""Beam search of one deal: at each depth, follow only the most promising positions.

It tries one order of moves and passes over hopeless positions, as `pruning` explains. It proves no loss.

A position has *traits*, such as a 9 in the third column of its own suit's row, and each is worth some points.
benchmarks/train_montana.py learns the points from won games. They only make sense together, and they are
whole numbers so that all computers agree.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels.exhaust import (
    BYTES_PER_POSITION,
    Tree,
    graft,
    line_to,
    load,
    new_tree,
    slice_of,
)
from cardprint.games.montana.kernels.packed import (
    COLUMN,
    MOST_MOVES,
    RANK,
    RANKS,
    RESHUFFLE,
    RESHUFFLES_LEFT,
    ROW_STEP,
    SPACE,
    TOP,
    Bytes,
    cards_in_order,
    carry,
    is_won,
    list_shifts,
    may_reshuffle,
    place_of,
    run_length,
    shift,
)
from cardprint.games.montana.kernels.pruning import NOTES, is_hopeless, take_turns
from cardprint.games.montana.kernels.tabletop import ACE, PLACES, TWO, Numbers
from cardprint.games.montana.rules import COLUMNS, ROWS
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

# An *offer* is a move from an entry, the cards that then wait, the points that the cards' own traits have
# gained since the start, its whole score, and the next offer of its grade.
PARENT, MOVE, WAITING, GAINED, SCORE, NEXT, OFFER_SIZE = range(7)
NONE = -1
# The offers that end the deal are filed under the cards that they have in order, and a win after them all.
WIN = PLACES

# A depth's offers and crowds take this for each unit of width. An entry has its waiting cards and points.
BYTES_PER_WIDTH, BYTES_PER_ENTRY = 8 * CHILDREN * OFFER_SIZE + 8, BYTES_PER_POSITION + 10
WIDEST = 40_000  # fits in one search's memory

Traits = NDArray[np.uint16]
Points = NDArray[np.int16]
# Sets of the cards that the chains move: at once, soon, and at all.
Moving = tuple[int, int, int]

# Each kind of trait is a square table, indexed by the two numbers named here.
SIDE = 13
(
    # A card: its column and rank. The next kind is for one that follows the rank below it.
    IN_OWN_ROW,
    LINKED_IN_OWN_ROW,
    IN_OTHER_ROW,
    LINKED_IN_OTHER_ROW,
    SUIT_HAS_NO_ROW,
    LINKED_SUIT_HAS_NO_ROW,
    # A run: its length, and the rank in its way or the column of the card that it needs.
    RUN_MEETS,
    RUN_NEEDS,
    # A space: its column, and the rank before it. The last two are for one whose card is waiting.
    SPACE_AFTER,
    SPACE_AFTER_RUN,
    WAITING_AFTER,
    WAITING_AFTER_RUN,
    # A space after a King: its column, and the rank that keeps the King from following its Queen.
    KING_WAITS_FOR,
    # A *chain* is the moves that follow from a space, each filling the place that the last one left.
    CHAIN_ENDS,  # its length, and how it ends
    CHAIN_CLEARS_RUN,  # the step, and the column cleared
    CHAIN_MOVES_KING,  # how soon, and the column of the space after him
    CHAIN_ENDS_WAIT,  # how soon the card below the waiting one moves, and how soon the card above
    # The whole position: its cards in order, in fours, and then what is named.
    LIVE_AND_WAITING_SPACES,
    ROWS_STARTED_AND_OPEN,
    KINDS,
) = range(20)
AT_START, AT_SPACE, AT_KING, OUT_OF_SIGHT = range(4)
LONGEST_CHAIN, SOON = 8, 3
MOST_TRAITS = 2 * ROWS + ROWS * (2 + LONGEST_CHAIN) + 3
END = 0  # would be an ace in its own row

STUCK = -20_000
POINTS_FILE = Path(__file__).with_name("evaluation.txt")
POINTS = np.loadtxt(POINTS_FILE, np.int16).ravel()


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
            goal = first + slice_of(budget)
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


@inlined
def card_trait(position: Bytes, card: int) -> int:
    place, two = place_of(position, card), card - RANK[card] + TWO
    column, row_start = COLUMN[place], place_of(position, two)
    kind = IN_OWN_ROW if row_start == place - column else IN_OTHER_ROW
    kind = SUIT_HAS_NO_ROW if COLUMN[row_start] else kind
    linked = (card != two) & (column != 0) & (place_of(position, card - 1) + 1 == place)
    return int(((kind + linked) * SIDE + column) * SIDE + RANK[card])


@inlined
def touched_points(position: Bytes, points: Points, card: int) -> int:
    """For the cards whose traits change when this one moves: its successor too, or for a 2 its whole suit."""
    score, top = points[card_trait(position, card)], card - RANK[card] + position[TOP]
    if RANK[card] == TWO:
        for higher in range(card + 1, top + 1):
            score += points[card_trait(position, higher)]
    elif card < top:
        score += points[card_trait(position, card + 1)]
    return int(score)


@inlined
def evaluate(position: Bytes, waiting: int, points: Points, traits: Traits) -> int:
    """The points for all but the cards' own traits, which a search keeps count of as it goes."""
    if not list_traits(position, waiting, traits):
        return STUCK
    score = 0
    # A counted loop would be compiled to vector gathers, which are several times slower on common processors.
    for trait in traits:
        if trait == END:
            break
        score += points[trait]
    return score


@inlined
def _note(traits: Traits, count: int, kind: int, first: int, second: int) -> int:
    traits[np.uint64(count)] = (kind * SIDE + first) * SIDE + second
    return count + 1


@inlined
def list_traits(position: Bytes, waiting: int, traits: Traits) -> bool:
    """Write all but the cards' own traits to `traits`, and then END. Says whether any card may move."""
    count, top = 0, position[TOP]
    run_ends = 0  # the place after each run, one bit each
    in_order = started = 0
    for start in range(0, PLACES, COLUMNS):
        run = run_length(position, start)
        run_ends |= 1 << (start + run)
        in_order += run
        started += run > 0
        count = _note(traits, count, RUN_MEETS, run, RANK[position[start + run]])
        if 0 < run < top:
            count = _note(traits, count, RUN_NEEDS, run, COLUMN[place_of(position, position[start] + run)])
    live = held = open_rows = 0
    moving = 0, 0, 0
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        column = COLUMN[place]
        left = position[place - 1] if column else SPACE
        waits = waiting >> left + 1 & 1
        count = _note(traits, count, SPACE_AFTER + 2 * waits + (run_ends >> place & 1), column, RANK[left])
        open_rows += column == 0
        held += waits
        if ACE < RANK[left] < top and not waits:
            live += 1
            count, moving = _note_chain(position, left, run_ends, moving, traits, count)
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        left = position[place - 1] if COLUMN[place] else SPACE
        if waiting >> left + 1 & 1:
            below, above = _how_soon(moving, left), _how_soon(moving, left + 2)
            count = _note(traits, count, CHAIN_ENDS_WAIT, below, above)
        elif RANK[left] == top and not run_ends >> place & 1:
            queen = place_of(position, left - 1)
            # A Queen in the last column is in the way herself.
            obstacle = position[queen + (COLUMN[queen] < top)]
            count = _note(traits, count, KING_WAITS_FOR, COLUMN[place], RANK[obstacle])
            count = _note(traits, count, CHAIN_MOVES_KING, _how_soon(moving, left), COLUMN[place])
    live += open_rows
    # Short rows count as full ones whose low cards are already in order.
    stage = (in_order + ROWS * (RANKS - 1 - top)) // ROWS
    mixture = (live + held) * (live + held - 1) // 2 + held  # a number for each pair of counts
    count = _note(traits, count, LIVE_AND_WAITING_SPACES, stage, mixture)
    count = _note(traits, count, ROWS_STARTED_AND_OPEN, stage, 2 * started + (open_rows > 0))
    traits[count] = END
    return live > 0


@inlined
def _how_soon(moving: Moving, card: int) -> int:
    return (moving[0] >> card & 1) + (moving[1] >> card & 1) + (moving[2] >> card & 1)


@inlined
def _note_chain(
    position: Bytes, left: int, run_ends: int, moving: Moving, traits: Traits, count: int
) -> tuple[int, Moving]:
    """For the space after the card `left`. The cards are not really moved, so this is only an estimate."""
    at_once, soon, at_all = moving
    at_once |= 2 << left
    step, end = 0, OUT_OF_SIGHT
    while step < LONGEST_CHAIN and end == OUT_OF_SIGHT:
        soon |= (2 << left) * (step < SOON)
        at_all |= 2 << left
        vacated = place_of(position, left + 1)
        if run_ends >> vacated & 1:
            count = _note(traits, count, CHAIN_CLEARS_RUN, step, COLUMN[vacated])
        left = position[np.uint64(vacated - 1)] if COLUMN[vacated] else SPACE
        if left == SPACE:
            end = AT_SPACE if COLUMN[vacated] else AT_START
        elif RANK[left] == position[TOP]:
            end = AT_KING
        step += 1
    return _note(traits, count, CHAIN_ENDS, step, end), (at_once, soon, at_all)
