"""What a term's folders say there is to print, and which settings have changed since they were made."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.term.dealing import left_over
from cardprint.term.finding import find
from cardprint.term.made_from import DEALT, PROGRAMME, changed, settings_of
from cardprint.term.week import sheets
from cardprint.term.week_record import CLOSING, PRINT_LIST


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
    found = find(club, out)
    if week == CLOSING or not (record := found.weeks.get(week)) or not record.settings:
        return []
    weeks = (week, CLOSING) if week == len(club.meetings) else (week,)
    paths = [found.folders[each] / PRINT_LIST for each in weeks if each in found.folders]
    lists = [_read(path) for path in paths if paths[0].is_file() and path.is_file()]
    if lists:
        outdated = changed(record, settings_of(club, week, found.weeks))
        meeting = club.meetings[week - 1]
        # A week that was printed again unasked has what it had before.
        outdated += [DEALT] * (left_over(club, meeting, record) != [])
        outdated += [PROGRAMME] * (
            meeting.lessons != (*((k["game"], k["technique"]) for k in record.lessons),)
        )
        lists[0] = replace(lists[0], outdated=tuple(dict.fromkeys(outdated)))
    return [listed for listed in lists if listed.jobs]


def _read(path: Path) -> PrintList:
    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed))
