"""The record in a week's folder: which week it is, what was dealt and set for it, and what was written."""

import datetime
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal

from cardprint.clubfile.club import Club, Meeting, Slot
from cardprint.core.records import Record
from cardprint.deals.checking import stored_record
from cardprint.games import game_named
from cardprint.handouts.course import Answers, Lesson, same_questions

WEEK_RECORD, DEALS, LEADER, PRINT_LIST = ".week.json", "deals.jsonl", "leader.pdf", "print.csv"
PRINT_ALL, NIGHT_WORKBOOK = "print-all.pdf", "night-scores.xlsx"
# The folder of the last week's solutions has a record too, under this number.
CLOSING = 0
# What a week of the programme holds. Each item is a game, what is done with it, and the particulars.
Holds = tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Term:
    """A club file's term, as it stood when its folders were last put in order."""

    club_file: str
    club: str
    starts: datetime.date
    ends: datetime.date
    programme: tuple[Holds, ...]


@dataclass(frozen=True, kw_only=True)
class WeekRecord:
    """docs/formats.md describes each field."""

    format: Literal[1] = 1
    name: str
    week: int
    standing: Literal["in the programme", "taken out", "dealt afresh"] = "in the programme"
    seed: str
    files: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    levels: dict[str, str] = field(default_factory=dict)
    deals: tuple[dict[str, Any], ...] = ()
    lessons: tuple[dict[str, Any], ...] = ()
    term: Term
    before: "WeekRecord | None" = None

    @property
    def holds(self) -> Holds:
        return self.term.programme[self.week - 1]

    def read_deals(self) -> list[Record]:
        return [*map(stored_record, self.deals)]

    def read_lessons(self) -> list[Lesson]:
        lessons = []
        for own in self.lessons:
            game, puzzles = game_named(own["game"]), tuple(map(stored_record, own["puzzles"]))
            rules, printed = game.house_rules(own["rules"]), own.get("printed", ())
            lessons.append(
                Lesson(own["game"], own["technique"], rules, own["seed"], puzzles, printed=printed)
            )
        return lessons

    def having_printed(self, answers: Sequence[Answers]) -> "WeekRecord":
        """With the answers to each of its lessons, unless it has them already."""
        lessons = []
        for own, new in zip(self.read_lessons(), answers, strict=True):
            is_known = any(same_questions(new, old) for old in own.printed)
            lessons.append(own if is_known else replace(own, printed=[*own.printed, new]))
        return self.having(lessons=lessons)

    def on(self, meeting: Meeting) -> "WeekRecord":
        """As that week. Its first deal is dated for the meeting, and the others keep their distance."""
        days = [datetime.date.fromisoformat(deal.get("date") or str(meeting.date)) for deal in self.deals]
        dates = (str(meeting.date + (day - min(days))) for day in days)
        deals = tuple({**deal, "date": date} for deal, date in zip(self.deals, dates, strict=True))
        return replace(self, week=meeting.week, deals=deals)

    def having(self, deals: Iterable[Record] = (), lessons: Iterable[Lesson] | None = None) -> "WeekRecord":
        """With these deals as well as its own, and with these lessons in place of its own."""
        taught = self.lessons if lessons is None else [json.loads(lesson.to_json()) for lesson in lessons]
        dealt = (json.loads(deal.to_json()) for deal in deals)
        return replace(self, deals=(*self.deals, *dealt), lessons=tuple(taught))

    def answering(self, before: "WeekRecord | None") -> "WeekRecord":
        """With a copy of what its `last-week.pdf` answers, in case that week's folder is tidied away."""
        return replace(self, before=before and replace(before, files={}, settings={}, before=None))


def term_of(club: Club) -> Term:
    first, last = club.meetings[0].date, club.meetings[-1].date
    return Term(club.file, club.name, club.starts or first, last, tuple(map(holds_of, club.meetings)))


def holds_of(meeting: Meeting) -> Holds:
    items = [
        *((s.game, "puzzle" if s.is_puzzle else "deal", _particulars(s)) for s in meeting.slots),
        *((game, f"lesson {technique}", "") for game, technique in meeting.lessons),
        *((game, "rule sheet", "") for game in meeting.rule_sheets),
        *((game, "shuffled", "") for game in meeting.shuffled),
        *((game, "rules", json.dumps(own, sort_keys=True)) for game, own in meeting.own_rules.items()),
    ]
    if night := meeting.contest:
        items.append((night.game, "night", f"{night.rounds} rounds, {night.hands} hands, {night.deals} set"))
    return tuple(sorted(items))


def _particulars(slot: Slot) -> str:
    return " ".join(filter(None, (level_asked(slot), slot.technique, f"for {slot.players}")))


def level_asked(slot: Slot) -> str:
    """Nothing if the level only follows from the week's number, which changes when the week is moved."""
    return str(slot.level) if slot.level and slot.names_level else ""


def closing_folder(club: Club) -> str:
    return f"end-of-term-from-{club.meetings[0].date}"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()
