"""Boxes: things that have been measured, and can be painted anywhere."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from cardprint.page.art.emblems import Emblem
from cardprint.page.art.outlines import BLACK
from cardprint.page.document import Logo
from cardprint.page.text import Align, Text
from cardprint.render.fonts import Fonts
from cardprint.render.pdf.pen import Pen, rgb
from cardprint.render.typeset import as_printed, ems_of, wrapped

RULE = "#B4B4B4"
# Capitals are this much of the type size tall. Lines are centred on them.
CAP_HEIGHT = 0.66
SLACK = {Align.LEFT: 0.0, Align.CENTRE: 0.5, Align.RIGHT: 1.0}
DASHED = "[4 3] 0 d"


class Box(NamedTuple):
    """It paints with its top left corner at (x, top), in the PDF's own coordinates, where y runs up."""

    width: float
    height: float
    paint: Callable[[Pen, float, float], None]


# A box, and how far right and down it lies within another.
Placed = tuple[Box, float, float]


def arrange(width: float, height: float, parts: Iterable[Placed] = ()) -> Box:
    placed = list(parts)

    def paint(pen: Pen, x: float, top: float) -> None:
        for box, right, down in placed:
            box.paint(pen, x + right, top - down)

    return Box(width, height, paint)


def stack(*parts: Box | float) -> Box:
    """Boxes one below the other. A number among them is a gap."""
    placed, width, height = list[Placed](), 0.0, 0.0
    for part in parts:
        if isinstance(part, Box):
            placed.append((part, 0, height))
            width = max(width, part.width)
        height += part.height if isinstance(part, Box) else part
    return arrange(width, height, placed)


def row(*parts: Box | float) -> Box:
    """Boxes side by side, with their tops in line. A number among them is a gap."""
    placed, width, height = list[Placed](), 0.0, 0.0
    for part in parts:
        if isinstance(part, Box):
            placed.append((part, width, 0))
            height = max(height, part.height)
        width += part.width if isinstance(part, Box) else part
    return arrange(width, height, placed)


def apart(boxes: Iterable[Box], *between: Box | float) -> list[Box | float]:
    """For a stack or a row."""
    return [part for box in boxes for part in (*between, box)][len(between) :]


def centred(box: Box, *, width: float = 0, height: float = 0) -> Box:
    """In a box that has this width or height in place of its own."""
    width, height = width or box.width, height or box.height
    return arrange(width, height, [(box, (width - box.width) / 2, (height - box.height) / 2)])


def upside_down(box: Box) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(f"q -1 0 0 -1 {2 * x + box.width:.3f} {2 * top - box.height:.3f} cm")
        box.paint(pen, x, top)
        pen.canvas.addLiteral("Q")

    return box._replace(paint=paint)


def set_text(
    text: Text,
    fonts: Fonts,
    size: float,
    width: float,
    align: Align = Align.LEFT,
    leading: float = 1.25,
    bold: bool = False,
) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        first, slack = top - baseline(size, leading), SLACK[align]
        rows = (
            (x + slack * (width - ems_of(line) * size), first - number * size * leading, line)
            for number, line in enumerate(as_printed(text, fonts, width / size, bold))
        )
        pen.write(rows, size)

    return Box(width, len(wrapped(text, fonts, width / size, bold)) * size * leading, paint)


def baseline(size: float, leading: float) -> float:
    """How far below the top of a text box its first baseline lies."""
    return size * (leading + CAP_HEIGHT) / 2


def drawing(width: float, height: float, operators: str, tint: str = BLACK) -> Box:
    """What these PDF operators draw, from the box's top left corner and with y running down."""

    def paint(pen: Pen, x: float, top: float) -> None:
        ink = rgb(tint, pen.ink)
        pen.canvas.addLiteral(f"q 1 0 0 -1 {x:.2f} {top:.2f} cm {ink} rg {ink} RG {operators} Q")

    return Box(width, height, paint)


def bar(width: float, height: float, tint: str = BLACK) -> Box:
    return drawing(width, height, f"0 0 {width:.2f} {height:.2f} re f", tint)


def rule(width: float, weight: float = 0.6, tint: str = BLACK, dashes: str = "") -> Box:
    return drawing(width, weight, f"{weight} w {dashes} 0 {weight / 2} m {width:.2f} {weight / 2} l S", tint)


def outline(
    width: float, height: float, radius: float, weight: float, tint: str = BLACK, *, filled: bool = False
) -> Box:
    """A rounded rectangle whose line stays inside the box. A large enough radius makes it a circle."""

    def paint(pen: Pen, x: float, top: float) -> None:
        inside = (x + weight / 2, top - height + weight / 2, width - weight, height - weight)
        pen.canvas.addLiteral(f"q {rgb(tint, pen.ink)} RG {weight} w")
        pen.canvas.roundRect(*inside, min(radius, inside[2] / 2, inside[3] / 2), fill=filled)
        pen.canvas.addLiteral("Q")

    return Box(width, height, paint)


def emblem_box(emblem: Emblem, side: float) -> Box:
    return Box(side, side, lambda pen, x, top: pen.draw(emblem.art(x + side / 2, top - side / 2, side)))


def logo_box(logo: Logo, tallest: float = 64, widest: float = 200) -> Box:
    width = min(tallest * logo.aspect, widest)
    height = width / logo.aspect

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.drawImage(ImageReader(BytesIO(logo.png)), x, top - height, width, height)

    return Box(width, height, paint)
