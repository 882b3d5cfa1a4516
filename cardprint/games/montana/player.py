"""The model players, whose win rates define the levels.

The *attentive beginner* likes a move that extends a run, that clears the place where a run goes on, that
leaves a live space, or that lands just before a space or the card's successor. It looks one move further,
at the card that would fill the space left behind, and it wavers between moves that look about as good.

The *crude player* doesn't look ahead. It extends a run if it can, and otherwise makes any move.

Neither sees the reshuffle orders, reshuffles before it is stuck, or moves a 2 that starts a row, so their
games are legal under every house rule.
"""

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK
from cardprint.games.montana.kernels import playout
from cardprint.games.montana.kernels.playout import PLACES, Numbers
from cardprint.games.montana.rules import ACES, COLUMNS, MontanaRules, Move, Position, Reshuffle, Shift
from cardprint.search.chance import Dice, dice


def win_rate(rules: MontanaRules, position: Position, games: int, dice: Dice, crude: bool = False) -> float:
    style = playout.CRUDE if crude else playout.ATTENTIVE
    return float(win_rates(rules, *_encode(position), style, games, dice)[0])


def win_rates(
    rules: MontanaRules, decks: Numbers, orders: Numbers, style: int, games: int, dice: Dice
) -> NDArray[np.float64]:
    """The same for many decks at once, each with its own orders, all as card numbers."""
    return _run(rules, decks, orders, style, games, dice)[0] / games


def play(rules: MontanaRules, position: Position, dice: Dice, crude: bool = False) -> tuple[str, ...]:
    """The moves of one game, won or lost."""
    style = playout.CRUDE if crude else playout.ATTENTIVE
    _, log = _run(rules, *_encode(position), style, 1, dice)
    return tuple(str(_decode(move)) for move in log.tolist())


def favourite(rules: MontanaRules, position: Position) -> Shift | None:
    """The move that looks best to the attentive beginner, if any card can move."""
    _, log = _run(rules, *_encode(Position(position.places)), playout.STEADY, 1, dice("montana/favourite"))
    return _shift(int(log[0])) if len(log) else None


def _run(
    rules: MontanaRules, decks: Numbers, orders: Numbers, style: int, games: int, dice: Dice
) -> tuple[Numbers, Numbers]:
    """Each deck's wins, and the moves of the last game."""
    wins, log = np.zeros(len(decks), np.int64), np.empty(playout.LONGEST_GAME, np.int64)
    table = playout.new_table()
    length = playout.play_games(decks, orders, rules.spaces_after_run, style, games, dice, table, log, wins)
    return wins, log[:length]


def _encode(position: Position) -> tuple[Numbers, Numbers]:
    aces = iter(ACES)
    deck = [(card or next(aces)).number for card in position.places]
    orders = [card.number for order in position.orders for card in order]
    return np.array([deck], np.int64), np.array(orders, np.int64).reshape(1, len(position.orders), PLACES)


def _decode(move: int) -> Move:
    return Reshuffle() if move == playout.RESHUFFLE else _shift(move)


def _shift(move: int) -> Shift:
    card, space = PACK[move // PLACES], move % PLACES
    return Shift(card, space // COLUMNS if card.rank == 2 else None)
