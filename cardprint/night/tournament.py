"""A club night."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardprint.core.dates import read_date
from cardprint.core.errors import CardprintError, quoted, within
from cardprint.core.names import checked_names, identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.seeds import fresh_seed
from cardprint.core.work import Progress, each
from cardprint.core.writing import Content, Folder, Written, records_file
from cardprint.games import game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import DEALS, ENTRANTS, HANDS, ROUNDS, Night, Sitting, night_of, numbered
from cardprint.night.planning import kept_at, plan, player_named
from cardprint.night.workbook import Workbook, read_workbook
from cardprint.page.style import Style
from cardprint.scores.spreadsheets import read_worksheets

WORKBOOK = "-scores.xlsx"


def tournament(
    game: str,
    names: Iterable[str] = (),
    *,
    players: int | None = None,
    rounds: int = 3,
    hands: int | None = None,
    deals: int = 1,
    keep: Iterable[str] = (),
    date: datetime.date | str | None = None,
    seed: str | None = None,
    rules: HouseRules | None = None,
    progress: Progress | None = None,
) -> list[Sitting]:
    """Who sits at each table in each round, and the deals that all tables of that size play."""
    chosen, entrants = table_game(game), checked_names(names)
    if entrants and players not in (None, len(entrants)):
        fault = f" says {players}, but there are {len(entrants)} names. "
        raise CardprintError(Setting("players"), fault, _leave_out("players"), parameter="players")
    is_numbered = players is not None and not entrants
    if players is not None:
        entrants = entrants or numbered(within(players, ENTRANTS, Setting("players")))
    if hands is None and chosen.scorecard is None:
        # With no score to reach, a game is as long as its set deals.
        hands = max(1, within(deals, DEALS, Setting("deals")))
    night = Night(
        chosen.name,
        chosen.house_rules(rules or {}),
        hands,
        deals,
        fresh_seed() if seed is None else seed,
        read_date(date, Setting("date")) if isinstance(date, str) else date,
        kept_at(keep, entrants, {}),
        is_numbered=is_numbered,
    )
    return _seated(chosen, night, entrants, rounds, None, progress)


def reseat(
    game: str,
    workbook: Path | str,
    names: Iterable[str] = (),
    *,
    arrives: Iterable[str] = (),
    leaves: Iterable[str] = (),
    rounds: int | None = None,
    hands: int | None = None,
    deals: int | None = None,
    keep: Iterable[str] = (),
    date: datetime.date | str | None = None,
    seed: str | None = None,
    rules: HouseRules | None = None,
    progress: Progress | None = None,
) -> list[Sitting]:
    """A night with its unplayed rounds seated anew. What is not given stays as it was."""
    chosen, path = table_game(game), Path(workbook)
    before = read_workbook(chosen, chosen.house_rules(rules or {}), str(path), read_worksheets(path, None))
    if before is None or not before.rounds:
        fault = f"{path} is not a night's workbook. Give the file whose name ends in {WORKBOOK}."
        raise CardprintError(fault, parameter="from")
    night, last_begun = before.night, max(before.begun, default=0)
    rounds = max(before.rounds) if rounds is None else rounds
    if within(rounds, ROUNDS, Setting("rounds")) < last_begun or rounds == len(before.begun):
        fault = f"Round {last_begun} of {path} has scores, so nothing is left to seat."
        remedy = Problem("add ", Setting("rounds", last_begun + 1), kind="more-rounds", rounds=last_begun + 1)
        raise CardprintError(f"{fault} To play on, ", remedy, ".", parameter="rounds")
    if last_begun and not before.is_bare and hands not in (None, night.hands):
        fault = f"Games in {path} have been played to another length. "
        raise CardprintError(fault, _leave_out("hands"), parameter="hands")
    entrants = _now_present(before, checked_names(names), checked_names(arrives), checked_names(leaves))
    night = replace(
        night,
        hands=night.hands if hands is None else hands,
        deals=night.deals if deals is None else deals,
        seed=night.seed if seed is None else seed,
        date=(read_date(date, Setting("date")) if isinstance(date, str) else date) or night.date,
        keep=kept_at(keep, entrants, night.keep),
    )
    return _seated(chosen, night, entrants, rounds, before, progress)


def print_tournament(
    sittings: Sequence[Sitting],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """The seating chart, table cards, named pads, set-up sheets and score workbook."""
    from cardprint.night.new_workbook import NightWorkbook
    from cardprint.night.pages import TournamentSheets

    night, stationery = night_of(sittings), ready_stationery(out, club, style)
    game = table_game(night.game)
    documents = TournamentSheets(game, sittings, stationery).documents()
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    workbook = NightWorkbook(game, sittings, stationery.voice(game, night.rules)).to_bytes()
    files = {WORKBOOK: Content(workbook), **(records_file(deals.values()) if deals else {})}
    name = f"{night.game}-tournament" + (f"-{night.date}" if night.date else "")
    return print_set(
        out,
        name,
        documents,
        stationery,
        progress,
        files,
        known_by=WORKBOOK,
        on_screen=lambda _: [documents["seating"]],
    )


def table_game(name: str) -> TableGame[Any, Any]:
    game = game_named(name)
    if not isinstance(game, TableGame):
        raise CardprintError(
            f"{game.name} is played alone, so needs no seating. Try: ", OtherJob("deal", game.name)
        )
    return game


def _leave_out(name: str) -> Problem:
    return Problem("Leave ", Setting(name), " out.", kind="leave-out", setting=Setting(name))


def _now_present(
    before: Workbook, names: Sequence[str], arrives: Sequence[str], leaves: Sequence[str]
) -> tuple[str, ...]:
    # Someone who is typed in another letter case keeps their scores and their table.
    known = {identity(name): name for round_ in before.rounds for name in before.present(round_)}
    present = [known.get(identity(name), name) for name in names] or before.present(max(before.rounds))
    for name in arrives:
        if identity(name) in map(identity, present):
            fault = f"{quoted(name)} is already playing. If this is someone else, add an initial."
            raise CardprintError(fault, parameter="arrives")
    gone = [player_named(name, present, "leaves") for name in leaves]
    return (*(name for name in present if name not in gone), *(known.get(identity(n), n) for n in arrives))


def _seated(
    game: TableGame[Any, Any],
    night: Night,
    names: Sequence[str],
    rounds: int,
    before: Workbook | None,
    progress: Progress | None,
) -> list[Sitting]:
    within(len(names), ENTRANTS, "The number of names")
    within(night.deals, DEALS, Setting("deals"))
    if night.hands is not None and within(night.hands, HANDS, Setting("hands")) < night.deals:
        fault = f" {night.deals} is more than a game of {night.hands} hands can use. Ask for fewer."
        raise CardprintError(Setting("deals"), fault, parameter="deals")
    planned = plan(game, night, names, within(rounds, ROUNDS, Setting("rounds")), before)
    seated = each(lambda _: next(planned), range(rounds), "Seating", 1, progress)
    return [sitting for sittings in seated for sitting in sittings]
