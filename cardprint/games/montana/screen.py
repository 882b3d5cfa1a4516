"""Dealing thousands of candidates at once: a compiled twin of `deals`, and a test of how a deck looks.

Cards are their numbers in `PACK`, and the aces are the spaces.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.chance import purpose_key
from cardprint.games.montana import deals
from cardprint.games.montana.deals import LEFT_SETTLED, OTHER_ROW, WHIM
from cardprint.games.montana.playout import ACE, KING, PLACES, TWO, Numbers
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.chance import Dice, below, mix
from cardprint.search.kernel import inner, kernel

MOST_SETTLED = 4
MOST_OF_A_SUIT_IN_A_ROW = 6
# Of the Kings, the 2s or the spaces, within this many columns of one side.
MOST_AT_A_SIDE, SIDE = 2, 3
# How closely rank may follow column, as a correlation. One true shuffle in twenty goes beyond it.
MOST_SLOPE = 0.28


def decks(recipe: int, numbers: Numbers) -> Numbers:
    """`deals.deal` for each number."""
    if not deals.is_composed(recipe):
        return shuffles(deals.DECK_STREAM, numbers, 1)[:, 0].copy()
    composed = np.empty((len(numbers), PLACES), np.int64)
    seeds = _seeds(f"{deals.BACKWARD_STREAM}/{recipe}", numbers)
    _compose(composed, seeds, *deals.SHAPES[recipe], np.empty(PLACES, np.int64))
    return composed


def shuffles(purpose: str, numbers: Numbers, count: int) -> Numbers:
    """For each number, the first `count` shuffles of the pack from its stream."""
    packs = np.tile(np.arange(PLACES, dtype=np.int64), (len(numbers), count, 1))
    _shuffle_packs(packs, _seeds(purpose, numbers))
    return packs


def look_shuffled(decks: Numbers) -> NDArray[np.bool_]:
    """Which decks show no sign of having been arranged."""
    rows = decks.astype(np.int8).reshape(-1, ROWS, COLUMNS)
    suits, ranks = np.divmod(rows, COLUMNS)
    follows = (rows[:, :, 1:] == rows[:, :, :-1] + 1) & (ranks[:, :, 1:] > TWO)
    fine = follows.sum(axis=(1, 2)) + (ranks[:, :, 0] == TWO).sum(axis=1) <= MOST_SETTLED
    for suit in range(ROWS):
        fine &= ((suits == suit) & (ranks != ACE)).sum(axis=2).max(axis=1) <= MOST_OF_A_SUIT_IN_A_ROW
    for side in (ranks[:, :, :SIDE], ranks[:, :, -SIDE:]):
        for rank in (ACE, TWO, KING):
            fine &= (side == rank).sum(axis=(1, 2)) <= MOST_AT_A_SIDE
    centred = np.arange(COLUMNS) - COLUMNS // 2
    heights = np.where(ranks == ACE, 0, 2 * ranks - (TWO + KING))
    slope = (heights * centred).sum(axis=(1, 2))
    steepest = ROWS * (2 * centred * centred)[1:].sum() * 1.1
    return np.asarray(fine & (abs(slope) <= MOST_SLOPE * steepest))


def _seeds(purpose: str, numbers: Numbers) -> Dice:
    """A die for each number, which becomes that number's `Stream` once it is mixed."""
    return (numbers.astype(np.uint64) + np.uint64(purpose_key(purpose))).reshape(-1, 1)


@inner
def _shuffle(items: Numbers, count: int, dice: Dice) -> None:
    for last in range(count - 1, 0, -1):
        other = below(dice, last + 1)
        items[last], items[other] = items[other], items[last]


@kernel
def _shuffle_packs(packs: Numbers, seeds: Dice) -> None:
    for index in range(len(packs)):
        dice = seeds[index]
        dice[0] = mix(dice[0])
        for turn in range(packs.shape[1]):
            _shuffle(packs[index, turn], packs.shape[2], dice)


@kernel
def _compose(decks: Numbers, seeds: Dice, split: int, stay: int, scratch: Numbers) -> None:
    for index in range(len(decks)):
        deck, dice = decks[index], seeds[index]
        dice[0] = mix(dice[0])
        for suit in range(ROWS):
            scratch[suit] = suit
        _shuffle(scratch, len(deck) // COLUMNS, dice)
        # Sets of places, a bit for each.
        settled = spaces = 0
        for place in range(PLACES):
            deck[place] = scratch[place // COLUMNS] * COLUMNS + (place + TWO) % COLUMNS
            if deck[place] % COLUMNS == ACE:
                spaces |= 1 << place
            else:
                settled |= 1 << place
        place = 0
        while _size(settled) > LEFT_SETTLED:
            place = _next_to_leave(settled, place, split, stay, dice)
            space = _space_for(deck, place, spaces, dice)
            deck[place], deck[space] = deck[space], deck[place]
            spaces ^= 1 << place | 1 << space
            for changed in (place, place + 1, space + 1):
                settled &= ~(1 << changed)
                if changed < PLACES and _fits(deck, deck[changed], changed):
                    settled |= 1 << changed


@inner
def _fits(deck: Numbers, card: int, place: int) -> bool:
    if place % COLUMNS == 0:
        return card % COLUMNS == TWO
    return bool(card % COLUMNS > TWO and deck[place - 1] == card - 1)


@inner
def _next_to_leave(settled: int, last: int, split: int, stay: int, dice: Dice) -> int:
    roll = below(dice, 100)
    if split <= roll < split + stay and settled << 1 >> last & 1:
        return last - 1
    choices = settled if roll < split else settled & ~(settled >> 1)
    for _ in range(below(dice, _size(choices))):
        choices &= choices - 1
    return _first(choices)


@inner
def _space_for(deck: Numbers, place: int, spaces: int, dice: Dice) -> int:
    best = strongest = -1
    while spaces:
        space = _first(spaces)
        spaces &= spaces - 1
        if not _fits(deck, deck[place], space):
            other_row = space // COLUMNS != place // COLUMNS
            pull = abs(space % COLUMNS - place % COLUMNS) + OTHER_ROW * other_row + below(dice, WHIM)
            if pull > strongest:
                best, strongest = space, pull
    return best


@inner
def _size(places: int) -> int:
    count = 0
    while places:
        places &= places - 1
        count += 1
    return count


@inner
def _first(places: int) -> int:
    return _size(~places & places - 1)
