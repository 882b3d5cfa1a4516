"""A folder's list of what to print, and which settings have changed since it was made."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.term.dealing import left_over
from cardprint.term.finding import Found, find
from cardprint.term.made_from import DEALT, PROGRAMME, changed
from cardprint.term.week_record import CLOSING, PRINT_LIST


def sheets(pages: int) -> int:
    """The sheets of paper that these pages take, printed on both sides."""
    return -(-pages // 2)


class Job(NamedTuple):
    """A line of the print list. `part` is what the file holds; `sideways` has whether each page lies so."""

    file: str
    pages: int
    copies: int
    part: str
    shared_by: int | None = None
    large_print: bool = False
    sideways: frozenset[bool] = frozenset({False})
    by_table: bool = False

    @property
    def sheets(self) -> int:
        return sheets(self.pages) * self.copies


def as_csv(jobs: Sequence[Job]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([("file", "pages", "copies"), *(job[:3] for job in jobs)])
    return text.getvalue().encode()


class PrintJob(NamedTuple):
    file: Path
    pages: int
    copies: int
    sheets: int


@dataclass(frozen=True)
class PrintList:
    """A folder's `print.csv`, which is at `path`. `outdated` words each setting that has changed since."""

    path: Path
    jobs: tuple[PrintJob, ...]
    outdated: tuple[str, ...] = ()

    @property
    def sheets(self) -> int:
        return sum(job.sheets for job in self.jobs)


def print_lists(club: Club, week: int, *, out: Path | str = "output") -> list[PrintList]:
    """A list for a week that has been made. The last week has a second, for its own solutions."""
    return lists_in(find(club, out), week)


def lists_in(found: Found, week: int) -> list[PrintList]:
    club, record = found.club, found.weeks.get(week)
    if week == CLOSING or not (record and record.settings and (found.folders[week] / PRINT_LIST).is_file()):
        return []
    outdated = changed(club, week, found.weeks)
    # A week that was printed again unasked has what it had before.
    if left_over(club, record) != []:
        outdated.append(DEALT)
    if [*club.meetings[week - 1].lessons] != [(own["game"], own["technique"]) for own in record.lessons]:
        outdated.append(PROGRAMME)
    lists = [_read(found.folders[week] / PRINT_LIST, *dict.fromkeys(outdated))]
    closing = week == len(club.meetings) and found.folders.get(CLOSING)
    if closing and (closing / PRINT_LIST).is_file():
        lists.append(_read(closing / PRINT_LIST))
    return [listed for listed in lists if listed.jobs]


def _read(path: Path, *outdated: str) -> PrintList:
    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed), outdated)
