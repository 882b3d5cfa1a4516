"""Diagrams as SVG for the eye, as a table or a list for a screen reader, and as a game to step through."""

import re
from base64 import b64encode
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from io import BytesIO
from itertools import groupby, pairwise
from typing import NamedTuple

from PIL import Image

from cardprint.core.cards import SUIT_SIGNS, Card
from cardprint.page.art.cards import TRACES, Lettering, Part, arrow_art, card_art, index_size
from cardprint.page.art.emblems import Emblem
from cardprint.page.art.inks import BLACK, Role, Tint, colour
from cardprint.page.art.outlines import Group, Inked, Outline
from cardprint.page.art.suits import SIGN_MIDDLE, SIGN_RISE, pip
from cardprint.page.diagram import (
    Arrow,
    Bar,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Showing,
    Space,
    Trace,
)
from cardprint.page.document import Beat, Crest, Figure, Playback
from cardprint.page.style import Ink
from cardprint.page.text import Align, Span, plain
from cardprint.render.html import fonts
from cardprint.render.html.markup import Prose, card_class, data, empty, figures, tag, words

# A card's width in the SVG's units, and the width in points that its lines are weighted for.
UNIT, DRAWN_AT = 100, 40


class Symbols:
    def __init__(self, ink: Ink, ranks: Sequence[str]) -> None:
        self.ink, self.ranks = ink, ranks
        self._symbols: dict[str, str] = {}
        self._windows: dict[Outline, str] = {}
        self._cards: dict[FaceUp | FaceDown | Space, str] = {}

    def named(self, drawing: str) -> str:
        """The link to a symbol with this drawing."""
        return "#" + self._symbols.setdefault(drawing, f"s{len(self._symbols):x}")

    def card(self, mark: FaceUp | FaceDown | Space) -> str:
        """The link to a card whose corner is at the origin."""
        if mark not in self._cards:
            drawing = self.drawn(card_art(mark, DRAWN_AT, self.ink, self.ranks), UNIT / DRAWN_AT)
            angle = 0 if isinstance(mark, Space) else mark.angle
            turned = tag("g", drawing, transform=f"rotate({figures(angle)})") if angle else drawing
            self._cards[mark] = self.named(turned)
        return self._cards[mark]

    def drawn(self, art: Iterable[Part], scale: float) -> str:
        """Art has y running up, and SVG down."""
        return "".join(self._part(part, scale) for part in art)

    def sheet(self) -> str:
        windows = (
            tag("clipPath", empty("path", d=_path(each, 1)), id=id_) for each, id_ in self._windows.items()
        )
        symbols = (tag("symbol", drawing, id=id_) for drawing, id_ in self._symbols.items())
        return tag("svg", *windows, *symbols, class_="art", aria_hidden="true")

    def _part(self, part: Part, scale: float) -> str:
        match part:
            case Inked():
                return empty("use", href=self.named(self._shape(part, scale)))
            case Group():
                inside = "".join(
                    self._shape(each, 1) if isinstance(each, Inked) else self._part(each, 1)
                    for each in part.art
                )
                if part.window:
                    window = self._windows.setdefault(part.window, f"w{len(self._windows)}")
                    inside = tag("g", inside, clip_path=f"url(#{window})")
                size, x, y = figures(part.size * scale, 3), figures(part.x * scale), figures(-part.y * scale)
                placed = empty("use", href=self.named(inside), transform=f"matrix({size} 0 0 {size} {x} {y})")
                return empty("use", href=self.named(placed))
            case Lettering():
                return self._lettering(part, scale)

    def _lettering(self, part: Lettering, scale: float) -> str:
        if part.words in SUIT_SIGNS:
            size = -part.size if part.upside_down else part.size
            return self._part(
                pip(part.suit, self.ink, part.x, part.y + SIGN_MIDDLE * size, SIGN_RISE * size), scale
            )
        x, y = round((part.x + part.spacing / 2) * scale), round(-part.y * scale)
        rank = tag(
            "text",
            words(part.words),
            x=x,
            y=y,
            font_size=round(part.size * scale),
            fill=colour(part.suit, self.ink),
            letter_spacing=part.spacing * scale or None,
            transform=f"rotate(180 {x} {y})" if part.upside_down else None,
        )
        return empty("use", href=self.named(rank))

    def _shape(self, shape: Inked, scale: float) -> str:
        return empty(
            "path",
            d=_path(shape.outline, scale),
            # A card that has just moved is tinted through this.
            class_="paper" if shape.fill is Role.PAPER and shape.line is Role.LINE else None,
            fill=self._colour(shape.fill) or "none",
            stroke=self._colour(shape.line),
            stroke_width=float(shape.weight * scale) or None,
            stroke_dasharray=shape.dash * scale or None,
        )

    def _colour(self, tint: Tint | None) -> str | None:
        return None if tint is None else colour(tint, self.ink).replace(BLACK, "#000")


def _path(outline: Outline, scale: float) -> str:
    contours = []
    for contour in outline:
        first, *others = (f"{figures(x * scale)} {figures(-y * scale)}" for x, y in contour)
        contours.append(f"M{first}C{' '.join(others)}{'Z' * (contour[0] == contour[-1])}")
    return "".join(contours).replace(" -", "-")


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

    def emblem(self, emblem: Emblem) -> str:
        drawing = self.symbols.drawn(emblem.art(UNIT / 2, -UNIT / 2, UNIT), 1)
        return tag("svg", drawing, viewBox=f"0 0 {UNIT} {UNIT}", class_="emblem", aria_hidden="true")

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


PIECE = re.compile(r"(, |: |\.?\n)")
# Without the script, a picture stands above the first plan that is this many steps after the last.
STEPS_A_PICTURE = 25
# In card widths.
WIDEST_BESIDE, GONE_PITCH, GONE_HEIGHT, GONE_LABEL = 10, 1.08, 0.62, 0.32


def playback(game: Playback, pictures: Pictures) -> str:
    width, top = (
        max(getattr(beat.table.diagram, side) for beat in game.beats) for side in ("width", "height")
    )
    tables = [_with_gone(beat, width, top, pictures.own_words["gone"]) for beat in game.beats]
    height = max(table.diagram.height for table in tables)
    said = (PIECE.split("\n".join(pictures.prose.sentences(table.description))) for table in tables)
    script = data({"marks": _changes(_marks(table, pictures) for table in tables), "words": _changes(said)})
    return tag(
        "div",
        tag("div", tag("svg", **frame(tables[0], width, height), class_="stage"), class_="view"),
        tag("div", *_told(game.beats, pictures), class_="steps"),
        script,
        class_="playback upright" if width <= WIDEST_BESIDE else "playback",
    )


def _with_gone(beat: Beat, width: float, top: float, heading: str) -> Figure:
    """The beat's table, and from `top` down the cards that its words name and it lacks."""
    table = beat.table
    shown = {mark.card for mark in table.diagram.marks if isinstance(mark, FaceUp) and not mark.foreign}
    gone = [*dict.fromkeys(s.card for s in beat.done if isinstance(s.card, Card) and s.card not in shown)]
    if not gone:
        return table
    across, y = int((width - 1) / GONE_PITCH) + 1, top + 1.5 * GONE_LABEL
    cards = [
        FaceUp(
            n % across * GONE_PITCH,
            y + n // across * GONE_HEIGHT,
            card,
            Face.BANNER,
            Showing.TOP,
            GONE_HEIGHT,
        )
        for n, card in enumerate(gone)
    ]
    marks = (*table.diagram.marks, Label(0, top, plain(heading), width, GONE_LABEL, Align.LEFT), *cards)
    names = [span for card in gone for span in (*plain(card), Span("." if card == gone[-1] else ", "))]
    diagram = replace(table.diagram, marks=marks, height=cards[-1].y + GONE_HEIGHT)
    return replace(table, diagram=diagram, description=(*table.description, Span(f" {heading}: "), *names))


def controls(own_words: dict[str, str]) -> str:
    """What the script adds to each playback."""
    say = {name: words(text) for name, text in own_words.items()}
    buttons = tag(
        "div",
        tag("button", say["back"], type="button", class_="back"),
        tag("button", say["next"], type="button", class_="next"),
        empty("input", type="range", min=0, value=0, aria_label=own_words["slider"]),
        class_="controls",
    )
    player = tag(
        "div",
        buttons,
        tag("div", class_="now", aria_live="polite", aria_atomic="true"),
        tag("div", class_="still"),
        tag("div", tag("p", say["table_now"]), tag("ul"), class_="unseen"),
        tag("p", say["keys"], class_="keys"),
        class_="player",
        role="group",
        aria_label=own_words["player"],
        **{f"data_{name}": own_words[name] for name in ("start", "step", "plan", "next_plan", "note")},
    )
    return tag("template", player, tag("details", tag("summary", say["all_steps"])), id="player")


def _told(beats: Sequence[Beat], pictures: Pictures) -> Iterator[str]:
    """The script reads each step's words from here, with the plan and the notes that stand before it."""
    prose, pictured = pictures.prose, -STEPS_A_PICTURE
    steps: list[tuple[int, str]] = []
    for at, beat in enumerate(beats):
        if beat.number:
            steps.append((beat.number, tag("li", prose(beat.done))))
        between = [tag("p", prose(beat.done), class_="done")] if at and not beat.number else []
        if (beat.plan or not at) and at - pictured >= STEPS_A_PICTURE:
            between.append(pictures.figure(beat.table, brief=True))
            pictured = at
        between += [tag("p", prose(beat.plan), class_="plan")] if beat.plan else []
        between += [tag("p", prose(note), class_="note") for note in beat.notes]
        if steps and (between or beat is beats[-1]):
            yield tag("ol", *(step for _, step in steps), start=steps[0][0])
            steps = []
        yield from between


def _marks(table: Figure, pictures: Pictures) -> Iterator[tuple[str | int, ...]]:
    """A card has its name last, by which the script follows it from one table to the next."""
    seen: set[str] = set()
    for mark in table.diagram.marks:
        symbol, x, y = pictures.placed(mark)
        if isinstance(mark, FaceUp):
            name = card_class(mark.card) + "'" * mark.foreign
            while name in seen:
                name += "'"
            seen.add(name)
            yield symbol, x, y, name
        else:
            yield symbol, x, y


def _changes(rows: Iterable[Iterable[Hashable]]) -> tuple[list[Hashable], list[list[list[int]]]]:
    """The distinct things, and for each row the splices that make it from the row before."""
    numbers: dict[Hashable, int] = {}
    numbered = [[numbers.setdefault(thing, len(numbers)) for thing in row] for row in rows]
    return list(numbers), [_splices(before, after) for before, after in pairwise([[], *numbered])]


def _splices(before: list[int], after: list[int]) -> list[list[int]]:
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [
        [first, stop - start, *after[first:last]]
        for kind, start, stop, first, last in edits
        if kind != "equal"
    ]
