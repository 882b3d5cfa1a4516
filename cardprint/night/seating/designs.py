"""Known designs, as drafts. Spare players are left out of them, and the search mends the rest."""

from collections.abc import Iterator
from itertools import product
from math import prod

from cardprint.night.seating.room import Groups, Request

# First rounds from which whole designs follow, found by computer search. The tests check every one.
# A key gives the moduli of a group, and its elements are players, numbered with the last modulus as units.
# Adding an element to everyone gives another round. A player numbered beyond the group stays put.
Starters = dict[tuple[int, ...], str]

# Whist tournaments: every pair are partners once and opponents twice. A missing player 0 has the bye.
WHIST: Starters = {
    (3,): "1 0 2 3",
    (5,): "2 1 3 4",
    (7,): "1 3 2 5, 7 4 6 0",
    (3, 3): "3 1 6 2, 5 8 7 4",
    (11,): "7 3 5 2, 8 11 0 1, 4 6 9 10",
    (13,): "4 8 1 2, 5 9 7 10, 11 3 6 12",
    (15,): "9 8 6 2, 0 5 15 10, 12 4 1 3, 14 11 7 13",
    (17,): "2 9 5 13, 1 3 8 11, 14 16 15 10, 7 6 12 4",
    (19,): "17 14 8 16, 6 1 7 4, 3 15 11 10, 19 0 2 12, 5 13 18 9",
    (21,): "19 5 18 20, 14 12 9 4, 6 7 16 10, 13 3 17 1, 2 15 11 8",
    (23,): "17 23 20 9, 10 4 1 3, 19 6 14 18, 22 15 12 13, 0 11 7 5, 2 8 21 16",
    (25,): "16 7 5 10, 13 21 19 12, 3 22 11 15, 4 24 17 14, 18 9 20 8, 2 1 23 6",
    (27,): "1 9 23 25, 24 8 17 21, 3 22 13 7, 11 10 5 6, 26 16 27 19, 12 18 20 0, 4 15 2 14",
    (29,): "22 23 10 26, 21 13 8 27, 24 17 20 6, 7 25 15 16, 18 3 11 9, 5 1 4 28, 12 14 2 19",
    (31,): "15 16 5 0, 6 30 23 10, 20 25 27 28, 21 1 22 24, 9 26 7 13, 19 11 14 2, 3 18 31 12, 4 29 8 17",
}

# Resolvable designs: every pair meets exactly once.
RESOLVABLE: Starters = {
    (8,): "8 0 4, 1 2 7, 5 6 3",
    (15,): "15 0 5 10, 1 2 8 4, 6 7 13 9, 11 12 3 14",
    (3, 3, 3): "27 0 9 18, 1 2 3 15, 10 11 12 24, 19 20 21 6, 4 14 25 17, 13 23 7 26, 22 5 16 8",
    (39,): (
        "39 0 13 26, 1 5 8 25, 14 18 21 38, 27 31 34 12, 2 3 36 11, 15 16 10 24, 28 29 23 37, "
        "4 6 33 22, 17 19 7 35, 30 32 20 9"
    ),
    (51,): (
        "51 0 17 34, 1 2 4 13, 18 19 21 30, 35 36 38 47, 3 9 28 33, 20 26 45 50, 37 43 11 16, "
        "5 40 25 12, 22 6 42 29, 39 23 8 46, 7 44 48 15, 24 10 14 32, 41 27 31 49"
    ),
}
TABLE = 4
# With this many players for each round, the search needs no help to keep everyone apart.
ROOMY = 6


def designs(night: Request) -> Iterator[list[Groups]]:
    """The designs that fit the night, the likeliest first."""
    players = len(night.players)
    if players > ROOMY * night.rounds:
        return
    resolvable, whist = _from_starters(RESOLVABLE, night), _from_starters(WHIST, night)
    # A design serves if the night is not much longer, or in a whist tournament much shorter.
    whist = [design for design in whist if 2 * night.rounds >= len(design)]
    yield from (*whist, *resolvable) if night.partners else (*resolvable, *whist)
    if night.sizes[0] == TABLE and not (resolvable or night.byes) and night.rounds <= night.bench + 2:
        yield from filter(None, [transversal(night.bench)])


def _from_starters(starters: Starters, night: Request) -> list[list[Groups]]:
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
