"""The games. Commands, help and the contract tests all follow from this list."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, choose, either, quoted
from cardprint.core.options import HouseRules, RuleValue, option_name
from cardprint.core.problems import OtherJob, Part, Problem, house_rule
from cardprint.core.records import Record
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.hearts.game import Hearts
from cardprint.games.montana.game import Montana
from cardprint.games.peanuts.game import Peanuts
from cardprint.games.pyramid.game import Pyramid
from cardprint.games.solitaire.game import Solitaire
from cardprint.kinds.game import Game, unknown_code
from cardprint.kinds.patience.game import AnyPatience, Patience
from cardprint.kinds.puzzle import Puzzle
from cardprint.kinds.table.game import TableGame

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
BY_NUMBER = {each.number: each for game in GAMES for each in (game, game.puzzle) if each}

# Games that people know by other names and rules: our nearest, and how it differs.
AFTER_RUNS = house_rule("spaces", "after-run")
GAPS = Problem("where a reshuffle leaves the spaces at random (", AFTER_RUNS, " puts them after the runs)")
ANY_TIME = Problem(house_rule("reshuffles", 3), " ", house_rule("reshuffle-when", "any-time"))
ADDICTION = Problem("with two reshuffles, only when stuck (for three at any time: ", ANY_TIME, ")")
NERTZ = "which has five Solitaire columns in place of four cards, a pile of 11 and not 13, and a game to 52"
COUSINS: dict[str, tuple[str, Part]] = {
    "gaps": ("montana", GAPS),
    "addiction": ("montana", ADDICTION),
    **dict.fromkeys(("nertz", "nerts", "pounce"), ("peanuts", NERTZ)),
}


def game_named(typed: str) -> AnyGame:
    by_name = {name: game for game in GAMES for name in (game.name, *game.aliases)}
    name = "-".join(typed.replace("_", " ").split())
    if cousin := COUSINS.get(name.lower().removesuffix("-solitaire")):
        name, difference = cousin
        logging.getLogger("cardprint").warning(
            Problem(f"Our nearest game to {typed.strip()} is {name}, ", difference, ".")
        )
    return by_name[choose(name, by_name, "game")]


def games_named(names: Iterable[str]) -> list[AnyGame]:
    """Each of these once, or all the games if none is named."""
    return list(dict.fromkeys(map(game_named, [names] if isinstance(names, str) else names))) or list(GAMES)


def patience_named(typed: str) -> AnyPatience:
    game = game_named(typed)
    if not isinstance(game, Patience):
        patiences = either(game.name for game in GAMES if isinstance(game, Patience))
        raise CardprintError(f"{game.name} is not a game for one player. Choose {patiences}.")
    return game


def scored_game_named(typed: str) -> TableGame[Any, Any]:
    scored = {game.name: game for game in GAMES if isinstance(game, TableGame) and game.scorecard}
    if (name := game_named(typed).name) not in scored:
        raise CardprintError(f"{name} has no scores to add up. Choose {either(scored)}.")
    return scored[name]


def puzzle_named(typed: str) -> Puzzle[Any, Any]:
    game = game_named(typed)
    if game.puzzle is None:
        raise CardprintError(f"There are no {game.name} puzzles. Try: ", OtherJob("deal", game.name))
    return game.puzzle


def share_rules(games: Sequence[AnyGame], chosen: HouseRules) -> list[HouseRules]:
    """Each game's rules in force. A rule applies to those that have it, and `GAME.OPTION` to that one."""
    shares: list[dict[str, RuleValue]] = [{} for _ in games]
    offered = [option.name for game in games for option in game.options]
    # Rules that name their game come last, so that they win.
    for typed, value in sorted(chosen.items(), key=lambda rule: "." in rule[0]):
        name, _, option = typed.rpartition(".")
        owner = game_named(name) if name else None
        if owner and owner not in games:
            raise CardprintError(
                f"The house rule {quoted(typed)} is for {owner.name}, which is not being printed."
            )
        option = option_name(option)
        if not owner:
            choose(option, dict.fromkeys(offered), "house rule", "rules")
        for game, share in zip(games, shares, strict=True):
            if game is owner or (not owner and any(option == known.name for known in game.options)):
                share[option] = value
    return [game.house_rules(share) for game, share in zip(games, shares, strict=True)]


def is_puzzle(record: Record) -> bool:
    puzzle = game_named(record.game).puzzle
    return bool(puzzle and getattr(record, puzzle.puzzle_field) is not None)


def game_for(record: Record) -> AnyGame:
    """The game, or its puzzle if the record is one."""
    return puzzle_named(record.game) if is_puzzle(record) else game_named(record.game)


def up_to_date(record: Record) -> Record:
    """With the default of any house rule that has been added since it was made."""
    return replace(record, rules=game_named(record.game).house_rules(record.rules))


def game_of(code: DealCode) -> AnyGame:
    if code.game not in BY_NUMBER:
        raise unknown_code(code)
    return BY_NUMBER[code.game]
