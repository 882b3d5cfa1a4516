"""Which of two moves the cards in sight favour. It never reads the order of the deck."""

from functools import lru_cache

import numpy as np

from cardprint.games.pyramid.choices import Odds
from cardprint.games.pyramid.kernels.odds import winning_shuffles
from cardprint.games.pyramid.kernels.packed import shape_of
from cardprint.games.pyramid.kernels.shapes import Numbers, shapes_for
from cardprint.games.pyramid.rules import Draw, Move, Position, PyramidRules
from cardprint.games.pyramid.sight import unseen


def odds(rules: PyramidRules, position: Position, move: Move, rival: Move) -> Odds:
    shapes = shapes_for(rules)
    pyramid = tuple(card.rank if card else 0 for card in position.places)
    after_take, after_draw = _searched(
        rules, pyramid, tuple(sorted(unseen(position).elements())), shape_of(shapes, position)
    )
    ours, theirs = (
        after_draw if each == Draw() else after_take[shape_of(shapes, rules.apply(position, each))]
        for each in (move, rival)
    )
    return Odds(*(_count(bits) for bits in (ours & theirs, ours & ~theirs, theirs & ~ours)))


@lru_cache(maxsize=64)
def _searched(
    rules: PyramidRules, pyramid: tuple[int, ...], deck: tuple[int, ...], shape: int
) -> tuple[Numbers, Numbers]:
    return winning_shuffles(shapes_for(rules), np.array(pyramid, np.int64), np.array(deck, np.int64), shape)


def _count(bits: Numbers) -> int:
    return int.from_bytes(bits.tobytes()).bit_count()
