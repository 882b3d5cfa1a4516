"""The fonts of a document, and which of them prints each character."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.problems import Problem, Setting
from cardprint.page.style import Ink, Style
from cardprint.page.text import RANKS
from cardprint.render.suit_font import suit_font

FAMILY = Path(font_source_sans_pro.__file__).parent / "files"


@dataclass(frozen=True, eq=False)
class Fonts:
    """The names under which the fonts are registered. `extra` is the user's own, for other scripts.
    `ranks` are the letters that cards are set with, from Ace to King."""

    regular: str
    italic: str
    semibold: str
    bold: str
    suits: str
    extra: str | None
    ranks: tuple[str, ...]

    def has(self, font: str, char: str) -> bool:
        return ord(char) in _characters(font)

    def font_for(self, char: str, wanted: str, context: str) -> str:
        for font in (wanted, self.regular, self.extra):
            if font and self.has(font, char):
                return font
        name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip().lower().replace("u+", "U+")
        raise CardprintError(
            f"The font has no {quoted(char)}",
            Problem(f" ({name})", kind="code-point"),
            f", which is needed for {quoted(context)}. ",
            "Give ",
            Setting("font"),
            " a TrueType font that has it.",
        )


# Fonts are part of the key of everything that is remembered about text, and compare quickest by identity.
_fonts = cache(Fonts)


def load_fonts(style: Style, ranks: tuple[str, ...] = RANKS) -> Fonts:
    hollow_reds = style.ink == Ink.MONO
    return _fonts(
        regular=_built_in("Regular"),
        # Large print has no italics.
        italic=_built_in("Regular" if style.large_print else "It"),
        semibold=_built_in("Semibold"),
        bold=_built_in("Bold"),
        suits=_register("SuitsHollow" if hollow_reds else "Suits", suit_font(hollow_reds)),
        extra=_own_font(Path(style.font)) if style.font else None,
        ranks=ranks,
    )


@cache
def _built_in(weight: str) -> str:
    name = f"SourceSansPro-{weight}"
    return _register(name, (FAMILY / f"{name}.ttf").read_bytes())


def _own_font(path: Path) -> str:
    from cardprint.render.pdf.own_font import read_font

    font = read_font(path)
    pdfmetrics.registerFont(font)
    return font.fontName


def _register(name: str, data: bytes) -> str:
    if name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(name, BytesIO(data)))
    return name


@cache
def _characters(name: str) -> frozenset[int]:
    glyphs = pdfmetrics.getFont(name).face.charToGlyph  # type: ignore[attr-defined]
    return frozenset(code for code, glyph in glyphs.items() if glyph)
