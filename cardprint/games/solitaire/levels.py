"""Finding shuffles of a level, and the fair win that is printed for one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import sqrt
from typing import NamedTuple

from cardprint.core.errors import IllegalMoveError
from cardprint.core.levels import Level, level_of
from cardprint.games.solitaire.deals import deal
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.rules import COLUMNS, Build, Move, Position, SolitaireRules
from cardprint.kinds.tableau import deal_columns
from cardprint.search.chance import dice

Limits = tuple[float, float]


class Standard(NamedTuple):
    """The win rates that the two players must have."""

    sensible: Limits
    greedy: Limits


# The sensible player's limits lie well inside each band, so that fresh games agree. The greedy player's keep
# the levels in the same order for people with other habits.
STANDARDS = {
    Level.GENTLE: Standard(sensible=(0.88, 1), greedy=(0.88, 1)),
    Level.EASY: Standard(sensible=(0.57, 0.74), greedy=(0.4, 0.8)),
    Level.MEDIUM: Standard(sensible=(0.31, 0.44), greedy=(0.13, 0.4)),
    Level.HARD: Standard(sensible=(0.12, 0.2), greedy=(0.01, 0.12)),
    Level.EXPERT: Standard(sensible=(0.015, 0.055), greedy=(0, 0.01)),
}
# The games of each heat. A candidate stays in if it is within SLACK / √games of the limits.
HEATS, SLACK = (4, 16, 64), 0.3
FINAL_GAMES = 200
# The search for a level ends after so many shuffles or so many games, whichever comes first.
MOST_SHUFFLES, MOST_GAMES = 15_000, 250_000

GRADING_GAMES = 1000
PROMISE_GAMES, WINS_TRIED = 500, 6


def shortlist(level: Level, rules: SolitaireRules, numbers: Iterable[int]) -> Iterator[int]:
    """The shuffles that play well inside the level's band. House rules can put a level out of reach."""
    standard, played = STANDARDS[level], 0
    trials = [
        (Player(rules, greedy=greedy), limits, games, SLACK / sqrt(games) if games in HEATS else 0)
        for games in (*HEATS, FINAL_GAMES)
        for greedy, limits in ((False, standard.sensible), (True, standard.greedy))
    ]
    for number in islice(numbers, MOST_SHUFFLES):
        columns, stock = deal_columns(deal(number), COLUMNS)
        position, luck = Position(columns, stock=stock), dice("solitaire/select", number)
        for player, (low, high), games, slack in trials:
            played += games
            rate = player.win_rate(position, games, luck)
            # Most shuffles are never won, and it saves much time to drop them early.
            never_won = not rate and not player.greedy and games > HEATS[0]
            if never_won or not low - slack <= rate <= high + slack:
                break
        else:
            yield number
        if played > MOST_GAMES:
            return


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
