"""What a meeting holds, and the sheets that its files are made from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games import game_for, game_named, is_puzzle
from cardprint.handouts.booklet import Dealt
from cardprint.handouts.course import Lesson, LessonSheets, answer_sheet
from cardprint.handouts.deals import batch_parts, batches, deal_sheet
from cardprint.handouts.pads import Pads
from cardprint.handouts.rules import RuleSheets
from cardprint.handouts.stationery import Made, Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Section
from cardprint.page.text import bare
from cardprint.render.pdf.file import count_pages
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
    def topics(self) -> dict[str, Topic]:
        """Each game's part in the plan for the hour."""
        topics, meeting = {}, self.meeting
        for name in dict.fromkeys((*meeting.games, *self.games)):
            deals, puzzles = (self.kinds.get((name, of_puzzles), ()) for of_puzzles in (False, True))
            topics[name] = Topic(
                game_named(name),
                self.games.get(name) or self.club.rules_at(meeting, name),
                is_new=name in self.new_games or name in meeting.rule_sheets,
                lessons=tuple(lesson.technique for lesson in self.lessons if lesson.game == name),
                puzzles=len(puzzles),
                deals=len(deals),
                seats=len(deals[0].hands or ()) if deals else 0,
                contest=meeting.contest if meeting.contest and meeting.contest.game == name else None,
                pairs=self.club.pairs,
            )
        return topics

    @cached_property
    def table_count(self) -> int:
        """The most tables that any game needs in the plan for the hour. Patience needs none."""
        topics = (replace(self.topics[game], seats=seats, contest=None) for game, seats in self.tables)
        return max((len(seating(topic, self.club.members).tables) for topic in topics), default=0)

    @cached_property
    def kinds(self) -> dict[tuple[str, bool], list[Record]]:
        """The records, by their game and by whether they are puzzles."""
        kinds: dict[tuple[str, bool], list[Record]] = {}
        for record in self.records:
            kinds.setdefault((record.game, is_puzzle(record)), []).append(record)
        return kinds

    @cached_property
    def to_set_up(self) -> list[Record]:
        """Nobody stacks a deck for a deal that is played in pencil, unless the club wants every page."""
        return [record for record in self.records if self.club.full_sets or not game_for(record).pencil_alone]

    @cached_property
    def patiences(self) -> list[str]:
        """The game of each patience deal."""
        return [record.game for record in self.records if isinstance(game_for(record), Patience)]

    @property
    def is_in_pairs(self) -> bool:
        return self.club.pairs and bool(self.patiences)

    @property
    def may_share_sides(self) -> bool:
        return len(self.patiences) > len(set(self.patiences))

    def edition(self, stationery: Stationery) -> "Edition":
        lessons = tuple((lesson.game, lesson.technique) for lesson in self.lessons)
        several = (kind for kind in self.kinds.values() if len(kind) > 1)
        places = {record: place for kind in several for place, record in enumerate(kind, 1)}
        own = replace(stationery, both_sides=True, lessons=lessons, meeting=self.meeting.date, places=places)
        return Edition(self, own)


def is_for_a_table(record: Record) -> bool:
    return isinstance(game_for(record), TableGame)


@dataclass(frozen=True)
class Edition:
    """A week's sheets in one size of print, each made once.
    Large print has the same matter as its `standard` edition, and a translation as its `original`."""

    week: Week
    stationery: Stationery
    standard: "Edition | None" = None
    original: "Edition | None" = None

    def translated(self, make: Callable[["Edition"], Made]) -> Made:
        """For one file, which is wholly in one language."""
        return self.stationery.translated(lambda own: make(self if own is self.stationery else self._in(own)))

    def _in(self, language: Stationery) -> "Edition":
        stationery = replace(self.stationery, templates=language.templates, translation=None)
        standard = self.standard and self.standard._in(language)
        return Edition(self.week, stationery, standard, self)

    def sides(self, deal: Dealt) -> list[Section]:
        """Its deal sheet, and any back that it has."""
        return deal_sheet(deal.record, self.stationery) if self.original else deal.parts["deals"]

    @cached_property
    def say(self) -> Wording:
        meeting, voice = self.week.meeting, self.stationery.voice
        games = [voice(game_named(game), rules).shared["game"] for game, rules in self.week.games.items()]
        return self.stationery.common_voice().knowing(week=meeting.week, date=meeting.date, games=games)

    @cached_property
    def deals(self) -> list[Dealt]:
        """The sheets of each deal, or of each batch of puzzles, after its first record."""
        if self.original:
            return self.original.deals
        return [Dealt(batch[0], batch_parts(batch, self.stationery)) for batch in batches(self.week.records)]

    @property
    def own_deals(self) -> list[Dealt]:
        """Those that a member has, rather than a table."""
        return [deal for deal in self.deals if not is_for_a_table(deal.record)]

    @cached_property
    def lessons(self) -> list[LessonSheets]:
        return [LessonSheets(lesson, self.stationery) for lesson in self.week.lessons]

    @cached_property
    def solutions(self) -> list[Section]:
        answers = (answer_sheet(lesson) for lesson in self.lessons if lesson.practice)
        earlier = (sheet for lesson in self.lessons for sheet in lesson.earlier_answers())
        return [*(side for _, parts in self.deals for side in parts.get("solutions", ())), *answers, *earlier]

    @cached_property
    def score_sheets(self) -> list[Section]:
        return [self._pad(game, seats) for game, seats in self.week.tables]

    def logs(self) -> list[Section]:
        return [self._pad(game, 0) for game in dict.fromkeys(self.week.patiences)]

    def rule_sheets(self, games: Iterable[str]) -> list[Section]:
        sheets = (self._rules(game).sheet() for game in games)
        return [replace(sheet, title=bare(self.say("term.rules", game=sheet.title))) for sheet in sheets]

    def rules_for_members(self) -> list[Section]:
        return [
            self._card(game) if game in self.taught_by_card else self.rule_sheets([game])[0]
            for game in self.week.new_games
        ]

    @cached_property
    def taught_by_card(self) -> Collection[str]:
        """The new games whose card fits on a side. A club that asks for the sheet, or that may have
        reworded it, gets the sheet."""
        if self.standard:
            return self.standard.taught_by_card
        asked = self.week.new_games if self.stationery.style.templates else self.week.meeting.rule_sheets
        cards = [game for game in self.week.new_games if game not in asked and self.fits(self._card(game))]
        # A deal with a back begins a sheet. An odd card would leave a side empty, which a rule sheet uses.
        has_back = any(len(parts["deals"]) > 1 for _, parts in self.own_deals)
        return cards[1:] if has_back and len(cards) % 2 else cards

    def fits(self, section: Section) -> bool:
        """On one side. A picture may also be too wide for its frame."""
        try:
            return self.pages(section) == 1
        except CardprintError:
            return False

    def pages(self, *sections: Section) -> int:
        return count_pages(self.stationery.document((), sections), self.stationery.style)

    def _rules(self, game: str) -> RuleSheets:
        return RuleSheets(game_named(game), self.week.games[game], self.stationery)

    def _card(self, game: str) -> Section:
        rules = self._rules(game)
        return rules.card_as_page(self.say("term.rules", game=rules.say.shared["game"]))

    def _pad(self, game: str, seats: int) -> Section:
        pads = Pads(game_named(game), self.week.games[game], [""] * seats, self.stationery)
        return pads.blank(self.say("term.pad_title"))
