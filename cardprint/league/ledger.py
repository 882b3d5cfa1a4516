"""What the readers of a club's own sheets share: headings, dates, and a record of what was found."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

from cardprint.core.errors import CardprintError, placed, quoted
from cardprint.core.names import LONGEST_NAME, identity
from cardprint.core.problems import Problem
from cardprint.scores import words
from cardprint.scores.scorebook import Evening, Result
from cardprint.scores.spreadsheets import Cell, Row

SUMS = words.any_of(rf"{words.TOTAL.pattern}|\w+ totals?|totals? (for|of|so|to) .*|so far")
DITTO = ('"', "''", "”", "“", "〃", "ditto", "same")
MOST_ROWS_NAMED = 8
log = logging.getLogger("cardprint")
MONTHS = "january february march april may june july august september october november december"
WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b|\b(the|of)\b|^date\b")
TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[-+]\d\d:?\d\d)?$")
# A spreadsheet counts days from here, and shows the count if a cell loses its format.
DAY_ZERO, COUNTS = date(1899, 12, 30), range(36526, 73051)
NO_YEAR = 4  # a leap year, in which any day of any month can be found
ISO_ADVICE = "Write dates like 2027-01-04, or 4 Jan 2027."
Note = Callable[[int, str], None]
# The day that is meant if days come first, and if months do. None where there is no such day.
Meanings = tuple[date | None, date | None]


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

    def tell(self, what: str, count: int, noun: str) -> None:
        log.info("%s: read the %s of %d %s%s.", self.place, what, count, noun, "s" * (count != 1))

    def player(self, row: int, name: str) -> str:
        """The name as it was first spelt on this sheet."""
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
        """The games by night: in the order of their dates if all have one, and otherwise as written."""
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


@dataclass
class Calendar:
    """For each date as it is written: something to sort it by, and its day if that is certain."""

    order: dict[str, date] = field(default_factory=dict)
    days: dict[str, date] = field(default_factory=dict)
    yearless: dict[str, date] = field(default_factory=dict)

    def key(self, text: str) -> object:
        """A value that two spellings of one night share."""
        return self.order.get(text) or self.yearless.get(text) or identity(text)


def is_date(text: str) -> bool:
    return _meanings(text) is not None


def calendar_of(cells: list[Cell], refuse: Note, doubt: Note) -> Calendar:
    """A sheet's dates, read all in one order. A text such as "Week 3" is only the name of its night."""
    rows = {cell.text: cell.row for cell in reversed(cells)}
    found = {cell.text: both for cell in cells if (both := _meanings(cell.text))}
    for text in [text for text, both in found.items() if not any(both)]:
        refuse(rows[text], f"there is no such date as {quoted(text)}. {ISO_ADVICE}")
        del found[text]
    ways = [{text: day for text, both in found.items() if (day := both[way])} for way in (0, 1)]
    whole = [way for way in ways if len(way) == len(found)]
    if not whole:
        one, other = (next(text for text in way if text not in ways[1 - n]) for n, way in enumerate(ways))
        fault = f"{quoted(one)} has the day first, but {quoted(other)} has the month first."
        refuse(max(rows[one], rows[other]), f"{fault} {ISO_ADVICE}")
        return Calendar()
    # A club meets on one day of the week, which the wrong order would hardly keep to.
    weekly = [way for way in whole if len({day.weekday() for day in way.values()}) == 1]
    if len(weekly) == 1 and len(set(weekly[0].values())) > 2:
        whole = weekly
    yearless = {text: day for text, day in whole[0].items() if day.year == NO_YEAR}
    first, last = (
        {text: day for text, day in way.items() if text not in yearless} for way in whole[:1] + whole[-1:]
    )
    if first == last:
        return Calendar(first, first, yearless)
    text = next(text for text in first if first[text] != last[text])
    either = f"{quoted(text)} could be {_spelt(first[text])} or {_spelt(last[text])}"
    if sorted(first, key=first.__getitem__) != sorted(last, key=last.__getitem__):
        refuse(rows[text], f"{either}, and the order of the nights depends on it. {ISO_ADVICE}")
    else:
        doubt(rows[text], f"{either}, so it can't place this sheet among other files. {ISO_ADVICE}")
    return Calendar(first, {}, yearless)


def _spelt(day: date) -> str:
    return f"{day.day} {MONTHS.split()[day.month - 1].title()}"


@lru_cache(maxsize=4096)
def _meanings(typed: str) -> Meanings | None:
    text = WEEKDAY.sub(" ", TIME.sub("", typed.lower()))
    parts = re.findall(r"[^\W\d]+|\d{1,9}", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    numbers = [int(part) for part in parts if part.isdecimal()]
    names = [part for part in parts if not part.isdecimal()]
    if names:
        months = [
            n for n, month in enumerate(MONTHS.split(), 1) if names[0][2:] and month.startswith(names[0])
        ]
        if len(names) > 1 or not months or len(numbers) not in (1, 2) or min(numbers) > 31:
            return None
        day, *year = numbers[::-1] if numbers[0] > 31 else numbers
        return (_day(year, months[0], day),) * 2
    if len(numbers) == 1 and numbers[0] in COUNTS:
        return (DAY_ZERO + timedelta(numbers[0]),) * 2
    if len(numbers) == 1 and re.fullmatch(r"20\d{6}", parts[0]):
        numbers = [int(parts[0][:4]), int(parts[0][4:6]), int(parts[0][6:])]
    if len(numbers) == 3 and numbers[0] > 31:
        return (_day(numbers[:1], *numbers[1:]),) * 2
    if len(numbers) != 3 and not re.fullmatch(r"\s*\d\d?(/\d\d?|\.\d\d?\.)\s*", text):
        return None
    one, other, *year = numbers
    return _day(year, other, one), _day(year, one, other)


def _day(year: list[int], month: int, day: int) -> date | None:
    full = year[0] + 2000 * (year[0] < 100) if year else NO_YEAR
    try:
        return date(full, month, day) if not year or 1900 < full < 2200 else None
    except ValueError:
        return None
