"""Writing the meetings’ folders."""

import datetime
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.clubfile.club import Club
from cardprint.core.options import HouseRules
from cardprint.core.work import Progress, each_apart
from cardprint.core.writing import Content, Folder, Written, write_set
from cardprint.handouts.printing import ready_stationery
from cardprint.term.dealing import (
    deal_weeks,
    new_record,
    recalled,
    under_rules,
    week_numbers,
    with_lessons,
    with_successors,
)
from cardprint.term.files import move_along, save, write_in
from cardprint.term.finding import folder_names
from cardprint.term.made_from import PRESSING, UNFINISHED, changed, settings_of
from cardprint.term.print_lists import as_csv
from cardprint.term.week_record import CLOSING, DEALS, PRINT_LIST, WeekRecord, digest

if TYPE_CHECKING:
    from cardprint.term.typesetting import Contents

PRINT_SHOP = "print-shop"


class _Folders:
    """A term's folders during one run."""

    def __init__(self, club: Club, out: Folder, jobs: int | None, progress: Progress | None) -> None:
        self.club, self.out, self.jobs, self.progress = club, out, jobs, progress
        self.found, self.names = move_along(club, out), folder_names(club)

    def prepare(self, named: list[int]) -> list[int]:
        """Deal and record before any typesetting, so that a run which stops has lost no deal.

        Returns the weeks to print: those that are named, and any whose pages would now mislead."""
        self._deal(named)
        for record in self.found.weeks.values():
            self._record(with_successors(record))
        weeks = self.found.weeks
        behind = (week for week in weeks if week != CLOSING and PRESSING & {*changed(self.club, week, weeks)})
        wanted = sorted({*named, *behind})
        # A week hands round the solutions of the week before, just as that was recorded.
        unrecorded = [week - 1 for week in wanted if week > 1 and week - 1 not in weeks]
        for record in filter(None, (recalled(self.found, week) for week in unrecorded)):
            self._record(with_successors(record))
        self._deal([week for week in unrecorded if week not in self.found.folders])
        return wanted

    def write(self, week: int, made: Sequence["Contents"]) -> list[Written]:
        """Until all is written, the last week's solutions included, the record says that it is not."""
        own, *closing = made
        record = self.found.weeks[week].having_printed(own.answers)
        self._record(replace(record, settings=record.settings | {UNFINISHED: True}))
        solutions = [file for contents in closing for file in self._write(CLOSING, contents)]
        return [*self._write(week, own), *solutions]

    def _write(self, week: int, contents: "Contents") -> list[Written]:
        weeks, folder = self.found.weeks, Path(self.out or "", contents.folder)
        record = weeks.get(week) or new_record(self.found, week)
        files = {**_deals_file(record), **contents.files, PRINT_LIST: Content(as_csv(contents.jobs))}
        if self.out is None:
            return [Written(folder / name, content.pages, content.data) for name, content in files.items()]
        record = write_in(folder, record, files, record.files.keys() - {*files, *contents.staying})
        if week != CLOSING:
            record = replace(record, settings=settings_of(self.club, week, weeks))
        save(folder, record := record.answering(weeks.get(week - 1) if week > 1 else None))
        self.found.note(folder, record)
        return [Written(folder / name, content.pages) for name, content in files.items()]

    def _deal(self, weeks: list[int]) -> None:
        for record in deal_weeks(self.found, weeks, self.jobs, self.progress).values():
            self._record(with_lessons(self.club, record))

    def _record(self, record: WeekRecord) -> None:
        folder, files = Path(self.out or "", self.names[record.week]), _deals_file(record)
        # A week that has moved has its deals' new dates in its record alone.
        is_written = all(
            record.files.get(name) == [digest(file.data)] and (folder / name).exists()
            for name, file in files.items()
        )
        if self.out is not None and not (is_written and record == self.found.records.get(folder)):
            save(folder, record := write_in(folder, record, files))
        self.found.note(folder, record)


def _deals_file(record: WeekRecord) -> dict[str, Content]:
    lines = "".join(f"{json.dumps(deal)}\n" for deal in record.deals)
    return {DEALS: Content(lines.encode())} if lines else {}


def print_term(
    club: Club,
    *,
    weeks: Iterable[int | datetime.date] | None = None,
    rules: HouseRules | None = None,
    print_shop: bool = False,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """A folder for each week, or for each of `weeks`, and one for the last week's solutions.

    For a `print_shop`, all their copies are also collated in one file."""
    from cardprint.render.pdf.collating import Pile, collate
    from cardprint.term.typesetting import Typesetter

    club = under_rules(club, rules)
    named, stationery = week_numbers(club, weeks), ready_stationery(out, club.name, club.style)
    stationery.warn_of_english()
    folders = _Folders(club, out, jobs, progress)
    wanted = folders.prepare(named)
    needed = (record for week, record in folders.found.weeks.items() if week and {week, week + 1} & {*wanted})
    typesetter = Typesetter(club, needed, stationery, out)
    written: list[Written] = []
    piles: list[Pile] = []
    made = each_apart(typesetter.typeset, wanted, "Printing", jobs, progress)
    for week, contents in zip(wanted, made, strict=True):
        written += folders.write(week, contents)
        if print_shop and week in named:
            piles += (pile for each in contents for pile in each.piles())
    if piles:
        written += write_set(out, PRINT_SHOP, {".pdf": Content(*collate(piles, club.name or PRINT_SHOP))})
    return written


def redeal_week(
    club: Club, week: int, *, out: Path | str = "output", progress: Progress | None = None
) -> list[Written]:
    """Deal and print a week afresh. Its old folder is set aside, with all that it has."""
    week_numbers(club, [week])
    ready_stationery(out, club.name, club.style)
    found = move_along(club, out)
    if folder := found.folders.get(week):
        save(folder, replace(found.records[folder], standing="dealt afresh"))
    return print_term(club, weeks=[week], out=out, progress=progress)
