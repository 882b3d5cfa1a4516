"""Hints: advice that holds from the first move on any line, chosen by what it does for a model player."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardprint.core.cards import Card
from cardprint.page.text import Phrase, phrase

HINTS = 3
# Each heat plays this many games with every tip that is left, and keeps this many of the best.
Heats = Sequence[tuple[int, int]]
HEATS = ((24, 10), (96, 3), (400, 1))
# A tip must add this share of wins, and none is added once the follower wins this often.
LEAST_GAIN, ENOUGH = 0.01, 0.985
# A second hint does harm if it loses this share of so many games.
HARM, CHECKING_GAMES = 0.05, 100


class Advice(NamedTuple):
    """About a card's first move: not until `after` has moved, and only `to` there. See docs/formats.md."""

    card: Card
    after: Card | None = None
    to: int | str | None = None


@dataclass(frozen=True)
class Tip:
    """A sentence or two that say all of the `advice`, with its reason. `items` count against the limit."""

    advice: tuple[Advice, ...]
    words: Phrase
    technique: str | None = None
    items: int = 1


class Adviser(ABC):
    """Finds the hints for one deal. The printed line obeys every tip, so a win is left for whoever does."""

    most_items: int

    @abstractmethod
    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        """What could be said next, to someone who has been `given` these."""

    @abstractmethod
    def wins(self, advice: Sequence[Advice], games: int, purpose: str) -> float:
        """The share of games won by the model player who follows the advice. `purpose` seeds them."""

    @abstractmethod
    def reassurances(self, given: Sequence[Tip]) -> Iterator[Tip]:
        """True and useful things to say of this deal when it needs no more advice. There are enough."""

    def hints(self, ideas: Collection[str]) -> list[Tip]:
        """The first is about one of these techniques, if any tip is. Each joins one or more tips."""
        tips = self.chosen(ideas)
        spare = self.reassurances(tips)
        said = [*tips, *(next(spare) for _ in range(HINTS - len(tips)))]
        middle = 1 + self.in_second(len(said) - 1)
        # Half of some advice can be worse than none, so the second hint goes on until it does no harm.
        least = self.wins(advice_of(said[:1]), CHECKING_GAMES, "hints") - HARM
        while middle < len(tips) and self.wins(advice_of(said[:middle]), CHECKING_GAMES, "hints") < least:
            middle += 1
        if middle == len(said):
            said.append(next(spare))
        return [
            Tip(advice_of(own), phrase("hints.tips", tips=[tip.words for tip in own]), own[0].technique)
            for own in (said[:1], said[1:middle], said[middle:])
        ]

    def falls_short(self, hints: Sequence[Tip]) -> bool:
        """Whether they help so little that another deal would be better."""
        return False

    def in_second(self, tips: int) -> int:
        """How many of the tips after the first go in the second hint."""
        return tips // 2

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """The best tip on one of the ideas, and then the best of any kind for as long as they help."""
        given: list[Tip] = []
        rate = self.wins((), HEATS[-1][0], "hints")
        while rate < ENOUGH or not given:
            room = self.most_items - sum(tip.items for tip in given)
            field = [tip for tip in self.tips(given) if tip.items <= room]
            if not given:
                field = [tip for tip in field if tip.technique in ideas] or field
            if not field:
                break
            tip, better = self.best(given, field)
            if given and better < rate + LEAST_GAIN:
                break
            given, rate = [*given, tip], better
        return given

    def best(self, given: Sequence[Tip], field: Sequence[Tip]) -> tuple[Tip, float]:
        """The tip that does most on top of those given, and the share of wins with it."""
        ranked = leaders(field, HEATS, lambda tip, games: self.wins(advice_of((*given, tip)), games, "hints"))
        return ranked[0]


def leaders(
    field: Sequence[Tip], heats: Heats, worth: Callable[[Tip, int], float]
) -> list[tuple[Tip, float]]:
    """The tips that survive the heats, best first, with their worth in the last. Ties keep their order."""
    ranked = [(tip, 0.0) for tip in field]
    for games, kept in heats:
        ranked = sorted(((tip, worth(tip, games)) for tip, _ in ranked), key=lambda pair: -pair[1])[:kept]
    return ranked


def advice_of(tips: Sequence[Tip]) -> tuple[Advice, ...]:
    return tuple(item for tip in tips for item in tip.advice)
