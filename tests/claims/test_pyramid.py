"""A quick part of the sweep of 13 Pyramid's sentences, and proof that its checks can fail."""

import re
from contextlib import suppress
from functools import cache
from itertools import islice, product

import pytest

from cardprint.core.codes import read_code
from cardprint.core.errors import IllegalMoveError
from cardprint.games import game_named
from tests.claims import CARD, Scene, pyramid, pyramid_hints, scenes

PYRAMID = game_named("pyramid")
# The first four once forgot sums of three, called a taken card covered, or named one King of two.
CODES = ("M3F3-4W84-WJ72", "M3XH-EWXK-X9X9", "M33A-RFYW-EA4P", "M3J7-5YFF-JA8F", "M38D-2DYC-EA4E")
HOUSE_RULES = [
    {"rows": 3},
    {"sums": "pairs", "rows": 5},
    {"covered-pair": False},
    {"free-draw": True, "rows": 4},
]


@cache
def studied(code):
    return PYRAMID.study(read_code(code))


@pytest.mark.parametrize("code", CODES)
def test_every_sentence_about_a_chosen_deal_is_true(code):
    assert list(pyramid.faults(studied(code))) == []


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_every_sentence_about_a_searched_win_is_true(chosen):
    solved = (PYRAMID.select(None, PYRAMID.house_rules(chosen), 1, [number]) for number in range(40))
    records = list(islice((record for record in solved if record.moves), 2))
    assert len(records) == 2
    assert [fault for record in records for fault in pyramid.faults(record)] == []


def test_each_picture_shows_its_technique_under_every_house_rule():
    for choice in product([3, 7], ["any", "pairs"], [True, False], [True, False]):
        rules = PYRAMID.house_rules(dict(zip(PYRAMID.house_rules({}), choice, strict=True)))
        record = PYRAMID.cards(0, 0, rules, 1)
        for technique in (each for each in PYRAMID.techniques if each.applies(rules)):
            assert list(pyramid.picture_faults(record, technique)) == []


@pytest.mark.parametrize(
    ("code", "moves", "sentence"),
    [
        (CODES[0], (5, 6), "Taking 6♦ and 5♠ would leave J♥ with no 2 that it can reach in the pyramid."),
        (CODES[0], (5, 8), "Save 5♠ for 8♥."),
        (CODES[3], (0, 2), "Clear K♠."),
    ],
)
def test_a_misleading_sentence_is_found_out(code, moves, sentence):
    record = studied(code)
    scene = Scene(record, PYRAMID.engine(record.rules), PYRAMID.line(record), None, *moves)
    assert list(pyramid.PLANS.faults(sentence, scene)) == [f"FALSE {code} at {moves[0]}: {sentence}"]


@pytest.mark.parametrize(
    ("part", "checker"),
    [("plans", pyramid.PLANS), ("notes", pyramid.PLANS), ("hints", pyramid_hints.CHECKER)],
)
def test_a_text_with_one_card_changed_is_found_out(part, checker):
    passed, tried = [], 0
    for text, scene in scenes(studied(CODES[0]), part):
        for found in re.finditer(CARD, text):
            changed, tried = f"{text[: found.start()]}K♥{text[found.end() :]}", tried + 1
            with suppress(IllegalMoveError, AssertionError, KeyError, ValueError):
                if changed != text and not any(checker.faults(changed, scene)):
                    passed.append(changed)
    assert tried
    assert passed == []
