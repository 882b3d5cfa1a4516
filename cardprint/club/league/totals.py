"""A sheet of final totals: a row a game, and a column a player."""

import logging
from typing import Any

from cardprint.club.league.dates import ISO_ADVICE, is_date
from cardprint.club.league.ledger import NIGHT, Ledger, Section, is_summary, nights, sections
from cardprint.club.league.whole_games import UNCLEAR, Line, are_whole_games
from cardprint.club.names import identity
from cardprint.club.results import Result
from cardprint.club.scores import words
from cardprint.club.spreadsheets import Cell, Row
from cardprint.core.errors import CardprintError, quoted
from cardprint.core.options import HouseRules
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Objections, is_blank, read_number

ABSENT = words.any_of(r"abs(ent)?|away|n/?a|dnp|x")
OTHER = words.any_of(r"hands|rounds|players|venue|time|scorer|year|month|winners|id")
log = logging.getLogger("cardprint")


def read_totals(
    game: TableGame[Any, Any], rules: HouseRules, rows: list[Row], names: tuple[str, ...], ledger: Ledger
) -> bool:
    """False if the rows are something else, such as the hands of one game."""
    found = [part for part in sections(rows, _is_heading) if any(map(_has_figures, part.body))]
    if not found or any(_is_by_hand(part.head) for part in found):
        return False
    columns = [_night_column(part) for part in found]
    night_of = nights(rows, found, columns)
    lines: list[Line] = []
    for part, column in zip(found, columns, strict=True):
        tops = {ledger.player(top.row, top.text): top for top in _players(part, column, names, ledger)}
        for row in part.body:
            cells = {name: row.at(top.column) for name, top in tops.items()}
            line = Line(row, part, night_of[row.number], cells)
            if _is_a_game(line, lines, ledger):
                lines.append(line)
    titles = [row for row in rows if row.number < found[0].head.number]
    verdict = are_whole_games(game, rules, titles, lines)
    if verdict is None:
        # What else looked wrong may be right, if these are rounds.
        ledger.refuse_only(lines[0].row.number, UNCLEAR)
    elif verdict:
        for row in filter(lambda row: sum(map(str.isdecimal, row.texts)) > 2, titles):
            ledger.doubt(row.number, "set aside, as there are no names above it.")
        is_dated = 2 * sum(is_date(line.night.text) for line in lines) > len(lines)
        for line in lines:
            if is_dated and line.night.text and not is_date(line.night.text):
                ledger.refuse(line.night.row, f"{quoted(line.night.text)} is not a date. {ISO_ADVICE}")
            else:
                _count(game, rules, line, ledger)
        log.info("%s: read the final totals of %d game%s.", ledger.place, len(lines), "s" * (len(lines) != 1))
    return verdict is not False


def _has_figures(row: Row) -> bool:
    return sum(read_number(text) is not None for text in row.texts) > 1


def _is_heading(row: Row) -> bool:
    if len(row.filled) < 2 or any(read_number(text) is not None for text in row.texts):
        return False
    names = [cell for cell in row.filled if _is_a_name(cell.text) and not cell.is_broken]
    is_remark = is_summary(row) or is_date(row.texts[0]) or words.WINNER.fullmatch(row.texts[0])
    return len(names) > 1 and not is_remark


def _is_a_name(text: str) -> bool:
    known = words.is_known(text) or any(word.fullmatch(text) for word in (NIGHT, OTHER, words.SUMMARY))
    return not (known or is_blank(text) or is_date(text) or text.startswith("=SUM"))


def _is_by_hand(head: Row) -> bool:
    """The players are down the side, or the hands along the top or down the side."""
    return any(
        words.PLAYER.fullmatch(text) or words.HAND.fullmatch(text) or words.round_number(text) is not None
        for text in head.texts
        if not OTHER.fullmatch(text)
    )


def _night_column(part: Section) -> int:
    """One that holds dates, whatever its heading, or else one headed like "Week"."""
    for column in range(max(len(row.cells) for row in part.body)):
        texts = [row.at(column).text for row in part.body if _has_figures(row) and not is_summary(row)]
        if 2 * sum(map(is_date, texts)) > sum(map(bool, texts)):
            return column
    return part.column(NIGHT)


def _players(part: Section, night: int, names: tuple[str, ...], ledger: Ledger) -> list[Cell]:
    """The headings of the players' columns."""
    players: dict[str, Cell] = {}
    games = [row for row in part.body if _has_figures(row) and not is_summary(row)]
    for top in map(part.head.at, range(max(len(row.cells) for row in part.body))):
        texts = [text for row in games if (text := row.at(top.column).text)]
        if top.column == night or (all(read_number(text) is None for text in texts) and len(games) > 1):
            continue
        is_count = len(texts) > 1 and texts[0] == "1" and words.counts_up(texts)
        if not top.text:
            if not is_count and texts != ["1"] and any(read_number(text) is not None for text in texts):
                ledger.refuse(top.row, f"there is no name above column {top.column + 1}. Write one in.")
        elif not (identity(top.text) in map(identity, names) if names else _is_a_name(top.text)):
            if _is_a_name(top.text):
                ledger.doubt(
                    top.row, f"the column {quoted(top.text)} was set aside, as it is not in --names."
                )
        elif is_count and not names:
            advice = "Head it Game, or say with --names who the players are."
            ledger.refuse(
                top.row, f"the column {quoted(top.text)} counts up, so it may be no player's. {advice}"
            )
        elif players.setdefault(identity(top.text), top) is not top:
            ledger.refuse(top.row, f"two players are called {quoted(top.text)}. Add an initial to one.")
    return list(players.values())


def _is_a_game(line: Line, above: list[Line], ledger: Ledger) -> bool:
    """Any other row is checked if it adds up the games above, and else is set aside."""
    row, totals = line.row, line.totals
    if not totals and not any(cell.is_broken or cell.text.startswith("=") for cell in line.cells.values()):
        if len(row.filled) > 1 and any(not is_blank(cell.text) for cell in line.cells.values()):
            ledger.doubt(row.number, "set aside, as it holds no totals.")
        return False
    if words.SUMMARY.fullmatch(row.texts[0]):
        return False
    is_labelled = is_summary(row)
    # Without a label that says so, only the last row can be the sums, and not if it has a date or a number.
    is_last = row is next(filter(_has_figures, reversed(line.section.body)), None)
    if not is_labelled and (len(above) < 2 or not is_last or any(map(str.isdigit, line.label))):
        return True
    spans = (
        above,
        [other for other in above if other.section is line.section],
        [other for other in above if other.night.text == line.night.text],
    )
    sums = [{name: sum(game.totals.get(name, 0) for game in span) for name in totals} for span in spans]
    due = max(sums if is_labelled else sums[:2], key=lambda due: len(due.items() & totals.items()))
    wrong = [name for name in totals if totals[name] != due[name]]
    if not is_labelled and 2 * len(wrong) >= len(totals):
        return True
    for name in wrong:
        ledger.refuse(row.number, f"the total for {name} is {totals[name]}, but it comes to {due[name]}.")
    return False


def _count(game: TableGame[Any, Any], rules: HouseRules, line: Line, ledger: Ledger) -> None:
    assert game.scorecard is not None
    row, totals, objections = line.row.number, line.totals, Objections()
    for name, cell in line.cells.items():
        if name in totals or not cell.text or ABSENT.fullmatch(cell.text):
            continue
        if is_blank(cell.text):
            ledger.doubt(row, "a dash was read as not playing. Write 0 for a player who scored nothing.")
        else:
            advice = "Type the total, or leave the cell empty if they didn't play."
            objections.faults.append(
                (None, f"for {name}, {quoted(cell.text)} is not a whole number. {advice}")
            )
    if not objections.faults:
        try:
            game.seats(len(totals), rules)
            game.scorecard.check_totals(list(totals.values()), rules, objections)
        except CardprintError as error:
            objections.faults.append((None, f"{error} Give each table a row, with a total for each player."))
    players = list(totals)
    for seat, fault in objections.faults:
        ledger.refuse(row, fault if seat is None else f"for {players[seat]}, {fault}")
    if objections.faults:
        return
    winners = tuple(players[seat] for seat in game.winners(rules, list(totals.values())))
    named = line.under(words.WINNER)
    if winners and identity(named) in {*map(identity, line.cells)} - {*map(identity, winners)}:
        ledger.refuse(row, f"the winner is given as {named}, but by these totals it is {winners[0]}.")
    ledger.games.append((line.night, Result(ledger.source(row), totals, winners)))
