"""What everything is drawn with."""

from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from cardprint.page.style import Ink
from cardprint.render.fonts import Fonts


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    fonts: Fonts
    ink: Ink
