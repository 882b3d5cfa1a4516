"""Writing that runs from right to left, or whose letters join: which glyphs are printed, and where."""

import subprocess
import sys
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from pdfminer.pdftypes import resolve1
from reportlab.pdfgen.canvas import Canvas

from cardprint.core.cards import PACK, Suit
from cardprint.page.art.cards import Lettering
from cardprint.page.style import Ink, Style
from cardprint.page.text import Align, plain
from cardprint.render.pdf.fonts import load_fonts
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.typeset import set_text, text_width
from tests.render.tiny_fonts import HEIGHTS, tiny_font

ROOT = Path(__file__).parents[2]
SIZE = 20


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
    """What is on the page. A glyph of the tiny font is named by the outline that the PDF embeds for it."""
    names = {height: name for name, height in HEIGHTS.items()}
    with pdfplumber.open(BytesIO(data)) as pdf:
        page, bars = pdf.pages[0], {}
        for font in map(resolve1, resolve1(page.page_obj.resources["Font"]).values()):
            if "Tiny" in font["BaseFont"].name:
                embedded = TTFont(BytesIO(resolve1(resolve1(font["FontDescriptor"])["FontFile2"]).get_data()))
                letters = pdf.rsrcmgr.get_font(None, font)
                for code, glyph in embedded["cmap"].tables[0].cmap.items():
                    bars[letters.to_unichr(code)] = names[embedded["glyf"][glyph].yMax]
        return [
            char | {"name": bars[char["text"]] if "Tiny" in char["fontname"] else char["text"]}
            for char in page.chars
            if char["text"] != " "
        ]


def lines(data):
    """Each line's glyphs, from left to right."""
    return [
        " ".join(glyph["name"] for glyph in sorted(line, key=lambda glyph: glyph["x0"]))
        for _, line in groupby(glyphs(data), lambda glyph: round(glyph["matrix"][5]))
    ]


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
    placed = {glyph["name"]: glyph for glyph in glyphs(printed("בא\u05b8ג", fonts))}
    assert placed["qamats"]["x0"] - placed["alef"]["x0"] == pytest.approx(SIZE / 4, abs=0.05)
    assert placed["qamats"]["top"] - placed["alef"]["top"] == pytest.approx(SIZE / 2, abs=0.05)
    assert placed["gimel"]["top"] == placed["alef"]["top"] == placed["bet"]["top"]


def test_joined_letters_are_measured_as_printed(fonts):
    assert text_width(plain("ببب"), fonts, SIZE) == pytest.approx(3 * SIZE / 4, abs=0.05)
    placed = glyphs(printed("aبببb", fonts, 300, align=Align.RIGHT))
    assert [glyph["x0"] for glyph in placed[1:]] + [300] == pytest.approx(
        [glyph["x1"] for glyph in placed], abs=0.05
    )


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
    assert [glyph["name"] for glyph in placed] == ["ka", "ka.below"]
    assert placed[0]["x0"] + placed[-1]["x1"] == pytest.approx(200)


def test_a_shaped_name_can_be_searched_for(fonts):
    page = pypdfium2.PdfDocument(printed("by క్క", fonts))[0]
    assert page.get_textpage().get_text_range() == "by క్క"


def test_latin_text_loads_no_bidi_library():
    program = (
        "import sys; from cardprint.render.pdf.direction import from_left_to_right as order;"
        "from cardprint.render.pdf.runs import Look, Run;"
        "order([[Run('Søren ♥', Look('any'), 1)]]); sys.exit('bidi' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
