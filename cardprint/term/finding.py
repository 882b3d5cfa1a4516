"""Reading the records in an output folder, and telling which week of the term each one now is."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.core.writing import Folder
from cardprint.term.made_from import settings_of
from cardprint.term.matching import may_be, renumbered
from cardprint.term.migration import adopt
from cardprint.term.week_record import CLOSING, WEEK_RECORD, WeekRecord, closing_folder, term_of

# While it is there, this file stands in for the records that it has, so that they all change at one stroke.
JOURNAL = ".weeks-changing.json"
FOLDER_NAME = re.compile(r"(end-of-term-from-)?\d{4}-\d\d-\d\d(-moving|-set-aside(-\d+)?)?")
ONE, BY_FOLDER = TypeAdapter(WeekRecord), TypeAdapter(dict[str, WeekRecord])
Stored = TypeVar("Stored")


@dataclass
class Found:
    """By folder, every term's records as they should now be, and as they are `stored`. By week, the
    `folders` of this term, which may not have their right names yet."""

    records: dict[Path, WeekRecord] = field(default_factory=dict)
    stored: dict[Path, WeekRecord] = field(default_factory=dict)
    folders: dict[int, Path] = field(default_factory=dict)

    @property
    def weeks(self) -> dict[int, WeekRecord]:
        return {week: self.records[folder] for week, folder in self.folders.items()}


def folder_names(club: Club) -> dict[int, str]:
    dated = {meeting.week: str(meeting.date) for meeting in club.meetings}
    return {**dated, CLOSING: closing_folder(club.meetings[0].date)}


def find(club: Club, out: Folder) -> Found:
    """Nothing is changed on the disk."""
    if out is None or not club.meetings:
        return Found()
    folders = sorted(path for path in Path(out).glob("*/") if FOLDER_NAME.fullmatch(path.name))
    stored = dict(_stored(club, folders))
    journal = _read(BY_FOLDER, Path(out, JOURNAL)) if Path(out, JOURNAL).exists() else {}
    records = stored | {folder: journal[folder.name] for folder in folders if folder.name in journal}
    bare = [f for f in folders if not (f in records or _is_aside(f) or (f / WEEK_RECORD).exists())]
    found = Found((_adopted(club, bare) if bare else {}) | records, stored)
    _follow(club, found)
    return found


def _is_aside(folder: Path) -> bool:
    return not folder.name[-10:].replace("-", "").isdecimal()


def _stored(club: Club, folders: list[Path]) -> Iterator[tuple[Path, WeekRecord]]:
    for folder in (folder for folder in folders if (folder / WEEK_RECORD).exists()):
        try:
            yield folder, _read(ONE, folder / WEEK_RECORD)
        except CardprintError:
            # A damaged record of another term is no reason to stop this one.
            starts, ends = str(club.starts), str(club.meetings[-1].date)
            if not _is_aside(folder) and starts <= folder.name[-10:] <= ends:
                raise


def _read(kind: TypeAdapter[Stored], path: Path) -> Stored:
    try:
        return kind.validate_json(read_text(path, megabytes=50))
    except ValidationError:
        raise CardprintError(
            f"{path} is damaged, or is from a newer cardprint, so nothing was changed. "
            "Put back a copy of it, or install the newer cardprint, or delete that one file."
        ) from None


def _adopted(club: Club, folders: list[Path]) -> dict[Path, WeekRecord]:
    """A setting of which an earlier release kept no note is taken to be as it was."""
    adopted = adopt(club, folders)
    weeks = {record.week: record for record in adopted.values()}
    for folder, record in adopted.items():
        if record.settings and 0 < record.week <= len(club.meetings):
            settings = settings_of(club, record.week, weeks) | record.settings
            adopted[folder] = replace(record, settings=settings).answering(weeks.get(record.week - 1))
    return adopted


def _follow(club: Club, found: Found) -> None:
    now, names = term_of(club), folder_names(club)
    ours = {f: r for f, r in found.records.items() if r.standing != "dealt afresh" and may_be(r.term, now)}
    starts = min((r.term.starts for r in ours.values()), key=lambda day: abs(day - now.starts), default=None)
    ours = {folder: record for folder, record in ours.items() if record.term.starts == starts}
    programmes = {r.term.programme for r in ours.values() if r.standing == "in the programme"}
    numbers = {then: {CLOSING: CLOSING, **renumbered(then, now.programme)} for then in programmes}

    def week_of(record: WeekRecord) -> int | None:
        if record.standing == "in the programme":
            return numbers[record.term.programme].get(record.week)
        is_back = 0 < record.week <= len(now.programme) and record.holds == now.programme[record.week - 1]
        return record.week if is_back else None

    def claim(folder: Path) -> tuple[bool, ...]:
        """Where two folders say they are one week, as a copy does, the first in this order is."""
        is_out, week = ours[folder].standing != "in the programme", ours[folder].week
        return is_out, folder not in found.stored, folder.name != names.get(week)

    for folder in sorted(ours, key=claim):
        record = ours[folder]
        if (week := week_of(record)) is None or week in found.folders:
            then = replace(now, programme=record.term.programme)
            found.records[folder] = replace(record, standing="taken out", term=then)
        else:
            found.folders[week] = folder
            deals = dated(record.deals, club.meetings[week - 1].date)
            found.records[folder] = replace(
                record, week=week, standing="in the programme", deals=deals, term=now
            )


def dated(deals: tuple[Mapping[str, Any], ...], meeting: datetime.date) -> tuple[dict[str, Any], ...]:
    """The first deal is dated for the meeting, and the others keep their distance from it."""
    days = [datetime.date.fromisoformat(deal.get("date") or str(meeting)) for deal in deals]
    return tuple(
        {**deal, "date": str(meeting + (day - min(days)))} for deal, day in zip(deals, days, strict=True)
    )
