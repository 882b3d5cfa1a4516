"""Writing an edition as one file. What is only there to be written on, folded or cut is left out."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import assert_never

from cardprint.core.cards import Suit
from cardprint.page import document as doc
from cardprint.page.art.emblems import Emblem
from cardprint.page.art.inks import Role, colour
from cardprint.page.document import Cell, Edition, Grid, GridRow, Section, Table
from cardprint.page.style import Ink, Style
from cardprint.page.text import Align, Text, bare, plain
from cardprint.render.html.fonts import font_faces, width
from cardprint.render.html.markup import Prose, empty, figures, tag, words
from cardprint.render.html.pictures import Pictures, Symbols, controls, playback

DOTS, LARGEST_SCALE, DEEPEST_HEADING = 5, 2, 6


class Writer:
    """It writes one page, from top to bottom."""

    def __init__(self, edition: Edition, ink: Ink) -> None:
        self.own_words, self.prose = edition.words, Prose(edition)
        self.symbols = Symbols(ink, edition.document.ranks)
        self.pictures = Pictures(self.symbols, self.prose, edition.words)
        self.ink, self.has_playback = ink, False
        self.emblem: Emblem | None = None  # of the section in hand
        self._anchors: set[str] = set()
        # The document's levels of the headings that the next block is under. HTML's may skip none.
        self.outline: list[int] = []

    def blocks(self, blocks: Iterable[doc.Block]) -> str:
        """As on paper, a fold line hides all that lies between it and the next."""
        folds: list[tuple[Text, list[doc.Block]]] = [((), [])]
        for block in _unwrapped(blocks):
            if not isinstance(block, doc.FoldLine):
                folds[-1][1].append(block)
            elif title := block.hides or block.text:
                folds.append((title, []))
        (_, in_sight), *hidden = folds
        return "".join(map(self._block, (*in_sight, *(doc.Part(title, tuple(own)) for title, own in hidden))))

    def heading(self, inside: str, level: int) -> str:
        self.outline = [*(above for above in self.outline if above < level), level]
        return tag(f"h{min(len(self.outline), DEEPEST_HEADING)}", inside)

    def _block(self, block: doc.Block) -> str:
        prose = self.prose
        match block:
            case doc.Masthead():
                return self._masthead(block)
            case doc.Heading():
                return self.heading(prose(block.text), block.level)
            case doc.Paragraph():
                return self._paragraph(block)
            case doc.Listing():
                items = (tag("li", prose(item)) for item in block.items)
                return tag("ul" if block.first is None else "ol", *items, start=block.first)
            case doc.Checklist():
                return "".join(map(self._steps, block.groups))
            case doc.Table():
                return table(block, prose)
            case doc.Grid():
                return grid(block, prose)
            case doc.Figure():
                return self.pictures.figure(block)
            case doc.Crest():
                return self.pictures.crest(block)
            case doc.Panel():
                return tag("div", self.blocks(block.blocks), class_=block.frame.name.lower())
            case doc.Columns():
                return self._columns(block)
            case doc.Tiles():
                return tag("div", *(tag("div", self.blocks(cell)) for cell in block.cells), class_="tiles")
            case doc.Strip():
                scenes = (
                    (doc.Heading(each.title, 3), *filter(None, [each.figure]), *each.blocks)
                    for each in block.scenes
                )
                return self._block(doc.Tiles(tuple(scenes), len(block.scenes)))
            case Emblem():
                return self.pictures.emblem(block)
            case doc.Part():
                return self._part(block)
            case doc.Playback():
                self.has_playback = True
                return playback(block, self.pictures)
            case doc.WriteIn() | doc.FoldLine() | doc.Spring() | doc.Contents() | doc.Either():
                return ""
        assert_never(block)

    def _masthead(self, head: doc.Masthead) -> str:
        dots = (
            tag("span", class_="full" if dot < head.dots else None) for dot in range(DOTS * bool(head.dots))
        )
        sign = self.pictures.emblem(self.emblem) if self.emblem else ""
        subtitle = f" {tag('small', self.prose(head.subtitle))}" if head.subtitle else ""
        badge = tag("p", self.prose(head.badge), tag("span", *dots, class_="dots")) if head.badge else ""
        title = self.heading(sign + self.prose(head.title) + subtitle, 1)
        accent = self.emblem and f"border-color:{colour(self.emblem.accent, self.ink)}"
        return tag("div", title, badge, class_="masthead", style=accent)

    def _paragraph(self, block: doc.Paragraph) -> str:
        if not bare(block.text).strip():
            return ""
        paragraph = tag(
            "p",
            self.prose(block.text),
            class_=None if block.align is Align.LEFT else block.align.name.lower(),
            style=f"font-size:{figures(min(block.scale, LARGEST_SCALE), 2)}em" if block.scale > 1 else None,
        )
        return _closed(words(self.own_words["answer"]), paragraph) if block.upside_down else paragraph

    def _steps(self, steps: Iterable[doc.Step]) -> str:
        return tag("ol", *(tag("li", self.prose(step.text), value=step.number) for step in steps))

    def _columns(self, block: doc.Columns) -> str:
        columns = (
            tag("div", inside, style=f"flex-grow:{figures(weight / min(block.weights), 2)}")
            for column, weight in zip(block.columns, block.weights, strict=True)
            if (inside := self.blocks(column))
        )
        return tag("div", *columns, class_="columns" if len(block.columns) <= 2 else "columns short")

    def _part(self, part: doc.Part) -> str:
        outline, anchor = self.outline, None if part.anchor in self._anchors else part.anchor
        self._anchors.add(part.anchor)
        # Its own headings rank just below the title of its sheet, or of the part that it is in.
        self.outline = [0 for level in outline if level <= 1]
        if part.closed:
            html = _closed(self.prose(part.title), self.blocks(part.blocks), anchor)
        else:
            subtitle = f" {tag('small', self.prose(part.subtitle))}" if part.subtitle else ""
            title = self.heading(self.prose(part.title) + subtitle, 1)
            html = tag("section", title, self.blocks(part.blocks), id=anchor)
        self.outline = outline
        return html


def _closed(title: str, inside: str, anchor: str | None = None) -> str:
    return tag("details", tag("summary", tag("span", title)), tag("div", inside), id=anchor)


def _unwrapped(blocks: Iterable[doc.Block]) -> Iterator[doc.Block]:
    """A screen has no page breaks for a bare panel to guard against, and may be a phone's."""
    for block in blocks:
        if isinstance(block, doc.Either):
            yield from _unwrapped(block.narrow)
        elif isinstance(block, doc.Panel) and block.frame is doc.Frame.NONE:
            yield from _unwrapped(block.blocks)
        else:
            yield block


MOST_ROOMY_COLUMNS = 4


def table(block: Table, prose: Prose) -> str:
    if not block.header:
        # Its cells are read like a book, so they can wrap at any width.
        cells = [cell for row in block.rows for cell in row if cell]
        longest = max(width(bare(cell), bold=True) for cell in cells)
        return tag(
            "ol",
            *(tag("li", prose(cell)) for cell in cells),
            class_="cells",
            style=f"--longest:{figures(longest)}em",
        )
    rows = [
        tuple(Cell(text, align=Align.LEFT if n < block.left else Align.CENTRE) for n, text in enumerate(row))
        for row in block.rows
    ]
    return _table(rows[: block.header], [rows[block.header :]], max(block.left - 1, 0), prose, "")


def grid(block: Grid, prose: Prose) -> str:
    return _table(block.header, block.bands, 0, prose, "grid")


def _table(
    header: Sequence[GridRow], bands: Iterable[Sequence[GridRow]], naming: int, prose: Prose, kind: str
) -> str:
    """The cell at `naming` heads its row. A table that no screen could hold scrolls by itself."""

    def cell(content: Cell, scope: str | None) -> str:
        scope = scope if bare(content.text).strip() else None
        return tag(
            "th" if scope else "td",
            prose((*content.text, *plain(" "), *content.sign) if content.sign else content.text),
            scope=scope,
            colspan=content.span if content.span > 1 else None,
            class_=None if content.align is Align.CENTRE else content.align.name.lower(),
        )

    def row(cells: GridRow) -> str:
        return tag("tr", *(cell(each, "row" if n == naming else None) for n, each in enumerate(cells)))

    head = tag("thead", *(tag("tr", *(cell(each, "col") for each in cells)) for cells in header))
    bodies = (tag("tbody", *map(row, band)) for band in bands)
    is_dense = max(map(len, header), default=0) > MOST_ROOMY_COLUMNS
    inside = tag("table", head, *bodies, class_=f"{kind} {'dense' * is_dense}".strip())
    return tag("div", inside, class_="table", tabindex=0)


# Fewer sections than this need no list of contents.
FEWEST_LISTED = 3


def render(edition: Edition, style: Style) -> bytes:
    document, ink = edition.document, Ink(style.ink)
    writer = Writer(edition, ink)
    names = tag("div", writer.heading(words(document.title), 0), tag("p", words(document.author)))
    header = tag("header", names, writer.blocks(edition.cover))
    contents = _contents(document.sections, writer)
    sheets = [_sheet(section, number, writer) for number, section in enumerate(document.sections, 1)]
    keys = (
        tag("p", writer.prose(key)) for key in dict.fromkeys(each.key for each in document.sections) if key
    )
    footer = tag("footer", *keys, tag("a", words(edition.words["top"]), href="#top"))
    stepping = (controls(dict(edition.words)), tag("script", _file("step.js"))) if writer.has_playback else ()
    body = "\n".join((writer.symbols.sheet(), header, contents, tag("main", *sheets), footer, *stepping))
    css = (
        font_faces(body, hollow_reds=ink is Ink.MONO),
        _inks(ink),
        *writer.prose.rules(),
        _file("page.css"),
    )
    head = tag(
        "head",
        empty("meta", charset="utf-8"),
        empty("meta", name="viewport", content="width=device-width, initial-scale=1"),
        # Or a phone would offer to dial a dealing slip.
        empty("meta", name="format-detection", content="telephone=no"),
        tag("title", words(" · ".join(filter(None, (document.title, document.author))))),
        empty("link", rel="icon", href="data:,"),
        tag("style", *css),
    )
    kinds = " ".join((ink.value, *["large-print"] * style.large_print))
    page = tag("html", head, tag("body", body, id="top"), lang=document.language, class_=kinds)
    return f"<!DOCTYPE html>\n{page}\n".encode()


def _sheet(section: Section, number: int, writer: Writer) -> str:
    writer.outline = [0]
    writer.emblem = section.emblem
    inside = writer.blocks(section.blocks)
    foot = tag("p", writer.prose(section.footer), class_="foot") if section.footer else ""
    return (
        tag("article", inside, foot, id=f"part-{number}", class_="framed" if section.border else None) + "\n"
    )


def _contents(sections: Sequence[Section], writer: Writer) -> str:
    links = [
        tag("li", tag("a", writer.prose(plain(section.bookmark)), href=f"#part-{number}"))
        for number, section in enumerate(sections, 1)
        if section.bookmark
    ]
    return tag("nav", tag("ul", *links), aria_label=writer.own_words["contents"]) * (
        len(links) >= FEWEST_LISTED
    )


def _inks(ink: Ink) -> str:
    def variables() -> Iterator[str]:
        yield from (f"--{suit.letter}:{colour(suit, ink)}" for suit in Suit)
        yield from (
            f"--{role.name.lower()}:{colour(role, ink)}" for role in (Role.BACK, Role.TRIM, Role.PANEL)
        )

    return f":root{{{';'.join(variables())}}}\n"


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
