"""Sets of cards as the bits of a number, sixteen to a suit, so that a higher card is a higher bit.

Puzzle codes depend on the order of these bits, and on `playable`.
"""

from collections.abc import Iterable

from cardprint.core.cards import PACK, Card, Cards, Suit
from cardprint.games.hearts.rules import JACK_OF_DIAMONDS, strength
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, QUEEN_POINTS

BIT = {card: 1 << (16 * card.suit + strength(card)) for card in PACK}
CARD = {bit: card for card, bit in BIT.items()}
SUITS = tuple(0xFFFF << (16 * suit) for suit in Suit)
SUIT_OF = {bit: SUITS[card.suit] for card, bit in BIT.items()}
HEARTS, QUEEN = SUITS[Suit.HEARTS], BIT[QUEEN_OF_SPADES]
PENALTIES = HEARTS | QUEEN
JACK = BIT[JACK_OF_DIAMONDS]
# The unused lowest bit of each suit, which keeps a run of cards from crossing into the next.
BETWEEN_SUITS = 0x0001_0001_0001_0001


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def bits_in(mask: int) -> list[int]:
    """From the lowest up."""
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def cards_of(mask: int) -> Cards:
    return tuple(CARD[bit] for bit in bits_in(mask))


def points_in(mask: int) -> int:
    return (mask & HEARTS).bit_count() + (QUEEN_POINTS if mask & QUEEN else 0)


def playable(hand: int, led_suit: int, broken: bool) -> int:
    """The legal cards after the first trick. `led_suit` is 0 for the leader."""
    if led_suit:
        return hand & led_suit or hand
    return hand if broken else hand & ~HEARTS or hand


def unlike(cards: int, live: int, unique: int = QUEEN) -> list[int]:
    """One card from each run with no live card in between. A `unique` card is like no other."""
    kept, below = [], 0
    live |= BETWEEN_SUITS
    while cards:
        card = cards & -cards
        cards ^= card
        if not below or live & (card - 2 * below) or (card | below) & unique:
            kept.append(card)
        below = card
    return kept
