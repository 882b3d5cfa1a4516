"""The pupil, who has learnt some of the techniques, and knows no card that has not been face up.

It weighs each move by what it would lead to in sight, and wavers between those that look about as good.
After a pass through the stock that brings nothing, it grows less choosy until a card is turned up.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from cardprint.core.cards import Card
from cardprint.games.solitaire.kernels.judgement import WORTH, Numbers
from cardprint.games.solitaire.kernels.preference import MOST_OPTIONS, list_options
from cardprint.games.solitaire.kernels.study import play_games
from cardprint.games.solitaire.player import Model, move_of, view_of
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.search.chance import Dice


@dataclass(frozen=True)
class Pupil(Model):
    """`skills` are bits from `skills.py`. Unless `set_in_habits`, it clears columns freely in half its games
    until it learns better."""

    rules: SolitaireRules
    skills: int
    set_in_habits: bool = False

    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        desk = views[0].copy(), secrets[0].copy(), np.empty(MOST_OPTIONS, np.int64)
        play_games(views, secrets, self.skills, self.set_in_habits, dice, desk, logs, lengths)

    def options(self, position: Position, seen: Collection[Card]) -> dict[Move, int]:
        """The moves that it prefers to turning the stock, each with its worth."""
        options = np.empty(MOST_OPTIONS, np.int64)
        count = list_options(view_of(self.rules, position, seen), self.skills, options)
        return {move_of(option % WORTH): option // WORTH for option in options[:count].tolist()}
