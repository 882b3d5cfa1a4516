"""A hash table of positions. It holds whole keys, so a collision can never pass for a visit.

Entries are numbered in the order added. A search can keep its own data in arrays beside the table,
and a breadth-first search can use the table as its queue.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprint.search.chance import STEP, mix
from cardprint.search.kernel import inner

Words = NDArray[np.uint64]


class Visited(NamedTuple):
    keys: Words  # one row an entry
    slots: NDArray[np.int32]  # an entry's number plus one, or zero while free
    size: NDArray[np.int64]  # one element, so that kernels can change it


def new_visited(capacity: int, words: int) -> Visited:
    """Room for `capacity` keys of `words` words. Each takes 8 bytes a word, and 8 to 16 more."""
    slots = 1 << (2 * capacity - 1).bit_length()
    return Visited(np.empty((capacity, words), np.uint64), np.zeros(slots, np.int32), np.zeros(1, np.int64))


@inner
def fingerprint(key: Words, words: int) -> np.uint64:
    """A hash of the first `words` words."""
    value = np.uint64(0)
    for word in range(words):
        value = (value ^ key[word]) * STEP
        value ^= value >> np.uint64(32)
    return mix(value)


@inner
def room(visited: Visited) -> int:
    return len(visited.keys) - int(visited.size[0])


@inner
def enter(visited: Visited, key: Words) -> int:
    """The key's entry number. A new key gets the next number, so see first that there is `room`.

    Words of `key` beyond the table's width are ignored.
    """
    keys, slots, size = visited
    words, mask = keys.shape[1], len(slots) - 1
    slot = np.int64(fingerprint(key, words)) & mask
    while slots[slot]:
        entry = slots[slot] - 1
        word = 0
        while word < words and keys[entry, word] == key[word]:
            word += 1
        if word == words:
            return int(entry)
        slot = (slot + 1) & mask
    entry = size[0]
    for word in range(words):
        keys[entry, word] = key[word]
    size[0] = slots[slot] = entry + 1
    return int(entry)
