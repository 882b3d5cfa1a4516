"""What each technique of the table games is worth: python benchmarks/table_techniques.py

Each deal is played twice. Everyone knows the techniques before the one measured, and in one of the two rounds
one side knows that one too. Its gain is the difference, ± a standard error. All players are model players.
"""

import argparse
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import cycle
from operator import add
from statistics import mean, stdev

from cardprint.core.chance import Stream
from cardprint.core.options import HouseRules
from cardprint.core.rules import replay
from cardprint.games.eights import player as eights_player
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.hearts.game import Hearts
from cardprint.games.hearts.rules import HeartsRules, Move, Position
from cardprint.games.hearts.scorecard import ALL_POINTS, QUEEN_OF_SPADES
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.techniques import TECHNIQUES, proposals
from cardprint.games.peanuts import player as peanuts_player
from cardprint.games.peanuts.game import Peanuts
from cardprint.games.peanuts.rules import Position as Tables
from cardprint.games.peanuts.sight import WITHIN_REACH
from cardprint.games.peanuts.techniques import CALLING
from cardprint.kinds.game import PLAIN_SHUFFLE

Game = CrazyEights | Peanuts

WINS, POINTS = "wins in 100 rounds", "points a round over the average rival"


def scores(game: Game, house_rules: HouseRules, number: int, known: Sequence[int]) -> Sequence[int]:
    """Of a round in which each seat has learnt so many of the techniques."""
    rules = game.engine(house_rules)
    start = rules.start(game.cards(PLAIN_SHUFFLE, number, house_rules, len(known)))
    if isinstance(game, Peanuts):
        moves = peanuts_player.play_round(rules, start, number, known)
    else:
        learnt = [game.techniques[:count] for count in known]
        moves = eights_player.play_round(rules, start, learnt, Stream("pupils", number))
    return rules.scores(replay(rules, start, map(str, moves)).end)


def unit(game: Game) -> str:
    return POINTS if isinstance(game, ScoredCrazyEights | Peanuts) else WINS


def gains(
    game: Game, house_rules: HouseRules, players: int, learnt: int, numbers: Iterable[int]
) -> Iterator[float]:
    """For each deal, how much better one side does for knowing the last of the first `learnt` techniques."""
    sides = 2 if house_rules.get("partners") else players

    def result(number: int, known: int) -> float:
        side = number % sides
        table = [known if seat % sides == side else learnt - 1 for seat in range(players)]
        scored = scores(game, house_rules, number, table)
        own = scored[side]
        return 100 * own if unit(game) == WINS else own - (sum(scored) - own) / (players - 1)

    return (result(number, learnt) - result(number, learnt - 1) for number in numbers)


def late_call_gains(players: int, deals: int) -> Iterator[float]:
    """Games won in 100, by a caller who is 1 to 3 points short and plays on for them. All are level on the
    pad. A game that goes on is finished with the scores of the following deals."""
    game = Peanuts()
    rules = game.engine(house_rules := game.house_rules({}))

    def played(number: int, totals: Sequence[int] = ()) -> Tables:
        start = rules.start(game.cards(PLAIN_SHUFFLE, number, house_rules, players))
        return reduce(rules.apply, peanuts_player.play_round(rules, start, number, totals=totals), start)

    def wins(seat: int, total: int, rounds: Iterable[Tables]) -> bool:
        totals, remaining = [total] * players, iter(rounds)
        while not (winners := game.winners(house_rules, totals)):
            totals = list(map(add, totals, rules.scores(next(remaining))))
        return seat in winners

    ends = [*map(played, range(deals))]
    for number, end in enumerate(ends):
        if (seat := end.caller) is not None:
            total = rules.target - rules.scores(end)[seat] - 1 - number % WITHIN_REACH
            later = played(number, [total * (other == seat) for other in range(players)])
            rest = [*ends[number + 1 :], *ends]
            yield 100 * (wins(seat, total, cycle([later, *rest])) - wins(seat, total, cycle([end, *rest])))


def print_gains(
    game: Game, house_rules: HouseRules, sizes: Sequence[int], deals: int, only: Sequence[str]
) -> None:
    partners = " with partners" if house_rules.get("partners") else ""
    print(f"{game.name}{partners}: gain in {unit(game)}, on {deals} deals\n")
    print("| technique |", *(f"{players} players |" for players in sizes))
    print("| --- |", *("--- |" for _ in sizes))
    for learnt, technique in enumerate(game.techniques, 1):
        if only and technique.name not in only:
            continue
        found = (list(gains(game, house_rules, players, learnt, range(deals))) for players in sizes)
        cells = (f"{mean(each):+.1f} ± {stdev(each) / math.sqrt(deals):.1f} |" for each in found)
        print(f"| {technique.name} |", *cells, flush=True)
        if technique is CALLING:
            found = (list(late_call_gains(players, deals)) for players in sizes)
            cells = (f"{mean(each):+.1f} ± {stdev(each) / math.sqrt(len(each)):.1f} |" for each in found)
            print("| playing on when just short, in games won of 100 |", *cells)
    print(flush=True)


def hearts_card(sight: Sight, known: int) -> Move:
    """Where no technique speaks it plays low, spares the Queen, and throws high if it can't follow."""
    if proposal := next(proposals(sight, TECHNIQUES[:known]), None):
        return proposal.card
    return sight.legal[-1] if sight.is_void else min(sight.legal, key=QUEEN_OF_SPADES.__eq__)


def hearts_turns(rules: HeartsRules, position: Position, known: Sequence[int]) -> tuple[list, Sequence[int]]:
    """Each turn until no point is left, and the scores."""
    turns = []
    while sum((view := rules.view(position, position.to_play)).taken) < ALL_POINTS:
        card = hearts_card(sight := Sight(view), known[view.seat])
        turns.append((position, sight, card))
        position = rules.apply(position, card)
    return turns, rules.scores(position)


def hearts_gain(learnt: int, number: int, players: int = 4) -> float:
    """Each seat in turn is the one that knows more. It plays on from the first card that differs."""
    game, gain = Hearts(), 0.0
    rules = game.engine(usual := game.house_rules({}))
    start = rules.start(game.cards(PLAIN_SHUFFLE, number, usual, players))
    turns, before = hearts_turns(rules, start, [learnt - 1] * players)
    for seat in range(players):
        own = (turn for turn in turns if turn[0].to_play == seat)
        if fork := next((at for at, sight, card in own if hearts_card(sight, learnt) != card), None):
            _, after = hearts_turns(rules, fork, [learnt - (each != seat) for each in range(players)])
            saved = [old - new for old, new in zip(before, after, strict=True)]
            gain += saved[seat] - (sum(saved) - saved[seat]) / (players - 1)
    return gain / players


def print_hearts(deals: int) -> None:
    print(f"hearts: points a round saved against the average rival, on {deals} deals\n")
    print("| technique | 4 players |\n| --- | --- |")
    for learnt, technique in enumerate(TECHNIQUES, 1):
        found = [hearts_gain(learnt, number) for number in range(1000, 1000 + deals)]
        print(
            f"| {technique.name} | {mean(found):+.2f} ± {stdev(found) / math.sqrt(deals):.2f} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eights-deals", type=int, default=600)
    parser.add_argument("--peanuts-deals", type=int, default=40)
    parser.add_argument("--hearts-deals", type=int, default=800)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4], help="sizes of table")
    parser.add_argument("--only", nargs="+", default=[], help="techniques of Crazy Eights and Peanuts")
    arguments = parser.parse_args()
    if min(arguments.eights_deals, arguments.peanuts_deals, arguments.hearts_deals) < 2:
        parser.error("a standard error needs at least two deals")
    for game, chosen, deals in (
        (CrazyEights(), {}, arguments.eights_deals),
        (CrazyEights(), {"partners": True}, arguments.eights_deals),
        (ScoredCrazyEights(), {}, arguments.eights_deals),
        (Peanuts(), {}, arguments.peanuts_deals),
    ):
        house_rules = game.house_rules(chosen)
        if sizes := [players for players in arguments.players if players in game.table_sizes(house_rules)]:
            print_gains(game, house_rules, sizes, deals, arguments.only)
    print_hearts(arguments.hearts_deals)


if __name__ == "__main__":
    main()
