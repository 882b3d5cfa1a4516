"""Finding shuffles of a level: many play a few games each, and the promising ones play more."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from cardprint.core.cards import PACK
from cardprint.core.chance import purpose_key
from cardprint.core.levels import Level
from cardprint.games.pyramid.deals import SHUFFLE_STREAM
from cardprint.games.pyramid.kernels.packed import CARDS, ranks_of
from cardprint.games.pyramid.kernels.playout import AIMLESS, ATTENTIVE, GREEDY
from cardprint.games.pyramid.kernels.shapes import Numbers
from cardprint.games.pyramid.player import win_rates
from cardprint.games.pyramid.rules import PyramidRules
from cardprint.search.chance import Dice, below, dice, mix
from cardprint.search.kernel import kernel


class Trial(NamedTuple):
    """The win rate that one style of player must have, and the games that settle it."""

    style: int
    low: float
    high: float
    games: int


# The first trial of each level is a short heat. The attentive player's last limits lie well inside the
# level's band, so that fresh games agree. The other players' keep the levels in order for other habits.
TRIALS = {
    Level.GENTLE: (
        Trial(ATTENTIVE, 1, 1, 2),
        Trial(AIMLESS, 0.95, 1, 100),
        Trial(GREEDY, 0.95, 1, 100),
        Trial(ATTENTIVE, 0.9, 1, 300),
    ),
    Level.EASY: (
        Trial(ATTENTIVE, 0.3, 1, 3),
        Trial(AIMLESS, 0.45, 0.8, 100),
        Trial(GREEDY, 0.4, 1, 100),
        Trial(ATTENTIVE, 0.56, 0.75, 500),
    ),
    Level.MEDIUM: (
        Trial(ATTENTIVE, 0.25, 0.75, 4),
        Trial(AIMLESS, 0.2, 0.5, 100),
        Trial(GREEDY, 0, 0.6, 100),
        Trial(ATTENTIVE, 0.3, 0.44, 500),
    ),
    Level.HARD: (
        Trial(ATTENTIVE, 0.1, 0.4, 6),
        Trial(AIMLESS, 0.05, 0.27, 100),
        Trial(GREEDY, 0, 0.3, 100),
        Trial(ATTENTIVE, 0.115, 0.21, 500),
    ),
    Level.EXPERT: (
        Trial(ATTENTIVE, 0.05, 0.15, 16),
        Trial(AIMLESS, 0, 0.1, 100),
        Trial(GREEDY, 0, 0.1, 100),
        Trial(ATTENTIVE, 0.01, 0.055, 500),
    ),
}
BATCH = 64
# House rules can put a level out of reach, so the hunt ends after this many games in first heats.
MOST_HEAT_GAMES = 400_000
MOST_SHUFFLES = 80_000


def shortlist(level: Level, rules: PyramidRules, numbers: Iterable[int]) -> Iterator[int]:
    """The numbers of shuffles that play well inside the level's band."""
    trials = TRIALS[level]
    remaining = islice(numbers, min(MOST_SHUFFLES, MOST_HEAT_GAMES // trials[0].games))
    while len(batch := np.fromiter(islice(remaining, BATCH), np.int64)):
        deals, luck = shuffled_ranks(batch), dice("pyramid/select", int(batch[0]))
        for style, low, high, games in trials:
            rates = win_rates(rules, deals, style, games, luck)
            passed = (low <= rates) & (rates <= high)
            batch, deals = batch[passed], deals[passed]
        yield from batch.tolist()


def shuffled_ranks(numbers: Numbers) -> Numbers:
    """The ranks of `deals.shuffle` for each number, much faster."""
    deals = np.tile(ranks_of(PACK), (len(numbers), 1))
    _shuffle(deals, numbers.astype(np.uint64) + np.uint64(purpose_key(SHUFFLE_STREAM)), dice(SHUFFLE_STREAM))
    return deals


@kernel
def _shuffle(deals: Numbers, seeds: Dice, stream: Dice) -> None:
    for deal in range(len(deals)):
        stream[0] = mix(seeds[deal])
        for last in range(CARDS - 1, 0, -1):
            other = below(stream, last + 1)
            deals[deal, last], deals[deal, other] = deals[deal, other], deals[deal, last]
