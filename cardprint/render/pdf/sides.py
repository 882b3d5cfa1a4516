"""What goes on each side of the paper: numbered pages, a booklet's pairs, pocket cards and their scales."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from reportlab.lib.units import mm

from cardprint.page.document import Binding, Contents, Document, Section, Table
from cardprint.page.style import MOST_OFFSET
from cardprint.page.text import Align, plain
from cardprint.render.pdf.box import RULE, Box, Placed, arrange, bar, row, set_text
from cardprint.render.pdf.pages import MARGIN, Leaf, lay_out
from cardprint.render.pdf.setting import LARGE_PRINT, NoRoomError

PAGES_A_SHEET = 4


class Side(NamedTuple):
    """One page of the PDF."""

    box: Box
    bookmarks: tuple[str, ...] = ()


def numbered_pages(document: Document, leaf: Leaf) -> list[Side]:
    is_book = document.binding is not Binding.LOOSE
    # A book is held one way up.
    sections = [replace(section, landscape=False) if is_book else section for section in document.sections]
    lengths = [len(lay_out(section, leaf).pages) for section in sections]
    # The contents may themselves need more pages than their place-holder did, which moves all that follows.
    for index in [index for index, section in enumerate(sections) if Contents() in section.blocks] * 2:
        later = [*zip(sections, _starts(sections, lengths), strict=True)][index + 1 :]
        rows = tuple((plain(own.title), plain(start + 1, bold=True)) for own, start in later if own.bookmark)
        table = Table(rows, (7, 1), scale=1.15, left=1)
        blocks = tuple(table if block == Contents() else block for block in document.sections[index].blocks)
        sections[index] = replace(sections[index], blocks=blocks)
        lengths[index] = len(lay_out(sections[index], leaf).pages)
    pages: list[tuple[Section, int]] = []
    for section, start, length in zip(sections, _starts(sections, lengths), lengths, strict=True):
        pages += [(document.filler, 0)] * (start - len(pages)) + [(section, place) for place in range(length)]
    pages += [(document.filler, 0)] * (-len(pages) % PAGES_A_SHEET * is_book)
    folio = document.folio.replace("{pages}", str(len(pages)))
    return [_side(*page, folio.replace("{page}", str(n)), leaf) for n, page in enumerate(pages, 1)]


def _side(section: Section, place: int, folio: str, leaf: Leaf) -> Side:
    """It is laid out again when it is painted, if need be: thousands at once would fill the memory."""
    box = Box(*leaf.size(section), lambda *at: lay_out(section, leaf).page(place, folio).paint(*at))
    return Side(box, (section.bookmark,) if section.bookmark and not place else ())


def _starts(sections: list[Section], lengths: list[int]) -> Iterator[int]:
    """Each section's first page, from 0."""
    page = 0
    for section, length in zip(sections, lengths, strict=True):
        page += page % 2 if section.new_sheet else 0
        page += 1 - page % 2 if section.new_spread else 0
        yield page
        page += length


def folded(pages: list[Side]) -> Iterator[Side]:
    """Two pages a side, so that the sheets read in order once they are stacked and folded."""
    for first in range(len(pages) // 2):
        pair = pages[-1 - first], pages[first]
        left, right = pair if first % 2 == 0 else pair[::-1]
        yield Side(row(left.box, right.box), left.bookmarks + right.bookmarks)


def _one_page(section: Section, leaf: Leaf) -> Box:
    if len((layout := lay_out(section, leaf)).pages) > 1:
        raise NoRoomError
    return layout.page(0)


LEAST_CARD_TYPE = 10
# A back that lands 3 mm (8.5 pt) off its front still has as much white around it again.
CARD_MARGIN = 17
# From the paper's edge to the cards'. With their own margins, that keeps all print 12 mm in.
EDGE = 18
# Columns and rows. Cards are the smallest that hold their words.
GRIDS = ((2, 2), (1, 2), (1, 1))
ARM, HAIRLINE = 12, 0.4


def card_sheets(document: Document, paper: Leaf, back_offset: tuple[float, float]) -> list[Side]:
    """Several cards to a sheet, with each back behind its front."""
    for columns, rows in GRIDS:
        with suppress(NoRoomError):
            return list(_cards(document.sections, paper, columns, rows, back_offset))
    # No sheet holds a whole side in such large type, so each card runs over as many as it needs.
    pairs = zip(document.sections[::2], document.sections[1::2], strict=True)
    cards = (replace(front, blocks=front.blocks + back.blocks, new_sheet=True) for front, back in pairs)
    return numbered_pages(replace(document, sections=tuple(cards), binding=Binding.LOOSE), paper)


def _cards(
    sections: tuple[Section, ...], paper: Leaf, columns: int, rows: int, back_offset: tuple[float, float]
) -> Iterator[Side]:
    width, height = (paper.width - 2 * EDGE) / columns, (paper.height - 2 * EDGE) / rows
    card = replace(paper, width=width, height=height, margin=CARD_MARGIN, least_size=LEAST_CARD_TYPE)
    # What strays right and up as seen through the front strays left and up on the back itself.
    right, down = (reading * mm for reading in back_offset)
    corners = [(EDGE + c * width, EDGE + r * height) for c in range(columns + 1) for r in range(rows + 1)]
    # A crop mark reaches along both cuts, so that whichever is made first, the other still shows.
    arms = bar(2 * ARM, HAIRLINE), bar(HAIRLINE, 2 * ARM)
    for first in range(0, len(sections), 2 * columns * rows):
        own = sections[first : first + 2 * columns * rows]
        fronts, backs = [_around(arm, *corner) for corner in corners for arm in arms], []
        for place, (front, back) in enumerate(zip(own[::2], own[1::2], strict=True)):
            x, y = EDGE + place % columns * width, EDGE + place // columns * height
            fronts.append((_one_page(front, card), x, y))
            backs.append((_one_page(back, card), paper.width - x - width + right, y + down))
        titles = tuple(dict.fromkeys(side.bookmark for side in own if side.bookmark))
        yield Side(arrange(paper.width, paper.height, fronts), titles)
        yield Side(arrange(paper.width, paper.height, backs))


def _around(box: Box, x: float, y: float) -> Placed:
    return box, x - box.width / 2, y - box.height / 2


READINGS = range(-MOST_OFFSET, MOST_OFFSET + 1)
WEIGHT, GUIDE, MARK = 1.2, 0.3, 11
ROW, COLUMN = 19, 29
# From a scale's line to its numbers, which the line must not reach wherever it strays.
CLEARANCE = MOST_OFFSET * mm + 8
HEIGHT = (len(READINGS) + 2.5) * ROW


def scale_sheet(document: Document, paper: Leaf) -> list[Side]:
    """Two scales on the front, and on the back the lines that are read against them."""

    def label(text: object, *, bold: bool = False) -> Box:
        return set_text(plain(text, bold=bold), paper.fonts, LARGE_PRINT, COLUMN, Align.CENTRE)

    top = (paper.height - HEIGHT) / 2
    above, below, behind = (_one_page(own, replace(paper, height=top + MARGIN)) for own in document.sections)
    # Both lines are off the middle, so a sheet that was flipped on the wrong edge shows neither on its scale.
    upright, level = MARGIN + COLUMN + CLEARANCE, top + HEIGHT - 3 * CLEARANCE
    rows, columns = top + 1.5 * ROW, paper.width - MARGIN - (len(READINGS) + 0.3) * COLUMN
    front = [(above, 0.0, 0.0), (label("A", bold=True), upright - COLUMN / 2, top)]
    for place, reading in enumerate(READINGS):
        x, y, left = upright + reading * mm, rows + (place + 0.5) * ROW, upright - CLEARANCE
        front += (
            _around(label(reading), left - COLUMN / 2, y),
            (bar(x - left, GUIDE, RULE), left, y - GUIDE / 2),
        )
        front.append(_around(bar(WEIGHT, MARK), x, y))
    front.append((label("B", bold=True), columns + MOST_OFFSET * COLUMN, level - CLEARANCE - 2.7 * ROW))
    for place, reading in enumerate(READINGS):
        x, y, foot = columns + (place + 0.5) * COLUMN, level - reading * mm, level - CLEARANCE
        front.append((number := label(reading), x - COLUMN / 2, foot - number.height))
        front += (bar(GUIDE, y - foot, RULE), x - GUIDE / 2, foot), _around(bar(1.5 * MARK, WEIGHT), x, y)
    front.append((below, 0, top + HEIGHT - MARGIN))
    back = [
        (behind, 0.0, 0.0),
        (bar(WEIGHT, len(READINGS) * ROW + 2 * MARK), paper.width - upright - WEIGHT / 2, rows - MARK),
        (bar((len(READINGS) + 0.6) * COLUMN, WEIGHT), MARGIN, level - WEIGHT / 2),
    ]
    size = paper.width, paper.height
    return [Side(arrange(*size, front), (document.sections[0].bookmark,)), Side(arrange(*size, back))]
