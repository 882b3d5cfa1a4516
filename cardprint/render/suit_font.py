"""Our suit signs as a font, so that a card in a PDF is text that can be copied, searched and read aloud."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from cardprint.core.cache import CacheFolder
from cardprint.page.art import outlines, suits

SOURCES = (Path(__file__).with_name("suit_glyphs.py"), Path(outlines.__file__), Path(suits.__file__))


@cache
def suit_font(hollow_reds: bool) -> bytes:
    """It is kept on disk, because the library that builds it is slow to import."""
    name = "suits-hollow" if hollow_reds else "suits-solid"
    folder = CacheFolder(name, b"".join(map(Path.read_bytes, SOURCES)))
    with suppress(OSError):
        if folder.open():
            return (folder.path / "font.ttf").read_bytes()
    from cardprint.render.suit_glyphs import built_font

    font = built_font(hollow_reds)
    with suppress(OSError):
        (folder.path / "font.ttf").write_bytes(font)
        folder.seal()
    return font
