"""Deals as a folded booklet."""

from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from tests.pdfs import check_pages, page_texts
from tests.release import records_file


def test_a_booklet_has_a_cover_and_its_solutions_at_the_back(cardprint):
    # A deal of each game, with Hearts for five, and a puzzle.
    result = cardprint("reprint --booklet", records_file(0, 1, 2, 38, 4, 5, 6, 7))
    assert result.status == 0, result.err
    (folded,), (book,) = (Path("output").glob(f"*-{end}.pdf") for end in ("booklet", "order"))
    check_pages(book, footer=False)
    pages = page_texts(book)
    assert len(pages) == 2 * len(PdfDocument(folded)) and len(pages) % 4 == 0
    assert "with hints and solutions" in pages[0] and pages[1].startswith("Contents")
    contents = " ".join(pages[1:3])
    assert min(contents.index("solution"), contents.index("example")) > contents.index("hints")


@pytest.mark.usefixtures("text_only")
@pytest.mark.parametrize("command", ["deal crazy-eights", "puzzle hearts --level gentle"])
def test_new_deals_and_puzzles_can_be_a_booklet(cardprint, command):
    assert cardprint(f"{command} --seed a --booklet").status == 0
    assert "with hints and solutions" in page_texts(*Path("output").glob("*-booklet.pdf"))[0]
