"""Montana as the kernels know it. Cards are their numbers in `PACK`, and a set has a bit for each member.

A row always has 13 places. With a lower top rank, those past its end are `padded` with the cards that are
out of play, each at the place of its own number. None of them is at home there, and none ever moves.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from cardprint.core.cards import PACK
from cardprint.games.montana.rules import ACES, COLUMNS, ROWS, MontanaRules, Move, Position, Reshuffle, Shift
from cardprint.search.kernel import Numbers, Struct, blank, fields, inlined, inner

PLACES = ROWS * COLUMNS
# A card's number is RANKS * suit + rank, with ranks from 0.
SUITS, RANKS = ROWS, COLUMNS
ACE, TWO = 0, 1
SPACE = 0

Board = Struct
BOARD = fields(
    card_at=(np.uint8, PLACES),
    reshuffles_left=np.uint8,
    adrift=np.uint8,  # a set of rows: see `pruning`
    top=np.uint8,  # the top rank, which is also the last column and the length of a full run
    move_twos=np.bool_,
    reshuffle_any_time=np.bool_,
    spaces_after_run=np.bool_,
    place_of=(np.uint8, PLACES),  # each ace has a space, and takes the place of the card that fills it
)
# So much of a board tells it from any other in the same game.
KEY_BYTES = 56

# A move is its card's number, plus ROW_STEP for each row down that a 2 is to start.
ROW_STEP = 64
RESHUFFLE = ROW_STEP - 1
MOST_MOVES = ROWS * ROWS + 1

# The first place of each row.
STARTS = sum(1 << start for start in range(0, PLACES, COLUMNS))
# Looking these up is quicker than dividing.
RANK = COLUMN = np.arange(PLACES, dtype=np.int64) % COLUMNS


def padded(decks: ArrayLike, top: int) -> Numbers:
    """Each deck or order of `ROWS * top` cards, spread over all the places."""
    narrow = np.asarray(decks, np.int64).reshape(-1, ROWS * top)
    wide = np.full((len(narrow), PLACES), np.arange(PLACES), np.int64)
    wide[:, top > COLUMN] = narrow
    return wide


def pack_deck(position: Position) -> Numbers:
    aces = iter(ACES)
    return padded([(card or next(aces)).number for card in position.places], position.width)


def pack_orders(position: Position) -> Numbers:
    return padded([card.number for order in position.orders for card in order], position.width)


def pack(rules: MontanaRules, position: Position) -> Board:
    board, (deck,) = blank(BOARD), pack_deck(position)
    board["card_at"], board["place_of"] = np.where(RANK[deck] == ACE, SPACE, deck), deck.argsort()
    board["reshuffles_left"], board["top"] = len(position.orders), rules.top - 1
    for rule in ("move_twos", "reshuffle_any_time", "spaces_after_run"):
        board[rule] = getattr(rules, rule)
    return board


def pack_move(move: Move) -> int:
    return RESHUFFLE if isinstance(move, Reshuffle) else move.card.number + ROW_STEP * (move.row or 0)


def unpack_move(move: int) -> Move:
    row, card = divmod(move, ROW_STEP)
    return Reshuffle() if move == RESHUFFLE else Shift(PACK[card], row if RANK[card] == TWO else None)


def notation(moves: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(unpack_move(move)) for move in moves)


@inlined
def place_of(board: Board, card: int) -> int:
    # An index without a sign needs no check for counting from the end.
    return int(np.int64(board.place_of[np.uint64(card)]))


@inlined
def card_at(board: Board, place: int) -> int:
    return int(np.int64(board.card_at[np.uint64(place)]))


@inlined
def left_of(board: Board, place: int) -> int:
    """The card just before this place in its row, or else SPACE."""
    return card_at(board, place - 1) if COLUMN[place] else SPACE


@inlined
def wanted(board: Board, place: int) -> int:
    """The card that a space here would take, 2s aside, or else SPACE."""
    left = left_of(board, place)
    return left + 1 if (left != SPACE) & (RANK[left] < board.top) else SPACE


@inlined
def run_length(board: Board, start: int) -> int:
    first = card_at(board, start)
    if RANK[first] != TWO:
        return 0
    length = 1
    while length < RANKS - 1 and card_at(board, start + length) == first + length:
        length += 1
    return length


@inlined
def cards_in_order(board: Board) -> int:
    cards = 0
    for start in range(0, PLACES, COLUMNS):
        cards += run_length(board, start)
    return cards


@inlined
def is_won(board: Board) -> bool:
    return bool(card_at(board, board.top) == SPACE and cards_in_order(board) == ROWS * board.top)


@inlined
def is_free_two(board: Board, two: int) -> bool:
    return bool(board.move_twos | (COLUMN[place_of(board, two)] != 0))


@inlined
def shifts_into(board: Board, ace: int) -> int:
    """The legal shifts into an ace's space, as a set of *offers*: its number, plus the suit of any 2."""
    space = place_of(board, ace)
    if COLUMN[space]:
        return (wanted(board, space) != SPACE) << ace
    offered = 0
    for suit in range(SUITS):
        offered |= is_free_two(board, suit * RANKS + TWO) << ace + suit
    return offered


@inlined
def shifts(board: Board) -> int:
    offered = 0
    for ace in range(ACE, PLACES, RANKS):
        offered |= shifts_into(board, ace)
    return offered


@inlined
def may_reshuffle(board: Board) -> bool:
    return bool(board.reshuffles_left > 0 and (board.reshuffle_any_time or not shifts(board)))


@inlined
def move_for(board: Board, offer: int) -> int:
    suit = int(RANK[offer])
    space = place_of(board, offer - suit)
    if COLUMN[space]:
        return card_at(board, space - 1) + 1
    return suit * RANKS + TWO + space // COLUMNS * ROW_STEP


@inlined
def destination(board: Board, move: int) -> int:
    """The place that a shift is aimed at, whether or not it is a space."""
    card = move % ROW_STEP
    return move // ROW_STEP * COLUMNS if RANK[card] == TWO else place_of(board, card - 1) + 1


@inlined
def swap(board: Board, card: int, ace: int) -> None:
    """Move a card to an ace's space. To do so again undoes it."""
    origin, space = place_of(board, card), place_of(board, ace)
    board.card_at[origin], board.card_at[space] = SPACE, card
    board.place_of[np.uint64(ace)], board.place_of[np.uint64(card)] = origin, space


@inlined
def shift(board: Board, move: int) -> tuple[int, int]:
    """Make a legal shift, and give the card and ace that it swapped."""
    card, space, ace = move % ROW_STEP, destination(board, move), 0
    for each in range(ACE, PLACES, RANKS):
        ace += each * (place_of(board, each) == space)
    swap(board, card, ace)
    return card, ace


@inlined
def put(board: Board, card: int, place: int) -> None:
    board.card_at[place], board.place_of[card] = SPACE if RANK[card] == ACE else card, place


@inlined
def locate_cards(board: Board) -> None:
    ace = ACE
    for place in range(PLACES):
        # Without a branch, which would be guessed wrongly at every space.
        card = card_at(board, place)
        board.place_of[np.uint64(card if card != SPACE else ace)] = place
        ace += RANKS * (card == SPACE)


@inner
def reshuffle(board: Board, orders: Numbers) -> None:
    staying = taken = 0  # the cards that are not dealt again, and their places
    for start in range(0, PLACES, COLUMNS):
        run = run_length(board, start)
        staying |= (1 << run) - 1 << card_at(board, start) | board.spaces_after_run << start + ACE
        taken |= (1 << run + board.spaces_after_run) - 1 << start
        if board.spaces_after_run:
            put(board, start + ACE, start + run)
    place = 0
    for turn in range(PLACES):
        card = orders[len(orders) - board.reshuffles_left, turn]
        if RANK[card] <= board.top and not staying >> card & 1:
            while taken >> place & 1 or COLUMN[place] > board.top:
                place += 1
            put(board, card, place)
            place += 1
    board.reshuffles_left -= 1
