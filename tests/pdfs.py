"""Reading a PDF back as a reader would, and checking what every page must get right."""

import math
import re
from itertools import combinations
from typing import NamedTuple

import pdfplumber
import pypdfium2

from cardprint.core.cards import PACK

MARGIN = 12 / 25.4 * 72
FOOTER_TOP = 100
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
BY_LABEL = {card.label: card for card in PACK}


def page_texts(path):
    """Each page's words in the order in which they were drawn, which is the order for reading."""
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pypdfium2.PdfDocument(path)]


def text_of(path):
    return " ".join(page_texts(path))


def cards_in(text):
    return [BY_LABEL[label] for label in re.findall(CARD, text)]


def pictured_cards(path, page=0, least_size=20):
    """The large cards on a page, as (card, x of its middle, y of its top), found by rank and sign."""
    with pdfplumber.open(path) as pdf:
        chars = [char for char in pdf.pages[page].chars if char["size"] >= least_size]
    ranks = [char for char in chars if char["text"] in "1234567890AJQK"]
    found = []
    for sign in (char for char in chars if char["text"] in "♣♦♥♠"):
        # A card's rank is drawn just before its sign.
        rank = chars[chars.index(sign) - 1]
        assert rank in ranks
        label = ("10" if rank["text"] == "0" else rank["text"]) + sign["text"]
        found.append((BY_LABEL[label], (sign["x0"] + sign["x1"]) / 2, rank["top"]))
    return found


class Glyph(NamedTuple):
    """A character, its type size and the box round its ink, with y running up."""

    text: str
    size: float
    is_level: bool
    left: float
    bottom: float
    right: float
    top: float


def check_pages(path, *, large_print=False, footer=True, crop_marks=False):
    pdf = pypdfium2.PdfDocument(path)
    assert pdf.get_metadata_value("Title")
    data = path.read_bytes()
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2"), (
        f"{path.name} has a font that is not embedded"
    )
    for number, page in enumerate(pdf, 1):
        where, glyphs = f"{path.name}, page {number}", _glyphs(page)
        assert glyphs, where
        # Cards are known by their indices, since the box of a back takes in pattern that is clipped away.
        lines = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1)
        drawings = [] if crop_marks else [line.get_bounds() for line in lines]
        _check_margins(page, [glyph[3:] for glyph in glyphs] + drawings, where)
        _check_type(glyphs, large_print, where)
        _check_overlap([glyph for glyph in glyphs if glyph.is_level], where)
    if footer:
        texts = page_texts(path)
        for number, text in enumerate(texts, 1):
            assert f"page {number} of {len(texts)}" in text


def _glyphs(page):
    text, raw = page.get_textpage(), pypdfium2.raw
    return [
        Glyph(
            char,
            raw.FPDFText_GetFontSize(text, index),
            abs(math.sin(raw.FPDFText_GetCharAngle(text, index))) < 0.01,
            *text.get_charbox(index),
        )
        for index in range(text.count_chars())
        if (char := chr(raw.FPDFText_GetUnicode(text, index))).strip()
    ]


def _check_margins(page, boxes, where):
    width, height = page.get_size()
    for left, bottom, right, top in boxes:
        # A line's box is reckoned wider than its ink.
        assert min(left, bottom, width - right, height - top) >= MARGIN - 1.5, (
            f"{where}: something is in the margin"
        )


def _check_type(glyphs, large_print, where):
    for glyph in glyphs:
        least = (12 if glyph.top < FOOTER_TOP else 18) if large_print else 9
        assert glyph.size >= least - 0.01, f"{where}: {glyph.text} is {glyph.size:.1f} pt"


def _check_overlap(glyphs, where):
    cells = {}
    for glyph in glyphs:
        for column in range(int(glyph.left // 12), int(glyph.right // 12) + 1):
            for row in range(int(glyph.bottom // 12), int(glyph.top // 12) + 1):
                cells.setdefault((column, row), []).append(glyph)
    for cell in cells.values():
        for one, other in combinations(cell, 2):
            across = min(one.right, other.right) - max(one.left, other.left)
            down = min(one.top, other.top) - max(one.bottom, other.bottom)
            # Letters such as f and j reach a little over their neighbours.
            assert min(across, down) < 0.14 * max(one.size, other.size), (
                f"{where}: {one.text} is on {other.text}"
            )
