"""The files of a meeting that is a club night."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardprint.api.output import Content, Folder, records_file
from cardprint.api.tournaments import WORKBOOK, table_game, tournament
from cardprint.club.club import Club, Meeting
from cardprint.club.night.night import ENTRANTS, Sitting, numbered
from cardprint.club.night.workbook import Workbook, read_workbook
from cardprint.club.spreadsheets import read_worksheets
from cardprint.core.errors import CardprintError
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.tournament import TournamentSheets
from cardprint.handouts.workbook import NightWorkbook
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Section
from cardprint.render.pdf.file import render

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


def night_files(club: Club, meeting: Meeting, out: Folder, stationery: Stationery) -> list[NightFile]:
    """The chart, a sheet for each table, any dealing slips, and the workbook unless it has been typed in."""
    if not (contest := meeting.contest):
        return []
    game, rules = table_game(contest.game), club.rules_at(meeting, contest.game)
    path = Path(out or "", str(meeting.date), f"{NIGHT}{WORKBOOK}")
    is_there = out is not None and path.exists()
    before = _readable(game, path) if is_there else None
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
    in_use = is_there and (before is None or bool(before.begun) or _has_typed_names(before, club))
    if in_use and not (before and _seated_alike(before, sittings)):
        log.warning(
            "%s has been typed in, so the night's files stay as they are. To seat it again, run: "
            "cardprint tournament %s --from %s",
            *(path, game.name, path),
        )
        return [NightFile(file.name, None) for file in sorted(path.parent.glob(f"{NIGHT}-*"))]
    files = []
    for part, document in TournamentSheets(game, sittings, stationery).for_both_sides().items():
        data, pages = render(document, stationery.style)
        # Every table deals for itself.
        copies = max(sitting.table for sitting in sittings) if part == "setup" else 1
        files.append(NightFile(f"{NIGHT}-{part}.pdf", Content(data, pages), pages, copies, document.sections))
    workbook = (
        None if in_use else Content(NightWorkbook(game, sittings, stationery.voice(game, rules)).to_bytes())
    )
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    records = records_file(deals.values()) if deals else {}
    return [
        *files,
        NightFile(path.name, workbook),
        *(NightFile(f"{NIGHT}-deals{ending}", content) for ending, content in records.items()),
    ]


def _readable(game: TableGame[Any, Any], path: Path) -> Workbook | None:
    try:
        return read_workbook(game, game.house_rules({}), str(path), read_worksheets(path, None))
    except CardprintError:
        return None


def _has_typed_names(workbook: Workbook, club: Club) -> bool:
    """Where the club file only counts its members, the workbook has numbers until names are typed in."""
    numbers = set(numbered(ENTRANTS[-1]))
    return not club.names and any(set(workbook.present(round_)) - numbers for round_ in workbook.rounds)


def _seated_alike(workbook: Workbook, sittings: Sequence[Sitting]) -> bool:
    typed = [
        (round_, table.number, table.players)
        for round_, tables in workbook.rounds.items()
        for table in tables
    ]
    return typed == [(sitting.round, sitting.table, sitting.players) for sitting in sittings]
