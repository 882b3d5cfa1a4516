"""Numbering a document's pages, and putting them in order for a booklet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardprint.page.document import Binding, Contents, Document, Section, Table
from cardprint.page.text import plain
from cardprint.render.pdf.box import Box, arrange
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.pages import Leaf, Page, lay_out

PAGES_A_SHEET = 4
# A section may be tried for size before it is printed, or be printed in two files.
_remembered = lru_cache(maxsize=64)(lay_out)


class Side(NamedTuple):
    """One page of the PDF."""

    box: Box
    bookmarks: tuple[str, ...] = ()


def numbered_pages(document: Document, leaf: Leaf, fonts: Fonts, large_print: bool) -> list[Side]:
    def laid_out(section: Section) -> list[Page]:
        # A book is held one way up.
        section = replace(section, landscape=section.landscape and document.binding is Binding.LOOSE)
        return _remembered(section, leaf, fonts, large_print)

    filler = laid_out(document.filler)[:1]
    sections = [laid_out(section) for section in document.sections]
    # The contents may themselves need more pages than their place-holder did, which moves all that follows.
    for _ in range(2):
        for index, section in enumerate(document.sections):
            if Contents() in section.blocks:
                table = _contents(document.sections, _starts(document, sections), index)
                blocks = tuple(table if block == Contents() else block for block in section.blocks)
                sections[index] = laid_out(replace(section, blocks=blocks))
    pages: list[Page] = []
    bookmarks = {}
    for section, start, own in zip(document.sections, _starts(document, sections), sections, strict=True):
        pages += filler * (start - len(pages)) + own
        bookmarks[start] = (section.bookmark,) if section.bookmark else ()
    if document.binding is not Binding.LOOSE:
        pages += filler * (-len(pages) % PAGES_A_SHEET)
    folio = document.folio.replace("{pages}", str(len(pages)))
    return [
        Side(page.numbered(folio.replace("{page}", str(index + 1))), bookmarks.get(index, ()))
        for index, page in enumerate(pages)
    ]


def folded(pages: list[Side], leaf: Leaf) -> Iterator[Side]:
    """Two pages a side, so that the sheets read in order once they are stacked and folded."""
    for first in range(len(pages) // 2):
        pair = pages[-1 - first], pages[first]
        left, right = pair if first % 2 == 0 else pair[::-1]
        halves = [(left.box, 0.0, 0), (right.box, leaf.width, 0)]
        yield Side(arrange(2 * leaf.width, leaf.height, halves), left.bookmarks + right.bookmarks)


def _starts(document: Document, sections: list[list[Page]]) -> list[int]:
    """Each section's first page, from 0."""
    starts, next_page = [], 0
    for section, pages in zip(document.sections, sections, strict=True):
        next_page += next_page % 2 if section.new_sheet else 0
        next_page += 1 - next_page % 2 if section.new_spread else 0
        starts.append(next_page)
        next_page += len(pages)
    return starts


def _contents(sections: tuple[Section, ...], starts: list[int], after: int) -> Table:
    listed = [(section.bookmark, start) for section, start in zip(sections, starts, strict=True)][after + 1 :]
    rows = tuple((plain(title), plain(start + 1, bold=True)) for title, start in listed if title)
    return Table(rows, (7, 1), scale=1.15, left=1)
