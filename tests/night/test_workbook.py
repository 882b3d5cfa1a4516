"""From the workbook that `tournament` writes to the ranking that `standings` gives."""

import csv
import os
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from cardprint import api
from cardprint.league.standings import require_rankable
from tests.documents import untypeset
from tests.night.nights import NAMES, fill, players_of, points, seated, sort_by_name
from tests.pdfs import page_texts, text_of

pytestmark = pytest.mark.usefixtures("text_only")

TWO_HANDS = [(13, 0), (5, 1), (8, 2), (0, 23)]  # 13, 6, 10 and 23
AWKWARD = ["=1+1", "+44", "@Søren", "007", "<r>x</r>", "TRUE", "-", "3/4"]
PLAYED = {
    "hearts": (TWO_HANDS, [100 / 3, 100, 200 / 3, 0]),
    "crazy-eights-scored": ([(0, 9), (10, 0), (5, 3), (50, 1)], [100, 200 / 3, 50 / 3, 50 / 3]),
    "crazy-eights": ([(1, 1), (None, 0), (None, 0), (None, 0)], [100, 100 / 3, 100 / 3, 100 / 3]),
    "peanuts": (
        [(20, 0, 9, 3), (30, "forgot", 5, 5), (4, 2, 12, 0), (0, 11, 0, 11)],
        [100, 100 / 3, 200 / 3, 0],
    ),
}


@pytest.fixture(scope="module")
def blank():
    with untypeset():
        sittings = api.tournament("hearts", NAMES[:8], rounds=2, hands=2, deals=0, seed="a")
        return api.print_tournament(sittings, out=None)[-1]


@pytest.fixture
def night(cardprint, blank):
    blank.path.write_bytes(blank.data)
    return blank.path


@pytest.mark.parametrize("game", ["crazy-eights-scored", "crazy-eights", "peanuts"])
def test_typed_scores_give_the_ranking(cardprint, game):
    path, (cells, due) = seated(cardprint, f"{game} --rounds 2 --hands 2 --deals 0", NAMES[:4]), PLAYED[game]
    fill(path, {(1, 1): cells})
    found = points(cardprint, game.split()[0], path)
    assert [found[name] for name in players_of(path)[1, 1]] == pytest.approx(due, abs=0.06)


def test_the_first_sheet_has_a_row_a_player_and_refuses_impossible_points(night):
    sheet = openpyxl.load_workbook(night).worksheets[0]
    assert [cell.value for cell in sheet[1]][:6] == ["Round", "Table", "Player", "Hand 1", "Hand 2", "Check"]
    assert sheet.max_row == 17
    rules = sheet.data_validations.dataValidation
    assert {(rule.type, rule.formula1, rule.formula2) for rule in rules} == {("whole", "0", "26")}
    assert all(
        any(f"{column}{row}" in rule.sqref for rule in rules) for column in "DE" for row in range(2, 18)
    )


def test_names_stay_text(cardprint):
    path = seated(cardprint, "hearts --rounds 1 --hands 2 --deals 0", AWKWARD)
    assert {cell.data_type for cell in openpyxl.load_workbook(path).worksheets[0]["C"]} == {"s"}
    fill(path, {(1, 1): TWO_HANDS, (1, 2): TWO_HANDS})
    assert sorted(points(cardprint, "hearts", path)) == sorted(AWKWARD)


def test_a_game_of_fixed_length_has_a_winner_with_a_certificate(cardprint):
    path = seated(cardprint, "hearts --rounds 1 --hands 2 --deals 0", NAMES[:4])
    assert "After hand 2, the lowest total wins" in text_of("output/hearts-tournament-pads.pdf")
    fill(path, {(1, 1): TWO_HANDS})
    cardprint("standings hearts --out ranked", path)
    (certificate,) = Path("ranked").glob("*certificate*.pdf")
    assert players_of(path)[1, 1][1] in text_of(certificate)


def test_an_open_ended_game_is_over_when_its_rules_say(cardprint):
    path = seated(cardprint, "hearts --rounds 1 --deals 0 --rule target=20", NAMES[:4])
    fill(path, {(1, 1): TWO_HANDS})
    assert points(cardprint, "hearts", path)[players_of(path)[1, 1][1]] == 100
    fill(path, {(1, 1): [(*own, own[0]) for own in TWO_HANDS]})
    assert "cell F2" in (refusal := cardprint("standings hearts", path).err) and "had ended" in refusal


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        ([()] * 4, "nothing has been typed"),
        ([own[:1] for own in TWO_HANDS], "not over after hand 1"),
        ([*TWO_HANDS[:3], (None, 23)], "cell D17 is blank"),
    ],
)
def test_a_half_filled_round_is_reported_and_not_counted(cardprint, night, second, reason):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): TWO_HANDS, (2, 1): TWO_HANDS, (2, 2): second})
    result = cardprint("standings hearts --json", night)
    assert {line["games"] for line in result.objects} == {1}
    assert "round 2 is half filled" in result.err and reason in result.err


def test_a_round_that_the_clock_stopped_can_be_counted(cardprint, night):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): [own[:1] for own in TWO_HANDS]})
    assert points(cardprint, "hearts", night, "--count-unfinished")[players_of(night)[1, 2][3]] == 100


def test_the_standings_page_tells_of_a_half_filled_round_until_a_fuller_copy_has_it(cardprint, night):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): TWO_HANDS, (2, 1): TWO_HANDS})
    (notice,) = api.standings("hearts", night).notices
    assert (notice.kind, notice.about[1]) == ("half_filled", "2")
    cardprint("standings hearts --out ranked", night)
    assert "Round 2 is not counted" in text_of(*Path("ranked").glob("*standings.pdf"))
    fill(shutil.copy(night, "later.xlsx"), {(2, 2): TWO_HANDS})
    assert "half_filled" not in [n.kind for n in api.standings("hearts", [night, "later.xlsx"]).notices]


def test_a_night_with_only_half_a_round_says_so(cardprint, night):
    fill(night, {(1, 1): TWO_HANDS})
    result = cardprint("standings hearts", night)
    assert result.status == 2 and "round 1 is half filled" in result.err and "no scores" not in result.err
    with pytest.raises(api.CardprintError, match="round 1 is half filled"):
        require_rankable("hearts", night.name, night.read_bytes(), {})


@pytest.mark.parametrize("alike", [("José", "Jose"), ("Jonathan", "Jonathon")])
def test_two_who_played_at_once_stay_two_while_a_round_is_half_filled(night, alike):
    tables = players_of(night)
    still_playing = (next(name for name in tables[2, 2] if name in tables[1, table]) for table in (1, 2))
    api.rename_players(night, dict(zip(still_playing, alike, strict=True)))
    fill(night, dict.fromkeys([(1, 1), (1, 2), (2, 1)], TWO_HANDS))
    assert {row.player for row in api.standings("hearts", night).placings} >= set(alike)


def test_a_tables_scores_are_a_value(night):
    fill(night, {(1, 1): TWO_HANDS})
    (table,) = {api.read_night(night).tables[0] for _ in range(2)}
    assert "totals=(13, 6, 10, 23)" in repr(table)


def test_the_pages_tell_of_a_game_that_was_counted_as_it_stood(cardprint, night):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): [own[:1] for own in TWO_HANDS]})
    assert [n.kind for n in api.standings("hearts", night, count_unfinished=True).notices] == ["stopped"]
    cardprint("standings hearts --count-unfinished --out ranked", night)
    assert "counted as it stood" in text_of(*Path("ranked").glob("*standings.pdf"))
    finished, stopped = page_texts(*Path("ranked").glob("*sheets.pdf"))
    assert "with 6 after 2 hands" in finished and "hand by hand" in finished
    assert f"counted as won by {players_of(night)[1, 2][3]}, with 0 after 1 hand." in stopped


def test_a_name_mistyped_in_one_round_is_pointed_out(night):
    fill(night, dict.fromkeys(players_of(night), TWO_HANDS))
    book = openpyxl.load_workbook(night)
    next(cell for cell in book["Scores"]["C"] if cell.value == "Ann").value = "Anne"
    book.save(night)
    with pytest.raises(api.CardprintError, match='"Ann" and "Anne" are nearly alike'):
        api.standings("hearts", night)


def test_mistakes_are_named_by_sheet_cell_and_player(cardprint, night):
    fill(night, {(1, 1): [(13, 0), (5, "lots"), (8, 2), (0, 23)], (1, 2): [(12, 0), *TWO_HANDS[1:]]})
    result, players = cardprint("standings hearts", night), players_of(night)
    first, _, second, _ = result.err.splitlines()
    assert result.status == 2 and f'sheet "Scores", cell E3: for {players[1, 1][1]} in hand 2' in first
    assert "cells D6 to D9" in second and "adds up to 25" in second and players[1, 2][0] in second


@pytest.mark.parametrize(("cell", "typed"), [("D6", 14), ("C7", None)])
def test_a_faulty_table_is_named_and_can_be_left_out(night, cell, typed):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): TWO_HANDS})
    book = openpyxl.load_workbook(night)
    book["Scores"][cell], book["Night"]["B3"] = typed, "2027-01-04"
    book.save(night)
    with pytest.raises(api.CardprintError, match="round 1, table 2 of the night of 2027-01-04") as refusal:
        api.standings("hearts", night)
    (choice,) = refusal.value.faults[0].choices
    assert api.standings("hearts", night, leave_out=[choice.setting.value]).games == 1


@pytest.mark.parametrize(
    ("sheet", "cell", "typed", "message"),
    [
        ("Scores", "C3", "=C2", "already, on row 2"),
        ("Scores", "C3", None, "scores, but no name"),
        ("Scores", "A3", "one", "the number of a round"),
        ("Scores", "B3", "bye", "has a bye"),
        ("Scores", "B3", 7, "table 7 has 1"),
        ("Scores", "D1", "First", '"Hand 1"'),
        ("Scores", "F1", "Hand 2", "2 columns are headed"),
        ("Night", "B1", 2, "newer cardprint"),
        ("Night", "B2", "peanuts", "not of hearts"),
        ("Night", "B3", "4/1/27", 'sheet "Night", cell B3'),
        ("Night", "B4", 0, "from 1 to 30"),
    ],
)
def test_a_damaged_workbook_is_refused(cardprint, night, sheet, cell, typed, message):
    fill(night, {(1, 1): TWO_HANDS, (1, 2): TWO_HANDS})
    book = openpyxl.load_workbook(night)
    book[sheet][cell] = book[sheet]["C2"].value.upper() if typed == "=C2" else typed
    book.save(night)
    result = cardprint("standings hearts", night)
    assert result.status == 2 and message in result.err


def test_a_sorted_csv_copy_keeps_its_partners_and_byes(cardprint):
    game = "crazy-eights --rule partners=yes"
    path = seated(cardprint, f"{game} --rounds 1 --hands 1 --deals 0", NAMES[:9])
    fill(path, dict.fromkeys([(1, 1), (1, 2)], ((1,), (), (), ())))
    head, *rows = openpyxl.load_workbook(path, data_only=True).worksheets[0].values
    with Path("copy.csv").open("w", newline="") as file:
        csv.writer(file).writerows([head, *sorted(rows, key=lambda row: row[2])])
    due = points(cardprint, "crazy-eights", path)
    assert sorted(due.values()) == [0] * 4 + [50] + [100] * 4
    assert points(cardprint, game, "copy.csv") == due


def test_set_deals_rank_players_against_the_same_cards(cardprint):
    path = seated(cardprint, "hearts --rounds 1 --hands 2 --deals 1", NAMES[:8])
    fill(path, {(1, 1): TWO_HANDS, (1, 2): [(0, 26), (5, 0), (8, 0), (13, 0)]})
    same = {line["player"]: line["same_cards"] for line in cardprint("standings hearts --json", path).objects}
    assert [same[name]["percent"] for name in players_of(path)[1, 1]] == [0, 50, 50, 100]


def test_a_numbered_chart_gets_its_names_later(cardprint):
    path = seated(cardprint, "hearts --players 4 --rounds 1 --hands 2 --deals 0", None)
    fill(path, {(1, 1): TWO_HANDS})
    book = openpyxl.load_workbook(path)
    book["Names"]["B2"] = "Ann"
    book.save(path)
    assert sorted(points(cardprint, "hearts", path)) == ["Ann", "Player 2", "Player 3", "Player 4"]


def test_a_league_points_out_numbers_that_may_be_other_people_on_another_night(cardprint):
    def after(day, scores):
        path = seated(cardprint, f"hearts --players 4 --rounds 1 --hands 2 --deals 0 --date {day}", None)
        fill(path, {(1, 1): scores})
        result = cardprint("standings hearts output --out league")
        assert result.status == 0
        return result.err

    assert "ranked as one person" not in after("2027-01-04", TWO_HANDS)
    assert after("2027-01-11", TWO_HANDS[::-1]).count("ranked as one person on every night") == 1
    assert "Numbers, not names" in text_of(next(Path("league").glob("*01-11-standings.pdf")))


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("hearts --rule moon=subtract --rule target=999", 3),
        ("hearts --rule moon=choose --rule jack-of-diamonds=yes", 3),
        ("peanuts --rule call-bonus=5 --rule pile=13", 2),
    ],
)
def test_no_formula_is_too_long_for_excel(cardprint, game, players):
    path = seated(cardprint, f"{game} --rounds 1 --deals 0", NAMES[:players])
    sheet = openpyxl.load_workbook(path).worksheets[0]
    formulas = [cell.value for row in sheet for cell in row if cell.data_type == "f"]
    assert "Hand 25" in "".join(formulas) and all(len(text) <= 8192 for text in formulas)


# Each player's cells are parted by slashes, and a hand that is wrong or unclear ends in "!".
HOUSE_HANDS = {
    "hearts --rule moon=choose": ["13/5/8/0", "0/26/26/26", "0/-26/0/0", "26/0/0/0!", "13/5/7/0!"],
    "hearts --rule jack-of-diamonds=yes": [
        *("13/-5/8/0", "3/5/8/0", "-10/26/26/26", "0/16/26/26", "26/-10/0/0", "16/0 J/0/0"),
        *("16/0/0/0!", "26/0/0/0!", "0/26/26/26!", "13/5/8/0!", "20/-2/-2/0!", "10/16/16/26!"),
    ],
    "hearts --rule jack-of-diamonds=yes --rule moon=choose": [
        *("-36/0/0/0", "-26/0/-10/0", "0/16/26/26", "26/-10/0/0!", "-26/0/0/0!"),
    ],
    "peanuts --rule pile=13 --rule call-bonus=5": [
        *(
            "9,0,x/2,13,/3,forgot,/1,1,",
            "9,1,/2,2,/3,3,/1,1,",
            "9,1,x/2,2,/3,3,/1,1,!",
            "9,0,x/2,0,x/3,3,/1,1,!",
        ),
    ],
}


def hands_typed(cardprint, game, hands):
    path = seated(cardprint, f"{game} --rounds 1 --hands {len(hands)} --deals 0", NAMES[:4])
    seats = zip(*(hand.rstrip("!").split("/") for hand in hands), strict=True)
    cells = [",".join(own).split(",") for own in seats]
    fill(path, {(1, 1): [[int(c) if c[-1:].isdigit() else c or None for c in own] for own in cells]})
    return path.rename(f"{path.parent}/{len(hands)}-{len(game)}.xlsx")


def test_a_night_counts_the_bonus_for_calling_and_needs_no_mark_for_the_others(cardprint):
    hands = ["9,0,x/16,2,/3,forgot,/1,1,", "1,1,/1,1,/1,13,/1,1,"]
    path = hands_typed(cardprint, "peanuts --rule pile=13 --rule call-bonus=5", hands)
    (table,) = api.read_night(path).tables
    assert table.totals == (13, 11, -48, -2) and table.winners == table.players[:1]
    assert points(cardprint, "peanuts", path)[table.players[0]] == 100
    again = cardprint("tournament peanuts --rounds 2 --arrives Ivy --out later --from", path)
    assert api.read_night(next(Path("later").glob("*.xlsx"))).tables[0] == table, again.err
    with Path("copy.csv").open("w", newline="", encoding="utf-8") as copy:
        csv.writer(copy).writerows(openpyxl.load_workbook(path, data_only=True).worksheets[0].values)
    assert "need --rule call-bonus" in cardprint("standings peanuts copy.csv").err
    assert points(
        cardprint, "peanuts", "copy.csv", *("--rule", "pile=13", "--rule", "call-bonus=5")
    ) == points(cardprint, "peanuts", path)


def checks_on(path, table):
    head, *rows = openpyxl.load_workbook(path, data_only=True).worksheets[0].values
    return "".join(row[head.index("Check")] or "" for row in rows if row[1] == table)


def test_the_round_trip_through_libreoffice(cardprint, tmp_path):
    if not shutil.which("soffice"):
        (pytest.fail if "CARDPRINT_NEEDS_PROGRAMS" in os.environ else pytest.skip)("LibreOffice is missing.")
    wrong = {
        "hearts": (
            [(13, 26, 1), (5, 26, None), (7, 26, 1), (0, 0, 1)],
            "Hand 1 adds up to 25",
            "Hand 3 has a blank",
        ),
        "crazy-eights-scored": ([(0, 0), (0, 4), (5, 3), (5, 1)], "Hand 1 has two players out"),
        "crazy-eights": ([(0, 1), (0, None), (0, None), (0, None)], "Hand 1 has no winner"),
        "peanuts": ([(50, "forgot", 50, 3), *[(1, 0, 1, 9)] * 3], "Hand 2 gives someone over 52"),
    }
    ruled = {game: hands_typed(cardprint, game, hands) for game, hands in HOUSE_HANDS.items()}
    paths = {game: seated(cardprint, f"{game} --rounds 1 --hands 2 --deals 0", AWKWARD) for game in wrong}
    checked = {game: seated(cardprint, f"{game} --rounds 1 --hands 3 --deals 0", NAMES[:8]) for game in wrong}
    for game, (cells, *_) in wrong.items():
        fill(paths[game], dict.fromkeys([(1, 1), (1, 2)], PLAYED[game][0]))
        fill(checked[game], {(1, 1): cells, (1, 2): PLAYED[game][0]})
        sort_by_name(checked[game])
    office = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
    ]
    subprocess.run([*office, "ods", *paths.values()], check=True, capture_output=True)
    books = *Path().glob("*.ods"), *checked.values(), *ruled.values()
    subprocess.run([*office, "xlsx", *books], check=True, capture_output=True)
    for game, (_, *messages) in wrong.items():
        due, copy = points(cardprint, game, paths[game]), Path(paths[game].name)
        assert sorted(due) == sorted(AWKWARD)
        assert points(cardprint, game, copy) == points(cardprint, game, copy.with_suffix(".ods")) == due
        bad, good = (checks_on(checked[game].name, table) for table in (1, 2))
        assert all(message in bad for message in messages) and bad.count("Hand") == len(messages)
        assert not good
    for game, path in ruled.items():
        said = checks_on(path.name, 1)
        refused = [n for n, hand in enumerate(api.read_night(path).tables[0].hands, 1) if hand.fault]
        flagged = [n for n in range(1, 31) if f"Hand {n} " in said]
        assert flagged == refused == [n for n, hand in enumerate(HOUSE_HANDS[game], 1) if "!" in hand]
