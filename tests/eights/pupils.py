"""What each technique is worth. For the whole table: python -m tests.eights.pupils ROUNDS [PLAYERS...]"""

import sys
from statistics import mean, stdev

from cardprint.core.chance import Stream
from cardprint.core.rules import replay
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.eights.player import play_round


def gains(game, house_rules, players, learnt, numbers):
    """For each deal, how much better one side does for knowing the last of `learnt`, when the rest of the
    table knows only those before it: in wins per 100 rounds, or in points a round over the average rival."""
    rules = game.engine(house_rules)
    for number in numbers:
        start = rules.start(game.cards(0, number, house_rules, players))
        side = next(side for side in rules.sides(start) if number % players in side)
        results = []
        for known in (learnt, learnt[:-1]):
            seats = [known if seat in side else learnt[:-1] for seat in range(players)]
            moves = play_round(rules, start, seats, Stream("pupils", number))
            scores = rules.scores(replay(rules, start, map(str, moves)).end)
            own = scores[side[0]]
            results.append(own - (sum(scores) - own) / (players - 1) if rules.scored else 100 * own)
        yield results[0] - results[1]


if __name__ == "__main__":
    rounds, *sizes = map(int, sys.argv[1:])
    for game, chosen in (CrazyEights(), {}), (ScoredCrazyEights(), {}), (CrazyEights(), {"partners": True}):
        house_rules = game.house_rules(chosen)
        for players in game.table_sizes(house_rules):
            for count, technique in enumerate(game.techniques if not sizes or players in sizes else (), 1):
                found = list(gains(game, house_rules, players, game.techniques[:count], range(rounds)))
                error = stdev(found) / rounds**0.5
                print(game.name, chosen, players, technique.name, f"{mean(found):+.1f} ± {error:.1f}")
