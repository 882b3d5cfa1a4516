"""How hard a puzzle is. Its level is the highest one whose demands it meets in every respect."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardprint.core.levels import Level
from cardprint.games.hearts import techniques
from cardprint.games.hearts.puzzles.analysis import Analysis
from cardprint.kinds.technique import Technique

# A goal that allows more than this doesn't feel like a success.
MOST_POINTS = 5


class Difficulty(NamedTuple):
    tricks: int
    wrong_leads: int  # a run of touching cards counts once
    natural_lead_fails: bool  # the lowest legal card or, for a moon, the highest
    only_moves: int  # later turns of the main line at which just one of several cards will do


DEMANDS = {
    Level.GENTLE: Difficulty(3, 2, False, 0),
    Level.EASY: Difficulty(4, 2, False, 0),
    Level.MEDIUM: Difficulty(4, 2, True, 1),
    Level.HARD: Difficulty(5, 4, True, 1),
    Level.EXPERT: Difficulty(6, 5, True, 2),
}

# Where a puzzle on the technique turns up in about a second or less. The solver never has a moon to stop.
TECHNIQUE_LEVELS: Mapping[Technique, Sequence[Level]] = {
    techniques.DUCK: (Level.GENTLE, Level.EASY, Level.MEDIUM, Level.HARD),
    techniques.WIN_WHEN_SAFE: (Level.GENTLE, Level.MEDIUM, Level.HARD),
    techniques.GET_OFF_LEAD: (Level.GENTLE, Level.EASY, Level.MEDIUM, Level.HARD),
    techniques.RUN_OUT_OF_A_SUIT: (Level.GENTLE, Level.EASY, Level.MEDIUM),
    techniques.FLUSH_OUT_THE_QUEEN: (Level.GENTLE, Level.EASY),
    techniques.COUNT_A_SUIT: (Level.GENTLE, Level.EASY, Level.MEDIUM, Level.HARD),
}


def difficulty(puzzle: Analysis) -> Difficulty:
    return Difficulty(
        puzzle.tricks,
        puzzle.search.distinct(puzzle.start, puzzle.wrong_leads),
        puzzle.leads[0] not in puzzle.answers,
        len(puzzle.only_moves(puzzle.main_line)),
    )


def grade(puzzle: Analysis) -> Level:
    measured = difficulty(puzzle)
    met = (
        level
        for level in reversed(Level)
        if all(has >= needs for has, needs in zip(measured, DEMANDS[level], strict=True))
    )
    return next(met, Level.GENTLE)


def suits_level(puzzle: Analysis, level: Level) -> bool:
    """Is this a puzzle of the level, with one answer and a real choice? The cheap tests come first."""
    demands = DEMANDS[level]
    if puzzle.search.distinct(puzzle.start, puzzle.leads) <= demands.wrong_leads:
        return False
    if not puzzle.search.holds(puzzle.start, 0 if puzzle.moon else MOST_POINTS):
        return False
    natural = puzzle.rules.apply(puzzle.start, puzzle.leads[0])
    if demands.natural_lead_fails and puzzle.search.holds(natural, puzzle.limit):
        return False
    return len(puzzle.answers) == 1 and grade(puzzle) is level
