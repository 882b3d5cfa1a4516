"""How a league's time and memory grow with its games: python benchmarks/league.py

Each league is of Hearts, among 24 members, and is ranked in a process of its own (on Linux). Times are of the
processor, from reading the files to the finished table. Memory is that process's peak.
"""

import argparse
import csv
import datetime
import random
import resource
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

from cardprint import api

MEMBERS = [
    f"{first} {last}"
    for first in ("Ann", "Boris", "Cyril", "Diane")
    for last in ["Hill", "Okafor", "Stone", "Varga", "Wu", "Young"]
]
GAMES_A_NIGHT, TARGET = 6, 100
Game = dict[str, list[int]]
Files = dict[str, list[Sequence[object]]]


def played(luck: random.Random) -> Game:
    game: Game = {name: [] for name in luck.sample(MEMBERS, 4)}
    while max(totals := [*map(sum, game.values())]) < TARGET or totals.count(min(totals)) > 1:
        for hands, points in zip(
            game.values(), luck.sample([13, (some := luck.randint(1, 9)), 10 - some, 3], 4), strict=True
        ):
            hands.append(points)
    return game


def date_of(number: int) -> datetime.date:
    return datetime.date(2027, 1, 4) + datetime.timedelta(weeks=number // GAMES_A_NIGHT)


def final_totals(games: list[Game]) -> Files:
    rows = (
        [date_of(n), *(sum(game[name]) if name in game else "" for name in MEMBERS)]
        for n, game in enumerate(games)
    )
    return {"season": [["Date", *MEMBERS], *rows]}


def a_file_a_game(games: list[Game]) -> Files:
    return {
        f"{date_of(n)} game {n}": [list(game), *zip(*game.values(), strict=True)]
        for n, game in enumerate(games)
    }


def one_long_list(games: list[Game]) -> Files:
    rows = (
        [date_of(n), n + 1, hand, name, points]
        for n, game in enumerate(games)
        for hand, taken in enumerate(zip(*game.values(), strict=True), 1)
        for name, points in zip(game, taken, strict=True)
    )
    return {"season": [["Date", "Game", "Hand", "Player", "Points"], *rows]}


def rank(folder: str) -> tuple[int, float, int]:
    began = process_time()
    games = api.standings("hearts", folder).games
    return games, process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def measure(keep: Callable[[list[Game]], Files], count: int) -> str:
    luck = random.Random(count)
    files = keep([played(luck) for _ in range(count)])
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in files.items():
            with Path(folder, f"{name}.csv").open("w", encoding="utf-8", newline="") as out:
                csv.writer(out).writerows(rows)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            try:
                ranked, seconds, kilobytes = process.submit(rank, folder).result()
            except api.CardprintError as refusal:
                return f"refused: {refusal}"
    cells = sum(cell != "" for rows in files.values() for row in rows for cell in row)
    return f"{ranked} of {count} | {cells:,} | {seconds:.2f} | {kilobytes / 1024:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[500, 2000])
    counts = parser.parse_args().games
    print("kept as | games ranked | filled cells | seconds | MB")
    for keep in final_totals, a_file_a_game, one_long_list:
        for count in counts:
            print(keep.__name__.replace("_", " "), measure(keep, count), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
