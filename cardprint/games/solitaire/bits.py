"""Sums on sets of cards, numbered as in `packed.py`, for the kernels."""

from typing import cast

import numba

from cardprint.games.solitaire.packed import ALL
from cardprint.search.kernel import Function

ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
BLACK = ALL // 5


def lean(function: Function) -> Function:
    """Like `inner`, for a function that makes no array. Counting references would take half its time."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "forceinline": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


@lean
def count(cards: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@lean
def lowest(cards: int) -> int:
    return count((cards & -cards) - 1)


@lean
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@lean
def other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK
