"""Several deals together: their hints gathered by number, and a booklet that reads like a puzzle book."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.handouts.stationery import Stationery, titled
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.hints import HINTS
from cardprint.page import document as doc
from cardprint.page.document import Block, Cell, Panel, Paragraph, Section, Spring
from cardprint.page.text import Align, phrase, plain

# The sections about one deal, by the file that they go in. A patience deal with a win also has `briefs`: its
# entry under each number of hint. For a booklet it has one more, under the answers, and its `page`.
Parts = dict[str, list[Section]]
BRIEFS, PAGE = "briefs", "page"

A_WEEK, MOST_ON_ONE_SHEET, A_SMALL_PAGE = 7, 3, 4
TURN_CARD_WIDTH, HINT_SIZE = 40, 15


class Dealt(NamedTuple):
    record: Record
    parts: Parts


def hint_sheets(deals: Sequence[Dealt], stationery: Stationery) -> Iterator[Section]:
    """A week's first hints share a page, and so on, so that reading one doesn't show the next."""
    kinds = groupby(deals, lambda deal: (BRIEFS in deal.parts, deal.record.game, deal.record.rules))
    for (has_briefs, _, _), group in kinds:
        alike = list(group)
        for week in (alike[first : first + A_WEEK] for first in range(0, len(alike), A_WEEK)):
            if has_briefs and len(alike) > 1:
                yield from _gathered(week, stationery.shared_voice([deal.record for deal in week]))
            else:
                yield from (sheet for deal in week for sheet in deal.parts.get("hints", ()))


def _gathered(week: Sequence[Dealt], say: Wording) -> Iterator[Section]:
    if len(week) <= MOST_ON_ONE_SHEET:
        lines = (doc.FoldLine(say("hints.round", number=n + 1)) for n in range(HINTS))
        folds = (Panel((line, *_entries(week, n))) for n, line in enumerate(lines))
        lead = Paragraph((*say("hints.lead"), *plain(" "), *say("hints.terms")))
        yield titled(say, "hints.title", lead, *folds)
        return
    for n in range(HINTS):
        lead = Paragraph((*say("hints.round_lead", number=n + 1), *plain(" "), *say("hints.terms")))
        yield titled(say, phrase("hints.round_title", number=n + 1), lead, *_entries(week, n))


def booklet_sections(
    deals: Sequence[Dealt], setup: Sequence[Section], stationery: Stationery
) -> Iterator[Section]:
    """Rules, deals, hints and then answers. Each of the last two starts a spread, so that none faces what it
    would give away."""
    coached = [deal for deal in deals if BRIEFS in deal.parts]
    others = [deal.parts for deal in deals if BRIEFS not in deal.parts]
    for deal in {(deal.record.game, str(deal.record.rules)): deal for deal in coached}.values():
        yield from _rules(deal.record, stationery)
    for _, parts in deals:
        sheet, *backs = parts.get(PAGE, parts["deals"])
        yield replace(sheet, new_sheet=bool(backs))
        yield from (replace(back, listed=False) for back in backs)
    yield from setup
    if coached:
        yield from _help(coached, say := stationery.shared_voice([deal.record for deal in coached]))
    for part in ("hints", "solutions"):
        sheets = ((place, sheet) for parts in others for place, sheet in enumerate(parts.get(part, ())))
        for number, (place, sheet) in enumerate(sheets):
            yield replace(sheet, new_spread=not number, listed=not place)
    # This keeps the last answer off the outside of the back cover.
    yield _log(coached, say) if coached else stationery.blank_page()


def _rules(record: Record, stationery: Stationery) -> Iterator[Section]:
    game = game_for(record)
    assert isinstance(game, Patience)
    say = stationery.deal_voice(game, record).knowing(code=None, peeks=False, fewest=1, most=1)
    turn = (pictures := game.illustrations(record.rules, say)).turn
    picture = Panel((doc.figure(say, turn.picture, TURN_CARD_WIDTH), Paragraph(say(turn.caption))))
    blocks = (*say.blocks("rules.goal"), *say.blocks("booklet.setup"), *say.blocks("rules.play"), picture)
    # A deal has only the lists from its sheet's back under it, so what to do with them is said here.
    method = [block for block in game.back_of_sheet(record, say) if not isinstance(block, Panel)]
    stuck = (*say.blocks("booklet.stuck"), *method) if method else say.blocks("rules.stuck")
    yield titled(say, "booklet.rules_title", *blocks, Panel(tuple(stuck)), Panel(tuple(pictures.aid)))


def _help(deals: Sequence[Dealt], say: Wording) -> Iterator[Section]:
    lead = (*say.blocks("booklet.help"), *say.blocks("hints.terms"), doc.Contents(), Spring(lined=True))
    yield titled(say, "booklet.help_title", *lead, listed=False)
    for n in range(HINTS):
        for first in range(0, len(deals), A_SMALL_PAGE):
            entries = _entries(deals[first : first + A_SMALL_PAGE], n)
            page = titled(say, phrase("hints.round", number=n + 1), *entries, listed=not first)
            yield replace(page, new_spread=not first, size=HINT_SIZE)
    answers = (*say.blocks("booklet.answers_lead"), *_entries(deals, HINTS))
    yield replace(titled(say, "booklet.answers_title", *answers), new_spread=True)


def _log(deals: Sequence[Dealt], say: Wording) -> Section:
    titles = [Cell(block.text) for block in say.blocks("booklet.log_columns") if isinstance(block, Paragraph)]
    names = (
        say("booklet.log_row", day=record.date, deal=record.code, number=n)
        for n, (record, _) in enumerate(deals, 1)
    )
    rows = tuple(((Cell(name, align=Align.LEFT), *[Cell(())] * len(titles[1:])),) for name in names)
    grid = doc.Grid((tuple(titles),), rows, (3.6, *[1] * len(titles[1:])), heavy=(1,))
    page = titled(say, "booklet.log_title", doc.WriteIn((say("deal.name"),)), grid, Spring(lined=True))
    return replace(page, listed=False, key=())


def _entries(deals: Sequence[Dealt], place: int) -> Iterator[Block]:
    return (Panel(deal.parts[BRIEFS][place].blocks) for deal in deals)
