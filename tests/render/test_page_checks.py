"""The checks that all the page tests rely on must be able to fail."""

import pytest

from cardprint.page.diagram import Diagram, Label
from cardprint.page.document import Document, Figure, Paragraph, Section
from cardprint.page.style import Style
from cardprint.page.text import phrase, plain
from cardprint.render.pdf.file import render
from tests.pdfs import check_pages, text_of


def printed(folder, *blocks):
    section = Section(blocks, plain("Club"), "Title")
    path = folder / "page.pdf"
    path.write_bytes(
        render(Document("Title", "", "en", "page {page} of {pages}", (section,), section), Style()).data
    )
    return path


def labels(*lefts):
    marks = tuple(Label(left, 0, plain(f"Word {left}"), 60, 12) for left in lefts)
    return Figure(Diagram(100, 20, marks, phrase("figure.row")), plain("Words"), 1)


def test_overlapping_words_are_caught(tmp_path):
    with pytest.raises(AssertionError, match="is on"):
        check_pages(printed(tmp_path, labels(0, 8)))


def test_words_in_the_margin_are_caught(tmp_path):
    with pytest.raises(AssertionError, match="margin"):
        check_pages(printed(tmp_path, labels(-245)))


def test_small_type_is_caught_in_large_print(tmp_path):
    path = printed(tmp_path, Paragraph(plain("Small")))
    check_pages(path)
    with pytest.raises(AssertionError, match=r"is 13\.0 pt"):
        check_pages(path, large_print=True)


def test_a_word_that_begins_with_a_no_break_space_is_kept(tmp_path):
    assert "one two" in text_of(printed(tmp_path, Paragraph(plain("one \xa0two"))))
