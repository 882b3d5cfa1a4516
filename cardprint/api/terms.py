"""Dealing a term, and keeping what was dealt before."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cardprint.api.catalogue import house_rules
from cardprint.api.checking import read_records
from cardprint.api.dealing import numbers_for
from cardprint.api.output import RECORDS, Content, Folder, records_file
from cardprint.api.reach import select_near, warn_of_stand_ins
from cardprint.api.work import Progress, each
from cardprint.club.club import Club, Meeting, Slot
from cardprint.club.lessons import Lesson, lesson
from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError, at
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games import game_named, is_puzzle, puzzle_named
from cardprint.kinds.game import TURNS, Puzzle

DEALS = "deals.jsonl"


def term(
    club: Club,
    *,
    rules: HouseRules | None = None,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[list[Record]]:
    """Each week's deals. Those that an earlier `print_term` recorded in `out` are kept."""
    return deal_term(under_rules(club, rules), out, jobs, progress)


def deal_term(club: Club, out: Folder, jobs: int | None, progress: Progress | None) -> list[list[Record]]:
    if not club.meetings:
        raise CardprintError(
            'The club file has no programme. "cardprint init", in an empty folder, writes an example.'
        )
    weeks = each(lambda meeting: _deals(club, meeting, out), club.meetings, "Dealing", jobs, progress)
    warn_of_stand_ins(deal for week in weeks for deal in week)
    return [[record for _, record in week] for week in weeks]


def under_rules(club: Club, rules: HouseRules | None) -> Club:
    return replace(club, rules=house_rules((), club.rules_for((), rules)))


def _recorded(out: Folder, meeting: Meeting) -> Path | None:
    path = Path(out or "", str(meeting.date), DEALS)
    return path if out is not None and path.exists() else None


def kept_records(out: Folder, meeting: Meeting, records: list[Record]) -> Content:
    """A records file that has all the deals stays byte for byte, with anything that was added to it."""
    if (path := _recorded(out, meeting)) and len(read_records(path)) == len(records):
        return Content(path.read_bytes())
    return records_file(records)[RECORDS]


def _deals(club: Club, meeting: Meeting, out: Folder) -> list[tuple[Level | None, Record]]:
    """Each deal, after the level that the programme wants for it if it is newly dealt."""
    path = _recorded(out, meeting)
    recorded = read_records(path) if path else []
    deals: list[tuple[Level | None, Record]] = [(None, record) for record in recorded]
    slots = list(meeting.slots)
    with at(f"Week {meeting.week}"):
        for record in recorded:
            slot = next((slot for slot in slots if _fills(record, slot, club)), None)
            if slot is None:
                logging.getLogger("cardprint").warning(
                    "Week %d keeps its recorded deals, although the club file now asks for others. "
                    "To deal it afresh, delete the folder %s.",
                    meeting.week,
                    Path(out or "", str(meeting.date)),
                )
                return deals
            slots.remove(slot)
        return [*deals, *((slot.level, _dealt(slot, club)) for slot in slots)]


def _fills(record: Record, slot: Slot, club: Club) -> bool:
    asked = (slot.game, slot.is_puzzle, slot.day, slot.players, club.rules[slot.game])
    players = len(record.hands or ()) or 1
    if (
        record.game,
        is_puzzle(record),
        record.date,
        players,
        record.rules,
    ) != asked or slot.technique not in (None, record.technique):
        return False
    # Another level will do if it is the one that stands in for the slot's, which only dealing can tell.
    return record.level == slot.level or record.level == _dealt(slot, club).level


def _dealt(slot: Slot, club: Club) -> Record:
    game = puzzle_named(slot.game) if slot.is_puzzle else game_named(slot.game)
    rules, numbers = game.house_rules(club.rules[slot.game]), numbers_for(slot.day, club.name)
    if isinstance(game, Puzzle) and slot.technique and slot.level:
        technique = game.technique_named(slot.technique)
        level = slot.level.nearest(game.levels(technique, rules))
        record = game.select_for(level, technique, rules, numbers(level), Stream(f"{slot.day}").below(TURNS))
    else:
        record = select_near(game, slot.level, rules, slot.players, numbers)
    return replace(record, date=slot.day)


def lessons_of(club: Club, meeting: Meeting) -> Iterator[Lesson]:
    for name, technique in meeting.lessons:
        game = game_named(name)
        rules, seed = game.house_rules(club.rules[name]), f"{club.name}/{meeting.date}"
        yield lesson(game, game.technique_named(technique), rules, seed)
