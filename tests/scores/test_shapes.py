"""Score files as scorekeepers keep them."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.pdfs import text_of

FILES = Path(__file__).parent / "files"
GAMES = {"eights": "crazy-eights-scored", "hearts": "hearts", "peanuts": "peanuts"}
EIGHTS = {"North": 111, "East": 40, "South": 0}
HEARTS = {"North": 13, "East": 53, "South": 38, "West": 26}


def causes(result):
    """The lines of a refusal, without its choices."""
    return [line for line in result.err.splitlines() if not line.startswith(" ")]


def score_file(cardprint, name, *options):
    return cardprint(f"score {GAMES[name.split('-')[0]]} --json", FILES / name, *options)


@pytest.mark.parametrize(
    ("name", "totals", "said"),
    [
        ("eights-points-column.csv", EIGHTS, 'Set aside: the column "Points"'),
        ("eights-table-column.csv", EIGHTS, 'Set aside: the column "Table"'),
        ("eights-subtotal-rows.csv", EIGHTS, 'Checked, not counted: "So far"'),
        ("eights-initials.csv", {"AB": 111, "RD": 40, "JK": 0}, "3 rounds for AB, RD, JK"),
        ("eights-points-under-winner.csv", EIGHTS, "under each round's winner"),
        ("hearts-running-totals.csv", HEARTS, "with running totals"),
        ("hearts-sideways.csv", HEARTS, "a row a player"),
        ("hearts-row-a-player.csv", HEARTS, "a row for each player's round"),
        ("hearts-like-the-pad.csv", HEARTS, "the sums beside each round"),
        ("hearts-moon-in-words.csv", HEARTS, "3 rounds"),
        ("peanuts-net-scores.csv", {"North": 54, "East": 17, "South": -2}, "each round's score"),
    ],
)
def test_a_file_gives_its_totals_and_says_what_was_read(cardprint, name, totals, said):
    result = score_file(cardprint, name)
    assert [book["totals"] for book in result.objects] == [totals] and said in result.err


def test_two_games_in_a_file_are_two_games(cardprint):
    books = score_file(cardprint, "hearts-two-games.csv").objects
    assert [list(book["totals"].values()) for book in books] == [[13, 27, 12, 0], [18, 4, 7, 23]]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hearts-broken-formula.xlsx", "row 3: the spreadsheet shows the error #REF!"),
        ("hearts-final-totals.csv", "final totals"),
        ("eights-german-heading.csv", 'the column "Runde", which counts up'),
    ],
)
def test_one_cause_gives_one_message(cardprint, name, message):
    result = score_file(cardprint, name)
    assert result.status == 2 and message in result.err and len(causes(result)) == 1


def test_names_settle_who_plays(cardprint):
    (book,) = score_file(cardprint, "eights-german-heading.csv", "--names", "nord,Ost,West").objects
    assert book["totals"] == {"Nord": 39, "Ost": 40, "West": 0}


@pytest.fixture
def typed(cardprint):
    def score(game, rows, options=""):
        Path("night.csv").write_text(rows.replace("/", "\n"), encoding="utf-8")
        return cardprint(f"score {GAMES[game]} night.csv --json {options}")

    return score


@pytest.mark.parametrize(
    ("game", "rows", "totals"),
    [
        ("eights", "Round,Winner,Points/1,Ann,39/2,Bo,40/3,Ann,20", [[59, 40]]),
        ("eights", "Runde,Spieler,Punkte/1,Ann,0/1,Bo,12/1,Cy,3/2,Ann,5/2,Bo,0/2,Cy,9", [[15, 14, 0]]),
        ("eights", "Tisch,Runde,A,B,C,Punkte/2,1,0,25,14,39/2,2,31,0,9,40/2,3,0,5,20,25", [[64, 40, 0]]),
        ("eights", ",1,2,3/Ann,0,31,0/Bo,25,0,52/Cy,14,9,20", [[111, 40, 0]]),
        ("eights", "Name,R1,R2,R3/Ann,39,,20/Bo,,40,/Cy Young,,,/May,,,", [[59, 40, 0, 0]]),
        ("eights", "Name,R1,R2,R3/Ann,70,,/Cy,,,/Bo,,41,/Di,,,43", [[70, 0, 41, 43]]),
        ("eights", "Name,R1,R2/A,70,/B,,9/C//Game 2/Name,R1,R2/A,5,/B,,9/D", [[70, 9, 0], [5, 9, 0]]),
        ("eights", "A,B,C/0,25,14/31,0,9/31,25,23/0,5,20", [[64, 40, 0]]),
        ("eights", "Game,A,B,C/1,0,25,14/2,31,0,9/,31,25,23", [[39, 40, 0]]),
        ("eights", "Game,A,B,C/1,0,25,14/,31,0,9/2,0,5,6", [[39, 40, 0], [11, 0, 0]]),
        ("eights", "AS,KH,JD/0,25,14/31,0,9", [[39, 40, 0]]),
        ("eights", "Round,A,B,Running A,Running B/1,0,25,25,0/2,31,0,25,31", [[25, 31]]),
        ("eights", "A,B,C/0,25,14/31,0,9//Player,Total/B,40/A,39/C,0", [[39, 40, 0]]),
        (
            "hearts",
            "Hand,Al,Al total,Bo,Bo total,Cy,Cy total/1,13,13,5,5,8,8/2,0,13,22,27,4,12",
            [[13, 27, 12]],
        ),
        ("hearts", "Hand,A,B,C/1,13,5,8/2,0,22,4/Total,13,27,12/Winner,C,,/Place,2,3,1", [[13, 27, 12]]),
        ("hearts", "Mano,A,B,C/1,13,5,8//Mano,A,B,C/Brought forward,13,5,8/2,0,22,4", [[13, 27, 12]]),
        ("peanuts", "Round 1/Name,Score/A,20/B,6//Round 2/Name,Score/A,-11/B,2", [[9, 8]]),
        ("hearts", "Hand,A,B,C/1,13,5,8//Hand,A,B,C/2,0,22,4", [[13, 27, 12]]),
        ("hearts", "Game,Hand,A,B,C/1,1,13,5,8/1,2,0,22,4/2,1,1,21,4", [[13, 27, 12], [1, 21, 4]]),
        ("hearts", "Hand,A,B,C/1,13,5,8/2,0,22,4/1,1,21,4/2,13,13,0", [[13, 27, 12], [14, 34, 4]]),
        (
            "hearts",
            "Round,Table,Player,Hand 1/1,1,A,13/1,1,B,5/1,1,C,8/2,1,A,0/2,1,D,22/2,1,C,4",
            [[13, 5, 8], [0, 22, 4]],
        ),
        (
            "hearts",
            "Hand,Player,Points/1,Jo Ann,13/1,O'Dea,5/1,C,8/2,JOANN,0/2,O’Dea,22/2,Ｃ,4",
            [[13, 27, 12]],
        ),
        ("peanuts", "Round,A,B,Summe A,Summe B/1,9,5,9,5/2,2,11,11,16/3,7,-3,18,13", [[18, 13]]),
        (
            "peanuts",
            "Player,Al,Bo/Round 1: peanuts left,0,4/Times two,0,8/Cards in the middle,20,11",
            [[20, 3]],
        ),
    ],
)
def test_other_ways_of_keeping_score(typed, game, rows, totals):
    assert [list(book["totals"].values()) for book in typed(game, rows).objects] == totals


@pytest.mark.parametrize("rows", ["A,B/0,25/31,0", "A,B/,25/31,", "Round,A,B/1,0,25/2,31,0/Total,31,25"])
def test_a_bare_sheet_of_two_at_eights_is_asked_about(typed, rows):
    asked, left, won = (typed("eights", rows, option) for option in ("", "--shape points", "--shape scores"))
    assert asked.status == 2 and "--shape points" in asked.err and "--shape scores" in asked.err
    assert (left.objects[0]["totals"], won.objects[0]["totals"]) == ({"A": 25, "B": 31}, {"A": 31, "B": 25})


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Points won/A,B/0,25/31,0", [31, 25]),
        ("Points left in hand/A,B/0,25/31,0", [25, 31]),
        ("A,B/0,25/31,0/Winner: A", [31, 25]),
        ("Won by B (31 to 25)/A,B/0,25/31,0", [25, 31]),
        ("Hand,A,B,Winner/1,0,25,A/2,31,0,B", [25, 31]),
        ("Hand,A,B/1,0,25/2,31,0/Total,25,31", [25, 31]),
    ],
)
def test_what_a_sheet_says_of_itself_settles_it(typed, rows, totals):
    assert [list(book["totals"].values()) for book in typed("eights", rows).objects] == [totals]


def test_an_answer_is_not_forced_on_a_table_that_it_cannot_fit(typed):
    books = typed("eights", "A,B/0,25/31,0//Game 2/A,B,C/0,9,4/7,0,1", "--shape scores").objects
    assert [list(book["totals"].values()) for book in books] == [[31, 25], [13, 8, 0]]
    assert "row 3: 2 players score" in typed("eights", "A,B,C/0,9,0/7,0,1", "--shape scores").err


def test_one_games_title_says_nothing_of_the_next(typed):
    assert "--shape points" in typed("eights", "Game 1/Points won/A,B/0,25/31,0//Game 2/A,C/0,9/7,0").err


def test_a_game_may_have_500_rounds_and_no_more(typed):
    rows = "Hand,A,B" + "".join(f"/{number},{(-1) ** number},0" for number in range(1, 501))
    assert len(typed("peanuts", f"{rows}/Total,0,0", "--names A,B").objects[0]["rounds"]) == 500
    assert "over 500 rounds" in typed("peanuts", f"{rows}/501,3,4", "--names A,B").err


def test_a_moon_written_as_added_is_doubted_where_it_subtracts(typed):
    result = typed("hearts", "A,B,C/0,26,26", "--rule moon=subtract")
    assert result.objects[0]["totals"]["A"] == -26 and "row 2: this moon is written as 26 added" in result.err


@pytest.mark.parametrize(
    ("game", "rows", "message"),
    [
        ("peanuts", "Round,A,B/1,10,5/2,22,11/3,35,20", "--shape totals"),
        ("eights", "Player,Points/A,108/B,58/C,0", "a whole game, or one round"),
        ("peanuts", "Round,Player,Plus,Minus/1,A,20,0/1,B,12,-6/2,A,9,-2/2,B,7,0", "Middle and Peanuts"),
        ("hearts", "A,B,C/13,5,8/B shot the moon,,/1,21,4", "has no scores"),
        ("hearts", "Hand,A,B,C/1,13,5,8/2,B shot the moon,,/3,1,21,4", "row 3: for A"),
        ("hearts", "A,B,C/13,5,8/13,27,12/14,49,16/27,61,16/27,61,42", "row 4: the hand adds up to 27"),
        ("eights", "A,B,C/0,25,14/31,0,9/0,5,20/31,30,44", "row 5: the total for C"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_in_doubt_is_refused_once(typed, game, rows, message):
    result = typed(game, rows)
    assert result.status == 2 and message in result.err and len(causes(result)) == 1


def test_each_sheet_of_a_workbook_may_hold_a_game(cardprint):
    book = openpyxl.Workbook()
    book.active.append(["Bring biscuits"])
    for title, hand in (("May", [13, 5, 8]), ("June", [0, 22, 4])):
        sheet = book.create_sheet(title)
        for row in (["Hand", "A", "B", "C"], [1, *hand], ["Total", "=SUM(B2:B2)"]):
            sheet.append(row)
    book.save("year.xlsx")
    result = cardprint("score hearts year.xlsx --json")
    assert [game["totals"]["B"] for game in result.objects] == [5, 22] and "holds no scores" in result.err
    book["June"]["C2"] = "=26-4"
    book.save("year.xlsx")
    assert 'sheet "June", row 2: for B, "=26-4"' in cardprint("score hearts year.xlsx").err


def test_an_error_in_an_open_document_is_not_an_empty_cell(cardprint):
    def cells(*texts):
        return "".join(
            f'<table:table-cell office:value-type="string"><text:p>{t}</text:p></table:table-cell>'
            for t in texts
        )

    error = (
        '<table:table-cell table:number-columns-repeated="3" office:value-type="string"'
        ' office:string-value="" calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
    )
    rows = "".join(
        f"<table:table-row>{row}</table:table-row>" for row in (cells(*"ABC"), cells(13, 5, 8), error)
    )
    with zipfile.ZipFile("night.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr("content.xml", f'<document><table:table table:name="A">{rows}</table:table></document>')
    assert "row 3: the spreadsheet shows the error #REF!" in cardprint("score hearts night.ods").err


@pytest.mark.parametrize("name", ["peanuts-net-scores.csv", "eights-points-under-winner.csv"])
def test_scores_without_their_working_are_printed(cardprint, name):
    assert cardprint(f"score {GAMES[name.split('-')[0]]}", FILES / name).status == 0
    assert "North" in text_of(*Path("output").glob("*certificate.pdf"))


def test_a_player_whose_points_happen_to_count_up_still_plays(cardprint):
    Path("night.csv").write_text("North,East,South,West\n1,13,10,2\n2,20,1,3\n3,4,4,15")
    (book,) = cardprint("score hearts night.csv --json").objects
    assert book["totals"] == {"North": 6, "East": 37, "South": 15, "West": 20}
