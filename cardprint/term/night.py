"""The files of a meeting that is a club night."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.writing import Content, Folder, records_file
from cardprint.handouts.stationery import Stationery
from cardprint.night.new_workbook import NightWorkbook
from cardprint.night.night import table_game
from cardprint.night.pages import TournamentSheets
from cardprint.night.tournament import tournament
from cardprint.night.workbook import WORKBOOK, Workbook, open_workbook
from cardprint.page.document import Section
from cardprint.render.pdf.file import render
from cardprint.term.print_lists import SEATING, digest, read_stamp

NIGHT = "night"
CHART = f"{NIGHT}-seating.pdf"
log = logging.getLogger("cardprint")


class NightFile(NamedTuple):
    """With no `content`, the file that is there stays. With no `copies`, it is not for printing."""

    name: str
    content: Content | None
    pages: int = 0
    copies: int = 0
    sections: Sequence[Section] = ()


class NightFiles(NamedTuple):
    """`seating` is a digest of the term's own, by which the next run knows whether anyone has changed it."""

    files: Sequence[NightFile] = ()
    seating: str = ""


def night_files(club: Club, meeting: Meeting, out: Folder, stationery: Stationery) -> NightFiles:
    """The chart, a sheet for each table, any dealing slips, and the workbook unless it has been changed."""
    if not (contest := meeting.contest):
        return NightFiles()
    game, rules = table_game(contest.game), club.rules_at(meeting, contest.game)
    path = Path(out or "", str(meeting.date), f"{NIGHT}{WORKBOOK}")
    is_there = out is not None and path.exists()
    before = _readable(game.name, path) if is_there else None
    sittings = tournament(
        game.name,
        club.names,
        players=club.members,
        rounds=contest.rounds,
        hands=contest.hands,
        deals=contest.deals,
        date=meeting.date,
        seed=before.night.seed if before else f"{club.name}/{club.starts}/{meeting.week}",
        rules=rules,
    )
    seating = digest([(sitting.round, sitting.table, sitting.players) for sitting in sittings])
    found, left = _seating_in(before) if before else None, read_stamp(path.parent).get(SEATING, "")
    in_use = is_there and (before is None or bool(before.begun) or found != left)
    if in_use and found != seating:
        log.warning(
            Problem(
                f"{path} has been typed in or seated again, so the night's files stay as they are. ",
                Problem(
                    "To change its seating, run: ",
                    OtherJob("tournament", game.name, (Setting("workbook", path),)),
                    kind="reseat",
                ),
            ),
        )
        return NightFiles(
            [NightFile(file.name, None) for file in sorted(path.parent.glob(f"{NIGHT}-*"))], left
        )
    files = []
    for part, document in TournamentSheets(sittings, stationery).for_both_sides().items():
        data, pages = render(document, stationery.style)
        # Every table deals for itself.
        copies = max(sitting.table for sitting in sittings) if part == "setup" else 1
        files.append(NightFile(f"{NIGHT}-{part}.pdf", Content(data, pages), pages, copies, document.sections))
    workbook = None if in_use else Content(NightWorkbook(sittings, stationery).to_bytes())
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    records = records_file(deals.values()) if deals else {}
    files.append(NightFile(path.name, workbook))
    files += (NightFile(f"{NIGHT}-deals{ending}", content) for ending, content in records.items())
    return NightFiles(files, seating)


def _readable(game: str, path: Path) -> Workbook | None:
    try:
        return open_workbook(path, game)
    except CardprintError:
        return None


def _seating_in(workbook: Workbook) -> str:
    rounds = workbook.rounds.items()
    return digest([(round_, table.number, table.players) for round_, tables in rounds for table in tables])
