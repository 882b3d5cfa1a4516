"""What was agreed for a night, and its tables."""

import datetime
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardprint.core.options import HouseRules
from cardprint.core.records import Record

ROUNDS, HANDS, DEALS, ENTRANTS = range(1, 31), range(1, 31), range(13), range(2, 201)


@dataclass(frozen=True)
class Night:
    """What was agreed. Without `hands`, a game ends as its rules say. Each round has so many set `deals`."""

    game: str
    rules: HouseRules
    hands: int | None = None
    deals: int = 0
    seed: str = ""
    date: datetime.date | None = None
    keep: Mapping[str, int] = field(default_factory=dict)  # who stays at which table
    byes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by round
    moved: frozenset[tuple[int, str]] = frozenset()  # in which round who has another table than before
    is_numbered: bool = False  # the players are numbers, whose names come later


@dataclass(frozen=True)
class Sitting:
    """One table in one round, both from 1. The players sit clockwise, from the dealer's left.

    In a round that has begun, `scores` has each player's cells as they were typed."""

    round: int
    table: int
    players: tuple[str, ...]
    deals: tuple[Record, ...]
    scores: tuple[tuple[str, ...], ...] = ()
    night: Night | None = field(default=None, compare=False, repr=False)

    def to_json(self) -> str:
        codes = [deal.code for deal in self.deals]
        return json.dumps({"round": self.round, "table": self.table, "players": self.players, "codes": codes})


def night_of(sittings: Sequence[Sitting]) -> Night:
    """Sittings that a program made for itself have only their deals to go by."""
    first = sittings[0]
    return first.night or Night(first.deals[0].game, first.deals[0].rules, deals=len(first.deals))


def numbered(players: int) -> tuple[str, ...]:
    return tuple(f"Player {number}" for number in range(1, players + 1))


def entrants(sittings: Sequence[Sitting]) -> list[str]:
    """Everyone who is there for any round."""
    names = {name for sitting in sittings for name in sitting.players}.union(
        *night_of(sittings).byes.values()
    )
    return sorted(names, key=by_alphabet)


def by_alphabet(name: str) -> tuple[str, str]:
    """A key that sorts Player 9 before Player 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold()), name
