"""Reading back what a term's folders say there is to print."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardprint.api.term_moves import closing_folder
from cardprint.club.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text


class PrintJob(NamedTuple):
    file: Path
    pages: int
    copies: int
    sheets: int


@dataclass(frozen=True)
class PrintList:
    """A folder's `print.csv`, which is at `path`."""

    path: Path
    jobs: tuple[PrintJob, ...]

    @property
    def sheets(self) -> int:
        return sum(job.sheets for job in self.jobs)


def print_lists(club: Club, week: int, *, out: Path | str = "output") -> list[PrintList]:
    """A list for a week that has been made. The last week has a second, for its own solutions."""
    from cardprint.api.term_folders import PRINT_LIST

    folders = [str(meeting.date) for meeting in club.meetings if meeting.week == week]
    if folders and week == len(club.meetings):
        folders.append(closing_folder(club.meetings[0].date))
    paths = [Path(out, folder, PRINT_LIST) for folder in folders]
    lists = [_read(path) for path in paths if paths[0].is_file() and path.is_file()]
    return [found for found in lists if found.jobs]


def _read(path: Path) -> PrintList:
    from cardprint.handouts.term.week import sheets

    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed))
