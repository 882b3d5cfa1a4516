"""Our four-player rules against an engine that we did not write."""

import pyspiel
import pytest

from cardprint.core.chance import Stream
from cardprint.games import game_named
from cardprint.games.hearts.rules import strength

HEARTS = game_named("hearts")
MOON = 74  # a round in which random play shoots one


def action(card):
    return (strength(card) - 2) * 4 + card.suit


@pytest.mark.parametrize("queen_breaks", [True, False])
def test_legal_moves_and_scores_agree_with_open_spiel(queen_breaks):
    house_rules = HEARTS.house_rules({"queen-breaks": queen_breaks})
    rules, moons = HEARTS.engine(house_rules), 0
    game = pyspiel.load_game("hearts", {"pass_cards": False, "qs_breaks_hearts": queen_breaks})
    for number in (*range(30), MOON):
        ours, theirs = rules.start(HEARTS.cards(0, number, house_rules, 4)), game.new_initial_state()
        theirs.apply_action(0)  # their first chance event is the direction of the pass: none
        for cards in zip(*ours.hands, strict=True):
            for card in cards:
                theirs.apply_action(action(card))
        stream = Stream("open spiel", number)
        while legal := rules.legal_moves(ours):
            assert theirs.current_player() == ours.to_play
            assert theirs.legal_actions() == sorted(map(action, legal))
            card = stream.pick(legal)
            ours = rules.apply(ours, card)
            theirs.apply_action(action(card))
        assert theirs.is_terminal()
        assert rules.scores(ours) == tuple(26 - value for value in theirs.returns())
        moons += 26 in ours.taken
    assert moons
