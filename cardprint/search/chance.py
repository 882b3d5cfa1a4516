"""`core.chance.Stream` for kernels: the same numbers, with the state in a one-element array."""

import numpy as np
from numpy.typing import NDArray

from cardprint.core import chance
from cardprint.search.kernel import inner

Dice = NDArray[np.uint64]

STEP = np.uint64(chance.STEP)
FIRST_MIX = np.uint64(chance.FIRST_MIX)
SECOND_MIX = np.uint64(chance.SECOND_MIX)


def dice(purpose: str, number: int = 0) -> Dice:
    return np.array([chance.Stream(purpose, number).state], np.uint64)


@inner
def mix(value: np.uint64) -> np.uint64:
    value = (value ^ value >> np.uint64(30)) * FIRST_MIX
    value = (value ^ value >> np.uint64(27)) * SECOND_MIX
    return value ^ value >> np.uint64(31)


@inner
def below(dice: Dice, limit: int) -> int:
    dice[0] += STEP
    return int(np.int64(mix(dice[0]) % np.uint64(limit)))
