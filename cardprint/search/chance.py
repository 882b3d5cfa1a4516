"""`core.chance.Stream` for kernels, which gives the same numbers."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardprint.core import chance
from cardprint.search.kernel import Numbers, Struct, blank, fields, inner, kernel

Word = TypeVar("Word", np.uint64, NDArray[np.uint64])
Dice = Struct
DICE = fields(state=np.uint64)

STEP = np.uint64(chance.STEP)
FIRST_MIX = np.uint64(chance.FIRST_MIX)
SECOND_MIX = np.uint64(chance.SECOND_MIX)


def dice(purpose: str, number: int = 0) -> Dice:
    made = blank(DICE)
    made["state"] = chance.Stream(purpose, number).state
    return made


def dice_for_each(purpose: str, numbers: ArrayLike) -> NDArray[Dice]:
    return mix(np.asarray(numbers, np.uint64) + np.uint64(chance.purpose_key(purpose))).view(DICE)


def shuffles(purpose: str, numbers: ArrayLike, pack: ArrayLike, count: int = 1) -> Numbers:
    """For each number, the first `count` shuffles of the pack from its stream."""
    streams = dice_for_each(purpose, numbers)
    packs = np.tile(np.asarray(pack, np.int64), (len(streams), count, 1))
    _shuffle_each(packs, streams)
    return packs


@inner
def mix(value: Word) -> Word:
    value = (value ^ value >> np.uint64(30)) * FIRST_MIX
    value = (value ^ value >> np.uint64(27)) * SECOND_MIX
    return value ^ value >> np.uint64(31)


@inner
def below(dice: Dice, limit: int) -> int:
    dice.state += STEP
    return int(np.int64(mix(dice.state) % np.uint64(limit)))


@inner
def shuffle(items: Numbers, dice: Dice) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(dice, last + 1)
        items[last], items[other] = items[other], items[last]


@kernel
def _shuffle_each(packs: Numbers, streams: NDArray[Dice]) -> None:
    for number in range(len(packs)):
        for turn in range(packs.shape[1]):
            shuffle(packs[number, turn], streams[number])
