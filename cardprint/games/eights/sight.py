"""What a player can count in a hand. An eight is in no suit here, because it belongs to every suit."""

from itertools import permutations
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, Suit
from cardprint.games.eights.rules import Play, View
from cardprint.games.eights.scorecard import EIGHT


def without(cards: Cards, card: Card) -> Cards:
    return tuple(other for other in cards if other != card)


def of_rank(cards: Cards, rank: int) -> Cards:
    return tuple(sorted(card for card in cards if card.rank == rank))


def in_suit(hand: Cards, suit: Suit) -> Cards:
    return tuple(card for card in hand if card.suit == suit and card.rank != EIGHT)


def missing_suits(hand: Cards) -> list[Suit]:
    return [suit for suit in Suit if not in_suit(hand, suit)]


def long_suits(hand: Cards) -> list[Suit]:
    """The longest, if they have two cards or more."""
    most = max(len(in_suit(hand, suit)) for suit in Suit)
    return [suit for suit in Suit if len(in_suit(hand, suit)) == most > 1]


def suit_pairs(hand: Cards) -> list[tuple[Card, Card]]:
    return [pair for suit in Suit for pair in permutations(in_suit(hand, suit), 2)]


def followers(view: View, play: Play) -> Cards:
    """The cards left to follow suit with, after `play`."""
    return without(in_suit(view.hand, play.suit), play.card)


def unseen(view: View, rank: int) -> Cards:
    of_the_rank = PACK[rank - 1 :: KING]
    return tuple(card for card in of_the_rank if card not in view.hand and card not in view.discards)


def seen_in(view: View, suit: Suit) -> int:
    return len(in_suit((*view.hand, *view.discards), suit))


class Look(NamedTuple):
    """A turn with a choice. No technique objects to the `right` play, so it may be the answer."""

    view: View
    right: Play
    drew: tuple[Card, Card] | None  # the next player's last turn: the card drawn on, and the one then played
