"""The model players: the beginner, whose wins give a deal its level, and the pupil."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter

import numpy as np

from cardprint.core.cards import Cards
from cardprint.games.pyramid.kernels import packed, playout, pupil
from cardprint.games.pyramid.rules import Position, PyramidRules
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.kinds.patience.grading import PUPIL
from cardprint.search.chance import Dice
from cardprint.search.kernel import Numbers, blank


class Beginner:
    """It obeys any `advice` (see `playout.play_games`), and has lost when the rules leave it no way to."""

    def __init__(
        self,
        rules: PyramidRules,
        dice: Dice,
        style: int = playout.ATTENTIVE,
        advice: Sequence[tuple[int, int]] = (),
    ) -> None:
        self._stumps, self._dice = packed.stumps_for(rules), dice
        self._advice = np.array(advice, np.int64).reshape(-1, 2)
        self._mind = mind = blank(playout.MIND)
        mind["style"], mind["stump"], mind["dealt"] = style, self._stumps["count"] - 1, self._stumps["size"]

    def win_rates(self, deals: Numbers, games: int) -> list[float]:
        """The share of wins in each deal, which is a row of ranks."""
        wins = playout.play_games(self._stumps, deals, self._mind, self._advice, games, self._dice)
        return [won / games for won in wins.tolist()]

    def win_rate(self, deck: Cards, games: int) -> float:
        return self.win_rates(packed.ranks_of(deck)[None], games)[0]

    def play(self, deck: Cards) -> tuple[str, ...]:
        """One game, won or lost."""
        self.win_rate(deck, 1)
        return self._last_game(deck)

    def most_natural_win(self, deck: Cards, games: int) -> tuple[str, ...] | None:
        """Of the games that it wins, the one in which it kept closest to its own judgement."""
        wins = ((self._mind["passed_up"], moves) for moves in self._wins(deck, games))
        return min(wins, key=itemgetter(0), default=(0, None))[1]

    def _wins(self, deck: Cards, games: int) -> Iterator[tuple[str, ...]]:
        deals = packed.ranks_of(deck)[None]
        for _ in range(games):
            if self.win_rates(deals, 1)[0]:
                yield self._last_game(deck)

    def _last_game(self, deck: Cards) -> tuple[str, ...]:
        return packed.notation(self._stumps, deck, self._mind["line"][: self._mind["length"]])


class Pupil(Beginner):
    """A player who knows the first `known` techniques, and starts from the deal or from a position in it."""

    def __init__(self, rules: PyramidRules, dice: Dice, known: int, position: Position | None = None) -> None:
        super().__init__(rules, dice, PUPIL)
        mind = self._mind
        for technique in TECHNIQUES[:known]:
            mind["weights"][pupil.WEIGHED.index(technique.name)] = technique.weight
        mind["weights"][pupil.HIGH_CARDS] *= not rules.pairs_only  # it isn't taught then
        if position:
            mind["stump"] = packed.stump_of(self._stumps, position)
            mind["dealt"] = packed.CARDS - len(position.deck)
            mind["drawn"] = position.drawn.rank if position.drawn else 0

    def usual_wins(self, deck: Cards, games: int, most: int) -> list[tuple[str, ...]]:
        """The ways in which it most often wins, commonest first."""
        return [moves for moves, _ in Counter(self._wins(deck, games)).most_common(most)]
