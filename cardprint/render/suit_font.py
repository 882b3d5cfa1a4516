"""Our suit signs as a font, so that a card in a PDF is text that can be copied, searched and read aloud."""

from functools import cache
from pathlib import Path

from cardprint.core.cache import kept, source_digest

BUILDER = Path(__file__).with_name("suit_glyphs.py")


@cache
def suit_font(hollow_reds: bool) -> bytes:
    def built() -> bytes:
        from cardprint.render.suit_glyphs import built_font

        return built_font(hollow_reds)

    return kept(f"suits-{'hollow' if hollow_reds else 'solid'}", source_digest(BUILDER), built)
