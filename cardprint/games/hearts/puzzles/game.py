"""Hearts puzzles: lead the one card that keeps your points down, or that shoots the moon."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError, either, quoted
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.recipes import FORMERLY, RECIPES, SEATS, endgame, grade
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.games.hearts.puzzles.sheets import PuzzleSheets
from cardprint.games.hearts.rules import HeartsRules, Move, Position
from cardprint.kinds.game import Sheet
from cardprint.kinds.puzzle import STORED, Puzzle
from cardprint.kinds.technique import Question
from cardprint.page.document import Voice

MOST_TRICKS = 8


class HeartsPuzzle(Puzzle[Position, Move]):
    number = 17
    recipes = (*RECIPES, STORED)
    players = range(SEATS, SEATS + 1)
    usual_players = SEATS
    puzzle_field = "leader"
    graded_under = MappingProxyType({"queen-breaks": (True, False)})
    engine = HeartsRules

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        if recipe == STORED:
            recipe, number = map(int, self.stored(number, rules)[0].cards.split())
        reached = endgame(RECIPES[recipe], number, queen_breaks=bool(rules["queen-breaks"]))
        return Record(
            game=self.name,
            rules=rules,
            hands=reached.hands,
            leader=reached.leader,
            hearts_broken=reached.broken,
            moon=RECIPES[recipe].moon or None,
        )

    def posed(self, code: DealCode) -> Record | None:
        puzzle = Analysis(record := self.dealt(code))
        if len(puzzle.answers) != 1 or not puzzle.wrong_leads:
            return None
        idea = idea_of(puzzle)
        formerly = None if code.recipe == STORED else FORMERLY.get(idea.case)
        return replace(
            record,
            max_points=None if puzzle.moon else puzzle.limit,
            answer=str(puzzle.answers[0]),
            moves=tuple(map(str, puzzle.main_line.moves)),
            level=grade(puzzle.difficulty),
            technique=formerly or idea.technique.name,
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
        if record.level and record.level is not (level := grade(puzzle.difficulty)):
            raise FalseClaimError(f"The puzzle's level is {level}, not {record.level}.")
        idea = idea_of(puzzle)
        if record.technique not in (None, name := idea.technique.name, FORMERLY.get(idea.case)):
            raise FalseClaimError(f"The puzzle's technique is {name}, not {quoted(record.technique)}.")
        return f"{answer}, and no other lead, {goal} against every defence"

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        sheets = PuzzleSheets(record, say)
        return {"deals": [sheets.puzzle_sheet()], "hints": [sheets.hints()], "solutions": [sheets.solution()]}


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
