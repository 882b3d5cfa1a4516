"""Deciding a Montana position: beams find the wins, and searches that leave nothing out prove the losses.

A node is one position whose moves were tried.
"""

from dataclasses import replace

from cardprint.core.records import Verdict
from cardprint.core.rules import replay
from cardprint.games.montana.kernels.beam import WIDEST, Sweep, memory_for
from cardprint.games.montana.kernels.exhaust import BYTES_PER_POSITION, MOST_POSITIONS, explore, new_tree
from cardprint.games.montana.kernels.packed import RESHUFFLE, notation, pack, pack_orders
from cardprint.games.montana.kernels.pruning import BYTES_PER_ENTRY, MOST_ENTRIES, first_deal_verdict
from cardprint.games.montana.rules import MontanaRules, Position, Reshuffle
from cardprint.search.budget import Budget, Claim, Finding

# Each round tries a proof with room for so many positions, and then a beam so wide. One wide beam wins more
# than two of half its width, so the widths grow fast. Far more deals are won than lost, so until a beam has
# taken most of a second, proofs get little time.
ROUNDS = ((250, 64), (2000, 250), (0, 1200), (16_000, 7000), (MOST_ENTRIES, WIDEST))
# A win that needs a reshuffle is accepted once a beam this wide has found none without.
PATIENT_WIDTH = 7000
POSITIONS_PER_WIDTH = 8
FIRST_CAPACITY = 1024
CAPACITY_GROWTH = 8

UNKNOWN = Finding(Verdict.UNKNOWN)


def solve(rules: MontanaRules, position: Position, budget: Budget) -> Finding:
    """Look for a win, without a reshuffle if possible. Gives up when the budget or the memory runs out."""
    if rules.is_won(position):
        return Finding(Verdict.WINNABLE)
    first_deal, outlook, best = replace(position, orders=()), Verdict.UNKNOWN, UNKNOWN
    for entries, width in ROUNDS:
        if outlook is Verdict.UNKNOWN and entries:
            with Claim(budget, entries * BYTES_PER_ENTRY):
                outlook = first_deal_verdict(pack(rules, first_deal), entries, budget)
        if outlook is not Verdict.UNWINNABLE:
            if moves := _sweep_deals(rules, first_deal, width, budget):
                return Finding(Verdict.WINNABLE, moves)
        elif not position.orders:
            return Finding(Verdict.UNWINNABLE)
        elif best == UNKNOWN:
            best = _explore(rules, position, POSITIONS_PER_WIDTH * width, budget)
        if best == UNKNOWN and position.orders and (moves := _sweep_deals(rules, position, width, budget)):
            best = Finding(Verdict.WINNABLE, moves)
        if budget.exhausted or (
            best != UNKNOWN and (outlook is Verdict.UNWINNABLE or width >= PATIENT_WIDTH)
        ):
            return best
    return _explore(rules, position, MOST_POSITIONS, budget)


def prove(rules: MontanaRules, position: Position, budget: Budget) -> Finding:
    """Try every line, through the reshuffles too. A win that this finds is a shortest one."""
    capacity = FIRST_CAPACITY
    while True:
        # Starting again with a larger table repeats little work, and keeps small proofs small.
        finding = _explore(rules, position, min(capacity, MOST_POSITIONS), budget)
        if finding.verdict is not Verdict.UNKNOWN or budget.exhausted or capacity >= MOST_POSITIONS:
            return finding
        capacity *= CAPACITY_GROWTH


def _explore(rules: MontanaRules, position: Position, capacity: int, budget: Budget) -> Finding:
    if budget.exhausted:
        return UNKNOWN
    with Claim(budget, capacity * BYTES_PER_POSITION):
        return explore(new_tree(pack(rules, position), capacity), pack_orders(position), budget)


def _sweep_deals(
    rules: MontanaRules, position: Position, width: int, budget: Budget
) -> tuple[str, ...] | None:
    """A win by one beam a deal, trying every reshuffle that a beam offers.

    Those that keep most cards come first, since they are quick to decide. But they often leave no way to win.
    """
    if rules.is_won(position):
        return ()
    if budget.exhausted:
        return None
    with Claim(budget, memory_for(width)):
        sweep = Sweep(pack(rules, position), width)
        win, lines = sweep.run(budget), sweep.reshuffles()
        del sweep  # Its tables must go with the claim.
    if win:
        return notation(win)
    if Reshuffle() in rules.legal_moves(position):
        lines.append([RESHUFFLE])
    for moves in map(notation, lines):
        rest = _sweep_deals(rules, replay(rules, position, moves).end, width, budget)
        if rest is not None:
            return moves + rest
    return None
