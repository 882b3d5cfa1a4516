"""Our suit signs as a font, so that a card in a PDF is text that can be copied, searched and read aloud."""

from functools import cache
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from cardprint.core.cards import Suit
from cardprint.page.art.outlines import Outline, placed
from cardprint.page.art.suits import SIGN_HEIGHT, SIGN_MIDDLE, SIGN_RISE, sign_outline

EM = 1000
ASCENT, DESCENT = 750, -250
SPACE_WIDTH = 200
SIDE_BEARING = 40
MADE = 3_786_912_000  # 2024 in TrueType's calendar: a fixed date keeps the bytes the same


def _glyph(outline: Outline) -> object:
    glyph = TTGlyphPen(None)
    curves = Cu2QuPen(glyph, max_err=0.5)
    for contour in outline:
        curves.moveTo(contour[0])
        for at in range(1, len(contour), 3):
            curves.curveTo(*contour[at : at + 3])
        curves.closePath()
    return glyph.glyph()


@cache
def suit_font(hollow_reds: bool) -> bytes:
    glyphs = {".notdef": _glyph(()), "space": _glyph(())}
    metrics = dict.fromkeys(glyphs, (SPACE_WIDTH, 0))
    characters = {ord(" "): "space"}
    size = SIGN_RISE * EM / SIGN_HEIGHT
    for suit in Suit:
        name = suit.name.lower().removesuffix("s")
        outline = sign_outline(suit, hollow_reds)
        centre = SIDE_BEARING + size * max(x for x, _ in outline[0])
        glyphs[name] = _glyph(placed(outline, centre, SIGN_MIDDLE * EM, size))
        metrics[name] = (round(2 * centre), SIDE_BEARING)
        characters[ord(suit.sign)] = name

    weight = "Hollow" if hollow_reds else "Solid"
    builder = FontBuilder(EM, isTTF=True)
    builder.updateHead(created=MADE, modified=MADE)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    builder.setupNameTable(
        {"familyName": "Cardprint Suits", "styleName": weight, "psName": f"CardprintSuits-{weight}"}
    )
    builder.setupOS2(sTypoAscender=ASCENT, sTypoDescender=DESCENT, fsType=0)
    builder.setupPost()
    font = BytesIO()
    builder.save(font)
    return font.getvalue()
