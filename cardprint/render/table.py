"""Setting ruled tables."""

from itertools import accumulate

from cardprint.page.document import Table
from cardprint.page.text import Align
from cardprint.render.box import Box, Placed, arrange
from cardprint.render.inks import RULE
from cardprint.render.setting import Setting
from cardprint.render.shapes import rule
from cardprint.render.typeset import text_width


def set_rows(table: Table, setting: Setting) -> list[Box]:
    widths = [setting.width * weight / sum(table.weights) for weight in table.weights]
    lefts = list(accumulate(widths, initial=1.0))
    size = setting.size
    if table.scale > 1 and not setting.large_print:
        # Enlarged type never makes a cell wrap that would otherwise fit.
        cells = (pair for row in table.rows for pair in zip(row, widths, strict=True))
        fits = min((width - 3) / text_width(cell, setting.fonts, 1) for cell, width in cells if cell)
        size = max(setting.least_size, min(fits, size * setting.between(1, table.scale)))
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
