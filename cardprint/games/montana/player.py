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
from itertools import product

import numpy as np
from numpy.typing import NDArray

from cardprint.games.montana.kernels import packed, playout
from cardprint.games.montana.kernels.packed import PLACES, pack_deck, pack_orders
from cardprint.games.montana.kernels.playout import ATTENTIVE
from cardprint.games.montana.kernels.pupil import NOTHING, Judgement
from cardprint.games.montana.rules import ROWS, MontanaRules, Move, Position, Shift
from cardprint.kinds.patience.grading import PUPIL
from cardprint.kinds.patience.hints import Advice
from cardprint.search.chance import Dice, dice
from cardprint.search.kernel import Numbers, Struct, blank

# One of `playout`'s styles, or what a pupil has learnt.
Player = int | Mapping[str, int]
BEGINNERS_ASKED = 24
STAYS = "stays"


def win_rate(
    rules: MontanaRules, position: Position, games: int, dice: Dice, player: Player = ATTENTIVE
) -> float:
    return float(win_rates(rules, pack_deck(position), pack_orders(position)[None], player, games, dice)[0])


def win_rates(
    rules: MontanaRules, decks: Numbers, orders: Numbers, player: Player, games: int, dice: Dice
) -> NDArray[np.float64]:
    """The share of games won on each of many decks, with its own orders, all as `padded` numbers."""
    return _run(rules, decks, orders, player, games, dice)[0] / games


def play(rules: MontanaRules, position: Position, dice: Dice, player: Player = ATTENTIVE) -> tuple[str, ...]:
    """The moves of one game, won or lost."""
    return packed.notation(_run(rules, pack_deck(position), pack_orders(position)[None], player, 1, dice)[1])


def shortest_win(
    rules: MontanaRules, position: Position, games: int, dice: Dice, player: Player
) -> tuple[str, ...]:
    """The moves of the shortest win in so many games. Empty if none is won."""
    deal = pack_deck(position), pack_orders(position)[None]
    played = (_run(rules, *deal, player, 1, dice) for _ in range(games))
    shortest: list[int] = min((log for wins, log in played if wins[0]), key=len, default=[])
    return packed.notation(shortest)


def choices(position: Position) -> dict[Move, float]:
    """The moves that the attentive beginner makes here, each with its chance."""
    moves = np.empty(BEGINNERS_ASKED, np.int64)
    playout.first_moves(pack_deck(position)[0], _seat(position.width), dice("montana/choices"), moves)
    made = Counter(moves[moves != NOTHING].tolist())
    return {packed.unpack_move(move): count / len(moves) for move, count in made.items()}


def follow(position: Position, advice: Sequence[Advice], games: int, dice: Dice) -> tuple[Numbers, Numbers]:
    """For each game of an attentive beginner who obeys the advice and never reshuffles: how many cards end
    in order, and by card number the turn of its first move, which is `LONGEST_GAME` if it made none."""
    seat = _seat(position.width)
    for (card, after, to), row in product(advice, range(ROWS)):
        # A forbidden move waits for an ace, which never moves.
        is_forbidden = to == STAYS or (isinstance(to, int) and to != row + 1)
        awaited = is_forbidden << packed.ACE | (1 << after.number if after else 0)
        seat["waits_for"][packed.pack_move(Shift(card, row))] |= awaited
    in_order, turns = np.empty((1, games), np.int64), np.full((games, PLACES), playout.LONGEST_GAME, np.int64)
    no_orders = np.empty((1, 0, PLACES), np.int64)
    playout.play_games(pack_deck(position), no_orders, seat, Judgement(), dice, in_order, turns)
    return in_order[0], turns


def _seat(top: int) -> Struct:
    """An attentive beginner's."""
    seat = blank(playout.SEAT)
    seat["style"], seat["board"]["top"] = ATTENTIVE, top - 1
    return seat


def _run(
    rules: MontanaRules, decks: Numbers, orders: Numbers, player: Player, games: int, dice: Dice
) -> tuple[Numbers, list[int]]:
    """Each deck's wins, and the moves of the last game."""
    seat, in_order = _seat(rules.top), np.empty((len(decks), games), np.int64)
    seat["style"], learnt = (player, Judgement()) if isinstance(player, int) else (PUPIL, Judgement(**player))
    seat["board"]["spaces_after_run"] = rules.spaces_after_run
    playout.play_games(decks, orders, seat, learnt, dice, in_order, np.zeros((1, PLACES), np.int64))
    return (in_order == ROWS * (rules.top - 1)).sum(axis=1), seat["log"][: seat["length"]].tolist()
