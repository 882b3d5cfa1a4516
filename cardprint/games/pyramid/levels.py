"""What each level asks of a Pyramid deal, and the candidates that try for it."""

import numpy as np

from cardprint.core.levels import Level
from cardprint.games.pyramid.deals import GRADED_SHUFFLE
from cardprint.games.pyramid.kernels.playout import AIMLESS, ATTENTIVE, GREEDY
from cardprint.games.pyramid.kernels.screen import shuffled_ranks
from cardprint.games.pyramid.player import win_rates
from cardprint.games.pyramid.rules import PyramidRules
from cardprint.kinds.patience.grading import Batch, Standard, Trial
from cardprint.search.chance import dice

# The first trial of each level is a short heat. The attentive player's last limits lie well inside the
# level's band, so that fresh games agree. The other players' keep the levels in order for other habits.
TRIALS = {
    Level.GENTLE: (
        Trial(ATTENTIVE, 1, 1, 2),
        Trial(AIMLESS, 0.95, 1, 100),
        Trial(GREEDY, 0.95, 1, 100),
        Trial(ATTENTIVE, 0.9, 1, 300),
    ),
    Level.EASY: (
        Trial(ATTENTIVE, 0.3, 1, 3),
        Trial(AIMLESS, 0.45, 0.8, 100),
        Trial(GREEDY, 0.4, 1, 100),
        Trial(ATTENTIVE, 0.56, 0.75, 500),
    ),
    Level.MEDIUM: (
        Trial(ATTENTIVE, 0.25, 0.75, 4),
        Trial(AIMLESS, 0.2, 0.5, 100),
        Trial(GREEDY, 0, 0.6, 100),
        Trial(ATTENTIVE, 0.3, 0.44, 500),
    ),
    Level.HARD: (
        Trial(ATTENTIVE, 0.1, 0.4, 6),
        Trial(AIMLESS, 0.05, 0.27, 100),
        Trial(GREEDY, 0, 0.3, 100),
        Trial(ATTENTIVE, 0.115, 0.21, 500),
    ),
    Level.EXPERT: (
        Trial(ATTENTIVE, 0.05, 0.15, 16),
        Trial(AIMLESS, 0, 0.1, 100),
        Trial(GREEDY, 0, 0.1, 100),
        Trial(ATTENTIVE, 0.01, 0.055, 500),
    ),
}
BATCH = 64
# House rules can put a level out of reach, so the hunt ends after this many games in first heats.
MOST_HEAT_GAMES = 400_000
MOST_SHUFFLES = 80_000


STANDARDS = {
    level: Standard(
        (GRADED_SHUFFLE,), BATCH, trials, (), min(MOST_SHUFFLES, MOST_HEAT_GAMES // trials[0].games)
    )
    for level, trials in TRIALS.items()
}


def candidates(rules: PyramidRules, numbers: list[int]) -> Batch:
    deals, luck = shuffled_ranks(np.array(numbers, np.int64)), dice("pyramid/select", numbers[0])
    return Batch(numbers, lambda field, trial: win_rates(rules, deals[field], trial.style, trial.games, luck))
