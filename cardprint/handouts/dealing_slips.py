"""Set-up sheets: the method once, and the dealing slips or indexes of as many deals as share it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, groupby, zip_longest

from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.dealing_slip import DealingSlip, Pass
from cardprint.kinds.patience.game import Patience
from cardprint.page.document import Frame, Panel, Paragraph, Section, Table
from cardprint.page.text import plain

GROUP, GROUPS_A_ROW = 5, 6
DIGIT_SCALE, TEXT_SIZE = 1.35, 12


def setup_sheets(
    records: Iterable[Record], stationery: Stationery, places: Sequence[str] = ()
) -> list[Section]:
    """None for a deal that can be laid out from its own sheet. The `places` say where each is played."""
    deals = ((record, _panels(record, stationery, place)) for record, place in zip_longest(records, places))
    wanted, sheets = (deal for deal in deals if deal[1]), []
    for _, alike in groupby(wanted, lambda deal: (deal[0].game, deal[0].rules, len(deal[0].hands or ()))):
        (first, *others), panels = zip(*alike, strict=True)
        if others:
            # The masthead and the footer speak for them all.
            date = first.date if all(record.date == first.date for record in others) else None
            first = replace(first, code=None, from_code=None, level=None, win_rate=None, date=date)
        say = stationery.deal_voice(game := game_for(first), first)
        method = (block for slip in game.slips(first)[:1] for block in say.blocks(slip.method))
        sheets.append(
            replace(deal_section(first, say, "setup.title", *method, *chain(*panels)), size=TEXT_SIZE)
        )
    return sheets


def _panels(record: Record, stationery: Stationery, place: str | None) -> list[Panel]:
    say = stationery.deal_voice(game := game_for(record), record).knowing(place=place)
    if isinstance(game, Patience):
        # An index goes on the back of its deal sheet, if that has one.
        is_overleaf = stationery.has_room_overleaf and game.back_of_sheet(record, say)
        if not is_overleaf and (index := game.index(record, say)):
            return [Panel((*say.blocks("setup.slip_title", owner=None), *index), Frame.BOX)]
    return [_panel(slip, say) for slip in game.slips(record)]


def _panel(slip: DealingSlip, say: Wording) -> Panel:
    blocks = [*say.blocks("setup.slip_title", owner=slip.owner)]
    for number, piles in enumerate(slip.passes, 1):
        sizes = [size for _, size in sorted(Counter(piles).items())]
        title = say("setup.pass_title", which=number, passes=len(slip.passes), sizes=sizes)
        blocks += Paragraph(title), _digits(piles, spaced=say.on_screen)
    return Panel((*blocks, *say.blocks(slip.check)), Frame.BOX)


def _digits(piles: Pass, *, spaced: bool) -> Table:
    """Unless they are `spaced`, a screen reader says five digits as one number, in thousands."""
    groups = (map(str, piles[start : start + GROUP]) for start in range(0, len(piles), GROUP))
    cells, columns = [plain((" " * spaced).join(group), bold=True) for group in groups], GROUPS_A_ROW
    cells += [()] * (-len(cells) % columns)
    rows = tuple(tuple(cells[start : start + columns]) for start in range(0, len(cells), columns))
    return Table(rows, (1,) * columns, scale=DIGIT_SCALE)
