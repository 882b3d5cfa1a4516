"""Shapes made of Bézier curves, with y running up, and the PDF operators that paint them."""

import math
import re
from functools import lru_cache

from reportlab.lib.colors import Color

from cardprint.page.diagram import Point

# A starting point, then two handles and an end for each curve. It is closed if it ends where it began.
Contour = tuple[Point, ...]
Outline = tuple[Contour, ...]

ARC_HANDLE = 0.5523  # the handle length that makes a curve a quarter circle


def _straight(start: Point, end: Point) -> Contour:
    (x0, y0), (x1, y1) = start, end
    return ((2 * x0 + x1) / 3, (2 * y0 + y1) / 3), ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3), end


@lru_cache(maxsize=512)
def path(steps: str) -> Outline:
    """Read the M, L, C and Z steps of SVG's path notation."""
    contours: list[list[Point]] = []
    for step, operands in re.findall(r"([MLCZ])([^MLCZ]*)", steps):
        numbers = [float(number) for number in operands.replace(",", " ").split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if step == "M":
            contours.append([points.pop(0)])
        contour = contours[-1]
        if step == "C":
            contour += points
            continue
        for end in contour[:1] if step == "Z" else points:
            if end != contour[-1]:
                contour += _straight(contour[-1], end)
    return tuple(map(tuple, contours))


def symmetric(right_half: str) -> Outline:
    """A closed shape from its right half, which starts and ends on the y axis."""
    (half,) = path(right_half)
    return (half + tuple((-x, y) for x, y in reversed(half[:-1])),)


def paired(outline: Outline) -> Outline:
    """A shape and its reflection in the y axis."""
    return outline + tuple(tuple((-x, y) for x, y in contour) for contour in outline)


def placed(outline: Outline, x: float, y: float, size: float = 1) -> Outline:
    """Scaled about the origin and then moved. A negative size turns it upside down."""
    return tuple(tuple((x + px * size, y + py * size) for px, py in contour) for contour in outline)


def rounded_box(left: float, bottom: float, right: float, top: float, radius: float) -> Outline:
    r, h = radius, radius * (1 - ARC_HANDLE)
    corners = (
        ((left, top - r), (left, top - h), (left + h, top), (left + r, top)),
        ((right - r, top), (right - h, top), (right, top - h), (right, top - r)),
        ((right, bottom + r), (right, bottom + h), (right - h, bottom), (right - r, bottom)),
        ((left + r, bottom), (left + h, bottom), (left, bottom + h), (left, bottom + r)),
    )
    contour = [corners[-1][-1]]
    for start, *arc in corners:
        contour += (*_straight(contour[-1], start), *arc)
    return (tuple(contour),)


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


def traced(outline: Outline) -> str:
    steps = []
    for contour in outline:
        points = [f"{x:.2f} {y:.2f}" for x, y in contour]
        steps.append(f"{points[0]} m")
        steps += [" ".join(points[at : at + 3]) + " c" for at in range(1, len(points), 3)]
        if contour[0] == contour[-1]:
            steps.append("h")
    return " ".join(steps)


def rgb(colour: Color) -> str:
    return f"{colour.red:.3g} {colour.green:.3g} {colour.blue:.3g}"


def filled(outline: Outline, colour: Color) -> str:
    return f"{rgb(colour)} rg {traced(outline)} f "


def stroked(outline: Outline, colour: Color, weight: float, fill: Color | None = None) -> str:
    line = f"{rgb(colour)} RG {weight:.2f} w 1 J 1 j"
    if fill is None:
        return f"{line} {traced(outline)} S "
    return f"{line} {rgb(fill)} rg {traced(outline)} B "


def clipped(art: str, window: Outline) -> str:
    return f"q {traced(window)} W n {art}Q "


def transformed(art: str, x: float, y: float, size: float = 1) -> str:
    """As `placed`, for something already painted."""
    return f"q {size:.4f} 0 0 {size:.4f} {x:.2f} {y:.2f} cm {art}Q "
