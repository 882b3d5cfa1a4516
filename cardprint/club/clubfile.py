"""Reading club.toml. Importing pydantic takes a moment, so this is imported only if there is one."""

import datetime
import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from cardprint.club.club import Club, Meeting, Slot, templates_in
from cardprint.club.names import checked_names, tidy
from cardprint.club.toml_places import place_of
from cardprint.core.errors import CardprintError, at, choose, misspelt, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.reading import read_text
from cardprint.core.seeds import FIRST_DAY, LAST_DAY
from cardprint.games import game_named, puzzle_named
from cardprint.page.style import Style

FORMAT = 1
MOST_WEEKS, MOST_MEMBERS, DAYS = 520, 1000, 7
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Where no level is given, it depends on the week alone, so adding a week changes no other.
FIRST_WEEK_OF = {Level.EXPERT: 12, Level.HARD: 9, Level.MEDIUM: 6, Level.EASY: 3, Level.GENTLE: 1}

Day = Annotated[datetime.date, Field(ge=FIRST_DAY, le=LAST_DAY.replace(year=LAST_DAY.year - 20))]
Week = Annotated[StrictInt, Field(ge=1, le=MOST_WEEKS)]
PerWeek = Annotated[StrictInt, Field(ge=0, le=DAYS)]
Members = Annotated[StrictInt, Field(ge=0, le=MOST_MEMBERS)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    week: Week | None = None
    game: str
    deals: PerWeek | None = None
    puzzles: PerWeek = 0
    level: str | None = None
    technique: str | None = None
    lesson: str | None = None
    players: StrictInt | None = None


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: StrictInt = FORMAT
    name: str = ""
    logo: str | None = None
    font: str | None = None
    paper: str = "letter"
    ink: str = "colour"
    members: Members | list[str] = 0
    large_print: Members = 0
    meets: str | None = None
    starts: Day | None = None
    skip: list[Day] = []
    weeks: Week | None = None
    programme: list[_Entry] = []
    rules: dict[str, dict[str, Any]] = {}


def read_club_file(path: Path) -> Club:
    return _Reader(path).club()


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path, megabytes=1).replace("\xa0", " ")
        self.file = self._checked(self._parsed())

    def club(self) -> Club:
        file, folder = self.file, self.path.parent
        with self._at("paper"):
            Style(paper=file.paper)
        with self._at("ink"):
            style = Style(paper=file.paper, ink=file.ink, templates=templates_in(folder))
        style = replace(style, font=self._beside("font", file.font), logo=self._beside("logo", file.logo))
        with self._at("members"):
            names = () if isinstance(file.members, int) else checked_names(file.members)
        members = file.members if isinstance(file.members, int) else len(names)
        if file.large_print > members > 0:
            with self._at("large_print"):
                raise CardprintError(
                    f"{file.large_print} need large print, but there are only {members} members."
                )
        rules = dict(self._rules())
        return Club(
            name=tidy(file.name),
            style=style,
            members=members,
            names=names,
            large_print=file.large_print,
            rules=rules,
            meetings=tuple(self._meetings(rules)),
        )

    def _at(self, *path: str | int) -> AbstractContextManager[None]:
        return at(f"{self.path}, {place_of(self.text, path)}")

    def _parsed(self) -> dict[str, Any]:
        try:
            return {key.replace("-", "_"): value for key, value in tomllib.loads(self.text).items()}
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            where = re.search(r"line (\d+)", str(error))
            line = self.text.split("\n")[int(where[1]) - 1] if where else ""
            advice = 'Words need straight quotes "like this", and a date is written like 2027-01-04.'
            if "\\" in line:
                advice = "In a file's path, write / in place of each backslash."
            refusal = CardprintError(f"{self.path} can't be read: {error}. {advice}")
            refusal.place = f"{self.path}, {where[0]}" if where else str(self.path)
            raise refusal from None

    def _checked(self, data: dict[str, Any]) -> _File:
        if data.get("format", FORMAT) != FORMAT:
            raise CardprintError(f"{self.path} is not of format {FORMAT}. It may need a newer cardprint.")
        try:
            return _File.model_validate(data)
        except ValidationError as error:
            # A misspelt key also makes the right one go missing, and the spelling is the thing to mend.
            fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        path = fault["loc"][:1] if fault["loc"][0] == "members" else fault["loc"]
        with self._at(*path):
            if fault["type"] == "extra_forbidden":
                known = (_Entry if len(path) > 1 else _File).model_fields
                raise misspelt("There is no such setting.", str(path[-1]), known)
            if fault["type"] == "missing":
                raise CardprintError("This is missing. Add it.")
            wanted = (
                f"Give a number up to {MOST_MEMBERS}, or a list of names"
                if path == ("members",)
                else fault["msg"]
            )
            raise CardprintError(f"{quoted(fault['input'])} won't do. {wanted.replace('Input', 'It')}.")

    def _beside(self, key: str, name: str | None) -> Path | None:
        if name and not (self.path.parent / name).is_file():
            with self._at(key):
                raise CardprintError(f"There is no file {quoted(name)}. Put it in the club file's folder.")
        return self.path.parent / name if name else None

    def _rules(self) -> Iterator[tuple[str, HouseRules]]:
        for typed, chosen in self.file.rules.items():
            with self._at("rules", typed):
                game = game_named(typed)
            for option, value in chosen.items():
                with self._at("rules", typed, option):
                    game.house_rules({option: value})
            yield game.name, game.house_rules(chosen)

    def _meetings(self, rules: dict[str, HouseRules]) -> Iterator[Meeting]:
        by_week: dict[int, list[int]] = {}
        week = 0
        for index, entry in enumerate(self.file.programme):
            week = entry.week or week + 1
            by_week.setdefault(week, []).append(index)
        if not by_week:
            return
        if gaps := [week for week in range(1, max(by_week)) if week not in by_week]:
            with self._at("programme"):
                raise CardprintError(
                    f'Week {gaps[0]} has no game. Give it one; a week off belongs under "skip".'
                )
        if (self.file.weeks or len(by_week)) < len(by_week):
            logging.getLogger("cardprint").warning(
                "The programme after week %d is not used.", self.file.weeks
            )
        for week, date in enumerate(islice(self._dates(), self.file.weeks or len(by_week)), 1):
            slots: list[Slot] = []
            lessons: list[tuple[str, str]] = []
            for index in by_week[(week - 1) % len(by_week) + 1]:
                with self._at("programme", index):
                    _add_slots(slots, self.file.programme[index], week, date, rules)
                    lessons += _lessons(self.file.programme[index], rules)
            yield Meeting(week, date, tuple(slots), tuple(dict.fromkeys(lessons)))

    def _dates(self) -> Iterator[datetime.date]:
        starts, meets = self.file.starts, self.file.meets
        if starts is None:
            raise CardprintError(
                f"{self.path} has a programme but no start. Add a line like: starts = 2027-01-04"
            )
        with self._at("meets"):
            weekday = WEEKDAYS.index(choose(meets, WEEKDAYS, "day")) if meets else starts.weekday()
        first = starts + datetime.timedelta((weekday - starts.weekday()) % DAYS)
        skipped = {day.isocalendar()[:2] for day in self.file.skip}
        dates = (first + datetime.timedelta(weeks=week) for week in count())
        return (date for date in dates if date.isocalendar()[:2] not in skipped)


def _lessons(entry: _Entry, rules: dict[str, HouseRules]) -> Iterator[tuple[str, str]]:
    if entry.lesson is not None:
        game = game_named(entry.game)
        if not (technique := game.technique_named(entry.lesson)).applies(
            game.house_rules(rules.get(game.name, {}))
        ):
            raise CardprintError(
                f"The club's house rules leave no use for {technique.name}. Choose another lesson."
            )
        yield game.name, technique.name


def _puzzles_technique(entry: _Entry, rules: dict[str, HouseRules]) -> str:
    if not entry.puzzles:
        raise CardprintError('"technique" is for puzzles. Add some, or write "lesson" to teach it.')
    puzzle = puzzle_named(entry.game)
    technique = puzzle.technique_named(entry.technique or "")
    puzzle.require_levels(technique, puzzle.house_rules(rules.get(puzzle.name, {})))
    return technique.name


def _add_slots(
    slots: list[Slot], entry: _Entry, week: int, date: datetime.date, rules: dict[str, HouseRules]
) -> None:
    game = game_named(entry.game)
    players = game.seats(entry.players, game.house_rules(rules.get(game.name, {})))
    deals = int(not entry.puzzles) if entry.deals is None else entry.deals
    if entry.puzzles:
        puzzle_named(game.name)
    elif not deals:
        raise CardprintError("There are no deals and no puzzles. Ask for at least one.")
    elif entry.level and not game.has_levels:
        raise CardprintError(f"A {game.name} deal has no level. Take the level out.")
    technique = None if entry.technique is None else _puzzles_technique(entry, rules)
    usual = next(level for level, first in FIRST_WEEK_OF.items() if week >= first)
    level = Level(choose(entry.level, Level, "level")) if entry.level else usual
    for is_puzzle in [False] * deals + [True] * entry.puzzles:
        day = sum((slot.game, slot.is_puzzle) == (game.name, is_puzzle) for slot in slots)
        if day == DAYS:
            raise CardprintError(
                f"A week has room for {DAYS} of a kind, and week {week} has more {game.name}."
            )
        seats = game.usual_players if is_puzzle else players
        graded = level if is_puzzle or game.has_levels else None
        slots.append(
            Slot(
                game.name,
                is_puzzle,
                graded,
                seats,
                date + datetime.timedelta(day),
                technique if is_puzzle else None,
            )
        )
