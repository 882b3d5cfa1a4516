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
from cardprint.scores.frame import (
    Frame,
    Strip,
    is_aside,
    is_counted,
    is_name,
    is_pad_word,
    or_above,
)
from cardprint.scores.grid import Grid, Line, Match, Parts, Remark, Share, parts_titled
from cardprint.scores.spreadsheets import NOTHING, Cell, Row, is_error
from cardprint.scores.tables import Table, is_verdict
from cardprint.scores.tallies import Sides, winners_listed

ACROSS, DOWN = "a column a player", "a row a player"


def grids_of(table: Table, match: Match) -> list[list[Grid]]:
    """For each part of a table, the ways round that it may lie."""
    head, titles, *_ = *map(_strip, table.head), Strip(), Strip()
    frame = Frame(head, titles, [*map(_strip, [*table.night, *table.body])], match)
    found = ([grid] for grid in _marked(frame)) if match.has_marks else _ways(frame)
    parts = [[grid for grid in ways if grid.players and grid.lines] for ways in found]
    for grid in (grid for ways in parts for grid in ways):
        # Many games of a tally may share one heading.
        grid.row = grid.lines[0].row if match.has_marks else table.row
        grid.says += [text for row in table.titles for text in row.texts]
        grid.aside += [f"{quoted(row.texts[0])} on row {row.number}" for row in table.titles]
        verdicts = (row for row in table.titles if is_verdict(row, match) and not match.has_marks)
        grid.lines[-1].notes += [Remark(row.number, " ".join(row.texts)) for row in verdicts]
        for line in grid.lines:
            line.tops_a_page = line.row in table.pages and not (line.column or match.has_marks)
    return [ways for ways in parts if ways]


def _strip(row: Row) -> Strip:
    return Strip((cell.column, cell) for cell in row.filled)


def _ways(frame: Frame) -> Iterator[list[Grid]]:
    card, people = frame.match.card, frame.match.ledger.people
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
    after += filter(words.NUMBERED_ROUND.fullmatch, frame.head.texts)
    are_labels = bool(after) and words.is_label(after[0])
    is_headed = bool(words.PLAYER.fullmatch(frame.heading(who)) or words.WINNER.fullmatch(frame.heading(who)))
    turns = Counter(map(identity, filter(is_name, frame.under[who])))
    has_turns = max(turns.values(), default=0) > 1 and not are_labels
    has_titles = bool(frame.head) and (not after or any(is_counted(text, card) for text in after))
    if has_titles or (has_turns and (is_headed or len(after) < 2)):
        yield [_listed(frame, who)]
    elif is_headed or are_labels or not frame.head or len(turns.keys() & people) > 1:
        yield from ([grid] for grid in _each_down(frame, who))
    elif has_turns or len({*map(identity, after)} & people) > 1:
        yield [_across(frame)]
    else:
        yield [_across(frame), _down(frame, who, Line(0), *_sides(frame, who, frame.body))]


def _marked(frame: Frame) -> Iterator[Grid]:
    """A club's other lists have ticks too, so marks count only under headings that say what they are of."""
    heads, is_log = frame.head.texts, frame.match.is_log
    deals = sum(map(words.names_a_deal, heads))
    has_wins = frame.headed(words.WINS) and not frame.headed(words.NO_TALLY)
    if frame.match.lists_winners(heads):
        yield winners_listed(frame)
    elif (who := _names_column(frame)) is None:
        if frame.keys.keys() - {"winner"} and not any(map(words.is_label, heads)):
            grid = _across(frame)
            yield from [grid] if sum(not name.endswith("?") for name in grid.players) > 1 else []
    elif all(heads.count(frame.heading(key)) > 1 for key in (who, who + 1)):
        raise CardprintError("two lists stand side by side. Put one below the other.")
    elif is_log and deals < 2 and frame.headed(words.PLAYER) and _results(frame):
        yield _listed(frame, who)
    elif is_log and deals:
        yield from _each_down(frame, who)
    elif not is_log and (deals or has_wins):
        sides = Sides(frame, who)
        for line, rows in _tables_down(frame, who):
            yield from (_down(frame, who, line, *game) for game in sides.games(rows))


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
    match, along_the_top = frame.match, {*map(identity, frame.head.texts)}
    unknown = [text for text in frame.head.texts if not is_pad_word(text)]
    has_labels = any(map(words.names_a_deal if match.has_marks else words.is_label, unknown))
    headed = [key for word in (words.NAME, words.PLAYER) for key in frame.headed(word)]
    for key in (*headed, *frame.under):
        heading, texts = frame.heading(key), [text for text in frame.under[key] if not words.is_known(text)]
        found = [text for text in texts if is_name(text) and identity(text) not in along_the_top]
        if key in headed or (words.WINNER.fullmatch(heading) and not unknown):
            if found:
                return key
        # On a tally, one player may have all the marks.
        elif len(set(found)) > (not match.has_marks) and len(found) == len(texts):
            is_beside_names = any(is_name(cell.text) for k, cell in frame.head.items() if k < key - 1)
            is_free = (has_labels or not (match.has_marks or is_pad_word(heading))) and not all(
                map(words.is_night, texts)
            )
            are_scores = (any if match.has_marks else all)(map(match.is_score, texts))
            if is_free and key < max(frame.under) and not is_beside_names and not are_scores:
                return key
    return None


def _seats(frame: Frame, are_sides: bool) -> dict[str, tuple[list[int], Parts]]:
    """The columns of each who may be a player, and what they hold. Those that `are_sides` need no scores."""
    match, card, owners, name = frame.match, frame.match.card, [], ""
    title_words = "|".join([r"(?:running )?total|running|points|pts|score|called", *card.columns])
    split = re.compile(rf"({title_words})\W+(.+)|(.+?)(?:['’]s)?[\W_]+({title_words})\W*", re.IGNORECASE)
    is_split = sum(map(bool, map(split.fullmatch, frame.head.texts))) > 1
    for key, texts in frame.under.items():
        heading, title = frame.head[key].text, frame.titles[key].text
        found = split.fullmatch(heading) if is_split and not words.is_known(heading) else None
        if key in frame.keys.values():
            name = ""
        elif found:
            owners.append((found[2] or found[3], key, found[1] or found[4]))
        elif name and not match.has_marks and (not heading or words.TOTAL.fullmatch(heading)):
            if is_counted(title, card) or any(map(match.is_score, texts)):
                owners += [] if words.ASIDE.fullmatch(title) else [(name, key, title or heading)]
        elif name := "" if (is_pad_word(heading) if are_sides else frame.is_nobody(key)) else heading:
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
    match, strip = frame.match, "row" if layout == DOWN else "column"
    seats = _seats(frame, match.has_marks and layout == DOWN)
    owner = {keys[place]: name for name, (keys, parts) in seats.items() for place in parts.used}
    parts = next((parts for _, parts in seats.values()), Parts((0,)))
    grid = Grid(match, layout, parts, checked_names(seats), has_hands="hand" in frame.keys)
    # A newcomer may be added after any other column, but hardly after a gap.
    settled = [
        key for key in owner if key - 1 not in frame.under or any(key in row for row in frame.scored[:1])
    ]
    grid.apart = [owner[key] for key in _outlying(sorted(owner)) if key in settled]
    keys = {key for role, key in frame.keys.items() if role != "table"}
    spare = [key for key in frame.under if key not in owner and key not in keys]
    grid.aside += [f"the {strip} {quoted(frame.heading(key))}" for key in spare if frame.heading(key)]
    grid.says += [frame.heading(key) for key in frame.under if key < min(owner, default=0)]
    nameless = {key for key in spare if not frame.heading(key) and not match.ledger.names}
    sums = [key for key in frame.headed(words.FINAL, words.POINTS) if key in spare and not match.has_marks]
    claims: list[tuple[Line, Cell]] = []
    for row in frame.body if seats else ():
        if _is_remark(frame, row, owner):
            frame.note(row, grid)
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
        for cell in (row[key] for key in nameless.intersection(row)):
            if read_number(cell.text) or (
                match.has_marks and words.mark(cell.text) in (words.WIN, words.CROSS)
            ):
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
    texts, first = [cell.text for key, cell in row.items() if key in owner], row.first.text
    label = first if next(iter(row)) not in owner else ""
    if is_aside(first) and (label or not frame.match.is_score(first)):
        return True
    if any(map(frame.match.is_score, texts)) or is_error(first) or words.round_number(label) is not None:
        return False
    names = {identity(name) for name in owner.values()}
    is_about_players = all(identity(text) in names or words.is_known(text) for text in texts)
    is_sentence = len(texts) < len(owner) and any(" " in text for text in texts)
    is_below = not frame.scored or row.first.row > frame.scored[-1].first.row + 1
    return bool(label) or is_about_players or is_sentence or is_below or is_date(first)


def _turned(frame: Frame, who: int, rows: list[Strip], names: Strip, titles: Strip) -> Frame:
    """The columns after `who` as strips, under these names. Each begins on the first of the rows."""
    columns = {key: Strip() for key in frame.under if key > who}
    for key in columns.keys() & frame.head.keys() if rows else ():
        is_sum = frame.match.has_marks and words.WINS.fullmatch(frame.heading(key))
        columns[key][0] = Cell(rows[0].first.row, key, "Total" if is_sum else frame.heading(key))
    for row in rows:
        for key in columns.keys() & row.keys():
            columns[key][row.first.row] = row[key]
    body = [column for column in columns.values() if column.keys() - {0} or words.is_label(column[0].text)]
    turned = Frame(names, titles, body, frame.match)
    turned.keys = turned.keys or ({"round": 0} if frame.match.has_marks else {})
    return turned


def _tables_down(frame: Frame, who: int) -> Iterator[tuple[Line, list[Strip]]]:
    """The rows of each table, where columns before the names number the tables or the nights."""
    named = [row for row in frame.body if is_name(row[who].text) and len(row) > 1]
    shared = [key for key in frame.under if key < who and _is_shared([row[key].text for row in named])]
    frame.keys = {role: key for role, key in frame.keys.items() if key in shared}
    tables: dict[tuple[str, ...], tuple[Line, list[Strip]]] = {}
    label = ""
    for row in frame.body:
        if words.heads_a_night(row.texts):
            frame.above["night"] = row.first
            continue
        line = frame.line(row if len(row) > 1 else Strip())
        label = label if line.is_sum else line.label or label
        tables.setdefault((line.night.text, line.game, line.table, label), (line, []))[1].append(row)
    return iter(tables.values())


def _is_shared(texts: list[str]) -> bool:
    """Whether a column is about tables, and not about each player."""
    return len(texts) < 2 or len({*texts} - {""}) < len(texts)


def _each_down(frame: Frame, who: int) -> Iterator[Grid]:
    return (_down(frame, who, line, *_sides(frame, who, rows)) for line, rows in _tables_down(frame, who))


def _sides(frame: Frame, who: int, body: list[Strip]) -> tuple[list[Strip], list[Strip]]:
    """The rows that may be players', and the notes."""
    match, last = frame.match, frame.scored[-1].first.row
    rows: list[Strip] = []
    notes: list[Strip] = []
    for row in body:
        # Somebody who never won a round may have a name and nothing else.
        name, is_near = row[who].text, match.has_marks or row.first.row <= last + 1
        is_short = words.is_brief(name) or match.ledger.is_like_a_name(name)
        has_scores = any(key > who and match.is_score(cell.text) for key, cell in row.items())
        is_player = has_scores or (is_near and is_short and is_name(name))
        is_verdict = len(row) < 3 and words.VERDICT.fullmatch(" ".join(row.texts)) and not match.is_log
        is_row = (is_player or len(row) > 2 or words.NOTES.fullmatch(name)) and not is_verdict
        (rows if is_row else notes).append(row)
        last = max(last, row.first.row) if is_row else last
    return rows, notes


def _down(frame: Frame, who: int, first: Line, rows: list[Strip], notes: list[Strip]) -> Grid:
    names = Strip((row.first.row, row[who]) for row in rows if who in row)
    turned = _turned(frame, who, rows, names, Strip())
    turned.above["night"] = first.night
    grid = _across(turned, DOWN)
    grid.says.append(frame.heading(who))
    for row in notes:
        frame.note(row, grid)
    return grid


def _stepped(frame: Frame, steps: int) -> Grid:
    """A pad with a row for each step of the sum, under the players' names or beside them."""
    card = frame.match.card
    rows = [
        row
        for row in frame.body
        if card.titles_a_mark(row[steps].text)
        or any(k > steps and frame.match.is_score(c.text) for k, c in row.items())
    ]
    if any(words.is_label(cell.text) for key, cell in frame.head.items() if key > steps):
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
    match, only_winners = frame.match, bool(words.WINNER.fullmatch(frame.heading(who)))
    own, parts = _logged(frame) if match.is_log else _scored(frame, who)
    layout = "a row for each round's winner" if only_winners else "a row for each player's round"
    grid = Grid(match, layout, parts._replace(title="Won") if only_winners else parts, is_listed=True)
    grid.has_hands = "hand" in frame.keys or only_winners
    used = {who, *(own[place] for place in parts.used)}
    spare = (key for key in frame.under if key not in used and key not in frame.keys.values())
    grid.aside += [f"the column {quoted(frame.heading(key))}" for key in spare]
    players = dict(match.ledger.names) if only_winners else {}
    for row in frame.body:
        share, name = parts.share([row[key]._replace(row=row.first.row) for key in own]), row[who].text
        is_named = name and (len(row) > 1 or (match.is_log and match.ledger.is_like_a_name(name)))
        if is_aside(row.first.text) or not (is_named or any(cell.text for cell in share.cells)):
            if words.round_number(row.first.text) is None:
                frame.note(row, grid)
        elif not ((line := frame.line(row)).is_sum and name in ("", line.label)):
            line.shares[name and players.setdefault(identity(name), match.ledger.meet(name))] = share
            line.beside = frame.beside(row, used)
            line.faults += [] if name else [Remark(line.row, "there is no player's name.")]
            grid.lines.append(line)
    grid.players = checked_names(players.values())
    if not match.is_log:
        grid.lines = _rounds(grid.lines, bool(frame.keys.keys() & {"hand", "round"}), only_winners)
    for line in grid.lines if only_winners else ():
        line.shares = {name: line.shares.get(name, Share((Cell(line.row, 0, "0"),))) for name in grid.players}
    if only_winners and not match.ledger.names:
        remedy = Problem(" Give ", Setting("names"), " to list them.", kind="list-players")
        grid.doubts.append(
            Remark(frame.head[who].row, Problem("anyone who won no round is missing.", remedy))
        )
    return grid


def _logged(frame: Frame) -> tuple[list[int], Parts]:
    """A log's column of results. A date may name a deal, so here only the headings tell the keys."""
    deals, nights = frame.headed(words.DEAL), frame.headed(words.NIGHT)
    frame.keys = {role: keys[0] for role, keys in (("hand", deals), ("night", nights)) if keys}
    return _results(frame), Parts((0,))


def _results(frame: Frame) -> list[int]:
    """The column that says who won. Under a heading that could as well be "Paid?", that is asked."""
    marked = (key for key, texts in frame.under.items() if texts and all(map(frame.match.is_score, texts)))
    others = [key for key in marked if read_number(frame.under[key][0]) is None and frame.heading(key)]
    if (found := frame.headed(words.RESULT)) or len(others) != 1 or not frame.headed(words.DEAL, words.NIGHT):
        return found
    heading = frame.heading(others[0])
    cause = f"the column {quoted(heading)} has marks, which may not be of wins."
    return others * (frame.match.ledger.ask(f"column {heading}", cause, words.STRAY) == "marks")


def _scored(frame: Frame, who: int) -> tuple[list[int], Parts]:
    """The columns that may hold a turn's scores, and which is which."""
    card, frame.keys = frame.match.card, {role: key for role, key in frame.keys.items() if key != who}
    rest = [key for key in frame.under if key != who and key not in frame.keys.values()]
    counts = [key for key in rest if key < who and frame.under[key][:1] == ["1"] and not frame.is_nobody(key)]
    if counts and not frame.keys.keys() & {"hand", "round"}:
        frame.keys["round"] = rest.pop(rest.index(counts[-1]))
    own = [
        key
        for key in rest
        if key in frame.headed(words.POINTS, words.TOTAL)
        or is_counted(frame.heading(key), card)
        or (not is_pad_word(frame.heading(key)) and any(map(frame.match.is_score, frame.under[key])))
    ]
    return own, parts_titled([frame.heading(key) for key in own], card)


def _rounds(turns: list[Line], is_numbered: bool, only_winners: bool) -> list[Line]:
    """The turns of each round, or of each game, as one line."""
    is_by_player = len({name for turn in turns[:2] for name in turn.shares}) == 1 and not only_winners
    lines: dict[tuple[object, ...], Line] = {}
    starts, above = 0, Line(0)
    for turn in turns:
        ((name, share),) = turn.shares.items()
        if not turn.label and is_numbered:
            turn.label = above.label  # it is often written only on a round's first row
        key = (turn.night.text, turn.game, turn.table, turn.label if turn.number is None else turn.number)
        is_again = name in lines.get((starts, *key), Line(0)).shares
        goes_back = turn.number == 1 and (above.number or 0) > 1 and key[1:3] == (above.game, above.table)
        is_apart = turn.row > above.row + 1 and not is_numbered and not turn.tag
        is_next = (is_again or only_winners) and (turn.is_sum or not is_numbered)
        starts += is_apart or is_next or (goes_back and (is_again or not is_by_player))
        above = above if turn.is_sum else turn
        if (whole := lines.setdefault((starts, *key), turn)) is not turn:
            whole.absorb(turn)
        if name and (first := whole.shares.setdefault(name, share)) is not share:
            fault = f"{quoted(name)} is in this round twice, also on row {first.values[0].row}."
            whole.faults.append(Remark(turn.row, f"{fault} If they are two players, add an initial."))
        whole.shares.pop("", None)
    return [*lines.values()]
