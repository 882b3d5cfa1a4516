import zipfile
from pathlib import Path

import openpyxl
import pytest

from cardprint import api

HEARTS = [["Hand", "Søren", "Bo", "Cy", "Di"], [1, 13, 5, 8, 0], [2, 26, 0, 0, 0], [3, 0, 20, 3, 3]]
TOTALS = {"Søren": 13, "Bo": 51, "Cy": 37, "Di": 29}
PEANUTS = "Round,Player,Middle,Peanuts\n"


def text(rows, between=","):
    return "".join(between.join(map(str, row)) + "\r\n" for row in rows)


@pytest.fixture
def score(cardprint):
    def read(game, content, options="", encoding="utf-8"):
        Path("night.csv").write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return cardprint(f"score {game} night.csv --json {options}")

    return read


@pytest.mark.parametrize(
    "content",
    [
        text(HEARTS),
        text(HEARTS, ";"),
        text(HEARTS, "\t"),
        text(HEARTS, " , ").replace("Hand", "ROUND"),
        text(row[1:] for row in HEARTS),
        text([["Hearts night", "4 March"], [], *(["", *row, ""] for row in HEARTS), ["", "", ""]]),
        text([["Club night"], ["Date", 2027], *(row[1:] for row in HEARTS)]),
        text(HEARTS).replace(",13,", ",13.0,"),
        text(HEARTS).replace("26,0,0,0", "0,26,26,26"),
        text([*HEARTS, ["Total", 39, 25, 11, 3]]),
        text([*HEARTS, ["", 13, 51, 37, 29]]),
        text([*(row[1:] for row in HEARTS), [39, 25, 11, 3]]),
        text([[*HEARTS[0], "Notes"], *([*row, "fun"] for row in HEARTS[1:]), [4, "", "", "", ""]]),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (path := tmp_path / "night.csv").write_bytes(content.encode(encoding))
        (book,) = api.score("hearts", [path])
        assert (book.totals, len(book.rounds), book.finished) == (TOTALS, 3, False)


def test_a_workbook_reads_like_a_csv_file(cardprint):
    book = openpyxl.Workbook()
    for row in [["Hearts night"], [], *HEARTS]:
        book.active.append([None, *row])
    book.create_sheet("Empty")
    book.save("night.xlsx")
    assert cardprint("score hearts night.xlsx --json").objects[0]["totals"] == TOTALS
    book.active["XFD1000000"] = 1
    book.save("night.xlsx")
    assert "very far" in cardprint("score hearts night.xlsx").err


def test_an_open_document_reads_like_a_csv_file(cardprint):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in HEARTS)
    with zipfile.ZipFile("night.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr("content.xml", f'<document><table:table table:name="A">{rows}</table:table></document>')
    assert cardprint("score hearts night.ods --json").objects[0]["totals"] == TOTALS


def test_every_impossible_entry_is_reported_at_once_with_row_and_player(score):
    result = score("hearts", "A,B,C\n13,13,1\n13,,13\n13,x,0\n27,0,0\n")
    assert result.status == 2
    expected = (
        "row 2: the hand adds up to 27",
        "row 3: for B, the cell",
        'row 4: for B, "x"',
        "row 5: for A",
    )
    assert all(part in line for part, line in zip(expected, result.err.splitlines(), strict=True))


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        ("hearts", text([*HEARTS, ["Total", 39, 25, 11, 4]]), "the total for Di"),
        ("hearts", "A,B,C\n" + "25,1,0\n" * 5, "row 6: the game had already ended"),
        ("hearts", "Ann,B,ann \n13,13,0", "Two players"),
        ("hearts", "A,B\n13,13", "3 to 5 players"),
        ("hearts", "Hand,A,B,C\n1,13,13,0\n1,13,13,0", "also on row 2"),
        ("hearts", "Hand,A,B,C\n1,13,13,0\n2,,,\n3,13,13,0", "row 3: this round has no scores"),
        ("hearts", "", "No scores"),
        ("hearts", b"PK\x03\x04 broken", "damaged"),
        ("hearts", b"0" * 3_000_000, "2 MB"),
        ("crazy-eights-scored", "Runde,A,B\n1,0,5\n2,9,0", '--names "A,B"'),
        ("crazy-eights-scored", "A,B,C\n0,0,5", "only one can go out"),
        ("crazy-eights-scored", "A,B,C\n0,K 8,5", "cards with suits"),
        ("crazy-eights-scored", "A,B,C\n0,KH,kh", "twice"),
        ("crazy-eights-scored", "A,B,C\n0,300,300", "more than a deck"),
        ("peanuts", PEANUTS + "1,A,5,12\n1,B,5,0", "for A, 12 peanuts"),
        ("peanuts", PEANUTS + "1,A,45,8\n1,B,5,0", "more than a deck"),
        ("peanuts", PEANUTS + "1,A,5,1\n1,B,5,0\n2,A,5,0", 'no row for "B"'),
        ("peanuts", PEANUTS + "1,A,5,1\n1,B,5,0\n1,a,5,0", "twice"),
        ("peanuts", "Round,Player,Middle\n1,A,5", "headed Peanuts"),
        ("montana", "", "no scores"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_what_cannot_be_is_refused(score, game, content, message):
    result = score(game, content)
    assert result.status == 2 and message in result.err


def test_hearts_plays_on_after_a_tie_and_follows_the_moon_rule(score):
    tied = "A,B,C\n24,1,1\n"
    assert not score("hearts", tied, "--rule target=20").objects[0]["finished"]
    assert score("hearts", tied + "13,13,0", "--rule target=20").objects[0]["winners"] == ["C"]
    for moon in ("26,0,0", "-26,0,0"):
        assert score("hearts", f"A,B,C\n{moon}", "--rule moon=subtract").objects[0]["totals"]["A"] == -26


def test_crazy_eights_scores_cards_and_blocked_rounds(score):
    (book,) = score("crazy-eights-scored", 'A,B,C\n0,"8s, K♥",8\n3,10,20\n4,4,9\nout,AS 2d,10H').objects
    assert [list(scores.values()) for scores in book["rounds"]] == [
        [68, 0, 0],
        [27, 0, 0],
        [0, 0, 0],
        [13, 0, 0],
    ]
    assert book["winners"] == ["A"]


def test_peanuts_has_the_forgotten_count_and_the_hole(score):
    rounds = PEANUTS + "1,A,0,Forgot\n,B,9,0\n2,a ,0,11\n2,B,9,0\n3,A,0,4\n3,B,9,0\nTotal,B,27,0\n"
    (book,) = score("peanuts", rounds).objects
    assert (book["totals"], book["winners"]) == ({"A": -52, "B": 27}, ["A"])
    assert not score("peanuts", rounds, "--rule in-the-hole=no").objects[0]["finished"]
