"""Which games there are."""

from dataclasses import dataclass

from cardprint.core.options import RuleValue
from cardprint.games import GAMES


@dataclass(frozen=True)
class RuleInfo:
    name: str
    default: RuleValue
    values: str
    meaning: str


@dataclass(frozen=True)
class GameInfo:
    game: str
    aliases: tuple[str, ...]
    summary: str
    min_players: int
    max_players: int
    rules: tuple[RuleInfo, ...]


def games() -> list[GameInfo]:
    """The games, their players and their house rules."""
    return [
        GameInfo(
            game.name,
            tuple(game.aliases),
            game.summary,
            game.players[0],
            game.players[-1],
            tuple(RuleInfo(rule.name, rule.default, rule.choices, rule.meaning) for rule in game.options),
        )
        for game in GAMES
    ]
