"""Find a game's endings for puzzles: python -m benchmarks.endings hearts|pyramid|montana|solitaire

It prints lines for the game's puzzles/endings.txt. A find is kept only while no rule of thumb in
benchmarks/puzzles.py does well on its level. Released endings are frozen: new ones need a new recipe.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from statistics import mean
from typing import NamedTuple

from benchmarks.puzzles import OWN_RULES
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.handouts.course import EXERCISES
from cardprint.kinds.puzzle import SHELVES, Puzzle

# The most that one rule of thumb may solve of a level's endings, but for a few at the start.
BEST_SHARE = dict(zip(Level, (0.9, 0.8, 0.42, 0.42, 0.42), strict=True))
LEEWAY = 4
MOST_ALIKE = 600  # of one technique and level


class Find(NamedTuple):
    technique: str
    level: Level
    cards: str
    motif: tuple
    is_obvious: bool
    chances: Counter  # of each rule of thumb
    house: str = ""  # the rules that it was sought for, if not the usual ones


def balanced(finds: Iterable[Find]) -> list[Find]:
    kept, solved, counts = {}, defaultdict(Counter), Counter()
    for find in finds:
        peers, alike = (find.house, find.level), (find.house, find.level, find.technique)
        if find.cards in kept or counts[alike] >= MOST_ALIKE:
            continue
        after = solved[peers] + find.chances
        # Under a house rule there are too few to be choosy.
        if find.house or max(after.values()) <= BEST_SHARE[find.level] * counts[peers] + LEEWAY:
            kept[find.cards], solved[peers] = find, after
            counts.update((peers, alike))
    # A technique is offered at a level only if it can fill a set or, under a house rule, a lesson.
    return [
        find
        for find in kept.values()
        if counts[find.house, find.level, find.technique] >= (EXERCISES if find.house else SHELVES)
    ]


def houses(puzzle: Puzzle) -> list[HouseRules]:
    return [puzzle.house_rules(dict(zip(puzzle.graded_under, each, strict=True))) for each in puzzle.houses]


def lines(finds: Sequence[Find], grades: Iterable[Iterable[Level | None]]) -> Iterator[str]:
    """By level and then by motif, from those in which the obvious move is right. `grades` are by house."""
    motifs, rules = defaultdict(list), sorted({rule for find in finds for rule in find.chances})
    for find, levels in zip(finds, grades, strict=True):
        written = "".join(str(level.step) if level else "-" for level in levels)
        motifs[find.level.step, find.motif].append((find, written))
    obvious = {motif: mean(find.is_obvious for find, _ in alike) for motif, alike in motifs.items()}
    for number, motif in enumerate(sorted(motifs, key=lambda motif: (motif[0], -obvious[motif], motif[1]))):
        for find, written in motifs[motif]:
            yield f"{number};{find.technique};{written};{guesses(find, rules):x};{find.cards}"


def guesses(find: Find, rules: Sequence[str]) -> int:
    """A bit for each rule that is sure of the answer. Shunning the obvious move counts as a rule too."""
    own = OWN_RULES.get(find.technique, ())
    sure = [find.chances[rule] == 1 and rule.removeprefix("lettered, ") not in own for rule in rules]
    return sum(bit << at for at, bit in enumerate([not find.is_obvious, *sure]))


if __name__ == "__main__":
    finder = import_module(f"benchmarks.{sys.argv[1]}_endings")
    chosen = finder.chosen()
    print(*lines(chosen, map(finder.grades, chosen)), sep="\n")
