"""Setting numbered steps with tick boxes, in columns of even length."""

from collections.abc import Iterator

from cardprint.page.document import Checklist, Step, StepGroup
from cardprint.page.text import Align, plain
from cardprint.render.pdf.box import Box, arrange, bar, outline, stack, tick_box
from cardprint.render.pdf.pen import RULE
from cardprint.render.pdf.setting import Setting

GUTTER = 16
# A box that may not be split between columns, and the gap above it.
Piece = tuple[float, Box]


def set_checklist(checklist: Checklist, setting: Setting) -> Iterator[Box]:
    """One band of columns, or several if one would be too tall for a page."""
    count = max(1, int((setting.width + GUTTER) / (checklist.column_ems * setting.size + GUTTER)))
    column = setting.narrowed((setting.width + GUTTER) / count - GUTTER)
    digits = max(2, len(str(checklist.groups[-1].steps[-1].number)))
    pieces = [piece for group in checklist.groups for piece in _pieces(group, digits, column)]
    columns = _balanced(pieces, count, setting.page_height * 0.7, column.width)
    for first in range(0, len(columns), count):
        band = columns[first : first + count]
        height = max(box.height for box in band)
        pitch = column.width + GUTTER
        dividers = [(bar(0.5, height, RULE), n * pitch - GUTTER / 2, 0) for n in range(1, len(band))]
        yield arrange(
            setting.width, height, [*dividers, *((box, n * pitch, 0) for n, box in enumerate(band))]
        )


def _pieces(group: StepGroup, digits: int, column: Setting) -> list[Piece]:
    steps = [(1.0, _step(step, digits, column)) for step in group.steps]
    if not group.title:
        # Nothing but the gap around them shows that untitled steps belong together.
        return [(column.gap * 1.5, stack(column.width, steps))]
    opening = stack(column.width, [(0, column.text(group.title, bold=True)), steps[0]])
    return [(column.gap * 0.6, opening), *steps[1:]]


def _step(step: Step, digits: int, column: Setting) -> Box:
    size, line = column.size, column.size * column.leading
    tick, number_width = tick_box(size), size * (0.53 * digits + 0.5)
    indent = size * 1.25 + number_width
    # The full stop keeps a step's number apart from the rank that follows it.
    figures, align = (step.number, Align.CENTRE) if step.noted else (f"{step.number}.", Align.RIGHT)
    number = column.text(plain(figures, bold=step.noted), width=number_width, align=align)
    words = column.text(step.text, width=column.width - indent)
    parts = [(tick, 0, (line - tick.height) / 2), (number, size * 0.92, 0), (words, indent, 0)]
    if step.noted:
        parts.append((outline(number_width, line, line, 1), size * 0.92, 0))
    return arrange(column.width, words.height, parts)


def _balanced(pieces: list[Piece], count: int, tallest: float, width: float) -> list[Box]:
    height = max(box.height for _, box in pieces)
    while len(columns := _poured(pieces, height)) > count and height < tallest:
        height += 4
    return [stack(width, column) for column in columns]


def _poured(pieces: list[Piece], height: float) -> list[list[Piece]]:
    columns: list[list[Piece]] = []
    used = height
    for gap, box in pieces:
        if used + gap + box.height > height:
            columns.append([])
            used = -gap
        columns[-1].append((gap, box))
        used += gap + box.height
    return columns
