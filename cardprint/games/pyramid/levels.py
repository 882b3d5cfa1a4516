"""What each level asks of a Pyramid deal, the candidates that try for it, and its printed win."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np

from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.pyramid.commentary import PyramidCommentary
from cardprint.games.pyramid.deals import GRADED_SHUFFLE, shuffle
from cardprint.games.pyramid.kernels.packed import shuffled_ranks
from cardprint.games.pyramid.kernels.playout import AIMLESS, ATTENTIVE, GREEDY
from cardprint.games.pyramid.player import Beginner, Pupil
from cardprint.games.pyramid.rules import Position, PyramidRules, places_in
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import known_by
from cardprint.kinds.patience.grading import PUPIL, Batch, Grader, Standard, Trial
from cardprint.search.chance import dice

# The attentive player's limits lie well inside the level's band, so that fresh games agree. The other
# players' keep the levels in order for other habits.
BEGINNERS = {
    Level.GENTLE: (Trial(AIMLESS, 0.95, 1, 100), Trial(GREEDY, 0.95, 1, 100), Trial(ATTENTIVE, 0.9, 1, 300)),
    Level.EASY: (
        Trial(AIMLESS, 0.45, 0.8, 100),
        Trial(GREEDY, 0.4, 1, 100),
        Trial(ATTENTIVE, 0.56, 0.75, 500),
    ),
    Level.MEDIUM: (Trial(AIMLESS, 0.15, 0.55, 100), Trial(ATTENTIVE, 0.3, 0.44, 500)),
    Level.HARD: (Trial(AIMLESS, 0.03, 0.3, 100), Trial(ATTENTIVE, 0.115, 0.21, 500)),
    Level.EXPERT: (Trial(AIMLESS, 0, 0.12, 100), Trial(ATTENTIVE, 0.01, 0.055, 500)),
}
# The least that the level's pupil wins, and by how much it beats the pupil of the level below.
PUPIL_WINS = {Level.GENTLE: 0.95, Level.EASY: 0.75, Level.MEDIUM: 0.65, Level.HARD: 0.65, Level.EXPERT: 0.45}
LEAD = 0.15
PUPIL_GAMES = 100
HEAT_GAMES, HEAT_SLACK = 3, 0.15
ROUGH_GAMES, CLOSE_GAMES, ROUGH_SLACK = 20, 80, 0.55

# Not a player: the "win rate" of this style is the `quality` of the pupil's best win.
LINE = -2
GUESSED, FAIR, EXPLAINED, INSTRUCTIVE = range(4)
LINE_GAMES, LINES_TRIED = 16, 2

GRADING_GAMES = 2000
BATCH, MOST_SHUFFLES = 256, 80_000


class PyramidGrader(Grader[PyramidRules]):
    def standards(self, level: Level) -> tuple[Standard, ...]:
        """A deal that needs the level's technique; failing that, one that its pupil wins fairly; or any."""
        known = known_by(TECHNIQUES, level.step)
        beginners = BEGINNERS[level]
        wins = Trial(PUPIL, PUPIL_WINS[level], 1, PUPIL_GAMES, known)
        leads = [wins, Trial(PUPIL, LEAD, 1, PUPIL_GAMES, known - 1, shortfall=True)] if known > 1 else [wins]

        def line(quality: int) -> Trial:
            return Trial(LINE, quality, INSTRUCTIVE, 1, known)

        def standard(heats: list[Trial], finals: list[Trial]) -> Standard:
            return Standard((GRADED_SHUFFLE,), BATCH, heats, finals, MOST_SHUFFLES)

        quickly = [trial.heat(HEAT_GAMES, HEAT_SLACK) for trial in leads[1:]]
        roughly = [trial.heat(ROUGH_GAMES, ROUGH_SLACK) for trial in (beginners[-1], *leads)]
        closely = beginners[-1].heat(CLOSE_GAMES, ROUGH_SLACK)
        return (
            standard([wins.sieve(), *quickly, *roughly], [closely, *beginners, *leads, line(INSTRUCTIVE)]),
            standard([wins.sieve(), roughly[0]], [wins, *beginners, line(FAIR)]),
            standard([beginners[-1].sieve(), roughly[0], *beginners], []),
        )

    def candidates(self, recipe: int, numbers: list[int]) -> Batch:
        deals, luck = shuffled_ranks(np.array(numbers, np.int64)), dice("pyramid/select", numbers[0])

        def rates(field: list[int], trial: Trial) -> Iterable[float]:
            if trial.style == LINE:
                return [best_win(self.rules, trial.known, numbers[place])[0] for place in field]
            if trial.style == PUPIL:
                return Pupil(self.rules, luck, trial.known).win_rates(deals[field], trial.games)
            return Beginner(self.rules, luck, trial.style).win_rates(deals[field], trial.games)

        return Batch(numbers, rates)

    def win_rate(self, record: Record, number: int) -> float:
        return Beginner(self.rules, dice("pyramid/grade", number)).win_rate(record.deck or (), GRADING_GAMES)

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        return {"beginner": Beginner(self.rules, dice("pyramid/survey", number)).play(record.deck or ())}

    def promised_line(self, record: Record, code: DealCode, level: Level) -> Sequence[str] | None:
        """A stored code may name a deal that the pupil never wins. The beginner's win serves then."""
        _, moves = best_win(self.rules, known_by(TECHNIQUES, level.step), code.number)
        beginner = Beginner(self.rules, dice("pyramid/grade", code.number))
        return moves or beginner.most_natural_win(record.deck or (), GRADING_GAMES)


@lru_cache(maxsize=64)
def best_win(rules: PyramidRules, known: int, number: int) -> tuple[int, tuple[str, ...]]:
    """The quality and moves of the win that teaches best, among the pupil's usual ones in this deal."""
    deck, size, found = shuffle(number), places_in(rules.rows), []
    for moves in Pupil(rules, dice("pyramid/line", number), known).usual_wins(deck, LINE_GAMES, LINES_TRIED):
        line = replay(rules, Position(deck[:size], deck[size:]), moves)
        found.append((_quality(PyramidCommentary(rules, line, known)), moves))
        if found[-1][0] == INSTRUCTIVE:
            break
    return max(found, key=itemgetter(0), default=(GUESSED, ()))


def _quality(game: PyramidCommentary) -> int:
    if any(game.guesses()):
        return GUESSED
    if not game.explains_every_choice():
        return FAIR
    return INSTRUCTIVE if game.turns_on(TECHNIQUES[game.known - 1]) else EXPLAINED
