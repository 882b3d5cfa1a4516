"""The beginner's games. It chooses from the pyramid and the cards already drawn, and nothing else."""

from typing import NamedTuple

from cardprint.games.pyramid.kernels.packed import (
    CARDS,
    DRAW,
    LAST,
    LEAVES,
    NO_MOVE,
    PLACES,
    REST,
    UNCOVERS,
    Numbers,
    Stumps,
    add_up,
    list_moves,
)
from cardprint.games.pyramid.rules import TARGET
from cardprint.games.pyramid.sight import LOWEST_NEEDY
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner, kernel

# The beginner is the attentive one. The others stand for people with simpler habits: taking any
# cards that make 13, or as many cards as they can.
ATTENTIVE, AIMLESS, GREEDY = 0, 1, 2

# What the attentive player likes about a take. A draw is worth 0.
PER_CARD = 4
PER_CARD_UNCOVERED = 3
PER_PARTNER_GONE = 2  # of a high card that it takes: the fewer are left, the harder that card is to shift
PER_PARTNER_SPENT = -2  # a low card that a high card in the pyramid could have used
FOR_A_KING = 12
# It adds a random amount below this to each move, so that close calls go either way.
WHIM = 14


class Desk(NamedTuple):
    """The arrays that games are played in."""

    totals: Numbers
    moves: Numbers
    gone: Numbers  # for each rank, how many have been drawn or taken
    standing: Numbers  # for each rank, how many are in the pyramid
    line: Numbers  # the moves of the last game, and then NO_MOVE
    best_line: Numbers  # likewise, of the won game that owed least to whims
    advice: Numbers  # rows of a card and the only 13 for it, with a bit for each card in dealing order


@inner
def _appeal(groups: Numbers, ranks: Numbers, gone: Numbers, standing: Numbers, move: int, style: int) -> int:
    appeal = PER_CARD_UNCOVERED * int(groups[move, UNCOVERS]) * (style == ATTENTIVE)
    group = move
    while group:
        rank, group = ranks[groups[group, LAST]], groups[group, REST]
        appeal += WHIM if style == GREEDY else PER_CARD
        if style == GREEDY:
            continue
        if rank == TARGET:
            appeal += FOR_A_KING
        elif rank >= LOWEST_NEEDY:
            appeal += PER_PARTNER_GONE * gone[TARGET - rank]
        elif standing[TARGET - rank]:
            appeal += PER_PARTNER_SPENT
    return WHIM * (move != DRAW) if style == AIMLESS else appeal


@inner
def _keep_advised(groups: Numbers, desk: Desk, count: int, held: int) -> int:
    """Drop the moves that go against the advice, and count the rest. `held` is the drawn card's bit, or 0."""
    kept = 0
    for index in range(count):
        move = desk.moves[index]
        taken = groups[move, PLACES] | (held if desk.totals[move] < TARGET else 0)
        obeys = True
        for item in range(len(desk.advice)):
            obeys &= not (taken | held) & desk.advice[item, 0] or taken == desk.advice[item, 1]
        desk.moves[kept] = move
        kept += obeys
    return kept


@inner
def _play(stumps: Stumps, ranks: Numbers, desk: Desk, style: int, dice: Dice) -> int:
    """Play one game. For a win, give the appeal that its whims passed up; for a loss, -1."""
    groups, (totals, moves, gone, standing, line, _, advice) = stumps.groups, desk
    for rank in range(TARGET + 1):
        gone[rank] = standing[rank] = 0
    for place in range(stumps.size):
        standing[ranks[place]] += 1
    stump, dealt = len(stumps.places) - 1, stumps.size
    drawn = played = passed_up = 0
    while stump:
        count = list_moves(stumps, totals, stump, drawn, CARDS - dealt, moves)
        if len(advice):
            count = _keep_advised(groups, desk, count, 1 << dealt - 1 if drawn else 0)
        if not count:
            break
        move = moves[0]
        if count > 1:
            best = chosen = keenest = 0
            for index in range(count):
                appeal = _appeal(groups, ranks, gone, standing, moves[index], style)
                # Counting in hundredths makes ties, which would favour the first move, rare.
                keenness = 100 * appeal + 1 + below(dice, 100 * WHIM)
                best = max(best, appeal)
                if keenness > keenest:
                    move, chosen, keenest = moves[index], appeal, keenness
            passed_up += best - chosen
        line[played] = move
        played += 1
        if move == DRAW:
            drawn, dealt = ranks[dealt], dealt + 1
            gone[drawn] += 1
        else:
            drawn, stump = 0, groups[move, LEAVES]
            while move:
                rank, move = ranks[groups[move, LAST]], groups[move, REST]
                gone[rank] += 1
                standing[rank] -= 1
    line[played] = NO_MOVE
    return -1 if stump else passed_up


@kernel
def play_games(
    stumps: Stumps, deals: Numbers, desk: Desk, style: int, games: int, dice: Dice, wins: Numbers
) -> None:
    """Count the wins in `games` games of each deal, which is a row of ranks."""
    for deal in range(len(deals)):
        add_up(stumps.groups, deals[deal], desk.totals)
        least = 0
        for _ in range(games):
            passed_up = _play(stumps, deals[deal], desk, style, dice)
            if passed_up < 0:
                continue
            if not wins[deal] or passed_up < least:
                least = passed_up
                for played in range(len(desk.line)):
                    desk.best_line[played] = desk.line[played]
            wins[deal] += 1
