"""Set-up sheets: the method once, and the dealing slips or indexes of as many deals as share it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.handouts.patience import loose_index, sheet_voice
from cardprint.handouts.stationery import Stationery, deal_section
from cardprint.handouts.wording import Wording
from cardprint.kinds.dealing_slip import DealingSlip, Pass
from cardprint.kinds.patience.game import Patience
from cardprint.page.document import Frame, Panel, Paragraph, Section, Table
from cardprint.page.text import plain

GROUP = 5
GROUPS_A_ROW = 6
DIGIT_SCALE, TEXT_SIZE = 1.35, 12


def setup_sheets(records: Iterable[Record], stationery: Stationery) -> list[Section]:
    """None for a deal that can be laid out from its own sheet."""
    wanted = (record for record in records if _panels(record, stationery))
    alike = groupby(wanted, lambda record: (record.game, record.rules, len(record.hands or ())))
    return [setup_sheet(list(group), stationery) for _, group in alike]


def setup_sheet(records: Sequence[Record], stationery: Stationery, places: Sequence[str] = ()) -> Section:
    """For deals of one kind. Their `places` say where each is played."""
    game, first = game_for(records[0]), records[0]
    if len(records) > 1:
        # The masthead and the footer speak for them all.
        date = first.date if all(record.date == first.date for record in records) else None
        first = replace(first, code=None, from_code=None, level=None, win_rate=None, date=date)
    say = _voice(first, stationery)
    blocks = [block for slip in game.slips(first)[:1] for block in say.blocks(slip.method)]
    for record, place in zip_longest(records, places):
        blocks += _panels(record, stationery, place)
    return deal_section(first, say, "setup.title", blocks, size=TEXT_SIZE)


def _voice(record: Record, stationery: Stationery) -> Wording:
    game = game_for(record)
    return (
        sheet_voice(game, record, stationery)
        if isinstance(game, Patience)
        else stationery.deal_voice(game, record)
    )


def _panels(record: Record, stationery: Stationery, place: str | None = None) -> list[Panel]:
    game, say = game_for(record), _voice(record, stationery).knowing(place=place)
    if isinstance(game, Patience) and (index := loose_index(game, record, say, stationery)):
        return [Panel((*say.blocks("setup.slip_title", owner=None), *index), Frame.BOX)]
    return [_panel(slip, say) for slip in game.slips(record)]


def _panel(slip: DealingSlip, say: Wording) -> Panel:
    blocks = [*say.blocks("setup.slip_title", owner=slip.owner)]
    for number, piles in enumerate(slip.passes, 1):
        sizes = [size for _, size in sorted(Counter(piles).items())]
        blocks += (
            Paragraph(say("setup.pass_title", which=number, passes=len(slip.passes), sizes=sizes)),
            _digits(piles, spaced=say.on_screen),
        )
    return Panel((*blocks, *say.blocks(slip.check)), Frame.BOX)


def _digits(piles: Pass, *, spaced: bool) -> Table:
    """Unless they are `spaced`, a screen reader says five digits as one number, in thousands."""
    groups = (map(str, piles[start : start + GROUP]) for start in range(0, len(piles), GROUP))
    cells, columns = [plain((" " * spaced).join(group), bold=True) for group in groups], GROUPS_A_ROW
    cells += [()] * (-len(cells) % columns)
    rows = tuple(tuple(cells[start : start + columns]) for start in range(0, len(cells), columns))
    return Table(rows, (1,) * columns, scale=DIGIT_SCALE)
