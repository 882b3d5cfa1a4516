"""Boxes: things that have been measured, and can be painted anywhere."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cardprint.page.art.emblems import Emblem
from cardprint.page.art.inks import colour
from cardprint.render.pdf.pen import INK, Pen, rgb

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


def rule(width: float, weight: float = 0.6, ink: str = INK, *, dashed: bool = False) -> Box:
    start = f"q {rgb(ink)} RG {weight} w [{'4 3' if dashed else ''}] 0 d"

    def paint(pen: Pen, x: float, top: float) -> None:
        y = top - weight / 2
        pen.canvas.addLiteral(f"{start} {x:.2f} {y:.2f} m {x + width:.2f} {y:.2f} l S Q")

    return Box(width, weight, paint)


def bar(width: float, height: float, ink: str = INK) -> Box:
    fill = rgb(ink)

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(f"q {fill} rg {x:.2f} {top - height:.2f} {width:.2f} {height:.2f} re f Q")

    return Box(width, height, paint)


def outline(
    width: float, height: float, radius: float, weight: float, tint: str = INK, *, filled: bool = False
) -> Box:
    """A rounded rectangle whose line stays inside the box. A large enough radius makes it a circle."""

    def paint(pen: Pen, x: float, top: float) -> None:
        inside = (x + weight / 2, top - height + weight / 2, width - weight, height - weight)
        pen.canvas.addLiteral(f"q {rgb(colour(tint, pen.ink))} RG {weight} w")
        pen.canvas.roundRect(*inside, min(radius, inside[2] / 2, inside[3] / 2), fill=filled)
        pen.canvas.addLiteral("Q")

    return Box(width, height, paint)


def emblem_box(emblem: Emblem, side: float) -> Box:
    return Box(side, side, lambda pen, x, top: pen.draw(emblem.art(x + side / 2, top - side / 2, side)))


def tick_box(size: float) -> Box:
    """A box to tick, beside type of this size."""
    side = size * 0.72

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(
            f"0.7 w {x + 0.35:.2f} {top - side + 0.35:.2f} {side - 0.7:.2f} {side - 0.7:.2f} re S"
        )

    return Box(side, side, paint)
