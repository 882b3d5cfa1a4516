"""Choosing what to do next: a best-first search over the known cards.

A plan runs on past the cards that it would uncover, as if they were of no use, because the order in which
the pile is taken decides how many can be uncovered in all. Only its start is ever played.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.solitaire.kernels.expert.appraisal import appraise
from cardprint.games.solitaire.kernels.expert.patterns import MOST_PATTERNS, list_patterns
from cardprint.games.solitaire.kernels.expert.view import (
    CARDS,
    HIDDEN,
    IN_PILE,
    IN_WASTE,
    LONGEST_PILE,
    LOOK,
    LOOKED,
    MOST_MOVES,
    NEWS,
    PILE,
    RECYCLES_LEFT,
    SUITS,
    TARGETS,
    TOP_RANK,
    UNCOVERED,
    UNLIMITED,
    UP,
    VIEW_SIZE,
    Numbers,
    View,
    list_moves,
    make,
    total,
)
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import FIRST_MIX, Dice, mix
from cardprint.search.kernel import inner, kernel

MOST_VIEWS = 4096
SLOTS = 2 * MOST_VIEWS
PARENT, MOVE, STEPS, COST = range(4)

# In thousandths of log-odds. A move that can wait is better made once more is known.
STEP_COST, UP_COST, PILE_BUILD_COST = 20, 80, 120
TURNING_COST = 200
LEAVING_COST = 800


class Desk(NamedTuple):
    """Room for one search at a time. `words` is the memory of `views`, read eight bytes at once."""

    views: View
    words: NDArray[np.uint64]
    links: Numbers
    queue: Numbers
    marks: NDArray[np.uint64]
    moves: Numbers
    standings: Numbers
    patterns: Numbers


def new_desk() -> Desk:
    views = np.empty((MOST_VIEWS, VIEW_SIZE), np.int8)
    return Desk(
        views,
        views.view(np.uint64),
        links=np.empty((MOST_VIEWS, 4), np.int64),
        queue=np.empty(MOST_VIEWS, np.int64),
        marks=np.empty(SLOTS, np.uint64),
        moves=np.empty(MOST_MOVES, np.int64),
        standings=np.empty(CARDS + 1, np.int64),
        patterns=np.empty(MOST_PATTERNS, np.int64),
    )


@kernel
def plan(view: View, weights: Numbers, effort: int, dice: Dice, desk: Desk) -> int:
    """The row of the desk with the best view that wins or shows a new card, or 0 if none was found.
    The search stops after `effort` views, unless it has found nothing. The dice only salt its hashes."""
    views, words, links, queue, marks, moves, standings, patterns = desk
    marks.fill(0)
    for place in range(VIEW_SIZE):
        views[0, place] = view[place]
    links[0, STEPS] = links[0, COST] = queue[0] = 0
    uncovered = total(view, HIDDEN, COLUMNS) == 0
    used = waiting = 1
    best = best_worth = 0
    while waiting and used < (effort if best else MOST_VIEWS) and used + MOST_MOVES <= MOST_VIEWS:
        parent = _pop(queue, waiting) % MOST_VIEWS
        waiting -= 1
        for index in range(list_moves(views[parent], moves)):
            for word in range(words.shape[1]):
                words[used, word] = words[parent, word]
            after = views[used]
            make(after, moves[index])
            if not _is_new(words[used], marks, dice[0]):
                continue
            links[used, PARENT], links[used, MOVE] = parent, moves[index]
            links[used, STEPS] = links[parent, STEPS] + 1
            links[used, COST] = links[parent, COST] + _cost(views[parent, NEWS], moves[index])
            cards_up = total(after, TOP_RANK, SUITS)
            if cards_up == CARDS:
                return used
            worth = _stock_worth(after) - links[used, COST]
            worth += appraise(weights, patterns, list_patterns(after, standings, patterns))
            if after[NEWS] and (not best or worth > best_worth):
                best, best_worth = used, worth
            if after[NEWS] != LOOKED:
                urgency = cards_up - 2 * after[IN_PILE] if uncovered else worth
                _push(queue, waiting, urgency * MOST_VIEWS + used)
                waiting += 1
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
def _is_new(words: NDArray[np.uint64], marks: NDArray[np.uint64], mark: np.uint64) -> bool:
    for word in range(len(words)):
        mark = (mark ^ words[word] ^ mark >> np.uint64(29)) * FIRST_MIX
    mark = mix(mark)
    slot = np.int64(mark % np.uint64(SLOTS))
    while marks[slot]:
        if marks[slot] == mark:
            return False
        slot = (slot + 1) % SLOTS
    marks[slot] = mark
    return True


@inner
def _push(heap: Numbers, size: int, entry: int) -> None:
    while size and heap[(size - 1) // 2] < entry:
        heap[size] = heap[(size - 1) // 2]
        size = (size - 1) // 2
    heap[size] = entry


@inner
def _pop(heap: Numbers, size: int) -> int:
    largest, last, place = heap[0], heap[size - 1], 0
    while 2 * place + 2 < size:
        child = 2 * place + 1
        if heap[child + 1] > heap[child]:
            child += 1
        if heap[child] <= last:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return int(largest)
