"""What the search proves about one puzzle: its answer, its lines of play and the cost of each lead."""

from functools import cached_property

from cardprint.core.cards import Card
from cardprint.core.records import Record
from cardprint.core.rules import Line
from cardprint.games.hearts.puzzles.search import Search
from cardprint.games.hearts.rules import HeartsRules, Move, Position, Trick, strength
from cardprint.games.hearts.scoring import points

Play = Line[Position, Move]


class Analysis:
    def __init__(self, record: Record) -> None:
        self.rules, self.moon = HeartsRules(record.rules), bool(record.moon)
        self.start = self.rules.start(record)
        self.search = Search(self.start, moon=self.moon, queen_breaks=self.rules.queen_breaks)
        self.solver, self.tricks = self.search.solver, len(self.start.hands[0])
        self.max_points = record.max_points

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

    def choices(self, position: Position) -> list[Card]:
        """The legal cards, in the order in which they would occur to a player."""
        cards = [move for move in self.rules.legal_moves(position) if isinstance(move, Card)]
        return sorted(cards, key=lambda card: (self._reluctance(position, card), card.suit))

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

    def first_tricks(self, lead: Card) -> list[Trick]:
        """Every way in which the others can play to this lead."""
        positions = [self.rules.apply(self.start, lead)]
        for _ in range(self.start.players - 1):
            positions = [self.rules.apply(each, card) for each in positions for card in self.choices(each)]
        return [position.played[0] for position in positions]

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

    def _reluctance(self, position: Position, card: Card) -> tuple[int, int]:
        trick, rank = position.trick.cards, strength(card)
        discard = bool(trick) and card.suit != trick[0].suit
        if self.moon:
            # The shooter wins tricks from the top, and everyone saves points and high cards.
            if discard:
                return points([card]), rank
            return 0, -rank if position.to_play == self.solver else rank
        if discard:
            return -points([card]), -rank
        ducks = any(other.suit == card.suit and strength(other) > rank for other in trick)
        return (0, -rank) if ducks else (1, rank)
