"""One game's scores, read from a file and checked against the rules."""

import json
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardprint.club.score_grids import EVERYONE, Cells, ScoreGrid, column_a_player, row_a_player
from cardprint.club.spreadsheets import read_worksheets
from cardprint.core.errors import CardprintError, at, placed, quoted, together
from cardprint.core.options import HouseRules
from cardprint.core.reading import name_of
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry, Objections, Scorecard, read_number

MOST_ROUNDS = 500
Fault = tuple[int, str]


@dataclass(frozen=True)
class ScoreBook:
    """A game as its scorekeeper wrote it down. `winners` is empty while the game goes on."""

    file: str
    game: str
    rules: HouseRules
    players: tuple[str, ...]
    entries: tuple[tuple[Entry, ...], ...]
    winners: tuple[str, ...]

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
        names = ("file", "game", "rules", "players", "rounds", "totals", "finished", "winners")
        return json.dumps({name: getattr(self, name) for name in names})


def read_book(game: TableGame[Any, Any], rules: HouseRules, path: Path, encoding: str | None) -> ScoreBook:
    """Raises CardprintError with every fault in the file, a line each."""
    card, name = game.scorecard, name_of(path)
    assert card is not None
    worksheets = read_worksheets(path, encoding)
    with at(name):
        found = [
            row_a_player(rows, card.columns) if card.columns else column_a_player(rows) for rows in worksheets
        ]
        grid = _the_one(card, [grid for grid in found if grid and (grid.rounds or grid.faults)])
        game.seats(len(grid.players), rules)
    reader = _Reader(game, card, rules, grid, name)
    reader.read()
    if faults := sorted(grid.faults, key=lambda fault: fault[0]):
        raise together(placed(f"{name}, row {row}", CardprintError(fault)) for row, fault in faults)
    winners = tuple(grid.players[seat] for seat in reader.winners)
    return ScoreBook(name, game.name, rules, grid.players, tuple(reader.entries), winners)


def _the_one(card: Scorecard, grids: list[ScoreGrid]) -> ScoreGrid:
    if not grids:
        shape = (
            f"columns headed Round, Player, {' and '.join(card.columns)}"
            if card.columns
            else "a row of names"
        )
        raise CardprintError(f"No scores were found. There should be {shape}, with the scores below.")
    if len(grids) > 1:
        raise CardprintError(f"{len(grids)} of its sheets hold scores. Save each game as a file of its own.")
    if len(grids[0].rounds) > MOST_ROUNDS:
        raise CardprintError(f"It has over {MOST_ROUNDS} rounds. Save each game as a file of its own.")
    return grids[0]


class _Reader:
    """Scores the rounds in turn, and adds what it finds wrong to the grid's faults."""

    def __init__(
        self, game: TableGame[Any, Any], card: Scorecard, rules: HouseRules, grid: ScoreGrid, name: str
    ) -> None:
        self.game, self.card, self.rules, self.grid, self.name = game, card, rules, grid, name
        self.entries: list[tuple[Entry, ...]] = []
        self.winners: tuple[int, ...] = ()
        # After a faulty round the totals are unknown, and so is whether the game has ended.
        self.is_sure = True

    def read(self) -> None:
        grid = self.grid
        for cells in grid.rounds:
            could_be_totals = cells is grid.rounds[-1] and grid.may_end_in_totals and not grid.totals
            if not (could_be_totals and self._adds_up(cells)):
                self._add(cells)
        if self.is_sure:
            grid.faults += self._wrong_totals(grid.totals)

    def _adds_up(self, cells: dict[int, Cells]) -> bool:
        """A row that repeats a lone round is another round, unless the game is over."""
        is_filled = all(all(own.texts) for own in cells.values())
        return (
            is_filled and (len(self.entries) > 1 or bool(self.winners)) and not any(self._wrong_totals(cells))
        )

    def _add(self, cells: dict[int, Cells]) -> None:
        players, row = self.grid.players, min(own.row for own in cells.values())
        faults = [
            (row, f"this round has no row for {quoted(name)}.")
            for s, name in enumerate(players)
            if s not in cells
        ]
        if self.winners:
            faults.append(
                (row, f"the game had already ended, in round {len(self.entries)}. Is --rule target right?")
            )
        seats, objections = sorted(cells), Objections()
        entries = self.card.score([cells[seat].texts for seat in seats], self.rules, objections)
        for place, fault in objections.faults:
            seat = None if place is None else seats[place]
            faults.append(
                (row, fault) if seat is None else (cells[seat].row, f"for {players[seat]}, {fault}")
            )
        self.grid.faults += faults
        self.is_sure = self.is_sure and not faults
        if self.is_sure:
            for doubt in objections.doubts:
                logging.getLogger("cardprint").warning("%s, row %d: counted, but %s", self.name, row, doubt)
            self.entries.append(tuple(entries))
            totals = [sum(entry.score for entry in own) for own in zip(*self.entries, strict=True)]
            self.winners = self.game.winners(self.rules, totals)

    def _wrong_totals(self, totals: dict[int, Cells]) -> Iterator[Fault]:
        """A totals row may add up either the cells or the scores."""
        for seat, cells in totals.items():
            own = [entry for row in self.entries for entry in (row if seat == EVERYONE else [row[seat]])]
            score = sum(entry.score for entry in own)
            for column, text in enumerate(cells.texts):
                added = sum(entry.written[column] for entry in own)
                if text and read_number(text) not in (added, score):
                    who = "everyone" if seat == EVERYONE else self.grid.players[seat]
                    right = f"{score}" if added == score else f"{added} as written, or {score} as scored"
                    yield cells.row, f"the total for {who} is {quoted(text)}, but it comes to {right}."
