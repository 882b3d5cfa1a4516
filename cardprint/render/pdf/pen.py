"""What everything is drawn with, and how it draws text and card art."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final

from reportlab.lib.rl_accel import escapePDF
from reportlab.pdfbase.pdfdoc import xObjectName
from reportlab.pdfbase.pdfmetrics import getFont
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

# Where a line starts, its baseline, and its runs.
Line = tuple[float, float, list[Run]]
# Left, bottom, right and top.
Bounds = tuple[int, int, int, int]


@dataclass(frozen=True)
class Pen:
    """It writes PDF's operators itself, since ReportLab's way measures every word a second time."""

    canvas: Canvas
    fonts: Fonts
    ink: Ink
    address: str = ""  # where the document's links lead
    _encoded: dict[tuple[str, str], list[tuple[str, str]]] = field(default_factory=dict)
    _stamps: dict[Hashable, tuple[str, list[str]]] = field(default_factory=dict)
    _forms: dict[tuple[Part, Bounds], str] = field(default_factory=dict)

    def write(self, lines: Iterable[Line], size: float) -> None:
        """Print each line's runs from left to right, starting at its x and baseline."""
        self.canvas.addLiteral(self._text(lines, size))

    def draw(self, art: Iterable[Part]) -> None:
        self.canvas.addLiteral(" ".join(map(self._drawn, art)))

    def stamp(
        self, likeness: Hashable, art: Callable[[], Iterable[Part]], bounds: Bounds, matrix: str
    ) -> None:
        """Draw art that recurs. It is worked out once, and each of its shapes is in the file once."""
        if likeness not in self._stamps:
            parts = [*art()]
            forms = {part: self._form(part, bounds) for part in parts if not isinstance(part, Lettering)}
            steps = (f"/{xObjectName(forms[p])} Do" if p in forms else self._drawn(p) for p in parts)
            self._stamps[likeness] = " ".join(steps), [*forms.values()]
        operators, names = self._stamps[likeness]
        self.canvas.addLiteral(f"q {matrix} cm {operators} Q")
        self.canvas._formsinuse += names  # type: ignore[attr-defined]

    def _form(self, shape: Part, bounds: Bounds) -> str:
        if (shape, bounds) not in self._forms:
            name = self._forms[shape, bounds] = str(len(self._forms))
            self.canvas.beginForm(name, *bounds)
            self.draw([shape])
            self.canvas.endForm()
        return self._forms[shape, bounds]

    def _drawn(self, part: Part) -> str:
        return f"q {self._letter(part) if isinstance(part, Lettering) else _operators(part, self.ink)} Q"

    def _letter(self, index: Lettering) -> str:
        font = self.fonts.suits if index.words == index.suit.sign else self.fonts.bold
        runs = list(runs_of(index.words, font, self.fonts, index.suit))
        spacing = index.spacing if all(run.look.font == font for run in runs) else 0
        width = ems_of(runs) * index.size + spacing * (len(index.words) - 1)
        turn = f"-1 0 0 -1 {2 * index.x:.3f} {2 * index.y:.3f} cm " if index.upside_down else ""
        text = self._text([(index.x - width / 2, index.y, runs)], index.size)
        return f"{turn}{rgb(INK)} rg {f'{spacing:.3f} Tc ' if spacing else ''}{text}"

    def _text(self, lines: Iterable[Line], size: float) -> str:
        steps, subset, ink = ["BT"], "", INK
        for x, y, line in lines:
            steps.append(f"1 0 0 1 {x:.3f} {y:.3f} Tm")
            for run in line:
                chars, (font, suit, _, _), ems = run
                if not font:
                    continue
                if (wanted := INK if suit is None else colour(suit, self.ink)) != ink:
                    steps.append(f"{rgb(ink := wanted)} rg")
                if font == self.fonts.extra:
                    steps.append(
                        f"ET {self._own(run, x, y, size, ink)} BT 1 0 0 1 {x + ems * size:.3f} {y:.3f} Tm"
                    )
                else:
                    for needed, string in self._encoded.get((font, chars)) or self._encode(font, chars):
                        if needed != subset:
                            steps.append(f"{(subset := needed)} {size:.6g} Tf")
                        steps.append(string)
                x += ems * size
        return " ".join(steps) + (" ET" if ink == INK else f" {rgb(INK)} rg ET")

    def _encode(self, name: str, chars: str) -> list[tuple[str, str]]:
        """A font is embedded as subsets of 256 characters. This gives each stretch after its subset."""
        font: Any = getFont(name)
        pdf = self.canvas._doc  # type: ignore[attr-defined]
        stretches = self._encoded[name, chars] = [
            (font.getSubsetInternalName(subset, pdf), f"({escapePDF(codes)}) Tj")
            for subset, codes in font.splitString(chars, pdf)
        ]
        return stretches

    def _own(self, run: Run, x: float, y: float, size: float, ink: str) -> str:
        """A run in the user's font. Shaped glyphs carry the letters as typed, for searching and copying."""
        writer = self.canvas.beginText(x, y)
        writer.setFont(run.look.font, size)
        if run.look.heavy:
            writer.setTextRenderMode(FILL_AND_STROKE)
        writer.textOut(run.glyphs)
        outline = f"{rgb(ink)} RG {HEAVY_OUTLINE * size:.2f} w 1 j [] 0 d " if run.look.heavy else ""
        as_typed = f"/Span <</ActualText <feff{run.chars.encode('utf-16-be').hex()}>>>"
        return f"q {outline}{as_typed} BDC {writer.getCode()} EMC Q"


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
