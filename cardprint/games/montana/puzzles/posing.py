"""Finding the question in a position, and its level."""

from functools import reduce

from cardprint.core.levels import Level
from cardprint.games.montana.puzzles.endings import short_win
from cardprint.games.montana.puzzles.failures import jam
from cardprint.games.montana.puzzles.ideas import IDEAS, LONGEST_CHAIN, Trial
from cardprint.games.montana.puzzles.openings import RECIPES, Shape
from cardprint.games.montana.rules import MontanaRules, Move, Position
from cardprint.games.montana.techniques import TECHNIQUES
from cardprint.kinds.patience.puzzle import CHOICES, Problem

# The shapes are in teaching order too.
TECHNIQUE_OF = dict(zip(Shape, TECHNIQUES, strict=True))
MOST_POSITIONS = 300
# A puzzle with two choices has this level, and each further choice or link of a chain makes it one harder.
LOWEST = {
    Shape.RUN: Level.GENTLE,
    Shape.ALIVE: Level.GENTLE,
    Shape.HOME: Level.EASY,
    Shape.ROW: Level.MEDIUM,
    Shape.ROOM: Level.MEDIUM,
    Shape.KING: Level.HARD,
    Shape.CHAIN: Level.HARD,
}
# The most cards that one has to follow, to see a wrong move fail.
LONGEST_JAM = {Level.GENTLE: 3, Level.EASY: 3, Level.MEDIUM: 4, Level.HARD: 4, Level.EXPERT: 4}


def pose(rules: MontanaRules, position: Position, recipe: int) -> Problem[Move] | None:
    shape = RECIPES[recipe].shape
    technique = TECHNIQUE_OF[shape]
    trials = [Trial.of(rules, position, move) for move in rules.shifts(position)]
    # Nobody would pull a 2 out of a run.
    seen = {t: list(IDEAS[technique.name](t)) for t in trials if t.effect.after or not t.effect.leaves_home}
    ideas = [idea for ideas in seen.values() for idea in ideas]
    if not ideas:
        return None
    jams = ((trial.move, jam(trial)) for trial in seen if not seen[trial])
    wrong = [move for move, found in jams if found and found.cards <= LONGEST_JAM[LOWEST[shape]]]
    del wrong[CHOICES[-1] - 1 :]
    for idea in ideas if wrong else ():
        # Choosing a row takes a choice of 2s or of rows.
        if idea.moves[0].row is not None and all(move.row is None for move in wrong):
            continue
        rest = short_win(rules, reduce(rules.apply, idea.moves, position), MOST_POSITIONS)
        if rest is not None:
            step = LOWEST[shape].step + len(wrong) - 1 + (len(idea.moves) == LONGEST_CHAIN)
            level = next((level for level in Level if level.step == step), Level.EXPERT)
            return Problem((*idea.moves, *rest), wrong, technique, level)
    return None
