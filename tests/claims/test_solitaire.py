"""Solitaire's pages say nothing false, and the checks would notice if they did."""

import re
from dataclasses import replace
from functools import cache

import pytest

from cardprint import api
from cardprint.core.cards import Card, Suit
from tests.claims import CARD, CARDS, solitaire, solitaire_puzzles

# Each of these once printed what is beside it.
ONCE_WRONG = {
    "R3F5-K343-8ARW": "3♦ may still need 4♠",
    "R37Y-YAHF-A6JX": "2♦ may still need 3♠",
    "R3AD-X8W5-TJ7T": "Work towards that by laying a red 10 on J♠",
    "R3KR-5RFA-WRA7": "once 5♣, 6♥, 5♣ and 6♣ have gone",
    "R38W-H98F-WRM4": "9♦ hides nothing, and can go onto a black 10 from the stock",
    "R35K-RXP7-T2DC": "Watch for a black Queen for J♥",
}


@cache
def explained(code):
    return api.explain(api.reprint([code], jobs=1), jobs=1)[0]


@pytest.mark.parametrize(
    ("code", "words"), [("R3T8-RC9T-JTX6", "From the stock take only"), ("R3DK-DYWE-DPT2", "clear the stock")]
)
def test_plans_for_the_stock_are_true(code, words):
    assert words in " ".join(explained(code).text.split())
    assert list(solitaire.faults_in(explained(code))) == []


@pytest.mark.parametrize(("code", "wrong"), ONCE_WRONG.items())
def test_every_sentence_is_true(code, wrong):
    assert list(solitaire.faults_in(explained(code))) == []
    assert wrong not in " ".join(explained(code).text.split())


@pytest.mark.parametrize("rules", [{"take-back": True}, {"draw": 1, "passes": 3}])
def test_a_win_from_a_search_is_told_truly(rules):
    (record,) = api.deal("solitaire", seed="claims", level="any", rules=rules, jobs=1)
    assert record.moves
    assert list(solitaire.faults(record)) == []


def test_a_card_to_pass_over_is_shown_and_not_also_called_needed():
    text = " ".join(explained("R3F5-K343-8ARW").text.split())
    assert "Pass over a black 4: no stack is waiting for one" in text
    assert "Leave 4♠." in text
    assert "need 4♠" not in text


def with_a_wrong_card(text):
    """The text with each of its cards in turn changed for one of the other colour."""
    for found in re.finditer(CARD, text):
        rank, suit = CARDS[found[0]]
        other = Card(rank, Suit.CLUBS if suit.is_red else Suit.HEARTS)
        yield text[: found.start()] + other.label + text[found.end() :]


def test_a_wrong_card_anywhere_in_a_plan_is_caught():
    right = explained("R3F5-K343-8ARW")
    for place, plan in enumerate(right.plans):
        for text in with_a_wrong_card(plan.text):
            plans = (replace(plan, text=text), *right.plans[place + 1 :])
            assert any(solitaire.faults_in(replace(right, plans=plans))), text


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("up\N{NO-BREAK SPACE}7♣", "up 7♠"),
        ("Turn once; you see K♣", "Turn twice; you see K♣"),
        ("9♥ and its stack onto", "9♥ onto"),
        ("A♥ goes up", "A♥ from the waste goes up"),
    ],
)
def test_a_wrong_step_is_caught(right, wrong):
    told = explained("R3F5-K343-8ARW")
    assert right in told.text
    assert any(solitaire.faults_in(replace(told, text=told.text.replace(right, wrong))))


def test_a_puzzle_says_when_its_stuck_card_is_still_face_down(monkeypatch):
    (record,) = api.reprint(["T9DR-XHW8-R4WE"])
    assert list(solitaire_puzzles.faults(record)) == []
    say = solitaire_puzzles.voice(record)

    def as_before(words, **facts):
        return say(words, **facts).replace("By the time it is turned up, ", "")

    monkeypatch.setattr(solitaire_puzzles, "voice", lambda _: as_before)
    assert any(solitaire_puzzles.faults(record))
