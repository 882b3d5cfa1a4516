"""Hearts puzzles: lead the one card that keeps your points down, or that shoots the moon."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from cardprint.core.cards import Card
from cardprint.core.chance import Stream
from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError, OutOfReachError, either, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.puzzles import recipes
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.recipes import (
    DEMANDS,
    EXPERT,
    FORMERLY,
    LETTERINGS,
    RECIPES,
    SEATS,
    TABLE,
    Recipe,
)
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.games.hearts.puzzles.sheets import PuzzleSheets
from cardprint.games.hearts.rules import OPTIONS, HeartsRules, Move, Position, strength
from cardprint.games.hearts.sight import below, in_suit
from cardprint.games.hearts.techniques import SUCCESSORS, TECHNIQUES, ShootTheMoon
from cardprint.kinds.game import Puzzle, Sheet
from cardprint.kinds.technique import Question, Technique
from cardprint.page.document import Voice

MOST_TRIES, MOON_TRIES, TECHNIQUE_TRIES = 2000, 450, 8000
ONE_MOON_IN = 3
# Longer moons with one hard answer turn up too seldom to wait for.
LONGEST_MOON = 4
RECIPE_NUMBERS = {recipe: number for number, recipe in RECIPES.items()}
MOST_TRICKS = 8
# A goal that allows more than this doesn't feel like a success.
MOST_POINTS = 5


class HeartsPuzzle(Puzzle[Position, Move]):
    name = "hearts"
    number = 17
    summary = "Hearts endgames with one right lead"
    options = OPTIONS
    recipes = RECIPES
    players = range(SEATS, SEATS + 1)
    usual_players = SEATS
    puzzle_field = "leader"
    techniques = TECHNIQUES
    successors = SUCCESSORS
    engine = HeartsRules

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        reached = recipes.endgame(RECIPES[recipe], number, queen_breaks=bool(rules["queen-breaks"]))
        return Record(
            game=self.name,
            rules=rules,
            hands=reached.hands,
            leader=reached.leader,
            hearts_broken=reached.broken,
            moon=RECIPES[recipe].moon or None,
        )

    def study(self, code: DealCode) -> Record:
        return self._studied(code, Analysis(self.dealt(code)))

    def _studied(self, code: DealCode, puzzle: Analysis) -> Record:
        if len(puzzle.answers) != 1 or not puzzle.wrong_leads:
            raise CardprintError(
                f"The code {code} gives an endgame that is no puzzle. Compare it with the foot of the page."
            )
        idea = idea_of(puzzle)
        formerly = None if RECIPES[code.recipe].spread else FORMERLY.get(idea.case)
        return replace(
            self.dealt(code),
            max_points=None if puzzle.moon else puzzle.limit,
            answer=str(puzzle.answers[0]),
            moves=tuple(map(str, puzzle.main_line.moves)),
            level=recipes.grade(puzzle.difficulty),
            technique=formerly or idea.technique.name,
        )

    def levels(self, technique: Technique | None, rules: HouseRules) -> Sequence[Level]:
        if not technique:
            return list(Level)
        return TABLE[technique.name].levels if technique.name in TABLE else ()

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        tricks = DEMANDS[level].tricks
        wanted = EXPERT if level is Level.EXPERT else Recipe(tricks, moon=isinstance(technique, ShootTheMoon))
        tries = (
            _by_turn(wanted, numbers, turn) if technique or wanted.stored else _for_any_idea(tricks, numbers)
        )
        for recipe, number in tries:
            puzzle = Analysis(self.cards(RECIPE_NUMBERS[recipe], number, rules, SEATS))
            if suits_level(puzzle, level, turn) and (not technique or idea_of(puzzle).technique is technique):
                return self._studied(self.code(RECIPE_NUMBERS[recipe], number, rules, SEATS), puzzle)
        raise OutOfReachError(
            f"No {level} puzzle turned up. Try another ", Setting("seed"), ".", parameter="seed"
        )

    def question(self, record: Record, say: Voice) -> Question:
        return PuzzleSheets(record, say).question()

    def check_code(self, record: Record, code: DealCode) -> None:
        super().check_code(record, code)
        dealt = self.dealt(code)
        if (bool(record.moon), bool(record.hearts_broken)) != (bool(dealt.moon), dealt.hearts_broken):
            raise FalseClaimError(f'The record\'s "moon" or "hearts_broken" doesn\'t match its code, {code}.')

    def check_claims(self, record: Record) -> str:
        _check_form(record)
        puzzle = Analysis(record)
        goal = "shoots the moon" if puzzle.moon else f"keeps within the limit of {puzzle.limit}"
        if not puzzle.answers:
            raise FalseClaimError(f"No lead {goal} against the best defence.")
        if len(puzzle.answers) > 1:
            raise FalseClaimError(f"More than one lead {goal}: {either(puzzle.answers)}.")
        answer = str(puzzle.answers[0])
        if record.answer not in (None, answer):
            raise FalseClaimError(f"The lead that {goal} is {answer}, not {quoted(record.answer)}.")
        if record.moves:
            _check_line(puzzle, record.moves)
        if record.level and record.level is not (level := recipes.grade(puzzle.difficulty)):
            raise FalseClaimError(f"The puzzle's level is {level}, not {record.level}.")
        idea = idea_of(puzzle)
        if record.technique not in (None, name := idea.technique.name, FORMERLY.get(idea.case)):
            raise FalseClaimError(f"The puzzle's technique is {name}, not {quoted(record.technique)}.")
        return f"{answer}, and no other lead, {goal} against every defence"

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        sheets = PuzzleSheets(record, say)
        return {"deals": [sheets.puzzle_sheet()], "hints": [sheets.hints()], "solutions": [sheets.solution()]}


def _for_any_idea(tricks: int, numbers: Iterable[int]) -> Iterator[tuple[Recipe, int]]:
    """Moons are rare, so they get a turn of their own first, or the other kind would crowd them out."""
    tried = list(islice(numbers, MOST_TRIES))
    if tried and tricks <= LONGEST_MOON and Stream("hearts/moon", tried[0]).below(ONE_MOON_IN) == 0:
        yield from ((Recipe(tricks, moon=True), number) for number in tried[:MOON_TRIES])
    yield from ((Recipe(tricks, moon=False), number) for number in tried)


def _by_turn(recipe: Recipe, numbers: Iterable[int], turn: int) -> Iterator[tuple[Recipe, int]]:
    """The `turn` settles the answer's letter."""
    for drawn in islice(numbers, 0, TECHNIQUE_TRIES * LETTERINGS, LETTERINGS):
        yield recipe, drawn - drawn % LETTERINGS + turn % LETTERINGS


def suits_level(puzzle: Analysis, level: Level, turn: int) -> bool:
    """Is this a puzzle of the level, with one answer and a real choice? The cheap tests come first."""
    demands = DEMANDS[level]
    if puzzle.search.distinct(puzzle.start, puzzle.leads) <= demands.wrong_leads:
        return False
    if not puzzle.search.holds(puzzle.start, 0 if puzzle.moon else MOST_POINTS):
        return False
    guesses = _guesses(puzzle, turn) if demands.natural_lead_fails else ()
    if any(puzzle.search.holds(puzzle.rules.apply(puzzle.start, card), puzzle.limit) for card in guesses):
        return False
    return len(puzzle.answers) == 1 and recipes.grade(puzzle.difficulty) is level


def _guesses(puzzle: Analysis, turn: int) -> Iterator[Card]:
    """Leads that must fail. Without the natural one, a rule of thumb would usually find the answer: the
    boldest lead, or one from the shortest suit. So each is wrong in some turns."""
    leads, theirs = puzzle.leads, [card for hand in puzzle.hands[1:] for card in hand]
    yield leads[0]
    if puzzle.tricks == EXPERT.tricks:  # these were sifted before they were stored
        return
    if turn % 6 < 3:
        yield max(leads, key=lambda card: (len(below(theirs, card)), strength(card)))
    elif turn % 6 < 5:
        yield min(reversed(leads), key=lambda card: len(in_suit(leads, card.suit)))


def _check_form(record: Record) -> None:
    hands = record.hands or ()
    if len(hands) != SEATS or len(hands[0]) > MOST_TRICKS:
        raise CardprintError(f"A Hearts puzzle needs {SEATS} hands of at most {MOST_TRICKS} cards.")
    if bool(record.moon) == (record.max_points is not None):
        raise CardprintError('A Hearts puzzle needs one goal: either "max_points" or "moon": true.')
    if record.verdict or record.scores or record.win_rate is not None:
        raise FalseClaimError("A Hearts puzzle has no verdict, scores or win rate.")


def _check_line(puzzle: Analysis, moves: tuple[str, ...]) -> None:
    line = replay(puzzle.rules, puzzle.start, moves)
    for number, position in enumerate(line.positions[1:], 1):
        if not puzzle.search.holds(position, puzzle.limit):
            raise FalseClaimError(f"Move {number}, {moves[number - 1]}, lets the defence beat the goal.")
    if not puzzle.rules.is_over(line.end):
        raise FalseClaimError(f"The play is not over after the {len(moves)} moves given.")
