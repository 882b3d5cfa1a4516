"""Choosing deals, and getting earlier ones back."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.dates import read_date
from cardprint.core.errors import CardprintError, choose, within
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Setting
from cardprint.core.records import Record
from cardprint.core.seeds import FIRST_DAY, LAST_DAY, dated_numbers, fresh_seed, undated_numbers
from cardprint.core.work import Progress, Task, each, each_apart
from cardprint.deals.reach import Numbers, require_reach, select_near, warn_of_stand_ins
from cardprint.games import AnyGame, game_for, game_named, game_of, puzzle_named
from cardprint.kinds.game import TURNS, Puzzle
from cardprint.kinds.patience.coach import Coach
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.notes import Note


def each_deal(
    select: Callable[[Task], Record], tasks: Sequence[Task], jobs: int | None, progress: Progress | None
) -> list[Record]:
    """`select` may be sent to another process, so it knows its game by name."""
    records = []
    for record, notes in each_apart(
        partial(_noted, select), tasks, "Dealing", jobs, progress, or_threads=True
    ):
        if coach := _coach(record):
            coach.take_notes(notes)
        records.append(record)
    return records


def _noted(select: Callable[[Task], Record], task: Task) -> tuple[Record, list[Note]]:
    coach = _coach(record := select(task))
    return record, coach.notes if coach else []


def _coach(record: Record) -> Coach[Any, Any] | None:
    """A patience deal of a level was coached in being chosen."""
    game = game_for(record)
    return game.coach(record) if isinstance(game, Patience) and record.level else None


HOW_MANY = range(1, 1001)
RISING = (Level.GENTLE, Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.EXPERT)


def week(
    game: str = "montana",
    *,
    seed: str | None = None,
    start: datetime.date | str | None = None,
    days: int = 7,
    level: str | None = None,
    rules: HouseRules | None = None,
    club: str = "",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """A dated deal a day, from `start` or the coming Monday. Without a level, they rise through each week."""
    chosen = _daily(game_named(game))
    in_force = chosen.house_rules(rules or {})
    fixed = None if level is None else Level(choose(level, Level, "level"))
    first = (
        read_date(start, Setting("start"))
        if isinstance(start, str)
        else start or coming_monday(datetime.date.today())
    )
    within(days, HOW_MANY, Setting("days"))
    if not FIRST_DAY <= first <= LAST_DAY - datetime.timedelta(days - 1):
        raise CardprintError(
            f"Dates run from {FIRST_DAY} to {LAST_DAY}. Choose another ",
            Setting("start"),
            f" than {first}.",
            parameter="start",
        )

    dates = [first + datetime.timedelta(day) for day in range(days)]
    wanted = [
        (fixed or RISING[day % len(RISING)], numbers_for(date, club if seed is None else seed))
        for day, date in enumerate(dates)
    ]
    records = _selected(chosen, in_force, chosen.usual_players, wanted, jobs, progress, named=fixed)
    return [replace(record, date=date, seed=seed) for record, date in zip(records, dates, strict=True)]


def deal(
    game: str,
    *,
    seed: str | None = None,
    level: str | None = None,
    count: int = 1,
    players: int | None = None,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """Undated deals, easy unless a level is given. Each record holds the seed, which is fresh if none is."""
    chosen, used = game_named(game), fresh_seed() if seed is None else seed
    in_force = chosen.house_rules(rules or {})
    seats, each_level = chosen.seats(players, in_force), chosen.read_level(level)
    indices = range(within(count, HOW_MANY, Setting("count")))
    wanted = [(each_level, partial(_undated_numbers, used, index)) for index in indices]
    records = _selected(chosen, in_force, seats, wanted, jobs, progress, named=each_level if level else None)
    return [replace(record, seed=used) for record in records]


def puzzle(
    game: str = "hearts",
    *,
    seed: str | None = None,
    level: str | None = None,
    count: int = 1,
    technique: str | None = None,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """Puzzles with proved answers, on one technique or on any. They are easy, or the nearest level to that,
    unless a level is given."""
    chosen, used = puzzle_named(game), fresh_seed() if seed is None else seed
    in_force = chosen.house_rules(rules or {})
    idea = None if technique is None else chosen.technique_named(technique)
    named = None if level is None else Level(choose(level, Level, "level"))
    wanted = (named or Level.EASY).nearest(chosen.require_levels(idea, in_force, named))
    # Each turn comes once, in no order that could be guessed.
    stream = Stream(f"turns/{used}")
    first = stream.below(TURNS)
    turns = stream.shuffled(range(first, first + within(count, HOW_MANY, Setting("count"))))
    select = partial(_select_puzzle, chosen.name, wanted, technique, in_force, used)
    return chosen.as_set(each_deal(select, [*enumerate(turns)], jobs, progress), stream)


def _select_puzzle(
    game: str, level: Level, technique: str | None, rules: HouseRules, seed: str, task: tuple[int, int]
) -> Record:
    chosen, (index, turn) = puzzle_named(game), task
    idea = None if technique is None else chosen.technique_named(technique)
    numbers = _undated_numbers(seed, index, level)
    return replace(chosen.select_for(level, idea, rules, numbers, turn), seed=seed)


def reprint(
    codes: Iterable[str], *, jobs: int | None = None, progress: Progress | None = None
) -> list[Record]:
    """The deals that these codes name, under the house rules that the codes carry."""
    read = [read_code(code) for code in ([codes] if isinstance(codes, str) else codes)]
    within(len(read), HOW_MANY, "The number of codes")
    return each(lambda code: game_of(code).study(code), read, "Dealing", jobs, progress)


def numbers_for(date: datetime.date, seed: str) -> Numbers:
    return partial(_dated_numbers, " ".join(seed.split()), date)


def _dated_numbers(seed: str, date: datetime.date, level: Level | None) -> Iterable[int]:
    return dated_numbers(f"{level}/{seed}", date)


def _undated_numbers(seed: str, index: int, level: Level | None) -> Iterable[int]:
    return undated_numbers(f"{level}/{seed}", index)


def coming_monday(today: datetime.date) -> datetime.date:
    """On a Monday, that is today."""
    return today + datetime.timedelta(-today.weekday() % 7)


def _daily(game: AnyGame) -> AnyGame:
    if game.has_levels:
        return game
    if game.puzzle is None:
        raise CardprintError(f"{game.name} has no daily deals or puzzles. Try: ", OtherJob("deal", game.name))
    return game.puzzle


def _selected(
    game: AnyGame,
    rules: HouseRules,
    players: int,
    wanted: Sequence[tuple[Level | None, Numbers]],
    jobs: int | None,
    progress: Progress | None,
    *,
    named: Level | None,
) -> list[Record]:
    """A deal for each wanted level, or near it. No other will do for a level that the user `named`."""
    if named:
        require_reach(game, named, rules)
    select = partial(_select, game.name, isinstance(game, Puzzle), rules, players, named)
    records = each_deal(select, wanted, jobs, progress)
    warn_of_stand_ins((level, record) for (level, _), record in zip(wanted, records, strict=True))
    return records


def _select(
    name: str,
    is_puzzle: bool,
    rules: HouseRules,
    players: int,
    named: Level | None,
    deal: tuple[Level | None, Numbers],
) -> Record:
    game = puzzle_named(name) if is_puzzle else game_named(name)
    level, numbers = deal
    if named:
        return game.select(named, rules, players, numbers(named))
    return select_near(game, level, rules, players, numbers)
