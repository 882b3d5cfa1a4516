"""Which week of the programme each dealt meeting is, once the term's dates may have changed.

Folders are named by date alone, so the answer comes from how well their deals fit the programme."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.records import Record
from cardprint.games import is_puzzle

Dealt = Mapping[datetime.date, Sequence[Record]]
NO_FIT, OTHER_LEVELS, EXACT = range(3)


def where_dealt(club: Club, dealt: Dealt) -> dict[int, datetime.date]:
    """By week, the date under which it was dealt. Unless other dates fit better, that is its own."""

    def fits(dates: Sequence[datetime.date]) -> list[int]:
        weeks = zip(club.meetings, dates, strict=False)
        return [_fit(club, meeting, dealt[date]) for meeting, date in weeks if date in dealt]

    as_planned = [meeting.date for meeting in club.meetings]
    in_term = sorted(filter(club.spans, dealt))
    calendars = [as_planned]
    if set(in_term) - set(as_planned):
        # A week off has been dealt: it was added since, or a move was cut short.
        calendars += sorted({*as_planned, *in_term}), in_term
    if any(fit != EXACT for fit in fits(as_planned)):
        calendars += (
            run for run in _runs(sorted(dealt), in_term, len(as_planned)) if NO_FIT not in fits(run)
        )
    best = max(calendars, key=lambda dates: sum(fits(dates)))
    return {meeting.week: date for meeting, date in zip(club.meetings, best, strict=False) if date in dealt}


def _runs(
    dates: list[datetime.date], in_term: list[datetime.date], weeks: int
) -> Iterator[list[datetime.date]]:
    """Dealt dates in a row that could be the term, as when a skip is taken back or the start is moved.

    Each has all that lie in the term, and mostly those, so that an earlier term is never taken for it."""
    for start in range(dates.index(in_term[0]) + 1):
        run = dates[start : start + weeks]
        if in_term[-1] in run and len(run) <= 2 * len(in_term):
            yield run


def _fit(club: Club, meeting: Meeting, records: Sequence[Record]) -> int:
    if not records:
        return NO_FIT if meeting.slots else EXACT
    if any(
        record.game not in meeting.games or record.rules != club.rules_at(meeting, record.game)
        for record in records
    ):
        return NO_FIT
    had = [(record.game, is_puzzle(record), len(record.hands or ()) or 1, record.level) for record in records]
    asked = [(slot.game, slot.is_puzzle, slot.players, slot.level) for slot in meeting.slots]
    if Counter(had) <= Counter(asked):
        return EXACT
    alike = Counter(kind[:-1] for kind in had) <= Counter(kind[:-1] for kind in asked)
    return OTHER_LEVELS if alike else NO_FIT
