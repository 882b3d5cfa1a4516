"""Score files under the house rules that change a score."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardprint.games import game_named
from cardprint.kinds.table.scorecard import Objections
from tests.pdfs import text_of

JACK, CHOOSE = "hearts --rule jack-of-diamonds=yes", "hearts --rule moon=choose"
BOTH, BONUS = f"{JACK} --rule moon=choose", "peanuts --rule call-bonus=5"
WITH_JACK = "Hand,A,B,C,D/1,14,0,-3,5/2,-10,2,20,4"
CHOSEN = "Hand,A,B,C,D/1,2,17,7,0/2,26,26,0,26/3,-26,0,0,0"
NERTZ = "Round,Player,Middle,Peanuts/1,A,21,0/1,B,3,13/1,C,6,12/2,A,4,forgot/2,B,9,0/2,C,2,1"
CALLED = "Round,Player,Middle,Peanuts,Called/1,A,9,0,x/1,B,12,0,/2,A,4,2,no/2,B,7,0,Yes"
BANDS = (
    "Player,Round,1,2,3/A,Peanuts left,0,2,/,Cards in the middle,9,4,/,Bonus for calling,5,,"
    "/,Round score,14,0,/,Running total,14,14,/B,Peanuts left,0,0,/,Cards in the middle,12,7,"
    "/,Bonus for calling,,5,"
)


@pytest.fixture
def typed(cardprint):
    def run(game, rows, job="score"):
        Path("night.csv").write_text(rows.replace("/", "\n"), encoding="utf-8")
        return cardprint(f"{job} {game} night.csv --json")

    return run


@pytest.mark.parametrize(
    ("game", "rows", "totals"),
    [
        (JACK, WITH_JACK, [4, 2, 17, 9]),
        (JACK, f"{WITH_JACK}/Total,4,2,17,9", [4, 2, 17, 9]),
        (JACK, "Hand,A,B,C,D/1,14,0,-3,5/2,30,0,-3,5/3,20,26,23,31", [20, 26, 23, 31]),
        (JACK, "Player,1,2/A,14,-10/B,0,2/C,2,24", [4, 2, 26]),
        (JACK, "A,B,C/moon,-10,", [0, 16, 26]),
        (JACK, "A,B,C/moon J,,", [-10, 26, 26]),
        (JACK, "A,B,C/moon,16,26", [0, 16, 26]),
        (JACK, "A,B,C/16,0 J,0", [16, 0, 0]),
        (JACK, "A,B,C/16,10 J,0", [16, 0, 0]),
        (f"{JACK} --rule moon=subtract", "A,B,C/26,-10,0/-36,0,0", [-62, -10, 0]),
        (CHOOSE, CHOSEN, [2, 43, 7, 26]),
        (CHOOSE, "Hand,A,B,C,D/1,2,17,7,0/2,28,43,7,26/3,2,43,7,26", [2, 43, 7, 26]),
        (CHOOSE, "A,B,C/moon,26,26", [0, 26, 26]),
        ("peanuts --rule pile=13", NERTZ, [-1, -14, -18]),
        ("peanuts --rule pile=13", "Round,A,B/1,21,-26", [21, -26]),
        ("peanuts --rule pile=5", "Round,Player,Middle,Peanuts/1,A,9,0/1,B,3,forgot", [9, -7]),
        (BONUS, CALLED, [14, 24]),
        ("peanuts", CALLED, [9, 19]),
        (BONUS, "Round,Called,Player,Middle,Peanuts/1,1,A,9,0/1,0,B,12,0/2,0,A,4,2/2,1,B,7,0", [14, 24]),
        (
            BONUS,
            "Round,A,,,B,,/,Middle,Peanuts,Called,Middle,Peanuts,Called/1,9,0,yes,12,0,/2,4,2,,7,0,yes",
            [14, 24],
        ),
        (
            BONUS,
            "Round,A Middle,A Peanuts,A Called,B Middle,B Peanuts,B Called/1,9,0,x,12,0,/2,4,2,,7,0,x",
            [14, 24],
        ),
        (
            BONUS,
            "Player,A,B/Peanuts left,0,0/Middle,9,12/Called,x,/Peanuts left,2,0/Middle,4,7/Called,,5",
            [14, 24],
        ),
        (BONUS, BANDS, [14, 24]),
        (
            "peanuts",
            "Player,Round,1,2/A,Peanuts left,0,1/,Middle,15,10/B,Peanuts left,3,0/,Middle,4,9",
            [23, 7],
        ),
        (BONUS, "Round,A,B/1,14,12/2,0,12", [14, 24]),
        ("peanuts", "Round,Player,Middle,Peanuts,Called/1,A,9,0,/1,B,12,0,", [9, 12]),
    ],
)
def test_a_file_gives_its_totals(typed, game, rows, totals):
    assert [list(book["totals"].values()) for book in typed(game, rows).objects] == [totals]


@pytest.mark.parametrize(
    ("game", "rows", "message"),
    [
        ("hearts", WITH_JACK, "row 2: for C, a score of -3 needs --rule jack-of-diamonds=yes"),
        ("hearts", "A,B,C/13,2,1", "needs --rule jack-of-diamonds=yes"),
        ("hearts", "A,B,C/0,16,26", "needs --rule jack-of-diamonds=yes"),
        ("hearts", "Hand,A,B,C,D/1,13,5,8,-10/2,4,20,2,-10", "needs --rule jack-of-diamonds=yes"),
        ("hearts", CHOSEN, "needs --rule moon=choose"),
        ("peanuts", NERTZ, "row 3: for B, 13 peanuts can't be: the most is 11. A larger pile needs"),
        ("peanuts", "Round,A,B/1,21,-26", "--rule pile=13"),
        (JACK, "A,B,C/13,12,1", "row 2: who took the Jack of diamonds? Take 10 off"),
        (JACK, "A,B,C/moon,,", "who took the Jack of diamonds? Write a moon as scored"),
        (JACK, "A,B,C/0,26,26", "who took the Jack of diamonds?"),
        (JACK, "A,B,C/16,0,0", "was this 16 a moon?"),
        (JACK, "Hand,A,B,C/1,20,-2,-2", "only one player"),
        (CHOOSE, "A,B,C/moon,,", "row 2: did the shooter add 26 to the others, or take 26 off?"),
        (BOTH, "A,B,C/26,-10,0", "did the shooter add"),
        (BONUS, "Round,Player,Middle,Peanuts/1,A,9,0/1,B,3,1", "add a column headed Called"),
        (BONUS, CALLED.replace("12,0,", "12,0,x"), "2 players are marked as calling"),
        (BONUS, CALLED.replace("7,0", "7,1"), "row 5: for B, there is a mark for calling"),
        (BONUS, BANDS.replace("B,", ","), "row 7 is nobody's"),
        (BONUS, BANDS.replace("2,/", ",/", 1), "for A, the cell for peanuts is blank"),
        (BONUS, CALLED.replace("x", "10"), '"10" is not a mark'),
        (BONUS, "Round,Player,Score,Called/1,A,9,x/1,B,3,", "does this score include the bonus"),
    ],
)
@pytest.mark.parametrize("job", ["score", "standings"])
def test_what_is_unclear_or_needs_a_rule_is_refused(typed, job, game, rows, message):
    result = typed(game, rows, job)
    assert result.status == 2 and message in result.err


def test_scores_that_only_fit_as_running_totals_name_the_rule_that_would_explain_them(typed):
    result = typed("peanuts", "Round,A,B/1,19,-10/2,12,-26")
    assert result.status == 2 and "--shape totals" in result.err and "--rule pile=13" in result.err


def test_final_totals_follow_the_jack(typed):
    rows = "Date,A,B,C,D/2027-01-04,101,-7,50,48/2027-01-11,20,30,104,54"
    assert typed(JACK, rows, "standings").objects[0]["player"] == "B"
    assert "need --rule jack-of-diamonds=yes" in typed("hearts", rows, "standings").err
    assert "a multiple of 4" in typed(JACK, rows.replace("48", "46"), "standings").err


def test_the_filled_in_sheet_shows_the_bonus(cardprint):
    Path("night.csv").write_text(CALLED.replace("/", "\n"), encoding="utf-8")
    assert cardprint("score peanuts night.csv --rule call-bonus=17").status == 0
    assert " 17 " in " ".join(text_of(next(Path().rglob("*scores.pdf"))).split())


def test_the_empty_file_has_a_column_for_the_caller_only_if_there_is_a_bonus(cardprint):
    for bonus, heading in ((0, "Round,Player,Middle,Peanuts"), (5, "Round,Player,Middle,Peanuts,Called")):
        made = cardprint(f"scorepad peanuts --csv --rule call-bonus={bonus} --out {bonus}")
        assert made.status == 0
        assert next(Path(str(bonus)).glob("*.csv")).read_text("utf-8-sig").startswith(f"{heading},peanuts: ")


def test_a_hand_of_hearts_is_scored_rightly_or_asked_about_however_it_is_written():
    game, chance = game_named("hearts"), Random(1)
    for players, moon in product((3, 4, 5), ("add", "subtract", "choose")):
        rules = game.house_rules({"moon": moon, "jack-of-diamonds": "yes"})
        for _ in range(100):
            takers = chance.sample(range(players), chance.randint(1, 3))
            cards = [(chance.choice(takers), worth) for worth in (13, *[1] * 13)]
            taken = [sum(worth for taker, worth in cards if taker == seat) for seat in range(players)]
            scores, jack = taken, chance.randrange(players)
            if 26 in taken:
                subtracts = chance.random() < 0.5 if moon == "choose" else moon == "subtract"
                scores = [-took if subtracts else 26 - took for took in taken]
            taken, scores = (
                [n - 10 * (seat == jack) for seat, n in enumerate(row)] for row in (taken, scores)
            )
            for written in (taken, scores):
                objections = Objections()
                entries = game.scorecard.shapes[0].score([[str(n)] for n in written], rules, objections)
                if objections.faults:
                    assert objections.may_be_a_round and (
                        written != scores or written.count(0) == players - 1
                    )
                else:
                    assert [entry.score for entry in entries] == scores
