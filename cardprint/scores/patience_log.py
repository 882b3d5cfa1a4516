"""The club log of a patience: a row for each person's try at a deal, or a grid of members by deals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import PurePath
from typing import NamedTuple

from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.games import AnyGame, game_of
from cardprint.kinds.table.scorecard import LOST, WON, read_number
from cardprint.scores import words
from cardprint.scores.dates import WEEKDAY, is_date
from cardprint.scores.ledger import SUMS, Headed, Ledger, is_summary, nights, or_above, sections
from cardprint.scores.scorebook import Result
from cardprint.scores.spreadsheets import Cell, Row
from cardprint.scores.subjects import claim_in

NAME = words.any_of(rf"{words.PLAYER.pattern}|members?|who")
DEAL = words.any_of(r"(deal|code|game)s?( ?\W*(date|code|no|number)\b.*)?")
RESULT = words.any_of(r"(won|win|solved|result|out)( ?\W*(y|yes|lost|loss)\b.*)?")
WINS = words.any_of(r"(total |deals )?(wins|won|solved)")
# In a tally any mark is a win. In a log, a cross is yes to some people and no to others.
CROSSES, TICKS = {"x", "×"}, {"✓", "✔", "✅", "☑"}
YES = {*WON, *TICKS, "true", "solved", "yep", "yeah"} - {*CROSSES, "✗"}
NO = {*LOST, "false", "lose", "loss", "nope", "not", "stuck", "gave up", "✗", "✘", "❌"}
AWAY = {"abs", "absent", "away", "n/a", "dnp"}
MARKS = YES | NO | CROSSES | AWAY
LIKE_A_CODE = re.compile(r"(?=.*\d)\w{3,5}-\w{3,5}-\w{3,5}(-\w+)?|\d(?=.*[a-z])\w{11,}", re.IGNORECASE)
REGISTER = re.compile(r"attendance|register\b|\bpresent\b", re.IGNORECASE)
STRAY = {"marks": "It says who won and lost", "other": "It is something else, and is set aside"}
ROWS = 18


class Try(NamedTuple):
    """`spot` is its row or column. Two deals that have one name and no code differ in their `series`."""

    name: Cell
    deal: Cell
    night: Cell
    mark: Cell
    spot: int | str
    series: int | str


def empty_log(names: Sequence[str], more_columns: Sequence[str]) -> list[list[object]]:
    head: list[object] = ["Name", "Deal (date or code)", "Won?", *more_columns]
    repeated = [*names] * max(1, ROWS // len(names)) if names else [""] * ROWS
    rows: list[list[object]] = [[name, *[""] * (len(head) - 1)] for name in repeated]
    return [head, *rows]


def read_log(game: AnyGame, rows: list[Row], ledger: Ledger) -> bool:
    """Enter each deal in the ledger, with 1 for a win and 0 for a loss. False if the rows are no log."""
    lists, left = sections(rows, _heads_a_list), min((row.filled[0].column for row in rows), default=0)
    widest = next((row for row in rows if len(row.filled) > 2), None)
    found = lists or sections(rows, partial(_heads_a_grid, left)) or sections(rows, lambda row: row is widest)
    night_of = nights(rows, found)
    tries = [one for part in found for one in (_listed if lists else _gridded)(part, night_of, ledger)]
    # A register of who came looks just like a grid.
    titles = (row.texts[0] for row in rows if found and row.number <= found[0].head.number)
    is_a_register = not lists and any(
        map(REGISTER.search, (PurePath(ledger.file).name, ledger.sheet, *titles))
    )
    if is_a_register or not any(_word(one.mark.text) for one in tries):
        return bool(lists or [*ledger.faults])
    if not lists and not ledger.are_wins(rows, found[0].head):
        return any(ledger.faults)
    days, _ = ledger.days([one.deal for one in tries])
    by_deal: dict[object, list[Try]] = {}
    for one in tries:
        # "Deal 1" is another deal each night, but a code or a date is always the same one.
        key = days.get(one.deal.text) or (identity(one.deal.text), one.night.text)
        by_deal.setdefault(_code(one.deal.text) or (key, one.series), []).append(one)
    deals = [_without_spares(own) for own in by_deal.values() if not ledger.is_left_out(own[0].spot)]
    outcomes = _outcomes([one for deal in deals for one in deal], ledger)
    for deal in deals:
        _enter(game, deal, outcomes, ledger)
    ledger.tell("log", len(ledger.games), "deal")
    return True


def _heads_a_list(row: Row) -> bool:
    has_deals = sum(map(_names_a_deal, row.texts)) > 1
    return not has_deals and all(any(map(heading.fullmatch, row.texts)) for heading in (NAME, RESULT))


def _heads_a_grid(left: int, row: Row) -> bool:
    corner, *tops = row.texts
    is_keyed = any(word.fullmatch(corner) for word in (NAME, DEAL, words.NIGHT))
    is_bare = row.filled[0].column > left and not any(_word(text) in MARKS for text in tops)
    return bool(tops) and (is_keyed or is_bare)


def _names_a_deal(text: str) -> bool:
    return (any(map(str.isdigit, text)) and not NAME.match(text)) or bool(WEEKDAY.fullmatch(text.lower()))


def _word(mark: str) -> str:
    word = {0: "no", 1: "yes", None: mark}.get(read_number(mark), mark)
    return word.lower().strip(".!\ufe0f -–—")


@lru_cache(maxsize=4096)
def _code(text: str) -> DealCode | None:
    with suppress(CardprintError):
        return read_code(text)
    return None


def _listed(part: Headed, night_of: dict[int, Cell], ledger: Ledger) -> Iterator[Try]:
    names, deals, marks = (part.column(heading) for heading in (NAME, DEAL, RESULT))
    if part.head.texts.count(part.head.at(marks).text) > 1:
        ledger.refuse(part.head.number, "there are two columns of results. Put one list below the other.")
    if deals < 0 and any((read_number(row.at(marks).text) or 0) > 1 for row in part.body):
        ledger.doubt(part.head.number, "set aside, as this table counts wins and names no deals.")
        return
    for row in (row for row in part.body if row.at(names).text and _word(row.at(marks).text) in MARKS):
        ledger.player(row.number, row.at(names).text)
    deal, seen = Cell(0, 0, ""), Counter[tuple[str, str]]()
    for row in part.body:
        name, mark, night = row.at(names), row.at(marks), night_of[row.number]
        # A new date ends the deal above.
        deal = or_above(row.at(deals), deal if deal.row >= night.row else night)
        is_try = mark.text or (name.text and (len(row.filled) > 1 or ledger.is_like_a_name(name.text)))
        if is_summary(row) or words.is_known(name.text) or not is_try:
            continue
        series = seen[night.text, identity(name.text)]
        seen[night.text, identity(name.text)] += deals < 0 and bool(mark.text)
        if series and mark.text:
            cause = f"{name.text} is on row {row.number} again, and there is no column of deals."
            readings = {"deal": "Each such row is a new deal", "retry": "Only the first try of a day counts"}
            series *= ledger.ask("again", cause, readings) != "retry"
        yield Try(name, deal, night, mark, row.number, series if mark.text else 0)


def _gridded(part: Headed, night_of: dict[int, Cell], ledger: Ledger) -> Iterator[Try]:
    """Each cell of a grid, whichever way round it is. One side of it must name deals."""
    head, keys = part.head, (part.column(heading) for heading in (NAME, DEAL, words.NIGHT))
    rows = [row for row in part.body if not is_summary(row)]
    left = min(row.filled[0].column for row in (head, *rows) if len(row.filled) > 1)
    side = next((column for column in keys if column >= 0), left)
    used = sorted({cell.column for row in (head, *rows) for cell in row.filled if cell.column > side})
    tops = [top for top in map(head.at, used) if not _is_aside(top.text)]
    labels = [row.at(side).text for row in rows if len(row.filled) > 1 and row.at(side).text]
    is_down = 2 * sum(map(_names_a_deal, labels)) <= len(labels) and any(
        _names_a_deal(top.text) for top in tops
    )
    if not (is_down or any(map(_names_a_deal, labels)) or side == part.column(DEAL)):
        return
    dealt = [top for top in tops if not is_down or not top.text or _names_a_deal(top.text)]
    written = [word for row in rows for top in dealt if (word := _word(row.at(top.column).text))]
    if 2 * sum(word in MARKS for word in written) <= len(written):
        return
    for top in [top for top in tops if top not in dealt]:
        cause = f"the column {quoted(top.text)} has marks, but names no deal."
        own = {_word(row.at(top.column).text) for row in rows} - {""}
        if not own or own - MARKS or ledger.ask(f"column {top.text}", cause, STRAY) != "marks":
            tops.remove(top)
    is_label = ledger.is_like_a_name if is_down else _names_a_deal
    rows = [row for row in rows if len(row.filled) > 1 or is_label(row.at(side).text)]
    while tops and _is_stray("column", tops[-1], [[row.at(t.column) for row in rows] for t in tops], ledger):
        tops.pop()
    grid = [[row.at(top.column) for top in tops] for row in rows]
    while grid and _is_stray("row", rows[len(grid) - 1].at(side), grid, ledger):
        grid.pop()
    for row, marks in zip(rows, grid, strict=False):
        for top, mark in zip(tops, marks, strict=True):
            name, deal = (row.at(side), top) if is_down else (top, row.at(side))
            spot = f"row {head.number} column {top.column + 1}" if is_down else row.number
            yield Try(name, deal, night_of[row.number], mark, spot, spot)
        wins, crosses = (sum(_word(mark.text) in kind for mark in marks) for kind in (YES, CROSSES))
        if (claim := read_number(row.at(part.column(WINS)).text)) not in (None, wins, wins + crosses):
            ledger.refuse(row.number, f"the wins are given as {claim}, but the marks come to {wins}.")


def _is_aside(top: str) -> bool:
    is_sum = any(word.fullmatch(top) for word in (WINS, SUMS, words.SUMMARY))
    return is_sum or words.is_known(top) or bool(words.NIGHT.fullmatch(top))


def _is_stray(what: str, label: Cell, lines: list[list[Cell]], ledger: Ledger) -> bool:
    """Whether the last of a grid's lines holds sums or notes, and not marks."""
    *others, own = ([cell.text for cell in line] for line in lines)
    filled, numbers = [text for text in own if _word(text)], [read_number(text) or 0 for text in own]
    if not others or not filled or any(read_number(t) is None and _word(t) in MARKS for t in filled):
        return False
    has_figures = any(read_number(text) is not None for line in others for text in line)
    is_odd = not has_figures or any(_word(text) not in MARKS for text in filled)
    is_sum = numbers == [sum(_word(text) in YES for text in across) for across in zip(*others, strict=True)]
    if ledger.is_member(label.text) or is_date(label.text) or not (is_odd or (is_sum and len(own) > 3)):
        return False
    cause = f"the last {what}, {quoted(label.text)}, is not like the others."
    return (is_sum and is_odd) or ledger.ask(f"{what} {label.text}".strip(), cause, STRAY) != "marks"


def _without_spares(tries: list[Try]) -> list[Try]:
    """An empty log has the names several times over, and the last of them are never used."""
    firsts = {identity(one.name.text): one for one in reversed(tries)}
    firsts.pop("", None)
    return [one for one in tries if _word(one.mark.text) or one is firsts.get(identity(one.name.text))]


def _outcomes(tries: list[Try], ledger: Ledger) -> dict[str, bool | None]:
    """Whether each word is a win on this sheet, or None if it is no try."""
    outcomes: dict[str, bool | None] = {word: None if word in AWAY else word in YES for word in MARKS}
    first = {_word(one.mark.text): one for one in reversed(tries)}
    crosses = [first[word] for word in first if word in CROSSES]
    if crosses and not (first.keys() & TICKS and not first.keys() & NO):
        name, mark = crosses[0].name.text, crosses[0].mark
        cause = f"for {name}, {quoted(mark.text)} on row {mark.row} could be won or lost."
        is_win = (
            ledger.ask("cross", cause, {"win": "A cross is a win", "loss": "A cross is a loss"}) != "loss"
        )
        outcomes |= dict.fromkeys(CROSSES, is_win)
    # Whoever writes their losses down doesn't leave one blank.
    has_losses = any(outcomes.get(word) is False for word in first)
    if "" in first and not has_losses:
        blanks = sum(not _word(one.mark.text) for one in tries)
        cause = f"no loss is written down, and {first[''].name.text} has a blank on row {first[''].mark.row}."
        readings = {"loss": f"Blanks are losses: {blanks} in all", "untried": "Blanks are deals not tried"}
        ledger.ask("blank", cause, readings)
    return {**outcomes, "": False if ledger.answers.get("blank") == "loss" else None}


def _enter(game: AnyGame, tries: list[Try], outcomes: dict[str, bool | None], ledger: Ledger) -> None:
    """Count each player's first try at one deal."""
    firsts: dict[str, Try] = {}
    for one in tries:
        word, row, refuse = _word(one.mark.text), one.mark.row, partial(ledger.refuse, game=tries[0].spot)
        if not one.name.text:
            refuse(row, "there is a result here, but no name. Write it in.")
        elif word not in outcomes:
            refuse(
                row, f"for {one.name.text}, {quoted(one.mark.text)} could be won or lost. Write yes or no."
            )
        elif outcomes[word] is not None:
            player = ledger.player(one.name.row, one.name.text)
            first = firsts.setdefault(player, one).mark.row
            if firsts[player] is not one and one.deal.row <= first and "again" not in ledger.answers:
                refuse(row, f"{player} is also on row {first}, and no new deal is named. Write it in.")
            elif firsts[player] is not one:
                ledger.doubt(row, f"{player} has this deal on row {first} too. Only that first try counts.")
        elif not word and "blank" not in ledger.answers:
            ledger.doubt(row, "a blank was not counted, as losses are written down on this sheet.")
    if not firsts:
        return
    _, deal, night, _, spot, _ = tries[0]
    if (claim := claim_in(deal.text, game)) and claim.is_plain and game.name not in claim.games:
        ledger.doubt(deal.row, f"{quoted(deal.text)} names another game, and was passed over.")
        return
    try:
        is_code = _code(deal.text) or (LIKE_A_CODE.fullmatch(deal.text) and not is_date(deal.text))
        code = read_code(deal.text) if is_code else None
        if code and (owner := game_of(code)) not in (game, game.puzzle):
            ledger.refuse(deal.row, f"{code} is a deal of {owner.name}. Keep a log for each game.", spot)
    except CardprintError as error:
        ledger.refuse(deal.row, error.problem, spot)
        return
    totals = {player: int(bool(outcomes[_word(one.mark.text)])) for player, one in firsts.items()}
    winners, codes = tuple(filter(totals.get, totals)), (str(code),) if code else ()
    night = night if night.text else deal._replace(text=str(code or deal.text))
    ledger.enter(night, spot, Result(ledger.source(spot), totals, winners, set_deals=codes))
