"""Choosing deals, and getting earlier ones back.

House rules may put a level out of reach. One that the user named is then refused, and any other gives way."""

import datetime
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from cardprint.core.cards import KING
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, OutOfReachError, choose, either, within
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.reading import read_date
from cardprint.core.records import Record, Verdict
from cardprint.core.seeds import FIRST_DAY, LAST_DAY, dated_numbers, fresh_seed, undated_numbers
from cardprint.core.work import Progress, Task, each, each_apart
from cardprint.games import BY_NUMBER, AnyGame, game_for, game_named, game_of, patience_named, puzzle_named
from cardprint.kinds.patience.coach import Note
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.hints import Tip

# The deal numbers that a seed tries for a level.
Numbers = Callable[[Level | None], Iterable[int]]

MOST_SHUFFLES = 2000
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
    start = coming_monday(datetime.date.today()) if start is None else start
    first = read_date(start, Setting("start")) if isinstance(start, str) else start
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
    select = partial(_select_puzzle, chosen.name, wanted, idea.name if idea else None, in_force, used)
    records = each_deal(select, range(within(count, HOW_MANY, Setting("count"))), jobs, progress)
    return chosen.as_set(records, Stream(f"letters/{used}"))


def _select_puzzle(
    game: str, level: Level, technique: str | None, rules: HouseRules, seed: str, index: int
) -> Record:
    chosen = puzzle_named(game)
    idea = None if technique is None else chosen.technique_named(technique)
    return replace(chosen.select_for(level, idea, rules, _undated_numbers(seed, index, level)), seed=seed)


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
    """The next Monday, or today if it is one."""
    return today + datetime.timedelta(-today.weekday() % 7)


def _daily(game: AnyGame) -> AnyGame:
    if game.has_levels:
        return game
    if game.puzzle is None:
        raise CardprintError(f"{game.name} has no daily deals or puzzles. Try: ", OtherJob("deal", game.name))
    return game.puzzle


def each_deal(
    select: Callable[[Task], Record], tasks: Sequence[Task], jobs: int | None, progress: Progress | None
) -> list[Record]:
    """`select` may be sent to another process, which sends back the notes and hints that it has found."""
    dealt = list(each_apart(partial(_coached, select), tasks, "Dealing", jobs, progress, or_threads=True))
    for record, found in dealt:
        if found:
            coach = patience_named(record.game).coach(record)
            coach.notes, coach.hints = found
    return [record for record, _ in dealt]


def _coached(
    select: Callable[[Task], Record], task: Task
) -> tuple[Record, tuple[list[Note], list[Tip]] | None]:
    game = game_for(record := select(task))
    coach = game.coach(record) if isinstance(game, Patience) and record.level else None
    return record, (coach.notes, coach.hints) if coach else None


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
        _require_reach(game, named, rules)
    records = each_deal(partial(_select, game.number, rules, players, named), wanted, jobs, progress)
    warn_of_stand_ins((level, record) for (level, _), record in zip(wanted, records, strict=True))
    return records


def _select(
    game: int, rules: HouseRules, players: int, named: Level | None, deal: tuple[Level | None, Numbers]
) -> Record:
    level, numbers = deal
    if named:
        return BY_NUMBER[game].select(named, rules, players, numbers(named))
    return select_near(BY_NUMBER[game], level, rules, players, numbers)


def _require_reach(game: AnyGame, level: Level, rules: HouseRules) -> None:
    if game.reaches(level, rules):
        return
    # With a whole pack, finding out which levels can be had would keep the user waiting.
    is_small = rules.get("top", KING) != KING
    levels = [other for other in Level if is_small and game.reaches(other, rules)]
    advice = (
        Problem("Choose ", Setting("level", either(levels)), ".")
        if levels
        else Problem("Try another ", Setting("level"), ", or leave it out.")
    )
    raise OutOfReachError(
        f"No {level} {game.name} deal turns up under these house rules. ", advice, parameter="level"
    )


def select_near(
    game: AnyGame,
    wanted: Level | None,
    rules: HouseRules,
    players: int,
    numbers: Numbers,
    lessons: Collection[str] = (),
) -> Record:
    """A deal of the wanted level or the nearest. If no level can be had, a shuffle that a search has won."""
    if wanted is None:
        return game.select(None, rules, players, numbers(None))
    select = partial(game.select, lessons=lessons) if isinstance(game, Patience) else game.select
    # The nearest first, and the easier of two as near.
    for level in sorted(Level, key=lambda level: abs(level.step - wanted.step)):
        with suppress(OutOfReachError):
            if game.reaches(level, rules):
                return select(level, rules, players, numbers(level))
    for number in islice(numbers(None), MOST_SHUFFLES):
        if (record := game.select(None, rules, players, [number])).verdict is Verdict.WINNABLE:
            return record
    raise OutOfReachError(
        f"No {game.name} deal that can be won turns up under these house rules. Change one of them.",
        parameter="rules",
    )


def warn_of_stand_ins(dealt: Iterable[tuple[Level | None, Record]]) -> None:
    """Say once for each game which levels gave way. Each record comes after the level that was wanted."""
    changes: dict[str, dict[Level | None, set[Level]]] = defaultdict(lambda: defaultdict(set))
    for wanted, record in dealt:
        if wanted and wanted != record.level:
            changes[record.game][record.level].add(wanted)
    for game, stand_ins in changes.items():
        logging.getLogger("cardprint").warning(
            "Not every level of %s turns up under these house rules, so you have the nearest that does: %s.",
            game,
            "; ".join(
                f"{used or 'an ungraded deal that can be won'} "
                f"in place of {either(level for level in Level if level in replaced)}"
                for used, replaced in stand_ins.items()
            ),
        )
