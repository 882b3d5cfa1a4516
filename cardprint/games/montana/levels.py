"""What each level asks of a Montana deal, and the candidates that try for it."""

import numpy as np

from cardprint.core.levels import Level
from cardprint.games.montana.deals import GRADED_SHUFFLE, NO_TWOS, ONE_TWO, ORDER_STREAM, TWO_TWOS
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.playout import AIMLESS, ATTENTIVE, CRUDE
from cardprint.games.montana.player import win_rates
from cardprint.games.montana.rules import MontanaRules
from cardprint.kinds.patience.grading import Batch, Standard, Trial
from cardprint.search.chance import dice

# Deals that start with three 2s in place are so kind that, unless thinned out, they crowd out all others.
THREE_TWOS_ONE_IN = 9
HEATS, SLACK = (3, 12, 48), 0.4
# With other reshuffle orders, a deal must keep this share of each lower limit.
OTHER_ORDERS, SHARE_WITHOUT_LUCK = 100, 0.85


class WithoutLuck(Trial):
    """A trial in which each game has other reshuffle orders."""


def _standard(recipes: tuple[int, ...], batch: int, batches: int, *trials: Trial) -> Standard:
    heats = [trial.heat(games, SLACK) for games in HEATS for trial in trials]
    finals: list[Trial] = []
    for trial in trials:
        finals += WithoutLuck(trial.style, trial.low * SHARE_WITHOUT_LUCK, 1, OTHER_ORDERS), trial
    return Standard(recipes, batch, heats, finals, batch * batches)


# The attentive player's limits lie some three standard errors inside each band, so that fresh games agree.
# The other players' limits keep the levels in the same order for people with other habits.
STANDARDS = {
    Level.GENTLE: _standard(
        (TWO_TWOS,),
        384,
        200,
        Trial(AIMLESS, 0.72, 1, 200),
        Trial(CRUDE, 0.78, 1, 300),
        Trial(ATTENTIVE, 0.88, 1, 300),
    ),
    Level.EASY: _standard(
        (ONE_TWO, TWO_TWOS), 96, 500, Trial(CRUDE, 0.36, 0.7, 150), Trial(ATTENTIVE, 0.57, 0.73, 600)
    ),
    Level.MEDIUM: _standard(
        (NO_TWOS, ONE_TWO, TWO_TWOS),
        96,
        600,
        Trial(CRUDE, 0.16, 0.36, 150),
        Trial(ATTENTIVE, 0.315, 0.435, 600),
    ),
    Level.HARD: _standard(
        (NO_TWOS, ONE_TWO), 48, 1000, Trial(ATTENTIVE, 0.125, 0.2, 500), Trial(CRUDE, 0.04, 0.16, 150)
    ),
    Level.EXPERT: _standard(
        (GRADED_SHUFFLE,), 8, 2000, Trial(ATTENTIVE, 0, 0.045, 400), Trial(CRUDE, 0, 0.04, 100)
    ),
}


def candidates(rules: MontanaRules, recipe: int, drawn: list[int]) -> Batch:
    """Those of the deals that look shuffled."""
    numbers, luck = np.array(drawn, np.int64), dice("montana/select", drawn[0])
    decks = screen.decks(recipe, numbers)
    varied = (screen.starting_twos(decks) < 3) | (numbers % THREE_TWOS_ONE_IN == 0)
    kept = screen.look_shuffled(decks) & varied
    numbers, decks = numbers[kept], decks[kept]
    orders = screen.shuffles(ORDER_STREAM, numbers, rules.reshuffles)

    def rates(field: list[int], trial: Trial) -> list[float]:
        if not isinstance(trial, WithoutLuck):
            return list(win_rates(rules, decks[field], orders[field], trial.style, trial.games, luck))
        others = screen.shuffles("montana/luck", numbers[field] + np.arange(trial.games), rules.reshuffles)
        return [
            win_rates(rules, np.tile(decks[field], (trial.games, 1)), others, trial.style, 1, luck).mean()
        ]

    return Batch(numbers.tolist(), rates)
