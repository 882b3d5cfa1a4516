"""Scores as they were written, line by line and player by player, whichever way they lay in the file."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cardprint.core.errors import CardprintError, either, quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.games import AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Scorecard, Tally, read_number
from cardprint.scores import words
from cardprint.scores.ledger import Ledger
from cardprint.scores.spreadsheets import NOTHING, Cell, is_error


@dataclass
class Match:
    """A game under its house rules, and the sheet that it is read from."""

    game: AnyGame
    rules: HouseRules
    ledger: Ledger = field(default_factory=Ledger)
    hands: int | None = None  # if a game ends after so many, and not as its rules say

    def __post_init__(self) -> None:
        self.card = self.game.card(self.rules) if isinstance(self.game, TableGame) else Tally(self.game.teams)
        self.has_marks, self.is_log = isinstance(self.card, Tally), not isinstance(self.game, TableGame)

    def is_score(self, text: str) -> bool:
        if read_number(text) is not None or is_error(text):
            return True
        return words.mark(text) in words.MARKS if self.has_marks else self.card.understands(text)

    def lists_winners(self, headings: list[str]) -> bool:
        return self.has_marks and not self.is_log and words.lists_winners(headings)

    def holds_scores(self, headings: list[str], texts: list[str]) -> bool:
        return len(texts) > 1 if self.lists_winners(headings) else any(map(self.is_score, texts))

    def winners(self, totals: Mapping[str, int]) -> tuple[str, ...]:
        if not isinstance(self.game, TableGame):
            return tuple(name for name, won in totals.items() if won)
        seats = self.game.winners(self.rules, [*totals.values()]) if len(totals) > 1 else ()
        return tuple(name for seat, name in enumerate(totals) if seat in seats) if seats else ()

    def leaders(self, totals: Mapping[str, int]) -> tuple[str, ...]:
        seats = self.card.leaders([*totals.values()])
        return tuple(name for seat, name in enumerate(totals) if seat in seats)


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


@dataclass(eq=False)
class Line:
    """A round, a game or some sums: which, is for a reading to say. It has no share for a blank."""

    row: int
    label: str = ""
    night: Cell = NOTHING  # these three are carried down from the lines above
    game: str = ""
    table: str = ""
    tag: str = ""  # whichever of them the line has of its own
    winner: str = ""
    is_sum: bool = False  # its label says so
    tops_a_page: bool = False
    column: int = 0  # counting from 1, if it runs down the sheet
    shares: dict[str, Share] = field(default_factory=dict)
    notes: list[Remark] = field(default_factory=list)  # the rows of words below it
    beside: list[tuple[str | None, Cell]] = field(default_factory=list)  # other cells, by heading
    faults: list[Remark] = field(default_factory=list)

    @cached_property
    def number(self) -> int | None:
        return words.round_number(self.label)

    @cached_property
    def figures(self) -> dict[str, int]:
        numbers = ((name, read_number(share.values[0].text)) for name, share in self.shares.items())
        return {name: number for name, number in numbers if number is not None}

    @property
    def has_a_number(self) -> bool:
        return any(map(str.isdigit, self.tag))

    @cached_property
    def is_blank(self) -> bool:
        return not any(cell.text for share in self.shares.values() for cell in share.values)

    def cell(self, name: str) -> Cell:
        return self.shares[name].values[0] if name in self.shares else Cell(self.row, 0, "")

    def text(self, name: str) -> str:
        return self.cell(name).text

    def absorb(self, turn: "Line") -> None:
        """Take on the words that came with one player's row."""
        self.notes += turn.notes
        self.beside += turn.beside
        self.faults += turn.faults

    @property
    def where(self) -> str:
        """What a fault on its row must add."""
        return f"in column {self.column}, " if self.column else ""

    @property
    def spot(self) -> str:
        return f"row {self.row} column {self.column}" if self.column else f"row {self.row}"


@dataclass
class Grid:
    """`players` may include columns that only look like players', unless the grid `is_listed`."""

    match: Match
    layout: str
    parts: "Parts"
    players: tuple[str, ...] = ()
    lines: list[Line] = field(default_factory=list)
    row: int = 0  # of its table
    has_hands: bool = False  # a heading says that its lines are hands
    is_listed: bool = False  # each share was a row, with a name
    apart: Collection[str] = ()  # the players whom a gap or another column parts from the rest
    says: list[str] = field(default_factory=list)  # its titles and notes, the nearest first
    aside: list[str] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)

    @cached_property
    def played(self) -> list[Line]:
        return [line for line in self.lines if not line.is_sum and not line.is_blank]

    @property
    def strip(self) -> str:
        """What each player has in the file."""
        return "row" if self.is_listed or self.lines[0].column else "column"

    def players_in(self, line: Line) -> Iterable[str]:
        """Those who have a cell in a line, even an empty one."""
        return line.shares if self.is_listed else self.players

    def without(self, names: Iterable[str]) -> "Grid":
        if not (out := set(names)):
            return self
        lines = [
            replace(line, shares={name: share for name, share in line.shares.items() if name not in out})
            for line in self.lines
        ]
        aside = [*(f"the {self.strip} {quoted(name)}" for name in self.players if name in out), *self.aside]
        return replace(self, players=tuple(p for p in self.players if p not in out), lines=lines, aside=aside)


class Parts(NamedTuple):
    """Which of a player's several cells is which, by their places."""

    values: tuple[int, ...]
    score: int | None = None
    total: int | None = None
    title: str = ""  # of the first value
    marks: tuple[int, ...] = ()

    def share(self, cells: Sequence[Cell]) -> Share:
        if len(cells) == 1:
            return Share((cells[0],))
        score, total = (NOTHING if place is None else cells[place] for place in (self.score, self.total))
        values, marks = (tuple(cells[place] for place in places) for places in (self.values, self.marks))
        return Share(values, score, total, marks)

    @property
    def used(self) -> list[int]:
        return [place for place in (*self.values, self.score, self.total, *self.marks) if place is not None]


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
        return Parts((total,), title=titles[total], marks=marks)
    if card.columns and len(rest) == 2 and not points and all(titles) and total is None:
        raise CardprintError(f"head the two counts {' and '.join(card.columns)}, or the score alone Points.")
    if len(rest) == 2 and total is None and len(points) < 2 and rest[1] not in points:
        rest, total = rest[:1], rest[1]
    if not 0 < len(points or rest) <= (2 if points else 1):
        choices = either(quoted(titles[place]) for place in points or rest) if rest else "missing"
        raise CardprintError(f'which column holds the scores? It could be {choices}. Head just one "Points".')
    value, *others = points or rest
    return Parts((value,), next(iter(others), None), total, titles[value], marks)
