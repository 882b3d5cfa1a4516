"""The checks that all the page tests rely on must be able to fail."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.diagram import Diagram, Label
from cardprint.page.document import Document, Figure, Listing, Paragraph, Section
from cardprint.page.style import Style
from cardprint.page.text import phrase, plain
from cardprint.render.pdf.file import render
from tests.documents import untypeset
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


def test_a_font_that_is_not_embedded_is_caught(tmp_path):
    canvas = Canvas(str(tmp_path / "page.pdf"))
    canvas.drawString(100, 100, "page 1 of 1")
    canvas.save()
    with pytest.raises(AssertionError, match="not embedded"):
        check_pages(tmp_path / "page.pdf")


def test_pages_that_were_not_typeset_have_the_same_words_but_fail_the_checks(tmp_path):
    blocks = Paragraph(plain("Lead the Q♠.")), Listing((plain("Follow"), plain("Win")), 3), labels(0)
    words = text_of(printed(tmp_path, *blocks))
    with untypeset():
        path = printed(tmp_path, *blocks)
    assert f"{text_of(path)} page 1 of 1" == words
    with pytest.raises(AssertionError, match="blank"):
        check_pages(path)


def test_a_word_that_begins_with_a_no_break_space_is_kept(tmp_path):
    assert "one two" in text_of(printed(tmp_path, Paragraph(plain("one \xa0two"))))
