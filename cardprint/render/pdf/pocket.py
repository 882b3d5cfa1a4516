"""Pocket cards, several to a sheet, with each back behind its front; and the scales that line them up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from reportlab.lib.units import mm

from cardprint.page.document import Binding, Document, Section
from cardprint.page.style import MOST_OFFSET, Style
from cardprint.page.text import Align, plain
from cardprint.render.pdf.box import Box, Placed, arrange, bar
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.pages import MARGIN, Leaf, Side, lay_out, numbered_pages
from cardprint.render.pdf.pen import RULE
from cardprint.render.pdf.setting import LARGE_PRINT, NoRoomError
from cardprint.render.pdf.typeset import set_text

LEAST_SIZE = 10
# A back that lands 3 mm (8.5 pt) off its front still has as much white around it again.
CARD_MARGIN = 17
# From the paper's edge to the cards'. With their own margins, that keeps all print 12 mm in.
EDGE = 18
# Columns and rows. Cards are the smallest that hold their words.
GRIDS = ((2, 2), (1, 2), (1, 1))
ARM, HAIRLINE = 12, 0.4


def card_sheets(document: Document, paper: Leaf, fonts: Fonts, style: Style) -> list[Side]:
    for columns, rows in GRIDS:
        try:
            return list(_sheets(document, paper, columns, rows, fonts, style))
        except NoRoomError:
            continue
    # No sheet holds a whole side in such large type, so each card runs over as many as it needs.
    pairs = zip(document.sections[::2], document.sections[1::2], strict=True)
    cards = (replace(front, blocks=front.blocks + back.blocks, new_sheet=True) for front, back in pairs)
    loose = replace(document, sections=tuple(cards), binding=Binding.LOOSE)
    return numbered_pages(loose, paper, fonts, style.large_print)


def _sheets(
    document: Document, paper: Leaf, columns: int, rows: int, fonts: Fonts, style: Style
) -> Iterator[Side]:
    card = Leaf((paper.width - 2 * EDGE) / columns, (paper.height - 2 * EDGE) / rows, CARD_MARGIN, LEAST_SIZE)

    @cache
    def face(section: Section) -> Box:
        page, *overflow = lay_out(section, card, fonts, style.large_print)
        if overflow:
            raise NoRoomError
        return page.numbered("")

    def placed(sections: tuple[Section, ...], mirrored: bool) -> Iterator[Placed]:
        # What strays right and up as seen through the front strays left and up on the back itself.
        right, down = (reading * mm * mirrored for reading in style.back_offset)
        for place, section in enumerate(sections):
            row, column = divmod(place, columns)
            column = columns - 1 - column if mirrored else column
            yield face(section), EDGE + column * card.width + right, EDGE + row * card.height + down

    corners = [
        (EDGE + c * card.width, EDGE + r * card.height) for c in range(columns + 1) for r in range(rows + 1)
    ]
    marks = [arm for corner in corners for arm in _cross(*corner)]
    per_sheet = 2 * columns * rows
    for first in range(0, len(document.sections), per_sheet):
        sides = document.sections[first : first + per_sheet]
        titles = tuple(dict.fromkeys(side.bookmark for side in sides if side.bookmark))
        yield Side(arrange(paper.width, paper.height, [*marks, *placed(sides[::2], False)]), titles)
        yield Side(arrange(paper.width, paper.height, placed(sides[1::2], True)))


def _cross(x: float, y: float) -> list[Placed]:
    """A crop mark that reaches along both cuts, so that whichever is made first, the other still shows."""
    return [
        (bar(2 * ARM, HAIRLINE), x - ARM, y - HAIRLINE / 2),
        (bar(HAIRLINE, 2 * ARM), x - HAIRLINE / 2, y - ARM),
    ]


READINGS = range(-MOST_OFFSET, MOST_OFFSET + 1)
WEIGHT, GUIDE, MARK = 1.2, 0.3, 11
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
        yield bar(x - line + CLEARANCE, GUIDE, RULE), line - CLEARANCE, y - GUIDE / 2
        yield bar(WEIGHT, MARK), x - WEIGHT / 2, y - MARK / 2


def _upwards(left: float, line: float, fonts: Fonts) -> Iterator[Placed]:
    yield _label("B", fonts, bold=True), left + MOST_OFFSET * COLUMN, line - CLEARANCE - 2.7 * ROW
    for column, reading in enumerate(READINGS):
        x, y = left + (column + 0.5) * COLUMN, line - reading * mm
        label = _label(str(reading), fonts)
        yield label, x - COLUMN / 2, line - CLEARANCE - label.height
        yield bar(GUIDE, y - line + CLEARANCE, RULE), x - GUIDE / 2, line - CLEARANCE
        yield bar(1.5 * MARK, WEIGHT), x - 0.75 * MARK, y - WEIGHT / 2


def _label(text: str, fonts: Fonts, *, bold: bool = False) -> Box:
    return set_text(plain(text, bold=bold), fonts, LARGE_PRINT, COLUMN, Align.CENTRE)
