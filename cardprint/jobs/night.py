"""The jobs that seat a club night, and rank a night or a league."""

from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Setting
from cardprint.core.work import Progress
from cardprint.core.writing import Folder, Written
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.job import ARGUMENTS, Job, Option, Order, counted
from cardprint.jobs.scoring import ANSWERS
from cardprint.league.standings import Standings, standings
from cardprint.night.night import Sitting
from cardprint.night.tournament import print_tournament, reseat, tournament
from cardprint.page.style import Style

if TYPE_CHECKING:
    from cardprint.league.pages import Board

CHANGES = "When people come and go"
PLACES_SHOWN = 3


def _seated(order: Order, names: str = "", players: int | None = None) -> list[Sitting]:
    workbook, arrives, leaves = map(Setting, ("workbook", "arrives", "leaves"))
    if order.given["workbook"]:
        if players is not None:
            use = "Use ", arrives, ", ", leaves, " or ", Setting("names")
            raise CardprintError(
                workbook, " needs names. ", *use, ", and leave ", Setting("players"), " out."
            )
        return order.call(reseat)
    if order.given["arrives"] or order.given["leaves"]:
        raise CardprintError(
            arrives, " and ", leaves, " change a night that is seated. Add ", workbook, " and its workbook."
        )
    return order.call(tournament, names=names or (order.club.names if players is None else ()))


def _printed(sittings: list[Sitting], order: Order) -> list[Written]:
    """A night that is seated again is printed as it was, but for what is asked for now."""
    kept = {name: value for name, value in sittings[0].night.style.items() if not order.given.get(name)}
    return order.call(print_tournament, sittings, style=order.club.overridden(**kept).style)


TOURNAMENT_JOB = Job(
    make=_seated,
    print=_printed,
    calls=[reseat, tournament, print_tournament],
    own={
        "players": Option("How many, for a chart of numbers before the names are known.", "N", int),
        "rounds": Option("How many rounds, up to 30; else 3.", "N", int),
        "hands": Option("End each game after so many hands, up to 30.", "N", int),
        "deals": Option("Set deals a round, up to 12; else 1. With 0, tables shuffle.", "N", int),
        "keep": Option("Keep a player at one table; repeat for more.", "NAME[=TABLE]", list[str]),
        "date": Option("The night's date.", "YYYY-MM-DD"),
        "workbook": Option("Reseat the rounds that have no scores yet.", "NIGHT.xlsx", Path, CHANGES),
        "arrives": Option("Who joins that night.", '"A,B"', heading=CHANGES),
        "leaves": Option("Who goes home from it.", '"A,B"', heading=CHANGES),
    },
    suits=lambda game: game.max_players > 1,
    seed=lambda sittings, workbook=None: not workbook and sittings[0].night.seed,
)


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
    return print_set(out, _name(table), sheets.documents(), stationery, progress, sheets.files())


def standings_board(table: Standings, *, style: Style | None = None) -> "Board":
    """The standings for a screen, worded and rounded as they are printed."""
    from cardprint.league.pages import LeagueSheets

    return LeagueSheets(table, ready_stationery(None, "", style)).board()


def _name(table: Standings) -> str:
    day = "" if isinstance(table.latest, str) else table.latest.isoformat()
    stage = f"round-{table.after_round}" if table.after_round else ""
    return "-".join(filter(None, (table.game, "league" if table.nights > 1 else "night", day, stage)))


def _leaders(table: Standings) -> list[str]:
    leaders = "; ".join(f"{one.place}. {one.player}" for one in table.placings if one.place <= PLACES_SHOWN)
    return [f"After {counted(table.games, 'game')}: {leaders}"]


STANDINGS_JOB = Job(
    make=standings,
    print=print_standings,
    own={
        "files": Option(
            "Nights' workbooks, single games, sheets of totals, or their folders. A folder's league.toml "
            "keeps the options.",
            "FILE|FOLDER...",
            list[Path],
            ARGUMENTS,
        ),
        "by": Option(
            "What earns points; else places, which count opponents beaten.", "places|wins|score|average"
        ),
        "best": Option("Count only each player's best N games.", "N", int),
        "count_unfinished": Option("Count games that were stopped early, as they stand.", type=bool),
        "all_games": Option("Count all of a player's games, though league.toml has a best.", type=bool),
        "finished_only": Option("Count no unfinished game, though league.toml does.", type=bool),
        **ANSWERS,
    },
    report=_leaders,
    json=lambda table: (placing.to_json() for placing in table.placings),
)
