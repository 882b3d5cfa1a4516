"""The expert player: legal under every house rule, blind to unseen cards, and strong."""

import numpy as np
import pytest

from benchmarks.train_solitaire import learn
from cardprint.core.chance import Stream
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.solitaire.kernels.expert import UNSEEN, learnt_weights, packed, view_of
from cardprint.games.solitaire.player import experts_game
from cardprint.games.solitaire.rules import Draw
from cardprint.search.chance import dice
from tests.solitaire.unseen import with_unseen_shuffled

SOLITAIRE = game_named("solitaire")
HOUSE_RULES = [
    {},
    {"draw": 1, "take-back": True},
    {"draw": 1, "passes": 1},
    {"passes": 3, "split-stacks": False},
]


def deal(chosen, number):
    house_rules = SOLITAIRE.house_rules(chosen)
    rules = SOLITAIRE.engine(house_rules)
    return rules, rules.start(SOLITAIRE.dealt(SOLITAIRE.code(0, number, house_rules)))


def game(rules, start):
    return replay(rules, start, map(str, experts_game(rules, start)))


def face_up(positions):
    waste_tops = {position.waste[-1] for position in positions if position.waste}
    return waste_tops | {
        card for position in positions for column in position.columns for card in column.shown
    }


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_changing_the_unseen_cards_never_changes_the_next_move(chosen):
    rules, start = deal(chosen, HOUSE_RULES.index(chosen))
    line, stream = game(rules, start), Stream("unseen")
    assert line.moves
    for made in range(0, len(line.moves), len(line.moves) // 4 + 1):
        other = with_unseen_shuffled(start, face_up(line.positions[: made + 1]), stream)
        assert game(rules, other).moves[: made + 1] == line.moves[: made + 1]


def test_only_the_top_card_of_a_packet_is_in_view():
    rules, start = deal({}, 0)
    position = rules.apply(start, Draw())
    view = view_of(rules, position, face_up([start, position]))
    assert view["pile"].tolist() == [UNSEEN, UNSEEN, start.stock[2].number] + [UNSEEN] * 21


def test_it_looks_through_the_stock_before_taking_from_it():
    for number in range(3):
        line = game(*deal({}, number))
        eighth_turn = [index for index, move in enumerate(line.moves) if move == Draw()][7]
        assert len(line.positions[eighth_turn + 1].waste) == 24


def test_it_wins_about_two_shuffles_in_five():
    deals = [deal({}, number) for number in range(80)]
    assert sum(rules.is_won(game(rules, start).end) for rules, start in deals) >= 26


def test_training_writes_weights_of_the_shape_that_the_expert_reads():
    assert packed(np.loadtxt(learn(0, dice("test")).splitlines(), np.int64)).shape == learnt_weights().shape
