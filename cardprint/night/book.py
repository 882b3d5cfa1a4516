"""A night as it stands: each table's hands, checked and scored, and the results of its finished rounds."""

import datetime
import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from cardprint.core.errors import CardprintError, together
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part, Problem, Setting
from cardprint.core.reading import name_of
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Objections
from cardprint.night.night import Night
from cardprint.night.workbook import Entered, Workbook, cell_name, read_workbook
from cardprint.scores.grid import Match
from cardprint.scores.scorebook import Evening, HalfFilled, Result, ScoreBook, partners, result_of
from cardprint.scores.scorer import Played
from cardprint.scores.spreadsheets import Cell, Row

MOST_NAMED = 3
COUNT_UNFINISHED = Problem("add ", Setting("count_unfinished"), ".", kind="count-unfinished")
log = logging.getLogger("cardprint")


@dataclass(frozen=True)
class Hand:
    """One hand's `cells`, player after player. It has `scores` once it and all before it are sound."""

    cells: tuple[str, ...]
    scores: tuple[int, ...] = ()
    problem: Problem | None = field(default=None, compare=False)
    doubt: str = ""

    @property
    def fault(self) -> str:
        return str(self.problem or "")


@dataclass(frozen=True)
class TableScores:
    """One table in one round, with its `hands` up to the last that has anything typed."""

    round: int
    table: int
    players: tuple[str, ...]
    partners: tuple[tuple[str, ...], ...]
    hands: tuple[Hand, ...]
    totals: tuple[int, ...]
    winners: tuple[str, ...]


@dataclass(frozen=True)
class NightBook:
    """`columns` names a player's cells for a hand, of which the first `counts` are for figures.

    Workbooks of one night have one `night`. One that `came_from` another's `version` replaces it."""

    game: str
    date: datetime.date | None
    rules: HouseRules
    hands: int | None
    seed: str
    columns: tuple[str, ...]
    tables: tuple[TableScores, ...]
    byes: Mapping[int, tuple[str, ...]]
    what_to_type: str
    counts: int
    night: str
    version: str
    came_from: tuple[str, ...]
    spellings: Mapping[str, str]
    style: Mapping[str, Any]


def read_evening(
    game: TableGame[Any, Any],
    rules: HouseRules,
    path: Path,
    sheets: dict[str, list[Row]],
    *,
    count_unfinished: bool,
    left_out: Collection[str] = (),
) -> Evening | None:
    """The rounds that all tables have finished, or None if the sheets are not a night's."""
    file = name_of(path)
    if (workbook := read_workbook(game, rules, path, sheets, left_out)) is None:
        return None
    night = as_played(workbook)
    rounds = {
        round_: [Scoring(workbook, night, table) for table in workbook.rounds[round_]]
        for round_ in workbook.begun
    }
    if faults := [fault for tables in rounds.values() for table in tables for fault in table.faults]:
        raise together(faults)
    results: list[Result] = []
    counted: list[int] = []
    half_filled: list[HalfFilled] = []
    for round_, tables in rounds.items():
        waiting = [table for table in tables if not table.counts(count_unfinished)]
        if waiting:
            half_filled.append(HalfFilled(file, round_, _why(waiting)))
            continue
        for table in tables:
            for doubt in table.doubts:
                log.warning("%s", doubt)
        results += (table.result(file) for table in tables)
        counted.append(round_)
    byes = tuple(name for round_ in counted for name in night.byes.get(round_, ()))
    left = len(workbook.rounds) - len(counted)
    return Evening(
        path.stem,
        tuple(results),
        byes,
        night.date,
        len(counted),
        left,
        tuple(half_filled),
        sheet=workbook.sheet,
        night=night.identity,
        version=workbook.version,
        came_from=night.came_from,
        spellings=night.spellings,
    )


class Scoring:
    """One table's game, `played` as far as it has been typed. Each of its `faults` is also with its hand."""

    def __init__(self, workbook: Workbook, night: Night, table: Entered) -> None:
        self.workbook, self.night, self.table = workbook, night, table
        card = night.game.card(night.rules, len(table.players))
        self.match = Match(night.game, night.rules, card, {}, hands=night.hands)
        self.played = Played([], dict.fromkeys(table.players, 0))
        self.faults: list[CardprintError] = []
        self.doubts: list[str] = []
        self.gap = ""  # the first cell that should have been filled in
        hands = table.hands(len(night.columns))
        last = max((number for number, hand in enumerate(hands, 1) if _typed(hand)), default=0)
        self.hands = tuple(self._score(number, hand) for number, hand in enumerate(hands[:last], 1))

    def counts(self, count_unfinished: bool) -> bool:
        return not self.gap and bool(self.played.winners or (count_unfinished and self.played.entries))

    def scores(self) -> TableScores:
        table, totals = self.table, tuple(self.played.totals.values())
        teams = partners(self.night.game, self.night.rules, table.players)
        return TableScores(
            table.round, table.number, table.players, teams, self.hands, totals, self.played.winners
        )

    def result(self, file: str) -> Result:
        game, table, entries = self.night.game, self.table, tuple(self.played.entries)
        part = f"round {table.round}, table {table.number}"
        book = ScoreBook(file, game.name, self.night.rules, table.players, entries, self.played.winners, part)
        result = result_of(game, book, table.codes[: len(entries)])
        return replace(result, round=table.round)

    def _score(self, number: int, hand: Sequence[Sequence[Cell]]) -> Hand:
        texts, typed = [[cell.text for cell in own] for own in hand], _typed(hand)
        cells, players, counts = tuple(chain(*texts)), self.table.players, self.night.counts
        if self.played.winners:
            if not typed:
                return Hand(cells)
            advice = "Clear it, or mend the rules or the number of hands on the sheet about the night."
            ended = f"game had ended with hand {len(self.played.entries)}."
            self._refuse(
                typed[:1], f"for {self._whose(typed[0])}, this is a score after the {ended} {advice}"
            )
            return Hand(cells, problem=Problem(f"The {ended} Clear this hand, or mend an earlier one."))
        entries = self.match.card.shapes[0].score(texts, self.night.rules, objections := Objections())
        blanks = [cell for own in hand for cell in own[:counts] if not cell.text]
        if objections.faults and blanks and not self.gap:
            self.gap = f"cell {cell_name(blanks[0])} is blank, for {self._whose(blanks[0])} in hand {number}"
        said: list[Part] = []
        for seat, fault in objections.faults:
            if seat is not None and all(texts[seat][:counts]):
                self._refuse(hand[seat], f"for {players[seat]} in hand {number}, ", fault)
                said += " ", f"For {players[seat]}, ", fault
            elif seat is None and not blanks:
                self._refuse(typed, f"for {', '.join(players)} in hand {number}, ", fault)
                said += " ", _sentence(fault) if isinstance(fault, str) else Problem("Here, ", fault)
        # After a faulty hand the totals are unknown, and so is whether the game has ended.
        if self.faults or self.gap:
            return Hand(cells, problem=Problem(*said[1:]) if said else None)
        self.played.add(entries, self.match)
        self.doubts += (f"{self.workbook.where(typed)}: {doubt}" for doubt in objections.doubts)
        doubts = " ".join(_sentence(str(doubt)) for doubt in objections.doubts)
        return Hand(cells, tuple(entry.score for entry in entries), doubt=doubts)

    def _whose(self, cell: Cell) -> str:
        return self.table.players[[own[0].row for own in self.table.cells].index(cell.row)]

    def _refuse(self, cells: Sequence[Cell], *fault: Part) -> None:
        self.faults.append(self.workbook.refusal(self.table.name, cells, *fault))


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]


def _typed(hand: Sequence[Sequence[Cell]]) -> list[Cell]:
    return [cell for own in hand for cell in own if cell.text]


def as_played(workbook: Workbook) -> Night:
    """A sheet on its own shows games of fixed length by being filled in to its last column."""
    tables = [table for round_ in workbook.begun for table in workbook.rounds[round_]]
    last = workbook.night.counts - len(workbook.night.columns) - 1
    if workbook.about or not any(own[last].text for table in tables for own in table.cells):
        return workbook.night
    scored = [Scoring(workbook, workbook.night, table) for table in tables]
    hands = len(tables[0].cells[0]) // len(workbook.night.columns)
    if any(one.played.winners and not one.faults and len(one.played.entries) < hands for one in scored):
        return workbook.night
    log.warning(
        "%s: read as games of %d hands, since that is how many it has room for.", workbook.place, hands
    )
    return replace(workbook.night, hands=hands)


def _why(waiting: Sequence[Scoring]) -> Problem:
    reasons = []
    for scoring in waiting[:MOST_NAMED]:
        stopped = (
            f"the game is not over after hand {len(scoring.played.entries)}" if scoring.played.entries else ""
        )
        reasons += [f"At table {scoring.table.number}, {scoring.gap or stopped or 'nothing has been typed'}."]
    if waiting[MOST_NAMED:]:
        reasons.append(f"There are {len(waiting)} such tables.")
    if any(scoring.gap for scoring in waiting):
        reasons.append("Type 0 for no points, and delete the row of anyone who didn't play.")
    elif all(scoring.played.entries for scoring in waiting):
        return Problem(" ".join(reasons), " If time was called, ", COUNT_UNFINISHED)
    return Problem(" ".join(reasons))
