"""The sheets that a club keeps by hand: final totals."""

import random
from datetime import date
from itertools import accumulate
from pathlib import Path

import pytest

from cardprint.core.errors import CardprintError
from cardprint.games import game_named
from cardprint.scores.games import read_games
from cardprint.scores.spreadsheets import read_worksheets

SCORED = "crazy-eights-scored"
FOUR = "North,East,South,West"
ONE, TWO = "104,61,48,73", "39,101,77,69"


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Rows are parted by " | "."""
    monkeypatch.chdir(tmp_path)

    def read(game, text, answers=(), members=(), **rules):
        path, chosen = Path("club.csv"), game_named(game)
        path.write_text(text.replace(" | ", "\n"), "utf-8-sig")
        return read_games(
            chosen,
            chosen.house_rules(rules),
            path.name,
            read_worksheets(path, None),
            answers=dict(answers),
            members=members,
        )

    return read


def winners(evenings):
    return [["+".join(result.winners) for result in evening.results] for evening in evenings]


def refusal(read, *given, **rules):
    with pytest.raises(CardprintError) as raised:
        read(*given, **rules)
    return str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        f"{FOUR} | {ONE} | {TWO}",
        f"Autumn league | Game,{FOUR},Notes | 1,{ONE},two moons | 2,{TWO},",
        f"Round,Table,{FOUR},Winner | 1,1,{ONE},South | 1,2,{TWO},north",
        f"Date,{FOUR} | 2027-01-04,{ONE} | ,{TWO} | Total,143,162,125,142 | Average,71.5,81,62.5,71",
        f"Date,{FOUR} | 2027-01-04,{ONE} | 4 Jan 2027,{TWO} | Season,143,162,125,142",
        f"{FOUR} | {ONE} | {TWO} | 143,162,125,142",
        f"{FOUR},Venue | {ONE},Library |  | West,South,East,North | 69,77,101,39",
        f"Game,{FOUR} | 1,{ONE} | Played at,the library | ,abs,abs,abs,abs | 2,{TWO}",
        f",{FOUR},Total | 1,{ONE},286 | 2,{TWO},286",
    ],
)
def test_final_totals_as_people_keep_them(read, text):
    (evening,) = read("hearts", text)
    assert [result.winners for result in evening.results] == [("South",), ("North",)]
    assert evening.results[1].totals == {"North": 39, "East": 101, "South": 77, "West": 69}


def test_players_down_the_side_have_their_own_nights_and_places(read):
    text = "Date,Player,Round 1,Round 2 | 2027-01-04,A,40,15 | ,B,9,-4 | 2027-01-11,A,9,-4 | ,B,40,15"
    one, other = read("peanuts", text)
    assert (one.day, other.day) == (date(2027, 1, 4), date(2027, 1, 11))
    assert winners(read("peanuts", "Date,4 Jan,11 Jan | A,54,9 | B,21,60 | C,3,30")) == [["A"], ["B"]]


def test_a_nights_sums_are_no_game_even_without_a_label(read):
    text = f"Date,{FOUR} | 2027-01-04,{ONE} | ,{TWO} | ,143,162,125,142 | 2027-01-11,{TWO}"
    assert winners(read("hearts", text)) == [["South", "North"], ["North"]]


def test_an_empty_cell_or_a_dash_is_an_absence(read):
    (evening,) = read("hearts", f"{FOUR} | 104,,0,26 | 104,-,52,26 | abs,104,52,26")
    assert [len(result.totals) for result in evening.results] == [3, 3, 3]
    assert winners([evening]) == [["South", "West", "West"]]


@pytest.mark.parametrize(
    ("game", "rows", "won"),
    [
        ("hearts", "1,104,52,52 | 2,104,0,26 | 3,40,30,34", ["", "B", ""]),
        (SCORED, "1,105,0,62 | 2,30,20,10 | 3,0,99,130", ["A", "", "C"]),
        ("peanuts", "1,55,55,3 | 2,−52,10,3 | 3,60,61,-4", ["", "A", "B"]),
    ],
)
def test_a_game_short_of_its_end_has_no_winner(read, game, rows, won):
    assert winners(read(game, f"Game,A,B,C | {rows}")) == [won]


def test_every_fault_is_named_at_once(read):
    text = f"Date,{FOUR},Winner | 2027-01-04,104,61,48,74 | ,104,6l,48,73 | ,104,26,, | ,{ONE},West"
    text += f" | 2027-02-30,{TWO}"
    lines = refusal(read, "hearts", text).splitlines()
    assert [line.split(". ")[0] for line in lines if "leave_out" not in line] == [
        "club.csv, row 2: the totals add up to 287, but whole hands always make a multiple of 26",
        'club.csv, row 3: for East, "6l" is not a whole number',
        "club.csv, row 4: hearts is for 3 to 5 players, not 2",
        "club.csv, row 5: the winner is given as West, but by these totals it is South.",
        'club.csv, row 6: there is no such date as "2027-02-30"',
    ]


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("hearts", f"{FOUR} | {ONE} | {TWO} | 143,162,125,116", "West is 116, but it comes to 142"),
        ("hearts", f"{FOUR} | 130,61,-26,69 | {TWO}", "for South, a total of -26 needs"),
        ("hearts", f"Ann,Bo,ann,Cy | {ONE} | {TWO}", "Two players are called"),
        ("hearts", f"Ann,,Bo,Cy | {ONE} | {TWO}", "no name for the 61 in column 2"),
        ("peanuts", "Game,A,B | 1,54,21 | 2,30,58 | Highest,54,58", '"Highest" is not a date or a number'),
        ("peanuts", "A,B,Hut | 54,21,101 | 30,58,204", '"Hut", which wins games that another had won'),
        ("peanuts", "A,B,Raffle £ | 54,21,31 | 30,58,24", "headed with a unit"),
        ("peanuts", "Date,Game,A,B | 4 Jan,1,54,21 | 4 Jan,1,21,54", "row 3 has the same night, game"),
        (SCORED, "Lowest wins | Game,A,B | 1,105,9", "which is not so"),
        (SCORED, "Game,A,B,C | 1,105,120,3 | 2,0,4,110", "2 players have 100 or more"),
        ("peanuts", "Game,A,B,C | 1,55,3,6O | 2,55,4,", 'for C, "6O" is not a whole number'),
        (SCORED, "Spiel,A,B | 1,105,20 | 2,4,110", '"Spiel", which counts up'),
        (SCORED, "A,B,C | 105,0,30", "a whole game, or one round"),
        (SCORED, "Game,A,B,C | 1,0,25,14 | 2,0,105,3", "a whole game, or one round"),
        ("peanuts", "Date,A,B | 2027-01-04,30,20 | 2027-01-11,25,31", "a whole game, or one round"),
    ],
)
def test_totals_that_cannot_be_trusted_are_refused(read, game, text, message):
    assert message in refusal(read, game, text)


@pytest.mark.parametrize(
    ("game", "text", "topic", "value", "totals"),
    [
        ("peanuts", "A,B,Lead | 54,21,33 | 30,58,28", "column Lead", "other", {"A": 30, "B": 58}),
        (SCORED, "A,B,Fines | 120,91,0 | 54,116,0", "column Fines", "other", {"A": 54, "B": 116}),
        (SCORED, "A,B,C | 120,91,55 | -,116,7", "dash", "zero", {"A": 0, "B": 116, "C": 7}),
        ("peanuts", "A,B,C | 54,21,30 | 0,58,28", "zero", "absent", {"B": 58, "C": 28}),
        ("peanuts", "Name,Punkte | A,54 | B,21", "row 1", "games", {"A": 54, "B": 21}),
        ("peanuts", "Game,A,B | 1,54,21 |  | Name,Total | A,70 | B,9", "row 4", "other", {"A": 54, "B": 21}),
        ("peanuts", ",A,B | Easter,54,21 | Summer,30,58", "players", "top", {"A": 30, "B": 58}),
    ],
)
def test_a_question_is_lifted_by_its_answer(read, game, text, topic, value, totals):
    assert f"{topic}={value}" in refusal(read, game, text)
    assert read(game, text, {topic: value})[-1].results[-1].totals == totals


def test_the_list_of_members_settles_a_column_or_raises_a_question(read):
    members = ["A", "B", "C", "D"]
    (evening,) = read("peanuts", "A,B,C,Tea | 54,21,30,2 | 9,58,28,2", members=members)
    assert list(evening.results[0].totals) == ["A", "B", "C"]
    assert "no member's" in refusal(read, "peanuts", "A,B,C,Pot | 54,21,30,40 | 9,58,28,25", members=members)


def test_rows_may_be_games_of_one_round_among_whoever_played(read):
    text = "Round,A,B,C | 1,17,3,x | 2,9,14,2"
    assert "rows=games" in refusal(read, "peanuts", text)
    assert winners(read("peanuts", text, {"rows": "games"})) == [["A", "B"]]


def test_a_name_may_stand_before_each_total(read):
    text = "Date,Player 1,Score 1,Player 2,Score 2 | 2027-01-04,A,54,B,21 | 2027-01-04,C,9,D,58"
    (evening,) = read("peanuts", text)
    assert [result.totals for result in evening.results] == [{"A": 54, "B": 21}, {"C": 9, "D": 58}]


def test_a_name_with_no_total_after_it_was_absent(read):
    heading = "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3"
    (evening,) = read("peanuts", f"{heading} | 4 Jan,A,54,B,21,C,9 | 4 Jan,A,9,B,58,C")
    assert evening.results[1].totals == {"A": 9, "B": 58}


def test_a_column_that_is_no_players_is_noticed_beside_a_coincidence(read):
    text = "Date,A,B,C,D,Gesamt | 4 Jan,104,52,72,84,312 | 11 Jan,104,121,122,121,468"
    first, _ = read("hearts", text, {"column A": "player", "rows": "games"})
    assert [*first.results[0].totals] == ["A", "B", "C", "D"]
    assert winners(read(SCORED, "Date,A,B,Hands | 4 Jan,103,0,1 | 11 Jan,51,115,4")) == [["A"], ["B"]]


def test_the_advice_settles_what_a_row_is(read):
    assert winners(read(SCORED, "Final totals | A,B,C | 105,0,30")) == [["A"]]
    assert winners(read(SCORED, "Hand,A,B,C | 1,105,0,30")) == [["B"]]


def is_one_game(read, name, rows):
    try:
        (evening,) = read(name, " | ".join(rows))
    except CardprintError as error:
        return "rows=" not in str(error)
    return len(evening.results) == 1 and evening.results[0].book is not None


def a_round(game, chance):
    """What is written down for three players, and what they score."""
    if game == "peanuts":
        return [[chance.randint(-10, 25) for _ in range(3)]] * 2
    low, high = sorted(chance.choices(range(14), k=2))
    cells = [low + 13, high - low, 13 - high] if game == "hearts" else [0, *chance.sample(range(1, 70), 2)]
    cells = [13, 13, 0] if 26 in cells and game == "hearts" else cells
    chance.shuffle(cells)
    return cells, cells if game == "hearts" else [sum(cells) * (not cell) for cell in cells]


@pytest.mark.parametrize("name", ["hearts", SCORED, "peanuts"])
def test_rounds_and_running_totals_are_never_taken_for_games(read, name):
    game, chance, finals = game_named(name), random.Random(1), []
    for _ in range(15):
        written, running = [], [[0, 0, 0]]
        while not (won := game.winners(game.house_rules({}), running[-1])):
            cells, scores = a_round(name, chance)
            written.append(cells)
            running.append([sum(pair) for pair in zip(running[-1], scores, strict=True)])
        finals.append((running[-1], "ABC"[won[0]]))
        for rows in (written, running[1:], [*written, running[-1]]):
            numbered = (",".join(map(str, [number, *row])) for number, row in enumerate(rows, 1))
            if len(rows) > 1 and len(written) > 1:
                assert is_one_game(read, name, ["Round,A,B,C", *numbered])
            if len(written) > 2:
                assert is_one_game(read, name, ["A,B,C", *(",".join(map(str, row)) for row in rows)])
    for end in accumulate([2, 2, 3, 5, 8, 20]):
        rows = (",".join(map(str, totals)) for totals, _ in finals[:end])
        assert winners(read(name, " | ".join(["A,B,C", *rows]))) == [[winner for _, winner in finals[:end]]]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("18/01/2027", "4/1/27"),
        ("1/18/2027", "1/4/2027"),
        ("18.01.2027", "04.01.2027"),
        ("Mon 18th January 2027", "4-Jan-27"),
        ('"Jan 18, 2027"', "2027/01/04"),
        ("2027-01-18 19:30:00", "46391"),
        ("20270118", "2027-Jan-04"),
    ],
)
def test_nights_are_put_in_the_order_of_their_dates(read, later, earlier):
    evenings = read("hearts", f"Date,{FOUR} | {later},{TWO} | {earlier},{ONE}")
    assert [evening.day for evening in evenings] == [date(2027, 1, 4), date(2027, 1, 18)]
    assert winners(evenings) == [["South"], ["North"]]


def test_the_order_of_day_and_month_is_never_a_bare_guess(read):
    def nights(*days):
        return read("hearts", " | ".join([f"Date,{FOUR}", *(f"{day},{ONE}" for day in days)]))

    assert "the order of the nights depends on it" in refusal(nights, "11/01/2027", "01/02/2027")
    assert "has the month first" in refusal(nights, "18/01/2027", "01/25/2027")
    mondays = nights("01/02/2027", "04/01/2027", "11/01/2027")
    assert [evening.name for evening in mondays] == ["2027-01-04", "2027-01-11", "2027-02-01"]
    either_way = nights("11/01/2027", "04/01/2027")
    assert [(one.name, one.day) for one in either_way] == [("04/01/2027", None), ("11/01/2027", None)]
    assert [evening.name for evening in nights("28 Dec", "4 Jan", "Jan 4")] == ["28 Dec", "4 Jan"]


SEASON = ["2027-03-02,19,53,10", "2027-03-09,57,40,22", "2027-03-16,31,60,-4"]


def season_with(headings, *cells):
    return " | ".join([f"Date,Meg,Raj,Sue,{headings}", *map(",".join, zip(SEASON, cells, strict=True))])


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        (season_with("Notes", "", "Does not count", "close one"), "note does not count"),
        (season_with("Bemerkung", "", "void", ""), "note void"),
        (season_with("Void?", "", "x", ""), "note void x"),
        (season_with("Counts?", "yes", "no", "yes"), "note counts no"),
        (season_with("", "", "zählt nicht", ""), "notes"),
        (season_with("", "", " | Replayed", ""), "note replayed"),
    ],
)
def test_a_note_that_may_annul_a_game_is_asked_about(read, text, topic):
    assert f"{topic}=skip" in refusal(read, "peanuts", text)
    assert winners(read("peanuts", text, {topic: "skip"})) == [["Raj"], ["Raj"]]
    assert winners(read("peanuts", text, {topic: "count"})) == [["Raj"], ["Meg"], ["Raj"]]


def test_an_answer_about_one_note_does_not_settle_another(read):
    text = season_with("Notes", "void", "replayed", "")
    assert "note replayed=" in refusal(read, "peanuts", text, {"note void": "count"})


def test_a_note_may_annul_a_round_or_a_whole_table(read):
    hands = "Hand,A,B,C | 1,13,5,8 | 2,0,22,4,misdeal | 2,1,21,4"
    (evening,) = read("hearts", hands, {"note misdeal": "skip"})
    assert evening.results[0].totals == {"A": 14, "B": 26, "C": 12}
    text = f"Practice game | {FOUR} | {ONE} |  | Game 2 | {FOUR} | {TWO}"
    assert "note practice game=table" in refusal(read, "hearts", text)


@pytest.mark.parametrize(
    "text",
    [
        season_with("Notes", "", "close one", "new deck"),
        season_with("", "", "well done Meg", "*"),
        season_with("", "library", "hall", "hall"),
        season_with("", "", " | 10 March 2027,cancelled", ""),
    ],
)
def test_a_harmless_note_raises_no_question(read, text):
    assert winners(read("peanuts", text)) == [["Raj"], ["Meg"], ["Raj"]]


@pytest.mark.parametrize(
    ("text", "habit"),
    [
        (season_with(",Kitty", ",31", ",12", ",44"), "stands apart"),
        (season_with("Total,Kitty", "82,31", "119,12", "87,44"), "stands apart"),
        (season_with("Winner,Kitty", "Raj,31", "Meg,12", "Raj,44"), "stands apart"),
        (season_with("Kitty", "14", "12", "13"), "hardly varies"),
    ],
)
def test_a_stray_column_is_asked_about_and_named_once_set_aside(read, caplog, text, habit):
    assert f'"Kitty", which {habit}' in refusal(read, "peanuts", text)
    caplog.set_level("INFO", "cardprint")
    evenings = read("peanuts", text, {"column Kitty": "other"})
    assert list(evenings[0].results[0].totals) == ["Meg", "Raj", "Sue"]
    assert 'Set aside: the column "Kitty"' in caplog.text


@pytest.mark.parametrize("rows", ["1,9,4,-3 | 2,13,12,2", "1,5,-2,11 | 2,3,6,14 | 3,12,5,20"])
def test_figures_that_could_well_be_running_totals_are_asked_about(read, rows):
    assert "shape=totals" in refusal(read, "peanuts", f"Round,A,B,C | {rows}")
