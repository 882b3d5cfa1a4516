"""From typed text to a deal. A reading that labels, line lengths or brackets contradict is never used."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, Cards, Suit
from cardprint.core.errors import CardprintError, quoted
from cardprint.kinds.patience.typed.arrangements import Arrangements, Part
from cardprint.kinds.patience.typed.fitting import Fit, fits, has_marks
from cardprint.kinds.patience.typed.lines import Lines, all_lines, groupings, words_of
from cardprint.kinds.patience.typed.lists import table_and_stock, untitled, which_is_stock
from cardprint.kinds.patience.typed.misfits import misfit, nearest_table, other_rule
from cardprint.kinds.patience.typed.pack import faults
from cardprint.kinds.patience.typed.remarks import Remark, remark_in
from cardprint.kinds.patience.typed.spelling import Typed

DEALING_ORDER = "dealing-order"
MOST_FAULTS_SHOWN = 3
# A deal that is further than this from having every card up to its highest is no whole deal of any size.
MOST_CARDS_ASTRAY = 2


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
        name, (table, stock) = DEALING_ORDER, table_and_stock(lines, arrangements)
    for remark in remarks:
        if remark.of_stock and not remark.playable_first:
            named = fit or any(line.label.part is Part.STOCK for line in untitled(lines, arrangements))
            if remark.playable_first is None or not (named and stock):
                raise CardprintError(
                    f"{quoted(remark.text)} leaves the order of the cards in doubt. "
                    "Type them in the order in which they are dealt, and take that remark out."
                )
            return Reading(name, _cards([*table, *reversed(stock)], arrangements))
    return Reading(name, _cards([*table, *stock], arrangements))


def read_list(text: str, arrangements: Arrangements) -> Cards:
    """The whole pack in the order typed, where it stands for no table."""
    return _cards(words_of(_card_lines(text, arrangements)), arrangements)


def apparent_top(text: str, arrangements: Arrangements) -> int | None:
    """The highest rank typed, if the cards are, but for a slip or two, all those up to it."""
    lines = [line for line in all_lines(text, replace(arrangements, top=KING)) if line.has_cards]
    ranks = [word.card.rank for word in words_of(lines) if word.card]
    top = max(ranks, default=ACE)
    astray = abs(len(ranks) - ranks.count(ACE) - len(Suit) * (top - 1))
    return top if astray <= MOST_CARDS_ASTRAY else None


def _card_lines(text: str, arrangements: Arrangements) -> Lines:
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
    # With cards missing, a short line that looked like a heading is more likely a slip.
    lines = [line for line in typed if line.has_cards or _may_be_slip(line.words, bool(line.label.text))]
    found = faults(words_of(lines), arrangements)
    more = len(found) - MOST_FAULTS_SHOWN
    message = " ".join(found[:MOST_FAULTS_SHOWN]) + (f" There are {more} more." if more > 1 else "")
    near = nearest_table(lines, arrangements)
    if near and len(wrong := near.wrong_lengths) == 1 and "(line" not in message:
        message += f" Line {wrong[0][0].number} should have {wrong[0][1]}, and has {len(wrong[0][0])}."
    raise CardprintError(message)


def _may_be_slip(words: Sequence[Typed], labelled: bool) -> bool:
    return len(words) <= 2 and all(word.card or len(word.text) <= 3 + labelled for word in words)


def _table(lines: Lines, arrangements: Arrangements, remarks: Sequence[Remark]) -> Fit | None:
    """The arrangement that the lines have, or None if they resemble no table."""
    for grouping in groupings(lines, arrangements):
        exact = [
            fit
            for table in (arrangements, *arrangements.rivals)
            for fit in fits(grouping, table)
            if fit.has_right_lengths and not fit.wrong_labels
        ]
        if not exact:
            continue
        # Every pyramid starts with a smaller one, so the biggest counts unless a break says otherwise.
        best = max(exact, key=lambda fit: (fit.is_set_apart, fit.arrangements.table_size))
        own = [fit for fit in exact if fit.arrangements is arrangements]
        if best.arrangements is arrangements:
            return _chosen([fit for fit in own if fit.is_set_apart == best.is_set_apart], remarks)
        near = nearest_table(grouping, arrangements)
        if (
            own
            or best.is_set_apart
            or best.arrangements.table_size > arrangements.table_size
            or not _is_slip(near)
        ):
            raise other_rule(best, next(iter(own), None), arrangements)
    for grouping in groupings(lines, arrangements):
        if near := nearest_table(grouping, arrangements):
            raise CardprintError(misfit(near))
    return None


def _is_slip(near: Fit | None) -> bool:
    return near is not None and all(abs(len(line) - length) == 1 for line, length in near.wrong_lengths)


def _chosen(exact: Sequence[Fit], remarks: Sequence[Remark]) -> Fit:
    """Of the arrangements with the right lengths, the first that brackets and remarks allow."""
    first, part = exact[0], exact[0].arrangement.part
    if first.arrangement.needs_label and not first.is_labelled:
        raise CardprintError(
            f"{len(first.table)} lines of {len(first.table[0])} could be {part}s, or just a list. "
            f'If they are {part}s, put "{part.title()}s:" above them; if not, give each row one line.'
        )
    if len({fit.stock_first for fit in exact}) > 1:
        raise which_is_stock(first.arrangements)
    if not (marked := [fit for fit in exact if not fit.wrong_marks]):
        line = min((fit.wrong_marks for fit in exact), key=len)[0]
        raise CardprintError(
            f"The brackets or marks on line {line.number} don't fit a {part}, which has one card face up, "
            "at the same end as in the others. Put brackets round just the face-down cards."
        )
    if first.arrangement.face_up_first is None:
        return marked[0]
    is_marked = any(has_marks(line.words) for line in first.table)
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
