"""Sharing memory among searches that run side by side, so that any number of cores stays within 1 GB."""

import threading
import time

from cardprint.search.budget import Budget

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
