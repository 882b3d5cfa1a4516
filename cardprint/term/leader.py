"""The leader's pack, and the list of what to print."""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

from cardprint.page.document import Block, Document, Heading, Masthead, Paragraph, Section, Table
from cardprint.page.text import bare, plain
from cardprint.term.members import LESSON, ONE, TABLES, Handout
from cardprint.term.plan import hour_plan
from cardprint.term.week import Edition, Week, sheets

COLUMNS = {"what": 4.6, "for_whom": 5.4, "pages": 1.2, "copies": 1.3, "sheets": 1.3}


class Job(NamedTuple):
    """A line of the list. `part` is what the file holds, and `sideways` has whether each page lies so."""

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


def job_for(handout: Handout, file: str, pages: int, week: Week, *, large_print: bool) -> Job:
    club = week.club
    # A club that hasn't said how many it has still gets a set.
    readers = club.large_print if large_print else max(club.members - club.large_print, not club.members)
    shared_by = ONE if club.full_sets else handout.shared_by
    copies = -(-readers // shared_by) if shared_by else 0
    # Those who need large print may sit anywhere, so theirs are extra, unless that is everyone.
    is_usual_size = large_print == (0 < club.members <= club.large_print)
    by_table = handout.name == TABLES and bool(week.table_count) and is_usual_size and not club.full_sets
    copies = week.table_count if by_table else copies
    # The leader teaches from a copy of the lesson.
    copies += handout.name == LESSON and not large_print
    sideways = frozenset(section.landscape for section in handout.document.sections)
    return Job(file, pages, copies, handout.name, shared_by, large_print, sideways, by_table)


def print_list(jobs: Sequence[Job]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([("file", "pages", "copies"), *(job[:3] for job in jobs)])
    return text.getvalue().encode()


def leaders_pack(
    edition: Edition, jobs: Sequence[Job], file: str, closing: str | None
) -> tuple[Document, list[Job]]:
    """With the whole list, which has its own `file` on it. `closing` is the folder to print after this."""
    say, title = edition.say, edition.say("term.leader_title")
    head = (Masthead(title, badge=say("term.date")), *edition.stationery.crest())
    inside = (*edition.part("hints"), *edition.solutions, *edition.logs(), *edition.score_sheets)
    week = edition.week
    plan = hour_plan(week.meeting, week.records, week.lessons, week.new_games, week.club, edition.stationery)
    sideways = frozenset({False, *(section.landscape for section in inside)})

    def pack(pages: int) -> tuple[Document, list[Job]]:
        listed = [*jobs, Job(file, pages, 1, "leader", sideways=sideways)]
        front = Section((*head, *_to_print(edition, listed, closing), *plan), say("page.footer"), bare(title))
        return edition.stationery.document(title, (front, *inside)), listed

    return pack(edition.count_pages(pack(0)[0]))


def _to_print(edition: Edition, jobs: Sequence[Job], closing: str | None) -> tuple[Block, ...]:
    say, address = edition.say, edition.stationery.style.address
    rows = (
        (
            say("term.handout_row", file=job.file),
            say(
                "term.holds",
                part=job.part,
                shared_by=job.shared_by,
                large_print=job.large_print,
                by_table=job.by_table,
            ),
            plain(job.pages),
            plain(job.copies, bold=True),
            plain(job.sheets),
        )
        for job in jobs
    )
    titles = tuple(say(f"term.{column}") for column in COLUMNS)
    return (
        Heading(say("term.to_print")),
        Table((titles, *rows), tuple(COLUMNS.values()), header=1, left=2),
        *say.blocks(
            "term.total",
            sheets=sum(job.sheets for job in jobs),
            sideways=[job.file for job in jobs if job.sideways == {True}],
            mixed=[job.file for job in jobs if len(job.sideways) > 1],
        ),
        Paragraph(
            say("term.how_to_print", members=edition.week.club.members, has_answers=bool(edition.solutions))
        ),
        *(
            say.blocks("term.to_upload", file=f"{edition.week.name}.html", address=address)
            if address and edition.deals
            else ()
        ),
        *(say.blocks("term.after_this", folder=closing) if closing else ()),
    )
