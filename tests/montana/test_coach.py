"""How Montana's deals are coached. What their sentences claim is checked in tests/claims."""

from copy import copy

import pytest

from benchmarks.techniques import pupil_win_rate
from cardprint.core.levels import Level
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.kinds.patience.coach import Coach
from cardprint.page.diagram import FaceUp

MONTANA = game_named("montana")
HOUSE_RULES = MONTANA.house_rules({})


def test_a_graded_deal_is_explained_and_practises_its_level(graded):
    for record in graded:
        coach = MONTANA.coach(record)
        assert coach.today.name == MONTANA.idea(record)
        assert coach.explained >= (0.8 if record.level is Level.EXPERT else 0.9)
        assert all(len(plan.moves) <= 8 for plan in coach.plans)
    assert sum(1 <= len(MONTANA.coach(record).notes) <= 3 for record in graded) > len(graded) / 2


def test_the_pupil_of_each_level_beats_the_one_below(graded):
    for below, level in zip(Level, list(Level)[1:], strict=False):
        own, lower = (
            [pupil_win_rate(r, MONTANA.known_at(known), 200) for r in graded if r.level is level]
            for known in (level, below)
        )
        assert min(own) >= (0.25 if level is Level.EXPERT else 0.5)
        assert sum(own) - sum(lower) >= 0.1


@pytest.mark.parametrize("technique", MONTANA.techniques, ids=lambda technique: technique.name)
@pytest.mark.parametrize("top", range(4, 14))
def test_a_techniques_picture_shows_the_cards_that_its_words_name(technique, top):
    shown = technique.illustration(rules := {**HOUSE_RULES, "top": top}, None)
    facts = shown.caption.facts["why"].facts
    named = [facts.get(key) for key in ("card", "after", "heir", "rival", "king", "alike")]
    named += [*facts.get("settled", ()), *facts.get("pair", ()), *facts["then"].facts["cards"]]
    assert set(filter(None, named)) <= {mark.card for mark in shown.picture.marks if isinstance(mark, FaceUp)}
    assert replay(MONTANA.engine(rules), shown.position, [str(shown.move)]).end != shown.position


def test_of_two_techniques_that_explain_the_same_moves_the_earlier_is_named(graded):
    twins = [copy(technique) for technique in MONTANA.techniques]
    coach = Coach(
        MONTANA.commentary(graded[0]),
        [*MONTANA.techniques, *twins],
        graded[0].level,
    )
    assert coach.used and not set(coach.used) & set(twins)
