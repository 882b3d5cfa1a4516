"""The model players: legal under every house rule, sensible, and blind to unseen cards."""

import numpy as np
import pytest

from benchmarks.techniques import pupil_win_rate
from cardprint.core.cards import ACE
from cardprint.core.chance import Stream
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.solitaire.player import Beginner, Pupil, dealt, game_of
from cardprint.games.solitaire.rules import Build, PlayUp
from cardprint.games.solitaire.sight import cards_seen
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.search.chance import dice
from tests.solitaire.unseen import with_unseen_shuffled

SOLITAIRE = game_named("solitaire")
HOUSE_RULES = [{}, {"draw": 1, "passes": 1}, {"passes": 3}, {"split-stacks": False}, {"take-back": True}]


def games(chosen, count, known=None):
    house_rules = SOLITAIRE.house_rules(chosen)
    rules = SOLITAIRE.engine(house_rules)
    player = Beginner(rules) if known is None else Pupil(rules, TECHNIQUES[:known])
    for number in range(count):
        start = player.rules.start(SOLITAIRE.cards(0, number, house_rules, 1))
        yield player, number, replay(player.rules, start, map(str, player.play(start, dice("test", number))))


@pytest.mark.parametrize("known", [None, 0, 4, len(TECHNIQUES)])
@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_changing_the_unseen_cards_never_changes_the_next_move(chosen, known):
    for player, number, line in games(chosen, 3, known):
        spreading = known == len(TECHNIQUES)
        seen, stream = cards_seen(line, spreading=spreading), Stream("unseen", number)
        for index in range(0, len(line.moves), 7):
            other = with_unseen_shuffled(line.positions[0], seen[index], stream)
            assert tuple(player.play(other, dice("test", number))[: index + 1]) == line.moves[: index + 1]


@pytest.mark.parametrize("known", [None, len(TECHNIQUES)])
@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_a_game_counts_as_won_only_if_the_rules_agree(chosen, known):
    for player, number, line in games(chosen, 12, known):
        assert player.win_rate(line.positions[0], 1, dice("test", number)) == player.rules.is_won(line.end)


@pytest.mark.parametrize("known", [None, 3, len(TECHNIQUES)])
def test_an_ace_in_a_column_goes_up_at_once(known):
    for _, _, line in games({}, 30, known):
        for position, move in zip(line.positions, line.moves, strict=False):
            if aces := [card for column in position.columns for card in column.shown if card.rank == ACE]:
                assert move in map(PlayUp, aces)


@pytest.mark.parametrize("known", [None, len(TECHNIQUES)])
def test_a_stack_is_split_only_to_play_up_the_card_beneath(known):
    splits = 0
    for _, _, line in games({}, 60, known):
        for index, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
            if isinstance(move, Build) and (source := position.column_of(move.card)) is not None:
                shown = position.columns[source].shown
                if at := shown.index(move.card):
                    splits += 1
                    assert line.moves[index + 1] == PlayUp(shown[at - 1])
    assert splits


def test_the_rule_card_player_takes_what_fits_and_plays_up_at_once():
    for player, _, line in games({}, 20, known=0):
        for position, move in zip(line.positions, line.moves, strict=False):
            legal = player.rules.legal_moves(position)
            if any(isinstance(other, PlayUp) for other in legal):
                assert isinstance(move, PlayUp)
            if any(isinstance(other, Build) and other.card in position.waste for other in legal):
                assert isinstance(move, Build | PlayUp)
            assert not isinstance(move, Build) or all(move.card not in c.shown[1:] for c in position.columns)


def test_a_batch_has_the_cards_that_its_codes_give():
    numbers, house_rules = [0, 7, 10**9], SOLITAIRE.house_rules({})
    rules = SOLITAIRE.engine(house_rules)
    for number, game in zip(numbers, dealt(rules, numbers), strict=True):
        own = game_of(rules, rules.start(SOLITAIRE.cards(1, number, house_rules, 1)))
        assert game["sight"] == own["sight"] and (game["pile"] == own["pile"])[:24].all()
        assert (np.tril(game["face_down"], -1) == own["face_down"]).all()


def test_techniques_raise_the_pupils_wins():
    records = [SOLITAIRE.cards(0, number, SOLITAIRE.house_rules({}), 1) for number in range(300)]
    none, gentle, every = (
        sum(pupil_win_rate(record, known, 3) for record in records) / len(records)
        for known in (0, 3, len(TECHNIQUES))
    )
    assert none + 0.02 < gentle < every - 0.08
