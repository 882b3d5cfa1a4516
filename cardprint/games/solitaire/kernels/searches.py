"""A depth-first search through every position, which proves a loss, and a beam, which finds short wins.

In the first, three kinds of position count as already seen, besides the very same one.

- Where stacks may split, one that differs only in which parent each loose card lies on. A card can be built
  if fewer loose cards lie on its parents than there are parents face up, and can go up on the same count
  for itself and its twin. So both positions have the same steps, to positions that are again alike.
- One that is only later in the stock. A win from it starts on the talon, if at all, with a card that one
  position or another of those seen could also turn up, and what follows doesn't depend on which one did.
  With unlimited passes, every position can turn up the last card and the ends of whole packets.
- One that differs only in having used more passes.

In each case some position that was seen has a win of no more steps, as the arguments in `steps.py` need.

Both leave out *dead ends*, which are seen to be lost without a search.
We gather every card that might ever be *laid* (face up in a column), *moved* from where it started, or
*risen* (up), as though using a place or a card never used it up. A card joins a set when the sets so far
hold all that its move would need:

- To be built, it must be to hand, and its parents must have a place to spare. A loose card that never rises
  is *pinned*: it lies on one of its parents for good. So more parents must be laid than cards are pinned to
  them. For a King, the piles with a card that never moves and the pinned Kings must leave a column over.
- To rise, the card below it in its suit must have risen. In a column, it and its twin must have a place to
  spare, for nothing can be lying on it.
- A face-down card is laid once the card on it has moved. Cards that are up are to hand only with take-back.
- A card of the talon comes to hand in this pass, or when the card after it has moved, or when enough of those
  before it have moved for it to end a packet.

In any line of play, the first move to take a card outside these sets would have had all its needs met within
them, so there is no such move. If a card that has yet to move can't, the position is lost. Whole stacks and
limited passes only forbid moves, so the same holds for them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.records import Verdict
from cardprint.games.solitaire.kernels import steps
from cardprint.games.solitaire.kernels.steps import ALL, COST, MOST_STEPS, ROW, STEP, UNMOVED, UP, Layout
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.bits import how_many, lowest
from cardprint.search.budget import Budget
from cardprint.search.kernel import Numbers, inlined, inner, kernel
from cardprint.search.visited import Visited, Words, enter, new_visited, room

# The table's slots take 64 MB, its entries 28 bytes each at most, and the trail 12 MB. That leaves room
# in `budget.MEMORY` for the smaller table that it replaces.
MOST_POSITIONS = 5_500_000
MOST_WAITING = 2**18
SLICE = 50_000

PAUSED, WON, LOST, FULL = range(4)
# Marks, in place of its cost, a row on the line that is being followed.
FOLLOWED = -1

# The widest beam's layers and their history take about 150 MB.
WIDEST = 2**16
MOST_LAYERS = 120
STEPS_PER_POSITION = 12
# Two more words of a row, while its layer is being chosen.
PARENT, SCORE = ROW, ROW + 1


class Trail(NamedTuple):
    rows: Numbers  # the line being followed, and between its rows the steps still to try
    height: Numbers  # one element, so that the kernel can change it
    offers: NDArray[np.int32]  # the best that the stock has offered at each entry of the table


class Exploration:
    """A search that can be paused and taken up again."""

    def __init__(self, layout: Layout, start: Numbers, capacity: int) -> None:
        words = 2 if layout.split_stacks and layout.shortcuts & steps.ALIKE_PARENTS else 3
        self._layout, self._seen = layout, new_visited(capacity, words)
        rows = _new_rows(capacity)
        rows[0] = start
        if layout.open_talon:
            rows[0, UNMOVED] &= ALL
        self._trail = Trail(rows, np.ones(1, np.int64), np.zeros(capacity, np.int32))
        self._outcome = PAUSED

    def widen(self, capacity: int) -> None:
        """Move to a larger table, keeping the work done."""
        seen, (rows, height, offers) = self._seen, self._trail
        self._trail = Trail(_new_rows(capacity), height, np.zeros(capacity, np.int32))
        self._trail.rows[: height[0]] = rows[: height[0]]
        self._trail.offers[: len(offers)] = offers
        self._seen = new_visited(capacity, seen.keys.shape[1])
        _enter_all(self._seen, seen.keys[: seen.size[0]])
        if self._outcome == FULL:
            self._outcome = PAUSED

    def run(self, budget: Budget) -> Verdict:
        """Search until the position is decided, or the table or the budget is used up."""
        while self._outcome == PAUSED and not budget.exhausted:
            nodes = int(min(SLICE, budget.nodes - budget.spent + 1))
            self._outcome, spent = _explore(self._layout, self._seen, self._trail, nodes)
            budget.spend(spent)
        return {WON: Verdict.WINNABLE, LOST: Verdict.UNWINNABLE}.get(self._outcome, Verdict.UNKNOWN)

    @property
    def steps(self) -> list[int]:
        """The winning line, or none until there is one."""
        if self._outcome != WON:
            return []
        rows = self._trail.rows[1 : self._trail.height[0]]
        return [int(step) for step in rows[rows[:, COST] == FOLLOWED, STEP]]


def _new_rows(capacity: int) -> Numbers:
    return np.empty((min(capacity, MOST_WAITING) + MOST_STEPS + 1, ROW), np.int64)


@kernel
def _enter_all(seen: Visited, keys: Words) -> None:
    for index in range(len(keys)):
        enter(seen, keys[index])


@inlined
def _parted(layout: Layout, unmoved: int) -> tuple[int, int]:
    """What a position must share with another to be compared with it, and what its stock offers.

    The offer is a set of waste sizes where passes are unlimited, and otherwise a number: the more the better.
    """
    if layout.open_talon or not layout.shortcuts & steps.LATER_IN_STOCK:
        return unmoved, 1
    cards, waste, recycles = unmoved & ALL, unmoved >> steps.WASTE_SHIFT & 63, unmoved >> steps.RECYCLES_SHIFT
    if not layout.passes:
        return cards, steps.this_pass(layout, unmoved) & ~layout.packets | 1
    if waste % layout.draw:
        # No other pass turns up the same cards.
        return cards | waste << steps.WASTE_SHIFT, layout.passes - recycles
    return cards, (layout.passes - recycles) * 64 - waste


@kernel
def _explore(layout: Layout, seen: Visited, trail: Trail, nodes: int) -> tuple[int, int]:
    rows, height, offers = trail
    key, spent = np.empty(3, np.uint64), 0
    while spent < nodes:
        top = height[0] - 1
        if top < 0:
            return LOST, spent
        if rows[top, COST] == FOLLOWED:
            height[0] = top
            continue
        if not room(seen) or top + MOST_STEPS >= len(rows):
            return FULL, spent
        rows[top, COST] = FOLLOWED
        position = unmoved, up, _, crossed = steps.position_at(rows, top)
        if up == ALL:
            return WON, spent
        shared, offer = _parted(layout, unmoved)
        key[0], key[1], key[2] = shared, up, crossed
        entry = enter(seen, key)
        best = max(offers[entry], offer) if layout.passes else offers[entry] | offer
        if best != offers[entry]:
            offers[entry] = best
            spent += 1
            if not (layout.shortcuts & steps.DEAD_ENDS and is_dead_end(layout, position)):
                height[0] = steps.add_steps(layout, position, rows, top + 1)
    return PAUSED, spent


@inlined
def _with_a_place(laid: int, pinned: int) -> int:
    """The pairs of twins of which more are laid than have a pinned card on them."""
    held = steps.other_colour(pinned) << 4
    return (laid | steps.twins(laid)) & ~(held | steps.twins(held)) | laid & steps.twins(laid) & ~(
        held & steps.twins(held)
    )


@inlined
def _out_of_reach(layout: Layout, unmoved: int, moved: int) -> int:
    """The cards of the talon that can't come to hand, if no others are taken than those in `moved`."""
    if layout.open_talon:
        return 0
    sizes = steps.this_pass(layout, unmoved)
    left, gone = unmoved & layout.talon, 0
    beyond = previous = depth = index = 0
    # Once all but one of a packet can go, any later card can end one.
    while left:
        card = layout.chart.talon[index] & left
        index += 1
        if card:
            left ^= card
            depth += 1
            if card & moved:
                beyond &= ~previous
            if gone + 1 >= layout.draw:
                break
            sizes |= layout.packets << gone
            if not sizes >> depth & 1:
                beyond |= card
            previous = card
            gone += card & moved != 0
    return beyond


@inner
def is_dead_end(layout: Layout, position: steps.Packed) -> bool:
    unmoved, risen, bases, _ = position
    loose, talon = ALL & ~unmoved & ~risen, unmoved & layout.talon
    laid, moved = loose | bases, 0
    to_hand = risen if layout.take_back else 0
    beyond = talon
    while beyond or layout.bottoms & unmoved & ~moved:
        if beyond:
            beyond = _out_of_reach(layout, unmoved, moved)
        to_hand |= talon & ~beyond
        pinned = loose & ~risen
        places = _with_a_place(laid, pinned)
        kings = (
            steps.KINGS if how_many(layout.bottoms & unmoved & ~moved | pinned & steps.KINGS) < COLUMNS else 0
        )
        built = (steps.other_colour(places) >> 4 | kings) & (to_hand | laid)
        rising = (risen << 4 | steps.ACES) & (to_hand | laid & places)
        if not (built & ~laid | rising & ~risen | built & unmoved & ~moved):
            return True
        fresh = (built | rising) & unmoved & ~moved
        laid, risen, moved = laid | built, risen | rising, moved | fresh
        fresh &= ~talon
        while fresh:
            laid |= layout.chart.under[lowest(fresh)]
            fresh &= fresh - 1
    return False


class Weights(NamedTuple):
    """What each of these adds to a position's score. The lowest scores are kept."""

    move: int
    not_up: int
    in_talon: int
    in_pile: int
    blocking: int  # for a card that lies over a lower one of its suit, or over a parent


FOR_ANY_WIN = Weights(move=1, not_up=2, in_talon=4, in_pile=8, blocking=6)
FOR_A_SHORT_WIN = Weights(move=4, not_up=6, in_talon=6, in_pile=6, blocking=6)


class Win(NamedTuple):
    guided: int  # it leaves the guide at this row
    steps: list[int]


def sweep(layout: Layout, guide: Numbers, weights: Weights, width: int, budget: Budget) -> Win | None:
    """The cheapest win that a beam finds. The guide's first row is the start, and any others lie on a line.

    Each layer is one step further on, and keeps those with the best sum of moves made, turns and all,
    and trouble left. Each row of the guide joins its own layer, so that the beam can't lose the way.
    """
    # Counting turns needs the waste's size, even where any card can be had.
    layout = layout._replace(open_talon=False)
    trouble = _trouble(layout, weights)
    seen = new_visited(width * STEPS_PER_POSITION + MOST_STEPS, 2 if layout.split_stacks else 3)
    found = np.empty((len(seen.keys), ROW + 2), np.int64)
    layer = guide[:0]
    history: list[NDArray[np.int32]] = []
    best, fewest = None, np.iinfo(np.int64).max
    for depth in range(len(guide) + MOST_LAYERS):
        layer = np.concatenate((layer, guide[depth : depth + 1]))
        if not len(layer) or budget.exhausted:
            break
        budget.spend(len(layer))
        for index in np.flatnonzero(layer[:, UP] == ALL):
            if layer[index, COST] < fewest:
                best, fewest = _traced(history, int(index)), layer[index, COST]
        seen.slots[:] = seen.size[0] = 0
        _expand(layout, layer, trouble, weights, fewest, seen, found)
        kept = found[_lowest_scores(found[: seen.size[0], SCORE], width)]
        history.append(kept[:, [PARENT, STEP]].astype(np.int32))
        layer = kept[:, :ROW]
    return best


def _lowest_scores(scores: Numbers, width: int) -> Numbers:
    """The places of the lowest scores, best first. Ties go by place, so all computers keep the same."""
    ranked = scores << 32 | np.arange(len(scores))
    if len(ranked) > width:
        ranked = np.partition(ranked, width)[:width]
    return np.sort(ranked) & 0xFFFFFFFF


def _traced(history: list[NDArray[np.int32]], index: int) -> Win:
    line: list[int] = []
    depth = len(history)
    while depth and index < len(history[depth - 1]):
        depth -= 1
        index, step = history[depth][index]
        line.append(int(step))
    return Win(depth, line[::-1])


def _trouble(layout: Layout, weights: Weights) -> Numbers:
    """What each card adds to the score until it is moved."""
    trouble = np.zeros(52, np.int64)
    under = layout.chart["under"].tolist()
    for card in range(52):
        below, other = 0, under[card]
        while other:
            below |= other
            other = under[other.bit_length() - 1]
        over_suit = below & ALL // steps.ACES << card % 4 & (1 << card) - 1 != 0
        over_parent = below >> ((card + 4 ^ 2) & ~1) & 3 != 0
        in_pile = weights.in_pile + weights.blocking * (over_suit + over_parent)
        trouble[card] = weights.in_talon if layout.talon >> card & 1 else in_pile
    return trouble


@inlined
def _sum_over(cards: int, values: Numbers) -> int:
    total = 0
    while cards:
        total += values[lowest(cards)]
        cards &= cards - 1
    return total


@kernel
def _expand(
    layout: Layout,
    layer: Numbers,
    trouble: Numbers,
    weights: Weights,
    bound: int,
    seen: Visited,
    found: Numbers,
) -> None:
    """Fill `found` with the positions one step on that might still win in fewer moves than `bound`."""
    rows, key = np.empty((MOST_STEPS, ROW), np.int64), np.empty(3, np.uint64)
    for parent in range(len(layer)):
        if room(seen) < MOST_STEPS:
            return
        position = unmoved, _, _, _ = steps.position_at(layer, parent)
        if is_dead_end(layout, position):
            continue
        before = _sum_over(unmoved & ALL, trouble)
        for at in range(steps.add_steps(layout, position, rows, 0)):
            cost, not_up = layer[parent, COST] + rows[at, COST], 52 - how_many(rows[at, UP])
            if cost + not_up >= bound:
                continue
            key[0], key[1], key[2] = rows[at, UNMOVED], rows[at, UP], rows[at, steps.CROSSED]
            known = seen.size[0]
            entry = enter(seen, key)
            if entry == known or cost < found[entry, COST]:
                for word in range(ROW):
                    found[entry, word] = rows[at, word]
                left = before - _sum_over(unmoved & ~rows[at, UNMOVED] & ALL, trouble)
                found[entry, COST], found[entry, PARENT] = cost, parent
                found[entry, SCORE] = weights.move * cost + weights.not_up * not_up + left
