"""Proving again what a puzzle's record claims."""

from cardprint.core.errors import CardprintError, FalseClaimError, either, quoted
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.puzzles.analysis import Analysis
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.levels import grade
from cardprint.games.hearts.puzzles.positions import SEATS

MOST_TRICKS = 8


def check_puzzle(record: Record) -> str:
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
    if record.level and record.level is not (level := grade(puzzle)):
        raise FalseClaimError(f"The puzzle's level is {level}, not {record.level}.")
    if record.technique and record.technique != (name := idea_of(puzzle).technique.name):
        raise FalseClaimError(f"The puzzle's technique is {name}, not {quoted(record.technique)}.")
    return f"{answer}, and no other lead, {goal} against every defence"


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
