"""The win that is printed for a graded deal: one that was played without seeing a hidden card."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from cardprint.core.errors import IllegalMoveError
from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.solitaire.commentary import SolitaireCommentary
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.pupil import Pupil
from cardprint.games.solitaire.rules import Build, Move, Position, SolitaireRules
from cardprint.search.chance import dice

PUPILS_GAMES, BEGINNERS_GAMES = 30, 500
WINS_TRIED, WINS_CHECKED = 6, 3


def pupils_win(pupil: Pupil, level: Level, start: Position, number: int) -> Sequence[Move] | None:
    """The shortest that needs no guess, or else just the shortest, less any moves that it wastes."""
    wins = replace(pupil, set_in_habits=True).wins(start, PUPILS_GAMES, dice("solitaire/promise", number))
    first = None
    for moves in islice(wins, WINS_CHECKED):
        line = _tidied(pupil.rules, start, moves)
        if level is Level.EXPERT or not SolitaireCommentary(pupil, line).guesses():
            return line.moves
        first = first or line.moves
    return first


def beginners_win(rules: SolitaireRules, level: Level, start: Position, number: int) -> Sequence[Move] | None:
    """The shortest that wastes no move. It splits a stack only if it must, and never up to easy."""
    for splits in (False, True) if level.step > Level.EASY.step else (False,):
        wins = Player(rules, splits).wins(start, BEGINNERS_GAMES, dice("solitaire/promise", number))
        for moves in islice(wins, WINS_TRIED):
            if not wastes_a_move(rules, replay(rules, start, map(str, moves))):
                return moves
    return None


def _tidied(rules: SolitaireRules, start: Position, moves: Sequence[Move]) -> Line[Position, Move]:
    line = _without_idle_passes(rules, start, moves)
    while (spare := _spare_build(rules, line)) is not None:
        line = _without_idle_passes(rules, start, line.moves[:spare] + line.moves[spare + 1 :])
    return line


def _without_idle_passes(
    rules: SolitaireRules, start: Position, moves: Sequence[Move]
) -> Line[Position, Move]:
    """The pupil goes right through the stock before it grows less choosy, which a reader can be spared."""
    positions, kept, reached = [start], list[Move](), {_cards(start): 0}
    for move in moves:
        positions.append(rules.apply(positions[-1], move))
        kept.append(move)
        at = reached.setdefault(_cards(positions[-1]), len(kept))
        for undone in positions[at + 1 : -1]:
            del reached[_cards(undone)]
        del positions[at + 1 :], kept[at:]
    return Line(tuple(positions), tuple(kept))


def _cards(position: Position) -> object:
    return position.waste, position.stock, position.columns


def wastes_a_move(rules: SolitaireRules, line: Line[Position, Move]) -> bool:
    """Does a win come back to an earlier position, or still win with one of its moves left out?"""
    return (
        len(set(map(_cards, line.positions))) < len(line.positions) or _spare_build(rules, line) is not None
    )


def _spare_build(rules: SolitaireRules, line: Line[Position, Move]) -> int | None:
    builds = (at for at, move in enumerate(line.moves) if isinstance(move, Build))
    return next((at for at in builds if _all_legal(rules, line.positions[at], line.moves[at + 1 :])), None)


def _all_legal(rules: SolitaireRules, position: Position, moves: Sequence[Move]) -> bool:
    try:
        for move in moves:
            position = rules.apply(position, move)
    except IllegalMoveError:
        return False
    return True
