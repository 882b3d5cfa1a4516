"""The model players: the beginner, the pupil and the expert. None knows a card that has not been face up."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cardprint.core.cards import PACK, Card
from cardprint.games.solitaire.kernels import expert, pupil
from cardprint.games.solitaire.kernels import playout as seat
from cardprint.games.solitaire.kernels.playout import Numbers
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
from cardprint.games.solitaire.sight import in_sight
from cardprint.games.solitaire.techniques import SolitaireTechnique
from cardprint.search.chance import Dice

EXPERTS_EFFORT = 1000


class Model(ABC):
    """A way of playing under some house rules. `seen` is always the cards that were face up earlier."""

    rules: SolitaireRules

    @abstractmethod
    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        """Play out each view, and put its count of moves in `lengths`, negated if the game was lost."""

    def shares_won(self, views: Numbers, secrets: Numbers, games: int, dice: Dice) -> list[float]:
        lengths, _ = self._games(views, secrets, games, dice)
        return [won / games for won in (lengths.reshape(-1, games) > 0).sum(axis=1).tolist()]

    def win_rate(self, position: Position, games: int, dice: Dice, seen: Collection[Card] = ()) -> float:
        return self.shares_won(view_of(self.rules, position, seen), secret_of(position), games, dice)[0]

    def play(self, position: Position, dice: Dice) -> list[Move]:
        """The moves of one game, won or lost."""
        lengths, logs = self._games(view_of(self.rules, position), secret_of(position), 1, dice)
        return list(map(move_of, logs[0, : abs(lengths[0])].tolist()))

    def wins(self, position: Position, games: int, dice: Dice) -> Iterator[list[Move]]:
        """The different wins among so many games, shortest first."""
        lengths, logs = self._games(view_of(self.rules, position), secret_of(position), games, dice, games)
        given = set()
        for game in np.argsort(lengths, kind="stable"):
            if lengths[game] > 0 and (log := logs[game, : lengths[game]]).tobytes() not in given:
                given.add(log.tobytes())
                yield list(map(move_of, log.tolist()))

    def _games(
        self, views: Numbers, secrets: Numbers, games: int, dice: Dice, kept: int = 1
    ) -> tuple[Numbers, Numbers]:
        """The lengths of so many games from each row of `views`, and the logs of the last `kept` games."""
        views, secrets = (np.repeat(rows, games, axis=0) for rows in np.atleast_2d(views, secrets))
        lengths, logs = np.empty(len(views), np.int64), np.empty((kept, seat.LONGEST_GAME), np.int64)
        self.play_out(views, secrets, dice, logs, lengths)
        return lengths, logs


@dataclass(frozen=True)
class Beginner(Model):
    """The player whose win rate defines the levels.

    It plays Aces and other safe cards up, uncovers the deepest column first, and empties a column only for a
    waiting King. It remembers which cards it has seen in the stock, though not where, and takes a waste card
    that leads to a hidden one. Other cards it takes or leaves as the mood strikes, until it is stuck. It
    splits a stack only to play up the card beneath, and never takes a card back.
    """

    rules: SolitaireRules
    splits: bool = True

    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        views[:, seat.MAY_SPLIT] &= self.splits
        seat.play_games(views, secrets, dice, logs, lengths)


@dataclass(frozen=True)
class Pupil(Model):
    """A player who weighs each move by the techniques it has learnt, and wavers between close ones.

    After a pass through the stock that brings nothing, it grows less choosy until a card is turned up. With
    no set `habits`, it clears columns freely in half its games, until it learns better. It follows any
    `advice`, whose rows its kernel describes, from the start of a deal.
    """

    rules: SolitaireRules
    learnt: Sequence[SolitaireTechnique] = ()
    habits: int | None = None
    advice: Sequence[tuple[int, int, int, int]] = ()

    @property
    def skills(self) -> int:
        return sum(pupil.SKILLS[technique.name] for technique in self.learnt) | (self.habits or 0)

    def play_out(self, views: Numbers, secrets: Numbers, dice: Dice, logs: Numbers, lengths: Numbers) -> None:
        options = np.empty(pupil.MOST_OPTIONS, np.int64)
        whims, advice = self.habits is None, np.array(self.advice, np.int64).reshape(-1, 4)
        pupil.play_games(views, secrets, self.skills, whims, advice, dice, options, logs, lengths)

    def headway(self, view: Numbers, secret: Numbers, games: int, dice: Dice) -> tuple[float, float]:
        """The share of games that it wins, and the mean count of cards that it leaves hidden."""
        views, secrets = np.tile(view, (games, 1)), np.tile(secret, (games, 1))
        lengths = np.empty(games, np.int64)
        self.play_out(views, secrets, dice, np.empty((1, seat.LONGEST_GAME), np.int64), lengths)
        return int((lengths > 0).sum()) / games, int(views[:, seat.HIDDEN : seat.TOP_RANK].sum()) / games

    def options(self, position: Position, seen: Collection[Card]) -> dict[Move, int]:
        """The moves that it prefers to turning the stock, each with its worth."""
        options = np.empty(pupil.MOST_OPTIONS, np.int64)
        view, pile = view_of(self.rules, position, seen), secret_of(position)[seat.PILE :]
        count = pupil.list_options(view, pile, self.skills, options)
        return {move_of(option % seat.WORTH): option // seat.WORTH for option in options[:count].tolist()}


def view_of(rules: SolitaireRules, position: Position, seen: Collection[Card] = ()) -> Numbers:
    view, passes = seat.columns_in_view(position, seat.VIEW_SIZE), rules.passes
    view[seat.WASTE_TOP] = position.waste[-1].number if position.waste else seat.NO_CARD
    view[seat.IN_WASTE], view[seat.IN_STOCK] = len(position.waste), len(position.stock)
    remembered = {*seen, *position.waste[-1:]}.intersection(position.waste + position.stock)
    view[seat.REMEMBERED] = sum(1 << card.number for card in remembered)
    view[seat.PACKET] = rules.draw
    view[seat.RECYCLES_LEFT] = seat.LONGEST_GAME if passes is None else passes - 1 - position.recycles
    view[seat.MAY_SPLIT] = rules.split_stacks
    view[seat.FREED] = seat.NO_CARD
    return np.array(view, np.int64)


def secret_of(position: Position) -> Numbers:
    secret, pile = [0] * seat.SECRET_SIZE, position.waste + position.stock
    for index, (hidden, _) in enumerate(position.columns):
        secret[index * COLUMNS : index * COLUMNS + len(hidden)] = [card.number for card in hidden]
    secret[seat.PILE : seat.PILE + len(pile)] = [card.number for card in pile]
    return np.array(secret, np.int64)


def move_of(move: int) -> Move:
    if move in (seat.DRAW, seat.RECYCLE):
        return Draw() if move == seat.DRAW else Recycle()
    card, target = PACK[move // seat.PLACES % seat.CARDS], move % seat.PLACES
    return PlayUp(card) if target == seat.UP else Build(card, target)


def experts_game(rules: SolitaireRules, position: Position) -> list[Move]:
    """The moves of one game, won or lost. The expert plans afresh whenever it sees a new card."""
    desk, seen, moves = expert.new_desk(), in_sight(position), list[Move]()
    while not rules.is_won(position):
        view = expert.view_of(rules, position, seen)
        if not (row := expert.plan(view, expert.learnt_weights(), EXPERTS_EFFORT, desk)):
            break
        for move, after in _follow(rules, position, expert.route_to(desk, row)):
            position = after
            moves.append(move)
            if news := in_sight(position) - seen:
                seen |= news
                break
    return moves


def _follow(
    rules: SolitaireRules, position: Position, route: list[tuple[expert.View, int]]
) -> Iterator[tuple[Move, Position]]:
    """A plan's moves and turns, each with the position after it. A look turns until stopped."""
    for view, planned in route:
        source, target = divmod(planned, expert.TARGETS)
        waste = source - expert.PILE + 1
        while planned == expert.LOOK or 0 < waste != len(position.waste):
            move: Move = Draw() if position.stock else Recycle()
            position = rules.apply(position, move)
            yield move, position
        move = move_of(int(view[source]) * seat.PLACES + target)
        position = rules.apply(position, move)
        yield move, position
