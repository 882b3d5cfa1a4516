"""The user's own font file: whether it can go into a PDF, and if not, why."""

import logging
from io import BytesIO
from pathlib import Path

from fontTools import ttLib
from reportlab.pdfbase.ttfonts import TTFont

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem, Setting

# Bits of the OS/2 table's `fsType`. A more generous permission overrides "restricted".
PERMISSIONS, RESTRICTED, WHOLE_OR_BITMAP_ONLY = 0x000E, 0x0002, 0x0300
LIGHTEST_WEIGHT = 300
FONT = Setting("font")


def read_font(path: Path) -> bytes:
    """The file's bytes, once checked. Of a collection, the first font is used."""
    try:
        data = path.read_bytes()
    except OSError as error:
        named = Problem(f"The font {path}", kind="own-file")
        raise CardprintError(
            named, f" can't be read: {error.strerror}. Give ", FONT, " another file."
        ) from None
    try:
        if not (fault := _fault(data)):
            TTFont("trial", BytesIO(data))
            _warn_if_thin(data, path)
            return data
    except Exception:  # The parsers raise whatever a damaged file happens to trip.
        fault = "is not a TrueType font, or is damaged", "a .ttf or .ttc file"
    cause, wanted = fault
    raise CardprintError(Problem(str(path), kind="own-file"), f" {cause}. Give ", FONT, f" {wanted}.")


def _fault(data: bytes) -> tuple[str, str] | None:
    """What is wrong with the font, and what would serve in its place."""
    if data.startswith((b"wOFF", b"wOF2")):
        return "is a font packed for web pages (WOFF)", "its .ttf edition"
    tables = _tables(data)
    if "CFF " in tables or "CFF2" in tables:
        return (
            "has PostScript outlines, and cardprint prints only TrueType outlines",
            "a .ttf edition of it, or another font",
        )
    if "CBDT" in tables or "sbix" in tables:
        return "is a font of coloured pictures, which cardprint can't print", "another font"
    licence = tables["OS/2"].fsType if "OS/2" in tables else 0
    if licence & PERMISSIONS == RESTRICTED or licence & WHOLE_OR_BITMAP_ONLY:
        return "is marked by its maker: its letters may not be embedded in a PDF", "another font"
    return None


def _warn_if_thin(data: bytes, path: Path) -> None:
    tables = _tables(data)
    axes = tables["fvar"].axes if "fvar" in tables else ()
    if any(axis.axisTag == "wght" and axis.defaultValue < LIGHTEST_WEIGHT for axis in axes):
        logging.getLogger("cardprint").warning(
            "%s is a variable font, and prints very thin. Its Regular file will photocopy better.", path
        )


def _tables(data: bytes) -> ttLib.TTFont:
    return ttLib.TTFont(BytesIO(data), fontNumber=0, lazy=True)
