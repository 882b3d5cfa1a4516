"""Reading back what a term's folders say there is to print."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.term.moves import closing_folder
from cardprint.term.stamps import read_stamp, settings_of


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
    from cardprint.term.folders import PRINT_LIST

    if not (meeting := next((each for each in club.meetings if each.week == week), None)):
        return []
    folders = [str(meeting.date)]
    if week == len(club.meetings):
        folders.append(closing_folder(club.meetings[0].date))
    paths = [Path(out, folder, PRINT_LIST) for folder in folders]
    lists = [_read(path) for path in paths if paths[0].is_file() and path.is_file()]
    if lists:
        then, now = read_stamp(paths[0].parent), settings_of(club, meeting)
        outdated = tuple(words for words in now if then.get(words, now[words]) != now[words])
        lists[0] = replace(lists[0], outdated=outdated)
    return [found for found in lists if found.jobs]


def _read(path: Path) -> PrintList:
    from cardprint.term.week import sheets

    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed))
