"""Spotting a position that can't be won without a reshuffle, by a kinder game that needs no search.

In the kinder game a card that moves also stays where it was, and a space that is filled also stays a space.
So no move spoils another, and all of them can be made, until nothing is new.

**This loses no win.** Take any real line. By induction on its moves, each place that it empties is a space
of the kinder game, and each card stands only where it stands there too: a real move puts a free 2 into a
space at the start of a row, or another card into the space after its predecessor, and the kinder game has
that space and that predecessor. A real win therefore shows there as four full runs, in four different rows,
each with a space after it. The house rules come in twice: a 2 that is fixed now stays fixed, and the cards
and places beyond `top` take no part. Under every rule, a reshuffle is outside the argument.

A 2 that is adrift (see `refute`) stands at every start that it may be at. A waiting card (see `turns`) isn't
called to the place after its predecessor until its successor has moved. A line that obeys doesn't go there
sooner, unless the predecessor leaves and comes back, and then that place is one that it has moved to.
"""

import numpy as np

from cardprint.games.montana.kernels.packed import (
    PLACES,
    RANK,
    RANKS,
    STARTS,
    TOP,
    TWO,
    Bytes,
    is_free_two,
    place_of,
    starts_adrift,
)
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.rules import ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.kernel import inlined

# The notes have three sets of places for each card, one bit each: where it is, where it calls its successor
# to from there, and where it can move to. The four cards of a rank lie side by side.
HERE, CALLS, THERE, NOTES = range(0, 4 * PLACES, PLACES)
SUITS = ROWS
# With this many spaces in the kinder game a position is seldom hopeless, so the answer is no at once.
PLENTY = 36
NOTE_OF = SUITS * RANK + np.arange(PLACES) // RANKS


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
