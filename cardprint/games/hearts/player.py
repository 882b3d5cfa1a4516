"""The model player: one who counts cards, ducks when possible and never tries for the moon."""

from enum import StrEnum, auto
from typing import NamedTuple

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.rules import PASSED, Move, Pass, View, pack_for, strength
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES, points

MOON_ALARM = 16  # one player with this many points, and nobody else with any, must be stopped
SPADES_TO_GUARD = 4  # enough small spades to outlast the hunt for the Queen
SHORT_SUIT = 2


class Reason(StrEnum):
    """Each names a block in the template `reasons`."""

    PASS_DANGERS = auto()
    FORCED = auto()
    HUNT_QUEEN = auto()
    SHORTEN = auto()
    SURE_LOSER = auto()
    LEAST_RISK = auto()
    NO_ESCAPE = auto()
    FREE_TRICK = auto()
    QUEEN_UNDER = auto()
    STOP_MOON = auto()
    CLEAN_TRICK = auto()
    DUCK = auto()
    KEEP_QUEEN = auto()
    TAKE_HIGH = auto()
    STAY_LOW = auto()
    SHED_QUEEN = auto()
    SHED_CATCHER = auto()
    SHED_HEART = auto()
    SHED_HIGH = auto()


class Choice(NamedTuple):
    move: Move
    reason: Reason


def choose(view: View) -> Choice:
    cards = tuple(move for move in view.legal if isinstance(move, Card))
    if not cards:
        return Choice(Pass(cards_to_pass(view.hand)), Reason.PASS_DANGERS)
    if len(cards) == 1:
        return Choice(cards[0], Reason.FORCED)
    # Sorted, so that the order in which a hand was dealt decides nothing.
    cards = tuple(sorted(cards, key=lambda card: (strength(card), card.suit)))
    if not view.trick.cards:
        return _lead(view, cards)
    return _follow(view, cards) if cards[0].suit == view.trick.cards[0].suit else _discard(view, cards)


def cards_to_pass(hand: Cards) -> Cards:
    """Unguarded top spades first, then high cards, hearts and short suits soonest. Small spades stay."""
    guards = [card for card in in_suit(hand, Suit.SPADES) if not is_top_spade(card)]

    def danger(card: Card) -> tuple[int, Card]:
        if card.suit is Suit.SPADES:
            exposed = is_top_spade(card) and len(guards) < SPADES_TO_GUARD
            return 100 * exposed + points([card]), card
        return 20 + 2 * strength(card) + 3 * points([card]) - len(in_suit(hand, card.suit)), card

    return tuple(sorted(sorted(hand, key=danger)[-PASSED:]))


def in_suit(cards: Cards, suit: Suit) -> Cards:
    return tuple(card for card in cards if card.suit == suit)


def is_top_spade(card: Card) -> bool:
    """The Queen, or a card that would catch her."""
    return card.suit is Suit.SPADES and strength(card) >= strength(QUEEN_OF_SPADES)


def _unseen(view: View) -> Cards:
    seen = {*view.hand, *(card for trick in (*view.played, view.trick) for card in trick.cards)}
    return tuple(card for card in pack_for(view.players) if card not in seen)


def _lead(view: View, cards: Cards) -> Choice:
    unseen, spades = _unseen(view), in_suit(cards, Suit.SPADES)
    if QUEEN_OF_SPADES in unseen and spades and not any(map(is_top_spade, spades)):
        return Choice(spades[-1], Reason.HUNT_QUEEN)
    diamonds = in_suit(cards, Suit.DIAMONDS)
    fresh = all(trick.cards[0].suit is not Suit.DIAMONDS for trick in view.played)
    if fresh and 0 < len(diamonds) <= SHORT_SUIT:
        return Choice(diamonds[-1], Reason.SHORTEN)

    def share_beaten(card: Card) -> float:
        rivals = in_suit(unseen, card.suit)
        return sum(strength(rival) < strength(card) for rival in rivals) / len(rivals) if rivals else 1

    def risk(card: Card) -> float:
        courts_queen = is_top_spade(card) and QUEEN_OF_SPADES in (*unseen, card)
        return share_beaten(card) and share_beaten(card) + courts_queen

    card = min(cards, key=risk)
    if all(share_beaten(other) == 1 for other in cards):
        return Choice(card, Reason.NO_ESCAPE)
    return Choice(card, Reason.LEAST_RISK if risk(card) else Reason.SURE_LOSER)


def _follow(view: View, cards: Cards) -> Choice:
    on_table = view.trick.cards
    to_beat = max(map(strength, in_suit(on_table, cards[0].suit)))
    under = [card for card in cards if strength(card) < to_beat]
    harmless = [card for card in cards if card != QUEEN_OF_SPADES]
    last = len(on_table) == view.players - 1
    if not view.played:
        return Choice(cards[-1], Reason.FREE_TRICK)
    if QUEEN_OF_SPADES in under:
        return Choice(QUEEN_OF_SPADES, Reason.QUEEN_UNDER)
    if last and harmless[-1] not in under:
        if not points(on_table):
            return Choice(harmless[-1], Reason.CLEAN_TRICK)
        if QUEEN_OF_SPADES not in on_table and _moon_threatens(view):
            return Choice(harmless[-1], Reason.STOP_MOON)
    if under:
        return Choice(under[-1], Reason.DUCK)
    if cards[0] == QUEEN_OF_SPADES:
        return Choice(harmless[-1], Reason.KEEP_QUEEN)
    if last or all(strength(rival) < strength(cards[0]) for rival in in_suit(_unseen(view), cards[0].suit)):
        return Choice(harmless[-1], Reason.TAKE_HIGH)
    return Choice(cards[0], Reason.STAY_LOW)


def _moon_threatens(view: View) -> bool:
    return view.taken[view.trick.taker(view.players)] == sum(view.taken) >= MOON_ALARM


def _discard(view: View, cards: Cards) -> Choice:
    if QUEEN_OF_SPADES in cards:
        return Choice(QUEEN_OF_SPADES, Reason.SHED_QUEEN)
    catchers = [card for card in cards if is_top_spade(card)]
    if catchers and QUEEN_OF_SPADES in _unseen(view):
        return Choice(catchers[-1], Reason.SHED_CATCHER)
    if hearts := in_suit(cards, Suit.HEARTS):
        return Choice(hearts[-1], Reason.SHED_HEART)
    return Choice(cards[-1], Reason.SHED_HIGH)
