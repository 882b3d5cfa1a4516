"""How the beginner chooses a move. It is handed a view, and no face-down card is ever in one.

Cards are their numbers in `PACK`, and a set of cards has a bit for each.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import ACE, KING, PACK
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.kinds.tableau import fits_on
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner

Numbers = NDArray[np.int64]

CARDS, NO_CARD = len(PACK), -1
RANK = np.array([card.rank for card in PACK])
SUIT = np.array([int(card.suit) for card in PACK])
FITTING = np.array([sum(1 << card.number for card in PACK if fits_on(card, last)) for last in PACK])
# One of the two cards that fit on each. What fits on its twin is the same.
ONE_FITTING = np.array(
    [max((card.number for card in PACK if fits_on(card, last)), default=0) for last in PACK]
)
KINGS = sum(1 << card.number for card in PACK if card.rank == KING)

# A view is one array. These begin its parts: the face-up cards of each column, how many there are, how many
# lie face down, and each suit's top rank.
SHOWN = 0
LENGTH = SHOWN + COLUMNS * KING
HIDDEN = LENGTH + COLUMNS
TOP_RANK = HIDDEN + COLUMNS
# Then the waste's top card, the sizes of waste and stock, the set of their cards that have been seen, and the
# house rules. Last comes the player's state of mind: see `playout`.
(WASTE_TOP, IN_WASTE, IN_STOCK, REMEMBERED, PACKET, RECYCLES_LEFT, MAY_SPLIT, IDLE_PASSES, KEEN, TIDY,
 FREED, VIEW_SIZE) = range(TOP_RANK + 4, TOP_RANK + 16)  # fmt: skip

# A move is (source * CARDS + card) * PLACES + target, where a place is a column, the waste or up.
WASTE = UP = COLUMNS
PLACES = COLUMNS + 1
DRAW, RECYCLE, RESIGN = -1, -2, -3

# What a move is worth. One that is worth nothing is left alone, and the stock is turned instead.
AT_ONCE, SAFE, UNCOVERS, HELPS, SPARE, LAST_RESORT = 1000, 500, 200, 190, 100, 20
EACH_HIDDEN, EACH_RANK_UP = 8, 20
WAVERING = 30
LONGEST_BRIDGE = 2
# An option is its worth times this, plus the move, so that the best is simply the largest.
WORTH = 4096


@inner
def choose(view: Numbers, dice: Dice, just_turned: bool) -> int:
    buried = wanted = 0
    for column in range(COLUMNS):
        length = view[LENGTH + column]
        wanted |= FITTING[view[SHOWN + column * KING + length - 1]] if length else KINGS
        if view[HIDDEN + column]:
            buried |= 1 << view[SHOWN + column * KING]
    best = _waste_option(view, dice, buried, wanted)
    # The stock is turned only when the columns offer nothing, and only a King can change that.
    if not just_turned or RANK[view[WASTE_TOP]] == KING:
        for column in range(COLUMNS):
            if view[LENGTH + column]:
                best = max(best, _column_option(view, dice, column, buried, wanted))
    if best:
        return best % WORTH
    if view[IN_STOCK]:
        return DRAW
    return RECYCLE if view[IN_WASTE] and view[RECYCLES_LEFT] else RESIGN


@inner
def _waste_option(view: Numbers, dice: Dice, buried: int, wanted: int) -> int:
    card, best = view[WASTE_TOP], 0
    if card == NO_CARD:
        return 0
    if goes_up(view, card):
        helps = RANK[card] < KING and buried >> (card + 1) & 1
        if is_safe(view, card):
            best = _option(dice, SAFE, WASTE, card, UP)
        elif helps or view[KEEN] or view[TIDY]:
            best = _option(dice, HELPS if helps else SPARE + WAVERING, WASTE, card, UP)
    if wanted >> card & 1:
        helps = _leads_to(view, card, buried)
        if helps or view[KEEN]:
            best = max(best, _option(dice, HELPS if helps else SPARE, WASTE, card, _home(view, dice, card)))
    return best


@inner
def _column_option(view: Numbers, dice: Dice, column: int, buried: int, wanted: int) -> int:
    first, length, hidden = SHOWN + column * KING, view[LENGTH + column], view[HIDDEN + column]
    head, last, best = view[first], view[first + length - 1], 0
    # What it is worth to take away all the face-up cards.
    clearing = UNCOVERS + EACH_HIDDEN * hidden if hidden else 0
    if not hidden and RANK[head] < KING and not wanted & KINGS and _king_waits(view, buried):
        clearing = HELPS
    if goes_up(view, last):
        helps = RANK[last] < KING and buried >> (last + 1) & 1
        if length > 1:
            helps = helps or (length == 2 and hidden > 0 and goes_up(view, head))
        worth = SPARE if view[TIDY] or view[IDLE_PASSES] or not buried else 0
        if RANK[last] == ACE or last == view[FREED]:
            worth = AT_ONCE
        elif is_safe(view, last):
            worth = SAFE
        elif length == 1 and clearing:
            worth = clearing + WAVERING // 2
        elif helps:
            worth = HELPS
        best = _option(dice, worth, column, last, UP)
    if wanted >> head & 1:
        best = max(best, _option(dice, clearing, column, head, _home(view, dice, head)))
    if view[MAY_SPLIT] and not best:
        # A stack is split only to play up the card beneath, so the move can never be undone.
        for at in range(first + 1, first + (length if view[IDLE_PASSES] else min(length, 2))):
            card = view[at]
            if wanted >> card & 1 and goes_up(view, view[at - 1]) and (hidden or view[IDLE_PASSES]):
                best = _option(dice, LAST_RESORT, column, card, _home(view, dice, card))
    return best


@inner
def _option(dice: Dice, worth: int, source: int, card: int, target: int) -> int:
    if not worth:
        return 0
    worth += below(dice, WAVERING)
    return worth * WORTH + (source * CARDS + card) * PLACES + target


@inner
def goes_up(view: Numbers, card: int) -> bool:
    return bool(view[TOP_RANK + SUIT[card]] == RANK[card] - 1)


@inner
def is_safe(view: Numbers, card: int) -> bool:
    """Have both the cards that could want to lie on this one gone up?"""
    other = SUIT[ONE_FITTING[card]]
    return bool(RANK[card] <= 2 or min(view[TOP_RANK + other], view[TOP_RANK + 3 - other]) >= RANK[card] - 1)


@inner
def _leads_to(view: Numbers, card: int, buried: int) -> bool:
    """Could a stack that covers hidden cards move onto this card, perhaps by way of a remembered one?"""
    for _ in range(LONGEST_BRIDGE):
        if FITTING[card] & buried:
            return True
        if not FITTING[card] & view[REMEMBERED]:
            break
        card = ONE_FITTING[card]
    return False


@inner
def _king_waits(view: Numbers, buried: int) -> bool:
    top = view[WASTE_TOP]
    if top != NO_CARD and RANK[top] == KING and (view[KEEN] or _leads_to(view, top, buried)):
        return True
    return buried & KINGS != 0


@inner
def _home(view: Numbers, dice: Dice, card: int) -> int:
    """The column for a card that has one. Of two, it is sensible to cover the card further from going up."""
    home, lowest = 0, WORTH
    for column in range(COLUMNS):
        length = view[LENGTH + column]
        if not length:
            if RANK[card] == KING:
                return column
            continue
        last = view[SHOWN + column * KING + length - 1]
        if FITTING[last] >> card & 1:
            cost = EACH_RANK_UP * view[TOP_RANK + SUIT[last]] + below(dice, WAVERING)
            if cost < lowest:
                home, lowest = column, cost
    return home
