"""A course's lessons: one for each technique, with its puzzles."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from cardprint.core.chance import Stream
from cardprint.core.errors import OutOfReachError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.games import AnyGame
from cardprint.kinds.game import TURNS
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.technique import Technique

# One is worked on the page, and the others are practice.
EXERCISES = 5
# With every hand shown, a table game's puzzles are unlike its play, so they only round a lesson off.
TABLE_PUZZLES = 2
LEVELS_A_LESSON = 3


@dataclass(frozen=True)
class Lesson:
    """`seed` also chooses the questions that it asks where it has too few `puzzles`."""

    game: str
    technique: str
    rules: HouseRules = field(hash=False)
    seed: str
    puzzles: tuple[Record, ...]

    def to_json(self) -> str:
        puzzles = [json.loads(puzzle.to_json()) for puzzle in self.puzzles]
        return json.dumps({**vars(self), "puzzles": puzzles})


def taught(game: AnyGame, rules: HouseRules) -> list[Technique]:
    return [technique for technique in game.techniques if technique.applies(rules)]


def lesson(game: AnyGame, technique: Technique, rules: HouseRules, seed: str) -> Lesson:
    puzzles = list(_puzzles(game, technique, rules, seed))
    if game.puzzle:
        puzzles = game.puzzle.as_set(puzzles, Stream(f"letters/{technique.name}/{seed}"))
    return Lesson(game.name, technique.name, rules, seed, tuple(puzzles))


def _puzzles(game: AnyGame, technique: Technique, rules: HouseRules, seed: str) -> Iterator[Record]:
    """From the easiest level that the technique has, upwards."""
    levels = game.puzzle.levels(technique, rules)[:LEVELS_A_LESSON] if game.puzzle else ()
    if not game.puzzle or not levels:
        return
    count, purpose = TABLE_PUZZLES if isinstance(game, TableGame) else EXERCISES, f"{technique.name}/{seed}"
    first = (stream := Stream(purpose)).below(TURNS)
    for index, turn in enumerate(stream.shuffled(range(first, first + count))):
        level = levels[index * len(levels) // EXERCISES]
        with suppress(OutOfReachError):
            yield game.puzzle.select_for(level, technique, rules, undated_numbers(purpose, index), turn)
