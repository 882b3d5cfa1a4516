"""Dates as people and spreadsheets write them. A sheet's dates are read together, all in one order."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.errors import quoted
from cardprint.core.names import identity
from cardprint.scores.spreadsheets import Cell

MONTHS = "january february march april may june july august september october november december"
WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b|\b(the|of)\b|^date\b")
TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[-+]\d\d:?\d\d)?$")
# A spreadsheet counts days from here, and shows the count if a cell loses its format.
DAY_ZERO, COUNTS = date(1899, 12, 30), range(36526, 73051)
NO_YEAR = 4  # a leap year, in which any day of any month can be found
ISO_ADVICE = "Write dates like 2027-01-04, or 4 Jan 2027."
Note = Callable[[int, str], None]


class Meanings(NamedTuple):
    """The day that is meant if days come first, and if months do. None where there is no such day."""

    day_first: date | None
    month_first: date | None


@dataclass
class Calendar:
    """By the text of each date: something to sort it by, and its day if that is certain."""

    order: dict[str, date] = field(default_factory=dict)
    days: dict[str, date] = field(default_factory=dict)
    yearless: dict[str, date] = field(default_factory=dict)

    def key(self, text: str) -> object:
        """The same for two spellings of one night."""
        return self.order.get(text) or self.yearless.get(text) or identity(text)


def is_date(text: str) -> bool:
    return _meanings(text) is not None


def calendar_of(cells: list[Cell], refuse: Note, doubt: Note) -> Calendar:
    """A text that is no date, such as "Week 3", is only the name of its night."""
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
        return _certain(_day(year, months[0], day))
    if len(numbers) == 1 and numbers[0] in COUNTS:
        return _certain(DAY_ZERO + timedelta(numbers[0]))
    if len(numbers) == 1 and re.fullmatch(r"20\d{6}", parts[0]):
        numbers = [int(parts[0][:4]), int(parts[0][4:6]), int(parts[0][6:])]
    if len(numbers) == 3 and numbers[0] > 31:
        return _certain(_day(numbers[:1], *numbers[1:]))
    if len(numbers) != 3 and not re.fullmatch(r"\s*\d\d?(/\d\d?|\.\d\d?\.)\s*", text):
        return None
    one, other, *year = numbers
    return Meanings(_day(year, other, one), _day(year, one, other))


def _certain(day: date | None) -> Meanings:
    return Meanings(day, day)


def _day(year: list[int], month: int, day: int) -> date | None:
    full = year[0] + 2000 * (year[0] < 100) if year else NO_YEAR
    try:
        return date(full, month, day) if not year or 1900 < full < 2200 else None
    except ValueError:
        return None
