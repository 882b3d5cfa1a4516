"""What can be asked of an endgame, and how hard it is."""

from collections.abc import Sequence
from functools import reduce

from cardprint.core.errors import IllegalMoveError
from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.solitaire.ending import drill_wins
from cardprint.games.solitaire.puzzles.failures import failures
from cardprint.games.solitaire.puzzles.ideas import IDEAS, Solution
from cardprint.games.solitaire.puzzles.looking import hidden, short_win, useful_moves
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.sight import play_of
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase

MOST_WRONG = 3
# The most effort at each level: one for each move of the crux, and more for each further choice.
EFFORT = {Level.GENTLE: 4, Level.EASY: 6, Level.MEDIUM: 9, Level.HARD: 12, Level.EXPERT: 17}
EACH_FURTHER_CHOICE = 2


def pose(rules: SolitaireRules, position: Position, technique: Technique) -> Dilemma[Move] | None:
    moves = useful_moves(rules, position)
    for answer in (move for move in moves if IDEAS[technique.name].suggests(play_of(position, move))):
        if not (rest := short_win(rules, rules.apply(position, answer))):
            continue
        win = crux(rules, replay(rules, position, map(str, (answer, *rest))))
        if len(win.moves) > EFFORT[Level.EXPERT]:
            continue
        tempting = (move for move in moves if _tempts(position, move) and _spoils(rules, win, move))
        wrong = [move for move in tempting if failures(rules, position, move)][:MOST_WRONG]
        effort = len(win.moves) + EACH_FURTHER_CHOICE * (len(wrong) - 1)
        level = next((level for level, most in EFFORT.items() if effort <= most), None)
        if wrong and level and idea(technique, win, wrong):
            return Dilemma((answer, *rest), wrong, technique.name, level)
    return None


def crux(rules: SolitaireRules, win: Line[Position, Move]) -> Line[Position, Move]:
    """A win's first moves, until no card is hidden and the ending needs no thought."""
    later = enumerate(win.positions[1:], 1)
    end = next(at for at, position in later if not hidden(position) and drill_wins(rules, position))
    return Line(win.positions[: end + 1], win.moves[:end])


def idea(technique: Technique, win: Line[Position, Move], wrong: Sequence[Move]) -> Phrase | None:
    position, reading = win.positions[0], IDEAS[technique.name]
    answer, *later = map(play_of, win.positions, win.moves)
    mistakes = [play for move in wrong if (play := play_of(position, move))]
    solution = Solution(position, answer, [play for play in later if play], mistakes)
    return reading.words(solution) if reading.suggests(answer) else None


def _tempts(position: Position, move: Move) -> bool:
    """A beginner makes any move that the rule card suggests, and so splits no stack."""
    play = play_of(position, move)
    return not (play and play.splits)


def _spoils(rules: SolitaireRules, win: Line[Position, Move], move: Move) -> bool:
    """Does it stop the win's other moves from being made? Most don't, which saves a search."""
    others = list(win.moves)
    if move in others:
        others.remove(move)
    try:
        reduce(rules.apply, (move, *others), win.positions[0])
    except IllegalMoveError:
        return True
    return False
