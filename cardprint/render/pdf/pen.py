"""What everything is drawn with, and how it draws text and card art."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Final

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.art.cards import Lettering, Part, card_art
from cardprint.page.art.outlines import BLACK, Group, Inked, Outline, Tint, colour
from cardprint.page.diagram import FaceDown, FaceUp, Space
from cardprint.page.style import Ink
from cardprint.render.fonts import Fonts, shaped
from cardprint.render.typeset import Run, ems_of, runs_of

# The line drawn round a letter to make it bold, in thousandths of an em.
HEAVY_OUTLINE = 22
INVISIBLE: Final = 3


class Pen:
    """The canvas of one PDF, with its fonts, the `address` for its links, and the art that is in the file."""

    def __init__(self, canvas: Canvas, fonts: Fonts, ink: Ink, address: str = "") -> None:
        self.canvas, self.fonts, self.ink, self.address = canvas, fonts, ink, address
        self._forms: dict[Hashable, str] = {}
        self._cards: dict[Hashable, list[str]] = {}

    def write(
        self, rows: Iterable[tuple[float, float, Iterable[Run]]], size: float, spacing: float = 0
    ) -> None:
        """Print each row's runs from left to right, starting at its x and baseline."""
        text, font, ink = self.canvas.beginText(), "", BLACK
        if spacing:
            text.setCharSpace(spacing)
        for x, y, runs in rows:
            text.setTextOrigin(x, y)
            for run in runs:
                wanted = BLACK if run.look.suit is None else colour(run.look.suit, self.ink)
                if run.look.font == self.fonts.extra:
                    self._own(run, x, y, size, rgb(wanted, self.ink))
                    text.setTextOrigin(x + run.ems * size, y)
                elif run.look.font:
                    if wanted != ink:
                        text.setFillColor(_fractions(ink := wanted))
                    if run.look.font != font:
                        text.setFont(font := run.look.font, size)
                    text.textOut(run.chars)
                x += run.ems * size
        if ink != BLACK:
            text.setFillColor(_fractions(BLACK))
        self.canvas.drawText(text)

    def draw(self, art: Iterable[Part]) -> None:
        for part in art:
            if isinstance(part, Lettering):
                self._letter(part)
            else:
                self.canvas.addLiteral(f"q {_operators(part, self.ink)} Q")

    def card(self, mark: FaceUp | FaceDown | Space, x: float, y: float, scale: float) -> None:
        """Cards that look alike are worked out once, and each of their parts is in the file once."""
        if (forms := self._cards.get(key := (replace(mark, x=0, y=0), scale))) is None:
            bounds = -1, math.floor(-mark.height * scale) - 1, math.ceil(scale) + 1, 1
            art = card_art(mark, scale, self.ink, self.fonts.ranks)
            forms = self._cards[key] = [self._form(part, bounds) for part in art]
        angle = math.radians(mark.angle) if isinstance(mark, FaceUp) else 0
        cos, sin = math.cos(angle), math.sin(angle)
        self.canvas.addLiteral(f"q {cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} {x:.2f} {y:.2f} cm")
        for form in forms:
            self.canvas.doForm(form)
        self.canvas.addLiteral("Q")

    def _form(self, part: Part, bounds: tuple[int, int, int, int]) -> str:
        if (name := self._forms.get((part, bounds))) is None:
            name = self._forms[part, bounds] = str(len(self._forms))
            self.canvas.beginForm(name, *bounds)
            self.draw([part])
            self.canvas.endForm()
        return name

    def _letter(self, index: Lettering) -> None:
        font = self.fonts.suits if index.words == index.suit.sign else self.fonts.bold
        runs = runs_of(index.words, font, self.fonts, index.suit)
        spacing = index.spacing if all(run.look.font == font for run in runs) else 0
        width = ems_of(runs) * index.size + spacing * (len(index.words) - 1)
        turn = f"-1 0 0 -1 {2 * index.x:.3f} {2 * index.y:.3f} cm " if index.upside_down else ""
        self.canvas.addLiteral(f"q {turn}0 g")
        self.write([(index.x - width / 2, index.y, runs)], index.size, spacing)
        self.canvas.addLiteral("Q")

    def _own(self, run: Run, x: float, y: float, size: float, ink: str) -> None:
        """A run in the user's font, as outlines, since a joined form has no character to print it by.
        The letters as typed lie on them unseen, for searching and copying."""
        outline = _traced(shaped(run.chars, run.look.font)[0])
        pen = f"{ink} rg {ink} RG {HEAVY_OUTLINE} w 1 j [] 0 d"
        place = f"{size / 1000:.5f} 0 0 {size / 1000:.5f} {x:.3f} {y:.3f} cm"
        self.canvas.addLiteral(f"q {place} {pen} {outline} {'B' if run.look.heavy else 'f'} Q q")
        text = self.canvas.beginText(x, y)
        text.setFont(run.look.font, size)
        text.setTextRenderMode(INVISIBLE)
        text.setHorizScale(100 * run.ems / (stringWidth(run.chars, run.look.font, 1) or 1))
        text.textOut(run.chars)
        self.canvas.drawText(text)
        self.canvas.addLiteral("Q")


@cache
def _fractions(tint: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(tint[1:])
    return red / 255, green / 255, blue / 255


@cache
def rgb(tint: Tint, ink: Ink) -> str:
    """Its colour, as PDF writes it."""
    return " ".join(f"{part:.3g}" for part in _fractions(colour(tint, ink)))


@lru_cache(maxsize=1024)
def _operators(part: Inked | Group, ink: Ink) -> str:
    if isinstance(part, Group):
        window = f"{_traced(part.window)} W n " if part.window else ""
        art = " ".join(_operators(inner, ink) for inner in part.art)
        return f"q {part.size:.4f} 0 0 {part.size:.4f} {part.x:.2f} {part.y:.2f} cm {window}{art} Q"
    fill = "" if part.fill is None else f"{rgb(part.fill, ink)} rg "
    if part.line is None:
        return f"{fill}{_traced(part.outline)} f"
    dashes = " ".join(f"{length:.2f}" for length in part.dashes)
    line = f"{rgb(part.line, ink)} RG {part.weight:.2f} w 1 J 1 j [{dashes}] 0 d"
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
