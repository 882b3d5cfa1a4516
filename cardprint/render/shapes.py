"""Rules, frames and the other small furniture of a page."""

from reportlab.lib.colors import Color

from cardprint.render.box import Box
from cardprint.render.inks import INK
from cardprint.render.pen import Pen


def rule(width: float, weight: float = 0.6, colour: Color = INK, *, dashed: bool = False) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        canvas = pen.canvas
        canvas.saveState()
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(weight)
        if dashed:
            canvas.setDash(4, 3)
        canvas.line(x, top - weight / 2, x + width, top - weight / 2)
        canvas.restoreState()

    return Box(width, weight, paint)


def bar(width: float, height: float, colour: Color = INK) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.setFillColor(colour)
        pen.canvas.rect(x, top - height, width, height, stroke=0, fill=1)

    return Box(width, height, paint)


def outline(
    width: float, height: float, radius: float = 0, weight: float = 0.7, *, filled: bool = False
) -> Box:
    """A rectangle whose line stays inside the box. A large enough radius makes it a circle."""

    def paint(pen: Pen, x: float, top: float) -> None:
        canvas = pen.canvas
        canvas.setStrokeColor(INK)
        canvas.setFillColor(INK)
        canvas.setLineWidth(weight)
        inside = (x + weight / 2, top - height + weight / 2, width - weight, height - weight)
        if radius:
            canvas.roundRect(*inside, min(radius, inside[2] / 2, inside[3] / 2), fill=filled)
        else:
            canvas.rect(*inside, fill=filled)

    return Box(width, height, paint)


def tick_box(size: float) -> Box:
    """A box to tick, beside type of this size."""
    return outline(size * 0.72, size * 0.72)
