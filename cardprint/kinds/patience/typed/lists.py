"""Lines that resemble no table: a list in dealing order, unless a label puts the stock first."""

from dataclasses import replace
from itertools import accumulate

from cardprint.core.errors import CardprintError
from cardprint.kinds.patience.typed.arrangements import Arrangements, Part
from cardprint.kinds.patience.typed.fitting import marks_agree
from cardprint.kinds.patience.typed.labels import Label
from cardprint.kinds.patience.typed.lines import Lines, groupings, words_of
from cardprint.kinds.patience.typed.misfits import rule_error
from cardprint.kinds.patience.typed.spelling import Typed

# Lines that an editor wrapped differ by a card or two, as tens are wider.
WRAPPING_SLACK = 2


def table_and_stock(lines: Lines, arrangements: Arrangements) -> tuple[list[Typed], list[Typed]]:
    words = words_of(lines)
    if arrangements.stock_size and _is_stock_first(untitled(lines, arrangements), arrangements):
        words = words[arrangements.stock_size :] + words[: arrangements.stock_size]
    table, stock = words[: arrangements.table_size], words[arrangements.table_size :]
    if not any(marks_agree(table, range(len(table)), arrangements, down) for down in (True, False)):
        line = next(word.line for word in table if word.marked)
        raise CardprintError(
            f"From line {line} on, the brackets or marks don't fit cards in dealing order. "
            "Give each row or column a line of its own."
        )
    return table, stock


def untitled(lines: Lines, arrangements: Arrangements) -> Lines:
    """Without a first label "Deck", where that is the name of one unbroken list of all the cards."""
    first, *others = lines
    lengths = [len(line) for line in (lines[:-1] if len(lines) > 2 else lines)]
    slack = 0 if arrangements.stock_size in accumulate(map(len, lines)) else WRAPPING_SLACK
    wrapped = max(len(lines[-1]), *lengths) - min(lengths) <= slack
    unbroken = not any(line.label.text for line in others) and len({line.after_break for line in others}) < 2
    if first.label.may_name_whole_pack and wrapped and unbroken:
        return [replace(first, label=Label()), *others]
    return lines


def which_is_stock(arrangements: Arrangements) -> CardprintError:
    stock = arrangements.stock_name
    return CardprintError(
        f"The first {arrangements.stock_size} cards could be the {stock}, or start the table. "
        f'Start a line with "{stock.title()}:" where the {stock} begins.'
    )


def _is_stock_first(lines: Lines, arrangements: Arrangements) -> bool:
    cuts = list(accumulate(map(len, lines), initial=0))
    start = next((place for place, line in enumerate(lines) if line.label.part is Part.STOCK), None)
    if start is None:
        _refuse_unnamed_stock(lines, arrangements)
        return False
    if start == 0 and arrangements.stock_size in cuts:
        return True
    if cuts[start] == arrangements.table_size:
        return False
    breaks = (
        cut for cut, line in zip(cuts, lines, strict=False) if cut and (line.label.text or line.after_break)
    )
    size = cuts[-1] - cuts[start] if start else next(breaks, cuts[1])
    raise _wrong_stock(lines[start].number, size, arrangements)


def _refuse_unnamed_stock(lines: Lines, arrangements: Arrangements) -> None:
    """A block of a stock's size, where dealing order has no stock, is more than chance."""
    for first, *others in groupings(lines, arrangements):
        if len(first) == arrangements.stock_size and abs(len(others[0]) - len(first)) > WRAPPING_SLACK:
            raise which_is_stock(arrangements)
        named_pair = len(others) == 1 and first.label.text and others[0].label.text
        if named_pair and any(len(first) == rival.table_size for rival in arrangements.rivals):
            raise _wrong_stock(others[0].number, len(others[0]), arrangements)


def _wrong_stock(number: int, size: int, arrangements: Arrangements) -> CardprintError:
    stock = arrangements.stock_name
    problem = f"The {stock} from line {number} on has {size} cards, not {arrangements.stock_size}."
    if rival := next((rival for rival in arrangements.rivals if rival.stock_size == size), None):
        return rule_error(problem, rival)
    return CardprintError(
        f"{problem} Move the label or the cards, so that the table has {arrangements.table_size}."
    )
