"""The model players' games. They choose from the pyramid and the cards already drawn, and nothing else.

The pupil takes a 13 whenever there is one. A beginner may pass one up, where the rules allow.
"""

import numpy as np

from cardprint.games.pyramid.kernels import packed, pupil
from cardprint.games.pyramid.kernels.packed import CARDS, DRAW, Stumps
from cardprint.games.pyramid.rules import TARGET
from cardprint.games.pyramid.sight import LOWEST_NEEDY
from cardprint.kinds.patience.grading import PUPIL
from cardprint.search.bits import how_many
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Numbers, Struct, fields, inlined, inner, kernel

# The beginner is the attentive one. The others stand for people with simpler habits: taking any
# cards that make 13, or as many cards as they can.
ATTENTIVE, AIMLESS, GREEDY = 0, 1, 2

# What the attentive player likes about a take. A draw is worth 0.
PER_CARD = 4
PER_CARD_UNCOVERED = 3
PER_PARTNER_GONE = 2  # of a high card that it takes: the fewer are left, the harder that card is to shift
PER_PARTNER_SPENT = -2  # a low card that a high card in the pyramid could have used
FOR_A_KING = 12
# A random amount below these is added to each move, so that close calls go either way.
WHIM, PUPILS_WHIM = 14, 2.0
SUITS = 4

MIND = fields(
    deal=packed.DEAL,
    style=np.int64,
    weights=(np.float64, len(pupil.WEIGHED)),
    # Where its games start. `dealt` counts the pyramid's cards and those drawn. `drawn` is a rank, or 0.
    stump=np.int64,
    dealt=np.int64,
    drawn=np.int64,
    places_of=(np.int64, TARGET + 1),  # for each rank, a bit for each place that it was dealt to
    unseen=(np.int64, TARGET + 1),  # for each rank, how many are in the deck
    # The last game: its moves, and the appeal that a beginner's whims passed up.
    line=(np.int64, CARDS),
    length=np.int64,
    passed_up=np.int64,
)


@kernel
def play_games(
    stumps: Stumps, deals: Numbers, mind: Struct, advice: Numbers, games: int, dice: Dice
) -> Numbers:
    """The wins in `games` games of each deal, which is a row of ranks.

    A row of `advice` is a card and the only 13 for it, with a bit for each card in dealing order."""
    wins = np.zeros(len(deals), np.int64)
    for deal in range(len(deals)):
        for place in range(CARDS):
            mind.deal.ranks[place] = deals[deal, place]
        for _ in range(games):
            wins[deal] += _wins(stumps, mind, advice, dice)
    return wins


@inlined
def _wins(stumps: Stumps, mind: Struct, advice: Numbers, dice: Dice) -> bool:
    stump, dealt, drawn = mind.stump, mind.dealt, mind.drawn
    mind.length = mind.passed_up = 0
    _look(mind, stumps.size)
    wanted = packed.add_up(stumps, mind.deal, stump)
    while stump:
        mind.deal.moves[0], count = DRAW, int(dealt < CARDS)
        if wanted & (1 | 1 << drawn):
            in_deck = 0 if mind.style == PUPIL else CARDS - dealt
            count = packed.list_moves(stumps, mind.deal, stump, drawn, in_deck)
        if len(advice):
            count = _keep_advised(stumps, mind, advice, count, 1 << dealt - 1 if drawn else 0)
        if not count:
            return False
        move = _chosen(stumps, mind, stump, count, dice) if count > 1 else mind.deal.moves[0]
        mind.line[mind.length] = move
        mind.length += 1
        if move == DRAW:
            drawn, dealt = mind.deal.ranks[dealt], dealt + 1
            mind.unseen[drawn] -= 1
        else:
            drawn, stump = 0, stumps.leaves[move]
            wanted = packed.add_up(stumps, mind.deal, stump)
    return True


@inlined
def _look(mind: Struct, size: int) -> None:
    """Take in the cards that have been face up."""
    for rank in range(TARGET + 1):
        mind.unseen[rank], mind.places_of[rank] = SUITS, 0
    for place in range(mind.dealt):
        mind.unseen[mind.deal.ranks[place]] -= 1
        mind.places_of[mind.deal.ranks[place]] |= (place < size) << place


@inlined
def _keep_advised(stumps: Stumps, mind: Struct, advice: Numbers, count: int, held: int) -> int:
    """Drop the moves that go against the advice, and count the rest. `held` is the drawn card's bit, or 0."""
    kept = 0
    for index in range(count):
        move = mind.deal.moves[index]
        taken = stumps.takes[move] | (held if mind.deal.totals[move] < TARGET else 0)
        obeys = True
        for item in range(len(advice)):
            obeys &= not (taken | held) & advice[item, 0] or taken == advice[item, 1]
        mind.deal.moves[kept] = move
        kept += obeys
    return kept


@inner
def _chosen(stumps: Stumps, mind: Struct, stump: int, count: int, dice: Dice) -> int:
    """One of the moves that have been listed."""
    move, keenest = DRAW, -np.inf
    appeal = best = chosen = 0
    for index in range(count):
        option = mind.deal.moves[index]
        if mind.style == PUPIL:
            keenness = pupil.appeal(stumps, mind, option) + PUPILS_WHIM * below(dice, 1000) / 1000
        else:
            appeal = _appeal(stumps, mind, stumps.places[stump], option)
            # Counting in hundredths makes ties, which would favour the first move, rare.
            keenness = 100 * appeal + below(dice, 100 * WHIM)
        best = max(best, appeal)
        if keenness > keenest:
            move, chosen, keenest = option, appeal, keenness
    mind.passed_up += best - chosen
    return move


@inlined
def _appeal(stumps: Stumps, mind: Struct, standing: int, move: int) -> int:
    """What a move is worth to a beginner. `standing` has a bit for each place that still has its card."""
    if mind.style == AIMLESS:
        return WHIM * (move != DRAW)
    if mind.style == GREEDY:
        return WHIM * how_many(stumps.takes[move])
    appeal = PER_CARD_UNCOVERED * int(stumps.uncovers[move])
    while move:
        rank, move = mind.deal.ranks[stumps.last[move]], stumps.rest[move]
        partners = how_many(mind.places_of[TARGET - rank] & standing)
        appeal += PER_CARD
        if rank == TARGET:
            appeal += FOR_A_KING
        elif rank >= LOWEST_NEEDY:
            appeal += PER_PARTNER_GONE * (SUITS - mind.unseen[TARGET - rank] - partners)
        elif partners:
            appeal += PER_PARTNER_SPENT
    return appeal
