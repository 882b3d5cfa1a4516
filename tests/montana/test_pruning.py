"""Each way of leaving positions out, against a search that leaves none out."""

from collections import Counter
from functools import cache
from itertools import islice, product

import pytest

from benchmarks.train_montana import first_points
from cardprint.core.records import Verdict
from cardprint.core.rules import replay_win
from cardprint.games.montana.kernels.beam import POINTS, WIDEST, Sweep, memory_for
from cardprint.games.montana.kernels.exhaust import explore, new_tree
from cardprint.games.montana.kernels.packed import notation, pack, pack_orders
from cardprint.games.montana.kernels.pruning import first_deal_verdict
from cardprint.games.montana.rule_sheet import written
from cardprint.games.montana.search import solve
from cardprint.search.budget import MEMORY, Budget
from tests.montana.test_search import USUAL, endgame, montana, shuffle
from tests.montana.test_small import dealt

ROOM = 3000
either_way = pytest.mark.parametrize("twos", ["yes", "no"])


@cache
def decided(twos):
    """Small shuffles and full-size endings, each with the finding and the nodes of the plain search."""
    games = [
        dealt(top, number, reshuffles=0, move_twos=twos) for top, number in product((4, 5, 6, 7), range(45))
    ]
    games += [(montana({"move-twos": twos}), endgame(number, 0, columns=6)) for number in range(30)]
    found = []
    for rules, start in games:
        finding = explore(new_tree(pack(rules, start), ROOM), pack_orders(start), budget := Budget())
        if finding.verdict is not Verdict.UNKNOWN:
            found.append((rules, start, finding, budget.spent))
    return found


@either_way
def test_the_proof_gives_the_verdict_of_plain_search_in_fewer_nodes(twos):
    verdicts, plain, pruned = Counter(), 0, Budget()
    for rules, start, finding, nodes in decided(twos):
        assert first_deal_verdict(pack(rules, start), 2 * ROOM, pruned) is finding.verdict
        verdicts[finding.verdict] += 1
        plain += nodes
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]) >= 15
    assert pruned.spent < plain / 2


@either_way
def test_a_beam_with_room_for_everything_finds_a_shortest_win(twos):
    for rules, start, finding, _ in decided(twos)[::3]:
        if finding.moves:
            moves = notation(Sweep(pack(rules, start), 1024).run(Budget()))
            assert len(replay_win(rules, start, moves).moves) == len(finding.moves)


def test_a_deal_that_a_beam_wins_is_never_refuted():
    swept = ((start, Sweep(pack(USUAL, start), 64).run(Budget())) for start in map(shuffle, range(16)))
    won = list(islice(((start, moves) for start, moves in swept if moves), 3))
    assert len(won) == 3
    for start, moves in won:
        line = replay_win(USUAL, start, notation(moves))
        verdicts = {first_deal_verdict(pack(USUAL, at), 300, Budget()) for at in line.positions[::3]}
        assert verdicts == {Verdict.UNKNOWN, Verdict.WINNABLE}


@pytest.mark.parametrize(("twos", "verdict"), [("yes", Verdict.WINNABLE), ("no", Verdict.UNWINNABLE)])
def test_twos_can_change_rows_before_the_last_start_is_filled(twos, verdict):
    rules = montana({"top": 4, "move-twos": twos})
    start = written("2D 3C 4C --", "2C 3D 4D --", "2H 3H 4H --", "-- 3S 4S 2S", top=4)
    assert first_deal_verdict(pack(rules, start), 100, Budget()) is verdict


@pytest.mark.parametrize(("when", "spaces"), list(product(("stuck", "any-time"), ("random", "after-run"))))
def test_a_lost_first_deal_is_no_loss_while_a_reshuffle_can_save_it(when, spaces):
    saved = 0
    for number in range(20):
        rules, start = dealt(5, number, reshuffles=1, move_twos=False, reshuffle_when=when, spaces=spaces)
        plain = explore(new_tree(pack(rules, start), ROOM), pack_orders(start), Budget())
        if plain.verdict is not Verdict.UNKNOWN:
            finding = solve(rules, start, Budget())
            assert finding.verdict is plain.verdict
            saved += "reshuffle" in finding.moves
    assert saved


def test_a_full_table_refutes_nothing():
    assert first_deal_verdict(pack(USUAL, shuffle(0)), 50, Budget()) is Verdict.UNKNOWN


def test_the_widest_beam_claims_the_memory_that_it_takes():
    sweep = Sweep(pack(USUAL, shuffle(0)), WIDEST)
    arrays = (*sweep.tree.visited, *sweep.tree[1:], *sweep.desk)
    assert sum(array.nbytes for array in arrays) <= memory_for(WIDEST) <= MEMORY


def test_the_learnt_points_beat_the_rules_of_thumb():
    def wins(points):
        return sum(bool(Sweep(pack(USUAL, shuffle(n)), 32).run(Budget(), points)) for n in range(20))

    assert wins(POINTS) > 1.5 * wins(first_points())
