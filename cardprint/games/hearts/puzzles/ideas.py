"""The idea of a puzzle: which technique its answer uses, with the facts for its hints and its solution.

A stored record names its technique, so which case is found for a released recipe never changes.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.puzzles.diagram import who
from cardprint.games.hearts.puzzles.failures import Failure, card_of, natural_try
from cardprint.games.hearts.puzzles.recipes import SEATS, TECHNIQUE_OF
from cardprint.games.hearts.puzzles.search import Analysis, Play
from cardprint.games.hearts.rules import Trick
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import above, below, in_suit, is_top_spade, rising
from cardprint.games.hearts.techniques import TECHNIQUES
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase


class Idea(NamedTuple):
    """`case` names three blocks in the template `puzzle_ideas`: CASE_look, CASE_aim and CASE_idea.

    Where CASE_look would single out the answer, the first hint is about the tempting lead, `trap`, instead.
    """

    case: str
    facts: Mapping[str, object]
    trap: Card | None = None

    @property
    def technique(self) -> Technique:
        return next(each for each in TECHNIQUES if each.name == TECHNIQUE_OF[self.case])

    def words(self, part: str) -> Phrase:
        if part == "look" and self.trap:
            return phrase("puzzle_ideas.trap_look", trap=self.trap)
        return phrase(f"puzzle_ideas.{self.case}_{part}", **self.facts)


def idea_of(puzzle: Analysis, line: Play | None = None) -> Idea:
    """The most particular idea that is true of a winning line, which is the main line unless one is given."""
    reading = _Reading(puzzle, line or puzzle.main_line)
    return next(reading.moon_ideas() if puzzle.moon else reading.ideas())


class _Reading:
    """A winning line, set beside the failure of the natural try."""

    def __init__(self, puzzle: Analysis, line: Play) -> None:
        self.solver, self.failure, self.tricks = puzzle.solver, natural_try(puzzle), line.end.played
        self.hands = [rising(hand) for hand in puzzle.start.hands]
        self.holder = {card: seat for seat, hand in enumerate(self.hands) for card in hand}
        self.hand, self.card = self.hands[self.solver], self.tricks[0].cards[0]
        self.theirs = rising(card for card in self.holder if card not in self.hand)
        self.own = {card_of(trick, self.solver): trick for trick in self.tricks}
        # What is said of the first trick holds however the others play to it.
        self.puzzle, self.first_ends = puzzle, puzzle.first_trick_ends(self.card)
        self.first_tricks = [end.played[0] for end in self.first_ends]
        self.takers = {trick.taker(SEATS) for trick in self.first_tricks}
        # A card above the answer may still be unable to win, if someone has to go over it.
        winning = {card_of(trick, trick.taker(SEATS)) for trick in self.first_tricks}
        self.higher = self._held(rising(winning - {self.card}))
        won = (trick for trick in self.first_tricks if self._wins(trick))
        self.price = phrase(
            "puzzle_ideas.price", points=max((points(trick.cards) for trick in won), default=0)
        )

    def ideas(self) -> Iterator[Idea]:
        yield from self._flush()
        if self.failure:
            yield from self._run_out(self.failure)
            yield from self._strip(self.failure)
            yield from self._keep(self.failure)
        way_out = next((card for card, trick in self.own.items() if self._hands_over(trick)), None)
        if self.takers == {self.solver}:
            winners = [card for card in self.hand if not above(self.theirs, card)]
            facts = {"price": self.price, "way_out": way_out, "winners": winners}
            yield self._veiled(self._idea("cash", **facts), among=winners)
        elif self.solver in self.takers:
            offer = self._idea("offer", price=self.price, higher=self.higher)
            yield self._veiled(offer, among=in_suit(self.hand, self.card.suit))
        elif self.failure and self.failure.culprit == self.card:
            yield self._veiled(self._hand_over(), among=in_suit(self.hand, self.card.suit))
        else:
            yield self._hand_over()

    def moon_ideas(self) -> Iterator[Idea]:
        if self.takers != {self.solver}:
            yield self._idea("give_up", higher=self.higher)
        for card in in_suit(self._promoted(), self.card.suit):
            stoppers = self._held(above(self.theirs, card))
            yield self._idea("draw", promoted=card, stoppers=stoppers)
        loser = next((card for card in self.own if above(self.theirs, card)), None)
        scoring = [card for card in self.theirs if points([card])]
        yield self._idea("collect", loser=loser, scoring=scoring)

    def _promoted(self) -> Iterator[Card]:
        """The cards that could be beaten at the start, and win a trick once all above them have gone."""
        out = set(self.theirs)
        for card, trick in self.own.items():
            if self._wins(trick) and above(self.theirs, card) and not above(out, card):
                yield card
            out -= set(trick.cards)

    def _flush(self) -> Iterator[Idea]:
        if self.card.suit is not Suit.SPADES or is_top_spade(self.card) or QUEEN_OF_SPADES not in self.theirs:
            return
        holder = self.holder[QUEEN_OF_SPADES]
        spades = in_suit(self.hands[holder], Suit.SPADES)
        falls = next(trick for trick in self.tricks if QUEEN_OF_SPADES in trick.cards)
        driven = falls.leader == self.solver and falls.cards[0].suit is Suit.SPADES and not self._wins(falls)
        if driven and len(spades) <= len(below(self.hand, QUEEN_OF_SPADES)):
            yield self._idea("flush", holder=self._who(holder), spades=spades)

    def _run_out(self, failure: Failure) -> Iterator[Idea]:
        if failure.put_back and self.card in failure.put_back.cards:
            return  # the trouble is the card that wins the lead back, not one that is led afterwards
        held = in_suit(self.hand, self.card.suit)
        for card, trick in self.own.items():
            thrown = card.suit != trick.cards[0].suit == self.card.suit
            if thrown and card in (failure.culprit, QUEEN_OF_SPADES) and len(held) <= 2:
                facts = {"danger": card, "leader": self._who(trick.leader), "lead": trick.cards[0]}
                yield self._idea("run_out", last=len(held) == 1, **facts)

    def _strip(self, failure: Failure) -> Iterator[Idea]:
        """The answer takes away the very card with which they would put the solver back on lead."""
        for trick in failure.line.end.played[: failure.number]:
            lead, leader = trick.cards[0], trick.leader
            lone = in_suit(self.hands[leader], self.card.suit) == (lead,)
            if leader != self.solver and lone and self._wins(trick):
                yield self._idea("strip", holder=self._who(leader), lone=lead)

    def _keep(self, failure: Failure) -> Iterator[Idea]:
        """The natural try spends a low card that has a job to do later."""
        kept, trick = failure.lead, self.own[failure.lead]
        lead, danger = trick.cards[0], failure.culprit
        if above([lead], kept) and above([danger], lead):
            facts = {"kept": kept, "danger": danger, "leader": self._who(trick.leader), "lead": lead}
            is_held = self.tricks.index(self.own[danger]) > self.tricks.index(trick)
            yield self._idea("keep_low", is_held=is_held, **facts)
        elif self._hands_over(trick) and self.takers == {self.solver}:
            yield self._idea("keep_way_out", kept=kept, price=self.price)

    def _hand_over(self) -> Idea:
        """Giving up the lead is `safe` if no card that could be led next forces the solver to go over it."""
        kept = [card for card in self.hand if card != self.card]
        next_leads = {card for end in self.first_ends for card in self.puzzle.choices(end)}
        return self._idea(
            "hand_over",
            higher=self.higher,
            taker=self._who(min(self.takers)) if len(self.takers) == 1 else None,
            safe=all(below(kept, card) or not in_suit(kept, card.suit) for card in next_leads),
            voids=sorted({card.suit for card in next_leads if not in_suit(kept, card.suit)}),
            danger=self.failure.culprit if self.failure else None,
        )

    def _idea(self, case: str, **facts: object) -> Idea:
        return Idea(case, {"card": self.card, "suit": self.card.suit, **facts})

    def _veiled(self, found: Idea, among: Sequence[Card]) -> Idea:
        """`among` are the leads that its usual first hint leaves to choose from."""
        return found._replace(trap=self.failure.lead) if self.failure and len(among) == 1 else found

    def _wins(self, trick: Trick) -> bool:
        return trick.taker(SEATS) == self.solver

    def _hands_over(self, trick: Trick) -> bool:
        return trick.leader == self.solver and not self._wins(trick)

    def _who(self, seat: int) -> Phrase:
        return who(seat - self.solver)

    def _held(self, cards: Cards) -> list[Phrase]:
        """The cards, as "West's 4♣ or 9♣" for each of their holders."""
        seats = sorted({self.holder[card] for card in cards}, key=lambda seat: (seat - self.solver) % SEATS)
        return [
            phrase(
                "puzzle_ideas.held", who=self._who(seat), cards=[c for c in cards if self.holder[c] == seat]
            )
            for seat in seats
        ]
