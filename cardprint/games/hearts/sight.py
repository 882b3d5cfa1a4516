"""What one seat can work out from its own cards and the cards played."""

from collections.abc import Iterable, Sequence

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.rules import JACK_OF_DIAMONDS, LEFT_OUT, View, pack_for, strength
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, points

HIGH = 10  # a rank
SHORT_SUIT = 2
# Points in one player's tricks, with none elsewhere: a moon is in sight, and it is worth points to stop it.
MOON_ALARM, MOON_NEAR = 13, 20


def in_suit(cards: Iterable[Card], suit: Suit) -> Cards:
    return tuple(card for card in cards if card.suit == suit)


def rising(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (strength(card), card.suit)))


def below(cards: Iterable[Card], card: Card) -> Cards:
    return tuple(other for other in cards if other.suit == card.suit and strength(other) < strength(card))


def above(cards: Iterable[Card], card: Card) -> Cards:
    return tuple(other for other in cards if other.suit == card.suit and strength(other) > strength(card))


def is_top_spade(card: Card) -> bool:
    """The Queen, or a card that would catch her."""
    return card.suit is Suit.SPADES and strength(card) >= strength(QUEEN_OF_SPADES)


def wins_the_jack(card: Card) -> bool:
    """The Jack of diamonds himself, or a card that would catch him."""
    return card.suit is Suit.DIAMONDS and strength(card) >= strength(JACK_OF_DIAMONDS)


def lone_scorer(taken: Sequence[int]) -> int | None:
    """The seat that has a moon in sight."""
    return taken.index(max(taken)) if max(taken) == sum(taken) >= MOON_ALARM else None


RISING_PACKS = {players: rising(pack_for(players)) for players in LEFT_OUT}


class Sight:
    """Cards are kept from the lowest up, so the order in which a hand was dealt decides nothing."""

    def __init__(self, view: View) -> None:
        self.view, self.table = view, view.trick.cards
        self.hand = rising(view.hand)
        self.legal = rising(move for move in view.legal if isinstance(move, Card))
        seen = {*view.hand, *self.table, *(card for trick in view.played for card in trick.cards)}
        self.unseen = tuple(card for card in RISING_PACKS[view.players] if card not in seen)
        # The card that is taking the trick so far.
        self.best = max(in_suit(self.table, self.table[0].suit), key=strength) if self.table else None
        self.is_last = len(self.table) == view.players - 1
        # Whether the Jack of diamonds counts and can still be won, and the cards held that could win him.
        self.jack_is_live = view.jack_counts and JACK_OF_DIAMONDS in (*self.hand, *self.table, *self.unseen)
        self.prized = tuple(filter(wins_the_jack, self.hand)) if self.jack_is_live else ()

    @property
    def plain_suits(self) -> tuple[Suit, ...]:
        """The suits that have nothing in them to fear or to keep."""
        return (Suit.CLUBS,) if self.prized else (Suit.CLUBS, Suit.DIAMONDS)

    def lacking(self, suit: Suit) -> set[int]:
        """The seats that have failed to follow this suit."""
        return {
            (trick.leader + turn) % self.view.players
            for trick in (*self.view.played, self.view.trick)
            for turn, card in enumerate(trick.cards)
            if trick.cards[0].suit == suit != card.suit
        }

    @property
    def sure_losers(self) -> list[Card]:
        """The leads that someone has to beat."""
        leads = () if self.table else self.legal
        return [card for card in leads if above(self.unseen, card) and not below(self.unseen, card)]

    @property
    def shooter(self) -> int | None:
        """Any other seat that has a moon in sight."""
        seat = lone_scorer(self.view.taken)
        return None if seat == self.view.seat else seat

    @property
    def top_heart(self) -> Card | None:
        """The highest heart left, if this seat holds it."""
        hearts = in_suit(self.hand, Suit.HEARTS)
        return hearts[-1] if hearts and not above((*self.unseen, *self.table), hearts[-1]) else None

    @property
    def is_void(self) -> bool:
        return bool(self.table) and not in_suit(self.hand, self.table[0].suit)

    @property
    def least(self) -> Card | None:
        """The lowest card that may be played and is no point."""
        return next((card for card in self.legal if not points([card])), None)

    @property
    def shortest(self) -> Cards:
        """The cards held in the shortest plain suit that the others still have too."""
        suits = (in_suit(self.hand, suit) for suit in self.plain_suits if in_suit(self.unseen, suit))
        return min(filter(None, suits), key=len, default=())

    @property
    def short_lead(self) -> tuple[Cards, Card] | None:
        """A short, fresh suit to lead, and the card that could be thrown away once that suit is gone."""
        for suit in () if self.table else self.plain_suits:
            held = in_suit(self.legal, suit)
            is_fresh = all(trick.cards[0].suit != suit for trick in self.view.played)
            if 0 < len(held) <= SHORT_SUIT and is_fresh:
                danger = self.worst(tuple(card for card in self.hand if card not in held) or held)
                if danger not in (*held, *self.prized) and strength(danger) >= HIGH:
                    return held, danger
        return None

    @property
    def flushing_spades(self) -> Cards:
        """Those to lead to drive out the Queen, if none of them could catch her."""
        spades = in_suit(self.legal, Suit.SPADES)
        is_hunter = not self.table and QUEEN_OF_SPADES in self.unseen and not any(map(is_top_spade, spades))
        return spades if is_hunter else ()

    def risks_the_queen(self, card: Card) -> bool:
        return card == QUEEN_OF_SPADES or (is_top_spade(card) and QUEEN_OF_SPADES in self.unseen)

    def worst(self, cards: Cards) -> Card:
        """The card that is best thrown away: the Queen, then one that could catch her, then the highest."""

        def danger(card: Card) -> tuple[bool, bool, bool, bool, int]:
            covers = len(below(self.hand, card))
            height = strength(card) + 2 * (card.suit is Suit.HEARTS) - covers
            can_win = bool(below(self.unseen, card))
            is_spare = card not in self.prized
            return card == QUEEN_OF_SPADES, self.risks_the_queen(card), is_spare, can_win, height

        return max(reversed(cards), key=danger)
