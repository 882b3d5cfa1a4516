"""Setting grids to write in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from cardprint.page.art.inks import colour
from cardprint.page.document import Cell, Grid, GridRow
from cardprint.page.text import Align, bare
from cardprint.render.pdf.box import Box, Placed, arrange, bar, outline, stack
from cardprint.render.pdf.pen import RULE, Pen
from cardprint.render.pdf.setting import Setting
from cardprint.render.pdf.table import parted, shared
from cardprint.render.pdf.typeset import longest_word, text_width

ROW_HEIGHT = 26  # a little over 9 mm, for handwriting
LIGHT, HEAVY = 0.6, 1.2
PADDING, FRAME_INSET = 4, 2
# Room for two figures in handwriting.
NARROWEST_BOX = 26


def grid_parts(grid: Grid, setting: Setting) -> Iterator[Grid]:
    """The grid, or in large print several narrower ones if its words don't fit side by side."""
    if not setting.large_print:
        yield grid
        return
    cuts = set.intersection(*(set(_starts(row)) for row in _rows(grid)))
    lead = min((cut for cut in cuts if cut >= min(grid.heavy, default=1)), default=1)
    parts = parted(setting.width, _needs(grid, setting), lead, cuts)
    if len(parts) > 1:
        # No player may run out of rows before another.
        grid = replace(grid, bands=grid.bands[: len(grid.bands) - grid.spare], spare=0)
    for part in parts:
        yield replace(
            grid,
            header=_within(grid.header, part),
            bands=tuple(_within(band, part) for band in grid.bands),
            weights=tuple(grid.weights[column] for column in part),
            heavy=tuple(place for place, column in enumerate(part) if column in grid.heavy),
        )


def _rows(grid: Grid) -> Iterator[GridRow]:
    return chain(grid.header, *grid.bands)


def _starts(row: GridRow) -> list[int]:
    """Each cell's first column, and then the number of columns."""
    return list(accumulate((cell.span for cell in row), initial=0))


def _within(rows: Sequence[GridRow], columns: Sequence[int]) -> tuple[GridRow, ...]:
    return tuple(
        tuple(cell for cell, start in zip(row, _starts(row), strict=False) if start in columns)
        for row in rows
    )


def _needs(grid: Grid, setting: Setting) -> list[float]:
    """Each column's least width. A cell that spans several widens them alike."""
    needs = [float(NARROWEST_BOX)] * len(grid.weights)
    fonts, size = setting.fonts, setting.least_index
    cells = (
        (cell.span, start, longest_word(cell.text, fonts, size, n < len(grid.header)) + _sign(cell, setting))
        for n, row in enumerate(_rows(grid))
        for cell, start in zip(row, _starts(row), strict=False)
        if bare(cell.text)
    )
    for span, start, word in sorted(cells):
        lacking = max(0, word + 2 * PADDING - sum(needs[start : start + span]))
        needs[start : start + span] = (need + lacking / span for need in needs[start : start + span])
    return needs


def _sign(cell: Cell, setting: Setting) -> float:
    """The width that a cell's sign takes."""
    return text_width(cell.sign, setting.fonts, setting.size, True) + PADDING if cell.sign else 0


class GridSetter:
    def __init__(self, grid: Grid, setting: Setting) -> None:
        self.grid, self.setting = grid, replace(setting, ease=0) if grid.to_read else setting
        shares = shared(setting.width, grid.weights, _needs(grid, setting))
        self.edges = list(accumulate(shares, initial=0.0))
        self.header = self.band(grid.header, is_header=True)

    def band(self, rows: Sequence[GridRow], *, is_header: bool = False) -> Box:
        """Rows that stay together."""
        width, lead = self.setting.width, rows[0][0]
        body = stack(width, ((0, self._row(row, is_header)) for row in rows))
        parts: list[Placed] = []
        if lead.tall:
            words = self._words(lead, self.edges[1], bold=False)
            if (extra := (words.height + PADDING - body.height) / len(rows)) > 0:
                body = stack(width, ((0, self._row(row, is_header, extra)) for row in rows))
            parts.append((words, PADDING, (body.height - words.height) / 2))
        weight = HEAVY if is_header or len(rows) > 1 else LIGHT
        parts += ((self._line(width, weight), 0, down - weight / 2) for down in (0, body.height))
        return arrange(width, body.height, [(body, 0, 0), *parts])

    def ending(self, last: Box, height: float) -> Box:
        """The last band that is needed, and as many spare ones as this further height holds."""
        width, boxes = self.setting.width, [last]
        for rows in self.grid.bands[len(self.grid.bands) - self.grid.spare :]:
            if sum(box.height for box in boxes[1:]) + (band := self.band(rows)).height > height:
                break
            boxes.append(band)
        whole = stack(width, ((0, box) for box in boxes))
        foot = self._line(width, HEAVY), 0, whole.height - HEAVY / 2
        return arrange(width, last.height + height, [(whole, 0, 0), foot])

    def _row(self, row: GridRow, is_header: bool, extra: float = 0) -> Box:
        setting, starts = self.setting, _starts(row)
        lefts = [self.edges[start] for start in starts]
        cells = [each for each in zip(row, lefts, lefts[1:], strict=False) if not each[0].tall]
        boxes = [self._words(cell, right - left, is_header) for cell, left, right in cells]
        # A title needs no room for handwriting, unless it is left to be written in.
        is_printed = self.grid.to_read or (is_header and all(bare(cell.text) for cell in row[1:-1]))
        margin = PADDING + FRAME_INSET * any(cell.framed for cell in row)
        height = max(0 if is_printed else ROW_HEIGHT, *(box.height + margin for box in boxes)) + extra
        first = cells[0][1]
        parts: list[Placed] = [(self._line(setting.width - first, LIGHT), first, -LIGHT / 2)]
        for box, (cell, left, right) in zip(boxes, cells, strict=True):
            indent = FRAME_INSET * (cell.framed and cell.align is Align.LEFT)
            parts.append((box, left + PADDING + indent, (height - box.height) / 2))
            if cell.sign:
                sign = setting.snug(cell.sign, bold=True)
                parts.append((sign, right - PADDING - sign.width, (height - sign.height) / 2))
            if cell.framed:
                frame = outline(
                    right - left - 2 * FRAME_INSET, height - 2 * FRAME_INSET, 4, 1, setting.accent
                )
                parts.append((frame, left + FRAME_INSET, FRAME_INSET))
        for start, left in zip(starts, lefts, strict=True):
            weight = HEAVY if start in (0, starts[-1], *self.grid.heavy) else LIGHT
            parts.append((self._line(weight, height), left - weight / 2, 0))
        return arrange(setting.width, height, parts)

    def _words(self, cell: Cell, width: float, bold: bool) -> Box:
        """A long name is set a little smaller before it is broken."""
        setting, size = self.setting, self.setting.size
        if not bare(cell.text):
            return arrange(0, 0, [])
        width -= 2 * PADDING + _sign(cell, setting)
        size = max(min(size, width / longest_word(cell.text, setting.fonts, 1, bold)), setting.least_index)
        return setting.text(cell.text, size=size, width=width, align=cell.align, bold=bold)

    def _line(self, width: float, height: float) -> Box:
        """A heavy one is in the game's colour."""
        if min(width, height) != HEAVY:
            return bar(width, height, RULE)
        tint = self.setting.accent
        return Box(width, height, lambda pen, *at: bar(width, height, colour(tint, pen.ink)).paint(pen, *at))


def cutting_lines(width: float, height: float) -> Box:
    """Dashes round all four sides."""

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.addLiteral(f"q 0.6 w [4 3] 0 d {x:.2f} {top - height:.2f} {width:.2f} {height:.2f} re S Q")

    return Box(width, height, paint)
