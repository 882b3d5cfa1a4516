"""Points, places and repeats, from evenings made by hand."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem
from cardprint.games import game_named
from cardprint.kinds.table.scorecard import Entry
from cardprint.league.choices import League, halves
from cardprint.league.files import in_order
from cardprint.league.people import People
from cardprint.league.standings import Ranking, draw_up, each_once
from cardprint.night.night import digest
from cardprint.scores.scorebook import Evening, HalfFilled, Result, ScoreBook

MONDAY, TUESDAY = date(2027, 1, 4), date(2027, 1, 5)


def game(winners=None, teams=(), **totals):
    lowest = [name for name in totals if totals[name] == min(totals.values())]
    return Result("a game", totals, tuple(lowest if winners is None else winners), teams)


def by_hand(players, *hands, deals=()):
    entries = tuple(tuple(Entry((n,), (n,), n) for n in hand) for hand in hands)
    book = ScoreBook("file", "hearts", {}, tuple(players), entries, ())
    return Result("a game", book.totals, game(**book.totals).winners, (), book, deals)


def night(name, *results, byes=(), day=None, seated=False, **identity):
    results = tuple(replace(one, round=at * seated) for at, one in enumerate(results, 1))
    return Evening(name, results, tuple(byes), day, seated * len(results), path=Path(name), **identity)


def ranked(*filed, name="hearts", members=(), **choices):
    chosen, league = game_named(name), League(**choices)
    answers = {topic.partition(":")[2]: value for topic, value in map(halves, league.answer)}
    evenings, notices = each_once(chosen, in_order(filed), People(league, members), lambda _: answers)
    return draw_up(chosen, {}, evenings, league, notices)


def each_way(*filed, **choices):
    """The standings after each of the choices that the one question offers."""
    with pytest.raises(CardprintError) as refusal:
        ranked(*filed, **choices)
    (question,) = refusal.value.faults
    return [ranked(*filed, **choices, **{name: (value,)}) for _, (name, value) in question.choices]


def points(table):
    return {row.player: row.points for row in table.placings}


def kinds(table):
    return [notice.kind for notice in table.notices]


def test_tables_of_three_and_four_compare_and_ties_share():
    table = ranked(night("n", game(A=1, B=5, C=5, D=9), game(E=1, F=2, G=3), byes="H"))
    assert points(table) == {"A": 100, "E": 100, "B": 50, "C": 50, "F": 50, "H": 50, "D": 0, "G": 0}
    assert [row.place for row in table.placings] == [1, 1, 3, 3, 3, 3, 7, 7]
    assert [row.games for row in table.placings if row.player == "H"] == [0]


def test_thirds_add_up_exactly():
    games = [game(W=0, X=1, A=2, Y=3 + n) for n in range(3)]
    table = ranked(night("n", *games, game(B=0, Z=5)))
    assert points(table)["X"] == 200
    assert len({row.place for row in table.placings if row.player in "AB"}) == 1


def test_a_partner_is_no_opponent():
    result = game("AC", (("A", "C"), ("B", "D")), A=3, B=1, C=3, D=1)
    assert points(ranked(night("n", result), name="crazy-eights")) == {"A": 100, "C": 100, "B": 0, "D": 0}


def test_a_winner_from_in_the_hole_beats_everyone():
    table = ranked(night("n", game("C", A=60, B=10, C=-100)), name="peanuts")
    assert points(table) == {"C": 100, "A": 50, "B": 0}


def test_a_patience_that_nobody_won_is_not_unfinished():
    table = ranked(night("n", game("", A=0, B=0), game("A", A=1, B=0)), name="montana")
    assert (points(table), kinds(table)) == ({"A": 100, "B": 0}, [])


@pytest.mark.parametrize("by", ["places", "wins", "score", "average"])
def test_no_run_of_lost_patiences_is_worth_a_win(by):
    filed = night("n", game("A", A=1), *[game("", B=0)] * 3, game("C", B=0, C=1, D=0))
    earned = points(ranked(filed, name="montana", by=by))
    assert earned["A"] > earned["B"] == earned["D"] == 0


def test_an_average_leaves_out_byes_and_missed_games():
    filed = night("n", game(A=1, B=2, C=3), game(D=1, B=3, C=2), game(B=1, C=2, D=3), byes="A")
    assert points(ranked(filed, by="average")) == {"A": 100, "B": 50, "D": 50, "C": Fraction(100, 3)}
    assert points(ranked(filed, by="average", best=2)) == {"A": 100, "B": 75, "C": 50, "D": 50}


def test_best_takes_the_best_games_and_byes():
    filed = night("n", game(A=1, B=2, C=3), game(A=3, B=2, C=1), game(B=1, C=2, D=3), byes="A")
    assert points(ranked(filed, best=2)) == {"A": 150, "B": 150, "C": 150, "D": 0}
    assert points(ranked(filed, by="wins")) == {"A": 1, "B": 1, "C": 1, "D": 0}


def test_by_score_a_missed_game_is_the_worst_and_a_bye_the_average():
    filed = night("n", game(A=10, B=20, C=30), game(B=5, C=15, D=40), byes="D")
    assert [*points(ranked(filed, by="score")).items()] == [("B", 25), ("C", 45), ("A", 50), ("D", 60)]
    assert points(ranked(filed, by="score", best=1)) == {"B": 5, "A": 10, "C": 15, "D": 20}


@given(
    st.lists(st.lists(st.integers(-30, 90), min_size=3, max_size=3), min_size=2, max_size=5),
    st.sampled_from(["places", "wins", "score"]),
    st.sampled_from([None, 1, 3]),
    st.booleans(),
)
def test_nobody_gains_by_staying_at_home(totals, by, best, low):
    def merit(last):
        names = [*["ABC"] * (len(totals) - 1), last]
        games = (game(**dict(zip(*one, strict=True))) for one in zip(names, totals, strict=True))
        return Ranking(by, best, low).merits([Evening("n", tuple(games))])["A"]

    assert merit("ABC") >= merit("ZBC")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"name": "week 2"}, {"name": "week 10"}),
        ({"name": "night-scores"}, {"name": "night-2-scores"}),
        ({"name": "z", "day": MONDAY}, {"name": "a", "day": TUESDAY}),
    ],
)
def test_movement_is_since_the_night_before(first, second):
    early = night(first["name"], game(A=1, B=2, C=3), day=first.get("day"))
    late = night(second["name"], game(C=1, D=2, A=3), game(C=1, D=3, B=4), day=second.get("day"))
    assert {row.player: row.moved for row in ranked(late, early).placings} == {
        "C": 2,
        "A": -1,
        "D": None,
        "B": -2,
    }


def test_the_same_cards_are_compared_seat_by_seat_on_set_hands_alone():
    tables = (
        by_hand("ABCD", (13, 13, 0, 0), (0, 1, 5, 20), (25, 1, 0, 0), deals=("x", "y")),
        by_hand("EFGH", (20, 6, 0, 0), (0, 2, 4, 20), (0, 0, 1, 25), deals=("x", "y")),
        by_hand("IJK", (20, 6, 0), (0, 2, 24), deals=("p", "q")),
    )
    same = {row.player: row.same_cards for row in ranked(night("n", *tables)).placings}
    percents = {name: own.percent for name, own in same.items() if own}
    assert percents == {"A": 75, "B": 50, "C": 25, "D": 50, "E": 25, "F": 50, "G": 75, "H": 50}
    assert (same["G"].place, same["G"].hands, same["B"].place) == (1, 2, 3)


ONE, TWO = by_hand("ABC", (20, 6, 0), (1, 2, 23)), by_hand("ABD", (3, 3, 20), (9, 8, 9))


@pytest.mark.parametrize(
    ("filed", "games", "said"),
    [
        ([night("a", game(A=1, B=2), game(A=1, B=2))], 2, []),
        ([night("a", game(A=1, B=2), day=MONDAY), night("b", game(A=4, B=3), day=MONDAY)], 2, []),
        ([night("a", ONE), night("b", ONE)], 1, ["same_game"]),
        ([night("a", ONE), night("b", game(C=23, A=21, B=8))], 1, ["same_game"]),
        ([night("a", ONE), night("b", by_hand("ABC", (1, 2, 23), (20, 6, 0)))], 2, []),
        ([night("a", ONE, day=MONDAY), night("b", game(**ONE.totals), day=TUESDAY)], 2, []),
        ([night("a", ONE, ONE, seated=True)], 2, []),
        ([night("a", ONE), night("b", by_hand("ABC", (20, 6, 0), (1, 2, 23), (4, 4, 18)))], 1, ["same_game"]),
        ([night("a", by_hand("ABC", (20, 6, 0)), by_hand("ABC", (20, 6, 0)), seated=True)], 2, []),
    ],
)
def test_a_game_given_twice_counts_once_and_two_games_twice(filed, games, said):
    table = ranked(*filed)
    assert (table.games, kinds(table)) == (games, said)


MENDED = by_hand("ABD", (20, 3, 3), (4, 5, 17))


@pytest.mark.parametrize(("old", "new"), ["ab", "ba"])
def test_a_workbook_replaces_the_one_that_it_was_made_from(old, new):
    parent = night(old, TWO, seated=True, night="n", version="1")
    child = night(new, MENDED, seated=True, night="n", version="2", came_from=("1",))
    assert points(ranked(parent, child)) == {"B": 100, "D": 50, "A": 0}
    mended_back = replace(parent, path=Path("c"), version="3", came_from=("1", "2"))
    assert points(ranked(parent, child, mended_back)) == points(ranked(parent))
    changed_since = replace(parent, version="4")
    assert [table.games for table in each_way(changed_since, child)] == [1, 1, 2]


def test_a_nights_copy_never_counts_beside_it_unasked():
    first, mended = by_hand("ABC", (20, 6, 0)), by_hand("ABC", (6, 20, 0))
    ours = night("a", first, seated=True, night="n", day=MONDAY)
    as_csv = night("b", mended, seated=True)
    redated = replace(as_csv, night="n", day=TUESDAY, came_from=(digest("n", MONDAY),))
    half_filled = replace(as_csv, night="n", rounds_played=0, half_filled=(HalfFilled("b", 1, Problem()),))
    for copy in (as_csv, redated, half_filled):
        assert [points(table)["A"] for table in each_way(ours, copy)[:2]] == [0, 50]
    assert (
        ranked(replace(half_filled, results=night("b", ONE, seated=True).results), night("c", ONE)).games == 1
    )
    by_hand_on_tuesday = replace(ours, path=Path("b"), day=TUESDAY)
    assert [table.games for table in each_way(ours, by_hand_on_tuesday)] == [1, 2]
    cleared_and_used_again = replace(as_csv, night="n", day=TUESDAY)
    assert ranked(ours, cleared_and_used_again).games == 2


@pytest.mark.parametrize("seated", [True, False])
def test_copies_that_disagree_are_a_question(seated):
    tables = each_way(night("a", ONE, TWO, seated=seated), night("b", ONE, MENDED, seated=seated))
    assert [(table.games, points(table)["A"]) for table in tables] == [(2, 100), (2, 50), (3, 100), (4, 150)]


@pytest.mark.parametrize("players", ["ABC", "ABZ"])
def test_a_lone_game_with_a_mended_hand_or_name_is_a_question(players):
    hands = (20, 6, 0), (1, 2, 23), (5, 5, 16)
    mended = by_hand(players, (6, 20, 0), *hands[1:])
    assert [table.games for table in each_way(night("a", by_hand("ABC", *hands)), night("b", mended))] == [
        1,
        1,
        2,
    ]


def test_a_row_missing_from_the_middle_of_a_copy_is_a_question():
    rows = [game(A=number, B=50) for number in range(3)]
    assert ranked(night("a", *rows), night("b", *rows[:2])).games == 3
    assert [table.games for table in each_way(night("a", *rows), night("b", *rows[::2]))] == [3, 2, 3, 5]


def test_wins_alike_by_chance_all_count_but_a_copied_night_does_not():
    won, lost = game("A", A=1, B=0), game("B", A=0, B=1)
    assert ranked(night("a", won, won), night("b", won, lost), name="crazy-eights").games == 4
    assert ranked(night("a", won, day=MONDAY), night("b", won, day=TUESDAY), name="crazy-eights").games == 2
    assert ranked(*(night(name, won, lost, day=MONDAY) for name in "ab"), name="crazy-eights").games == 2
    undated = each_way(night("a", won, lost), night("b", won, lost), name="crazy-eights")
    assert [table.games for table in undated] == [2, 4]


def apart(one, other):
    return night("n", game(**{one: 1, "X": 2}), game(**{other: 3, "X": 4}))


@pytest.mark.parametrize(
    "pair",
    [
        "Jon/John",
        "Ann/Ann B.",
        "Brian/Brain",
        "Kathy/Cathy",
        "Lee, Sam/Sam Lee",
        "Al B/Al Brown",
        "Helen/Helan",
    ],
)
def test_names_that_may_be_one_person_are_a_question(pair):
    one, other = pair.split("/")
    people = [sorted(points(table).keys() - {"X"}) for table in each_way(apart(one, other))]
    assert sorted(people[:2]) == sorted([[one], [other]]) and people[2] == sorted([one, other])


@pytest.mark.parametrize(
    "pair",
    [
        *("Ann/Dan", "Tim/Tom", "Mary/Mark", "Barry/Harry", "Ian/Jan", "Eve/Steve", "Ann Lee/Ann Roe"),
        *("Player 1/Player 2", "Player 1/Player 11", "Ann K/Ann C", "Tim Lee/Tom Lee", "李明/李华"),
    ],
)
def test_ordinary_different_names_raise_no_question(pair):
    assert len(ranked(apart(*pair.split("/"))).placings) == 3


def test_accents_make_no_second_person_unless_something_shows_it():
    assert points(ranked(apart("Jose", "José"))) == {"José": 200, "X": 0}
    assert len(ranked(night("n", game(Jose=1, José=2))).placings) == 2
    assert len(ranked(apart("Jose", "José"), different=("jose=José",)).placings) == 3


def test_the_members_settle_what_they_can():
    assert len(ranked(apart("Jon", "John"), members=["John", "Jon"]).placings) == 3
    joined, _ = each_way(apart("Jon", "John"), members=["Jon"])
    assert points(joined) == {"Jon": 200, "X": 0}


def test_two_who_met_are_two_people():
    assert not ranked(replace(night("n", game(Jon=1, X=2), game(John=3, Y=4)), rounds_played=1)).notices
    together = night("n", game(Jon=1, John=2))
    assert not ranked(together).notices
    with pytest.raises(CardprintError, match="both played in a game"):
        ranked(together, same=("Jon=John",))


def test_an_unfinished_game_counts_only_when_asked():
    filed = night("n", game(A=1, B=2), game("", A=5, B=3, C=4, D=9))
    assert (ranked(filed).games, kinds(ranked(filed))) == (1, ["unfinished"])
    counted = ranked(filed, count_unfinished=True)
    assert (points(counted)["A"], kinds(counted)) == (Fraction(400, 3), ["stopped"])
    assert {row.player for row in counted.placings if row.wins} == {"A", "B"}
