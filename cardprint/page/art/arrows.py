"""Arrows, and the lines of a chart."""

import math
from itertools import pairwise

from cardprint.page.art.cards import CROSS
from cardprint.page.art.inks import Role
from cardprint.page.art.outlines import Art, Inked, Outline, placed
from cardprint.page.diagram import Point

# In card widths.
BEND = 0.25
ARROW_WEIGHT = 0.035
# Weights and dashes, in points.
TRACES = ((2.4, ""), (1.6, "6 4"), (2, "0 4"), (0.9, ""), (1.4, "9 4 0 4"), (2.6, "3 6"), (0.9, "3 3"))


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _shaft(points: list[Point], bend: float) -> Outline:
    contour = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        reach = min(bend, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
        entry, way_out = _towards(corner, before, reach), _towards(corner, after, reach)
        handles = _towards(corner, before, 0.45 * reach), _towards(corner, after, 0.45 * reach)
        contour += (contour[-1], entry, entry, *handles, way_out)
    return ((*contour, contour[-1], points[-1], points[-1]),)


def arrow_art(points: list[Point], refused: bool, scale: float) -> Art:
    """Through points on the page, where a card is `scale` wide."""
    points = points[:1] + [point for before, point in pairwise(points) if point != before]
    if len(points) < 2:
        return ()
    weight = min(max(ARROW_WEIGHT * scale, 1.1), 2.2)
    tip = points[-1]
    neck = _towards(tip, points[-2], min(4.5 * weight, 0.9 * math.dist(tip, points[-2])))
    shaft = _shaft([*points[:-1], neck], BEND * scale)
    if refused:
        head = placed(CROSS, *tip, 2.4 * weight)
    else:
        base_x, base_y = _towards(tip, points[-2], 4.5 * weight)
        across, up = 0.42 * (tip[1] - base_y), 0.42 * (base_x - tip[0])
        left, right = (base_x + across, base_y + up), (base_x - across, base_y - up)
        head = ((tip, tip, left, left, left, right, right, right, tip, tip),)
    line = Inked(shaft, None, Role.LINE, weight)
    # A white casing keeps the arrow clear where it crosses a card.
    casing = Inked(shaft + head, None, Role.PAPER, 2.6 * weight)
    if refused:
        return casing, line._replace(dash=2.4 * weight), Inked(head, None, Role.LINE, 1.2 * weight)
    return casing, line, Inked(head, Role.LINE, Role.LINE, weight / 2)
