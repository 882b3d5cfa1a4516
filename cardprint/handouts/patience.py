"""The sheets for one deal of a patience game: its layout, its hints and its walkthrough."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Generic

from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Move, Position
from cardprint.handouts.coaching import Coaching
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.kinds.hands import stacking_list
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.narration import MOST_STEPS, Hint, Narration, Told, stages
from cardprint.page.document import (
    Block,
    Checklist,
    Columns,
    Figure,
    FoldLine,
    Frame,
    Heading,
    Panel,
    Paragraph,
    Section,
    Step,
    StepGroup,
    WriteIn,
)
from cardprint.page.text import phrase
from cardprint.page.voice import figure

LARGEST_CARD = 90
LARGE_PRINT_STEPS = 16
PICTURE_AND_WORDS = (4, 5)
HINT_TITLES = ("hints.idea_title", "hints.opening_title", "hints.turning_point_title")


class PatienceSheets(Generic[Position, Move]):
    def __init__(self, game: Patience[Position, Move], record: Record, stationery: Stationery) -> None:
        self.game, self.record, self.stationery = game, record, stationery
        self.start = game.engine(record.rules).start(record)
        self.say = stationery.deal_voice(game, record).knowing(
            peeks=game.hidden_cards and record.model is None, **game.sheet_facts(record)
        )
        won = record.verdict is Verdict.WINNABLE and record.moves and game.techniques
        coach = game.coach(record) if won else None
        self.today = coach.today if coach else None
        self.say = self.say.knowing(
            today=self.today and self.today.title,
            needs_luck=bool(coach and record.level and coach.needs_luck),
        )
        self.coaching = Coaching(game, record, self.say) if coach else None

    @cached_property
    def narration(self) -> Narration[Position] | None:
        won = self.record.verdict is Verdict.WINNABLE and self.record.moves
        return _narrated(self.game, self.record) if won else None

    def parts(self) -> dict[str, list[Section]]:
        parts = {"deals": self.deal_sheet(), "hints": [self.hints()], "solutions": [self.walkthrough()]}
        return {**parts, "setup": [self.setup_sheet()]} if self.game.hidden_cards else parts

    def setup_sheet(self) -> Section:
        say, deck = self.say, self.record.deck or ()
        blocks = (
            *say.blocks("setup.how_to_stack", first=deck[0], second=deck[1]),
            stacking_list(deck),
            *say.blocks(
                "setup.how_to_finish", first=deck[0], last=deck[-1], how_to_deal=phrase("setup.how_to_deal")
            ),
            figure(self.say, self.game.picture(self.start), self.game.card_width * 1.6, fill=True),
        )
        return deal_section(self.record, say, "setup.title", blocks)

    def deal_sheet(self) -> list[Section]:
        say, landscape = self.say, self.game.landscape
        results = tuple(say.blocks("deal.results"))
        front = (
            Paragraph(say("deal.promise")),
            *say.blocks("deal.today", idea=self.today and self.today.idea),
            figure(self.say, self.game.layout(self.start, say), LARGEST_CARD, fill=True),
            Paragraph(say("deal.reminder")),
            WriteIn(
                (say("deal.name"),), tuple(block.text for block in results if isinstance(block, Paragraph))
            ),
        )
        sheet = deal_section(self.record, say, "deal.title", front, landscape=landscape)
        if not (back := self.game.back_of_sheet(self.record, say)):
            return [sheet]
        # Large print fits on one side only if that is upright.
        landscape = landscape and not self.stationery.style.large_print
        turned = deal_section(self.record, say, "deal.back_title", back, landscape=landscape)
        return [replace(sheet, new_sheet=True), turned]

    def hints(self) -> Section:
        blocks: Sequence[Block] = self._no_solution()
        if self.coaching:
            blocks = [*self._caveat(), *self.coaching.hints()]
        elif self.narration:
            hints = zip(HINT_TITLES, self.narration.hints, strict=True)
            blocks = [
                *self._caveat(),
                Paragraph(self.say("hints.lead")),
                *(self._hint(title, hint) for title, hint in hints),
            ]
        return deal_section(self.record, self.say, "hints.title", blocks)

    def walkthrough(self) -> Section:
        if self.coaching:
            blocks = list(self.coaching.walkthrough(large_print=self.stationery.style.large_print))
        else:
            blocks = list(self._stages(self.narration) if self.narration else self._no_solution())
        return deal_section(self.record, self.say, "walkthrough.title", (*self._caveat(), *blocks))

    def _caveat(self) -> tuple[Block, ...]:
        return self.say.blocks("walkthrough.caveat")

    def _no_solution(self) -> list[Block]:
        picture = figure(self.say, self.game.layout(self.start, self.say), LARGEST_CARD, fill=True)
        return [*self.say.blocks("walkthrough.no_solution"), picture]

    def _hint(self, title: str, hint: Hint[Position]) -> Panel:
        picture = figure(self.say, self.game.picture(hint.table, hint.marked), self.game.card_width)
        words = Paragraph(self.say(hint.words))
        body = self._pictured(words, picture) if self.game.beside else (words, picture)
        return Panel((FoldLine(self.say(title)), *body))

    def _pictured(self, words: Block, picture: Figure) -> tuple[Block, ...]:
        if self.game.beside:
            return (Columns(((picture,), (words,)), PICTURE_AND_WORDS, stacks=True),)
        return picture, words

    def _stages(self, narration: Narration[Position]) -> Iterator[Block]:
        most = LARGE_PRINT_STEPS if self.stationery.style.large_print else MOST_STEPS
        parts = list(stages(narration.steps, most))
        for stage in parts:
            lead = [Paragraph(self.say("walkthrough.lead"))] if stage is parts[0] else []
            ending = [Paragraph(self.say(narration.ending))] if stage is parts[-1] else []
            yield Panel((*lead, *self._stage(narration.steps, stage), *ending))

    def _stage(self, steps: Sequence[Told[Position]], stage: range) -> Iterator[Block]:
        say = self.say
        yield Heading(say("walkthrough.stage", first=stage.start + 1, last=stage.stop))
        picture = figure(self.say, self.game.picture(steps[stage.start].before), self.game.card_width)
        groups = (
            StepGroup(title, tuple(Step(n + 1, say(steps[n].words), bool(steps[n].note)) for n in indices))
            for title, indices in groupby(stage, lambda index: say(steps[index].purpose))
        )
        yield from self._pictured(Checklist(tuple(groups), self.game.step_ems), picture)
        for index in stage:
            if note := steps[index].note:
                yield Panel((Paragraph(say("walkthrough.noted", step=index + 1, note=note)),), Frame.BAR)


@lru_cache(maxsize=64)
def _narrated(game: Patience[Position, Move], record: Record) -> Narration[Position]:
    """A term prints each deal several times, and its notes cost a search."""
    return game.narrate(record)
