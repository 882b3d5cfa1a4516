"""How long seating takes, and how fair it is: python benchmarks/seating.py

Each night is seated, and again after a third of its rounds with one more player and with one fewer.
A range is the least and the most that any player or pair has. Times are of the processor, for seating alone.
"""

import argparse
from collections.abc import Sequence
from time import process_time

from cardprint.core.chance import Stream
from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Played, Room, Round, fairness

ROOMS = {"alone": Room(range(3, 6), 4, partners=False), "partners": Room(range(4, 5), 4, partners=True)}
HEADINGS = ("play", "players", "rounds", "seconds", "partnered", "byes", "smaller", "first seat", "meetings")


def tables_of(round_: Round) -> dict[str, int]:
    return {name: number for number, table in enumerate(round_) for name in table}


def as_played(plan: Sequence[Round], names: Sequence[str]) -> list[Played]:
    return [Played(round_, tuple(sorted({*names} - {*tables_of(round_)}))) for round_ in plan]


def night(play: str, players: int, rounds: int, seed: str) -> list[object]:
    room, everyone = ROOMS[play], [f"Player {number}" for number in range(players + 1)]
    names, began = everyone[:-1], process_time()
    plan = seat(names, rounds, room, Stream(seed))
    row: list[object] = [play, players, rounds, f"{process_time() - began:.2f}"]
    played, done = as_played(plan, names), rounds // 3
    fair = fairness(played, room)
    spreads = (fair.partnerings, fair.byes, fair.smaller_tables, fair.seats[0], fair.meetings)
    row += [f"{spread.least}-{spread.most}" for spread in spreads]
    for now in (everyone, names[:-1]):
        began = process_time()
        rest = seat(now, rounds - done, room, Stream(seed), played=played[:done], planned=plan[done:])
        seconds = process_time() - began
        moves = sum(
            old.get(name) != new.get(name)
            for old, new in zip(map(tables_of, plan[done:]), map(tables_of, rest), strict=True)
            for name in {*names} & {*now}
        )
        row.append(f"{moves / len(rest):.1f} in {seconds:.2f} s")
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[8, 10, 13, 16, 23, 50, 200])
    parser.add_argument("--rounds", type=int, nargs="+", default=[3, 7, 12, 30])
    parser.add_argument("--seed", default="benchmark")
    asked = parser.parse_args()
    print(*HEADINGS, "moved a round by an arrival", "by a leaver", sep=" | ")
    for play in ROOMS:
        for players in asked.players:
            for rounds in asked.rounds:
                print(*night(play, players, rounds, asked.seed), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
