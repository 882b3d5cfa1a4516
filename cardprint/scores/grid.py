"""A table's cells sorted by round and by player, whichever way they lay in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardprint.core.errors import CardprintError, either, quoted
from cardprint.core.problems import Problem
from cardprint.kinds.table.scorecard import Scorecard
from cardprint.scores import words
from cardprint.scores.spreadsheets import Cell

NOTHING = Cell(0, 0, "")


class Remark(NamedTuple):
    """A fault or a doubt, on a row of the file."""

    row: int
    text: str | Problem


class Share(NamedTuple):
    """One player's part of a line: what is scored, and the scorekeeper's own sums beside it."""

    values: tuple[Cell, ...]
    score: Cell = NOTHING
    total: Cell = NOTHING
    marks: tuple[Cell, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (*self.values, self.score, self.total, *self.marks)


@dataclass
class Round:
    """A round or some totals, by seat."""

    label: Cell
    shares: dict[int, Share]

    @property
    def values(self) -> list[Cell]:
        return [cell for share in self.shares.values() for cell in share.values]

    @property
    def row(self) -> int:
        return min((cell.row for cell in self.values if cell.row), default=self.label.row)


@dataclass
class Grid:
    layout: str
    players: tuple[str, ...]
    lines: list[Round] = field(default_factory=list)
    headings: list[Cell] = field(default_factory=list)
    aside: dict[str | Problem, list[Cell]] = field(default_factory=dict)
    faults: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)
    shapes: tuple[str, ...] = ()  # the only ones that its headings allow, if they say

    def set_aside(self, what: str | Problem, cells: Iterable[Cell]) -> None:
        if filled := [cell for cell in cells if cell.text]:
            self.aside.setdefault(what, []).extend(filled)

    def drop_unplayed(self) -> None:
        """A pad is often numbered further than the game went, and its sums filled down."""
        unplayed = []
        for line in reversed(self.lines):
            if any(cell.text for cell in line.values) and not words.TOTAL.fullmatch(line.label.text):
                break
            if not any(cell.text for cell in line.values) and not words.TOTAL.fullmatch(line.label.text):
                unplayed.append(line)
        for line in unplayed:
            sums = (cell for share in line.shares.values() for cell in share.cells)
            self.set_aside("the rounds with no scores", (line.label, *sums))
        gone = set(map(id, unplayed))
        self.lines = [line for line in self.lines if id(line) not in gone]


class Parts(NamedTuple):
    """Which of a player's several cells is which, by their places."""

    values: tuple[int, ...]
    score: int | None = None
    total: int | None = None
    shapes: tuple[str, ...] = ()
    marks: tuple[int, ...] = ()

    def share(self, cells: Sequence[Cell]) -> Share:
        score, total = (NOTHING if place is None else cells[place] for place in (self.score, self.total))
        values, marks = (tuple(cells[place] for place in places) for places in (self.values, self.marks))
        return Share(values, score, total, marks)

    def spare(self, count: int) -> list[int]:
        used = (*self.values, self.score, self.total, *self.marks)
        return [place for place in range(count) if place not in used]


def parts_titled(titles: Sequence[str], card: Scorecard) -> Parts:
    """Of two cells whose titles say nothing, the second is taken for a running total, and checked as one."""
    marks = tuple(place for place, title in enumerate(titles) if card.titles_a_mark(title))
    rest = [place for place in range(len(titles)) if place not in marks]
    named = {
        column: [place for place in rest if column.lower() in titles[place].lower()]
        for column in card.columns
    }
    values = tuple(places[0] for places in named.values() if len(places) == 1)
    if any(named.values()) and len(values) < len(named):
        unclear = (column for column, places in named.items() if len(places) != 1)
        raise CardprintError(f"there must be just one column headed {either(unclear)}.")
    rest = [place for place in rest if place not in values]
    total = next((place for place in reversed(rest) if words.TOTAL.fullmatch(titles[place])), None)
    rest = [place for place in rest if place != total]
    points = [place for place in rest if words.POINTS.fullmatch(titles[place])]
    if values:
        return Parts(values, next(iter(points), None), total, marks=marks)
    if not rest and total is not None:
        return Parts((total,), shapes=("totals", "scores", "points"))
    if len(rest) == 2 and total is None and len(points) < 2 and rest[1] not in points:
        rest, total = rest[:1], rest[1]
    if not 0 < len(points or rest) <= (2 if points else 1):
        choices = either(quoted(titles[place]) for place in points or rest) if rest else "missing"
        raise CardprintError(f'which column holds the scores? It could be {choices}. Head just one "Points".')
    value, *others = points or rest
    shape = card.shape_titled(titles[value])
    return Parts((value,), next(iter(others), None), total, (shape,) if shape else (), marks)
