"""Hints: advice that holds from the first move on any line, chosen by what it does for a model player."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from cardprint.core.cards import Card
from cardprint.page.text import Phrase, phrase

HINTS = 3
# With tips that are worth this much, no others are tried.
GOOD = 0.95
# With fewer wins than this, the deal has more traps than its hints can cover. It is a little over the 70%
# that is wanted, so that fresh games agree.
TOO_FEW = 0.75
# A second hint does harm if it loses this share of so many games.
HARM, CHECKING_GAMES = 0.05, 100


class Advice(NamedTuple):
    """About a card's first move: not until `after` has moved, and only `to` there. See docs/formats.md."""

    card: Card
    after: Card | None = None
    to: int | str | None = None


class Tip(NamedTuple):
    """A sentence or two that say all of the `advice`, with its reason. `items` count against the limit."""

    advice: tuple[Advice, ...]
    words: Phrase
    technique: str | None = None
    items: int = 1


class Adviser(ABC):
    """Finds the hints for one deal. The printed line obeys every tip, so a win is left for whoever does."""

    most_items: int
    # Each heat plays so many games with every tip that is left, and keeps so many of the best.
    heats: Sequence[tuple[int, int]]
    # A tip must add so much to the worth of those before it, and none is added once that is enough.
    least_gain, enough = 0.01, 0.985

    def __init__(self) -> None:
        self._worths: dict[tuple[frozenset[Advice], int], float] = {}

    @abstractmethod
    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        """What could be said next, to someone who has been `given` these."""

    @abstractmethod
    def play(self, advice: Sequence[Advice], games: int, purpose: str) -> tuple[float, float]:
        """The share of games won by the model player who follows the advice, and a penalty for how much it
        leaves undone: some tips win only together. `purpose` seeds the games."""

    @abstractmethod
    def reassurances(self) -> Iterator[Phrase]:
        """True and useful things to say of this deal when it needs no more advice. There are enough."""

    def hints(self, ideas: Collection[str]) -> list[Tip]:
        """The first is about one of these techniques, if any tip is. Each joins one or more tips."""
        tips = self.chosen(ideas)
        spare = (Tip((), words) for words in self.reassurances())
        said = [*tips, *(next(spare) for _ in range(HINTS - len(tips)))]
        middle = 1 + len(said) // 2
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
        return self.wins(advice_of(hints), self.heats[-1][0], "enough") < TOO_FEW

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """The best that can be made of the few best tips on the ideas."""
        best: list[Tip] = []
        field = self.tips(())
        for first in self.leaders([tip for tip in field if tip.technique in ideas] or field, []):
            tips = self.extended([first], self.most_items)
            if not best or self.worth(tips) > self.worth(best) + self.least_gain:
                best = tips
            if self.worth(best) >= GOOD:
                break
        return best

    def extended(self, given: list[Tip], most_items: int) -> list[Tip]:
        """With the best tip added for as long as that helps, less any that a later one makes idle."""
        tips = given
        while self.worth(tips) < self.enough and sum(tip.items for tip in tips) < most_items:
            longer = [*tips, *self.leaders(self.tips(tips), tips)[:1]]
            if self.worth(longer) < self.worth(tips) + self.least_gain:
                break
            tips = longer
        for tip in tips[len(given) : -1]:
            if self.worth(rest := [other for other in tips if other is not tip]) >= self.worth(tips):
                tips = rest
        return tips

    def leaders(self, field: Sequence[Tip], *backgrounds: Sequence[Tip]) -> Sequence[Tip]:
        """The few that do most when added to each of the backgrounds, best first. Ties keep their order."""
        for games, kept in self.heats:
            worths = [sum(self.worth([*given, tip], games) for given in backgrounds) for tip in field]
            field = [tip for tip, _ in nlargest(kept, zip(field, worths, strict=True), itemgetter(1))]
        return field

    def wins(self, advice: Sequence[Advice], games: int, purpose: str) -> float:
        return self.play(advice, games, purpose)[0]

    def worth(self, tips: Sequence[Tip], games: int | None = None) -> float:
        advice, games = advice_of(tips), games or self.heats[-1][0]
        if (trial := (frozenset(advice), games)) not in self._worths:
            wins, penalty = self.play(advice, games, "hints")
            self._worths[trial] = wins - penalty
        return self._worths[trial]


def advice_of(tips: Sequence[Tip]) -> tuple[Advice, ...]:
    return tuple(item for tip in tips for item in tip.advice)
