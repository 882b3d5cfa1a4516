"""What the hints do for a model player: python benchmarks/hints.py [GAME...] [--per-level N] [--games N]

It deals afresh, and plays other games than those by which the hints were chosen. Each row is the mean share
of wins with no hint, and then after each.
"""

import argparse
from statistics import mean

from cardprint import api
from cardprint.games import patience_named
from cardprint.kinds.patience.hints import advice_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["montana", "pyramid", "solitaire"])
    parser.add_argument("--per-level", type=int, default=20)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--rule", action="append", default=[])
    options = parser.parse_args()
    print("| game | level | no hint | hint 1 | hint 2 | hint 3 | least | hint 1 is on the sheet's idea |")
    print("| --- " * 8 + "|")
    for name in options.names:
        game, rules = patience_named(name), api.read_rules(options.rule)
        for level in api.LEVELS:
            rates, on_idea = [], 0
            for record in api.deal(
                name, seed=options.seed, level=level, count=options.per_level, rules=rules
            ):
                coach = game.coach(record)
                adviser, hints = coach.game.adviser(), coach.hints
                rates.append([adviser.wins(advice_of(hints[:n]), options.games, "report") for n in range(4)])
                on_idea += bool(coach.today and coach.today.name == hints[0].technique)
            shares = " | ".join(f"{mean(column):.0%}" for column in zip(*rates, strict=True))
            least = min(own[-1] for own in rates)
            print(f"| {name} | {level} | {shares} | {least:.0%} | {on_idea} of {len(rates)} |", flush=True)


if __name__ == "__main__":
    main()
