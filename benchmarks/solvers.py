"""Our solvers beside the public ones, on the same shuffles and one core.

    python benchmarks/solvers.py [--solvitaire PROGRAM] [--lonelybot PROGRAM] [--against PYTHON] [GAME...]

A peer that is not given is represented by its baseline. PYTHON has an earlier release installed, which takes
turns with this one.
"""

import argparse
import json
import statistics
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import contestant
import peers
from peers import Result

from cardprint.core.records import Verdict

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


@contextmanager
def release(python: Path) -> Iterator[Callable[..., list[Any]]]:
    """`contestant.attempt`, as another Python runs it. Isolated, it can't see this checkout."""
    command = [python, "-I", contestant.__file__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def attempt(*question: object) -> list[Any]:
            assert process.stdin and process.stdout
            print(json.dumps(question), file=process.stdin, flush=True)
            return list(json.loads(process.stdout.readline()))

        yield attempt


def row(results: list[Result]) -> str:
    verdicts = Counter(result.verdict for result in results)
    shares = " | ".join(f"{verdicts[verdict] / len(results):.1%}" for verdict in Verdict)
    lengths = [result.moves for result in results if result.moves]
    median = f"{statistics.median(lengths):g}" if lengths else ""
    return f"{shares} | {1000 * statistics.mean(result.seconds for result in results):.3g} | {median}"


def contest(name: str, asked: argparse.Namespace, attempts: dict[str, Callable[..., Any]]) -> None:
    chosen, seconds, baselines = CONTESTS[name]
    rules, seconds = chosen | dict(rule.split("=") for rule in asked.rule), asked.seconds or seconds
    baselines = {} if asked.rule else baselines
    programs = {peer: program for peer in baselines if (program := getattr(asked, peer))}
    results: dict[str, list[Result]] = {solver: [] for solver in (*attempts, *programs)}
    for number in range(asked.first, asked.first + asked.deals):
        record = contestant.shuffle(name, rules, number)
        for solver, attempt in attempts.items():
            verdict, *measures = attempt(name, rules, number, seconds, not asked.verdicts_only)
            results[solver].append(Result(Verdict(verdict), *measures))
        for peer, program in programs.items():
            results[peer].append(getattr(peers, peer)(program, record, seconds))
        verdicts = {solver: str(found[-1].verdict) for solver, found in results.items()}
        if {Verdict.WINNABLE, Verdict.UNWINNABLE} <= set(verdicts.values()):
            print(f"{record.code}: {verdicts}")
        if asked.each:
            print(number, *(" ".join(map(str, found[-1])) for found in results.values()), flush=True)
    for solver, found in results.items():
        print(f"| {name} | {solver} | {row(found)} |", flush=True)
    for peer in sorted(baselines.keys() - programs):
        print(f"| {name} | {peer} (baseline) | {baselines[peer]} |")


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
    parser.add_argument("--seconds", type=float, help="for a deal, in place of the game's usual limit")
    parser.add_argument("--verdicts-only", action="store_true", help="don't shorten the wins")
    parser.add_argument("--each", action="store_true", help="print each deal's results too")
    parser.add_argument("--against", type=Path, metavar="PYTHON")
    parser.add_argument("--solvitaire", type=Path)
    parser.add_argument("--lonelybot", type=Path)
    asked = parser.parse_args()
    print("| game | solver | won | proved lost | undecided | mean ms | median moves |\n" + "| --- " * 7 + "|")
    with ExitStack() as running:
        attempts: dict[str, Callable[..., Any]] = {"cardprint": contestant.attempt}
        if asked.against:
            attempts["earlier release"] = running.enter_context(release(asked.against))
        for name in asked.games:
            contest(name, asked, attempts)


if __name__ == "__main__":
    main()
