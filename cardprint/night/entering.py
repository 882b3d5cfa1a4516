"""Which cells of a night's workbook change when hands are typed, and which hands are refused."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.names import identity, tidy
from cardprint.core.problems import Problem
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.book import as_played, cells_of, columns, table_scores
from cardprint.night.workbook import HAND, Entered, Workbook
from cardprint.scores.spreadsheets import Cell

MOST_HANDS, LONGEST_CELL = 99, 200


@dataclass(frozen=True)
class TypedHand:
    """A hand's `cells`, player after player, and what the typist `saw` in them before, if anything."""

    round: int
    table: int
    players: tuple[str, ...]
    hand: int
    cells: tuple[str, ...]
    saw: tuple[str, ...] = ()


class Refusal(NamedTuple):
    """Why a hand was not saved. In a `clash`, the workbook has something that the typist had not seen."""

    problem: str | Problem
    clash: bool = False

    @property
    def message(self) -> str:
        return str(self.problem)


class Entering:
    """`changes` are the cells to write. Columns for further hands are added from the `free` one on."""

    def __init__(
        self, game: TableGame[Any, Any], workbook: Workbook, free: int, typed: Sequence[TypedHand]
    ) -> None:
        self.game, self.workbook, self.free = game, workbook, free
        self.night = as_played(game, workbook)
        self.parts = columns(game, self.night)
        self.changes: list[Cell] = []
        self.refused: dict[TypedHand, Refusal] = {}
        for where in dict.fromkeys((hand.round, hand.table) for hand in typed):
            self._enter(*where, [hand for hand in typed if (hand.round, hand.table) == where])
        self.changes += list(self._headings())

    def _enter(self, round_: int, number: int, typed: Sequence[TypedHand]) -> None:
        table = self._table(round_, number, typed)
        wanted = {hand: cells for hand in typed if (cells := self._changed(table, hand))}
        trial = _with(table, {cell[:2]: cell for cells in wanted.values() for cell in cells})
        checked = dict(enumerate(table_scores(self.game, self.night, round_, trial).hands, 1))
        for hand, cells in wanted.items():
            if hand.hand in checked and (fault := checked[hand.hand].problem):
                self.refused[hand] = Refusal(fault)
            else:
                self.changes += cells

    def _table(self, round_: int, number: int, typed: Sequence[TypedHand]) -> Entered:
        """The table that these hands are for, with room for them all."""
        table = next((one for one in self.workbook.rounds.get(round_, ()) if one.number == number), None)
        if table is None or any(_who(hand.players) != _who(table.players) for hand in typed):
            now = f"has {', '.join(table.players)}" if table else "is not there"
            raise CardprintError(
                f"These scores are for {', '.join(typed[0].players)}, but table {number} of round {round_} "
                f"{now} in the night's workbook. Nothing was saved."
            )
        size = len(table.players) * len(self.parts)
        for hand in typed:
            if not 1 <= hand.hand <= MOST_HANDS or len(hand.cells) != size or len(hand.saw) not in (0, size):
                raise CardprintError(f"Hands go from 1 to {MOST_HANDS}, and have {size} cells at this table.")
        more = range(max(hand.hand for hand in typed) * len(self.parts) - len(table.cells[0]))
        cells = tuple((*own, *(Cell(own[0].row, self.free + n, "") for n in more)) for own in table.cells)
        return replace(table, cells=cells)

    def _changed(self, table: Entered, hand: TypedHand) -> list[Cell]:
        cells = cells_of(table, hand.hand, len(self.parts))
        saw = hand.saw or [""] * len(cells)
        trios = [
            tuple(map(_plain, trio)) for trio in zip(saw, (c.text for c in cells), hand.cells, strict=True)
        ]
        if all(typed in (seen, saved) for seen, saved, typed in trios):
            return []
        if not all(saved in (seen, typed) for seen, saved, typed in trios):
            there = ", ".join(cell.text or "blank" for cell in cells)
            self.refused[hand] = Refusal(f"The workbook already has {there} for this hand.", clash=True)
            return []
        return [
            cell._replace(text=typed)
            for cell, (_, saved, typed) in zip(cells, trios, strict=True)
            if typed != saved
        ]

    def _headings(self) -> Iterator[Cell]:
        step = len(self.parts)
        room = len(next(iter(self.workbook.rounds.values()))[0].cells[0]) // step
        last = max((cell.column for cell in self.changes), default=-1)
        for added in range(((last - self.free) // step + 1) * step):
            title = f"{HAND} {room + added // step + 1} {self.parts[added % step]}".strip()
            yield Cell(self.workbook.heading.number, self.free + added, title)


def _with(table: Entered, changes: Mapping[tuple[int, int], Cell]) -> Entered:
    return replace(table, cells=tuple(tuple(changes.get(c[:2], c) for c in own) for own in table.cells))


def _who(players: Sequence[str]) -> list[str]:
    return list(map(identity, players))


def _plain(typed: str) -> str:
    """A typed cell as the workbook will give it back."""
    text = "".join(filter(str.isprintable, tidy(typed)))[:LONGEST_CELL]
    return text if (number := read_number(text)) is None else str(number)
