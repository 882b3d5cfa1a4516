"""A sheet of final totals: a row a game, and a column a player."""

import logging
from typing import Any

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Objections, is_blank
from cardprint.league.columns import ABSENT, has_figures, headed_by_names, night_column, player_columns
from cardprint.league.dates import ISO_ADVICE, is_date
from cardprint.league.ledger import Ledger, is_summary, nights
from cardprint.league.whole_games import UNCLEAR, Line, are_whole_games
from cardprint.scores import words
from cardprint.scores.results import Result
from cardprint.scores.spreadsheets import Row

log = logging.getLogger("cardprint")


def read_totals(game: TableGame[Any, Any], rules: HouseRules, rows: list[Row], ledger: Ledger) -> bool:
    """False if the rows are something else, such as the hands of one game."""
    assert game.scorecard is not None
    if not (found := headed_by_names(rows, game.scorecard)):
        return False
    columns = [night_column(part) for part in found]
    night_of = nights(rows, found, columns)
    lines: list[Line] = []
    for part, column in zip(found, columns, strict=True):
        tops = {ledger.player(top.row, top.text): top for top in player_columns(part, column, ledger)}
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
    is_last = row is next(filter(has_figures, reversed(line.section.body)), None)
    is_large = sum(totals.values()) >= sum(sum(game.totals.values()) for game in above[-2:])
    # A row with a date or a number of its own is a game, whatever it adds up to.
    if not is_labelled and (len(above) < 2 or not (is_last or is_large) or any(map(str.isdigit, line.label))):
        return True
    spans = [
        above,
        [other for other in above if other.section is line.section],
        [other for other in above if other.night.text == line.night.text],
    ]
    # One game again is a repeat, and no sum.
    spans = [span for span in spans if is_labelled or len(span) > 1]
    sums = [{name: sum(game.totals.get(name, 0) for game in span) for name in totals} for span in spans]
    due = max(sums, key=lambda due: len(due.items() & totals.items()))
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
            objections.fault(None, f"for {name}, {quoted(cell.text)} is not a whole number. {advice}")
    if not objections.faults:
        try:
            game.seats(len(totals), rules)
            game.scorecard.check_totals(list(totals.values()), rules, objections)
        except CardprintError as error:
            objections.fault(
                None, Problem(error.problem, " Give each table a row, with a total for each player.")
            )
    players = list(totals)
    for seat, fault in objections.faults:
        ledger.refuse(row, fault if seat is None else Problem(f"for {players[seat]}, ", fault))
    if objections.faults:
        return
    winners = tuple(players[seat] for seat in game.winners(rules, list(totals.values())))
    named = line.under(words.WINNER)
    if winners and identity(named) in {*map(identity, line.cells)} - {*map(identity, winners)}:
        ledger.refuse(row, f"the winner is given as {named}, but by these totals it is {winners[0]}.")
    ledger.games.append((line.night, Result(ledger.source(row), totals, winners)))
