"""Pencil questions, several to a page, with their answers apart."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cardprint.core.records import Record
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.puzzle import AnyPatiencePuzzle
from cardprint.kinds.question import Question
from cardprint.kinds.technique import technique_key
from cardprint.page.document import Block, Heading, Masthead, Panel, Paragraph, Section, Tiles
from cardprint.page.text import bare, phrase
from cardprint.page.voice import figure

# In points: the widest picture that can stand beside another.
WIDEST_ABREAST = 262


def asked(questions: Sequence[Question], say: Wording, first: int = 1) -> Iterator[Block]:
    """Numbered from `first`."""
    numbered = enumerate(questions, first)
    for abreast, group in groupby(
        numbered, lambda pair: pair[1].picture.width * pair[1].card_width <= WIDEST_ABREAST
    ):
        cells = tuple(_question(question, number, say, abreast=abreast) for number, question in group)
        yield from (Tiles(cells, 2, 1),) if abreast else map(Panel, cells)


def answered(questions: Sequence[Question], say: Wording, first: int = 1) -> Iterator[Block]:
    for number, question in enumerate(questions, first):
        options = list(zip(_letters(question), question.choices, question.reasons, strict=True))
        letter, choice, reason = options.pop(question.answer)
        yield Panel(
            (
                Heading(say("pencil.answer_title", number=number, letter=letter, choice=choice), 3),
                Paragraph(say(reason)),
                *(
                    Paragraph(say("pencil.wrong", letter=a, choice=move, reason=why))
                    for a, move, why in options
                ),
            )
        )


def puzzle_parts(
    puzzle: AnyPatiencePuzzle, records: Sequence[Record], stationery: Stationery
) -> dict[str, list[Section]]:
    """For puzzles of one game, under the same house rules. Each has its own code, so the footer has none."""
    say = stationery.voice(puzzle, records[0].rules).knowing(date=records[0].date, count=len(records))
    questions = [puzzle.question(record, say) for record in records]
    used = [technique for technique in puzzle.techniques if any(q.technique is technique for q in questions)]

    def section(title: str, *blocks: Block) -> list[Section]:
        return [
            Section(
                (Masthead(say(title), say("pencil.subtitle")), *blocks), say("page.footer"), bare(say(title))
            )
        ]

    return {
        "deals": section(
            "pencil.title", *say.blocks("pencil.lead"), *technique_key(used, say), *asked(questions, say)
        ),
        "solutions": section("pencil.answers_title", *answered(questions, say)),
    }


def _question(question: Question, number: int, say: Wording, *, abreast: bool) -> tuple[Block, ...]:
    technique = question.technique and question.technique.title
    level = question.level and phrase("words.level", level=question.level)
    choices = list(zip(_letters(question), question.choices, strict=True))
    return (
        Heading(say("pencil.heading", number=number, technique=technique), 3),
        figure(say, question.picture, question.card_width),
        Paragraph(
            say(
                "pencil.choices",
                prompt=question.prompt,
                choices=choices,
                stacked=abreast,
                level=level,
                code=question.code,
            )
        ),
    )


def _letters(question: Question) -> list[object]:
    return [phrase("pencil.letter", place=place) for place in range(len(question.choices))]
