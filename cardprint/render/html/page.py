"""Writing an edition as one file. What is only there to be written on, folded or cut is left out."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import assert_never

from cardprint.core.cards import Suit
from cardprint.page import document as doc
from cardprint.page.art.emblems import Emblem
from cardprint.page.art.outlines import Role, colour
from cardprint.page.style import Ink, Style
from cardprint.page.text import Align, Text, bare, plain
from cardprint.render.fonts import load_fonts
from cardprint.render.html.fonts import font_faces
from cardprint.render.html.markup import Prose, figures, tag, words
from cardprint.render.html.pictures import Pictures
from cardprint.render.html.playback import controls, playback
from cardprint.render.typeset import text_width

DOTS, LARGEST_SCALE, DEEPEST_HEADING, MOST_ROOMY_COLUMNS = 5, 2, 6, 4
# Fewer sections than this need no list of contents.
FEWEST_LISTED = 3
# Without "telephone=no" a phone would offer to dial a dealing slip.
HEAD = """<meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta name="format-detection" content="telephone=no"/><link rel="icon" href="data:,"/>"""


def render(edition: doc.Edition, style: Style) -> bytes:
    document, ink = edition.document, Ink(style.ink)
    writer = Writer(Pictures(prose := Prose(edition), load_fonts(style, document.ranks), ink))
    names = tag("div", writer.heading(words(document.title), 0), tag("p", words(document.author)))
    header = tag("header", names, writer.blocks(edition.cover))
    sections = {f"part-{number}": section for number, section in enumerate(document.sections, 1)}
    sheets = [writer.sheet(section, anchor) for anchor, section in sections.items()]
    listed = {anchor: plain(section.title) for anchor, section in sections.items() if section.bookmark}
    links = (tag("li", tag("a", prose(title), href=f"#{anchor}")) for anchor, title in listed.items())
    contents = tag("nav", tag("ul", *links), aria_label=edition.words["contents"])
    keys = (tag("p", prose(key)) for key in dict.fromkeys(each.key for each in document.sections) if key)
    body = (
        writer.pictures.sheet(),
        header,
        contents if len(listed) >= FEWEST_LISTED else "",
        tag("main", *sheets),
        tag("footer", *keys, tag("a", prose.own("top"), href="#top")),
        controls(edition) + tag("script", _file("step.js")) if writer.has_playback else "",
    )
    inks = [f"--{suit.letter}:{colour(suit, ink)}" for suit in Suit]
    inks += (f"--{role.name.lower()}:{colour(role, ink)}" for role in (Role.BACK, Role.TRIM, Role.PANEL))
    faces = font_faces("".join(body), hollow_reds=ink is Ink.MONO)
    css = tag("style", *faces, f":root{{{';'.join(inks)}}}\n", *prose.rules(), _file("page.css"))
    title = tag("title", words(" · ".join(filter(None, (document.title, document.author)))))
    inside = tag("head", HEAD, title, css), tag("body", "\n".join(body), id="top")
    page = tag("html", *inside, lang=document.language, class_=ink.value + " large-print" * style.large_print)
    return f"<!DOCTYPE html>\n{page}\n".encode()


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


class Writer:
    """It writes one page, from top to bottom."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.prose, self.has_playback = pictures, pictures.prose, False
        self.emblem: Emblem | None = None  # of the section in hand
        self._anchors: set[str] = set()
        # The document's levels of the headings that the next block is under. HTML's may skip none.
        self.outline: list[int] = []

    def sheet(self, section: doc.Section, anchor: str) -> str:
        self.outline, self.emblem = [0], section.emblem
        foot = tag("p", self.prose(section.footer), class_="foot") if section.footer else ""
        return tag("article", self.blocks(section.blocks), foot, id=anchor, class_="framed" * section.border)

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

    def heading(self, inside: str, level: int, subtitle: Text = ()) -> str:
        self.outline = [*(above for above in self.outline if above < level), level]
        small = f" {tag('small', self.prose(subtitle))}" if subtitle else ""
        return tag(f"h{min(len(self.outline), DEEPEST_HEADING)}", inside, small)

    def _block(self, block: doc.Block) -> str:
        prose = self.prose
        match block:
            case doc.Masthead():
                return self._masthead(block)
            case doc.Heading():
                return self.heading(prose(block.text), block.level)
            case doc.Paragraph():
                return self._paragraph(block) if bare(block.text).strip() else ""
            case doc.Listing():
                items = (tag("li", prose(item)) for item in block.items)
                return tag("ul" if block.first is None else "ol", *items, start=block.first)
            case doc.Checklist():
                steps = (step for group in block.groups for step in group)
                return tag("ol", *(tag("li", prose(step.text), value=step.number) for step in steps))
            case doc.Table():
                return self._table(block)
            case doc.Grid():
                return self._ruled(block.header, block.bands, 0, "grid")
            case doc.Figure():
                return self.pictures.figure(block)
            case doc.Crest():
                return self.pictures.crest(block)
            case Emblem():
                return self.pictures.emblem(block)
            case doc.Panel():
                return tag("div", self.blocks(block.blocks), class_=block.frame.name.lower())
            case doc.Columns():
                return self._columns(block)
            case doc.Tiles():
                return tag("div", *(tag("div", self.blocks(cell)) for cell in block.cells), class_="tiles")
            case doc.Strip(scenes):
                cells = ((doc.Heading(s.title, 3), *filter(None, [s.figure]), *s.blocks) for s in scenes)
                return self._block(doc.Tiles(tuple(cells), len(scenes)))
            case doc.Part():
                return self._part(block)
            case doc.Playback():
                self.has_playback = True
                return playback(block.beats, self.pictures)
            case doc.WriteIn() | doc.FoldLine() | doc.Spring() | doc.Contents() | doc.Either():
                return ""
        assert_never(block)

    def _masthead(self, head: doc.Masthead) -> str:
        dots = (tag("span", class_="full" * (dot < head.dots)) for dot in range(DOTS if head.dots else 0))
        badge = tag("p", self.prose(head.badge), tag("span", *dots, class_="dots")) if head.badge else ""
        sign = self.pictures.emblem(self.emblem) if self.emblem else ""
        accent = self.emblem and f"border-color:{colour(self.emblem.accent, self.pictures.ink)}"
        title = self.heading(sign + self.prose(head.title), 1, head.subtitle)
        return tag("div", title, badge, class_="masthead", style=accent)

    def _paragraph(self, block: doc.Paragraph) -> str:
        align = None if block.align is Align.LEFT else block.align.name.lower()
        size = f"font-size:{figures(min(block.scale, LARGEST_SCALE), 2)}em" if block.scale > 1 else None
        paragraph = tag("p", self.prose(block.text), class_=align, style=size)
        return _closed(self.prose.own("answer"), paragraph) if block.upside_down else paragraph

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
            title = self.heading(self.prose(part.title), 1, part.subtitle)
            html = tag("section", title, self.blocks(part.blocks), id=anchor)
        self.outline = outline
        return html

    def _table(self, table: doc.Table) -> str:
        if not table.header:
            # Its cells are read like a book, so they can wrap at any width.
            cells = [cell for row in table.rows for cell in row if cell]
            longest = figures(max(text_width(cell, self.pictures.fonts, 1, bold=True) for cell in cells))
            items = (tag("li", self.prose(cell)) for cell in cells)
            return tag("ol", *items, class_="cells", style=f"--longest:{longest}em")
        aligns = [Align.LEFT if column < table.left else Align.CENTRE for column in range(len(table.weights))]
        rows = [tuple(doc.Cell(text, align=aligns[n]) for n, text in enumerate(row)) for row in table.rows]
        return self._ruled(rows[: table.header], [rows[table.header :]], max(table.left - 1, 0), "")

    def _ruled(
        self, header: Sequence[doc.GridRow], bands: Iterable[Sequence[doc.GridRow]], naming: int, kind: str
    ) -> str:
        """The cell at `naming` heads its row. A table that no screen could hold scrolls by itself."""

        def row(cells: doc.GridRow) -> str:
            return tag("tr", *(self._cell(each, "row" * (n == naming)) for n, each in enumerate(cells)))

        head = tag("thead", *(tag("tr", *(self._cell(each, "col") for each in cells)) for cells in header))
        bodies = (tag("tbody", *map(row, band)) for band in bands)
        is_dense = max(map(len, header), default=0) > MOST_ROOMY_COLUMNS
        inside = tag("table", head, *bodies, class_=f"{kind} {'dense' * is_dense}".strip())
        return tag("div", inside, class_="table", tabindex=0)

    def _cell(self, cell: doc.Cell, scope: str) -> str:
        scope = scope if bare(cell.text).strip() else ""
        text = self.prose((*cell.text, *plain(" "), *cell.sign) if cell.sign else cell.text)
        align = None if cell.align is Align.CENTRE else cell.align.name.lower()
        span = cell.span if cell.span > 1 else None
        return tag("th" if scope else "td", text, scope=scope, colspan=span, class_=align)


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
