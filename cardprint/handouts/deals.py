"""The documents for a set of deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardprint.core.records import Record
from cardprint.games import game_for, game_named
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.questions import puzzle_parts
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.kinds.sheet import HasSheets
from cardprint.page.document import Document, Section
from cardprint.page.text import phrase

# The sections about one deal, by the file that they go in.
Parts = dict[str, list[Section]]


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
    return {**parts, "setup": setup} if setup else parts


def _own_parts(record: Record, stationery: Stationery) -> Parts:
    game = game_for(record)
    if isinstance(game, Patience):
        return PatienceSheets(game, record, stationery).parts()
    assert isinstance(game, HasSheets)
    say = stationery.deal_voice(game, record)
    return {
        part: [
            deal_section(record, say, sheet.title, sheet.blocks, landscape=sheet.landscape, size=sheet.size)
            for sheet in sheets
        ]
        for part, sheets in game.sheets(record, say).items()
    }


def deal_documents(
    records: Sequence[Record], parts: Sequence[Parts], stationery: Stationery, *, booklet: bool
) -> dict[str, Document]:
    say = stationery.deal_voice(game_named(records[0].game), records[0])
    if len({record.game for record in records}) > 1:
        say = say.knowing(game=phrase("words.several_games"))
    # The slips of several deals share a sheet.
    parts = [{part: own for part, own in deal.items() if part != "setup"} for deal in parts]
    parts += [{"setup": [sheet]} for sheet in setup_sheets(records, stationery)]
    documents = {
        part: stationery.document(
            say("page.file_title", part=part, count=len(records)),
            (section for deal in parts for section in deal.get(part, ())),
        )
        for part in dict.fromkeys(part for deal in parts for part in deal)
    }
    if booklet:
        # The notes keep the last answer off the outside of the back cover.
        sections = [*in_groups(parts, ("deals", "setup", "hints", "solutions")), stationery.notes()]
        documents |= stationery.booklet(
            say("page.booklet_title"), say("page.booklet_subtitle", count=len(records)), sections
        )
    return documents


def in_groups(deals: Sequence[Parts], order: Sequence[str]) -> Iterator[Section]:
    """The deals' sheets, kind by kind, so that no puzzle shares a sheet with anything that gives it away."""
    for part in order:
        # Only a deal sheet may follow on from the page before, unless it has a back of its own.
        is_first = part != "deals"
        for deal in deals:
            for place, section in enumerate(own := deal.get(part, [])):
                has_back = part == "deals" and len(own) > 1
                yield replace(
                    section,
                    new_sheet=is_first or (has_back and not place),
                    listed=not place,
                )
                is_first = False
