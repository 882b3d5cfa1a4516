"""Setting ruled tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from cardprint.page.document import Table
from cardprint.page.text import Align
from cardprint.render.pdf.box import Box, Placed, arrange, rule
from cardprint.render.pdf.pen import RULE
from cardprint.render.pdf.setting import Setting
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


def shared(width: float, weights: Sequence[float], needs: Sequence[float]) -> list[float]:
    """In proportion to the weights, except that a column takes what it needs from those that can spare it."""
    widths = [width * weight / sum(weights) for weight in weights]
    if sum(needs) > width:
        return widths
    wide: set[int] = set()
    while short := {column for column, need in enumerate(needs) if widths[column] < need - 0.001}:
        wide |= short
        spare = width - sum(needs[column] for column in wide)
        rest = sum(weight for column, weight in enumerate(weights) if column not in wide)
        widths = [needs[n] if n in wide else spare * weight / rest for n, weight in enumerate(weights)]
    return widths


def parted(width: float, needs: Sequence[float], lead: int, cuts: Iterable[int]) -> list[list[int]]:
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
