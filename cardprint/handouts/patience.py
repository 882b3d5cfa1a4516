"""The sheets for one deal of a patience game: its layout, its hints and its walkthrough."""

from dataclasses import replace
from typing import Generic

from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Move, Position
from cardprint.handouts.booklet import BRIEFS, PAGE
from cardprint.handouts.coaching import Coaching
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import AnyPatience, Patience
from cardprint.page.document import (
    Block,
    Either,
    Frame,
    Heading,
    Panel,
    Paragraph,
    Section,
    Spring,
    WriteIn,
    figure,
)

LARGEST_CARD = 90
# In card widths: a narrower layout gets bigger cards on an upright page.
WIDEST_UPRIGHT = 10
# In card widths: under a taller layout, large print has no room for the reminder.
TALLEST_WITH_REMINDER = 7


class PatienceSheets(Generic[Position, Move]):
    def __init__(self, game: Patience[Position, Move], record: Record, stationery: Stationery) -> None:
        self.game, self.record, self.stationery = game, record, stationery
        self.start = game.engine(record.rules).start(record)
        self.say = sheet_voice(game, record, stationery)
        self.large_print = stationery.style.large_print
        won = record.verdict is Verdict.WINNABLE and record.moves
        coach = game.coach(record) if won else None
        lessons = [technique for name, technique in stationery.lessons if name == game.name]
        self.today = coach.to_practise(lessons) if coach else None
        self.say = self.say.knowing(
            today=self.today and self.today.title,
            needs_luck=bool(coach and record.level and coach.needs_luck),
        )
        self.coaching = Coaching(game, record, self.say) if coach else None

    def parts(self) -> dict[str, list[Section]]:
        parts = {"deals": self.deal_sheet(), "hints": [self.hints()], "solutions": [self.walkthrough()]}
        if self.coaching:
            entries = self.coaching.briefs(self.today, self._caveat())
            parts[BRIEFS] = [Section(entry, None, "") for entry in entries]
            parts[PAGE] = [self._booklet_page()]
        return parts

    def _booklet_page(self) -> Section:
        """The booklet has the rules, so the lists that are on a sheet's back fit under the deal."""
        say = self.say
        blocks = (
            Paragraph(say("deal.promise", overleaf=False)),
            *say.blocks("deal.today", idea=self.today and self.today.idea),
            self._layouts(),
            *(block for block in self.game.back_of_sheet(self.record, say) if isinstance(block, Panel)),
        )
        return deal_section(self.record, say, "deal.title", blocks)

    def deal_sheet(self) -> list[Section]:
        say, layout = self.say, self.game.layout(self.start, self.say)
        landscape = self.game.landscape and layout.width > WIDEST_UPRIGHT
        results = tuple(say.blocks("deal.results"))
        back = self.game.back_of_sheet(self.record, say)
        # The cards keep their size in large print, so on a crowded front it is the reminder that gives way.
        overleaf = self.large_print and (landscape or bool(back) or layout.height > TALLEST_WITH_REMINDER)
        reminder = (Paragraph(say("deal.reminder", overleaf=overleaf)),)
        front = (
            Paragraph(say("deal.promise", overleaf=overleaf)),
            *say.blocks("deal.today", idea=self.today and self.today.idea),
            self._layouts(),
            Either(reminder, () if overleaf else reminder),
            WriteIn(
                (say("deal.name"),), tuple(block.text for block in results if isinstance(block, Paragraph))
            ),
        )
        sheet = deal_section(self.record, say, "deal.title", front, landscape=landscape)
        # What is overleaf fits on one side only if that is upright.
        if overleaf:
            blocks = (*reminder, *(back or (Spring(lined=True),)))
            turned = replace(sheet, blocks=blocks, landscape=False, listed=False, carries_on=True)
        elif back:
            if self.stationery.has_room_overleaf and (index := self.game.index(self.record, say)):
                back += (Panel((Heading(say("setup.index_title")), *index)),)
            turned = deal_section(self.record, say, "deal.back_title", back)
        else:
            return [sheet]
        return [replace(sheet, new_sheet=True), turned]

    def _layouts(self) -> Either:
        pictures = (draw(self.start, self.say) for draw in (self.game.layout, self.game.close_layout))
        return Either(*((figure(self.say, picture, LARGEST_CARD, fill=True),) for picture in pictures))

    def hints(self) -> Section:
        hints = self.coaching and self.coaching.hints(self.today)
        blocks = [*self._caveat(), *hints] if hints else self._no_solution()
        return deal_section(self.record, self.say, "hints.title", blocks)

    def walkthrough(self) -> Section:
        coaching = self.coaching
        blocks = coaching.walkthrough(large_print=self.large_print) if coaching else self._no_solution()
        return deal_section(
            self.record, self.say, "walkthrough.title", (*self._as_read(), *self._caveat(), *blocks)
        )

    def _as_read(self) -> tuple[Block, ...]:
        """The reading of a typed deal, with the cards that its picture does not show."""
        say, record = self.say, self.record
        if not record.reading:
            return ()
        arrangements, deck = self.game.arrangements(record.rules), record.deck or ()
        shown = arrangements.shown_as(record.reading)
        lines = [say("typed.reading", reading=record.reading, has_face_down=bool(arrangements.face_down))]
        for number, places in enumerate(
            arrangements.laid_out(deck, shown) if arrangements.face_down else (), 1
        ):
            lines.append(say("typed.line", part=shown.part.value, number=number, places=places))
        if stock := deck[arrangements.table_size :]:
            lines.append(say("typed.stock", name=arrangements.stock_name, cards=stock))
        return (Panel(tuple(map(Paragraph, lines)), Frame.BAR),)

    def _caveat(self) -> tuple[Block, ...]:
        return self.say.blocks("walkthrough.caveat")

    def _no_solution(self) -> list[Block]:
        picture = figure(self.say, self.game.layout(self.start, self.say), LARGEST_CARD, fill=True)
        return [*self.say.blocks("walkthrough.no_solution"), picture]


def sheet_voice(game: AnyPatience, record: Record, stationery: Stationery) -> Wording:
    return stationery.deal_voice(game, record).knowing(
        peeks=game.hidden_cards and record.model is None, **game.sheet_facts(record)
    )


def loose_index(game: AnyPatience, record: Record, say: Wording, stationery: Stationery) -> tuple[Block, ...]:
    """The index, unless it is on the back of the deal sheet."""
    is_overleaf = stationery.has_room_overleaf and game.back_of_sheet(record, say)
    return () if is_overleaf else game.index(record, say)
