"""Dealing thousands of candidates at once: a compiled twin of `deals`, and a test of how a deck looks.

Cards are their numbers in `PACK`, and the aces are the spaces. Decks are `padded`, and `last` is the top
rank counted from 0, which is also the last column.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import KING, pack_up_to
from cardprint.core.chance import purpose_key
from cardprint.games.montana import deals
from cardprint.games.montana.kernels.packed import STARTS
from cardprint.games.montana.kernels.tabletop import ACE, COLUMN, PLACES, RANK, ROW, TWO, Numbers, padded
from cardprint.games.montana.rules import COLUMNS, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.chance import Dice, below, mix
from cardprint.search.kernel import inner, kernel

MOST_SETTLED = 4
MOST_OF_A_SUIT_IN_A_ROW = 6
MOST_PAIRS_OF_A_RANK = 5
MOST_IN_FINAL_COLUMN = 13
# Of the Kings or the spaces, within this many columns of one side. Short rows have narrower sides.
MOST_AT_A_SIDE, SIDE = 2, 3
# How closely rank may follow column, as a correlation. About one true shuffle in twenty goes beyond it.
# With fewer cards, chance alone goes further.
MOST_SLOPE = 0.28

WORSE_THAN_ANY = -1000


def decks(recipe: int, numbers: Numbers, top: int = KING) -> Numbers:
    """`deals.deal` for each number."""
    if not deals.is_composed(recipe):
        return shuffles(deals.DECK_STREAM, numbers, 1, top)[:, 0].copy()
    composed = np.empty((len(numbers), PLACES), np.int64)
    seeds = _seeds(f"{deals.BACKWARD_STREAM}/{recipe}", numbers)
    _compose(composed, seeds, deals.COMPOSED[recipe], top - 1, np.empty(PLACES, np.int64))
    return composed


def shuffles(purpose: str, numbers: Numbers, count: int, top: int = KING) -> Numbers:
    """For each number, the first `count` shuffles of the pack from its stream."""
    packs = np.tile(np.array([card.number for card in pack_up_to(top)], np.int64), (len(numbers), count, 1))
    _shuffle_packs(packs, _seeds(purpose, numbers))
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


def _seeds(purpose: str, numbers: Numbers) -> Dice:
    """A die for each number, which becomes that number's `Stream` once it is mixed."""
    return (numbers.astype(np.uint64) + np.uint64(purpose_key(purpose))).reshape(-1, 1)


@inner
def _shuffle(items: Numbers, dice: Dice) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(dice, last + 1)
        items[last], items[other] = items[other], items[last]


@kernel
def _shuffle_packs(packs: Numbers, seeds: Dice) -> None:
    for index in range(len(packs)):
        dice = seeds[index]
        dice[0] = mix(dice[0])
        for turn in range(packs.shape[1]):
            _shuffle(packs[index, turn], dice)


@kernel
def _compose(decks: Numbers, seeds: Dice, how: deals.Composition, last: int, won: Numbers) -> None:
    for index in range(len(decks)):
        deck, dice = decks[index], seeds[index]
        dice[0] = mix(dice[0])
        # Sets of places, a bit for each.
        settled = spaces = 0
        suits = deck[:ROWS]
        _shuffle_four(suits, dice)
        for place in range(PLACES):
            if COLUMN[place] < last:
                won[place] = suits[ROW[place]] * COLUMNS + COLUMN[place] + TWO
                settled |= 1 << place
            elif COLUMN[place] == last:
                won[place] = suits[ROW[place]] * COLUMNS + ACE
                spaces |= 1 << place
            else:
                won[place] = place
        _shuffle_four(deck[:ROWS], dice)
        for row in deck[: how.twos]:
            settled ^= 1 << row * COLUMNS
        for place in range(PLACES):
            deck[place] = won[place]
        place, detours = -1, how.detours
        while how_many(settled) > 1:
            place, space = _best_move(deck, won, settled, spaces, place, how, detours, last, dice)
            deck[place], deck[space] = deck[space], deck[place]
            spaces ^= 1 << place | 1 << space
            settled ^= 1 << place
            if COLUMN[place] < last:
                settled &= ~(1 << place + 1)
            if COLUMN[space] < last and _fits(deck, deck[space + 1], space + 1):
                settled |= 1 << space + 1
                detours -= 1


@inner
def _shuffle_four(four: Numbers, dice: Dice) -> None:
    for index in range(ROWS):
        four[index] = index
    _shuffle(four, dice)


@inner
def _best_move(
    deck: Numbers,
    won: Numbers,
    settled: int,
    spaces: int,
    newest: int,
    how: deals.Composition,
    detours: int,
    last: int,
    dice: Dice,
) -> tuple[int, int]:
    from_picked = settled
    for _ in range(below(dice, how_many(settled))):
        from_picked &= from_picked - 1
    # In dealing order, a row's first place comes just after the last of the row above.
    followed = settled >> 1 | (settled & STARTS) >> COLUMNS - last
    leavers = settled & ~followed | 1 << lowest(from_picked)
    best, highest = (0, 0), WORSE_THAN_ANY
    while leavers:
        place = lowest(leavers)
        leavers &= leavers - 1
        untried = spaces
        while untried:
            space = lowest(untried)
            untried &= untried - 1
            if _fits(deck, deck[place], space):
                continue
            score = (
                deals.CROSSES_COLUMN * min(abs(space % COLUMNS - place % COLUMNS), deals.FAR_ENOUGH)
                + deals.CHANGES_ROW * (ROW[space] != ROW[place])
                + deals.FILLS_HONEST_SPACE * (how.honest and _fits(deck, won[space], space))
                + deals.LEAVES_SPACES_TOGETHER * (not how.loose and _is_before_space(spaces, place))
                + deals.FILLS_BEFORE_SPACE * (not how.loose and _is_before_space(spaces, space))
                + deals.SENDS_KING_IN * (how.loose and RANK[deck[place]] == last and COLUMN[space] < last)
                + deals.FILLS_NEWEST_SPACE * (space == newest)
                + deals.DETOUR * (detours > 0 and _settles_next(deck, deck[place], space, last))
                - place % COLUMNS // deals.COLUMNS_A_POINT
                + below(dice, deals.WHIM)
            )
            if score > highest:
                best, highest = (place, space), score
    return best


@inner
def _fits(deck: Numbers, card: int, place: int) -> bool:
    if COLUMN[place] == 0:
        return bool(RANK[card] == TWO)
    return bool(RANK[card] > TWO and deck[place - 1] == card - 1)


@inner
def _settles_next(deck: Numbers, card: int, place: int, last: int) -> bool:
    return bool(COLUMN[place] < last and RANK[card] < last and deck[place + 1] == card + 1)


@inner
def _is_before_space(spaces: int, place: int) -> bool:
    return bool(COLUMN[place] < COLUMNS - 1 and spaces >> place + 1 & 1)
