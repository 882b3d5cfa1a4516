"""Boxes: things that have been measured, and can be painted anywhere."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cardprint.render.pdf.pen import Pen

# Paints with its top left corner at (x, top), in the PDF's own coordinates, where y runs up.
Painter = Callable[[Pen, float, float], None]


@dataclass(frozen=True, slots=True)
class Box:
    width: float
    height: float
    paint: Painter


# A box, and how far right and down it lies within another.
Placed = tuple[Box, float, float]


def arrange(width: float, height: float, parts: Iterable[Placed]) -> Box:
    placed = list(parts)

    def paint(pen: Pen, x: float, top: float) -> None:
        for box, right, down in placed:
            box.paint(pen, x + right, top - down)

    return Box(width, height, paint)


def upside_down(box: Box) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.saveState()
        pen.canvas.transform(-1, 0, 0, -1, 2 * x + box.width, 2 * top - box.height)
        box.paint(pen, x, top)
        pen.canvas.restoreState()

    return Box(box.width, box.height, paint)


def stack(width: float, boxes: Iterable[tuple[float, Box]]) -> Box:
    """Boxes one below the other, each after its gap. The first needs none."""
    parts: list[Placed] = []
    height = 0.0
    for gap, box in boxes:
        height += gap if parts else 0
        parts.append((box, 0, height))
        height += box.height
    return arrange(width, height, parts)
