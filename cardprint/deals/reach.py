"""Levels that house rules put out of reach. One that the user named is refused, and any other gives way."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from cardprint.core.cards import KING
from cardprint.core.errors import OutOfReachError, either
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.records import Record, Verdict
from cardprint.games import AnyGame

# The deal numbers that a seed tries for a level.
Numbers = Callable[[Level | None], Iterable[int]]

MOST_SHUFFLES = 2000


def within_reach(game: AnyGame, wanted: Level, rules: HouseRules) -> Iterator[Level]:
    """The nearest first, and the easier of two as near. Each costs a probe, so take only what is needed."""
    levels = sorted(Level, key=lambda level: abs(level.step - wanted.step))
    return (level for level in levels if game.reaches(level, rules))


def require_reach(game: AnyGame, level: Level, rules: HouseRules) -> None:
    if game.reaches(level, rules):
        return
    # With a whole pack, finding out which levels can be had would keep the user waiting.
    is_small = rules.get("top", KING) != KING
    levels = [other for other in Level if is_small and game.reaches(other, rules)]
    advice = (
        Problem("Choose ", Setting("level", either(levels)), ".")
        if levels
        else Problem("Try another ", Setting("level"), ", or leave it out.")
    )
    raise OutOfReachError(
        f"No {level} {game.name} deal turns up under these house rules. ", advice, parameter="level"
    )


def select_near(
    game: AnyGame, wanted: Level | None, rules: HouseRules, players: int, numbers: Numbers
) -> Record:
    """A deal of the wanted level or the nearest. If no level can be had, a shuffle that a search has won."""
    if wanted is None:
        return game.select(None, rules, players, numbers(None))
    for level in within_reach(game, wanted, rules):
        with suppress(OutOfReachError):
            return game.select(level, rules, players, numbers(level))
    for number in islice(numbers(None), MOST_SHUFFLES):
        if (record := game.select(None, rules, players, [number])).verdict is Verdict.WINNABLE:
            return record
    raise OutOfReachError(
        f"No {game.name} deal that can be won turns up under these house rules. Change one of them.",
        parameter="rules",
    )


def warn_of_stand_ins(dealt: Iterable[tuple[Level | None, Record]]) -> None:
    """Once for each game. Each record comes after the level that was wanted."""
    changes: dict[str, dict[Level | None, set[Level]]] = defaultdict(lambda: defaultdict(set))
    for wanted, record in dealt:
        if wanted and wanted != record.level:
            changes[record.game][record.level].add(wanted)
    for game, stand_ins in changes.items():
        logging.getLogger("cardprint").warning(
            "Not every level of %s turns up under these house rules, so you have the nearest that does: %s.",
            game,
            "; ".join(
                f"{used or 'an ungraded deal that can be won'} "
                f"in place of {either(level for level in Level if level in replaced)}"
                for used, replaced in stand_ins.items()
            ),
        )
