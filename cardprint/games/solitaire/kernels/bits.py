"""Sums on sets of cards, numbered as in `packed.py`, for the kernels."""

from cardprint.games.solitaire.kernels.packed import ALL
from cardprint.search.kernel import inlined

ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
BLACK = ALL // 5


@inlined
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@inlined
def other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK
