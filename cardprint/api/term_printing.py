"""A folder of printing for each meeting of the term."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cardprint.api.output import Content, Folder, Written, write_over
from cardprint.api.printing import ready_stationery
from cardprint.api.term_moves import move_along
from cardprint.api.terms import DEALS, deal_term, kept_records, lessons_of, under_rules
from cardprint.api.work import Progress, each
from cardprint.club.club import Club
from cardprint.core.options import HouseRules
from cardprint.page.document import Document

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

MEMBERS, LARGE_PRINT, LEADER = "members.pdf", "members-large-print.pdf", "leader.pdf"


def print_term(
    club: Club,
    *,
    rules: HouseRules | None = None,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """A folder for each week, written as soon as it is ready, and one for the closing handout."""
    from cardprint.handouts.term import Week, Work, closing_handout, leaders_pack, members_handout

    club = under_rules(club, rules)
    stationery = ready_stationery(out, club.name, club.style)
    twins = {
        MEMBERS: stationery,
        LARGE_PRINT: replace(stationery, style=replace(stationery.style, large_print=True)),
    }
    move_along(club, out)
    deals = deal_term(club, out, jobs, progress)
    lessons = [list(lessons_of(club, meeting)) for meeting in club.meetings]
    met: list[object] = []

    def print_week(index: int) -> list[Written]:
        meeting, records = club.meetings[index], deals[index]
        new = {record.game: record for record in records if (record.game, record.rules) not in met}
        met.extend((record.game, record.rules) for record in new.values())
        before = Work(deals[index - 1], lessons[index - 1]) if index else Work()
        week = Week(meeting, Work(records, lessons[index]), list(new.values()), before)
        pdfs = {name: _pdf(members_handout(week, twin), twin) for name, twin in twins.items()}
        pack = leaders_pack(week, club, stationery, {name: pdf.pages or 0 for name, pdf in pdfs.items()})
        files = {DEALS: kept_records(out, meeting, records), **pdfs, LEADER: _pdf(pack, stationery)}
        return write_over(out, files, str(meeting.date))

    weeks = each(print_week, range(len(deals)), "Printing", 1, progress)
    closing = {
        name: _pdf(closing_handout(Work(deals[-1], lessons[-1]), twin), twin) for name, twin in twins.items()
    }
    last = write_over(out, closing, f"end-of-term-from-{club.meetings[0].date}")
    return [file for week in (*weeks, last) for file in week]


def _pdf(document: Document, stationery: "Stationery") -> Content:
    from cardprint.render.pdf import render

    return Content(*render(document, stationery.style))
