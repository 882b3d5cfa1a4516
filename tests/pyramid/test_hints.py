"""What Pyramid's hints do for the beginner. Their sentences are checked in tests/claims."""

import pytest

from cardprint.core.cards import read_cards
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.games.pyramid.hints import TELLS_ALL
from cardprint.games.pyramid.player import Beginner
from cardprint.games.pyramid.rules import Draw
from cardprint.kinds.patience.hints import advice_of
from cardprint.search.chance import dice
from tests.pyramid.plain import PYRAMID, graded

FAIR_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


@pytest.mark.parametrize("level", FAIR_LEVELS)
def test_three_hints_win_the_deal_and_the_first_does_not_tell_all(level):
    coach = PYRAMID.coach(graded(level))
    adviser = coach.game.adviser()
    first, every = (adviser.wins(advice_of(coach.hints[:count]), 400, "test") for count in (1, 3))
    assert first < TELLS_ALL
    assert every >= 0.9


@pytest.mark.parametrize("code", ["M393-4KMF-MAE8", "M359-XK87-KYDK"])
def test_tips_that_only_help_together_are_found(code):
    coach = PYRAMID.coach(PYRAMID.study(read_code(code)))
    assert coach.game.adviser().wins(advice_of(coach.hints), 400, "test") >= 0.9


def test_a_week_names_five_techniques_and_its_first_hints_are_about_them():
    coaches = [PYRAMID.coach(graded(level)) for level in Level]
    assert [coach.hints[0].technique for coach in coaches] == [each.name for each in PYRAMID.techniques]
    assert [coach.today for coach in coaches] == list(PYRAMID.techniques)


@pytest.mark.parametrize("level", FAIR_LEVELS)
def test_they_also_help_a_player_who_takes_any_13_that_they_allow(level):
    record, stream = graded(level), Stream("follower")
    rules = PYRAMID.engine(record.rules)
    advice = advice_of(PYRAMID.coach(record).hints)
    takes = {card: {card, *read_cards(to.replace("+", " "))} for card, _, to in advice}

    def obeys(move):
        return all(takes[card] == move.cards for card in move.highest_first if card in takes)

    def wins():
        position = rules.start(record)
        while moves := list(filter(obeys, rules.legal_moves(position))):
            position = rules.apply(position, stream.pick([move for move in moves if move != Draw()] or moves))
        return rules.is_won(position)

    assert sum(wins() for _ in range(30)) >= 20


@pytest.mark.parametrize("free_draw", [False, True])
def test_the_beginner_takes_an_advised_card_only_as_it_was_told(free_draw):
    record = graded(Level.MEDIUM)
    rules = PYRAMID.engine(PYRAMID.house_rules({"free-draw": free_draw}))
    for take in (move for move in PYRAMID.line(record).moves if len(move.highest_first) > 1):
        bits = {card: 1 << record.deck.index(card) for card in take.cards}
        for card, bit in bits.items():
            moves = Beginner(rules, dice("test"), advice=[(bit, sum(bits.values()))]).play(record.deck)
            assert {move for move in moves if str(card) in move} <= {str(take)}
