"""A night as it stands: each table's hands, checked and scored, and the results of its finished rounds."""

import datetime
import logging
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardprint.core.errors import CardprintError, together
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part, Problem, Setting
from cardprint.core.reading import name_of
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry, Objections
from cardprint.night.night import Night
from cardprint.night.workbook import Entered, Workbook, cell_name, read_workbook, table_name
from cardprint.scores.scorebook import Evening, HalfFilled, Result, ScoreBook, partners, result_of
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


def table_scores(workbook: Workbook, night: Night, round_: int, table: Entered) -> TableScores:
    scoring, players = Scoring(workbook, night, round_, table), table.players
    hands = []
    for number, cells in enumerate(table.hands(len(night.columns)), 1):
        remarks, entries = scoring.remarks[number], scoring.entries[number - 1 : number]
        faults = [
            _about_all(fault) if seat is None else Problem(f"For {players[seat]}, ", fault)
            for seat, fault in remarks.faults
        ]
        problem = Problem(*[part for fault in faults for part in (" ", fault)][1:]) if faults else None
        texts = tuple(cell.text for own in cells for cell in own)
        scores = tuple(entry.score for row in entries for entry in row)
        hands.append(Hand(texts, scores, problem, " ".join(_sentence(str(d)) for d in remarks.doubts)))
    while hands and not any(hands[-1].cells):
        hands.pop()
    teams = partners(night.game, night.rules, players)
    winners = tuple(players[seat] for seat in scoring.winners)
    return TableScores(round_, table.number, players, teams, tuple(hands), tuple(scoring.totals), winners)


def _about_all(fault: str | Problem) -> Part:
    return _sentence(fault) if isinstance(fault, str) else Problem("Here, ", fault)


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]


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
        round_: [Scoring(workbook, night, round_, table) for table in workbook.rounds[round_]]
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
    evening = Evening(path.stem, tuple(results), byes, night.date, len(counted), left, tuple(half_filled))
    evening = replace(evening, sheet=workbook.sheet, night=night.identity, spellings=night.spellings)
    return replace(evening, version=workbook.version, came_from=night.came_from)


class Scoring:
    """One table's game, scored as far as it has been typed."""

    def __init__(self, workbook: Workbook, night: Night, round_: int, table: Entered) -> None:
        self.workbook, self.game, self.night, self.round, self.table = (
            workbook,
            night.game,
            night,
            round_,
            table,
        )
        self.card = night.game.card(night.rules, len(table.players))
        self.entries: list[tuple[Entry, ...]] = []
        self.totals = [0] * len(table.players)
        self.winners: tuple[int, ...] = ()
        self.faults: list[CardprintError] = []
        self.doubts: list[str] = []
        self.remarks: dict[int, Objections] = defaultdict(Objections)  # the same by hand, without the cells
        self.gap = ""  # the first cell that should have been filled in
        hands = table.hands(len(night.columns))
        last = max((number for number, hand in enumerate(hands, 1) if _typed(hand)), default=0)
        for number, hand in enumerate(hands[:last], 1):
            self._score(number, hand)

    def counts(self, count_unfinished: bool) -> bool:
        return not self.gap and bool(self.winners or (count_unfinished and self.entries))

    def result(self, file: str) -> Result:
        players, night, part = (
            self.table.players,
            self.night,
            f"round {self.round}, table {self.table.number}",
        )
        winners = tuple(players[seat] for seat in self.winners)
        book = ScoreBook(file, self.game.name, night.rules, players, tuple(self.entries), winners, part)
        result, number = result_of(self.game, book, self.table.codes[: len(self.entries)]), self.table.number
        return replace(result, place=table_name(self.round, number), round=self.round, table=number)

    def _score(self, number: int, hand: Sequence[Sequence[Cell]]) -> None:
        if self.winners:
            if typed := _typed(hand):
                advice = "Clear it, or mend the rules or the number of hands on the sheet about the night."
                ended = f"the game had ended with hand {len(self.entries)}."
                self._refuse(
                    typed[:1], f"for {self._whose(typed[0])}, this is a score after {ended} {advice}"
                )
                self.remarks[number].faults.append(
                    (None, f"{ended} Clear this hand, or mend an earlier one.")
                )
            return
        objections, counts = Objections(), self.night.counts
        texts = [[cell.text for cell in own] for own in hand]
        entries = self.card.shapes[0].score(texts, self.night.rules, objections)
        blanks = [cell for own in hand for cell in own[:counts] if not cell.text]
        if objections.faults and blanks:
            self.gap = (
                self.gap
                or f"cell {cell_name(blanks[0])} is blank, for {self._whose(blanks[0])} in hand {number}"
            )
        for seat, fault in objections.faults:
            if seat is not None and all(texts[seat][:counts]):
                self._refuse(hand[seat], f"for {self.table.players[seat]} in hand {number}, ", fault)
            elif seat is None and not blanks:
                self._refuse(_typed(hand), f"for {', '.join(self.table.players)} in hand {number}, ", fault)
            else:
                continue
            self.remarks[number].faults.append((seat, fault))
        # After a faulty hand the totals are unknown, and so is whether the game has ended.
        if not (self.faults or self.gap):
            self.doubts += (f"{self.workbook.where(_typed(hand))}: {doubt}" for doubt in objections.doubts)
            self.remarks[number].doubts += objections.doubts
            self.entries.append(tuple(entries))
            self.totals = [total + entry.score for total, entry in zip(self.totals, entries, strict=True)]
            if self.night.hands is None:
                self.winners = self.game.winners(self.night.rules, self.totals)
            elif number == self.night.hands:
                self.winners = self.card.leaders(self.totals)

    def _whose(self, cell: Cell) -> str:
        return next(
            name for name, own in zip(self.table.players, self.table.cells, strict=True) if cell in own
        )

    def _refuse(self, cells: Sequence[Cell], *fault: Part) -> None:
        self.faults.append(self.workbook.refusal(table_name(self.round, self.table.number), cells, *fault))


def _typed(hand: Sequence[Sequence[Cell]]) -> list[Cell]:
    return [cell for own in hand for cell in own if cell.text]


def as_played(workbook: Workbook) -> Night:
    """A sheet on its own shows games of fixed length by being filled in to its last column."""
    tables = [table for round_ in workbook.begun for table in workbook.rounds[round_]]
    last = workbook.night.counts - len(workbook.night.columns) - 1
    if workbook.about or not any(own[last].text for table in tables for own in table.cells):
        return workbook.night
    scored = [Scoring(workbook, workbook.night, 0, table) for table in tables]
    hands = len(tables[0].cells[0]) // len(workbook.night.columns)
    if any(table.winners and not table.faults and len(table.entries) < hands for table in scored):
        return workbook.night
    log.warning(
        "%s: read as games of %d hands, since that is how many it has room for.", workbook.place, hands
    )
    return replace(workbook.night, hands=hands)


def _why(waiting: Sequence[Scoring]) -> Problem:
    reasons = []
    for scoring in waiting[:MOST_NAMED]:
        stopped = f"the game is not over after hand {len(scoring.entries)}" if scoring.entries else ""
        reasons += [f"At table {scoring.table.number}, {scoring.gap or stopped or 'nothing has been typed'}."]
    if waiting[MOST_NAMED:]:
        reasons.append(f"There are {len(waiting)} such tables.")
    if any(scoring.gap for scoring in waiting):
        reasons.append("Type 0 for no points, and delete the row of anyone who didn't play.")
    elif all(scoring.entries for scoring in waiting):
        return Problem(" ".join(reasons), " If time was called, ", COUNT_UNFINISHED)
    return Problem(" ".join(reasons))
