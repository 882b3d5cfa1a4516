"""Diagrams as SVG for the eye, and as a table or a list for a screen reader."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from cardprint.core.cards import Card
from cardprint.page.art.arrows import TRACES, arrow_art
from cardprint.page.art.cards import index_size
from cardprint.page.diagram import Arrow, Bar, Diagram, FaceUp, Label, Mark, Space, Trace
from cardprint.page.document import Crest, Figure
from cardprint.page.text import Align, Span
from cardprint.render.html import fonts
from cardprint.render.html.markup import Prose, empty, figures, tag, words
from cardprint.render.html.symbols import DRAWN_AT, UNIT, Symbols

LABEL_LEADING, BASELINE = 1.2, 0.92
# In points of the printed page: an em of its text, and the least that a rank should be where there is room.
EM, LEAST_INDEX = 12, 13
# Twice the size at which it is shown. A photograph, as it is printed, would outweigh a week of deals.
LOGO_PIXELS = (252, 180)


class Placed(NamedTuple):
    symbol: str
    x: int = 0
    y: int = 0


class Pictures:
    def __init__(self, symbols: Symbols, prose: Prose, own_words: Mapping[str, str]) -> None:
        self.symbols, self.prose, self.own_words = symbols, prose, own_words

    def figure(self, figure: Figure, *, brief: bool = False) -> str:
        """To be `brief` is to describe even a grid by a list, which is smaller."""
        diagram = figure.diagram
        marks = (self.placed(mark) for mark in diagram.marks)
        uses = (empty("use", href=symbol, x=x or None, y=y or None) for symbol, x, y in marks)
        told = self._table(diagram) if diagram.is_grid and not brief else self._list(figure)
        return tag(
            "figure",
            tag("svg", *uses, **frame(figure, diagram.width, diagram.height)),
            tag("div", told, class_="unseen") if figure.description else "",
            tag("figcaption", self.prose(figure.caption)) if figure.caption else "",
        )

    def crest(self, crest: Crest) -> str:
        logo, jpeg = Image.open(BytesIO(crest.logo.png)), BytesIO()
        logo.thumbnail(LOGO_PIXELS)
        logo.save(jpeg, "JPEG", quality=85, subsampling=0)
        source = f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
        return empty("img", src=source, alt=self.prose.spoken(crest.description), class_="crest")

    def placed(self, mark: Mark) -> Placed:
        if isinstance(mark, Arrow | Trace):
            return Placed(self.symbols.named(self._line(mark)))
        if isinstance(mark, Label | Bar):
            symbol = self.symbols.named(self._label(mark) if isinstance(mark, Label) else _bar(mark))
        else:
            symbol = self.symbols.card(replace(mark, x=0, y=0))
        return Placed(symbol, round(mark.x * UNIT), round(mark.y * UNIT))

    def _list(self, figure: Figure) -> str:
        return tag("ul", *(tag("li", words(line)) for line in self.prose.sentences(figure.description)))

    def _table(self, diagram: Diagram) -> str:
        places = [mark for mark in diagram.marks if isinstance(mark, FaceUp | Space)]
        rows = [[*map(self._place, row)] for _, row in groupby(places, lambda mark: mark.y)]
        above = {mark.x: mark for mark in diagram.marks if isinstance(mark, Label) and mark.y < places[0].y}
        columns = (self._column(n, above.get(mark.x)) for n, mark in enumerate(places[: len(rows[0])], 1))
        body = (
            tag(
                "tr",
                tag("th", words(self.own_words["row"].replace("{number}", str(number))), scope="row"),
                *row,
            )
            for number, row in enumerate(rows, 1)
        )
        caption = tag("caption", words(self.own_words["layout"]))
        return tag("table", caption, tag("thead", tag("tr", tag("td"), *columns)), tag("tbody", *body))

    def _column(self, number: int, label: Label | None) -> str:
        heading = self.own_words["labelled_column" if label else "column"].replace("{number}", str(number))
        return tag("th", words(heading.replace("{label}", self.prose.spoken(label.text if label else ()))))

    def _place(self, mark: FaceUp | Space) -> str:
        if isinstance(mark, Space):
            return tag("td", words(self.own_words["space"]))
        name = self.prose.names[mark.card]
        return tag("td", words(self.own_words["marked"].replace("{card}", name) if mark.marked else name))

    def _line(self, mark: Arrow | Trace) -> str:
        if isinstance(mark, Arrow):
            points = [(x * DRAWN_AT, -y * DRAWN_AT) for x, y in mark.points]
            return self.symbols.drawn(arrow_art(points, mark.refused, DRAWN_AT), UNIT / DRAWN_AT)
        weight, dashes = (0.5, "") if mark.pattern is None else TRACES[mark.pattern % len(TRACES)]
        return empty(
            "polyline",
            points=" ".join(f"{round(x * UNIT)},{round(y * UNIT)}" for x, y in mark.points),
            class_="guide" if mark.pattern is None else "trace",
            stroke_width=float(weight),
            stroke_dasharray=dashes,
        )

    def _label(self, label: Label) -> str:
        size, width = label.size * UNIT, label.width * UNIT
        x = {Align.LEFT: 0.0, Align.CENTRE: width / 2, Align.RIGHT: width}[label.align]
        return "".join(
            tag(
                "text",
                *map(self._tspan, line),
                x=float(x),
                y=size * (BASELINE + LABEL_LEADING * number),
                font_size=float(size),
                class_=label.align.name.lower(),
            )
            for number, line in enumerate(self._wrapped(label))
        )

    def _tspan(self, span: Span) -> str:
        suit = span.card.suit if isinstance(span.card, Card) else span.card
        if suit is None and not span.bold:
            return words(span.words)
        ink = None if suit is None else f"fill:var(--{suit.letter})"
        return tag("tspan", words(span.words), font_weight=700 if span.bold else None, style=ink)

    def _wrapped(self, label: Label) -> Iterator[list[Span]]:
        """SVG breaks no lines for itself."""
        line: list[Span] = []
        used = 0.0
        for span in label.text:
            for place, word in enumerate(self.prose.shown(span).replace("\n", " \n").split(" ")):
                piece = " " * bool(place) + word
                length = fonts.width(piece, bold=span.bold) * label.size
                if word.startswith("\n") or (place and line and used + length > label.width):
                    yield line
                    line, used, piece = [], 0, word.lstrip()
                line.append(span._replace(words=piece))
                used += fonts.width(piece, bold=span.bold) * label.size
        yield line


def frame(figure: Figure, width: float, height: float) -> dict[str, str]:
    """An SVG's attributes. It keeps its printed size beside the text, if the screen is wide enough."""
    indices = [index_size(mark) for mark in figure.diagram.marks if isinstance(mark, FaceUp)]
    card_width = min(figure.card_width, 60)
    ems = width * max(card_width, LEAST_INDEX / min(indices, default=LEAST_INDEX / card_width)) / EM
    return {
        "viewBox": f"0 0 {round(width * UNIT)} {round(height * UNIT)}",
        "style": f"max-width:{figures(ems)}rem",
        "aria_hidden": "true",
    }


def _bar(bar: Bar) -> str:
    grey = round(255 * (1 - bar.shade))
    size = {"width": round(bar.width * UNIT), "height": round(bar.height * UNIT)}
    return empty("rect", **size, fill=f"rgb({grey},{grey},{grey})", class_="bar")
