"""A local search that exchanges players within a round, to mend some aims without harming others."""

from collections.abc import Iterator, Sequence

from cardprint.core.chance import Stream
from cardprint.night.seating.aims import Aim, Exchange, exchanged
from cardprint.night.seating.room import Groups, Request

# An exchange that adds a fault is taken once in so many times, to get out of a dead end.
RELUCTANCE = 12
# However it goes on gaining, a search ends after so many times its patience.
LONGEST = 5

# By round and table number.
Tables = dict[tuple[int, int], list[int]]


class Search:
    def __init__(self, night: Request, plan: list[Groups], aims: Sequence[Aim], stream: Stream) -> None:
        self.night, self.plan, self.aims, self.stream = night, plan, aims, stream
        self.places = [
            (round_, number) for round_, groups in enumerate(plan) for number in range(len(groups))
        ]
        self.steps = 0

    def mend(
        self, aims: Sequence[Aim], kept: Sequence[Aim], patience: int, sparing: Sequence[Aim] = ()
    ) -> None:
        """Keep the best plan found for `aims`, the gravest first, after `patience` steps with no gain.

        No aim that is `kept` gets worse. Of equally good exchanges, the best for `sparing` is taken.
        """
        fewest = [aim.faults for aim in aims]
        # The tables that have changed since the best plan, as they were.
        best: Tables = {}
        last: dict[int, set[int]] = {}
        limit, end = self.steps + patience, self.steps + LONGEST * patience
        troubled = self._troubled(aims)
        while any(fewest) and self.steps < limit and (trouble := next(troubled, None)):
            round_ = trouble[0]
            if exchange := self._chosen(self._exchanges(*trouble), aims, kept, sparing, last.get(round_)):
                last[round_] = {*exchange[2], *exchange[4]}
                tables = {(round_, at): table for at, table in exchanged(self.plan, exchange).items()}
                for place, table in self._put(tables).items():
                    best.setdefault(place, table)
                if (faults := [aim.faults for aim in aims]) < fewest:
                    fewest, best, limit = faults, {}, min(end, self.steps + patience)
        self._put(best)

    def turn_tables(self, sides: Aim, patience: int) -> None:
        """Mend the sides by giving tables a quarter turn, which changes nobody's partner or opponents."""
        limit = self.steps + patience
        troubled = self._troubled([sides])
        while sides.faults and self.steps < limit and (trouble := next(troubled, None)):
            round_, number, _ = trouble
            table = self.plan[round_][number]
            self.steps += sides.steps
            if sides.change((round_, number, table[::2], number, table[1::2])) <= self._tolerated():
                self._put({(round_, number): [*table[1:], table[0]]})

    def _tolerated(self) -> int:
        """How many faults the next exchange may add."""
        faults = 0
        while not self.stream.below(RELUCTANCE):
            faults += 1
        return faults

    def _put(self, tables: Tables) -> Tables:
        """Gives the tables replaced. All are counted out first, so that nobody is ever at two at once."""
        old = {(round_, number): self.plan[round_][number] for round_, number in tables}
        for step, counted in ((-1, old), (1, tables)):
            for (round_, number), table in counted.items():
                self.plan[round_][number] = table
                for aim in self.aims:
                    aim.count(round_, number, table, step)
        self.steps += len(tables) * sum(aim.steps for aim in self.aims)
        return old

    def _troubled(self, aims: Sequence[Aim]) -> Iterator[tuple[int, int, int]]:
        """Round, table and player, sweep after sweep, for as long as anyone is to blame."""
        widely = False
        places = self.stream.shuffled(self.places)
        while True:
            found = False
            for round_, number in places:
                self.steps += 1
                if blamed := [one for aim in aims for one in aim.blamed(round_, number, widely)]:
                    found = True
                    yield round_, number, self.stream.pick(blamed)
            if widely and not found:
                return
            widely = not found

    def _exchanges(self, round_: int, here: int, player: int) -> Iterator[Exchange]:
        groups, bench = self.plan[round_], self.night.bench
        table, first = groups[here], self.stream.below(len(groups))
        as_pair = self.night.partners and here != bench
        pair = (player, table[table.index(player) - 2]) if as_pair else ()
        for there in (*range(first, len(groups)), *range(first)):
            others = groups[there]
            if there != here or self.night.partners:
                turn = self.stream.below(len(others) or 1)
                for other in others[turn:] + others[:turn]:
                    if there != here or (other != player and other not in pair):
                        yield round_, here, (player,), there, (other,)
            if as_pair and there != bench:
                for side in (others[::2], others[1::2]):
                    if player not in side:
                        yield round_, here, pair, there, side
            elif bench not in (here, there) and len(table) == len(others) + 1:
                yield round_, here, (player,), there, ()
                if self.night.stay or self.night.planned:
                    yield from ((round_, here, (one,), there, ()) for one in table if one != player)
            elif bench not in (here, there) and len(table) + 1 == len(others) and self.night.planned:
                yield from ((round_, there, (one,), here, ()) for one in others)

    def _chosen(
        self,
        exchanges: Iterator[Exchange],
        aims: Sequence[Aim],
        kept: Sequence[Aim],
        sparing: Sequence[Aim],
        undoing: set[int] | None,
    ) -> Exchange | None:
        """The first exchange that gains, or else the least harmful."""
        tolerated = self._tolerated()
        steps = sum(aim.steps for aim in aims)
        weighed = []
        for exchange in exchanges:
            self.steps += steps
            change = 0
            for aim in aims:
                change += aim.change(exchange)
            if change < 0 and not sparing:
                if self._allowed(exchange, kept):
                    return exchange
            elif change <= tolerated and (change < 0 or {*exchange[2], *exchange[4]} != undoing):
                self.steps += sum(aim.steps for aim in sparing)
                weighed.append((change, [aim.change(exchange) for aim in sparing], exchange))
        weighed.sort(key=lambda entry: entry[:2])
        return next((exchange for *_, exchange in weighed if self._allowed(exchange, kept)), None)

    def _allowed(self, exchange: Exchange, kept: Sequence[Aim]) -> bool:
        round_, here, going, there, coming = exchange
        night = self.night
        for players, number in ((going, there), (coming, here)):
            for player in players:
                if number != night.bench and night.stay.get(player, number) != number:
                    return False
                if number == night.bench and round_ == 0 and here != there and player in night.arrivals:
                    return False
        for aim in kept:
            self.steps += aim.steps
            if aim.change(exchange) > 0:
                return False
        return True
