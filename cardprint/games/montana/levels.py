"""Finding deals of a level: many candidates play a few games each, and the promising ones play more."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt
from typing import NamedTuple

import numpy as np

from cardprint.core.levels import Level
from cardprint.games.montana import screen
from cardprint.games.montana.deals import COMPOSED, GRADED_SHUFFLE, ORDER_STREAM
from cardprint.games.montana.player import win_rates
from cardprint.games.montana.playout import AIMLESS, ATTENTIVE, CRUDE, Numbers
from cardprint.games.montana.rules import MontanaRules
from cardprint.search.chance import dice


class Trial(NamedTuple):
    """The win rate that one style of player must have, and the games that settle it."""

    style: int
    low: float
    high: float
    games: int


class Standard(NamedTuple):
    recipe: int
    # Candidates dealt at once: about as many as it takes to find one deal.
    batch: int
    trials: tuple[Trial, ...]


# The attentive player's limits lie some three standard errors inside each band, so that fresh games agree.
# The other players' limits keep the levels in the same order for people with other habits.
STANDARDS = {
    Level.GENTLE: Standard(
        COMPOSED[2],
        256,
        (Trial(AIMLESS, 0.68, 1, 200), Trial(CRUDE, 0.75, 1, 300), Trial(ATTENTIVE, 0.87, 1, 300)),
    ),
    Level.EASY: Standard(COMPOSED[1], 64, (Trial(CRUDE, 0.33, 0.62, 150), Trial(ATTENTIVE, 0.57, 0.73, 600))),
    Level.MEDIUM: Standard(
        COMPOSED[0], 64, (Trial(CRUDE, 0.15, 0.33, 150), Trial(ATTENTIVE, 0.31, 0.44, 600))
    ),
    Level.HARD: Standard(COMPOSED[0], 32, (Trial(CRUDE, 0.04, 0.14, 150), Trial(ATTENTIVE, 0.125, 0.2, 500))),
    Level.EXPERT: Standard(GRADED_SHUFFLE, 4, (Trial(CRUDE, 0, 0.04, 100), Trial(ATTENTIVE, 0, 0.045, 400))),
}
# The games of each heat. A candidate stays in if it is within SLACK / √games of the limits.
HEATS = (3, 12, 48)
SLACK = 0.4
# With other reshuffle orders, a deal must keep this share of each lower limit.
OTHER_ORDERS, SHARE_WITHOUT_LUCK = 100, 0.85
MOST_BATCHES = 200


def shortlist(level: Level, rules: MontanaRules, numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The recipe and number of each deal that looks shuffled and plays well inside the level's band.

    It ends after a fixed count of candidates, so a level that the house rules put out of reach yields nothing.
    """
    standard, remaining = _standard(level, rules), iter(numbers)
    for _ in range(MOST_BATCHES):
        batch = np.fromiter(islice(remaining, standard.batch), np.int64)
        if not len(batch):
            return
        for number in _sift(standard, rules, batch):
            yield standard.recipe, number


def _standard(level: Level, rules: MontanaRules) -> Standard:
    standard = STANDARDS[level]
    if rules.reshuffles == 0 and level in (Level.GENTLE, Level.EASY):
        # Nothing mends a 2 put in the wrong row, so one more of them starts in its place.
        return standard._replace(recipe=COMPOSED[COMPOSED.index(standard.recipe) + 1])
    return standard


def _sift(standard: Standard, rules: MontanaRules, numbers: Numbers) -> Iterator[int]:
    luck = dice("montana/select", int(numbers[0]))
    decks = screen.decks(standard.recipe, numbers)
    shuffled = screen.look_shuffled(decks)
    numbers, decks = numbers[shuffled], decks[shuffled]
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
        for trial in standard.trials:
            field = passing(field, trial, games, SLACK / sqrt(games))
    for deal in field:
        if all(
            needs_no_luck(deal, trial) and len(passing(np.array([deal]), trial, trial.games))
            for trial in standard.trials
        ):
            yield int(numbers[deal])
