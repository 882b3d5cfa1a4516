"""Levels that are out of reach. Here Pyramid is made to lack some, whatever its rules."""

from pathlib import Path

import pytest

from cardprint.core.errors import OutOfReachError
from cardprint.games import game_named

PYRAMID = type(game_named("pyramid"))
CLUB = 'starts = 2027-01-04\nprogramme = [{ game = "pyramid", deals = 2, level = "%s" }]'


@pytest.fixture(params=["known beforehand", "found by dealing"])
def lacking(request, dealt_once, monkeypatch):
    select = PYRAMID.select

    def lack(*levels):
        def failing(game, level, *others, **named):
            if level in levels:
                assert request.param == "found by dealing"
                raise OutOfReachError(f"No {level} deal.")
            return select(game, level, *others, **named)

        monkeypatch.setattr(PYRAMID, "select", failing)
        if request.param == "known beforehand":
            monkeypatch.setattr(PYRAMID, "reaches", lambda game, level, rules: level not in levels)

    return lack


def levels(result):
    return [record.get("level") for record in result.objects]


def test_a_week_uses_the_nearest_level_and_says_so_once(cardprint, lacking):
    lacking("easy")
    one, two = (cardprint(f"week pyramid --days 3 --json --jobs {jobs}") for jobs in (1, 2))
    assert one == two and levels(one) == ["gentle"] * 3
    (warning,) = one.err.splitlines()
    assert "gentle in place of easy" in warning


def test_only_a_named_level_is_refused(cardprint, lacking):
    lacking("gentle", "easy")
    assert levels(cardprint("deal pyramid --seed 1 --json")) == ["medium"]
    for command in ("deal", "week"):
        refusal = cardprint(f"{command} pyramid --level easy")
        assert refusal.status == 2 and "No easy" in refusal.err


def test_a_refusal_names_the_nearest_level(cardprint, monkeypatch):
    monkeypatch.setattr(PYRAMID, "reaches", lambda game, level, rules: level.step > 3)
    assert "No gentle pyramid deal" in cardprint("deal pyramid --level gentle").err


def test_with_no_level_to_be_had_the_deals_can_still_be_won(cardprint, lacking):
    lacking("gentle", "easy", "medium", "hard", "expert")
    result = cardprint("week pyramid --days 2 --json")
    assert levels(result) == [None, None] and {record["verdict"] for record in result.objects} == {"winnable"}
    assert "ungraded" in result.err and "gentle or easy" in result.err


def test_a_term_run_again_keeps_its_stand_ins_but_notices_a_changed_programme(cardprint, lacking):
    lacking("easy")
    Path("club.toml").write_text(CLUB % "easy")
    first = cardprint("term --json")
    assert levels(first) == ["gentle"] * 2 and first.err.count("gentle in place of easy") == 1
    Path("output/2027-01-04").mkdir(parents=True)
    Path("output/2027-01-04/deals.jsonl").write_text(first.out)
    again = cardprint("term --json")
    assert (again.out, again.err) == (first.out, "")
    Path("club.toml").write_text(CLUB % "medium")
    changed = cardprint("term --json")
    assert changed.out == first.out and "asks for others" in changed.err
