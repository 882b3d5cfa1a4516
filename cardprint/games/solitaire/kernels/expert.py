"""The expert's planning: a best-first search over the cards that have been face up, and no others.

A *view* is the table as the expert knows it, in one row of bytes.
The waste and the stock are one *pile*, in the order of turning. A planned move takes any card of the pile
that turning can bring to the top, so the turns on the way are part of the move.

A plan runs on past the cards that it would uncover, as if they were of no use, because the order in which
the pile is taken decides how many can be uncovered in all. Only its start is ever played.

A small network (benchmarks/train_solitaire.py) says how promising a view is, as log-odds of winning.
A view shows small patterns, such as where two twins and their two parents stand. Each pattern has sixteen
weights, so the patterns of a view give sixteen sums, and these give its worth.
"""

from collections.abc import Collection
from functools import cache
from heapq import heappop, heappush
from importlib.resources import files
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, PACK, Card
from cardprint.games.solitaire.kernels.playout import (
    CARDS,
    HIDDEN,
    LENGTH,
    RANK,
    SUIT,
    TOP_RANK,
    Numbers,
    columns_in_view,
    goes_up,
)
from cardprint.games.solitaire.rules import COLUMNS, Position, SolitaireRules
from cardprint.search.kernel import inner, kernel
from cardprint.search.visited import fingerprint

View = NDArray[np.int8]

UNSEEN = len(PACK)
SUITS, LONGEST_PILE, UNLIMITED = 4, 24, -1
RED = np.array([int(card.suit.is_red) for card in PACK] + [0])

# A view begins as the beginner's does. A column with hidden cards and none shown has an unknown card on
# top: a plan leaves it alone.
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

MOST_VIEWS = 4096
PARENT, MOVE, STEPS, COST = range(4)

# In thousandths of log-odds. A move that can wait is better made once more is known.
STEP_COST, UP_COST, PILE_BUILD_COST = 20, 80, 120
TURNING_COST = 200
LEAVING_COST = 800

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

SIZES = {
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
_STARTS = np.cumsum([0, *map(prod, SIZES.values())]).tolist()
FAMILY, TWINS, SUIT_RUN, STACK, OUTLET, DEPTH, KINGS, PILE_CARD, SIZE, MYSTERY, CHOICE, PATTERNS = _STARTS
MOST_PATTERNS = 160

UNIT = 1000

# Four weights of 16 bits share a word, so that one addition serves four sums.
SUMS, SUMS_IN_WORD, BITS = 16, 4, 16
WORDS, HALF = SUMS // SUMS_IN_WORD, 1 << BITS - 1


def view_of(rules: SolitaireRules, position: Position, seen: Collection[Card]) -> View:
    view, pile = columns_in_view(position, VIEW_SIZE), position.waste + position.stock
    view[PILE : PILE + len(pile)] = [card.number if card in seen else UNSEEN for card in pile]
    view[IN_PILE], view[IN_WASTE] = len(pile), len(position.waste)
    view[RECYCLES_LEFT] = UNLIMITED if rules.passes is None else rules.passes - 1 - position.recycles
    view[PACKET], view[MAY_SPLIT] = rules.draw, rules.split_stacks
    return np.array(view, np.int8)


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


class Desk(NamedTuple):
    """Room for one search at a time. `words` is the memory of `views`, read eight bytes at once."""

    views: View
    words: NDArray[np.uint64]
    links: Numbers
    moves: Numbers
    standings: Numbers
    patterns: Numbers


def new_desk() -> Desk:
    views = np.empty((MOST_VIEWS, VIEW_SIZE), np.int8)
    return Desk(
        views,
        views.view(np.uint64),
        links=np.empty((MOST_VIEWS, 4), np.int64),
        moves=np.empty(MOST_MOVES, np.int64),
        standings=np.empty(CARDS + 1, np.int64),
        patterns=np.empty(MOST_PATTERNS, np.int64),
    )


@kernel
def plan(view: View, weights: Numbers, effort: int, desk: Desk) -> int:
    """The row of the desk with the best view that wins or shows a new card, or 0 if none was found.
    The search stops after `effort` views, unless it has found nothing."""
    views, words, links, moves, standings, patterns = desk
    for place in range(VIEW_SIZE):
        views[0, place] = view[place]
    links[0, STEPS] = links[0, COST] = 0
    uncovered = view[HIDDEN : HIDDEN + COLUMNS].sum() == 0
    # The heap has the rows yet to be expanded, each with its urgency, negated to put the greatest first.
    used, waiting, seen = 1, [0], {np.uint64(0)}
    best = best_worth = 0
    while waiting and used < (effort if best else MOST_VIEWS) and used + MOST_MOVES <= MOST_VIEWS:
        parent = -heappop(waiting) % MOST_VIEWS
        for index in range(list_moves(views[parent], moves)):
            for word in range(words.shape[1]):
                words[used, word] = words[parent, word]
            after = views[used]
            make(after, moves[index])
            mark = fingerprint(words[used], words.shape[1])
            if mark in seen:
                continue
            seen.add(mark)
            links[used, PARENT], links[used, MOVE] = parent, moves[index]
            links[used, STEPS] = links[parent, STEPS] + 1
            links[used, COST] = links[parent, COST] + _cost(views[parent, NEWS], moves[index])
            cards_up = after[TOP_RANK : TOP_RANK + SUITS].sum()
            if cards_up == CARDS:
                return used
            worth = _stock_worth(after) - links[used, COST]
            worth += appraise(weights, patterns, list_patterns(after, standings, patterns))
            if after[NEWS] and (not best or worth > best_worth):
                best, best_worth = used, worth
            if after[NEWS] != LOOKED:
                urgency = cards_up - 2 * after[IN_PILE] if uncovered else worth
                heappush(waiting, -(urgency * MOST_VIEWS + used))
            used += 1
    return best


def route_to(desk: Desk, row: int) -> list[tuple[View, int]]:
    """The moves that lead to a row, each after the view in which it is made."""
    route = []
    while row:
        row, move = desk.links[row, [PARENT, MOVE]].tolist()
        route.append((desk.views[row], move))
    return route[::-1]


@inner
def _cost(news: int, move: int) -> int:
    if news < UNCOVERED and move % TARGETS == UP:
        return UP_COST
    if news < UNCOVERED and move // TARGETS >= PILE:
        return PILE_BUILD_COST
    return 0 if move == LOOK else STEP_COST


@inner
def _stock_worth(view: View) -> int:
    """The weights were learnt with unlimited passes, so they put no price on turning or leaving a card."""
    if view[RECYCLES_LEFT] == UNLIMITED:
        return 0
    to_turn = view[RECYCLES_LEFT] * LONGEST_PILE + view[IN_PILE] - view[IN_WASTE]
    return int(TURNING_COST * to_turn - LEAVING_COST * view[IN_PILE])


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


@cache
def learnt_weights() -> Numbers:
    text = files("cardprint.games.solitaire.kernels").joinpath("expert_weights.txt").read_text("utf-8")
    return packed(np.loadtxt(text.splitlines(), np.int64))


def packed(weights: Numbers) -> Numbers:
    shifted = weights.reshape(PATTERNS, WORDS, SUMS_IN_WORD) << BITS * np.arange(SUMS_IN_WORD)
    return np.asarray(shifted.sum(axis=2), np.int64)


@inner
def appraise(weights: Numbers, patterns: Numbers, count: int) -> int:
    worth = 0
    for word in range(WORDS):
        sums = 0
        for index in range(count):
            sums += weights[np.uint64(patterns[index]), word]
        for which in range(word * SUMS_IN_WORD, (word + 1) * SUMS_IN_WORD):
            amount = (sums + HALF) % (2 * HALF) - HALF
            sums = (sums - amount) >> BITS
            worth += amount * slope(which, amount > 0)
    return worth


@inner
def slope(which: int, positive: bool) -> int:
    """The first sum always counts. The others count while they are positive: by turns against and for."""
    return 1 if which == 0 else positive * (1 - which % 2 * 2)
