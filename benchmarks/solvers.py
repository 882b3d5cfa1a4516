"""Our solvers beside the public ones, on the same shuffles and one core.

    python benchmarks/solvers.py [--solvitaire PROGRAM] [--lonelybot PROGRAM] [--deals N] [GAME...]

A peer that is not given is represented by its baseline.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

import peers
from peers import Result

from cardprint.core.records import Record, Verdict
from cardprint.games import patience_named
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.search.budget import Budget

# For each game: the peers' rules, the seconds for a deal, and each peer's baseline on other shuffles.
CONTESTS = {
    "montana": ({"reshuffles": 0}, 1, {"solvitaire": "13% | | | | 156"}),
    "solitaire": (
        {"take-back": True},
        2,
        {"solvitaire": " | | 13% | 420 |", "lonelybot": " | | 1.5% | 50 |"},
    ),
    "pyramid": ({}, 1, {}),
}


def ours(record: Record, seconds: float) -> Result:
    """The time leaves out shortening, which also replays a win through the rules."""
    game, started = patience_named(record.game), time.perf_counter()
    finding = game.search(record, Budget(seconds=seconds))
    taken = time.perf_counter() - started
    return Result(finding.verdict, taken, len(game.answered(record, finding).moves) or None)


def row(results: list[Result]) -> str:
    verdicts = Counter(result.verdict for result in results)
    shares = " | ".join(f"{verdicts[verdict] / len(results):.1%}" for verdict in Verdict)
    lengths = [result.moves for result in results if result.moves]
    median = f"{statistics.median(lengths):g}" if lengths else ""
    return f"{shares} | {1000 * statistics.mean(result.seconds for result in results):.3g} | {median}"


def contest(name: str, asked: argparse.Namespace) -> None:
    game, (chosen, seconds, baselines) = patience_named(name), CONTESTS[name]
    rules = game.house_rules(chosen | dict(rule.split("=") for rule in asked.rule))
    records = [
        game.dealt(game.code(PLAIN_SHUFFLE, number, rules))
        for number in range(asked.first, asked.first + asked.deals)
    ]
    for record in records[:5]:  # Compiling is not searching.
        game.search(record, Budget(nodes=game.search_nodes))
    own = [ours(record, seconds) for record in records]
    print(f"| {name} | cardprint | {row(own)} |", flush=True)
    for peer, baseline in baselines.items() if not asked.rule else ():
        if not (program := getattr(asked, peer)):
            print(f"| {name} | {peer} (baseline) | {baseline} |")
            continue
        theirs = [getattr(peers, peer)(program, record, seconds) for record in records]
        print(f"| {name} | {peer} | {row(theirs)} |", flush=True)
        for record, one, other in zip(records, own, theirs, strict=True):
            if {one.verdict, other.verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
                print(f"{record.code}: we say {one.verdict}, and {peer} says {other.verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=list(CONTESTS))
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument(
        "--first", type=int, default=5_000_000, help="the first deal number; tuning used lower ones"
    )
    parser.add_argument(
        "--rule", action="append", default=[], help="other house rules, which leave the peers out"
    )
    parser.add_argument("--solvitaire", type=Path)
    parser.add_argument("--lonelybot", type=Path)
    asked = parser.parse_args()
    print("| game | solver | won | proved lost | undecided | mean ms | median moves |\n" + "| --- " * 7 + "|")
    for name in asked.games:
        contest(name, asked)


if __name__ == "__main__":
    main()
