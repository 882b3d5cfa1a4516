"""From typed text to a deal. A reading that labels, line lengths or brackets contradict is never used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, Card, Cards, Suit
from cardprint.core.errors import CardprintError, either, quoted
from cardprint.core.problems import house_rule
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part
from cardprint.kinds.patience.typed.lines import (
    Label,
    Remark,
    TypedLine,
    TypedLines,
    all_lines,
    groupings,
    remark_in,
    words_of,
)
from cardprint.kinds.patience.typed.spelling import Typed, faults, spelt

DEALING_ORDER = "dealing-order"
MOST_FAULTS_SHOWN = 3
# A deal that is further than this from having every card up to its highest is no whole deal of any size.
MOST_CARDS_ASTRAY = 2
# Lines that an editor wrapped differ by a card or two, as tens are wider.
WRAPPING_SLACK = 2
# Lines that grow or shrink by a card this many times are meant as a table.
LEAST_STAIRS = 3
# So are a line of one card and a line of two, side by side among longer ones.
TIPS = {(1, 2), (2, 1)}
MOST_LINES_NAMED = 3
STOCK_A_LINE = 16


@dataclass(frozen=True)
class Fit:
    """Some lines taken for an arrangement's, and the others for the stock. It may fit well or badly."""

    arrangements: Arrangements
    arrangement: Arrangement
    table: TypedLines
    stock: TypedLines
    stock_first: bool
    is_set_apart: bool  # a label or a blank line stands between table and stock

    @property
    def wrong_lengths(self) -> list[tuple[TypedLine, int]]:
        """Each line that is too long or too short, with the length that it should have."""
        pairs = zip(self.table, self.arrangement.lengths, strict=False)
        return [(line, length) for line, length in pairs if len(line) != length]

    @property
    def wrong_labels(self) -> list[TypedLine]:
        wrong = [line for line in self.table if line.label.part not in (None, self.arrangement.part)]
        if not self.stock_first:
            # "Deck" at the very top can be the title of the whole deal.
            wrong = [line for line in wrong if not (line is self.table[0] and line.label.may_name_whole_pack)]
        parts = [line.label.part for line in self.stock]
        # People number on: the stock on one line may be "Row 8".
        if len(self.stock) == 1 and parts[0] is self.arrangement.part is self.table[-1].label.part:
            return wrong
        allowed = (None, Part.STOCK) if parts[:1] == [Part.STOCK] else (None,)
        return wrong + [line for line in self.stock if line.label.part not in allowed]

    @property
    def has_right_lengths(self) -> bool:
        return [len(line) for line in self.table] == self.arrangement.lengths

    @property
    def is_nearly_right(self) -> bool:
        return all(abs(len(line) - length) == 1 for line, length in self.wrong_lengths)

    @property
    def wrong_marks(self) -> list[TypedLine]:
        """Brackets may set off the face-down cards or the face-up ones, but the same in every line."""
        lines = list(zip(self.table, self.arrangement.places, strict=True))
        wrong = (
            [line for line, places in lines if not _marks_agree(line.words, places, self.arrangements, down)]
            for down in (True, False)
        )
        return min(wrong, key=len)

    @property
    def case_agrees(self) -> bool:
        """Whether the face-down cards, and they alone, are in small letters or in capitals."""
        cases = {
            word.text.isupper() == (place in self.arrangements.face_down)
            for place, word in enumerate(self.table_words)
        }
        return len(cases) == 1

    @property
    def table_words(self) -> list[Typed]:
        """The table's cards, in dealing order."""
        lines = zip(self.arrangement.places, self.table, strict=True)
        placed = {
            place: word for places, line in lines for place, word in zip(places, line.words, strict=True)
        }
        return [placed[place] for place in sorted(placed)]


class Reading(NamedTuple):
    name: str  # an arrangement's, or DEALING_ORDER
    deck: Cards


def read_deal(text: str, arrangements: Arrangements) -> Reading:
    lines = _card_lines(text, arrangements)
    remarks = [remark for line in text.split("\n") if (remark := remark_in(line))]
    if pile := next((line for line in lines if line.label.part is Part.OTHER), None):
        raise CardprintError(
            f"Line {pile.number} is labelled {quoted(pile.label.text)}, which is no row or column of a fresh "
            "deal. Type the table as it was dealt, with each card in its row or column."
        )
    if fit := _table(lines, arrangements, [remark for remark in remarks if not remark.of_stock]):
        name, table, stock = fit.arrangement.name, fit.table_words, words_of(fit.stock)
    else:
        name, (table, stock) = DEALING_ORDER, _table_and_stock(lines, arrangements)
    _refuse_strange_labels(lines, fit)
    for remark in remarks:
        if remark.of_stock and not remark.playable_first:
            named = fit or any(line.label.part is Part.STOCK for line in _untitled(lines, arrangements))
            if remark.playable_first is None or not (named and stock):
                raise CardprintError(
                    f"{quoted(remark.text)} leaves the order of the cards in doubt. "
                    "Type them in the order in which they are dealt, and take that remark out."
                )
            return Reading(name, _cards([*table, *reversed(stock)], arrangements))
    return Reading(name, _cards([*table, *stock], arrangements))


def _refuse_strange_labels(lines: TypedLines, fit: Fit | None) -> None:
    """A label may change the order of the cards. Only a title, or one on every line of the table, can't."""
    harmless = [] if fit and fit.stock_first else [lines[0].number]
    if fit and all(line.label.text for line in fit.table):
        harmless += [line.number for line in fit.table]
    for line in lines:
        if not line.label.is_understood and line.number not in harmless:
            raise CardprintError(
                f"The label {quoted(line.label.text)} of line {line.number} is not understood, and might "
                'change the order of the cards. Take it out, or use one like "Row 1:" or "Stock:".'
            )


def read_list(text: str, arrangements: Arrangements) -> Cards:
    """The whole pack in the order typed, where it stands for no table."""
    return _cards(words_of(_card_lines(text, arrangements)), arrangements)


def apparent_top(text: str, arrangements: Arrangements) -> int | None:
    """The highest rank typed, if the cards are, but for a typo or two, all those up to it."""
    lines = [line for line in all_lines(text, replace(arrangements, top=KING)) if line.has_cards]
    ranks = [word.card.rank for word in words_of(lines) if word.card]
    top = max(ranks, default=ACE)
    astray = abs(len(ranks) - ranks.count(ACE) - len(Suit) * (top - 1))
    return top if astray <= MOST_CARDS_ASTRAY else None


def table_lines(deck: Cards, reading: str, arrangements: Arrangements) -> tuple[str, ...]:
    """The table as it was read, in lines that can be typed in again."""
    arrangement, stock = arrangements.shown_as(reading), deck[arrangements.table_size :]
    lines = [
        f"{arrangement.part.title()} {number}: " + " ".join(_cell(*place, arrangements) for place in line)
        for number, line in enumerate(arrangements.laid_out(deck, arrangement), 1)
    ]
    if stock:
        lines.append(f"{arrangements.stock_name.title()}, next card first:")
        starts = range(0, len(stock), STOCK_A_LINE)
        lines += ["  " + " ".join(map(spelt, stock[start : start + STOCK_A_LINE])) for start in starts]
    return tuple(lines)


def _cell(card: Card | None, face_down: bool, arrangements: Arrangements) -> str:
    text = spelt(card) if card else "--"
    return (f"[{text}]" if face_down else text).rjust(len("[10H]" if arrangements.face_down else "10H"))


def _card_lines(text: str, arrangements: Arrangements) -> TypedLines:
    """The lines that hold the pack, each card once."""
    typed = [line for line in all_lines(text, arrangements) if line.words]
    lines = [line for line in typed if line.has_cards]
    if not any(word.card for word in words_of(lines)):
        raise CardprintError("There are no cards in it. Type each as its rank and suit, like 7H or 10♠.")
    if not faults(words_of(lines), arrangements):
        return lines
    # A title that is mostly cards is left out if the rest is a deal.
    titled = lines[1:] and any(word.unreadable for word in lines[0].words)
    if titled and not faults(words_of(lines[1:]), arrangements):
        return lines[1:]
    # With cards missing, a short line that looked like a heading is more likely a typo.
    lines = [line for line in typed if line.has_cards or _may_be_typo(line.words, bool(line.label.text))]
    found = faults(words_of(lines), arrangements)
    more = len(found) - MOST_FAULTS_SHOWN
    message = " ".join(found[:MOST_FAULTS_SHOWN]) + (f" There are {more} more." if more > 1 else "")
    near = _nearest_table(lines, arrangements)
    if near and len(wrong := near.wrong_lengths) == 1 and "(line" not in message:
        message += f" Line {wrong[0][0].number} should have {wrong[0][1]}, and has {len(wrong[0][0])}."
    raise CardprintError(message)


def _may_be_typo(words: Sequence[Typed], labelled: bool) -> bool:
    return len(words) <= 2 and all(word.card or len(word.text) <= 3 + labelled for word in words)


def _table(lines: TypedLines, arrangements: Arrangements, remarks: Sequence[Remark]) -> Fit | None:
    """The arrangement that the lines have, or None if they resemble no table."""
    for grouping in groupings(lines, arrangements):
        exact = [
            fit
            for table in (arrangements, *arrangements.rivals)
            for fit in _fits(grouping, table)
            if fit.has_right_lengths and not fit.wrong_labels
        ]
        if not exact:
            continue
        # Every pyramid starts with a smaller one, so the biggest counts unless a break says otherwise.
        best = max(exact, key=lambda fit: (fit.is_set_apart, fit.arrangements.table_size))
        own = [fit for fit in exact if fit.arrangements is arrangements]
        if best.arrangements is arrangements:
            return _chosen([fit for fit in own if fit.is_set_apart == best.is_set_apart], remarks)
        near = _nearest_table(grouping, arrangements)
        mistyped = near and near.is_nearly_right and best.arrangements.table_size <= arrangements.table_size
        if own or best.is_set_apart or not mistyped:
            raise _other_rule(best, next(iter(own), None), arrangements)
    for grouping in groupings(lines, arrangements):
        if near := _nearest_table(grouping, arrangements):
            raise CardprintError(_misfit(near))
    return None


def _chosen(exact: Sequence[Fit], remarks: Sequence[Remark]) -> Fit:
    """Of the arrangements with the right lengths, the first that brackets and remarks allow."""
    first, part = exact[0], exact[0].arrangement.part
    if first.arrangement.needs_label and not any(line.label.part is part for line in first.table):
        raise CardprintError(
            f"{len(first.table)} lines of {len(first.table[0])} could be {part}s, or just a list. "
            f'If they are {part}s, put "{part.title()}s:" above them; if not, give each row one line.'
        )
    if len({fit.stock_first for fit in exact}) > 1:
        raise _which_is_stock(first.arrangements)
    if not (marked := [fit for fit in exact if not fit.wrong_marks]):
        line = min((fit.wrong_marks for fit in exact), key=len)[0]
        raise CardprintError(
            f"The brackets or marks on line {line.number} don't fit a {part}, which has one card face up, "
            "at the same end as in the others. Put brackets round just the face-down cards."
        )
    if first.arrangement.face_up_first is None:
        return marked[0]
    is_marked = any(_has_marks(line.words) for line in first.table)
    for remark in remarks:
        if remark.playable_first is not None:
            marked = [fit for fit in marked if fit.arrangement.face_up_first == remark.playable_first]
        if not marked or (remark.playable_first is None and not is_marked):
            raise CardprintError(
                f"{quoted(remark.text)} leaves in doubt which end of a {part} is face up. "
                "Put brackets round the face-down cards, and take out any remark that disagrees with them."
            )
    return max(marked, key=lambda fit: fit.case_agrees)


def _cards(words: Sequence[Typed], arrangements: Arrangements) -> Cards:
    """Gaps stand for the aces that were not typed."""
    typed = {word.card for word in words}
    aces = (card for card in arrangements.pack if card.rank == ACE and card not in typed)
    return tuple(word.card or next(aces) for word in words)


def _fits(lines: TypedLines, arrangements: Arrangements) -> Iterator[Fit]:
    """Each arrangement over the first lines, and over the last."""
    for arrangement in arrangements.ways:
        count = len(arrangement.places)
        for stock_first, cut in (False, count), (True, len(lines) - count):
            if stock_first and not (arrangements.stock_size and cut > 0):
                continue
            table, stock = (lines[cut:], lines[:cut]) if stock_first else (lines[:cut], lines[cut:])
            apart = cut < len(lines) and (lines[cut].after_break or lines[cut].label.part is Part.STOCK)
            yield Fit(arrangements, arrangement, _by_number(table), stock, stock_first, apart)


def _has_marks(words: Sequence[Typed]) -> bool:
    """Brackets round a whole line, or round every card, tell nothing."""
    return len({word.marked for word in words}) > 1


def _marks_agree(
    words: Sequence[Typed], places: Sequence[int], arrangements: Arrangements, mark_is_down: bool
) -> bool:
    down, said = arrangements.face_down, [word.marked == mark_is_down for word in words]
    return not down or not _has_marks(words) or said == [place in down for place in places]


def _by_number(lines: TypedLines) -> TypedLines:
    """The lines in the order of their labels, where those count up without a gap."""
    numbered = {line.label.number: line for line in lines if line.label.number is not None}
    first = min(numbered, default=0)
    numbers = range(first, first + len(lines))
    return [numbered[number] for number in numbers] if set(numbered) == set(numbers) else lines


def _table_and_stock(lines: TypedLines, arrangements: Arrangements) -> tuple[list[Typed], list[Typed]]:
    """Lines that resemble no table are a list in dealing order, unless a label puts the stock first."""
    words = words_of(lines)
    if arrangements.stock_size and _is_stock_first(_untitled(lines, arrangements), arrangements):
        words = words[arrangements.stock_size :] + words[: arrangements.stock_size]
    table, stock = words[: arrangements.table_size], words[arrangements.table_size :]
    if not any(_marks_agree(table, range(len(table)), arrangements, down) for down in (True, False)):
        line = next(word.line for word in table if word.marked)
        raise CardprintError(
            f"From line {line} on, the brackets or marks don't fit cards in dealing order. "
            "Give each row or column a line of its own."
        )
    return table, stock


def _untitled(lines: TypedLines, arrangements: Arrangements) -> TypedLines:
    """The lines without a first label "Deck", where that names one unbroken list of all the cards."""
    first, *others = lines
    lengths = [len(line) for line in (lines[:-1] if len(lines) > 2 else lines)]
    slack = 0 if arrangements.stock_size in accumulate(map(len, lines)) else WRAPPING_SLACK
    wrapped = max(len(lines[-1]), *lengths) - min(lengths) <= slack
    unbroken = not any(line.label.text for line in others) and len({line.after_break for line in others}) < 2
    if first.label.may_name_whole_pack and wrapped and unbroken:
        return [replace(first, label=Label()), *others]
    return lines


def _which_is_stock(arrangements: Arrangements) -> CardprintError:
    stock = arrangements.stock_name
    return CardprintError(
        f"The first {arrangements.stock_size} cards could be the {stock}, or start the table. "
        f'Start a line with "{stock.title()}:" where the {stock} begins.'
    )


def _is_stock_first(lines: TypedLines, arrangements: Arrangements) -> bool:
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


def _refuse_unnamed_stock(lines: TypedLines, arrangements: Arrangements) -> None:
    """A block of a stock's size, where dealing order has no stock, is more than chance."""
    for first, *others in groupings(lines, arrangements):
        if len(first) == arrangements.stock_size and abs(len(others[0]) - len(first)) > WRAPPING_SLACK:
            raise _which_is_stock(arrangements)
        named_pair = len(others) == 1 and first.label.text and others[0].label.text
        if named_pair and any(len(first) == rival.table_size for rival in arrangements.rivals):
            raise _wrong_stock(others[0].number, len(others[0]), arrangements)


def _wrong_stock(number: int, size: int, arrangements: Arrangements) -> CardprintError:
    stock = arrangements.stock_name
    problem = f"The {stock} from line {number} on has {size} cards, not {arrangements.stock_size}."
    if rival := next((rival for rival in arrangements.rivals if rival.stock_size == size), None):
        return _rule_error(problem, rival)
    return CardprintError(
        f"{problem} Move the label or the cards, so that the table has {arrangements.table_size}."
    )


def _nearest_table(lines: TypedLines, arrangements: Arrangements) -> Fit | None:
    """The arrangement that the lines were meant to have, if their labels or lengths tell of one."""
    # A heading "by rows" agrees with any list in dealing order.
    labelled = any(
        line.label.part is Part.COLUMN or (line.label.part is Part.ROW and line is not lines[0])
        for line in lines
    )
    if not labelled and _is_plain_list(lines, arrangements):
        return None
    near = [fit for fit in _fits(lines, arrangements) if labelled or _resembles(fit, lines)]
    return min(near, key=_distance, default=None)


def _misfit(fit: Fit) -> str:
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


def _other_rule(rival: Fit, own: Fit | None, arrangements: Arrangements) -> CardprintError:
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
    return _rule_error(message, rival.arrangements, otherwise)


def _rule_error(cause: str, rival: Arrangements, otherwise: str = "") -> CardprintError:
    rule = house_rule(*rival.rule.split("="))
    return CardprintError(f"{cause} For that game, add ", rule, f"{otherwise}.", parameter=rule.name)


def _is_plain_list(lines: TypedLines, arrangements: Arrangements) -> bool:
    """Lines of one length, or the dealt rows with some run together or broken in two."""
    if len({len(line) for line in lines[:-1]}) <= 1 and len(lines[-1]) <= len(lines[0]):
        return True
    typed = {cut for cut in accumulate(map(len, lines)) if cut <= arrangements.table_size}
    dealt = set(accumulate(arrangements.ways[0].lengths))
    return typed >= dealt or (typed <= dealt and len(lines[0]) == min(dealt))


def _resembles(fit: Fit, lines: TypedLines) -> bool:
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
    left_over = fit.stock and not fit.arrangements.stock_size
    if len(fit.table) < len(wanted) or left_over or fit.arrangement.needs_label:
        return False
    return 2 * len(wrong) <= len(wanted) or fit.is_nearly_right


def _distance(fit: Fit) -> tuple[int, int]:
    return len(fit.wrong_lengths) + len(fit.arrangement.places) - len(fit.table), len(fit.wrong_labels)


def _expected(arrangements: Arrangements) -> str:
    ways = {way.part: way for way in reversed(arrangements.ways) if not way.needs_label}
    table = either(f"{part}s of {_lengths(way)}" for part, way in sorted(ways.items(), reverse=True))
    stock = (
        f", and a {arrangements.stock_name} of {arrangements.stock_size}" if arrangements.stock_size else ""
    )
    return f"{f'with {arrangements.rule} ' if arrangements.rule else ''}the table has {table}{stock}"


def _lengths(arrangement: Arrangement) -> str:
    first, *_, last = arrangement.lengths
    return str(first) if first == last else f"{first} to {last}"


def _count(line: TypedLine, arrangements: Arrangements) -> str:
    return f"{len(line)} {'place' if arrangements.has_gaps else 'card'}{'s' * (len(line) != 1)}"
