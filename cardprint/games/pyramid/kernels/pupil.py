"""What a take is worth to the pupil, by what its techniques weigh."""

import numpy as np

from cardprint.games.pyramid.kernels.packed import Stumps, add_up
from cardprint.games.pyramid.rules import TARGET
from cardprint.games.pyramid.sight import LOWEST_HIGH, LOWEST_NEEDY
from cardprint.search.kernel import Struct, inlined, inner

# The technique behind each of the pupil's weights. All but foresight weigh what a take leaves behind.
WEIGHED = "uncover-the-most", "know-what-to-wait-for", "high-cards-first", "count-the-partners", "look-ahead"
UNCOVERED, USEFUL_DRAWS, HIGH_CARDS, UNPARTNERED, FORESIGHT = range(len(WEIGHED))
# What a 13 that follows without a draw is worth, since it spends no card of the deck.
FREE_TAKE = 3.0
# A card with no partner left anywhere is this much worse again than one that merely has to wait.
SCARCITY = 4


@inlined
def _useful_share(mind: Struct, wanted: int) -> float:
    useful = unseen = 0
    for rank in range(1, TARGET + 1):
        unseen += mind.unseen[rank]
        useful += mind.unseen[rank] * (wanted >> rank & 1)
    return useful / max(unseen, 1)


@inner
def _worth(stumps: Stumps, mind: Struct, stump: int) -> float:
    weights, standing = mind.weights, stumps.places[stump]
    worth = weights[USEFUL_DRAWS] * _useful_share(mind, add_up(stumps, mind.deal, stump))
    for place in range(stumps.size):
        if not standing >> place & 1:
            continue
        rank = mind.deal.ranks[place]
        worth += weights[UNCOVERED] * (not standing & stumps.covers[place])
        if LOWEST_NEEDY <= rank < TARGET:
            partners = mind.places_of[TARGET - rank] & standing
            worth -= weights[HIGH_CARDS] * (rank >= LOWEST_HIGH) * stumps.holds[place]
            if not partners & ~stumps.apart[place]:
                # It has to wait for the deck, which is worse the fewer partners the deck has left.
                risk = 1 + SCARCITY / (1 + mind.unseen[TARGET - rank])
                worth -= weights[UNPARTNERED] * risk
    return float(worth) if stump else 1000.0


@inner
def appeal(stumps: Stumps, mind: Struct, take: int) -> float:
    """What a take is worth. With foresight the pupil also tries the two 13s that could follow it."""
    first, stump = stumps.first_group, stumps.leaves[take]
    at_once, ahead = _worth(stumps, mind, stump), -np.inf
    if not mind.weights[FORESIGHT]:
        return at_once
    for second in range(first[stump], first[stump + 1]):
        if mind.deal.totals[second] == TARGET:
            left, furthest = stumps.leaves[second], -np.inf
            add_up(stumps, mind.deal, left)
            for third in range(first[left], first[left + 1]):
                if mind.deal.totals[third] == TARGET:
                    furthest = max(furthest, FREE_TAKE + _worth(stumps, mind, stumps.leaves[third]))
            ahead = max(ahead, FREE_TAKE + (furthest if furthest > -np.inf else _worth(stumps, mind, left)))
    return at_once + mind.weights[FORESIGHT] * (ahead - at_once) if ahead > -np.inf else at_once
