"""Time whole commands as an organiser runs them: python benchmarks/commands.py [WORD...] [--against PROGRAM]

Words pick the cases whose names contain them. The memory figure needs Linux. With an earlier release's
`cardprint` program, the two take turns at each case; without words, at those that are held against one.
"""

import argparse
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


def club_file(weeks: int, released: bool, folder: Path) -> None:
    """The starter programme, today's or the first release's, for 30 members."""
    path = RELEASED_STARTER if released else api.init(folder)[0].path
    (folder / "club.toml").write_text(
        path.read_text().replace("members = 12", f"weeks = {weeks}\nmembers = 30")
    )


def term(name: str, weeks: int, target: str, runs: int, *, released: bool = True) -> Case:
    return Case(name, "term --club {run}", target, runs, prepare=partial(club_file, weeks, released))


RELEASED_STARTER = Path(__file__).parents[1] / "tests" / "release" / "starter-club.toml"
OURS = (sys.executable, "-m", "cardprint")
PATIENCES = ("montana", "pyramid", "solitaire")
COMPARED = (
    "help",
    "first run",
    "montana week",
    "pyramid week",
    "solitaire week",
    "hearts week",
    "of 13 weeks",
)

# {run} counts the runs, so that each gets other deals.
CASES = [
    Case("help", "--help", "half of the first release"),
    Case("montana first run", "week --seed {run}", "no more than the first release", runs=3, first_run=True),
    Case("montana week", "week --seed {run}", "0.6 of the first release"),
    Case("montana 91 days", "week --seed {run} --days 91", "linear", runs=1),
    Case("montana 365 days", "week --seed {run} --days 365", "60 s, 500 MB", runs=1),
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
    *(Case(f"12 {game} puzzles", f"puzzle {game} --count 12 --seed {{run}}", "3 s") for game in PATIENCES),
    *(
        Case(f"{info.game} course", f"course {info.game} --seed {{run}}", "10 s", runs=3)
        for info in api.games()
    ),
    Case("all seven rule sheets", "rules", "2 s"),
    Case("score pad", "scorepad hearts", "1 s"),
    standings(125, "linear"),
    standings(500, "10 s"),
    league(500, "5 s"),
    league(2000, "linear"),
    term("term of 13 weeks", 13, "0.6 of the first release, 600 MB", 3),
    term("term of 130 weeks", 130, "ten times that", 1),
    term("today's starter term", 13, "60 s, 600 MB", 1, released=False),
]


def measure(
    case: Case, run: int, program: Sequence[str] = OURS, *, weigh: bool = False
) -> tuple[float, float, float]:
    """Seconds, the most memory in MB if it is to `weigh` that, and the kB of any HTML."""
    with tempfile.TemporaryDirectory() as folder:
        case.prepare(Path(folder))
        environment = os.environ | ({"NUMBA_CACHE_DIR": folder} if case.first_run else {})
        if program != OURS:
            # With it, the earlier release might import today's code.
            environment.pop("PYTHONPATH", None)
        command = [*program, *shlex.split(case.command.format(run=run))]
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        memory = 0.0
        while weigh and process.poll() is None:
            memory = max(memory, megabytes(process.pid))
            time.sleep(0.02)
        status, seconds = process.wait(), time.perf_counter() - started
        html = sum(path.stat().st_size for path in Path(folder).rglob("*.html"))
    if status:
        sys.exit(f"{case.name} failed")
    return seconds, memory, html / 1000


def megabytes(process: int) -> float:
    """Of a process and its forks, with the pages that they share counted once."""
    try:
        own = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        forks = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:  # It has just ended.
        return 0
    return sum(map(int, own)) / 2**10 + sum(megabytes(int(fork)) for fork in forks)


def alone(cases: Sequence[Case]) -> None:
    print("| case | median seconds | most MB | target |\n| --- | --- | --- | --- |")
    for case in cases:
        # Weighing slows a run, so it has one of its own, which also compiles any kernels.
        memory = measure(case, case.runs, weigh=True)[1]
        seconds, _, html = zip(*(measure(case, run) for run in range(case.runs)), strict=True)
        name = f"{case.name}, at most {max(html):.0f} kB" if any(html) else case.name
        print(
            f"| {name} | {statistics.median(seconds):.2f} | {memory:.0f} | {case.target} |",
            flush=True,
        )


def side_by_side(cases: Sequence[Case], earlier: Path) -> None:
    print("| case | runs | median seconds | earlier release | ratio |\n| --- | --- | --- | --- | --- |")
    programs = OURS, (str(earlier.absolute()),)
    for case in cases:
        if not case.first_run:
            # Kernels are compiled on their first use, which is a case of its own.
            for program in programs:
                measure(case, case.runs, program)
        turns = [[measure(case, run, program)[0] for program in programs] for run in range(case.runs)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        print(f"| {case.name} | {case.runs} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |", flush=True)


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
