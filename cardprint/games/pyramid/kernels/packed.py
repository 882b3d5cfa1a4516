"""A game as the kernels see it: ranks in dealing order, a stump, and moves that are numbers of groups.

A stump is what a pyramid has been worn down to, and a group is a set of places that can leave it together.
A card never leaves before the cards on it, so stumps are few: 429 for six rows and 1430 for seven. They
depend on the house rules but not on the deal, which only decides what each group adds up to.
"""

from functools import cache
from itertools import combinations, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK, Cards
from cardprint.core.chance import purpose_key
from cardprint.games.pyramid.deals import SHUFFLE_STREAM
from cardprint.games.pyramid.rules import TARGET, Draw, Position, PyramidRules, Take, places_in, places_on
from cardprint.games.pyramid.sight import apart, held_up
from cardprint.search.chance import Dice, below, dice, mix
from cardprint.search.kernel import inner, kernel

Numbers = NDArray[np.int64]

# The columns of a group.
PLACES = 0  # a bit for each of its places
LEAVES = 1  # the number of the stump that is left without it
LAST, REST = 2, 3  # one of its places, and the earlier group that has all the others
KIND = 4
UNCOVERS = 5  # how many cards its going uncovers

# The kinds of group: one that a drawn card may join, one with no room for that, and a covered pair.
OPEN, FULL, COVERED_PAIR = 0, 1, 2
# Group 0 has no places. As a move it stands for drawing a card.
DRAW = 0
NO_MOVE = -1

CARDS = 52
# A move draws a card or takes at least one from the pyramid, and NO_MOVE follows the last.
LONGEST_GAME = CARDS + 1
# Every set of seven uncovered cards, two covered pairs for each card, and a draw.
MOST_MOVES = 2**7 + 2 * 7


class Stumps(NamedTuple):
    """Stump 0 is the empty pyramid and the last is the whole one. A group always leaves an earlier stump."""

    places: Numbers  # a bit for each place that still has its card, in rising order
    first_group: Numbers  # a stump's groups end where the next stump's begin
    groups: Numbers
    covers: Numbers  # for each place, a bit for each place that lies on it
    apart: Numbers  # for each place, a bit for each place whose card can never go with its own
    holds: Numbers  # for each place, how many cards it holds up
    size: int  # the cards in the whole pyramid
    free_draw: bool


@cache
def stumps_for(rules: PyramidRules) -> Stumps:
    size = places_in(rules.rows)
    covers = [sum(1 << cover for cover in places_on(place)) for place in range(size)]
    masks = _masks(covers)
    number = {mask: stump for stump, mask in enumerate(masks)}
    uncovered = {
        mask: [place for place in range(size) if mask >> place & 1 and not mask & covers[place]]
        for mask in masks
    }
    first_group, groups = [], [(0, 0, 0, 0, FULL, 0)]
    for mask, free in uncovered.items():
        first_group.append(len(groups))
        found = [
            (places, FULL if rules.pairs_only and count == 2 else OPEN)
            for count in range(1, (2 if rules.pairs_only else len(free)) + 1)
            for places in combinations(free, count)
        ]
        if rules.covered_pair:
            found += [
                ((cover, place), COVERED_PAIR)
                for cover in free
                for place in range(cover)
                if mask & covers[place] == 1 << cover
            ]
        known: dict[tuple[int, ...], int] = {(): 0}
        for places, kind in found:
            known[places], rest = len(groups), known[places[:-1]]
            taken = groups[rest][PLACES] | 1 << places[-1]
            still_free = len(free) - (1 if kind == COVERED_PAIR else len(places))
            left = mask ^ taken
            groups.append((taken, number[left], places[-1], rest, kind, len(uncovered[left]) - still_free))
    first_group.append(len(groups))
    parted = [sum(apart(rules, place, other) << other for other in range(size)) for place in range(size)]
    tables = masks, first_group, groups, covers, parted, [*map(held_up, range(size))]
    return Stumps._make([*(np.array(table, np.int64) for table in tables), size, rules.free_draw])


def _masks(covers: list[int]) -> list[int]:
    """The sets of places in which every card still has the cards that it lies on."""
    masks = [0]
    for place in range(len(covers)):
        beneath = sum(1 << other for other in range(place) if covers[other] >> place & 1)
        masks += [mask | 1 << place for mask in masks if mask & beneath == beneath]
    return masks


def room(*lengths: int) -> list[Numbers]:
    """Arrays for a kernel to work in."""
    return [np.full(length, NO_MOVE, np.int64) for length in lengths]


def ranks_of(deck: Cards) -> Numbers:
    return np.array([card.rank for card in deck], np.int64)


def stump_of(stumps: Stumps, position: Position) -> int:
    places = sum(1 << place for place, card in enumerate(position.places) if card)
    return int(np.searchsorted(stumps.places, places))


def notation(stumps: Stumps, deck: Cards, moves: Numbers) -> tuple[str, ...]:
    written, dealt = [], stumps.size
    for move in takewhile(lambda move: move != NO_MOVE, moves.tolist()):
        if move == DRAW:
            written.append(str(Draw()))
            dealt += 1
            continue
        places = int(stumps.groups[move, PLACES])
        cards = {deck[place] for place in range(stumps.size) if places >> place & 1}
        if sum(card.rank for card in cards) < TARGET:
            cards.add(deck[dealt - 1])
        written.append(str(Take(frozenset(cards))))
    return tuple(written)


@inner
def add_up(groups: Numbers, ranks: Numbers, totals: Numbers) -> None:
    """Fill in what each group adds up to. Only the pyramid's ranks are read."""
    totals[0] = 0
    for group in range(1, len(groups)):
        totals[group] = totals[groups[group, REST]] + ranks[groups[group, LAST]]


@inner
def list_moves(stumps: Stumps, totals: Numbers, stump: int, drawn: int, in_deck: int, moves: Numbers) -> int:
    """Put the legal moves in `moves` and count them. `drawn` is the rank just drawn, or 0 after a take."""
    groups, first, end = stumps.groups, stumps.first_group[stump], stumps.first_group[stump + 1]
    free_draw, count = stumps.free_draw, 0
    # Numba spares the counting of references only if every path is done with the arrays at the same point.
    for group in range(first, end if drawn else first):
        if totals[group] + drawn == TARGET and groups[group, KIND] == OPEN:
            moves[count] = group
            count += 1
    must_take = count > 0
    for group in range(first, first if must_take else end):
        if totals[group] == TARGET:
            must_take |= groups[group, KIND] != COVERED_PAIR
            moves[count] = group
            count += 1
    moves[count] = DRAW
    return count + (in_deck > 0 and (free_draw or not must_take))


def shuffled_ranks(numbers: Numbers) -> Numbers:
    """The ranks of `deals.shuffle` for each number, much faster."""
    deals = np.tile(ranks_of(PACK), (len(numbers), 1))
    _shuffle(deals, numbers.astype(np.uint64) + np.uint64(purpose_key(SHUFFLE_STREAM)), dice(SHUFFLE_STREAM))
    return deals


@kernel
def _shuffle(deals: Numbers, seeds: Dice, stream: Dice) -> None:
    for deal in range(len(deals)):
        stream[0] = mix(seeds[deal])
        for last in range(CARDS - 1, 0, -1):
            other = below(stream, last + 1)
            deals[deal, last], deals[deal, other] = deals[deal, other], deals[deal, last]
