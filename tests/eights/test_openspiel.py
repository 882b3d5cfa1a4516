"""Our legal plays against those of an engine that we did not write."""

import pyspiel
import pytest

from cardprint.core.chance import Stream
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.eights.rules import Action, Play
from tests.engines import legal_moves

# OpenSpiel's actions. Those below DRAW are cards; at the start, DRAW + seat chooses the dealer.
DRAW, PASS, NAME_CLUBS = 52, 53, 54


def action(card):
    return (card.rank - 2) % 13 * 4 + card.suit


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_legal_plays_agree_at_every_turn(players):
    game = CrazyEights() if players == 2 else ScoredCrazyEights()
    house_rules = game.house_rules({})
    rules, compared = game.engine(house_rules), 0
    other = pyspiel.load_game("crazy_eights", {"players": players, "max_draw_cards": 52, "max_turns": 1000})
    for number in range(10):
        ours, theirs = rules.start(game.cards(0, number, house_rules, players)), other.new_initial_state()
        theirs.apply_action(DRAW + players - 1)
        for card in (*(card for cards in zip(*ours.hands, strict=True) for card in cards), ours.top):
            theirs.apply_action(action(card))
        stream = Stream("openspiel", number)
        while (legal := legal_moves(rules, ours)) and not theirs.is_terminal():
            assert theirs.current_player() == ours.turn
            plays = {action(move.card) for move in legal if isinstance(move, Play)}
            assert plays == set(theirs.legal_actions()) - {DRAW, PASS}
            compared += 1
            move = stream.pick(legal)
            if move is Action.DRAW:
                theirs.apply_action(DRAW)
                theirs.apply_action(action(ours.stock[0]))
            elif move is Action.PASS:
                theirs.apply_action(PASS)
            else:
                theirs.apply_action(action(move.card))
                if move.named is not None and not theirs.is_terminal():
                    theirs.apply_action(NAME_CLUBS + move.named)
            ours = rules.apply(ours, move)
        assert theirs.is_terminal() or rules.is_blocked(ours)
        assert rules.is_over(ours) or not ours.stock
    assert compared > 200
