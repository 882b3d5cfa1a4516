"""The games in a score file, read and checked against the rules, and what a ranking needs of them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from pathlib import Path

from cardprint.core.errors import CardprintError
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.games import AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry


class NoScoresError(CardprintError):
    """A file that can be read, but holds no game."""


@dataclass(frozen=True)
class ScoreBook:
    """A game as its scorekeeper wrote it down. `winners` is empty while the game goes on."""

    file: str
    game: str
    rules: HouseRules
    players: tuple[str, ...]
    entries: tuple[tuple[Entry, ...], ...]
    winners: tuple[str, ...]
    part: str = ""  # which of the file's games it is, if there are several

    @property
    def source(self) -> str:
        return f"{self.file}, {self.part}" if self.part else self.file

    @property
    def rounds(self) -> list[dict[str, int]]:
        return [dict(zip(self.players, (entry.score for entry in row), strict=True)) for row in self.entries]

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(row[seat].score for row in self.entries) for seat, name in enumerate(self.players)}

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    def to_json(self) -> str:
        names = ("file", "part", "game", "rules", "players", "rounds", "totals", "finished", "winners")
        return json.dumps({name: getattr(self, name) for name in names})


class OtherGameError(CardprintError):
    """A file of another game. In a folder it is passed over, and not refused."""


class OtherNightError(OtherGameError):
    """A night's workbook for another game, which is no surprise in a club's folder."""


@dataclass(frozen=True)
class Result:
    """One game. `totals` are in seat order, and `winners` is empty if the game was not finished."""

    source: str  # where it is written down, as a message would name the place
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    teams: tuple[tuple[str, ...], ...] = ()  # only where there are partners
    book: ScoreBook | None = None  # if it was kept hand by hand
    set_deals: tuple[str, ...] = ()  # the codes of its first hands, where the cards were stacked
    round: int = 0  # in a night's workbook


@dataclass(frozen=True)
class HalfFilled:
    """A round of a night's workbook that has some scores, but too few to count."""

    file: str
    round: int
    why: Problem


@dataclass(frozen=True)
class Evening:
    """The games of one meeting. A player is named in `byes` once for each round that they sat out."""

    name: str
    results: tuple[Result, ...]
    byes: tuple[str, ...] = ()
    day: date | None = None
    rounds_played: int = 0  # of a night's workbook: those that are counted
    rounds_left: int = 0  # and those that are seated, but empty or half filled
    half_filled: tuple[HalfFilled, ...] = ()
    path: Path = field(default_factory=Path)  # the file that it is in
    loose: bool = False  # the file holds single games, each kept hand by hand
    sheet: str = ""  # the title of its worksheet
    night: str = ""  # what all the workbooks of one night share
    version: str = ""  # stands for a workbook's seats and scores as they now are
    came_from: tuple[str, ...] = ()  # the versions that the workbook was made from
    spellings: Mapping[str, str] = field(default_factory=dict)  # the present names of those who were renamed
    meanings: tuple[date | None, ...] = ()  # of its written date, with the day first and with the month first

    @property
    def seated(self) -> bool:
        """Whether its games are those of a night's workbook."""
        return bool(self.rounds_played or self.half_filled)


def partners(game: AnyGame, rules: HouseRules, players: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    sides = game.teams(rules, len(players))
    return tuple(tuple(players[seat] for seat in side) for side in sides if len(side) > 1)


def result_of(game: AnyGame, book: ScoreBook, set_deals: tuple[str, ...] = ()) -> Result:
    teams = partners(game, book.rules, book.players)
    return Result(book.source, book.totals, book.winners, teams, book, set_deals)


def low_wins(game: AnyGame) -> bool:
    return isinstance(game, TableGame) and bool(game.scorecard and game.scorecard.low_wins)


def places(merits: Mapping[str, Fraction] | Mapping[str, tuple[int, Fraction]]) -> dict[str, int]:
    """Each player's place, highest merit first. Those who are level share one, and are listed by name."""
    first: dict[object, int] = {}
    ranked = sorted(sorted(merits, key=identity), key=merits.__getitem__, reverse=True)
    return {name: first.setdefault(merits[name], place) for place, name in enumerate(ranked, 1)}
