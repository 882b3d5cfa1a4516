"""Shortlisted deals look shuffled and hold their level on fresh games."""

import datetime
from itertools import chain, count, pairwise

import numpy as np
import pytest

from cardprint.core.cards import PACK
from cardprint.core.codes import read_code
from cardprint.core.levels import Level, level_of
from cardprint.core.seeds import WINDOW, dated_numbers
from cardprint.games.montana import levels
from cardprint.games.montana.deals import deal, is_composed, reshuffle_orders
from cardprint.games.montana.game import Montana
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.playout import CRUDE
from cardprint.games.montana.player import win_rate
from cardprint.games.montana.rules import OPTIONS, MontanaRules, Position, without_aces
from cardprint.games.montana.sight import free_rows
from cardprint.games.montana.techniques import TECHNIQUES, pupil
from cardprint.search.chance import dice

DEFAULTS = {option.name: option.default for option in OPTIONS}


def check_level(level, house_rules, recipe, number):
    rules = MontanaRules(DEFAULTS | house_rules)
    position = Position(without_aces(deal(recipe, number)), reshuffle_orders(number, rules.reshuffles))
    assert is_composed(recipe) or level is Level.EXPERT
    assert sum(card in position.takes(place) for place, card in enumerate(position.places)) <= 4
    assert level_of(win_rate(rules, position, 1000, dice("test", number))) == level
    if level == Level.GENTLE:
        assert win_rate(rules, position, 1000, dice("test", number), CRUDE) >= 0.65


def test_chosen_deals_hold_their_level_on_fresh_games(graded):
    for level, record in zip(Level, graded, strict=True):
        code = read_code(record.code)
        check_level(level, {}, code.recipe, code.number)


def test_a_weeks_levels_rise_and_no_win_needs_a_reshuffle(week):
    steps = [record.level.step for record in week]
    assert steps == sorted(steps) and set(steps) == {1, 2, 3, 4, 5}
    assert all(level_of(record.win_rate) == record.level for record in week)
    assert all("reshuffle" not in record.moves for record in week)


def test_a_week_turns_on_all_seven_techniques_and_leaves_rows_to_choose_only_on_their_day(week):
    game, named = Montana(), []
    for record in week:
        coach, rules, start = game.coach(record), game.engine(record.rules), game.start(record)
        named.append(idea := coach.today.name)
        assert coach.hints[0].technique == idea
        assert (len(free_rows(start)) > 1) == (idea == "choose-the-row")
        having, lacking = (
            win_rate(
                rules, Position(start.places), 150, dice("test"), pupil(game.known_at(record.level), lacks)
            )
            for lacks in (None, idea)
        )
        assert having - lacking > 0.1
    assert sorted(named) == sorted(technique.name for technique in TECHNIQUES)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_one_day_and_the_next_have_different_ideas_whenever_a_week_starts(level):
    days = (datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(15))
    ideas = [Montana().idea_in_turn(level, DEFAULTS, next(dated_numbers("club", day))) for day in days]
    assert all(one != other for one, other in pairwise(ideas))


def test_a_lesson_on_choosing_rows_gets_rows_to_choose_whatever_the_day():
    game, numbers = Montana(), range(WINDOW, 2 * WINDOW)
    assert game.idea_in_turn(Level.MEDIUM, DEFAULTS, numbers[0]) == "make-room"
    record = game.select(Level.MEDIUM, DEFAULTS, 1, numbers, ["choose-the-row"])
    assert len(free_rows(game.start(record))) > 1
    assert game.coach(record).today.name == "choose-the-row"


@pytest.mark.parametrize(
    ("level", "house_rules"), [(Level.HARD, {"reshuffles": 0}), (Level.EASY, {"spaces": "after-run"})]
)
def test_shortlisted_deals_hold_their_level_under_house_rules(level, house_rules):
    check_level(level, house_rules, *next(Montana().shortlist(level, DEFAULTS | house_rules, count(10**9))))


def test_the_shortlist_is_repeatable_and_keeps_to_the_numbers_given():
    numbers = list(chain([0], range(2**40 - 3, 2**40), range(2, 40_000, 2)))
    found, again = (next(Montana().shortlist(Level.MEDIUM, DEFAULTS, numbers)) for _ in range(2))
    assert found == again and found[1] in numbers


def test_the_shortlist_ends_when_a_level_is_out_of_reach(monkeypatch):
    brief = [standard._replace(most_deals=160) for standard in levels.STANDARDS[Level.EXPERT]]
    monkeypatch.setitem(levels.STANDARDS, Level.EXPERT, brief)
    generous = DEFAULTS | {"reshuffles": 5, "spaces": "after-run"}
    assert list(Montana().shortlist(Level.EXPERT, generous, count())) == []


def test_most_shuffles_look_shuffled():
    assert screen.look_shuffled(screen.decks(0, np.arange(500))).mean() > 0.6


def test_a_deck_sorted_by_suit_or_by_rank_does_not_look_shuffled():
    decks = [[card.number for card in deck] for deck in (PACK, PACK[::-1], sorted(PACK))]
    assert not screen.look_shuffled(np.array(decks)).any()
