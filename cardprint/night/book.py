"""A night as it stands: each table's hands, checked and scored as far as they go."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import Night
from cardprint.night.reading import Scoring, as_played
from cardprint.night.workbook import Entered, Workbook
from cardprint.scores.spreadsheets import Cell


@dataclass(frozen=True)
class Hand:
    """Its `cells` go player after player. It has `scores` once it and all the hands before it are sound."""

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
    """`columns` names a player's cells for a hand. Workbooks of one night have one `seed`."""

    game: str
    date: datetime.date | None
    rules: HouseRules
    hands: int | None
    seed: str
    columns: tuple[str, ...]
    tables: tuple[TableScores, ...]
    byes: Mapping[int, tuple[str, ...]]
    what_to_type: str


def night_book(game: TableGame[Any, Any], workbook: Workbook, what_to_type: str) -> NightBook:
    night = as_played(game, workbook)
    tables = tuple(
        table_scores(game, night, round_, table) for round_, own in workbook.rounds.items() for table in own
    )
    parts = columns(game, night)
    return NightBook(
        game.name, night.date, night.rules, night.hands, night.seed, parts, tables, night.byes, what_to_type
    )


def columns(game: TableGame[Any, Any], night: Night) -> tuple[str, ...]:
    return game.card(night.rules, game.usual_players).columns or ("",)


def cells_of(table: Entered, hand: int, step: int) -> list[Cell]:
    return [cell for own in table.cells for cell in own[(hand - 1) * step : hand * step]]


def table_scores(game: TableGame[Any, Any], night: Night, round_: int, table: Entered) -> TableScores:
    scoring, step, players = Scoring(game, night, "", table), len(columns(game, night)), table.players
    hands = []
    for number in range(1, len(table.cells[0]) // step + 1):
        remarks, entries = scoring.remarks[number], scoring.entries[number - 1 : number]
        faults = [
            _sentence(str(fault)) if seat is None else Problem(f"For {players[seat]}, ", fault)
            for seat, fault in remarks.faults
        ]
        problem = Problem(*[part for fault in faults for part in (" ", fault)][1:]) if faults else None
        texts = tuple(cell.text for cell in cells_of(table, number, step))
        scores = tuple(entry.score for row in entries for entry in row)
        hands.append(Hand(texts, scores, problem, " ".join(map(_sentence, remarks.doubts))))
    while hands and not any(hands[-1].cells):
        hands.pop()
    sides = game.teams(night.rules, len(players))
    partners = tuple(tuple(players[seat] for seat in side) for side in sides if len(side) > 1)
    winners = tuple(players[seat] for seat in scoring.winners)
    return TableScores(round_, table.number, players, partners, tuple(hands), tuple(scoring.totals), winners)


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]
