"""The pupil's games. It takes a 13 whenever there is one, and chooses by what its techniques weigh.

Of the deck it knows only which ranks have not been seen yet.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.pyramid.kernels.packed import CARDS, LONGEST_GAME, MOST_MOVES, list_moves
from cardprint.games.pyramid.kernels.playout import NO_MOVE
from cardprint.games.pyramid.kernels.shapes import DRAW, KIND, LAST, LEAVES, OPEN, REST, Numbers, Shapes
from cardprint.games.pyramid.lessons import (
    FORESIGHT,
    HIGH_CARDS,
    LOWEST_HIGH,
    LOWEST_NEEDY,
    UNCOVERED,
    UNPARTNERED,
    USEFUL_DRAWS,
    WAVER,
)
from cardprint.games.pyramid.rules import TARGET
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, kernel

Weights = NDArray[np.float64]

SUITS = 4
# What a 13 that follows without a draw is worth, since it spends no card of the deck.
FREE_TAKE = 3.0
# A card with no partner left anywhere is this much worse again than one that merely has to wait.
SCARCITY = 4


class Mind(NamedTuple):
    """What the pupil has learnt, and the arrays in which it follows a game."""

    weights: Weights
    covers: Numbers  # for each place, a bit for each place that lies on it
    apart: Numbers  # for each place, a bit for each place whose card can never go with its own
    totals: Numbers
    places_of: Numbers  # for each rank, a bit for each place that it was dealt to
    unseen: Numbers  # for each rank, how many are in the deck
    moves: Numbers
    line: Numbers  # the moves of the last game, and then NO_MOVE


class Start(NamedTuple):
    """`dealt` counts the pyramid's cards and those drawn. `drawn` is the rank that waits, or 0."""

    shape: int
    dealt: int
    drawn: int


def new_mind(shapes: Shapes, weights: Weights, covers: Numbers, apart: Numbers) -> Mind:
    lengths = (len(shapes.groups), TARGET + 1, TARGET + 1, MOST_MOVES, LONGEST_GAME + 1)
    return Mind(weights, covers, apart, *(np.zeros(length, np.int64) for length in lengths))


@inlined
def _add_up(shapes: Shapes, ranks: Numbers, totals: Numbers, shape: int) -> int:
    """Fill in the totals of one shape's groups, since a game meets few shapes.

    The result has a bit for each rank that would make 13 there, and bit 0 if a 13 is there already.
    """
    groups, wanted = shapes.groups, 0
    for group in range(shapes.first_group[shape], shapes.first_group[shape + 1]):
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
def _worth(shapes: Shapes, ranks: Numbers, mind: Mind, shape: int) -> float:
    weights, standing = mind.weights, shapes.places[shape]
    if not shape:
        return 1000.0
    worth = weights[USEFUL_DRAWS] * _useful_share(mind, _add_up(shapes, ranks, mind.totals, shape))
    for place in range(shapes.size):
        if not standing >> place & 1:
            continue
        rank = ranks[place]
        worth += weights[UNCOVERED] * (not standing & mind.covers[place])
        if LOWEST_NEEDY <= rank < TARGET:
            partners = mind.places_of[TARGET - rank] & standing
            worth -= weights[HIGH_CARDS] * (rank >= LOWEST_HIGH)
            if not partners & ~mind.apart[place]:
                # It has to wait for the deck, which is worse the fewer partners the deck has left.
                risk = 1 + SCARCITY / (1 + mind.unseen[TARGET - rank])
                worth -= weights[UNPARTNERED] * risk
    return float(worth)


@inlined
def _appeal(shapes: Shapes, ranks: Numbers, mind: Mind, take: int) -> float:
    """With foresight it also tries the two 13s that could follow without a draw."""
    groups, first = shapes.groups, shapes.first_group
    shape = groups[take, LEAVES]
    at_once, ahead = _worth(shapes, ranks, mind, shape), -np.inf
    if not mind.weights[FORESIGHT]:
        return at_once
    for second in range(first[shape], first[shape + 1]):
        if mind.totals[second] == TARGET:
            left, furthest = groups[second, LEAVES], -np.inf
            _add_up(shapes, ranks, mind.totals, left)
            for third in range(first[left], first[left + 1]):
                if mind.totals[third] == TARGET:
                    furthest = max(furthest, FREE_TAKE + _worth(shapes, ranks, mind, groups[third, LEAVES]))
            ahead = max(
                ahead, FREE_TAKE + (furthest if furthest > -np.inf else _worth(shapes, ranks, mind, left))
            )
    return at_once + mind.weights[FORESIGHT] * (ahead - at_once) if ahead > -np.inf else at_once


@inlined
def _chosen(shapes: Shapes, ranks: Numbers, mind: Mind, shape: int, drawn: int, dice: Dice) -> int:
    """One of the takes. With no deck to draw from, they are all the moves that are listed."""
    count = list_moves(shapes, mind.totals, shape, drawn, 0, mind.moves)
    take, keenest = mind.moves[0], -np.inf
    for index in range(count if count > 1 else 0):
        keenness = _appeal(shapes, ranks, mind, mind.moves[index]) + WAVER * below(dice, 1000) / 1000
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
def _wins(shapes: Shapes, ranks: Numbers, mind: Mind, start: Start, dice: Dice) -> bool:
    (shape, dealt, drawn), played = start, 0
    _look(ranks, shapes.size, dealt, mind)
    wanted = _add_up(shapes, ranks, mind.totals, shape)
    while shape:
        move = _chosen(shapes, ranks, mind, shape, drawn, dice) if wanted & (1 | 1 << drawn) else DRAW
        if move == DRAW and dealt == CARDS:
            break
        mind.line[played] = move
        played += 1
        if move == DRAW:
            drawn, dealt = ranks[dealt], dealt + 1
            mind.unseen[drawn] -= 1
        else:
            drawn, shape = 0, shapes.groups[move, LEAVES]
            wanted = _add_up(shapes, ranks, mind.totals, shape)
    mind.line[played] = NO_MOVE
    return not shape


@kernel
def play_games(
    shapes: Shapes, deals: Numbers, mind: Mind, start: Start, games: int, dice: Dice, wins: Numbers
) -> None:
    """Count the wins in `games` games of each deal, which is a row of ranks."""
    for deal in range(len(deals)):
        for _ in range(games):
            wins[deal] += _wins(shapes, deals[deal], mind, start, dice)
