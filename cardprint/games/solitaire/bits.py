"""Sums on sets of cards, numbered as in `packed.py`, for the kernels."""

from cardprint.games.solitaire.packed import ALL
from cardprint.search.kernel import lean_inner

ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
BLACK = ALL // 5


@lean_inner
def count(cards: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@lean_inner
def lowest(cards: int) -> int:
    return count((cards & -cards) - 1)


@lean_inner
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@lean_inner
def other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK
