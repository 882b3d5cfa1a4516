"""The inks of a page's own lines, and how PDF writes a colour."""

from functools import cache

from cardprint.page.art.inks import BLACK

INK, RULE = BLACK, "#B4B4B4"


@cache
def rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(colour[1:]))
