"""Letters that join, stack or change places, shaped by ReportLab with HarfBuzz."""

from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from reportlab.pdfbase import pdfmetrics, ttfonts

# ReportLab numbers further glyphs itself, in the rest of Unicode's private area.
PRIVATE_CODES = range(0xE000, 0xF400)


@lru_cache(maxsize=4096)
def shaped(letters: str, font: str) -> tuple[str, float]:
    """The glyphs for letters of one script, from left to right and with their places; and their ems."""
    _number_glyphs(font)
    word = [0, (SimpleNamespace(fontName=font, fontSize=1), letters)]
    # The script's own features only: left alone, ReportLab adds ornamental ligatures.
    _, (_, glyphs) = ttfonts.shapeFragWord(word, features={}, force=True)  # type: ignore[attr-defined, call-arg, unused-ignore]
    return glyphs, sum(glyph.x_advance for glyph in glyphs.__shapeData__) / 1000


@cache
def _number_glyphs(name: str) -> None:
    """Give a code to each glyph that has no character, such as a joined form. ReportLab would number them
    as it met them, and a PDF's bytes would depend on what was printed before it."""
    font: Any = pdfmetrics.getFont(name)
    face, shaper = font.face, font.hbFont()
    glyphs = [glyph for glyph in range(face.numGlyphs) if glyph not in face.glyphToChar]
    codes = [code for code in PRIVATE_CODES if code not in face.charToGlyph]
    for glyph, code in zip(glyphs, codes, strict=False):
        face.charToGlyph[code], face.glyphToChar[glyph] = glyph, [code]
        face.charWidths[code] = font.pdfScale(shaper.get_glyph_h_advance(glyph))
