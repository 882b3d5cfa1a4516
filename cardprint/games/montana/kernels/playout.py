"""The model players' games, compiled. `player` describes how they play."""

from cardprint.games.montana.kernels import pupil
from cardprint.games.montana.kernels.tabletop import (
    ACE,
    CARD_AT,
    COLUMN,
    FRONTIER,
    NOTHING,
    PLACE_OF,
    PLACES,
    RANK,
    ROW,
    Numbers,
    Tabletop,
    advance_frontiers,
    last,
    lay_out,
    movers,
    reshuffle,
    swap,
    wanted,
)
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.kinds.patience.grading import PUPIL
from cardprint.search.bits import lowest
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, inner, kernel

RESHUFFLE = -2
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


@kernel
def play_games(
    decks: Numbers,
    orders: Numbers,
    after_run: bool,
    style: int,
    learnt: pupil.Judgement,
    games: int,
    dice: Dice,
    tabletop: Tabletop,
    trail: Numbers,
    log: Numbers,
    wins: Numbers,
) -> int:
    """Play each deck with its own orders and add up its `wins`. Returns the last game's length in `log`."""
    length = 0
    for deal in range(len(decks)):
        for _ in range(games):
            lay_out(tabletop, decks[deal])
            length = reshuffles = 0
            planned = NOTHING
            while True:
                if advance_frontiers(tabletop) == ROWS * last(tabletop):
                    wins[deal] += 1
                    break
                if planned != NOTHING:
                    move, planned = planned, NOTHING
                elif style == PUPIL:
                    move, planned = pupil.choose(tabletop, learnt, dice, trail)
                else:
                    move = _choose(tabletop, style, dice, 0, 0)
                if move != NOTHING:
                    swap(tabletop, move // PLACES, move % PLACES)
                elif reshuffles < orders.shape[1]:
                    reshuffle(tabletop, orders[deal, reshuffles], after_run)
                    reshuffles += 1
                    move = RESHUFFLE
                else:
                    break
                log[length % LONGEST_GAME] = move
                length += 1
    return length


@kernel
def follow_advice(
    deck: Numbers,
    staying: int,
    wrong_rows: int,
    waits: Numbers,
    dice: Dice,
    tabletop: Tabletop,
    in_order: Numbers,
    turns: Numbers,
) -> None:
    """Attentive games with no reshuffle, which end when only forbidden moves are left. Each of `waits` is a
    card and the one that must move first. Fills in each game's cards `in_order`, and the `turns` on which
    cards first moved."""
    for game in range(len(in_order)):
        lay_out(tabletop, deck)
        moved = turn = 0
        while True:
            in_order[game] = advance_frontiers(tabletop)
            held = staying
            for wait in range(len(waits)):
                held |= (~moved >> waits[wait, 1] & 1) << waits[wait, 0]
            move = _choose(tabletop, ATTENTIVE, dice, held, wrong_rows)
            if move == NOTHING:
                break
            card = move // PLACES
            swap(tabletop, card, move % PLACES)
            turns[game, card] = min(turns[game, card], turn)
            moved |= 1 << card
            turn += 1


@kernel
def first_moves(deck: Numbers, dice: Dice, tabletop: Tabletop, moves: Numbers) -> None:
    """Fill `moves` with what as many attentive players would do."""
    lay_out(tabletop, deck)
    advance_frontiers(tabletop)
    for player in range(len(moves)):
        moves[player] = _choose(tabletop, ATTENTIVE, dice, 0, 0)


@inner
def _choose(tabletop: Tabletop, style: int, dice: Dice, held: int, wrong_rows: int) -> int:
    """The move that appeals most, or NOTHING when stuck. `held` has a bit for each card that may not move,
    and `wrong_rows` one at a 2's number plus each row that it may not start."""
    best = highest = NOTHING
    for ace in range(0, PLACES, COLUMNS):
        space = tabletop[PLACE_OF, ace]
        cards = movers(tabletop, space) & ~held
        if COLUMN[space] == 0:
            cards &= ~(wrong_rows >> ROW[space])
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if style == ATTENTIVE:
                appeal = _look_ahead(tabletop, card, space) * GRAIN
            else:
                appeal = DOUBT * GRAIN * (style == CRUDE and _is_frontier(tabletop, space))
            appeal += below(dice, DOUBT * GRAIN)
            if appeal > highest:
                best, highest = card * PLACES + space, appeal
    return best


# These two join tests with & and |: around a branch, Numba would count references to the tabletop.
@inlined
def _is_frontier(tabletop: Tabletop, place: int) -> bool:
    return bool((tabletop[FRONTIER, ROW[place]] == place) & (COLUMN[place] < last(tabletop)))


@inlined
def _look_ahead(tabletop: Tabletop, card: int, space: int) -> int:
    """What a move does, and half of what the move into the space that it leaves would do."""
    worth = EXTENDS_RUN * _is_frontier(tabletop, space)
    origin = tabletop[PLACE_OF, card]
    swap(tabletop, card, space)
    if COLUMN[space] < last(tabletop) and RANK[card] < last(tabletop):
        right = tabletop[CARD_AT, space + 1]
        worth += JOINS_SUCCESSOR * (right == card + 1) + KEEPS_SPACE_ALIVE * (RANK[right] == ACE)
    worth += _space_worth(tabletop, origin)
    follower = wanted(tabletop, origin) if COLUMN[origin] > 0 else NOTHING
    if follower != NOTHING:
        worth += _space_worth(tabletop, tabletop[PLACE_OF, follower]) // 2
    swap(tabletop, card, origin)
    return worth


@inlined
def _space_worth(tabletop: Tabletop, place: int) -> int:
    is_live = (COLUMN[place] == 0) | (wanted(tabletop, place) != NOTHING)
    return FREES_FRONTIER if _is_frontier(tabletop, place) else KEEPS_SPACE_ALIVE * is_live
