"""How the coach explains 13 Pyramid. Its sentences are checked in tests/claims."""

from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games import game_named
from cardprint.games.pyramid.commentary import PyramidCommentary
from cardprint.games.pyramid.kernels.exhaust import BITS, WORDS
from cardprint.games.pyramid.rules import Draw
from cardprint.games.pyramid.search import Outlook, odds
from tests.pyramid.plain import graded, plain_search

PYRAMID = game_named("pyramid")
USUAL = PYRAMID.house_rules({})
HOUSE_RULES = [{}, {"rows": 4}, {"sums": "pairs", "rows": 5}, {"covered-pair": False}, {"free-draw": True}]


@cache
def games():
    """A chosen deal of each level, and the search's wins of plain shuffles under other rules."""
    # The code is of a deal with the rarest reason, a take that would force a bad one.
    records = [*map(graded, Level), PYRAMID.study(read_code("M38D-2DYC-EA4E"))]
    for chosen in HOUSE_RULES:
        solved = (PYRAMID.select(None, PYRAMID.house_rules(chosen), 1, [number]) for number in range(25))
        records += islice((record for record in solved if record.verdict is Verdict.WINNABLE), 3)
    return [PYRAMID.commentary(record) for record in records]


def aims(game, start):
    return [aim for technique in PYRAMID.techniques for aim in technique.aims(game, start)]


def test_a_wait_is_one_plan_however_long():
    waits = [(game, at) for game in games() for at, legal in enumerate(game.legal) if legal == [Draw()]]
    told = [(game, at, aim.end) for game, at in waits for aim in aims(game, at)]
    assert max(end - at for _, at, end in told) > 8
    assert not any(
        game.line.moves[end - 1] == Draw() and game.legal[end] == [Draw()] for game, _, end in told
    )


def test_no_reason_changes_when_unseen_cards_are_swapped():
    stream = Stream("unseen")
    for game in games()[:6]:
        swapped = tuple(replace(each, deck=stream.shuffled(each.deck)) for each in game.line.positions)
        other = PyramidCommentary(game.rules, Line(swapped, game.line.moves), game.known)
        for start in range(len(game.line.moves)):
            assert [aim.facts for aim in aims(other, start)] == [aim.facts for aim in aims(game, start)]


@pytest.mark.parametrize("level", Level)
def test_a_chosen_deal_teaches(level):
    coach = PYRAMID.coach(graded(level))
    rules, line = coach.game.rules, coach.line
    assert coach.explained >= 0.9
    assert coach.today.level is level
    assert not coach.needs_luck
    assert all(len(plan.moves) <= 8 or plan.aim.facts.name == "plans.wait" for plan in coach.plans)
    assert 1 <= len(coach.notes) <= 3
    fewest = plain_search(rules)
    for note in coach.notes:
        assert note.loses == (fewest(rules.apply(line.positions[note.at], note.instead)) > 52)


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_the_odds_agree_with_searching_one_shuffle_at_a_time(chosen):
    rules, stream, shuffles = PYRAMID.engine(PYRAMID.house_rules(chosen)), Stream("yardstick"), 150
    game, at = next(
        (game, at)
        for game in games()
        if game.rules == rules
        for at in range(4, len(game.legal))
        if len(game.legal[at]) > 1
    )
    position, moves = game.line.positions[at], (game.legal[at][0], game.legal[at][-1])
    seen, wins = game.deck[: -len(position.deck)], np.zeros(2)
    for _ in range(shuffles):
        other = replace(position, deck=stream.shuffled(position.deck))
        outlook = Outlook(rules, seen + other.deck)
        wins += [outlook.can_win(rules.apply(other, move)) for move in moves]
    both, *alone = odds(rules, position, *moves)
    assert (both + np.array(alone)) / (WORDS * BITS) == pytest.approx(wins / shuffles, abs=0.1)


def test_a_choice_that_the_cards_in_sight_settle_is_no_guess():
    record = PYRAMID.study(read_code("M383-PA9P-YT7T"))
    assert record.level is Level.HARD
    game = PYRAMID.commentary(record)
    # Which 8 goes with the 5 is luck. Which 7 goes with 6♣, and which 6 with 7♥, is not.
    assert [str(rival) for _, rival in game.guesses()] == ["8C+5H"]
    assert {"7S+6C", "7H+6S"} <= {
        str(rival) for at in range(len(record.moves)) for rival, _ in game.temptations(at)
    }


def test_a_lucky_choice_is_called_a_guess():
    guesses = list(islice(((game, *guess) for game in games() for guess in game.guesses()), 3))
    assert guesses
    for game, at, rival in guesses:
        assert plain_search(game.rules)(game.rules.apply(game.line.positions[at], rival)) > 52
