"""The pupil, who has learnt some of the techniques, and knows no card that has not been face up.

It weighs each move by what it would lead to in sight, and wavers between those that look about as good.
After a pass through the stock that brings nothing, it grows less choosy until a card is turned up.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from cardprint.core.cards import Card
from cardprint.games.solitaire.kernels.judgement import WORTH, Numbers
from cardprint.games.solitaire.kernels.playout import LONGEST_GAME
from cardprint.games.solitaire.kernels.preference import MOST_OPTIONS, list_options
from cardprint.games.solitaire.kernels.study import play_games
from cardprint.games.solitaire.player import decode, different_wins, move_of, secret_of, view_of
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.search.chance import Dice


@dataclass(frozen=True)
class Pupil:
    """`skills` are bits from `skills.py`. Unless `set_in_habits`, it clears columns freely in half its games
    until it learns better. `seen` is always the cards that were face up earlier."""

    rules: SolitaireRules
    skills: int
    set_in_habits: bool = False

    def win_rate(self, position: Position, games: int, dice: Dice, seen: Collection[Card] = ()) -> float:
        lengths, _ = self._games(position, seen, games, dice, kept=1)
        return np.count_nonzero(lengths > 0) / games

    def play(self, position: Position, dice: Dice) -> list[Move]:
        """The moves of one game, won or lost."""
        lengths, logs = self._games(position, (), 1, dice, kept=1)
        return decode(logs[0, : abs(lengths[0])])

    def wins(self, position: Position, games: int, dice: Dice) -> Iterator[list[Move]]:
        return different_wins(*self._games(position, (), games, dice, kept=games))

    def options(self, position: Position, seen: Collection[Card]) -> dict[Move, int]:
        """The moves that it prefers to turning the stock, each with its worth."""
        options = np.empty(MOST_OPTIONS, np.int64)
        count = list_options(view_of(self.rules, position, seen), self.skills, options)
        return {move_of(option % WORTH): option // WORTH for option in options[:count].tolist()}

    def _games(
        self, position: Position, seen: Collection[Card], games: int, dice: Dice, kept: int
    ) -> tuple[Numbers, Numbers]:
        view, secret = view_of(self.rules, position, seen), secret_of(position)
        lengths, logs = np.empty(games, np.int64), np.empty((kept, LONGEST_GAME), np.int64)
        desk = view.copy(), secret.copy(), np.empty(MOST_OPTIONS, np.int64)
        play_games(view, secret, self.skills, self.set_in_habits, dice, desk, logs, lengths)
        return lengths, logs
