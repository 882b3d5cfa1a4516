"""The art of arrows, and of a chart's lines and bars."""

import math
from itertools import pairwise

from cardprint.page.art.outlines import CROSS, Art, Inked, Outline, Role, placed, straight
from cardprint.page.diagram import Arrow, Bar, Point, Trace

# In card widths.
BEND, ARROW_WEIGHT = 0.25, 0.035
# In points: each pattern's weight, and then its dashes.
TRACES = ((2.4,), (1.6, 6, 4), (2, 0, 4), (0.9,), (1.4, 9, 4, 0, 4), (2.6, 3, 6), (0.9, 3, 3))


def line_art(mark: Arrow | Trace | Bar, scale: float) -> Art:
    """From its diagram's top left corner, with y running up and `scale` points to a card's width."""
    points = [(x * scale, -y * scale) for x, y in mark.points]
    if isinstance(mark, Arrow):
        return _arrow(points, mark.refused, scale)
    if isinstance(mark, Bar):
        return (Inked(straight(points), "#" + f"{round(255 * (1 - mark.shade)):02X}" * 3, Role.LINE, 0.6),)
    if mark.pattern is None:
        return (Inked(straight(points), None, "#8C8C8C", 0.4),)
    weight, *dashes = TRACES[mark.pattern % len(TRACES)]
    return (Inked(straight(points), None, Role.LINE, weight, tuple(dashes)),)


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


def _arrow(points: list[Point], refused: bool, scale: float) -> Art:
    points = points[:1] + [point for before, point in pairwise(points) if point != before]
    if len(points) < 2:
        return ()
    weight, tip = min(max(ARROW_WEIGHT * scale, 1.1), 2.2), points[-1]
    neck = _towards(tip, points[-2], min(4.5 * weight, 0.9 * math.dist(tip, points[-2])))
    shaft = Inked(_shaft([*points[:-1], neck], BEND * scale), None, Role.LINE, weight)
    if refused:
        shaft = shaft._replace(dashes=(2.4 * weight,))
        head = Inked(placed(CROSS, *tip, 2.4 * weight), None, Role.LINE, 1.2 * weight)
    else:
        x, y = _towards(tip, points[-2], 4.5 * weight)
        across, up = 0.42 * (tip[1] - y), 0.42 * (x - tip[0])
        corners = straight([tip, (x + across, y + up), (x - across, y - up), tip])
        head = Inked(corners, Role.LINE, Role.LINE, weight / 2)
    # A white casing keeps the arrow clear where it crosses a card.
    return Inked(shaft.outline + head.outline, None, Role.PAPER, 2.6 * weight), shaft, head
