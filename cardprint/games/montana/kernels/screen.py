"""Dealing thousands of candidates at once, as `padded` decks, and a test of how they look."""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, pack_up_to
from cardprint.games.montana import deals
from cardprint.games.montana.kernels.backwards import compose
from cardprint.games.montana.kernels.packed import ACE, PLACES, TWO, padded
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search import chance
from cardprint.search.kernel import Numbers

MOST_SETTLED = 4
MOST_OF_A_SUIT_IN_A_ROW = 6
MOST_PAIRS_OF_A_RANK = 5
MOST_IN_FINAL_COLUMN = 13
# Of the Kings or the spaces, within this many columns of one side. Short rows have narrower sides.
MOST_AT_A_SIDE, SIDE = 2, 3
# How closely rank may follow column, as a correlation. About one true shuffle in twenty goes beyond it.
# With fewer cards, chance alone goes further.
MOST_SLOPE = 0.28


def decks(recipe: int, numbers: Numbers, top: int = KING) -> Numbers:
    """`deals.deal` for each number."""
    if deals.is_composed(recipe):
        return compose(recipe, numbers, top)["deck"].copy()
    return shuffles(deals.DECK_STREAM, numbers, 1, top)[:, 0]


def shuffles(purpose: str, numbers: Numbers, count: int, top: int = KING) -> Numbers:
    packs = chance.shuffles(purpose, numbers, [card.number for card in pack_up_to(top)], count)
    return padded(packs, top).reshape(len(numbers), count, PLACES)


def look_shuffled(decks: Numbers, top: int = KING) -> NDArray[np.bool_]:
    """Which decks show no sign of having been arranged."""
    rows = decks.astype(np.int8).reshape(-1, ROWS, COLUMNS)[:, :, :top]
    suits, ranks = np.divmod(rows, COLUMNS)
    is_card = ranks != ACE
    follows = (rows[:, :, 1:] == rows[:, :, :-1] + 1) & (ranks[:, :, 1:] > TWO)
    fine = _count(follows) + _count(ranks[:, :, :1] == TWO) <= MOST_SETTLED
    fine &= _count(ranks[:, :, 1:] == ranks[:, :, :-1]) <= MOST_PAIRS_OF_A_RANK
    fine &= _count(ranks == np.arange(top) + TWO) <= MOST_IN_FINAL_COLUMN
    for suit in range(ROWS):
        fine &= ((suits == suit) & is_card).sum(axis=2).max(axis=1) <= MOST_OF_A_SUIT_IN_A_ROW
    reach = SIDE * top // COLUMNS
    for side in (ranks[:, :, :reach], ranks[:, :, top - reach :]):
        fine &= (_count(side == top - 1) <= MOST_AT_A_SIDE) & (_count(side == ACE) <= MOST_AT_A_SIDE)
    across = 2 * np.arange(top) - (top - 1)
    heights = (2 * ranks.astype(np.int64) - top) * is_card
    spreads = _count(heights**2) * _count(across**2 * is_card)
    return fine & (_count(heights * across) ** 2 <= MOST_SLOPE**2 * (KING / top) * spreads)


def starting_twos(decks: Numbers) -> Numbers:
    return np.asarray((decks[:, ::COLUMNS] % COLUMNS == TWO).sum(axis=1))


def _count(tables: NDArray[np.generic]) -> Numbers:
    return np.asarray(tables.sum(axis=(1, 2)))
