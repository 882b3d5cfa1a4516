"""What a line of the programme adds to its meeting."""

import datetime
from dataclasses import replace
from typing import Any

from cardprint.clubfile.club import Contest, Meeting, Slot
from cardprint.clubfile.settings import DAYS, Entry
from cardprint.core.errors import CardprintError, choose
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.games import AnyGame, game_named, puzzle_named
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import ENTRANTS

# Where no level is given, it depends on the week alone, so adding a week changes no other.
FIRST_WEEK_OF = {Level.EXPERT: 12, Level.HARD: 9, Level.MEDIUM: 6, Level.EASY: 3, Level.GENTLE: 1}
# About what an hour holds.
USUAL_ROUNDS, USUAL_HANDS = 3, 3


def with_entry(meeting: Meeting, entry: Entry, standing: HouseRules, members: int) -> Meeting:
    """`standing` has the club's rules for the entry's game."""
    game = game_named(entry.game)
    meeting = _with_rules(meeting, game, entry.rules)
    rules = game.house_rules({**standing, **meeting.own_rules.get(game.name, {})})
    if entry.rule_sheet:
        meeting = replace(meeting, rule_sheets=_once(meeting.rule_sheets, game.name))
    if entry.lesson is not None:
        meeting = replace(meeting, lessons=_once(meeting.lessons, _lesson(game, entry.lesson, rules)))
    if entry.night:
        if meeting.contest:
            raise CardprintError(f"Week {meeting.week} has a club night already. Give this one another week.")
        return replace(meeting, contest=_contest(game, entry, members))
    if entry.rounds or entry.hands:
        raise CardprintError('"rounds" and "hands" are for a club night. Add night = true, or take them out.')
    return replace(meeting, slots=_slots(meeting, game, entry, rules))


def _once(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return items if item in items else (*items, item)


def _with_rules(meeting: Meeting, game: AnyGame, typed: dict[str, Any]) -> Meeting:
    """The first line for a game sets its rules for the week, and later ones follow it."""
    own = game.chosen_rules(typed)
    if own and game.name in meeting.games and own != meeting.own_rules.get(game.name):
        raise CardprintError(
            f"A week has one set of rules for {game.name}. Give them on its first line that week."
        )
    return replace(meeting, own_rules={**meeting.own_rules, game.name: own}) if own else meeting


def _lesson(game: AnyGame, name: str, rules: HouseRules) -> tuple[str, str]:
    if not (technique := game.technique_named(name)).applies(rules):
        raise CardprintError(
            f"The club's house rules leave no use for {technique.name}. Choose another lesson.",
            parameter="lesson",
        )
    return game.name, technique.name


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
    elif not (deals or entry.lesson or entry.rule_sheet):
        raise CardprintError(
            "There are no deals and no puzzles. Ask for at least one, or for a lesson",
            Problem(", or rule_sheet = true", kind="typing"),
            ".",
            parameter="deals",
        )
    elif entry.level and not game.has_levels:
        raise CardprintError(f"A {game.name} deal has no level. Take the level out.", parameter="level")
    technique = None if entry.technique is None else _practised(entry, rules)
    usual = next(level for level, first in FIRST_WEEK_OF.items() if meeting.week >= first)
    level = Level(choose(entry.level, Level, "level")) if entry.level else usual
    slots = list(meeting.slots)
    for is_puzzle in [False] * deals + [True] * entry.puzzles:
        earlier = sum((slot.game, slot.is_puzzle) == (game.name, is_puzzle) for slot in slots)
        if earlier == DAYS:
            raise CardprintError(
                f"A week has room for {DAYS} of a kind, and week {meeting.week} has more {game.name}."
            )
        day = meeting.date + datetime.timedelta(earlier)
        if is_puzzle:
            slots.append(Slot(game.name, True, level, game.usual_players, day, technique))
        else:
            slots.append(Slot(game.name, False, level if game.has_levels else None, players, day))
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
