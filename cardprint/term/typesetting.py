"""Typesetting what goes in a meeting’s folder. Nothing here writes a file."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.writing import RECORDS, Content, Folder, records_file
from cardprint.handouts.course import Answers
from cardprint.handouts.deals import each_together
from cardprint.handouts.printing import HTML, address_of, html_file
from cardprint.handouts.stationery import Stationery
from cardprint.night.new_workbook import NightWorkbook
from cardprint.night.pages import TournamentSheets
from cardprint.night.tournament import tournament
from cardprint.night.workbook import open_workbook
from cardprint.page.document import Document, Section
from cardprint.render.pdf.collating import Pile, collate
from cardprint.render.pdf.file import render
from cardprint.term.dealing import deals_of
from cardprint.term.files import is_ours
from cardprint.term.members import Handout, closing_handout, handouts
from cardprint.term.plan import job_for, leaders_pack
from cardprint.term.print_lists import Job
from cardprint.term.week import Edition, Week
from cardprint.term.week_record import LEADER, NIGHT_WORKBOOK, PRINT_ALL, WeekRecord, closing_folder

STANDARD, LARGE_PRINT = "", "-large-print"
# A week's sheets, by what their size of print adds to a file's name.
Editions = Mapping[str, Edition]
log = logging.getLogger("cardprint")


@dataclass
class Contents:
    """What goes in one folder. The files that are `staying` are kept as they are. There are `answers` for
    each of the week's lessons."""

    folder: str
    files: dict[str, Content] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    staying: Sequence[str] = ()
    answers: Sequence[Answers] = ()

    def piles(self) -> list[Pile]:
        return [Pile(f"{self.folder}/{job.file}", self.files[job.file].data, job.copies) for job in self.jobs]

    def add(self, handout: Handout, edition: Edition, size: str) -> None:
        name, style = f"{handout.name}{size}.pdf", edition.stationery.style
        pdf = render(replace(handout.document, address=address_of(edition.week.name, style)), style)
        self.files[name] = Content(*pdf)
        if (job := job_for(handout, name, pdf.pages, edition.week, large_print=bool(size))).copies:
            self.jobs.append(job)


class Typesetter:
    """What a week's folder gets depends on no other folder, nor on the order in which they are made."""

    def __init__(self, club: Club, weeks: Iterable[WeekRecord], stationery: Stationery, out: Folder) -> None:
        self.stationery, self.out = stationery, out
        self.weeks = {
            own.week: Week(club, club.meetings[own.week - 1], deals_of(own), own.read_lessons(), own)
            for own in weeks
        }
        # The two weeks that were used last: each week hands round the solutions of the one before.
        self.latest: dict[int, Editions] = {}

    def typeset(self, number: int) -> list[Contents]:
        """The last week brings the folder of its own solutions with it."""
        before, editions = self._editions(number - 1) if number > 1 else {}, self._editions(number)
        self.latest = {number - 1: before, number: editions}
        standard, week = editions[STANDARD], self.weeks[number]
        own = Contents(str(week.meeting.date), answers=[lesson.answer_words for lesson in standard.lessons])
        for size, edition in editions.items():
            for handout in handouts(edition, before.get(size)):
                own.add(handout, edition, size)
        chart = self.add_night(own, week)
        if self.stationery.style.html:
            page = html_file(lambda screen: [_on_screen(week.edition(screen), chart)], self.stationery)
            own.files[f"{week.name}{HTML}"] = page
        is_last, closing = number == len(week.club.meetings), Contents(closing_folder(week.club))
        closes = is_last and bool(standard.solutions)
        pack, own.jobs = leaders_pack(standard, own.jobs, closing.folder if closes else None)
        own.files[LEADER] = Content(*render(pack, self.stationery.style))
        for size, edition in editions.items() if closes else ():
            closing.add(closing_handout(edition), edition, size)
        for contents in (own, closing):
            if contents.jobs:
                contents.files[PRINT_ALL] = Content(*collate(contents.piles(), contents.folder))
        # A folder of solutions that the last week no longer has is emptied.
        was_closed = is_last and self.out is not None and Path(self.out, closing.folder).is_dir()
        return [own, closing] if closes or was_closed else [own]

    def _editions(self, number: int) -> Editions:
        if number in self.latest:
            return self.latest[number]
        week = self.weeks[number]
        standard = week.edition(replace(self.stationery, shares_sides=week.may_share_sides))
        if not week.club.large_print:
            return {STANDARD: standard}
        large = replace(self.stationery, style=replace(self.stationery.style, large_print=True))
        return {STANDARD: standard, LARGE_PRINT: replace(week.edition(large), standard=standard)}

    def add_night(self, contents: Contents, week: Week) -> Sequence[Section]:
        """A club night's pages and deals, and its workbook unless that has been changed. Gives its chart."""
        if not (contest := week.meeting.contest):
            return ()
        path, before = Path(self.out or "", contents.folder, NIGHT_WORKBOOK), None
        if is_changed := self.out is not None and path.exists() and not is_ours(path, week.record):
            with suppress(CardprintError):
                before = open_workbook(path, contest.game)
        # Someone's own file that merely has the name is set aside like any other.
        in_use = is_changed and (before is not None or path.name in week.record.files)
        sittings = tournament(
            contest.game,
            week.club.names,
            players=week.club.members,
            rounds=contest.rounds,
            hands=contest.hands,
            deals=contest.deals,
            date=week.meeting.date,
            seed=before.night.seed if before else week.record.seed,
            rules=week.club.rules_at(week.meeting, contest.game),
        )
        seated = before and [(table.round, table.table, table.players) for table in before.tables]
        if in_use and seated != [(sitting.round, sitting.table, sitting.players) for sitting in sittings]:
            job = OtherJob("tournament", contest.game, (Setting("workbook", path),))
            kept = f"{path} has been typed in or seated again, so the night's files stay as they are. "
            log.warning(Problem(kept, Problem("To change its seating, run: ", job, kind="reseat")))
            contents.staying = [name for name in week.record.files if name.startswith("night-")]
            return ()
        documents = TournamentSheets(sittings, self.stationery).for_both_sides()
        for part, document in documents.items():
            name, pdf = f"night-{part}.pdf", render(document, self.stationery.style)
            # Every table deals for itself.
            copies = max(sitting.table for sitting in sittings) if part == "setup" else 1
            contents.files[name] = Content(*pdf)
            contents.jobs.append(Job(name, pdf.pages, copies, "night", by_table=copies > 1))
        if in_use:
            log.warning("%s has been changed, so it is kept as it is.", path)
            contents.staying = [path.name]
        else:
            contents.files[path.name] = Content(NightWorkbook(sittings, self.stationery).to_bytes())
        if deals := {deal.code: deal for sitting in sittings for deal in sitting.deals}:
            contents.files[f"night-deals{RECORDS}"] = records_file(deals.values())[RECORDS]
        return documents["seating"].sections


def _on_screen(edition: Edition, chart: Iterable[Section]) -> Document:
    """What a member is handed, in the order of the hour. The `chart` is a club night's."""
    sections = (
        *edition.rule_sheets(edition.week.new_games),
        *(sheet for lesson in edition.lessons for sheet in lesson.sheets()),
        *each_together(edition.week.records, edition.stationery),
        *chart,
    )
    return edition.stationery.document(edition.say("term.handout_title"), sections)
