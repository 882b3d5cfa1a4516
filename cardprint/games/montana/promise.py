"""How promising a position looks to the beam search."""

from cardprint.games.montana.packed import COLUMN, KING, PLACES, RANK, SPACE, TWO, Bytes, cards_in_order
from cardprint.search.kernel import inner

IN_ORDER = 12
LIVE_SPACE = 16
DISTANCE = -2


@inner
def promise(position: Bytes) -> int:
    score = IN_ORDER * cards_in_order(position)
    for place in range(PLACES):
        card = position[place]
        if card != SPACE:
            score += DISTANCE * abs(COLUMN[place] - (RANK[card] - TWO))
        elif COLUMN[place] == 0 or TWO <= RANK[position[place - 1]] < KING:
            score += LIVE_SPACE
    return score
