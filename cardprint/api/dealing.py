"""Choosing deals, and getting earlier ones back."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import replace

from cardprint.api.work import Progress, each, within
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, choose, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import FIRST_DAY, LAST_DAY, dated_numbers, fresh_seed, undated_numbers
from cardprint.games import AnyGame, game_named, game_of, puzzle_named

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
    first = _read_date(start) if isinstance(start, str) else start or coming_monday(datetime.date.today())
    within(days, HOW_MANY, "--days")
    if not FIRST_DAY <= first <= LAST_DAY - datetime.timedelta(days - 1):
        raise CardprintError(
            f"Dates run from {FIRST_DAY} to {LAST_DAY}. Choose another --start than {first}.",
            parameter="start",
        )

    def select(day: int) -> Record:
        date, wanted = first + datetime.timedelta(day), fixed or RISING[day % len(RISING)]
        record = dated_deal(
            chosen, date, wanted, in_force, chosen.usual_players, club if seed is None else seed
        )
        return replace(record, seed=seed)

    return each(select, range(days), "Dealing", jobs, progress)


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
    return _undated(game_named(game), seed, level, count, players, rules, jobs, progress)


def puzzle(
    game: str = "hearts",
    *,
    seed: str | None = None,
    level: str | None = None,
    count: int = 1,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """Endgame puzzles with proved answers, easy unless a level is given."""
    word = None if level is None else choose(level, Level, "level")
    return _undated(puzzle_named(game), seed, word, count, None, rules, jobs, progress)


def reprint(
    codes: Iterable[str], *, jobs: int | None = None, progress: Progress | None = None
) -> list[Record]:
    """The deals that these codes name, under the house rules that the codes carry."""
    read = [read_code(code) for code in ([codes] if isinstance(codes, str) else codes)]
    within(len(read), HOW_MANY, "The number of codes")
    return each(lambda code: game_of(code).study(code), read, "Dealing", jobs, progress)


def dated_deal(
    game: AnyGame, date: datetime.date, level: Level | None, rules: HouseRules, players: int, seed: str
) -> Record:
    numbers = dated_numbers(f"{level}/{' '.join(seed.split())}", date)
    return replace(game.select(level, rules, players, numbers), date=date)


def coming_monday(today: datetime.date) -> datetime.date:
    """On a Monday, that is today."""
    return today + datetime.timedelta(-today.weekday() % 7)


def _read_date(typed: str) -> datetime.date:
    # Only year first is taken: 03/04/2027 is March in one country and April in the next.
    fault = "is not a date. Write year, month and day, like 2027-01-04"
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip()):
        try:
            return datetime.date(*map(int, match.groups()))
        except ValueError as error:
            fault = f"is not in the calendar: {error}"
    raise CardprintError(f"--start {quoted(typed)} {fault}.", parameter="start")


def _daily(game: AnyGame) -> AnyGame:
    if game.has_levels:
        return game
    if game.puzzle is None:
        raise CardprintError(f"{game.name} has no daily deals or puzzles. Try: cardprint deal {game.name}")
    return game.puzzle


def _undated(
    game: AnyGame,
    seed: str | None,
    level: str | None,
    count: int,
    players: int | None,
    rules: HouseRules | None,
    jobs: int | None,
    progress: Progress | None,
) -> list[Record]:
    in_force = game.house_rules(rules or {})
    seats, wanted = game.seats(players, in_force), game.read_level(level)
    used = fresh_seed() if seed is None else seed

    def select(index: int) -> Record:
        return replace(
            game.select(wanted, in_force, seats, undated_numbers(f"{wanted}/{used}", index)), seed=used
        )

    return each(select, range(within(count, HOW_MANY, "--count")), "Dealing", jobs, progress)
