"""Check every sentence against the rules: python -m benchmarks.claims GAME [--deals N] [--rule OPTION=VALUE]

The deals are spread over the levels, with some plain shuffles whose wins come from a search. It prints each
sentence that is false, or that no check knows, and then how many there were. A GAME such as
montana-puzzles checks that game's puzzles.
"""

import argparse
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import cycle, islice

from cardprint import api


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", default="claims")
    parser.add_argument("--rule", action="append", default=[])
    parser.add_argument("--players", type=int)
    options = parser.parse_args()
    checker = import_module(f"tests.claims.{options.game.replace('-', '_')}")
    game = options.game.removesuffix("-puzzles")
    make = partial(api.deal, players=options.players) if game == options.game else api.puzzle
    rules, checked, faults = api.read_rules(options.rule), 0, 0
    for index, level in enumerate(islice(cycle(checker.LEVELS), options.deals)):
        with suppress(api.CardprintError):  # House rules can put a level out of reach.
            (record,) = make(game, seed=f"{options.seed}/{index}", level=level, rules=rules, jobs=1)
            for fault in checker.faults(record):
                print(fault, flush=True)
                faults += 1
            checked += 1
    print(f"{options.game} {' '.join(options.rule)}: {checked} deals, {faults} faults")


if __name__ == "__main__":
    main()
