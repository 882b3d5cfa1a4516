"""Reading a PDF back as a reader would, and checking what every page must get right."""

import atexit
import ctypes
import json
import math
import re
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from cardprint.core.cards import PACK

MARGIN = 12 / 25.4 * 72
FOOTER_TOP = 100
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
BY_LABEL = {card.label: card for card in PACK}


def page_texts(path):
    """Each page's words in the order in which they were drawn, which is the order for reading. A file that
    was not typeset (see `tests.documents`) gives each section's."""
    pdf, pages = _opened(path)
    if sections := pdf.get_metadata_value("Keywords"):
        return json.loads(sections)
    return [" ".join(page.text.get_text_bounded().split()) for page in pages]


def text_of(path):
    return " ".join(page_texts(path))


def cards_in(text):
    return [BY_LABEL[label] for label in re.findall(CARD, text)]


def pictured_cards(path, page=0, least_size=20):
    """The large cards on a page, as (card, x of its middle, y of its rank from the top of the page)."""
    sheet = read_pages(path)[page]
    glyphs = [glyph for glyph in sheet.glyphs if glyph.size >= least_size]
    # A card's rank is drawn just before its sign.
    return [
        (BY_LABEL[rank.text.replace("0", "10") + sign.text], sign.box.middle[0], sheet.height - rank.baseline)
        for rank, sign in pairwise(glyphs)
        if sign.text in "♣♦♥♠"
    ]


class Box(NamedTuple):
    """In points from the bottom left corner of the page."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.top - self.bottom

    @property
    def middle(self):
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2


class Glyph(NamedTuple):
    """A character that is not a space. It starts at `x` on its `baseline`, and its ink fills the `box`."""

    text: str
    size: float
    angle: int  # in degrees: 180 is upside down
    x: float
    baseline: float
    box: Box


class Page:
    def __init__(self, pdf, index):
        self._pdf, self._index = pdf, index
        self.width, self.height = pdf.get_page_size(index)

    @cached_property
    def parsed(self):
        return self._pdf[self._index]

    @cached_property
    def text(self):
        return self.parsed.get_textpage()

    @cached_property
    def glyphs(self):
        """In the order in which they were drawn, unless they are upside down."""
        text, found = self.text.raw, []
        x, y, left, bottom, right, top = (ctypes.c_double() for _ in range(6))
        for index in range(self.text.count_chars()):
            if not (char := chr(raw.FPDFText_GetUnicode(text, index))).isspace():
                raw.FPDFText_GetCharOrigin(text, index, x, y)
                raw.FPDFText_GetCharBox(text, index, left, right, bottom, top)
                size = raw.FPDFText_GetFontSize(text, index)
                angle = round(math.degrees(raw.FPDFText_GetCharAngle(text, index))) % 360
                box = Box(left.value, bottom.value, right.value, top.value)
                found.append(Glyph(char, size, angle, x.value, y.value, box))
        return found

    @cached_property
    def drawings(self):
        """Rules, boxes and marks, but not cards, whose backs take in pattern that is clipped away."""
        return self._boxes(raw.FPDF_PAGEOBJ_PATH)

    @property
    def images(self):
        return self._boxes(raw.FPDF_PAGEOBJ_IMAGE)

    def _boxes(self, kind):
        page, found, edges = self.parsed.raw, [], [ctypes.c_float() for _ in Box._fields]
        for index in range(raw.FPDFPage_CountObjects(page)):
            if raw.FPDFPageObj_GetType(each := raw.FPDFPage_GetObject(page, index)) == kind:
                raw.FPDFPageObj_GetBounds(each, *edges)
                found.append(Box(*(edge.value for edge in edges)))
        return found


def read_pages(path):
    return list(_opened(path)[1])


def _opened(path):
    return _read(path if isinstance(path, bytes) else Path(path).read_bytes())


@lru_cache(maxsize=4)
def _read(data):
    """Parsing a page takes as long as printing it, and a test often asks several things of one file."""
    pdf = pypdfium2.PdfDocument(data)
    return pdf, [Page(pdf, index) for index in range(len(pdf))]


# PDFium lists every file that is still open at the end.
atexit.register(_read.cache_clear)


def links(path):
    """Where the file's links lead, in order."""
    return [address.decode() for address in re.findall(rb"/URI \((.*?)\)", path.read_bytes())]


def check_pages(path, *, large_print=False, footer=True, crop_marks=False):
    pdf, pages = _opened(path)
    assert pdf.get_metadata_value("Title")
    data = path.read_bytes()
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2"), (
        f"{path.name} has a font that is not embedded"
    )
    for number, page in enumerate(pages, 1):
        where, glyphs = f"{path.name}, page {number}", page.glyphs
        assert glyphs, f"{where} is blank"
        _check_margins(page, [glyph.box for glyph in glyphs] + ([] if crop_marks else page.drawings), where)
        _check_type(glyphs, large_print, where)
        _check_overlap([glyph for glyph in glyphs if glyph.angle % 180 == 0], where)
        assert not footer or f"page{number}of{len(pdf)}" in "".join(glyph.text for glyph in glyphs), where


def _check_margins(page, boxes, where):
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    least = min(*lefts, *bottoms, page.width - max(rights), page.height - max(tops))
    # A line's box is reckoned wider than its ink.
    assert least >= MARGIN - 1.5, f"{where}: something is in the margin"


def _check_type(glyphs, large_print, where):
    for glyph in glyphs:
        least = (12 if glyph.box.top < FOOTER_TOP else 18) if large_print else 9
        if glyph.size < least - 0.01:
            raise AssertionError(f"{where}: {glyph.text} is {glyph.size:.1f} pt")


def _check_overlap(glyphs, where):
    left, bottom, right, top = np.fromiter((e for glyph in glyphs for e in glyph.box), float).reshape(-1, 4).T
    # Letters such as f and j reach a little over their neighbours.
    allowed = 0.14 * np.array([glyph.size for glyph in glyphs])
    # Of glyphs in order from the left, each can only meet those that begin before it ends.
    order = left.argsort()
    for apart in range(1, len(glyphs)):
        one, other = order[:-apart], order[apart:]
        across = np.minimum(right[one], right[other]) - left[other]
        if across.max() <= 0:
            break
        down = np.minimum(top[one], top[other]) - np.maximum(bottom[one], bottom[other])
        for clash in np.flatnonzero(np.minimum(across, down) >= np.maximum(allowed[one], allowed[other])):
            raise AssertionError(f"{where}: {glyphs[one[clash]].text} is on {glyphs[other[clash]].text}")
