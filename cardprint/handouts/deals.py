"""The documents for a set of deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from zlib import crc32

from cardprint.core.records import Record
from cardprint.games import game_for, is_puzzle
from cardprint.handouts.booklet import BRIEFS, PAGE, Dealt, Parts, booklet_sections, hint_sheets
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.questions import puzzle_parts
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.kinds.game import HasSheets
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Document, Link, Masthead, Section


def batches(records: Iterable[Record]) -> list[list[Record]]:
    """The records that are printed together: only pencil puzzles of one kind share their sheets."""
    found: list[list[Record]] = []
    for _, group in groupby(records, lambda record: (game_for(record), record.rules)):
        alike = list(group)
        found += [alike] if isinstance(game_for(alike[0]), PatiencePuzzle) else ([record] for record in alike)
    return found


def batch_parts(batch: Sequence[Record], stationery: Stationery) -> Parts:
    game = game_for(batch[0])
    return (
        puzzle_parts(game, batch, stationery)
        if isinstance(game, PatiencePuzzle)
        else deal_parts(batch[0], stationery)
    )


def deal_parts(record: Record, stationery: Stationery) -> Parts:
    parts, setup = _own_parts(record, stationery), setup_sheets([record], stationery)
    parts["deals"] = _headed(parts["deals"], record, stationery)
    if PAGE in parts:
        parts[PAGE][0] = _linked(parts[PAGE][0], record, stationery)
    return {**parts, "setup": setup} if setup else parts


def deal_sheet(record: Record, stationery: Stationery) -> list[Section]:
    """With its back, and without the deal's other sheets."""
    game = game_for(record)
    if isinstance(game, Patience):
        return _headed(PatienceSheets(game, record, stationery).deal_sheet(), record, stationery)
    if not isinstance(game, TableGame):
        return batch_parts([record], stationery)["deals"]
    sheet = game.deal_sheet(record, say := stationery.deal_voice(game, record))
    front = deal_section(record, say, sheet.title, sheet.blocks, size=sheet.size)
    return _headed([front], record, stationery)


def _headed(sides: Sequence[Section], record: Record, stationery: Stationery) -> list[Section]:
    return [replace(_linked(sides[0], record, stationery), logo=stationery.logo), *sides[1:]]


def _linked(sheet: Section, record: Record, stationery: Stationery) -> Section:
    if not stationery.style.address:
        return sheet
    head, *blocks = sheet.blocks
    assert isinstance(head, Masthead)
    link = Link(_hints_anchor(record), stationery.common_voice()("screen.scan"))
    return replace(sheet, blocks=(replace(head, link=link), *blocks))


def _hints_anchor(record: Record) -> str:
    """Printed QR codes depend on it, so a deal's must not change."""
    return record.code or f"own-{crc32(record.to_json().encode()):x}"


def _own_parts(record: Record, stationery: Stationery) -> Parts:
    game = game_for(record)
    if isinstance(game, Patience):
        return PatienceSheets(game, record, stationery).parts()
    assert isinstance(game, HasSheets)
    say = stationery.deal_voice(game, record)
    return {
        part: [deal_section(record, say, sheet.title, sheet.blocks, size=sheet.size) for sheet in sheets]
        for part, sheets in game.sheets(record, say).items()
    }


def deal_documents(
    records: Sequence[Record], parts: Sequence[Parts], stationery: Stationery, *, booklet: bool
) -> dict[str, Document]:
    say = stationery.shared_voice(records)
    deals = [Dealt(batch[0], own) for batch, own in zip(batches(records), parts, strict=True)]
    sheets = {
        "deals": [sheet for own in parts for sheet in own["deals"]],
        "hints": [*hint_sheets(deals, stationery)],
        "solutions": [sheet for own in parts for sheet in own["solutions"]],
        # The slips of several deals share a sheet.
        "setup": setup_sheets(records, stationery),
    }
    documents = {
        part: stationery.document(say("page.file_title", part=part), own)
        for part, own in sheets.items()
        if own
    }

    def in_its_language(part: str, own: Stationery) -> Document:
        if own is stationery:
            return documents[part]
        title = own.shared_voice(records)("page.file_title", part=part)
        if part == "setup":
            return own.document(title, setup_sheets(records, own))
        return own.document(title, (side for record in records for side in deal_sheet(record, own)))

    for part in documents.keys() & {"deals", "setup"}:
        documents[part] = stationery.translated(partial(in_its_language, part))
    if booklet:
        stacked = (each for each in records if (game := game_for(each)).slips(each) and not game.pencil_alone)
        sections = booklet_sections(deals, setup_sheets(stacked, stationery), stationery)
        # A patience's booklet lists its hints and answers just before them.
        contents = not all(BRIEFS in own for own in parts)
        documents |= stationery.booklet(
            say("page.booklet_title"), say("page.booklet_subtitle"), sections, say.emblem, contents=contents
        )
    return documents


def deals_on_screen(records: Sequence[Record], stationery: Stationery, only: str = "") -> Document:
    """Someone who asks for `only` one part gets it in sight."""
    title = stationery.shared_voice(records)("screen.title", puzzles=all(map(is_puzzle, records)))
    if only:
        parts = (batch_parts(batch, stationery) for batch in batches(records))
        return stationery.document(title, (sheet for own in parts for sheet in own[only] or own["deals"]))
    return stationery.document(title, each_together(records, stationery))


def each_together(records: Iterable[Record], stationery: Stationery) -> Iterator[Section]:
    """For a screen: a section a deal, with all that belongs to it."""
    from cardprint.handouts.screen import deal_together

    return (
        deal_together(batch_parts(batch, stationery), _hints_anchor(batch[0])) for batch in batches(records)
    )
