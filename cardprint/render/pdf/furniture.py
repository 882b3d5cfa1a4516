"""Setting what frames a sheet or is marked on it: mastheads, fold lines, lines to write on and tick lists."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from cardprint.page.document import Checklist, FoldLine, Link, Masthead, Step, WriteIn
from cardprint.page.text import Align, Text, plain
from cardprint.render.logo import logo_box
from cardprint.render.pdf.box import Box, Placed, arrange, bar, emblem_box, outline, rule, stack, tick_box
from cardprint.render.pdf.pen import RULE, Pen
from cardprint.render.pdf.setting import Setting
from cardprint.render.pdf.typeset import baseline, longest_word

DOT, DOT_PITCH, DOTS = 9, 12, 5
HANDWRITING = 24
LEAST_BLANK = 110
LOGO_LENGTHS = (5, 3.5, 2.5)  # in emblems


def set_masthead(head: Masthead, setting: Setting) -> Box:
    if head.link is None:
        return _ruled(head, setting)
    code = qr_code(head.link)
    beside = setting.narrowed(setting.width - code.width - QUIET - 2)
    caption, titles = beside.text(head.link.caption, align=Align.RIGHT), _ruled(head, beside)
    height = max(code.height + QUIET - setting.gap, caption.height + titles.height)
    parts = [(caption, 0.0, 0.0), (titles, 0, height - titles.height), (code, setting.width - code.width, 0)]
    return arrange(setting.width, height, parts)


def _ruled(head: Masthead, setting: Setting) -> Box:
    """A wide logo is as long as it can be without putting the titles on another line."""
    lengths = LOGO_LENGTHS if setting.logo and setting.logo.aspect > LOGO_LENGTHS[-1] else LOGO_LENGTHS[-1:]
    return min((_with_signs(head, setting, length) for length in lengths), key=lambda box: box.height)


def _with_signs(head: Masthead, setting: Setting, logo_length: float) -> Box:
    """The titles over a rule in the game's colour, between its emblem and the club's logo."""
    side = setting.display(setting.yielding(22, 26)) * 1.2
    emblem = [emblem_box(setting.emblem, side)] if setting.emblem else []
    logo = [logo_box(setting.logo, side, logo_length * side)] if setting.logo else []
    left, right = (sum(box.width + side / 4 for box in boxes) for boxes in (emblem, logo))
    words = _titles(head, setting.narrowed(setting.width - left - right))
    parts = [(words, left, 0.0), *((box, 0.0, 0.0) for box in emblem)]
    parts += ((box, setting.width - box.width, (side - box.height) / 2) for box in logo)
    line = outline(setting.width, 3, 0, 1.5, setting.accent)
    top = arrange(setting.width, max(words.height, side), parts)
    return stack(setting.width, [(0, top), (3, line), (2, arrange(0, 0, []))])


def _titles(head: Masthead, setting: Setting) -> Box:
    title_size = setting.unsplit(head.title, setting.display(setting.yielding(22, 26)), bold=True)
    side_size = setting.display(14)
    title = setting.snug(head.title, size=title_size, bold=True)
    subtitle = setting.snug(head.subtitle, size=side_size)
    badge = _badge(head, setting, side_size)
    drop = baseline(title_size, setting.leading) - baseline(side_size, setting.leading)
    badge_x, space = setting.width - badge.width, side_size
    parts: list[Placed] = [(title, 0, 0)]
    if title.width + subtitle.width + 2 * space <= badge_x:
        parts += [(subtitle, title.width + space, drop), (badge, badge_x, drop)]
    elif title.width + space <= badge_x:
        parts += [(badge, badge_x, drop), (subtitle, 0, title.height)]
    elif longest_word(head.subtitle, setting.fonts, side_size) + space > badge_x:
        parts += [(subtitle, 0, title.height), (badge, badge_x, title.height + subtitle.height)]
    else:
        beside = setting.text(head.subtitle, size=side_size, width=badge_x - space)
        parts += [(beside, 0, title.height), (badge, badge_x, title.height)]
    return arrange(setting.width, max(box.height + down for box, _, down in parts), parts)


def set_running_head(title: str, setting: Setting) -> Box:
    """With the white space that follows it."""
    size = setting.least_index
    emblem = [(emblem_box(setting.emblem, size * 1.2), 0.0, 0.0)] if setting.emblem else []
    left = size * 1.6 * len(emblem)
    words = replace(setting, ease=0).text(plain(title, bold=True), size=size, width=setting.width - left)
    head = arrange(setting.width, words.height, [*emblem, (words, left, 0)])
    return stack(setting.width, [(0, head), (1, rule(setting.width, 0.5)), (5, arrange(0, 0, []))])


def set_key(key: Text, setting: Setting) -> Box:
    """With the white space above it. Hollow signs need the size of a card's index."""
    words = replace(setting, ease=0).text(key, size=setting.least_index)
    return arrange(setting.width, words.height + 3 if key else 0, [(words, 0, 3)])


def _badge(head: Masthead, setting: Setting, size: float) -> Box:
    words = setting.snug(head.badge, size=size, bold=True)
    if not head.dots:
        return words
    left, down = words.width + 8, (size * setting.leading - DOT) / 2
    dots = [
        (outline(DOT, DOT, DOT, 1, filled=dot < head.dots), left + dot * DOT_PITCH, down)
        for dot in range(DOTS)
    ]
    return arrange(left + (DOTS - 1) * DOT_PITCH + DOT, words.height, [(words, 0, 0), *dots])


def set_fold_line(fold: FoldLine, setting: Setting) -> Box:
    words = setting.snug(fold.text)
    reach = (setting.width - words.width) / 2
    line = rule(max(reach - (8 if fold.text else 0), 0), dashed=True)
    middle = words.height / 2
    parts = [(line, 0.0, middle), (words, reach, 0), (line, setting.width - line.width, middle)]
    return arrange(setting.width, max(words.height, line.height), parts)


def writing_lines(width: float, height: float) -> Box:
    pitch = HANDWRITING + 4
    line = rule(width, 0.5, RULE)
    return arrange(width, height, ((line, 0, n * pitch) for n in range(1, int(height / pitch) + 1)))


def set_write_in(form: WriteIn, setting: Setting) -> Box:
    size = setting.size
    labels = [setting.snug(text, bold=True) for text in form.blanks]
    ticks = [_tick(setting.snug(text), setting) for text in form.ticks]
    spare = setting.width - sum(box.width + size for box in labels + ticks) + size
    blank = max(spare / max(len(labels), 1), LEAST_BLANK)
    parts: list[Placed] = []
    x, down = 0.0, HANDWRITING - size * setting.leading
    for box in [*(_blank(label, blank, setting) for label in labels), *ticks]:
        if x and x + box.width > setting.width + 0.01:
            x, down = 0, down + box.height + setting.gap
        parts.append((box, x, down))
        x += box.width + size
    return arrange(setting.width, max(box.height + down for box, _, down in parts), parts)


def _blank(label: Box, length: float, setting: Setting) -> Box:
    line = rule(length - 6), label.width + 6, baseline(setting.size, setting.leading) + 1
    return arrange(label.width + length, label.height, [(label, 0, 0), line])


def _tick(label: Box, setting: Setting) -> Box:
    box = tick_box(setting.size)
    down = (setting.size * setting.leading - box.height) / 2
    return arrange(setting.size + label.width, label.height, [(box, 0, down), (label, setting.size, 0)])


# In points. It is the same for any address, so pages can be fitted before their file has a name.
SIDE = 58
# A reader needs four modules of white all round, and the coarsest code has 29 to a side.
QUIET = 4 * SIDE / 29


def qr_code(link: Link) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        import segno

        address = f"{pen.address}#{link.anchor}"
        rows = segno.make_qr(address).matrix
        runs = []
        for down, row in enumerate(rows):
            for is_dark, run in groupby(range(len(row)), row.__getitem__):
                first, *others = run
                runs += [f"{first} {down} {1 + len(others)} 1 re"] * is_dark
        module = SIDE / len(rows)
        # One path, so that no hairline shows between its modules.
        pen.canvas.addLiteral(f"q {module:.4f} 0 0 {-module:.4f} {x:.2f} {top:.2f} cm {' '.join(runs)} f Q")
        pen.canvas.linkURL(address, (x, top - SIDE, x + SIDE, top))

    return Box(SIDE, SIDE, paint)


GUTTER = 16


def set_checklist(checklist: Checklist, setting: Setting) -> Iterator[Box]:
    """Each band of columns."""
    count = max(1, int((setting.width + GUTTER) / (checklist.column_ems * setting.size + GUTTER)))
    column = setting.narrowed((setting.width + GUTTER) / count - GUTTER)
    digits = max(2, len(str(checklist.groups[-1][-1].number)))
    columns = [
        stack(column.width, ((1, _step(step, digits, column)) for step in own)) for own in checklist.groups
    ]
    for first in range(0, len(columns), count):
        band = columns[first : first + count]
        height = max(box.height for box in band)
        pitch = column.width + GUTTER
        dividers = [(bar(0.5, height, RULE), n * pitch - GUTTER / 2, 0) for n in range(1, len(band))]
        yield arrange(
            setting.width, height, [*dividers, *((box, n * pitch, 0) for n, box in enumerate(band))]
        )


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
