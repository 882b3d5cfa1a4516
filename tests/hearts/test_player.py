"""The model player, and the choice of rounds that teach."""

from dataclasses import replace

import pytest

from cardprint.core.cards import read_cards, write_cards
from cardprint.core.chance import Stream
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.games.hearts.moments import Moment, moments
from cardprint.games.hearts.player import Reason, cards_to_pass, choose
from cardprint.games.hearts.rules import Trick

HEARTS = game_named("hearts")
USUAL = HEARTS.house_rules({})
RULES = HEARTS.engine(USUAL)
EARLIER_TRICK = Trick(0, read_cards("2C 3C 4C 5C"))


def view_of(hand, on_table):
    """The first seat's view of a later trick, when it is that seat's turn."""
    cards = read_cards(on_table)
    dealt = RULES.start(HEARTS.cards(0, 0, USUAL, 4))
    hands = (read_cards(hand), (), (), ())
    return RULES.view(
        replace(dealt, hands=hands, trick=Trick(-len(cards) % 4, cards), played=(EARLIER_TRICK,)), 0
    )


@pytest.mark.parametrize(
    ("hand", "on_table", "card", "reason"),
    [
        ("3S JS 9D", "", "JS", Reason.HUNT_QUEEN),
        ("AS 3D KD 6C", "", "KD", Reason.SHORTEN),
        ("AS 6C KC", "", "6C", Reason.SURE_LOSER),
        ("AS 8C KC", "", "8C", Reason.LEAST_RISK),
        ("AS AC", "", "AC", Reason.NO_ESCAPE),
        ("QS JS", "KS", "QS", Reason.QUEEN_UNDER),
        ("QS JS 2S", "3S 4S 5S", "JS", Reason.CLEAN_TRICK),
        ("3D 8D KD", "9D", "8D", Reason.DUCK),
        ("QS KS", "3S", "KS", Reason.KEEP_QUEEN),
        ("9D KD", "3D 2H 4D", "KD", Reason.TAKE_HIGH),
        ("9D KD", "3D", "9D", Reason.STAY_LOW),
        ("QS AS AH", "3D", "QS", Reason.SHED_QUEEN),
        ("KS AH", "3D", "KS", Reason.SHED_CATCHER),
        ("AC 2H 9H", "3D", "9H", Reason.SHED_HEART),
        ("AC 9S", "3D", "AC", Reason.SHED_HIGH),
    ],
)
def test_each_reason_picks_its_card(hand, on_table, card, reason):
    choice = choose(view_of(hand, on_table))
    assert (str(choice.move), choice.reason) == (card, reason)


def test_it_takes_a_point_to_stop_a_moon():
    view = view_of("2H AH", "KH 3H 4H")
    assert choose(view).reason is Reason.DUCK
    assert choose(replace(view, taken=(0, 18, 0, 0))) == (read_cards("AH")[0], Reason.STOP_MOON)


def test_it_passes_the_queen_only_when_she_is_short_of_guards():
    assert write_cards(cards_to_pass(read_cards("QS 2S AH KD 3D 4C 5C"))) == "AH QS KD"
    assert write_cards(cards_to_pass(read_cards("QS 2S 3S 4S 5S AH KD 3D 9C"))) == "AH 9C KD"


def test_a_view_shows_nothing_of_the_other_hands():
    hands = tuple(map(read_cards, ("3C 4D", "5C 6D", "7S 8H")))
    record = Record(game="hearts", rules=USUAL, hands=hands, leader=0)
    swapped = replace(record, hands=(hands[0], hands[2], hands[1]))
    assert RULES.view(RULES.start(record), 0) == RULES.view(RULES.start(swapped), 0)


def test_it_takes_far_fewer_points_than_random_players():
    taken = 0
    for number in range(100):
        position, stream = RULES.start(HEARTS.cards(0, number, USUAL, 4)), Stream("random players", number)
        while legal := RULES.legal_moves(position):
            move = stream.pick(legal) if position.to_play else choose(RULES.view(position, 0)).move
            position = RULES.apply(position, move)
        taken += position.taken[0]
    assert taken / 100 < 26 / 4 / 2


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_chosen_round_shows_the_rules_that_beginners_miss(players):
    shown = moments(HEARTS.line(HEARTS.select(None, USUAL, players, range(1000))))
    assert {Moment.HEARTS_BARRED, Moment.HEART_LED, Moment.NO_TRUMPS} < set(shown)
