"""A course: a spread for each technique, then the answers and a page to tick off; and its pocket card."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice

from cardprint.core.chance import Stream
from cardprint.core.errors import OutOfReachError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.games import AnyGame, game_named
from cardprint.handouts.questions import answered, asked, fitting, worked
from cardprint.handouts.stationery import Stationery, suit_key, teaching_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.game import TURNS
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.technique import Technique
from cardprint.page.document import (
    Binding,
    Block,
    Cell,
    Contents,
    Document,
    Frame,
    Grid,
    Heading,
    Listing,
    Logo,
    Masthead,
    Panel,
    Paragraph,
    Section,
    Spring,
    WriteIn,
    figure,
)
from cardprint.page.text import Align, bare

# One is worked on the page, and the others are practice.
EXERCISES = 5
# With every hand shown, a table game's puzzles are unlike its play, so they only round a lesson off.
TABLE_PUZZLES = 2
LEVELS_A_LESSON = 3


@dataclass(frozen=True)
class Lesson:
    """`seed` also chooses the questions that it asks where it has too few `puzzles`."""

    game: str
    technique: str
    rules: HouseRules = field(hash=False)
    seed: str
    puzzles: tuple[Record, ...]

    def to_json(self) -> str:
        puzzles = [json.loads(puzzle.to_json()) for puzzle in self.puzzles]
        return json.dumps({**vars(self), "puzzles": puzzles})


def taught(game: AnyGame, rules: HouseRules) -> list[Technique]:
    return [technique for technique in game.techniques if technique.applies(rules)]


def lesson(game: AnyGame, technique: Technique, rules: HouseRules, seed: str) -> Lesson:
    return Lesson(game.name, technique.name, rules, seed, tuple(_puzzles(game, technique, rules, seed)))


def _puzzles(game: AnyGame, technique: Technique, rules: HouseRules, seed: str) -> list[Record]:
    """From the easiest level that the technique has, upwards."""
    if not (puzzle := game.puzzle) or not (levels := puzzle.levels(technique, rules)[:LEVELS_A_LESSON]):
        return []
    count, purpose = TABLE_PUZZLES if isinstance(game, TableGame) else EXERCISES, f"{technique.name}/{seed}"
    first = (stream := Stream(purpose)).below(TURNS)
    turns, found = stream.shuffled(range(first, first + count)), {}

    def select(index: int, attempt: int = 0) -> Record:
        level, numbers = (
            levels[index * len(levels) // EXERCISES],
            undated_numbers(purpose, index + attempt * count),
        )
        return puzzle.select_for(level, technique, rules, numbers, turns[index] + attempt * TURNS)

    for index in range(count):
        with suppress(OutOfReachError):
            found[index] = select(index)
    records = puzzle.varied([*found.values()], lambda place, attempt: select([*found][place], attempt))
    return puzzle.as_set(records, Stream(f"letters/{purpose}"))


CARD_WIDTH, IDEA_SCALE, CARDS_A_SHEET = 46, 1.15, 4
PROGRESS = ("lesson", "read", "right", "used")


class LessonSheets:
    def __init__(self, lesson: Lesson, stationery: Stationery) -> None:
        self.game, self.rules, game = lesson.game, lesson.rules, game_named(lesson.game)
        techniques = taught(game, lesson.rules)
        self.technique = next(each for each in techniques if each.name == lesson.technique)
        self.say = say = stationery.voice(game, lesson.rules).knowing(
            lesson=techniques.index(self.technique) + 1, technique=self.technique.title
        )
        questions = game.questions(self.technique, lesson.rules, undated_numbers(lesson.seed, 0), say)
        exercises = [
            *islice(questions, EXERCISES - len(lesson.puzzles)),
            *(game.puzzle.question(record, say) for record in lesson.puzzles if game.puzzle),
        ]
        # Its technique is the page's title.
        exercises = [replace(each, technique=None) for each in exercises]
        self.example, self.practice = next(iter(exercises), None), fitting(exercises[1:])

    def sheets(self, first: int = 1) -> Iterator[Section]:
        """The idea, and then the practice, numbered from `first`."""
        say, shown = self.say, self.technique.illustration(self.rules, self.say)
        caveat = say.blocks("course.composed_only") if self.technique.composed_only else ()
        idea = Panel((Paragraph(say(self.technique.idea), scale=IDEA_SCALE), *caveat), Frame.BOX)
        picture = Panel((figure(say, shown.picture, CARD_WIDTH), Paragraph(say(shown.caption))))
        example = [Heading(say("course.worked_title")), *worked(self.example, say)] if self.example else []
        head = Masthead(say(self.technique.title), badge=say("course.badge"))
        yield teaching_section(say, say("course.lesson_title"), head, idea, picture, *example)
        head = Masthead(say("course.practice_title"), say(self.technique.title), say("course.badge"))
        lead = say.blocks("course.practice_lead", count=len(self.practice))
        room = asked(self.practice, say, first) if self.practice else (Spring(lined=True),)
        yield replace(teaching_section(say, say("course.practice_title"), head, *lead, *room), listed=False)

    def answers(self, first: int = 1) -> list[Block]:
        return [Heading(self.say("course.lesson_title")), *answered(self.practice, self.say, first)] * bool(
            self.practice
        )


def answer_sheet(lessons: Sequence[LessonSheets], firsts: Sequence[int]) -> Section:
    say = lessons[0].say
    blocks = (
        block for lesson, first in zip(lessons, firsts, strict=False) for block in lesson.answers(first)
    )
    return _titled(say, "course.answers_title", *blocks)


def course_documents(lessons: Sequence[LessonSheets], stationery: Stationery) -> dict[str, Document]:
    say = lessons[0].say.knowing(lessons=len(lessons))
    firsts = list(accumulate((len(lesson.practice) for lesson in lessons), initial=1))
    # In large print a lesson runs to several pages, so nothing is gained by starting it on the left.
    spreads = [
        replace(sheet, new_spread=sheet.listed and not stationery.style.large_print)
        for lesson, first in zip(lessons, firsts, strict=False)
        for sheet in lesson.sheets(first)
    ]
    sections = (
        stationery.cover(say("course.title"), say("course.subtitle"), say.emblem),
        replace(
            _titled(say, "course.welcome_title", *say.blocks("course.welcome"), Contents()), listed=False
        ),
        _titled(say, "course.rules_title", *_rules(game_named(lessons[0].game), lessons[0].rules, say)),
        *spreads,
        answer_sheet(lessons, firsts),
        _titled(say, "course.progress_title", *_progress(lessons, say)),
    )
    card = _pocket_card(lessons, say, stationery.logo) * CARDS_A_SHEET
    return {
        "booklet": stationery.document(say("course.title"), sections),
        "cards": stationery.document(say("course.card_title"), card, Binding.CARDS),
    }


def course_on_screen(lessons: Sequence[LessonSheets], stationery: Stationery) -> Document:
    """Each answer is under its question, and there is nothing to tick."""
    say = lessons[0].say.knowing(lessons=len(lessons))
    firsts = accumulate((len(lesson.practice) for lesson in lessons), initial=1)
    sections = (
        replace(_titled(say, "screen.course_title", *say.blocks("screen.course")), listed=False),
        _titled(say, "course.rules_title", *_rules(game_named(lessons[0].game), lessons[0].rules, say)),
        *(sheet for lesson, first in zip(lessons, firsts, strict=False) for sheet in lesson.sheets(first)),
    )
    return stationery.document(say("course.title"), sections)


def _rules(game: AnyGame, rules: HouseRules, say: Wording) -> Iterator[Block]:
    say = say.knowing(fewest=game.players[0], most=game.players[-1])
    yield from (*say.blocks("rules.goal"), *say.blocks("rules.setup"))
    yield figure(say, game.illustrations(rules, say).setup, CARD_WIDTH, fill=True)
    yield from (*say.blocks("rules.play"), *say.blocks("rules.special_cards"), *say.blocks("rules.stuck"))


def _progress(lessons: Sequence[LessonSheets], say: Wording) -> Iterator[Block]:
    titles = tuple(Cell(say(f"course.progress_{column}")) for column in PROGRESS)
    rows = (
        (
            Cell(lesson.say("course.lesson_title"), align=Align.LEFT),
            Cell(()),
            Cell(say("course.out_of", count=len(lesson.practice)), align=Align.RIGHT),
            Cell(()),
        )
        for lesson in lessons
    )
    yield WriteIn((say("deal.name"),))
    yield from say.blocks("course.progress_lead")
    yield Grid((titles,), tuple((row,) for row in rows), (3.4, 1, 1.2, 1.2), heavy=(1,))
    yield from say.blocks("course.what_next")
    yield Spring(lined=True)


def _pocket_card(lessons: Sequence[LessonSheets], say: Wording, logo: Logo | None) -> tuple[Section, Section]:
    entries = [
        say("techniques.entry", title=each.technique.title, idea=each.technique.idea) for each in lessons
    ]
    half, title = len(entries) // 2, say("course.card_title")
    front = (
        Masthead(title),
        Listing(tuple(entries[:half]), 1),
        Spring(),
        figure(say, lessons[0].technique.illustration(lessons[0].rules, say).picture, CARD_WIDTH, fill=True),
    )
    back = (Listing(tuple(entries[half:]), half + 1),)
    return (
        Section(front, None, bare(title), key=suit_key(say), emblem=say.emblem, logo=logo),
        Section(back, None, bare(title), listed=False),
    )


def _titled(say: Wording, title: str, *blocks: Block) -> Section:
    return teaching_section(say, say(title), Masthead(say(title)), *blocks)
