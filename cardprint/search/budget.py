"""How much a search may do, and what it found."""

import math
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
