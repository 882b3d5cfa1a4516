"""The games in a score file, read and checked against the rules, and what a ranking needs of them."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Any

from cardprint.core.errors import CardprintError, placed, quoted, together
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part, Problem
from cardprint.core.reading import name_of
from cardprint.games import AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry, read_number
from cardprint.scores.grid import Grid, Remark
from cardprint.scores.reading import Match, NoTableError, Reading, best_reading
from cardprint.scores.spreadsheets import Row
from cardprint.scores.tables import Table, find_tables, joined, runs

MOST_NOTED = 8
log = logging.getLogger("cardprint")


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


def books_in(
    match: Match,
    path: Path,
    worksheets: dict[str, list[Row]],
    names: tuple[str, ...] = (),
    shape: str | None = None,
    *,
    account_level: int = logging.INFO,
) -> list[ScoreBook]:
    """Logs what it read. Raises CardprintError with every fault in the file, a line each."""
    file, sheets = name_of(path), {title: rows for title, rows in worksheets.items() if rows}
    found: list[tuple[str, Reading]] = []
    faults: list[CardprintError] = []
    passed_over: list[str] = []
    for sheet, rows in sheets.items():
        place = f"{file}, sheet {quoted(sheet)}" if len(sheets) > 1 else file
        tables = find_tables(rows, match.card)
        passed_over += [] if tables else [f"{place}: set aside, as it holds no scores."]
        for run in runs(tables):
            row = f"{place}, row {(run[0].head or run[0].body)[0].number}"
            try:
                for reading in _games(run, match, names, shape):
                    if any(_sums_up(reading.grid, earlier) for _, earlier in found[-MOST_NOTED:]):
                        log.info("%s: checked, and not counted, as these are a game's totals again.", row)
                    else:
                        found.append((place, reading))
            except NoTableError:
                passed_over.append(f"{row}: set aside, as no players with scores were found here.")
            except CardprintError as error:
                faults.append(placed(row, error))
    for place, reading in found:
        faults += [
            placed(f"{place}, row {row}", CardprintError(text))
            for row, text in sorted(reading.faults, key=lambda fault: fault.row)
        ]
    if faults:
        raise together(faults)
    if not any(reading.entries for _, reading in found):
        columns = " and ".join(match.card.columns)
        plain = f"columns headed Round, Player, {columns}" if columns else "a row of names"
        raise placed(
            file, NoScoresError(f"No scores were found. There should be {plain}, with the scores below.")
        )
    for warning in passed_over:
        log.warning("%s", warning)
    found = [(place, reading) for place, reading in found if reading.entries]
    books = []
    for number, (place, reading) in enumerate(found, 1):
        players, part = reading.grid.players, f"game {number}" if len(found) > 1 else ""
        log.log(account_level, Problem(f"{place}, {part}: " if part else f"{place}: ", *_account(reading)))
        _warn(place, reading.doubts)
        winners = tuple(players[seat] for seat in reading.winners)
        books.append(
            ScoreBook(file, match.game.name, match.rules, players, tuple(reading.entries), winners, part)
        )
    return books


def _games(run: list[Table], match: Match, names: tuple[str, ...], shape: str | None) -> list[Reading]:
    """Under a repeated heading the game goes on, unless it was over."""
    whole = best_reading(joined(run), match, names, shape)
    if len(run) > 1 and whole.faults:
        apart = [best_reading(table, match, names, shape) for table in run]
        if all(reading.winners for reading in apart[:-1]):
            return apart
    elif len(run) > 1 and not any(line.label.text for line in whole.grid.lines):
        doubt = "the game was read as going on here. If a new one starts, leave an empty row above the names."
        whole.doubts.append(Remark(run[1].head[0].number, doubt))
    return [whole]


def _sums_up(grid: Grid, game: Reading) -> bool:
    """Whether a table only gives that game's result."""
    if len(grid.lines) != 1 or len(game.entries) < 2:
        return False
    shares = grid.lines[0].shares.items()
    given = {identity(grid.players[seat]): read_number(share.values[0].text) for seat, share in shares}
    return given == dict(zip(map(identity, game.grid.players), game.totals, strict=True))


def _account(reading: Reading) -> Iterator[Part]:
    grid, rounds = reading.grid, len(reading.entries)
    yield f"read {rounds} round{'s' * (rounds != 1)} for {', '.join(grid.players)}: "
    yield f"{grid.layout}, with {reading.shape.says}."
    checked: list[Part] = [
        quoted(line.label.text) if line.label.text else f"the totals on row {line.row}"
        for line in reading.checked
    ]
    if any(share.total.text or share.score.text for line in grid.lines for share in line.shares.values()):
        checked.append("the sums beside each round")
    for done, things in (
        ("Checked, not counted", list(dict.fromkeys(checked))),
        ("Set aside", list(grid.aside)),
    ):
        if things:
            more = f"; and {len(things) - MOST_NOTED} more" if things[MOST_NOTED:] else ""
            listed = [part for thing in things[:MOST_NOTED] for part in ("; ", thing)][1:]
            yield Problem(f" {done}: ", *listed, f"{more}.")


def _warn(place: str, doubts: list[Remark]) -> None:
    alike: dict[str, list[Remark]] = {}
    for doubt in sorted(doubts, key=lambda doubt: (doubt.row, str(doubt.text))):
        alike.setdefault(str(doubt.text), []).append(doubt)
    for own in alike.values():
        rows = dict.fromkeys(str(doubt.row) for doubt in own)
        log.warning(Problem(f"{place}, row{'s' * (len(rows) > 1)} {', '.join(rows)}: ", own[0].text))


class OtherGameError(CardprintError):
    """A night's workbook for another game. In a folder it is passed over, and not refused."""


@dataclass(frozen=True)
class Result:
    """One game. `totals` are in seat order, and `winners` is empty if the game was not finished."""

    source: str  # where it is written down, as a message would name the place
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    teams: tuple[tuple[str, ...], ...] = ()  # only where there are partners
    book: ScoreBook | None = None  # if it was kept hand by hand
    set_deals: tuple[str, ...] = ()  # the codes of its first hands, where the cards were stacked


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

    @property
    def seated(self) -> bool:
        """Whether its games are those of a night's workbook."""
        return self.rounds_played > 0


def partners(
    game: TableGame[Any, Any], rules: HouseRules, players: Sequence[str]
) -> tuple[tuple[str, ...], ...]:
    sides = game.teams(rules, len(players))
    return tuple(tuple(players[seat] for seat in side) for side in sides if len(side) > 1)


def result_of(game: TableGame[Any, Any], book: ScoreBook, set_deals: tuple[str, ...] = ()) -> Result:
    teams = partners(game, book.rules, book.players)
    return Result(book.source, book.totals, book.winners, teams, book, set_deals)


def low_wins(game: AnyGame) -> bool:
    return isinstance(game, TableGame) and bool(game.scorecard and game.scorecard.low_wins)


def places(merits: Mapping[str, Fraction] | Mapping[str, tuple[int, Fraction]]) -> dict[str, int]:
    """Each player's place, highest merit first. Those who are level share one, and are listed by name."""
    first: dict[object, int] = {}
    ranked = sorted(sorted(merits, key=identity), key=merits.__getitem__, reverse=True)
    return {name: first.setdefault(merits[name], place) for place, name in enumerate(ranked, 1)}
