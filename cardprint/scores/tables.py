"""Finding the tables in a worksheet, among its titles and notes."""

from dataclasses import dataclass, field
from itertools import pairwise

from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.grid import Match
from cardprint.scores.spreadsheets import Row, is_error


@dataclass
class Table:
    """`head` has no row, one, or the players' names above their columns' titles."""

    titles: list[Row]
    head: list[Row]
    body: list[Row]
    night: list[Row]  # the last date to stand alone above it, if any
    pages: set[int] = field(default_factory=set)  # the rows above which the heading was written again

    @property
    def row(self) -> int:
        return (self.head or self.body)[0].number

    def adjoins(self, row: Row) -> bool:
        return row.number == self.body[-1].number + 1

    def goes_on_with_a_name(self, row: Row) -> bool:
        """Whether it could be a player who never scored, next under the others."""
        (cell, *others), top = row.filled, self.head[0] if self.head else row
        is_a_name = words.is_brief(cell.text) and not any(map(str.isdigit, cell.text))
        is_in_place = self.adjoins(row) and words.PLAYER.fullmatch(top.at(cell.column).text)
        return bool(is_a_name and is_in_place and not others)

    def round_of(self, row: Row) -> int | None:
        tops = [cell for top in self.head for cell in top.filled if words.ROUND.fullmatch(cell.text)]
        return words.round_number(row.at(tops[-1].column).text) if tops else None

    def is_headed_by(self, row: Row) -> bool:
        top = self.head[0].cells if self.head else []
        return len(top) == len(row.cells) and [*map(identity, top)] == [*map(identity, row.cells)]


def is_verdict(row: Row, match: Match) -> bool:
    """Whether it names a winner, as "Points won" does not."""
    text = " ".join(row.texts)
    return bool(words.VERDICT.fullmatch(text)) and not (match.card.shape_titled(text) or _is_keyed(row))


def is_unmarked(rows: list[Row]) -> bool:
    """Whether it is a tally or a log in which only the names have been written."""
    head = next((row for row in rows if row.texts[1:]), Row(0, []))
    is_ours = all(any(map(word.fullmatch, head.texts)) for word in (words.PLAYER, words.WINS))
    return is_ours and not any(row.texts[1:] for row in rows if row is not head)


def find_tables(rows: list[Row], match: Match) -> list[Table]:
    tables: list[Table] = []
    waiting: list[Row] = []  # the rows of words since the last row of scores
    head: list[Row] = []  # the heading among them
    night: list[Row] = []
    for row, below in pairwise([*rows, Row(0, [])]):
        last = tables[-1] if tables else None
        if words.heads_a_night(row.texts):
            night = [row]
        if not _holds_scores(row, below, head, waiting, last, match):
            if last and not waiting and (is_verdict(row, match) or last.goes_on_with_a_name(row)):
                last.body.append(row)
            else:
                head = _head(head, row, last, match)
                waiting.append(row)
            continue
        if head:
            above = [other for other in waiting if other.number < head[0].number]
            while last and above and len(above[0].filled) > 1 and last.adjoins(above[0]):
                last.body.append(above.pop(0))
            table = Table(
                above, head, [*(one for one in waiting if one.number > head[-1].number), row], night
            )
            if last and _carries_on(last, table):
                last.body += [*above, *table.body]
                last.pages.add(row.number)
            else:
                if last and match.has_marks:
                    last.body += above  # what looks like a title may be a player with no mark
                tables.append(table)
        elif last is None:
            tables.append(Table(waiting, [], [row], night))
        elif not match.has_marks and _starts_a_game(row, waiting, last):
            tables.append(Table(waiting, last.head, [row], night))
        else:
            last.body += [*waiting, row]
        waiting, head = [], []
    if tables:
        tables[-1].body += waiting
    return tables


def _holds_scores(
    row: Row, below: Row, head: list[Row], waiting: list[Row], last: Table | None, match: Match
) -> bool:
    texts = row.texts
    if _is_keyed(row) or (last and last.is_headed_by(row)):
        return False
    if not head and (last is None or not last.adjoins(row)):
        # Rounds numbered along the top, with nothing in the corner above the names.
        corner = below.at(row.filled[0].column - 1).text
        is_name = any(map(str.isalpha, corner)) and words.round_number(corner) is None
        if is_name and len(texts) > 1 and texts[0] == "1" and words.counts_up(texts):
            return False
    if match.has_marks:
        # Whatever stands above the names, no row of marks runs 1, 2, 3.
        tops = (head or (last.head if last else []))[:1] if texts[1:4] != ["1", "2", "3"] else []
        return any(match.holds_scores(top.texts, texts) for top in tops)
    scores = [*map(match.is_score, texts)]
    numbers = sum(read_number(text) is not None for text in texts)
    if numbers and last and not waiting:
        return True
    if last is None and not (head and (numbers or len(texts) <= len(head[-1].filled))):
        # Initials such as AS and KH look like cards.
        return numbers > 1 and not _is_caption(row, scores)
    if (last is None or waiting) and _is_caption(row, scores):
        return any(_is_keyed(top) or any(map(words.PLAYER.fullmatch, top.texts)) for top in head)
    return bool(numbers) or 2 * sum(scores) > len(texts) or any(map(is_error, texts))


def _is_caption(row: Row, scores: list[bool]) -> bool:
    """Whether a row is words and figures in turn, like "Date, 2027, Table, 3"."""
    is_label = words.round_number(row.texts[0]) is not None or _is_total(row) or is_date(row.texts[0])
    return len(scores) > 1 and not any(scores[::2]) and not is_label


def _is_keyed(row: Row) -> bool:
    """A heading for certain, even if the rest of it is numbers."""
    first, *rest = texts = row.texts
    if words.lists_winners(texts) or (rest and words.PLAYER.fullmatch(first)):
        return True
    if not rest[1:] or not (words.NIGHT.fullmatch(first) or any(map(words.is_key, texts))):
        return False
    is_numbered = any(words.PLAYER.fullmatch(one) and after == "1" for one, after in pairwise(texts))
    has_figures = any(read_number(text) is not None or words.is_night(text) for text in rest)
    return words.is_key(first) or is_numbered or not has_figures


def _head(head: list[Row], row: Row, last: Table | None, match: Match) -> list[Row]:
    """The heading so far, once another row of words has been seen."""
    texts, upper = row.texts, head[-1] if head else None
    if not texts[1:]:
        return head
    if upper and len(texts) - len(set(texts)) > 1 and row.number == upper.number + 1:
        return [upper, row]
    if _is_keyed(row) or len(set(texts)) == 1:
        return [row] if _is_keyed(row) else head
    # Under a heading for certain, a shorter row of words is a remark.
    if upper and _is_keyed(upper) and len(texts) <= len(upper.texts) and not {*upper.texts} >= {*texts}:
        return head
    if not (last and last.head) or len({*map(identity, texts)} & {*map(identity, last.head[0].texts)}) > 1:
        return [row]
    # Words in the midst of the scores are a new heading only if something sets them apart.
    is_remark = words.is_known(texts[0]) and len(texts) < len(last.head[0].texts)
    return head if is_remark or last.adjoins(row) or match.has_marks else [row]


def _starts_a_game(row: Row, titles: list[Row], last: Table) -> bool:
    is_announced = any(words.NEW_GAME.search(text) for title in titles for text in title.texts)
    return is_announced and not _is_total(row) and last.round_of(row) in (None, 1)


def _is_total(row: Row) -> bool:
    return any(map(words.TOTAL.fullmatch, row.texts))


def _carries_on(last: Table, table: Table) -> bool:
    """Whether the heading is only written again, as at the top of a page."""
    if not last.is_headed_by(table.head[0]):
        return False
    if (number := table.round_of(table.body[0])) is not None:
        return number > 1
    if words.SUMS.fullmatch(table.body[0].texts[0]):
        return True
    # A list of the players may be written out afresh for each round, under its number.
    texts, titles = table.head[0].texts, [text for row in table.titles for text in row.texts]
    if titles and all(map(words.TITLED_ROUND.fullmatch, titles)):
        return any(map(words.PLAYER.fullmatch, texts)) and not any(map(words.is_label, texts))
    return not table.titles and last.adjoins(table.head[0]) and not _is_total(last.body[-1])
