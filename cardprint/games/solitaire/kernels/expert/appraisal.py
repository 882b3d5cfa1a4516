"""How promising a view is, as log-odds of winning, by a small network (benchmarks/train_solitaire.py).

Each pattern has sixteen weights, so the patterns of a view give sixteen sums, and these give its worth.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from cardprint.games.solitaire.kernels.expert.patterns import PATTERNS
from cardprint.games.solitaire.kernels.expert.view import Numbers
from cardprint.search.kernel import inner

UNIT = 1000

# Four weights of 16 bits share a word, so that one addition serves four sums.
SUMS, SUMS_IN_WORD, BITS = 16, 4, 16
WORDS, HALF = SUMS // SUMS_IN_WORD, 1 << BITS - 1


@cache
def learnt_weights() -> Numbers:
    text = files("cardprint.games.solitaire.kernels.expert").joinpath("weights.txt").read_text("utf-8")
    return packed(np.loadtxt(text.splitlines(), np.int64))


def weights_text(weights: Numbers) -> str:
    lines = (" ".join(map(str, row)) for row in weights.tolist())
    return "\n".join(
        ["# Written by benchmarks/train_solitaire.py: a line a pattern, in thousandths.", *lines, ""]
    )


def packed(weights: Numbers) -> Numbers:
    shifted = weights.reshape(PATTERNS, WORDS, SUMS_IN_WORD) << BITS * np.arange(SUMS_IN_WORD)
    return np.asarray(shifted.sum(axis=2), np.int64)


@inner
def appraise(weights: Numbers, patterns: Numbers, count: int) -> int:
    worth = 0
    for word in range(WORDS):
        sums = 0
        for index in range(count):
            sums += weights[np.uint64(patterns[index]), word]
        for which in range(word * SUMS_IN_WORD, (word + 1) * SUMS_IN_WORD):
            amount = (sums + HALF) % (2 * HALF) - HALF
            sums = (sums - amount) >> BITS
            worth += amount * slope(which, amount > 0)
    return worth


@inner
def slope(which: int, positive: bool) -> int:
    """The first sum always counts. The others count while they are positive: by turns against and for."""
    return 1 if which == 0 else positive * (1 - which % 2 * 2)
