"""The beginner's games, and the dealer who serves the pupil too.

A player chooses from a *view*, which has no face-down card in it. Those are the dealer's *secret*, and each
is shown in its turn. Cards are their numbers in `PACK`, and a set of cards has a bit for each.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import ACE, KING, PACK
from cardprint.games.solitaire.rules import COLUMNS, Position
from cardprint.kinds.tableau import fits_on
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner, kernel

Numbers = NDArray[np.int64]

CARDS, NO_CARD = len(PACK), -1
# One more entry, for a card that has not been seen.
RANK = np.array([card.rank for card in PACK] + [0])
SUIT = np.array([int(card.suit) for card in PACK] + [0])
FITTING = np.array([sum(1 << card.number for card in PACK if fits_on(card, last)) for last in PACK])
# One of the two cards that fit on each. What fits on its twin is the same.
ONE_FITTING = np.array([max(cards.bit_length() - 1, 0) for cards in FITTING.tolist()])
KINGS = sum(1 << card.number for card in PACK if card.rank == KING)

# A view is one array. These begin its parts: the face-up cards of each column, how many there are, how many
# lie face down, and each suit's top rank.
SHOWN = 0
LENGTH = SHOWN + COLUMNS * KING
HIDDEN = LENGTH + COLUMNS
TOP_RANK = HIDDEN + COLUMNS
# Then the waste's top card, the sizes of waste and stock, the set of their cards that have been seen, and the
# house rules. Last come the player's state of mind, and the set of cards that it has moved.
(WASTE_TOP, IN_WASTE, IN_STOCK, REMEMBERED, PACKET, RECYCLES_LEFT, MAY_SPLIT, IDLE_PASSES, KEEN, TIDY,
 FREED, MOVED, VIEW_SIZE) = range(TOP_RANK + 4, TOP_RANK + 17)  # fmt: skip

# A move is (source * CARDS + card) * PLACES + target, where a place is a column, the waste or up.
WASTE = UP = COLUMNS
PLACES = COLUMNS + 1
DRAW, RECYCLE, RESIGN = -1, -2, -3

# What a move is worth to the beginner. One that is worth nothing is left, and the stock is turned instead.
AT_ONCE, SAFE, UNCOVERS, HELPS, SPARE, LAST_RESORT = 1000, 500, 200, 190, 100, 20
EACH_HIDDEN, EACH_RANK_UP = 8, 20
WAVERING = 30
LONGEST_BRIDGE = 2
# An option is its worth times this, plus the move, so that the best is simply the largest.
WORTH = 4096

# The dealer's secret is one array: each column's face-down cards, then the waste and the stock in a row.
PILE = COLUMNS * COLUMNS
SECRET_SIZE = PILE + CARDS
LONGEST_GAME = 600
# Each game has its own mood. These are chances in 100: of taking a waste card that serves no purpose yet,
# and of a game in which every card goes up as soon as it can.
LEAST_HASTE, MOST_HASTE = 0, 80
TIDY_GAMES = 25
# With so few passes to come, there is no time to be choosy.
FEW_RECYCLES = 2


def columns_in_view(position: Position, size: int) -> list[int]:
    """A view of this size, filled in as far as the suit piles."""
    view = [0] * size
    for index, (hidden, shown) in enumerate(position.columns):
        first = SHOWN + index * KING
        view[first : first + len(shown)] = [card.number for card in shown]
        view[LENGTH + index], view[HIDDEN + index] = len(shown), len(hidden)
    view[TOP_RANK : TOP_RANK + len(position.up)] = position.up
    return view


@inner
def _choose(view: Numbers, dice: Dice, just_turned: bool) -> int:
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
    return best % WORTH if best else turn(view)


@inner
def turn(view: Numbers) -> int:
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
def goes_up(view: NDArray[np.int64 | np.int8], card: int) -> bool:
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


@kernel
def play_games(views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
    """The beginner's games, as `Model.play_out` describes them."""
    for game in range(len(lengths)):
        lengths[game] = _play(views[game], secrets[game], dice, logs[game % len(logs)])


@inner
def _play(view: Numbers, secret: Numbers, dice: Dice, log: Numbers) -> int:
    haste = LEAST_HASTE + below(dice, MOST_HASTE - LEAST_HASTE)
    view[TIDY] = below(dice, 100) < TIDY_GAMES
    move = RESIGN
    whim, played, count = below(dice, 100), True, 0
    while count < LONGEST_GAME:
        hidden = view[HIDDEN : HIDDEN + COLUMNS].sum()
        view[KEEN] = whim < haste or not hidden or view[IDLE_PASSES] or view[RECYCLES_LEFT] < FEW_RECYCLES
        move = _choose(view, dice, move == DRAW)
        if move == RESIGN or (move == RECYCLE and not played):
            # Stuck, the player first grows less choosy, and then gives up.
            if view[IDLE_PASSES]:
                break
            view[IDLE_PASSES] = 1
            played = True
            continue
        log[count] = move
        count += 1
        make_move(view, secret, move)
        if move == DRAW:
            whim = below(dice, 100)
        else:
            played = move != RECYCLE
    return count if is_won(view) else -count


@inner
def is_won(view: Numbers) -> bool:
    return bool(view[TOP_RANK] + view[TOP_RANK + 1] + view[TOP_RANK + 2] + view[TOP_RANK + 3] == CARDS)


@inner
def make_move(view: Numbers, secret: Numbers, move: int) -> None:
    if move == DRAW:
        turned = min(view[PACKET], view[IN_STOCK])
        view[IN_WASTE] += turned
        view[IN_STOCK] -= turned
    elif move == RECYCLE:
        view[IN_STOCK], view[IN_WASTE] = view[IN_WASTE], 0
        view[RECYCLES_LEFT] -= 1
    else:
        _move_cards(view, secret, move)
    view[WASTE_TOP] = secret[PILE + view[IN_WASTE] - 1] if view[IN_WASTE] else NO_CARD
    if view[IN_WASTE]:
        view[REMEMBERED] |= 1 << view[WASTE_TOP]


@inner
def _move_cards(view: Numbers, secret: Numbers, move: int) -> None:
    source, card, target = move // PLACES // CARDS, move // PLACES % CARDS, move % PLACES
    view[FREED] = NO_CARD
    view[MOVED] |= 1 << card
    if source == WASTE:
        view[IN_WASTE] -= 1
        view[REMEMBERED] &= ~(1 << card)
        for at in range(PILE + view[IN_WASTE], PILE + view[IN_WASTE] + view[IN_STOCK]):
            secret[at] = secret[at + 1]
        _lay(view, card, target)
        return
    first, left = SHOWN + source * KING, 0
    while view[first + left] != card:
        left += 1
    for at in range(first + left, first + view[LENGTH + source]):
        _lay(view, view[at], target)
    view[LENGTH + source] = left
    if left and target != UP:
        view[FREED] = view[first + left - 1]
    if not left and view[HIDDEN + source]:
        view[HIDDEN + source] -= 1
        view[IDLE_PASSES] = 0
        _lay(view, secret[source * COLUMNS + view[HIDDEN + source]], source)


@inner
def _lay(view: Numbers, card: int, target: int) -> None:
    if target == UP:
        view[TOP_RANK + SUIT[card]] += 1
    else:
        view[SHOWN + target * KING + view[LENGTH + target]] = card
        view[LENGTH + target] += 1


@kernel
def deal_shuffles(streams: Dice, decks: Numbers, views: Numbers, secrets: Numbers) -> None:
    """Shuffle each deck as `deals.deal` does, only faster, into the view and secret of a fresh deal."""
    for place in range(len(streams)):
        deck, stream = decks[place], streams[place : place + 1]
        for last in range(CARDS - 1, 0, -1):
            other = below(stream, last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        dealt = 0
        for row in range(COLUMNS):
            views[place, SHOWN + row * KING] = deck[dealt]
            for column in range(row + 1, COLUMNS):
                secrets[place, column * COLUMNS + row] = deck[dealt + column - row]
            dealt += COLUMNS - row
        for at in range(CARDS - dealt):
            secrets[place, PILE + at] = deck[dealt + at]
