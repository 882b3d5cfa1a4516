"""The ending that needs no thought.

Once hardly a card in the columns is hidden, one drill often wins: play up every card that can go up;
failing that, lay the waste's top card on a column; failing that, turn the stock.
"""

from collections.abc import Sequence

from cardprint.core.rules import Line
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.sight import Play, buried, ends, next_up

MOST_HIDDEN = 2


def drill_starts(rules: SolitaireRules, line: Line[Position, Move], plays: Sequence[Play | None]) -> int:
    """The first place from which the line does no more than the drill does, and the drill is sure to win."""
    start = len(plays)
    while start and sum(buried(line.positions[start - 1]).values()) <= MOST_HIDDEN:
        if (play := plays[start - 1]) and not (play.up or play.from_waste):
            break
        start -= 1
    fresh = (at for at in range(start, len(plays) + 1) if at == start or plays[at - 1])
    return next(at for at in fresh if drill_wins(rules, line.positions[at]))


def drill_wins(rules: SolitaireRules, position: Position) -> bool:
    """Wherever a card with two places is laid. The order in which cards go up makes no difference."""
    idle = False
    while position.stock or position.waste or buried(position):
        top = position.waste[-1:]
        if rising := set(next_up(position)).intersection(top + ends(position)):
            position, idle = rules.apply(position, PlayUp(min(rising))), False
            continue
        moves = rules.legal_moves(position)
        if builds := [move for move in moves if isinstance(move, Build) and move.card in top]:
            # All empty columns are alike.
            choices = {position.columns[move.column]: move for move in builds}.values()
            return all(drill_wins(rules, rules.apply(position, move)) for move in choices)
        turn = next((move for move in moves if not isinstance(move, Build)), None)
        if turn is None or (idle and turn == Recycle()):
            return False
        position, idle = rules.apply(position, turn), idle or turn == Recycle()
    # Every column runs downwards, so the lowest card left is always free.
    return True
