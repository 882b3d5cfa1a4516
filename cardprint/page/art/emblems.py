"""The games' emblems. No two have the same outline, so that a pile of photocopies can be sorted by them."""

from typing import NamedTuple

from cardprint.page.art.outlines import Art, Group, Inked, path

LINE_WEIGHT = 7


class Emblem(NamedTuple):
    """A game's colour and its sign: SVG paths within 50 of the origin, with y running up."""

    accent: str
    lines: str
    solids: str

    def art(self, x: float, y: float, height: float) -> Art:
        """Centred on (x, y)."""
        drawn = Inked(path(self.lines), None, self.accent, LINE_WEIGHT), Inked(path(self.solids), self.accent)
        return (Group(drawn, x, y, height / 100),)


def _ring(x: float, y: float, radius: float) -> str:
    half = f"a {radius} {radius} 0 1 0"
    return f"M {x - radius} {y} {half} {2 * radius} 0 {half} {-2 * radius} 0 "


def _block(x: float, y: float) -> str:
    return f"M {x - 14} {y - 13} h 28 v 27 h -28 Z "


MOUNTAINS = Emblem(
    "#1B6B4F",
    "M -46 -36 L -14 34 L 7 -8 L 21 12 L 46 -36 Z",
    "M -14 34 L -29 2 L -20 8 L -13 -2 L -7 8 L 1 2 Z " + _ring(33, 35, 11),
)
STEPS = Emblem(
    "#A35200",
    "".join(_block(x, y) for x, y in ((-30, -30), (0, -30), (30, -30), (-15, -1), (15, -1), (0, 28))),
    _block(0, 28),
)
GEM = Emblem(
    "#5B3A9B",
    "M -46 14 L -26 40 H 26 L 46 14 L 0 -44 Z M -46 14 H 46 M -17 14 L 0 -44 L 17 14",
    "M -17 14 L 0 40 L 17 14 Z",
)
MOON_AND_HEART = Emblem(
    "#A8174F",
    "M -6 45 A 45 45 0 1 1 44 -12 A 42 42 0 0 0 -6 45 Z",
    "M 24 2 C 14 12 6 18 6 28 C 6 39 20 42 24 31 C 28 42 42 39 42 28 C 42 18 34 12 24 2 Z",
)
DIZZY_EIGHT = Emblem(
    "#1451A8",
    _ring(5, 16, 12) + _ring(-3, -12, 16) + "M -38 24 A 45 45 0 0 1 -22 -39 M 38 -24 A 45 45 0 0 1 22 39",
    "M -46 32 L -25 40 L -28 17 Z M 46 -32 L 25 -40 L 28 -17 Z",
)
TALLIED_EIGHT = Emblem(
    "#006B7A",
    _ring(-14, 16, 11) + _ring(-14, -11, 15) + "M -45 -45 H 45 V 45 H -45 Z",
    "M 19 -13 h 8 v 9 h 9 v 8 h -9 v 9 h -8 v -9 h -9 v -8 h 9 Z",
)
PEANUT = Emblem(
    "#74451C",
    "M -38 -38 C -52 -22 -42 0 -22 4 C -10 6 -6 10 -4 22 C 0 42 22 52 38 38 C 52 22 42 0 22 -4 "
    "C 10 -6 6 -10 4 -22 C 0 -42 -22 -52 -38 -38 Z",
    "".join(_ring(x, y, 4) for x, y in ((-26, -14), (-14, -26), (-27, -28), (26, 14), (14, 26), (27, 28))),
)
