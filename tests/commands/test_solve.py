import json
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.cards import write_cards
from cardprint.games import game_named
from tests.pdfs import check_pages, text_of
from tests.screens import deal

CASES = Path(__file__).parent.parent / "core" / "typed_deals"
# Every space is behind a King.
STUCK = """KC -- 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC
KD -- 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD
KH -- 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH
KS -- 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"""


def typed(text, encoding="utf-8"):
    Path("deal.txt").write_text(text, encoding=encoding)
    return "deal.txt"


@pytest.mark.parametrize("game", ["montana", "pyramid", "solitaire"])
def test_a_typed_deal_gets_a_walkthrough_that_verifies(cardprint, text_only, game):
    labels = ", ".join(card.label.lower() for card in deal(game).deck)
    result = cardprint("solve", game, typed(f"The one that beat me\n{labels}", "utf-16"))
    assert "Deal 1: winnable" in result.out
    (solution,) = Path("output").glob("*.pdf")
    assert ("uses the hidden cards" in text_of(solution)) == (game != "montana")
    assert cardprint("verify", *Path("output").glob("*.jsonl")).status == 0


def test_montana_without_orders_is_judged_on_its_first_deal_and_says_so(cardprint, text_only):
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


def test_the_answer_shows_the_table_and_names_the_reading(cardprint):
    shown = cardprint("solve solitaire", CASES / "solitaire-by-columns.txt").out
    (answer,) = Path("output").glob("*.pdf")
    check_pages(answer)
    printed = " ".join(text_of(answer).split())
    assert "Deal 1: winnable" in shown and "Column 3:  [6D]  [JD]    5D" in shown
    assert "Column 3: (6♦) (J♦) 5♦" in printed and "next card first: J♠, A♥" in printed
    assert all("column by column, with the face-up card last" in text for text in (shown, printed))


@pytest.mark.parametrize(
    ("case", "verdict"), [("deck-first.txt", "winnable"), ("seven-rows.txt --rule rows=7", "unwinnable")]
)
def test_a_pyramid_gets_the_verdict_of_the_table_that_was_typed(cardprint, case, verdict):
    name, *options = case.split()
    (answer,) = cardprint("solve pyramid --json", CASES / f"pyramid-{name}", *options).objects
    assert (answer["verdict"], answer["reading"], answer["deck"][:2]) == (verdict, "rows", "5C")


def test_solvitaires_stock_is_dealt_from_its_end(cardprint):
    *columns, stock = (
        line.split(":")[1].split() for line in (CASES / "solitaire-by-columns.txt").read_text().splitlines()
    )
    piles = [[card[:-1] + card[-1].lower() for card in column[:-1]] + column[-1:] for column in columns]
    fields = {"tableau piles": piles, "stock": stock[::-1], "waste": []}
    (expected,) = api.solve("solitaire", CASES / "solitaire-by-columns.txt")
    (answer,) = api.solve("solitaire", json.dumps(fields, indent=2))
    assert answer.deck == expected.deck
    for wrong in {"stock": None}, {"waste": ["AS"]}, {"tableau piles": piles[::-1]}:
        assert cardprint("solve solitaire", typed(json.dumps(fields | wrong))).status == 2


def test_a_codes_rules_win_and_the_answer_says_so(cardprint):
    pyramid = game_named("pyramid")
    command = f"solve pyramid --json --code {pyramid.code(0, 1, pyramid.house_rules({'rows': 5}))}"
    result = cardprint(f"{command} --rule rows=7")
    assert result.objects[0]["rules"]["rows"] == 5 and "solved with rows=5, not rows=7" in result.err
    assert cardprint(command).err == cardprint(f"{command} --rule rows=5").err == ""


def test_json_lines_are_answered_in_order(cardprint):
    pyramid = game_named("pyramid")
    decks = [write_cards(pyramid.cards(0, number, pyramid.house_rules({}), 1).deck) for number in range(10)]
    answers = cardprint(
        "solve pyramid --json", typed("\n".join(json.dumps({"deck": deck}) for deck in decks))
    ).objects
    assert [answer["deck"] for answer in answers] == decks
    assert {answer["verdict"] for answer in answers} == {"winnable", "unwinnable"}
    assert all(answer["seconds"] >= 0 for answer in answers)


def test_too_little_time_is_unknown_with_advice(cardprint):
    montana = game_named("montana")
    code = montana.code(0, 1, montana.house_rules({"reshuffles": 0}))
    assert (
        "unknown. Allow more time with --seconds."
        in cardprint(f"solve montana --code {code} --seconds 1e-9").out
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no cards"), ("7H " * 2_000_000, "5 MB"), ("7H " * 10_000, "20,000"), ('{"deck": 7}', "line 1")],
    ids=["empty", "huge", "long", "no deck"],
)
def test_what_is_no_deal_is_refused(cardprint, text, message):
    result = cardprint("solve solitaire", typed(text))
    assert result.status == 2 and message in result.err
