"""A club's standing choices, and its programme for the term."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.page.style import Style

CLUB_FILE, TEMPLATE_FOLDER = "club.toml", "club-templates"


@dataclass(frozen=True)
class Slot:
    """One deal or puzzle of the programme. No two of a kind have the same `day`, so none can repeat."""

    game: str
    is_puzzle: bool
    level: Level | None
    players: int
    day: datetime.date


@dataclass(frozen=True)
class Meeting:
    week: int
    date: datetime.date
    slots: tuple[Slot, ...]


@dataclass(frozen=True, kw_only=True)
class Club:
    """`members` is how many there are, `names` those that are known, and `large_print` how many need it."""

    name: str = ""
    style: Style = field(default_factory=Style)
    members: int = 0
    names: tuple[str, ...] = ()
    large_print: int = 0
    rules: Mapping[str, HouseRules] = field(default_factory=dict)
    meetings: tuple[Meeting, ...] = ()
