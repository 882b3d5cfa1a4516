from pathlib import Path

import pytest

from cardprint.deals.survey import share
from tests.pdfs import check_pages, page_texts


def test_the_interval_is_wilsons():
    assert (share(81, 263).low, share(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_survey_adds_up_and_is_the_same_for_any_number_of_jobs(cardprint):
    one, two = (cardprint(f"survey pyramid --count 100 --json --jobs {jobs}").objects[0] for jobs in (1, 2))
    assert one == two
    assert one["winnable"]["count"] + one["unwinnable"]["count"] == 100
    assert one["winnable"]["low"] < 0.28 < one["winnable"]["high"]
    assert 0 < one["players"]["beginner"]["count"] < one["winnable"]["count"]


@pytest.mark.parametrize(
    ("options", "large_print"),
    [("pyramid --rule rows=5", ""), ("montana --rule reshuffles=3", "--large-print")],
)
def test_the_chart_is_one_page_and_compares_with_the_usual_rules(cardprint, options, large_print):
    result = cardprint(f"survey {options} --count 2 {large_print}")
    assert "your house rules" in result.out and "the usual rules" in result.out
    (chart,) = Path("output").iterdir()
    check_pages(chart, large_print=bool(large_print))
    (text,) = page_texts(chart)
    assert "House rules:" in text and "=" not in text and "Can be won" in text


def test_the_chart_says_when_the_expert_sat_out_some_shuffles(cardprint, monkeypatch):
    monkeypatch.setattr("cardprint.deals.survey.MOST_FOR_SLOW_PLAYERS", 2)
    cardprint("survey solitaire --count 3 --rule draw=1 --rule passes=3 --rule take-back=yes --large-print")
    (chart,) = Path("output").iterdir()
    check_pages(chart, large_print=True)
    (text,) = page_texts(chart)
    assert "played the first 2 shuffles" in " ".join(text.split())


def test_a_table_game_is_refused(cardprint):
    assert "one player" in cardprint("survey hearts").err
