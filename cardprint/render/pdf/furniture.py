"""Setting what frames a sheet or is marked on it: mastheads, fold lines, lines to write on and tick lists."""

from collections.abc import Iterator
from itertools import groupby

from cardprint.page.document import Checklist, FoldLine, Link, Masthead, Step, WriteIn
from cardprint.page.text import Align, plain
from cardprint.render.pdf import box as boxes
from cardprint.render.pdf.box import RULE, Box, apart, arrange, centred, outline, row, rule, stack
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import Setting
from cardprint.render.typeset import longest_word

DOT, DOTS = 9, 5
HANDWRITING, LEAST_BLANK, GUTTER = 24, 110, 16
LOGO_LENGTHS = (5, 3.5, 2.5)  # in emblems
# Of a QR code. It is the same for any address, so pages can be fitted before their file has a name.
SIDE = 58
# A reader needs four modules of white all round, and the coarsest code has 29 to a side.
QUIET = 4 * SIDE / 29


def set_masthead(head: Masthead, setting: Setting) -> Box:
    """A wide logo is as long as it can be without putting the titles on another line."""
    beside = setting.narrowed(setting.width - SIDE - QUIET - 2) if head.link else setting
    lengths = LOGO_LENGTHS if setting.section.logo else LOGO_LENGTHS[:1]
    titles = min((_with_signs(head, beside, length) for length in lengths), key=lambda box: box.height)
    if head.link is None:
        return titles
    caption = beside.text(head.link.caption, align=Align.RIGHT)
    spare = max(0, SIDE + QUIET - setting.gap - caption.height - titles.height)
    return row(stack(caption, spare, titles), QUIET + 2, _qr_code(head.link))


def _with_signs(head: Masthead, setting: Setting, logo_length: float) -> Box:
    """The titles over a rule in the game's colour, between its emblem and the club's logo."""
    side, emblem, logo = (
        setting.display(setting.yielding(22, 26)) * 1.2,
        setting.section.emblem,
        setting.section.logo,
    )
    left = row(boxes.emblem_box(emblem, side), side / 4) if emblem else stack(side)
    right = (
        row(side / 4, centred(boxes.logo_box(logo, side, logo_length * side), height=side)) if logo else row()
    )
    words = _titles(head, setting.narrowed(setting.width - left.width - right.width))
    return stack(row(left, words, right), 3, boxes.bar(setting.width, 3, setting.accent), 2)


def _titles(head: Masthead, setting: Setting) -> Box:
    title_size = setting.unsplit(head.title, setting.display(setting.yielding(22, 26)), bold=True)
    size = setting.display(14)
    title, subtitle = (
        setting.snug(head.title, size=title_size, bold=True),
        setting.snug(head.subtitle, size=size),
    )
    badge = _badge(head, setting, size)
    drop = boxes.baseline(title_size - size, setting.leading)
    room = setting.width - badge.width
    if title.width + subtitle.width + 2 * size <= room:
        words, badge_top = row(title, size, stack(drop, subtitle)), drop
    elif title.width + size <= room:
        words, badge_top = stack(title, subtitle), drop
    elif longest_word(head.subtitle, setting.fonts, size) + size > room:
        words, badge_top = stack(title, subtitle), title.height + subtitle.height
    else:
        words, badge_top = (
            stack(title, setting.text(head.subtitle, size=size, width=room - size)),
            title.height,
        )
    height = max(words.height, badge_top + badge.height)
    return arrange(setting.width, height, [(words, 0, 0), (badge, room, badge_top)])


def _badge(head: Masthead, setting: Setting, size: float) -> Box:
    words = setting.snug(head.badge, size=size, bold=True)
    dots = row(*apart((outline(DOT, DOT, DOT, 1, filled=dot < head.dots) for dot in range(DOTS)), 3))
    return row(words, 8, centred(dots, height=size * setting.leading)) if head.dots else words


def _qr_code(link: Link) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        import segno

        address = f"{pen.address}#{link.anchor}"
        rows, runs = segno.make_qr(address).matrix, []
        for down, modules in enumerate(rows):
            for is_dark, run in groupby(range(len(modules)), modules.__getitem__):
                first, *others = run
                runs += [f"{first} {down} {1 + len(others)} 1 re"] * is_dark
        module = SIDE / len(rows)
        # One path, so that no hairline shows between its modules.
        pen.canvas.addLiteral(f"q {module:.4f} 0 0 {-module:.4f} {x:.2f} {top:.2f} cm {' '.join(runs)} f Q")
        pen.canvas.linkURL(address, (x, top - SIDE, x + SIDE, top))

    return Box(SIDE, SIDE, paint)


def set_running_head(setting: Setting) -> Box:
    """With the white space that follows it."""
    size, emblem, title = setting.least_index, setting.section.emblem, plain(setting.section.title, bold=True)
    sign = row(boxes.emblem_box(emblem, size * 1.2), size * 0.4) if emblem else row()
    words = setting.text(title, size=size, width=setting.width - sign.width)
    return stack(row(sign, words), 1, rule(setting.width, 0.5), 5)


def set_fold_line(fold: FoldLine, setting: Setting) -> Box:
    words = setting.snug(fold.text)
    reach = (setting.width - words.width) / 2
    length = max(reach - (8 if fold.text else 0), 0)
    line = stack(words.height / 2, rule(length, dashes=boxes.DASHED))
    return row(line, reach - length, words, reach - length, line)


def writing_lines(width: float, height: float) -> Box:
    pitch, line = HANDWRITING + 4, rule(width, 0.5, RULE)
    return arrange(width, height, ((line, 0, n * pitch) for n in range(1, int(height / pitch) + 1)))


def set_write_in(form: WriteIn, setting: Setting) -> Box:
    size = setting.size
    labels = [setting.snug(text, bold=True) for text in form.blanks]
    ticks = [row(_tick_box(setting), size * 0.28, setting.snug(text)) for text in form.ticks]
    spare = setting.width - sum(box.width + size for box in labels + ticks) + size
    length = max(spare / max(len(labels), 1), LEAST_BLANK)
    blank = stack(boxes.baseline(size, setting.leading) + 1, rule(length - 6))
    lines: list[Box] = []
    for box in [*(row(label, 6, blank) for label in labels), *ticks]:
        has_room = lines and lines[-1].width + size + box.width <= setting.width + 0.01
        lines.append(row(lines.pop(), size, box) if has_room else box)
    return stack(HANDWRITING - size * setting.leading, *apart(lines, setting.gap))


def _tick_box(setting: Setting) -> Box:
    """As tall as a line of type."""
    side, line = setting.size * 0.72, setting.size * setting.leading
    inner = f"{side - 0.7:.2f}"
    return boxes.drawing(side, line, f"0.7 w 0.35 {(line - side) / 2 + 0.35:.2f} {inner} {inner} re S")


def set_checklist(checklist: Checklist, setting: Setting) -> Iterator[Box]:
    """Each band of columns. If a column is taller than the page, they are halved."""
    count = max(1, int((setting.width + GUTTER) / (checklist.column_ems * setting.size + GUTTER)))
    column = setting.narrowed((setting.width + GUTTER) / count - GUTTER)
    digits, tick = max(2, len(str(checklist.groups[-1][-1].number))), _tick_box(setting)
    columns = [
        stack(*apart((_step(step, digits, tick, column) for step in own), 1)) for own in checklist.groups
    ]
    longest = max(map(len, checklist.groups))
    if max(box.height for box in columns) > setting.page_height and longest > 1:
        half = (longest + 1) // 2
        parts = (part for own in checklist.groups for part in (own[:half], own[half:]) if part)
        yield from set_checklist(Checklist(tuple(parts), checklist.column_ems), setting)
        return
    for band in (columns[first : first + count] for first in range(0, len(columns), count)):
        divider = boxes.bar(0.5, max(box.height for box in band), RULE)
        yield row(*apart(band, GUTTER / 2, divider, GUTTER / 2 - 0.5))


def _step(step: Step, digits: int, tick: Box, column: Setting) -> Box:
    size = column.size
    number_width = size * (0.53 * digits + 0.5)
    indent = size * 1.25 + number_width
    # The full stop keeps a step's number apart from the rank that follows it.
    figures, align = (step.number, Align.CENTRE) if step.noted else (f"{step.number}.", Align.RIGHT)
    number = column.text(plain(figures, bold=step.noted), width=number_width, align=align)
    words = column.text(step.text, width=column.width - indent)
    parts = [(tick, 0.0, 0), (number, size * 0.92, 0), (words, indent, 0)]
    if step.noted:
        parts.append((outline(number_width, tick.height, tick.height, 1), size * 0.92, 0))
    return arrange(column.width, words.height, parts)
