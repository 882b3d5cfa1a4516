"""Reading a PDF back as a reader would, and checking what every page must get right."""

import re
from itertools import combinations

import pdfplumber
import pypdfium2

from cardprint.core.cards import PACK

MARGIN = 12 / 25.4 * 72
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


def check_pages(path, *, large_print=False, footer=True, crop_marks=False):
    with pdfplumber.open(path) as pdf:
        assert pdf.metadata["Title"]
        for page in pdf.pages:
            where = f"{path.name}, page {page.page_number}"
            chars = [char for char in page.chars if char["text"].strip()]
            assert chars, where
            _check_margins(page, chars if crop_marks else [*chars, *page.lines, *page.rects], where)
            _check_type(page, chars, large_print, where)
            _check_overlap([char for char in chars if abs(char["matrix"][1]) < 0.01], where)
    if footer:
        texts = page_texts(path)
        for number, text in enumerate(texts, 1):
            assert f"page {number} of {len(texts)}" in text


def _check_margins(page, things, where):
    for thing in things:
        edges = (thing["x0"], thing["top"], page.width - thing["x1"], page.height - thing["bottom"])
        assert min(edges) >= MARGIN, f"{where}: {thing.get('text', 'a line')} is in the margin"


def _check_type(page, chars, large_print, where):
    for char in chars:
        assert "+" in char["fontname"], f"{where}: {char['fontname']} is not embedded"
        in_footer = char["top"] > page.height - 100
        least = (12 if in_footer else 18) if large_print else 9
        if abs(char["matrix"][1]) < 0.01:
            assert char["size"] >= least - 0.01, f"{where}: {char['text']} is {char['size']:.1f} pt"


def _check_overlap(chars, where):
    cells = {}
    for char in chars:
        for column in {int(char["x0"] // 20), int(char["x1"] // 20)}:
            for row in range(int(char["top"] // 20), int(char["bottom"] // 20) + 1):
                cells.setdefault((column, row), []).append(char)
    for cell in cells.values():
        for one, other in combinations(cell, 2):
            across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            size = min(one["size"], other["size"])
            # A glyph's box is larger than its ink, so boxes may touch a little.
            assert across < 0.15 * size or down < 0.35 * size, f"{where}: {one['text']} is on {other['text']}"
