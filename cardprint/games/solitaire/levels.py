"""What each level asks of a Solitaire deal, and the fair win that is printed for one."""

from collections.abc import Sequence
from itertools import islice

from cardprint.core.errors import IllegalMoveError
from cardprint.core.levels import Level, level_of
from cardprint.games.solitaire.deals import GRADED_SHUFFLE, deal
from cardprint.games.solitaire.kernels.judgement import GREEDY, SENSIBLE
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.rules import COLUMNS, Build, Move, Position, SolitaireRules
from cardprint.kinds.patience.grading import Batch, Standard, Trial
from cardprint.kinds.tableau import deal_columns
from cardprint.search.chance import dice

HEATS, SLACK, FINAL_GAMES = (4, 16, 64), 0.3, 200
MOST_SHUFFLES, MOST_GAMES = 15_000, 250_000
GRADING_GAMES = 1000
PROMISE_GAMES, WINS_TRIED = 500, 6


def _standard(sensible: tuple[float, float], greedy: tuple[float, float]) -> Standard:
    finals = Trial(SENSIBLE, *sensible, FINAL_GAMES), Trial(GREEDY, *greedy, FINAL_GAMES)
    heats = [trial.heat(games, SLACK) for games in HEATS for trial in finals]
    # Most shuffles are never won, and it saves much time to drop them after the first heat.
    heats[2::2] = [heat._replace(low=max(heat.low, 1 / heat.games)) for heat in heats[2::2]]
    return Standard((GRADED_SHUFFLE,), 1, heats, finals, MOST_SHUFFLES, MOST_GAMES)


# The sensible player's limits lie well inside each band, so that fresh games agree. The greedy player's keep
# the levels in the same order for people with other habits.
STANDARDS = {
    Level.GENTLE: _standard(sensible=(0.88, 1), greedy=(0.88, 1)),
    Level.EASY: _standard(sensible=(0.57, 0.74), greedy=(0.4, 0.8)),
    Level.MEDIUM: _standard(sensible=(0.31, 0.44), greedy=(0.13, 0.4)),
    Level.HARD: _standard(sensible=(0.12, 0.2), greedy=(0.01, 0.12)),
    Level.EXPERT: _standard(sensible=(0.015, 0.055), greedy=(0, 0.01)),
}


def candidates(rules: SolitaireRules, numbers: list[int]) -> Batch:
    starts = [
        Position(columns, stock=stock) for columns, stock in (deal_columns(deal(n), COLUMNS) for n in numbers)
    ]
    luck = dice("solitaire/select", numbers[0])

    def rates(field: list[int], trial: Trial) -> list[float]:
        player = Player(rules, greedy=trial.style == GREEDY)
        return [player.win_rate(starts[place], trial.games, luck) for place in field]

    return Batch(numbers, rates)


def win_rate(rules: SolitaireRules, position: Position, number: int) -> float:
    return Player(rules).win_rate(position, GRADING_GAMES, dice("solitaire/grade", number))


def fair_win(rules: SolitaireRules, position: Position, number: int) -> list[Move] | None:
    """The shortest of the sensible player's wins that wastes no move. Beginners are spared split stacks."""

    def shortest(player: Player) -> list[Move] | None:
        wins = islice(player.wins(position, PROMISE_GAMES, dice("solitaire/promise", number)), WINS_TRIED)
        return next((moves for moves in wins if not wastes_a_move(rules, position, moves)), None)

    plain = shortest(Player(rules, splits=False))
    if plain or level_of(win_rate(rules, position, number)) in (Level.GENTLE, Level.EASY):
        return plain
    return shortest(Player(rules))


def wastes_a_move(rules: SolitaireRules, position: Position, moves: Sequence[Move]) -> bool:
    """Does a win come back to an earlier table, or still win with one of its moves left out?"""
    positions = [position]
    for move in moves:
        positions.append(rules.apply(positions[-1], move))
    return len({(t.columns, t.stock, t.waste) for t in positions}) < len(positions) or any(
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
