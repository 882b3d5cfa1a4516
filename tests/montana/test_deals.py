"""Recipes give the same cards for ever, and composed deals can be won."""

from hashlib import sha256

import numpy as np
import pytest

from cardprint.core.cards import pack_up_to, write_cards
from cardprint.core.rules import replay_win
from cardprint.games.montana.deals import (
    COMPOSED,
    ORDER_STREAM,
    RECIPES,
    deal,
    is_composed,
    known_line,
    reshuffle_orders,
)
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.packed import padded
from cardprint.games.montana.rules import MontanaRules, Position, without_aces

NUMBERS = [*range(30), 2**32, 2**40 - 1]
STRICTEST = {"reshuffles": 0, "move-twos": False, "reshuffle-when": "stuck", "spaces": "random"}
TOPS = range(4, 14)

# Printed codes depend on these. For each recipe: the top row of deal 2027, and a digest of all of NUMBERS.
PINNED = {
    0: ("7S 5S 8S 2C 7D 2H KD 4D 6D QH 5H 5D 9S", "660ebc56fee3bb65"),
    1: ("7S 5S 8S 2C 7D 2H KD 4D 6D QH 5H 5D 9S", "660ebc56fee3bb65"),
    2: ("AH 8D 5S 9D 2S TD QC 9H AD 4S 3D 9C 2C", "43d5c818d91db987"),
    3: ("2C KH 4C JD 6C 3H 2D 5D 3S JC 9C 2S 8S", "84b7bff865484b81"),
    4: ("2S 9D 4S JH 4H KH 8S JD TS AD 3H 7C 9C", "58888daee68fa384"),
    5: ("5C 3D AC 2C 2H JC 9D 4C 2S JD 4H 8C TH", "6db2695053f13674"),
    6: ("6D 7C 8S 8C 7D 9S KH 9D JH 5D 5S QC 9H", "5fd625606e822d2b"),
    7: ("4C 3S 7D 3C 6S 2H 5D 7H TH JS TD 9H JH", "cbe70b0a52d4243e"),
    8: ("2H QD 4H 8S 4D JC 8H QC TH 6S 6C 6D 8D", "0e447204768a94eb"),
    9: ("9D QH JC 5S 3H JH JD JS 5H KC 3D 6C TC", "2d67a22d13000852"),
}


def digest(decks):
    return sha256("\n".join(map(write_cards, decks)).encode()).hexdigest()[:16]


def as_numbers(decks, top):
    return padded([[card.number for card in deck] for deck in decks], top).tolist()


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_gives_its_pinned_cards(recipe):
    top_row = write_cards(deal(recipe, 2027, 13)[:13])
    assert (top_row, digest(deal(recipe, number, 13) for number in NUMBERS)) == PINNED[recipe]


def test_reshuffle_orders_are_pinned():
    assert write_cards(reshuffle_orders(2027, 1)[0][:13]) == "QS 8S 7H KD 5C 9C JH 7D 6D AD 9D AC 5S"
    assert digest(order for number in NUMBERS for order in reshuffle_orders(number, 5)) == "a14e47f8187734f1"


@pytest.mark.parametrize(
    ("recipes", "pinned"), [(range(8), "182e6ec660f72399"), ((8, 9), "f75206b17c2f3198")]
)
def test_small_deals_are_pinned(recipes, pinned):
    decks = (deal(recipe, number, top) for top in TOPS[:-1] for recipe in recipes for number in range(4))
    assert digest(decks) == pinned


def test_small_orders_are_pinned():
    assert (
        digest(order for top in TOPS[:-1] for order in reshuffle_orders(2027, 5, top)) == "bfcbc1957c5da842"
    )


def test_an_order_does_not_depend_on_how_many_are_asked_for():
    for count in range(5):
        assert reshuffle_orders(7, count) == reshuffle_orders(7, 5)[:count]


@pytest.mark.parametrize("recipe", COMPOSED)
def test_the_known_line_wins_under_the_strictest_rules(recipe):
    for number, top in enumerate([13, 4, recipe + 3, 12]):
        deck, rules = deal(recipe, number, top), MontanaRules(STRICTEST | {"top": top})
        assert sorted(deck) == sorted(pack_up_to(top))
        replay_win(rules, Position(without_aces(deck)), known_line(recipe, number, top))


@pytest.mark.parametrize("recipe", [0, 1])
def test_a_shuffle_has_no_known_line(recipe):
    assert not is_composed(recipe)
    assert known_line(recipe, 7) == ()


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("top", [5, 13])
def test_a_batch_has_the_cards_of_its_deals(recipe, top):
    numbers = NUMBERS if top == 13 else range(4)
    expected = as_numbers((deal(recipe, number, top) for number in numbers), top)
    assert screen.decks(recipe, np.array(numbers), top).tolist() == expected


@pytest.mark.parametrize("top", [5, 13])
def test_a_batch_has_the_orders_of_its_deals(top):
    expected = [as_numbers(reshuffle_orders(number, 3, top), top) for number in NUMBERS]
    assert screen.shuffles(ORDER_STREAM, np.array(NUMBERS), 3, top).tolist() == expected
