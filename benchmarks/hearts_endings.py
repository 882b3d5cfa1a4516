"""Hearts' endings for benchmarks/endings.py: the recipes' endgames, number by number."""

from collections.abc import Iterator

from benchmarks.endings import Find, balanced, houses
from benchmarks.puzzles import chances
from benchmarks.puzzles import hearts as measures
from cardprint.core.levels import Level
from cardprint.games import puzzle_named
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.recipes import DEMANDS, SEATS, grade, lettered
from cardprint.games.hearts.puzzles.search import Analysis

PUZZLE = puzzle_named("hearts")
HOUSES = houses(PUZZLE)
# How many numbers of each recipe are tried. Longer moons with one hard answer hardly turn up.
TRIES = {1: 12_000, 2: 12_000, 3: 14_000, 5: 8000, 6: 8000}
# A goal that allows more than this doesn't feel like a success.
MOST_POINTS = 5


def analysed(cards: str, rules=HOUSES[0]) -> Analysis:
    return Analysis(PUZZLE.cards(*map(int, cards.split()), rules, SEATS))


def judged(cards: str) -> Find | None:
    """If it is a puzzle of a level with so many tricks. The cheap tests come first."""
    puzzle = analysed(cards)
    least = next(demands for demands in DEMANDS.values() if demands.tricks == puzzle.tricks)
    if puzzle.search.distinct(puzzle.start, puzzle.leads) <= least.wrong_leads:
        return None
    if not puzzle.search.holds(puzzle.start, 0 if puzzle.moon else MOST_POINTS):
        return None
    natural = puzzle.rules.apply(puzzle.start, puzzle.leads[0])
    if least.natural_lead_fails and puzzle.search.holds(natural, puzzle.limit):
        return None
    if len(puzzle.answers) != 1 or DEMANDS[level := grade(puzzle.difficulty)].tricks != puzzle.tricks:
        return None
    (answer,), technique = puzzle.answers, idea_of(puzzle).technique.name
    looks = {card: measures(puzzle.rules, puzzle.start, card) for card in puzzle.leads}
    shown = [looks[card] for card in lettered(answer, puzzle.wrong_leads, 0, spread=True)]
    guessed = chances(looks[answer], [*looks.values()]) + chances(looks[answer], shown, "lettered, ")
    return Find(technique, level, cards, (technique, answer), answer == puzzle.leads[0], guessed)


def finds() -> Iterator[Find]:
    """Expert endgames take hours to find, so only the stored ones are tried."""
    experts = [ending.cards for ending in PUZZLE.fitting(Level.EXPERT, None, HOUSES[0])]
    others = [f"{recipe} {number}" for recipe, tries in TRIES.items() for number in range(tries)]
    return filter(None, map(judged, [*sorted(experts, key=lambda cards: int(cards.split()[1])), *others]))


def chosen() -> list[Find]:
    return balanced(finds())


def grades(find: Find) -> list[Level | None]:
    """Under another rule it serves if the position is the same, and hearts are broken already."""
    usual, other = (analysed(find.cards, rules).start for rules in HOUSES)
    return [find.level, find.level if usual == other and usual.hearts_broken else None]
