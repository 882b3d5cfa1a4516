import json
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.cards import write_cards
from cardprint.games import game_named
from tests.pdfs import check_pages, text_of

# Every space is behind a King.
STUCK = """KC -- 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC
KD -- 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD
KH -- 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH
KS -- 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"""


def typed(text, encoding="utf-8"):
    Path("deal.txt").write_text(text, encoding=encoding)
    return "deal.txt"


@pytest.mark.parametrize("game", ["montana", "pyramid", "solitaire"])
def test_a_typed_deal_gets_a_walkthrough_that_verifies(cardprint, game):
    (dealt,) = api.deal(game, seed="solve", level="gentle")
    labels = ", ".join(card.label.lower() for card in dealt.deck)
    result = cardprint("solve", game, typed(f"The one that beat me\n{labels}", "utf-16"))
    assert "Deal 1: winnable" in result.out
    (solution,) = Path("output").glob("*.pdf")
    check_pages(solution)
    assert ("uses the hidden cards" in text_of(solution)) == (game != "montana")
    assert cardprint("verify", *Path("output").glob("*.jsonl")).status == 0


def test_montana_without_orders_is_judged_on_its_first_deal_and_says_so(cardprint):
    result = cardprint("solve montana", typed(STUCK))
    assert result.status == 0 and "unwinnable" in result.out and "first deal alone" in result.out
    assert "first deal alone" in text_of(*Path("output").glob("*.pdf"))


def test_a_stuck_position_goes_on_through_its_deals_orders(cardprint):
    (dealt,) = api.deal("montana", seed="solve")
    command = f"solve montana {typed(STUCK)} --code {dealt.code} --reshuffles-used"
    (answer,) = cardprint(f"{command} 2 --json").objects
    assert answer["verdict"] == "unwinnable"
    (answer,) = cardprint(f"{command} 0 --json --seconds 60").objects
    assert answer["moves"][0] == "reshuffle" and answer["from_code"] == dealt.code
    assert answer["reshuffles"] == [write_cards(order) for order in dealt.reshuffles]
    assert "from 0 to 2" in cardprint(f"{command} 3").err


def test_json_lines_are_answered_in_order(cardprint):
    pyramid = game_named("pyramid")
    decks = [write_cards(pyramid.cards(0, number, pyramid.house_rules({}), 1).deck) for number in range(20)]
    answers = cardprint(
        "solve pyramid --json", typed("\n".join(json.dumps({"deck": deck}) for deck in decks))
    ).objects
    assert [answer["deck"] for answer in answers] == decks
    assert {answer["verdict"] for answer in answers} == {"winnable", "unwinnable"}
    assert all(answer["seconds"] >= 0 for answer in answers)


def test_too_little_time_is_unknown_with_advice(cardprint):
    montana = game_named("montana")
    code = montana.code(0, 1, montana.house_rules({"reshuffles": 0}))
    assert "unknown. Allow more time" in cardprint(f"solve montana --code {code} --seconds 1e-9").out


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no cards"), ("7H " * 2_000_000, "5 MB"), ("7H " * 10_000, "20,000"), ('{"deck": 7}', "line 1")],
    ids=["empty", "huge", "long", "no deck"],
)
def test_what_is_no_deal_is_refused(cardprint, text, message):
    result = cardprint("solve solitaire", typed(text))
    assert result.status == 2 and message in result.err
