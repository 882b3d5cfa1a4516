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
from cardprint.games.montana.kernels import exhaust, packed
from cardprint.games.montana.kernels.packed import ACE, COLUMN, PLACES, RANK, RANKS, SUITS, TWO, Board
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.budget import MEMORY, Budget
from cardprint.search.kernel import Numbers, Struct, blank, fields, inlined, inner, kernel
from cardprint.search.visited import room

# An entry also has its waiting cards.
BYTES_PER_ENTRY = exhaust.BYTES_PER_POSITION + 8
MOST_ENTRIES = MEMORY // BYTES_PER_ENTRY
EACH_MOVE, EACH_CARD = (np.int64, packed.MOST_MOVES), (np.int64, PLACES)
# A position's moves, with the cards that wait after each. Then three sets of places for each card: where it
# is, where it calls its successor to from there, and where it can move to. A rank's four lie side by side.
NOTES = fields(moves=EACH_MOVE, waits=EACH_MOVE, here=EACH_CARD, calls=EACH_CARD, there=EACH_CARD)
NOTE_OF = SUITS * RANK + np.arange(PLACES) // RANKS
# With this many spaces in the kinder game a position is seldom hopeless, so the answer is no at once.
PLENTY = 36


@inner
def take_turns(board: Board, notes: Struct, count: int, waiting: int) -> int:
    """Put the `count` noted moves in turn, less those of waiting cards, and say how many are left."""
    moves, waits, kept = notes.moves, notes.waits, 0
    for turn in range(count):
        # The move that lands furthest left goes first: it is the least likely to gain by waiting.
        best, leftmost = turn, COLUMNS
        for other in range(turn, count):
            column = COLUMN[packed.destination(board, moves[other])]
            if 0 < column < leftmost:
                best, leftmost = other, column
        move, moves[best] = moves[best], moves[turn]
        card = move % packed.ROW_STEP
        if not waiting >> card & 1:
            moves[kept], waits[kept] = move, waiting & ~(0b101 << card - 1)
            waiting |= (RANK[card] != TWO) << card
            kept += 1
    return kept


@inner
def is_hopeless(board: Board, waiting: int, notes: Struct) -> bool:
    """Whether it is sure that no line wins which obeys the waiting cards."""
    for card in range(PLACES):
        here = 1 << packed.place_of(board, card)
        notes.here[NOTE_OF[card]], notes.calls[NOTE_OF[card]] = here, here << 1
    spaces = before = 0
    adrift = _starts_adrift(board)
    for suit in range(SUITS):
        spaces |= notes.here[suit]
        two = SUITS * TWO + suit
        if notes.here[two] & adrift:
            notes.here[two], notes.calls[two] = adrift, adrift << 1
    while spaces != before:
        if how_many(spaces) >= PLENTY:
            return False
        before, rest = spaces, waiting
        while rest:
            card, rest = lowest(rest), rest & rest - 1
            is_released = RANK[card] < board.top and spaces & notes.here[NOTE_OF[card + 1]] != 0
            notes.calls[NOTE_OF[card - 1]] = notes.here[NOTE_OF[card - 1]] << 1 if is_released else 0
        for suit in range(SUITS):
            there = spaces & packed.STARTS * packed.is_free_two(board, suit * RANKS + TWO)
            notes.there[SUITS * TWO + suit] = there
            spaces |= notes.here[SUITS * TWO + suit] & -there >> 63
        for rank in range(TWO + 1, RANKS):
            if rank > board.top:
                break
            open_places = spaces & ~packed.STARTS
            for note in range(SUITS * rank, SUITS * rank + SUITS):
                there = (notes.there[note - SUITS] << 1 | notes.calls[note - SUITS]) & open_places
                notes.there[note] = there
                # A branch here would often be guessed wrongly.
                spaces |= notes.here[note] & -there >> 63
    return not _has_four_runs(notes, spaces, board.top)


@inlined
def _has_four_runs(notes: Struct, spaces: int, top: int) -> bool:
    ends = 0
    for suit in range(SUITS):
        run = packed.STARTS
        for rank in range(TWO, top + 1):
            run = (run & (notes.here[SUITS * rank + suit] | notes.there[SUITS * rank + suit])) << 1
        if not run & spaces:
            return False
        ends |= run & spaces
    return how_many(ends) == ROWS


def first_deal_verdict(start: Board, capacity: int, budget: Budget) -> Verdict:
    """Whether a win needs no reshuffle, with no line to show for it. It stops at `capacity` positions."""
    tree, waiting = exhaust.new_tree(start, capacity), np.zeros(capacity, np.int64)
    return exhaust.breadth_first(tree, partial(_refute, tree, waiting, blank(NOTES)), budget)[0]


@kernel
def _refute(tree: exhaust.Tree, waiting: Numbers, notes: Struct, entry: int, goal: int) -> tuple[int, bool]:
    board = tree.board
    if entry == 0:
        _cast_off(board)
        exhaust.graft(tree, entry, entry)
    while entry < min(goal, tree.visited.size[0]) and room(tree.visited) >= packed.MOST_MOVES:
        exhaust.load(tree, entry)
        count = take_turns(board, notes, _list_moves(board, notes.moves), waiting[entry])
        # With no move to make, the kinder game is the real one.
        if count == 0 and not is_hopeless(board, waiting[entry], notes):
            return entry, True
        for turn in range(count):
            if turn:
                exhaust.load(tree, entry)
            move, fresh = notes.moves[turn], tree.visited.size[0]
            still_waiting = notes.waits[turn] & ~_play(board, move)
            if not is_hopeless(board, still_waiting, notes):
                child = exhaust.graft(tree, entry, move)
                waiting[child] = still_waiting if child == fresh else still_waiting & waiting[child]
        entry += 1
    return entry, False


@inlined
def _starts_adrift(board: Board) -> int:
    starts = 0
    for row in range(ROWS):
        starts |= (board.adrift >> row & 1) << row * COLUMNS
    return starts


@inlined
def _list_moves(board: Board, moves: Numbers) -> int:
    """The move of a 2 that is adrift means that it takes that row, and its 3 follows it there."""
    count, adrift = 0, _starts_adrift(board)
    for ace in range(ACE, PLACES, RANKS):
        space = packed.place_of(board, ace)
        if COLUMN[space] == 0 or adrift >> space - 1 & 1:
            for two in range(TWO, PLACES, RANKS):
                place = packed.place_of(board, two)
                if adrift >> place & 1 if COLUMN[space] else COLUMN[place]:
                    moves[count] = two + packed.ROW_STEP * (space // COLUMNS)
                    count += 1
        elif packed.wanted(board, space):
            moves[count] = packed.wanted(board, space)
            count += 1
    return count


@inlined
def _play(board: Board, move: int) -> int:
    """Returns the cards that stop waiting, besides those that `take_turns` knows of."""
    card, space = move % packed.ROW_STEP, packed.destination(board, move)
    source = packed.place_of(board, card)
    if RANK[card] == TWO and COLUMN[source] == 0:
        board.card_at[source], board.card_at[space] = board.card_at[space], card
        board.adrift &= ~(1 << move // packed.ROW_STEP)
        card, space, source = card + 1, space + 1, packed.place_of(board, card + 1)
    board.card_at[source], board.card_at[space] = packed.SPACE, card
    return (_cast_off(board) | 1 << card) << 1


@inner
def _cast_off(board: Board) -> int:
    """Note the rows that are adrift, put their 2s in suit order, and return the set of those 2s."""
    open_rows = rows_of_twos = 0
    for row in range(ROWS):
        open_rows |= (board.card_at[row * COLUMNS] == packed.SPACE) << row
        rows_of_twos |= (RANK[board.card_at[row * COLUMNS]] == TWO) << row
    if open_rows and board.move_twos:
        board.adrift = open_rows | rows_of_twos
    elif how_many(_starts_adrift(board)) == 1:
        board.adrift = 0
    twos = 0
    for row in range(ROWS):
        twos |= ((board.adrift & rows_of_twos) >> row & 1) << board.card_at[row * COLUMNS]
    unplaced = twos
    for row in range(ROWS):
        if board.adrift >> row & 1:
            board.card_at[row * COLUMNS] = lowest(unplaced) if unplaced else packed.SPACE
            unplaced &= unplaced - 1
    packed.locate_cards(board)
    return twos
