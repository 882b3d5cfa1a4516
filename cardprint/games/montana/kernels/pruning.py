"""Three ways to leave positions out of a search of one deal, and the proof of a loss that uses them all.

# Taking turns: trying only one order of moves that don't touch each other

The four spaces go their own ways, so most lines are the same moves in another order. Here the cards that can
move take turns, and those that were passed over *wait*: a waiting card stays put until the card above or
below it in its suit has moved. A line that respects this *obeys*. The 2s come last and never wait.

**This loses no win, and makes none longer.** A card other than a 2 needs only its predecessor and the space
after that. No other card can take that space while the predecessor stays, and no move needs the card where it
is but its successor's. So if a card can move now, and a line moves it before either of those two, its move
can be *brought forward* to the start, and the line ends as before. No house rule changes that, in one deal.

Take a win that obeys. Of the moves that can be brought forward, bring the first in turn; if there is none,
the win begins with a 2. Either way its first move is listed. The rest obeys the cards that were passed over,
or one of them could have been brought forward.

# Hopeless positions: spotting a loss by a kinder game that needs no search

In the kinder game a card that moves also stays where it was, and a space that is filled also stays a space.
So no move spoils another, and all of them can be made, until nothing is new.

**This loses no win.** Take any real line. By induction on its moves, each place that it empties is a space
of the kinder game, and each card stands only where it stands there too: a real move puts a free 2 into a
space at the start of a row, or another card into the space after its predecessor, and the kinder game has
that space and that predecessor. A real win therefore shows there as four full runs, in four different rows,
each with a space after it. The house rules come in twice: a 2 that is fixed now stays fixed, and the cards
and places beyond `top` take no part. Under every rule, a reshuffle is outside the argument.

A 2 that is adrift (see below) stands at every start that it may be at. A waiting card isn't
called to the place after its predecessor until its successor has moved. A line that obeys doesn't go there
sooner, unless the predecessor leaves and comes back, and then that place is one that it has moved to.

# Drifting 2s

Under `move-twos=yes`, a space at the start of a row lets the 2s that start rows be put in any order. So those
rows are *adrift*: one entry stands for every way of sharing their starts out. They stay so when the space is
filled, since any order could have been chosen before. A row stops drifting when a 3 comes into it, which says
whose it is. Under `move-twos=no` nothing drifts.

**This loses no win.** Count no move of a 2 from start to start. Then each position that an entry stands for
can be reached in as many moves as the entry's depth. Say that one of them has a win that obeys the entry's
waiting cards, and that no win from the start is shorter than the two together. Treat a 3 whose 2 is adrift as
a 2 is treated in taking turns: it comes last and never waits. Any higher card can move in all the entry's
positions or in none, as can any other 3. So, as in taking turns, after any uncounted moves, the win can begin
with a listed move and obey from there on. That child is not hopeless. It wasn't met at a lesser depth, since
the win is a shortest one, and if it is met twice only the cards that wait both times go on waiting. So the
same holds a depth further on, and at last the search meets a won position.

Entries are compared whole, never by a hash.
"""

from functools import partial

import numpy as np

from cardprint.core.records import Verdict
from cardprint.games.montana.kernels.exhaust import (
    BYTES_PER_POSITION,
    Tree,
    breadth_first,
    graft,
    load,
    new_tree,
)
from cardprint.games.montana.kernels.packed import (
    ADRIFT,
    COLUMN,
    MOST_MOVES,
    MOVE_TWOS,
    RANK,
    RANKS,
    ROW_STEP,
    SPACE,
    STARTS,
    TOP,
    Bytes,
    destination,
    is_free_two,
    locate_cards,
    place_of,
    starts_adrift,
)
from cardprint.games.montana.kernels.tabletop import ACE, PLACES, TWO, Numbers
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.budget import MEMORY, Budget
from cardprint.search.kernel import inlined, inner, kernel
from cardprint.search.visited import room

# An entry also has its waiting cards.
BYTES_PER_ENTRY = BYTES_PER_POSITION + 8
MOST_ENTRIES = MEMORY // BYTES_PER_ENTRY
# The notes have three sets of places for each card, one bit each: where it is, where it calls its successor
# to from there, and where it can move to. The four cards of a rank lie side by side.
HERE, CALLS, THERE, NOTES = range(0, 4 * PLACES, PLACES)
SUITS = ROWS
# With this many spaces in the kinder game a position is seldom hopeless, so the answer is no at once.
PLENTY = 36
NOTE_OF = SUITS * RANK + np.arange(PLACES) // RANKS


@inner
def take_turns(position: Bytes, moves: Numbers, count: int, waiting: int, waits: Numbers) -> int:
    """Put `count` legal moves in turn, less those of waiting cards, and say how many are left.

    `waits` gets the cards that wait after each. Sets of cards have one bit each.
    """
    kept = 0
    for turn in range(count):
        # The move that lands furthest left goes first: it is the least likely to gain by waiting.
        best, leftmost = turn, COLUMNS
        for other in range(turn, count):
            column = COLUMN[destination(position, moves[other])]
            if 0 < column < leftmost:
                best, leftmost = other, column
        move, moves[best] = moves[best], moves[turn]
        card = move % ROW_STEP
        if not waiting >> card & 1:
            moves[kept], waits[kept] = move, waiting & ~(0b101 << card - 1)
            waiting |= (RANK[card] != TWO) << card
            kept += 1
    return kept


@inlined
def is_hopeless(position: Bytes, waiting: int, notes: Numbers) -> bool:
    """Whether it is sure that no line wins which obeys the waiting cards."""
    for card in range(PLACES):
        here = 1 << place_of(position, card)
        notes[HERE + NOTE_OF[card]], notes[CALLS + NOTE_OF[card]] = here, here << 1
    spaces = before = 0
    adrift = starts_adrift(position)
    for suit in range(SUITS):
        spaces |= notes[HERE + suit]
        two = SUITS * TWO + suit
        if notes[HERE + two] & adrift:
            notes[HERE + two], notes[CALLS + two] = adrift, adrift << 1
    while spaces != before:
        if how_many(spaces) >= PLENTY:
            return False
        before, rest = spaces, waiting
        while rest:
            card, rest = lowest(rest), rest & rest - 1
            is_released = RANK[card] < position[TOP] and spaces & notes[HERE + NOTE_OF[card + 1]] != 0
            notes[CALLS + NOTE_OF[card - 1]] = notes[HERE + NOTE_OF[card - 1]] << 1 if is_released else 0
        for suit in range(SUITS):
            there = spaces & STARTS * is_free_two(position, suit * RANKS + TWO)
            notes[THERE + SUITS * TWO + suit] = there
            spaces |= notes[HERE + SUITS * TWO + suit] & -there >> 63
        for rank in range(TWO + 1, RANKS):
            if rank > position[TOP]:
                break
            open_places = spaces & ~STARTS
            for note in range(SUITS * rank, SUITS * rank + SUITS):
                there = (notes[THERE + note - SUITS] << 1 | notes[CALLS + note - SUITS]) & open_places
                notes[THERE + note] = there
                # A branch here would often be guessed wrongly.
                spaces |= notes[HERE + note] & -there >> 63
    return not _has_four_runs(notes, spaces, position[TOP])


@inlined
def _has_four_runs(notes: Numbers, spaces: int, top: int) -> bool:
    ends = 0
    for suit in range(SUITS):
        run = STARTS
        for rank in range(TWO, top + 1):
            run = (run & (notes[HERE + SUITS * rank + suit] | notes[THERE + SUITS * rank + suit])) << 1
        if not run & spaces:
            return False
        ends |= run & spaces
    return how_many(ends) == ROWS


def first_deal_verdict(start: Bytes, capacity: int, budget: Budget) -> Verdict:
    """Whether a win needs no reshuffle, with no line to show for it. It stops at `capacity` positions."""
    tree, waiting = new_tree(start, capacity), np.zeros(capacity, np.int64)
    waits, notes = np.empty(MOST_MOVES, np.int64), np.empty(NOTES, np.int64)
    return breadth_first(tree, partial(_refute, tree, waiting, waits, notes), budget)[0]


@kernel
def _refute(
    tree: Tree, waiting: Numbers, waits: Numbers, notes: Numbers, entry: int, goal: int
) -> tuple[int, bool]:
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
