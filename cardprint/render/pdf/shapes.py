"""Rules, frames and the other small furniture of a page.

A pad has thousands of these, so they are written as PDF operators, which is several times quicker.
Each restores the colour afterwards, which lets text assume black.
"""

from cardprint.render.pdf.box import Box
from cardprint.render.pdf.inks import INK, rgb
from cardprint.render.pdf.pen import Pen


def rule(width: float, weight: float = 0.6, colour: str = INK, *, dashed: bool = False) -> Box:
    start = f"q {rgb(colour)} RG {weight} w [{'4 3' if dashed else ''}] 0 d"

    def paint(pen: Pen, x: float, top: float) -> None:
        y = top - weight / 2
        pen.canvas.addLiteral(f"{start} {x:.2f} {y:.2f} m {x + width:.2f} {y:.2f} l S Q")

    return Box(width, weight, paint)


def bar(width: float, height: float, colour: str = INK) -> Box:
    fill = rgb(colour)

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(f"q {fill} rg {x:.2f} {top - height:.2f} {width:.2f} {height:.2f} re f Q")

    return Box(width, height, paint)


def outline(width: float, height: float, radius: float, weight: float, *, filled: bool = False) -> Box:
    """A rounded rectangle whose line stays inside the box. A large enough radius makes it a circle."""

    def paint(pen: Pen, x: float, top: float) -> None:
        inside = (x + weight / 2, top - height + weight / 2, width - weight, height - weight)
        pen.canvas.setLineWidth(weight)
        pen.canvas.roundRect(*inside, min(radius, inside[2] / 2, inside[3] / 2), fill=filled)

    return Box(width, height, paint)


def tick_box(size: float) -> Box:
    """A box to tick, beside type of this size."""
    side = size * 0.72

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(
            f"0.7 w {x + 0.35:.2f} {top - side + 0.35:.2f} {side - 0.7:.2f} {side - 0.7:.2f} re S"
        )

    return Box(side, side, paint)
