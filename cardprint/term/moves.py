"""Moving a term's folders along when its dates change, as after a snow day.

Folders are named by date alone, so which week each is comes from how well its deals fit the programme."""

import datetime
import json
import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem
from cardprint.core.reading import read_text
from cardprint.core.records import Record
from cardprint.core.writing import Content, Folder, rename, write_over
from cardprint.deals.checking import read_records
from cardprint.games import is_puzzle

DEALS, LEADER = "deals.jsonl", "leader.pdf"
log = logging.getLogger("cardprint")
Dealt = Mapping[datetime.date, Sequence[Record]]
NO_FIT, OTHER_LEVELS, EXACT = range(3)


def closing_folder(first_meeting: datetime.date) -> str:
    return f"end-of-term-from-{first_meeting}"


def dealt_before(club: Club, out: Folder) -> dict[int, list[Record]]:
    """By week, the records that are in `out`, dated for the day on which that week now falls."""
    folders = _folders(club, out)
    was = _where_dealt(club, folders)
    return {
        meeting.week: [_later(record, _delay(found, meeting)) for record in found]
        for meeting in club.meetings
        if meeting.week in was and (found := folders[was[meeting.week]])
    }


def move_along(club: Club, out: Folder) -> set[int]:
    """Give each week's folder the date that its week now has. Returns the weeks that moved."""
    if out is None or not club.meetings:
        return set()
    folders = _folders(club, out)
    was = _where_dealt(club, folders)
    moving = [meeting for meeting in club.meetings if was.get(meeting.week, meeting.date) != meeting.date]
    # In this order each folder's new name has just come free, and an interrupted move can carry on.
    later = [meeting for meeting in reversed(moving) if meeting.date > was[meeting.week]]
    for meeting in (*later, *(meeting for meeting in moving if meeting not in later)):
        source = Path(out, str(was[meeting.week]))
        _redate(source, _delay(folders[was[meeting.week]], meeting))
        _take_name(source, Path(out, str(meeting.date)))
    for meeting in moving:
        move = f"Week {meeting.week} moves from {was[meeting.week]} to {meeting.date}, with all that it had."
        log.warning(Problem(move, kind="week-moves"))
    if (first := club.meetings[0]) in moving and (old := Path(out, closing_folder(was[1]))).is_dir():
        _take_name(old, Path(out, closing_folder(first.date)))
    for date in folders.keys() - was.values() - {meeting.date for meeting in club.meetings}:
        if club.spans(date):
            log.warning("The club doesn't meet on %s, so %s is not used.", date, Path(out, str(date)))
    return {meeting.week for meeting in moving}


def _folders(club: Club, out: Folder) -> Mapping[datetime.date, list[Record]]:
    """The meetings in `out` that fall on the club's day of the week, with their records."""
    folders: dict[datetime.date, list[Record]] = {}
    for path in Path(out).glob("????-??-??") if out is not None else ():
        try:
            date = datetime.date.fromisoformat(path.name)
        except ValueError:
            continue
        if date.weekday() != club.meetings[0].date.weekday():
            continue
        if not (path / DEALS).exists():
            folders |= {date: []} if (path / LEADER).exists() else {}
        elif club.spans(date):
            folders[date] = read_records(path / DEALS)
        else:
            # A damaged file of another term is no reason to stop this one.
            with suppress(CardprintError):
                folders[date] = read_records(path / DEALS)
    return folders


def _delay(records: Sequence[Record], meeting: Meeting) -> datetime.timedelta:
    """The whole weeks that a meeting has moved, by its records' dates: a folder may be half-way there."""
    first = min((record.date for record in records if record.date), default=meeting.date)
    return datetime.timedelta(weeks=-((first - meeting.date).days // 7))


def _later(record: Record, delay: datetime.timedelta) -> Record:
    return replace(record, date=record.date + delay) if record.date else record


def _redate(folder: Path, delay: datetime.timedelta) -> None:
    """Move the records' dates on. They are edited as JSON, so that fields which others added stay."""
    from cardprint.core.record_files import MOST_MEGABYTES, json_objects

    if not delay:
        return
    lines = [fields for _, fields in json_objects(read_text(folder / DEALS, MOST_MEGABYTES))]
    for line in (line for line in lines if line.get("date")):
        line["date"] = str(datetime.date.fromisoformat(line["date"]) + delay)
    write_over(folder, {DEALS: Content("".join(f"{json.dumps(line)}\n" for line in lines).encode())})


def _take_name(source: Path, target: Path) -> None:
    set_aside(target)
    rename(source, target)


def set_aside(folder: Path) -> None:
    if folder.exists():
        names = (f"{folder.name}-set-aside{f'-{n}' if n > 1 else ''}" for n in count(1))
        aside = next(path for path in map(folder.with_name, names) if not path.exists())
        rename(folder, aside)
        log.warning("What was in %s is kept in %s.", folder, aside)


def _where_dealt(club: Club, dealt: Dealt) -> dict[int, datetime.date]:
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
