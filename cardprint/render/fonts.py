"""The fonts of a document, the user's own among them, and which prints each character."""

import logging
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import font_source_sans_pro
import uharfbuzz as harfbuzz  # type: ignore[import-untyped]
from fontTools import ttLib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.problems import Problem, Setting
from cardprint.page.art.outlines import Outline, OutlinePen, placed
from cardprint.page.style import Ink, Style
from cardprint.page.text import RANKS
from cardprint.render.suit_font import suit_font

FAMILY = Path(font_source_sans_pro.__file__).parent / "files"
FONT = Setting("font")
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

    def font_for(self, char: str, wanted: str, context: str) -> str:
        for font in (wanted, self.regular, self.extra):
            if font and has(font, char):
                return font
        name = f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip()
        raise CardprintError(
            f"The font has no {quoted(char)}",
            Problem(f" ({name})", kind="code-point"),
            f", which is needed for {quoted(context)}. Give ",
            FONT,
            " a TrueType font that has it.",
        )


def has(font: str, char: str) -> bool:
    return bool(_shapers[font].get_nominal_glyph(ord(char)))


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


def _register(name: str, data: bytes) -> str:
    if name not in _shapers:
        pdfmetrics.registerFont(TTFont(name, BytesIO(data)))
        _shapers[name] = harfbuzz.Font(harfbuzz.Face(data))
    return name


@lru_cache(maxsize=4096)
def shaped(letters: str, font: str) -> tuple[Outline, float]:
    """Letters of one script as they join: their outline, with 1,000 to the em, and their width in ems."""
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
    return outline, x / shaper.face.upem


# Bits of the OS/2 table's `fsType`. A more generous permission overrides "restricted".
PERMISSIONS, RESTRICTED, WHOLE_OR_BITMAP_ONLY = 0x000E, 0x0002, 0x0300
LIGHTEST_WEIGHT = 300


def _own_font(path: Path) -> str:
    """It is named after its bytes, since two files may share a name. A collection gives its first font."""
    try:
        data = path.read_bytes()
    except OSError as error:
        named, fault = Problem(f"The font {path}", kind="own-file"), f"can't be read: {error.strerror}"
        raise CardprintError(named, f" {fault}. Give ", FONT, " another file.") from None
    try:
        if not (refusal := _refusal(data, path)):
            return _register(f"Own-{sha256(data).hexdigest()[:8]}", data)
    except Exception:  # The parsers raise whatever a damaged file happens to trip.
        refusal = "is not a TrueType font, or is damaged", "a .ttf or .ttc file"
    fault, wanted = refusal
    raise CardprintError(Problem(str(path), kind="own-file"), f" {fault}. Give ", FONT, f" {wanted}.")


def _refusal(data: bytes, path: Path) -> tuple[str, str] | None:
    """What is wrong with the font, and what would serve in its place. A thin one only gets a warning."""
    if data.startswith((b"wOFF", b"wOF2")):
        return "is a font packed for web pages (WOFF)", "its .ttf edition"
    tables = ttLib.TTFont(BytesIO(data), fontNumber=0, lazy=True)
    if "CFF " in tables or "CFF2" in tables:
        fault = "has PostScript outlines, and cardprint prints only TrueType outlines"
        return fault, "a .ttf edition of it, or another font"
    if "CBDT" in tables or "sbix" in tables:
        return "is a font of coloured pictures, which cardprint can't print", "another font"
    licence = tables["OS/2"].fsType if "OS/2" in tables else 0
    if licence & PERMISSIONS == RESTRICTED or licence & WHOLE_OR_BITMAP_ONLY:
        return "is marked by its maker: its letters may not be embedded in a PDF", "another font"
    axes = tables["fvar"].axes if "fvar" in tables else ()
    if any(axis.axisTag == "wght" and axis.defaultValue < LIGHTEST_WEIGHT for axis in axes):
        logging.getLogger("cardprint").warning(
            "%s is a variable font, and prints very thin. Its Regular file will photocopy better.", path
        )
    return None
