"""Diagrams as SVG for the eye, and as a table or a list for a screen reader."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby

from PIL import Image

from cardprint.core.cards import SUIT_SIGNS
from cardprint.page.art.cards import Lettering, Part, card_art, index_size
from cardprint.page.art.emblems import Emblem
from cardprint.page.art.lines import line_art
from cardprint.page.art.outlines import BLACK, Inked, Outline, Role, Tint, colour
from cardprint.page.art.suits import SIGN_MIDDLE, SIGN_RISE, pip
from cardprint.page.diagram import Arrow, Bar, Diagram, FaceDown, FaceUp, Label, Mark, Space, Trace
from cardprint.page.document import Crest, Figure
from cardprint.page.style import Ink
from cardprint.page.text import Align
from cardprint.render.fonts import Fonts
from cardprint.render.html.markup import Prose, empty, figures, tag, words
from cardprint.render.typeset import Run, wrapped

# A card's width in the SVG's units, and the width in points that its lines are weighted for.
UNIT, DRAWN_AT = 100, 40
LABEL_LEADING, BASELINE = 1.2, 0.92
# In points of the printed page: an em of its text, and the least that a rank should be where there is room.
EM, LEAST_INDEX = 12, 13
# Twice the size at which it is shown. A photograph, as it is printed, would outweigh a week of deals.
LOGO_PIXELS = (252, 180)


class Pictures:
    """Those of one page. Each drawing is in it once, as a symbol in its `sheet`."""

    def __init__(self, prose: Prose, fonts: Fonts, ink: Ink) -> None:
        self.prose, self.fonts, self.ink = prose, fonts, ink
        self._symbols: dict[str, str] = {}
        self._windows: dict[Outline, str] = {}
        self._cards: dict[FaceUp | FaceDown | Space, str] = {}

    def sheet(self) -> str:
        windows = (
            tag("clipPath", empty("path", d=_path(own, 1)), id=id_) for own, id_ in self._windows.items()
        )
        symbols = (tag("symbol", drawing, id=id_) for drawing, id_ in self._symbols.items())
        return tag("svg", *windows, *symbols, class_="art", aria_hidden="true")

    def figure(self, figure: Figure, *, brief: bool = False) -> str:
        """To be `brief` is to describe even a grid by a list, which is smaller."""
        diagram = figure.diagram
        marks = (self.placed(mark, figure) for mark in diagram.marks)
        uses = (empty("use", href=symbol, x=x or None, y=y or None) for symbol, x, y in marks)
        lines = (tag("li", words(line)) for line in self.prose.sentences(figure.description))
        told = self._table(diagram) if diagram.is_grid and not brief else tag("ul", *lines)
        return tag(
            "figure",
            tag("svg", *uses, **frame(figure, diagram.width, diagram.height)),
            tag("div", told, class_="unseen") if figure.description else "",
            tag("figcaption", self.prose(figure.caption)) if figure.caption else "",
        )

    def emblem(self, emblem: Emblem) -> str:
        drawing = self._drawn(emblem.art(UNIT / 2, -UNIT / 2, UNIT), 1)
        return tag("svg", drawing, viewBox=f"0 0 {UNIT} {UNIT}", class_="emblem", aria_hidden="true")

    def crest(self, crest: Crest) -> str:
        logo, jpeg = Image.open(BytesIO(crest.logo.png)), BytesIO()
        logo.thumbnail(LOGO_PIXELS)
        logo.save(jpeg, "JPEG", quality=85, subsampling=0)
        source = f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
        return empty("img", src=source, alt=self.prose.spoken(crest.description), class_="crest")

    def placed(self, mark: Mark, figure: Figure) -> tuple[str, int, int]:
        """The link to its symbol, and where that goes."""
        if isinstance(mark, Arrow | Trace | Bar):
            # A chart has no cards, and its unit is about a point.
            scale = min(figure.card_width, DRAWN_AT)
            return self._named(self._drawn(line_art(mark, scale), UNIT / scale)), 0, 0
        if isinstance(mark, Label):
            symbol = self._named("".join(self._label(mark)))
        else:
            symbol = self._card(replace(mark, x=0, y=0))
        return symbol, round(mark.x * UNIT), round(mark.y * UNIT)

    def _table(self, diagram: Diagram) -> str:
        own, places = self.prose.own, [mark for mark in diagram.marks if isinstance(mark, FaceUp | Space)]
        rows = [[*map(self._place, row)] for _, row in groupby(places, lambda mark: mark.y)]
        above = {mark.x: mark for mark in diagram.marks if isinstance(mark, Label) and mark.y < places[0].y}
        head = [tag("td")]
        for number, mark in enumerate(places[: len(rows[0])], 1):
            label = self.prose.spoken(above[mark.x].text) if mark.x in above else ""
            head.append(tag("th", own("labelled_column" if label else "column", number=number, label=label)))
        body = (
            tag("tr", tag("th", own("row", number=n), scope="row"), *row) for n, row in enumerate(rows, 1)
        )
        return tag(
            "table", tag("caption", own("layout")), tag("thead", tag("tr", *head)), tag("tbody", *body)
        )

    def _place(self, mark: FaceUp | Space) -> str:
        if isinstance(mark, Space):
            return tag("td", self.prose.own("space"))
        name = self.prose.names[mark.card]
        return tag("td", self.prose.own("marked", card=name) if mark.marked else words(name))

    def _label(self, label: Label) -> Iterator[str]:
        """SVG breaks no lines for itself."""
        size, width = float(label.size * UNIT), float(label.width * UNIT)
        x = {Align.LEFT: 0.0, Align.CENTRE: width / 2, Align.RIGHT: width}[label.align]
        for number, line in enumerate(wrapped(label.text, self.fonts, width / size, False)):
            y, align = size * (BASELINE + LABEL_LEADING * number), label.align.name.lower()
            yield tag("text", *map(self._run, line), x=x, y=y, font_size=size, class_=align)

    def _run(self, run: Run) -> str:
        weight = 700 if run.look.font == self.fonts.bold or run.look.heavy else None
        ink = None if run.look.suit is None else f"fill:var(--{run.look.suit.letter})"
        return (
            tag("tspan", words(run.chars), font_weight=weight, style=ink)
            if weight or ink
            else words(run.chars)
        )

    def _named(self, drawing: str) -> str:
        """The link to a symbol with this drawing."""
        return "#" + self._symbols.setdefault(drawing, f"s{len(self._symbols):x}")

    def _card(self, mark: FaceUp | FaceDown | Space) -> str:
        if mark not in self._cards:
            drawing = self._drawn(card_art(mark, DRAWN_AT, self.ink, self.fonts.ranks), UNIT / DRAWN_AT)
            if isinstance(mark, FaceUp) and mark.angle:
                drawing = tag("g", drawing, transform=f"rotate({figures(mark.angle)})")
            self._cards[mark] = self._named(drawing)
        return self._cards[mark]

    def _drawn(self, art: Iterable[Part], scale: float) -> str:
        return "".join(empty("use", href=self._named(self._part(part, scale))) for part in art)

    def _part(self, part: Part, scale: float) -> str:
        """Art has y running up, and SVG down."""
        if isinstance(part, Inked):
            return self._shape(part, scale)
        if isinstance(part, Lettering):
            return self._lettering(part, scale)
        inside = "".join(self._part(each, 1) for each in part.art)
        if part.window:
            window = self._windows.setdefault(part.window, f"w{len(self._windows)}")
            inside = tag("g", inside, clip_path=f"url(#{window})")
        size, x, y = figures(part.size * scale, 3), figures(part.x * scale), figures(-part.y * scale)
        return empty("use", href=self._named(inside), transform=f"matrix({size} 0 0 {size} {x} {y})")

    def _lettering(self, part: Lettering, scale: float) -> str:
        if part.words in SUIT_SIGNS:
            size = -part.size if part.upside_down else part.size
            sign = pip(part.suit, self.ink, part.x, part.y + SIGN_MIDDLE * size, SIGN_RISE * size)
            return self._part(sign, scale)
        x, y = round((part.x + part.spacing / 2) * scale), round(-part.y * scale)
        return tag(
            "text",
            words(part.words),
            x=x,
            y=y,
            font_size=round(part.size * scale),
            fill=colour(part.suit, self.ink),
            letter_spacing=part.spacing * scale or None,
            transform=f"rotate(180 {x} {y})" if part.upside_down else None,
        )

    def _shape(self, shape: Inked, scale: float) -> str:
        return empty(
            "path",
            d=_path(shape.outline, scale),
            # A card that has just moved is tinted through this.
            class_="paper" if shape.fill is Role.PAPER and shape.line is Role.LINE else None,
            fill=self._colour(shape.fill) or "none",
            stroke=self._colour(shape.line),
            stroke_width=float(shape.weight * scale) or None,
            stroke_dasharray=" ".join(figures(length * scale) for length in shape.dashes),
        )

    def _colour(self, tint: Tint | None) -> str | None:
        return None if tint is None else colour(tint, self.ink).replace(BLACK, "#000")


def _path(outline: Outline, scale: float) -> str:
    contours = []
    for contour in outline:
        first, *others = (f"{figures(x * scale)} {figures(-y * scale)}" for x, y in contour)
        contours.append(f"M{first}C{' '.join(others)}{'Z' * (contour[0] == contour[-1])}")
    return "".join(contours).replace(" -", "-")


def frame(figure: Figure, width: float, height: float) -> dict[str, str]:
    """An SVG's attributes. It keeps its printed size beside the text, if the screen is wide enough."""
    readable = (LEAST_INDEX / index_size(mark) for mark in figure.diagram.marks if isinstance(mark, FaceUp))
    ems = width * max([min(figure.card_width, 60), *readable]) / EM
    view = f"0 0 {round(width * UNIT)} {round(height * UNIT)}"
    return {"viewBox": view, "style": f"max-width:{figures(ems)}rem", "aria_hidden": "true"}
