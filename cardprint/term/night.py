"""The files of a meeting that is a club night."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.writing import Content, Folder, records_file
from cardprint.handouts.stationery import Stationery
from cardprint.night.new_workbook import NightWorkbook
from cardprint.night.night import table_game
from cardprint.night.pages import TournamentSheets
from cardprint.night.tournament import tournament
from cardprint.night.workbook import WORKBOOK, NightBook, open_workbook
from cardprint.page.document import Section
from cardprint.render.pdf.file import render
from cardprint.term.files import is_ours
from cardprint.term.week import Week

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


def night_files(week: Week, out: Folder, stationery: Stationery) -> list[NightFile]:
    """The chart, a sheet for each table, any dealing slips, and the workbook unless it has been changed."""
    club, meeting, record = week.club, week.meeting, week.record
    if not (contest := meeting.contest):
        return []
    game, rules = table_game(contest.game), club.rules_at(meeting, contest.game)
    path = Path(out or "", str(meeting.date), f"{NIGHT}{WORKBOOK}")
    is_changed = out is not None and path.exists() and not is_ours(path, record)
    before = _readable(game.name, path) if is_changed else None
    # Someone's own file that merely has the name is set aside like any other.
    in_use = is_changed and (before is not None or path.name in record.files)
    sittings = tournament(
        game.name,
        club.names,
        players=club.members,
        rounds=contest.rounds,
        hands=contest.hands,
        deals=contest.deals,
        date=meeting.date,
        seed=before.night.seed if before else record.seed,
        rules=rules,
    )
    seating = [(sitting.round, sitting.table, sitting.players) for sitting in sittings]
    if in_use and (before is None or _seating_in(before) != seating):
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
        return [NightFile(name, None) for name in record.files if name.startswith(f"{NIGHT}-")]
    if in_use:
        log.warning("%s has been changed, so it is kept as it is.", path)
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
    return files


def _readable(game: str, path: Path) -> NightBook | None:
    try:
        return open_workbook(path, game)
    except CardprintError:
        return None


def _seating_in(book: NightBook) -> list[tuple[int, int, tuple[str, ...]]]:
    return [(table.round, table.table, table.players) for table in book.tables]
