"""The exact search, of one deal or of many shuffles of the cards that have not been seen.

Nothing is pruned. A take leads to an earlier stump and a draw to a later point in the deck, so one sweep
in that order settles every position.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.games.pyramid.kernels import packed
from cardprint.games.pyramid.kernels.packed import CARDS, COVERED_PAIR, DRAW, OPEN, Stumps
from cardprint.games.pyramid.rules import TARGET
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Numbers, Struct, inner, kernel

Distances = NDArray[np.int16]

# A distance of this or more means that there is no win.
LOST = 1000
# A word holds one bit for each of 64 shuffles, so they are all searched in one sweep.
WORDS, BITS = 32, 64


@inner
def _settle(stumps: Stumps, deal: Struct, after_take: Distances, after_draw: Distances, stump: int) -> None:
    """Work out one stump's distances from those of the stumps before it."""
    must_take, usable_ranks = False, 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        left, kind, lacking = stumps.leaves[group], stumps.kind[group], TARGET - deal.totals[group]
        if lacking == 0:
            must_take |= kind != COVERED_PAIR
            for dealt in range(stumps.size, CARDS + 1):
                after_take[stump, dealt] = min(after_take[stump, dealt], after_take[left, dealt] + 1)
        elif lacking > 0 and kind == OPEN:
            usable_ranks |= 1 << lacking
            for dealt in range(stumps.size + 1, CARDS + 1):
                if deal.ranks[dealt - 1] == lacking:
                    after_draw[stump, dealt] = min(after_draw[stump, dealt], after_take[left, dealt] + 1)
    for dealt in range(CARDS, stumps.size - 1, -1):
        by_drawing = after_draw[stump, dealt + 1] + 1 if dealt < CARDS else LOST
        if stumps.free_draw or not must_take:
            after_take[stump, dealt] = min(after_take[stump, dealt], by_drawing)
        if not usable_ranks >> deal.ranks[dealt - 1] & 1:
            after_draw[stump, dealt] = after_take[stump, dealt]
        elif stumps.free_draw:
            after_draw[stump, dealt] = min(after_draw[stump, dealt], by_drawing)


@kernel
def solve(stumps: Stumps, deal: Struct, after_take: Distances, after_draw: Distances) -> Numbers:
    """Fill in the fewest moves that win from each position, and give any shortest win. Stump 0 is given."""
    for each in range(1, stumps.count):
        packed.add_up(stumps, deal, each)
        _settle(stumps, deal, after_take, after_draw, each)
    stump, dealt, drawn = int(stumps.count - 1), int(stumps.size), 0
    length = int(after_take[stump, dealt])
    line = np.zeros(np.int64(length if length < LOST else 0), np.int64)
    for played in range(len(line)):
        for index in range(packed.list_moves(stumps, deal, stump, drawn, CARDS - dealt)):
            move = line[played] = deal.moves[index]
            if move != DRAW and after_take[stumps.leaves[move], dealt] == length - played - 1:
                break
        # A draw is listed last, so it is what remains when no take is on a shortest way.
        if line[played] == DRAW:
            drawn, dealt = deal.ranks[dealt], dealt + 1
        else:
            drawn, stump = 0, stumps.leaves[line[played]]
    return line


@inner
def _add_takes(stumps: Stumps, deal: Struct, wins: Numbers, stump: int) -> bool:
    """Add the shuffles that are won by a take, and say whether a draw is allowed instead."""
    may_draw = True
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        if deal.totals[group] == TARGET:
            may_draw &= stumps.kind[group] == COVERED_PAIR
            for draw in range(wins.shape[1]):
                for word in range(WORDS):
                    wins[stump, draw, word] |= wins[stumps.leaves[group], draw, word]
    return may_draw or stumps.free_draw


@inner
def _add_draws(stumps: Stumps, deal: Struct, turns_up: Numbers, wins: Numbers, stump: int) -> None:
    """Add the shuffles that are won by a draw."""
    draws, usable_ranks = turns_up.shape[1], 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        left, lacking = stumps.leaves[group], TARGET - deal.totals[group]
        if lacking > 0 and stumps.kind[group] == OPEN:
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
def sweep(stumps: Stumps, deal: Struct, unseen: Numbers, luck: Dice, wins: Numbers) -> None:
    """Fill in the shuffles that can be won, by stump, by cards drawn and by word. Stump 0 is given."""
    # For each rank and each draw, the shuffles in which it turns up then.
    turns_up = np.zeros((TARGET + 1, len(unseen), WORDS), np.int64)
    for shuffle in range(WORDS * BITS):
        for draw in range(len(unseen)):
            other = draw + below(luck, len(unseen) - draw)
            unseen[draw], unseen[other] = unseen[other], unseen[draw]
            turns_up[unseen[draw], draw, shuffle // BITS] |= 1 << shuffle % BITS
    last = len(wins) - 1
    for stump in range(1, last + 1):
        if not stumps.places[stump] & ~stumps.places[last]:
            packed.add_up(stumps, deal, stump)
            may_draw = _add_takes(stumps, deal, wins, stump)
            if stump == last:
                # The player's own stump counts only what is won by drawing now.
                wins[last, 0] = 0
            if may_draw or stump == last:
                _add_draws(stumps, deal, turns_up, wins, stump)
