"""Score files as scorekeepers keep them."""

from pathlib import Path

import pytest

FILES = Path(__file__).parent / "scores"
GAMES = {"eights": "crazy-eights-scored", "hearts": "hearts", "peanuts": "peanuts"}
EIGHTS = {"North": 111, "East": 40, "South": 0}
HEARTS = {"North": 13, "East": 53, "South": 38, "West": 26}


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
    assert result.status == 2 and message in result.err and len(result.err.splitlines()) == 1


def test_names_settle_who_plays(cardprint):
    (book,) = score_file(cardprint, "eights-german-heading.csv", "--names", "nord,Ost,West").objects
    assert book["totals"] == {"Nord": 39, "Ost": 40, "West": 0}
