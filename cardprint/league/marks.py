"""Counting the marks of one game on a tally, and checking them against its column of wins."""

from typing import NamedTuple

from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.kinds.table.scorecard import Objections, Tally, is_blank, read_number
from cardprint.league.ledger import Ledger
from cardprint.scores import words
from cardprint.scores.spreadsheets import Cell, Row


class Columns(NamedTuple):
    side: int
    rounds: list[Cell]
    wins: int


def wins_of(
    rows: list[Row], columns: Columns, tally: Tally, rules: HouseRules, ledger: Ledger
) -> list[int] | None:
    """Given the row of each seat. None if there is a fault."""
    marks = [[row.at(top.column).text for row in rows] for top in columns.rounds]
    while marks and all(is_blank(mark) or read_number(mark) == 0 for mark in marks[-1]):
        marks.pop()
    first, totals, shared = rows[0].number, [0] * len(rows), 0
    faults: list[tuple[int, str | Problem]] = []
    for top, cells in zip(columns.rounds, marks, strict=False):
        objections, where = Objections(), f"in round {words.round_number(top.text)},"
        entries = tally.shapes[0].score([[cell] for cell in cells], rules, objections)
        totals = [total + entry.score for total, entry in zip(totals, entries, strict=True)]
        for seat, fault in objections.faults:
            row = rows[seat or 0]
            who = "" if seat is None else f" for {row.at(columns.side).text},"
            faults.append((row.number, Problem(f"{where}{who} ", fault)))
        for doubt in objections.doubts:
            ledger.doubt(first, f"{where} {doubt}")
        shared += bool(objections.doubts)
    if shared > 1 and 2 * shared > len(marks):
        advice = "If these are two tables, leave an empty row between them."
        faults.append((first, f"most of these rounds have several winners. {advice}"))
    for seat, row in enumerate(rows if not faults else ()):
        name, text = row.at(columns.side).text, row.at(columns.wins).text
        claim = read_number(text)
        if is_blank(text) or (marks and text.startswith("=")):
            continue
        if claim is None or claim < 0:
            faults.append((row.number, f"for {name}, {quoted(text)} is not a number of wins."))
        elif not marks:
            totals[seat] = claim
        elif claim != totals[seat]:
            fault = f"the wins for {name} are given as {claim}, but the marks come to {totals[seat]}."
            faults.append((row.number, fault))
    for number, fault in faults:
        ledger.refuse(number, fault)
    return None if faults else totals
