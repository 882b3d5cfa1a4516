"""From typed text to a deal. A reading that labels, line lengths or brackets contradict is never used."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, Cards, Suit
from cardprint.core.errors import CardprintError, quoted
from cardprint.kinds.patience.fitting import Fit, fits, has_marks, marks_agree
from cardprint.kinds.patience.labels import Order, order_in
from cardprint.kinds.patience.misfits import misfit, nearest_table, other_rule, rule_error
from cardprint.kinds.patience.shapes import Part, Shapes
from cardprint.kinds.patience.slips import faults
from cardprint.kinds.patience.typed_deal import Typed
from cardprint.kinds.patience.typed_lines import Lines, all_lines, groupings, words_of

DEALING_ORDER = "dealing-order"
MOST_FAULTS_SHOWN = 3
# A deal that is further than this from having every card up to its highest is no whole deal of any size.
MOST_CARDS_ASTRAY = 2
# Lines that an editor wrapped differ by a card or two, as tens are wider.
WRAPPING_SLACK = 2


class Reading(NamedTuple):
    name: str  # a shape's, or DEALING_ORDER
    deck: Cards


def read_deal(text: str, shapes: Shapes) -> Reading:
    lines = _card_lines(text, shapes)
    orders = [order for line in text.split("\n") if (order := order_in(line))]
    if pile := next((line for line in lines if line.label.part is Part.OTHER), None):
        raise CardprintError(
            f"Line {pile.number} is labelled {quoted(pile.label.text)}, which is no row or column of a fresh "
            "deal. Type the table as it was dealt, with each card in its row or column."
        )
    if fit := _table(lines, shapes, [order for order in orders if not order.of_stock]):
        name, table, stock = fit.shape.name, fit.table_words, words_of(fit.stock)
    else:
        name, (table, stock) = DEALING_ORDER, _listed(lines, shapes)
    if backwards := [order for order in orders if order.of_stock and not order.playable_first]:
        if not fit and not any(line.label.part is Part.STOCK for line in _untitled(lines)):
            raise CardprintError(f"It says {quoted(backwards[0].text)}. Type the cards in the order dealt.")
        stock.reverse()
    return Reading(name, _cards([*table, *stock], shapes))


def read_list(text: str, shapes: Shapes) -> Cards:
    """The whole pack in the order typed, where it stands for no table."""
    return _cards(words_of(_card_lines(text, shapes)), shapes)


def apparent_top(text: str, shapes: Shapes) -> int | None:
    """The highest rank typed, if the cards are, but for a slip or two, all those up to it."""
    lines = [line for line in all_lines(text, replace(shapes, top=KING)) if line.has_cards]
    ranks = [word.card.rank for word in words_of(lines) if word.card]
    top = max(ranks, default=ACE)
    astray = abs(len(ranks) - ranks.count(ACE) - len(Suit) * (top - 1))
    return top if astray <= MOST_CARDS_ASTRAY else None


def _card_lines(text: str, shapes: Shapes) -> Lines:
    """The lines that hold the pack, each card once."""
    typed = [line for line in all_lines(text, shapes) if line.words]
    lines = [line for line in typed if line.has_cards]
    if not any(word.card for word in words_of(lines)):
        raise CardprintError("There are no cards in it. Type each as its rank and suit, like 7H or 10♠.")
    if not faults(words_of(lines), shapes):
        return lines
    # A title that is mostly cards is left out if the rest is a deal.
    titled = lines[1:] and any(word.unreadable for word in lines[0].words)
    if titled and not faults(words_of(lines[1:]), shapes):
        return lines[1:]
    # With cards missing, a short line that looked like a heading is more likely a slip.
    lines = [line for line in typed if line.has_cards or _may_be_slip(line.words, bool(line.label.text))]
    found = faults(words_of(lines), shapes)
    more = len(found) - MOST_FAULTS_SHOWN
    message = " ".join(found[:MOST_FAULTS_SHOWN]) + (f" There are {more} more." if more > 1 else "")
    near = nearest_table(lines, shapes)
    if near and len(wrong := near.wrong_lengths) == 1 and "(line" not in message:
        message += f" Line {wrong[0][0].number} should have {wrong[0][1]}, and has {len(wrong[0][0])}."
    raise CardprintError(message)


def _may_be_slip(words: Sequence[Typed], labelled: bool) -> bool:
    return len(words) <= 2 and all(word.card or len(word.text) <= 3 + labelled for word in words)


def _table(lines: Lines, shapes: Shapes, orders: Sequence[Order]) -> Fit | None:
    """The shape that the lines have, or None if they resemble no table."""
    for grouping in groupings(lines, shapes):
        exact = [
            fit
            for table in (shapes, *shapes.rivals)
            for fit in fits(grouping, table)
            if fit.has_right_lengths and not fit.wrong_labels
        ]
        if not exact:
            continue
        # Every pyramid starts with a smaller one, so the biggest counts unless a break says otherwise.
        best = max(exact, key=lambda fit: (fit.is_set_apart, fit.shapes.table_size))
        own = [fit for fit in exact if fit.shapes is shapes]
        if best.shapes is shapes:
            return _chosen([fit for fit in own if fit.is_set_apart == best.is_set_apart], orders)
        near = nearest_table(grouping, shapes)
        if own or best.is_set_apart or best.shapes.table_size > shapes.table_size or not _is_slip(near):
            raise other_rule(best, next(iter(own), None), shapes)
    for grouping in groupings(lines, shapes):
        if near := nearest_table(grouping, shapes):
            raise CardprintError(misfit(near))
    return None


def _is_slip(near: Fit | None) -> bool:
    return near is not None and all(abs(len(line) - length) == 1 for line, length in near.wrong_lengths)


def _chosen(exact: Sequence[Fit], orders: Sequence[Order]) -> Fit:
    """Of the shapes with the right lengths, the first that brackets and remarks allow."""
    first, part = exact[0], exact[0].shape.part
    if first.shape.needs_label and not first.is_labelled:
        raise CardprintError(
            f"{len(first.table)} lines of {len(first.table[0])} could be {part}s, or just a list. "
            f'If they are {part}s, put "{part.title()}s:" above them; if not, give each row one line.'
        )
    if len({fit.stock_first for fit in exact}) > 1:
        raise _which_is_stock(first.shapes)
    if not (marked := [fit for fit in exact if not fit.wrong_marks]):
        line = min((fit.wrong_marks for fit in exact), key=len)[0]
        raise CardprintError(
            f"The brackets or marks on line {line.number} don't fit a {part}, which has one card face up, "
            "at the same end as in the others. Put brackets round just the face-down cards."
        )
    if first.shape.face_up_first is None:
        return marked[0]
    for order in orders:
        if order.is_clear:
            marked = [fit for fit in marked if fit.shape.face_up_first == order.playable_first]
        if not marked or (not order.is_clear and not any(has_marks(line.words) for line in first.table)):
            raise CardprintError(
                f"It says {quoted(order.text)}, which leaves in doubt which end of a {part} is face up. "
                "Put brackets round the face-down cards, and take out any remark that disagrees with them."
            )
    return marked[0]


def _listed(lines: Lines, shapes: Shapes) -> tuple[list[Typed], list[Typed]]:
    """The table and the stock, from lines in dealing order. A label may put the stock first."""
    words, lines = words_of(lines), _untitled(lines)
    cuts = list(accumulate(map(len, lines), initial=0))
    start = next((place for place, line in enumerate(lines) if line.label.part is Part.STOCK), None)
    table, stock = words[: shapes.table_size], words[shapes.table_size :]
    if start is not None and shapes.stock_size:
        ends = [
            cut for cut, line in zip(cuts[1:], lines[1:], strict=False) if line.label.text or line.after_break
        ]
        if start == 0 and shapes.stock_size in cuts:
            stock, table = words[: shapes.stock_size], words[shapes.stock_size :]
        elif cuts[start] != shapes.table_size:
            size = len(words) - cuts[start] if start else (ends or cuts[1:])[0]
            raise _wrong_stock(lines[start].number, size, shapes)
    elif shapes.stock_size:
        for first, *others in groupings(lines, shapes):
            if len(first) == shapes.stock_size and (len(others) == 1 or first.label.text):
                raise _which_is_stock(shapes)
    if not any(marks_agree(table, range(len(table)), shapes, down) for down in (True, False)):
        line = next(word.line for word in table if word.marked)
        raise CardprintError(
            f"From line {line} on, the brackets or marks don't fit cards in dealing order. "
            "Give each row or column a line of its own."
        )
    return table, stock


def _untitled(lines: Lines) -> Lines:
    """Without a first label "Deck", where that is the name of one unbroken list of all the cards."""
    first, *others = lines
    if not first.label.may_name_whole_pack:
        return lines
    lengths = [len(line) for line in (lines[:-1] if len(lines) > 2 else lines)]
    wrapped = max(len(lines[-1]), *lengths) - min(lengths) <= WRAPPING_SLACK
    unbroken = not any(line.label.text for line in others) and len({line.after_break for line in others}) < 2
    if wrapped and unbroken:
        return [replace(first, label=first.label._replace(text="", part=None)), *others]
    return lines


def _which_is_stock(shapes: Shapes) -> CardprintError:
    stock = shapes.stock_name
    return CardprintError(
        f"The first {shapes.stock_size} cards could be the {stock}, or start the table. "
        f'Start a line with "{stock.title()}:" where the {stock} begins.'
    )


def _wrong_stock(number: int, size: int, shapes: Shapes) -> CardprintError:
    problem = f"The {shapes.stock_name} from line {number} on has {size} cards, not {shapes.stock_size}."
    if rival := next((rival for rival in shapes.rivals if rival.stock_size == size), None):
        return rule_error(f"{problem} For that game, add --rule {rival.rule}.", shapes)
    return CardprintError(
        f"{problem} Move the label or the cards, so that the table has {shapes.table_size}."
    )


def _cards(words: Sequence[Typed], shapes: Shapes) -> Cards:
    """Gaps stand for the aces that were not typed."""
    typed = {word.card for word in words}
    aces = (card for card in shapes.pack if card.rank == ACE and card not in typed)
    return tuple(word.card or next(aces) for word in words)
