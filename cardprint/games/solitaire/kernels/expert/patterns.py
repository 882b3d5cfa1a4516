"""The small patterns that a view shows, such as where two twins and their two parents stand, by number."""

from math import prod

import numpy as np

from cardprint.core.cards import KING
from cardprint.games.solitaire.kernels.expert.view import (
    CARDS,
    HIDDEN,
    IN_PILE,
    IN_WASTE,
    LENGTH,
    LONGEST_PILE,
    NEWS,
    PILE,
    RANK,
    RED,
    SUITS,
    TOP_RANK,
    UNSEEN,
    Numbers,
    View,
    goes_up,
    lowest_top,
    within_reach,
)
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.kernel import inner

# Where a card stands. The first card of a stack is *blocking* if it lies on hidden cards, or else *grounded*.
GONE_UP, UNKNOWN, BURIED, IN_REACH, BLOCKING, GROUNDED, BUILT = range(7)
STANDINGS = 7
COVERED = 3  # Added to the last three where the card has others on it.
ALL_STANDINGS = STANDINGS + COVERED

# *Twins* have one rank and colour, and their *parents* are the twins that they can be built on.
PAIRS = STANDINGS * (STANDINGS + 1) // 2
_PLAIN = [standing - COVERED * (standing >= STANDINGS) for standing in range(ALL_STANDINGS)]
PLAIN = np.array(_PLAIN)
PAIR = np.array([[max(a, b) * (max(a, b) + 1) // 2 + min(a, b) for a in _PLAIN] for b in _PLAIN])
PROSPECT = np.array([0, 1, 2, 3, 4, 4, 4, 0, 0, 0])  # Of building on a card, by its standing.
AT_HAND = 4

SHAPES = {
    "twins: near to going up, their standings, their parents' standings": (2, PAIRS, PAIRS),
    "twins: rank, standings": (KING, PAIRS),
    "card: ranks short of going up, standing, standing of the card before it": (6, ALL_STANDINGS, STANDINGS),
    "column: hidden cards, first rank": (COLUMNS, KING + 1),
    "column: hidden cards, better and worse prospect of moving": (COLUMNS, 5, 5),
    "table: hidden cards, stacks ready to leave them": (22, 3),
    "Kings: empty columns, blocking, in the pile, unseen": (3, 3, 3, 3),
    "pile card: place in packet, in reach, use, playable cards before it, after it": (3, 2, 4, 3, 3),
    "pile: size, waste out of step": (LONGEST_PILE + 1, 3),
    "pile: unseen cards, those in reach": (LONGEST_PILE + 1, 5),
    "pile: size in packets, playable cards in reach, news": (9, 5, 4),
}
_STARTS = np.cumsum([0, *map(prod, SHAPES.values())]).tolist()
FAMILY, TWINS, SUIT_RUN, STACK, OUTLET, DEPTH, KINGS, PILE_CARD, SIZE, MYSTERY, CHOICE, PATTERNS = _STARTS
MOST_PATTERNS = 160


@inner
def list_patterns(view: View, standings: Numbers, patterns: Numbers) -> int:
    """Fill `patterns` and give their count. `standings` is room to work in."""
    _find_standings(view, standings)
    count = _card_patterns(view, standings, patterns)
    count = _column_patterns(view, standings, patterns, count)
    return _pile_patterns(view, standings, patterns, count)


@inner
def _find_standings(view: View, standings: Numbers) -> None:
    for suit in range(SUITS):
        for rank in range(KING):
            standings[suit * KING + rank] = GONE_UP if rank < view[TOP_RANK + suit] else UNKNOWN
    reach = within_reach(view)
    for place in range(view[IN_PILE]):
        standings[view[PILE + place]] = BURIED + (reach >> place & 1)
    for column in range(COLUMNS):
        length = view[LENGTH + column]
        for place in range(length):
            standing = BUILT if place else BLOCKING if view[HIDDEN + column] else GROUNDED
            standings[view[column * KING + place]] = standing + COVERED * (place < length - 1)


@inner
def _card_patterns(view: View, standings: Numbers, patterns: Numbers) -> int:
    count = 0
    for red in range(2):
        lowest = lowest_top(view, red)
        for rank in range(lowest, KING):
            twins = PAIR[standings[red * KING + rank], standings[(3 - red) * KING + rank]]
            patterns[count] = TWINS + rank * PAIRS + twins
            count += 1
            if 0 < rank < KING - 1:
                parents = PAIR[standings[(1 - red) * KING + rank + 1], standings[(2 + red) * KING + rank + 1]]
                patterns[count] = FAMILY + ((rank - lowest < 3) * PAIRS + twins) * PAIRS + parents
                count += 1
    for suit in range(SUITS):
        before, top = GONE_UP, view[TOP_RANK + suit]
        for rank in range(top, KING):
            standing = standings[suit * KING + rank]
            patterns[count] = SUIT_RUN + (min(rank - top, 5) * ALL_STANDINGS + standing) * STANDINGS + before
            count += 1
            before = PLAIN[standing]
    return count


@inner
def _prospects(standings: Numbers, card: int, spaces: int) -> tuple[int, int]:
    """The better and the worse of the card's two chances of being built on a column."""
    if RANK[card] == KING:
        return AT_HAND if spaces else 1, 0
    one = PROSPECT[standings[(1 - RED[card]) * KING + RANK[card]]]
    other = PROSPECT[standings[(2 + RED[card]) * KING + RANK[card]]]
    return max(one, other), min(one, other)


@inner
def _spaces(view: View) -> int:
    spaces = 0
    for column in range(COLUMNS):
        spaces += view[LENGTH + column] + view[HIDDEN + column] == 0
    return spaces


@inner
def _column_patterns(view: View, standings: Numbers, patterns: Numbers, count: int) -> int:
    spaces, all_hidden, ready = _spaces(view), 0, 0
    for column in range(COLUMNS):
        hidden = view[HIDDEN + column]
        first = view[column * KING] if view[LENGTH + column] else UNSEEN
        all_hidden += hidden
        patterns[count] = STACK + hidden * (KING + 1) + RANK[first]
        count += 1
        if first != UNSEEN and (hidden or RANK[first] != KING):
            better, worse = _prospects(standings, first, spaces)
            ready += hidden > 0 and better == AT_HAND
            patterns[count] = OUTLET + (hidden * 5 + better) * 5 + worse
            count += 1
    blocking = in_pile = unseen = 0
    for king in range(KING - 1, CARDS, KING):
        standing = PLAIN[standings[king]]
        blocking += standing == BLOCKING
        in_pile += BURIED <= standing <= IN_REACH
        unseen += standing == UNKNOWN
    patterns[count] = DEPTH + all_hidden * 3 + min(ready, 2)
    kings = (min(blocking, 2) * 3 + min(in_pile, 2)) * 3 + min(unseen, 2)
    patterns[count + 1] = KINGS + min(spaces, 2) * 27 + kings
    return count + 2


@inner
def _pile_patterns(view: View, standings: Numbers, patterns: Numbers, count: int) -> int:
    size, spaces, reach = int(view[IN_PILE]), _spaces(view), within_reach(view)
    playable = unseen = unseen_in_reach = 0
    for place in range(size):
        card, in_reach = view[PILE + place], reach >> place & 1
        if card == UNSEEN:
            use = 0
            unseen += 1
            unseen_in_reach += in_reach
        elif goes_up(view, card):
            use = 3
        else:
            use = 2 if _prospects(standings, card, spaces)[0] == AT_HAND else 1
        patterns[count + place] = (place % 3 * 2 + in_reach) * 4 + use
        playable += in_reach and use >= 2
    # Taking a card shifts all that follow it, so it matters which side the playable ones are on.
    before = 0
    for place in range(size):
        kind = patterns[count + place]
        own = int(kind % 8 >= 6)
        patterns[count + place] = (
            PILE_CARD + (kind * 3 + min(before, 2)) * 3 + min(playable - before - own, 2)
        )
        before += own
    count += size
    patterns[count] = SIZE + size * 3 + view[IN_WASTE] % 3
    patterns[count + 1] = MYSTERY + unseen * 5 + min(unseen_in_reach, 4)
    patterns[count + 2] = CHOICE + (size // 3 * 5 + min(playable, 4)) * 4 + view[NEWS]
    return count + 3
