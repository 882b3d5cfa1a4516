"""Deciding a Solitaire position: beams find the hard wins, and exhaustive search proves the losses.

A node is one position whose steps were tried.
"""

from cardprint.core.records import Verdict
from cardprint.games.solitaire.kernels.beam import FOR_ANY_WIN, WIDEST, sweep
from cardprint.games.solitaire.kernels.exhaust import MOST_POSITIONS, Exploration
from cardprint.games.solitaire.kernels.packed import Layout, Numbers, layout_of, notation, pack
from cardprint.games.solitaire.rules import Position, SolitaireRules
from cardprint.search.budget import Budget, Finding
from cardprint.search.memory import MEMORY, Claim

# In each round, the room for positions, the room for those of the kinder game, and the beam's width.
ROUNDS = ((2**10, 2**12, 32), (2**13, 2**16, 256), (2**16, 2**18, 1024), (2**18, 2**21, 4096))
# A round's two tables and its beam take about this much for each position of the first table.
BYTES_PER_ROUND_POSITION = 640


def solve(rules: SolitaireRules, position: Position, budget: Budget) -> Finding:
    """A verdict with all cards known. Gives up when the budget or the memory runs out."""
    with Claim(budget) as claim:
        verdict, steps = _decide(layout_of(rules, position), pack(position, position), budget, claim)
    return Finding(verdict, notation(rules, position, steps))


def _decide(layout: Layout, start: Numbers, budget: Budget, claim: Claim) -> tuple[Verdict, list[int]]:
    exact = Exploration(layout, start, 1)
    # A loss with every card of the talon to hand is a loss, and is far easier to prove.
    kinder = None if layout.open_talon else Exploration(layout._replace(open_talon=True), start, 1)
    # A win without taking back is a win, and is far easier to find.
    stricter = layout._replace(take_back=False)
    for capacity, kinder_capacity, width in ROUNDS:
        claim.grow_to(capacity * BYTES_PER_ROUND_POSITION)
        exact.widen(capacity)
        if (verdict := exact.run(budget)) is not Verdict.UNKNOWN or budget.exhausted:
            return verdict, exact.steps
        if kinder:
            kinder.widen(kinder_capacity)
            if (verdict := kinder.run(budget)) is Verdict.UNWINNABLE:
                return verdict, []
            if verdict is Verdict.WINNABLE:
                kinder = None
        if win := sweep(stricter, start[None], FOR_ANY_WIN, width, budget):
            return Verdict.WINNABLE, win.steps
    # The last two searches each need all the memory.
    del kinder
    if not budget.exhausted:
        claim.grow_to(MEMORY)
        exact.widen(MOST_POSITIONS)
    if (verdict := exact.run(budget)) is not Verdict.UNKNOWN or budget.exhausted:
        return verdict, exact.steps
    del exact
    win = sweep(stricter, start[None], FOR_ANY_WIN, WIDEST, budget)
    return (Verdict.WINNABLE, win.steps) if win else (Verdict.UNKNOWN, [])
