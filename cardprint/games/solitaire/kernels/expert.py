"""The expert's planning: a best-first search over the cards that have been face up, and no others.

A planned move takes any card of the pile that turning can bring to the top, so the turns on the way are part
of the move. A column with hidden cards and none shown has an unknown card on top: a plan leaves it alone.

A plan runs on past the cards that it would uncover, as if they were of no use, because the order in which
the pile is taken decides how many can be uncovered in all. Only its start is ever played.

A small network (benchmarks/train_solitaire.py) says how promising a view is, as log-odds of winning.
A view shows small patterns, such as where two twins and their two parents stand. Each pattern has sixteen
weights, so the patterns of a view give sixteen sums, and these give its worth.
"""

from collections.abc import Collection
from functools import cache
from heapq import heappop, heappush
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, PACK, Card
from cardprint.games.solitaire.kernels import table
from cardprint.games.solitaire.kernels.table import CARDS, RANK, SUITS, UP, WASTE, View, goes_up
from cardprint.games.solitaire.rules import COLUMNS, Position, SolitaireRules
from cardprint.search.kernel import Numbers, blank, fields, inlined, inner, kernel
from cardprint.search.visited import Words, fingerprint

UNSEEN, LONGEST_PILE = table.NO_CARD, 24
RED = np.array([int(card.suit.is_red) for card in PACK] + [0])

# It comes to whole words, for hashing.
VIEW = fields(**table.IN_SIGHT, pile=(np.int8, LONGEST_PILE), news=np.int32)
# What has come to light since the plan began. Nothing is planned beyond a look through the stock.
NO_NEWS, GLIMPSE, UNCOVERED, LOOKED = range(4)

# The move that turns until a new card shows.
LOOK = table.DRAW
MOST_MOVES = 96

MOST_VIEWS = 4096
PARENT, MOVE, COST = range(3)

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
    view, pile = blank(VIEW), position.waste + position.stock
    table.look_at(view, rules, position)
    view["pile"][: len(pile)] = [card.number if card in seen else UNSEEN for card in pile]
    return view


@inlined
def in_pile(view: View) -> int:
    return int(view.in_waste + view.in_stock)


@inner
def within_reach(view: View) -> int:
    """A bit for each place in the pile that turning can bring to the top."""
    size = in_pile(view)
    reach = 1 << size
    for top in range(view.in_waste, size, view.packet):
        reach |= 1 << top
    if view.recycles_left:
        for top in range(view.packet, size, view.packet):
            reach |= 1 << top
    return reach >> 1


@inlined
def shows(view: View, card: int) -> bool:
    return bool(view.in_waste > 0 and view.pile[view.in_waste - 1] == card)


@inlined
def needs_turn(view: View, move: int) -> bool:
    source, card, _ = table.parts_of(move)
    return not shows(view, UNSEEN) if move == LOOK else source == WASTE and not shows(view, card)


@inner
def make(view: View, move: int) -> None:
    while needs_turn(view, move):
        table.make(view, view.pile, table.turn(view))
        view.news = max(view.news, GLIMPSE * shows(view, UNSEEN))
    if move == LOOK:
        view.news = LOOKED
        return
    table.make(view, view.pile, move)
    source, _, _ = table.parts_of(move)
    if source == WASTE:
        view.news = max(view.news, GLIMPSE * shows(view, UNSEEN))
    elif view.hidden[source] and not view.length[source]:
        view.news = UNCOVERED


@inner
def _add_build(view: View, moves: Numbers, count: int, source: int, card: int) -> int:
    """To the first column that takes the card. A second is no better while stacks may change places."""
    for column in range(COLUMNS):
        is_known = view.length[column] or not view.hidden[column]
        if is_known and table.FITTING[table.last_of(view, column)] >> card & 1:
            moves[count] = table.carry(source, card, column)
            return count + 1
    return count


@inner
def list_moves(view: View, moves: Numbers) -> int:
    """The moves worth trying, and their count. A move that can do no harm is given alone."""
    count = 0
    for column in range(COLUMNS):
        shown, last = view.shown[column], table.last_of(view, column)
        if goes_up(view, last):
            if table.is_safe(view, last):
                moves[0] = table.carry(column, last, UP)
                return 1
            moves[count] = table.carry(column, last, UP)
            count += 1
        for place in range(view.length[column]):
            if place:
                useful = view.may_split and goes_up(view, shown[place - 1])
            else:
                useful = view.hidden[column] > 0 or RANK[shown[place]] != KING
            if useful:
                count = _add_build(view, moves, count, column, shown[place])
    reach, may_look = within_reach(view), False
    for place in range(in_pile(view)):
        card = view.pile[place]
        if reach >> place & 1 and card == UNSEEN:
            may_look = True
        elif reach >> place & 1:
            moves[count] = table.carry(WASTE, card, UP)
            count = _add_build(view, moves, count + goes_up(view, card), WASTE, card)
    if may_look and not view.news:
        in_step = view.in_waste % view.packet == 0 or not view.in_stock
        if in_step and view.recycles_left == table.UNLIMITED:
            count = 0
        moves[count] = LOOK
        count += 1
    return count


class Desk(NamedTuple):
    """Room for one search at a time. `words` is the memory of `views`, read eight bytes at once."""

    views: NDArray[View]
    words: Words
    links: Numbers
    moves: Numbers
    standings: Numbers
    patterns: Numbers


def new_desk() -> Desk:
    views = np.zeros(MOST_VIEWS, VIEW)
    lists = (np.zeros(shape, np.int64) for shape in ((MOST_VIEWS, 3), MOST_MOVES, CARDS + 1, MOST_PATTERNS))
    return Desk(views, views.view(np.uint64).reshape(MOST_VIEWS, -1), *lists)


@kernel
def plan(view: View, weights: Numbers, effort: int, desk: Desk) -> list[int]:
    """The moves to the best view that wins or shows a new card, if there is one.
    The search stops after `effort` views, unless it has found nothing."""
    views, words, links, moves, standings, patterns = desk
    views[0] = view
    uncovered = table.total(view.hidden) == 0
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
            links[used, COST] = links[parent, COST] + _cost(views[parent].news, moves[index])
            cards_up = table.total(after.top_rank)
            if cards_up == CARDS:
                return _route(links, used)
            worth = _stock_worth(after) - links[used, COST]
            worth += appraise(weights, patterns, list_patterns(after, standings, patterns))
            if after.news and (not best or worth > best_worth):
                best, best_worth = used, worth
            if after.news != LOOKED:
                urgency = cards_up - 2 * in_pile(after) if uncovered else worth
                heappush(waiting, -(urgency * MOST_VIEWS + used))
            used += 1
    return _route(links, best)


@inner
def _route(links: Numbers, row: int) -> list[int]:
    route: list[int] = []
    while row:
        route.insert(0, links[row, MOVE])
        row = links[row, PARENT]
    return route


@inner
def _cost(news: int, move: int) -> int:
    source, _, target = table.parts_of(move)
    if move == LOOK:
        return 0
    if news < UNCOVERED and target == UP:
        return UP_COST
    return PILE_BUILD_COST if news < UNCOVERED and source == WASTE else STEP_COST


@inner
def _stock_worth(view: View) -> int:
    """The weights were learnt with unlimited passes, so they put no price on turning or leaving a card."""
    if view.recycles_left == table.UNLIMITED:
        return 0
    to_turn = view.recycles_left * LONGEST_PILE + view.in_stock
    return int(TURNING_COST * to_turn - LEAVING_COST * in_pile(view))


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
            standings[suit * KING + rank] = GONE_UP if rank < view.top_rank[suit] else UNKNOWN
    reach = within_reach(view)
    for place in range(in_pile(view)):
        standings[view.pile[place]] = BURIED + (reach >> place & 1)
    for column in range(COLUMNS):
        length = view.length[column]
        for place in range(length):
            standing = BUILT if place else BLOCKING if view.hidden[column] else GROUNDED
            standings[view.shown[column, place]] = standing + COVERED * (place < length - 1)


@inner
def _card_patterns(view: View, standings: Numbers, patterns: Numbers) -> int:
    count = 0
    for red in range(2):
        lowest = table.lowest_top(view, red)
        for rank in range(lowest, KING):
            twins = PAIR[standings[red * KING + rank], standings[(3 - red) * KING + rank]]
            patterns[count] = TWINS + rank * PAIRS + twins
            count += 1
            if 0 < rank < KING - 1:
                parents = PAIR[standings[(1 - red) * KING + rank + 1], standings[(2 + red) * KING + rank + 1]]
                patterns[count] = FAMILY + ((rank - lowest < 3) * PAIRS + twins) * PAIRS + parents
                count += 1
    for suit in range(SUITS):
        before, top = GONE_UP, view.top_rank[suit]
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
        spaces += view.length[column] + view.hidden[column] == 0
    return spaces


@inner
def _column_patterns(view: View, standings: Numbers, patterns: Numbers, count: int) -> int:
    spaces, all_hidden, ready = _spaces(view), 0, 0
    for column in range(COLUMNS):
        hidden = view.hidden[column]
        first = view.shown[column, 0] if view.length[column] else UNSEEN
        all_hidden += hidden
        patterns[count] = STACK + hidden * (KING + 1) + RANK[first]
        count += 1
        if first != UNSEEN and (hidden or RANK[first] != KING):
            better, worse = _prospects(standings, first, spaces)
            ready += hidden > 0 and better == AT_HAND
            patterns[count] = OUTLET + (hidden * 5 + better) * 5 + worse
            count += 1
    blocking = piled = unseen = 0
    for king in range(KING - 1, CARDS, KING):
        standing = PLAIN[standings[king]]
        blocking += standing == BLOCKING
        piled += BURIED <= standing <= IN_REACH
        unseen += standing == UNKNOWN
    patterns[count] = DEPTH + all_hidden * 3 + min(ready, 2)
    kings = (min(blocking, 2) * 3 + min(piled, 2)) * 3 + min(unseen, 2)
    patterns[count + 1] = KINGS + min(spaces, 2) * 27 + kings
    return count + 2


@inner
def _pile_patterns(view: View, standings: Numbers, patterns: Numbers, count: int) -> int:
    size, spaces, reach = in_pile(view), _spaces(view), within_reach(view)
    playable = unseen = unseen_in_reach = 0
    for place in range(size):
        card, in_reach = view.pile[place], reach >> place & 1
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
    patterns[count] = SIZE + size * 3 + view.in_waste % 3
    patterns[count + 1] = MYSTERY + unseen * 5 + min(unseen_in_reach, 4)
    patterns[count + 2] = CHOICE + (size // 3 * 5 + min(playable, 4)) * 4 + view.news
    return count + 3


@cache
def learnt_weights() -> Numbers:
    return packed(np.loadtxt(Path(__file__).with_name("expert_weights.txt"), np.int64))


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
