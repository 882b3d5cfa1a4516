"""Finding the tables in a worksheet, one for each game, among its titles and notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cardprint.core.errors import CardprintError
from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.spreadsheets import Cell, Row

MOST_ROUNDS, MOST_CELLS = 500, 100_000
TOO_LONG = f"It has over {MOST_ROUNDS} rounds. Save each game as a file of its own."


@dataclass
class Table:
    """`head` has no row, one, or the players' names above their columns' titles."""

    titles: list[Row]
    head: list[Row]
    body: list[Row]
    may_carry_on: bool = False  # it has the same heading as the table before, and nothing says "new game"
    repeats: list[Row] = field(default_factory=list)  # the heading again, further down

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in (*self.titles, *self.head, *self.body, *self.repeats) for cell in row.filled]

    def columns(self) -> list[int]:
        used = sorted({cell.column for row in (*self.head, *self.body) for cell in row.filled})
        if len(used) * len(self.body) > MOST_CELLS:
            raise CardprintError(TOO_LONG)
        return used

    def headed(self, *headings: words.Words) -> list[int]:
        cells = (cell for row in self.head for cell in row.filled)
        return sorted({cell.column for cell in cells if any(word.fullmatch(cell.text) for word in headings)})


def is_score(text: str, card: Scorecard) -> bool:
    return read_number(text) is not None or Cell(0, 0, text).is_broken or card.understands(text)


def names_the_steps(labels: list[str], card: Scorecard) -> bool:
    found = (any(column.lower() in label.lower() for label in labels) for column in card.columns)
    return bool(card.columns) and all(found)


def find_tables(rows: list[Row], card: Scorecard) -> list[Table]:
    """Every row is in one of the tables, unless there are none."""
    tables: list[Table] = []
    waiting: list[Row] = []
    for row, below in pairwise([*rows, Row(0, [])]):
        last = tables[-1] if tables else None
        if not _holds_scores(row, below, waiting, last, card):
            waiting.append(row)
            continue
        if head := _head(waiting, last):
            above = [other for other in waiting if other.number < head[0].number]
            while last and above and len(above[0].filled) > 1 and _adjoins(last, above[0]):
                last.body.append(above.pop(0))
            table = Table(above, head, [*(other for other in waiting if other.number > head[-1].number), row])
            table.may_carry_on = last is not None and _carries_on(last, table)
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
    return [game for table in tables for part in _by_game_column(table, card) for game in _by_numbering(part)]


def joined(tables: list[Table]) -> Table:
    """The tables as one game, whose heading was written again on each page."""
    first, *others = tables
    return Table(
        [row for table in tables for row in table.titles],
        first.head,
        [row for table in tables for row in table.body],
        repeats=[row for table in others for row in table.head],
    )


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
    scores = [is_score(text, card) for text in texts]
    numbers = sum(read_number(text) is not None for text in texts)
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
    is_label = words.round_number(row.texts[0]) is not None or _is_total(row)
    return len(scores) > 1 and not any(scores[::2]) and not is_label


def _is_keyed(row: Row) -> bool:
    """A heading for certain, even if the rest of it is numbers."""
    texts = row.texts
    keys = [text for text in texts if words.ROUND.fullmatch(text) or words.PLAYER.fullmatch(text)]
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
    columns = table.headed(words.ROUND)
    return words.round_number(row.at(columns[-1]).text) if columns else None


def _carries_on(last: Table, table: Table) -> bool:
    if not last.head or not _says_the_same(last.head[0], table.head[0]):
        return False
    if (number := _number(table, table.body[0])) is not None:
        return number > 1
    return not table.titles and _adjoins(last, table.head[0]) and not _is_total(last.body[-1])


def _by_game_column(table: Table, card: Scorecard) -> list[Table]:
    """A column that numbers the games or the tables, unless it is all that numbers the rounds."""
    columns, names = table.headed(words.GAME), table.headed(words.PLAYER)[:1]
    has_hands = bool(names) and any(map(words.round_number, table.head[0].texts))
    if has_hands:
        # The hands run along the top, so the rounds down the side are whole games.
        columns = table.headed(words.GAME, words.ROUND)
        columns = [c for c in columns if not names_the_steps([row.at(c).text for row in table.body], card)]
    elif not names and table.headed(words.ROUND):
        # The same players may move to another table in the course of a game.
        columns = [column for column in columns if column in table.headed(words.ROUND)]
    if not columns:
        return [table]
    games: dict[tuple[str, ...], list[Row]] = {}
    key = ("",) * len(columns)
    for row in table.body:
        if not _is_total(row):
            key = tuple(row.at(column).text or above for column, above in zip(columns, key, strict=True))
        games.setdefault(key, []).append(row)
    bodies, rounds = list(games.values()), table.headed(words.ROUND)
    if rounds and set(rounds) <= set(columns) and not has_hands:
        is_game = [_has_several_rounds(rows, names) for rows in bodies[:-1]]
        return _parts(table, bodies) if all(is_game) else [table]
    return _parts(table, bodies)


def _has_several_rounds(rows: list[Row], names: list[int]) -> bool:
    scored = (row for row in rows if not _is_total(row) and any(map(str.isdigit, "".join(row.texts))))
    turns = [[identity(row.at(column).text) for column in names] for row in scored]
    return bool(turns) and turns.count(turns[0]) > 1


def _by_numbering(table: Table) -> list[Table]:
    """A new game begins where the rounds go back to 1, and on to 2."""
    columns, names = table.headed(words.ROUND)[-1:], table.headed(words.PLAYER)[:1]
    numbers = [words.round_number(row.at(column).text) for row in table.body for column in columns]
    numbered = [(place, number) for place, number in enumerate(numbers) if number is not None]
    changes = [now for before, now in pairwise([(0, None), *numbered]) if before[1] != now[1]]
    starts = [0]
    for (place, number), (_, following) in pairwise([*changes[1:], (0, 0)]):
        if number == 1 and (following == 2 or _is_total(table.body[place - 1])):
            starts.append(place)
    # A file that is sorted by player goes back to 1 for each of them.
    firsts = [identity(table.body[place].at(column).text) for place in starts for column in names]
    if firsts and len(set(firsts)) == len(firsts):
        return [table]
    return _parts(table, [table.body[start:end] for start, end in pairwise([*starts, len(table.body)])])


def _parts(table: Table, bodies: list[list[Row]]) -> list[Table]:
    return [replace(table, body=bodies[0]), *(Table([], table.head, body) for body in bodies[1:])]


def runs(tables: list[Table]) -> Iterator[list[Table]]:
    """The tables that may be one game, together."""
    starts = [place for place, table in enumerate(tables) if not table.may_carry_on]
    return (tables[start:end] for start, end in pairwise([*starts, len(tables)]))
