"""Typesetting what goes in a meeting’s folder. Nothing here writes a file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club
from cardprint.core.writing import Content, Folder
from cardprint.handouts.course import Answers
from cardprint.handouts.deals import each_together
from cardprint.handouts.printing import HTML, address_of, html_file
from cardprint.handouts.stationery import Stationery
from cardprint.page.document import Document, Section
from cardprint.render.pdf.collating import Pile, collate
from cardprint.render.pdf.file import count_pages, render
from cardprint.term.members import Handout, closing_handout, handouts
from cardprint.term.night import CHART, NIGHT, night_files
from cardprint.term.plan import PRINT_ALL, Job, job_for, leaders_pack
from cardprint.term.week import Edition, Week
from cardprint.term.week_record import LEADER, closing_folder

STANDARD, LARGE_PRINT = "", "-large-print"
# A week's sheets, by what their size of print adds to a file's name.
Editions = Mapping[str, Edition]


class Contents(NamedTuple):
    """What goes in one folder. The files that are `staying` are kept as they are. There are `answers` for
    each of the week's lessons."""

    folder: str
    files: Mapping[str, Content]
    jobs: Sequence[Job]
    staying: Sequence[str] = ()
    answers: Sequence[Answers] = ()

    def piles(self) -> list[Pile]:
        return [Pile(f"{self.folder}/{job.file}", self.files[job.file].data, job.copies) for job in self.jobs]

    def with_print_all(self) -> "Contents":
        if not self.jobs:
            return self
        return self._replace(files={**self.files, PRINT_ALL: Content(*collate(self.piles(), self.folder))})


class Typesetter:
    """What a week's folder gets depends on no other folder, nor on the order in which they are made."""

    def __init__(self, club: Club, weeks: Mapping[int, Week], stationery: Stationery, out: Folder) -> None:
        self.club, self.weeks, self.stationery, self.out = club, weeks, stationery, out
        # The two weeks that were used last: each week hands round the solutions of the one before.
        self.latest: dict[int, Editions] = {}

    def typeset(self, number: int) -> list[Contents]:
        """The last week brings the folder of its own solutions with it."""
        before = (self.latest.get(number - 1) or self._editions(number - 1)) if number > 1 else {}
        editions = self.latest.get(number) or self._editions(number)
        self.latest = {number - 1: before, number: editions}
        standard, week = editions[STANDARD], editions[STANDARD].week
        files, jobs = _typeset(editions, lambda size: handouts(editions[size], before.get(size)))
        night = night_files(week, self.out, self.stationery)
        files |= {file.name: file.content for file in night if file.content}
        jobs += (
            Job(file.name, file.pages, file.copies, NIGHT, by_table=file.copies > 1)
            for file in night
            if file.copies
        )
        if self.stationery.style.html:
            chart = [section for file in night if file.name == CHART for section in file.sections]
            files[f"{week.name}{HTML}"] = html_file(
                lambda screen: [_on_screen(_edition(week, screen), chart)], self.stationery
            )
        is_last, closing = number == len(self.club.meetings), closing_folder(self.club.meetings[0].date)
        closes = is_last and bool(standard.solutions)
        pack, jobs = leaders_pack(standard, jobs, LEADER, closing if closes else None)
        files[LEADER] = Content(*render(pack, self.stationery.style))
        answers = [lesson.answer_words for lesson in standard.lessons]
        made = [Contents(str(week.meeting.date), files, jobs, [file.name for file in night], answers)]
        if closes:
            made.append(
                Contents(closing, *_typeset(editions, lambda size: [closing_handout(editions[size])]))
            )
        elif is_last and self.out is not None and Path(self.out, closing).is_dir():
            made.append(Contents(closing, {}, []))
        return [contents.with_print_all() for contents in made]

    def _editions(self, number: int) -> Editions:
        week = self.weeks[number]
        standard = _edition(week, replace(self.stationery, shares_sides=week.may_share_sides))
        if not self.club.large_print:
            return {STANDARD: standard}
        large = replace(self.stationery, style=replace(self.stationery.style, large_print=True))
        return {STANDARD: standard, LARGE_PRINT: replace(_edition(week, large), standard=standard)}


def _edition(week: Week, stationery: Stationery) -> Edition:
    lessons = tuple((lesson.game, lesson.technique) for lesson in week.lessons)
    stationery = replace(
        stationery, both_sides=True, lessons=lessons, meeting=week.meeting.date, places=week.places
    )
    return Edition(week, stationery, partial(count_pages, style=stationery.style))


def _typeset(
    editions: Editions, handouts_in: Callable[[str], Iterable[Handout]]
) -> tuple[dict[str, Content], list[Job]]:
    files, jobs = {}, []
    for size, edition in editions.items():
        week, style = edition.week, edition.stationery.style
        for handout in handouts_in(size):
            name = f"{handout.name}{size}.pdf"
            pdf = render(replace(handout.document, address=address_of(week.name, style)), style)
            files[name] = Content(*pdf)
            jobs.append(job_for(handout, name, pdf.pages, week, large_print=bool(size)))
    return files, [job for job in jobs if job.copies]


def _on_screen(edition: Edition, chart: Iterable[Section]) -> Document:
    """What a member is handed, in the order of the hour. The `chart` is a club night's."""
    sections = (
        *edition.rule_sheets(edition.week.new_games),
        *(sheet for lesson in edition.lessons for sheet in lesson.sheets()),
        *each_together(edition.week.records, edition.stationery),
        *chart,
    )
    return edition.stationery.document(edition.say("term.handout_title"), sections)
