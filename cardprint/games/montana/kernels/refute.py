"""Proving that a deal can't be won without a reshuffle, by a breadth-first search of far fewer positions.

It tries one order of moves (`turns`), drops hopeless positions (`prospects`), and lets the 2s drift. Under
`move-twos=yes`, a space at the start of a row lets the 2s that start rows be put in any order. So those rows
are *adrift*: one entry stands for every way of sharing their starts out. They stay so when the space is
filled, since any order could have been chosen before. A row stops drifting when a 3 comes into it, which says
whose it is. Under `move-twos=no` nothing drifts.

**This loses no win.** Count no move of a 2 from start to start. Then each position that an entry stands for
can be reached in as many moves as the entry's depth. Say that one of them has a win that obeys the entry's
waiting cards, and that no win from the start is shorter than the two together. Treat a 3 whose 2 is adrift as
`turns` treats a 2: it comes last and never waits. Any higher card can move in all the entry's positions or in
none, as can any other 3. So by `turns`, after any uncounted moves, the win can begin with a listed move and
obey from there on. That child is not hopeless. It wasn't met at a lesser depth, since the win is a shortest
one, and if it is met twice only the cards that wait both times go on waiting. So the same holds a depth
further on, and at last the search meets a won position.

Entries are compared whole, never by a hash.
"""

import numpy as np

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels.packed import (
    ACE,
    ADRIFT,
    COLUMN,
    MOST_MOVES,
    MOVE_TWOS,
    PLACES,
    RANK,
    RANKS,
    ROW_STEP,
    SPACE,
    TOP,
    TWO,
    Bytes,
    destination,
    locate_cards,
    place_of,
    starts_adrift,
)
from cardprint.games.montana.kernels.prospects import NOTES, is_hopeless
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.kernels.tree import BYTES_PER_POSITION, Tree, graft, load, new_tree
from cardprint.games.montana.kernels.turns import take_turns
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.budget import Budget
from cardprint.search.kernel import inlined, inner, kernel
from cardprint.search.memory import MEMORY
from cardprint.search.visited import room

# An entry also has its waiting cards.
BYTES_PER_ENTRY = BYTES_PER_POSITION + 8
MOST_ENTRIES = MEMORY // BYTES_PER_ENTRY
SLICE = 20_000


def first_deal_verdict(start: Bytes, capacity: int, budget: Budget) -> Verdict:
    """It has no line to show for a win. It gives up after meeting `capacity` positions."""
    tree, waiting = new_tree(start, capacity), np.zeros(capacity, np.int64)
    waits, notes = np.empty(MOST_MOVES, np.int64), np.empty(NOTES, np.int64)
    expanded = 0
    while not budget.exhausted:
        goal = expanded + int(min(SLICE, max(1, budget.nodes - budget.spent)))
        reached, won = _refute(tree, waiting, waits, notes, expanded, goal)
        budget.spend(reached - expanded)
        if won:
            return Verdict.WINNABLE
        if reached == tree.visited.size[0]:
            return Verdict.UNWINNABLE
        if (expanded := reached) < goal:
            break
    return Verdict.UNKNOWN


@kernel
def _refute(
    tree: Tree, waiting: Numbers, waits: Numbers, notes: Numbers, entry: int, goal: int
) -> tuple[int, bool]:
    """Expand entries from `entry` up to `goal`. Returns where it stopped, and whether that is a win."""
    position, moves = tree.position, tree.options
    if entry == 0:
        _cast_off(position)
        graft(tree, entry, entry)
    while entry < min(goal, tree.visited.size[0]) and room(tree.visited) >= MOST_MOVES:
        load(tree, entry)
        count = take_turns(position, moves, _list_moves(position, moves), waiting[entry], waits)
        # With no move to make, the kinder game is the real one.
        if count == 0 and not is_hopeless(position, waiting[entry], notes):
            return entry, True
        for turn in range(count):
            if turn:
                load(tree, entry)
            move, fresh = moves[turn], tree.visited.size[0]
            still_waiting = waits[turn] & ~_play(position, move)
            if not is_hopeless(position, still_waiting, notes):
                child = graft(tree, entry, move)
                waiting[child] = still_waiting if child == fresh else still_waiting & waiting[child]
        entry += 1
    return entry, False


@inlined
def _list_moves(position: Bytes, moves: Numbers) -> int:
    """The move of a 2 that is adrift means that it takes that row, and its 3 follows it there."""
    count, adrift = 0, starts_adrift(position)
    for ace in range(ACE, PLACES, RANKS):
        space = place_of(position, ace)
        if COLUMN[space] == 0 or adrift >> space - 1 & 1:
            for two in range(TWO, PLACES, RANKS):
                place = place_of(position, two)
                if adrift >> place & 1 if COLUMN[space] else COLUMN[place]:
                    moves[count] = two + ROW_STEP * (space // COLUMNS)
                    count += 1
        elif ACE < RANK[position[space - 1]] < position[TOP]:
            moves[count] = position[space - 1] + 1
            count += 1
    return count


@inlined
def _play(position: Bytes, move: int) -> int:
    """Returns the cards that stop waiting, besides those that `take_turns` knows of."""
    card, space = move % ROW_STEP, destination(position, move)
    source = place_of(position, card)
    if RANK[card] == TWO and COLUMN[source] == 0:
        position[source], position[space] = position[space], card
        position[ADRIFT] &= ~(1 << move // ROW_STEP)
        card, space, source = card + 1, space + 1, place_of(position, card + 1)
    position[source], position[space] = SPACE, card
    return (_cast_off(position) | 1 << card) << 1


@inner
def _cast_off(position: Bytes) -> int:
    """Note the rows that are adrift, put their 2s in suit order, and return the set of those 2s."""
    open_rows = rows_of_twos = 0
    for row in range(ROWS):
        open_rows |= (position[row * COLUMNS] == SPACE) << row
        rows_of_twos |= (RANK[position[row * COLUMNS]] == TWO) << row
    if open_rows and position[MOVE_TWOS]:
        position[ADRIFT] = open_rows | rows_of_twos
    elif how_many(starts_adrift(position)) == 1:
        position[ADRIFT] = 0
    twos = 0
    for row in range(ROWS):
        twos |= ((position[ADRIFT] & rows_of_twos) >> row & 1) << position[row * COLUMNS]
    unplaced = twos
    for row in range(ROWS):
        if position[ADRIFT] >> row & 1:
            position[row * COLUMNS] = lowest(unplaced) if unplaced else SPACE
            unplaced &= unplaced - 1
    locate_cards(position)
    return twos
