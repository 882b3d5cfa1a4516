"""The model players: legal under every house rule, sensible, and blind to unseen cards."""

import pytest

from cardprint.core.cards import ACE
from cardprint.core.chance import Stream
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.rules import Build, PlayUp
from cardprint.games.solitaire.temptations import cards_seen
from cardprint.search.chance import dice
from tests.solitaire.unseen import with_unseen_shuffled

SOLITAIRE = game_named("solitaire")
HOUSE_RULES = [{}, {"draw": 1, "passes": 1}, {"passes": 3}, {"split-stacks": False}, {"take-back": True}]


def games(chosen, count, greedy=False):
    house_rules = SOLITAIRE.house_rules(chosen)
    player = Player(SOLITAIRE.engine(house_rules), greedy)
    for number in range(count):
        start = player.rules.start(SOLITAIRE.cards(0, number, house_rules, 1))
        yield player, number, replay(player.rules, start, map(str, player.play(start, dice("test", number))))


@pytest.mark.parametrize("greedy", [False, True])
@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_changing_the_unseen_cards_never_changes_the_next_move(chosen, greedy):
    for player, number, line in games(chosen, 6, greedy):
        seen, stream = cards_seen(line), Stream("unseen", number)
        for index in range(0, len(line.moves), 3):
            other = with_unseen_shuffled(line.positions[0], seen[index], stream)
            assert tuple(player.play(other, dice("test", number))[: index + 1]) == line.moves[: index + 1]


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_a_game_counts_as_won_only_if_the_rules_agree(chosen):
    for player, number, line in games(chosen, 40):
        assert player.win_rate(line.positions[0], 1, dice("test", number)) == player.rules.is_won(line.end)


def test_an_ace_in_a_column_goes_up_at_once():
    for _, _, line in games({}, 30):
        for position, move in zip(line.positions, line.moves, strict=False):
            if aces := [card for column in position.columns for card in column.shown if card.rank == ACE]:
                assert move in map(PlayUp, aces)


def test_a_stack_is_split_only_to_play_up_the_card_beneath():
    splits = 0
    for _, _, line in games({}, 60):
        for index, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
            if isinstance(move, Build) and (source := position.column_of(move.card)) is not None:
                shown = position.columns[source].shown
                if at := shown.index(move.card):
                    splits += 1
                    assert line.moves[index + 1] == PlayUp(shown[at - 1])
    assert splits


def test_the_sensible_player_beats_the_greedy_one():
    house_rules = SOLITAIRE.house_rules({})
    rules = SOLITAIRE.engine(house_rules)
    positions = [rules.start(SOLITAIRE.cards(0, number, house_rules, 1)) for number in range(600)]
    sensible, greedy = (
        sum(
            Player(rules, greedy).win_rate(position, 4, dice("test", n))
            for n, position in enumerate(positions)
        )
        / 600
        for greedy in (False, True)
    )
    assert 0.05 < greedy < 0.12 < sensible
