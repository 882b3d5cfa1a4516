"""What each level asks of a Solitaire deal."""

from collections.abc import Sequence

import numpy as np

from cardprint.core.cards import PACK
from cardprint.core.levels import Level
from cardprint.games.solitaire.deals import GRADED_SHUFFLE, stream
from cardprint.games.solitaire.kernels.judgement import Numbers
from cardprint.games.solitaire.kernels.shuffles import deal_shuffles
from cardprint.games.solitaire.player import Model, Player, secret_of, view_of
from cardprint.games.solitaire.pupil import Pupil
from cardprint.games.solitaire.rules import COLUMNS, Position, SolitaireRules
from cardprint.games.solitaire.skills import CLEARS_COLUMNS, COLUMNS_FIRST, FROM_THE_LEFT, WASTE_FIRST
from cardprint.games.solitaire.techniques import TECHNIQUES, skills_of
from cardprint.kinds.patience.grading import PUPIL, Batch, Standard, Trial
from cardprint.kinds.tableau import deal_columns
from cardprint.search.chance import dice

# The styles of player in a trial. Any other but `PUPIL` is the rule-card player, and names its habits.
BEGINNER = -2
HABITS = [clears | order for clears in (0, CLEARS_COLUMNS) for order in (0, COLUMNS_FIRST, WASTE_FIRST)]

# Every limit lies well inside what is promised, so that fresh games agree.
BEGINNERS_WINS = {
    Level.GENTLE: (0.87, 1),
    Level.EASY: (0.55, 0.76),
    Level.MEDIUM: (0.29, 0.46),
    Level.HARD: (0.11, 0.22),
    Level.EXPERT: (0.015, 0.06),
}
PUPILS_WINS = {Level.GENTLE: 0.85, Level.EASY: 0.7, Level.MEDIUM: 0.64, Level.HARD: 0.64, Level.EXPERT: 0.38}
RULE_CARD_WINS = {Level.GENTLE: 0.85, Level.EASY: 0.5}
# How much less the pupil of the level below wins.
LEAST_GAIN = 0.1

HEATS, SLACK = (5, 24), 0.3
BEGINNERS_GAMES, PUPILS_GAMES, RULE_CARD_GAMES = 200, 60, 40
BATCH, MOST_SHUFFLES, MOST_GAMES = 50, 15_000, 200_000
GRADING_GAMES = 1000


def standards(level: Level) -> Sequence[Standard]:
    """Under house rules a level's techniques may add nothing, or the pupil may fall short of its mark."""
    beginner = Trial(BEGINNER, *BEGINNERS_WINS[level], BEGINNERS_GAMES)
    pupil = Trial(PUPIL, PUPILS_WINS[level], 1, PUPILS_GAMES, _known(level.step))
    below = Trial(PUPIL, LEAST_GAIN, 1, PUPILS_GAMES, _known(level.step - 1), shortfall=True)
    rule_card = []
    if least := RULE_CARD_WINS.get(level):
        rule_card = [Trial(habits, least, 1, RULE_CARD_GAMES) for habits in HABITS]
    if level is Level.GENTLE:
        # These never waver, so one game settles each.
        methodical = [Trial(habits | FROM_THE_LEFT, 1, 1, 1) for habits in HABITS]
        ladder = [[pupil, *rule_card[:1], beginner], [*methodical, *rule_card[1:]]]
        return _standard(*ladder), _standard([beginner])
    return (
        _standard([pupil, below, *rule_card[:1], beginner], rule_card[1:]),
        _standard([pupil, *rule_card[:1], beginner], rule_card[1:]),
        _standard([beginner]),
    )


def _known(step: int) -> int:
    return sum(technique.level.step <= step for technique in TECHNIQUES)


def _standard(trials: Sequence[Trial], last: Sequence[Trial] = ()) -> Standard:
    # Most shuffles are never won, and it saves much time to drop them at once.
    lead = trials[0]
    games = 1 if lead.low > 0.3 else 4
    sieve = lead._replace(low=1 / games, high=1, games=games)
    heats = [trial.heat(games, SLACK) for games in HEATS for trial in trials]
    return Standard((GRADED_SHUFFLE,), BATCH, [sieve, *heats], [*trials, *last], MOST_SHUFFLES, MOST_GAMES)


def candidates(rules: SolitaireRules, numbers: list[int]) -> Batch:
    views, secrets = dealt_for_kernels(rules, numbers)
    luck = dice("solitaire/select", numbers[0])

    def rates(field: list[int], trial: Trial) -> list[float]:
        return _player(rules, trial).shares_won(views[field], secrets[field], trial.games, luck)

    return Batch(numbers, rates)


def dealt_for_kernels(rules: SolitaireRules, numbers: list[int]) -> tuple[Numbers, Numbers]:
    columns, stock = deal_columns(PACK, COLUMNS)
    start, rows = Position(columns, stock=stock), (len(numbers), 1)
    views, secrets = np.tile(view_of(rules, start, ()), rows), np.tile(secret_of(start), rows)
    deal_shuffles(np.array([stream(number).state for number in numbers], np.uint64), views, secrets)
    return views, secrets


def _player(rules: SolitaireRules, trial: Trial) -> Model:
    if trial.style == BEGINNER:
        return Player(rules)
    if trial.style == PUPIL:
        return Pupil(rules, skills_of(trial.known))
    return Pupil(rules, trial.style, set_in_habits=True)


def win_rate(rules: SolitaireRules, position: Position, number: int) -> float:
    return Player(rules).win_rate(position, GRADING_GAMES, dice("solitaire/grade", number))
