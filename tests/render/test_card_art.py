"""Cards and diagrams, judged by what a PDF reader finds in them."""

from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from cardprint.core.cards import PACK, read_card
from cardprint.page.art.cards import PATTERNS
from cardprint.page.diagram import (
    LEFT_STRIP,
    TOP_STRIP,
    Arrow,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Showing,
    Space,
)
from cardprint.page.style import Ink, Style
from cardprint.page.text import phrase, plain
from cardprint.render.fonts import load_fonts
from cardprint.render.pdf.figure import diagram_box, least_scale
from cardprint.render.pdf.pen import Pen
from cardprint.render.suit_font import suit_font
from tests.pdfs import read_pages

TEN = read_card("TH")


def printed(*marks, width=1, height=1.4, scale=100, ink=Ink.COLOUR):
    fonts, pdf = load_fonts(Style(ink=ink)), BytesIO()
    canvas = Canvas(pdf, (width * scale, height * scale), initialFontName=fonts.regular, invariant=True)
    box = diagram_box(Diagram(width, height, marks, phrase("figure.row")), scale)
    box.paint(Pen(canvas, fonts, ink), 0, box.height)
    canvas.save()
    return pdf.getvalue()


def pixels(pdf):
    return np.array(pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB"))


def dark(pdf):
    return pixels(pdf).mean(axis=2) < 128


def letters(pdf):
    return read_pages(pdf)[0].glyphs


def pack(face):
    return [FaceUp(card.rank - 1, 1.4 * card.suit, card, face) for card in PACK]


@pytest.mark.parametrize("face", [Face.LARGE, Face.BANNER])
def test_every_card_reads_back_as_its_label(face):
    found = letters(printed(*pack(face), width=13, height=5.6))
    assert "".join(letter.text for letter in found) == "".join(card.label for card in PACK)


def test_a_montana_card_has_a_32_point_rank():
    rank = letters(printed(FaceUp(0, 0, TEN, height=1.49), height=1.49, scale=51))[0]
    assert rank.size == pytest.approx(32, abs=0.5)


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("showing", Showing)
def test_the_least_scale_gives_exactly_the_least_index(face, showing):
    mark = FaceUp(0, 0, TEN, face, showing, height=1.1)
    scale = least_scale(Diagram(1, 1.1, (mark,), phrase("figure.row")), (10, 12))
    sizes = [letter.size for letter in letters(printed(mark, scale=scale))]
    assert min(sizes) == pytest.approx(10, abs=0.01)


def test_labels_raise_the_least_scale():
    marks = (FaceUp(0, 0, TEN), Label(0, 1.5, plain("Stock"), 1, size=0.25))
    assert least_scale(Diagram(1, 2, marks, phrase("figure.row")), (10, 12)) == 48
    assert least_scale(Diagram(1, 2, (FaceDown(0, 0),), phrase("figure.row")), (10, 12)) == 0


@pytest.mark.parametrize("card", ["TH", "QC"])
@pytest.mark.parametrize(
    ("face", "showing", "left", "top"),
    [
        (Face.BANNER, Showing.TOP, 0.05, TOP_STRIP[Face.BANNER]),
        (Face.FULL, Showing.TOP, 0.05, TOP_STRIP[Face.FULL]),
        (Face.FULL, Showing.LEFT, LEFT_STRIP, 0.05),
    ],
)
def test_a_covered_card_is_blank_where_it_is_hidden(card, face, showing, left, top):
    inked = dark(printed(FaceUp(0, 0, read_card(card), face, showing)))
    assert inked[5:135, 5:95].any()
    assert not inked[round(100 * top) : 135, round(100 * left) : 95].any()


def test_mono_has_no_colour_and_hollows_only_the_red_suits():
    page = pixels(printed(*pack(Face.FULL), width=13, height=5.6, scale=30, ink=Ink.MONO))
    assert np.ptp(page, axis=2).max() == 0
    for card in PACK[::13]:
        middle_of_sign = dark(printed(FaceUp(0, 0, card), ink=Ink.MONO))[98, 50]
        assert middle_of_sign != card.suit.is_red


def test_backs_differ_without_colour_and_are_light_on_ink():
    backs = [dark(printed(FaceDown(0, 0, design=design), ink=Ink.MONO)) for design in range(len(PATTERNS))]
    assert len(backs) >= 8
    for at, back in enumerate(backs):
        assert back.mean() < 0.35
        assert back[8:15, 10:90].any()
        assert all((back != other).mean() > 0.1 for other in backs[:at])


def test_a_card_turns_clockwise_about_its_top_left_corner():
    inked = dark(printed(FaceUp(1.5, 1.5, TEN, angle=90), width=3, height=3))
    rows, columns = inked.nonzero()
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == pytest.approx((10, 149, 150, 249), abs=1)


def test_a_dead_space_is_crossed_and_a_marked_card_is_heavier():
    assert dark(printed(Space(0, 0, dead=True)))[70, 50]
    assert not dark(printed(Space(0, 0)))[5:135, 5:95].any()
    assert dark(printed(FaceUp(0, 0, TEN, marked=True))).sum() > dark(printed(FaceUp(0, 0, TEN))).sum()


def test_an_arrow_rounds_its_bend_and_bears_a_repeated_point():
    inked = dark(printed(Arrow(((0.1, 0.1), (0.8, 0.1), (0.8, 0.1), (0.8, 1.2)))))
    assert inked[10, 30] and inked[117, 80]
    assert not inked[10, 80]


def test_a_card_is_stored_once_and_only_embedded_fonts_are_used():
    pdf = printed(*[FaceUp(0, 0, TEN)] * 20)
    assert pdf.count(b"/Subtype /Form") == printed(FaceUp(0, 0, TEN)).count(b"/Subtype /Form") > 0
    assert b"Helvetica" not in pdf


def test_the_suit_font_has_the_same_bytes_whenever_it_is_built(monkeypatch):
    before = suit_font(False)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert suit_font(False) == before != suit_font(True)
