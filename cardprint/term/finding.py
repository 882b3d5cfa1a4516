"""Reading the records in an output folder, and telling which week of the term each one now is.

A club file gives neither terms nor weeks a name, so they are followed by their dates and what they hold."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.core.writing import Folder
from cardprint.term.week_record import CLOSING, WEEK_RECORD, Holds, Term, WeekRecord, closing_folder, term_of

# While it is there, this file stands in for the records that it has, so that they all change at one stroke.
JOURNAL = ".weeks-changing.json"
FOLDER_NAME = re.compile(r"(end-of-term-from-)?\d{4}-\d\d-\d\d(-moving|-set-aside(-\d+)?)?")
ONE, BY_FOLDER = TypeAdapter(WeekRecord), TypeAdapter(dict[str, WeekRecord])
Stored = TypeVar("Stored")
WEEK = datetime.timedelta(weeks=1)
# Any likeness of one degree outweighs all those of the degrees below it.
SAME, SAME_OUTLINE, SAME_GAMES = 10**12, 10**8, 10**4


@dataclass
class Found:
    """By folder, every term's records as they should now be, and as they are `stored`. By week, the
    `folders` of this term, which may not have their right names yet."""

    club: Club
    records: dict[Path, WeekRecord] = field(default_factory=dict)
    stored: dict[Path, WeekRecord] = field(default_factory=dict)
    folders: dict[int, Path] = field(default_factory=dict)

    @property
    def weeks(self) -> dict[int, WeekRecord]:
        return {week: self.records[folder] for week, folder in self.folders.items()}

    def note(self, folder: Path, record: WeekRecord) -> None:
        self.folders[record.week], self.records[folder] = folder, record


def folder_names(club: Club) -> dict[int, str]:
    dated = {meeting.week: str(meeting.date) for meeting in club.meetings}
    return {**dated, CLOSING: closing_folder(club)}


def find(club: Club, out: Folder) -> Found:
    """Nothing is changed on the disk."""
    if out is None or not club.meetings:
        return Found(club)
    folders = sorted(path for path in Path(out).glob("*/") if FOLDER_NAME.fullmatch(path.name))
    stored = {}
    for folder in (folder for folder in folders if (folder / WEEK_RECORD).exists()):
        try:
            stored[folder] = _read(ONE, folder / WEEK_RECORD)
        except CardprintError:
            # A damaged record of another term is no reason to stop this one.
            if not _is_aside(folder) and str(club.starts) <= folder.name[-10:] <= str(club.meetings[-1].date):
                raise
    journal = _read(BY_FOLDER, Path(out, JOURNAL)) if Path(out, JOURNAL).exists() else {}
    records = stored | {folder: journal[folder.name] for folder in folders if folder.name in journal}
    if bare := [f for f in folders if not (f in records or _is_aside(f) or (f / WEEK_RECORD).exists())]:
        from cardprint.term.migration import adopt

        records = adopt(club, bare) | records
    _follow(club, found := Found(club, records, stored))
    return found


def _is_aside(folder: Path) -> bool:
    return not folder.name[-10:].replace("-", "").isdecimal()


def _read(kind: TypeAdapter[Stored], path: Path) -> Stored:
    try:
        return kind.validate_json(read_text(path, megabytes=50))
    except ValidationError:
        raise CardprintError(
            f"{path} is damaged, or is from a newer cardprint, so nothing was changed. "
            "Put back a copy of it, or install the newer cardprint, or delete that one file."
        ) from None


def _follow(club: Club, found: Found) -> None:
    now, names = term_of(club), folder_names(club)
    ours = {f: r for f, r in found.records.items() if r.standing != "dealt afresh" and _may_be(r.term, now)}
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
            moved = record.on(club.meetings[week - 1])
            found.note(folder, replace(moved, week=week, standing="in the programme", term=now))


def _may_be(then: Term, now: Term) -> bool:
    """Whether `now` could be that term, moved. One that begins as the other is ending is the next."""
    is_another_file = then.club_file and now.club_file and then.club_file != now.club_file
    if is_another_file and (then.club, then.starts) != (now.club, now.starts):
        return False
    shift, overlaps = abs(now.starts - then.starts), now.starts <= then.ends and then.starts <= now.ends
    return shift < WEEK or (overlaps and shift <= max(4 * WEEK, (then.ends - then.starts) / 2))


def renumbered(then: Sequence[Holds], now: Sequence[Holds]) -> dict[int, int]:
    """The number that each week has now, if it is still there. An unchanged week is followed anywhere
    before any is taken to have been edited."""
    if then == now:
        return {week: week for week in range(1, len(now) + 1)}
    in_order = list(_in_order(then, now))

    def anywhere(key: Callable[[Holds], object]) -> list[tuple[int, int]]:
        olds, news = enumerate(map(key, then)), list(enumerate(map(key, now)))
        return [(old, new) for old, one in olds for new, other in news if one == other]

    unchanged = [(old, new) for old, new in in_order if then[old] == now[new]]
    alike = [(old, new) for old, new in in_order if _outline(then[old]) == _outline(now[new])]
    numbers: dict[int, int] = {}
    for old, new in (*unchanged, *anywhere(tuple), *alike, *anywhere(_outline), *in_order):
        if old + 1 not in numbers and new + 1 not in numbers.values():
            numbers[old + 1] = new + 1
    return numbers


def _in_order(then: Sequence[Holds], now: Sequence[Holds]) -> Iterator[tuple[int, int]]:
    """The likest pairs of places that keep their order. A tie goes to weeks that keep their numbers."""
    best = [[0] * (len(now) + 1) for _ in range(len(then) + 1)]
    for old in reversed(range(len(then))):
        for new in reversed(range(len(now))):
            likeness = _likeness(then[old], now[new])
            paired = likeness and likeness + (old == new) + best[old + 1][new + 1]
            best[old][new] = max(paired, best[old + 1][new], best[old][new + 1])
    old = new = 0
    while best[old][new]:
        likeness = _likeness(then[old], now[new])
        if likeness and best[old][new] == likeness + (old == new) + best[old + 1][new + 1]:
            yield old, new
            old, new = old + 1, new + 1
        elif best[old][new] == best[old + 1][new]:
            old += 1
        else:
            new += 1


def _likeness(one: Holds, other: Holds) -> int:
    if _outline(one) == _outline(other):
        return SAME if one == other else SAME_OUTLINE
    games, others = ({game for game, _, _ in holds} for holds in (one, other))
    return SAME_GAMES if games <= others or others <= games else 0


def _outline(holds: Holds) -> set[tuple[str, str]]:
    return {(game, what) for game, what, _ in holds}
