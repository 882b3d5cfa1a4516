"""Weighing a seat's cards, by dealing out the unseen ones in ways that fit the play, and playing on."""

import math

from cardprint.core.cards import Card, Suit
from cardprint.core.chance import Stream
from cardprint.games.hearts.habits import play_out
from cardprint.games.hearts.masks import BIT, CARD, mask_of, unlike
from cardprint.games.hearts.scoring import hand_scores
from cardprint.games.hearts.sight import Sight


class Foresight:
    """Compares `card` with the seat's other choices. Its chance is seeded by what the seat sees."""

    def __init__(self, sight: Sight, card: Card) -> None:
        self.sight, self.card, view = sight, BIT[card], sight.view
        self.hand, unseen = mask_of(sight.hand), mask_of(sight.unseen)
        self.stream = Stream("hearts/foresight", self.hand + 3 * unseen)
        self.table = [BIT[played] for played in sight.table]
        choices = unlike(mask_of(sight.legal), self.hand | unseen | sum(self.table))
        twin = max(choice for choice in choices if choice <= self.card)
        # For each rival card, the points that it saved in each deal.
        self.savings: dict[int, list[int]] = {choice: [] for choice in choices if choice != twin}
        self.room = [len(sight.hand)] * view.players
        for turn in range(len(self.table)):
            self.room[(view.trick.leader + turn) % view.players] -= 1
        others = set(range(view.players)) - {view.seat}
        holders = {suit: sorted(others - sight.lacking(suit)) for suit in Suit}
        # The cards with the fewest places to go are dealt first.
        self.unseen = sorted(
            ((BIT[each], holders[each.suit]) for each in sight.unseen), key=lambda e: len(e[1])
        )

    def weigh(self, deals: int) -> None:
        for _ in range(deals if self.savings else 0):
            hands = self.deal()
            score = self._score(hands, self.card)
            for rival, savings in self.savings.items():
                savings.append(score - self._score(hands, rival))

    def dismiss(self, margin: float, doubt: float) -> None:
        """Forget the rivals that save less than `margin`, even allowing them `doubt` standard errors."""
        self.savings = {
            rival: savings for rival, savings in self.savings.items() if _at_best(savings, doubt) >= margin
        }

    def rivals(self) -> dict[Card, float]:
        """The points that each rival still standing saves on average."""
        return {CARD[rival]: sum(savings) / len(savings) for rival, savings in self.savings.items()}

    def deal(self) -> list[int]:
        """Hands in which nobody holds a suit that they have failed to follow."""
        while True:
            hands, room = [0] * len(self.room), self.room.copy()
            hands[self.sight.view.seat] = self.hand
            for card, holders in self.unseen:
                if not (places := sum(map(room.__getitem__, holders))):
                    break
                place = self.stream.below(places)
                for seat in holders:
                    if (place := place - room[seat]) < 0:
                        break
                hands[seat] |= card
                room[seat] -= 1
            else:
                return hands

    def _score(self, dealt: list[int], card: int) -> int:
        view = self.sight.view
        hands, taken = dealt.copy(), list(view.taken)
        hands[view.seat] ^= card
        play_out(hands, [*self.table, card], view.trick.leader, view.hearts_broken, taken)
        return hand_scores(taken, moon_subtracts=False)[view.seat]


def _at_best(savings: list[int], doubt: float) -> float:
    mean = sum(savings) / len(savings)
    return mean + doubt * math.sqrt(sum((saving - mean) ** 2 for saving in savings)) / len(savings)
