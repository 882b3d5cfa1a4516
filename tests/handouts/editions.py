"""Comparing a large-print PDF with the standard edition of the same pages."""

import re
from collections import defaultdict
from ctypes import addressof, c_float
from functools import cache
from itertools import filterfalse, groupby
from pathlib import Path
from typing import NamedTuple

from pypdfium2 import raw

from tests.pdfs import read_pages

FOOTER = 12
CODE = re.compile(r"\w{4}-\w{4}-\w{4}")
LETTERS = re.compile(r"[^\W\d_]+")
TEMPLATES = Path(__file__).parents[2] / "templates"


class Piece(NamedTuple):
    text: str
    size: float
    on_card: bool


class Edition(NamedTuple):
    """The sizes at which each word is printed, and each picture's ranks and signs. A picture is known by its
    cards."""

    words: dict[str, list[float]]
    pictures: dict[tuple[str, str], list[float]]


def read_edition(path):
    edition = Edition(defaultdict(list), defaultdict(list))
    for page in read_pages(path):
        for on_cards, run in groupby(_pieces(page), lambda piece: piece.on_card):
            pieces = list(run)
            if on_cards:
                ranks, signs = pieces[::2], pieces[1::2]
                labels = (rank.text + sign.text for rank, sign in zip(ranks, signs, strict=True))
                cards = " ".join(dict.fromkeys(labels))
                for part, found in (("ranks", ranks), ("signs", signs)):
                    edition.pictures[part, cards].append(min(piece.size for piece in found))
            else:
                for piece in pieces:
                    for word in piece.text.split():
                        edition.words[word].append(piece.size)
    return edition


def _pieces(page):
    """Each stretch of type, in the order in which they were drawn. Each card is a form."""
    text, letters = page.text, defaultdict(str)
    for index in range(text.count_chars()):
        if owner := raw.FPDFText_GetTextObject(text.raw, index):
            letters[addressof(owner.contents)] += chr(raw.FPDFText_GetUnicode(text.raw, index))
    size = c_float()
    for index in range(raw.FPDFPage_CountObjects(page.parsed.raw)):
        outer = raw.FPDFPage_GetObject(page.parsed.raw, index)
        on_card = raw.FPDFPageObj_GetType(outer) == raw.FPDF_PAGEOBJ_FORM
        inner = (raw.FPDFFormObj_GetObject(outer, n) for n in range(raw.FPDFFormObj_CountObjects(outer)))
        for piece in inner if on_card else [outer]:
            if raw.FPDFTextObj_GetFontSize(piece, size):
                yield Piece(letters[addressof(piece.contents)].strip(), round(size.value, 1), on_card)


def shrunk(standard, large):
    """Whatever is smaller in large print, with both sizes. What is printed several times has its largest held
    against the standard edition's largest, its second against the second, and so on. Footers are left out."""
    return {
        thing: (was, now)
        for before, after in zip(standard, large, strict=True)
        for thing in before.keys() & after.keys()
        for was, now in zip(sorted(before[thing])[::-1], sorted(after[thing])[::-1], strict=False)
        if now < was and now != FOOTER
    }


def fragments(standard, large, names):
    """What large print shows as a word, though no template, no name and no standard page has it, and
    any name that breaks off."""
    known = _template_words() | set(LETTERS.findall(" ".join((*names, *standard.words)).lower()))
    words = filterfalse(CODE.match, large.words)
    unknown = {word for word in words if not known.issuperset(LETTERS.findall(word.lower()))}
    beginnings = {name[:end] for name in " ".join(names).split() for end in range(4, len(name))}
    return unknown | (beginnings & large.words.keys())


@cache
def _template_words():
    wording = " ".join(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.j2"))
    return set(LETTERS.findall(wording.lower()))
