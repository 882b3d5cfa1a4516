"""Scoring at a crowded table: each player works on a slip, and a roll gathers the results."""

from collections.abc import Iterator, Sequence

from cardprint.handouts.wording import Wording
from cardprint.kinds.table.scorecard import Scorecard
from cardprint.page.document import Block, Cell, Columns, FoldLine, Grid, Paragraph, Section
from cardprint.page.text import Align, bare, plain

BLANK = Cell(())
SLIPS_DOWN, SLIPS_DOWN_LARGE = 3, 2
NARROW_ROUNDS, WIDE_ROUNDS, LARGE_ROUNDS = 5, 10, 7
ROLL_ROUNDS = 4
ROLL_ROWS = 18  # that a page holds, besides headings


def slips(card: Scorecard, names: Sequence[str], say: Wording, *, large: bool) -> Iterator[Section]:
    """A section a page. Places that are left over get spare slips, for a long game."""
    abreast = 1 if large or len(names) <= SLIPS_DOWN else 2
    rounds = LARGE_ROUNDS if large else WIDE_ROUNDS if abreast == 1 else NARROW_ROUNDS
    a_page = abreast * (SLIPS_DOWN_LARGE if large else SLIPS_DOWN)
    each = [_slip(card, name, rounds, say) for name in (*names, *[""] * (-len(names) % a_page))]
    for first in range(0, len(each), a_page):
        rows = (tuple(each[n : n + abreast]) for n in range(first, first + a_page, abreast))
        blocks = [block for row in rows for block in (FoldLine(say("pad.cut")), Columns(row, (1,) * abreast))]
        yield Section(tuple(blocks[1:]), None, bare(say("pad.slips_title")), size=12, listed=not first)


def _slip(card: Scorecard, name: str, rounds: int, say: Wording) -> tuple[Block, ...]:
    """The steps run down, so that a round is worked like a sum."""
    whose = (Cell(say("pad.name"), align=Align.LEFT), Cell(plain(name), rounds))
    numbers = (Cell(say("pad.round"), align=Align.LEFT), *(Cell(plain(n + 1)) for n in range(rounds)))
    steps = tuple(
        ((Cell(say(f"pad.{step}"), align=Align.LEFT), *[BLANK] * rounds),) for step in (*card.steps, "total")
    )
    grid = Grid((whose, numbers), steps, (3.9, *[1] * rounds), heavy=(1,))
    return grid, Paragraph(say("pad.slip_reminder"))


def roll(names: Sequence[str], say: Wording, *, large: bool) -> list[Block]:
    """A row a player, as many times over as a page holds."""
    figures = (Cell(say("pad.roll_round")), Cell(say("pad.roll_total"))) * ROLL_ROUNDS
    titles = (Cell(say("pad.player"), align=Align.LEFT), Cell(say("pad.deck")), *figures)
    rows = tuple(((Cell(plain(name), align=Align.LEFT), *[BLANK] * len(titles[1:])),) for name in names)
    grid = Grid((titles,), rows, (3, 2, *(1.2, 1) * ROLL_ROUNDS), heavy=tuple(range(2, len(titles), 2)))
    return [grid] * (1 if large else max(1, ROLL_ROWS // len(names)))
