"""Deciding a Montana position: beams find the wins, and exhaustive search proves the losses.

A node is one position whose moves were tried.
"""

from dataclasses import replace

from cardprint.core.records import Verdict
from cardprint.core.rules import replay
from cardprint.games.montana.kernels.beam import BYTES_PER_WIDTH, WIDEST, sweep
from cardprint.games.montana.kernels.exhaust import BYTES_PER_POSITION, MOST_POSITIONS, Exploration
from cardprint.games.montana.kernels.packed import RESHUFFLE, notation, pack, pack_orders
from cardprint.games.montana.rules import MontanaRules, Position, Reshuffle
from cardprint.search.budget import Budget, Finding
from cardprint.search.memory import Claim

# Narrower beams win too, but by longer lines. One wide beam wins more than two of half its width,
# so the widths grow fast until a beam takes most of a second.
WIDTHS = (128, 512, 2048, 8192, 16384, 32768, WIDEST)
RESHUFFLES_TRIED = 3
# A win that needs a reshuffle is accepted once a beam this wide has found none without.
PATIENT_WIDTH = 8192
# This gives exhaustive search about a tenth of the work, since far more positions are won than proved lost.
POSITIONS_PER_WIDTH = 8
FIRST_CAPACITY = 1024
CAPACITY_GROWTH = 8

UNKNOWN = Finding(Verdict.UNKNOWN)


def solve(rules: MontanaRules, position: Position, budget: Budget) -> Finding:
    """Look for a win, without a reshuffle if possible. Gives up when the budget or the memory runs out."""
    first_deal = replace(position, orders=())
    first_deal_is_lost = False
    best = UNKNOWN
    for width in WIDTHS:
        if budget.exhausted:
            break
        capacity = POSITIONS_PER_WIDTH * width
        if not first_deal_is_lost:
            finding = _explore(rules, first_deal, capacity, budget)
            first_deal_is_lost = finding.verdict is Verdict.UNWINNABLE
            if finding.verdict is Verdict.WINNABLE or (first_deal_is_lost and not position.orders):
                return finding
        if first_deal_is_lost and best is UNKNOWN:
            finding = _explore(rules, position, capacity, budget)
            if finding.verdict is not Verdict.UNKNOWN:
                return finding
        moves = _sweep_deals(rules, position if best is UNKNOWN else first_deal, width, budget)
        if moves:
            best = Finding(Verdict.WINNABLE, moves)
        if best is not UNKNOWN and (
            "reshuffle" not in best.moves or first_deal_is_lost or width >= PATIENT_WIDTH
        ):
            return best
    return _explore(rules, position, MOST_POSITIONS, budget) if best is UNKNOWN else best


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
        return Exploration(pack(rules, position), pack_orders(position), capacity).run(budget)


def _sweep_deals(
    rules: MontanaRules, position: Position, width: int, budget: Budget
) -> tuple[str, ...] | None:
    """A win by one beam a deal, reshuffling at the few places that keep most cards."""
    if rules.is_won(position):
        return ()
    with Claim(budget, width * BYTES_PER_WIDTH):
        win, lines = sweep(pack(rules, position), width, budget)[:2]
    if win:
        return notation(win)
    if Reshuffle() in rules.legal_moves(position):
        lines.insert(0, [])
    for line in lines[::-1][:RESHUFFLES_TRIED]:
        if budget.exhausted:
            break
        moves = notation([*line, RESHUFFLE])
        rest = _sweep_deals(rules, replay(rules, position, moves).end, width, budget)
        if rest is not None:
            return moves + rest
    return None
