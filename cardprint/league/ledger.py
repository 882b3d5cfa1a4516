"""What the readers of a club's own sheets share: headings above rows, and a record of what was found."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from cardprint.core.errors import CardprintError, placed, quoted
from cardprint.core.names import LONGEST_NAME, identity
from cardprint.core.problems import Problem
from cardprint.league.dates import calendar_of, is_date
from cardprint.scores import words
from cardprint.scores.scorebook import Evening, Result
from cardprint.scores.spreadsheets import Cell, Row

NIGHT = words.any_of(r"(date|day|night|evening|week|meeting|session|when)( played| no| number)?")
GAME = words.any_of(r"(game|match)\W*(no|nr|number)?")
SUMS = words.any_of(rf"{words.TOTAL.pattern}|\w+ totals?|totals? (for|of|so|to) .*|so far")
DITTO = ('"', "''", "”", "“", "〃", "ditto", "same")
MOST_ROWS_NAMED = 8
log = logging.getLogger("cardprint")


@dataclass
class Headed:
    """A heading and the rows under it."""

    head: Row
    body: list[Row] = field(default_factory=list)
    _columns: dict[words.Words, int] = field(default_factory=dict)

    def column(self, heading: words.Words) -> int:
        """The first with such a heading, or else -1, where every row is empty."""
        if heading not in self._columns:
            headed = (cell.column for cell in self.head.filled if heading.fullmatch(cell.text))
            self._columns[heading] = next(headed, -1)
        return self._columns[heading]


def sections(rows: list[Row], is_heading: Callable[[Row], bool]) -> list[Headed]:
    """What stands above the first heading is a title."""
    found: list[Headed] = []
    for row in rows:
        if is_heading(row):
            found.append(Headed(row))
        elif found:
            found[-1].body.append(row)
    return found


def or_above(cell: Cell, above: Cell) -> Cell:
    """People write a date or a deal once, for all the rows that follow."""
    return cell if cell.text and cell.text.lower() not in DITTO else above


def nights(rows: list[Row], found: list[Headed], columns: list[int]) -> dict[int, Cell]:
    """The night of each row, by its number: from its section's column, or from a date that stands alone."""
    column_of = {row.number: column for part, column in zip(found, columns, strict=True) for row in part.body}
    night, by_row = Cell(0, 0, ""), {}
    for row in rows:
        if len(row.filled) == 1 and is_date(row.texts[0]):
            night = row.filled[0]
        elif len(row.filled) > 1 and not is_summary(row):
            night = or_above(row.at(column_of.get(row.number, -1)), night)
        by_row[row.number] = night
    return by_row


def is_summary(row: Row) -> bool:
    """Whether its first word says that it sums up the rows above."""
    label = row.texts[0]
    return bool(SUMS.fullmatch(label) or words.SUMMARY.fullmatch(label))


class Ledger:
    """The games of one sheet, each with the cell that names its night, and what is wrong or doubtful."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.games: list[tuple[Cell, Result]] = []
        self._faults: list[tuple[int, str | Problem]] = []
        self._doubts: dict[str, tuple[str | Problem, list[int]]] = {}
        self._spellings: dict[str, str] = {}

    def source(self, row: int) -> str:
        return f"{self.place}, row {row}"

    def refuse(self, row: int, fault: str | Problem) -> None:
        self._faults.append((row, fault))

    def refuse_only(self, row: int, fault: str) -> None:
        self._faults = [(row, fault)]

    def doubt(self, row: int, doubt: str | Problem) -> None:
        self._doubts.setdefault(str(doubt), (doubt, []))[1].append(row)

    def player(self, row: int, name: str) -> str:
        """As it was first spelt on this sheet."""
        if len(name) > LONGEST_NAME:
            self.refuse(row, f"the name {quoted(name)} is over {LONGEST_NAME} characters long. Shorten it.")
        elif Cell(row, 0, name).is_broken:
            self.refuse(row, f"the spreadsheet shows the error {name}. Mend the formula, or type the name.")
        return self._spellings.setdefault(identity(name), name)

    def knows(self, name: str) -> bool:
        return identity(name) in self._spellings

    @property
    def faults(self) -> Iterator[CardprintError]:
        different = {(row, str(fault)): (row, fault) for row, fault in self._faults}
        for row, fault in sorted(different.values(), key=lambda fault: fault[0]):
            yield placed(self.source(row), CardprintError(fault))

    def warn(self) -> None:
        for doubt, numbers in self._doubts.values():
            rows = list(dict.fromkeys(map(str, numbers)))
            named = ", ".join(rows[:MOST_ROWS_NAMED]) + " and more" * bool(rows[MOST_ROWS_NAMED:])
            log.warning(Problem(f"{self.place}, row{'s' * (len(rows) > 1)} {named}: ", doubt))

    def evenings(self) -> list[Evening]:
        """In the order of their dates if all have one, and otherwise as they are written."""
        cells = [night for night, _ in self.games]
        calendar = calendar_of(cells, self.refuse, self.doubt)
        grouped: dict[object, list[tuple[Cell, Result]]] = {}
        for night, result in self.games:
            grouped.setdefault(calendar.key(night.text), []).append((night, result))
        groups = list(grouped.values())
        if is_dated := all(games[0][0].text in calendar.order for games in groups):
            groups.sort(key=lambda games: calendar.order[games[0][0].text])
        evenings = []
        for games in groups:
            text = games[0][0].text
            day = calendar.days.get(text)
            name = str(day or (f"{self.place}, {text}" if text.isdecimal() else text or self.place))
            evenings.append(
                Evening(name, tuple(result for _, result in games), day=day if is_dated else None)
            )
        return evenings
