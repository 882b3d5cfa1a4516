"""A deal as a picture for a newsletter: the front of its sheet, without what only a sheet of paper needs."""

from dataclasses import replace
from itertools import takewhile

from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.handouts.deals import deal_sheet
from cardprint.handouts.patience import LARGEST_CARD, WIDEST_UPRIGHT, sheet_voice
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.kinds.patience.game import AnyPatience, Patience
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.page.document import Document, Either, Figure, Paragraph, Section, Spring, WriteIn, figure
from cardprint.page.text import plain


def picture(record: Record, stationery: Stationery) -> Document:
    # A picture has no pages to turn, and a QR code would lead to the hints.
    stationery = replace(stationery, style=replace(stationery.style, large_print=False, address=None))
    game = game_for(record)
    if isinstance(game, Patience):
        front = _layout(game, record, stationery)
    else:
        # For a screen, a table game's seats have no lines to write on. But a pencil puzzle has its answer.
        own = stationery if isinstance(game, PatiencePuzzle) else stationery.for_screen()
        front = deal_sheet(record, own)[0]
    chosen = (
        own for block in front.blocks for own in (block.narrow if isinstance(block, Either) else [block])
    )
    kept = (block for block in chosen if not isinstance(block, WriteIn | Spring))
    blocks = (replace(block, fill=False) if isinstance(block, Figure) else block for block in kept)
    foot = (Paragraph(text) for text in (front.key, front.footer) if text)
    return stationery.document(
        plain(front.title), [replace(front, blocks=(*blocks, *foot), logo=stationery.logo)]
    )


def _layout(game: AnyPatience, record: Record, stationery: Stationery) -> Section:
    """The promise is the bold opening of the sheet's first paragraph. The rest is about the sheet."""
    say = sheet_voice(game, record, stationery)
    promise = tuple(takewhile(lambda span: span.bold, say("deal.promise", overleaf=False)))
    layout = game.layout(game.start(record), say)
    table = figure(say, layout, LARGEST_CARD)
    blocks = (Paragraph(promise), table) if record.code else (table,)
    landscape = game.landscape and layout.width > WIDEST_UPRIGHT
    return deal_section(record, say, "deal.title", blocks, landscape=landscape)
