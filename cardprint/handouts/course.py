"""A course: a spread for each technique, a mixed review, answers and a page to tick off; and its card."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, islice, zip_longest

from cardprint.core.chance import Stream
from cardprint.core.errors import OutOfReachError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.games import AnyGame, game_named
from cardprint.handouts.questions import answer, answered, asked, fitting, worked
from cardprint.handouts.stationery import Stationery, suit_key, teaching_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.game import TURNS
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.technique import Question, Technique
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
from cardprint.page.text import Align, bare, spans

# One is worked on the page, and the others are practice.
EXERCISES = 5
# With every hand shown, a table game's puzzles are unlike its play, so they only round a lesson off.
TABLE_PUZZLES = 2
LEVELS_A_LESSON = 3
# Two pages of a table game's questions, and at least one for each lesson of any game.
REVIEW = 8
# As they were printed: for each question its heading, and then its paragraphs.
Answers = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Lesson:
    """`seed` also chooses the questions that it asks where it has too few `puzzles`. In a course, it
    gives the mixed review more questions, or the puzzle in `review`, if there is one. In a term, it
    keeps the answers to each sheet that was `printed`, since a later release may ask other questions."""

    game: str
    technique: str
    rules: HouseRules = field(hash=False)
    seed: str
    puzzles: tuple[Record, ...]
    review: tuple[Record, ...] = ()
    printed: Sequence[Answers] = field(default=(), hash=False)

    def to_json(self) -> str:
        return json.dumps(vars(self), default=lambda puzzle: json.loads(puzzle.to_json()))


def taught(game: AnyGame, rules: HouseRules) -> list[Technique]:
    return [technique for technique in game.techniques if technique.applies(rules)]


def lesson(game: AnyGame, technique: Technique, rules: HouseRules, seed: str) -> Lesson:
    return Lesson(game.name, technique.name, rules, seed, tuple(_puzzles(game, technique, rules, seed)))


def with_review(game: AnyGame, lesson: Lesson) -> Lesson:
    """A table game is reviewed by its questions, which are more like its play."""
    if not (puzzle := game.puzzle) or not lesson.puzzles or isinstance(game, TableGame):
        return lesson
    technique, purpose = game.technique_named(lesson.technique), f"review/{lesson.technique}/{lesson.seed}"
    level, turn = Level.MEDIUM.nearest(puzzle.levels(technique, lesson.rules)), Stream(purpose).below(TURNS)
    with suppress(OutOfReachError):
        record = puzzle.select_for(level, technique, lesson.rules, undated_numbers(purpose, 0), turn)
        return replace(lesson, review=(record,))
    return lesson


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
        self.lesson, self.game, self.rules, game = lesson, lesson.game, lesson.rules, game_named(lesson.game)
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

    def reviewed(self) -> list[Question]:
        """What it offers the mixed review: its puzzle, or else two questions."""
        game, numbers = game_named(self.game), undated_numbers(f"review/{self.lesson.seed}", 0)
        puzzles = [game.puzzle.question(record, self.say) for record in self.lesson.review if game.puzzle]
        questions = puzzles or islice(game.questions(self.technique, self.rules, numbers, self.say), 2)
        return [replace(each, technique=self.technique) for each in questions]

    @property
    def answer_words(self) -> Answers:
        return [
            [bare(block.text) for block in answer(each, n, self.say)]
            for n, each in enumerate(self.practice, 1)
        ]

    def earlier_answers(self) -> Iterator[Section]:
        """To the sheets that were printed for this lesson with other questions."""
        for answers in (each for each in self.lesson.printed if not same_questions(each, self.answer_words)):
            panels = (
                Panel((Heading((*spans(title),), 3), *(Paragraph((*spans(each),)) for each in paragraphs)))
                for title, *paragraphs in answers
            )
            lead = self.say.blocks("course.earlier_lead", count=len(answers))
            yield _titled(self.say, "course.earlier_title", *lead, *panels)

    def answers(self, first: int = 1) -> list[Block]:
        return [Heading(self.say("course.lesson_title")), *answered(self.practice, self.say, first)] * bool(
            self.practice
        )


def same_questions(one: Answers, other: Answers) -> bool:
    """By their letters and cards, which rewording leaves alone. A yes or no has cards only in its reasons."""

    def marks(answer: Sequence[str]) -> list[object]:
        heading, whole = (
            [span.card for span in spans(words) if span.card] for words in (answer[0], " ".join(answer))
        )
        return [re.findall(r"\(\w\)", answer[0]), heading or whole]

    return [*map(marks, one)] == [*map(marks, other)]


def answer_sheet(lessons: Sequence[LessonSheets], firsts: Sequence[int], *after: Block) -> Section:
    say = lessons[0].say
    blocks = (
        block for lesson, first in zip(lessons, firsts, strict=False) for block in lesson.answers(first)
    )
    return _titled(say, "course.answers_title", *blocks, *after)


def _review(lessons: Sequence[LessonSheets]) -> list[Question]:
    """In an order that says nothing of their lessons. One question alone would be no mixture."""
    in_turn = chain.from_iterable(zip_longest(*(lesson.reviewed() for lesson in lessons)))
    questions = [*filter(None, in_turn)][:REVIEW] * (len(lessons) > 1)
    return list(Stream(f"review/{lessons[0].lesson.seed}").shuffled(questions))


def _review_sheets(review: Sequence[Question], say: Wording, first: int) -> list[Section]:
    blocks = (*say.blocks("course.review_lead"), *asked(review, say, first))
    return [_titled(say, "course.review_title", *blocks)] if review else []


def course_documents(lessons: Sequence[LessonSheets], stationery: Stationery) -> dict[str, Document]:
    say = lessons[0].say.knowing(lessons=len(lessons))
    firsts = list(accumulate((len(lesson.practice) for lesson in lessons), initial=1))
    # In large print a lesson runs to several pages, so nothing is gained by starting it on the left.
    spreads = [
        replace(sheet, new_spread=sheet.listed and not stationery.style.large_print)
        for lesson, first in zip(lessons, firsts, strict=False)
        for sheet in lesson.sheets(first)
    ]
    review = _review(lessons)
    answers = [Heading(say("course.review_title")), *answered(review, say, firsts[-1])] if review else []
    sections = (
        stationery.cover(say("course.title"), say("course.subtitle"), say.emblem),
        replace(
            _titled(say, "course.welcome_title", *say.blocks("course.welcome"), Contents()), listed=False
        ),
        _titled(say, "course.rules_title", *_rules(game_named(lessons[0].game), lessons[0].rules, say)),
        *spreads,
        *_review_sheets(review, say, firsts[-1]),
        answer_sheet(lessons, firsts, *answers),
        _titled(say, "course.progress_title", *_progress(lessons, len(review), say)),
    )
    card = _pocket_card(lessons, say, stationery.logo) * CARDS_A_SHEET
    return {
        "booklet": stationery.document(say("course.title"), sections),
        "cards": stationery.document(say("course.card_title"), card, Binding.CARDS),
    }


def course_on_screen(lessons: Sequence[LessonSheets], stationery: Stationery) -> Document:
    """Each answer is under its question, and there is nothing to tick."""
    say = lessons[0].say.knowing(lessons=len(lessons))
    firsts = list(accumulate((len(lesson.practice) for lesson in lessons), initial=1))
    sections = (
        replace(_titled(say, "screen.course_title", *say.blocks("screen.course")), listed=False),
        _titled(say, "course.rules_title", *_rules(game_named(lessons[0].game), lessons[0].rules, say)),
        *(sheet for lesson, first in zip(lessons, firsts, strict=False) for sheet in lesson.sheets(first)),
        *_review_sheets(_review(lessons), say, firsts[-1]),
    )
    return stationery.document(say("course.title"), sections)


def _rules(game: AnyGame, rules: HouseRules, say: Wording) -> Iterator[Block]:
    say = say.knowing(fewest=game.players[0], most=game.players[-1])
    yield from (*say.blocks("rules.goal"), *say.blocks("rules.setup"))
    yield figure(say, game.illustrations(rules, say).setup, CARD_WIDTH, fill=True)
    yield from (*say.blocks("rules.play"), *say.blocks("rules.special_cards"), *say.blocks("rules.stuck"))


def _progress(lessons: Sequence[LessonSheets], reviewed: int, say: Wording) -> Iterator[Block]:
    titles = tuple(Cell(say(f"course.progress_{column}")) for column in PROGRESS)
    parts = [(lesson.say("course.lesson_title"), len(lesson.practice)) for lesson in lessons]
    rows = (
        (
            Cell(title, align=Align.LEFT),
            Cell(()),
            Cell(say("course.out_of", count=count), align=Align.RIGHT),
            Cell(()),
        )
        for title, count in parts + [(say("course.review_title"), reviewed)] * bool(reviewed)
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
