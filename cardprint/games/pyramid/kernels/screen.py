"""Dealing many candidates at once: a compiled twin of `deals`."""

import numpy as np

from cardprint.core.cards import PACK
from cardprint.core.chance import purpose_key
from cardprint.games.pyramid.deals import SHUFFLE_STREAM
from cardprint.games.pyramid.kernels.packed import CARDS, ranks_of
from cardprint.games.pyramid.kernels.shapes import Numbers
from cardprint.search.chance import Dice, below, dice, mix
from cardprint.search.kernel import kernel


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
