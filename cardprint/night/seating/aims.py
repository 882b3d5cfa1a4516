"""What the search aims for. Each aim counts its faults, and knows what an exchange would do to them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from cardprint.night.seating.room import Groups, Request

# A round, a table and who leaves it, another table (or the same) and who comes from there.
Exchange = tuple[int, int, Sequence[int], int, Sequence[int]]
# Something counted: a label, then the players concerned.
Mark = tuple[int, ...]
Marker = Callable[[int, int, list[int]], Sequence[Mark]]

# The extra cost of each meeting beyond a pair's share, so that no pair is singled out.
STEEPER = 2
SIDES = (slice(0, None, 2), slice(1, None, 2))


def exchanged(plan: list[Groups], exchange: Exchange) -> dict[int, list[int]]:
    """The tables that change, as they would be."""
    round_, here, going, there, coming = exchange
    groups = plan[round_]
    if not coming:
        return {here: [one for one in groups[here] if one not in going], there: [*groups[there], *going]}
    other = dict(zip((*going, *coming), (*coming, *going), strict=True))
    return {table: [other.get(one, one) for one in groups[table]] for table in (here, there)}


class Quota:
    """Each mark's count should lie between 0 and `most`. It begins at `start`, which may be negative."""

    # Roughly the work of weighing an exchange. The search is limited by these, never by the clock.
    steps = 4

    def __init__(self, plan: list[Groups], marks: Marker, start: Mapping[Mark, int], most: int) -> None:
        self.plan, self.marks, self.most = plan, marks, most
        self.counts = defaultdict(int, start)
        # A shortfall is a fault until the plan makes it up. What the past has overdrawn can't be mended.
        self.faults = sum(count * (count - 1) // 2 for count in start.values() if count < 0)
        for round_, groups in enumerate(plan):
            for number, table in enumerate(groups):
                self.count(round_, number, table, 1)

    def _price(self, count: int) -> int:
        """The cost of one more mark. The further outside the quota, the more a step matters."""
        return count if count < 0 else count - self.most + 1 if count >= self.most else 0

    def change(self, exchange: Exchange) -> int:
        """What the exchange would add to the faults."""
        round_, steps, change = exchange[0], dict[Mark, int](), 0
        for number, table in exchanged(self.plan, exchange).items():
            for mark in self.marks(round_, number, self.plan[round_][number]):
                steps[mark] = steps.get(mark, 0) - 1
            for mark in self.marks(round_, number, table):
                steps[mark] = steps.get(mark, 0) + 1
        # A round holds no mark twice, so a step is 1 at most.
        for mark, step in steps.items():
            if step:
                change += step * self._price(self.counts[mark] - (step < 0))
        return change

    def count(self, round_: int, number: int, table: list[int], step: int) -> None:
        """Count a table in (1) or out (-1)."""
        for mark in self.marks(round_, number, table):
            self.faults += step * self._price(self.counts[mark] - (step < 0))
            self.counts[mark] += step

    def blamed(self, round_: int, number: int, widely: bool) -> list[int]:
        """Who at a table has too much of something or, `widely`, has some to spare."""
        allowed = 0 if widely else self.most
        marks = self.marks(round_, number, self.plan[round_][number])
        return [player for mark in marks if self.counts[mark] > allowed for player in mark[1:]]


class Meetings:
    """Each further meeting of a pair costs more, steeply so beyond their share. Even shares are no fault."""

    steps = 1

    def __init__(self, night: Request, plan: list[Groups]) -> None:
        self.plan, self.bench = plan, night.bench
        self.met = [[0] * len(night.players) for _ in night.players]
        past = night.past_pairs(slice(None))
        for (one, other), count in past.items():
            self.met[one][other] = self.met[other][one] = count
        pairs = len(night.players) * (len(night.players) - 1) // 2
        total = past.total() + night.rounds * sum(size * (size - 1) // 2 for size in night.sizes)
        self.each, more = divmod(total, pairs)
        self.most = self.each + (more > 0)
        # Of one more meeting, by the number so far.
        self.price = [
            met + STEEPER * (max(0, met - self.most) - max(0, self.each - 1 - met))
            for met in range(len(night.played) + night.rounds + 1)
        ]
        self.faults = sum(sum(self.price[:count]) for count in past.values())
        self.faults -= pairs * sum(self.price[: self.each]) + more * self.price[self.each]
        for round_, groups in enumerate(plan):
            for number, table in enumerate(groups):
                self.count(round_, number, table, 1)

    def change(self, exchange: Exchange) -> int:
        round_, here, going, there, coming = exchange
        if here == there:
            return 0
        change, met, price, groups = 0, self.met, self.price, self.plan[round_]
        for number, leaving, joining in ((here, going, coming), (there, coming, going)):
            if number != self.bench:
                for mate in groups[number]:
                    if mate not in leaving:
                        with_mate = met[mate]
                        for one in leaving:
                            change -= price[with_mate[one] - 1]
                        for one in joining:
                            change += price[with_mate[one]]
        return change

    def count(self, round_: int, number: int, table: list[int], step: int) -> None:
        if number != self.bench:
            for one, other in combinations(table, 2):
                before = self.met[one][other]
                self.faults += step * self.price[before - (step < 0)]
                self.met[one][other] = self.met[other][one] = before + step

    def blamed(self, round_: int, number: int, widely: bool) -> list[int]:
        allowed, met = self.each if widely else self.most, self.met
        pairs = combinations(self.plan[round_][number] if number != self.bench else (), 2)
        return [player for pair in pairs if met[pair[0]][pair[1]] > allowed for player in pair]


Aim = Quota | Meetings


def _laps(past: Mapping[tuple[int, ...], int], length: int, more: int) -> dict[Mark, int]:
    """A rota runs in laps of `length` turns, with everyone once in each. These are the turns already had."""
    done = sum(past.values())
    laps = range(done // length, (done + more) // length + 1)
    return {(lap, *who): count - lap for lap in laps for who, count in past.items() if count > lap}


def partners(night: Request, plan: list[Groups]) -> Quota:
    past = night.past_pairs(*SIDES)
    done, pairs = past.total(), len(night.players) * (len(night.players) - 1) // 2

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number == night.bench:
            return ()
        turn = done + 2 * (round_ * night.bench + number)
        north, east, south, west = table
        return (
            (turn // pairs, north, south) if north < south else (turn // pairs, south, north),
            ((turn + 1) // pairs, east, west) if east < west else ((turn + 1) // pairs, west, east),
        )

    return Quota(plan, marks, _laps(past, pairs, 2 * night.bench * night.rounds), 1)


def byes(night: Request, plan: list[Groups]) -> Quota:
    past = night.past_turns(lambda round_: round_.byes)
    done, length = sum(past), len(past)

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number != night.bench:
            return ()
        return [(turn // length, player) for turn, player in enumerate(table, done + round_ * night.byes)]

    turns: dict[Mark, int] = {(player,): count for player, count in enumerate(past)}
    return Quota(plan, marks, _laps(turns, length, night.byes * night.rounds), 1)


def smaller_tables(night: Request, plan: list[Groups]) -> Quota:
    past = night.past_turns(lambda round_: round_.at_smaller_tables)
    largest = night.sizes[0]
    each, more = divmod(sum(past) + night.rounds * sum(s for s in night.sizes if s < largest), len(past))

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(0, player) for player in table] if number != night.bench and len(table) < largest else ()

    return Quota(plan, marks, {(0, player): count - each for player, count in enumerate(past)}, int(more > 0))


def sides(night: Request, plan: list[Groups]) -> Quota:
    """Partners can only change seats with each other, so even seats need even turns on each side."""
    past = Counter(
        (seat % 2, one) for table in night.past for seat, one in enumerate(table) if one is not None
    )
    start: dict[Mark, int] = {}
    for player in night.players:
        turns = past[0, player] + past[1, player] + night.rounds * sum(night.sizes) // len(night.players)
        start |= {(side, player): past[side, player] - turns // 4 * 2 for side in (0, 1)}

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(seat % 2, player) for seat, player in enumerate(table)] if number != night.bench else ()

    return Quota(plan, marks, start, 2)


def moves(night: Request, plan: list[Groups]) -> Quota:
    """Being away from the table, or the bye, that the old plan gave."""
    homes = [dict[int, int]() for _ in plan]
    for home, tables in zip(homes, night.planned, strict=False):
        home |= {player: night.bench for player in night.players if player not in night.unplanned}
        for number, table in enumerate(tables):
            home |= dict.fromkeys(table, number if number < night.bench else -1)

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(round_, player) for player in table if homes[round_].get(player, number) != number]

    return Quota(plan, marks, {}, 0)


def changed_sides(night: Request, plan: list[Groups]) -> Quota:
    """Being at the planned table, but on the other side."""
    seats = [[night.planned_seats(at, number) for number in range(night.bench)] for at in range(night.rounds)]

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number == night.bench:
            return ()
        wished = seats[round_][number]
        return [(round_, one) for seat, one in enumerate(table) if (wished.get(one, seat) - seat) % 2]

    return Quota(plan, marks, {}, 0)
