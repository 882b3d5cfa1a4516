"""Finding the question in a position, and its level."""

from functools import reduce
from itertools import chain

from cardprint.core.levels import Level
from cardprint.games.montana import techniques
from cardprint.games.montana.puzzles.endings import short_win
from cardprint.games.montana.puzzles.failures import MOST_CARDS, jam
from cardprint.games.montana.puzzles.ideas import IDEAS, LONGEST_CHAIN, Trial
from cardprint.games.montana.puzzles.openings import RECIPES, Shape
from cardprint.games.montana.rules import MontanaRules, Move, Position
from cardprint.kinds.patience.puzzle import CHOICES, Dilemma
from cardprint.kinds.technique import Technique

MOST_POSITIONS = 300
# Each shape's technique, and its level with two choices. A further choice or link makes it one harder.
LESSONS = {
    Shape.RUN: (techniques.BuildTheRuns.name, Level.GENTLE),
    Shape.ALIVE: (techniques.KeepASpaceAlive.name, Level.GENTLE),
    Shape.HOME: (techniques.EveryCardHasAHome.name, Level.EASY),
    Shape.ROW: (techniques.ChooseTheRow.name, Level.MEDIUM),
    Shape.ROOM: (techniques.MakeRoom.name, Level.MEDIUM),
    Shape.KING: (techniques.WatchTheKings.name, Level.HARD),
    Shape.WAKE: (techniques.WatchTheKings.name, Level.HARD),
    Shape.CHAIN: (techniques.WorkBackwards.name, Level.HARD),
}
# The most cards that a beginner has to follow, to see a wrong move fail.
BEGINNERS_JAM = 3


def technique_of(recipe: int) -> Technique:
    return next(each for each in techniques.TECHNIQUES if each.name == LESSONS[RECIPES[recipe].shape][0])


TABLE = {
    name: [number for number, recipe in enumerate(RECIPES) if LESSONS[recipe.shape][0] == name]
    for name in IDEAS
}


def pose(rules: MontanaRules, position: Position, recipe: int) -> Dilemma[Move] | None:
    shape, technique = RECIPES[recipe].shape, technique_of(recipe)
    trials = [Trial.of(rules, position, move) for move in rules.shifts(position)]
    # Nobody would pull a 2 out of a run.
    seen = {t: list(IDEAS[technique.name](t)) for t in trials if t.effect.after or not t.effect.leaves_home}
    if not any(seen.values()):
        return None
    lowest = LESSONS[shape][1]
    longest = BEGINNERS_JAM if lowest in (Level.GENTLE, Level.EASY) else MOST_CARDS
    jams = ((trial.move, jam(trial)) for trial in seen if not seen[trial])
    wrong = [move for move, found in jams if found and found.cards <= longest][: CHOICES[-1] - 1]
    # Choosing a row takes a choice of 2s or of rows.
    if not wrong or (shape is Shape.ROW and all(move.row is None for move in wrong)):
        return None
    goes_home = {trial.move for trial in seen if trial.effect.goes_home}
    for idea in chain(*seen.values()):
        # It would not be hard if the answer alone took a card home.
        if shape is Shape.WAKE and idea.moves[0] in goes_home and goes_home.isdisjoint(wrong):
            continue
        rest = short_win(rules, reduce(rules.apply, idea.moves, position), MOST_POSITIONS)
        if rest is not None:
            step = lowest.step + len(wrong) - 1 + (len(idea.moves) == LONGEST_CHAIN)
            level = next((level for level in Level if level.step == step), Level.EXPERT)
            return Dilemma((*idea.moves, *rest), wrong, technique.name, level)
    return None
