"""Dealing a term, and keeping what was dealt before."""

import datetime
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardprint.clubfile.club import Club, Meeting, Slot
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, at
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem
from cardprint.core.records import Record
from cardprint.core.work import Progress
from cardprint.core.writing import Folder, numbered
from cardprint.deals.checking import confirm, read_records
from cardprint.deals.dealing import each_deal, numbers_for, select_near, warn_of_stand_ins
from cardprint.games import GAMES, game_named, is_puzzle, puzzle_named, share_rules
from cardprint.handouts.course import Lesson, lesson
from cardprint.kinds.puzzle import Puzzle
from cardprint.term.files import is_ours
from cardprint.term.finding import Found, find
from cardprint.term.week_record import DEALS, WeekRecord, holds_of, level_asked, term_of

log = logging.getLogger("cardprint")


def term(
    club: Club,
    *,
    weeks: Iterable[int | datetime.date] | None = None,
    rules: HouseRules | None = None,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[list[Record]]:
    """Each week's deals. Those that an earlier `print_term` recorded in `out` are kept."""
    club = under_rules(club, rules)
    wanted = week_numbers(club, weeks)
    dealt = deal_weeks(find(club, out), wanted, jobs, progress)
    return [deals_of(dealt[meeting.week]) if meeting.week in dealt else [] for meeting in club.meetings]


class Place(NamedTuple):
    """A slot that is to be filled, with the seed of its week."""

    meeting: Meeting
    slot: Slot
    seed: str


def deal_weeks(
    found: Found, weeks: Collection[int], jobs: int | None, progress: Progress | None
) -> dict[int, WeekRecord]:
    """The records of these weeks, with any deals that they lacked."""
    records = {week: _record_for(found, found.club.meetings[week - 1]) for week in weeks}
    places = [place for record in records.values() for place in _unfilled(found, record)]
    # No deal comes twice, even from a week that has moved, been dealt afresh, or been another term's.
    codes = (deal.get("code") for record in found.records.values() for deal in record.deals)
    deal = partial(_dealt, found.club, {read_code(code).number for code in codes if code})
    dealt = dict(zip(places, each_deal(deal, places, jobs, progress), strict=True))
    for (meeting, slot, _), new in dealt.items():
        record = records[meeting.week].having([new])
        records[meeting.week] = replace(record, levels=record.levels | {str(new.code): level_asked(slot)})
    warn_of_stand_ins((place.slot.level, new) for place, new in dealt.items())
    return records


def _record_for(found: Found, meeting: Meeting) -> WeekRecord:
    if (week := meeting.week) not in found.folders:
        copy = recalled(found, week)
        return copy if copy and left_over(found.club, copy) is not None else new_record(found, week)
    record, path = found.weeks[week], found.folders[week] / DEALS
    if path.is_file() and not is_ours(path, record):
        # Deals that someone has put there are the week's. Anything else is set aside in due course.
        with suppress(CardprintError):
            own = replace(record, deals=()).having(read_records(path)).on(meeting)
            if own.deals and own.read_deals() != record.read_deals():
                log.warning("%s has been changed, so week %d now has the deals that are in it.", path, week)
                return own
    return record


def recalled(found: Found, week: int) -> WeekRecord | None:
    """A week whose folder has been deleted, from the copy that the week after has."""
    after, meeting = found.weeks.get(week + 1), found.club.meetings[week - 1]
    if not (copy := after and after.before) or copy.holds != holds_of(meeting):
        return None
    if any(record.name == copy.name for record in found.records.values()):
        return None
    return replace(copy.on(meeting), term=term_of(found.club))


def new_record(found: Found, week: int) -> WeekRecord:
    now, taken = term_of(found.club), {record.name for record in found.records.values()}
    name = next(name for name in numbered(f"term-{now.starts}-week-{week}") if name not in taken)
    return WeekRecord(name=name, week=week, seed=f"{found.club.name}/{name}", term=now)


def deals_of(record: WeekRecord) -> list[Record]:
    """Checked again, so that nothing false is printed from a record that was edited."""
    with at(f"Week {record.week}"):
        deals = record.read_deals()
        for deal in deals:
            confirm(deal)
    return deals


def week_numbers(club: Club, weeks: Iterable[int | datetime.date] | None) -> list[int]:
    """The meetings that are named, by number or by date, or else all of them."""
    if not club.meetings:
        raise CardprintError(
            "The club file has no programme. ",
            Problem('"', OtherJob("init"), '", in an empty folder, writes an example.', kind="no-programme"),
        )
    numbers: dict[int | datetime.date, int] = {}
    for meeting in club.meetings:
        numbers[meeting.week] = numbers[meeting.date] = meeting.week
    named = list(numbers if weeks is None else weeks)
    for week in named:
        if week not in numbers:
            first, last = club.meetings[0], club.meetings[-1]
            raise CardprintError(
                f"The term has no {'week' if isinstance(week, int) else 'meeting on'} {week}. "
                f"It runs from week 1, on {first.date}, to week {last.week}, on {last.date}.",
                parameter="weeks",
            )
    return sorted({numbers[week] for week in named})


def under_rules(club: Club, rules: HouseRules | None) -> Club:
    shares = share_rules(GAMES, club.rules_for((), rules))
    return replace(club, rules={game.name: share for game, share in zip(GAMES, shares, strict=True)})


def with_lessons(club: Club, record: WeekRecord) -> WeekRecord:
    """A lesson that was set before keeps its puzzles."""
    meeting, kept = club.meetings[record.week - 1], with_successors(record).read_lessons()

    def taught(name: str, technique: str) -> Lesson:
        game, rules = game_named(name), club.rules_at(meeting, name)
        for old in kept:
            if (old.game, old.technique) == (name, technique) and old.rules == rules:
                return old
        return lesson(game, game.technique_named(technique), rules, record.seed)

    return record.having(lessons=[taught(*each) for each in meeting.lessons])


def with_successors(record: WeekRecord) -> WeekRecord:
    """A lesson on a technique that was dropped gives way to the nearest, which takes over its answers."""

    def renewed(old: Lesson) -> Lesson:
        if not (nearest := (game := game_named(old.game)).successors.get(old.technique)):
            return old
        return replace(lesson(game, game.technique_named(nearest), old.rules, old.seed), printed=old.printed)

    is_behind = any(own["technique"] in game_named(own["game"]).successors for own in record.lessons)
    return record.having(lessons=map(renewed, record.read_lessons())) if is_behind else record


def _unfilled(found: Found, record: WeekRecord) -> list[Place]:
    if (slots := left_over(found.club, record)) is None:
        kept = f"Week {record.week} keeps its recorded deals, although the club file now asks for others. "
        remedy = f"To deal it afresh, delete the folder {found.folders[record.week]}."
        log.warning(Problem(kept, Problem(remedy, kind="deal-afresh")))
    return [Place(found.club.meetings[record.week - 1], slot, record.seed) for slot in slots or ()]


def left_over(club: Club, record: WeekRecord) -> list[Slot] | None:
    """The slots that no recorded deal fills, or None if a recorded deal has no slot."""
    meeting = club.meetings[record.week - 1]

    def fills(deal: Record, slot: Slot) -> bool:
        asked = (slot.game, slot.is_puzzle, slot.players, club.rules_at(meeting, slot.game))
        had = (deal.game, is_puzzle(deal), len(deal.hands or ()) or 1, deal.rules)
        taught = (None, deal.technique, game_named(deal.game).successors.get(deal.technique or ""))
        return had == asked and slot.technique in taught and has_the_level(deal, slot)

    def has_the_level(deal: Record, slot: Slot) -> bool:
        """Another level will do if it stood in for this one, or if the programme names none."""
        if deal.level == slot.level:
            return True
        if (then := record.levels.get(str(deal.code))) is not None:
            return then == level_asked(slot)
        # Earlier releases didn't record what was asked for, and only dealing can tell what stands in.
        return (
            not level_asked(slot) or deal.level == _dealt(club, (), Place(meeting, slot, record.seed)).level
        )

    slots = list(meeting.slots)
    for deal in record.read_deals():
        fitting = [slot for slot in slots if fills(deal, slot)]
        if not fitting:
            return None
        slots.remove(min(fitting, key=lambda slot: slot.day != deal.date))
    return slots


def _dealt(club: Club, used: Collection[int], place: Place) -> Record:
    meeting, slot, seed = place
    game = puzzle_named(slot.game) if slot.is_puzzle else game_named(slot.game)
    rules = club.rules_at(meeting, slot.game)

    def numbers(level: Level | None) -> Iterator[int]:
        # The week's own seed, since `week` deals for the same date from the club's name.
        return (number for number in numbers_for(slot.day, seed)(level) if number not in used)

    with at(f"Week {meeting.week}"):
        if isinstance(game, Puzzle) and slot.technique and slot.level:
            technique = game.technique_named(slot.technique)
            level = slot.level.nearest(game.levels(technique, rules))
            deal = game.select_for(level, technique, rules, numbers(level))
        else:
            lessons = [technique for name, technique in meeting.lessons if name == slot.game]
            deal = select_near(game, slot.level, rules, slot.players, numbers, lessons)
    return replace(deal, date=slot.day)
