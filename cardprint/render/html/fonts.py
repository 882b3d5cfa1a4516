"""The fonts that a page carries inside it: the printed pages' own, cut down to the letters that it uses."""

from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

from fontTools import subset
from fontTools.ttLib import TTFont

from cardprint.render.fonts import FAMILY
from cardprint.render.suit_font import suit_font

WEIGHTS = {"Regular": 400, "Bold": 700}
ASCII = frozenset(map(chr, range(0x20, 0x7F)))
# The copyright and the licence go wherever the font goes.
NAMES_KEPT = [0, 1, 2, 13, 14]
# A line takes its height from the first font that has a space.
SIGNS_ONLY = "unicode-range:U+2660-2667"


def font_faces(text: str, *, hollow_reds: bool) -> Iterator[str]:
    """CSS. A character that these lack is left to the reader's own fonts."""
    for weight, number in WEIGHTS.items():
        yield _face("Text", _cut_down(weight, ASCII.union(text)), "woff", f"font-weight:{number}")
    yield _face("Suits", suit_font(hollow_reds), "ttf", f"font-weight:400 700;{SIGNS_ONLY}")


def _face(family: str, font: bytes, kind: str, descriptors: str) -> str:
    source = f"url(data:font/{kind};base64,{b64encode(font).decode()})"
    return f'@font-face{{font-family:"Cardprint {family}";{descriptors};src:{source}}}\n'


@lru_cache(maxsize=16)
def _cut_down(weight: str, letters: frozenset[str]) -> bytes:
    font = TTFont(FAMILY / f"SourceSansPro-{weight}.ttf", recalcTimestamp=False, recalcBBoxes=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=NAMES_KEPT))
    # The cutter would read these before it dropped them, which takes longer than all the rest.
    for table in ("GPOS", "GSUB", "GDEF", "BASE"):
        del font[table]
    cutter.populate(unicodes=map(ord, letters))
    cutter.subset(font)
    font.flavor = "woff"
    font.save(out := BytesIO())
    return out.getvalue()
