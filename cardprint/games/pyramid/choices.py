"""A choice between two ways to make 13, and how the cards in sight judge it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardprint.core.cards import Cards
from cardprint.games.pyramid.rules import Position, PyramidRules, Take
from cardprint.page.text import Phrase, phrase

# A lead counts once chance would give it less than about one time in forty.
STANDARD_ERRORS = 2
# One move is much the safer when the other wins at most this share of what it wins.
MUCH_RISKIER = 0.9


@dataclass(frozen=True)
class Choice:
    """`following` are the 13s that the player means to take next, with no draw between."""

    rules: PyramidRules
    position: Position
    take: Take
    rival: Take
    following: tuple[Take, ...] = ()

    @cached_property
    def ours(self) -> Position:
        return self.rules.apply(self.position, self.take)

    @cached_property
    def theirs(self) -> Position:
        return self.rules.apply(self.position, self.rival)

    @property
    def facts(self) -> dict[str, object]:
        """What every reason for a choice is told."""
        take, rival = (from_pyramid(self.position, each) for each in (self.take, self.rival))
        drawn = self.position.drawn
        return {
            "take": take,
            "rival": rival,
            "drawn": drawn,
            "candidates": [card for card in self.position.standing if card in take + rival],
            "fork": phrase("plans.fork", drawn=drawn),
        }


class Odds(NamedTuple):
    """Of many shuffles of the unseen cards, how many can be won after both moves, and after only one."""

    both: int
    ours: int
    theirs: int

    @property
    def favourable(self) -> bool:
        return self.ours - self.theirs > STANDARD_ERRORS * math.sqrt(self.ours + self.theirs)

    @property
    def much_safer(self) -> bool:
        return self.favourable and self.both + self.theirs <= MUCH_RISKIER * (self.both + self.ours)

    @property
    def swapped(self) -> "Odds":
        return Odds(self.both, self.theirs, self.ours)


def any_of(ranks: Iterable[int]) -> Phrase | None:
    values = sorted(ranks)
    return phrase("plans.any_of", values=values) if values else None


def from_pyramid(position: Position, take: Take) -> Cards:
    """The take without the drawn card: a covering card first, else the highest."""
    cards = (card for card in take.highest_first if card != position.drawn)
    return tuple(sorted(cards, key=lambda card: bool(position.covering(card))))
