"""The win that is printed for a graded deal: one that was played without seeing a hidden card."""

from collections.abc import Iterable, Iterator, Sequence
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
    """The shortest that wastes no move and needs no guess, or else just the shortest."""
    wins = replace(pupil, set_in_habits=True).wins(start, PUPILS_GAMES, dice("solitaire/promise", number))
    lines = (_without_idle_passes(pupil.rules, start, moves) for moves in islice(wins, 2 * WINS_TRIED))
    first = None
    for line in islice(_thrifty(pupil.rules, lines), WINS_CHECKED):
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


def _thrifty(rules: SolitaireRules, lines: Iterable[Line[Position, Move]]) -> Iterator[Line[Position, Move]]:
    return (line for line in lines if not wastes_a_move(rules, line))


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
    positions, moves = line.positions, line.moves
    return len(set(map(_cards, positions))) < len(positions) or any(
        isinstance(move, Build) and _all_legal(rules, positions[index], moves[index + 1 :])
        for index, move in enumerate(moves)
    )


def _all_legal(rules: SolitaireRules, position: Position, moves: Sequence[Move]) -> bool:
    try:
        for move in moves:
            position = rules.apply(position, move)
    except IllegalMoveError:
        return False
    return True
