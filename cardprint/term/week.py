"""What a meeting holds, and the sheets that its files are made from."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games import game_for, game_named
from cardprint.handouts.booklet import Dealt
from cardprint.handouts.course import Lesson, LessonSheets, answer_sheet
from cardprint.handouts.deals import batch_parts, batches
from cardprint.handouts.pads import Pads
from cardprint.handouts.rules import RuleSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Document, Section
from cardprint.page.text import bare
from cardprint.term.hour import Topic, seating
from cardprint.term.week_record import WeekRecord


@dataclass(frozen=True)
class Week:
    club: Club
    meeting: Meeting
    records: Sequence[Record]
    lessons: Sequence[Lesson]
    record: WeekRecord

    @property
    def name(self) -> str:
        """No week of any term shares it, and it never changes, so a printed QR code stays good."""
        return self.record.name

    @cached_property
    def games(self) -> dict[str, HouseRules]:
        """Deals that were kept are played by their own rules, whatever the programme has become."""
        meeting = self.meeting
        undealt = replace(meeting, slots=()).games
        dealt = {record.game: record.rules for record in self.records}
        return dealt | {game: self.club.rules_at(meeting, game) for game in undealt if game not in dealt}

    @cached_property
    def new_games(self) -> Collection[str]:
        """The games whose rules are handed out: the programme asks for that, or has never had these rules."""
        earlier = [each for each in self.club.meetings if each.week < self.meeting.week]
        met = [(game, self.club.rules_at(each, game)) for each in earlier for game in each.games]
        asked = self.meeting.rule_sheets
        return [game for game, rules in self.games.items() if game in asked or (game, rules) not in met]

    @cached_property
    def tables(self) -> list[tuple[str, int]]:
        """Each game that is played at tables, with its seats. A club night has sheets of its own."""
        dealt = {(r.game, len(r.hands or ())): None for r in self.records if is_for_a_table(r)}
        done = {record.game for record in self.records} | {(night := self.meeting.contest) and night.game}
        shuffled = (game_named(name) for name in self.games if name not in done)
        return [
            *dealt,
            *((game.name, game.usual_players) for game in shuffled if isinstance(game, TableGame)),
        ]

    @cached_property
    def table_count(self) -> int:
        """The most tables that any game needs in the plan for the hour. Patience needs none."""
        dealt = {record.game for record in self.records if is_for_a_table(record)}
        topics = (
            Topic(game_named(game), self.games[game], deals=game in dealt, seats=seats)
            for game, seats in self.tables
        )
        return max((len(seating(topic, self.club.members).tables) for topic in topics), default=0)

    @cached_property
    def may_share_sides(self) -> bool:
        games = [record.game for record in self.records if isinstance(game_for(record), Patience)]
        return len(games) > len(set(games))


def sheets(pages: int) -> int:
    """The sheets of paper that these pages take, printed on both sides."""
    return -(-pages // 2)


def is_for_a_table(record: Record) -> bool:
    return isinstance(game_for(record), TableGame)


@dataclass(frozen=True)
class Edition:
    """A week's sheets in one size of print, each made once. `count_pages` tells what fits on a side."""

    week: Week
    stationery: Stationery
    count_pages: Callable[[Document], int]

    @cached_property
    def say(self) -> Wording:
        week, voice = self.week, self.stationery.voice
        games = [voice(game_named(game), rules).shared["game"] for game, rules in week.games.items()]
        return self.stationery.common_voice().knowing(
            week=week.meeting.week, date=week.meeting.date, games=games
        )

    @cached_property
    def deals(self) -> list[Dealt]:
        """The sheets of each deal, or of each batch of puzzles, after its first record."""
        return [Dealt(batch[0], batch_parts(batch, self.stationery)) for batch in batches(self.week.records)]

    @cached_property
    def lessons(self) -> list[LessonSheets]:
        return [LessonSheets(lesson, self.stationery) for lesson in self.week.lessons]

    @cached_property
    def solutions(self) -> list[Section]:
        answers = (answer_sheet([lesson], [1]) for lesson in self.lessons if lesson.practice)
        return [*self.part("solutions"), *answers]

    @cached_property
    def score_sheets(self) -> list[Section]:
        return [self._pad(game, seats) for game, seats in self.week.tables]

    def logs(self) -> list[Section]:
        dealt = dict.fromkeys(r.game for r in self.week.records if isinstance(game_for(r), Patience))
        return [self._pad(game, 0) for game in dealt]

    def rule_sheets(self) -> list[Section]:
        sheets = (
            RuleSheets(game_named(game), self.week.games[game], self.stationery).sheet()
            for game in self.week.new_games
        )
        return [replace(sheet, title=bare(self.say("term.rules", game=sheet.title))) for sheet in sheets]

    def part(self, name: str) -> list[Section]:
        return [section for _, parts in self.deals for section in parts.get(name, ())]

    def pages(self, *sections: Section) -> int:
        return self.count_pages(self.stationery.document((), sections))

    def _pad(self, game: str, seats: int) -> Section:
        pads = Pads(game_named(game), self.week.games[game], [""] * seats, self.stationery)
        return pads.blank(self.say("term.pad_title"))
