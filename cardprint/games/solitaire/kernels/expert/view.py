"""A table as the player knows it, in one row of bytes, and the moves that can be planned on it.

The waste and the stock are one *pile*, in the order of turning. A planned move takes any card of the pile
that turning can bring to the top, so the turns on the way are part of the move.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, PACK, Card
from cardprint.games.solitaire.rules import COLUMNS, Position, SolitaireRules
from cardprint.search.kernel import inner

View = NDArray[np.int8]
Numbers = NDArray[np.int64]

CARDS = UNSEEN = len(PACK)
SUITS, LONGEST_PILE, UNLIMITED = 4, 24, -1
RANK = np.array([card.rank for card in PACK] + [0])
SUIT = np.array([card.suit for card in PACK] + [0])
RED = np.array([int(card.suit.is_red) for card in PACK] + [0])

# A column with hidden cards and none shown has an unknown card on top: a plan leaves it alone.
SHOWN = 0
LENGTH = SHOWN + COLUMNS * KING
HIDDEN = LENGTH + COLUMNS
TOP_RANK = HIDDEN + COLUMNS
PILE = TOP_RANK + SUITS
IN_PILE, IN_WASTE, RECYCLES_LEFT, PACKET, MAY_SPLIT, NEWS = range(
    PILE + LONGEST_PILE, PILE + LONGEST_PILE + 6
)
VIEW_SIZE = 144  # Whole words, for hashing.

# What has come to light since the plan began. Nothing is planned beyond a look through the stock.
NO_NEWS, GLIMPSE, UNCOVERED, LOOKED = range(4)

# A move is `source * TARGETS + target`, and its source is the card's place in the view.
UP, LOOK, TARGETS = COLUMNS, COLUMNS + 1, COLUMNS + 2
MOST_MOVES = 96


def view_of(rules: SolitaireRules, table: Position, seen: Collection[Card]) -> View:
    view, pile = [0] * VIEW_SIZE, table.waste + table.stock
    for index, (hidden, shown) in enumerate(table.columns):
        first = SHOWN + index * KING
        view[first : first + len(shown)] = [card.number for card in shown]
        view[LENGTH + index], view[HIDDEN + index] = len(shown), len(hidden)
    view[TOP_RANK : TOP_RANK + SUITS] = table.up
    view[PILE : PILE + len(pile)] = [card.number if card in seen else UNSEEN for card in pile]
    view[IN_PILE], view[IN_WASTE] = len(pile), len(table.waste)
    view[RECYCLES_LEFT] = UNLIMITED if rules.passes is None else rules.passes - 1 - table.recycles
    view[PACKET], view[MAY_SPLIT] = rules.draw, rules.split_stacks
    return np.array(view, np.int8)


@inner
def total(view: View, first: int, count: int) -> int:
    result = 0
    for place in range(first, first + count):
        result += view[place]
    return result


@inner
def within_reach(view: View) -> int:
    """A bit for each place in the pile that turning can bring to the top."""
    size, waste, packet = int(view[IN_PILE]), int(view[IN_WASTE]), int(view[PACKET])
    reach = 1 << size
    for top in range(waste, size, packet):
        reach |= 1 << top
    if view[RECYCLES_LEFT]:
        for top in range(packet, size, packet):
            reach |= 1 << top
    return reach >> 1


@inner
def turn(view: View) -> None:
    """Turn a packet, or turn the waste over if the stock is empty."""
    if view[IN_WASTE] < view[IN_PILE]:
        view[IN_WASTE] = min(view[IN_WASTE] + view[PACKET], view[IN_PILE])
    else:
        view[IN_WASTE] = 0
        if view[RECYCLES_LEFT] > 0:
            view[RECYCLES_LEFT] -= 1


@inner
def shows_unseen(view: View) -> bool:
    return bool(view[IN_WASTE] > 0 and view[PILE + view[IN_WASTE] - 1] == UNSEEN)


@inner
def needs_turn(view: View, move: int) -> bool:
    if move == LOOK:
        return not shows_unseen(view)
    source = move // TARGETS
    return source >= PILE and bool(source != PILE + view[IN_WASTE] - 1)


@inner
def make(view: View, move: int) -> None:
    while needs_turn(view, move):
        turn(view)
        if shows_unseen(view):
            view[NEWS] = max(view[NEWS], GLIMPSE)
    if move == LOOK:
        view[NEWS] = LOOKED
        return
    source, target = move // TARGETS, move % TARGETS
    column = source // KING
    end = source + 1 if source >= PILE else column * KING + view[LENGTH + column]
    for place in range(source, end):
        if target == UP:
            view[TOP_RANK + SUIT[view[place]]] += 1
        else:
            view[target * KING + view[LENGTH + target]] = view[place]
            view[LENGTH + target] += 1
        view[place] = 0
    if source < PILE:
        view[LENGTH + column] -= end - source
        if view[HIDDEN + column] and not view[LENGTH + column]:
            view[NEWS] = UNCOVERED
        return
    view[IN_PILE] -= 1
    view[IN_WASTE] -= 1
    for place in range(source, PILE + view[IN_PILE]):
        view[place] = view[place + 1]
    view[PILE + view[IN_PILE]] = 0
    if shows_unseen(view):
        view[NEWS] = max(view[NEWS], GLIMPSE)


@inner
def goes_up(view: View, card: int) -> bool:
    return bool(view[TOP_RANK + SUIT[card]] + 1 == RANK[card])


@inner
def lowest_top(view: View, red: int) -> int:
    """The lower of the two top ranks of a colour."""
    return int(min(view[TOP_RANK + red], view[TOP_RANK + SUITS - 1 - red]))


@inner
def home_for(view: View, card: int) -> int:
    """The first column that takes the card, or -1. A second is no better while stacks may change places."""
    for column in range(COLUMNS):
        length = view[LENGTH + column]
        if length:
            last = view[column * KING + length - 1]
            if RANK[last] == RANK[card] + 1 and RED[last] != RED[card]:
                return column
        elif RANK[card] == KING and not view[HIDDEN + column]:
            return column
    return -1


@inner
def list_moves(view: View, moves: Numbers) -> int:
    """The moves worth trying, and their count. A move that can do no harm is given alone."""
    count = 0
    for column in range(COLUMNS):
        first = column * KING
        last = first + view[LENGTH + column] - 1
        if last >= first and goes_up(view, view[last]):
            if RANK[view[last]] <= max(2, lowest_top(view, 1 - RED[view[last]]) + 1):
                moves[0] = last * TARGETS + UP
                return 1
            moves[count] = last * TARGETS + UP
            count += 1
        for place in range(first, last + 1):
            if place == first:
                useful = view[HIDDEN + column] > 0 or RANK[view[place]] != KING
            else:
                useful = view[MAY_SPLIT] > 0 and goes_up(view, view[place - 1])
            home = home_for(view, view[place]) if useful else -1
            if home >= 0:
                moves[count] = place * TARGETS + home
                count += 1
    reach, may_look = within_reach(view), False
    for place in range(PILE, PILE + view[IN_PILE]):
        if not reach >> (place - PILE) & 1:
            continue
        if view[place] == UNSEEN:
            may_look = True
            continue
        if goes_up(view, view[place]):
            moves[count] = place * TARGETS + UP
            count += 1
        home = home_for(view, view[place])
        if home >= 0:
            moves[count] = place * TARGETS + home
            count += 1
    if may_look and not view[NEWS]:
        in_step = view[IN_WASTE] % view[PACKET] == 0 or view[IN_WASTE] == view[IN_PILE]
        if in_step and view[RECYCLES_LEFT] == UNLIMITED:
            count = 0
        moves[count] = LOOK
        count += 1
    return count
