"""The exact search: one player against three who defend together, with every hand shown.

Both goals are a limit on a cost. That is the points that the solver takes or, for a moon, the points that
anyone else takes.
"""

from bisect import bisect_left

from cardprint.core.cards import Card
from cardprint.games.hearts.masks import (
    BIT,
    HEARTS,
    PENALTIES,
    SUIT_OF,
    mask_of,
    playable,
    points_in,
    unlike,
)
from cardprint.games.hearts.puzzles.positions import SEATS
from cardprint.games.hearts.rules import Position
from cardprint.games.hearts.scoring import ALL_POINTS


class Search:
    """Answers questions about any position that follows from `start`, whose leader is the solver."""

    def __init__(self, start: Position, *, moon: bool, queen_breaks: bool) -> None:
        self.hands = [mask_of(hand) for hand in start.hands]
        self.solver, self.moon = start.trick.leader, moon
        self.breakers = PENALTIES if queen_breaks else HEARTS
        self.charged = [(seat == self.solver) != moon for seat in range(SEATS)]
        self.bounds: dict[tuple[int, int, bool], list[int]] = {}

    def spent(self, position: Position) -> int:
        """The cost of the tricks played so far."""
        return sum(taken for seat, taken in enumerate(position.taken) if self.charged[seat])

    def holds(self, position: Position, limit: int) -> bool:
        """Can the solver keep the whole cost within the limit, against every defence?"""
        left, trick = sum(map(mask_of, position.hands)), position.trick
        limit -= self.spent(position)
        if not trick.cards:
            return self._from_lead(left, trick.leader, position.hearts_broken, limit)
        taker = trick.taker(SEATS)
        top = BIT[trick.cards[(taker - trick.leader) % SEATS]]
        return self._turn(
            left, position.to_play, mask_of(trick.cards), top, taker, position.hearts_broken, limit
        )

    def cost(self, position: Position) -> int:
        """The whole cost when both sides play their best."""
        return bisect_left(range(ALL_POINTS), True, key=lambda limit: self.holds(position, limit))

    def distinct(self, position: Position, cards: list[Card]) -> int:
        """How many really different choices these cards give."""
        live = sum(map(mask_of, (*position.hands, position.trick.cards)))
        return len(unlike(mask_of(cards), live))

    def _from_lead(self, left: int, leader: int, broken: bool, limit: int) -> bool:
        key = (left, leader, broken)
        bounds = self.bounds.get(key) or self.bounds.setdefault(key, [0, points_in(left)])
        if bounds[0] <= limit < bounds[1]:
            if self._turn(left, leader, 0, 0, leader, broken, limit):
                bounds[1] = limit
            else:
                bounds[0] = limit + 1
        return limit >= bounds[1]

    def _turn(self, left: int, seat: int, trick: int, top: int, taker: int, broken: bool, limit: int) -> bool:
        """`top` is the card that is taking the trick so far, and `taker` played it."""
        suit = SUIT_OF[top] if top else 0
        legal = playable(self.hands[seat] & left, suit, broken)
        cards = unlike(legal, left | top) if legal & (legal - 1) else [legal]
        solving, last = seat == self.solver, trick.bit_count() == SEATS - 1
        discarding = bool(suit) and not legal & suit
        # Likely cards first: high ones to win a moon or to throw away, and otherwise low ones.
        if (solving and not discarding) if self.moon else discarding:
            cards.reverse()
        for card in cards:
            high, ahead = (card, seat) if card > top and not discarding else (top, taker)
            now_broken = broken or card & self.breakers != 0
            if last:
                cost = points_in(trick | card) if self.charged[ahead] else 0
                holds = cost <= limit and self._from_lead(left ^ card, ahead, now_broken, limit - cost)
            else:
                following = (seat + 1) % SEATS
                holds = self._turn(left ^ card, following, trick | card, high, ahead, now_broken, limit)
            if holds == solving:
                return solving
        return not solving
