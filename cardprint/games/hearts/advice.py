"""Advice for one seat, drawn from its own cards and nothing else."""

from cardprint.core.cards import Cards, Suit
from cardprint.games.hearts.player import SHORT_SUIT, SPADES_TO_GUARD, cards_to_pass, in_suit, is_top_spade
from cardprint.games.hearts.rules import strength
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES
from cardprint.kinds.hands import in_hand_order
from cardprint.page.text import Phrase, phrase

LOW_HEART, HIGH_HEART = 5, 11


def advice(dealt: Cards, *, passing: bool) -> list[Phrase]:
    """Where cards are passed, the rest of the hand is not known yet, so only the pass is discussed."""
    hand = in_hand_order(dealt, aces_high=True)
    if passing:
        cards = in_hand_order(cards_to_pass(hand), aces_high=True)
        return [phrase("hints.passing", cards=cards), phrase("hints.after_passing")]
    return [_spades(in_suit(hand, Suit.SPADES)), _short_suit(hand), _hearts(in_suit(hand, Suit.HEARTS))]


def _spades(spades: Cards) -> Phrase:
    tops = [card for card in spades if is_top_spade(card)]
    guards = len(spades) - len(tops)
    if not tops:
        return phrase("hints.hunter" if spades else "hints.no_spades")
    block = "hints.queen" if QUEEN_OF_SPADES in tops else "hints.catchers"
    return phrase(block, cards=tops, guards=guards, guarded=guards >= SPADES_TO_GUARD)


def _short_suit(hand: Cards) -> Phrase:
    suit = min((Suit.CLUBS, Suit.DIAMONDS), key=lambda suit: len(in_suit(hand, suit)))
    cards = in_suit(hand, suit)
    if len(cards) > SHORT_SUIT:
        return phrase("hints.no_short_suit", top_club=in_suit(hand, Suit.CLUBS)[-1])
    return phrase("hints.short_suit" if cards else "hints.void", suit=suit, cards=cards)


def _hearts(hearts: Cards) -> Phrase:
    if not hearts:
        return phrase("hints.no_hearts")
    low = [card for card in hearts if strength(card) <= LOW_HEART]
    high = [card for card in hearts if strength(card) >= HIGH_HEART]
    return phrase("hints.hearts", low=low, high=high, lowest=hearts[0])
