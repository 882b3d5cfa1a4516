from collections import Counter
from itertools import combinations

import pytest

from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError
from cardprint.night.seating import planner
from cardprint.night.seating.designs import RESOLVABLE, WHIST, developed, transversal
from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Played, Room, Spread, fairness

HEARTS = Room(range(3, 6), 4, partners=False)
PEANUTS = Room(range(2, 25), 4, partners=False)
PARTNERS = Room(range(4, 5), 4, partners=True)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    """The promises must hold with less searching than a real night gets."""
    monkeypatch.setattr(planner, "MOST_PATIENCE", 8_000)


def people(count):
    return [f"Name{number}" for number in range(count)]


def seated(count, rounds, room, **options):
    return seat(people(count), rounds, room, Stream("test", count), **options)


def as_played(plan, names):
    return [Played(tables, tuple(name for name in names if name not in table_of(tables))) for tables in plan]


def table_of(tables):
    return {name: number for number, table in enumerate(tables, 1) for name in table}


def pairs(plan, part=slice(None)):
    return Counter(
        pair for tables in plan for table in tables for pair in combinations(sorted(table[part]), 2)
    )


def partnerings(plan):
    return pairs(plan, slice(0, 4, 2)) + pairs(plan, slice(1, 4, 2))


def gap(turns, names):
    counts = Counter(turns)
    return max(counts[name] for name in names) - min(counts[name] for name in names)


def byes(plan, names):
    return [name for tables in plan for name in names if name not in table_of(tables)]


def smaller(plan):
    return [
        name for tables in plan for table in tables if len(table) < max(map(len, tables)) for name in table
    ]


def in_seat(plan, position):
    return [table[position] for tables in plan for table in tables if len(table) > position]


def moved(old, new, names):
    return [
        sum(table_of(a).get(name) != table_of(b).get(name) for name in names)
        for a, b in zip(old, new, strict=True)
    ]


def check_tables(plan, names, room):
    for tables in plan:
        everyone = [name for table in tables for name in table]
        assert len(everyone) == len(set(everyone)) == len(names) - room.partners * (len(names) % 4)
        assert set(everyone) <= set(names) and all(len(table) in room.legal for table in tables)


def check_partners(plan, names):
    had = {name: Counter() for name in names}
    for tables in plan:
        for table in tables:
            for name, partner in zip(table, table[2:] + table[:2], strict=True):
                assert had[name][partner] == min(had[name][other] for other in names if other != name)
                had[name][partner] += 1


def test_tables_are_of_four_as_far_as_possible():
    assert [HEARTS.sizes(players) for players in (3, 5, 6, 9, 14)] == [
        [3],
        [5],
        [3, 3],
        [3, 3, 3],
        [4, 4, 3, 3],
    ]
    assert [PEANUTS.sizes(players) for players in (2, 5, 6)] == [[2], [5], [3, 3]]
    assert PARTNERS.sizes(11) == [4, 4]


def nights():
    stream = Stream("nights")
    yield from (
        (PARTNERS, *size) for size in ((6, 15), (7, 12), (9, 12), (10, 12), (11, 14), (13, 13), (60, 12))
    )
    yield from ((HEARTS, *size) for size in ((3, 1), (5, 7), (10, 5), (199, 6)))
    yield PEANUTS, 2, 3
    for room in (HEARTS, PARTNERS) * 3:
        yield room, 5 + stream.below(36), 1 + stream.below(stream.pick([8, 30]))


@pytest.mark.parametrize(("room", "count", "rounds"), list(nights()))
def test_turns_differ_by_one_at_most(room, count, rounds):
    names, plan = people(count), seated(count, rounds, room)
    assert len(plan) == rounds
    check_tables(plan, names, room)
    assert all(gap(byes(plan[:played], names), names) <= 1 for played in range(1, rounds + 1))
    assert gap(smaller(plan), names) <= 1
    assert all(gap(in_seat(plan, position), names) <= 1 for position in range(5))
    if room.partners:
        check_partners(plan, names)


@pytest.mark.parametrize("count", [5, 8, 9, 12, 13, 16, 17, 20, 21])
def test_a_full_night_with_partners_is_a_whist_tournament(count):
    names, plan = people(count), seated(count, count - 1 + count % 2, PARTNERS)
    every_pair = list(combinations(sorted(names), 2))
    assert partnerings(plan) == dict.fromkeys(every_pair, 1)
    assert pairs(plan) == dict.fromkeys(every_pair, 3)
    assert all(gap(in_seat(plan, position), names) <= 1 for position in range(4))


def test_every_design_is_what_it_claims():
    for starters, meetings in ((WHIST, 3), (RESOLVABLE, 1)):
        for moduli, starter in starters.items():
            design = developed(moduli, starter, partners=starters is WHIST)
            every_pair = list(combinations(sorted({one for tables in design for one in table_of(tables)}), 2))
            assert pairs(design) == dict.fromkeys(every_pair, meetings)
            assert starters is RESOLVABLE or partnerings(design) == dict.fromkeys(every_pair, 1)
    for tables in (4, 5, 8, 9, 16, 20, 27, 32, 36):
        design = transversal(tables)
        assert len(design) == tables and set(pairs(design).values()) == {1}
        assert all(len(table_of(round_)) == 4 * tables for round_ in design)


@pytest.mark.parametrize(
    ("count", "rounds", "most"),
    [
        (9, 4, 1),
        (15, 5, 1),
        (16, 5, 1),
        (20, 5, 1),
        (28, 9, 1),
        (32, 8, 1),
        (200, 12, 1),
        (10, 5, 2),
        (12, 3, 2),
        (16, 10, 2),
    ],
)
def test_meetings_are_spread(count, rounds, most):
    assert max(pairs(seated(count, rounds, HEARTS)).values()) == most


def test_short_nights_are_seated_whatever_the_seed():
    for number in range(4):
        check_tables(seat(people(10), 2, HEARTS, Stream("short", number)), people(10), HEARTS)


def test_the_stream_decides_the_seating():
    one, same, other = (seat(people(10), 2, HEARTS, Stream(seed)) for seed in "aab")
    assert one == same != other


@pytest.mark.parametrize(("room", "count"), [(HEARTS, 14), (HEARTS, 16), (PARTNERS, 10)])
def test_players_can_be_kept_at_a_table(room, count):
    names, stay = people(count), {"Name0": 2, "Name1": 2, "Name2": 1}
    plan = seated(count, 5, room, stay=stay)
    check_tables(plan, names, room)
    assert all(table_of(tables).get(name, table) == table for tables in plan for name, table in stay.items())
    assert gap(byes(plan, names), names) <= 1 and gap(smaller(plan), names) <= 1
    assert not room.partners or max(partnerings(plan).values()) == 1


@pytest.mark.parametrize(
    ("count", "stay", "message"),
    [
        (2, {}, "at least 3 players, not 2"),
        (8, {"Name0": 3}, "8 players use tables 1 to 2"),
        (8, dict.fromkeys(people(5), 1), "5 players are kept at table 1, which seats 4"),
        (10, {name: 1 + at // 4 for at, name in enumerate(people(8))}, "which seats 3"),
    ],
)
def test_an_impossible_night_is_refused(count, stay, message):
    with pytest.raises(CardprintError, match=message):
        seated(count, 3, HEARTS, stay=stay)


def reseated(room, before, after, rounds, done):
    plan = seat(before, rounds, room, Stream("before"))
    played = as_played(plan[:done], before)
    return plan, seat(after, rounds - done, room, Stream("after"), played=played, planned=plan[done:])


@pytest.mark.parametrize("room", [HEARTS, PARTNERS])
@pytest.mark.parametrize(("before", "after"), [(16, 17), (13, 12)])
def test_one_name_more_or_less_moves_a_handful(room, before, after):
    plan, rest = reseated(room, people(before), people(after), 5, 2)
    stayed, night = people(min(before, after)), plan[:2] + rest
    check_tables(rest, people(after), room)
    assert max(moved(plan[2:], rest, stayed)) <= 5
    assert set(people(after)[before:]) <= set(table_of(rest[0]))
    assert gap(byes(night, stayed), stayed) <= 1
    assert not room.partners or max(partnerings(night).values()) == 1


@pytest.mark.parametrize("room", [HEARTS, PARTNERS])
@pytest.mark.parametrize(("rounds", "done"), [(1, 0), (4, 0), (4, 3)])
def test_the_same_names_or_a_stand_in_move_nobody(room, rounds, done):
    names = people(10)
    plan, rest = reseated(room, names, names[::-1], rounds, done)
    assert rest == plan[done:]
    leaver = plan[-1][0][0]
    _, rest = reseated(room, names, [*(name for name in names if name != leaver), "Zoe"], rounds, done)
    assert str(rest) == str(plan[done:]).replace(leaver, "Zoe")


def test_a_late_arrival_owes_no_byes():
    names = [*people(14), "Zoe"]
    _, rest = reseated(PARTNERS, names[:-1], names, 12, 7)
    assert "Zoe" in table_of(rest[0]) and Counter(byes(rest, names)) == dict.fromkeys(names, 1)


def test_rounds_can_be_added_to_a_plan():
    plan = seated(12, 3, PARTNERS)
    rest = seated(12, 4, PARTNERS, played=as_played(plan[:1], people(12)), planned=plan[1:])
    assert moved(plan[1:], rest[:2], people(12)) == [0, 0]
    check_partners(plan[:1] + rest, people(12))


def test_fairness_counts_what_happened():
    rounds = [Played((tuple("ABCD"),), ("E",)), Played((tuple("AECB"),), ("D",))]
    counted = fairness(rounds, PARTNERS)
    assert counted.everyone_stayed
    assert (counted.meetings, counted.oppositions) == (Spread(0, 2, 3), Spread(0, 2, 2))
    assert (counted.partnerings, counted.byes) == (Spread(0, 2, 1), Spread(0, 1, 2))
    assert counted.seats[:2] == (Spread(0, 2, 1), Spread(0, 1, 2))


def test_a_late_arrival_lowers_no_least():
    rounds = [Played((tuple("ABC"),)), Played((tuple("ABCD"), tuple("EFG")))]
    counted = fairness(rounds, HEARTS)
    assert not counted.everyone_stayed
    assert (counted.meetings, counted.smaller_tables) == (Spread(2, 2, 3), Spread(0, 1, 3))
