"""The exact search, of one deal or of many shuffles of the cards that have not been seen.

Nothing is pruned. A take leads to an earlier stump and a draw to a later point in the deck, so one sweep
in that order settles every position.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.games.pyramid.kernels.packed import (
    CARDS,
    COVERED_PAIR,
    DRAW,
    KIND,
    LEAVES,
    OPEN,
    Numbers,
    Stumps,
    add_up,
    list_moves,
)
from cardprint.games.pyramid.rules import TARGET
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner, kernel

Distances = NDArray[np.int16]

# A distance of this or more means that there is no win.
LOST = 1000
# A word holds one bit for each of 64 shuffles, so they are all searched in one sweep.
WORDS, BITS = 32, 64


@inner
def _settle(
    stumps: Stumps, ranks: Numbers, totals: Numbers, after_take: Distances, after_draw: Distances, stump: int
) -> None:
    """Work out one stump's distances from those of the stumps before it."""
    must_take, usable_ranks = False, 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        left, kind, lacking = stumps.groups[group, LEAVES], stumps.groups[group, KIND], TARGET - totals[group]
        if lacking == 0:
            must_take |= kind != COVERED_PAIR
            for dealt in range(stumps.size, CARDS + 1):
                after_take[stump, dealt] = min(after_take[stump, dealt], after_take[left, dealt] + 1)
        elif lacking > 0 and kind == OPEN:
            usable_ranks |= 1 << lacking
            for dealt in range(stumps.size + 1, CARDS + 1):
                if ranks[dealt - 1] == lacking:
                    after_draw[stump, dealt] = min(after_draw[stump, dealt], after_take[left, dealt] + 1)
    for dealt in range(CARDS, stumps.size - 1, -1):
        by_drawing = after_draw[stump, dealt + 1] + 1 if dealt < CARDS else LOST
        if stumps.free_draw or not must_take:
            after_take[stump, dealt] = min(after_take[stump, dealt], by_drawing)
        if not usable_ranks >> ranks[dealt - 1] & 1:
            after_draw[stump, dealt] = after_take[stump, dealt]
        elif stumps.free_draw:
            after_draw[stump, dealt] = min(after_draw[stump, dealt], by_drawing)


@kernel
def solve(
    stumps: Stumps,
    ranks: Numbers,
    totals: Numbers,
    after_take: Distances,
    after_draw: Distances,
    moves: Numbers,
    line: Numbers,
) -> None:
    """Fill in the fewest moves that win from each position, and any shortest win. Stump 0 is given."""
    add_up(stumps.groups, ranks, totals)
    for stump in range(1, len(stumps.places)):
        _settle(stumps, ranks, totals, after_take, after_draw, stump)
    stump, dealt, drawn = len(stumps.places) - 1, stumps.size, 0
    length = int(after_take[stump, dealt])
    for played in range(length if length < LOST else 0):
        for index in range(list_moves(stumps, totals, stump, drawn, CARDS - dealt, moves)):
            move = line[played] = moves[index]
            if move != DRAW and after_take[stumps.groups[move, LEAVES], dealt] == length - played - 1:
                break
        # A draw is listed last, so it is what remains when no take is on a shortest way.
        if line[played] == DRAW:
            drawn, dealt = ranks[dealt], dealt + 1
        else:
            drawn, stump = 0, stumps.groups[line[played], LEAVES]


@inner
def _shuffle(unseen: Numbers, luck: Dice, turns_up: Numbers) -> None:
    """Mark, for each rank and each draw, the shuffles in which it turns up then."""
    for shuffle in range(WORDS * BITS):
        for draw in range(len(unseen)):
            other = draw + below(luck, len(unseen) - draw)
            unseen[draw], unseen[other] = unseen[other], unseen[draw]
            turns_up[unseen[draw], draw, shuffle // BITS] |= 1 << shuffle % BITS


@inner
def _add_takes(stumps: Stumps, totals: Numbers, wins: Numbers, stump: int) -> bool:
    """Add the shuffles that are won by a take, and say whether a draw is allowed instead."""
    may_draw = True
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        if totals[group] == TARGET:
            may_draw &= stumps.groups[group, KIND] == COVERED_PAIR
            for draw in range(wins.shape[1]):
                for word in range(WORDS):
                    wins[stump, draw, word] |= wins[stumps.groups[group, LEAVES], draw, word]
    return may_draw or stumps.free_draw


@inner
def _add_draws(stumps: Stumps, totals: Numbers, turns_up: Numbers, wins: Numbers, stump: int) -> None:
    """Add the shuffles that are won by a draw."""
    groups, draws, usable_ranks = stumps.groups, turns_up.shape[1], 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        left, lacking = groups[group, LEAVES], TARGET - totals[group]
        if lacking > 0 and groups[group, KIND] == OPEN:
            usable_ranks |= 1 << lacking
            for draw in range(draws):
                for word in range(WORDS):
                    wins[stump, draw, word] |= turns_up[lacking, draw, word] & wins[left, draw + 1, word]
    for draw in range(draws - 1, -1, -1):
        for rank in range(1, TARGET + 1):
            if stumps.free_draw or not usable_ranks >> rank & 1:
                for word in range(WORDS):
                    wins[stump, draw, word] |= turns_up[rank, draw, word] & wins[stump, draw + 1, word]


@kernel
def sweep(
    stumps: Stumps,
    pyramid: Numbers,
    unseen: Numbers,
    luck: Dice,
    totals: Numbers,
    turns_up: Numbers,
    wins: Numbers,
) -> None:
    """Fill in the shuffles that can be won, by stump, by cards drawn and by word. Stump 0 is given."""
    add_up(stumps.groups, pyramid, totals)
    _shuffle(unseen, luck, turns_up)
    last = len(wins) - 1
    for stump in range(1, last):
        if not stumps.places[stump] & ~stumps.places[last] and _add_takes(stumps, totals, wins, stump):
            _add_draws(stumps, totals, turns_up, wins, stump)
    # The player's own stump counts only what is won by drawing now.
    _add_takes(stumps, totals, wins, last)
    for word in range(WORDS):
        wins[last, 0, word] = 0
    _add_draws(stumps, totals, turns_up, wins, last)
