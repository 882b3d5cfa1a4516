"""Montana as the searches know it: a position is a row of bytes, and a move is one byte.

A position starts with its key: the card number at each place, the reshuffles left, and the rows whose
2s are adrift (see `pruning`).
After the key comes the place of each card, which spares the kernels looking for one. The four aces'
entries hold the four spaces, in any order. Last come the house rules.
Short rows are `padded`, as on a tabletop.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK
from cardprint.games.montana.kernels.tabletop import ACE, PLACES, TWO, Numbers, padded
from cardprint.games.montana.rules import COLUMNS, FULL_RUN, ROWS, MontanaRules, Position, Reshuffle, Shift
from cardprint.search.kernel import inlined

Bytes = NDArray[np.uint8]

RESHUFFLES_LEFT, ADRIFT = PLACES, PLACES + 1
PLACE_OF = 56  # a key is whole words
# The top rank, counted from 0, is also the last column and the length of a full run.
TOP, MOVE_TWOS, RESHUFFLE_ANY_TIME, SPACES_AFTER_RUN = range(PLACE_OF + PLACES, PLACE_OF + PLACES + 4)
KEY_WORDS = PLACE_OF // 8
POSITION_WORDS = 2 * KEY_WORDS
POSITION_BYTES = 8 * POSITION_WORDS

# A card's number is RANKS * suit + rank, with ranks from 0. No ace is in play, so one stands for a space.
RANKS = 13
SPACE = 0

# A move is its card's number, plus ROW_STEP for each row down that a 2 is to start.
ROW_STEP = 64
RESHUFFLE = ROW_STEP - 1
MOST_MOVES = ROWS * ROWS + 1

# The first place of each row, one bit each.
STARTS = sum(1 << start for start in range(0, PLACES, COLUMNS))

# Looking these up is quicker than dividing.
RANK = np.arange(PLACES) % RANKS
COLUMN = np.arange(PLACES) % COLUMNS


def pack(rules: MontanaRules, dealt: Position) -> Bytes:
    position = np.zeros(POSITION_BYTES, np.uint8)
    position[:PLACES] = padded([card.number if card else SPACE for card in dealt.places], rules.top)[0]
    position[RESHUFFLES_LEFT] = len(dealt.orders)
    position[MOVE_TWOS] = rules.move_twos
    position[RESHUFFLE_ANY_TIME] = rules.reshuffle_any_time
    position[SPACES_AFTER_RUN] = rules.spaces_after_run
    position[TOP] = rules.top - 1
    position[PLACE_OF + position[:PLACES]] = np.arange(PLACES)
    position[PLACE_OF : PLACE_OF + PLACES : RANKS] = np.flatnonzero(position[:PLACES] == SPACE)
    return position


def pack_orders(dealt: Position) -> Bytes:
    """The reshuffle orders, last first, so that the number left picks the next one."""
    numbers = [card.number for order in reversed(dealt.orders) for card in order]
    return padded(numbers, dealt.width).astype(np.uint8)


def pack_move(move: Shift | Reshuffle) -> int:
    return RESHUFFLE if isinstance(move, Reshuffle) else move.card.number + ROW_STEP * (move.row or 0)


def notation(moves: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(_unpack_move(move)) for move in moves)


def _unpack_move(move: int) -> Shift | Reshuffle:
    if move == RESHUFFLE:
        return Reshuffle()
    row, card = divmod(move, ROW_STEP)
    return Shift(PACK[card], row if RANK[card] == TWO else None)


@inlined
def place_of(position: Bytes, card: int) -> int:
    # An index without a sign needs no check for counting from the end.
    return int(np.int64(position[np.uint64(PLACE_OF + card)]))


@inlined
def starts_adrift(position: Bytes) -> int:
    """Their places, one bit each."""
    starts = 0
    for row in range(ROWS):
        starts |= (position[ADRIFT] >> row & 1) << row * COLUMNS
    return starts


@inlined
def run_length(position: Bytes, start: int) -> int:
    first = position[start]
    if RANK[first] != TWO:
        return 0
    length = 1
    while length < FULL_RUN and position[start + length] == first + length:
        length += 1
    return length


@inlined
def cards_in_order(position: Bytes) -> int:
    cards = 0
    for start in range(0, PLACES, COLUMNS):
        cards += run_length(position, start)
    return cards


@inlined
def is_won(position: Bytes) -> bool:
    for start in range(0, PLACES, COLUMNS):
        if position[start + position[TOP]] != SPACE:
            return False
    return bool(cards_in_order(position) == ROWS * position[TOP])


@inlined
def is_free_two(position: Bytes, two: int) -> bool:
    return bool(position[MOVE_TWOS] != 0 or COLUMN[place_of(position, two)] != 0)


@inlined
def list_shifts(position: Bytes, moves: Numbers) -> int:
    """Write the legal moves, other than a reshuffle, to `moves`, and say how many there are."""
    count = 0
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        if COLUMN[place] == 0:
            for two in range(TWO, PLACES, RANKS):
                if is_free_two(position, two):
                    moves[count] = two + ROW_STEP * (place // COLUMNS)
                    count += 1
        elif ACE < RANK[position[place - 1]] < position[TOP]:
            moves[count] = position[place - 1] + 1
            count += 1
    return count


@inlined
def may_reshuffle(position: Bytes, shifts: int) -> bool:
    return bool(position[RESHUFFLES_LEFT] > 0 and (shifts == 0 or position[RESHUFFLE_ANY_TIME] != 0))


@inlined
def destination(position: Bytes, move: int) -> int:
    """The place that a shift is aimed at, whether or not it is a space."""
    card = move % ROW_STEP
    if RANK[card] == TWO:
        return move // ROW_STEP * COLUMNS
    return int(place_of(position, card - 1) + 1)


@inlined
def shift(position: Bytes, move: int) -> None:
    carry(position, move % ROW_STEP, destination(position, move))


@inlined
def carry(position: Bytes, card: int, space: int) -> None:
    source = place_of(position, card)
    position[source], position[space] = SPACE, card
    position[PLACE_OF + card] = space
    for ace in range(ACE, PLACES, RANKS):
        place = place_of(position, ace)
        position[PLACE_OF + ace] = source if place == space else place


@inlined
def locate_cards(position: Bytes) -> None:
    ace = ACE
    for place in range(PLACES):
        # Without a branch, which would be guessed wrongly at every space.
        card = position[place]
        position[np.uint64(PLACE_OF + (card if card != SPACE else ace))] = place
        ace += RANKS * (card == SPACE)


@inlined
def reshuffle(position: Bytes, orders: Bytes) -> None:
    position[RESHUFFLES_LEFT] -= 1
    # Sets of cards and of places, one bit each.
    left_out = settled = 0
    for row in range(ROWS):
        start = row * COLUMNS
        end = start + run_length(position, start)
        for place in range(start, end):
            left_out |= 1 << position[place]
            settled |= 1 << place
        for place in range(start + position[TOP] + 1, start + COLUMNS):
            left_out |= 1 << place
            settled |= 1 << place
        if position[SPACES_AFTER_RUN]:
            position[end] = SPACE
            left_out |= 1 << (row * RANKS + ACE)
            settled |= 1 << end
    place = 0
    for turn in range(PLACES):
        card = np.int64(orders[position[RESHUFFLES_LEFT], turn])
        if not left_out >> card & 1:
            while settled >> place & 1:
                place += 1
            position[place] = SPACE if RANK[card] == ACE else card
            place += 1
    locate_cards(position)


@inlined
def list_moves(position: Bytes, moves: Numbers) -> int:
    """As `list_shifts`, with the reshuffle too."""
    count = list_shifts(position, moves)
    moves[count] = RESHUFFLE
    return count + may_reshuffle(position, count)


@inlined
def play(position: Bytes, orders: Bytes, move: int) -> None:
    if move == RESHUFFLE:
        reshuffle(position, orders)
    else:
        shift(position, move)
