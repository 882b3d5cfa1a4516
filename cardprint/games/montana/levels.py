"""Finding deals of a level: many candidates play a few games each, and the promising ones play more."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from cardprint.core.levels import Level
from cardprint.games.montana import deals, screen
from cardprint.games.montana.player import win_rates
from cardprint.games.montana.playout import AIMLESS, ATTENTIVE, CRUDE, Numbers
from cardprint.games.montana.rules import MontanaRules
from cardprint.search.chance import dice


class Trial(NamedTuple):
    """The win rates that one style of player must have."""

    style: int
    low: float
    high: float


class Standard(NamedTuple):
    recipe: int
    batch: int
    trials: tuple[Trial, ...]


STANDARDS = {
    Level.GENTLE: Standard(deals.UNRAVELLED, 2048, (Trial(CRUDE, 0.72, 1), Trial(ATTENTIVE, 0.86, 1))),
    Level.EASY: Standard(deals.TANGLED, 256, (Trial(ATTENTIVE, 0.57, 0.73),)),
    Level.MEDIUM: Standard(deals.TANGLED, 64, (Trial(ATTENTIVE, 0.31, 0.44),)),
    Level.HARD: Standard(deals.TANGLED, 64, (Trial(ATTENTIVE, 0.125, 0.2),)),
    Level.EXPERT: Standard(deals.GRADED_SHUFFLE, 8, (Trial(ATTENTIVE, 0, 0.045),)),
}
HEATS = (3, 12, 48)
FINAL = 400
MOST_BATCHES = 150


def shortlist(level: Level, rules: MontanaRules, numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The recipe and number of each deal that looks shuffled and plays well inside the level's band."""
    standard, remaining = STANDARDS[level], iter(numbers)
    for _ in range(MOST_BATCHES):
        batch = np.fromiter(islice(remaining, standard.batch), np.int64)
        if not len(batch):
            return
        for number in _sift(standard, rules, batch):
            yield standard.recipe, number


def _sift(standard: Standard, rules: MontanaRules, numbers: Numbers) -> Iterator[int]:
    luck = dice("montana/select", int(numbers[0]))
    decks = screen.decks(standard.recipe, numbers)
    kept = screen.look_shuffled(decks)
    numbers, decks = numbers[kept], decks[kept]
    orders = screen.shuffles(deals.ORDER_STREAM, numbers, rules.reshuffles)

    def passing(field: Numbers, games: int, slack: float) -> Numbers:
        for style, low, high in standard.trials:
            rates = win_rates(rules, decks[field], orders[field], style, games, luck)
            field = field[(low - slack <= rates) & (rates <= high + slack)]
        return field

    field = np.arange(len(numbers))
    for games in HEATS:
        field = passing(field, games, 0.4 / games**0.5)
    for finalist in field.reshape(-1, 1):
        yield from numbers[passing(finalist, FINAL, 0)].tolist()
