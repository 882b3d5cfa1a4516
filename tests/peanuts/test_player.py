"""Rounds between the model players."""

import pytest

from cardprint.games.peanuts.game import Peanuts
from cardprint.games.peanuts.player import choose, play_round
from cardprint.games.peanuts.rules import Act, Position
from cardprint.games.peanuts.techniques import TECHNIQUES
from tests.engines import legal_moves
from tests.peanuts.test_rules import RULES, pile, player
from tests.table_questions import match

GAME = Peanuts()


def played(number, players):
    return GAME.study(GAME.code(0, number, GAME.house_rules({}), players))


@pytest.mark.parametrize("known", range(len(TECHNIQUES)))
def test_a_round_ends_however_little_its_players_know(known):
    position = RULES.start(GAME.cards(0, known, GAME.house_rules({}), 2))
    for move in play_round(RULES, position, known, (known, known)):
        position = RULES.apply(position, move)
    assert position.over


def test_a_match_ends_with_a_winner():
    assert len(match(GAME, GAME.house_rules({}), 2, 1)) > 1


def test_a_seat_with_the_techniques_outscores_one_without():
    wins = 0
    for number in range(10):
        position = RULES.start(GAME.cards(0, number, GAME.house_rules({}), 2))
        for move in play_round(RULES, position, number, (len(TECHNIQUES), 0)):
            position = RULES.apply(position, move)
        taught, untaught = RULES.scores(position)
        wins += taught > untaught
    assert wins >= 7


def test_every_move_of_a_round_is_one_that_the_rules_list():
    line = GAME.line(played(3, 3))
    for position, move in zip(line.positions, line.moves, strict=False):
        assert move._replace(time=position.clock + 1) in legal_moves(RULES, position)


def test_a_view_shows_no_hidden_card_and_no_other_seat():
    one = Position((player("2C/8H,,,,", "3D 5C", "AS 4D"), player()))
    other = Position((player("AS/8H,,,,", "4D 5C", "3D 2C"), player(",,,,", "AH")))
    assert RULES.view(one, 0) == RULES.view(other, 0)


def test_a_player_without_peanuts_calls_unless_cards_are_wanted_and_may_still_come():
    view = RULES.view(Position((player(peanuts="", hand="2C 3C 4C"), player()), (pile("8C", 1),)), 0)
    assert choose(view) is Act.CALL
    assert choose(view, wanted=1).act is Act.MIDDLE
    assert choose(view._replace(tops=(), layout=()), idle_looks=2, wanted=1) is Act.CALL
