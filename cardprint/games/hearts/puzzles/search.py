"""The exact search: one player against three who defend together, with every hand shown.

Both goals are a limit on a cost. That is the points that the solver takes or, for a moon, the points that
anyone else takes.
"""

from bisect import bisect_left
from functools import cached_property, lru_cache, partial

from cardprint.core.cards import Card
from cardprint.core.records import Record
from cardprint.core.rules import Line
from cardprint.core.work import stop_if_asked
from cardprint.games.hearts import masks
from cardprint.games.hearts.masks import BIT, HEARTS, PENALTIES, SUIT_OF, mask_of, points_in, unlike
from cardprint.games.hearts.puzzles.recipes import SEATS, Difficulty, reluctance
from cardprint.games.hearts.rules import HeartsRules, Move, Position
from cardprint.games.hearts.scorecard import ALL_POINTS

Play = Line[Position, Move]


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
        stop_if_asked()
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
        least, most = bounds
        if not least <= limit < most:
            return limit >= most
        if holds := self._turn(left, leader, 0, 0, leader, broken, limit):
            bounds[1] = limit
        else:
            bounds[0] = limit + 1
        return holds

    def _turn(self, left: int, seat: int, trick: int, top: int, taker: int, broken: bool, limit: int) -> bool:
        """`top` is the card that is taking the trick so far, and `taker` played it."""
        suit = SUIT_OF[top] if top else 0
        legal = masks.playable(self.hands[seat] & left, suit, broken)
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


# A puzzle is searched when it is posed, and again when it is printed.
_search = lru_cache(maxsize=12)(Search)


class Analysis:
    """What the search proves about one puzzle: its answer, its lines of play and the cost of each lead."""

    def __init__(self, record: Record) -> None:
        self.rules, self.moon = HeartsRules(record.rules), bool(record.moon)
        self.start = self.rules.start(record)
        self.search = _search(self.start, moon=self.moon, queen_breaks=self.rules.queen_breaks)
        self.solver, self.tricks = self.search.solver, len(self.start.hands[0])
        self.max_points = record.max_points
        # Clockwise from the solver.
        self.hands = self.start.hands[self.solver :] + self.start.hands[: self.solver]

    @cached_property
    def limit(self) -> int:
        """The most that the play may cost. A record that sets no goal gets the best that can be done."""
        if self.moon:
            return 0
        return self.search.cost(self.start) if self.max_points is None else self.max_points

    @cached_property
    def leads(self) -> list[Card]:
        return self.choices(self.start)

    @cached_property
    def answers(self) -> list[Card]:
        return self.working(self.start)

    @cached_property
    def wrong_leads(self) -> list[Card]:
        """The most tempting first."""
        return [card for card in self.leads if card not in self.answers]

    @cached_property
    def main_line(self) -> Play:
        return self.best_play(self.answers[0])

    @cached_property
    def difficulty(self) -> Difficulty:
        wrong, only = self.search.distinct(self.start, self.wrong_leads), self.only_moves(self.main_line)
        return Difficulty(self.tricks, wrong, self.leads[0] not in self.answers, len(only))

    def choices(self, position: Position) -> list[Card]:
        """The legal cards, in the order in which they would occur to a player."""
        cards = [move for move in self.rules.legal_moves(position) if isinstance(move, Card)]
        unwilling = partial(reluctance, trick=position.trick.cards, moon=self.moon)
        solving = position.to_play == self.solver
        return sorted(cards, key=lambda card: (unwilling(card, solving=solving), card.suit))

    def working(self, position: Position) -> list[Card]:
        """The cards after which the goal still holds against every defence."""
        return [
            card
            for card in self.choices(position)
            if self.search.holds(self.rules.apply(position, card), self.limit)
        ]

    def cost_of(self, lead: Card) -> int:
        return self.search.cost(self.rules.apply(self.start, lead))

    def best_play(self, lead: Card) -> Play:
        """After this lead, everyone plays the most natural of their best cards."""
        cost, cards = self.cost_of(lead), [lead]
        positions = [self.start, self.rules.apply(self.start, lead)]
        while not self.rules.is_over(position := positions[-1]):
            cards.append(next(card for card in self.choices(position) if self._keeps(position, card, cost)))
            positions.append(self.rules.apply(position, cards[-1]))
        return Line(tuple(positions), tuple(cards))

    def first_trick_ends(self, lead: Card) -> list[Position]:
        """The position after each way in which the others can play to this lead."""
        positions = [self.rules.apply(self.start, lead)]
        for _ in range(self.start.players - 1):
            positions = [self.rules.apply(each, card) for each in positions for card in self.choices(each)]
        return positions

    def only_moves(self, play: Play) -> list[int]:
        """The turns after the first at which the solver has a choice, and just one card will do."""
        return [
            turn
            for turn, position in enumerate(play.positions[:-1])
            if turn and position.to_play == self.solver
            if len(self.choices(position)) > 1 and len(self.working(position)) == 1
        ]

    def _keeps(self, position: Position, card: Card, cost: int) -> bool:
        after = self.rules.apply(position, card)
        if position.to_play == self.solver:
            return self.search.holds(after, cost)
        return not self.search.holds(after, cost - 1)
