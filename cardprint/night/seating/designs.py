"""Known designs, as drafts. Spare players are left out of them, and the search mends the rest."""

from collections.abc import Iterator
from itertools import product
from math import prod

from cardprint.night.seating.night import Night
from cardprint.night.seating.room import Groups
from cardprint.night.seating.starters import RESOLVABLE, WHIST, Starters

TABLE = 4
# With this many players for each round, the search needs no help to keep everyone apart.
ROOMY = 6


def designs(night: Night) -> Iterator[list[Groups]]:
    """Those that fit the night, the likeliest first."""
    players = len(night.players)
    if players > ROOMY * night.rounds:
        return
    resolvable, whist = _from_starters(RESOLVABLE, night), _from_starters(WHIST, night)
    # A design serves if the night is not much longer, or in a whist tournament much shorter.
    whist = [design for design in whist if 2 * night.rounds >= len(design)]
    yield from (*whist, *resolvable) if night.partners else (*resolvable, *whist)
    if night.sizes[0] == TABLE and not (resolvable or night.byes) and night.rounds <= night.bench + 2:
        yield from filter(None, [transversal(night.bench)])


def _from_starters(starters: Starters, night: Night) -> list[list[Groups]]:
    found = []
    for moduli, starter in starters.items():
        first = [table.split() for table in starter.split(",")]
        byes = max(0, prod(moduli) - sum(map(len, first)))
        if (len(first), len(first[0]), byes) == (night.bench, night.sizes[0], night.byes):
            found.append(developed(moduli, starter, partners=starters is WHIST))
    return found


def developed(moduli: tuple[int, ...], starter: str, *, partners: bool) -> list[Groups]:
    """The different rounds that come of adding each element of the group to the first round."""
    elements = list(product(*map(range, moduli)))
    number = {element: index for index, element in enumerate(elements)}
    first = [[int(player) for player in table.split()] for table in starter.split(",")]
    rounds: dict[frozenset[frozenset[int]], Groups] = {}
    for step in elements:
        moved = [number[_sum(element, step, moduli)] for element in elements] + [len(elements)]
        tables = [[moved[player] for player in table] for table in first]
        sides = (table[side::2] for table in tables for side in (0, 1))
        rounds.setdefault(frozenset(map(frozenset, sides if partners else tables)), tables)
    return list(rounds.values())


def transversal(tables: int) -> list[Groups]:
    """As many rounds as tables of four, with no pair meeting twice. None if 2 or 3 divides `tables` once.

    Tables are elements of a ring. In round r, four queues of players have moved on by 0, r, xr and (x + 1)r.
    No two meet again because x, x - 1 and x + 1 all have inverses. That holds for x = 2 modulo a number prime
    to 6, and for a root of x^k = x + 1 among polynomials modulo 2 or 3.
    """
    twos, threes = (max(k for k in range(tables.bit_length()) if tables % prime**k == 0) for prime in (2, 3))
    if 1 in (twos, threes):
        return []
    moduli = (*[2] * twos, *[3] * threes)
    moduli += (tables // prod(moduli),)
    elements = list(product(*map(range, moduli)))
    number = {element: index for index, element in enumerate(elements)}

    def steps(step: tuple[int, ...]) -> list[tuple[int, ...]]:
        times_x = (*_times_root(step[:twos]), *_times_root(step[twos:-1]), 2 * step[-1])
        return [elements[0], step, times_x, _sum(step, times_x, moduli)]

    return [
        [
            [queue * tables + number[_sum(table, step, moduli)] for queue, step in enumerate(moves)]
            for table in elements
        ]
        for moves in map(steps, elements)
    ]


def _times_root(polynomial: tuple[int, ...]) -> tuple[int, ...]:
    if not polynomial:
        return ()
    return (polynomial[-1], polynomial[0] + polynomial[-1], *polynomial[1:-1])


def _sum(one: tuple[int, ...], other: tuple[int, ...], moduli: tuple[int, ...]) -> tuple[int, ...]:
    return tuple((a + b) % modulus for a, b, modulus in zip(one, other, moduli, strict=True))
