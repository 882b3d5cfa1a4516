"""The fonts of a document, and which of them prints each character."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import uharfbuzz as harfbuzz  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.problems import Problem, Setting
from cardprint.page.art.outlines import Outline, OutlinePen, placed
from cardprint.page.style import Ink, Style
from cardprint.page.text import RANKS
from cardprint.render.suit_font import suit_font

FAMILY = Path(font_source_sans_pro.__file__).parent / "files"
_shapers: dict[str, harfbuzz.Font] = {}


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
        return bool(_shapers[font].get_nominal_glyph(ord(char)))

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
    """It is named after its bytes, since two files may share a name."""
    from cardprint.render.pdf.own_font import read_font

    data = read_font(path)
    return _register(f"Own-{sha256(data).hexdigest()[:8]}", data)


def _register(name: str, data: bytes) -> str:
    if name not in _shapers:
        pdfmetrics.registerFont(TTFont(name, BytesIO(data)))
        _shapers[name] = harfbuzz.Font(harfbuzz.Face(data))
    return name


class Shaped(NamedTuple):
    """Letters as they join, stack and change places. The `outline` has 1,000 to the em."""

    outline: Outline
    ems: float


@lru_cache(maxsize=4096)
def shaped(letters: str, font: str) -> Shaped:
    """For letters of one script."""
    shaper, glyphs = _shapers[font], harfbuzz.Buffer()
    glyphs.add_str(letters)
    glyphs.guess_segment_properties()
    harfbuzz.shape(shaper, glyphs)
    outline: Outline = ()
    size, x = 1000 / shaper.face.upem, 0
    for glyph, place in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
        shaper.draw_glyph_with_pen(glyph.codepoint, pen := OutlinePen())
        outline += placed(pen.outline, (x + place.x_offset) * size, place.y_offset * size, size)
        x += place.x_advance
    return Shaped(outline, x / shaper.face.upem)
