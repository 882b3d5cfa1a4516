"""Time the solvers on plain shuffles: python benchmarks/solvers.py [GAME...] [--rule NAME=VALUE]"""

import argparse
import statistics
import time
from collections import Counter
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.core.records import Verdict
from cardprint.games import GAMES, game_named
from cardprint.games.game import PLAIN_SHUFFLE
from cardprint.games.patience import Patience
from cardprint.search.budget import Budget

VERDICTS = (Verdict.WINNABLE, Verdict.UNWINNABLE, Verdict.UNKNOWN)


def measure(game: Patience[Any, Any], rules: HouseRules, deals: int, seconds: float) -> str:
    """A row of the table. The times leave out compiling and shortening."""
    records = [game.dealt(game.code(PLAIN_SHUFFLE, number, rules)) for number in range(deals)]
    for record in records[:5]:
        game.search(record, Budget(nodes=game.search_nodes))
    verdicts: Counter[Verdict] = Counter()
    times, lengths = [], []
    for record in records:
        started = time.perf_counter()
        finding = game.search(record, Budget(seconds=seconds))
        times.append(time.perf_counter() - started)
        verdicts[finding.verdict] += 1
        # Answering shortens a win and replays it.
        if moves := game.answered(record, finding).moves:
            lengths.append(len(moves))
    shares = " | ".join(f"{verdicts[verdict] / deals:.1%}" for verdict in VERDICTS)
    length = f"{statistics.median(lengths):g}" if lengths else "none"
    return f"| {game.name} | {deals} | {shares} | {1000 * statistics.mean(times):.2f} | {length} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="all the patience games, unless some are named")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=2, help="the limit for each deal")
    parser.add_argument("--rule", action="append", default=[], help="a house rule, such as take-back=yes")
    asked = parser.parse_args()
    chosen = dict(rule.split("=") for rule in asked.rule)
    print("| game | deals | won | proved lost | unknown | mean ms | median moves |")
    print("| --- " * 7 + "|")
    for game in map(game_named, asked.games) if asked.games else GAMES:
        if isinstance(game, Patience):
            print(measure(game, game.house_rules(chosen), asked.deals, asked.seconds), flush=True)


if __name__ == "__main__":
    main()
