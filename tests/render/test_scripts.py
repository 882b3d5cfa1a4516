"""Writing that runs from right to left, or whose letters join: which glyphs are printed, and where."""

from collections import namedtuple
from ctypes import c_double, c_float
from io import BytesIO
from itertools import groupby

import pypdfium2
import pytest
from pypdfium2 import raw as pdfium
from reportlab.pdfgen.canvas import Canvas

from cardprint.core.cards import PACK, Suit
from cardprint.page.art.cards import Lettering
from cardprint.page.style import Ink, Style
from cardprint.page.text import Align, plain
from cardprint.render.fonts import load_fonts
from cardprint.render.pdf.box import set_text
from cardprint.render.pdf.pen import Pen
from cardprint.render.typeset import text_width
from tests.render.tiny_fonts import EM, HEIGHTS, tiny_font

SIZE = 20
Glyph = namedtuple("Glyph", "name x y")


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    path = tmp_path_factory.mktemp("fonts") / "tiny.ttf"
    tiny_font().save(path)
    return load_fonts(Style(font=path))


def painted(fonts, paint):
    out = BytesIO()
    canvas = Canvas(out, invariant=True, initialFontName=fonts.regular)
    paint(Pen(canvas, fonts, Ink.COLOUR))
    canvas.save()
    return out.getvalue()


def printed(text, fonts, width=500, **options):
    box = set_text(plain(text) if isinstance(text, str) else text, fonts, SIZE, width, **options)
    return painted(fonts, lambda pen: box.paint(pen, 0, 700))


def glyphs(data):
    """What is on the page. A glyph of the tiny font is a bar, and is named by its height."""
    names = {round(height * SIZE / EM, 1): name for name, height in HEIGHTS.items()}
    page = pypdfium2.PdfDocument(data)[0]
    found, text = [], page.get_textpage()
    for place in range(text.count_chars()):
        if (char := text.get_text_range(place, 1)).strip() and (char.isascii() or char in "·♥"):
            x, y = c_double(), c_double()
            pdfium.FPDFText_GetCharOrigin(text, place, x, y)
            # Of a bracket, PDFium gives what it takes to have been typed, so its lean tells what was printed.
            left, _, right, _ = text.get_charbox(place)
            start, _, end, _ = text.get_charbox(place, loose=True)
            char = "()"[left - start < end - right] if char in "()" else char
            found.append(Glyph(char, x.value, y.value))
    for drawing in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        for bar in _contours(drawing):
            (left, foot), top = min(bar), max(y for _, y in bar)
            found.append(Glyph(names[round(top - foot, 1)], left, foot))
    return found


def _contours(drawing):
    contours = []
    for place in range(pdfium.FPDFPath_CountSegments(drawing)):
        segment, x, y = pdfium.FPDFPath_GetPathSegment(drawing, place), c_float(), c_float()
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        contours += [[]] * (pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO)
        contours[-1].append(drawing.get_matrix().on_point(x.value, y.value))
    return contours


def lines(data):
    """Each line's glyphs, from left to right."""
    placed = sorted(glyphs(data), key=lambda glyph: (-round(glyph.y), glyph.x))
    return [" ".join(each.name for each in line) for _, line in groupby(placed, lambda glyph: round(glyph.y))]


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("אב ג", "gimel bet alef"),
        ("א-ב", "bet - alef"),
        ("אב 12", "1 2 bet alef"),
        ("א (בג)", "( gimel bet ) alef"),
        ("אב!", "! bet alef"),
        ("by אב (2), ok", "b y ( 2 ) bet alef , o k"),
        ("אב won.", "bet alef w o n ."),
        ("x (אב) y", "x ( bet alef ) y"),
        ("by \u2068א X ב\u2069 7", "b y bet X alef 7"),
        ("at 1 אב · 2 ג", "a t 1 bet alef · 2 gimel"),
        ("ببب ب", "beh beh.fina beh.medi beh.init"),
        ("ب\u200cب", "beh beh"),
        ("بب ١٢", "one two beh.fina beh.init"),
        ("క్క", "ka ka.below"),
        ("කෙ", "kombuva kayanna"),
        ("ක්\u200dර", "kayanna rakaransaya"),
    ],
)
def test_the_glyphs_and_their_order(fonts, typed, seen, bold):
    assert lines(printed(typed, fonts, bold=bold)) == [seen]


def test_a_card_reads_the_same_among_hebrew_words(fonts):
    ten = next(card for card in PACK if card.label == "10♥")
    assert lines(printed((*plain("א "), *plain(ten), *plain(" ב")), fonts)) == ["bet 1 0 ♥ alef"]


def test_a_name_that_wraps_begins_on_the_first_line(fonts):
    assert lines(printed("אא בב (גג) 12", fonts, 48)) == ["bet bet alef alef", "( gimel gimel )", "1 2"]


def test_a_long_word_is_broken_between_conjuncts(fonts):
    assert lines(printed("క్క" * 3, fonts, 27)) == ["ka ka.below"] * 3


def test_a_vowel_point_lies_under_its_letter(fonts):
    placed = {glyph.name: glyph for glyph in glyphs(printed("בא\u05b8ג", fonts))}
    assert placed["qamats"].x - placed["alef"].x == pytest.approx(SIZE / 4, abs=0.05)
    assert placed["alef"].y - placed["qamats"].y == pytest.approx(SIZE / 2, abs=0.05)
    assert placed["gimel"].y == placed["alef"].y == placed["bet"].y


def test_joined_letters_are_measured_as_printed(fonts):
    assert text_width(plain("ببب"), fonts, SIZE) == pytest.approx(3 * SIZE / 4, abs=0.05)
    starts = sorted(glyph.x for glyph in glyphs(printed("ببب", fonts, 300, align=Align.RIGHT)))
    assert starts == pytest.approx([285, 290, 295], abs=0.05)


def test_bold_is_darker_and_ends_with_the_name(fonts):
    def ink(*texts):
        page = pypdfium2.PdfDocument(printed(sum(texts, ()), fonts))[0]
        return sum(page.render(scale=2).to_pil().convert("L").histogram()[:128])

    name, rest = plain("אב", bold=True), plain(" גג")
    assert ink(name) > 1.15 * ink(plain("אב"))
    assert ink(name, rest) == pytest.approx(ink(name) + ink(rest), rel=0.08)


def test_a_rank_on_a_card_is_shaped(fonts):
    index = Lettering(words="క్క", suit=Suit.HEARTS, x=100, y=100, size=SIZE)
    placed = glyphs(painted(fonts, lambda pen: pen.draw([index])))
    assert [glyph.name for glyph in placed] == ["ka", "ka.below"]
    assert placed[0].x + placed[-1].x + SIZE / 4 == pytest.approx(200, abs=0.05)


def test_a_shaped_name_can_be_searched_for(fonts):
    page = pypdfium2.PdfDocument(printed("by క్క", fonts))[0]
    assert page.get_textpage().get_text_range() == "by క్క"
