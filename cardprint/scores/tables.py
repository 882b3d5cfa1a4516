"""Finding the tables in a worksheet, among its titles and notes."""

from dataclasses import dataclass, field
from itertools import pairwise

from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.spreadsheets import Cell, Row


@dataclass
class Table:
    """`head` has no row, one, or the players' names above their columns' titles."""

    titles: list[Row]
    head: list[Row]
    body: list[Row]
    pages: set[int] = field(default_factory=set)  # the rows above which the heading was written again

    @property
    def row(self) -> int:
        return (self.head or self.body)[0].number


def is_score(text: str, card: Scorecard) -> bool:
    return read_number(text) is not None or Cell(0, 0, text).is_broken or card.understands(text)


def is_verdict(row: Row, card: Scorecard) -> bool:
    """Whether it names a winner, as "Points won" does not."""
    text = " ".join(row.texts)
    return bool(words.VERDICT.fullmatch(text)) and not card.shape_titled(text)


def find_tables(rows: list[Row], card: Scorecard) -> list[Table]:
    tables: list[Table] = []
    waiting: list[Row] = []
    for row, below in pairwise([*rows, Row(0, [])]):
        last = tables[-1] if tables else None
        if not _holds_scores(row, below, waiting, last, card):
            waiting.append(row)
            continue
        while last and waiting and is_verdict(waiting[0], card):
            last.body.append(waiting.pop(0))
        if head := _head(waiting, last):
            above = [other for other in waiting if other.number < head[0].number]
            while last and above and len(above[0].filled) > 1 and _adjoins(last, above[0]):
                last.body.append(above.pop(0))
            table = Table(above, head, [*(other for other in waiting if other.number > head[-1].number), row])
            if last and _carries_on(last, table):
                last.body += [*above, *table.body]
                last.pages.add(row.number)
            else:
                tables.append(table)
        elif last is None:
            tables.append(Table(waiting, [], [row]))
        elif any(map(_announces_game, waiting)) and not _is_total(row) and _number(last, row) in (None, 1):
            tables.append(Table(waiting, last.head, [row]))
        else:
            last.body += [*waiting, row]
        waiting = []
    if tables:
        tables[-1].body += waiting
    return tables


def _holds_scores(row: Row, below: Row, waiting: list[Row], last: Table | None, card: Scorecard) -> bool:
    texts = row.texts
    if _is_keyed(row) or (last and last.head and _says_the_same(row, last.head[0])):
        return False
    head = _head(waiting, last)
    if not head and (last is None or not _adjoins(last, row)):
        # Rounds numbered along the top, with nothing in the corner above the names.
        corner = below.at(row.filled[0].column - 1).text
        is_name = any(map(str.isalpha, corner)) and words.round_number(corner) is None
        if is_name and len(texts) > 1 and texts[0] == "1" and words.counts_up(texts):
            return False
    numbers = sum(read_number(text) is not None for text in texts)
    if numbers and last and not waiting:
        return True
    scores = [is_score(text, card) for text in texts]
    if last is None and not (head and (numbers or len(texts) <= len(head[-1].filled))):
        # Initials such as AS and KH look like cards.
        return numbers > 1 and not _is_caption(row, scores)
    if (last is None or waiting) and _is_caption(row, scores):
        return any(_is_keyed(top) or any(map(words.PLAYER.fullmatch, top.texts)) for top in head)
    return (
        bool(numbers) or all(scores) or 2 * sum(scores) > len(texts) or any(c.is_broken for c in row.filled)
    )


def _is_caption(row: Row, scores: list[bool]) -> bool:
    """Whether a row is words and figures in turn, like "Date, 2027, Table, 3"."""
    is_label = words.round_number(row.texts[0]) is not None or _is_total(row) or is_date(row.texts[0])
    return len(scores) > 1 and not any(scores[::2]) and not is_label


def _is_keyed(row: Row) -> bool:
    """A heading for certain, even if the rest of it is numbers."""
    texts = row.texts
    keys = [text for text in texts if words.is_key(text)]
    return len(texts) > 2 and bool(keys) and (texts[0] in keys or all(read_number(t) is None for t in texts))


def _head(waiting: list[Row], last: Table | None) -> list[Row]:
    """The heading among the rows of words above a row of scores, if there is one."""
    # The last few will do, however many lines of notes stand above.
    wide = [row for row in waiting[-6:] if len(row.filled) > 1]
    if not wide:
        return []
    head = wide[-1:]
    if len(wide) > 1:
        upper, lower = wide[-2:]
        has_titles = len(lower.texts) - len(set(lower.texts)) > 1 and lower.number == upper.number + 1
        is_remark = _is_keyed(upper) and not _is_keyed(lower) and len(lower.filled) <= len(upper.filled)
        if has_titles:
            head = [upper, lower]
        elif is_remark and not set(upper.texts) >= set(lower.texts):
            head = [upper]
    if last is None or not last.head:
        return head
    # Words in the midst of the scores are a new heading only if something sets them apart.
    is_alike = {*map(identity, head[0].texts)} & {*map(identity, last.head[0].texts)}
    is_apart = head[0] is not waiting[0] or not _adjoins(last, head[0])
    return head if len(is_alike) > 1 or _is_keyed(head[0]) or (is_apart and _spans(head[0], last)) else []


def _spans(row: Row, table: Table) -> bool:
    """Whether it could head a table. A short row such as "Winner, North" can't."""
    is_remark = words.is_known(row.texts[0]) and not words.PLAYER.fullmatch(row.texts[0])
    return not is_remark or len(row.filled) >= len(table.head[0].filled)


def _adjoins(table: Table, row: Row) -> bool:
    return row.number == table.body[-1].number + 1


def _says_the_same(one: Row, other: Row) -> bool:
    return len(one.cells) == len(other.cells) and [*map(identity, one.cells)] == [*map(identity, other.cells)]


def _announces_game(row: Row) -> bool:
    return any(map(words.NEW_GAME.search, row.texts))


def _is_total(row: Row) -> bool:
    return any(map(words.TOTAL.fullmatch, row.texts))


def _number(table: Table, row: Row) -> int | None:
    columns = [cell.column for top in table.head for cell in top.filled if words.ROUND.fullmatch(cell.text)]
    return words.round_number(row.at(columns[-1]).text) if columns else None


def _carries_on(last: Table, table: Table) -> bool:
    """Whether the heading is only written again, as at the top of a page."""
    if not last.head or not _says_the_same(last.head[0], table.head[0]):
        return False
    if (number := _number(table, table.body[0])) is not None:
        return number > 1
    return not table.titles and _adjoins(last, table.head[0]) and not _is_total(last.body[-1])
