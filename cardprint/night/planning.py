"""Seating a night and choosing its deals, from the start or from a workbook in use."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, misspelt, quoted
from cardprint.core.names import identity
from cardprint.core.problems import Problem, Setting
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import Night, Sitting
from cardprint.night.seating import Fairness, Played, Room, Round, fairness, seat
from cardprint.night.workbook import Entered, Workbook

log = logging.getLogger("cardprint")


def plan(
    game: TableGame[Any, Any], night: Night, names: Sequence[str], rounds: int, before: Workbook | None = None
) -> Iterator[list[Sitting]]:
    """The sittings of each round. Rounds that have scores in the workbook from `before` stay as they are."""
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
        _room(game, night),
        Stream(f"seating/{night.seed}"),
        stay=night.keep,
        played=[Played(_players(old[round_]), old_byes.get(round_, ())) for round_ in begun],
        planned=[_players(old[round_]) for round_ in to_play if round_ in old],
    )
    fresh = dict(zip(to_play, seated, strict=True))
    byes = {round_: old_byes.get(round_, ()) for round_ in begun}
    byes |= {round_: _left_out(names, tables) for round_, tables in fresh.items()}
    moved = frozenset(_moved(old, fresh))
    night = replace(night, byes=byes, moved=moved)
    deal = cache(lambda code: replace(game.study(read_code(code)), seed=night.seed))

    for round_ in range(1, rounds + 1):
        if round_ in begun:
            yield [
                Sitting(
                    round_, table.number, table.players, tuple(map(deal, table.codes)), table.texts, night
                )
                for table in old[round_]
            ]
            continue
        if changes := sorted(name for when, name in moved if when == round_):
            log.info("Round %d: another table for %s.", round_, ", ".join(changes))
        # Decks may have been stacked already.
        stacked = {len(table.players): table.codes for table in old.get(round_, ())}
        deals: dict[int, tuple[Record, ...]] = {
            size: tuple(map(deal, _codes(game, night, round_, size, stacked.get(size, ()))))
            for size in set(map(len, fresh[round_]))
        }
        yield [
            Sitting(round_, number, players, deals[len(players)], night=night)
            for number, players in enumerate(fresh[round_], 1)
        ]


def how_fair(game: TableGame[Any, Any], night: Night, sittings: Sequence[Sitting]) -> Fairness:
    rounds: dict[int, list[tuple[str, ...]]] = {}
    for sitting in sittings:
        rounds.setdefault(sitting.round, []).append(sitting.players)
    played = [Played(tuple(tables), night.byes.get(round_, ())) for round_, tables in rounds.items()]
    return fairness(played, _room(game, night))


def player_named(typed: str, names: Sequence[str], parameter: str) -> str:
    by_identity = {identity(name): name for name in names}
    if identity(typed) not in by_identity:
        error = misspelt(f"nobody is called {quoted(typed)}.", typed, names, parameter)
        error.cause = Problem(Setting(parameter), ": ", error.cause)
        raise error
    return by_identity[identity(typed)]


def kept_at(typed: Iterable[str], names: Sequence[str], already: Mapping[str, int]) -> dict[str, int]:
    """From texts like `NAME` or `NAME=TABLE`. Those with no table each get one that nobody is kept at."""
    wishes: dict[str, int | None] = {name: table for name, table in already.items() if name in names}
    for wish in [typed] if isinstance(typed, str) else typed:
        name, _, table = wish.rpartition("=")
        if name and table.strip().isdecimal():
            wishes[player_named(name, names, "keep")] = int(table[:9])
        else:
            wishes.setdefault(player_named(wish, names, "keep"), None)
    free = (table for table in count(1) if table not in wishes.values())
    return {name: next(free) if table is None else table for name, table in wishes.items()}


def _room(game: TableGame[Any, Any], night: Night) -> Room:
    usual = game.usual_players
    return Room(game.table_sizes(night.rules), usual, len(game.teams(night.rules, usual)) < usual)


def _codes(
    game: TableGame[Any, Any], night: Night, round_: int, size: int, stacked: Sequence[str]
) -> Iterator[str]:
    yield from stacked[: night.deals]
    for hand in range(len(stacked), night.deals):
        # Plain shuffles, since rounds that are picked to teach would not be fair.
        number = next(undated_numbers(f"tournament/{size}/{round_}/{night.seed}", hand))
        yield str(game.code(PLAIN_SHUFFLE, number, night.rules, size))


def _players(tables: Iterable[Entered]) -> Round:
    return tuple(table.players for table in tables)


def _left_out(names: Sequence[str], tables: Round) -> tuple[str, ...]:
    playing = {name for table in tables for name in table}
    return tuple(name for name in names if name not in playing)


def _moved(old: Mapping[int, Sequence[Entered]], fresh: Mapping[int, Round]) -> Iterator[tuple[int, str]]:
    for round_, tables in fresh.items():
        was = {name: table.number for table in old.get(round_, ()) for name in table.players}
        for number, players in enumerate(tables, 1):
            yield from ((round_, name) for name in players if was.get(name, number) != number)
