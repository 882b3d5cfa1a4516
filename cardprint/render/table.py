"""Setting ruled tables."""

from itertools import accumulate

from cardprint.page.document import Table
from cardprint.page.text import Align, Text
from cardprint.render.box import Box, Placed, arrange
from cardprint.render.inks import RULE
from cardprint.render.setting import Setting
from cardprint.render.shapes import rule


def set_rows(table: Table, setting: Setting) -> list[Box]:
    widths = [setting.width * weight / sum(table.weights) for weight in table.weights]
    size = setting.size if setting.large_print else setting.size * setting.between(1, table.scale)
    return [_row(cells, widths, size, setting, ruled=number > 0) for number, cells in enumerate(table.rows)]


def _row(cells: tuple[Text, ...], widths: list[float], size: float, setting: Setting, *, ruled: bool) -> Box:
    boxes = [
        setting.text(cell, size=size, width=width - 4, align=Align.CENTRE)
        for cell, width in zip(cells, widths, strict=True)
    ]
    height = max(box.height for box in boxes) + setting.gap * 0.8
    lefts = accumulate(widths, initial=2.0)
    parts: list[Placed] = [(box, x, (height - box.height) / 2) for box, x in zip(boxes, lefts, strict=False)]
    if ruled:
        parts.append((rule(setting.width, 0.5, RULE), 0, 0))
    return arrange(setting.width, height, parts)
