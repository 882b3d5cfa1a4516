"""Fonts made on the spot. Each glyph is a bar of its own height, so that a printed page can be read back."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

EM = 2048
LETTERS = {
    "alef": "א",
    "bet": "ב",
    "gimel": "ג",
    "qamats": "\u05b8",
    "beh": "ب",
    "one": "١",
    "two": "٢",
    "ka": "క",
    "virama": "\u0c4d",
    "kayanna": "ක",
    "kombuva": "\u0dd9",
    "allakuna": "\u0dca",
    "rayanna": "ර",
    "joiner": "\u200d",
}
FORMS = ["beh.init", "beh.medi", "beh.fina", "ka.below", "rakaransaya", "ornament"]
GLYPHS = [".notdef", *LETTERS, *FORMS]
HEIGHTS = {name: 400 + 60 * place for place, name in enumerate(GLYPHS)}
WIDTHS = dict.fromkeys(GLYPHS, EM // 2) | dict.fromkeys(FORMS, EM // 4) | {"qamats": 0}
FEATURES = """
languagesystem DFLT dflt; languagesystem arab dflt; languagesystem hebr dflt;
languagesystem tel2 dflt; languagesystem sinh dflt;
feature init { sub beh by beh.init; } init;
feature medi { sub beh by beh.medi; } medi;
feature fina { sub beh by beh.fina; } fina;
feature blwf { sub virama ka by ka.below; } blwf;
feature vatu { sub allakuna joiner rayanna by rakaransaya; } vatu;
feature dlig { sub alef bet by ornament; } dlig;
markClass qamats <anchor 0 0> @BELOW;
feature mark { pos base alef <anchor 512 -1024> mark @BELOW; } mark;
"""


def tiny_font(*, postscript=False, licence=0, default_weight=None, name="Tiny"):
    builder = FontBuilder(EM, isTTF=not postscript)
    builder.updateHead(created=3_786_912_000, modified=3_786_912_000)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap({ord(char): glyph for glyph, char in LETTERS.items()})
    if postscript:
        bars = {glyph: _bar(glyph, T2CharStringPen(WIDTHS[glyph], None)).getCharString() for glyph in GLYPHS}
        builder.setupCFF(name, {}, bars, {})
    else:
        builder.setupGlyf({glyph: _bar(glyph, TTGlyphPen(None)).glyph() for glyph in GLYPHS})
    builder.setupHorizontalMetrics({glyph: (WIDTHS[glyph], 0) for glyph in GLYPHS})
    builder.setupHorizontalHeader(ascent=1800, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=licence)
    builder.setupPost()
    builder.addOpenTypeFeatures(FEATURES)
    if default_weight:
        builder.setupFvar([("wght", 100, default_weight, 900, "Weight")], [])
    return builder.font


def _bar(glyph, pen):
    pen.moveTo((0, 0))
    for corner in (0, HEIGHTS[glyph]), (200, HEIGHTS[glyph]), (200, 0):
        pen.lineTo(corner)
    pen.closePath()
    return pen
