"""What the renderer adds to the pages of any section."""

import re

import pytest

from cardprint.page.document import Checklist, Document, Masthead, Paragraph, Section, Spring, Step
from cardprint.page.style import Style
from cardprint.page.text import plain
from cardprint.render.pdf.file import render
from tests.pdfs import check_pages, page_texts, read_pages

LONG = (Masthead(plain("Top")), *(Paragraph(plain(f"Line {number}.")) for number in range(120)))


@pytest.fixture
def printed(tmp_path):
    def path_of(section, style=None):
        document = Document("Title", "", "en", "page {page} of {pages}", (section,), section)
        path = tmp_path / "pages.pdf"
        path.write_bytes(render(document, style or Style()).data)
        return path

    return path_of


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("shape", [{}, {"landscape": True}, {"border": True}, {"listed": False}])
def test_a_page_that_carries_on_says_whose_it_is(printed, large_print, shape):
    section = Section(LONG, plain("Foot"), "Old friends", key=plain("Key"), **shape)
    path = printed(section, Style(large_print=large_print))
    check_pages(path, large_print=large_print)
    first, *others = pages = page_texts(path)
    assert first.startswith("Top") and "friends" not in first
    assert others and all(text.startswith("Old friends Line") for text in others)
    assert all("Key Foot" in text for text in pages)
    assert " ".join(pages).count("Line") == 120


@pytest.mark.parametrize("large_print", [False, True])
def test_steps_taller_than_a_page_carry_on_in_order(printed, large_print):
    steps = tuple(Step(number, plain(f"Move{number}")) for number in range(1, 122))
    section = Section((Checklist((steps[:61], steps[61:]), 17),), plain("Foot"), "Steps")
    path = printed(section, Style(large_print=large_print))
    check_pages(path, large_print=large_print)
    assert re.findall(r"Move(\d+)", " ".join(page_texts(path))) == [str(step.number) for step in steps]


def test_a_section_that_carries_on_is_named_on_its_first_page(printed):
    section = Section((Paragraph(plain("More")),), None, "Hearts", carries_on=True)
    assert page_texts(printed(section)) == ["Hearts More"]


def test_an_upside_down_paragraph_keeps_its_place(printed):
    blocks = (Paragraph(plain("q")), Spring(), Paragraph(plain("a"), upside_down=True))
    question, answer = read_pages(printed(Section(blocks, None, "Title")))[0].glyphs
    assert (question.angle, answer.angle) == (0, 180)
    assert 38 < answer.baseline < 62 and answer.x == pytest.approx(612 - question.x, abs=0.1)


def test_a_paragraph_taller_than_a_page_carries_on_overleaf(printed):
    words = [f"n{number}" for number in range(2000)]
    paragraph = Paragraph(tuple(span for word in words for span in plain(f"{word} ")))
    pages = page_texts(printed(Section((paragraph,), None, "Title")))
    assert len(pages) > 1 and re.findall(r"n\d+", " ".join(pages)) == words
