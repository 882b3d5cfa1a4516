"""Lines that look like a table but are not one, and what to tell whoever typed them."""

from itertools import accumulate, groupby, pairwise

from cardprint.core.errors import CardprintError, either, quoted
from cardprint.core.problems import house_rule
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part
from cardprint.kinds.patience.typed.fitting import Fit, fits
from cardprint.kinds.patience.typed.lines import Line, Lines

# Lines that grow or shrink by a card this many times are meant as a table.
LEAST_STAIRS = 3
# So are a line of one card and a line of two, side by side among longer ones.
TIPS = {(1, 2), (2, 1)}
MOST_LINES_NAMED = 3


def nearest_table(lines: Lines, arrangements: Arrangements) -> Fit | None:
    """The arrangement that the lines were meant to have, if their labels or lengths tell of one."""
    # A heading "by rows" agrees with any list in dealing order.
    labelled = any(
        line.label.part is Part.COLUMN or (line.label.part is Part.ROW and line is not lines[0])
        for line in lines
    )
    if not labelled and _is_plain_list(lines, arrangements):
        return None
    near = [fit for fit in fits(lines, arrangements) if labelled or _resembles(fit, lines)]
    return min(near, key=_distance, default=None)


def misfit(fit: Fit) -> str:
    """Why the lines are not that arrangement."""
    part, count, stock = fit.arrangement.part, len(fit.arrangement.places), fit.arrangements.stock_name
    if fit.has_right_lengths and fit.wrong_labels:
        line = fit.wrong_labels[0]
        return (
            f"Line {line.number} is labelled {quoted(line.label.text)}, "
            f"but lines of {_lengths(fit.arrangement)} cards "
            f"are {part}s{f', and the rest is the {stock}' if line in fit.stock else ''}. "
            f"Correct the labels or the lines: {_expected(fit.arrangements)}."
        )
    wrong = fit.wrong_lengths
    if len(fit.table) == count and 0 < len(wrong) <= MOST_LINES_NAMED:
        faults = [
            f"line {line.number} has {_count(line, fit.arrangements)}, not {length}" for line, length in wrong
        ]
        return (
            f"{' and '.join(faults).capitalize()}. Look for a misplaced card: {_expected(fit.arrangements)}."
        )
    lines = sorted([*fit.table, *fit.stock], key=lambda line: line.number)
    lengths = ", ".join(str(len(line)) for line in lines[: count + 1]) + "…" * (len(lines) > count + 1)
    return (
        f"From line {lines[0].number} on, the lines have {lengths} cards, which is not this game's table. "
        f"Give each {part} a line of its own: {_expected(fit.arrangements)}."
    )


def other_rule(rival: Fit, own: Fit | None, arrangements: Arrangements) -> CardprintError:
    """The lines are a table under another house rule, and perhaps under this one too."""
    first, last = (end(line.number for line in rival.table) for end in (min, max))
    stock, otherwise = arrangements.stock_name, ""
    message = (
        f"Lines {first} to {last} make {len(rival.table)} {rival.arrangement.part}s, but the house rule is "
        f"{arrangements.rule}."
    )
    if own:
        what, fix = ("table", "a blank line") if own.stock_first else (stock, f'"{stock.title()}:"')
        number = min(line.number for line in (own.table if own.stock_first else own.stock))
        otherwise = f"; if the {what} starts on line {number}, put {fix} above that line"
    return rule_error(message, rival.arrangements, otherwise)


def rule_error(cause: str, rival: Arrangements, otherwise: str = "") -> CardprintError:
    rule = house_rule(*rival.rule.split("="))
    return CardprintError(f"{cause} For that game, add ", rule, f"{otherwise}.", parameter=rule.name)


def _is_plain_list(lines: Lines, arrangements: Arrangements) -> bool:
    """Lines of one length, or the dealt rows with some run together or broken in two."""
    if len({len(line) for line in lines[:-1]}) <= 1 and len(lines[-1]) <= len(lines[0]):
        return True
    typed = {cut for cut in accumulate(map(len, lines)) if cut <= arrangements.table_size}
    dealt = set(accumulate(arrangements.ways[0].lengths))
    return typed >= dealt or (typed <= dealt and len(lines[0]) == min(dealt))


def _resembles(fit: Fit, lines: Lines) -> bool:
    wanted, wrong = fit.arrangement.lengths, fit.wrong_lengths
    stairs = {pair for pair in pairwise(wanted) if pair[0] != pair[1]} & set(pairwise(map(len, lines)))
    steps = (
        step
        for step, run in groupby(len(b) - len(a) for a, b in pairwise(lines))
        if len(list(run)) >= LEAST_STAIRS
    )
    has_tip = stairs & TIPS and 2 * sum(len(line) == 1 for line in lines) < len(lines)
    if len(stairs) >= LEAST_STAIRS or has_tip or {1, -1} & set(steps):
        return True
    if (
        len(fit.table) < len(wanted)
        or (fit.stock and not fit.arrangements.stock_size)
        or fit.arrangement.needs_label
    ):
        return False
    return 2 * len(wrong) <= len(wanted) or all(abs(len(line) - length) == 1 for line, length in wrong)


def _distance(fit: Fit) -> tuple[int, int]:
    return len(fit.wrong_lengths) + len(fit.arrangement.places) - len(fit.table), len(fit.wrong_labels)


def _expected(arrangements: Arrangements) -> str:
    ways = {
        arrangement.part: arrangement
        for arrangement in reversed(arrangements.ways)
        if not arrangement.needs_label
    }
    table = either(
        f"{part}s of {_lengths(arrangement)}" for part, arrangement in sorted(ways.items(), reverse=True)
    )
    stock = (
        f", and a {arrangements.stock_name} of {arrangements.stock_size}" if arrangements.stock_size else ""
    )
    return f"{f'with {arrangements.rule} ' if arrangements.rule else ''}the table has {table}{stock}"


def _lengths(arrangement: Arrangement) -> str:
    first, *_, last = arrangement.lengths
    return str(first) if first == last else f"{first} to {last}"


def _count(line: Line, arrangements: Arrangements) -> str:
    return f"{len(line)} {'place' if arrangements.has_gaps else 'card'}{'s' * (len(line) != 1)}"
