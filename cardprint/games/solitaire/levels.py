"""What each level asks of a Solitaire deal, and its printed win: one played without seeing a hidden card."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.core.rules import Line
from cardprint.games.solitaire.commentary import SolitaireCommentary
from cardprint.games.solitaire.deals import GRADED_SHUFFLE
from cardprint.games.solitaire.kernels.pupil import CLEARS_COLUMNS, COLUMNS_FIRST, FROM_THE_LEFT, WASTE_FIRST
from cardprint.games.solitaire.player import Beginner, Model, Pupil, dealt, experts_game
from cardprint.games.solitaire.rules import Build, Move, Position, SolitaireRules
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import known_by
from cardprint.kinds.patience.grading import PUPIL, Batch, Grader, Standard, Trial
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
# The beginner is choosy, so it can lose a deal that is won by taking whatever fits.
RULE_CARD_WINS = {Level.GENTLE: (0.85, 1), Level.EASY: (0.5, 1), Level.EXPERT: (0, 0.2)}
# How much less the pupil of the level below wins.
LEAST_GAIN = 0.1

FIRST_HEAT, SECOND_HEAT, SLACK = 5, 16, 0.3
BEGINNERS_GAMES, PUPILS_GAMES, RULE_CARD_GAMES = 200, 60, 40
BATCH, MOST_SHUFFLES, MOST_GAMES = 100, 15_000, 200_000
GRADING_GAMES = 1000

# In looking for the win to print.
PUPILS_TRIES, BEGINNERS_TRIES = 30, 500
WINS_CHECKED = 3


class SolitaireGrader(Grader[SolitaireRules]):
    def standards(self, level: Level) -> Sequence[Standard]:
        """Under house rules a level's techniques may add nothing, or the pupil may fall short of its mark."""
        beginner = Trial(BEGINNER, *BEGINNERS_WINS[level], BEGINNERS_GAMES)
        own, fewer = known_by(TECHNIQUES, level.step), known_by(TECHNIQUES, level.step - 1)
        pupil = Trial(PUPIL, PUPILS_WINS[level], 1, PUPILS_GAMES, own)
        below = Trial(PUPIL, LEAST_GAIN, 1, PUPILS_GAMES, fewer, shortfall=True)
        band = RULE_CARD_WINS.get(level)
        rule_card = [Trial(habits, *band, RULE_CARD_GAMES) for habits in HABITS] if band else []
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

    def candidates(self, recipe: int, numbers: list[int]) -> Batch:
        games = dealt(self.rules, numbers)
        luck = dice("solitaire/select", numbers[0])

        def rates(field: list[int], trial: Trial) -> list[float]:
            return self._player(trial).shares_won(games[field], trial.games, luck)

        return Batch(numbers, rates)

    def win_rate(self, record: Record, number: int) -> float:
        luck = dice("solitaire/grade", number)
        return Beginner(self.rules).win_rate(self.rules.start(record), GRADING_GAMES, luck)

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        start = self.rules.start(record)
        games = {"beginner": Beginner(self.rules).play(start, dice("solitaire/survey", number))}
        if not quickly:
            games["expert"] = experts_game(self.rules, start)
        return {player: tuple(map(str, moves)) for player, moves in games.items()}

    def promised_line(self, record: Record, code: DealCode, level: Level) -> Sequence[str] | None:
        """Some printed codes, and deals under harsh house rules, were not chosen to suit the pupil."""
        deal = self.rules, level, self.rules.start(record), code.number
        return [str(move) for move in _pupils_win(*deal) or _beginners_win(*deal)]

    def _player(self, trial: Trial) -> Model:
        if trial.style == BEGINNER:
            return Beginner(self.rules)
        if trial.style == PUPIL:
            return Pupil(self.rules, TECHNIQUES[: trial.known])
        return Pupil(self.rules, habits=trial.style)


def _standard(trials: Sequence[Trial], last: Sequence[Trial] = ()) -> Standard:
    # The sieve has tried the first, so the others drop more. A few games say nothing of a shortfall.
    first = [trial.heat(FIRST_HEAT, SLACK) for trial in (*trials[1:], trials[0]) if not trial.shortfall]
    heats = [trials[0].sieve(), *first, *(trial.heat(SECOND_HEAT, SLACK) for trial in trials)]
    return Standard((GRADED_SHUFFLE,), BATCH, heats, [*trials, *last], MOST_SHUFFLES, MOST_GAMES)


def _pupils_win(rules: SolitaireRules, level: Level, start: Position, number: int) -> Sequence[Move] | None:
    """The pupil's shortest win that needs no guess, or else just its shortest, less any wasted moves."""
    pupil = Pupil(rules, TECHNIQUES[: known_by(TECHNIQUES, level.step)])
    wins = replace(pupil, habits=0).wins(start, PUPILS_TRIES, dice("solitaire/promise", number))
    first = None
    for moves in islice(wins, WINS_CHECKED):
        line = tidied(rules, start, moves, looks=level is Level.EXPERT and not rules.passes)
        if level is Level.EXPERT or not any(SolitaireCommentary(pupil, line).guesses()):
            return line.moves
        first = first or line.moves
    return first


def _beginners_win(rules: SolitaireRules, level: Level, start: Position, number: int) -> Sequence[Move]:
    """The beginner's shortest, less any wasted moves. It splits a stack only above easy, and if it must."""
    for splits in (False, True) if level.step > Level.EASY.step else (False,):
        for moves in Beginner(rules, splits).wins(start, BEGINNERS_TRIES, dice("solitaire/promise", number)):
            return tidied(rules, start, moves).moves
    return ()


def tidied(
    rules: SolitaireRules, start: Position, moves: Sequence[Move], *, looks: bool = False
) -> Line[Position, Move]:
    """A win with no build to spare. It never comes back to a position, but for a first pass that `looks`."""
    line = _without_idle_passes(rules, start, moves, looks)
    for at, move in enumerate(line.moves):
        if isinstance(move, Build) and rules.allows(line.positions[at], line.moves[at + 1 :]):
            return tidied(rules, start, line.moves[:at] + line.moves[at + 1 :], looks=looks)
    return line


def _without_idle_passes(
    rules: SolitaireRules, start: Position, moves: Sequence[Move], looks: bool
) -> Line[Position, Move]:
    """The pupil goes right through the stock before it grows less choosy, which a reader can be spared."""
    positions, kept, reached = [start], list[Move](), {_cards(start): 0}
    for move in moves:
        positions.append(rules.apply(positions[-1], move))
        kept.append(move)
        if looks and not positions[-1].stock:
            looks, reached = False, {}
        at = reached.setdefault(_cards(positions[-1]), len(kept))
        for undone in positions[at + 1 : -1]:
            del reached[_cards(undone)]
        del positions[at + 1 :], kept[at:]
    return Line(tuple(positions), tuple(kept))


def _cards(position: Position) -> object:
    return position.waste, position.stock, position.columns
