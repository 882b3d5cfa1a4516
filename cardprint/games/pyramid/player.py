"""The model player, for callers outside the kernels."""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import Cards
from cardprint.games.pyramid.kernels.packed import notation, ranks_of
from cardprint.games.pyramid.kernels.playout import ATTENTIVE, NO_MOVE, Desk, new_desk, play_games
from cardprint.games.pyramid.kernels.shapes import Numbers, shapes_for
from cardprint.games.pyramid.rules import PyramidRules
from cardprint.search.chance import Dice


def win_rates(rules: PyramidRules, deals: Numbers, style: int, games: int, dice: Dice) -> NDArray[np.float64]:
    """One style of player's share of wins in each deal, which is a row of ranks."""
    return _played(rules, deals, style, games, dice)[0] / games


def win_rate(rules: PyramidRules, deck: Cards, games: int, dice: Dice) -> float:
    return float(win_rates(rules, _one_deal(deck), ATTENTIVE, games, dice)[0])


def play(rules: PyramidRules, deck: Cards, dice: Dice) -> tuple[str, ...]:
    """One game, won or lost."""
    _, desk = _played(rules, _one_deal(deck), ATTENTIVE, 1, dice)
    return written(rules, deck, desk.line)


def most_natural_win(rules: PyramidRules, deck: Cards, games: int, dice: Dice) -> tuple[str, ...]:
    """Of the games that it wins, the one in which it kept closest to its own judgement. Empty if none."""
    _, desk = _played(rules, _one_deal(deck), ATTENTIVE, games, dice)
    return written(rules, deck, desk.best_line)


def _one_deal(deck: Cards) -> Numbers:
    return ranks_of(deck).reshape(1, -1)


def _played(rules: PyramidRules, deals: Numbers, style: int, games: int, dice: Dice) -> tuple[Numbers, Desk]:
    shapes, wins = shapes_for(rules), np.zeros(len(deals), np.int64)
    desk = new_desk(shapes)
    play_games(shapes, deals, desk, style, games, dice, wins)
    return wins, desk


def written(rules: PyramidRules, deck: Cards, line: Numbers) -> tuple[str, ...]:
    return notation(shapes_for(rules), deck, line[: line.tolist().index(NO_MOVE)])
