"""The pupil's games. It takes a 13 whenever there is one, and chooses by what its techniques weigh.

Of the deck it knows only which ranks have not been seen yet.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.pyramid.kernels.packed import (
    CARDS,
    DRAW,
    KIND,
    LAST,
    LEAVES,
    NO_MOVE,
    OPEN,
    REST,
    Numbers,
    Stumps,
    list_moves,
)
from cardprint.games.pyramid.rules import TARGET
from cardprint.games.pyramid.sight import LOWEST_HIGH, LOWEST_NEEDY
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, kernel

Weights = NDArray[np.float64]

# The technique behind each of the pupil's weights. All but foresight weigh what a take leaves behind.
WEIGHED = "uncover-the-most", "know-what-to-wait-for", "high-cards-first", "count-the-partners", "look-ahead"
UNCOVERED, USEFUL_DRAWS, HIGH_CARDS, UNPARTNERED, FORESIGHT = range(len(WEIGHED))
# A random amount below this is added to each take, so that close calls go either way.
WAVER = 2.0
SUITS = 4
# What a 13 that follows without a draw is worth, since it spends no card of the deck.
FREE_TAKE = 3.0
# A card with no partner left anywhere is this much worse again than one that merely has to wait.
SCARCITY = 4


class Mind(NamedTuple):
    """What the pupil has learnt, and the arrays in which it follows a game."""

    weights: Weights
    places_of: Numbers  # for each rank, a bit for each place that it was dealt to
    unseen: Numbers  # for each rank, how many are in the deck
    totals: Numbers
    moves: Numbers
    line: Numbers  # the moves of the last game, and then NO_MOVE


class Start(NamedTuple):
    """`dealt` counts the pyramid's cards and those drawn. `drawn` is the rank that waits, or 0."""

    stump: int
    dealt: int
    drawn: int


@inlined
def _add_up(stumps: Stumps, ranks: Numbers, totals: Numbers, stump: int) -> int:
    """Fill in the totals of one stump's groups, since a game meets few stumps.

    The result has a bit for each rank that would make 13 there, and bit 0 if a 13 is there already.
    """
    groups, wanted = stumps.groups, 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        totals[group] = total = totals[groups[group, REST]] + ranks[groups[group, LAST]]
        if total == TARGET or (total < TARGET and groups[group, KIND] == OPEN):
            wanted |= 1 << TARGET - total
    return wanted


@inlined
def _useful_share(mind: Mind, wanted: int) -> float:
    useful = unseen = 0
    for rank in range(1, TARGET + 1):
        unseen += mind.unseen[rank]
        useful += mind.unseen[rank] * (wanted >> rank & 1)
    return useful / max(unseen, 1)


@inlined
def _worth(stumps: Stumps, ranks: Numbers, mind: Mind, stump: int) -> float:
    weights, standing = mind.weights, stumps.places[stump]
    worth = weights[USEFUL_DRAWS] * _useful_share(mind, _add_up(stumps, ranks, mind.totals, stump))
    for place in range(stumps.size):
        if not standing >> place & 1:
            continue
        rank = ranks[place]
        worth += weights[UNCOVERED] * (not standing & stumps.covers[place])
        if LOWEST_NEEDY <= rank < TARGET:
            partners = mind.places_of[TARGET - rank] & standing
            worth -= weights[HIGH_CARDS] * (rank >= LOWEST_HIGH) * stumps.holds[place]
            if not partners & ~stumps.apart[place]:
                # It has to wait for the deck, which is worse the fewer partners the deck has left.
                risk = 1 + SCARCITY / (1 + mind.unseen[TARGET - rank])
                worth -= weights[UNPARTNERED] * risk
    return float(worth) if stump else 1000.0


@inlined
def _appeal(stumps: Stumps, ranks: Numbers, mind: Mind, take: int) -> float:
    """What a take is worth. With foresight the pupil also tries the two 13s that could follow it."""
    groups, first = stumps.groups, stumps.first_group
    stump = groups[take, LEAVES]
    at_once, ahead = _worth(stumps, ranks, mind, stump), -np.inf
    if not mind.weights[FORESIGHT]:
        return at_once
    for second in range(first[stump], first[stump + 1]):
        if mind.totals[second] == TARGET:
            left, furthest = groups[second, LEAVES], -np.inf
            _add_up(stumps, ranks, mind.totals, left)
            for third in range(first[left], first[left + 1]):
                if mind.totals[third] == TARGET:
                    furthest = max(furthest, FREE_TAKE + _worth(stumps, ranks, mind, groups[third, LEAVES]))
            ahead = max(
                ahead, FREE_TAKE + (furthest if furthest > -np.inf else _worth(stumps, ranks, mind, left))
            )
    return at_once + mind.weights[FORESIGHT] * (ahead - at_once) if ahead > -np.inf else at_once


@inlined
def _chosen(stumps: Stumps, ranks: Numbers, mind: Mind, count: int, dice: Dice) -> int:
    """One of the takes that have been listed."""
    take, keenest = mind.moves[0], -np.inf
    for index in range(count):
        keenness = _appeal(stumps, ranks, mind, mind.moves[index]) + WAVER * below(dice, 1000) / 1000
        if keenness > keenest:
            take, keenest = mind.moves[index], keenness
    return int(take)


@inlined
def _look(ranks: Numbers, size: int, dealt: int, mind: Mind) -> None:
    """Take in the cards that have been face up."""
    for rank in range(TARGET + 1):
        mind.unseen[rank], mind.places_of[rank] = SUITS, 0
    for place in range(dealt):
        mind.unseen[ranks[place]] -= 1
        if place < size:
            mind.places_of[ranks[place]] |= 1 << place


@inlined
def _wins(stumps: Stumps, ranks: Numbers, mind: Mind, start: Start, dice: Dice) -> bool:
    (stump, dealt, drawn), played = start, 0
    _look(ranks, stumps.size, dealt, mind)
    wanted = _add_up(stumps, ranks, mind.totals, stump)
    while stump:
        move = DRAW
        if wanted & (1 | 1 << drawn):
            # With no deck to draw from, only takes are listed.
            count = list_moves(stumps, mind.totals, stump, drawn, 0, mind.moves)
            move = _chosen(stumps, ranks, mind, count, dice) if count > 1 else mind.moves[0]
        if move == DRAW and dealt == CARDS:
            break
        mind.line[played] = move
        played += 1
        if move == DRAW:
            drawn, dealt = ranks[dealt], dealt + 1
            mind.unseen[drawn] -= 1
        else:
            drawn, stump = 0, stumps.groups[move, LEAVES]
            wanted = _add_up(stumps, ranks, mind.totals, stump)
    mind.line[played] = NO_MOVE
    return not stump


@kernel
def play_games(
    stumps: Stumps, deals: Numbers, mind: Mind, start: Start, games: int, dice: Dice, wins: Numbers
) -> None:
    """Count the wins in `games` games of each deal, which is a row of ranks."""
    for deal in range(len(deals)):
        for _ in range(games):
            wins[deal] += _wins(stumps, deals[deal], mind, start, dice)
