"""The ranking of a night or a league."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError, choose, together, within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.work import Progress, each
from cardprint.core.writing import Content, Folder, Written
from cardprint.games import game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.league.files import Filed, FileReader, Notice, find_files
from cardprint.league.people import read_same
from cardprint.league.table import PLACES, WAYS, Ranking, Standings, draw_up, low_wins
from cardprint.page.style import Style
from cardprint.scores.spreadsheets import read_worksheets, worksheets_in, write_csv

if TYPE_CHECKING:
    from cardprint.league.pages import Board

BEST = range(1, 10_001)
log = logging.getLogger("cardprint")


def standings(
    game: str,
    files: Iterable[Path | str] | Path | str,
    *,
    by: str = "places",
    best: int | None = None,
    same: Iterable[str] | Mapping[str, str] = (),
    count_unfinished: bool = False,
    rules: HouseRules | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Rank the games in these files and folders. All faults in all files are reported together."""
    chosen, spellings = game_named(game), read_same(same)
    best = None if best is None else within(best, BEST, Setting("best"))
    ranking = Ranking(choose(by, WAYS, "ranking", "by"), best, low_wins(chosen))
    reader = FileReader(chosen, chosen.house_rules(rules or {}), count_unfinished)
    paths, notices = find_files(map(Path, [files] if isinstance(files, str | Path) else files))

    def read(path: Path) -> Sequence[Filed | Notice | CardprintError]:
        try:
            return reader.read(path, read_worksheets(path, encoding), named=paths[path])
        except CardprintError as error:
            return [error]

    found = [one for several in each(read, list(paths), "Reading", 1, progress) for one in several]
    if faults := [fault for fault in found if isinstance(fault, CardprintError)]:
        raise together(faults)
    sound = [*notices, *(one for one in found if not isinstance(one, CardprintError))]
    table = draw_up(chosen, reader.rules, sound, ranking, spellings, count_unfinished=count_unfinished)
    for notice in table.notices:
        log.warning(notice.problem)
    return table


def require_rankable(game: str, name: str, data: bytes, rules: HouseRules) -> None:
    """Refuse a file that is not on disk yet, unless it holds a game that a league could count."""
    chosen = game_named(game)
    reader = FileReader(chosen, chosen.house_rules(rules), count_unfinished=True)
    found = reader.read(Path(name), worksheets_in(data, name), named=True)
    draw_up(chosen, reader.rules, found, Ranking(PLACES, None, low_wins(chosen)), {}, count_unfinished=True)


def print_standings(
    table: Standings,
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """The standings as PDF and CSV, certificates for first place and, for one night, the filled-in sheets."""
    from cardprint.league.pages import LeagueSheets

    stationery = ready_stationery(out, club, style)
    sheets = LeagueSheets(table, stationery)
    files = {"-standings.csv": Content(write_csv(sheets.rows()))}
    return print_set(out, _name(table), sheets.documents(), stationery, progress, files)


def standings_board(table: Standings, *, style: Style | None = None) -> "Board":
    """The standings for a screen, worded and rounded as they are printed."""
    from cardprint.league.pages import LeagueSheets

    return LeagueSheets(table, ready_stationery(None, "", style)).board()


def _name(table: Standings) -> str:
    day = "" if isinstance(table.latest, str) else table.latest.isoformat()
    stage = f"round-{table.after_round}" if table.after_round else ""
    return "-".join(filter(None, (table.game, "league" if table.nights > 1 else "night", day, stage)))
