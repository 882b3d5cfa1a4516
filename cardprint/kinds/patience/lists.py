"""Lines that resemble no table: a list in dealing order, unless a label puts the stock first."""

from dataclasses import replace
from itertools import accumulate

from cardprint.core.errors import CardprintError
from cardprint.kinds.patience.fitting import marks_agree
from cardprint.kinds.patience.labels import Label
from cardprint.kinds.patience.misfits import rule_error
from cardprint.kinds.patience.shapes import Part, Shapes
from cardprint.kinds.patience.spelling import Typed
from cardprint.kinds.patience.typed_lines import Lines, groupings, words_of

# Lines that an editor wrapped differ by a card or two, as tens are wider.
WRAPPING_SLACK = 2


def table_and_stock(lines: Lines, shapes: Shapes) -> tuple[list[Typed], list[Typed]]:
    words = words_of(lines)
    if shapes.stock_size and _is_stock_first(untitled(lines, shapes), shapes):
        words = words[shapes.stock_size :] + words[: shapes.stock_size]
    table, stock = words[: shapes.table_size], words[shapes.table_size :]
    if not any(marks_agree(table, range(len(table)), shapes, down) for down in (True, False)):
        line = next(word.line for word in table if word.marked)
        raise CardprintError(
            f"From line {line} on, the brackets or marks don't fit cards in dealing order. "
            "Give each row or column a line of its own."
        )
    return table, stock


def untitled(lines: Lines, shapes: Shapes) -> Lines:
    """Without a first label "Deck", where that is the name of one unbroken list of all the cards."""
    first, *others = lines
    lengths = [len(line) for line in (lines[:-1] if len(lines) > 2 else lines)]
    slack = 0 if shapes.stock_size in accumulate(map(len, lines)) else WRAPPING_SLACK
    wrapped = max(len(lines[-1]), *lengths) - min(lengths) <= slack
    unbroken = not any(line.label.text for line in others) and len({line.after_break for line in others}) < 2
    if first.label.may_name_whole_pack and wrapped and unbroken:
        return [replace(first, label=Label()), *others]
    return lines


def which_is_stock(shapes: Shapes) -> CardprintError:
    stock = shapes.stock_name
    return CardprintError(
        f"The first {shapes.stock_size} cards could be the {stock}, or start the table. "
        f'Start a line with "{stock.title()}:" where the {stock} begins.'
    )


def _is_stock_first(lines: Lines, shapes: Shapes) -> bool:
    cuts = list(accumulate(map(len, lines), initial=0))
    start = next((place for place, line in enumerate(lines) if line.label.part is Part.STOCK), None)
    if start is None:
        _refuse_unnamed_stock(lines, shapes)
        return False
    if start == 0 and shapes.stock_size in cuts:
        return True
    if cuts[start] == shapes.table_size:
        return False
    breaks = (
        cut for cut, line in zip(cuts, lines, strict=False) if cut and (line.label.text or line.after_break)
    )
    size = cuts[-1] - cuts[start] if start else next(breaks, cuts[1])
    raise _wrong_stock(lines[start].number, size, shapes)


def _refuse_unnamed_stock(lines: Lines, shapes: Shapes) -> None:
    """A block of a stock's size, where dealing order has no stock, is more than chance."""
    for first, *others in groupings(lines, shapes):
        if len(first) == shapes.stock_size and abs(len(others[0]) - len(first)) > WRAPPING_SLACK:
            raise which_is_stock(shapes)
        named_pair = len(others) == 1 and first.label.text and others[0].label.text
        if named_pair and any(len(first) == rival.table_size for rival in shapes.rivals):
            raise _wrong_stock(others[0].number, len(others[0]), shapes)


def _wrong_stock(number: int, size: int, shapes: Shapes) -> CardprintError:
    problem = f"The {shapes.stock_name} from line {number} on has {size} cards, not {shapes.stock_size}."
    if rival := next((rival for rival in shapes.rivals if rival.stock_size == size), None):
        return rule_error(f"{problem} For that game, add --rule {rival.rule}.", shapes)
    return CardprintError(
        f"{problem} Move the label or the cards, so that the table has {shapes.table_size}."
    )
