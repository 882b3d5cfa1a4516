"""Shapes made of Bézier curves, with y running up, and how they are inked."""

import math
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from cardprint.core.cards import Suit
from cardprint.page.diagram import Point
from cardprint.page.style import Ink

# All that carry meaning are dark enough to photocopy as black.
BLACK, WHITE, RED, GREEN, BLUE = "#000000", "#FFFFFF", "#B00000", "#00612E", "#123F94"


class Role(Enum):
    """What an ink is for, with its colour on a coloured page and on a mono one."""

    LINE = BLACK, BLACK
    PAPER = WHITE, WHITE
    BACK = BLUE, BLACK
    # Ornament only: a copier may drop these.
    TRIM = "#F2CB6B", WHITE
    PANEL = "#FFF8E4", WHITE

    # Drawn art is looked up by all its shapes, and an Enum's own hash is slow.
    __hash__ = object.__hash__


# A string is a game's accent colour, or a grey.
Tint = Role | Suit | str


def colour(tint: Tint, ink: Ink) -> str:
    if isinstance(tint, str):
        is_grey = tint[1:3] == tint[3:5] == tint[5:]
        return BLACK if ink is Ink.MONO and not is_grey else tint
    if isinstance(tint, Role):
        return tint.value[ink is Ink.MONO]
    if ink is Ink.FOUR_COLOUR and tint in (Suit.CLUBS, Suit.DIAMONDS):
        return GREEN if tint is Suit.CLUBS else BLUE
    return RED if tint.is_red and ink is not Ink.MONO else BLACK


# A starting point, then two handles and an end for each curve. It is closed if it ends where it began.
Contour = tuple[Point, ...]
Outline = tuple[Contour, ...]

ARC_HANDLE = 0.5523  # the handle length that makes a curve a quarter circle


class Inked(NamedTuple):
    """Filled by the non-zero rule, and then drawn round with a line whose ends and corners are round."""

    outline: Outline
    fill: Tint | None
    line: Tint | None = None
    weight: float = 0
    dashes: tuple[float, ...] = ()  # the lengths of dashes and gaps, in turn


class Group(NamedTuple):
    """Art that is cut to the `window`, if there is one, and then `placed`."""

    art: "Art"
    x: float = 0
    y: float = 0
    size: float = 1
    window: Outline = ()


# In drawing order, later parts on top.
Art = tuple[Inked | Group, ...]


class OutlinePen(BasePen):  # type: ignore[misc]
    """Collects what fontTools or HarfBuzz draws with it."""

    outline: Outline = ()

    def _moveTo(self, point: Point) -> None:
        self.outline += ((point,),)

    def _lineTo(self, point: Point) -> None:
        (x0, y0), (x1, y1) = self.outline[-1][-1], point
        self._curveToOne(*(((n * x0 + (3 - n) * x1) / 3, (n * y0 + (3 - n) * y1) / 3) for n in (2, 1)), point)

    def _curveToOne(self, *points: Point) -> None:
        self.outline = (*self.outline[:-1], self.outline[-1] + points)


@lru_cache(maxsize=512)
def path(steps: str) -> Outline:
    """From SVG's path notation."""
    parse_path(steps, pen := OutlinePen())
    return pen.outline


CROSS = path("M -1 -1 L 1 1 M -1 1 L 1 -1")


def straight(points: Sequence[Point]) -> Outline:
    """Straight lines from each point to the next."""
    return ((points[0], *(point for start, end in pairwise(points) for point in (start, end, end))),)


def symmetric(right_half: str) -> Outline:
    """A closed shape from its right half, which starts and ends on the y axis."""
    (half,) = path(right_half)
    return (half + tuple((-x, y) for x, y in reversed(half[:-1])),)


def placed(outline: Outline, x: float, y: float, size: float = 1) -> Outline:
    """Scaled about the origin and then moved. A negative size turns it upside down."""
    return tuple(tuple((x + px * size, y + py * size) for px, py in contour) for contour in outline)


@lru_cache(maxsize=512)
def rounded_box(left: float, bottom: float, right: float, top: float, radius: float) -> Outline:
    r, h = radius, radius * (1 - ARC_HANDLE)
    return path(f"""M {left} {bottom + r} V {top - r} C {left} {top - h} {left + h} {top} {left + r} {top}
        H {right - r} C {right - h} {top} {right} {top - h} {right} {top - r}
        V {bottom + r} C {right} {bottom + h} {right - h} {bottom} {right - r} {bottom}
        H {left + r} C {left + h} {bottom} {left} {bottom + h} {left} {bottom + r}""")


def circle(x: float, y: float, radius: float) -> Outline:
    h = ARC_HANDLE
    return placed(symmetric(f"M 0 1 C {h} 1 1 {h} 1 0 C 1 {-h} {h} -1 0 -1"), x, y, radius)


def inset(contour: Contour, distance: float) -> Contour:
    """A closed clockwise contour moved evenly inwards. Its handles must be longer than the distance."""

    def inward(start: Point, end: Point) -> Point:
        length = math.dist(start, end)
        return (end[1] - start[1]) / length, (start[0] - end[0]) / length

    ring = contour[:-1]
    moved = []
    for before, point, after in zip(ring[-1:] + ring[:-1], ring, contour[1:], strict=True):
        (ax, ay), (bx, by) = inward(before, point), inward(point, after)
        mitre = distance / (1 + ax * bx + ay * by)
        moved.append((point[0] + (ax + bx) * mitre, point[1] + (ay + by) * mitre))
    return (*moved, moved[0])
