"""The sheets for one deal of a patience game: its layout, its hints and its walkthrough."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from cardprint.core.records import Record, Verdict
from cardprint.handouts.booklet import BRIEFS, PAGE, Parts
from cardprint.handouts.coaching import Coaching
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.kinds.patience.game import AnyPatience
from cardprint.page import document as doc
from cardprint.page.document import Block, Either, Panel, Paragraph, Section

LARGEST_CARD = 90
# In card widths: a narrower layout gets bigger cards on an upright page.
WIDEST_UPRIGHT = 10
# In card widths: under a taller layout, large print has no room for the reminder.
TALLEST_WITH_REMINDER = 7


class PatienceSheets:
    def __init__(self, game: AnyPatience, record: Record, stationery: Stationery) -> None:
        self.game, self.record, self.stationery = game, record, stationery
        coach = game.coach(record) if record.verdict is Verdict.WINNABLE and record.moves else None
        lessons = [technique for name, technique in stationery.lessons if name == game.name]
        self.today = today = coach.to_practise(lessons) if coach else None
        needs_luck = bool(coach and record.level and coach.needs_luck)
        self.say = stationery.deal_voice(game, record).knowing(
            today=today and today.title, needs_luck=needs_luck
        )
        self.coaching = Coaching(game, record, self.say) if coach else None

    @cached_property
    def _layout(self) -> doc.Figure:
        layout = self.game.layout(self.game.start(self.record), self.say)
        return doc.figure(self.say, layout, LARGEST_CARD, fill=True)

    @cached_property
    def _layouts(self) -> Either:
        close = self.game.close_layout(self.game.start(self.record), self.say)
        return Either((self._layout,), (doc.figure(self.say, close, LARGEST_CARD, fill=True),))

    @cached_property
    def _back(self) -> tuple[Block, ...]:
        return self.game.back_of_sheet(self.record, self.say)

    def parts(self, *, booklet: bool = False) -> Parts:
        say, coaching, caveat = self.say, self.coaching, self.say.blocks("walkthrough.caveat")
        parts = {"deals": self.deal_sheet()}
        if coaching:
            hints = (*caveat, *coaching.hints(self.today))
            steps = tuple(coaching.walkthrough(large_print=self.stationery.style.large_print))
            head = doc.Heading(say("hints.entry"), 3)
            briefs = [(Paragraph(say(hint.words)),) for hint in coaching.coach.hints_on(self.today)]
            answers = [(*caveat, coaching.brief_answer())] if booklet else []
            parts[BRIEFS] = [Section((head, *entry), None, "") for entry in (*briefs, *answers)]
            if booklet:
                # A booklet has the rules, so the lists that are on a sheet's back fit under the deal.
                lists = (block for block in self._back if isinstance(block, Panel))
                parts[PAGE] = [self._section("deal.title", *self._opening(overleaf=False), *lists)]
        else:
            hints = steps = (*say.blocks("walkthrough.no_solution"), self._layout)
        as_read = [Panel(tuple(self._as_read()), doc.Frame.BAR)] if self.record.reading else []
        solution = self._section("walkthrough.title", *as_read, *caveat, *steps)
        return {**parts, "hints": [self._section("hints.title", *hints)], "solutions": [solution]}

    def deal_sheet(self) -> list[Section]:
        say, back = self.say, self._back
        # The cards keep their size in large print, so on a crowded front it is the reminder that gives way.
        is_crowded = self._is_wide() or bool(back) or self._layout.diagram.height > TALLEST_WITH_REMINDER
        overleaf = self.stationery.style.large_print and is_crowded
        reminder = (Paragraph(say("deal.reminder", overleaf=overleaf)),)
        results = tuple(block.text for block in say.blocks("deal.results") if isinstance(block, Paragraph))
        foot = Either(reminder, () if overleaf else reminder), doc.WriteIn((say("deal.name"),), results)
        sheet = self._section("deal.title", *self._opening(overleaf=overleaf), *foot)
        front = replace(sheet, landscape=self._is_wide(), new_sheet=overleaf or bool(back))
        if overleaf:
            # What is overleaf fits on one side only if that is upright.
            blocks = (*reminder, *(back or (doc.Spring(lined=True),)))
            return [front, replace(sheet, blocks=blocks, listed=False, carries_on=True)]
        if back and self.stationery.has_room_overleaf and (index := self.game.index(self.record, say)):
            back += (Panel((doc.Heading(say("setup.index_title")), *index)),)
        return [front, self._section("deal.back_title", *back)] if back else [front]

    def picture(self) -> Section:
        """The promise is the bold opening of the sheet's first paragraph. The rest is about the sheet."""
        promise = tuple(takewhile(lambda span: span.bold, self.say("deal.promise", overleaf=False)))
        blocks = (Paragraph(promise), self._layout) if self.record.code else (self._layout,)
        return replace(self._section("deal.title", *blocks), landscape=self._is_wide())

    def _is_wide(self) -> bool:
        return self.game.landscape and self._layout.diagram.width > WIDEST_UPRIGHT

    def _section(self, title: str, *blocks: Block) -> Section:
        return deal_section(self.record, self.say, title, *blocks)

    def _opening(self, *, overleaf: bool) -> tuple[Block, ...]:
        today = self.say.blocks("deal.today", idea=self.today and self.today.idea)
        return Paragraph(self.say("deal.promise", overleaf=overleaf)), *today, self._layouts

    def _as_read(self) -> Iterator[Paragraph]:
        """The reading of a typed deal, with the cards that its picture does not show."""
        say, deck, reading = self.say, self.record.deck or (), self.record.reading or ""
        arrangements = self.game.arrangements(self.record.rules)
        yield Paragraph(say("typed.reading", reading=reading, has_face_down=bool(arrangements.face_down)))
        if arrangements.face_down:
            shown = arrangements.shown_as(reading)
            for number, places in enumerate(arrangements.laid_out(deck, shown), 1):
                yield Paragraph(say("typed.line", part=shown.part.value, number=number, places=places))
        if stock := deck[arrangements.table_size :]:
            yield Paragraph(say("typed.stock", name=arrangements.stock_name, cards=stock))
