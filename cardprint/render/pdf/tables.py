"""Setting ruled tables to read, and grids to write in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from cardprint.page.document import Cell, Grid, GridRow, Table
from cardprint.page.text import Align, bare
from cardprint.render.pdf.box import RULE, Box, Placed, arrange, bar, outline, rule, stack
from cardprint.render.pdf.setting import Setting
from cardprint.render.typeset import longest_word, text_width

# Between a table's columns.
GUTTER, LEAST_GUTTER = 8, 3
# Room for two figures in handwriting: a little over 9 mm each way.
BOX_SIDE = 26
LIGHT, HEAVY = 0.6, 1.2
PADDING, FRAME_INSET = 4, 2


def _shared(width: float, weights: Sequence[float], needs: Sequence[float]) -> list[float]:
    """In proportion to the weights, except that a column takes what it needs from those that can spare it."""
    widths = [width * weight / sum(weights) for weight in weights]
    wide: set[int] = set()
    while sum(needs) <= width and (short := {n for n, need in enumerate(needs) if widths[n] < need - 0.001}):
        wide |= short
        spare = width - sum(needs[column] for column in wide)
        rest = sum(weight for column, weight in enumerate(weights) if column not in wide)
        widths = [needs[n] if n in wide else spare * weight / rest for n, weight in enumerate(weights)]
    return widths


def _parted(width: float, needs: Sequence[float], lead: int, cuts: Iterable[int]) -> list[list[int]]:
    """The columns of each part of something too wide for its page, in as few and as even parts as can be.

    Every part begins with the `lead` columns, which say what a row is. Others start only at the `cuts`.
    """
    edges = sorted({lead, *(cut for cut in cuts if cut > lead), len(needs)})
    groups = [range(*pair) for pair in pairwise(edges)]
    parts = [list(range(len(needs)))]
    for count in range(2, len(groups) + 1):
        if all(sum(needs[column] for column in part) <= width for part in parts):
            break
        ends = (len(groups) * part // count for part in range(count + 1))
        parts = [[*range(lead), *chain(*groups[first:last])] for first, last in pairwise(ends)]
    return parts


def table_parts(table: Table, setting: Setting) -> Iterator[Table]:
    """The table, or several narrower ones if it has a header and its words don't fit side by side."""
    columns = range(len(table.weights))
    for part in (
        _parted(setting.width, _table_needs(table, setting), table.left, columns)
        if table.header
        else [columns]
    ):
        rows = tuple(tuple(row[column] for column in part) for row in table.rows)
        yield replace(table, rows=rows, weights=tuple(table.weights[column] for column in part))


def _table_needs(table: Table, setting: Setting) -> list[float]:
    """Each column's least width. Standard print closes the columns up before it parts them."""
    fonts, size = setting.fonts, setting.size
    words = [
        max(longest_word(cell, fonts, size, row < table.header) for row, cell in enumerate(column))
        for column in zip(*table.rows, strict=True)
    ]
    is_roomy = setting.large_print or sum(words) + GUTTER * len(words) <= setting.width
    return [word + (GUTTER if is_roomy else LEAST_GUTTER) for word in words]


def set_rows(table: Table, setting: Setting) -> Iterator[Box]:
    widths, size = _shared(setting.width, table.weights, _table_needs(table, setting)), setting.size
    if table.scale > 1:
        # Enlarged type never makes a cell wrap that would otherwise fit.
        cells = (pair for row in table.rows for pair in zip(row, widths, strict=True))
        fits = min((width - 3) / text_width(cell, setting.fonts, 1) for cell, width in cells if cell)
        enlarged = setting.yielding(setting.least_size, setting.section.size) * setting.yielding(
            1, table.scale
        )
        size = max(size if setting.large_print else setting.least_size, min(fits, enlarged))
    aligns = [Align.LEFT if column < table.left else Align.CENTRE for column in range(len(widths))]
    for number, row in enumerate(table.rows):
        boxes = [
            setting.text(cell, size=size, width=width - 2, align=align, bold=number < table.header)
            for cell, width, align in zip(row, widths, aligns, strict=True)
        ]
        height, lefts = max(box.height for box in boxes) + setting.gap * 0.8, accumulate(widths, initial=1.0)
        parts = [(box, x, (height - box.height) / 2) for box, x in zip(boxes, lefts, strict=False)]
        line = rule(setting.width, 0.9) if number == table.header else rule(setting.width, 0.5, RULE)
        yield arrange(setting.width, height, [*parts, (line, 0, 0)] if number else parts)


def grid_parts(grid: Grid, setting: Setting) -> Iterator[Grid]:
    """The grid, or in large print several narrower ones if its words don't fit side by side."""
    if not setting.large_print:
        yield grid
        return
    cuts = set.intersection(*(set(_starts(row)) for row in chain(grid.header, *grid.bands)))
    lead = min((cut for cut in cuts if cut >= min(grid.heavy, default=1)), default=1)
    parts = _parted(setting.width, _grid_needs(grid, setting), lead, cuts)
    if len(parts) > 1:
        # No player may run out of rows before another.
        grid = replace(grid, bands=grid.bands[: len(grid.bands) - grid.spare], spare=0)
    for part in parts:
        header, *bands = (tuple(_within(row, part) for row in band) for band in (grid.header, *grid.bands))
        weights = tuple(grid.weights[column] for column in part)
        heavy = tuple(place for place, column in enumerate(part) if column in grid.heavy)
        yield replace(grid, header=header, bands=tuple(bands), weights=weights, heavy=heavy)


def _starts(row: GridRow) -> list[int]:
    """Each cell's first column, and then the number of columns."""
    return list(accumulate((cell.span for cell in row), initial=0))


def _within(row: GridRow, columns: Sequence[int]) -> GridRow:
    return tuple(cell for cell, start in zip(row, _starts(row), strict=False) if start in columns)


def _grid_needs(grid: Grid, setting: Setting) -> list[float]:
    """Each column's least width. A cell that spans several widens them alike."""
    needs, fonts, size = [float(BOX_SIDE)] * len(grid.weights), setting.fonts, setting.least_index
    cells = {
        (cell.span, start, longest_word(cell.text, fonts, size, n < len(grid.header)) + _sign(cell, setting))
        for n, row in enumerate(chain(grid.header, *grid.bands))
        for cell, start in zip(row, _starts(row), strict=False)
        if bare(cell.text)
    }
    for span, start, word in sorted(cells):
        lacking = max(0, word + 2 * PADDING - sum(needs[start : start + span]))
        needs[start : start + span] = (need + lacking / span for need in needs[start : start + span])
    return needs


def _sign(cell: Cell, setting: Setting) -> float:
    """The width that a cell's sign takes."""
    return text_width(cell.sign, setting.fonts, setting.size, True) + PADDING if cell.sign else 0


class GridSetter:
    def __init__(self, grid: Grid, setting: Setting) -> None:
        self.grid, self.setting = grid, setting._replace(ease=0) if grid.to_read else setting
        self.width = setting.width
        self.edges = [*accumulate(_shared(self.width, grid.weights, _grid_needs(grid, setting)), initial=0.0)]
        self.header = self.band(grid.header, is_header=True)

    def band(self, rows: Sequence[GridRow], *, is_header: bool = False) -> Box:
        """Rows that stay together."""
        body, lead = stack(*(self._row(row, is_header) for row in rows)), rows[0][0]
        words = self._words(lead, self.edges[1], bold=False) if lead.tall else stack()
        if (extra := (words.height + PADDING - body.height) / len(rows)) > 0:
            body = stack(*(self._row(row, is_header, extra) for row in rows))
        line = self._line(self.width, HEAVY if is_header or len(rows) > 1 else LIGHT)
        parts = [(body, 0.0, 0.0), (words, PADDING, (body.height - words.height) / 2)]
        parts += ((line, 0, down - line.height / 2) for down in (0, body.height))
        return arrange(self.width, body.height, parts)

    def ending(self, last: Box, height: float) -> Box:
        """The last band that is needed, and as many spare ones as this further height holds."""
        whole = last
        for rows in self.grid.bands[len(self.grid.bands) - self.grid.spare :]:
            if (longer := stack(whole, self.band(rows))).height > last.height + height:
                break
            whole = longer
        return stack(whole, -HEAVY / 2, self._line(self.width, HEAVY))._replace(height=last.height + height)

    def _row(self, row: GridRow, is_header: bool, extra: float = 0) -> Box:
        setting, starts = self.setting, _starts(row)
        lefts = [self.edges[start] for start in starts]
        cells = [each for each in zip(row, lefts, lefts[1:], strict=False) if not each[0].tall]
        boxes = [self._words(cell, right - left, is_header) for cell, left, right in cells]
        # A title needs no room for handwriting, unless it is left to be written in.
        is_printed = self.grid.to_read or (is_header and all(bare(cell.text) for cell in row[1:-1]))
        margin = PADDING + FRAME_INSET * any(cell.framed for cell in row)
        height = max(0 if is_printed else BOX_SIDE, *(box.height + margin for box in boxes)) + extra
        first = cells[0][1]
        parts: list[Placed] = [(self._line(self.width - first, LIGHT), first, -LIGHT / 2)]
        for box, (cell, left, right) in zip(boxes, cells, strict=True):
            indent = FRAME_INSET * (cell.framed and cell.align is Align.LEFT)
            parts.append((box, left + PADDING + indent, (height - box.height) / 2))
            if cell.sign:
                sign = setting.snug(cell.sign, bold=True)
                parts.append((sign, right - PADDING - sign.width, (height - sign.height) / 2))
            if cell.framed:
                inside = right - left - 2 * FRAME_INSET, height - 2 * FRAME_INSET
                parts.append((outline(*inside, 4, 1, setting.accent), left + FRAME_INSET, FRAME_INSET))
        light, heavy = self._line(LIGHT, height), self._line(HEAVY, height)
        for start, left in zip(starts, lefts, strict=True):
            line = heavy if start in (0, starts[-1], *self.grid.heavy) else light
            parts.append((line, left - line.width / 2, 0))
        return arrange(self.width, height, parts)

    def _words(self, cell: Cell, width: float, bold: bool) -> Box:
        """A long name is set a little smaller before it is broken."""
        if not bare(cell.text):
            return stack()
        setting = self.setting
        width -= 2 * PADDING + _sign(cell, setting)
        size = min(setting.size, width / longest_word(cell.text, setting.fonts, 1, bold))
        return setting.text(
            cell.text, size=max(size, setting.least_index), width=width, align=cell.align, bold=bold
        )

    def _line(self, width: float, height: float) -> Box:
        """A heavy one is in the game's colour."""
        return bar(width, height, self.setting.accent if min(width, height) == HEAVY else RULE)
