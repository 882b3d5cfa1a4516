"""Montana with a lower top rank: the kernels against plain play, and the deals and pages that it gets."""

from collections import deque
from dataclasses import replace
from itertools import product

import pytest

from cardprint.core.records import Verdict
from cardprint.core.rules import replay, replay_win
from cardprint.games import patience_named
from cardprint.games.montana.diagram import written
from cardprint.games.montana.kernels.playout import ATTENTIVE
from cardprint.games.montana.kernels.shorten import search_again, shorten
from cardprint.games.montana.player import play
from cardprint.games.montana.search import prove, solve
from cardprint.games.montana.techniques import pupil
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

MONTANA = patience_named("montana")
TOPS = range(4, 14)


def dealt(top, number, recipe=0, **house):
    rules = MONTANA.house_rules({"top": top, **house})
    engine = MONTANA.engine(rules)
    return engine, engine.start(MONTANA.cards(recipe, number, rules, 1))


def fewest_moves(engine, start, most):
    """By plain breadth-first search: None if it is lost, and -1 if there are more than `most` positions."""
    found, queue = {start: 0}, deque([start])
    while queue and len(found) < most:
        if engine.is_won(parent := queue.popleft()):
            return found[parent]
        for move in engine.legal_moves(parent):
            if (child := engine.apply(parent, move)) not in found:
                found[child] = found[parent] + 1
                queue.append(child)
    return -1 if queue else None


@pytest.mark.parametrize(
    "house",
    [
        {"reshuffles": 0, "move_twos": False},
        {"reshuffles": 1, "move_twos": False},
        {"reshuffles": 1, "move_twos": False, "spaces": "after-run", "reshuffle_when": "any-time"},
    ],
)
def test_the_search_agrees_with_plain_search(house):
    won = []
    for top, number in product((4, 5), range(16)):
        engine, start = dealt(top, number, **house)
        if (fewest := fewest_moves(engine, start, 700)) == -1:
            continue
        won.append(fewest is not None)
        proved, solved = prove(engine, start, Budget()), solve(engine, start, Budget())
        assert proved.verdict is solved.verdict is (Verdict.WINNABLE if won[-1] else Verdict.UNWINNABLE)
        if won[-1]:
            assert len(proved.moves) == fewest
            replay_win(engine, start, proved.moves)
            replay_win(engine, start, solved.moves)
    assert any(won) and (house["reshuffles"] or not all(won))


def test_the_search_agrees_with_plain_search_when_twos_move():
    engine = MONTANA.engine(MONTANA.house_rules({"top": 4}))
    start = written("-- 3C 4C 2D", "2C 3D 4D --", "2H 3H 4H --", "2S 3S 4S --", top=4)
    assert len(prove(engine, start, Budget()).moves) == fewest_moves(engine, start, 5000) == 2


@pytest.mark.parametrize("top", TOPS[:-1])
def test_composed_deals_are_solved_and_shortened(top):
    engine, start = dealt(top, 1, recipe=7)
    start = replace(start, orders=())
    moves = solve(engine, start, Budget(nodes=400_000)).moves
    shorter = shorten(engine, start, search_again(engine, start, moves) if top < 8 else moves)
    assert len(replay_win(engine, start, shorter).moves) <= len(moves)


@pytest.mark.parametrize("spaces", ["random", "after-run"])
def test_model_players_play_legally_until_they_win_or_are_stuck(spaces):
    won = set()
    for top, number, player in product(TOPS, range(3), (ATTENTIVE, pupil())):
        engine, start = dealt(top, number, spaces=spaces, move_twos=False)
        end = replay(engine, start, play(engine, start, dice("test", number), player)).end
        assert not engine.legal_moves(end)
        won.add(engine.is_won(end))
    assert won == {True, False}
