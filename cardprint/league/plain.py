"""The sheets that a club keeps by hand: final totals, tallies of wins, and the patience log."""

import logging
from pathlib import Path

from cardprint.core.errors import quoted, together
from cardprint.core.options import HouseRules
from cardprint.core.reading import name_of
from cardprint.games import AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.league.ledger import Ledger
from cardprint.league.patience_log import read_log
from cardprint.league.tallies import read_tallies
from cardprint.league.totals import read_totals
from cardprint.scores.results import Evening
from cardprint.scores.spreadsheets import Row

log = logging.getLogger("cardprint")


def read_evenings(
    game: AnyGame, rules: HouseRules, path: Path, sheets: dict[str, list[Row]]
) -> list[Evening] | None:
    """None if the file is no such sheet. Raises CardprintError with every fault in it, a line each."""
    file, filled = name_of(path), {title: rows for title, rows in sheets.items() if rows}
    ledgers: list[Ledger] = []
    passed_over: list[str] = []
    for title, rows in filled.items():
        ledger = Ledger(f"{file}, sheet {quoted(title)}" if len(filled) > 1 else file)
        if not isinstance(game, TableGame):
            is_read = read_log(game, rows, ledger)
        elif game.scorecard is None:
            is_read = read_tallies(game, rules, rows, ledger)
        else:
            is_read = read_totals(game, rules, rows, ledger)
        if is_read:
            ledgers.append(ledger)
        else:
            passed_over.append(ledger.place)
    if not ledgers:
        return None
    evenings = [evening for ledger in ledgers for evening in ledger.evenings()]
    if faults := [fault for ledger in ledgers for fault in ledger.faults]:
        raise together(faults)
    for place in passed_over:
        log.warning("%s: set aside. If it holds games, save it as a file of its own.", place)
    for ledger in ledgers:
        ledger.warn()
    return evenings
