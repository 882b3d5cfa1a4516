"""Montana with a lower top rank: the kernels against plain play, and the deals and pages that it gets."""

from collections import deque
from dataclasses import replace
from itertools import product

import pytest

from cardprint import api
from cardprint.core.errors import CardprintError, OutOfReachError
from cardprint.core.records import Verdict
from cardprint.core.rules import replay, replay_win
from cardprint.deals.checking import confirm
from cardprint.games import patience_named
from cardprint.games.montana.kernels.playout import ATTENTIVE
from cardprint.games.montana.kernels.shorten import search_again, shorten
from cardprint.games.montana.player import play
from cardprint.games.montana.rule_sheet import written
from cardprint.games.montana.search import prove, solve
from cardprint.games.montana.techniques import pupil
from cardprint.search.budget import Budget
from cardprint.search.chance import dice
from tests.pdfs import cards_in, page_texts, text_of

MONTANA = patience_named("montana")
TOPS = range(4, 14)
TYPED = "My game\n2c -- 4h 3d 5s\n5h 2d -- 3s 4c\n-- 4d 3c 2h 5d\n4s 5c 2s -- 3h"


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
    for top, number in product((4, 5), range(6)):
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


@pytest.mark.parametrize("top", [4, 7, 12])
def test_composed_deals_are_solved_and_shortened(top):
    engine, start = dealt(top, 1, recipe=7)
    start = replace(start, orders=())
    moves = solve(engine, start, Budget(nodes=400_000)).moves
    shorter = shorten(engine, start, search_again(engine, start, moves) if top < 8 else moves)
    assert len(replay_win(engine, start, shorter).moves) <= len(moves)


@pytest.mark.parametrize("spaces", ["random", "after-run"])
def test_model_players_play_legally_until_they_win_or_are_stuck(spaces):
    won = set()
    for top, number, player in product(TOPS, range(2), (ATTENTIVE, pupil())):
        engine, start = dealt(top, number, spaces=spaces, move_twos=False)
        end = replay(engine, start, play(engine, start, dice("test", number), player)).end
        assert not engine.legal_moves(end)
        won.add(engine.is_won(end))
    assert won == {True, False}


@pytest.mark.parametrize(("top", "level"), [(4, "gentle"), (7, "medium")])
@pytest.mark.usefixtures("text_only")
def test_a_small_deal_is_graded_and_printed_with_its_own_cards_alone(top, level, tmp_path):
    (record,) = api.deal("montana", seed="small", level=level, rules={"top": top})
    assert (record.level, len(record.deck)) == (level, 4 * top)
    assert confirm(record).endswith("legal and win")
    sheet, *answers = (file.path for file in api.print_deals([record], out=tmp_path)[:3])
    assert cards_in(page_texts(sheet)[-1])[-8 * top :] == [
        card for order in record.reshuffles for card in order
    ]
    assert f"from 2 to {top} in" in text_of(sheet)
    for text in map(text_of, answers):
        assert "King" not in text and max(card.rank for card in cards_in(text)) <= top


@pytest.mark.parametrize(
    ("top", "dead"), [(4, "after a 4"), (8, "after an 8"), (11, "after a Jack"), (13, "after a King")]
)
@pytest.mark.usefixtures("text_only")
def test_the_rule_sheet_names_the_top_rank(top, dead, tmp_path):
    text = text_of(api.print_rules(["montana"], rules={"top": top}, out=tmp_path)[0].path)
    assert dead in text and f"four rows of {top}" in text and "jokers" in text and "Club ruling:" in text
    assert ("King" in text) == (top == 13)


def test_a_level_out_of_reach_is_refused_with_those_in_reach():
    with pytest.raises(OutOfReachError, match=r"Choose level=.?gentle, easy, medium or hard"):
        api.deal("montana", level="expert", rules={"top": 4})


@pytest.mark.parametrize("typed", [TYPED, TYPED.replace(" ", ",").replace("--", "")])
def test_a_small_deal_can_be_typed(typed):
    (record,) = api.solve("montana", typed, rules={"top": 5})
    assert str(record.deck[:6]) == "(2C, AC, 4H, 3D, 5S, 5H)"
    assert confirm(record).endswith("legal and win")


@pytest.mark.parametrize(
    ("typed", "asked", "message"),
    [
        (TYPED, {}, "top.{1,3}5"),
        (TYPED.replace("5s", "4s"), {}, "top.{1,3}5"),
        (TYPED, {"rules": {"top": 7}}, "rows of 5, not 7"),
        (TYPED.replace("5s", "9s"), {"rules": {"top": 5}}, "9S on line 2 is above .* probably 5S"),
        (TYPED, {"code": str(MONTANA.code(0, 1, MONTANA.house_rules({})))}, "Check its code"),
    ],
)
def test_a_typed_deal_of_the_wrong_size_says_what_to_do(typed, asked, message):
    with pytest.raises(CardprintError, match=message):
        api.solve("montana", typed, **asked)
