"""The random generator behind every deal. Deal codes depend on it, so it never changes."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

MASK = 2**64 - 1
# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
STEP = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB


def mix(value: int) -> int:
    value = (value ^ value >> 30) * FIRST_MIX & MASK
    value = (value ^ value >> 27) * SECOND_MIX & MASK
    return value ^ value >> 31


def purpose_key(purpose: str) -> int:
    return int.from_bytes(sha256(purpose.encode(errors="surrogatepass")).digest()[:8], "big")


class Stream:
    """The random numbers for one purpose and one deal number."""

    def __init__(self, purpose: str, number: int = 0) -> None:
        self.state = mix((purpose_key(purpose) + number) & MASK)

    def next(self) -> int:
        self.state = (self.state + STEP) & MASK
        return mix(self.state)

    def below(self, limit: int) -> int:
        # The remainder's bias is under limit / 2**64: far too small to show.
        return self.next() % limit

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return tuple(order)
