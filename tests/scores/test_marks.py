"""Tallies, lists of winners and patience logs."""

import pytest

from cardprint.games import game_named
from tests.scores.reading import (
    ANN,
    BO,
    EIGHTS,
    LOG,
    NOTED,
    TALLIED,
    TALLY,
    read,
    readings,
    refusal,
    totals,
    winners,
)

CODE = str(game_named("pyramid").code(0, 12345, game_named("pyramid").house_rules({})))
OTHER_CODE = str(game_named("montana").code(0, 12345, game_named("montana").house_rules({})))


@pytest.mark.parametrize(
    "text",
    [
        f"{TALLY} | Ann,1,,1,2 | Bo,,1,,1 | Cy,,,,0 | ann,,,, | Bo,x,✓,, | Cy,,,W,",
        f"Tally of wins | Game 1 | {TALLY} | Ann,1,,1 | Bo,,1 | Cy | Game 2 | Di | Bo,1,1 | Cy,0,0,1",
        f"{TALLY} | Ann,1,,1 | Bo,,1 | Cy |  | Di | Bo,1,1 |  | Ed | Flo",
        f"Table,{TALLY} | 1,Ann,1,,1 | ,Bo,,1 | ,Cy | 2,Di | 2,Bo,1,1 | 2,Ed,,,1",
        ",Round 1,Round 2,Round 3 | Ann,1,,1 |  | Bo,,1 |  | Cy |  | Ann |  | Bo,1,1",
        f"{TALLY} | Ann,1,,1 | Bo,,1 | Cy | Winner,Ann | Ann | Bo,1 |  | Scored by Jo",
        f"{TALLY} | Ann,1,,1 | Bo,,1 | Cy | {TALLY} | Di | Bo,1,1 | Ed,,,1",
        "Round,Ann,Bo,Cy | 1,x | 2,,x | Round,Ann,Bo,Cy | 3,x | 1,,1 | 2,,1",
        f"{TALLY},Notes | Ann,1,,1,,3 | Bo,,1 | Cy,,,,,new |  | Di | Bo,1,1",
        "Date,Game,Player,1,2,3 | 4 Jan,1,Ann,1,,1 | ,,Bo,,1 | ,,Cy | ,2,Di | ,,Bo,1",
        "Who,1,2,3 | Ann,1,,1 | Bo,,1 | Cy | ----- | Ann | Bo,1",
        "Round,Ann,Bo,Cy | 1,x | 2,,x | 3,x | Total,2,1,0 | Winner,Ann | 1,,1 | 2,,1",
        f"{TALLY} | Ann,,,,2 | Bo,,,,1 | Cy,,,,0 | {TALLY} | Di,,,,1 | Bo,,,,2",
    ],
)
def test_tallies_as_people_keep_them(text):
    (evening,) = read("crazy-eights", text)
    assert winners([evening]) == [["Ann", "Bo"]]
    assert evening.results[0].totals == {"Ann": 2, "Bo": 1, "Cy": 0}


@pytest.mark.parametrize("rows", ["Ann & Cy,1,,1,2 | Bo/Di,,1,,1", "Ann,1,, | Bo,,1, | Cy,,,1 | Di,,1,"])
def test_partners_win_together(rows):
    (result,) = read("crazy-eights", f"{TALLY} | {rows}", rules={"partners": True})[0].results
    assert list(result.totals.items()) == [("Ann", 2), ("Bo", 1), ("Cy", 2), ("Di", 1)]
    assert result.teams == (("Ann", "Cy"), ("Bo", "Di")) and result.winners == ("Ann", "Cy")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Ann,1,,1,3 | Bo,,1,,1", "row 2: the total for Ann is 3, but it comes to 2."),
        ("Ann,1,,1 | Bo,,25,", 'row 3: in column 3, for Bo, "25" is not a mark.'),
        ("Ann,1,,1 | Bo,,,", "row 2: in column 3, this round has no scores"),
        ("Ann,1,,1 | Bo,,1 | Cy,1,1 | Di,,,1", "If these are two tables"),
        ("Ann,1,,1 | Bo,,1,,,1", "column 6 has marks, but names no round"),
        ("Ann,1,,1 | Bo | ,,1", "row 4: there is no name for the 1 in column 3"),
    ],
)
def test_a_tally_that_cannot_be_right_is_refused(rows, message):
    assert message in refusal("crazy-eights", f"{TALLY} | {rows}")


def test_a_log_has_a_result_for_each_deal(caplog):
    rows = [
        "Ann,2027-01-04,Yes,40",
        "Bo,,n",
        "Cy,4 Jan 2027,",
        f"Ann,{CODE},lost",
        f"bo,{CODE.lower().replace('-', ' ')},0",
        f"ANN,{CODE},TRUE",
        "Cy,Week 3,✓",
    ]
    evenings = read("pyramid", " | ".join(["Club log", LOG, *rows]))
    totals = [result.totals for evening in evenings for result in evening.results]
    assert totals == [{"Ann": 1, "Bo": 0}, {"Ann": 0, "Bo": 0}, {"Cy": 1}]
    assert winners(evenings) == [["Ann"], [""], ["Cy"]]
    assert (
        "row 5: a blank was not counted" in caplog.text
        and "row 8: Ann has this deal on row 6 too" in caplog.text
    )


def test_a_cross_is_a_loss_only_among_ticks():
    assert winners(read("pyramid", f"{LOG} | Ann,1,✓ | Bo,1,x")) == [["Ann"]]
    assert readings("pyramid", f"{LOG} | Ann,1,no | Bo,1,x") == {
        "cross=win": [{"Ann": 0, "Bo": 1}],
        "cross=loss": [{"Ann": 0, "Bo": 0}],
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (f"Ann,{CODE[:-1]},yes", "is not a deal code"),
        (f"Ann,{OTHER_CODE},yes", "is a deal of montana"),
        (f"Ann,{CODE},yes | Ann,,no", "row 3: Ann is also on row 2, and no new deal is named"),
        (f"Ann,{CODE},no | ,{CODE},yes", "row 3: there is no player's name"),
    ],
)
def test_a_log_that_cannot_be_right_is_refused(rows, message):
    assert message in refusal("pyramid", f"{LOG} | {rows}")


@pytest.mark.parametrize(
    "text",
    [
        "Name,2027-01-04,2027-01-11,2027-01-18 | Ann,yes,yes,no | Bo,no,,yes",
        "Log | ,Deal 1,Deal 2,#3,Won,Notes | Ann,✓,✓,x,2 | Bo,x,abs,✓,1,late | Total,1,1,1,3 | Kept by Jo",
        "Member,Class,1,2,3,Gaps 1,All | Ann,7B,1,1,0,0,2 | Bo,8A,0,-,1,1,2",
        "Date,Ann,Bo,Total | 2027-01-04,W,L,1 | ,W,,1 | 2027-01-11,L,W,1 | ,2,1,3",
        "Deal,Level,Ann,Bo | 1,easy,y,n | 2,hard,y, | 3,hard,n,y",
        "Deal,Ann,Bo,All | 1,y,n,1 | 2,y,,1 | 3,n,y,1",
        "Pyramid,Ann,Bo | 4 Jan,won,lost | 11 Jan,won | 18 Jan,lost,won",
        "Name,Deal,Won? | Week 1 | Ann,1,y | Bo,1,n | Ann,2,y | Bo left early | Week 2 | Ann,1,n | Bo,1,y",
        "Name,Game,Deal,Won | Ann,Pyramid,1,y | Bo,,,n | Bo,Gaps,1,y | Ann,pyramid,2,y | Ann,,3,n | Bo,,,y",
    ],
)
def test_logs_as_people_keep_them(text):
    assert totals(read("pyramid", text)) == [{"Ann": 1, "Bo": 0}, {"Ann": 1}, {"Ann": 0, "Bo": 1}]


@pytest.mark.parametrize(
    "text",
    [
        'Date,Winner,Others | 2027-01-04,Ann,"Bo, Cy" | ,Bo,Ann and Di',
        "Won by,Players,Notes | Ann,Ann/Bo/Cy,close | none,Ann/Bo | Bo,Ann + bo + Di",
        "Game,Player 1,Player 2,Player 3,Winner,Dealer | 1,Ann,Bo,Cy,Ann,Cy | 2,Ann,Bo,Di,Bo,Ann",
        "Winner,Others | Ann,Bo,Cy (left early) | Bo,Ann,Di,a close game | Player,Wins | Ann,1 | Bo,1",
    ],
)
def test_lists_of_winners_as_people_keep_them(text):
    assert totals(read(EIGHTS, text)) == [{"Ann": 1, "Bo": 0, "Cy": 0}, {"Ann": 0, "Bo": 1, "Di": 0}]


def test_a_row_of_marks_under_the_names_is_a_game():
    assert totals(read(EIGHTS, "Game,Ann,Bo | 1,x, | 2,,x | Total,1,1")) == [ANN, BO]
    assert totals(read(EIGHTS, "Date,Ann,Bo,Cy | 2027-01-04,W,L, | ,L,W,L")) == [ANN, {**BO, "Cy": 0}]
    assert "No results" in refusal(EIGHTS, "Game,Ann,Bo | 1,105,0 | 2,30,101")
    assert "No results" in refusal(EIGHTS, "Date,Ann,Bo,Cy | 4 Jan,x,x,x | 11 Jan,x,,x")


def test_a_column_headed_as_a_game_is_one():
    head = "Player,Game 1,Game 2,Game 3,Wins"
    assert totals(read(EIGHTS, f"{head} | Ann,1,,,1 | Bo,,1,,1")) == [ANN, BO]
    assert totals(read(EIGHTS, f"{head} | Ann,W,L | Bo,L,W | Cy,,L")) == [ANN, {**BO, "Cy": 0}]
    assert "for Ann is 2, but it comes to 1" in refusal(EIGHTS, f"{head} | Ann,1,,,2 | Bo,,1,,1")


def test_may_is_a_player_unless_other_months_stand_with_her():
    assert totals(read(EIGHTS, f"{TALLY} | May | Ann,1 | Bo")) == [{**ANN, "May": 0}]
    assert readings(EIGHTS, f"{TALLY} | May | Ann,1 | Bo | June | Ann | Bo,1")["unmarked=notes"] == [ANN, BO]


def test_two_words_that_always_go_together_are_one_name():
    assert totals(read(EIGHTS, "Winner,Others | Ann,Mary Kate | Ann,Bo")) == [{"Ann": 1, "Mary Kate": 0}, ANN]


def test_a_list_may_hold_rounds_or_partners():
    rounds = "Game,Round,Winner,Players | 1,1,Ann,Ann/Bo | ,2,Bo,same | ,3,Bo,same | 2,1,Ann,Ann/Bo"
    assert totals(read(EIGHTS, rounds)) == [{"Ann": 1, "Bo": 2}, {"Ann": 1, "Bo": 0}]
    (evening,) = read(EIGHTS, "Winners,Losers | Ann & Cy,Bo & Di", rules={"partners": True})
    assert evening.results[0].teams == (("Ann", "Cy"), ("Bo", "Di")) and winners([evening]) == [["Ann+Cy"]]


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        (EIGHTS, NOTED, {"unmarked=notes": [TALLIED], "unmarked=players": [{**TALLIED, "Cy left early": 0}]}),
        (EIGHTS, f"{TALLY} | Ann,1 | Bo | Winner: Bo | Ann | Bo,1", {"row 2": [BO]}),
        (EIGHTS, "Winner,Others | Ann,Bo | Bo,everyone", {"row 3": [ANN]}),
        (EIGHTS, "Game,Winner | 1,Ann | 2,Bo", {"played=all": [ANN, BO]}),
        *(
            (EIGHTS, text, {"wins=rounds": [TALLIED], "wins=games": [ANN, ANN, BO]})
            for text in (
                "Name,Games won | Ann,2 | Bo,1",
                "Date,Ann,Bo | 4 Jan,2,1",
                "Name,Mon | Ann,2 | Bo,1",
            )
        ),
        (
            "pyramid",
            "Your name,Date,Came out? | Ann,4 Jan,yes | Bo,4 Jan,no",
            {"column Came out?=marks": [ANN], "column Came out?=other": None},
        ),
        (
            EIGHTS,
            "Winner,Others | Bo,Ann Cy | Ann,Bo",
            {"spaces=several": [{**BO, "Cy": 0}, ANN], "spaces=one": [{"Bo": 1, "Ann Cy": 0}, ANN]},
        ),
        (
            EIGHTS,
            f"{TALLY} | Ann,1 | Bo | {TALLY} | Ann,,,,2 | Bo,,,,1",
            {"row 5=games": [ANN, TALLIED], "row 5=other": [ANN]},
        ),
        (
            "montana",
            f"{LOG} | Ann,1,yes | Bo | Ann,2, | Bo,,yes | Ann | Bo",
            {"blank=loss": [ANN, BO], "blank=untried": [{"Ann": 1}, {"Bo": 1}]},
        ),
        (
            "montana",
            "Name,Date,Won? | Ann,2027-01-04,no | Ann,2027-01-04,yes",
            {"again=deal": [{"Ann": 0}, {"Ann": 1}], "again=retry": [{"Ann": 0}]},
        ),
        (
            EIGHTS,
            f"{TALLY} | Ann,1 | Bo | Cy,-,-",
            {"dashes=absent": [ANN], "dashes=played": [{**ANN, "Cy": 0}]},
        ),
        (
            EIGHTS,
            f"{TALLY} | Ann,1,,,1 | Bo,,,,0 | Rain",
            {"unmarked=notes": [ANN], "unmarked=players": [{**ANN, "Rain": 0}]},
        ),
        (
            EIGHTS,
            f"{TALLY} | A & C,1 | B & D",
            {"pairs=partners": [{"A": 1, "B": 0, "C": 1, "D": 0}], "pairs=sides": [{"A & C": 1, "B & D": 0}]},
        ),
        *(
            (
                EIGHTS,
                f"{TALLY} | Ann,1 | Bo | {note}",
                {f"note {note}=count": [ANN], f"note {note}=table": None},
            )
            for note in ("abandoned", "void")
        ),
        (EIGHTS, "Player,Game 1,Game 2 | Ann,1,1 | Bo,,1", {"row 2 column 3": [ANN]}),
        (EIGHTS, "Losses | Player,1 | Ann,x | Bo", {"marks=wins": [ANN], "marks=other": None}),
        ("pyramid", "Cards left | Name,1 | Ann,1 | Bo,0", {"marks=wins": [ANN], "marks=other": None}),
        (EIGHTS, "Winner,Players | Ann,Ann/Bo | Anne,Ann/Bo", {"row 3": [ANN]}),
        (
            EIGHTS,
            "Round,Winner,Others | 1,Ann,Bo | 2,Ann,Bo | 3,Bo,Ann",
            {"rows=games": [ANN, ANN, BO], "rows=rounds": [TALLIED]},
        ),
        (
            "montana",
            "Name,1,Paid | Ann,y,n | Bo,n,y",
            {"column Paid=marks": [ANN, BO], "column Paid=other": [ANN]},
        ),
        ("montana", "Name,1,2 | Ann,y,n | Bo,n,maybe", {"row 2 column 3": [ANN]}),
        (
            "montana",
            "Deal,Ann,Bo,Cy | 1,y,n,1 | 2,n,y,1 | 3,n,n,1",
            {
                "column Cy=marks": [{**ANN, "Cy": 1}, {**BO, "Cy": 1}, {"Ann": 0, "Bo": 0, "Cy": 1}],
                "column Cy=other": [ANN, BO, {"Ann": 0, "Bo": 0}],
            },
        ),
        (
            "pyramid",
            f"Montana Card Club | {LOG} | Ann,1,y | Bo,1,n",
            {"word montana card club=name": [ANN], "word montana card club=game": None},
        ),
    ],
)
def test_each_answer_lifts_its_question(game, text, expected):
    assert readings(game, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"{TALLY} | Ann,1,,1,2 | Bo,,1,,1 | Winner: Ann |  | Player,Wins | Ann,1 | Bo,0",
        f"{TALLY} | Ann,✓,✗,✓ | Bo,✗,✓,✗",
        {"Week 1": f"{TALLY} | Ann,1,,1 | Bo,,1", "Season": "Player,Wins | Ann,2 | Bo,1"},
        NOTED,
    ],
)
def test_notes_and_sums_beside_a_tally_are_not_counted(text):
    assert totals(read(EIGHTS, text, members=["Ann", "Bo", "Cy"])) == [TALLIED]


def test_an_order_of_day_and_month_that_moves_a_night_is_asked():
    text = f"{LOG} | Ann,11/01/2027,y | Bo,01/02/2027,y"
    assert readings("montana", text) == {
        "dates=day-first": [{"Ann": 1}, {"Bo": 1}],
        "dates=month-first": [{"Bo": 1}, {"Ann": 1}],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Name,Paid | Ann,yes | Bo,no",
        "Ed,4 Jan,won | Bo,4 Jan,won | Cy,4 Jan,no",
        "Attendance | Name,4 Jan,11 Jan | Ann,✓,✓",
    ],
)
def test_a_clubs_other_lists_are_no_log(text):
    assert "No results were found" in refusal("montana", text)


def test_lists_side_by_side_are_refused_and_not_half_read():
    assert "side by side" in refusal(EIGHTS, "Name,Wins,,Name,Wins | Ann,3,,Cy,2 | Bo,1,,Di,5")
    assert "No results" in refusal("pyramid", "Pupil,Date,Solved? | Ann,4 Jan,yes | Bo,4 Jan,no")


def test_a_seasons_tab_is_not_counted_unasked_beside_the_one_night_that_it_repeats():
    tabs = dict.fromkeys(("Week 1", "Season"), f"{TALLY} | Ann,,,,2 | Bo,,,,1")
    assert readings(EIGHTS, tabs)["sheet Season row 2=other"] == [TALLIED]


def test_noughts_alone_are_no_game_but_the_wins_beside_them_are():
    assert "No results" in refusal(EIGHTS, f"{TALLY} | Ann,0,0 | Bo,0,0")
    assert totals(read(EIGHTS, f"{TALLY} | Ann,0,0,,2 | Bo,0,0,,1")) == [TALLIED]


def test_a_log_is_no_tally_and_a_list_of_winners_is_no_log():
    assert "No results were found" in refusal(EIGHTS, "Name,Deal,Won | Ann,1,1 | Bo,1,0")
    assert "No results were found" in refusal("pyramid", "Winner,Others | Ann,Bo")


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (EIGHTS, f"{TALLY},Notes | Ann,1,,1,2,void | Bo,,1,,1"),
        (EIGHTS, f"{TALLY} | Ann,1,,1,2 | Bo,,1,,1 |  |  | This game does not count"),
        ("montana", "Name,Deal,Won?,Notes | Ann,1,yes,practice only | Bo,1,no"),
    ],
)
def test_a_note_that_marks_do_not_count_is_asked_about(game, text):
    assert "may say that scores don't count" in refusal(game, text)
    counted, *_, left_out = readings(game, text).values()
    assert [*counted[0]] == ["Ann", "Bo"] and left_out is None
