"""Rule sheets, rule cards with their test page, and the glossary."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from math import ceil
from unicodedata import normalize

from cardprint.core.options import HouseRules
from cardprint.core.rules import replay_win
from cardprint.games import AnyGame
from cardprint.handouts.stationery import Stationery, teaching_section, titled
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.rule_sheet import CardStep, Illustration, Practice
from cardprint.page.diagram import Diagram
from cardprint.page.document import (
    Binding,
    Block,
    Columns,
    Document,
    Frame,
    Heading,
    Masthead,
    Panel,
    Paragraph,
    Scene,
    Section,
    Spring,
    Strip,
    Tiles,
    figure,
)
from cardprint.page.text import Align, Text, bare, plain

CARD_WIDTH, CARD_TYPE, PAGE_TYPE = 50, 11, 12
DENSE_CARD_WIDTH = 32
# In card widths: a picture wider than this stands under its words, and not beside them.
WIDEST_BESIDE = 8.6
# A card's foot has room for this many lines, of at least this many characters.
FOOT_LINES, FOOT_LINE = 4, 110


class RuleSheets:
    def __init__(self, game: AnyGame, rules: HouseRules, stationery: Stationery) -> None:
        self.say = stationery.voice(game, rules).knowing(fewest=game.players[0], most=game.players[-1])
        self.game, self.rules, self.logo = game, rules, stationery.logo

    def sheet(self) -> Section:
        say, illustrations = self.say, self.game.illustrations(self.rules, self.say)
        glance = tuple((block,) for block in say.blocks("rules.glance"))
        blocks = (
            Masthead(say("words.game"), badge=say("rules.badge")),
            Columns(glance, (1,) * len(glance)),
            Panel(say.blocks("rules.goal"), Frame.BOX),
            *([Panel(note, Frame.BAR)] if (note := say.blocks("rules.note")) else []),
            *self._illustrated(say.blocks("rules.setup"), illustrations.setup),
            *say.blocks("rules.play"),
            *say.blocks("rules.special_cards"),
            *self._illustrated(
                (Heading(say("rules.turn_title")), Paragraph(say(illustrations.turn.caption))),
                illustrations.turn.picture,
            ),
            Panel(say.blocks("rules.stuck")),
            Heading(say("rules.examples_title")),
            self._gallery(illustrations.examples),
            *say.blocks("rules.scoring"),
            *([Panel(tuple(illustrations.scoring), Frame.BAR)] if illustrations.scoring else []),
            Columns((tuple(illustrations.aid), say.blocks("rules.tips")), (1, 1)),
            *(self._practice(illustrations.practice) if illustrations.practice else ()),
        )
        return replace(teaching_section(say, say("words.game"), *blocks), logo=self.logo)

    def card(self) -> tuple[Section, Section]:
        say, numbers = self.say, count(1)
        front, back = (
            [Strip(tuple(self._scene(step, next(numbers)) for step in row)) for row in side]
            for side in self.game.rule_card(self.rules, say)
        )
        head, title = Masthead(say("words.game"), badge=say("card.players")), bare(say("words.game"))
        side = partial(Section, footer=None, title=title, size=CARD_TYPE, emblem=say.emblem)
        return (
            side((head, *say.blocks("card.goal"), Paragraph(say("card.suits")), *front), logo=self.logo),
            side((*back, *self._foot()), title=bare(say("rules.card_head")), listed=False, carries_on=True),
        )

    def card_as_page(self, title: Text) -> Section:
        """Both sides of the card, one under the other, in a page's size of type."""
        front, back = self.card()
        head, *blocks = front.blocks
        assert isinstance(head, Masthead)
        page = teaching_section(self.say, title, replace(head, title=title), *blocks, *back.blocks)
        # The card names the suits itself.
        return replace(page, size=PAGE_TYPE, logo=self.logo, key=())

    def _foot(self) -> tuple[Block, ...]:
        note, rules = self.say("rules.note"), self.say("rules.card_foot")
        lines_apart = sum(ceil(len(bare(part)) / FOOT_LINE) for part in (note, rules))
        between = "\n" if lines_apart <= FOOT_LINES else " "
        words = (*note, *plain(between), *rules) if note and rules else note or rules
        return (Panel((Paragraph(words),), Frame.BAR),) if words else ()

    def _scene(self, step: CardStep, number: int) -> Scene:
        say, shown, facts = self.say, step.shown, step.facts
        if isinstance(shown, Illustration):
            facts, shown = {**shown.caption.facts, **facts}, shown.picture
        title, words = say(f"card.{step.name}_title", **facts), say.blocks(f"card.{step.name}", **facts)
        picture = figure(say, shown, step.card_width) if shown else None
        return Scene(number, title, picture, words, step.weight, step.beside)

    def _gallery(self, examples: Sequence[Illustration]) -> Tiles:
        """All pictures get the same frame, so that their cards are of one size and their captions line up."""
        width = max(example.picture.width for example in examples)
        height = max(example.picture.height for example in examples)
        return Tiles(tuple(self._example(example, width, height) for example in examples), 4)

    def _example(self, example: Illustration, width: float, height: float) -> tuple[Block, ...]:
        picture = example.picture
        marks = picture.marks_at((width - picture.width) / 2, height - picture.height)
        framed = Diagram(width, height, marks, picture.words)
        words = self.say("rules.example", allowed=example.broken_rule is None, caption=example.caption)
        return figure(self.say, framed, CARD_WIDTH), Paragraph(words, Align.CENTRE)

    def _practice(self, practice: Practice) -> tuple[Block, ...]:
        question = (Heading(self.say("rules.practice_title")), Paragraph(self.say(practice.question)))
        assert isinstance(self.game, Patience)
        line = replay_win(self.game.engine(self.rules), practice.position, practice.moves)
        steps = list(map(practice.in_words, line.positions, line.moves))
        answer = Paragraph(self.say("rules.answer", steps=steps), upside_down=True)
        return (Panel((*self._illustrated(question, practice.picture), Spring(), answer)),)

    def _illustrated(self, words: Sequence[Block], picture: Diagram) -> tuple[Block, ...]:
        if picture.width > WIDEST_BESIDE:
            return (Panel((*words, figure(self.say, picture, DENSE_CARD_WIDTH))),)
        # The picture's column is just wide enough for cards with full faces.
        share = min(max(picture.width * 42 / 500, 0.36), 0.58)
        return (Columns((tuple(words), (figure(self.say, picture, CARD_WIDTH),)), (1 - share, share)),)


def printer_test(stationery: Stationery) -> Document:
    say = stationery.common_voice()
    title = say("printer.title")
    parts = (
        (Masthead(title), *say.blocks("printer.reading")),
        say.blocks("printer.typing"),
        say.blocks("printer.back"),
    )
    sections = (Section(blocks, None, bare(title), size=14) for blocks in parts)
    return stationery.document(title, sections, Binding.TEST_PAGE)


def glossary(sheets: Sequence[RuleSheets], stationery: Stationery) -> Section:
    say = stationery.common_voice()
    lists = (say.blocks("rules.glossary_for_all"), *(sheet.say.blocks("rules.glossary") for sheet in sheets))
    entries = {block for block in chain(*lists) if isinstance(block, Paragraph)}
    # A letter with an accent sorts with the plain one.
    in_order = sorted(entries, key=lambda entry: normalize("NFD", bare(entry.text).casefold()))
    return titled(say, "rules.glossary_title", *in_order)
