"""The model player, and the choice of rounds that teach."""

from dataclasses import replace
from functools import cache

import pytest

from cardprint.core.cards import read_cards, write_cards
from cardprint.core.chance import Stream
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.games.hearts.example_round import moments_of, rule_notes
from cardprint.games.hearts.player import choose, first_thought
from cardprint.games.hearts.rules import Trick
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.techniques import cards_to_pass, proposals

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
    ("hand", "on_table", "card", "technique"),
    [
        ("3S JS 9D", "", "JS", "flush-out-the-queen"),
        ("AS 3D KD 6C", "", "KD", "run-out-of-a-suit"),
        ("AS 6C KC", "", "6C", "get-off-lead"),
        ("AS 8C KC", "", "8C", "get-off-lead"),
        ("2S QS 3D 4D KD", "", "KD", "guard-the-queen"),
        ("QS JS", "KS", "QS", "duck"),
        ("QS JS 2S", "3S 4S 5S", "JS", "win-when-safe"),
        ("3D 8D KD", "9D", "8D", "duck"),
        ("QS KS", "3S", "KS", None),
        ("9D KD", "3D 2H 4D", "KD", None),
        ("9D KD", "3D", "9D", None),
        ("QS AS AH", "3D", "QS", "run-out-of-a-suit"),
        ("KS AH", "3D", "KS", "run-out-of-a-suit"),
        ("AC 9S", "3D", "AC", "run-out-of-a-suit"),
    ],
)
def test_its_first_thought_is_a_techniques_card_or_else_a_habit(hand, on_table, card, technique):
    sight = Sight(view_of(hand, on_table))
    assert str(first_thought(sight)) == card
    assert next((proposal.technique.name for proposal in proposals(sight)), None) == technique


@pytest.mark.parametrize(
    ("hand", "on_table", "usually", "for_the_jack"),
    [
        ("3D AD", "JD 4D", "3D", "AD"),
        ("3D JD", "QD", "JD", "3D"),
        ("3D JD KD", "4D 5D 6D", "KD", "JD"),
        ("3D AD", "JD QS", "3D", "3D"),
        ("AD TS", "6C", "AD", "TS"),
    ],
)
def test_it_goes_for_a_jack_that_counts(hand, on_table, usually, for_the_jack):
    views = (replace(view_of(hand, on_table), jack_counts=counts) for counts in (False, True))
    assert [str(first_thought(Sight(view))) for view in views] == [usually, for_the_jack]


@pytest.mark.parametrize(
    ("hand", "on_table", "taken", "card"),
    [
        ("2H AH", "KH 3H 4H", (0, 19, 0, 0), "2H"),
        ("2H AH", "KH 3H 4H", (0, 20, 0, 0), "AH"),
        ("6C AH", "KD 3D 4D", (0, 12, 0, 0), "AH"),
        ("6C AH", "KD 3D 4D", (0, 13, 0, 0), "6C"),
        ("6C AH", "KD 3D 4D", (0, 13, 1, 0), "AH"),
        ("2H AH", "KH 3H 4H", (13, 0, 0, 0), "AH"),
        ("2H KH", "QH 3H 4H", (13, 0, 0, 0), "2H"),
        ("6C AH", "KD 3D 4D", (13, 0, 0, 0), "6C"),
    ],
)
def test_it_shoots_or_stops_a_moon_once_one_is_in_sight(hand, on_table, taken, card):
    view = replace(view_of(hand, on_table), played=(Trick(0, read_cards("2S AS QS 3S")),), taken=taken)
    assert str(first_thought(Sight(view))) == card


def test_it_passes_the_queen_only_when_she_is_short_of_guards():
    assert write_cards(cards_to_pass(read_cards("QS 2S AH KD 3D 4C 5C"))) == "AH QS KD"
    assert write_cards(cards_to_pass(read_cards("QS 2S 3S 4S 5S AH KD 3D 9C"))) == "AH 9C KD"


def test_a_view_shows_nothing_of_the_other_hands():
    hands = tuple(map(read_cards, ("3C 4D", "5C 6D", "7S 8H")))
    record = Record(game="hearts", rules=USUAL, hands=hands, leader=0)
    swapped = replace(record, hands=(hands[0], hands[2], hands[1]))
    assert RULES.view(RULES.start(record), 0) == RULES.view(RULES.start(swapped), 0)


def points_of_first_seat(number, first, others):
    position = RULES.start(HEARTS.cards(0, number, USUAL, 4))
    while not RULES.is_over(position):
        player = others if position.to_play else first
        position = RULES.apply(position, player(RULES.view(position, position.to_play)))
    return RULES.scores(position)[0]


def at_first_sight(view):
    return first_thought(Sight(view))


def test_the_techniques_take_far_fewer_points_than_random_players():
    stream = Stream("random players")
    taken = [points_of_first_seat(n, at_first_sight, lambda view: stream.pick(view.legal)) for n in range(25)]
    assert sum(taken) / len(taken) < 26 / 4 / 2


def test_looking_ahead_saves_points():
    plain, careful = (
        sum(points_of_first_seat(number, player, at_first_sight) for number in range(8))
        for player in (at_first_sight, choose)
    )
    assert careful < plain


@cache
def chosen_round():
    line = HEARTS.line(HEARTS.select(None, USUAL, 4, range(1000)))
    return line, moments_of(RULES, line)


def test_the_chosen_round_shows_techniques_and_a_rule_that_beginners_miss():
    line, taught = chosen_round()
    assert len(taught) in (5, 6) and len({remark.proposal.technique for remark in taught}) >= 3
    assert "lessons.hearts_barred" in [note.facts["note"].name for note in rule_notes(line)]
