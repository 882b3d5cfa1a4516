"""The order at each table, so that everyone has each seat equally often.

This is an equitable edge colouring of the graph of players and tables, one seat at a time. Each table gives
the seat to one player, and it is passed along chains of tables until everyone has their share of it.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence

from cardprint.club.seating.night import Night
from cardprint.club.seating.room import Groups


def take_seats(night: Night, plan: list[Groups]) -> None:
    wishes = {
        (round_, number, player): seat
        for round_, tables in enumerate(night.planned)
        for number, table in enumerate(tables)
        for seat, player in enumerate(table)
    }
    tables = [
        (round_, number, groups[number])
        for round_, groups in enumerate(plan)
        for number in range(night.bench)
    ]
    # The seats whose players may change places, with the one to be settled last in the list.
    choices = [[0, 2], [1, 3]] if night.partners else [[*range(k)] for k in range(night.sizes[0], 1, -1)]
    for seats in choices:
        seat = seats[-1]
        having = [entry for entry in tables if len(entry[2]) > seat]
        past = [table for table in night.past if len(table) > seat]
        turns = Counter(table[each] for table in past for each in seats)
        turns.update(table[each] for *_, table in having for each in seats)
        had = Counter(table[seat] for table in past)
        candidates = [
            sorted(
                (table[each] for each in seats),
                key=lambda one: -wishes.get((round_, number, one), seat - 0.5),
            )
            for round_, number, table in having
        ]
        least = {player: turns[player] // len(seats) - had[player] for player in night.players}
        most = {player: -(-turns[player] // len(seats)) - had[player] for player in night.players}
        for (*_, table), player in zip(having, _shared(candidates, least, most), strict=True):
            table[table.index(player)], table[seat] = table[seat], player


def _shared(
    candidates: Sequence[Sequence[int]], least: Mapping[int, int], most: Mapping[int, int]
) -> list[int]:
    """One of each table's candidates, the first if possible, so that all get between their least and most."""
    chosen = [table[0] for table in candidates]
    held: dict[int, list[int]] = defaultdict(list)
    for table, player in enumerate(chosen):
        held[player].append(table)

    def passed(spare: Callable[[int], bool], short: Callable[[int], bool]) -> bool:
        """Pass the seat along a shortest chain from a player with one to spare to one who is short."""
        reached: dict[int, int | None] = {player: None for player in least if spare(player)}
        queue = deque(reached)
        while queue and not short(queue[0]):
            for table in held[queue.popleft()]:
                for player in candidates[table]:
                    if player not in reached:
                        reached[player] = table
                        queue.append(player)
        if not queue:
            return False
        taker = queue[0]
        while (link := reached[taker]) is not None:
            held[taker].append(link)
            chosen[link], taker = taker, chosen[link]
            held[taker].remove(link)
        return True

    for upper, lower in ((most, least), (most, most), (least, least)):
        while passed(lambda one: len(held[one]) > upper[one], lambda one: len(held[one]) < lower[one]):  # noqa: B023
            pass
    return chosen
