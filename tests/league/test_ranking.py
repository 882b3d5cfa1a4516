"""Points, places and repeats, from evenings made by hand."""

from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardprint.core.errors import CardprintError
from cardprint.games import game_named
from cardprint.kinds.table.scorecard import Entry
from cardprint.league.standings import WAYS, Ranking, draw_up
from cardprint.scores.scorebook import Evening, Result, ScoreBook, low_wins

MONDAY, TUESDAY = date(2027, 1, 4), date(2027, 1, 5)


def game(winners=None, teams=(), **totals):
    lowest = [name for name in totals if totals[name] == min(totals.values())]
    return Result("a game", totals, tuple(lowest if winners is None else winners), teams)


def by_hand(players, *hands, deals=()):
    entries = tuple(tuple(Entry((n,), (n,), n) for n in hand) for hand in hands)
    book = ScoreBook("file", "hearts", {}, tuple(players), entries, ())
    return Result("a game", book.totals, game(**book.totals).winners, (), book, deals)


def night(name, *results, byes=(), day=None, seated=False):
    return Evening(name, results, tuple(byes), day, int(seated), path=Path(name))


def ranked(*filed, name="hearts", by="places", best=None, same=None, count_unfinished=False):
    chosen = game_named(name)
    ranking = Ranking(by, best, low_wins(chosen))
    return draw_up(chosen, {}, filed, ranking, same or {}, count_unfinished=count_unfinished)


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
    assert (points(table), kinds(table)) == ({"A": 150, "B": 50}, [])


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
    st.sampled_from(WAYS),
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
        ([night("a", ONE), night("b", ONE)], 1, ["same_game"]),
        ([night("a", ONE), night("b", game(C=23, A=21, B=8))], 1, ["same_game"]),
        ([night("a", ONE), night("b", by_hand("ABC", (1, 2, 23), (20, 6, 0)))], 2, []),
        ([night("a", ONE, day=MONDAY), night("b", game(**ONE.totals), day=TUESDAY)], 2, ["lookalike"]),
        ([night("a", ONE, ONE, seated=True)], 2, ["lookalike"]),
        ([night("a", ONE), night("b", by_hand("ABC", (20, 6, 0), (1, 2, 23), (4, 4, 18)))], 1, ["same_game"]),
        ([night("a", by_hand("ABC", (20, 6, 0)), by_hand("ABC", (20, 6, 0)), seated=True)], 2, []),
    ],
)
def test_a_game_given_twice_counts_once_and_two_games_twice(filed, games, said):
    table = ranked(*filed)
    assert (table.games, kinds(table)) == (games, said)


def test_a_reseated_night_keeps_each_bye_once():
    table = ranked(night("a", ONE, byes="D", seated=True), night("a-2", ONE, TWO, byes="DC", seated=True))
    assert (table.games, table.nights, kinds(table)) == (2, 1, ["same_night"])
    assert points(table)["D"] == 50


def test_a_score_mended_in_the_later_workbook_replaces_the_earlier():
    mended = by_hand("ABD", (20, 3, 3), (9, 8, 9))
    table = ranked(night("a", ONE, TWO, seated=True), night("a-2", ONE, mended, seated=True))
    assert (kinds(table), points(table)["A"]) == (["same_night", "differs"], 50)


def test_wins_alike_by_chance_all_count_but_a_copied_night_does_not():
    won, lost = game("A", A=1, B=0), game("B", A=0, B=1)
    assert ranked(night("a", won, won), night("b", won, lost), name="crazy-eights").games == 4
    assert ranked(night("a", won, lost), night("b", won, lost), name="crazy-eights").games == 2
    assert ranked(night("a", won, day=MONDAY), night("b", won, day=TUESDAY), name="crazy-eights").games == 2


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *[(*pair.split("/"), True) for pair in ("Jon/John", "Zoë/Zoe", "Ann/Ann B.", "Brian/Brain")],
        *[(*pair.split("/"), True) for pair in ("Katherine/Catherine", "Lee, Sam/Sam Lee", "Al B/Al Brown")],
        *[(*pair.split("/"), False) for pair in ("Player 1/Player 2", "Ann B/Ann C", "Dan/Jan", "Ann/ANN")],
        *[(*pair.split("/"), False) for pair in ("Ann Lee/Ann Roe", "Player 1/Player 11", "李明/李华")],
    ],
)
def test_nearly_alike_names_are_pointed_out(one, other, alike):
    table = ranked(night("n", game(**{one: 1, "X": 2}), game(**{other: 3, "X": 4})))
    assert kinds(table) == ["alike"] * alike


def test_alike_names_are_one_person_only_when_told():
    filed = night("n", game(Jon=1, X=2), game(John=3, X=4))
    assert points(ranked(filed)) == {"Jon": 100, "John": 100, "X": 0}
    joined = ranked(filed, same={"jon": "John"})
    assert (points(joined), kinds(joined)) == ({"John": 200, "X": 0}, [])
    with pytest.raises(CardprintError, match='Nobody in these games is called "Jim"'):
        ranked(filed, same={"Jim": "John"})


def test_two_who_met_are_two_people():
    assert not ranked(night("n", game(Jon=1, X=2), game(John=3, Y=4), seated=True)).notices
    together = night("n", game(Jon=1, John=2))
    assert not ranked(together).notices
    with pytest.raises(CardprintError, match="both played in a game"):
        ranked(together, same={"Jon": "John"})


def test_an_unfinished_game_counts_only_when_asked():
    filed = night("n", game(A=1, B=2), game("", A=5, B=3, C=4, D=9))
    assert (ranked(filed).games, kinds(ranked(filed))) == (1, ["unfinished"])
    counted = ranked(filed, count_unfinished=True)
    assert (points(counted)["A"], kinds(counted)) == (Fraction(400, 3), ["stopped"])
    assert {row.player for row in counted.placings if row.wins} == {"A", "B"}
