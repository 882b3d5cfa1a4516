"""Seating a tournament so that players meet as many different opponents as they can."""

from collections.abc import Sequence
from itertools import combinations

from cardprint.core.chance import Stream

# Two at a table is a poor game, so it is a last resort.
COMFORTABLE = 3
SWAPS_WEIGHED = 600_000
MOST_TROUBLED = 24
SHORTEST_BAN, LONGEST_BAN = 3, 8

Tables = list[list[int]]


def table_sizes(players: int, legal: range, usual: int) -> list[int]:
    """Tables of the usual size, with a few a little smaller, or else a little larger."""
    tables = -(-players // usual)
    while (
        tables > 1 and players // tables < max(COMFORTABLE, legal[0]) and -(-players // (tables - 1)) in legal
    ):
        tables -= 1
    return [players // tables + (table < players % tables) for table in range(tables)]


def seat(sizes: Sequence[int], rounds: int, stream: Stream) -> list[Tables]:
    """For each round, the players at each table, by a tabu search that swaps those who meet again."""
    plan = _Plan(sizes, rounds, stream)
    best, fewest = plan.copy(), plan.repeats
    banned: dict[tuple[int, int], int] = {}
    weighed = turn = 0
    while fewest > plan.unavoidable and weighed < SWAPS_WEIGHED and len(sizes) > 1:
        turn += 1
        swaps = plan.swaps()
        weighed += len(swaps) + 1
        free = [
            swap
            for swap in swaps
            if plan.repeats + swap[0] < fewest
            or all(banned.get((swap[1], player), 0) < turn for player in swap[2:])
        ]
        if free:
            gain = min(free)[0]
            _, round_, one, other = stream.pick([swap for swap in free if swap[0] == gain])
            plan.swap(round_, one, other)
            banned[round_, one] = turn + SHORTEST_BAN + stream.below(LONGEST_BAN - SHORTEST_BAN)
        if plan.repeats < fewest:
            best, fewest = plan.copy(), plan.repeats
    # Nobody should have to lead every round.
    return [[list(stream.shuffled(table)) for table in tables] for tables in best]


class _Plan:
    """`repeats` counts, for each meeting, the earlier meetings of the same pair, so a third costs more."""

    def __init__(self, sizes: Sequence[int], rounds: int, stream: Stream) -> None:
        players = sum(sizes)
        self.stream = stream
        self.met = [[0] * players for _ in range(players)]
        self.repeats = 0
        self.rounds: list[Tables] = []
        for _ in range(rounds):
            queue = iter(stream.shuffled(range(players)))
            self.rounds.append([[next(queue) for _ in range(size)] for size in sizes])
            for table in self.rounds[-1]:
                for one, other in combinations(table, 2):
                    self._meet(one, other, 1)
        pairs = players * (players - 1) // 2
        each, more = divmod(rounds * sum(size * (size - 1) // 2 for size in sizes), pairs)
        self.unavoidable = pairs * each * (each - 1) // 2 + more * each

    def copy(self) -> list[Tables]:
        return [[list(table) for table in tables] for tables in self.rounds]

    def swaps(self) -> list[tuple[int, int, int, int]]:
        """The change in `repeats`, the round, a player who meets someone again, and another player."""
        met = self.met
        troubled = [
            (round_, table, player)
            for round_, tables in enumerate(self.rounds)
            for table in tables
            for player in table
            if any(met[player][other] > 1 for other in table)
        ]
        swaps = []
        for round_, table, one in self.stream.shuffled(troubled)[:MOST_TROUBLED]:
            leaves = sum(met[one][mate] - 1 for mate in table if mate != one)
            for there in self.rounds[round_]:
                if there is not table:
                    joins = sum(met[one][mate] for mate in there)
                    for other in there:
                        change = joins - met[one][other] - leaves + len(there) - 1
                        change += sum(met[other][mate] for mate in table) - met[other][one]
                        swaps.append((change - sum(met[other][mate] for mate in there), round_, one, other))
        return swaps

    def swap(self, round_: int, one: int, other: int) -> None:
        here, there = (
            next(table for table in self.rounds[round_] if player in table) for player in (one, other)
        )
        for table, leaving, coming in ((here, one, other), (there, other, one)):
            table.remove(leaving)
            for mate in table:
                self._meet(leaving, mate, -1)
                self._meet(coming, mate, 1)
            table.append(coming)

    def _meet(self, one: int, other: int, step: int) -> None:
        before = self.met[one][other]
        self.repeats += before if step > 0 else 1 - before
        self.met[one][other] = self.met[other][one] = before + step
