"""A record: one deal, and whatever is known about it."""

import datetime
import json
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from cardprint.core.cards import Card, Cards, write_cards
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules

FORMAT = 1


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Record:
    """docs/formats.md describes each field. One that does not apply is None."""

    game: str
    rules: HouseRules = field(hash=False)
    code: str | None = None
    date: datetime.date | None = None
    seed: str | None = None
    deck: Cards | None = None
    reshuffles: tuple[Cards, ...] | None = None
    hands: tuple[Cards, ...] | None = None
    stock: Cards | None = None
    round: int | None = None
    leader: int | None = None
    hearts_broken: bool | None = None
    max_points: int | None = None
    moon: bool | None = None
    at: int | None = None
    choices: tuple[str, ...] | None = None
    technique: str | None = None
    answer: str | None = None
    verdict: Verdict | None = None
    moves: tuple[str, ...] | None = None
    scores: tuple[int, ...] | None = None
    level: Level | None = None
    win_rate: float | None = None
    model: str | None = None
    seconds: float | None = None
    note: str | None = None
    from_code: str | None = None
    reshuffles_used: int | None = None
    reading: str | None = None
    table: tuple[str, ...] | None = None

    def to_json(self) -> str:
        """The record as one line of JSON."""
        known = {own.name: getattr(self, own.name) for own in fields(self)}
        plain = {name: _plain(value) for name, value in known.items() if value is not None}
        return json.dumps({"format": FORMAT, **plain})


def _plain(value: Any) -> Any:
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, tuple):
        if value and isinstance(value[0], Card):
            return write_cards(value)
        return [_plain(item) for item in value]
    return value
