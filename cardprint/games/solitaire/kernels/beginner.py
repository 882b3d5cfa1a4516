"""How the beginner chooses, from its view. `player` describes its play."""

import numpy as np

from cardprint.core.cards import ACE, KING
from cardprint.games.solitaire.kernels import table
from cardprint.games.solitaire.kernels.table import FITTING, KINGS, NO_CARD, RANK, UP, WASTE, View, goes_up
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner

# One of the two cards that fit on each. What fits on its twin is the same.
ONE_FITTING = np.array([max(cards.bit_length() - 1, 0) for cards in FITTING.tolist()])

# What a move is worth to the beginner. One that is worth nothing is left, and the stock is turned instead.
AT_ONCE, SAFE, UNCOVERS, HELPS, SPARE, LAST_RESORT = 1000, 500, 200, 190, 100, 20
EACH_HIDDEN, EACH_RANK_UP = 8, 20
WAVERING = 30
LONGEST_BRIDGE = 2


@inner
def choose(view: View, dice: Dice, just_turned: bool) -> int:
    buried = wanted = 0
    for column in range(COLUMNS):
        wanted |= FITTING[table.last_of(view, column)]
        if view.hidden[column]:
            buried |= 1 << view.shown[column, 0]
    best = _waste_option(view, dice, buried, wanted)
    # The stock is turned only when the columns offer nothing, and only a King can change that.
    if not just_turned or RANK[view.waste_top] == KING:
        for column in range(COLUMNS):
            if view.length[column]:
                best = max(best, _column_option(view, dice, column, buried, wanted))
    return best % table.WORTH if best else table.turn(view)


@inner
def _waste_option(view: View, dice: Dice, buried: int, wanted: int) -> int:
    card, best = view.waste_top, 0
    if card == NO_CARD:
        return 0
    if goes_up(view, card):
        helps = RANK[card] < KING and buried >> (card + 1) & 1
        if table.is_safe(view, card):
            best = _option(dice, SAFE, WASTE, card, UP)
        elif helps or view.keen or view.tidy:
            best = _option(dice, HELPS if helps else SPARE + WAVERING, WASTE, card, UP)
    if wanted >> card & 1:
        helps = _leads_to(view, card, buried)
        if helps or view.keen:
            best = max(best, _option(dice, HELPS if helps else SPARE, WASTE, card, _home(view, dice, card)))
    return best


@inner
def _column_option(view: View, dice: Dice, column: int, buried: int, wanted: int) -> int:
    shown, length, hidden = view.shown[column], view.length[column], view.hidden[column]
    head, last, best = shown[0], shown[length - 1], 0
    # What it is worth to take away all the face-up cards.
    clearing = UNCOVERS + EACH_HIDDEN * hidden if hidden else 0
    if not hidden and RANK[head] < KING and not wanted & KINGS and _king_waits(view, buried):
        clearing = HELPS
    if goes_up(view, last):
        helps = RANK[last] < KING and buried >> (last + 1) & 1
        if length > 1:
            helps = helps or (length == 2 and hidden > 0 and goes_up(view, head))
        worth = SPARE if view.tidy or view.idle_passes or not buried else 0
        if RANK[last] == ACE or last == view.freed:
            worth = AT_ONCE
        elif table.is_safe(view, last):
            worth = SAFE
        elif length == 1 and clearing:
            worth = clearing + WAVERING // 2
        elif helps:
            worth = HELPS
        best = _option(dice, worth, column, last, UP)
    if wanted >> head & 1:
        best = max(best, _option(dice, clearing, column, head, _home(view, dice, head)))
    if view.may_split and not best:
        # A stack is split only to play up the card beneath, so the move can never be undone.
        for at in range(1, length if view.idle_passes else min(length, 2)):
            card = shown[at]
            if wanted >> card & 1 and goes_up(view, shown[at - 1]) and (hidden or view.idle_passes):
                best = _option(dice, LAST_RESORT, column, card, _home(view, dice, card))
    return best


@inner
def _option(dice: Dice, worth: int, source: int, card: int, target: int) -> int:
    return (worth + below(dice, WAVERING)) * table.WORTH + table.carry(source, card, target) if worth else 0


@inner
def _leads_to(view: View, card: int, buried: int) -> bool:
    """Could a stack that covers hidden cards move onto this card, perhaps by way of a remembered one?"""
    for _ in range(LONGEST_BRIDGE):
        if FITTING[card] & buried:
            return True
        if not FITTING[card] & view.remembered:
            break
        card = ONE_FITTING[card]
    return False


@inner
def _king_waits(view: View, buried: int) -> bool:
    top = view.waste_top
    if top != NO_CARD and RANK[top] == KING and (view.keen or _leads_to(view, top, buried)):
        return True
    return buried & KINGS != 0


@inner
def _home(view: View, dice: Dice, card: int) -> int:
    """The column for a card that has one. Of two, it is sensible to cover the card further from going up."""
    home, lowest = 0, table.WORTH
    for column in range(COLUMNS):
        last = table.last_of(view, column)
        if FITTING[last] >> card & 1:
            if last == NO_CARD:
                return column
            cost = EACH_RANK_UP * view.top_rank[table.SUIT[last]] + below(dice, WAVERING)
            if cost < lowest:
                home, lowest = column, cost
    return home
