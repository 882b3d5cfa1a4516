"""The club file, and a whole term's printing from it."""

import datetime
import logging
import os
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from cardprint.api.catalogue import house_rules
from cardprint.api.checking import read_records
from cardprint.api.dealing import coming_monday, numbers_for
from cardprint.api.output import RECORDS, Content, Folder, Written, records_file, write_over
from cardprint.api.printing import ready_stationery
from cardprint.api.reach import select_near, warn_of_stand_ins
from cardprint.api.work import Progress, each
from cardprint.club.club import CLUB_FILE, TEMPLATE_FOLDER, Club, Meeting, Slot, misnamed_copy, templates_in
from cardprint.club.lessons import Lesson, lesson
from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError, at
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games import game_named, is_puzzle, puzzle_named
from cardprint.kinds.game import TURNS, Puzzle
from cardprint.page.document import Document

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

MEMBERS, LARGE_PRINT, LEADER, DEALS = "members.pdf", "members-large-print.pdf", "leader.pdf", "deals.jsonl"


def init(folder: Path | str = ".", *, templates: bool = False) -> list[Written]:
    """Write a club file to edit and, if asked, a copy of the templates. No file is ever overwritten."""
    from cardprint.handouts.templates import BUILT_IN, template_files

    monday = coming_monday(datetime.date.today())
    starter = Template(files("cardprint.club").joinpath("starter.toml").read_text("utf-8"))
    wanted = {
        CLUB_FILE: starter.substitute(starts=monday, skip=monday + datetime.timedelta(weeks=7)).encode()
    }
    for name in template_files(BUILT_IN) if templates else ():
        wanted[f"{TEMPLATE_FOLDER}/{name}"] = (BUILT_IN / name).read_bytes()
    new = {name: Content(data) for name, data in wanted.items() if not os.path.lexists(Path(folder) / name)}
    if not new:
        there = Path(folder) / (TEMPLATE_FOLDER if templates else CLUB_FILE)
        raise CardprintError(
            f"{there} is already there, and was left as it is. Rename it if you want a fresh one."
        )
    return write_over(Path(folder), new)


def read_club(path: Path | str = CLUB_FILE, *, missing_ok: bool = False) -> Club:
    """A club file's choices. With `missing_ok`, a folder without one gives the defaults and its templates."""
    if misnamed := misnamed_copy(Path(path)):
        if not (missing_ok or Path(path).exists()):
            raise CardprintError(f"There is no club file {path}. {misnamed}")
        logging.getLogger("cardprint").warning("%s", misnamed)
    if Path(path).exists():
        from cardprint.club.clubfile import read_club_file

        return read_club_file(Path(path))
    if not missing_ok:
        raise CardprintError(f"There is no club file {path}. To make one, run: cardprint init")
    return Club().overridden(templates=templates_in(Path(path).parent))


def term(
    club: Club,
    *,
    rules: HouseRules | None = None,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[list[Record]]:
    """Each week's deals. Those that an earlier `print_term` recorded in `out` are kept."""
    club = _under(club, rules)
    if not club.meetings:
        raise CardprintError(
            'The club file has no programme. "cardprint init", in an empty folder, writes an example.'
        )
    weeks = each(lambda meeting: _deals(club, meeting, out), club.meetings, "Dealing", jobs, progress)
    warn_of_stand_ins(deal for week in weeks for deal in week)
    return [[record for _, record in week] for week in weeks]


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

    club = _under(club, rules)
    stationery = ready_stationery(out, club.name, club.style)
    twins = {
        MEMBERS: stationery,
        LARGE_PRINT: replace(stationery, style=replace(stationery.style, large_print=True)),
    }
    deals = term(club, out=out, jobs=jobs, progress=progress)
    lessons = [list(_lessons(club, meeting)) for meeting in club.meetings]
    met: list[object] = []

    def print_week(index: int) -> list[Written]:
        meeting, records = club.meetings[index], deals[index]
        new = {record.game: record for record in records if (record.game, record.rules) not in met}
        met.extend((record.game, record.rules) for record in new.values())
        before = Work(deals[index - 1], lessons[index - 1]) if index else Work()
        week = Week(meeting, Work(records, lessons[index]), list(new.values()), before)
        pdfs = {name: _pdf(members_handout(week, twin), twin) for name, twin in twins.items()}
        pack = leaders_pack(week, club, stationery, {name: pdf.pages or 0 for name, pdf in pdfs.items()})
        files = {DEALS: _kept(_recorded(out, meeting), records), **pdfs, LEADER: _pdf(pack, stationery)}
        return write_over(out, files, str(meeting.date))

    weeks = each(print_week, range(len(deals)), "Printing", 1, progress)
    closing = {
        name: _pdf(closing_handout(Work(deals[-1], lessons[-1]), twin), twin) for name, twin in twins.items()
    }
    last = write_over(out, closing, f"end-of-term-from-{club.meetings[0].date}")
    return [file for week in (*weeks, last) for file in week]


def _under(club: Club, rules: HouseRules | None) -> Club:
    return replace(club, rules=house_rules((), club.rules_for((), rules)))


def _recorded(out: Folder, meeting: Meeting) -> Path | None:
    path = Path(out or "", str(meeting.date), DEALS)
    return path if out is not None and path.exists() else None


def _pdf(document: Document, stationery: "Stationery") -> Content:
    from cardprint.render.pdf import render

    return Content(*render(document, stationery.style))


def _kept(path: Path | None, records: list[Record]) -> Content:
    """A records file that has all the deals stays byte for byte, with anything that was added to it."""
    if path and len(read_records(path)) == len(records):
        return Content(path.read_bytes())
    return records_file(records)[RECORDS]


def _deals(club: Club, meeting: Meeting, out: Folder) -> list[tuple[Level | None, Record]]:
    """Each deal, after the level that the programme wants for it if it is newly dealt."""
    path = _recorded(out, meeting)
    recorded = read_records(path) if path else []
    deals: list[tuple[Level | None, Record]] = [(None, record) for record in recorded]
    slots = list(meeting.slots)
    with at(f"Week {meeting.week}"):
        for record in recorded:
            slot = next((slot for slot in slots if _fills(record, slot, club)), None)
            if slot is None:
                logging.getLogger("cardprint").warning(
                    "Week %d keeps its recorded deals, although the club file now asks for others. "
                    "To deal it afresh, delete the folder %s.",
                    meeting.week,
                    Path(out or "", str(meeting.date)),
                )
                return deals
            slots.remove(slot)
        return [*deals, *((slot.level, _dealt(slot, club)) for slot in slots)]


def _fills(record: Record, slot: Slot, club: Club) -> bool:
    asked = (slot.game, slot.is_puzzle, slot.day, slot.players, club.rules[slot.game])
    players = len(record.hands or ()) or 1
    if (
        record.game,
        is_puzzle(record),
        record.date,
        players,
        record.rules,
    ) != asked or slot.technique not in (None, record.technique):
        return False
    # Another level will do if it is the one that stands in for the slot's, which only dealing can tell.
    return record.level == slot.level or record.level == _dealt(slot, club).level


def _dealt(slot: Slot, club: Club) -> Record:
    game = puzzle_named(slot.game) if slot.is_puzzle else game_named(slot.game)
    rules, numbers = game.house_rules(club.rules[slot.game]), numbers_for(slot.day, club.name)
    if isinstance(game, Puzzle) and slot.technique and slot.level:
        technique = game.technique_named(slot.technique)
        level = slot.level.nearest(game.levels(technique, rules))
        record = game.select_for(level, technique, rules, numbers(level), Stream(f"{slot.day}").below(TURNS))
    else:
        record = select_near(game, slot.level, rules, slot.players, numbers)
    return replace(record, date=slot.day)


def _lessons(club: Club, meeting: Meeting) -> Iterator[Lesson]:
    for name, technique in meeting.lessons:
        game = game_named(name)
        rules, seed = game.house_rules(club.rules[name]), f"{club.name}/{meeting.date}"
        yield lesson(game, game.technique_named(technique), rules, seed)
