"""The model players' games, compiled. `player` describes how they play.

Cards are their numbers in `PACK`. The aces stay on the table as the spaces, so a move is a swap with an ace.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.rules import COLUMNS, FULL_RUN, ROWS
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner, kernel

Numbers = NDArray[np.int64]

PLACES = ROWS * COLUMNS
ACE, TWO, KING = 0, 1, 12
NOTHING = -1
# A move is card * PLACES + space.
RESHUFFLE = -2
LONGEST_GAME = 2048

# The lines of a table. A row's frontier is its first place that is not in order.
CARD_AT, PLACE_OF, FRONTIER = range(3)

ROW = np.arange(PLACES, dtype=np.uint8) // COLUMNS
# Serves as a place's column and as a card's rank.
COLUMN = RANK = np.arange(PLACES, dtype=np.uint8) % COLUMNS

# Styles of play. The aimless player makes any move, and the steady one is the attentive one without doubt.
ATTENTIVE, CRUDE, AIMLESS, STEADY = range(4)

# What the attentive player sees in a move.
EXTENDS_RUN = 16
FREES_FRONTIER = 12
KEEPS_SPACE_ALIVE = 6
JOINS_SUCCESSOR = 8
# The most that chance adds.
DOUBT = 12
# Doubt is rolled this much more finely, so that ties are rare.
GRAIN = 64


def new_table() -> Numbers:
    return np.zeros((FRONTIER + 1, PLACES), np.int64)


@kernel
def play_games(
    decks: Numbers,
    orders: Numbers,
    after_run: bool,
    style: int,
    games: int,
    dice: Dice,
    table: Numbers,
    log: Numbers,
    wins: Numbers,
) -> int:
    """Play each deck with its own orders and add up its `wins`. Returns the last game's length in `log`."""
    length = 0
    for deal in range(len(decks)):
        for _ in range(games):
            for place in range(PLACES):
                _put(table, decks[deal, place], place)
            for row in range(ROWS):
                table[FRONTIER, row] = row * COLUMNS
            length = reshuffles = 0
            while True:
                in_order = _advance_frontiers(table)
                if in_order == ROWS * FULL_RUN:
                    wins[deal] += 1
                    break
                move = _choose(table, style, dice)
                if move != NOTHING:
                    _swap(table, move // PLACES, move % PLACES)
                elif reshuffles < orders.shape[1]:
                    _reshuffle(table, orders[deal, reshuffles], after_run)
                    reshuffles += 1
                    move = RESHUFFLE
                else:
                    break
                log[length % LONGEST_GAME] = move
                length += 1
    return length


@inner
def _put(table: Numbers, card: int, place: int) -> None:
    table[CARD_AT, place] = card
    table[PLACE_OF, card] = place


@inner
def _swap(table: Numbers, card: int, place: int) -> None:
    _put(table, table[CARD_AT, place], table[PLACE_OF, card])
    _put(table, card, place)


@inner
def _wanted(table: Numbers, place: int) -> int:
    """The card that a space here would take, away from the start of a row."""
    left = int(table[CARD_AT, place - 1])
    return left + 1 if ACE < RANK[left] < KING else NOTHING


@inner
def _advance_frontiers(table: Numbers) -> int:
    """Returns the number of cards in order."""
    in_order = 0
    for row in range(ROWS):
        place = table[FRONTIER, row]
        if COLUMN[place] == 0 and RANK[table[CARD_AT, place]] == TWO:
            place += 1
        while COLUMN[place] > 0 and table[CARD_AT, place] == _wanted(table, place):
            place += 1
        table[FRONTIER, row] = place
        in_order += COLUMN[place]
    return in_order


@inner
def _choose(table: Numbers, style: int, dice: Dice) -> int:
    """The move that appeals most, or NOTHING when stuck."""
    best = highest = NOTHING
    for ace in range(0, PLACES, COLUMNS):
        space = table[PLACE_OF, ace]
        if COLUMN[space] == 0:
            first, stop = TWO, PLACES
        else:
            first = _wanted(table, space)
            stop = first + 1 if first != NOTHING else first
        for card in range(first, stop, COLUMNS):
            # Leaving the 2s that start rows alone also makes sure that every game ends.
            if RANK[card] == TWO and COLUMN[table[PLACE_OF, card]] == 0:
                continue
            if style in (ATTENTIVE, STEADY):
                appeal = _look_ahead(table, card, space) * GRAIN
            else:
                appeal = DOUBT * GRAIN * (style == CRUDE and _is_frontier(table, space))
            if style != STEADY:
                appeal += below(dice, DOUBT * GRAIN)
            if appeal > highest:
                best, highest = card * PLACES + space, appeal
    return best


@inner
def _is_frontier(table: Numbers, place: int) -> bool:
    return bool(table[FRONTIER, ROW[place]] == place and COLUMN[place] < FULL_RUN)


@inner
def _look_ahead(table: Numbers, card: int, space: int) -> int:
    """What a move does, and half of what the move into the space that it leaves would do."""
    worth = EXTENDS_RUN * _is_frontier(table, space)
    origin = table[PLACE_OF, card]
    _swap(table, card, space)
    if COLUMN[space] < FULL_RUN and RANK[card] < KING:
        right = table[CARD_AT, space + 1]
        worth += JOINS_SUCCESSOR * (right == card + 1) + KEEPS_SPACE_ALIVE * (RANK[right] == ACE)
    worth += _space_worth(table, origin)
    follower = _wanted(table, origin) if COLUMN[origin] > 0 else NOTHING
    if follower != NOTHING:
        worth += _space_worth(table, table[PLACE_OF, follower]) // 2
    _swap(table, card, origin)
    return worth


@inner
def _space_worth(table: Numbers, place: int) -> int:
    if _is_frontier(table, place):
        return FREES_FRONTIER
    return KEEPS_SPACE_ALIVE if COLUMN[place] == 0 or _wanted(table, place) != NOTHING else 0


@inner
def _reshuffle(table: Numbers, order: Numbers, after_run: bool) -> None:
    # A bit for each card that is not dealt again.
    staying = 0
    for row in range(ROWS):
        frontier = table[FRONTIER, row]
        if after_run:
            _put(table, row * COLUMNS + ACE, frontier)
        for place in range(row * COLUMNS, frontier + after_run):
            staying |= 1 << table[CARD_AT, place]
    turn = 0
    for row in range(ROWS):
        for place in range(table[FRONTIER, row] + after_run, (row + 1) * COLUMNS):
            while staying >> order[turn] & 1:
                turn += 1
            _put(table, order[turn], place)
            turn += 1
