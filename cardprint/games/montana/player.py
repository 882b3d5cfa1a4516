"""The model players, whose win rates define the levels.

The *attentive beginner* likes a move that extends a run, that clears the place where a run goes on, that
leaves a live space, or that lands just before a space or the card's successor. It looks one move further,
at the card that would fill the space left behind, and it wavers between moves that look about as good.

The *crude player* doesn't look ahead. It extends a run if it can, and otherwise makes any move.

The *pupil* judges positions by what its techniques have taught it. It looks one move ahead, until it learns
to follow a space.

None sees the reshuffle orders, reshuffles before it is stuck, or moves a 2 that starts a row, so their
games are legal under every house rule.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cardprint.core.cards import PACK
from cardprint.games.montana.kernels import playout
from cardprint.games.montana.kernels.pupil import TRAIL_SHAPE, Judgement
from cardprint.games.montana.kernels.tabletop import NOTHING, PLACES, Numbers, new_tabletop, padded
from cardprint.games.montana.rules import ACES, COLUMNS, ROWS, MontanaRules, Move, Position, Reshuffle, Shift
from cardprint.kinds.patience.grading import PUPIL
from cardprint.kinds.patience.hints import Advice
from cardprint.search.chance import Dice, dice

# One of `playout`'s styles, or what a pupil has learnt.
Player = int | Mapping[str, int]
BEGINNERS_ASKED = 24
STAYS = "stays"


def win_rate(
    rules: MontanaRules, position: Position, games: int, dice: Dice, player: Player = playout.ATTENTIVE
) -> float:
    return float(win_rates(rules, *_encode(position), player, games, dice)[0])


def win_rates(
    rules: MontanaRules, decks: Numbers, orders: Numbers, player: Player, games: int, dice: Dice
) -> NDArray[np.float64]:
    """The share of games won on each of many decks, with its own orders, all as `padded` numbers."""
    return _run(rules, decks, orders, player, games, dice)[0] / games


def play(
    rules: MontanaRules, position: Position, dice: Dice, player: Player = playout.ATTENTIVE
) -> tuple[str, ...]:
    """The moves of one game, won or lost."""
    return _written(_run(rules, *_encode(position), player, 1, dice)[1])


def shortest_win(
    rules: MontanaRules, position: Position, games: int, dice: Dice, player: Player
) -> tuple[str, ...]:
    """The moves of the shortest win in so many games. Empty if none is won."""
    deal = _encode(position)
    played = (_run(rules, *deal, player, 1, dice) for _ in range(games))
    return _written(min((log for wins, log in played if wins[0]), key=len, default=np.empty(0, np.int64)))


def choices(position: Position) -> dict[Shift, float]:
    """The moves that the attentive beginner makes here, each with its chance."""
    moves = np.empty(BEGINNERS_ASKED, np.int64)
    deck = _encode(Position(position.places))[0][0]
    playout.first_moves(deck, dice("montana/choices"), new_tabletop(position.width), moves)
    return {
        _shift(move): count / len(moves) for move, count in Counter(moves.tolist()).items() if move != NOTHING
    }


def follow(position: Position, advice: Sequence[Advice], games: int, dice: Dice) -> tuple[Numbers, Numbers]:
    """For each game of an attentive beginner who obeys the advice and never reshuffles: how many cards end
    in order, and by card number the turn of its first move, which is `LONGEST_GAME` if it made none."""
    staying = sum({1 << item.card.number for item in advice if item.to == STAYS})
    starts = [(item.card.number, item.to - 1) for item in advice if isinstance(item.to, int)]
    wrong_rows = sum({1 << two + row for two, own in starts for row in range(ROWS) if row != own})
    pairs = [(item.card.number, item.after.number) for item in advice if item.after]
    waits, deck = np.array(pairs, np.int64).reshape(-1, 2), _encode(Position(position.places))[0][0]
    in_order, turns = np.empty(games, np.int64), np.full((games, PLACES), playout.LONGEST_GAME, np.int64)
    tabletop = new_tabletop(position.width)
    playout.follow_advice(deck, staying, wrong_rows, waits, dice, tabletop, in_order, turns)
    return in_order, turns


def _run(
    rules: MontanaRules, decks: Numbers, orders: Numbers, player: Player, games: int, dice: Dice
) -> tuple[Numbers, Numbers]:
    """Each deck's wins, and the moves of the last game."""
    wins, log = np.zeros(len(decks), np.int64), np.empty(playout.LONGEST_GAME, np.int64)
    style, learnt = (player, Judgement()) if isinstance(player, int) else (PUPIL, Judgement(**player))
    tabletop, trail = new_tabletop(rules.top), np.empty(TRAIL_SHAPE, np.int64)
    length = playout.play_games(
        decks, orders, rules.spaces_after_run, style, learnt, games, dice, tabletop, trail, log, wins
    )
    return wins, log[:length]


def _written(log: Numbers) -> tuple[str, ...]:
    return tuple(str(_decode(move)) for move in log.tolist())


def _encode(position: Position) -> tuple[Numbers, Numbers]:
    aces = iter(ACES)
    deck = [(card or next(aces)).number for card in position.places]
    orders = [card.number for order in position.orders for card in order]
    return padded(deck, position.width), padded(orders, position.width)[np.newaxis]


def _decode(move: int) -> Move:
    return Reshuffle() if move == playout.RESHUFFLE else _shift(move)


def _shift(move: int) -> Shift:
    card, space = PACK[move // PLACES], move % PLACES
    return Shift(card, space // COLUMNS if card.rank == 2 else None)
