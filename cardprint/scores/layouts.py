"""Turning a table into a grid: with a column a player, a row a player, or a row for each player's turn."""

import re
from collections import Counter
from collections.abc import Iterator

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import checked_names, identity
from cardprint.core.problems import Problem, Setting
from cardprint.kinds.table.scorecard import read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.frame import Frame, Strip, is_aside, is_counted, is_label, is_name, is_pad_word
from cardprint.scores.grid import NOTHING, Grid, Line, Match, Parts, Remark, Share, parts_titled
from cardprint.scores.ledger import or_above
from cardprint.scores.spreadsheets import Cell, Row
from cardprint.scores.tables import Table, is_score, is_verdict

ACROSS, DOWN = "a column a player", "a row a player"


def grids_of(table: Table, match: Match) -> list[list[Grid]]:
    """For each part of a table, the ways round that it may lie."""
    head, titles, *_ = *map(_strip, table.head), Strip(), Strip()
    dated = [row for row in table.titles if len(row.filled) == 1 and is_date(row.texts[0])]
    frame = Frame(head, titles, [*map(_strip, [*dated[-1:], *table.body])], match)
    parts = [[grid for grid in ways if grid.players and grid.lines] for ways in _ways(frame)]
    for grid in (grid for ways in parts for grid in ways):
        grid.says += [text for row in table.titles for text in row.texts]
        grid.aside += [f"{quoted(row.texts[0])} on row {row.number}" for row in table.titles]
        verdicts = (row for row in table.titles if is_verdict(row, match.card))
        grid.lines[-1].notes += [Remark(row.number, " ".join(row.texts)) for row in verdicts]
        for line in grid.lines:
            line.tops_a_page = line.row in table.pages
    return [ways for ways in parts if ways]


def _strip(row: Row) -> Strip:
    return Strip((cell.column, cell) for cell in row.filled)


def _ways(frame: Frame) -> Iterator[list[Grid]]:
    card = frame.match.card
    for key, texts in frame.under.items():
        if card.columns and all(any(c.lower() in text.lower() for text in texts) for c in card.columns):
            yield [_stepped(frame, key)]
            return
    if paired := _unpaired(frame):
        yield [_listed(paired, max(paired.head) - 1)]
        return
    if (who := _names_column(frame)) is None:
        yield [_across(frame)] if frame.head else []
        return
    after = [c.text for key, c in frame.head.items() if key > who and not is_pad_word(c.text)]
    after += [cell.text for cell in frame.head.values() if words.NUMBERED_ROUND.fullmatch(cell.text)]
    are_labels = bool(after) and is_label(after[0])
    is_headed = bool(words.PLAYER.fullmatch(frame.heading(who)) or words.WINNER.fullmatch(frame.heading(who)))
    turns = Counter(map(identity, filter(is_name, frame.under[who])))
    has_turns = max(turns.values(), default=0) > 1 and not are_labels
    has_titles = bool(frame.head) and (not after or any(is_counted(text, card) for text in after))
    if has_titles or (has_turns and (is_headed or len(after) < 2)):
        yield [_listed(frame, who)]
    elif is_headed or are_labels or not frame.head or len(turns.keys() & frame.match.people) > 1:
        yield from ([_down(frame, who, rows, line)] for line, rows in _tables_down(frame, who))
    elif has_turns or len({*map(identity, after)} & frame.match.people) > 1:
        yield [_across(frame)]
    else:
        yield [_across(frame), _down(frame, who, frame.body, Line(0))]


def _unpaired(frame: Frame) -> Frame | None:
    """A row for each player, if the rows have a name before each figure."""
    keys = {key for role, key in frame.keys.items() if role != "winner"}
    figures = [key for key, texts in frame.under.items() if key not in keys and any(map(read_number, texts))]
    if len(figures) < 2 or not all(is_name(t) for key in figures for t in frame.under.get(key - 1) or [""]):
        return None
    end = max(frame.under) + 1
    head = Strip((key, frame.head[key]) for key in sorted(keys))
    head |= {end + place: Cell(0, 0, text) for place, text in enumerate(("Table", "Player", "Score"))}
    body = [
        Strip({k: row[k] for k in sorted(keys) if k in row})
        | {end: row.first._replace(text=str(row.first.row)), end + 1: row[key - 1], end + 2: row[key]}
        for row in frame.scored
        for key in figures
        if key in row or key - 1 in row
    ]
    frame = Frame(head, Strip(), [*map(Strip, body)], frame.match)
    frame.keys["table"] = end
    return frame


def _names_column(frame: Frame) -> int | None:
    """The column of the players' names, if they may be down the side and not along the top."""
    headings = [cell.text for cell in frame.head.values()]
    unknown, along_the_top = [text for text in headings if not is_pad_word(text)], {*map(identity, headings)}
    for key in sorted(frame.under, key=lambda key: not words.PLAYER.fullmatch(frame.heading(key))):
        heading, texts = frame.heading(key), [text for text in frame.under[key] if not words.is_known(text)]
        found = [text for text in texts if is_name(text) and identity(text) not in along_the_top]
        if words.PLAYER.fullmatch(heading) or (words.WINNER.fullmatch(heading) and not unknown):
            if found:
                return key
        elif len(set(found)) > 1 and len(found) == len(texts) and key < max(frame.under):
            is_beside_names = any(is_name(cell.text) for k, cell in frame.head.items() if k < key - 1)
            is_free = not is_pad_word(heading) or any(map(is_label, unknown))
            if is_free and not is_beside_names and not all(is_score(t, frame.match.card) for t in texts):
                return key
    return None


def _seats(frame: Frame) -> dict[str, tuple[list[int], Parts]]:
    """The columns of each who may be a player, and what they hold."""
    card, owners, name = frame.match.card, [], ""
    title_words = "|".join([r"(?:running )?total|running|points|pts|score|called", *card.columns])
    split = re.compile(rf"({title_words})\W+(.+)|(.+?)(?:['’]s)?[\W_]+({title_words})\W*", re.IGNORECASE)
    is_split = sum(bool(split.fullmatch(cell.text)) for cell in frame.head.values()) > 1
    for key, texts in frame.under.items():
        heading, title = frame.head[key].text, frame.titles[key].text
        found = split.fullmatch(heading) if is_split and not words.is_known(heading) else None
        if key in frame.keys.values():
            name = ""
        elif found:
            owners.append((found[2] or found[3], key, found[1] or found[4]))
        elif name and (not heading or words.TOTAL.fullmatch(heading)):
            if is_counted(title, card) or any(is_score(text, card) for text in texts):
                owners += [] if words.ASIDE.fullmatch(title) else [(name, key, title or heading)]
        elif name := "" if frame.is_nobody(key) else heading:
            owners.append((name, key, title))
    # Two columns with one name and nothing to tell them apart are two players.
    checked_names(name for name, key, title in owners if not title and frame.head[key].text)
    own: dict[str, list[tuple[str, int, str]]] = {}
    for owner in owners:
        own.setdefault(identity(owner[0]), []).append(owner)
    # A total beside only one of the players is a total of them all.
    widths = [len(columns) for columns in own.values() if len(columns) > 1]
    width, seats = min(widths) if widths[1:] else 1, {}
    for columns in own.values():
        titles = [title for _, _, title in columns[:width]]
        parts = parts_titled(titles, card) if titles[1:] else Parts((0,), title=titles[0])
        seats[columns[0][0]] = [key for _, key, _ in columns[:width]], parts
    most = max((len(parts.values) for _, parts in seats.values()), default=1)
    return {name: seat for name, seat in seats.items() if len(seat[1].values) == most}


def _across(frame: Frame, layout: str = ACROSS) -> Grid:
    seats, strip = _seats(frame), "row" if layout == DOWN else "column"
    owner = {keys[place]: name for name, (keys, parts) in seats.items() for place in parts.used}
    parts = next((parts for _, parts in seats.values()), Parts((0,)))
    grid = Grid(layout, checked_names(seats), [], parts, "hand" in frame.keys)
    # A newcomer may be added after any other column, but hardly after a gap.
    settled = [
        key for key in owner if key - 1 not in frame.under or any(key in row for row in frame.scored[:1])
    ]
    grid.apart = [owner[key] for key in _outlying(sorted(owner)) if key in settled]
    keys = {key for role, key in frame.keys.items() if role != "table"}
    spare = [key for key in frame.under if key not in owner and key not in keys]
    grid.aside += [f"the {strip} {quoted(frame.heading(key))}" for key in spare if frame.heading(key)]
    grid.says += [frame.heading(key) for key in frame.under if key < min(owner, default=0)]
    nameless = {key for key in spare if not frame.heading(key) and not frame.match.names}
    sums = [key for key in spare if any(w.fullmatch(frame.heading(key)) for w in (words.FINAL, words.POINTS))]
    claims: list[tuple[Line, Cell]] = []
    for row in frame.body if seats else ():
        if _is_remark(frame, row, owner):
            frame.note(row, grid.lines, grid)
            continue
        line = frame.line(row)
        line.beside = frame.beside(row, owner)
        line.column = row.first.column + 1 if layout == DOWN else 0
        if line.is_sum and row[min(owner)].text == line.label:
            # With no column for labels, the word "Total" may push the totals one cell along.
            push = max(owner) + 1 in row
            row = Strip((key - push, cell) for key, cell in row.items() if cell.text != line.label)
        for name in {owner[key]: None for key in row if key in owner}:
            columns, own = seats[name]
            line.shares[name] = own.share([row[key] for key in columns])
        for cell in (row[key] for key in nameless.intersection(row) if read_number(row[key].text)):
            fault = f"there is no name for the {cell.text} in column {cell.column + 1}. Write one in."
            line.faults.append(Remark(cell.row, fault))
        claims += [(line, row[key]) for key in sums[:1] if key in row and not line.is_sum]
        grid.lines.append(line)
    wrong = [(line, cell) for line, cell in claims if read_number(cell.text) != sum(line.figures.values())]
    for line, cell in wrong if 2 * len(wrong) < len(claims) else ():
        fault = f"the scores come to {sum(line.figures.values())}, but their sum is given as {cell.text}."
        line.faults += [] if line.is_blank else [Remark(cell.row, fault)]
    return grid


def _outlying(keys: list[int]) -> list[int]:
    """The columns in runs that are shorter than the longest."""
    runs = Counter(key - place for place, key in enumerate(keys))
    return [key for place, key in enumerate(keys) if runs[key - place] < max(runs.values())]


def _is_remark(frame: Frame, row: Strip, owner: dict[int, str]) -> bool:
    texts = [cell.text for key, cell in row.items() if key in owner]
    label = row.first.text if next(iter(row)) not in owner else ""
    if is_aside(row) and (label or not is_score(row.first.text, frame.match.card)):
        return True
    if any(is_score(text, frame.match.card) for text in texts) or row.first.is_broken:
        return False
    if words.round_number(label) is not None:
        return False
    names = {identity(name) for name in owner.values()}
    is_about_players = all(identity(text) in names or words.is_known(text) for text in texts)
    is_sentence = len(texts) < len(owner) and any(" " in text for text in texts)
    is_below = not frame.scored or row.first.row > frame.scored[-1].first.row + 1
    return bool(label) or is_about_players or is_sentence or is_below or is_date(row.first.text)


def _turned(frame: Frame, who: int, rows: list[Strip], names: Strip, titles: Strip) -> Frame:
    """The columns after `who` as strips, under these names."""
    columns = {
        key: Strip({0: frame.head[key]} if key in frame.head else {}) for key in frame.under if key > who
    }
    for row in rows:
        for key in columns.keys() & row.keys():
            columns[key][row.first.row] = row[key]
    return Frame(names, titles, [column for column in columns.values() if column], frame.match)


def _tables_down(frame: Frame, who: int) -> Iterator[tuple[Line, list[Strip]]]:
    """The rows of each table, where columns before the names number the tables or the nights."""
    shared = {
        key for key, texts in frame.under.items() if key < who and len(set(texts)) < len(frame.scored) - 1
    }
    frame.keys = {role: key for role, key in frame.keys.items() if key in shared}
    tables: dict[tuple[str, ...], tuple[Line, list[Strip]]] = {}
    label = ""
    for row in frame.body:
        if len(row) == 1 and is_date(row.first.text):
            frame.above["night"] = row.first
            continue
        line = frame.line(row)
        label = label if line.is_sum else line.label or label
        tables.setdefault((line.night.text, line.game, line.table, label), (line, []))[1].append(row)
    return iter(tables.values())


def _down(frame: Frame, who: int, body: list[Strip], first: Line) -> Grid:
    card, last = frame.match.card, frame.scored[-1].first.row
    # Somebody who never won a round may have a name and nothing else.
    rows: list[Strip] = []
    notes: list[Strip] = []
    for row in body:
        name = row[who].text
        is_short = is_name(name) and (name.istitle() or " " not in name) and row.first.row <= last + 1
        is_player = is_short or any(key > who and is_score(cell.text, card) for key, cell in row.items())
        is_note = words.VERDICT.fullmatch(" ".join(cell.text for cell in row.values())) and len(row) < 3
        (
            rows if (is_player or len(row) > 2 or words.NOTES.fullmatch(name)) and not is_note else notes
        ).append(row)
    names = Strip((row.first.row, row[who]) for row in rows if who in row)
    turned = _turned(frame, who, rows, names, Strip())
    turned.above["night"] = first.night
    grid = _across(turned, DOWN)
    grid.says.append(frame.heading(who))
    for row in notes:
        frame.note(row, grid.lines, grid)
    return grid


def _stepped(frame: Frame, steps: int) -> Grid:
    """A pad with a row for each step of the sum, under the players' names or beside them."""
    card = frame.match.card
    rows = [
        row
        for row in frame.body
        if card.titles_a_mark(row[steps].text)
        or any(k > steps and is_score(c.text, card) for k, c in row.items())
    ]
    if any(is_label(cell.text) for key, cell in frame.head.items() if key > steps):
        names, seen, name = Strip(), set(), NOTHING
        for row in rows:
            names[row.first.row] = name = or_above(row[steps - 1], name)
            if not name.text or (name.text, row[steps].text) in seen:
                advice = "Write each name beside that player's first row."
                raise CardprintError(f"row {row.first.row} is nobody's. {advice}")
            seen.add((name.text, row[steps].text))
        titles = Strip((row.first.row, row[steps]) for row in rows)
        return _across(_turned(frame, steps, rows, names, titles), DOWN)
    bands: list[dict[str, Strip]] = []
    for row in rows:
        step = re.sub(r"^\w*\W*\d+\W*", "", row[steps].text).lower()
        if not bands or step in bands[-1]:
            bands.append({})
        bands[-1][step] = row
    order = dict.fromkeys(step for band in bands for step in band)
    places = list(enumerate((key, step) for key in frame.head if key > steps for step in order))
    head = Strip((place, frame.head[key]) for place, (key, _) in places)
    titles = Strip((place, NOTHING._replace(text=step)) for place, (_, step) in places)
    body = [
        Strip((place, band[step][key]) for place, (key, step) in places if key in band.get(step, ()))
        for band in bands
    ]
    return _across(Frame(head, titles, [row for row in body if row], frame.match), "a row for each step")


def _listed(frame: Frame, who: int) -> Grid:
    """A row for each player's turn, with the name in column `who`; or for each round's winner alone."""
    card, only_winners = frame.match.card, bool(words.WINNER.fullmatch(frame.heading(who)))
    frame.keys = {role: key for role, key in frame.keys.items() if key != who}
    rest = [key for key in frame.under if key != who and key not in frame.keys.values()]
    counts = [key for key in rest if key < who and frame.under[key][:1] == ["1"] and not frame.is_nobody(key)]
    if counts and not frame.keys.keys() & {"hand", "round"}:
        frame.keys["round"] = rest.pop(rest.index(counts[-1]))
    own = [key for key in rest if _may_hold_scores(frame, key)]
    parts = parts_titled([frame.heading(key) for key in own], card)
    layout = "a row for each round's winner" if only_winners else "a row for each player's round"
    grid = Grid(layout, (), [], parts._replace(title="Won") if only_winners else parts, is_listed=True)
    grid.has_hands = "hand" in frame.keys or only_winners
    used = {own[place] for place in parts.used}
    grid.aside += [f"the column {quoted(frame.heading(key))}" for key in rest if key not in used]
    players = dict(frame.match.names) if only_winners else {}
    is_numbered = bool(frame.keys.keys() & {"hand", "round"})
    is_by_player = len({identity(text) for text in frame.under[who][:2]}) == 1 and not only_winners
    lines: dict[tuple[object, ...], Line] = {}
    starts, above = 0, Line(0)
    for row in frame.body:
        share, name = parts.share([row[key] for key in own]), row[who].text
        if is_aside(row) or not (any(cell.text for cell in share.cells) or (name and len(row) > 1)):
            if words.round_number(row.first.text) is None:
                frame.note(row, grid.lines, grid)
            continue
        line = frame.line(row)
        if line.is_sum and name in ("", line.label):
            continue
        if not line.label and is_numbered:
            line.label = above.label  # it is often written only on a round's first row
        name = players.setdefault(identity(name), name) if name else ""
        key = (line.night.text, line.game, line.table, line.label if line.number is None else line.number)
        is_again = name in lines.get((starts, *key), line).shares
        goes_back = line.number == 1 and (above.number or 0) > 1 and key[1:3] == (above.game, above.table)
        is_apart = line.row > above.row + 1 and not is_numbered and not line.tag
        is_next = (is_again or only_winners) and (line.is_sum or not is_numbered)
        starts += is_apart or is_next or (goes_back and (is_again or not is_by_player))
        above = above if line.is_sum else line
        if (whole := lines.setdefault((starts, *key), line)) is line:
            grid.lines.append(line)
        whole.beside += frame.beside(row, {who, *used})
        if not name:
            whole.faults.append(Remark(line.row, "there is no player's name."))
        elif (first := whole.shares.setdefault(name, share)) is not share:
            fault = f"{quoted(name)} is in this round twice, also on row {first.values[0].row}."
            whole.faults.append(Remark(line.row, f"{fault} If they are two players, add an initial."))
    grid.players = checked_names(players.values())
    for line in grid.lines if only_winners else ():
        line.shares = {name: line.shares.get(name, Share((Cell(line.row, 0, "0"),))) for name in grid.players}
    if only_winners and not frame.match.names:
        remedy = Problem(" Give ", Setting("names"), " to list them.", kind="list-players")
        doubt = Problem("anyone who won no round is missing.", remedy)
        grid.doubts.append(Remark(frame.head[who].row, doubt))
    return grid


def _may_hold_scores(frame: Frame, key: int) -> bool:
    heading, card = frame.heading(key), frame.match.card
    if words.POINTS.fullmatch(heading) or words.TOTAL.fullmatch(heading) or is_counted(heading, card):
        return True
    return not is_pad_word(heading) and any(is_score(text, card) for text in frame.under[key])
