"""The test page that measures how far a printer's backs lie from their fronts.

The back has two lines. The front has a mark for each millimetre by which either line may have strayed, and
every mark has a row of its own, so that it can have its own number, in type of any size.
"""

from collections.abc import Iterator

from reportlab.lib.units import mm

from cardprint.page.document import Document, Section
from cardprint.page.style import MOST_OFFSET
from cardprint.page.text import Align, plain
from cardprint.render.pdf.book import Side
from cardprint.render.pdf.box import Box, Placed, arrange, bar
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.pages import MARGIN, Leaf, lay_out
from cardprint.render.pdf.pen import RULE
from cardprint.render.pdf.setting import LARGE_PRINT, NoRoomError
from cardprint.render.pdf.typeset import set_text

READINGS = range(-MOST_OFFSET, MOST_OFFSET + 1)
WEIGHT, HAIRLINE, MARK = 1.2, 0.3, 11
ROW, COLUMN = 19, 29
# From a scale's line to its numbers, which the line must not reach wherever it strays.
CLEARANCE = MOST_OFFSET * mm + 8
HEIGHT = (len(READINGS) + 2.5) * ROW


def scale_sheet(document: Document, paper: Leaf, fonts: Fonts, large_print: bool) -> list[Side]:
    def words(section: Section, height: float) -> Box:
        page, *overflow = lay_out(section, Leaf(paper.width, height), fonts, large_print)
        if overflow:
            raise NoRoomError
        return page.numbered("")

    above, below, behind = document.sections
    top = (paper.height - HEIGHT) / 2
    # Both lines are off the middle, so a sheet that was flipped on the wrong edge shows neither on its scale.
    upright, level = MARGIN + COLUMN + CLEARANCE, top + HEIGHT - 3 * CLEARANCE
    rows, columns = top + 1.5 * ROW, paper.width - MARGIN - (len(READINGS) + 0.3) * COLUMN
    front = [
        (words(above, top + MARGIN), 0.0, 0.0),
        *_across(upright, rows, fonts),
        *_upwards(columns, level, fonts),
        (words(below, top + MARGIN), 0, top + HEIGHT - MARGIN),
    ]
    length, breadth = len(READINGS) * ROW + 2 * MARK, (len(READINGS) + 0.6) * COLUMN
    back = [
        (words(behind, top + MARGIN), 0.0, 0.0),
        (bar(WEIGHT, length), paper.width - upright - WEIGHT / 2, rows - MARK),
        (bar(breadth, WEIGHT), MARGIN, level - WEIGHT / 2),
    ]
    return [
        Side(arrange(paper.width, paper.height, front), (above.bookmark,)),
        Side(arrange(paper.width, paper.height, back)),
    ]


def _across(line: float, top: float, fonts: Fonts) -> Iterator[Placed]:
    yield _label("A", fonts, bold=True), line - COLUMN / 2, top - 1.5 * ROW
    for row, reading in enumerate(READINGS):
        x, y = line + reading * mm, top + (row + 0.5) * ROW
        label = _label(str(reading), fonts)
        yield label, line - CLEARANCE - COLUMN, y - label.height / 2
        yield bar(x - line + CLEARANCE, HAIRLINE, RULE), line - CLEARANCE, y - HAIRLINE / 2
        yield bar(WEIGHT, MARK), x - WEIGHT / 2, y - MARK / 2


def _upwards(left: float, line: float, fonts: Fonts) -> Iterator[Placed]:
    yield _label("B", fonts, bold=True), left + MOST_OFFSET * COLUMN, line - CLEARANCE - 2.7 * ROW
    for column, reading in enumerate(READINGS):
        x, y = left + (column + 0.5) * COLUMN, line - reading * mm
        label = _label(str(reading), fonts)
        yield label, x - COLUMN / 2, line - CLEARANCE - label.height
        yield bar(HAIRLINE, y - line + CLEARANCE, RULE), x - HAIRLINE / 2, line - CLEARANCE
        yield bar(1.5 * MARK, WEIGHT), x - 0.75 * MARK, y - WEIGHT / 2


def _label(text: str, fonts: Fonts, *, bold: bool = False) -> Box:
    return set_text(plain(text, bold=bold), fonts, LARGE_PRINT, COLUMN, Align.CENTRE)
