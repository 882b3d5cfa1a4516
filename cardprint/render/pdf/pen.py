"""What everything is drawn with, and how it draws text and card art."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Final

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.art.cards import Lettering, Part
from cardprint.page.art.inks import BLACK, colour
from cardprint.page.art.outlines import Group, Inked, Outline
from cardprint.page.style import Ink
from cardprint.render.pdf.fonts import Fonts, shaped
from cardprint.render.pdf.runs import Run, ems_of, runs_of

INK, RULE = BLACK, "#B4B4B4"
# The line drawn round a letter to make it bold, in thousandths of an em.
HEAVY_OUTLINE = 22
INVISIBLE: Final = 3

# Where a row of type starts, its baseline, and its runs.
Row = tuple[float, float, list[Run]]
# Left, bottom, right and top.
Bounds = tuple[int, int, int, int]


@dataclass(frozen=True)
class Pen:
    """The canvas of one PDF, with its fonts and the art that is already in the file."""

    canvas: Canvas
    fonts: Fonts
    ink: Ink
    address: str = ""  # where the document's links lead
    _forms: dict[Hashable, str] = field(default_factory=dict)

    def write(self, rows: Iterable[Row], size: float, spacing: float = 0) -> None:
        """Print each row's runs from left to right, starting at its x and baseline."""
        text, font, ink = self.canvas.beginText(), "", INK
        if spacing:
            text.setCharSpace(spacing)
        for x, y, runs in rows:
            text.setTextOrigin(x, y)
            for run in (run for run in runs if run.look.font):
                wanted = INK if run.look.suit is None else colour(run.look.suit, self.ink)
                if run.look.font == self.fonts.extra:
                    self._own(run, x, y, size, wanted)
                    text.setTextOrigin(x + run.ems * size, y)
                else:
                    if wanted != ink:
                        text.setFillColor(_fractions(ink := wanted))
                    if run.look.font != font:
                        text.setFont(font := run.look.font, size)
                    text.textOut(run.chars)
                x += run.ems * size
        if ink != INK:
            text.setFillColor(_fractions(INK))
        self.canvas.drawText(text)

    def draw(self, art: Iterable[Part]) -> None:
        for part in art:
            self.canvas.addLiteral("q")
            if isinstance(part, Lettering):
                self._letter(part)
            else:
                self.canvas.addLiteral(_operators(part, self.ink))
            self.canvas.addLiteral("Q")

    def stamp(
        self, likeness: Hashable, art: Callable[[], Iterable[Part]], bounds: Bounds, matrix: str
    ) -> None:
        """Draw art that recurs. It is worked out once, and each of its shapes is in the file once."""

        def whole() -> None:
            for part in art():
                if isinstance(part, Lettering):
                    self.draw([part])
                else:
                    self._form((part, bounds), partial(self.draw, [part]), bounds)

        self.canvas.addLiteral(f"q {matrix} cm")
        self._form(likeness, whole, bounds)
        self.canvas.addLiteral("Q")

    def _form(self, key: Hashable, draw: Callable[[], None], bounds: Bounds) -> None:
        if key not in self._forms:
            self._forms[key] = str(len(self._forms))
            self.canvas.beginForm(self._forms[key], *bounds)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._forms[key])

    def _letter(self, index: Lettering) -> None:
        font = self.fonts.suits if index.words == index.suit.sign else self.fonts.bold
        runs = list(runs_of(index.words, font, self.fonts, index.suit))
        spacing = index.spacing if all(run.look.font == font for run in runs) else 0
        width = ems_of(runs) * index.size + spacing * (len(index.words) - 1)
        turn = f"-1 0 0 -1 {2 * index.x:.3f} {2 * index.y:.3f} cm " if index.upside_down else ""
        self.canvas.addLiteral(f"{turn}{rgb(INK)} rg")
        self.write([(index.x - width / 2, index.y, runs)], index.size, spacing)

    def _own(self, run: Run, x: float, y: float, size: float, ink: str) -> None:
        """A run in the user's font, as outlines, since a joined form has no character to print it by.
        The letters as typed lie on them unseen, for searching and copying."""
        outline = _traced(shaped(run.chars, run.look.font).outline)
        pen = f"{rgb(ink)} rg {rgb(ink)} RG {HEAVY_OUTLINE} w 1 j [] 0 d"
        place = f"{size / 1000:.5f} 0 0 {size / 1000:.5f} {x:.3f} {y:.3f} cm"
        self.canvas.addLiteral(f"q {place} {pen} {outline} {'B' if run.look.heavy else 'f'} Q q")
        text = self.canvas.beginText(x, y)
        text.setFont(run.look.font, size)
        text.setTextRenderMode(INVISIBLE)
        text.setHorizScale(100 * run.ems / (stringWidth(run.chars, run.look.font, 1) or 1))
        text.textOut(run.chars)
        self.canvas.drawText(text)
        self.canvas.addLiteral("Q")


def _fractions(tint: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(tint[1:])
    return red / 255, green / 255, blue / 255


@cache
def rgb(tint: str) -> str:
    """A colour such as `#B00000`, as PDF writes it."""
    return " ".join(f"{part:.3g}" for part in _fractions(tint))


@lru_cache(maxsize=1024)
def _operators(part: Inked | Group, ink: Ink) -> str:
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
