"""The cards as the model players handle them.

Cards are their numbers in `PACK`. The aces stay on as the spaces, so a move is a swap with an ace.
A row always has 13 places. With a lower top rank, those past its end are `padded` with the cards that are
out of play, each at the place of its own number. None of them is at home there, and none ever moves.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.kernel import inlined

Numbers = NDArray[np.int64]
# Numba checks every index for a minus sign, unless it can see that there is none.
Tabletop = NDArray[np.uint8]

PLACES = ROWS * COLUMNS
ACE, TWO = 0, 1
# A move is card * PLACES + space.
NOTHING = -1

# The lines of a tabletop. A row's frontier is its first place that is not in order.
CARD_AT, PLACE_OF, FRONTIER, TOP = range(4)

ROW = np.arange(PLACES, dtype=np.uint8) // COLUMNS
# Serves as a place's column and as a card's rank.
COLUMN = RANK = np.arange(PLACES, dtype=np.uint8) % COLUMNS


def new_tabletop(top: int) -> Tabletop:
    tabletop = np.zeros((TOP + 1, PLACES), np.uint8)
    tabletop[TOP] = top - 1
    return tabletop


def padded(decks: ArrayLike, top: int) -> Numbers:
    """Each deck or order of `ROWS * top` cards, spread over all the places."""
    narrow = np.asarray(decks, np.int64).reshape(-1, ROWS * top)
    wide = np.tile(np.arange(PLACES, dtype=np.int64), (len(narrow), 1))
    wide[:, top > COLUMN] = narrow
    return wide


@inlined
def last(tabletop: Tabletop) -> int:
    """The top rank, counted from 0, which is also the last column and the length of a full run."""
    return int(tabletop[TOP, 0])


@inlined
def lay_out(tabletop: Tabletop, deck: Numbers) -> None:
    for place in range(PLACES):
        _put(tabletop, deck[place], place)
    for row in range(ROWS):
        tabletop[FRONTIER, row] = row * COLUMNS


@inlined
def movers(tabletop: Tabletop, space: int) -> int:
    """The cards that can fill a space, a bit for each. A 2 that starts a row stays, so every game ends."""
    if COLUMN[space]:
        card = wanted(tabletop, space)
        return 1 << card if card != NOTHING else 0
    twos = 0
    for two in range(TWO, PLACES, COLUMNS):
        twos |= (COLUMN[tabletop[PLACE_OF, two]] > 0) << two
    return twos


@inlined
def _put(tabletop: Tabletop, card: int, place: int) -> None:
    tabletop[CARD_AT, place] = card
    tabletop[PLACE_OF, card] = place


@inlined
def swap(tabletop: Tabletop, card: int, place: int) -> None:
    _put(tabletop, tabletop[CARD_AT, place], tabletop[PLACE_OF, card])
    _put(tabletop, card, place)


@inlined
def wanted(tabletop: Tabletop, place: int) -> int:
    """The card that a space here would take, away from the start of a row."""
    left = int(tabletop[CARD_AT, place - 1])
    return left + 1 if (RANK[left] > ACE) & (RANK[left] < last(tabletop)) else NOTHING


@inlined
def advance_frontiers(tabletop: Tabletop) -> int:
    """Returns the number of cards in order."""
    in_order = 0
    for row in range(ROWS):
        place = tabletop[FRONTIER, row]
        if COLUMN[place] == 0 and RANK[tabletop[CARD_AT, place]] == TWO:
            place += 1
        while COLUMN[place] > 0 and tabletop[CARD_AT, place] == wanted(tabletop, place):
            place += 1
        tabletop[FRONTIER, row] = place
        in_order += COLUMN[place]
    return in_order


@inlined
def reshuffle(tabletop: Tabletop, order: Numbers, after_run: bool) -> None:
    # A bit for each card that is not dealt again.
    staying = 0
    for row in range(ROWS):
        frontier = tabletop[FRONTIER, row]
        if after_run:
            _put(tabletop, row * COLUMNS + ACE, frontier)
        for place in range(row * COLUMNS, frontier + after_run):
            staying |= 1 << tabletop[CARD_AT, place]
    turn = 0
    for row in range(ROWS):
        for place in range(tabletop[FRONTIER, row] + after_run, row * COLUMNS + last(tabletop) + 1):
            while staying >> order[turn] & 1 or RANK[order[turn]] > last(tabletop):
                turn += 1
            _put(tabletop, order[turn], place)
            turn += 1
