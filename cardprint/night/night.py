"""What was agreed for a night, and its tables."""

import datetime
import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Setting
from cardprint.core.reading import read_date
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Scorecard
from cardprint.night.seating.room import Room
from cardprint.page.text import bare

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery
    from cardprint.night.workbook import NightBook

ROUNDS, HANDS, DEALS, ENTRANTS = range(1, 31), range(1, 31), range(13), range(2, 201)
# The fields of a Style that a night keeps.
PRINT_STYLE = ("paper", "ink", "large_print", "html", "language")


@dataclass(frozen=True)
class Night:
    """What was agreed. Without `hands`, a game ends as its rules say. Each round has so many set `deals`."""

    game: TableGame[Any, Any]
    rules: HouseRules
    hands: int | None = None
    deals: int = 0
    seed: str = ""
    date: datetime.date | None = None
    keep: Mapping[str, int] = field(default_factory=dict)  # who stays at which table
    byes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by round
    moved: frozenset[tuple[int, str]] = frozenset()  # in which round who has another table than before
    is_numbered: bool = False  # the players are numbers, whose names come later
    identity: str = ""  # the same in every workbook of the night
    came_from: tuple[str, ...] = ()  # the versions of its workbook that led to this one, the earliest first
    spellings: Mapping[str, str] = field(default_factory=dict)  # each earlier one, with the name as it is now
    style: Mapping[str, Any] = field(default_factory=dict, compare=False)  # as it was printed
    before: "NightBook | None" = field(default=None, compare=False, repr=False)  # if it is being changed

    @property
    def card(self) -> Scorecard:
        return self.game.card(self.rules)

    @property
    def columns(self) -> tuple[str, ...]:
        """The title of each of a player's cells for a hand."""
        return self.card.headings or ("",)

    @property
    def counts(self) -> int:
        """How many of those cells, from the first, are for figures and not for a mark."""
        return len(self.card.columns) or 1

    @property
    def room(self) -> Room:
        usual = self.game.usual_players
        return Room(self.game.table_sizes(self.rules), usual, len(self.game.teams(self.rules, usual)) < usual)

    def what_to_type(self, stationery: "Stationery") -> Iterator[str]:
        """A sentence for each of the `columns`."""
        say = stationery.voice(self.game, self.rules)
        for column, allowed in zip(self.columns, self.card.boxes(self.rules).allowed, strict=True):
            most = max((value for value in allowed if isinstance(value, int)), default=0)
            yield bare(say("workbook.allowed", column=column.lower(), most=most))


@dataclass(frozen=True)
class Sitting:
    """One table in one round, both from 1. The players sit clockwise, from the dealer's left.

    In a round that has begun, `scores` has each player's cells as they were typed."""

    round: int
    table: int
    players: tuple[str, ...]
    deals: tuple[Record, ...]
    scores: tuple[tuple[str, ...], ...] = ()
    night: Night = field(kw_only=True, compare=False, repr=False)

    def to_json(self) -> str:
        codes = [deal.code for deal in self.deals]
        return json.dumps({"round": self.round, "table": self.table, "players": self.players, "codes": codes})


def table_game(name: str) -> TableGame[Any, Any]:
    game = game_named(name)
    if not isinstance(game, TableGame):
        raise CardprintError(
            f"{game.name} is played alone, so needs no seating. Try: ", OtherJob("deal", game.name)
        )
    return game


def day_of(date: datetime.date | str | None) -> datetime.date | None:
    return read_date(date, Setting("date")) if isinstance(date, str) else date


def digest(*facts: object) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return "n" + hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:9]


def entrants(sittings: Sequence[Sitting]) -> list[str]:
    """Everyone who is there for any round."""
    playing = {name for sitting in sittings for name in sitting.players}
    return sorted(playing.union(*sittings[0].night.byes.values()), key=by_alphabet)


def by_alphabet(name: str) -> tuple[str, str]:
    """A key that sorts Player 9 before Player 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold()), name
