"""How many rounds a game takes, and whether its pad has room: python benchmarks/game_lengths.py

Model players play some rounds at each table. They take no notice of the totals, so games are made up from
those rounds, drawn at random and with the seats shuffled, until there is a winner. People may take longer.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from statistics import median, quantiles
from typing import Any

from cardprint.core.options import HouseRules, read_rules
from cardprint.games import game_named
from cardprint.handouts.pads import rounds_needed
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.table.game import TableGame

Game = TableGame[Any, Any]
Rounds = Sequence[Sequence[int]]

GAMES_MADE_UP, ENDLESS = 1000, 500
# A game, its house rules, and the sizes of table.
TABLES = (
    ("hearts", "", (3, 4, 5)),
    ("hearts", "moon=subtract passing=yes", (4,)),
    ("hearts", "jack-of-diamonds=yes", (3, 4, 5)),
    ("crazy-eights-scored", "", (2, 3, 4, 5, 7)),
    ("crazy-eights-scored", "drawing=one", (2, 3, 4, 7)),
    ("crazy-eights-scored", "twos=draw-two queens=skip aces=reverse", (2, 4)),
    ("peanuts", "", (2, 3, 4, 6, 9, 17)),
    ("peanuts", "pile=5", (2, 4, 9)),
    ("peanuts", "pile=13", (2, 4, 9)),
    ("peanuts", "pile=15", (2, 4, 9)),
    ("peanuts", "call-bonus=10", (4,)),
)


def played(game: Game, rules: HouseRules, players: int, numbers: range) -> Rounds:
    return [game.study(game.code(PLAIN_SHUFFLE, number, rules, players)).scores or () for number in numbers]


def lengths(game: Game, rules: HouseRules, rounds: Rounds) -> Iterator[int]:
    chance, players = random.Random(0), len(rounds[0])
    for _ in range(GAMES_MADE_UP):
        totals, length = [0] * players, 0
        while length < ENDLESS and not (length and game.winners(rules, totals)):
            scores = chance.sample(chance.choice(rounds), players)
            totals, length = [total + score for total, score in zip(totals, scores, strict=True)], length + 1
        yield length


def report(name: str, typed: str, players: int, numbers: range) -> Iterator[str]:
    """A line each for half the usual target, the usual one, and twice that."""
    game = game_named(name)
    assert isinstance(game, TableGame)
    usual = game.house_rules(read_rules(typed.split()))
    rounds = played(game, usual, players, numbers)
    for share in (0.5, 1, 2):
        rules = {**usual, "target": int(int(usual["target"]) * share)}
        found, room = list(lengths(game, rules, rounds)), rounds_needed(game, rules, players)
        fit = sum(length <= room for length in found) / len(found)
        figures = players, rules["target"], f"{median(found):.0f}", f"{quantiles(found, n=10)[-1]:.0f}", room
        yield f"| {name} {typed} | {' | '.join(map(str, figures))} | {fit:.0%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="played at each table")
    parser.add_argument("--first", type=int, default=40_000, help="the pads were sized on lower numbers")
    asked = parser.parse_args()
    print(
        "| game | players | target | median rounds | nine games in ten | the pad's least | games that fit |"
    )
    print("| --- " * 7 + "|")
    for name, typed, sizes in TABLES:
        for players in sizes:
            print(*report(name, typed, players, range(asked.first, asked.first + asked.rounds)), sep="\n")


if __name__ == "__main__":
    main()
