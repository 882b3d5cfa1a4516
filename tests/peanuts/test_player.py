"""Codes, and rounds between the model players."""

import pytest

from cardprint.core.cards import write_cards
from cardprint.games.peanuts.game import Peanuts
from cardprint.games.peanuts.moments import Moment, key_moments
from cardprint.games.peanuts.moves import Act
from cardprint.games.peanuts.player import choose
from cardprint.games.peanuts.position import Position
from tests.peanuts.test_rules import RULES, pile, player

GAME = Peanuts()


def played(number, players):
    return GAME.study(GAME.code(0, number, GAME.house_rules({}), players))


def test_a_code_always_gives_the_same_cards():
    assert [write_cards(deck[:4]) for deck in played(1, 2).hands] == ["6H AD TD 7S", "KS TH 8H 2S"]


def test_rounds_end_and_between_them_show_every_moment():
    lines = [GAME.line(played(number, 2 + number % 4)) for number in range(24)]
    assert all(line.end.over for line in lines)
    assert {moment for line in lines for moment in key_moments(line)} == set(Moment)


def test_every_move_of_a_round_is_one_that_the_rules_list():
    line = GAME.line(played(3, 3))
    for position, move in zip(line.positions, line.moves, strict=False):
        assert move._replace(time=position.clock + 1) in RULES.legal_moves(position)


def test_a_view_shows_no_hidden_card_and_no_other_seat():
    one = Position((player("2C/8H,,,,", "3D 5C", "AS 4D"), player()))
    other = Position((player("AS/8H,,,,", "4D 5C", "3D 2C"), player(",,,,", "AH")))
    assert RULES.view(one, 0) == RULES.view(other, 0)


@pytest.mark.parametrize(("leader", "idle", "act"), [(0, 0, Act.CALL), (1, 0, Act.TURN), (1, 2, Act.CALL)])
def test_a_player_calls_when_ahead_or_when_the_hand_has_nothing_more(leader, idle, act):
    position = Position((player(peanuts="", hand="2C 3C 4C"), player()), (pile("3H", leader),))
    assert choose(RULES.view(position, 0), idle).act is act
