"""What a patience tells the coach: its techniques, and what it can say about one winning line."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from cardprint.core.cards import Cards
from cardprint.core.levels import Level
from cardprint.core.rules import Line, Move, PatienceRules, Position
from cardprint.kinds.patience.hints import Adviser
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

MOST_MOVES = 8
PROOF_NODES = 5_000


class Step(NamedTuple):
    """One numbered entry of a walkthrough."""

    moves: range
    words: Phrase


@dataclass(frozen=True)
class Aim:
    """Why the moves up to `end` are made, from the cards in sight where they start.

    `facts` go to two blocks, whose names add to its own: `_aim` is a few words, and `_why` is the reason.
    Of two ways to cut a line, the one with more `merit` wins: an explained move counts 4, and each plan
    costs 3.
    """

    end: int
    facts: Phrase
    marked: Cards = ()
    merit: float = 0
    forced: bool = False  # the reason is that there is no choice, so no technique is named
    guess: bool = False  # its words call it a guess, so no technique is named, and it explains nothing

    @property
    def heading(self) -> dict[str, Phrase]:
        return {part: Phrase(f"{self.facts.name}_{part}", self.facts.facts) for part in ("aim", "why")}


class Outcome(NamedTuple):
    """What a search has proved about a mistake. It `loses` only if no win of any kind is left."""

    loses: bool
    words: Phrase


LOSES = Outcome(True, phrase("plans.loses"))


class Commentary(ABC, Generic[Position, Move]):
    """Positions are named by `at`, the number of moves played."""

    rules: PatienceRules[Position, Move]
    line: Line[Position, Move]
    longest_ending: int  # in moves

    @abstractmethod
    def steps(self, moves: range, noted: Container[int]) -> Iterable[Step]:
        """The moves of one plan, as a person would say them. A note stands at each of `noted`."""

    @abstractmethod
    def is_trivial(self, at: int) -> bool:
        """Whether this move could be part of an ending that needs no thought."""

    @abstractmethod
    def ending(self, at: int) -> Phrase:
        """The rest of the game, which may be no moves at all, in one line."""

    @abstractmethod
    def temptations(self, at: int) -> Iterable[tuple[Move, float]]:
        """Other moves that a beginner might make here, each with the chance that they do."""

    @abstractmethod
    def prospects(self, at: int, move: Move, games: int) -> float:
        """The pupil's share of wins after this move. It picks the notes, and is never printed."""

    @abstractmethod
    def outcome(self, at: int, move: Move) -> Outcome | None:
        """What a short search proves against this move, if anything."""

    @abstractmethod
    def named(self, at: int, move: Move) -> Phrase:
        """The move as the subject of a sentence."""

    @abstractmethod
    def adviser(self) -> Adviser:
        """Who finds this deal's hints."""

    def guesses(self) -> Iterable[tuple[int, Move]]:
        """Where a rival move is proved to lose although the cards in sight favour it as much, or more."""
        return ()

    def needs_picture(self, at: int) -> bool:
        """Whether the last move changed the table past recognition."""
        return False


Own = TypeVar("Own", bound=Commentary[Any, Any])


class PatienceTechnique(Technique, Generic[Own, Move]):
    """The pupil of a level has learnt the techniques of that `level` and those before."""

    level: Level
    finishes: bool = False  # the trivial ending is an instance of it

    @abstractmethod
    def aims(self, game: Own, start: int) -> Iterable[Aim]:
        """Each way in which it accounts for the line's next few moves. No hidden card may be a reason."""

    def warning(self, game: Own, at: int, instead: Move) -> Phrase | None:
        """What goes wrong, in cards, if `instead` goes against this technique and the line's move doesn't."""
        return None


def known_by(techniques: Iterable[PatienceTechnique[Any, Any]], step: int) -> int:
    """How many techniques the pupil has learnt by this step of the levels."""
    return sum(technique.level.step <= step for technique in techniques)
