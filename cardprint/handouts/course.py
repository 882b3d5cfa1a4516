"""A course: a spread for each technique, a mixed review, answers and a page to tick off; and its card."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, islice, zip_longest

from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.games import AnyGame, game_named
from cardprint.handouts.questions import answer, answered, asked, fitting, worked
from cardprint.handouts.stationery import Stationery, suit_key, teaching_section, titled
from cardprint.handouts.wording import Wording
from cardprint.kinds.puzzle import unguessable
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
    Masthead,
    Panel,
    Paragraph,
    Section,
    Spring,
    WriteIn,
    figure,
)
from cardprint.page.text import Align, bare, spans

# One is worked on the page, and the others are practice, of which a page may hold only the first few.
EXERCISES = 5
TAUGHT, FIRST_PRACTICE, REVIEWED = slice(EXERCISES), slice(1, 4), slice(EXERCISES, None)
# With every hand shown, a table game's puzzles are unlike its play, so they only round a lesson off.
TABLE_PUZZLES = 2
LEVELS_A_LESSON = 3
# What each lesson offers the mixed review, and what that takes: one more if a page holds three.
OFFERED, REVIEW = 2, 8
# As they were printed: for each question its heading, and then its paragraphs.
Answers = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Lesson:
    """`seed` also chooses the questions that it asks where it has too few `puzzles`. In a course, it
    gives the mixed review more questions, or the puzzles in `review`, if there are any. In a term, it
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
    return Lesson(game.name, technique.name, rules, seed, _puzzles(game, technique, rules, seed, TAUGHT))


def with_review(game: AnyGame, lesson: Lesson) -> Lesson:
    technique = game.technique_named(lesson.technique)
    return replace(lesson, review=_puzzles(game, technique, lesson.rules, lesson.seed, REVIEWED))


def _puzzles(game: AnyGame, idea: Technique, rules: HouseRules, seed: str, part: slice) -> tuple[Record, ...]:
    """A part of a lesson's puzzles: from the technique's easiest level upwards, and then the review's."""
    if not (puzzle := game.puzzle) or not (offered := puzzle.levels(idea, rules)):
        return ()
    easiest, purpose = offered[:LEVELS_A_LESSON], f"{idea.name}/{seed}"
    levels = [easiest[index * len(easiest) // EXERCISES] for index in range(EXERCISES)]
    levels, practice = [*levels, *[Level.MEDIUM.nearest(offered)] * OFFERED], FIRST_PRACTICE
    if isinstance(game, TableGame):
        levels, practice = levels[:TABLE_PUZZLES], slice(None)
    stream = Stream(f"lesson/{purpose}")
    endings = unguessable([puzzle.fitting(level, idea, rules) for level in levels], practice, stream)
    records = [
        puzzle.select_for(levels[index], idea, rules, undated_numbers(purpose, index), endings[index])
        for index in range(len(levels))[part]
    ]
    records[practice] = puzzle.as_set(records[practice], stream)
    return tuple(records)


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
        example = [Heading(say("course.worked_title")), worked(self.example, say)] if self.example else []
        head = Masthead(say(self.technique.title), badge=say("course.badge"))
        yield teaching_section(say, say("course.lesson_title"), head, idea, picture, *example)
        head = Masthead(say("course.practice_title"), say(self.technique.title), say("course.badge"))
        lead = say.blocks("course.practice_lead", count=len(self.practice))
        room = asked(self.practice, say, first) if self.practice else (Spring(lined=True),)
        yield replace(teaching_section(say, say("course.practice_title"), head, *lead, *room), listed=False)

    def reviewed(self) -> list[Question]:
        """What it offers the mixed review: its puzzles, or else questions, which are more like play."""
        game, numbers = game_named(self.game), undated_numbers(f"review/{self.lesson.seed}", 0)
        puzzles = [game.puzzle.question(record, self.say) for record in self.lesson.review if game.puzzle]
        questions = puzzles or islice(game.questions(self.technique, self.rules, numbers, self.say), OFFERED)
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
            yield titled(self.say, "course.earlier_title", *lead, *panels)

    def answers(self, first: int = 1) -> list[Block]:
        return _answers(self.say, "course.lesson_title", self.practice, first)


def same_questions(one: Answers, other: Answers) -> bool:
    """By their letters and cards, which rewording leaves alone. A yes or no has cards only in its reasons."""

    def marks(answer: Sequence[str]) -> list[object]:
        heading, whole = (
            [span.card for span in spans(words) if span.card] for words in (answer[0], " ".join(answer))
        )
        return [re.findall(r"\(\w\)", answer[0]), heading or whole]

    return [*map(marks, one)] == [*map(marks, other)]


def answer_sheet(lesson: LessonSheets) -> Section:
    return titled(lesson.say, "course.answers_title", *lesson.answers())


class Course:
    def __init__(self, lessons: Sequence[LessonSheets], stationery: Stationery) -> None:
        self.lessons, self.stationery = lessons, stationery
        self.say = lessons[0].say.knowing(lessons=len(lessons))
        # The questions are numbered straight through.
        *self.firsts, self.first_reviewed = accumulate((len(each.practice) for each in lessons), initial=1)
        # One question alone would be no mixture, and their order says nothing of their lessons.
        turns = zip_longest(*(lesson.reviewed() for lesson in reversed(lessons)))
        offered = [*filter(None, chain.from_iterable(turns))] if len(lessons) > 1 else []
        review = offered[: REVIEW + (len(fitting(offered[:1] * REVIEW)) == 3)]
        self.review = Stream(f"review/{lessons[0].lesson.seed}").shuffled(review)

    def documents(self) -> dict[str, Document]:
        say, stationery = self.say, self.stationery
        answers = [*chain.from_iterable(map(LessonSheets.answers, self.lessons, self.firsts))]
        answers += _answers(say, "course.review_title", self.review, self.first_reviewed)
        sections = (
            stationery.cover(say("course.title"), say("course.subtitle"), say.emblem),
            titled(say, "course.welcome_title", *say.blocks("course.welcome"), Contents(), listed=False),
            *self._teaching(),
            titled(say, "course.answers_title", *answers),
            titled(say, "course.progress_title", *self._progress()),
        )
        return {
            "booklet": stationery.document(say("course.title"), sections),
            "cards": stationery.document(
                say("course.card_title"), self._card() * CARDS_A_SHEET, Binding.CARDS
            ),
        }

    def on_screen(self) -> Document:
        """Each answer is under its question, and there is nothing to tick."""
        welcome = titled(self.say, "screen.course_title", *self.say.blocks("screen.course"), listed=False)
        return self.stationery.document(self.say("course.title"), (welcome, *self._teaching()))

    def _teaching(self) -> Iterator[Section]:
        say = self.say
        yield titled(say, "course.rules_title", *_rules(self.lessons[0], say))
        for sheet in chain.from_iterable(map(LessonSheets.sheets, self.lessons, self.firsts)):
            # In large print a lesson runs to several pages, so nothing is gained by starting it on the left.
            yield replace(sheet, new_spread=sheet.listed and not self.stationery.style.large_print)
        if self.review:
            questions = asked(self.review, say, self.first_reviewed)
            yield titled(say, "course.review_title", *say.blocks("course.review_lead"), *questions)

    def _progress(self) -> Iterator[Block]:
        say, blank = self.say, Cell(())
        titles = tuple(Cell(say(f"course.progress_{column}")) for column in PROGRESS)
        parts = [(lesson.say("course.lesson_title"), len(lesson.practice)) for lesson in self.lessons]
        parts += [(say("course.review_title"), len(self.review))] if self.review else []
        rows = []
        for title, count in parts:
            right = Cell(say("course.out_of", count=count), align=Align.RIGHT)
            rows.append((Cell(title, align=Align.LEFT), blank, right, blank))
        yield WriteIn((say("deal.name"),))
        yield from say.blocks("course.progress_lead")
        yield Grid((titles,), tuple((row,) for row in rows), (3.4, 1, 1.2, 1.2), heavy=(1,))
        yield from say.blocks("course.what_next")
        yield Spring(lined=True)

    def _card(self) -> tuple[Section, Section]:
        say, techniques = self.say, [lesson.technique for lesson in self.lessons]
        entries = tuple(say("techniques.entry", title=each.title, idea=each.idea) for each in techniques)
        half, title = len(entries) // 2, say("course.card_title")
        picture = figure(
            say, techniques[0].illustration(self.lessons[0].rules, say).picture, CARD_WIDTH, fill=True
        )
        front = (Masthead(title), Listing(entries[:half], 1), Spring(), picture)
        return (
            Section(
                front, None, bare(title), key=suit_key(say), emblem=say.emblem, logo=self.stationery.logo
            ),
            Section((Listing(entries[half:], half + 1),), None, bare(title), listed=False),
        )


def _rules(lesson: LessonSheets, say: Wording) -> Iterator[Block]:
    game, rules = game_named(lesson.game), lesson.rules
    say = say.knowing(fewest=game.players[0], most=game.players[-1])
    yield from (*say.blocks("rules.goal"), *say.blocks("rules.setup"))
    yield figure(say, game.illustrations(rules, say).setup, CARD_WIDTH, fill=True)
    yield from (*say.blocks("rules.play"), *say.blocks("rules.special_cards"), *say.blocks("rules.stuck"))


def _answers(say: Wording, title: str, questions: Sequence[Question], first: int) -> list[Block]:
    return [Heading(say(title)), *answered(questions, say, first)] if questions else []
