"""Find Hearts' expert endgames: python -m benchmarks.hearts_experts > experts.txt

In most endgames that reach the level, the answer is from the shortest suit. So one is kept only while no rule
of thumb in benchmarks/puzzles.py does well with it, among all the leads or among the lettered ones. Released
endgames are frozen: new ones need a new recipe.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice

from benchmarks.puzzles import hearts as measures
from cardprint.core.cards import Card
from cardprint.core.levels import Level
from cardprint.games import puzzle_named
from cardprint.games.hearts.puzzles.game import RECIPE_NUMBERS, suits_level
from cardprint.games.hearts.puzzles.recipes import SEATS, Recipe, lettered
from cardprint.games.hearts.puzzles.search import Analysis

PUZZLE, RECIPE = puzzle_named("hearts"), RECIPE_NUMBERS[Recipe(6, moon=False)]
WANTED, BEST_SHARE, LEEWAY = 300, 0.4, 4


def analysed(number: int) -> Analysis:
    return Analysis(PUZZLE.cards(RECIPE, number, PUZZLE.house_rules({}), SEATS))


def chances(puzzle: Analysis, answer: Card) -> Counter:
    """Of each rule of thumb that might find the answer."""
    measured, found = {card: measures(puzzle.rules, puzzle.start, card) for card in puzzle.leads}, Counter()
    wrong = [card for card in puzzle.leads if card != answer]
    for cards in (puzzle.leads, lettered(answer, wrong, RECIPE, 0)):
        for name, ours in measured[answer].items():
            values = [measured[card][name] for card in cards]
            for pick in (min, max):
                if ours == pick(values):
                    found[len(cards), name, pick] = 1 / values.count(ours)
    return found


def experts(numbers: Iterable[int]) -> Iterator[int]:
    solved, kept = Counter(), 0
    for number in numbers:
        if suits_level(puzzle := analysed(number), Level.EXPERT, 0):
            after = solved + chances(puzzle, puzzle.answers[0])
            if max(after.values()) <= BEST_SHARE * kept + LEEWAY:
                solved, kept = after, kept + 1
                yield number


if __name__ == "__main__":
    print(*islice(experts(count()), WANTED), sep="\n")
