"""The model players: the beginner, whose wins give a deal its level, and the pupil."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardprint.core.cards import Cards
from cardprint.games.pyramid.kernels import packed, playout, pupil
from cardprint.games.pyramid.kernels.packed import CARDS, LONGEST_GAME, MOST_MOVES, Numbers, ranks_of, room
from cardprint.games.pyramid.rules import TARGET, Position, PyramidRules
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.search.chance import Dice


class Player(ABC):
    """A model player with its dice. `line` has the moves of its last game."""

    def __init__(self, rules: PyramidRules, dice: Dice) -> None:
        self.stumps, self.dice = packed.stumps_for(rules), dice
        self.totals = np.zeros(len(self.stumps.groups), np.int64)
        self.moves, self.line = room(MOST_MOVES, LONGEST_GAME)

    @abstractmethod
    def _count_wins(self, deals: Numbers, games: int, wins: Numbers) -> None: ...

    def win_rates(self, deals: Numbers, games: int) -> list[float]:
        """The share of wins in each deal, which is a row of ranks."""
        wins = np.zeros(len(deals), np.int64)
        self._count_wins(deals, games, wins)
        return [won / games for won in wins.tolist()]

    def win_rate(self, deck: Cards, games: int) -> float:
        return self.win_rates(ranks_of(deck)[None], games)[0]

    def play(self, deck: Cards) -> tuple[str, ...]:
        """One game, won or lost."""
        self.win_rate(deck, 1)
        return packed.notation(self.stumps, deck, self.line)


class Beginner(Player):
    """It obeys any `advice` (see `playout.Desk`), and has lost when the rules leave it no way to."""

    def __init__(
        self,
        rules: PyramidRules,
        dice: Dice,
        style: int = playout.ATTENTIVE,
        advice: Sequence[tuple[int, int]] = (),
    ) -> None:
        super().__init__(rules, dice)
        gone, standing, best_line = room(TARGET + 1, TARGET + 1, LONGEST_GAME)
        items = np.array(advice, np.int64).reshape(-1, 2)
        self._desk = playout.Desk(self.totals, self.moves, gone, standing, self.line, best_line, items)
        self._style = style

    def most_natural_win(self, deck: Cards, games: int) -> tuple[str, ...] | None:
        """Of the games that it wins, the one in which it kept closest to its own judgement."""
        wins = self.win_rate(deck, games)
        return packed.notation(self.stumps, deck, self._desk.best_line) if wins else None

    def _count_wins(self, deals: Numbers, games: int, wins: Numbers) -> None:
        playout.play_games(self.stumps, deals, self._desk, self._style, games, self.dice, wins)


class Pupil(Player):
    """A player who knows the first `known` techniques, and starts from the deal or from a position in it."""

    def __init__(self, rules: PyramidRules, dice: Dice, known: int, position: Position | None = None) -> None:
        super().__init__(rules, dice)
        weights = np.zeros(len(pupil.WEIGHED))
        for technique in TECHNIQUES[:known]:
            weights[pupil.WEIGHED.index(technique.name)] = technique.weight
        weights[pupil.HIGH_CARDS] *= not rules.pairs_only  # it isn't taught then
        places_of, unseen = room(TARGET + 1, TARGET + 1)
        self._mind = pupil.Mind(weights, places_of, unseen, self.totals, self.moves, self.line)
        self._start = pupil.Start(len(self.stumps.places) - 1, self.stumps.size, 0)
        if position:
            stump, drawn = packed.stump_of(self.stumps, position), position.drawn
            self._start = pupil.Start(stump, CARDS - len(position.deck), drawn.rank if drawn else 0)

    def usual_wins(self, deck: Cards, games: int, most: int) -> list[tuple[str, ...]]:
        """The ways in which it most often wins, commonest first."""
        wins = (packed.notation(self.stumps, deck, self.line) for _ in range(games) if self.win_rate(deck, 1))
        return [moves for moves, _ in Counter(wins).most_common(most)]

    def _count_wins(self, deals: Numbers, games: int, wins: Numbers) -> None:
        pupil.play_games(self.stumps, deals, self._mind, self._start, games, self.dice, wins)
