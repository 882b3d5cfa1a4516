"""The compiled search, against other solvers and against a plain search over the rules."""

import json
from dataclasses import replace
from itertools import product
from math import inf
from pathlib import Path

import pytest

from cardprint.core.cards import read_cards
from cardprint.core.chance import Stream
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.games.pyramid.search import Outlook
from cardprint.search.budget import Budget
from tests.pyramid.plain import plain_search

PYRAMID = game_named("pyramid")
HOUSE_RULES = [
    {"sums": sums, "covered-pair": covered_pair, "free-draw": free_draw}
    for sums, covered_pair, free_draw in product(("any", "pairs"), (True, False), (True, False))
]


def test_verdicts_agree_with_other_solvers():
    for text in Path(__file__).with_name("known_deals.jsonl").read_text().splitlines():
        known = json.loads(text)
        record = Record(game="pyramid", rules=PYRAMID.house_rules({}), deck=read_cards(known["deck"]))
        assert PYRAMID.answered(record, PYRAMID.search(record, Budget())).verdict == known["verdict"]


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_wins_are_shortest_and_losses_are_real(chosen):
    for rows, deals in {3: 2, 4: 1}.items() if chosen["free-draw"] else {3: 3, 5: 4, 6: 4, 7: 3}.items():
        house_rules = PYRAMID.house_rules({**chosen, "rows": rows})
        rules = PYRAMID.engine(house_rules)
        for number in range(deals):
            record = PYRAMID.cards(0, number, house_rules, 1)
            answer = PYRAMID.answered(record, PYRAMID.search(record, Budget()))
            assert (len(answer.moves) or inf) == plain_search(rules)(rules.start(record))


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_late_positions_of_seven_rows_are_judged_rightly(chosen):
    house_rules = PYRAMID.house_rules({**chosen, "rows": 7})
    rules, stream = PYRAMID.engine(house_rules), Stream("late positions")
    records = (PYRAMID.cards(0, number, house_rules, 1) for number in range(5000))
    record = next(replace(r, moves=moves) for r in records if (moves := PYRAMID.search(r, Budget()).moves))
    outlook, fewest = Outlook(rules, record.deck), plain_search(rules)
    for position in PYRAMID.line(record).positions[-14:-1]:
        assert outlook.can_win(position)
        while moves := rules.legal_moves(position):
            position = rules.apply(position, stream.pick(moves))
            assert outlook.can_win(position) == (fewest(position) < inf)
