"""The ways in which a table may be laid out, going by where its names are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import checked_names, identity
from cardprint.core.problems import Problem, Setting
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.across import Across, Strip
from cardprint.scores.grid import NOTHING, Grid, Remark, Round, Share, parts_titled
from cardprint.scores.spreadsheets import Cell
from cardprint.scores.tables import Table, is_score, names_the_steps


def grids_of(table: Table, card: Scorecard, names: tuple[str, ...]) -> list[Grid]:
    """Each way of sorting a table's cells by round and player, the plainest first."""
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
        is_counted |= any(map(card.titles_a_mark, after)) and len(after) == 1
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


def row_a_turn(head: Strip, body: list[Strip], who: int, card: Scorecard, names: Sequence[str]) -> Grid:
    """A row for each player's round, with the name in column `who`; or for each round's winner alone."""
    label = _round_column(head, body, who)
    others = [column for column in range(len(head)) if column not in (who, label)]
    own = [column for column in others if _may_hold_scores(head[column].text, body, column, card)]
    parts = parts_titled([head[column].text for column in own], card)
    spare = [c for c in others if c not in own] + [own[place] for place in parts.spare(len(own))]
    only_winners = bool(words.WINNER.fullmatch(head[who].text))
    layout = "a row for each round's winner" if only_winners else "a row for each player's round"
    grid = Grid(layout, (), headings=list(head), shapes=("scores",) if only_winners else parts.shapes)
    seats = {identity(name): name for name in names if only_winners}
    rounds: dict[int, Round] = {}
    totals: dict[int, Round] = {}  # by the round that they follow
    unlisted: dict[str, Problem] = {}
    number = 0
    for row in body:
        name, mark = row[who], NOTHING if label is None else row[label]
        share, key = parts.share([row[column] for column in own]), identity(name.text)
        total = next((cell for cell in (mark, name) if words.TOTAL.fullmatch(cell.text)), None)
        is_empty = not any(cell.text for cell in share.cells)
        if is_empty and (total or not name.text or (not _number(mark.text) and mark.text)):
            grid.set_aside(f"row {name.row}", row)
            continue
        if names and name.text and not total and key not in map(identity, names):
            whose = Problem(f"the rows of {quoted(name.text)}, who is not among ", Setting("names"))
            grid.set_aside(unlisted.setdefault(name.text, whose), row)
            continue
        grid.headings += [name, mark]
        for column in spare:
            heading = head[column].text
            grid.set_aside(
                f"the column {quoted(heading)}" if heading else "a column with no name", [row[column]]
            )
        if total:
            line = totals.setdefault(max(rounds, default=0), Round(total, {}))
            if key in seats:
                line.shares[list(seats).index(key)] = share
            elif total is name or not key:
                grid.set_aside(f"the total on row {name.row}", share.cells)
            else:
                grid.faults.append(Remark(name.row, f"{quoted(name.text)} has a total, but no rounds."))
            continue
        if not key:
            grid.faults.append(Remark(name.row, "there is no player's name."))
            continue
        seats.setdefault(key, name.text)
        seat = list(seats).index(key)
        if label is None:
            number += only_winners or not rounds or seat in rounds[number].shares
        elif mark.text or not rounds:
            # A round's number is often written only on its first row.
            if (written := _number(mark.text)) is None:
                grid.faults.append(Remark(name.row, "there is no round number."))
                continue
            number = written
        line = rounds.setdefault(number, Round(mark._replace(text=str(number)), {}))
        if (first := line.shares.setdefault(seat, share)) is not share:
            fault = f"{quoted(name.text)} is in round {number} twice, also on row {first.values[0].row}."
            grid.faults.append(Remark(name.row, f"{fault} If they are two players, add an initial."))
    if missing := [name for name in names if identity(name) not in seats]:
        fault = f" has {quoted(missing[0])}, but no row has that name."
        raise CardprintError(Setting("names"), fault, parameter="names")
    grid.players = checked_names(seats.values())
    for number in sorted({*rounds, *totals}):
        grid.lines += [lines[number] for lines in (rounds, totals) if number in lines]
    for line in rounds.values() if only_winners else ():
        line.shares = {
            seat: line.shares.get(seat, Share((NOTHING._replace(text="0"),))) for seat in range(len(seats))
        }
    if only_winners and not names:
        remedy = Problem(" Give ", Setting("names"), " to list them.", kind="list-players")
        grid.doubts.append(Remark(head[who].row, Problem("anyone who won no round is missing.", remedy)))
    grid.drop_unplayed()
    return grid


def row_a_step(head: Strip, body: list[Strip], card: Scorecard, names: Sequence[str]) -> Grid | None:
    """A column a player, with each round's steps below one another, as on a stacked pad."""
    label = next((c for c in range(len(head)) if names_the_steps([row[c].text for row in body], card)), None)
    if label is None:
        return None
    numbered = [c for c in range(label + 1, len(head)) if words.round_number(head[c].text) is not None]
    if numbered and label and any(_is_name(row[label - 1].text) for row in body):
        return _band_a_player(head, body, label, numbered, card, names)
    wanted = set(map(identity, names))
    seats = [
        column
        for column, cell in enumerate(head)
        if column > label and cell.text
        if (identity(cell.text) in wanted if wanted else not words.is_known(cell.text))
    ]
    players = checked_names(head[column].text for column in seats)
    grid = Grid("a column a player, and a row for each step", players, headings=list(head))
    bands: list[dict[str, Strip]] = []
    for row in body:
        step = re.sub(r"^\w*\W*\d+\W*", "", row[label].text).lower()
        grid.headings += row[: label + 1]
        if not (card.titles_a_mark(step) or any(is_score(row[column].text, card) for column in seats)):
            grid.set_aside("the rows with no scores", row[label + 1 :])
            continue
        if not bands or step in bands[-1]:
            bands.append({})
        bands[-1][step] = row
        grid.set_aside(
            "the columns with no player", (c for n, c in enumerate(row) if n > label and n not in seats)
        )
    played = (band for band in bands if not all(map(card.titles_a_mark, band)))
    for number, band in enumerate(played, 1):
        rows, parts = list(band.values()), parts_titled(list(band), card)
        for place in parts.spare(len(rows)):
            grid.set_aside(f"the rows {quoted(list(band)[place])}", (rows[place][column] for column in seats))
        shares = {seat: parts.share([row[column] for row in rows]) for seat, column in enumerate(seats)}
        grid.lines.append(Round(rows[0][label]._replace(text=str(number)), shares))
    return grid


def _band_a_player(
    head: Strip, body: list[Strip], label: int, rounds: list[int], card: Scorecard, names: Sequence[str]
) -> Grid:
    """A column a round, and a row for each of a player's steps, with the name beside the first."""
    grid = Grid("a column a round, and a row for each player's step", (), headings=list(head))
    bands: dict[str, dict[str, Strip]] = {}
    name = ""
    for row in body:
        name, step = row[label - 1].text or name, row[label].text
        grid.headings += row[: label + 1]
        grid.set_aside(
            "the columns with no round", (row[c] for c in range(label + 1, len(row)) if c not in rounds)
        )
        if names and identity(name) not in map(identity, names):
            grid.set_aside(f"the rows of {quoted(name)}", row)
        elif not (card.titles_a_mark(step) or any(is_score(row[column].text, card) for column in rounds)):
            grid.set_aside("the rows with no scores", row[label + 1 :])
        elif not name or bands.setdefault(name, {}).setdefault(step, row) is not row:
            raise CardprintError(
                f"row {row[0].row} is nobody's. Write each name beside that player's first row."
            )
    if missing := [name for name in names if identity(name) not in map(identity, bands)]:
        raise CardprintError(
            Setting("names"), f" has {quoted(missing[0])}, but no row has that name.", parameter="names"
        )
    grid.players, grid.lines = checked_names(bands), [Round(head[column], {}) for column in rounds]
    for seat, band in enumerate(bands.values()):
        rows, parts = list(band.values()), parts_titled(list(band), card)
        for place in parts.spare(len(rows)):
            grid.set_aside(
                f"the rows {quoted(list(band)[place])}", (rows[place][column] for column in rounds)
            )
        for line, column in zip(grid.lines, rounds, strict=True):
            line.shares[seat] = parts.share([row[column] for row in rows])
    grid.drop_unplayed()
    return grid


def _number(label: str) -> int | None:
    return words.round_number(label) or read_number(re.sub(r"^\D+", "", label))


def _round_column(head: Strip, body: list[Strip], who: int) -> int | None:
    headed = [
        c
        for c, cell in enumerate(head)
        if words.ROUND.fullmatch(cell.text) or words.SHORT_ROUND.fullmatch(cell.text)
    ]
    if headed:
        return min(reversed(headed), key=lambda column: bool(words.GAME.fullmatch(head[column].text)))
    unknown = (column for column in reversed(range(who)) if not words.is_known(head[column].text))
    return next((column for column in unknown if _number(body[0][column].text) == 1), None)


def _may_hold_scores(heading: str, body: list[Strip], column: int, card: Scorecard) -> bool:
    if words.POINTS.fullmatch(heading) or words.TOTAL.fullmatch(heading):
        return True
    if card.titles_a_mark(heading) or any(title.lower() in heading.lower() for title in card.columns):
        return True
    return not words.is_known(heading) and any(is_score(row[column].text, card) for row in body)
