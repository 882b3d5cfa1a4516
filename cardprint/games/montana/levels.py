"""What each level asks of a Montana deal, the candidates that try for it, and its printed win."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardprint.core.cards import KING
from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.games.montana import deals, techniques
from cardprint.games.montana.kernels import screen
from cardprint.games.montana.kernels.playout import AIMLESS, ATTENTIVE, CRUDE
from cardprint.games.montana.kernels.shorten import shorten
from cardprint.games.montana.player import play, shortest_win, win_rate, win_rates
from cardprint.games.montana.rules import MontanaRules
from cardprint.games.montana.search import solve
from cardprint.games.montana.techniques import TECHNIQUES, MontanaTechnique, pupil
from cardprint.kinds.patience.commentary import known_by
from cardprint.kinds.patience.grading import PUPIL, Batch, Grader, Standard, Trial
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

# Deals that chance to start with three 2s in place are so kind that, unless thinned out, they crowd out all
# the others of their recipe.
THREE_TWOS_ONE_IN = 9
HEATS, SLACK = (3, 12, 48), 0.4
SELDOM, SIEVES = 0.1, 2
# With other reshuffle orders, a deal must keep this share of each lower limit.
OTHER_ORDERS, SHARE_WITHOUT_LUCK = 100, 0.85
GRADING_GAMES, PROMISE_GAMES = 1000, 100
# A shuffle that takes longer than this to solve is passed over for the next.
PROMISE_NODES = 400_000
# A deal turns on an idea if, without it, the pupil wins this much less of its first deals.
# The gentle ideas seldom count for as much as the others.
IDEAS_WORTH, GENTLE_IDEAS_WORTH = 0.3, 0.2


class WithoutLuck(Trial):
    """A trial in which each game has other reshuffle orders."""


class FirstDeal(Trial):
    """A trial without reshuffles, whose games are short, and owe nothing to the orders."""


def _standard(recipes: tuple[int, ...], batch: int, batches: int, *trials: Trial) -> Standard:
    # Most candidates are won, so where a player is meant to lose, each single game drops many.
    sieves = [trial._replace(low=0, high=0, games=1) for trial in trials if trial.high < SELDOM]
    heats = [*sieves[::-1] * SIEVES, *(trial.heat(games, SLACK) for games in HEATS for trial in trials)]
    unlucky = [
        WithoutLuck(trial.style, trial.low * SHARE_WITHOUT_LUCK, 1, OTHER_ORDERS)
        for trial in trials
        if trial.low and trial.style != PUPIL
    ]
    return Standard(recipes, batch, heats, [*unlucky, *trials], batch * batches)


def _pupil(level: Level, least: float, gain: float = 0) -> list[Trial]:
    """The level's pupil wins the first deal at least so often, and by `gain` more than the pupil of the
    level below wins with reshuffles."""
    own, below = known_by(TECHNIQUES, level.step), known_by(TECHNIQUES, level.step - 1)
    trials = [FirstDeal(PUPIL, least, 1, 150, own), Trial(PUPIL, gain, 1, 100, below, shortfall=True)]
    return trials if gain else trials[:1]


# The attentive player's limits lie some two standard errors inside each band, so that fresh games agree.
# The other beginners' limits keep the levels in the same order for people with other habits.
GENTLE = Trial(AIMLESS, 0.72, 1, 200), Trial(CRUDE, 0.78, 1, 300), Trial(ATTENTIVE, 0.88, 1, 300)
EASY = Trial(CRUDE, 0.36, 0.7, 150), Trial(ATTENTIVE, 0.56, 0.745, 400)
MEDIUM = Trial(CRUDE, 0.16, 0.36, 150), Trial(ATTENTIVE, 0.31, 0.44, 400)
HARD = Trial(ATTENTIVE, 0.115, 0.21, 400), Trial(CRUDE, 0.04, 0.16, 150)
EXPERT = Trial(ATTENTIVE, 0, 0.055, 300), Trial(CRUDE, 0, 0.04, 100)
# A cheap way to drop the deals that all but following a space would settle.
LOOKING_ONE_AHEAD_FAILS = Trial(PUPIL, 0, 0.3, 100, known_by(TECHNIQUES, Level.HARD.step))

TAUGHT = {
    Level.GENTLE: (*GENTLE, *_pupil(Level.GENTLE, 0.62)),
    Level.EASY: (*EASY, *_pupil(Level.EASY, 0.6, 0.15)),
    Level.MEDIUM: (*MEDIUM, *_pupil(Level.MEDIUM, 0.6, 0.2)),
    Level.HARD: (*HARD, *_pupil(Level.HARD, 0.6, 0.1)),
    Level.EXPERT: (*EXPERT, LOOKING_ONE_AHEAD_FAILS, *_pupil(Level.EXPERT, 0.34, 0.08)),
}


def _turning_on(idea: type[MontanaTechnique], level: Level, *recipes: int) -> Standard:
    known = known_by(TECHNIQUES, level.step)
    worth = GENTLE_IDEAS_WORTH if idea.level is Level.GENTLE else IDEAS_WORTH
    lacking = FirstDeal(PUPIL, worth, 1, 100, known, shortfall=True, lacks=idea.name)
    return _standard(recipes, 256, 160, *TAUGHT[level], lacking)._replace(idea=idea.name)


STANDARDS = {
    Level.GENTLE: [
        _turning_on(techniques.BuildTheRuns, Level.GENTLE, deals.THREE_TWOS),
        _turning_on(techniques.KeepASpaceAlive, Level.GENTLE, deals.THREE_TWOS),
        _standard((deals.TWO_TWOS,), 384, 100, *TAUGHT[Level.GENTLE]),
        _standard((deals.TWO_TWOS,), 384, 200, *GENTLE),
    ],
    Level.EASY: [
        _turning_on(techniques.EveryCardHasAHome, Level.EASY, deals.THREE_TWOS),
        _turning_on(techniques.KeepASpaceAlive, Level.EASY, deals.THREE_TWOS),
        _standard((deals.ONE_TWO, deals.TWO_TWOS), 96, 500, *EASY, *_pupil(Level.EASY, 0.58)),
    ],
    Level.MEDIUM: [
        _turning_on(techniques.ChooseTheRow, Level.MEDIUM, deals.ONE_TWO, deals.NO_TWOS),
        _turning_on(techniques.MakeRoom, Level.MEDIUM, deals.LONG_THREE_TWOS),
        _standard(
            (deals.NO_TWOS, deals.ONE_TWO, deals.TWO_TWOS), 96, 600, *MEDIUM, *_pupil(Level.MEDIUM, 0.58)
        ),
    ],
    Level.HARD: [
        _turning_on(techniques.WatchTheKings, Level.HARD, deals.LONG_THREE_TWOS),
        _standard((deals.LONG, deals.LONGER_ONE_TWO), 96, 200, *HARD, *_pupil(Level.HARD, 0.58)),
        _standard((deals.NO_TWOS, deals.ONE_TWO), 48, 1000, *HARD, *_pupil(Level.HARD, 0.58)),
    ],
    Level.EXPERT: [
        _turning_on(techniques.FollowASpace, Level.EXPERT, deals.LONG_THREE_TWOS),
        _standard((deals.LONGER, deals.LONGER_ONE_TWO), 96, 200, *TAUGHT[Level.EXPERT]),
        _standard((deals.GRADED_SHUFFLE,), 64, 250, *EXPERT),
    ],
}


def _small(
    level: Level, recipes: tuple[int, ...], least: float, gain: float, *beginners: Trial
) -> list[Standard]:
    """Short rows make short games, so there is time to look at more deals, true shuffles among them."""
    strict = _standard(recipes, 512, 240, *beginners, *_pupil(level, least, gain))
    return [strict, _standard(recipes, 512, 80, *beginners, *_pupil(level, least))] if gain else [strict]


# With few cards, looking ahead sets a player apart far less, so the crude player has no band of its own.
SMALL_STANDARDS = {
    Level.GENTLE: _small(Level.GENTLE, (deals.GRADED_SHUFFLE, deals.TWO_TWOS), 0.62, 0, *GENTLE),
    Level.EASY: _small(
        Level.EASY, (deals.GRADED_SHUFFLE, deals.TWO_TWOS), 0.6, 0.1, EASY[1], Trial(CRUDE, 0.36, 1, 150)
    ),
    Level.MEDIUM: _small(Level.MEDIUM, (deals.NO_TWOS, deals.LONGER), 0.6, 0.2, MEDIUM[1]),
    Level.HARD: _small(Level.HARD, (deals.LONGER, deals.LONGER_ONE_TWO), 0.6, 0.1, HARD[0]),
    Level.EXPERT: _small(Level.EXPERT, (deals.LONGER, deals.LONGER_ONE_TWO), 0.34, 0.08, EXPERT[0]),
}


class MontanaGrader(Grader[MontanaRules]):
    def standards(self, level: Level) -> Sequence[Standard]:
        return (STANDARDS if self.rules.top == KING else SMALL_STANDARDS)[level]

    def candidates(self, recipe: int, numbers: list[int]) -> Batch:
        """Those of the deals that look shuffled."""
        drawn, luck = np.array(numbers, np.int64), dice("montana/select", numbers[0])
        decks = screen.decks(recipe, drawn, self.rules.top)
        twos = screen.starting_twos(decks)
        varied = twos == 3 if recipe in deals.PLAIN_ROWS else (twos < 3) | (drawn % THREE_TWOS_ONE_IN == 0)
        kept = screen.look_shuffled(decks, self.rules.top) & varied
        drawn, decks = drawn[kept], decks[kept]
        orders = screen.shuffles(deals.ORDER_STREAM, drawn, self.rules.reshuffles, self.rules.top)

        def rates(field: list[int], trial: Trial) -> list[float]:
            player = pupil(trial.known, trial.lacks) if trial.style == PUPIL else trial.style
            if not isinstance(trial, WithoutLuck):
                given = orders[field, :0] if isinstance(trial, FirstDeal) else orders[field]
                return list(win_rates(self.rules, decks[field], given, player, trial.games, luck))
            others = screen.shuffles(
                "montana/luck", drawn[field] + np.arange(trial.games), self.rules.reshuffles, self.rules.top
            )
            return [
                win_rates(self.rules, np.tile(decks[field], (trial.games, 1)), others, player, 1, luck).mean()
            ]

        return Batch(drawn.tolist(), rates)

    def win_rate(self, record: Record, number: int) -> float:
        return win_rate(self.rules, self.rules.start(record), GRADING_GAMES, dice("montana/grade", number))

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        return {"beginner": play(self.rules, self.rules.start(record), dice("montana/survey", number))}

    def promised_line(self, record: Record, code: DealCode, level: Level) -> Sequence[str] | None:
        rules, luck = self.rules, dice("montana/promise", code.number)
        start = rules.start(replace(record, reshuffles=()))
        for learnt in (pupil(known_by(TECHNIQUES, level.step)), pupil()):
            if moves := shortest_win(rules, start, PROMISE_GAMES, luck, learnt):
                return shorten(rules, start, moves)
        composed = deals.known_line(code.recipe, code.number, rules.top)
        moves = composed or solve(rules, start, Budget(nodes=PROMISE_NODES)).moves
        # Searching again for a shorter line would take too long for a week's deals.
        return shorten(rules, start, moves) if moves else None
