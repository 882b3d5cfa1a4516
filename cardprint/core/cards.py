"""Cards, and their notation in records (`TH`) and on pages (`10♥`)."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from cardprint.core.errors import CardprintError, quoted

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return SUIT_LETTERS[self]

    @property
    def sign(self) -> str:
        return SUIT_SIGNS[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Card(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit.letter

    def __repr__(self) -> str:
        return str(self)

    @property
    def rank_label(self) -> str:
        return "10" if self.rank == 10 else RANK_LETTERS[self.rank - 1]

    @property
    def label(self) -> str:
        return self.rank_label + self.suit.sign

    @property
    def number(self) -> int:
        """The card's place in `PACK`, which is how the kernels know a card."""
        return self.suit * 13 + self.rank - 1


Cards = tuple[Card, ...]

# Every shuffle starts from this order, so deal codes depend on it.
PACK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))
BY_NOTATION = {str(card): card for card in PACK}


def read_card(text: str) -> Card:
    if text not in BY_NOTATION:
        raise CardprintError(f"{quoted(text)} is not a card. Write the rank and then the suit, as in 7H.")
    return BY_NOTATION[text]


def read_cards(text: str) -> Cards:
    return tuple(read_card(word) for word in text.split())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def pack_up_to(top: int) -> Cards:
    """The pack without the ranks above `top`."""
    return tuple(card for card in PACK if card.rank <= top)


def require_whole_pack(cards: Cards, what: str, pack: Cards = PACK) -> None:
    if len(cards) == len(pack) and set(cards) == set(pack):
        return
    doubled = [card for card in PACK if cards.count(card) > 1]
    missing = [card for card in pack if card not in cards]
    extra = [card for card in cards if card not in pack]
    faults = [f"has {write_cards(doubled[:6])} more than once"] if doubled else []
    if extra:
        faults.append(f"goes above the highest rank in play with {write_cards(extra[:6])}")
    if missing:
        faults.append(f"lacks {write_cards(missing) if len(missing) <= 6 else f'{len(missing)} cards'}")
    raise CardprintError(f"The {what} {' and '.join(faults)}. It needs each of the {len(pack)} cards once.")
