"""Finding deals of a level: many candidates play a few games each, and the promising ones play more."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from math import sqrt
from typing import NamedTuple

import numpy as np

from cardprint.core.levels import Level
from cardprint.games.montana.deals import GRADED_SHUFFLE, NO_TWOS, ONE_TWO, ORDER_STREAM, TWO_TWOS
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.playout import AIMLESS, ATTENTIVE, CRUDE, Numbers
from cardprint.games.montana.player import win_rates
from cardprint.games.montana.rules import MontanaRules
from cardprint.search.chance import dice


class Trial(NamedTuple):
    """The win rate that one style of player must have, and the games that settle it."""

    style: int
    low: float
    high: float
    games: int


class Standard(NamedTuple):
    # Batches take these in turn, since house rules change which of them serves best.
    recipes: tuple[int, ...]
    batch: int
    most_batches: int
    trials: tuple[Trial, ...]


# The attentive player's limits lie some three standard errors inside each band, so that fresh games agree.
# The other players' limits keep the levels in the same order for people with other habits.
STANDARDS = {
    Level.GENTLE: Standard(
        (TWO_TWOS,),
        batch=384,
        most_batches=200,
        trials=(Trial(AIMLESS, 0.72, 1, 200), Trial(CRUDE, 0.78, 1, 300), Trial(ATTENTIVE, 0.88, 1, 300)),
    ),
    Level.EASY: Standard(
        (ONE_TWO, TWO_TWOS),
        batch=96,
        most_batches=500,
        trials=(Trial(CRUDE, 0.36, 0.7, 150), Trial(ATTENTIVE, 0.57, 0.73, 600)),
    ),
    Level.MEDIUM: Standard(
        (NO_TWOS, ONE_TWO, TWO_TWOS),
        batch=96,
        most_batches=600,
        trials=(Trial(CRUDE, 0.16, 0.36, 150), Trial(ATTENTIVE, 0.315, 0.435, 600)),
    ),
    Level.HARD: Standard(
        (NO_TWOS, ONE_TWO),
        batch=48,
        most_batches=1000,
        trials=(Trial(ATTENTIVE, 0.125, 0.2, 500), Trial(CRUDE, 0.04, 0.16, 150)),
    ),
    Level.EXPERT: Standard(
        (GRADED_SHUFFLE,),
        batch=8,
        most_batches=2000,
        trials=(Trial(ATTENTIVE, 0, 0.045, 400), Trial(CRUDE, 0, 0.04, 100)),
    ),
}
# Deals that start with three 2s in place are so kind that, unless thinned out, they crowd out all others.
THREE_TWOS_ONE_IN = 9
# The games of each heat. A candidate stays in if it is within SLACK / √games of the limits.
HEATS = (3, 12, 48)
SLACK = 0.4
# With other reshuffle orders, a deal must keep this share of each lower limit.
OTHER_ORDERS, SHARE_WITHOUT_LUCK = 100, 0.85


def shortlist(level: Level, rules: MontanaRules, numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The recipe and number of each deal that looks shuffled and plays well inside the level's band.

    It ends after a fixed count of candidates, since house rules can put a level out of reach.
    """
    standard, remaining = STANDARDS[level], iter(numbers)
    for recipe in islice(cycle(standard.recipes), standard.most_batches):
        batch = np.fromiter(islice(remaining, standard.batch), np.int64)
        if not len(batch):
            return
        for number in _sift(recipe, batch, standard.trials, rules):
            yield recipe, number


def _sift(recipe: int, numbers: Numbers, trials: tuple[Trial, ...], rules: MontanaRules) -> Iterator[int]:
    luck = dice("montana/select", int(numbers[0]))
    decks = screen.decks(recipe, numbers)
    varied = (screen.starting_twos(decks) < 3) | (numbers % THREE_TWOS_ONE_IN == 0)
    kept = screen.look_shuffled(decks) & varied
    numbers, decks = numbers[kept], decks[kept]
    orders = screen.shuffles(ORDER_STREAM, numbers, rules.reshuffles)

    def passing(field: Numbers, trial: Trial, games: int, slack: float = 0) -> Numbers:
        rates = win_rates(rules, decks[field], orders[field], trial.style, games, luck)
        return field[(trial.low - slack <= rates) & (rates <= trial.high + slack)]

    def needs_no_luck(deal: int, trial: Trial) -> bool:
        copies = np.tile(decks[deal], (OTHER_ORDERS, 1))
        others = screen.shuffles("montana/luck", numbers[deal] + np.arange(OTHER_ORDERS), rules.reshuffles)
        rate = win_rates(rules, copies, others, trial.style, 1, luck).mean()
        return bool(rate >= trial.low * SHARE_WITHOUT_LUCK)

    field = np.arange(len(numbers))
    for games in HEATS:
        for trial in trials:
            field = passing(field, trial, games, SLACK / sqrt(games))
    for deal in field.tolist():
        if all(
            needs_no_luck(deal, trial) and len(passing(np.array([deal]), trial, trial.games))
            for trial in trials
        ):
            yield int(numbers[deal])
