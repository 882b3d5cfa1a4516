"""The games. Commands, help and the contract tests all follow from this list."""

from typing import Any

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, choose, either
from cardprint.core.records import Record
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.game import Game, unknown_code
from cardprint.games.hearts.game import Hearts
from cardprint.games.montana.game import Montana
from cardprint.games.patience import AnyPatience, Patience
from cardprint.games.peanuts.game import Peanuts
from cardprint.games.pyramid.game import Pyramid
from cardprint.games.solitaire.game import Solitaire

AnyGame = Game[Any, Any]

GAMES: tuple[AnyGame, ...] = (
    Montana(),
    Pyramid(),
    Solitaire(),
    Hearts(),
    CrazyEights(),
    ScoredCrazyEights(),
    Peanuts(),
)


def game_named(typed: str) -> AnyGame:
    by_name = {name: game for game in GAMES for name in (game.name, *game.aliases)}
    return by_name[choose("-".join(typed.replace("_", " ").split()), by_name, "game")]


def patience_named(typed: str) -> AnyPatience:
    game = game_named(typed)
    if not isinstance(game, Patience):
        patiences = either(game.name for game in GAMES if isinstance(game, Patience))
        raise CardprintError(f"{game.name} is not a game for one player. Choose {patiences}.")
    return game


def puzzle_named(typed: str) -> AnyGame:
    game = game_named(typed)
    if game.puzzle is None:
        raise CardprintError(f"There are no {game.name} puzzles. Try: cardprint deal {game.name}")
    return game.puzzle


def game_for(record: Record) -> AnyGame:
    """The game, or its puzzle if the record is one."""
    return game_named(record.game) if record.leader is None else puzzle_named(record.game)


def game_of(code: DealCode) -> AnyGame:
    for game in (*GAMES, *(game.puzzle for game in GAMES)):
        if game and game.number == code.game:
            return game
    raise unknown_code(code)
