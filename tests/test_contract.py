"""What every game must do, checked by random play under every house rule."""

import json
from dataclasses import replace

import pytest

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import FalseClaimError, IllegalMoveError
from cardprint.core.record_files import record_from
from cardprint.core.rules import replay
from cardprint.deals.checking import confirm
from cardprint.games import GAMES
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.table.game import TableGame
from tests.engines import all_cards, legal_moves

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
    for number in range(1 if chosen else 3):
        code = game.code(PLAIN_SHUFFLE, number, house_rules, game.usual_players)
        record = game.dealt(read_code(str(code)))
        assert record.rules == house_rules
        rules, stream = game.engine(house_rules), Stream("contract", number)
        position = start = rules.start(record)
        cards, played, offered = all_cards(start), [], []
        while (legal := legal_moves(rules, position)) and len(played) < LONGEST_PLAY:
            assert legal == legal_moves(rules, position)
            assert len(set(legal)) == len(legal)
            assert [rules.read_move(str(move)) for move in legal] == legal
            offered += legal
            if (other := stream.pick(offered)) not in legal:
                with pytest.raises(IllegalMoveError, match=r"\w+ .+\.$"):
                    rules.apply(position, other)
            played.append(stream.pick(legal))
            position = rules.apply(position, played[-1])
            assert all_cards(position) == cards
        assert replay(rules, start, map(str, played)).end == position
        assert isinstance(hash(position), int)


def tables():
    for game in GAMES:
        if isinstance(game, TableGame):
            for players in sorted({game.players[0], game.usual_players, game.players[-1]}):
                yield pytest.param(game, players, id=f"{game.name}-{players}")


@pytest.mark.parametrize(("game", "players"), list(tables()))
def test_a_table_games_round_ends_replays_and_is_checked(game, players):
    house_rules = game.house_rules({})
    record = game.study(read_code(str(game.code(PLAIN_SHUFFLE, 1, house_rules, players))))
    rules, line = game.engine(house_rules), game.line(record)
    assert len(record.hands) == len(record.scores) == players
    assert rules.is_over(line.end) and not legal_moves(rules, line.end)
    assert all_cards(line.end) == all_cards(line.positions[0])
    assert record_from(json.loads(record.to_json())) == record
    assert "legal" in confirm(record)
    wrong_score = (record.scores[0] + 1, *record.scores[1:])
    for change in ({"scores": wrong_score}, {"moves": record.moves[:-1]}, {"hands": record.hands[::-1]}):
        with pytest.raises(FalseClaimError):
            confirm(replace(record, **change))


def test_no_two_games_share_a_number():
    numbers = [game.number for game in (*GAMES, *(game.puzzle for game in GAMES)) if game]
    assert len(set(numbers)) == len(numbers)
