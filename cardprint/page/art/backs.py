"""Card backs: line patterns that differ in shape, in hundredths of a card's width from its centre."""

from functools import lru_cache
from typing import NamedTuple

from cardprint.page.art.inks import Role
from cardprint.page.art.outlines import (
    Art,
    Group,
    Inked,
    Outline,
    circle,
    path,
    placed,
    rounded_box,
    symmetric,
)

# The margin is narrow and the patterns are fine, so that a sliver of a back still shows its pattern.
MARGIN = 5.5
LINE = 1.2


class Pattern(NamedTuple):
    motif: Outline
    across: float
    down: float
    solid: bool = False
    staggered: bool = False


PATTERNS = (
    Pattern(path("M -6 -8 L 6 8 M -6 8 L 6 -8"), 12, 16),  # lattice
    Pattern(circle(0, 0, 2.3), 13, 8, solid=True, staggered=True),  # dots
    Pattern(path("M -11 0 C -7 5 -4 5 0 0 C 4 -5 7 -5 11 0"), 22, 8),  # waves
    Pattern(path("M 0 -80 L 0 80"), 6.8, 160),  # stripes
    Pattern(path("M -9 4 C -9 -1 -5 -5 0 -5 C 5 -5 9 -1 9 4"), 18, 9, staggered=True),  # scales
    Pattern(path("M -3 0 L 3 0 M 0 -3 L 0 3"), 18, 9, staggered=True),  # crosses
    Pattern(path("M -22 -9 L 0 9 22 -9"), 44, 10),  # chevrons
    Pattern(circle(0, 0, 7) + circle(0, 0, 2.5), 18, 18),  # rings
    Pattern(path("M -9 4.5 L 9 4.5 M 0 4.5 L 0 -4.5"), 18, 9, staggered=True),  # bricks
    Pattern(symmetric("M 0 7 L 4.5 0 0 -7"), 15, 14, solid=True),  # harlequin
)


def _repeated(pattern: Pattern, height: float) -> Outline:
    columns, rows = round(50 / pattern.across) + 1, round(height / 2 / pattern.down) + 1
    return tuple(
        contour
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
        for contour in placed(
            pattern.motif, (column + pattern.staggered * (row % 2) / 2) * pattern.across, row * pattern.down
        )
    )


@lru_cache(maxsize=64)
def back_art(design: int, height: float) -> Art:
    pattern = PATTERNS[design % len(PATTERNS)]
    motifs = _repeated(pattern, height)
    right, top = 50 - MARGIN, height / 2 - MARGIN
    panel = rounded_box(-right, -top, right, top, 4)
    art = Inked(motifs, Role.BACK) if pattern.solid else Inked(motifs, None, Role.BACK, LINE)
    return Group((art,), window=panel), Inked(panel, None, Role.BACK, 1.5 * LINE)
