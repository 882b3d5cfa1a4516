"""Pencil questions, several to a page, with their answers apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardprint.core.records import Record
from cardprint.handouts.stationery import Stationery, teaching_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.puzzle import AnyPatiencePuzzle
from cardprint.kinds.technique import Question
from cardprint.page.document import (
    Block,
    Columns,
    Heading,
    Masthead,
    Panel,
    Paragraph,
    Part,
    Section,
    Tiles,
    figure,
)
from cardprint.page.text import Phrase, bare, phrase

# In points: the widest picture that can stand beside another.
WIDEST_ABREAST = 262
# For guessing what fits: a page's room and a line of text in points, and how far a picture can shrink.
PAGE, LINE, TIGHTEST = 625, 15, 0.75
LINES_ALONE, LINES_ABREAST = 5, 7
# A narrow picture is drawn this much larger where its page has room.
ENLARGED = 1.25
# In characters: half a page's line, and a choice's letter with the gap before it.
LINE_LENGTH, LETTER_LENGTH = 42, 7


def asked(questions: Sequence[Question], say: Wording, first: int = 1) -> Iterator[Block]:
    """Numbered from `first`."""
    for abreast, group in groupby(enumerate(questions, first), lambda pair: _is_narrow(pair[1])):
        cells = tuple(tuple(_numbered(question, number, say)) for number, question in group)
        yield from (Tiles(cells, 2, 1),) if abreast and len(cells) > 1 else map(Panel, cells)


def answered(questions: Sequence[Question], say: Wording, first: int = 1) -> Iterator[Block]:
    return (Panel(answer(question, number, say)) for number, question in enumerate(questions, first))


def answer(question: Question, number: int, say: Wording) -> tuple[Heading | Paragraph, ...]:
    letter, choice = _letter(question.answer), question.choices[question.answer]
    title = say("pencil.answer_title", number=number, letter=letter, choice=choice)
    return Heading(title, 3), Paragraph(say(question.reasons[question.answer])), *_afterwards(question, say)


def worked(question: Question, say: Wording) -> Block:
    """With its answer, as an example. The words are no use with their picture overleaf."""
    picture, choices = _question(question, say)
    words = (choices, *_explained(question, say))
    if _is_narrow(question):
        return Columns(((picture,), words), (1, 1), stacks=True)
    return Panel((picture, *words))


def fitting(questions: Sequence[Question]) -> Sequence[Question]:
    """As many as should go on one page, and at least two."""

    def height(some: Sequence[Question]) -> float:
        total = 0.0
        for abreast, group in groupby(some, _is_narrow):
            words = LINE * (LINES_ABREAST if abreast else LINES_ALONE)
            heights = [each.picture.height * _card_width(each) * TIGHTEST + words for each in group]
            total += sum(max(heights[n : n + 1 + abreast]) for n in range(0, len(heights), 1 + abreast))
        return total

    return next(
        (questions[:n] for n in range(len(questions), 2, -1) if height(questions[:n]) <= PAGE), questions[:2]
    )


def puzzle_parts(
    puzzle: AnyPatiencePuzzle, records: Sequence[Record], stationery: Stationery
) -> dict[str, list[Section]]:
    """For puzzles of one game, under the same house rules. Each has its own code, so the footer has none."""
    date = stationery.meeting or records[0].date
    say = stationery.voice(puzzle, records[0].rules).knowing(date=date, count=len(records))
    questions = [puzzle.question(record, say) for record in records]

    def section(title: str, *blocks: Block) -> Section:
        return teaching_section(say, say(title), Masthead(say(title), say("pencil.subtitle")), *blocks)

    blocks = (*say.blocks("pencil.lead"), *asked(questions, say))
    return {
        "deals": [replace(section("pencil.title", *blocks), logo=stationery.logo)],
        "solutions": [] if say.on_screen else [section("pencil.answers_title", *answered(questions, say))],
    }


def _numbered(question: Question, number: int, say: Wording) -> Iterator[Block]:
    """On a screen its answer is under it, closed."""
    level = question.level and phrase("words.level", level=question.level)
    yield Heading(say("pencil.heading", number=number, technique=None, level=level), 3)
    yield from _question(question, say)
    if say.on_screen:
        yield Part(say("screen.answer_to", number=number), _explained(question, say))


def _explained(question: Question, say: Wording) -> tuple[Paragraph, ...]:
    right = say("pencil.worked", letter=_letter(question.answer), reason=question.reasons[question.answer])
    return Paragraph(right), *_afterwards(question, say)


def _afterwards(question: Question, say: Wording) -> Iterator[Paragraph]:
    """Why the others fail, and the technique. Only an answer names that, since it is half of the puzzle."""
    told = [bare(say(reason)) for reason in question.reasons]
    for place, (choice, reason) in enumerate(zip(question.choices, question.reasons, strict=True)):
        alike = [_letter(other) for other, words in enumerate(told) if words == told[place]]
        if place != question.answer and place == told.index(told[place]):
            block = "pencil.wrong_alike" if alike[1:] else "pencil.wrong"
            yield Paragraph(say(block, letter=alike[0], letters=alike, choice=choice, reason=reason))
    if technique := question.technique:
        yield Paragraph(say("pencil.idea", title=technique.title, idea=technique.idea))


def _is_narrow(question: Question) -> bool:
    return question.picture.width * question.card_width <= WIDEST_ABREAST


def _card_width(question: Question) -> float:
    return question.card_width * (ENLARGED if _is_narrow(question) else 1)


def _question(question: Question, say: Wording) -> tuple[Block, Block]:
    letters = sum(len(bare(say(choice))) + LETTER_LENGTH for choice in question.choices)
    words = say(
        "pencil.choices",
        prompt=question.prompt,
        choices=[(_letter(place), choice) for place, choice in enumerate(question.choices)],
        stacked=say.on_screen or letters > LINE_LENGTH * (1 if _is_narrow(question) else 2),
        code=question.code,
    )
    return figure(say, question.picture, _card_width(question)), Paragraph(words)


def _letter(place: int) -> Phrase:
    return phrase("pencil.letter", place=place)
