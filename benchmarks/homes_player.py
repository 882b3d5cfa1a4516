"""How Montana's levels suit a player who knows about homes and little else.

It shares no code with the pupil, so it checks that hard deals aren't easy for such a player, nor expert
ones hopeless. Run: python benchmarks/homes_player.py [DEALS [GAMES]]
"""

import random
import sys
from statistics import mean

from cardprint import api
from cardprint.games import game_named
from cardprint.games.montana.rules import COLUMNS, ROW_STARTS, MontanaRules, Position, Reshuffle, Shift

AT_HOME, IN_ORDER, LIVE_SPACE, STUCK, KING_AT_RIGHT, WAVERING = 0.8, 0.2, 1, -3, 1, 0.8


def moves(rules: MontanaRules, position: Position) -> list[Shift]:
    starters = [position.places[start] for start in ROW_STARTS]
    return [move for move in rules.shifts(position) if move.card.rank != 2 or move.card not in starters]


def worth(position: Position) -> float:
    points = 0.0
    for start in ROW_STARTS:
        row, in_order = position.places[start : start + COLUMNS], True
        points += KING_AT_RIGHT * sum(bool(card and card.rank == 13) for card in row[-2:])
        for rank, card in enumerate(row if row[0] and row[0].rank == 2 else (), 2):
            at_home = card == (rank, row[0].suit)
            in_order &= at_home
            points += AT_HOME * at_home + IN_ORDER * in_order
    return points + (LIVE_SPACE * sum(bool(position.takes(space)) for space in position.spaces) or STUCK)


def best_in_sight(rules: MontanaRules, position: Position, ahead: int) -> float:
    if rules.is_won(position):
        return 1000
    further = moves(rules, position) if ahead else []
    return max(
        [worth(position), *(best_in_sight(rules, rules.apply(position, m), ahead - 1) for m in further)]
    )


def wins(rules: MontanaRules, position: Position, ahead: int, luck: random.Random) -> bool:
    while not rules.is_won(position):
        options = [rules.apply(position, move) for move in moves(rules, position)]
        if len(options) > 1:
            position = max(
                options, key=lambda p: best_in_sight(rules, p, ahead - 1) + WAVERING * luck.random()
            )
        elif options or position.orders:
            position = options[0] if options else rules.apply(position, Reshuffle())
        else:
            return False
    return True


def main(deals: int = 20, games: int = 20) -> None:
    montana, luck = game_named("montana"), random.Random(1)
    for level, ahead in (("hard", 1), ("expert", 3)):
        records = api.deal("montana", seed="homes player", level=level, count=deals)
        rules = montana.engine(records[0].rules)
        share = mean(wins(rules, rules.start(record), ahead, luck) for record in records * games)
        print(f"{level}, looking {ahead} ahead: {share:.0%} of {deals * games} games")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
