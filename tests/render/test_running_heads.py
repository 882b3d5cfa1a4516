"""What the renderer adds to the pages of any section."""

import re

import pdfplumber
import pytest

from cardprint import api
from cardprint.page.document import Document, Masthead, Paragraph, Section, Spring
from cardprint.page.style import Style
from cardprint.page.text import plain
from cardprint.render.pdf.file import render
from tests.pdfs import check_pages, page_texts, text_of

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


def test_a_section_that_carries_on_is_named_on_its_first_page(printed):
    section = Section((Paragraph(plain("More")),), None, "Hearts", carries_on=True)
    assert page_texts(printed(section)) == ["Hearts More"]


def test_an_upside_down_paragraph_keeps_its_place(printed):
    blocks = (Paragraph(plain("q")), Spring(), Paragraph(plain("a"), upside_down=True))
    with pdfplumber.open(printed(Section(blocks, None, "Title"))) as pdf:
        question, answer = pdf.pages[0].chars
    assert question["matrix"][0] > 0 > answer["matrix"][0]
    assert 730 < answer["top"] < 754 and answer["x1"] == pytest.approx(612 - question["x0"], abs=0.1)


def test_a_paragraph_taller_than_a_page_carries_on_overleaf(tmp_path):
    folder = tmp_path / "club-templates" / "common"
    folder.mkdir(parents=True)
    long = "{% block lead %}{% for n in range(700) %}go **n{{ n }}** {% endfor %}{% endblock %}"
    (folder / "hints.md.j2").write_text(long)
    files = api.print_deals(
        api.reprint(["A683-2YFD-EA48"]), out=tmp_path, style=api.Style(templates=folder.parent)
    )
    assert re.findall(r"\bn(\d+)", text_of(files[1].path)) == [str(n) for n in range(700)]
