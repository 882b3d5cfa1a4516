"""The games. Commands, help and the contract tests all follow from this list."""

from typing import Any

from cardprint.core.codes import DealCode
from cardprint.core.errors import choose
from cardprint.games.game import Game, unknown_code
from cardprint.games.montana.game import Montana

AnyGame = Game[Any, Any]

GAMES: tuple[AnyGame, ...] = (Montana(),)


def game_named(typed: str) -> AnyGame:
    by_name = {name: game for game in GAMES for name in (game.name, *game.aliases)}
    return by_name[choose("-".join(typed.replace("_", " ").split()), by_name, "game")]


def game_of(code: DealCode) -> AnyGame:
    for game in GAMES:
        if game.number == code.game:
            return game
    raise unknown_code(code)
