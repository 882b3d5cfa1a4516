"""Reading club.toml. Importing pydantic takes a moment, so this is imported only if there is one."""

import datetime
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cardprint.clubfile.club import Club, Contest, Meeting, Slot, templates_in
from cardprint.clubfile.settings import (
    DAYS,
    FORMAT,
    HEADINGS,
    NOTE_FORM,
    Entry,
    Settings,
    first_fault,
    place_of,
    read_toml,
    stray_rule,
    too_low,
)
from cardprint.core.errors import CardprintError, choose, placed, quoted
from cardprint.core.levels import Level
from cardprint.core.names import checked_names, tidy
from cardprint.core.options import HouseRules, option_name, spell
from cardprint.core.problems import Problem
from cardprint.games import AnyGame, game_named, puzzle_named
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import ENTRANTS
from cardprint.page.style import Style, read_note

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Where no level is given, it depends on the week alone, so adding a week changes no other.
FIRST_WEEK_OF = {Level.EXPERT: 12, Level.HARD: 9, Level.MEDIUM: 6, Level.EASY: 3, Level.GENTLE: 1}
# About what an hour holds.
USUAL_ROUNDS, USUAL_HANDS = 3, 3
log = logging.getLogger("cardprint")


class Reader:
    def __init__(self, path: Path, text: str, *, being_saved: bool = False) -> None:
        """A file may give one rule two values, and the later is used, unless it is `being_saved`."""
        self.path, self.being_saved = path, being_saved
        self.text, self.typed = read_toml(text.replace("\xa0", " "), str(path))
        self.file = self._checked({key.replace("-", "_"): value for key, value in self.typed.items()})

    def club(self) -> Club:
        file, folder = self.file, self.path.parent
        style = Style(templates=templates_in(folder))
        for key in ("language", "paper", "ink", "back_offset", "address"):
            with self._at(key):
                style = replace(style, **{key: getattr(file, key)})
        style = replace(style, font=self._beside("font"), logo=self._beside("logo"), notes=self._notes())
        with self._at("members"):
            names = () if isinstance(file.members, int) else checked_names(file.members)
        members = file.members if isinstance(file.members, int) else len(names)
        if file.large_print > members > 0:
            fault = f"{file.large_print} need large print, but there are only {members} members."
            raise self._placed(["large_print"], CardprintError(fault))
        rules = self._rules()
        meetings = tuple(self._meetings(rules, members)) if file.programme else ()
        self._warn_of_odd_readings(names)
        return Club(
            name=tidy(file.name),
            style=style,
            members=members,
            names=names,
            large_print=file.large_print,
            full_sets=file.full_sets,
            minutes=file.minutes,
            pairs=file.pairs,
            rules=rules,
            meetings=meetings,
            starts=self._first_date() if meetings else None,
            file=self.path.name,
        )

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except CardprintError as error:
            raise self._placed(path, error) from None

    def _placed(self, path: Sequence[str | int], error: CardprintError) -> CardprintError:
        return placed(f"{self.path}, {place_of(self.text, path)}", error)

    def _warn(self, message: str, *path: str | int, kind: str = "") -> None:
        """A warning of a `kind` is one that a face may show beside its setting, and so without the line."""
        place = f"{self.path}, {place_of(self.text, path)}: "
        log.warning(Problem(Problem(place, kind="line") if kind else place, message, kind=kind))

    def _checked(self, data: dict[str, Any]) -> Settings:
        if isinstance(data.get("format"), int) and data["format"] != FORMAT:
            with self._at("format"):
                raise CardprintError(f"This file is not of format {FORMAT}. It may need a newer cardprint.")
        try:
            settings, week = Settings.model_validate(data), 0
        except ValidationError as error:
            raise self._placed(*first_fault(error)) from None
        for entry in settings.programme:
            week = entry.week = entry.week or week + 1
        return settings

    def _warn_of_odd_readings(self, names: tuple[str, ...]) -> None:
        if {"large_print", "large-print"} <= self.typed.keys():
            self._warn(f"This is set twice, and {self.file.large_print} is used. Keep one.", "large_print")
        if isinstance(self.typed.get("starts"), int | float):
            self._warn(f"This number is read as {self.file.starts}. Write a date like 2027-01-04.", "starts")
        for index, name in enumerate(names):
            if re.search(r"[“”]\s*,\s*[“”]", name):
                advice = "If it is more than one, retype the curly quotes as straight ones."
                self._warn(f"{quoted(name)} is read as one name. {advice}", "members", index)

    def _warn_of_idle_skips(self, first: datetime.date, last: datetime.date) -> None:
        if idle := [day for day in self.file.skip if not _week_of(first) <= _week_of(day) <= _week_of(last)]:
            why = f"because the term runs from {first} to {last}. Correct the date, or take it out."
            message = f"No week is skipped for {', '.join(map(str, idle))}, {why}"
            self._warn(message, "skip", self.file.skip.index(idle[0]), kind="spare-dates")

    def _beside(self, key: str) -> Path | None:
        if (name := getattr(self.file, key)) and not (self.path.parent / name).is_file():
            fault = f"There is no file {quoted(name)}. Put it in the club file's folder."
            raise self._placed([key], CardprintError(fault, Problem(kind="choose-another"), parameter=key))
        return self.path.parent / name if name else None

    def _rules(self) -> dict[str, HouseRules]:
        """A game's rules may stand under each of its names."""
        merged: dict[str, dict[str, Any]] = {}
        given_at: dict[tuple[str, str], tuple[str, ...]] = {}
        for heading, chosen in self.file.rules.items():
            with self._at("rules", heading):
                game = game_named(heading)
            own = merged.setdefault(game.name, {})
            for option, typed in chosen.items():
                with self._at(*(path := ("rules", heading, option))):
                    if option_name(option) not in game.house_rules({}) and (error := too_low(option)):
                        raise error
                    if option in HEADINGS:
                        raise CardprintError(NOTE_FORM)
                    ((name, value),) = game.chosen_rules({option: typed}).items()
                if own.get(name, value) != value:
                    clash = f"This is {spell(own[name])}, but {place_of(self.text, path)} is {spell(value)}"
                    if self.being_saved:
                        raise self._placed(given_at[game.name, name], CardprintError(f"{clash}. Keep one."))
                    self._warn(f"{clash}, which is used. Keep one.", *given_at[game.name, name])
                own[name], given_at[game.name, name] = value, path
        return {game: game_named(game).house_rules(own) for game, own in merged.items()}

    def _notes(self) -> dict[str, str]:
        notes: dict[str, str] = {}
        lines: dict[str, str] = {}
        for typed, note in self.file.notes.items():
            with self._at("notes", typed):
                if error := too_low(typed) or stray_rule(typed):
                    raise error
                game = game_named(typed).name
                if not isinstance(note, str):
                    raise CardprintError(NOTE_FORM)
                note = read_note(note)
            if notes.get(game, note) != note:
                unused = f"This is not used, because {game} has another note further down. Keep one."
                self._warn(unused, "notes", lines[game])
            notes[game], lines[game] = note, typed
        return {game: note for game, note in notes.items() if note}

    def _meetings(self, rules: dict[str, HouseRules], members: int) -> Iterator[Meeting]:
        programme = self.file.programme
        planned = {entry.week for entry in programme}
        if gaps := [week for week in range(1, len(planned) + 1) if week not in planned]:
            fault = f'Week {gaps[0]} has no game. Give it one; a week off belongs under "skip".'
            raise self._placed(["programme"], CardprintError(fault))
        if (length := self.file.weeks or len(planned)) < len(planned):
            self._warn(f"The programme after week {length} is not used.", "weeks", kind="spare-dates")
        first, skipped = self._first_date(), set(map(_week_of, self.file.skip))
        dates = (first + datetime.timedelta(weeks=week) for week in count())
        kept = (day for day in dates if _week_of(day) not in skipped)
        for week, date in enumerate(islice(kept, length), 1):
            meeting = Meeting(week, date, ())
            for index, entry in enumerate(programme):
                if entry.week == (week - 1) % len(planned) + 1:
                    with self._at("programme", index):
                        meeting = with_entry(meeting, entry, rules, members)
            yield meeting
        self._warn_of_idle_skips(first, meeting.date)

    def _first_date(self) -> datetime.date:
        starts, meets = self.file.starts, self.file.meets
        if starts is None:
            fault = f"{self.path} has a programme but no start. Add a line like: starts = 2027-01-04"
            raise CardprintError(fault, parameter="starts")
        with self._at("meets"):
            weekday = WEEKDAYS.index(choose(meets, WEEKDAYS, "day")) if meets else starts.weekday()
        return starts + datetime.timedelta((weekday - starts.weekday()) % DAYS)


def _week_of(day: datetime.date) -> tuple[int, int]:
    return day.isocalendar()[:2]


def with_entry(meeting: Meeting, entry: Entry, standing: dict[str, HouseRules], members: int) -> Meeting:
    """`standing` has the club's rules, by game."""
    game = game_named(entry.game)
    # The first line for a game sets its rules for the week, and later ones follow it.
    if own := game.chosen_rules(entry.rules):
        if game.name in meeting.games and own != meeting.own_rules.get(game.name):
            fault = f"A week has one set of rules for {game.name}. Give them on its first line that week."
            raise CardprintError(fault)
        meeting = replace(meeting, own_rules={**meeting.own_rules, game.name: own})
    rules = game.house_rules({**standing.get(game.name, {}), **meeting.own_rules.get(game.name, {})})
    if entry.rule_sheet and game.name not in meeting.rule_sheets:
        meeting = replace(meeting, rule_sheets=(*meeting.rule_sheets, game.name))
    if entry.lesson is not None:
        if not (technique := game.technique_named(entry.lesson)).applies(rules):
            fault = f"The club's house rules leave no use for {technique.name}. Choose another lesson."
            raise CardprintError(fault, parameter="lesson")
        if (game.name, technique.name) not in meeting.lessons:
            meeting = replace(meeting, lessons=(*meeting.lessons, (game.name, technique.name)))
    if entry.night:
        if meeting.contest:
            raise CardprintError(f"Week {meeting.week} has a club night already. Give this one another week.")
        return replace(meeting, contest=_contest(game, entry, members))
    if entry.rounds or entry.hands:
        raise CardprintError('"rounds" and "hands" are for a club night. Add night = true, or take them out.')
    if entry.deals == 0 and isinstance(game, TableGame) and game.name not in meeting.shuffled:
        meeting = replace(meeting, shuffled=(*meeting.shuffled, game.name))
    return replace(meeting, slots=_slots(meeting, game, entry, rules))


def _contest(game: AnyGame, entry: Entry, members: int) -> Contest:
    if not isinstance(game, TableGame):
        raise CardprintError(f"{game.name} is played alone, so has no club night. Choose a game for a table.")
    if members not in ENTRANTS:
        raise CardprintError(
            f'A club night seats {ENTRANTS[0]} to {ENTRANTS[-1]}. Set "members" to how many will play.'
        )
    for key in ("puzzles", "level", "technique", "players"):
        if getattr(entry, key):
            raise CardprintError(f'A club night takes no "{key}". Take it out, or give it a line of its own.')
    deals = entry.deals or 0
    hands = entry.hands or max(USUAL_HANDS, deals)
    if deals > hands:
        raise CardprintError(
            f"{deals} deals are more than a game of {hands} hands can use. Ask for fewer.", parameter="deals"
        )
    return Contest(game.name, entry.rounds or USUAL_ROUNDS, hands, deals)


def _slots(meeting: Meeting, game: AnyGame, entry: Entry, rules: HouseRules) -> tuple[Slot, ...]:
    players = game.seats(entry.players, rules)
    deals = int(not entry.puzzles) if entry.deals is None else entry.deals
    if entry.puzzles:
        puzzle_named(game.name)
    elif not (deals or entry.lesson or entry.rule_sheet or isinstance(game, TableGame)):
        fault = "There are no deals and no puzzles. Ask for at least one, or for a lesson"
        raise CardprintError(fault, Problem(", or rule_sheet = true", kind="typing"), ".", parameter="deals")
    elif entry.level and not game.has_levels:
        raise CardprintError(f"A {game.name} deal has no level. Take the level out.", parameter="level")
    technique = None if entry.technique is None else _practised(entry, rules)
    usual = next(level for level, first in FIRST_WEEK_OF.items() if meeting.week >= first)
    level = Level(choose(entry.level, Level, "level")) if entry.level else usual
    slots, slot = list(meeting.slots), partial(Slot, game.name, names_level=bool(entry.level))
    for is_puzzle in [False] * deals + [True] * entry.puzzles:
        earlier = sum((slot.game, slot.is_puzzle) == (game.name, is_puzzle) for slot in slots)
        if earlier == DAYS:
            raise CardprintError(
                f"A week has room for {DAYS} of a kind, and week {meeting.week} has more {game.name}."
            )
        day = meeting.date + datetime.timedelta(earlier)
        if is_puzzle:
            slots.append(slot(True, level, game.usual_players, day, technique))
        else:
            slots.append(slot(False, level if game.has_levels else None, players, day))
    return tuple(slots)


def _practised(entry: Entry, rules: HouseRules) -> str:
    if not entry.puzzles:
        raise CardprintError(
            '"technique" is for puzzles. Add some, or write "lesson" to teach it.', parameter="technique"
        )
    puzzle = puzzle_named(entry.game)
    technique = puzzle.technique_named(entry.technique or "")
    puzzle.require_levels(technique, rules)
    return technique.name
