"""Seating a club night and choosing its deals, from the start or from a workbook in use."""

import datetime
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, misspelt, quoted, within
from cardprint.core.names import as_many_names, checked_names, identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem, Setting, leave_out
from cardprint.core.reading import read_date
from cardprint.core.records import Record
from cardprint.core.seeds import fresh_seed, undated_numbers
from cardprint.core.work import Progress, each
from cardprint.core.writing import Content, Folder, Written, records_file
from cardprint.games import game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import DEALS, ENTRANTS, HANDS, ROUNDS, Night, Sitting
from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Played, Round
from cardprint.night.workbook import Entered, Workbook, read_workbook
from cardprint.page.style import Style
from cardprint.scores.spreadsheets import read_worksheets

WORKBOOK = "-scores.xlsx"
log = logging.getLogger("cardprint")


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
    chosen, entrants = table_game(game), as_many_names(names, players)
    is_numbered = not entrants
    if players is not None and is_numbered:
        entrants = tuple(f"Player {n + 1}" for n in range(within(players, ENTRANTS, Setting("players"))))
    if hands is None and chosen.scorecard is None:
        # With no score to reach, a game is as long as its set deals.
        hands = max(1, within(deals, DEALS, Setting("deals")))
    night = Night(
        chosen,
        chosen.house_rules(rules or {}),
        hands,
        deals,
        fresh_seed() if seed is None else seed,
        read_date(date, Setting("date")) if isinstance(date, str) else date,
        kept_at(keep, entrants, {}),
        is_numbered=is_numbered,
    )
    return _seated(night, entrants, rounds, None, progress)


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
        raise CardprintError(fault, leave_out("hands"), parameter="hands")
    entrants = _now_present(before, checked_names(names), checked_names(arrives), checked_names(leaves))
    night = replace(
        night,
        hands=night.hands if hands is None else hands,
        deals=night.deals if deals is None else deals,
        seed=night.seed if seed is None else seed,
        date=(read_date(date, Setting("date")) if isinstance(date, str) else date) or night.date,
        keep=kept_at(keep, entrants, night.keep),
    )
    return _seated(night, entrants, rounds, before, progress)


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

    night, stationery = sittings[0].night, ready_stationery(out, club, style)
    documents = TournamentSheets(sittings, stationery).documents()
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    workbook = NightWorkbook(sittings, stationery).to_bytes()
    files = {WORKBOOK: Content(workbook), **(records_file(deals.values()) if deals else {})}
    name = f"{night.game.name}-tournament" + (f"-{night.date}" if night.date else "")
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
    night: Night, names: Sequence[str], rounds: int, before: Workbook | None, progress: Progress | None
) -> list[Sitting]:
    within(len(names), ENTRANTS, "The number of names")
    within(night.deals, DEALS, Setting("deals"))
    if night.hands is not None and within(night.hands, HANDS, Setting("hands")) < night.deals:
        fault = f" {night.deals} is more than a game of {night.hands} hands can use. Ask for fewer."
        raise CardprintError(Setting("deals"), fault, parameter="deals")
    planned = _plan(night, names, within(rounds, ROUNDS, Setting("rounds")), before)
    seated = each(lambda _: next(planned), range(rounds), "Seating", 1, progress)
    return [sitting for sittings in seated for sitting in sittings]


def _plan(
    night: Night, names: Sequence[str], rounds: int, before: Workbook | None
) -> Iterator[list[Sitting]]:
    """The sittings of each round. Rounds that have scores in the workbook from `before` stay as they are."""
    game = night.game
    if len(names) < game.players[0]:
        raise CardprintError(
            f"A {game.name} tournament needs at least {game.players[0]} names, not {len(names)}.",
            parameter="names",
        )
    old, old_byes = (before.rounds, before.night.byes) if before else ({}, {})
    begun = before.begun if before else []
    to_play = [round_ for round_ in range(1, rounds + 1) if round_ not in begun]
    seated = seat(
        names,
        len(to_play),
        night.room,
        Stream(f"seating/{night.seed}"),
        stay=night.keep,
        played=[Played(_players(old[round_]), old_byes.get(round_, ())) for round_ in begun],
        planned=[_players(old[round_]) for round_ in to_play if round_ in old],
    )
    fresh = dict(zip(to_play, seated, strict=True))
    byes = {round_: old_byes.get(round_, ()) for round_ in begun}
    for round_, tables in fresh.items():
        byes[round_] = tuple(name for name in names if not any(name in table for table in tables))
    moved = frozenset(_moved(old, fresh))
    night = replace(night, byes=byes, moved=moved)
    deal = cache(lambda code: replace(game.study(read_code(code)), seed=night.seed))

    for round_ in range(1, rounds + 1):
        if round_ in begun:
            yield [
                Sitting(round_, one.number, one.players, tuple(map(deal, one.codes)), one.texts, night=night)
                for one in old[round_]
            ]
            continue
        if changes := sorted(name for when, name in moved if when == round_):
            log.info("Round %d: another table for %s.", round_, ", ".join(changes))
        # Decks may have been stacked already.
        stacked = {len(table.players): table.codes for table in old.get(round_, ())}
        deals: dict[int, tuple[Record, ...]] = {
            size: tuple(map(deal, _codes(night, round_, size, stacked.get(size, ()))))
            for size in set(map(len, fresh[round_]))
        }
        yield [
            Sitting(round_, number, players, deals[len(players)], night=night)
            for number, players in enumerate(fresh[round_], 1)
        ]


def player_named(typed: str, names: Sequence[str], parameter: str) -> str:
    by_identity = {identity(name): name for name in names}
    if identity(typed) not in by_identity:
        error = misspelt(f"nobody is called {quoted(typed)}.", typed, names, parameter)
        error.cause = Problem(Setting(parameter), ": ", error.cause)
        raise error
    return by_identity[identity(typed)]


def kept_at(typed: Iterable[str], names: Sequence[str], already: Mapping[str, int]) -> dict[str, int]:
    """Who stays at which table, from texts like `NAME=TABLE`. A bare name gets a table to itself."""
    wishes: dict[str, int | None] = {name: table for name, table in already.items() if name in names}
    for wish in [typed] if isinstance(typed, str) else typed:
        name, _, table = wish.rpartition("=")
        if name and table.strip().isdecimal():
            wishes[player_named(name, names, "keep")] = int(table[:9])
        else:
            wishes.setdefault(player_named(wish, names, "keep"), None)
    free = (table for table in count(1) if table not in wishes.values())
    return {name: next(free) if table is None else table for name, table in wishes.items()}


def _codes(night: Night, round_: int, size: int, stacked: Sequence[str]) -> Iterator[str]:
    yield from stacked[: night.deals]
    for hand in range(len(stacked), night.deals):
        # Plain shuffles, since rounds that are picked to teach would not be fair.
        number = next(undated_numbers(f"tournament/{size}/{round_}/{night.seed}", hand))
        yield str(night.game.code(PLAIN_SHUFFLE, number, night.rules, size))


def _players(tables: Iterable[Entered]) -> Round:
    return tuple(table.players for table in tables)


def _moved(old: Mapping[int, Sequence[Entered]], fresh: Mapping[int, Round]) -> Iterator[tuple[int, str]]:
    for round_, tables in fresh.items():
        was = {name: table.number for table in old.get(round_, ()) for name in table.players}
        for number, players in enumerate(tables, 1):
            yield from ((round_, name) for name in players if was.get(name, number) != number)
