"""What every game must do, checked by random play under every house rule."""

from collections import Counter

import pytest

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import replay
from cardprint.games import GAMES
from cardprint.games.game import PLAIN_SHUFFLE

# Some patience games let a player go round in circles for ever.
LONGEST_PLAY = 250


def variants():
    for game in GAMES:
        yield pytest.param(game, {}, id=game.name)
        for option in game.options:
            for value in {option.values[0], option.values[-1]} - {option.default}:
                yield pytest.param(game, {option.name: value}, id=f"{game.name}-{option.name}={value}")


@pytest.mark.parametrize(("game", "chosen"), list(variants()))
def test_random_play_keeps_the_contract(game, chosen):
    house_rules = game.house_rules(chosen)
    for number in range(4):
        code = game.code(PLAIN_SHUFFLE, number, house_rules, game.usual_players)
        record = game.dealt(read_code(str(code)))
        assert record.rules == house_rules
        rules, stream = game.engine(house_rules), Stream("contract", number)
        state = start = rules.start(record)
        cards, played, offered = Counter(rules.all_cards(start)), [], []
        while (legal := rules.legal_moves(state)) and len(played) < LONGEST_PLAY:
            assert legal == rules.legal_moves(state)
            assert len(set(legal)) == len(legal)
            assert [rules.read_move(str(move)) for move in legal] == legal
            offered += legal
            if (other := stream.pick(offered)) not in legal:
                with pytest.raises(IllegalMoveError, match=r"\w+ .+\.$"):
                    rules.apply(state, other)
            played.append(stream.pick(legal))
            state = rules.apply(state, played[-1])
            assert Counter(rules.all_cards(state)) == cards
        assert replay(rules, start, map(str, played)).end == state
        assert isinstance(hash(state), int)


def test_no_two_games_share_a_number():
    assert len({game.number for game in GAMES}) == len(GAMES)
