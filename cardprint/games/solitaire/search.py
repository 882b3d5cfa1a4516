"""Deciding a Solitaire position: beams find the hard wins, and exhaustive search proves the losses.

A node is one position whose steps were tried.
"""

from cardprint.core.records import Verdict
from cardprint.games.solitaire.beam import FOR_ANY_WIN, WIDEST, sweep
from cardprint.games.solitaire.exhaust import MOST_POSITIONS, Exploration
from cardprint.games.solitaire.packed import layout_of, notation, pack
from cardprint.games.solitaire.rules import SolitaireRules, Table
from cardprint.search.budget import Budget, Finding

# A table's capacity and a beam's width. Starting afresh repeats little work, and keeps small searches small.
ROUNDS = ((2**10, 32), (2**13, 256), (2**16, 1024), (2**19, 4096), (MOST_POSITIONS, WIDEST))
# The kinder game is only a short cut, so it stops short of the largest table.
KINDER_CAPACITY = 2**21


def solve(rules: SolitaireRules, table: Table, budget: Budget) -> Finding:
    """A verdict with all cards known. Gives up when the budget or the memory runs out."""
    layout, start = layout_of(rules, table), pack(table, table)
    # A win without taking back is a win, and is far easier to find.
    stricter = layout._replace(take_back=False)
    # A loss with every card of the talon to hand is a loss, and is far easier to prove.
    kinder = None if layout.open_talon else layout._replace(open_talon=True)
    for capacity, width in ROUNDS:
        exploration = Exploration(layout, start, capacity)
        verdict = exploration.run(budget)
        if verdict is Verdict.WINNABLE:
            return Finding(verdict, notation(rules, table, exploration.steps))
        if verdict is Verdict.UNWINNABLE or budget.exhausted:
            return Finding(verdict)
        del exploration
        if kinder:
            verdict = Exploration(kinder, start, min(8 * capacity, KINDER_CAPACITY)).run(budget)
            if verdict is Verdict.UNWINNABLE:
                return Finding(verdict)
            if verdict is Verdict.WINNABLE:
                kinder = None
        if win := sweep(stricter, start[None], FOR_ANY_WIN, width, budget):
            return Finding(Verdict.WINNABLE, notation(rules, table, win.steps))
    return Finding(Verdict.UNKNOWN)
