"""Dates as scorekeepers write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from cardprint.core.errors import quoted

MONTHS = "january february march april may june july august september october november december"
WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b")
PADDING = re.compile(rf"{WEEKDAY.pattern}|\b(the|of)\b|^date\b")
TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[-+]\d\d:?\d\d)?$")
# A spreadsheet counts days from here, and shows the count if a cell loses its format.
DAY_ZERO, COUNTS = date(1899, 12, 30), range(36526, 73051)
NO_YEAR = 4  # a leap year, in which any day of any month can be found
ORDERS = ("day-first", "month-first")
ISO_ADVICE = "Write dates like 2027-01-04, or 4 Jan 2027."
# The day that is meant if days come first, and if months do. None where there is no such day.
Meanings = tuple[date | None, date | None]


def is_date(text: str) -> bool:
    return meanings(text) is not None


def either_way(text: str, days: Iterable[date | None]) -> tuple[str, dict[str, str]]:
    """The question about a date that has two meanings, and the words of each answer."""
    first, last = (f"{day.day} {MONTHS.split()[day.month - 1].title()}" for day in days if day)
    readings = f"The day comes first, so it is {first}", f"The month comes first, so it is {last}"
    cause = f"{quoted(text)} could be {first} or {last}, and the order of the nights depends on it."
    return cause, dict(zip(ORDERS, readings, strict=True))


@lru_cache(maxsize=4096)
def meanings(typed: str) -> Meanings | None:
    text = PADDING.sub(" ", TIME.sub("", typed.lower()))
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
