"""The pupil, for callers outside the kernels. All that it learns comes from the list of techniques."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import Cards
from cardprint.games.pyramid.kernels.packed import CARDS, ranks_of, shape_of
from cardprint.games.pyramid.kernels.pupil import Start, new_mind, play_games
from cardprint.games.pyramid.kernels.shapes import Numbers, shapes_for
from cardprint.games.pyramid.lessons import LESSONS
from cardprint.games.pyramid.player import written
from cardprint.games.pyramid.rules import Position, PyramidRules, places_in, places_on
from cardprint.games.pyramid.sight import apart
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.search.chance import Dice


class Pupil:
    """One who knows the first `known` techniques."""

    def __init__(self, rules: PyramidRules, known: int) -> None:
        weights = np.zeros(len(LESSONS))
        for technique in TECHNIQUES[:known]:
            weights[technique.lesson] = technique.weight
        self.rules, self._shapes = rules, shapes_for(rules)
        self._mind = new_mind(self._shapes, weights, *_overlaps(rules))
        self._start = Start(len(self._shapes.places) - 1, self._shapes.size, 0)

    def win_rates(self, deals: Numbers, games: int, dice: Dice) -> NDArray[np.float64]:
        """Its share of wins in each deal, which is a row of ranks."""
        return self._wins(deals, self._start, games, dice) / games

    def win_rate(self, deck: Cards, games: int, dice: Dice, position: Position | None = None) -> float:
        """From the start of the deal, or from a position in it."""
        start = self._start
        if position:
            drawn = position.drawn.rank if position.drawn else 0
            start = Start(shape_of(self._shapes, position), CARDS - len(position.deck), drawn)
        return float(self._wins(ranks_of(deck)[None], start, games, dice)[0] / games)

    def play(self, deck: Cards, dice: Dice) -> tuple[str, ...]:
        """One game, won or lost."""
        self.win_rate(deck, 1, dice)
        return written(self.rules, deck, self._mind.line)

    def usual_wins(self, deck: Cards, games: int, most: int, dice: Dice) -> list[tuple[str, ...]]:
        """The ways in which it most often wins, commonest first."""
        deal, lines = ranks_of(deck)[None], Counter[tuple[int, ...]]()
        for _ in range(games):
            self._mind.line.fill(0)
            if self._wins(deal, self._start, 1, dice)[0]:
                lines[tuple(self._mind.line.tolist())] += 1
        return [written(self.rules, deck, np.array(line)) for line, _ in lines.most_common(most)]

    def _wins(self, deals: Numbers, start: Start, games: int, dice: Dice) -> Numbers:
        wins = np.zeros(len(deals), np.int64)
        play_games(self._shapes, deals, self._mind, start, games, dice, wins)
        return wins


@cache
def _overlaps(rules: PyramidRules) -> tuple[Numbers, Numbers]:
    places = range(places_in(rules.rows))
    return (
        np.array([sum(1 << cover for cover in places_on(place)) for place in places], np.int64),
        np.array(
            [sum(apart(rules, place, other) << other for other in places) for place in places], np.int64
        ),
    )
