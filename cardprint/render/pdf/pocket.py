"""Pocket cards, several to a sheet, with each back behind its front."""

from collections.abc import Iterator
from functools import cache

from reportlab.lib.units import mm

from cardprint.page.document import Document, Section
from cardprint.page.style import Style
from cardprint.render.pdf.book import Side
from cardprint.render.pdf.box import Box, Placed, arrange, bar
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.pages import MARGIN, Leaf, lay_out
from cardprint.render.pdf.setting import NoRoomError

LEAST_SIZE = 10
# A back that lands 3 mm (8.5 pt) off its front still has as much white around it again.
CARD_MARGIN = 17
# Columns and rows. Only large print needs the larger cards.
GRIDS = ((2, 2), (1, 2), (1, 1))
ARM, HAIRLINE = 12, 0.4


def card_sheets(document: Document, paper: Leaf, fonts: Fonts, style: Style) -> list[Side]:
    for columns, rows in GRIDS:
        try:
            return list(_sheets(document, paper, columns, rows, fonts, style))
        except NoRoomError:
            continue
    raise NoRoomError


def _sheets(
    document: Document, paper: Leaf, columns: int, rows: int, fonts: Fonts, style: Style
) -> Iterator[Side]:
    # The cards reach a little into the margin, which their own margins more than make up.
    edge = MARGIN - CARD_MARGIN / 2
    card = Leaf((paper.width - 2 * edge) / columns, (paper.height - 2 * edge) / rows, CARD_MARGIN, LEAST_SIZE)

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
            yield face(section), edge + column * card.width + right, edge + row * card.height + down

    corners = [
        (edge + c * card.width, edge + r * card.height) for c in range(columns + 1) for r in range(rows + 1)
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
