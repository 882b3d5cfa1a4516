"""Timing one of our searches on one shuffle. An earlier release's Python can run this file too."""

import json
import sys
import time
from functools import cache

from cardprint.core.records import Record, Verdict
from cardprint.games import patience_named
from cardprint.search.budget import Budget

PLAIN_SHUFFLE = 0
WARM_UP_DEALS, WARM_UP_NODES = 5, 50_000


class ProcessorTime(Budget):
    """Seconds of this process's own, so that whatever else the computer is doing costs it little."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds, self._started = seconds, time.process_time()

    @property
    def taken(self) -> float:
        return time.process_time() - self._started

    @property
    def exhausted(self) -> bool:
        return self.taken >= self._seconds


def shuffle(name: str, rules: dict[str, object], number: int) -> Record:
    game = patience_named(name)
    return game.dealt(game.code(PLAIN_SHUFFLE, number, game.house_rules(rules)))


@cache
def _warm_up(name: str) -> None:
    """Compiling is not searching."""
    for number in range(WARM_UP_DEALS):
        patience_named(name).search(shuffle(name, {}, number), Budget(nodes=WARM_UP_NODES))


def attempt(
    name: str, rules: dict[str, object], number: int, seconds: float, shorten: bool
) -> tuple[str, float, int | None]:
    """The verdict, the time to it, and a win's length after shortening, which also replays it."""
    _warm_up(name)
    game, record = patience_named(name), shuffle(name, rules, number)
    finding = game.search(record, budget := ProcessorTime(seconds))
    if (taken := budget.taken) >= seconds:
        return Verdict.UNKNOWN, seconds, None
    return finding.verdict, taken, len(game.answered(record, finding).moves) or None if shorten else None


if __name__ == "__main__":
    for question in sys.stdin:
        print(json.dumps(attempt(*json.loads(question))), flush=True)
