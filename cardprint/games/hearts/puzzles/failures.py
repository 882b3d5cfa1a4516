"""Where a wrong lead goes wrong, against the best defence."""

from cardprint.core.cards import Card
from cardprint.games.hearts.puzzles.diagram import who
from cardprint.games.hearts.puzzles.recipes import SEATS
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.games.hearts.rules import Trick
from cardprint.games.hearts.scorecard import points
from cardprint.games.hearts.sight import above
from cardprint.page.text import Phrase, phrase


class Failure:
    """`trick` is the one in which the goal is missed, and `culprit` the solver's card in it."""

    def __init__(self, puzzle: Analysis, lead: Card) -> None:
        self.puzzle, self.lead, self.line = puzzle, lead, puzzle.best_play(lead)
        spent = [puzzle.search.spent(position) for position in self.line.positions[::SEATS]]
        self.cost = spent[-1]
        self.number = next(number for number, cost in enumerate(spent) if cost > puzzle.limit)
        self.trick = self.line.end.played[self.number - 1]
        self.culprit = card_of(self.trick, puzzle.solver)

    @property
    def put_back(self) -> Trick | None:
        """If the solver leads to the fatal trick, the one with which the others gave the lead back."""
        tricks = reversed(self.line.end.played[: self.number])
        theirs = next((trick for trick in tricks if trick.leader != self.puzzle.solver), None)
        return None if theirs == self.trick else theirs

    @property
    def words(self) -> Phrase:
        puzzle, trick, solver = self.puzzle, self.trick, self.puzzle.solver
        turn = self.line.positions[self.line.moves.index(self.culprit)]
        choices = puzzle.choices(turn) if self.number > 1 else [self.lead]
        theirs = [card for seat, hand in enumerate(turn.hands) if seat != solver for card in hand]
        taker = trick.taker(SEATS)
        scoring = [card for card in trick.cards if points([card]) and (puzzle.moon or card != self.culprit)]
        facts = self._facts(trick) | {"number": self.number, "scoring": scoring}
        if puzzle.moon:
            winner = card_of(trick, taker)
            return phrase("puzzle_solution.moon_lost", taker=who(taker - solver), winner=winner, **facts)
        rivals = turn.trick.cards or theirs
        trapped = not any(above(rivals, card) for card in choices)
        before = self.put_back and phrase("puzzle_solution.put_back", **self._facts(self.put_back))
        facts |= {"trapped": trapped, "points": points(trick.cards), "before": before}
        return phrase("puzzle_solution.caught", **facts)

    def _facts(self, trick: Trick) -> dict[str, object]:
        solver = self.puzzle.solver
        leader = None if trick.leader == solver else who(trick.leader - solver)
        return {"leader": leader, "lead": trick.cards[0], "card": card_of(trick, solver)}


def card_of(trick: Trick, seat: int) -> Card:
    return trick.cards[(seat - trick.leader) % SEATS]


def natural_try(puzzle: Analysis) -> Failure | None:
    """How the most tempting of the wrong leads fails."""
    return Failure(puzzle, puzzle.wrong_leads[0]) if puzzle.wrong_leads else None
