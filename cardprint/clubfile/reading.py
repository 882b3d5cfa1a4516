"""Reading club.toml. Importing pydantic takes a moment, so this is imported only if there is one."""

import datetime
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cardprint.clubfile.club import Club, Meeting, templates_in
from cardprint.clubfile.programme import with_entry
from cardprint.clubfile.settings import DAYS, FORMAT, Settings, first_fault, too_low
from cardprint.clubfile.toml_places import place_of
from cardprint.clubfile.toml_typos import read_toml
from cardprint.core.errors import CardprintError, choose, placed, quoted
from cardprint.core.names import checked_names, tidy
from cardprint.core.options import HouseRules, option_name, spell
from cardprint.core.reading import read_text
from cardprint.games import game_named
from cardprint.page.style import Style

MOST_MEGABYTES = 1
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def read_club_file(path: Path) -> Club:
    return Reader(path, read_text(path, MOST_MEGABYTES)).club()


class Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text, self.typed = read_toml(text.replace("\xa0", " "), str(path))
        self.file = self._checked({key.replace("-", "_"): value for key, value in self.typed.items()})

    def club(self) -> Club:
        file, folder = self.file, self.path.parent
        with self._at("paper"):
            Style(paper=file.paper)
        with self._at("ink"):
            style = Style(paper=file.paper, ink=file.ink, templates=templates_in(folder))
        with self._at("back_offset"):
            style = replace(style, back_offset=file.back_offset)
        style = replace(style, font=self._beside("font", file.font), logo=self._beside("logo", file.logo))
        with self._at("address"):
            style = replace(style, address=file.address)
        with self._at("members"):
            names = () if isinstance(file.members, int) else checked_names(file.members)
        members = file.members if isinstance(file.members, int) else len(names)
        if file.large_print > members > 0:
            with self._at("large_print"):
                raise CardprintError(
                    f"{file.large_print} need large print, but there are only {members} members."
                )
        rules = self._rules()
        meetings = tuple(self._meetings(rules, members))
        self._warn_of_odd_readings(names)
        self._warn_of_idle_skips(meetings)
        return Club(
            name=tidy(file.name),
            style=style,
            members=members,
            names=names,
            large_print=file.large_print,
            full_sets=file.full_sets,
            rules=rules,
            meetings=meetings,
            starts=self._first_date() if meetings else None,
        )

    def _place(self, *path: str | int) -> str:
        return f"{self.path}, {place_of(self.text, path)}"

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except CardprintError as error:
            raise self._placed(path, error) from None

    def _placed(self, path: Sequence[str | int], error: CardprintError) -> CardprintError:
        return placed(self._place(*path), error)

    def _warn(self, message: str, *path: str | int) -> None:
        logging.getLogger("cardprint").warning("%s: %s", self._place(*path), message)

    def _checked(self, data: dict[str, Any]) -> Settings:
        if isinstance(data.get("format"), int) and data["format"] != FORMAT:
            with self._at("format"):
                raise CardprintError(f"This file is not of format {FORMAT}. It may need a newer cardprint.")
        try:
            return Settings.model_validate(data)
        except ValidationError as error:
            path, refusal = first_fault(error)
        raise self._placed(path, refusal)

    def _warn_of_odd_readings(self, names: tuple[str, ...]) -> None:
        if {"large_print", "large-print"} <= self.typed.keys():
            self._warn(f"This is set twice, and {self.file.large_print} is used. Keep one.", "large_print")
        if isinstance(self.typed.get("starts"), int | float):
            self._warn(f"This number is read as {self.file.starts}. Write a date like 2027-01-04.", "starts")
        for index, name in enumerate(names):
            if re.search(r"[“”]\s*,\s*[“”]", name):
                advice = "If it is more than one, retype the curly quotes as straight ones."
                self._warn(f"{quoted(name)} is read as one name. {advice}", "members", index)

    def _warn_of_idle_skips(self, meetings: tuple[Meeting, ...]) -> None:
        if not meetings:
            return
        first, last = self._first_date(), meetings[-1].date
        idle = [
            (index, day)
            for index, day in enumerate(self.file.skip)
            if not _week_of(first) <= _week_of(day) <= _week_of(last)
        ]
        if idle:
            self._warn(
                f"No week is skipped for {', '.join(str(day) for _, day in idle)}, because the term runs "
                f"from {first} to {last}. Correct the date, or take it out.",
                "skip",
                idle[0][0],
            )

    def _beside(self, key: str, name: str | None) -> Path | None:
        if name and not (self.path.parent / name).is_file():
            with self._at(key):
                raise CardprintError(f"There is no file {quoted(name)}. Put it in the club file's folder.")
        return self.path.parent / name if name else None

    def _rules(self) -> dict[str, HouseRules]:
        """Where a game has two headings, only the later counts: merging them would change a club's deals."""
        rules: dict[str, HouseRules] = {}
        last_heading: dict[str, str] = {}
        asked: list[tuple[str, str, str, str, HouseRules]] = []
        for heading, chosen in self.file.rules.items():
            with self._at("rules", heading):
                game = game_named(heading)
            for option, value in chosen.items():
                with self._at("rules", heading, option):
                    if option_name(option) not in game.house_rules({}) and (error := too_low(option)):
                        raise error
                    alone = game.house_rules({option: value})
                name = option_name(option).removeprefix(f"{game.name}.")
                asked.append((game.name, heading, option, name, alone))
            rules[game.name], last_heading[game.name] = game.house_rules(chosen), heading
        for of_game, heading, option, name, alone in asked:
            if (used := rules[of_game][name]) != alone[name]:
                self._warn(
                    f"This is not used, and {name} is {spell(used)}, because the rules of {of_game} are set "
                    f"again further down. Give each rule once, under [rules.{last_heading[of_game]}].",
                    "rules",
                    heading,
                    option,
                )
        return rules

    def _meetings(self, rules: dict[str, HouseRules], members: int) -> Iterator[Meeting]:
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
            meeting = Meeting(week, date, ())
            for index in by_week[(week - 1) % len(by_week) + 1]:
                with self._at("programme", index):
                    entry = self.file.programme[index]
                    meeting = with_entry(meeting, entry, rules.get(game_named(entry.game).name, {}), members)
            yield meeting

    def _first_date(self) -> datetime.date:
        starts, meets = self.file.starts, self.file.meets
        if starts is None:
            raise CardprintError(
                f"{self.path} has a programme but no start. Add a line like: starts = 2027-01-04",
                parameter="starts",
            )
        with self._at("meets"):
            weekday = WEEKDAYS.index(choose(meets, WEEKDAYS, "day")) if meets else starts.weekday()
        return starts + datetime.timedelta((weekday - starts.weekday()) % DAYS)

    def _dates(self) -> Iterator[datetime.date]:
        first, skipped = self._first_date(), set(map(_week_of, self.file.skip))
        dates = (first + datetime.timedelta(weeks=week) for week in count())
        return (date for date in dates if _week_of(date) not in skipped)


def _week_of(day: datetime.date) -> tuple[int, int]:
    return day.isocalendar()[:2]
