"""The documents for a set of deals: on paper, on a screen, and as pictures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from zlib import crc32

from cardprint.core.records import Record
from cardprint.games import game_for, is_puzzle
from cardprint.handouts.booklet import BRIEFS, PAGE, Dealt, Parts, booklet_sections, hint_sheets
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.questions import puzzle_parts
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.game import HasSheets, Sheet
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.kinds.table.game import TableGame
from cardprint.page import document as doc
from cardprint.page.document import Document, Masthead, Section
from cardprint.page.text import plain


def batches(records: Iterable[Record]) -> list[list[Record]]:
    """The records that are printed together: only pencil puzzles of one kind share their sheets."""
    found: list[list[Record]] = []
    for (game, _), group in groupby(records, lambda record: (game_for(record), record.rules)):
        alike = list(group)
        found += [alike] if isinstance(game, PatiencePuzzle) else ([record] for record in alike)
    return found


def batch_parts(batch: Sequence[Record], stationery: Stationery, *, booklet: bool = False) -> Parts:
    game = game_for(record := batch[0])
    if isinstance(game, PatiencePuzzle):
        return puzzle_parts(game, batch, stationery)
    if isinstance(game, Patience):
        parts = PatienceSheets(game, record, stationery).parts(booklet=booklet)
    else:
        assert isinstance(game, HasSheets)
        sheets = game.sheets(record, say := stationery.deal_voice(game, record))
        parts = {part: [_section(sheet, record, say) for sheet in own] for part, own in sheets.items()}
    parts["deals"] = _headed(parts["deals"], record, stationery)
    if PAGE in parts:
        parts[PAGE] = _headed(parts[PAGE], record, replace(stationery, logo=None))
    return {**parts, "setup": setup} if (setup := setup_sheets(batch, stationery)) else parts


def deal_sheet(record: Record, stationery: Stationery) -> list[Section]:
    """With its back, and without the deal's other sheets."""
    game = game_for(record)
    if isinstance(game, Patience):
        return _headed(PatienceSheets(game, record, stationery).deal_sheet(), record, stationery)
    if not isinstance(game, TableGame):
        return batch_parts([record], stationery)["deals"]
    say = stationery.deal_voice(game, record)
    return _headed([_section(game.deal_sheet(record, say), record, say)], record, stationery)


def _section(sheet: Sheet, record: Record, say: Wording) -> Section:
    return replace(deal_section(record, say, sheet.title, *sheet.blocks), size=sheet.size)


def _headed(sides: Sequence[Section], record: Record, stationery: Stationery) -> list[Section]:
    """The front gets the club's logo, and a QR code if the club has an address."""
    head, *blocks = sides[0].blocks
    if stationery.style.address and isinstance(head, Masthead):
        head = replace(head, link=doc.Link(_hints_anchor(record), stationery.common_voice()("screen.scan")))
    return [replace(sides[0], blocks=(head, *blocks), logo=stationery.logo), *sides[1:]]


def _hints_anchor(record: Record) -> str:
    """Printed QR codes depend on it, so a deal's must not change."""
    return record.code or f"own-{crc32(record.to_json().encode()):x}"


def deal_documents(
    records: Sequence[Record], parts: Sequence[Parts], stationery: Stationery, *, booklet: bool
) -> dict[str, Document]:
    def document(part: str, sections: Iterable[Section], own: Stationery = stationery) -> Document:
        return own.document(own.shared_voice(records)("page.file_title", part=part), sections)

    def deal_sheets(own: Stationery) -> Document:
        sheets = (
            (each["deals"] for each in parts) if own is stationery else (deal_sheet(r, own) for r in records)
        )
        return document("deals", chain(*sheets), own)

    deals = [Dealt(batch[0], own) for batch, own in zip(batches(records), parts, strict=True)]
    to_set_up = [deal.record for deal in deals if "setup" in deal.parts]
    documents = {
        "deals": stationery.translated(deal_sheets),
        "hints": document("hints", hint_sheets(deals, stationery)),
        "solutions": document("solutions", (sheet for own in parts for sheet in own["solutions"])),
        # The slips of several deals share a sheet.
        "setup": stationery.translated(lambda own: document("setup", setup_sheets(to_set_up, own), own)),
    }
    if booklet:
        say = stationery.shared_voice(records)
        stacked = (each for each in records if (game := game_for(each)).slips(each) and not game.pencil_alone)
        sections = booklet_sections(deals, setup_sheets(stacked, stationery), stationery)
        titles = say("page.booklet_title"), say("page.booklet_subtitle")
        # A patience's booklet lists its hints and answers just before them.
        contents = not all(BRIEFS in own for own in parts)
        documents |= stationery.booklet(*titles, sections, say.emblem, contents=contents)
    return {part: own for part, own in documents.items() if own.sections}


def deals_on_screen(records: Sequence[Record], stationery: Stationery, only: str = "") -> Document:
    """Someone who asks for `only` one part gets it in sight."""
    title = stationery.shared_voice(records)("screen.title", puzzles=all(map(is_puzzle, records)))
    if only:
        parts = (batch_parts(batch, stationery) for batch in batches(records))
        return stationery.document(title, (sheet for own in parts for sheet in own[only] or own["deals"]))
    return stationery.document(title, each_together(records, stationery))


def each_together(records: Iterable[Record], stationery: Stationery) -> Iterator[Section]:
    """For a screen: each deal's sheet, and under it all its other sheets, closed.

    The hints have the deal's anchor, and stay in sight if each is folded away by itself."""
    for batch in batches(records):
        parts, anchor = batch_parts(batch, stationery), _hints_anchor(batch[0])
        (sheet, *backs), hints = parts["deals"], parts.get("hints", [])
        blocks = (
            *sheet.blocks,
            *map(_part, (*parts.get("setup", ()), *backs)),
            *(replace(_part(own), closed=not _is_folded(own.blocks), anchor=anchor) for own in hints[:1]),
            *map(_part, (*hints[1:], *parts.get("solutions", ()))),
        )
        yield replace(sheet, blocks=blocks, listed=True)


def _part(section: Section) -> doc.Part:
    head, *blocks = section.blocks
    assert isinstance(head, Masthead)
    return doc.Part(head.title, tuple(blocks), head.subtitle)


def _is_folded(blocks: Iterable[doc.Block]) -> bool:
    return any(
        _is_folded(b.blocks) if isinstance(b, doc.Panel) else isinstance(b, doc.FoldLine) for b in blocks
    )


def picture(record: Record, stationery: Stationery) -> Document:
    """For a newsletter: the front of the deal's sheet, without what only a sheet of paper needs."""
    # A picture has no pages to turn, and a QR code would lead to the hints.
    stationery = replace(stationery, style=replace(stationery.style, large_print=False, address=None))
    if isinstance(game := game_for(record), Patience):
        front = PatienceSheets(game, record, stationery).picture()
    else:
        # For a screen, a table game's seats have no lines to write on. But a pencil puzzle has its answer.
        front = deal_sheet(
            record, stationery if isinstance(game, PatiencePuzzle) else stationery.for_screen()
        )[0]
    chosen = chain(*(block.narrow if isinstance(block, doc.Either) else [block] for block in front.blocks))
    kept = (block for block in chosen if not isinstance(block, doc.WriteIn | doc.Spring))
    blocks = [replace(block, fill=False) if isinstance(block, doc.Figure) else block for block in kept]
    blocks += (doc.Paragraph(text) for text in (front.key, front.footer) if text)
    return stationery.document(
        plain(front.title), [replace(front, blocks=tuple(blocks), logo=stationery.logo)]
    )
