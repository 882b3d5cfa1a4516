"""The order at each table, so that everyone has each seat equally often.

This is an equitable edge colouring of the graph of players and tables, one seat at a time. Each table gives
the seat to one player, and it is passed along chains of tables until everyone has their share of it.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from cardprint.night.seating.room import Groups, Request

# A player over some of their rounds: the player, and the number of the spell.
Spell = tuple[int, int]


def take_seats(night: Request, plan: list[Groups]) -> None:
    # The seats whose players may change places. Each pass settles the last of them.
    passes = [[0, 2], [1, 3]] if night.partners else [[*range(k)] for k in range(night.sizes[0], 1, -1)]
    for seats in passes:
        _settle(night, plan, seats)


def _settle(night: Request, plan: list[Groups], seats: list[int]) -> None:
    seat = seats[-1]
    past = [table for table in night.past if len(table) > seat]
    turns = Counter((table[each], 0) for table in past for each in seats)
    had = Counter((table[seat], 0) for table in past)
    # A share in every few rounds keeps the seats even however early the night ends. A new plan can afford it.
    length = len(night.played) + night.rounds if night.played or night.planned else len(seats)
    spell = dict.fromkeys(night.players, 0)
    tables, candidates = [], []
    for round_, groups in enumerate(plan):
        for number, table in enumerate(groups[: night.bench]):
            if len(table) > seat:
                wishes = night.planned_seats(round_, number)
                # First whoever was to sit here, and last those whose own seat is still to be had.
                ranked = sorted(
                    (wishes.get(one) != seat, wishes.get(one, seat) in seats[:-1], -each, one)
                    for each, one in enumerate(table)
                    if each in seats
                )
                tables.append(table)
                candidates.append([(one, spell[one]) for *_, one in ranked])
                for one, _ in candidates[-1]:
                    turns[one, spell[one]] += 1
                    spell[one] += turns[one, spell[one]] == length
    spells = dict.fromkeys(one for table in candidates for one in table)
    least = {one: turns[one] // len(seats) - had[one] for one in spells}
    most = {one: -(-turns[one] // len(seats)) - had[one] for one in spells}
    for table, (player, _) in zip(tables, _shared(candidates, least, most), strict=True):
        table[table.index(player)], table[seat] = table[seat], player


def _shared(
    candidates: Sequence[Sequence[Spell]], least: Mapping[Spell, int], most: Mapping[Spell, int]
) -> list[Spell]:
    """One of each table's candidates, the first if possible, so that all get between their least and most."""
    chosen = [table[0] for table in candidates]
    held: dict[Spell, list[int]] = {one: [] for one in least}
    for table, one in enumerate(chosen):
        held[one].append(table)

    def passed(givers: Iterable[Spell], wants: Callable[[Spell], bool]) -> bool:
        """Pass the seat along a shortest chain of tables, from a giver to someone who wants it."""
        reached: dict[Spell, int | None] = dict.fromkeys(givers)
        queue = deque(reached)
        while queue and not wants(queue[0]):
            for table in held[queue.popleft()]:
                for one in candidates[table]:
                    if one not in reached:
                        reached[one] = table
                        queue.append(one)
        if not queue:
            return False
        taker = queue[0]
        while (link := reached[taker]) is not None:
            held[taker].append(link)
            chosen[link], taker = taker, chosen[link]
            held[taker].remove(link)
        return True

    for giver in held:
        while len(held[giver]) > most[giver] and passed([giver], lambda one: len(held[one]) < most[one]):
            pass
    while passed(
        (one for one in held if len(held[one]) > least[one]), lambda one: len(held[one]) < least[one]
    ):
        pass
    return chosen
