"""The model players keep to the rules and see only what a person sees."""

import numpy as np
import pytest

from cardprint.core.cards import read_card, read_cards
from cardprint.core.rules import replay
from cardprint.games.montana.deals import ORDER_STREAM, RECIPES, deal, reshuffle_orders
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.playout import ATTENTIVE, CRUDE
from cardprint.games.montana.player import choices, play, win_rate, win_rates
from cardprint.games.montana.rules import OPTIONS, MontanaRules, Position, Shift, without_aces
from cardprint.games.montana.techniques import pupil
from cardprint.search.chance import dice

DEFAULTS = {option.name: option.default for option in OPTIONS}
RULES = MontanaRules(DEFAULTS)
HOUSE_RULES = [
    DEFAULTS | {"reshuffles": reshuffles, "move-twos": False, "spaces": spaces}
    for reshuffles, spaces in ((0, "random"), (2, "random"), (5, "after-run"))
]
every_player = pytest.mark.parametrize(
    "player", [ATTENTIVE, CRUDE, pupil()], ids=["attentive", "crude", "pupil"]
)


def dealt(recipe, number, reshuffles=2):
    return Position(without_aces(deal(recipe, number)), reshuffle_orders(number, reshuffles))


def ending(*row_ends):
    """Rows of clubs, diamonds, hearts and spades, in order up to the 10 and then as given."""
    rows = (" ".join(rank + suit for rank in "23456789T") for suit in "CDHS")
    text = " ".join(f"{row} {end}" for row, end in zip(rows, row_ends, strict=True))
    return Position(without_aces(read_cards(text)))


@every_player
@pytest.mark.parametrize("house_rules", HOUSE_RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_games_are_legal_played_to_the_end_and_counted_truly(house_rules, player):
    rules = MontanaRules(house_rules)
    for number, recipe in enumerate(RECIPES[::2], HOUSE_RULES.index(house_rules) * len(RECIPES)):
        position = dealt(recipe, number, rules.reshuffles)
        end = replay(rules, position, play(rules, position, dice("test", number), player)).end
        assert rules.legal_moves(end) == []
        assert win_rate(rules, position, 1, dice("test", number), player) == rules.is_won(end)


@every_player
def test_a_player_does_not_see_the_reshuffle_orders(player):
    for number in range(8):
        places = dealt(0, number).places
        one, other = (
            play(RULES, Position(places, reshuffle_orders(orders, 2)), dice("test", number), player)
            for orders in (1, 2)
        )
        seen = one.index("reshuffle") + 1
        assert one[:seen] == other[:seen]
        assert one != other


def test_shuffles_are_seldom_won_and_more_seldom_by_the_crude_player():
    attentive, crude = (
        sum(win_rate(RULES, dealt(0, number), 40, dice("test", number), player) for number in range(60)) / 60
        for player in (ATTENTIVE, CRUDE)
    )
    assert 0.005 < crude < attentive < 0.07


def test_following_a_space_wins_far_more_shuffles():
    numbers = np.arange(1000)
    decks, orders = screen.decks(0, numbers), screen.shuffles(ORDER_STREAM, numbers, 2)
    having, lacking = (
        win_rates(RULES, decks, orders, pupil(lacks=lacks), 1, dice("test")).mean()
        for lacks in (None, "follow-a-space")
    )
    assert having > 0.1 > 0.06 > lacking


def test_a_won_game_counts_as_won_and_offers_no_choice():
    position = ending("JC QC KC AC", "JD QD KD AD", "JH QH KH AH", "JS QS KS AS")
    assert win_rate(RULES, position, 10, dice("test")) == 1
    assert not choices(position)


def test_the_beginner_would_rather_extend_a_run_than_move_a_stray_card():
    position = ending("AC QC KC JC", "QD JD AD KD", "JH QH KH AH", "JS QS KS AS")
    assert len(RULES.shifts(position)) == 2
    assert choices(position)[Shift(read_card("JC"))] > 0.5


def test_the_beginners_choices_are_legal_and_add_up():
    start = dealt(0, 1)
    for position in replay(RULES, start, play(RULES, start, dice("test"))).positions:
        assert set(choices(position)) <= set(RULES.shifts(position))
        assert sum(choices(position).values()) == pytest.approx(1 if RULES.shifts(position) else 0)
