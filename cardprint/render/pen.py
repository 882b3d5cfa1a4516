"""What everything is drawn with, and how it draws card art."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from reportlab.pdfgen.canvas import Canvas

from cardprint.page.art.cards import Lettering, Part
from cardprint.page.art.inks import colour
from cardprint.page.art.outlines import Group, Outline, Shape
from cardprint.page.style import Ink
from cardprint.render.fonts import Fonts
from cardprint.render.inks import rgb


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    fonts: Fonts
    ink: Ink

    def draw(self, art: Iterable[Part]) -> None:
        for part in art:
            if isinstance(part, Lettering):
                self._letter(part)
            else:
                self.canvas.addLiteral(f"q {_operators(part, self.ink)} Q")

    def _letter(self, index: Lettering) -> None:
        font = self.fonts.suits if index.words == index.suit.sign else self.fonts.bold
        for char in index.words:
            font = self.fonts.font_for(char, font, index.words)
        self.canvas.saveState()
        if index.upside_down:
            self.canvas.transform(-1, 0, 0, -1, 2 * index.x, 2 * index.y)
        self.canvas.setFillColor(colour(index.suit, self.ink))
        self.canvas.setFont(font, index.size)
        self.canvas.drawCentredString(index.x, index.y, index.words, charSpace=index.spacing)
        self.canvas.restoreState()


@lru_cache(maxsize=1024)
def _operators(part: Shape | Group, ink: Ink) -> str:
    if isinstance(part, Group):
        window = f"{_traced(part.window)} W n " if part.window else ""
        art = " ".join(_operators(inner, ink) for inner in part.art)
        return f"q {part.size:.4f} 0 0 {part.size:.4f} {part.x:.2f} {part.y:.2f} cm {window}{art} Q"
    fill = "" if part.fill is None else f"{rgb(colour(part.fill, ink))} rg "
    if part.line is None:
        return f"{fill}{_traced(part.outline)} f"
    dashes = f"{part.dash:.2f} {part.dash:.2f}" if part.dash else ""
    line = f"{rgb(colour(part.line, ink))} RG {part.weight:.2f} w 1 J 1 j [{dashes}] 0 d"
    return f"{line} {fill}{_traced(part.outline)} {'B' if fill else 'S'}"


def _traced(outline: Outline) -> str:
    steps = []
    for contour in outline:
        points = [f"{x:.2f} {y:.2f}" for x, y in contour]
        steps.append(f"{points[0]} m")
        steps += [" ".join(points[at : at + 3]) + " c" for at in range(1, len(points), 3)]
        if contour[0] == contour[-1]:
            steps.append("h")
    return " ".join(steps)
