"""Moving a term's folders along when its dates change, as after a snow day."""

import datetime
import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.core.records import Record
from cardprint.core.writing import Content, Folder, rename, write_over
from cardprint.deals.checking import read_records
from cardprint.term.timetable import where_dealt

DEALS, LEADER = "deals.jsonl", "leader.pdf"
log = logging.getLogger("cardprint")


def closing_folder(first_meeting: datetime.date) -> str:
    return f"end-of-term-from-{first_meeting}"


def dealt_before(club: Club, out: Folder) -> dict[int, list[Record]]:
    """By week, the records that are in `out`, dated for the day on which that week now falls."""
    folders = _folders(club, out)
    was = where_dealt(club, folders)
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
    was = where_dealt(club, folders)
    moving = [meeting for meeting in club.meetings if was.get(meeting.week, meeting.date) != meeting.date]
    # In this order each folder's new name has just come free, and an interrupted move can carry on.
    later = [meeting for meeting in reversed(moving) if meeting.date > was[meeting.week]]
    for meeting in (*later, *(meeting for meeting in moving if meeting not in later)):
        source = Path(out, str(was[meeting.week]))
        _redate(source, _delay(folders[was[meeting.week]], meeting))
        _take_name(source, Path(out, str(meeting.date)))
    for meeting in moving:
        log.warning(
            "Week %d moves from %s to %s, with all that it had.",
            meeting.week,
            was[meeting.week],
            meeting.date,
        )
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
    """In whole weeks, from the records' own dates: their folder may be half-way through a move."""
    first = min((record.date for record in records if record.date), default=meeting.date)
    return datetime.timedelta(weeks=-((first - meeting.date).days // 7))


def _later(record: Record, delay: datetime.timedelta) -> Record:
    return replace(record, date=record.date + delay) if record.date else record


def _redate(folder: Path, delay: datetime.timedelta) -> None:
    """As JSON, so that fields which others added stay."""
    from cardprint.core.record_files import MOST_MEGABYTES, json_objects

    if not delay:
        return
    lines = [fields for _, fields in json_objects(read_text(folder / DEALS, MOST_MEGABYTES))]
    for line in (line for line in lines if line.get("date")):
        line["date"] = str(datetime.date.fromisoformat(line["date"]) + delay)
    write_over(folder, {DEALS: Content("".join(f"{json.dumps(line)}\n" for line in lines).encode())})


def _take_name(source: Path, target: Path) -> None:
    if target.exists():
        names = (f"{target.name}-set-aside{f'-{n}' if n > 1 else ''}" for n in count(1))
        aside = next(path for path in map(target.with_name, names) if not path.exists())
        rename(target, aside)
        log.warning("What was in %s is kept in %s.", target, aside)
    rename(source, target)
