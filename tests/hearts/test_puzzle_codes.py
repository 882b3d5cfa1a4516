"""A puzzle's code means what it meant in the release that printed it."""

import json
from dataclasses import replace
from functools import cache

import pytest

from cardprint.core.codes import read_code
from cardprint.games.hearts import techniques
from cardprint.games.hearts.puzzles import ideas
from cardprint.games.hearts.puzzles.recipes import RECIPES
from cardprint.kinds.puzzle import STORED, Ending
from tests.hearts.test_sheets import HEARTS, SAY
from tests.release import holds, stored

PUZZLE, PINNED = HEARTS.puzzle, stored("35987f8/puzzles-hearts.jsonl")


@cache
def studied(code):
    return PUZZLE.study(read_code(code))


def meaning(record):
    question = PUZZLE.question(record, SAY)
    choices = [str(choice.facts["card"]) for choice in question.choices]
    assert choices[question.answer] == record.answer
    return json.loads(record.to_json()) | {"choices": choices}


def test_every_released_recipe_is_pinned():
    assert {read_code(then["code"]).recipe for then in PINNED} == set(RECIPES)


def test_a_stored_ending_has_its_own_choices_and_names_a_technique_that_is_taught(monkeypatch):
    then = next(then for then in PINNED if (then["technique"], then["level"]) == ("count-a-suit", "hard"))
    code = read_code(then["code"])
    monkeypatch.setattr(
        PUZZLE, "endings", [Ending("0", "get-off-lead", "44", "0", f"{code.recipe} {code.number}")]
    )
    now = meaning(PUZZLE.study(replace(code, recipe=STORED)))
    assert (now["hands"], now["technique"]) == (then["hands"], "get-off-lead")
    assert set(now["choices"]) != set(then["choices"])
    assert PUZZLE.check_claims(studied(then["code"]))


@pytest.mark.parametrize("then", PINNED, ids=lambda then: then["code"])
def test_a_code_gives_the_same_position_choices_and_answer(then):
    assert holds(meaning(studied(then["code"])), then)


def test_reordering_extending_or_retuning_the_techniques_changes_no_code(monkeypatch):
    class Newcomer(techniques.Duck):
        name = "newcomer"

    monkeypatch.setattr(ideas, "TECHNIQUES", (Newcomer(), *reversed(techniques.TECHNIQUES)))
    monkeypatch.setattr(techniques, "SHORT_SUIT", 0)
    assert not PUZZLE.levels(Newcomer(), PUZZLE.house_rules({}))
    for then in (then for then in PINNED if then["level"] == "gentle"):
        assert holds(meaning(PUZZLE.study(read_code(then["code"]))), then)
