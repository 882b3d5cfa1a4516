"""The exact search: the fewest moves that win from every shape, at every point in the deck.

Nothing is pruned. A take leads to an earlier shape and a draw to a later point in the deck, so one sweep
in that order settles every position.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import Cards
from cardprint.core.records import Verdict
from cardprint.games.pyramid.kernels.packed import (
    CARDS,
    LONGEST_GAME,
    MOST_MOVES,
    add_up,
    list_moves,
    notation,
    ranks_of,
    shape_of,
)
from cardprint.games.pyramid.kernels.shapes import (
    COVERED_PAIR,
    DRAW,
    KIND,
    LEAVES,
    OPEN,
    Numbers,
    Shapes,
    shapes_for,
)
from cardprint.games.pyramid.rules import TARGET, Position, PyramidRules
from cardprint.search.budget import Finding
from cardprint.search.kernel import inner, kernel

Distances = NDArray[np.int16]

# A distance of this or more means that there is no win.
LOST = 1000


class Outlook:
    """What can come of each position in one deal, for a player who could see through the deck."""

    def __init__(self, rules: PyramidRules, deck: Cards) -> None:
        self._shapes, self._deck = shapes_for(rules), deck
        # Both are indexed by shape, and by how many of the 52 cards have been dealt or drawn.
        self._after_take = np.full((len(self._shapes.places), CARDS + 1), LOST, np.int16)
        self._after_draw = self._after_take.copy()
        totals, moves, line = (
            np.empty(length, np.int64) for length in (len(self._shapes.groups), MOST_MOVES, LONGEST_GAME)
        )
        length = _solve(self._shapes, ranks_of(deck), totals, self._after_take, self._after_draw, moves, line)
        self._line = line[:length]

    @property
    def positions(self) -> int:
        return len(self._shapes.places) * (CARDS + 1 - self._shapes.size)

    def finding(self) -> Finding:
        """The verdict on the deal, with a shortest win."""
        if not len(self._line):
            return Finding(Verdict.UNWINNABLE)
        return Finding(Verdict.WINNABLE, notation(self._shapes, self._deck, self._line))

    def can_win(self, position: Position) -> bool:
        distances = self._after_draw if position.drawn else self._after_take
        return bool(distances[shape_of(self._shapes, position), CARDS - len(position.deck)] < LOST)


@inner
def _settle(
    shapes: Shapes, ranks: Numbers, totals: Numbers, after_take: Distances, after_draw: Distances, shape: int
) -> None:
    """Work out one shape's distances from those of the shapes before it."""
    must_take, usable_ranks = False, 0
    for group in range(shapes.first_group[shape], shapes.first_group[shape + 1]):
        left, kind, lacking = shapes.groups[group, LEAVES], shapes.groups[group, KIND], TARGET - totals[group]
        if lacking == 0:
            must_take |= kind != COVERED_PAIR
            for dealt in range(shapes.size, CARDS + 1):
                after_take[shape, dealt] = min(after_take[shape, dealt], after_take[left, dealt] + 1)
        elif lacking > 0 and kind == OPEN:
            usable_ranks |= 1 << lacking
            for dealt in range(shapes.size + 1, CARDS + 1):
                if ranks[dealt - 1] == lacking:
                    after_draw[shape, dealt] = min(after_draw[shape, dealt], after_take[left, dealt] + 1)
    for dealt in range(CARDS, shapes.size - 1, -1):
        by_drawing = after_draw[shape, dealt + 1] + 1 if dealt < CARDS else LOST
        if shapes.free_draw or not must_take:
            after_take[shape, dealt] = min(after_take[shape, dealt], by_drawing)
        if not usable_ranks >> ranks[dealt - 1] & 1:
            after_draw[shape, dealt] = after_take[shape, dealt]
        elif shapes.free_draw:
            after_draw[shape, dealt] = min(after_draw[shape, dealt], by_drawing)


@kernel
def _solve(
    shapes: Shapes,
    ranks: Numbers,
    totals: Numbers,
    after_take: Distances,
    after_draw: Distances,
    moves: Numbers,
    line: Numbers,
) -> int:
    """Fill in the distances and a shortest win, and give its length: 0 if there is none."""
    add_up(shapes.groups, ranks, totals)
    for dealt in range(CARDS + 1):
        after_take[0, dealt] = 0
    for shape in range(1, len(shapes.places)):
        _settle(shapes, ranks, totals, after_take, after_draw, shape)
    shape, dealt, drawn = len(shapes.places) - 1, shapes.size, 0
    length = int(after_take[shape, dealt])
    if length >= LOST:
        return 0
    for played in range(length):
        for index in range(list_moves(shapes, totals, shape, drawn, CARDS - dealt, moves)):
            move = line[played] = moves[index]
            if move != DRAW and after_take[shapes.groups[move, LEAVES], dealt] == length - played - 1:
                break
        # A draw is listed last, so it is what remains when no take is on a shortest way.
        if line[played] == DRAW:
            drawn, dealt = ranks[dealt], dealt + 1
        else:
            drawn, shape = 0, shapes.groups[line[played], LEAVES]
    return length
