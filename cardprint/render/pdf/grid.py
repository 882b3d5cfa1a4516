"""Setting grids to write in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from cardprint.page.document import Grid, GridRow
from cardprint.page.text import Align, Text, bare
from cardprint.render.pdf.box import Box, Placed, arrange, bar, stack
from cardprint.render.pdf.pen import INK, RULE
from cardprint.render.pdf.setting import Setting
from cardprint.render.pdf.table import parted, shared
from cardprint.render.pdf.typeset import longest_word

ROW_HEIGHT = 26  # a little over 9 mm, for handwriting
LIGHT, HEAVY = 0.6, 1.2
PADDING = 3
# Room for two figures in handwriting.
NARROWEST_BOX = 24


def grid_parts(grid: Grid, setting: Setting) -> Iterator[Grid]:
    """The grid, or in large print several narrower ones if its words don't fit side by side."""
    if not setting.large_print:
        yield grid
        return
    cuts = set.intersection(*(set(_starts(row)) for row in _rows(grid)))
    lead = min((cut for cut in cuts if cut >= min(grid.heavy, default=1)), default=1)
    for part in parted(setting.width, _needs(grid, setting), lead, cuts):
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
    cells = (
        (cell.span, start, longest_word(cell.text, setting.fonts, setting.least_index, n < len(grid.header)))
        for n, row in enumerate(_rows(grid))
        for cell, start in zip(row, _starts(row), strict=False)
        if cell.text
    )
    for span, start, word in sorted(cells):
        lacking = max(0, word + 2 * PADDING - sum(needs[start : start + span]))
        needs[start : start + span] = (need + lacking / span for need in needs[start : start + span])
    return needs


class GridSetter:
    def __init__(self, grid: Grid, setting: Setting) -> None:
        self.grid, self.setting = grid, setting
        shares = shared(setting.width, grid.weights, _needs(grid, setting))
        self.edges = list(accumulate(shares, initial=0.0))
        self.header = self.band(grid.header, bold=True, heavy_foot=True)

    def band(
        self, rows: Sequence[GridRow], extra: float = 0, *, bold: bool = False, heavy_foot: bool = False
    ) -> Box:
        """Rows that stay together, with `extra` points of height shared among them."""
        width = self.setting.width
        body = stack(width, ((0, self._row(row, extra / len(rows), bold)) for row in rows))
        weight = HEAVY if heavy_foot or len(rows) > 1 else LIGHT
        lines = [
            (_line(width, weight), 0.0, body.height - weight / 2),
            (_line(width, weight), 0, -weight / 2),
        ]
        return arrange(width, body.height, [(body, 0, 0), *lines])

    def fitting(self, height: float) -> list[float]:
        """The heights of as many bands as fit below the header."""
        heights = []
        room = height - self.header.height
        for rows in self.grid.bands:
            if (band := self.band(rows).height) > room + 0.01:
                break
            heights.append(band)
            room -= band
        return heights

    def filling(self, height: float, most: int | None) -> Box:
        """The header and as many bands as fit, stretched a little to reach the full height."""
        heights = self.fitting(height)[:most]
        extra = min((height - self.header.height - sum(heights)) / len(heights), heights[0] / 2)
        bands = (self.band(rows, extra) for rows in self.grid.bands[: len(heights)])
        whole = stack(self.setting.width, ((0, box) for box in (self.header, *bands)))
        edges = [
            (_line(whole.width, HEAVY), 0.0, down - HEAVY / 2) for down in (self.header.height, whole.height)
        ]
        return arrange(whole.width, whole.height, [(whole, 0, 0), *edges])

    def _row(self, row: GridRow, extra: float, bold: bool) -> Box:
        starts = _starts(row)
        lefts = [self.edges[start] for start in starts]
        boxes = [
            self._words(cell.text, right - left - 2 * PADDING, cell.align, bold)
            for cell, left, right in zip(row, lefts, lefts[1:], strict=False)
        ]
        height = max(ROW_HEIGHT, *(box.height + 2 * PADDING for box in boxes)) + extra
        parts: list[Placed] = [(_line(self.setting.width, LIGHT), 0, -LIGHT / 2)]
        parts += (
            (box, left + PADDING, (height - box.height) / 2)
            for box, left in zip(boxes, lefts, strict=False)
            if box.height
        )
        for start, left in zip(starts, lefts, strict=True):
            weight = HEAVY if start in (0, starts[-1], *self.grid.heavy) else LIGHT
            parts.append((_line(weight, height), left - weight / 2, 0))
        return arrange(self.setting.width, height, parts)

    def _words(self, text: Text, width: float, align: Align, bold: bool) -> Box:
        """A long name is set a little smaller before it is broken."""
        setting, size = self.setting, self.setting.size
        if len(bare(text)) > 3:
            longest = longest_word(text, setting.fonts, 1, bold=True)
            size = max(min(size, width / longest), setting.least_index)
        return setting.text(text, size=size, width=width, align=align, bold=bold)


def _line(width: float, height: float) -> Box:
    return bar(width, height, INK if min(width, height) == HEAVY else RULE)
