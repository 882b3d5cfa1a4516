"""The beginner and the pupil, and the levels that come from them."""

from itertools import count, pairwise

import numpy as np
import pytest

from benchmarks.techniques import pupil_win_rate
from cardprint.core.cards import write_cards
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.pyramid import levels
from cardprint.games.pyramid.deals import shuffle
from cardprint.games.pyramid.player import Beginner, Pupil
from cardprint.search.chance import dice
from tests.pyramid.plain import graded

PYRAMID = game_named("pyramid")
USUAL = PYRAMID.house_rules({})
HOUSE_RULES = [{}, {"rows": 3}, {"rows": 7}, {"sums": "pairs"}, {"covered-pair": False}, {"free-draw": True}]


def test_codes_keep_their_cards():
    for code in ("M2Y9-M9AK-3225", "M3Y9-M9AK-3227"):
        assert write_cards(PYRAMID.dealt(read_code(code)).deck) == (
            "KH 6S 9C TC 3C 5H 8D TS 7D TD KS 7S 9H AH 7H QD 8C JD 8S QH 4H 5S 6D 6H 6C 7C "
            "KC QC KD JC JS 2C 4S QS 4C 3D 3H 2H 8H 3S 9S AS JH 9D 2D 5C 2S 5D TH AD AC 4D"
        )
    assert (
        str(PYRAMID.code(1, 5, PYRAMID.house_rules({"rows": 7, "free-draw": True}))) == "M3E2-2222-2224-3663"
    )


def test_the_fast_shuffle_is_the_frozen_one():
    numbers = [0, 1, 900_000_000_000]
    ranks = [[card.rank for card in shuffle(number)] for number in numbers]
    assert levels.shuffled_ranks(np.array(numbers)).tolist() == ranks


def pupil(rules, luck):
    return Pupil(rules, luck, len(PYRAMID.techniques))


@pytest.mark.parametrize("player", [Beginner, pupil])
@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_its_games_are_legal_and_played_out(chosen, player):
    house_rules = PYRAMID.house_rules(chosen)
    rules = PYRAMID.engine(house_rules)
    for number in range(10):
        record = PYRAMID.cards(0, number, house_rules, 1)
        line = replay(rules, rules.start(record), player(rules, dice("test", number)).play(record.deck))
        assert not rules.legal_moves(line.end)


@pytest.mark.parametrize("player", [Beginner, pupil])
@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_changing_the_unseen_cards_never_changes_its_next_move(chosen, player):
    rules, stream = PYRAMID.engine(PYRAMID.house_rules(chosen)), Stream("unseen")
    for number in range(3):
        deck = shuffle(number)
        moves = player(rules, dice("test", number)).play(deck)
        for played in range(len(moves)):
            seen = rules.rows * (rules.rows + 1) // 2 + moves[:played].count("draw")
            other = player(rules, dice("test", number)).play(deck[:seen] + stream.shuffled(deck[seen:]))
            assert other[: played + 1] == moves[: played + 1]


@pytest.mark.parametrize("level", Level)
def test_the_printed_line_is_a_game_that_the_pupil_played(level):
    record = graded(level)
    code = read_code(record.code)
    assert record.level is level
    assert PYRAMID.study(code) == record
    player = Pupil(PYRAMID.engine(USUAL), dice("pyramid/line", code.number), PYRAMID.known_at(level))
    assert record.moves in (player.play(record.deck) for _ in range(levels.LINE_GAMES))


@pytest.mark.parametrize("level", list(Level)[1:])
def test_each_level_needs_its_technique(level):
    record, known = graded(level), PYRAMID.known_at(level)
    below, wins = (pupil_win_rate(record, each, 400) for each in (known - 1, known))
    assert wins >= max(below + 0.1, 0.25 if level is Level.EXPERT else 0.5)


def test_each_technique_raises_the_pupils_wins():
    deals, rules = levels.shuffled_ranks(np.arange(10**7, 10**7 + 8000)), PYRAMID.engine(USUAL)
    winnable = deals[np.nonzero(Pupil(rules, dice("sieve"), 0).win_rates(deals, 8))]
    wins = [
        sum(Pupil(rules, dice("test"), known).win_rates(winnable, 8))
        for known in range(len(PYRAMID.techniques) + 1)
    ]
    assert all(fewer < more for fewer, more in pairwise(wins))


def test_a_player_who_takes_any_13_finds_the_levels_in_order():
    rules, stream = PYRAMID.engine(USUAL), Stream("outsider")

    def wins(record):
        position = rules.start(record)
        while moves := rules.legal_moves(position):
            position = rules.apply(
                position, stream.pick([move for move in moves if str(move) != "draw"] or moves)
            )
        return rules.is_won(position)

    def rate(level):
        return np.mean([wins(graded(level)) for _ in range(40)])

    assert rate(Level.GENTLE) > 0.85 > rate(Level.MEDIUM) > 0.15 > rate(Level.EXPERT)


def test_the_hunt_for_a_level_out_of_reach_ends(monkeypatch):
    loosest = PYRAMID.grader(USUAL).standards(Level.EXPERT)[-1]
    hopeless = loosest._replace(heats=[levels.Trial(0, 2, 2, 1)], most_deals=500)
    monkeypatch.setattr(levels.PyramidGrader, "standards", lambda *_: [hopeless])
    with pytest.raises(CardprintError, match="No expert pyramid deal"):
        PYRAMID.select(Level.EXPERT, USUAL, 1, count())
