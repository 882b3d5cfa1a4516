"""Turning blocks into slices: the pieces between which a page may end."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain
from math import ceil
from typing import assert_never

from cardprint.page import document as doc
from cardprint.page.art.emblems import Emblem
from cardprint.page.text import plain
from cardprint.render.logo import logo_box
from cardprint.render.pdf.box import Box, arrange, bar, emblem_box, outline, stack, upside_down
from cardprint.render.pdf.figure import FigureSetter
from cardprint.render.pdf.furniture import (
    set_checklist,
    set_fold_line,
    set_masthead,
    set_write_in,
    writing_lines,
)
from cardprint.render.pdf.grid import GridSetter, cutting_lines, grid_parts
from cardprint.render.pdf.setting import NoRoomError, Setting
from cardprint.render.pdf.strip import StripSetter
from cardprint.render.pdf.table import set_rows, table_parts

GUTTER, COVER_EMBLEM = 20, 72
NARROWEST_COLUMN_EMS = 8
# As a share of the page. A taller one is parted, so that it can carry on overleaf.
TALLEST_PARAGRAPH = 0.85


@dataclass(frozen=True)
class Slice:
    """`grow` sets the slice again, that many points taller. `heading` goes above it on a new page.

    `figure` is what grows, if it is one.
    """

    box: Box
    gap: float
    keep_with_next: bool = False
    grow: Callable[[float], Box] | None = None
    heading: Box | None = None
    figure: FigureSetter | None = None
    floats: bool = False


def slices(blocks: Iterable[doc.Block], setting: Setting) -> list[Slice]:
    pieces: list[Slice] = []
    after_heading = False
    for block in blocks:
        for number, piece in enumerate(_slices(block, setting)):
            pieces.append(replace(piece, gap=setting.gap * 0.4) if after_heading and not number else piece)
        after_heading = isinstance(block, doc.Heading)
    return pieces


def joined(pieces: Iterable[Slice], width: float) -> Box:
    return stack(width, ((piece.gap, piece.box) for piece in pieces))


def _slices(block: doc.Block, setting: Setting) -> Iterable[Slice]:
    gap = setting.gap
    match block:
        case doc.Masthead():
            return [Slice(set_masthead(block, setting), gap * 2, keep_with_next=True)]
        case doc.Heading():
            size = setting.size if block.level > 2 else setting.display(setting.between(14, 16))
            return [Slice(setting.text(block.text, size=size, bold=True), gap * 1.7, keep_with_next=True)]
        case doc.Paragraph():
            return _paragraph(block, setting)
        case doc.Listing():
            return _listing(block, setting)
        case doc.Checklist():
            return [Slice(band, gap) for band in set_checklist(block, setting)]
        case doc.Table():
            return [piece for part in table_parts(block, setting) for piece in _table(part, setting)]
        case doc.Grid():
            return [piece for part in grid_parts(block, setting) for piece in _grid(part, setting)]
        case doc.Spring() | doc.Contents():
            lined = block == doc.Spring(lined=True)
            return [
                Slice(arrange(0, 0, []), 0, grow=lambda spare: writing_lines(setting.width, spare * lined))
            ]
        case doc.Figure():
            return [_figure(block, setting)]
        case doc.Crest() | Emblem():
            sign = emblem_box(block, COVER_EMBLEM) if isinstance(block, Emblem) else logo_box(block.logo)
            return [
                Slice(
                    arrange(setting.width, sign.height, [(sign, (setting.width - sign.width) / 2, 0)]),
                    gap * 1.4,
                )
            ]
        case doc.Strip():
            return _strip(block, setting)
        case doc.WriteIn():
            return [Slice(set_write_in(block, setting), gap * 0.5)]
        case doc.FoldLine():
            return [Slice(set_fold_line(block, setting), gap * 1.4, keep_with_next=True)]
        case doc.Panel():
            return _panel(block, setting)
        case doc.Columns():
            return _columns(block, setting)
        case doc.Tiles():
            return _tiles(block, setting)
        case doc.Either():
            return slices(block.narrow if setting.large_print else block.roomy, setting)
        case doc.Part() | doc.Playback():
            return []
    assert_never(block)


def _paragraph(paragraph: doc.Paragraph, setting: Setting) -> list[Slice]:
    text, scale = paragraph.text, paragraph.scale
    size = setting.unsplit(text, setting.display(setting.roomy_size * scale)) if scale > 1 else setting.size
    words = setting.text(text, size=size, align=paragraph.align)
    if words.height > setting.page_height * TALLEST_PARAGRAPH and len(text) > 1:
        halves = text[: len(text) // 2], text[len(text) // 2 :]
        return [piece for half in halves for piece in _paragraph(replace(paragraph, text=half), setting)]
    return [Slice(upside_down(words) if paragraph.upside_down else words, setting.gap)]


def _listing(listing: doc.Listing, setting: Setting) -> Iterator[Slice]:
    indent = setting.size * (1 if listing.first is None else 1.6)
    for number, item in enumerate(listing.items):
        sign = "•" if listing.first is None else f"{listing.first + number}."
        words = setting.text(item, width=setting.width - indent)
        parts = [(setting.text(plain(sign, bold=True), width=indent), 0.0, 0), (words, indent, 0)]
        yield Slice(arrange(setting.width, words.height, parts), setting.gap * (0.45 if number else 1))


def _table(table: doc.Table, setting: Setting) -> Iterator[Slice]:
    rows = set_rows(table, setting)
    heading = stack(setting.width, ((0, row) for row in rows[: table.header]))
    for number, row in enumerate(rows):
        in_header = number < table.header
        yield Slice(row, 0 if number else setting.gap, in_header, heading=None if in_header else heading)


def _grid(grid: doc.Grid, setting: Setting) -> list[Slice]:
    setter, needed = GridSetter(grid, setting), grid.bands[: len(grid.bands) - grid.spare]
    *bands, final = (Slice(setter.band(rows), 0, heading=setter.header) for rows in needed)
    ending = partial(setter.ending, final.box)
    last = replace(final, box=ending(0), grow=ending if grid.spare else None)
    return [Slice(setter.header, setting.gap * 1.5, keep_with_next=True), *bands, last]


def _figure(figure: doc.Figure, setting: Setting) -> Slice:
    setter = FigureSetter(figure, setting)
    if figure.fill:
        return Slice(setter.drawn(), setting.gap * 1.3, grow=setter.drawn, figure=setter)
    return Slice(setter.drawn(), setting.gap * 1.2)


def _panel(panel: doc.Panel, setting: Setting) -> list[Slice]:
    if panel.frame is not doc.Frame.NONE:
        framed = _framed(panel, setting)
        if framed.height <= setting.page_height:
            return [Slice(framed, setting.gap * 1.2, floats=panel.floats)]
    pieces = slices(panel.blocks, setting)
    return [replace(piece, keep_with_next=True) for piece in pieces[:-1]] + pieces[-1:]


def _framed(panel: doc.Panel, setting: Setting) -> Box:
    boxed = panel.frame is not doc.Frame.BAR
    inset, above = 11, setting.gap if boxed else 0
    inside = setting.narrowed(setting.width - inset * (2 if boxed else 1))
    content = joined(slices(panel.blocks, inside), inside.width)
    height = content.height + 2 * above
    frame = outline(setting.width, height, 7, 1) if boxed else bar(2.5, height)
    if panel.frame is doc.Frame.CUT:
        frame = cutting_lines(setting.width, height)
    return arrange(setting.width, height, [(frame, 0, 0), (content, inset, above)])


def _columns(block: doc.Columns, setting: Setting) -> list[Slice]:
    if block.stacks and setting.large_print:
        return _panel(doc.Panel(tuple(chain(*block.columns))), setting)
    try:
        return [_abreast(block, setting)]
    except NoRoomError:
        return slices(map(doc.Panel, block.columns), setting)


def _strip(strip: doc.Strip, setting: Setting) -> Iterator[Slice]:
    def stacked(blocks: Iterable[doc.Block], inside: Setting) -> Box:
        return joined(slices(blocks, inside), inside.width)

    for scenes in [(scene,) for scene in strip.scenes] if setting.large_print else [strip.scenes]:
        setter = StripSetter(scenes, setting, stacked)
        yield Slice(setter.drawn(), 5, grow=setter.drawn)


def _tiles(tiles: doc.Tiles, setting: Setting) -> list[Slice]:
    cells, most = tiles.cells, (tiles.most_if_narrow or tiles.most) if setting.large_print else tiles.most
    for limit in range(most, 0, -1):
        count = ceil(len(cells) / ceil(len(cells) / limit))
        rows = ((cells + ((),) * count)[first : first + count] for first in range(0, len(cells), count))
        with suppress(NoRoomError):
            return [_abreast(doc.Columns(own, (1,) * count), setting) for own in rows]
    return slices(map(doc.Panel, cells), setting)


def _abreast(block: doc.Columns, setting: Setting) -> Slice:
    room = setting.width - GUTTER * (len(block.columns) - 1)
    widths = [room * weight / sum(block.weights) for weight in block.weights]
    if min(widths, default=0) < NARROWEST_COLUMN_EMS * setting.size:
        raise NoRoomError
    boxes = [
        joined(slices(column, replace(setting, width=width, abreast=True)), width)
        for column, width in zip(block.columns, widths, strict=True)
    ]
    height = max(box.height for box in boxes)
    if height > setting.page_height * 0.85:
        raise NoRoomError
    lefts = accumulate((width + GUTTER for width in widths), initial=0.0)
    parts = [(box, x, 0) for box, x in zip(boxes, lefts, strict=False)]
    return Slice(arrange(setting.width, height, parts), setting.gap * 1.4)
