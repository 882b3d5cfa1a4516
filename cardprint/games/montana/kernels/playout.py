"""The model players' games, compiled. `player` describes how they play."""

import numpy as np

from cardprint.games.montana.kernels import packed, pupil
from cardprint.games.montana.kernels.packed import COLUMN, PLACES, RANK, RESHUFFLE, ROW_STEP, SPACE, Board
from cardprint.games.montana.kernels.pupil import NOTHING
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.kinds.patience.grading import PUPIL
from cardprint.search.bits import lowest
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Numbers, Struct, fields, inlined, inner, kernel

LONGEST_GAME = 2048

# Styles of play, besides the pupil's. The aimless player makes any move.
ATTENTIVE, CRUDE, AIMLESS = range(3)

# What the attentive player sees in a move.
EXTENDS_RUN = 16
FREES_FRONTIER = 12
KEEPS_SPACE_ALIVE = 6
JOINS_SUCCESSOR = 8
# The most that chance adds.
DOUBT = 12
# Doubt is rolled this much more finely, so that ties are rare.
GRAIN = 64

SEAT = fields(
    style=np.int64,
    trail=pupil.TRAIL,
    # For each move, the cards that a beginner is advised to move first.
    waits_for=(np.int64, ROWS * ROW_STEP),
    # The moves of the last game.
    log=(np.uint8, LONGEST_GAME),
    length=np.int64,
    board=packed.BOARD,
)


@kernel
def play_games(
    decks: Numbers,
    orders: Numbers,
    seat: Struct,
    learnt: pupil.Judgement,
    dice: Dice,
    in_order: Numbers,
    turns: Numbers,
) -> None:
    """Play each deck with its own orders, to fill its row of `in_order` with the cards that end so.

    The games take the rows of `turns` in rotation, for the turn on which each card first moves."""
    board = seat.board
    for deal in range(len(decks)):
        own_orders = orders[deal]
        for game in range(in_order.shape[1]):
            _lay_out(board, decks[deal])
            board.reshuffles_left, row = len(own_orders), game % len(turns)
            homes, planned, moved, turn = _homes(board), NOTHING, 0, 0
            while pupil.frontiers(board, homes):
                if planned != NOTHING:
                    move, planned = planned, NOTHING
                elif seat.style == PUPIL:
                    move, planned = pupil.choose(board, homes, learnt, dice, seat.trail)
                else:
                    move = _choose(seat, dice, homes, moved)
                if move != NOTHING:
                    card, ace = packed.shift(board, move)
                    turns[row, card], moved = min(turns[row, card], turn), moved | 1 << card
                    homes = pupil.homes_after(board, homes, card, ace)
                elif board.reshuffles_left:
                    packed.reshuffle(board, own_orders)
                    move, homes = RESHUFFLE, _homes(board)
                else:
                    break
                seat.log[turn % LONGEST_GAME] = move
                turn += 1
            seat.length, in_order[deal, game] = turn, packed.cards_in_order(board)


@kernel
def first_moves(deck: Numbers, seat: Struct, dice: Dice, moves: Numbers) -> None:
    """Fill `moves` with what as many beginners would do."""
    _lay_out(seat.board, deck)
    for player in range(len(moves)):
        moves[player] = _choose(seat, dice, _homes(seat.board), 0)


@inlined
def _lay_out(board: Board, deck: Numbers) -> None:
    for place in range(PLACES):
        packed.put(board, deck[place], place)


@inner
def _homes(board: Board) -> int:
    homes = 0
    for start in range(0, PLACES, COLUMNS):
        homes |= pupil.homes_in_row(board, start)
    return homes


@inner
def _choose(seat: Struct, dice: Dice, homes: int, moved: int) -> int:
    """The move that appeals most to a beginner, or NOTHING if it may make none."""
    board, best, highest = seat.board, NOTHING, NOTHING
    untried, frontiers = packed.shifts(board), pupil.frontiers(board, homes)
    while untried:
        offer, untried = lowest(untried), untried & untried - 1
        move, ace = packed.move_for(board, offer), offer - RANK[offer]
        if seat.waits_for[move] & ~moved:
            continue
        extends = frontiers >> packed.place_of(board, ace) & 1
        if seat.style == ATTENTIVE:
            appeal = EXTENDS_RUN * extends + _look_ahead(board, move % ROW_STEP, ace, frontiers)
        else:
            appeal = DOUBT * extends * (seat.style == CRUDE)
        appeal = appeal * GRAIN + below(dice, DOUBT * GRAIN)
        if appeal > highest:
            best, highest = move, appeal
    return best


@inlined
def _look_ahead(board: Board, card: int, ace: int, frontiers: int) -> int:
    """What a move leaves, and half of what the move into its space would leave."""
    origin, space = packed.place_of(board, card), packed.place_of(board, ace)
    packed.swap(board, card, ace)
    worth = _space_worth(board, origin, frontiers)
    if COLUMN[space] < board.top and RANK[card] < board.top:
        right = packed.card_at(board, space + 1)
        worth += JOINS_SUCCESSOR * (right == card + 1) + KEEPS_SPACE_ALIVE * (right == SPACE)
    follower = packed.wanted(board, origin)
    if follower != SPACE:
        worth += _space_worth(board, packed.place_of(board, follower), frontiers) // 2
    packed.swap(board, card, ace)
    return worth


@inlined
def _space_worth(board: Board, place: int, frontiers: int) -> int:
    is_live = (COLUMN[place] == 0) | (packed.wanted(board, place) != SPACE)
    return FREES_FRONTIER if frontiers >> place & 1 else KEEPS_SPACE_ALIVE * int(is_live)
