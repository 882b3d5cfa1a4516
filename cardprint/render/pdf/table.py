"""Setting ruled tables."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from cardprint.page.document import Table
from cardprint.page.text import Align
from cardprint.render.pdf.box import Box, Placed, arrange
from cardprint.render.pdf.columns import parted, shared
from cardprint.render.pdf.inks import RULE
from cardprint.render.pdf.setting import Setting
from cardprint.render.pdf.shapes import rule
from cardprint.render.pdf.typeset import longest_word, text_width

PADDING, LEAST_PADDING = 8, 3


def table_parts(table: Table, setting: Setting) -> Iterator[Table]:
    """The table, or several narrower ones if its words don't fit side by side."""
    if not table.header:
        yield table
        return
    for part in parted(setting.width, _needs(table, setting), table.left, range(len(table.weights))):
        rows = tuple(tuple(row[column] for column in part) for row in table.rows)
        yield replace(table, rows=rows, weights=tuple(table.weights[column] for column in part))


def _needs(table: Table, setting: Setting) -> list[float]:
    """Each column's least width. Standard print closes the columns up before it parts them."""
    fonts, size = setting.fonts, setting.size
    words = [
        max(longest_word(cell, fonts, size, row < table.header) for row, cell in enumerate(column))
        for column in zip(*table.rows, strict=True)
    ]
    is_roomy = setting.large_print or sum(words) + PADDING * len(words) <= setting.width
    return [word + (PADDING if is_roomy else LEAST_PADDING) for word in words]


def set_rows(table: Table, setting: Setting) -> list[Box]:
    widths = shared(setting.width, table.weights, _needs(table, setting))
    lefts = list(accumulate(widths, initial=1.0))
    size = setting.size
    if table.scale > 1:
        # Enlarged type never makes a cell wrap that would otherwise fit.
        cells = (pair for row in table.rows for pair in zip(row, widths, strict=True))
        fits = min((width - 3) / text_width(cell, setting.fonts, 1) for cell, width in cells if cell)
        enlarged = setting.yielding(setting.least_size, setting.roomy_size) * setting.yielding(1, table.scale)
        size = max(size if setting.large_print else setting.least_size, min(fits, enlarged))
    aligns = [Align.LEFT if column < table.left else Align.CENTRE for column in range(len(widths))]
    rows = []
    for number, row in enumerate(table.rows):
        boxes = [
            setting.text(cell, size=size, width=width - 2, align=align, bold=number < table.header)
            for cell, width, align in zip(row, widths, aligns, strict=True)
        ]
        height = max(box.height for box in boxes) + setting.gap * 0.8
        parts: list[Placed] = [
            (box, x, (height - box.height) / 2) for box, x in zip(boxes, lefts, strict=False)
        ]
        if number:
            line = rule(setting.width, 0.9) if number == table.header else rule(setting.width, 0.5, RULE)
            parts.append((line, 0, 0))
        rows.append(arrange(setting.width, height, parts))
    return rows
