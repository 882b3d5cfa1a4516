"""What the coach says about a deal, as the blocks of its hint sheet and its walkthrough."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardprint.core.cards import Cards, read_card
from cardprint.core.records import Record
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.coach import Plan
from cardprint.kinds.patience.game import AnyPatience
from cardprint.kinds.technique import Technique, technique_key, technique_panel
from cardprint.page import document as doc
from cardprint.page.document import Beat, Block, Columns, Figure, Heading, Panel, Paragraph
from cardprint.page.text import Text, plain

# Large print has room for this share of the steps under one picture.
LARGE_PRINT_SHARE = 0.45
CARD = re.compile("[2-9TJQKA][CDHS]")
LINE_HEIGHT, REASON_LINES = 15, 3
PICTURE_AND_WORDS, REASON_AND_STEPS = (4, 5), (2, 1)


class Coaching:
    def __init__(self, game: AnyPatience, record: Record, say: Wording) -> None:
        self.game, self.rules, self.coach = game, record.rules, game.coach(record)
        self.numbers = {step.moves: number for number, step in enumerate(self.coach.steps, 1)}
        self.say = say.knowing(
            steps=len(self.numbers), has_notes=bool(self.coach.notes) and not say.on_screen
        )

    def hints(self, today: Technique | None) -> Iterator[Block]:
        say = self.say
        if today:
            panel = technique_panel(today, self.rules, say, "hints.today")
            # Closed, so that the hints are on a phone's first screen.
            yield doc.Part(say("screen.today", technique=today.title), (panel,)) if say.on_screen else panel
        yield Paragraph((*say("hints.lead"), *plain(" "), *say("hints.terms")))
        for number, hint in enumerate(self.coach.hints_on(today), 1):
            yield Panel((doc.FoldLine(say("hints.number", number=number)), Paragraph(say(hint.words))))

    def brief_answer(self) -> Paragraph:
        steps = [step.words for step in self.coach.steps]
        details, ending = [step.facts for step in steps], self.coach.ending.words
        moves = [[*map(read_card, CARD.findall(str(move)))] for move in self.coach.line.moves]
        return Paragraph(self.say("booklet.answer", steps=steps, details=details, moves=moves, ending=ending))

    def walkthrough(self, *, large_print: bool) -> Iterator[Block]:
        say, coach = self.say, self.coach
        if say.on_screen:
            yield from (Paragraph(say("walkthrough.lead")), doc.Playback(tuple(self._beats())))
            yield from technique_key(coach.used, say)
            return
        parts = coach.stages(int(self.game.stage_steps * (LARGE_PRINT_SHARE if large_print else 1)))
        for stage in parts:
            # With the first stage, so that the lead is never left alone on its page.
            lead = [Paragraph(say("walkthrough.lead"))] if stage is parts[0] else []
            ending = [Paragraph(say(coach.ending.words))] if stage is parts[-1] else []
            yield Panel((*lead, *self._stage(stage), *ending))
        yield from technique_key(coach.used, say)

    def _beats(self) -> Iterator[Beat]:
        """Each table has the plan and the notes for the step that follows, which are about those cards."""
        say, ending = self.say, self.coach.ending
        done: Text = ()
        for plan in self.coach.plans:
            for step in plan.steps:
                is_first, number = step is plan.steps[0], self.numbers[step.moves]
                table = self._picture(step.moves.start, plan.aim.marked if is_first and plan.aim else ())
                reason = say(plan.words) if is_first else ()
                yield Beat(table, done, number - 1, reason, self._notes(step.moves))
                done = say(step.words)
        yield Beat(self._picture(ending.moves.start), done, len(self.numbers), say(ending.words))
        for at in ending.moves:
            for step in self.coach.game.steps(range(at, at + 1), ()):
                yield Beat(self._picture(at + 1), say(step.words))
        yield Beat(self._picture(ending.moves.stop), say("screen.won"))

    def _notes(self, moves: range) -> tuple[Text, ...]:
        own = (note for note in self.coach.notes if note.at in moves)
        return tuple(self.say("walkthrough.noted", step=self.numbers[moves], note=note.words) for note in own)

    def _stage(self, stage: Sequence[Plan]) -> Iterator[Block]:
        first, last = (self.numbers[step.moves] for step in (stage[0].steps[0], stage[-1].steps[-1]))
        yield Heading(self.say("walkthrough.stage", first=first, last=last))
        picture = self._picture(stage[0].moves.start, stage[0].aim.marked if stage[0].aim else ())
        told = [self._plan(plan) for plan in stage]
        count = _beside(picture, stage, told) if self.game.beside else 0
        opening = tuple(block for blocks in told[:count] for block in blocks)
        yield Columns(((picture,), opening), PICTURE_AND_WORDS, stacks=True) if opening else picture
        for reason, checklist, *notes in told[count:]:
            weights = PICTURE_AND_WORDS if count else REASON_AND_STEPS
            yield Columns(((reason,), (checklist,)), weights, stacks=True)
            yield from notes

    def _plan(self, plan: Plan) -> tuple[Block, ...]:
        """Its reason, its steps and then any notes."""
        say, steps, notes = self.say, [], []
        for step in plan.steps:
            own = self._notes(step.moves)
            steps.append(doc.Step(self.numbers[step.moves], say(step.words), noted=bool(own)))
            notes += [Paragraph(note) for note in own]
        checklist = doc.Checklist((tuple(steps),), self.game.step_ems)
        return Paragraph(say(plan.words)), checklist, *(Panel((note,), doc.Frame.BAR) for note in notes)

    def _picture(self, at: int, marked: Cards = ()) -> Figure:
        picture = self.game.picture(self.coach.line.positions[at], marked)
        return doc.figure(self.say, picture, self.game.card_width)


def _beside(picture: Figure, stage: Sequence[Plan], told: Sequence[tuple[Block, ...]]) -> int:
    """How many plans are about as tall as the picture."""
    lines = picture.diagram.height * picture.card_width / LINE_HEIGHT
    heights = accumulate(
        REASON_LINES * (len(blocks) - 1) + len(plan.steps) for plan, blocks in zip(stage, told, strict=True)
    )
    return min(enumerate(heights, 1), key=lambda option: abs(option[1] - lines))[0]
