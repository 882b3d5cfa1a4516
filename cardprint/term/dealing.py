"""Dealing a term, and keeping what was dealt before."""

import datetime
import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from cardprint.clubfile.club import Club, Meeting, Slot
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, at
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem
from cardprint.core.records import Record
from cardprint.core.work import Progress
from cardprint.core.writing import RECORDS, Content, Folder, records_file
from cardprint.deals.checking import read_records
from cardprint.deals.dealing import each_deal, numbers_for, select_near, warn_of_stand_ins
from cardprint.games import GAMES, game_named, is_puzzle, puzzle_named, share_rules
from cardprint.handouts.course import Lesson, lesson
from cardprint.kinds.game import TURNS, Puzzle
from cardprint.term.moves import DEALS, dealt_before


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
    return deal_term(under_rules(club, rules), out, jobs, progress, week_numbers(club, weeks))


def deal_term(
    club: Club, out: Folder, jobs: int | None, progress: Progress | None, weeks: Collection[int] | None = None
) -> list[list[Record]]:
    """Weeks that are not among `weeks` come back empty."""
    if not club.meetings:
        raise CardprintError(
            "The club file has no programme. ",
            Problem('"', OtherJob("init"), '", in an empty folder, writes an example.', kind="no-programme"),
        )
    dealer = _Dealer(club, out, dealt_before(club, out))
    wanted = [meeting for meeting in club.meetings if weeks is None or meeting.week in weeks]
    slots = [(meeting, slot) for meeting in wanted for slot in dealer.unfilled(meeting)]
    deals = {meeting.week: [*dealer.kept.get(meeting.week, ())] for meeting in wanted}
    dealt = each_deal(dealer.deal, slots, jobs, progress)
    for (meeting, _), record in zip(slots, dealt, strict=True):
        deals[meeting.week].append(record)
    warn_of_stand_ins((slot.level, record) for (_, slot), record in zip(slots, dealt, strict=True))
    return [deals.get(meeting.week, []) for meeting in club.meetings]


def week_numbers(club: Club, weeks: Iterable[int | datetime.date] | None) -> list[int]:
    """The meetings that are named, by number or by date, or else all of them."""
    numbers: dict[int | datetime.date, int] = {
        name: meeting.week for meeting in club.meetings for name in (meeting.week, meeting.date)
    }
    named = list(numbers if weeks is None else weeks)
    for week in named:
        if club.meetings and week not in numbers:
            first, last = club.meetings[0], club.meetings[-1]
            raise CardprintError(
                f"The term has no {'week' if isinstance(week, int) else 'meeting on'} {week}. "
                f"It runs from week 1, on {first.date}, to week {last.week}, on {last.date}.",
                parameter="weeks",
            )
    return sorted({numbers[week] for week in named if week in numbers})


def under_rules(club: Club, rules: HouseRules | None) -> Club:
    shares = share_rules(GAMES, club.rules_for((), rules))
    return replace(club, rules={game.name: share for game, share in zip(GAMES, shares, strict=True)})


def kept_records(out: Folder, meeting: Meeting, records: list[Record]) -> Content:
    """A records file that has all the deals stays byte for byte, with anything that was added to it."""
    path = Path(out or "", str(meeting.date), DEALS)
    if out is not None and path.exists() and len(read_records(path)) == len(records):
        return Content(path.read_bytes())
    return records_file(records)[RECORDS]


def are_as_asked(club: Club, meeting: Meeting, records: Iterable[Record]) -> bool:
    """Deals that were kept may be those of an earlier programme."""
    return _Dealer(club, None, {meeting.week: list(records)}).left_over(meeting) == []


def lessons_of(club: Club, meeting: Meeting) -> Iterator[Lesson]:
    """A meeting's lessons follow from its week's number, so that they move with it."""
    for name, technique in meeting.lessons:
        game, seed = game_named(name), f"{club.name}/{club.starts}/{meeting.week}"
        yield lesson(game, game.technique_named(technique), club.rules_at(meeting, name), seed)


class _Dealer:
    def __init__(self, club: Club, out: Folder, kept: Mapping[int, list[Record]]) -> None:
        self.club, self.out, self.kept = club, out, kept
        # A deal that has moved to another week must not be dealt again for the date that it left.
        records = (record for week in kept.values() for record in week)
        self.used = {(r.game, is_puzzle(r), read_code(r.code).number) for r in records if r.code}

    def unfilled(self, meeting: Meeting) -> list[Slot]:
        """What the programme wants beyond the deals that were recorded."""
        slots = self.left_over(meeting)
        if slots is None:
            folder = Path(self.out or "", str(meeting.date))
            logging.getLogger("cardprint").warning(
                Problem(
                    f"Week {meeting.week} keeps its recorded deals, "
                    "although the club file now asks for others. ",
                    Problem(f"To deal it afresh, delete the folder {folder}.", kind="deal-afresh"),
                )
            )
        return slots or []

    def left_over(self, meeting: Meeting) -> list[Slot] | None:
        """The slots that no recorded deal fills, or None if a recorded deal has no slot."""
        slots = list(meeting.slots)
        with at(f"Week {meeting.week}"):
            for record in self.kept.get(meeting.week, ()):
                slot = next((slot for slot in slots if self._fills(record, slot, meeting)), None)
                if slot is None:
                    return None
                slots.remove(slot)
        return slots

    def deal(self, place: tuple[Meeting, Slot]) -> Record:
        meeting, slot = place
        with at(f"Week {meeting.week}"):
            return self._dealt(slot, meeting, self.used)

    def _fills(self, record: Record, slot: Slot, meeting: Meeting) -> bool:
        asked = (slot.game, slot.is_puzzle, slot.day, slot.players, self.club.rules_at(meeting, slot.game))
        had = (record.game, is_puzzle(record), record.date, len(record.hands or ()) or 1, record.rules)
        if had != asked or slot.technique not in (None, record.technique):
            return False
        # Another level will do if it is the one that stands in for the slot's, which only dealing can tell.
        return record.level == slot.level or record.level == self._dealt(slot, meeting, used=()).level

    def _dealt(self, slot: Slot, meeting: Meeting, used: Collection[tuple[str, bool, int]]) -> Record:
        game = puzzle_named(slot.game) if slot.is_puzzle else game_named(slot.game)
        rules = self.club.rules_at(meeting, slot.game)

        def numbers(level: Level | None) -> Iterator[int]:
            dated = numbers_for(slot.day, self.club.name)(level)
            return (number for number in dated if (slot.game, slot.is_puzzle, number) not in used)

        if isinstance(game, Puzzle) and slot.technique and slot.level:
            technique = game.technique_named(slot.technique)
            level, turn = (
                slot.level.nearest(game.levels(technique, rules)),
                Stream(f"{slot.day}").below(TURNS),
            )
            record = game.select_for(level, technique, rules, numbers(level), turn)
        else:
            lessons = [technique for name, technique in meeting.lessons if name == slot.game]
            record = select_near(game, slot.level, rules, slot.players, numbers, lessons)
        return replace(record, date=slot.day)
