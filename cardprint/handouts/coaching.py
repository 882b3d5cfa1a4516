"""What the coach says about a deal, as the blocks of its hint sheet and its walkthrough."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import Cards
from cardprint.core.records import Record
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import AnyPatience
from cardprint.kinds.patience.plans import Plan, stages
from cardprint.kinds.technique import technique_key, technique_panel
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
    Step,
    StepGroup,
)
from cardprint.page.voice import figure

LARGE_PRINT_STEPS = 10
PICTURE_AND_WORDS, REASON_AND_STEPS = (4, 5), (2, 1)
HINT_TITLES = ("hints.look_title", "hints.aim_title", "hints.moves_title")


class Coaching:
    def __init__(self, game: AnyPatience, record: Record, say: Wording) -> None:
        self.game, self.rules, self.coach = game, record.rules, game.coach(record)
        self.numbers = {step.moves: number for number, step in enumerate(self.coach.steps, 1)}
        self.say = say.knowing(steps=len(self.numbers), has_notes=bool(self.coach.notes))

    def hints(self) -> Iterator[Block]:
        say, coach, at = self.say, self.coach, self.coach.crux.moves.start
        if coach.today:
            yield technique_panel(coach.today, self.rules, say, "hints.today")
        yield Paragraph(say("hints.lead"))
        way = [step.words for step in coach.steps if step.moves.stop <= at]
        route = Paragraph(say("hints.route", way=way))
        yield Panel(
            (FoldLine(say("hints.route_title")), *self._pictured((route,), self._picture(at), first=True))
        )
        for title, hint in zip(HINT_TITLES, coach.hints, strict=True):
            yield Panel((FoldLine(say(title)), Paragraph(say(hint.words))))

    def walkthrough(self, *, large_print: bool) -> Iterator[Block]:
        say, coach = self.say, self.coach
        yield Paragraph(say("walkthrough.lead"))
        parts = stages(coach.game, coach.plans, LARGE_PRINT_STEPS if large_print else self.game.stage_steps)
        for stage in parts:
            ending = [Paragraph(say(coach.ending.words))] if stage is parts[-1] else []
            yield Panel((*self._stage(stage), *ending))
        yield from technique_key(coach.used, say)

    def _stage(self, stage: Sequence[Plan]) -> Iterator[Block]:
        first, last = (self.numbers[step.moves] for step in (stage[0].steps[0], stage[-1].steps[-1]))
        yield Heading(self.say("walkthrough.stage", first=first, last=last))
        picture = self._picture(stage[0].moves.start, stage[0].aim.marked if stage[0].aim else ())
        yield from self._pictured(tuple(block for plan in stage for block in self._plan(plan)), picture)

    def _plan(self, plan: Plan) -> Iterator[Block]:
        say, steps, notes = self.say, [], []
        for step in plan.steps:
            number, own = self.numbers[step.moves], [n for n in self.coach.notes if n.at in step.moves]
            steps.append(Step(number, say(step.words), noted=bool(own)))
            notes += [Paragraph(say("walkthrough.noted", step=number, note=note.words)) for note in own]
        reason = Paragraph(say(plan.words))
        checklist = Checklist((StepGroup((), tuple(steps)),), self.game.step_ems)
        barred = [Panel((note,), Frame.BAR) for note in notes]
        if self.game.beside:
            yield reason
            yield checklist
        else:
            yield Columns(((reason,), (checklist,)), REASON_AND_STEPS, stacks=True)
        yield from barred

    def _picture(self, at: int, marked: Cards = ()) -> Figure:
        return figure(
            self.say, self.game.picture(self.coach.line.positions[at], marked), self.game.card_width
        )

    def _pictured(
        self, words: tuple[Block, ...], picture: Figure, *, first: bool = False
    ) -> tuple[Block, ...]:
        """The words come after the picture, unless they come `first`."""
        if not self.game.beside:
            return (*words, picture) if first else (picture, *words)
        if first:
            return (Columns((words, (picture,)), PICTURE_AND_WORDS[::-1], stacks=True),)
        return (Columns(((picture,), words), PICTURE_AND_WORDS, stacks=True),)
