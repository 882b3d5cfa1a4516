"""The ways in which a table may be laid out, going by where its names are."""

from collections import Counter
from collections.abc import Iterator

from cardprint.core.errors import quoted
from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.across import Across, Strip
from cardprint.scores.grid import NOTHING, Grid
from cardprint.scores.listed import row_a_step, row_a_turn
from cardprint.scores.spreadsheets import Cell
from cardprint.scores.tables import Table, is_score


def grids_of(table: Table, card: Scorecard, names: tuple[str, ...]) -> list[Grid]:
    """The plainest first."""
    columns = table.columns()
    body = [[row.at(column) for column in columns] for row in table.body]
    blank = [Cell(table.body[0].number, column, "") for column in columns]
    head, titles, *_ = *([row.at(column) for column in columns] for row in table.head), blank, blank
    grids = list(_grids(head, titles, body, card, names))
    for grid in grids:
        grid.headings += [cell for row in table.repeats for cell in row.filled]
        for row in table.titles:
            grid.set_aside(f"{quoted(row.texts[0])} on row {row.number}", row.filled)
    return grids


def _grids(
    head: Strip, titles: Strip, body: list[Strip], card: Scorecard, names: tuple[str, ...]
) -> Iterator[Grid]:
    if stacked := row_a_step(head, body, card, names):
        yield stacked
        return
    scored = [row for row in body if any(is_score(cell.text, card) for cell in row)]
    headings = [cell.text for cell in head if cell.text]
    who = _names_column(head, scored, names)
    if who is not None:
        turns = Counter(identity(row[who].text) for row in scored if _is_name(row[who].text))
        after = [cell.text for cell in head[who + 1 :] if cell.text and not words.is_known(cell.text)]
        is_certain = bool(words.PLAYER.fullmatch(head[who].text)) or _are_rounds(after) or not headings
        is_counted = any(title.lower() in text.lower() for title in card.columns for text in after)
        has_turns = max(turns.values()) > 1 and not _are_rounds(after) and bool(headings)
        if is_counted or (headings and not after) or (has_turns and (is_certain or len(after) == 1)):
            yield row_a_turn(head, body, who, card, names)
            return
        if is_certain or (names and identity(names[0]) in turns):
            yield from _sideways(head, body, who, card, names)
            return
    if headings:
        yield from Across(head, titles, body, card, names).grids()
    if who is not None and not names and max(turns.values()) == 1:
        yield from _sideways(head, body, who, card, names)


def _is_name(text: str) -> bool:
    is_word = any(map(str.isalpha, text)) and words.round_number(text) is None
    return is_word and not words.is_known(text) and not Cell(0, 0, text).is_broken


def _is_short(text: str) -> bool:
    return text.istitle() or " " not in text


def _are_rounds(headings: list[str]) -> bool:
    return bool(headings) and words.round_number(headings[0]) == 1 and words.counts_up(headings[:2])


def _names_column(head: Strip, scored: list[Strip], names: tuple[str, ...]) -> int | None:
    """The column of the players' names, if they may be down the side and not along the top."""
    headings = [cell.text for cell in head]
    unknown = [text for text in headings if text and not words.is_known(text)]
    along_the_top = set(map(identity, headings))
    for column in sorted(range(len(head)), key=lambda column: not words.PLAYER.fullmatch(headings[column])):
        heading = headings[column]
        texts = [row[column].text for row in scored if not words.is_known(row[column].text)]
        found = [text for text in texts if _is_name(text) and identity(text) not in along_the_top]
        if words.PLAYER.fullmatch(heading):
            # Over a column of round numbers, it points at the names beside it.
            has_rounds = any(map(words.ROUND.fullmatch, headings)) and not unknown[2:]
            if found or (has_rounds and any(read_number(text) is None for text in texts)):
                return column if found else None
        elif words.WINNER.fullmatch(heading):
            if found and not unknown:
                return column
        elif len(set(found)) > 1 and len(found) == len(texts) and column < len(head) - 1:
            is_beside_names = any(_is_name(text) for text in headings[: max(0, column - 1)])
            if not is_beside_names and (not words.is_known(heading) or _are_rounds(unknown)):
                return column
    return None


def _sideways(
    head: Strip, body: list[Strip], who: int, card: Scorecard, names: tuple[str, ...]
) -> Iterator[Grid]:
    scored = [row for row in body if any(is_score(cell.text, card) for cell in row[who + 1 :])]
    if not scored:
        return
    # Somebody who never won a round may have a name and nothing else.
    rows = [
        row
        for row in body
        if any(is_score(cell.text, card) for cell in row[who + 1 :])
        or (_is_name(row[who].text) and _is_short(row[who].text) and row[who].row <= scored[-1][who].row + 1)
    ]
    kept = {row[who].row for row in rows}
    notes = [c for c in range(len(head)) if c < who or (c > who and words.ASIDE.fullmatch(head[c].text))]
    turned = [[head[c], *(row[c] for row in rows)] for c in range(who + 1, len(head)) if c not in notes]
    top = [head[who]._replace(text="Round"), *(row[who] for row in rows)]
    for grid in Across(top, [NOTHING] * len(top), turned, card, names, "row").grids():
        grid.headings += head
        for column in notes:
            grid.set_aside(f"the column {quoted(head[column].text)}", (row[column] for row in rows))
        for row in body:
            if row[who].row not in kept:
                grid.set_aside(f"row {row[0].row}", row)
        yield grid
