"""Turning blocks into slices: the pieces between which a page may end."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from math import ceil
from typing import NamedTuple, assert_never

from cardprint.page import document as doc
from cardprint.page.art.emblems import Emblem
from cardprint.page.text import Align, plain
from cardprint.render.pdf import box as boxes
from cardprint.render.pdf import furniture
from cardprint.render.pdf.box import Box, apart, arrange, centred, outline, row, stack
from cardprint.render.pdf.figure import FigureSetter
from cardprint.render.pdf.setting import NoRoomError, Setting
from cardprint.render.pdf.tables import GridSetter, grid_parts, set_rows, table_parts

GUTTER, COVER_EMBLEM, PANEL_INSET = 20, 72, 11
NARROWEST_COLUMN_EMS = 8
# As a share of the page. Anything taller is parted, so that it can carry on overleaf.
TALLEST = 0.85


class Slice(NamedTuple):
    box: Box
    gap: float
    keep_with_next: bool = False
    grow: Callable[[float], Box] | None = None  # sets it again, that many points taller
    heading: Box | None = None  # goes above it on a new page
    figure: FigureSetter | None = None  # what grows, if it is one
    floats: bool = False


def slices(blocks: Iterable[doc.Block], setting: Setting) -> list[Slice]:
    pieces: list[Slice] = []
    after_heading = False
    for block in blocks:
        own = list(_slices(block, setting))
        pieces += [own[0]._replace(gap=setting.gap * 0.4), *own[1:]] if own and after_heading else own
        after_heading = isinstance(block, doc.Heading)
    return pieces


def joined(pieces: Iterable[Slice]) -> Box:
    """The first needs no gap above it."""
    return stack(*[part for piece in pieces for part in (piece.gap, piece.box)][1:])


def _slices(block: doc.Block, setting: Setting) -> Iterable[Slice]:
    gap = setting.gap
    match block:
        case doc.Paragraph():
            return _paragraph(block, setting)
        case doc.Heading():
            size = setting.size if block.level > 2 else setting.display(setting.between(14, 16))
            return [Slice(setting.text(block.text, size=size, bold=True), gap * 1.7, keep_with_next=True)]
        case doc.Panel():
            return _panel(block, setting)
        case doc.Columns():
            if block.stacks and setting.large_print:
                return _panel(doc.Panel(tuple(chain(*block.columns))), setting)
            with suppress(NoRoomError):
                return [_abreast(block.columns, block.weights, setting)]
            return slices(map(doc.Panel, block.columns), setting)
        case doc.Checklist():
            bands = enumerate(furniture.set_checklist(block, setting))
            return [Slice(band, gap * (1.5 if number else 1)) for number, band in bands]
        case doc.Figure():
            setter = FigureSetter(block, setting)
            if block.fill:
                return [Slice(setter.drawn(), gap * 1.3, grow=setter.drawn, figure=setter)]
            return [Slice(setter.drawn(), gap * 1.2)]
        case doc.Masthead():
            return [Slice(furniture.set_masthead(block, setting), gap * 2, keep_with_next=True)]
        case doc.Listing():
            return _listing(block, setting)
        case doc.Table():
            return [piece for part in table_parts(block, setting) for piece in _table(part, setting)]
        case doc.Grid():
            return [piece for part in grid_parts(block, setting) for piece in _grid(part, setting)]
        case doc.Spring(lined=True):
            return [Slice(stack(), 0, grow=partial(furniture.writing_lines, setting.width))]
        case doc.Spring() | doc.Contents():
            return [Slice(stack(), 0, grow=stack)]
        case doc.Crest():
            return [Slice(centred(boxes.logo_box(block.logo), width=setting.width), gap * 1.4)]
        case Emblem():
            return [Slice(centred(boxes.emblem_box(block, COVER_EMBLEM), width=setting.width), gap * 1.4)]
        case doc.Strip():
            rows = [(scene,) for scene in block.scenes] if setting.large_print else [block.scenes]
            return [_strip(scenes, setting) for scenes in rows]
        case doc.WriteIn():
            return [Slice(furniture.set_write_in(block, setting), gap * 0.5)]
        case doc.FoldLine():
            return [Slice(furniture.set_fold_line(block, setting), gap * 1.4, keep_with_next=True)]
        case doc.Tiles():
            return _tiles(block, setting)
        case doc.Either():
            return slices(block.narrow if setting.large_print else block.roomy, setting)
        case doc.Part() | doc.Playback():
            return []
    assert_never(block)


def _paragraph(paragraph: doc.Paragraph, setting: Setting) -> list[Slice]:
    text, scale = paragraph.text, paragraph.scale
    size = setting.unsplit(text, setting.display(setting.section.size * scale)) if scale > 1 else setting.size
    words = setting.text(text, size=size, align=paragraph.align)
    if words.height > setting.page_height * TALLEST and len(text) > 1:
        halves = text[: len(text) // 2], text[len(text) // 2 :]
        return slices((replace(paragraph, text=half) for half in halves), setting)
    return [Slice(boxes.upside_down(words) if paragraph.upside_down else words, setting.gap)]


def _listing(listing: doc.Listing, setting: Setting) -> Iterator[Slice]:
    indent = setting.size * (1 if listing.first is None else 1.6)
    for number, item in enumerate(listing.items):
        sign = plain("•" if listing.first is None else f"{listing.first + number}.", bold=True)
        line = row(setting.text(sign, width=indent), setting.text(item, width=setting.width - indent))
        yield Slice(line, setting.gap * (0.45 if number else 1))


def _table(table: doc.Table, setting: Setting) -> Iterator[Slice]:
    rows = list(set_rows(table, setting))
    heading = stack(*rows[: table.header])
    for number, line in enumerate(rows):
        in_header = number < table.header
        yield Slice(line, 0 if number else setting.gap, in_header, heading=None if in_header else heading)


def _grid(grid: doc.Grid, setting: Setting) -> list[Slice]:
    setter, needed = GridSetter(grid, setting), grid.bands[: len(grid.bands) - grid.spare]
    *bands, final = (Slice(setter.band(rows), 0, heading=setter.header) for rows in needed)
    ending = partial(setter.ending, final.box)
    last = final._replace(box=ending(0), grow=ending if grid.spare else None)
    return [Slice(setter.header, setting.gap * 1.5, keep_with_next=True), *bands, last]


def _panel(panel: doc.Panel, setting: Setting) -> list[Slice]:
    if (
        panel.frame is not doc.Frame.NONE
        and (framed := _framed(panel, setting)).height <= setting.page_height
    ):
        return [Slice(framed, setting.gap * 1.2, floats=panel.floats)]
    pieces = slices(panel.blocks, setting)
    return [piece._replace(keep_with_next=True) for piece in pieces[:-1]] + pieces[-1:]


def _framed(panel: doc.Panel, setting: Setting) -> Box:
    width, boxed = setting.width, panel.frame is not doc.Frame.BAR
    content = joined(slices(panel.blocks, setting.narrowed(width - PANEL_INSET * (2 if boxed else 1))))
    height = content.height + 2 * setting.gap * boxed
    frame = outline(width, height, 7, 1) if boxed else boxes.bar(2.5, height)
    if panel.frame is doc.Frame.CUT:
        frame = boxes.drawing(width, height, f"0.6 w {boxes.DASHED} 0 0 {width:.2f} {height:.2f} re S")
    return arrange(width, height, [(frame, 0, 0), (content, PANEL_INSET, setting.gap * boxed)])


def _tiles(tiles: doc.Tiles, setting: Setting) -> list[Slice]:
    cells, most = tiles.cells, (tiles.most_if_narrow or tiles.most) if setting.large_print else tiles.most
    for limit in range(most, 0, -1):
        count = ceil(len(cells) / ceil(len(cells) / limit))
        rows = (cells[first : first + count] for first in range(0, len(cells), count))
        with suppress(NoRoomError):
            return [_abreast(own, (1,) * count, setting) for own in rows]
    return slices(map(doc.Panel, cells), setting)


def _abreast(columns: Sequence[Sequence[doc.Block]], weights: Sequence[float], setting: Setting) -> Slice:
    """The last weights may have no columns."""
    share = (setting.width - GUTTER * (len(weights) - 1)) / (sum(weights) or 1)
    if share * min(weights, default=0) < NARROWEST_COLUMN_EMS * setting.size:
        raise NoRoomError
    parts, x = [], 0.0
    for column, weight in zip(columns, weights, strict=False):
        parts.append((joined(slices(column, setting._replace(width=share * weight, abreast=True))), x, 0))
        x += share * weight + GUTTER
    if (height := max(box.height for box, _, _ in parts)) > setting.page_height * TALLEST:
        raise NoRoomError
    return Slice(arrange(setting.width, height, parts), setting.gap * 1.4)


# Around and within a scene: at its sides, above and below it, and around its picture.
INSET, RIM, GAP = 5, 3, 2


def _strip(scenes: Sequence[doc.Scene], setting: Setting) -> Slice:
    """Its scenes are of one height, and their pictures take whatever the words leave."""
    share = (setting.width - INSET * (len(scenes) - 1)) / sum(scene.weight for scene in scenes)
    setters = [_SceneSetter(scene, setting.narrowed(share * scene.weight)) for scene in scenes]

    def drawn(spare: float) -> Box:
        height = max(setter.least for setter in setters) + spare
        return row(*apart((setter.drawn(height) for setter in setters), INSET))

    return Slice(drawn(0), INSET, grow=drawn)


class _SceneSetter:
    def __init__(self, scene: doc.Scene, setting: Setting) -> None:
        self.setting, inside = setting, setting._replace(width=setting.width - 2 * INSET, compact=True)
        self.title, self.beside = _scene_title(scene, inside), inside.width * scene.beside
        if setting.large_print and scene.figure:
            # Each scene has the page's whole width, so all but the widest pictures go beside their words.
            needed = FigureSetter(scene.figure, inside).least * scene.figure.diagram.width + 2 * INSET
            self.beside = max(needed, inside.width * 0.45) if needed < inside.width * 0.65 else 0
        self.indent = self.beside + INSET if self.beside else 0
        self.words = joined(slices(scene.blocks, inside.narrowed(inside.width - self.indent)))
        self.figure = scene.figure and FigureSetter(
            scene.figure, inside.narrowed(self.beside or inside.width)
        )
        self.picture_height = self.figure.drawn().height + 2 * GAP if self.figure else 0
        heights = self.picture_height, self.words.height
        self.least = self.title.height + (max(heights) if self.beside else sum(heights)) + 2 * RIM

    def drawn(self, height: float) -> Box:
        width, room = self.setting.width, height - self.title.height - 2 * RIM
        band = room if self.beside else room - self.words.height
        picture = (
            centred(self.figure.drawn(band - self.picture_height), height=band) if self.figure else row()
        )
        if self.beside:
            body = row(picture, self.indent - picture.width, centred(self.words, height=room))
        else:
            body = stack(picture, self.words)
        frame = outline(width, height, 6, 0.7, self.setting.accent)
        return arrange(width, height, [(frame, 0, 0), (stack(self.title, body), INSET, RIM)])


def _scene_title(scene: doc.Scene, setting: Setting) -> Box:
    size = setting.size + 1
    side = size * 1.3
    number = setting._replace(ease=0).text(plain(scene.number, bold=True), width=side, align=Align.CENTRE)
    title = setting.text(scene.title, size=size, width=setting.width - side - RIM, bold=True)
    parts = [
        (outline(side, side, side, 1.2, setting.accent), 0.0, 0.0),
        (number, 0, (side - number.height) / 2),
        (title, side + RIM, (side - size * setting.leading) / 2),
    ]
    return arrange(setting.width, max(side, title.height), parts)
