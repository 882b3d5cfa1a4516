"""One meeting's folder: writing it, and reading back its list of what to print."""

import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.core.records import Record
from cardprint.core.writing import Content, Folder, Written, write_over
from cardprint.games import game_named
from cardprint.handouts.deals import each_together
from cardprint.handouts.printing import HTML, address_of, html_file
from cardprint.handouts.stationery import Stationery
from cardprint.page.document import Document, Section
from cardprint.render.pdf.file import count_pages, is_ours, render
from cardprint.term.dealing import are_as_asked, lessons_of
from cardprint.term.members import NAMES, Handout, closing_handout, handouts
from cardprint.term.moves import LEADER, closing_folder
from cardprint.term.night import CHART, NIGHT, night_files
from cardprint.term.plan import Job, job_for, leaders_pack, print_list
from cardprint.term.week import Edition, Week, sheets

STANDARD, LARGE_PRINT = "", "-large-print"
OUR_FILES = (
    *(f"{name}{size}.pdf" for name in NAMES for size in (STANDARD, LARGE_PRINT)),
    f"{NIGHT}-*.pdf",
    *(f"term-????-??-??-week-{'[0-9]' * digits}{HTML}" for digits in (1, 2, 3)),
)
# A week's sheets, by what their size of print adds to a file's name.
Editions = Mapping[str, Edition]


class Contents(NamedTuple):
    """What goes in one folder. The files that are `staying` are kept as they are."""

    folder: str
    files: Mapping[str, Content]
    jobs: Sequence[Job]
    staying: Sequence[str] = ()


class Folders:
    """What a week's folder gets depends on no other folder, nor on the order in which they are made."""

    def __init__(
        self, club: Club, deals: Sequence[Sequence[Record]], stationery: Stationery, out: Folder
    ) -> None:
        self.club, self.deals, self.stationery, self.out = club, deals, stationery, out
        # The two weeks that were used last: each week hands round the solutions of the one before.
        self.latest: dict[int, Editions] = {}

    def typeset(self, number: int) -> list[Contents]:
        """The last week brings the folder of its own solutions with it."""
        before = (self.latest.get(number - 1) or self._editions(number - 1)) if number > 1 else {}
        editions = self.latest.get(number) or self._editions(number)
        self.latest = {number - 1: before, number: editions}
        standard, week = editions[STANDARD], editions[STANDARD].week
        files, jobs = _typeset(editions, lambda size: handouts(editions[size], before.get(size)))
        night, seating = night_files(self.club, week.meeting, self.out, self.stationery)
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
        made_from = settings_of(self.club, week.meeting) | {SEATING: seating}
        if not are_as_asked(self.club, week.meeting, week.records):
            made_from[DEALS_ASKED] = ""
        files[STAMP] = stamp(made_from)
        made = [Contents(str(week.meeting.date), files, jobs, [file.name for file in night])]
        if closes:
            made.append(
                Contents(closing, *_typeset(editions, lambda size: [closing_handout(editions[size])]))
            )
        elif is_last and self.out is not None and Path(self.out, closing).is_dir():
            made.append(Contents(closing, {}, []))
        return made

    def write(self, contents: Contents) -> list[Written]:
        folder, files, jobs, staying = contents
        written = write_over(self.out, {**files, PRINT_LIST: Content(print_list(jobs))}, folder)
        if self.out is not None:
            _clear_out(Path(self.out, folder), {*files, *staying})
        return [file for file in written if file.path.name != STAMP]

    def _editions(self, number: int) -> Editions:
        meeting = self.club.meetings[number - 1]
        week = Week(self.club, meeting, self.deals[number - 1], list(lessons_of(self.club, meeting)))
        standard = replace(self.stationery, shares_sides=week.may_share_sides)
        large = replace(self.stationery, style=replace(self.stationery.style, large_print=True))
        return {STANDARD: _edition(week, standard), LARGE_PRINT: _edition(week, large)}


def _edition(week: Week, stationery: Stationery) -> Edition:
    lessons = tuple((lesson.game, lesson.technique) for lesson in week.lessons)
    stationery = replace(stationery, both_sides=True, lessons=lessons)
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


def _clear_out(folder: Path, current: set[str]) -> None:
    """Remove what an earlier run printed and this one doesn't. A PDF of the user's may have such a name."""
    for path in (path for pattern in OUR_FILES for path in folder.glob(pattern) if path.name not in current):
        with suppress(OSError):
            if path.suffix == HTML or is_ours(path.read_bytes()):
                path.unlink()


def _on_screen(edition: Edition, chart: Iterable[Section]) -> Document:
    """What a member is handed, in the order of the hour. The `chart` is a club night's."""
    sections = (
        *edition.rule_sheets(),
        *(sheet for lesson in edition.lessons for sheet in lesson.sheets()),
        *each_together(edition.week.records, edition.stationery),
        *chart,
    )
    return edition.stationery.document(edition.say("term.handout_title"), sections)


PRINT_LIST, STAMP = "print.csv", ".made-from.json"
DEALS_ASKED, SEATING = "this week’s deals", "seating"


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
    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed))


def settings_of(club: Club, meeting: Meeting) -> dict[str, str]:
    """A digest of each setting that bears on this week's pages, under the words for it."""
    style, earlier = club.style, club.meetings[: meeting.week - 1]
    rules = {game: club.rules_at(meeting, game) for game in meeting.games}
    changed_rules = {game: own for game, own in rules.items() if own != game_named(game).house_rules({})}
    games_met = [game for each in earlier for game in each.games if game in rules]
    settings = {
        "the club’s name": club.name,
        "the paper": style.paper,
        "the ink": style.ink,
        "the logo": _contents(style.logo),
        "the font": _contents(style.font),
        "the club’s own wording": _contents(style.templates),
        "the web address": style.address,
        "the members": (club.members, club.names if meeting.contest else ()),
        "how many need large print": club.large_print,
        "whether pages are shared": club.full_sets,
        "the house rules": changed_rules,
        "this week’s programme": (meeting.lessons, meeting.rule_sheets, meeting.contest),
        DEALS_ASKED: [(slot, changed_rules.get(slot.game)) for slot in meeting.slots],
        "the weeks before": (earlier[-1].slots if earlier else (), sorted(games_met)),
    }
    return {words: digest(value) for words, value in settings.items()}


def stamp(digests: Mapping[str, str]) -> Content:
    return Content(json.dumps(digests, indent=0).encode())


def read_stamp(folder: Path) -> Mapping[str, str]:
    """The digests that a folder was made from, or none if its stamp is missing or damaged."""
    try:
        return dict(json.loads((folder / STAMP).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _contents(path: Path | str | None) -> list[bytes]:
    """Digests of a file, or of a folder of templates."""
    files = [Path(path), *sorted(Path(path).rglob("*.j2"))] if path else []
    return [sha256(file.read_bytes()).digest() for file in files if file.is_file()]
