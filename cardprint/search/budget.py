"""How much time and memory a search may use, and what it found."""

import math
import threading
import time
from dataclasses import dataclass

from cardprint.core.records import Verdict


class Budget:
    """A limit on nodes, which is repeatable, or on seconds, which is only for users who ask by the clock."""

    def __init__(self, *, nodes: float = math.inf, seconds: float = math.inf) -> None:
        self.nodes = nodes
        self.spent = 0
        self.waited = 0.0  # seconds in the queue for memory, which don't count
        self._deadline = time.monotonic() + seconds

    def spend(self, nodes: int) -> None:
        self.spent += nodes

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.nodes or time.monotonic() - self.waited >= self._deadline


@dataclass(frozen=True)
class Finding:
    """A search's answer. Its moves count only once the rules have replayed them."""

    verdict: Verdict
    moves: tuple[str, ...] = ()


# One search's tables stay within this.
MEMORY = 256 * 2**20
# All claims but the largest share this. So the largest can always grow and finish, and no one waits for ever.
SHARED = 320 * 2**20

_sizes: dict["Claim", int] = {}
_released = threading.Condition()


class Claim:
    """The memory of one search, held until the `with` block ends. A thread holds one claim at a time."""

    def __init__(self, budget: Budget, size: int = 0) -> None:
        self._budget, self._first_size = budget, size

    def __enter__(self) -> "Claim":
        self.grow_to(self._first_size)
        return self

    def __exit__(self, *_: object) -> None:
        with _released:
            _sizes.pop(self, None)
            _released.notify_all()

    def grow_to(self, size: int) -> None:
        """Wait until there is room for `size` bytes in all. The budget's clock stops meanwhile."""
        started = time.monotonic()
        with _released:
            size = max(size, _sizes.get(self, 0))
            _released.wait_for(lambda: self._fits(size))
            _sizes[self] = size
        self._budget.waited += time.monotonic() - started

    def _fits(self, size: int) -> bool:
        sizes = (_sizes | {self: size}).values()
        return sum(sizes) - max(sizes) <= SHARED
