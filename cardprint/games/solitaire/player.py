"""The model players: the beginner, the pupil and the expert. None knows a card that has not been face up."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK, Card
from cardprint.games.solitaire.deals import DECK_STREAM
from cardprint.games.solitaire.kernels import expert, playout, pupil, table
from cardprint.games.solitaire.kernels.playout import Game
from cardprint.games.solitaire.rules import COLUMNS, Draw, Move, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.sight import in_sight
from cardprint.games.solitaire.techniques import SolitaireTechnique
from cardprint.kinds.tableau import deal_columns
from cardprint.search.chance import Dice, shuffles
from cardprint.search.kernel import blank

Games = NDArray[Game]
EXPERTS_EFFORT = 1000


class Model(ABC):
    """A way of playing under some house rules. `seen` is always the cards that were face up earlier."""

    rules: SolitaireRules

    @abstractmethod
    def played(self, starts: Game | Games, games: int, dice: Dice) -> Games:
        """So many games from each start, played out."""

    def shares_won(self, starts: Game | Games, games: int, dice: Dice) -> list[float]:
        return list(self.played(starts, games, dice)["won"].reshape(-1, games).mean(axis=1).tolist())

    def win_rate(self, position: Position, games: int, dice: Dice, seen: Collection[Card] = ()) -> float:
        return self.shares_won(game_of(self.rules, position, seen), games, dice)[0]

    def play(self, position: Position, dice: Dice) -> list[Move]:
        """The moves of one game, won or lost."""
        (game,) = self.played(game_of(self.rules, position), 1, dice)
        return list(map(table.move_of, _log(game)))

    def wins(self, position: Position, games: int, dice: Dice) -> Iterator[list[Move]]:
        """The different wins among so many games, shortest first."""
        played = self.played(game_of(self.rules, position), games, dice)
        for log in sorted(dict.fromkeys(map(_log, played[played["won"]])), key=len):
            yield list(map(table.move_of, log))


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

    def played(self, starts: Game | Games, games: int, dice: Dice) -> Games:
        played = np.repeat(starts, games)
        played["sight"]["may_split"] &= self.splits
        playout.play_games(played, playout.BEGINNER, False, np.empty((0, 4), np.int64), dice)
        return played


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

    def played(self, starts: Game | Games, games: int, dice: Dice) -> Games:
        played, advice = np.repeat(starts, games), np.array(self.advice, np.int64).reshape(-1, 4)
        playout.play_games(played, self.skills, self.habits is None, advice, dice)
        return played

    def headway(self, start: Game, games: int, dice: Dice) -> tuple[float, float]:
        """The share of games that it wins, and the mean count of cards that it leaves hidden."""
        played = self.played(start, games, dice)
        return int(played["won"].sum()) / games, int(played["sight"]["hidden"].sum()) / games

    def options(self, position: Position, seen: Collection[Card]) -> dict[Move, int]:
        """The moves that it prefers to turning the stock, each with its worth."""
        game = game_of(self.rules, position, seen)
        options = game["options"][: playout.list_options(game, self.skills)].tolist()
        return {table.move_of(option % table.WORTH): option // table.WORTH for option in options}


def game_of(rules: SolitaireRules, position: Position, seen: Collection[Card] = ()) -> Game:
    game, pile = blank(playout.GAME), position.waste + position.stock
    game["face_down"] = [table.numbered(column.hidden, COLUMNS) for column in position.columns]
    game["pile"] = table.numbered(pile, table.CARDS)
    table.look_at(view := game["sight"], rules, position)
    view["waste_top"] = position.waste[-1].number if position.waste else table.NO_CARD
    view["remembered"] = sum(1 << card.number for card in {*seen, *position.waste[-1:]}.intersection(pile))
    view["freed"] = table.NO_CARD
    return game


def dealt(rules: SolitaireRules, numbers: list[int]) -> Games:
    """The games that `deals.deal` gives, much faster. A pack in order shows where each card goes."""
    columns, stock = deal_columns(PACK, COLUMNS)
    first = game_of(rules, Position(columns, stock=stock))
    games, decks = np.repeat(first, len(numbers)), shuffles(DECK_STREAM, numbers, range(len(PACK)))[:, 0]
    games["face_down"], games["pile"] = decks[:, first["face_down"]], decks[:, first["pile"]]
    games["sight"]["shown"][..., 0] = decks[:, first["sight"]["shown"][:, 0]]
    return games


def _log(game: Game) -> tuple[int, ...]:
    return tuple(game["log"][: game["length"]].tolist())


def experts_game(rules: SolitaireRules, position: Position) -> list[Move]:
    """The moves of one game, won or lost. The expert plans afresh whenever it sees a new card."""
    desk, seen, moves = expert.new_desk(), in_sight(position), list[Move]()
    route: list[int] = []
    while not rules.is_won(position):
        if not route:
            view = expert.view_of(rules, position, seen)
            if not (route := expert.plan(view, expert.learnt_weights(), EXPERTS_EFFORT, desk)):
                break
        card = PACK[table.parts_of(route[0])[1]]
        if route[0] == expert.LOOK or card in position.stock + position.waste[:-1]:
            moves.append(Draw() if position.stock else Recycle())
        else:
            moves.append(table.move_of(route.pop(0)))
        position = rules.apply(position, moves[-1])
        if news := in_sight(position) - seen:
            seen, route = seen | news, []
    return moves
