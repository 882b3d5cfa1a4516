"""The beginner, whose win rate defines the levels, and who knows no card that has not been face up.

It plays Aces and other safe cards up, uncovers the deepest column first, and empties a
column only for a waiting King. It remembers which cards it has seen in the stock, though not where, and takes
a waste card that leads to a hidden one. Other cards it takes or leaves as the mood strikes, until it is
stuck. It splits a stack only to play up the card beneath, and never takes a card back.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from cardprint.core.cards import KING, PACK, Card
from cardprint.games.solitaire.kernels import judgement as seat
from cardprint.games.solitaire.kernels.judgement import CARDS, PLACES, Numbers
from cardprint.games.solitaire.kernels.playout import LONGEST_GAME, PILE, SECRET_SIZE, play_games
from cardprint.games.solitaire.rules import (
    COLUMNS,
    Build,
    Draw,
    Move,
    PlayUp,
    Position,
    Recycle,
    SolitaireRules,
)
from cardprint.search.chance import Dice


class Model(ABC):
    """A way of playing under some house rules. `seen` is always the cards that were face up earlier."""

    rules: SolitaireRules

    @abstractmethod
    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        """Play a game for each of `lengths`, as many of one deal as of the next, and put its count of moves
        there, negated if it was lost."""

    def shares_won(self, views: Numbers, secrets: Numbers, games: int, dice: Dice) -> list[float]:
        lengths, _ = self._games(views, secrets, games, dice, kept=1)
        return [won / games for won in (lengths.reshape(-1, games) > 0).sum(axis=1).tolist()]

    def win_rate(self, position: Position, games: int, dice: Dice, seen: Collection[Card] = ()) -> float:
        return self.shares_won(view_of(self.rules, position, seen), secret_of(position), games, dice)[0]

    def play(self, position: Position, dice: Dice) -> list[Move]:
        """The moves of one game, won or lost."""
        lengths, logs = self._games(view_of(self.rules, position, ()), secret_of(position), 1, dice, kept=1)
        return _decode(logs[0, : abs(lengths[0])])

    def wins(self, position: Position, games: int, dice: Dice) -> Iterator[list[Move]]:
        """The different wins among so many games, shortest first."""
        lengths, logs = self._games(
            view_of(self.rules, position, ()), secret_of(position), games, dice, games
        )
        given = set()
        for game in np.argsort(lengths, kind="stable"):
            if lengths[game] > 0 and (log := logs[game, : lengths[game]]).tobytes() not in given:
                given.add(log.tobytes())
                yield _decode(log)

    def _games(
        self, views: Numbers, secrets: Numbers, games: int, dice: Dice, kept: int
    ) -> tuple[Numbers, Numbers]:
        """Of one deal, or of a row for each."""
        views, secrets = np.atleast_2d(views, secrets)
        lengths, logs = np.empty(len(views) * games, np.int64), np.empty((kept, LONGEST_GAME), np.int64)
        self.play_out(views, secrets, dice, logs, lengths)
        return lengths, logs


@dataclass(frozen=True)
class Player(Model):
    rules: SolitaireRules
    splits: bool = True

    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        starts = views.copy()
        starts[:, seat.MAY_SPLIT] &= self.splits
        play_games(starts, secrets, dice, views[0].copy(), secrets[0].copy(), logs, lengths)


def view_of(rules: SolitaireRules, position: Position, seen: Collection[Card]) -> Numbers:
    view, passes = [0] * seat.VIEW_SIZE, rules.passes
    for index, (hidden, shown) in enumerate(position.columns):
        first = seat.SHOWN + index * KING
        view[first : first + len(shown)] = [card.number for card in shown]
        view[seat.LENGTH + index], view[seat.HIDDEN + index] = len(shown), len(hidden)
    view[seat.TOP_RANK : seat.TOP_RANK + len(position.up)] = position.up
    view[seat.WASTE_TOP] = position.waste[-1].number if position.waste else seat.NO_CARD
    view[seat.IN_WASTE], view[seat.IN_STOCK] = len(position.waste), len(position.stock)
    remembered = {*seen, *position.waste[-1:]}.intersection(position.waste + position.stock)
    view[seat.REMEMBERED] = sum(1 << card.number for card in remembered)
    view[seat.PACKET] = rules.draw
    view[seat.RECYCLES_LEFT] = LONGEST_GAME if passes is None else passes - 1 - position.recycles
    view[seat.MAY_SPLIT] = rules.split_stacks
    view[seat.FREED] = seat.NO_CARD
    return np.array(view, np.int64)


def secret_of(position: Position) -> Numbers:
    secret, pile = [0] * SECRET_SIZE, position.waste + position.stock
    for index, (hidden, _) in enumerate(position.columns):
        secret[index * COLUMNS : index * COLUMNS + len(hidden)] = [card.number for card in hidden]
    secret[PILE : PILE + len(pile)] = [card.number for card in pile]
    return np.array(secret, np.int64)


def _decode(log: Numbers) -> list[Move]:
    return [move_of(move) for move in log.tolist()]


def move_of(move: int) -> Move:
    if move in (seat.DRAW, seat.RECYCLE):
        return Draw() if move == seat.DRAW else Recycle()
    card, target = PACK[move // PLACES % CARDS], move % PLACES
    return PlayUp(card) if target == seat.UP else Build(card, target)
