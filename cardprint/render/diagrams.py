"""Diagrams on the page. Each distinct card is drawn once, as a form, and stamped wherever it lies."""

import math
from itertools import pairwise

from cardprint.page.art.cards import CROSS, card_art, index_size
from cardprint.page.art.inks import Role
from cardprint.page.art.outlines import Art, Outline, Shape, placed
from cardprint.page.diagram import Arrow, Bar, Diagram, FaceDown, FaceUp, Label, Point, Space, Trace
from cardprint.render.pen import Pen
from cardprint.render.setting import TypeSizes
from cardprint.render.typeset import set_text

LABEL_LEADING = 1.2
# In card widths.
BEND = 0.25
ARROW_WEIGHT = 0.035
# Weights and dashes, in points.
TRACES = ((2.4, ""), (1.6, "6 4"), (2, "0 4"), (0.9, ""), (1.4, "9 4 0 4"), (2.6, "3 6"), (0.9, "3 3"))


def smallest_type(diagram: Diagram, scale: float = 1) -> TypeSizes:
    indices = {index_size(mark) for mark in diagram.marks if isinstance(mark, FaceUp)}
    labels = {mark.size for mark in diagram.marks if isinstance(mark, Label)}
    return TypeSizes(scale * min(indices, default=0), scale * min(labels, default=0))


def least_scale(diagram: Diagram, least: TypeSizes) -> float:
    """The fewest points to a card's width at which no index and no label is too small."""
    pairs = zip(least, smallest_type(diagram), strict=True)
    return max((wanted / size for wanted, size in pairs if size), default=0)


def paint_diagram(pen: Pen, diagram: Diagram, x: float, top: float, scale: float) -> None:
    """Draw it with its top left corner at (x, top), and `scale` points to a card's width."""
    edition = f"{pen.ink.name[0]}{scale:.3f}"
    pen.canvas.saveState()
    for mark in diagram.marks:
        if isinstance(mark, Arrow | Trace):
            points = [(x + px * scale, top - py * scale) for px, py in mark.points]
            if isinstance(mark, Arrow):
                pen.draw(_arrow(points, mark.refused, scale))
            else:
                pen.canvas.addLiteral(_trace(points, mark.pattern))
        elif isinstance(mark, Bar):
            rectangle = (x + mark.x * scale, top - mark.y * scale, mark.width * scale, -mark.height * scale)
            corners = " ".join(f"{number:.2f}" for number in rectangle)
            pen.canvas.addLiteral(f"q 0 G 0.6 w {1 - mark.shade:.2f} g {corners} re B Q")
        elif isinstance(mark, Label):
            box = set_text(
                mark.text, pen.fonts, mark.size * scale, mark.width * scale, mark.align, LABEL_LEADING
            )
            box.paint(pen, x + mark.x * scale, top - mark.y * scale)
        else:
            form = f"{_likeness(mark)}-{mark.height:.3g}{edition}"
            if not pen.canvas.hasForm(form):
                pen.canvas.beginForm(form, -1, math.floor(-mark.height * scale) - 1, math.ceil(scale) + 1, 1)
                pen.draw(card_art(mark, scale, pen.ink, pen.fonts.ranks))
                pen.canvas.endForm()
            angle = 0 if isinstance(mark, Space) else mark.angle
            _stamp(pen, form, x + mark.x * scale, top - mark.y * scale, angle)
    pen.canvas.restoreState()


def _likeness(mark: FaceUp | FaceDown | Space) -> str:
    """A name shared by the marks of one size that look the same."""
    if isinstance(mark, FaceUp):
        return f"{mark.card}{mark.face.value}{mark.showing.value}{mark.marked:d}"
    return f"back{mark.design}" if isinstance(mark, FaceDown) else f"space{mark.dead:d}"


def _stamp(pen: Pen, form: str, x: float, y: float, angle: float) -> None:
    turn = "1 0 0 1"
    if angle:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        turn = f"{cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f}"
    pen.canvas.addLiteral(f"q {turn} {x:.2f} {y:.2f} cm")
    pen.canvas.doForm(form)
    pen.canvas.addLiteral("Q")


def _trace(points: list[Point], pattern: int | None) -> str:
    weight, dashes = (0.4, "") if pattern is None else TRACES[pattern % len(TRACES)]
    line = " l ".join(f"{x:.2f} {y:.2f}" for x, y in points).replace(" l", " m", 1)
    return f"q {0.55 if pattern is None else 0} G {weight} w 1 j 1 J [{dashes}] 0 d {line} l S Q"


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
    line = Shape(shaft, None, Role.LINE, weight)
    # A white casing keeps the arrow clear where it crosses a card.
    casing = Shape(shaft + head, None, Role.PAPER, 2.6 * weight)
    if refused:
        return casing, line._replace(dash=2.4 * weight), Shape(head, None, Role.LINE, 1.2 * weight)
    return casing, line, Shape(head, Role.LINE, Role.LINE, weight / 2)
