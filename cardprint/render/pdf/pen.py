"""What everything is drawn with, and how it draws text and card art."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.art.cards import Lettering, Part
from cardprint.page.art.inks import colour
from cardprint.page.art.outlines import Group, Outline, Shape
from cardprint.page.style import Ink
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.inks import INK, rgb
from cardprint.render.pdf.runs import Run, ems_of, runs_of

# The line drawn round a letter to make it bold, in ems.
HEAVY_OUTLINE = 0.022
FILL_AND_STROKE: Final = 2

# Given a colour as text, ReportLab tries every other notation first, for each card that a page names.
_parsed = lru_cache(HexColor)


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    fonts: Fonts
    ink: Ink
    address: str = ""  # where the document's links lead

    def write(self, lines: Iterable[tuple[float, float, list[Run]]], size: float) -> None:
        """Print each line's runs from left to right, starting at its x and baseline."""
        writer = self.canvas.beginText()
        font, ink = "", INK
        for x, y, line in lines:
            writer.setTextOrigin(x, y)
            for run in (run for run in line if run.look.font):
                if (wanted := self._colour(run)) != ink:
                    writer.setFillColor(_parsed(ink := wanted))
                if run.look.font == self.fonts.extra:
                    self.canvas.drawText(writer)
                    self._write_own(run, x, y, size)
                    writer, font = self.canvas.beginText(x + run.ems * size, y), ""
                else:
                    if run.look.font != font:
                        writer.setFont(font := run.look.font, size)
                    writer.textOut(run.chars)
                x += run.ems * size
        if ink != INK:
            writer.setFillColor(_parsed(INK))
        self.canvas.drawText(writer)

    def _colour(self, run: Run) -> str:
        return INK if run.look.suit is None else colour(run.look.suit, self.ink)

    def _write_own(self, run: Run, x: float, y: float, size: float) -> None:
        """A run in the user's font. Shaped glyphs carry the letters as typed, for searching and copying."""
        self.canvas.saveState()
        writer = self.canvas.beginText(x, y)
        writer.setFont(run.look.font, size)
        if run.look.heavy:
            self.canvas.addLiteral(f"{rgb(self._colour(run))} RG {HEAVY_OUTLINE * size:.2f} w 1 j [] 0 d")
            writer.setTextRenderMode(FILL_AND_STROKE)
        writer.textOut(run.glyphs)
        self.canvas.addLiteral(f"/Span <</ActualText <feff{run.chars.encode('utf-16-be').hex()}>>> BDC")
        self.canvas.drawText(writer)
        self.canvas.addLiteral("EMC")
        self.canvas.restoreState()

    def draw(self, art: Iterable[Part]) -> None:
        for part in art:
            if isinstance(part, Lettering):
                self._letter(part)
            else:
                self.canvas.addLiteral(f"q {_operators(part, self.ink)} Q")

    def _letter(self, index: Lettering) -> None:
        font = self.fonts.suits if index.words == index.suit.sign else self.fonts.bold
        runs = list(runs_of(index.words, font, self.fonts, index.suit))
        self.canvas.saveState()
        if index.upside_down:
            self.canvas.transform(-1, 0, 0, -1, 2 * index.x, 2 * index.y)
        if all(run.look.font == font for run in runs):
            self.canvas.setFillColor(_parsed(colour(index.suit, self.ink)))
            self.canvas.setFont(font, index.size)
            self.canvas.drawCentredString(index.x, index.y, index.words, charSpace=index.spacing)
        else:
            self.write([(index.x - ems_of(runs) * index.size / 2, index.y, runs)], index.size)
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
