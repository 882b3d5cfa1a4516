"""Time whole commands as an organiser runs them: python benchmarks/commands.py [WORD...] [--against PROGRAM]

Words pick the cases whose names contain them. Memory needs Linux, and processor time isn't counted on
Windows. With an earlier release's `cardprint` program, the two take turns at each case; without words, at
the weeks and the starter term. A patience week may take 1.5 times as long as it did in it, and the rest 1.3.
"""

import argparse
import math
import os
import random
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardprint import api


class Case(NamedTuple):
    name: str
    command: str
    target: str
    runs: int = 5
    first_run: bool = False
    prepare: Callable[[Path], object] = lambda folder: None
    needs_a_club: bool = False


def score_files(count: int, folder: Path) -> None:
    for night in range(count):
        names = ",".join(f"Member {(night + seat * 7) % 30}" for seat in range(4))
        hands = (
            "13,5,8,0",
            "1,20,5,0",
            "0,3,3,20",
            "26,0,0,0",
            "2,14,9,1",
            "4,3,17,2",
            "0,17,3,6",
            "3,21,1,1",
        )
        (folder / f"{night}.csv").write_text("\n".join((names, *hands)))


def standings(count: int, target: str) -> Case:
    files = " ".join(f"{night}.csv" for night in range(count))
    return Case(
        f"standings of {count} files", f"score hearts {files}", target, 1, prepare=partial(score_files, count)
    )


def league_files(games: int, folder: Path) -> None:
    """A file a game, which is the slowest way to keep a league: ten games a night, among 60 members."""
    chance = random.Random(games)
    for game in range(games):
        rows = [[f"Member {member}" for member in chance.sample(range(60), 4)]]
        totals = [0] * 4
        while max(totals) < 100 or totals.count(min(totals)) > 1:
            hand = [0] * 4
            for points in (13, 4, 3, 2, 2, 1, 1):
                hand[chance.randrange(4)] += points
            if 26 not in hand:
                totals = [total + points for total, points in zip(totals, hand, strict=True)]
                rows.append(list(map(str, hand)))
        night = folder / "league" / f"week {game // 10}"
        night.mkdir(parents=True, exist_ok=True)
        (night / f"{game}.csv").write_text("\n".join(map(",".join, rows)))


def league(games: int, target: str) -> Case:
    prepare = partial(league_files, games)
    return Case(f"league of {games} games", "standings hearts league", target, 3, prepare=prepare)


def club_file(weeks: int, folder: Path) -> None:
    """The starter programme that the program itself wrote, for 30 members."""
    path = folder / "club.toml"
    text = path.read_text("utf-8")
    path.write_text(text.replace("members = 12", f"weeks = {weeks}\nmembers = 30"), "utf-8")


def term(name: str, weeks: int, target: str, runs: int) -> Case:
    return Case(name, "term --club {run}", target, runs, prepare=partial(club_file, weeks), needs_a_club=True)


OURS = (sys.executable, "-m", "cardprint")
PATIENCES = ("montana", "pyramid", "solitaire")
COMPARED = ("montana week", "pyramid week", "solitaire week", "hearts week", "starter term")

# {run} counts the runs, so that each gets other deals.
CASES = [
    Case("help", "--help", "0.2 s"),
    Case("montana first run", "week --seed {run}", "", runs=3, first_run=True),
    Case("montana week", "week --seed {run}", "5 s"),
    Case("montana 91 days", "week --seed {run} --days 91", "linear", runs=1),
    *(Case(f"1000 {game} deals", f"week {game} --seed {{run}} --days 1000", "1 GB", 0) for game in PATIENCES),
    Case("pyramid week", "week pyramid --seed {run}", "5 s"),
    Case("solitaire week", "week solitaire --seed {run}", "5 s"),
    *(
        Case(f"{game} HTML", f"week {game} --seed {{run}} --html", "500 kB", runs=3)
        for game in (*PATIENCES, "hearts")
    ),
    Case(
        "seating 200 for 12 rounds", "tournament hearts --players 200 --rounds 12 --seed {run} --json", "5 s"
    ),
    Case(
        "night of 200, printed", "tournament hearts --players 200 --rounds 12 --hands 4 --seed {run}", "", 1
    ),
    Case("hearts example round", "deal hearts --seed {run}", "2 s"),
    Case("crazy eights example round", "deal crazy-eights-scored --seed {run}", "2 s"),
    Case("peanuts round for 17", "deal peanuts --players 17 --seed {run}", "2 s"),
    Case("hearts week of puzzles", "week hearts --seed {run}", "5 s"),
    *(
        Case(f"12 {level} {game} puzzles", f"puzzle {game} --count 12 --level {level} --seed {{run}}", "3 s")
        for game in (*PATIENCES, "hearts")
        for level in ("easy", "medium")
    ),
    *(
        Case(f"{info.game} course", f"course {info.game} --seed {{run}}", "10 s", runs=3)
        for info in api.games()
    ),
    Case("all seven rule sheets", "rules", "2 s"),
    Case("all seven rule cards", "rules --as cards", "2 s"),
    Case("score pad", "scorepad hearts", "1 s"),
    standings(125, "linear"),
    standings(500, "10 s"),
    league(500, "5 s"),
    league(2000, "linear"),
    term("starter term", 13, "60 s, 600 MB", 3),
    term("term of 130 weeks", 130, "ten times that", 1),
]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    html_bytes: int


def measure(case: Case, run: int, program: Sequence[str] = OURS, *, weigh: bool = False) -> Cost:
    """Memory is read only if it is to `weigh` it, which slows the run."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | ({"NUMBA_CACHE_DIR": folder} if case.first_run else {})
        if program != OURS:
            # With it, the earlier release might import today's code.
            environment.pop("PYTHONPATH", None)
        if case.needs_a_club:
            subprocess.run([*program, "init"], cwd=folder, env=environment, capture_output=True, check=True)
        case.prepare(Path(folder))
        command = [*program, *shlex.split(case.command.format(run=run))]
        started, used = time.perf_counter(), processor_seconds()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        memory = 0.0
        while weigh and process.poll() is None:
            memory = max(memory, megabytes(process.pid))
            time.sleep(0.1)
        status, seconds = process.wait(), time.perf_counter() - started
        html = sum(path.stat().st_size for path in Path(folder).rglob("*.html"))
    if status:
        sys.exit(f"{case.name} failed")
    return Cost(seconds, processor_seconds() - used, memory, html)


def processor_seconds() -> float:
    """Of all the commands that have ended, with their helpers."""
    times = os.times()
    return times.children_user + times.children_system


def megabytes(process: int) -> float:
    """Of a process and its helpers, with the pages that they share counted once."""
    try:
        own = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        helpers = " ".join(path.read_text() for path in Path(f"/proc/{process}").glob("task/*/children"))
    except OSError:  # It has just ended.
        return 0
    return sum(map(int, own)) / 2**10 + sum(megabytes(int(helper)) for helper in helpers.split())


def medians(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def alone(cases: Sequence[Case]) -> None:
    print("| case | median seconds | of processor | most MB | target |\n| --- | --- | --- | --- | --- |")
    for case in cases:
        # This run also compiles any kernels. A case with no `runs` is too long to have another.
        weighed = measure(case, case.runs, weigh=True)
        costs = [measure(case, run) for run in range(case.runs)] or [weighed]
        html, (seconds, processor, *_) = max(cost.html_bytes for cost in costs), medians(costs)
        name = f"{case.name}, at most {html / 1000:.0f} kB" if html else case.name
        print(
            f"| {name} | {seconds:.2f} | {processor:.2f} | {weighed.megabytes:.0f} | {case.target} |",
            flush=True,
        )


def side_by_side(cases: Sequence[Case], earlier: Path) -> None:
    print(
        "| case | median seconds | earlier | ratio | of processor | earlier | ratio |\n" + "| --- " * 7 + "|"
    )
    programs = OURS, (str(earlier.absolute()),)
    for case in cases:
        if not case.first_run:
            # Kernels are compiled on their first use, which is a case of its own.
            for program in programs:
                measure(case, case.runs, program)
        turns = [[measure(case, run, program) for program in programs] for run in range(case.runs or 1)]
        ours, theirs = map(medians, zip(*turns, strict=True))
        cells = (
            f"{a:.2f} | {b:.2f} | {a / (b or math.nan):.2f}"
            for a, b in zip(ours[:2], theirs[:2], strict=True)
        )
        print(f"| {case.name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="an earlier release's cardprint")
    parser.add_argument("--runs", type=int, help="of each case, in place of its usual number")
    options = parser.parse_args()
    words = options.words or (COMPARED if options.against else ())
    cases = [
        case._replace(runs=options.runs or case.runs)
        for case in CASES
        if not words or any(word in case.name for word in words)
    ]
    if options.against:
        side_by_side(cases, options.against)
    else:
        alone(cases)


if __name__ == "__main__":
    main()
