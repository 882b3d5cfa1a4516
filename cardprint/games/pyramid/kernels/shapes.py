"""Every shape that a pyramid can be worn down to, and the groups of places that can leave it together.

A card never leaves before the cards on it, so shapes are few: 429 for six rows and 1430 for seven. They
depend on the house rules but not on the deal, which only decides what each group adds up to.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.games.pyramid.rules import PyramidRules, places_in, places_on

Numbers = NDArray[np.int64]

# The columns of a group.
PLACES = 0  # a bit for each of its places
LEAVES = 1  # the number of the shape that is left without it
LAST, REST = 2, 3  # one of its places, and the earlier group that has all the others
KIND = 4
UNCOVERS = 5  # how many cards its going uncovers

# The kinds of group: one that a drawn card may join, one with no room for that, and a covered pair.
OPEN, FULL, COVERED_PAIR = 0, 1, 2
# Group 0 has no places. As a move it stands for drawing a card.
DRAW = 0


class Shapes(NamedTuple):
    """Shape 0 is the empty pyramid and the last is the whole one. A group always leaves an earlier shape."""

    places: Numbers  # a bit for each place that still has its card, in rising order
    first_group: Numbers  # a shape's groups end where the next shape's begin
    groups: Numbers
    size: int  # the cards in the whole pyramid
    free_draw: bool


def shapes_for(rules: PyramidRules) -> Shapes:
    return _shapes(places_in(rules.rows), rules.pairs_only, rules.covered_pair, rules.free_draw)


@cache
def _shapes(size: int, pairs_only: bool, covered_pair: bool, free_draw: bool) -> Shapes:
    covers = [sum(1 << cover for cover in places_on(place)) for place in range(size)]
    masks = _masks(covers)
    number = {mask: shape for shape, mask in enumerate(masks)}
    uncovered = {
        mask: [place for place in range(size) if mask >> place & 1 and not mask & covers[place]]
        for mask in masks
    }
    first_group, groups = [], [(0, 0, 0, 0, FULL, 0)]
    for mask, free in uncovered.items():
        first_group.append(len(groups))
        found = [
            (places, FULL if pairs_only and count == 2 else OPEN)
            for count in range(1, (2 if pairs_only else len(free)) + 1)
            for places in combinations(free, count)
        ]
        if covered_pair:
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
    return Shapes(
        np.array(masks, np.int64),
        np.array(first_group, np.int64),
        np.array(groups, np.int64),
        size,
        free_draw,
    )


def _masks(covers: list[int]) -> list[int]:
    """The sets of places in which every card still has the cards that it lies on."""
    masks = [0]
    for place in range(len(covers)):
        beneath = sum(1 << other for other in range(place) if covers[other] >> place & 1)
        masks += [mask | 1 << place for mask in masks if mask & beneath == beneath]
    return masks
