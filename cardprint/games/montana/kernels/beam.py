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

from cardprint.games.montana.kernels import exhaust, packed, pruning
from cardprint.games.montana.kernels.exhaust import Tree, graft, load
from cardprint.games.montana.kernels.packed import ACE, COLUMN, PLACES, RANK, RANKS, TWO, Board, place_of
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import lowest
from cardprint.search.budget import Budget
from cardprint.search.chance import mix
from cardprint.search.kernel import Numbers, Struct, blank, fields, inlined, inner, kernel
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
# Candidates are sorted by how many points they are behind the best, up to this many.
GRADES = 1024

CANDIDATE = fields(
    parent=np.int64,
    move=np.int64,
    waiting=np.int64,  # the cards that wait after it
    gained=np.int32,  # the points that the cards' own traits have gained since the start
    score=np.int32,
    next=np.int32,  # the next candidate of its grade
)
NONE = -1
# The moves that end the deal are filed under the cards that they have in order, and a win after them all.
WIN = PLACES
PARENT, MOVE = range(2)

# A depth's candidates and crowds take this for each unit of width. An entry has its waiting cards and points.
BYTES_PER_WIDTH, BYTES_PER_ENTRY = CHILDREN * CANDIDATE.itemsize + 8, exhaust.BYTES_PER_POSITION + 10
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
    candidates: NDArray[Struct]
    endings: Numbers
    grades: Numbers  # the first candidate of each
    crowds: NDArray[np.int32]
    traits: Traits
    notes: Struct


class Sweep:
    """A search from `start`, which is not yet won. While a reshuffle is left, no position is hopeless."""

    def __init__(self, start: Board, width: int) -> None:
        self._widths = widths(width)
        capacity = int(self._widths.sum())
        self.tree = exhaust.new_tree(start, capacity)
        self.desk = Desk(
            waiting=np.zeros(capacity, np.int64),
            gained=np.zeros(capacity, np.int16),
            candidates=np.empty(CHILDREN * width + packed.MOST_MOVES, CANDIDATE),
            endings=np.full((WIN + 1, MOVE + 1), NONE, np.int64),
            grades=np.empty(GRADES, np.int64),
            crowds=np.empty(1 << width.bit_length(), np.int32),
            traits=np.empty(MOST_TRAITS, np.uint16),
            notes=blank(pruning.NOTES),
        )

    def run(self, budget: Budget, points: Points = POINTS, deepest: int = sys.maxsize) -> list[int] | None:
        """A win of at most `deepest` moves, if it finds one."""
        first = depth = 0
        while depth < deepest and not budget.exhausted:
            goal = first + exhaust.slice_of(budget)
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
        return [[*self._line(kept), packed.RESHUFFLE] for kept in met[::-1]]

    def _line(self, ending: int) -> list[int]:
        parent, move = self.desk.endings[ending].tolist()
        return [*exhaust.line_to(self.tree, parent), move]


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
        desk.crowds[:] = 0
        for entry in range(first, last):
            if count + packed.MOST_MOVES <= len(desk.candidates):
                count = _propose(tree, desk, points, entry, count)
        _grade(desk, count)
        weeds = depth % WEEDING == 0 and tree.board.reshuffles_left == 0
        _admit(tree, desk, widths[min(depth, DEEPEST - 1)], weeds)
        first, depth = last, depth + 1
    return first, depth


@inlined
def _propose(tree: Tree, desk: Desk, points: Points, entry: int, count: int) -> int:
    """Add the entry's moves to the `count` candidates, and give the new count."""
    load(tree, entry)
    board, notes = tree.board, desk.notes
    untried, listed = packed.shifts(board), 0
    while untried:
        notes.moves[listed], untried = packed.move_for(board, lowest(untried)), untried & untried - 1
        listed += 1
    for turn in range(pruning.take_turns(board, notes, listed, desk.waiting[entry])):
        move, waiting = notes.moves[turn], notes.waits[turn]
        gained = desk.gained[entry] - touched_points(board, points, move % packed.ROW_STEP)
        card, ace = packed.shift(board, move)
        gained += touched_points(board, points, card)
        won = packed.is_won(board)
        if won or packed.may_reshuffle(board):
            ending = WIN if won else packed.cards_in_order(board)
            if desk.endings[ending, PARENT] == NONE:
                desk.endings[ending, PARENT], desk.endings[ending, MOVE] = entry, move
        score = evaluate(board, waiting, points, desk.traits)
        if score != STUCK:
            child = desk.candidates[count]
            child.parent, child.move, child.waiting, child.gained = entry, move, waiting, gained
            child.score = gained + score - _crowding(board, desk.crowds)
            count += 1
        packed.swap(board, card, ace)
    return count


@inlined
def _crowding(board: Board, crowds: NDArray[np.int32]) -> int:
    """Count the position into the crowd that has its 2s and Kings, and give the penalty for coming late.

    Without it the beam fills with variations on one plan, which all fail together.
    """
    plan = 0
    for ace in range(0, PLACES, RANKS):
        two, king = place_of(board, ace + TWO), place_of(board, ace + board.top)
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
    """Chain the candidates of each grade together, in the order made."""
    best = STUCK
    for number in range(count):
        best = max(best, desk.candidates[number].score)
    desk.grades[:] = NONE
    for number in range(count - 1, -1, -1):
        grade = min(best - desk.candidates[number].score, GRADES - 1)
        desk.candidates[number].next, desk.grades[grade] = desk.grades[grade], number


@inner
def _admit(tree: Tree, desk: Desk, width: int, weeds: bool) -> None:
    """Take up the best candidates until `width` new positions are kept."""
    first = tree.visited.size[0]
    for number in desk.grades:
        while number != NONE:
            fresh, child = tree.visited.size[0], desk.candidates[number]
            if fresh - first == width or not room(tree.visited):
                return
            load(tree, child.parent)
            packed.shift(tree.board, child.move)
            if not (weeds and pruning.is_hopeless(tree.board, child.waiting, desk.notes)):
                entry = graft(tree, child.parent, child.move)
                if entry == fresh:
                    desk.waiting[entry], desk.gained[entry] = child.waiting, child.gained
                elif entry >= first:
                    desk.waiting[entry] &= child.waiting
            number = child.next


@inlined
def card_trait(board: Board, card: int) -> int:
    place, two = place_of(board, card), card - RANK[card] + TWO
    column, row_start = COLUMN[place], place_of(board, two)
    kind = IN_OWN_ROW if row_start == place - column else IN_OTHER_ROW
    kind = SUIT_HAS_NO_ROW if COLUMN[row_start] else kind
    linked = (card != two) & (column != 0) & (place_of(board, card - 1) + 1 == place)
    return int(((kind + linked) * SIDE + column) * SIDE + RANK[card])


@inlined
def touched_points(board: Board, points: Points, card: int) -> int:
    """For the cards whose traits change when this one moves: its successor too, or for a 2 its whole suit."""
    score, top = points[card_trait(board, card)], card - RANK[card] + board.top
    if RANK[card] == TWO:
        for higher in range(card + 1, top + 1):
            score += points[card_trait(board, higher)]
    elif card < top:
        score += points[card_trait(board, card + 1)]
    return int(score)


@inlined
def evaluate(board: Board, waiting: int, points: Points, traits: Traits) -> int:
    """The points for all but the cards' own traits, which a search keeps count of as it goes."""
    if not list_traits(board, waiting, traits):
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
def list_traits(board: Board, waiting: int, traits: Traits) -> bool:
    """Write all but the cards' own traits to `traits`, and then END. Says whether any card may move."""
    count, top = 0, board.top
    run_ends = 0  # the place after each run, one bit each
    in_order = started = 0
    for start in range(0, PLACES, COLUMNS):
        run = packed.run_length(board, start)
        run_ends |= 1 << (start + run)
        in_order += run
        started += run > 0
        count = _note(traits, count, RUN_MEETS, run, RANK[packed.card_at(board, start + run)])
        if 0 < run < top:
            count = _note(
                traits, count, RUN_NEEDS, run, COLUMN[place_of(board, packed.card_at(board, start) + run)]
            )
    live = held = open_rows = 0
    moving = 0, 0, 0
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(board, ace)
        column, left = COLUMN[place], packed.left_of(board, place)
        waits = waiting >> left + 1 & 1
        count = _note(traits, count, SPACE_AFTER + 2 * waits + (run_ends >> place & 1), column, RANK[left])
        open_rows += column == 0
        held += waits
        if ACE < RANK[left] < top and not waits:
            live += 1
            count, moving = _note_chain(board, left, run_ends, moving, traits, count)
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(board, ace)
        left = packed.left_of(board, place)
        if waiting >> left + 1 & 1:
            below, above = _how_soon(moving, left), _how_soon(moving, left + 2)
            count = _note(traits, count, CHAIN_ENDS_WAIT, below, above)
        elif RANK[left] == top and not run_ends >> place & 1:
            queen = place_of(board, left - 1)
            # A Queen in the last column is in the way herself.
            obstacle = packed.card_at(board, queen + (COLUMN[queen] < top))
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
    board: Board, left: int, run_ends: int, moving: Moving, traits: Traits, count: int
) -> tuple[int, Moving]:
    """For the space after the card `left`. The cards are not really moved, so this is only an estimate."""
    at_once, soon, at_all = moving
    at_once |= 2 << left
    step, end = 0, OUT_OF_SIGHT
    while step < LONGEST_CHAIN and end == OUT_OF_SIGHT:
        soon |= (2 << left) * (step < SOON)
        at_all |= 2 << left
        vacated = place_of(board, left + 1)
        if run_ends >> vacated & 1:
            count = _note(traits, count, CHAIN_CLEARS_RUN, step, COLUMN[vacated])
        left = packed.left_of(board, vacated)
        if left == packed.SPACE:
            end = AT_SPACE if COLUMN[vacated] else AT_START
        elif RANK[left] == board.top:
            end = AT_KING
        step += 1
    return _note(traits, count, CHAIN_ENDS, step, end), (at_once, soon, at_all)
