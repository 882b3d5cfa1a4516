"""Which game a sheet says that it holds, and what our own files say of themselves."""

import csv
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from cardprint import api
from cardprint.scores import spreadsheets
from cardprint.scores.scorebook import OtherGameError
from tests.scores.reading import (
    ANN,
    EIGHTS,
    LOG,
    SCORED,
    TALLY,
    read,
    readings,
    refusal,
    totals,
    winners,
)

HEARTS = "Date,Ann,Bo,Cy,Di | 2027-01-04,104,61,48,73"
PEANUTS = "Date,Ann,Bo,Cy,Di | 2027-01-05,10,21,54,30"


@pytest.mark.parametrize(
    ("file", "text", "is_told"),
    [
        ("club.xlsx", {"Hearts": HEARTS, "Nertz 2027": PEANUTS}, True),
        ("hearts.csv", f"Peanuts | {PEANUTS} |  | Hearts league | {HEARTS}", True),
        (
            "club.csv",
            "Game,Date,Ann,Bo,Cy,Di | Hearts,2027-01-04,104,61,48,73 | Peanuts,2027-01-05,10,21,54,30",
            True,
        ),
        ("peanuts.csv", f"Hearts Club | {PEANUTS} | Next week: Hearts", False),
        ("Montana 2027.csv", f"Montana | {PEANUTS}", False),
    ],
)
def test_only_the_game_in_hand_is_read(caplog, file, text, is_told):
    assert winners(read("peanuts", text, file)) == [["Cy"]]
    assert ("names another game" in caplog.text) == is_told


@pytest.mark.parametrize(
    ("game", "file", "text"),
    [
        ("peanuts", "HeartsScores_2027-01-04.csv", HEARTS),
        ("peanuts", "hearts.csv", f"Montana Card Club | {HEARTS}"),
        ("peanuts", "club.csv", f"Date,2027-01-04,Game,Hearts | {HEARTS}"),
        ("montana", "pyramid.csv", "Name,Deal,Result,Moves | Ann,2,W,40"),
        ("peanuts", "club.csv", f"Game:,Crazy 8s | {HEARTS}"),
        ("solitaire", "Pyramid Solitaire.csv", f"{LOG} | Ann,1,yes"),
        ("montana", "klondike log.csv", f"{LOG} | Ann,1,yes"),
        (EIGHTS, "crazy eights.csv", "Player,1,2,Total | Ann,0,35,35 | Bo,20,0,20"),
        (SCORED, "crazy eights.csv", f"{TALLY} | Ann,1,,1,2 | Bo,,1,,1"),
    ],
)
def test_a_file_of_another_game_is_refused(game, file, text):
    with pytest.raises(OtherGameError, match="names another game"):
        read(game, text, file)


def test_a_player_may_have_a_games_name():
    assert totals(read("pyramid", f"{LOG} | Ann,1,y | Montana | Bo,1,n | Montana,2,y")) == [
        ANN,
        {"Montana": 1},
    ]
    assert totals(read(EIGHTS, f"{TALLY} | Montana | Ann,1 | Bo")) == [{**ANN, "Montana": 0}]
    assert len(readings("pyramid", f"{LOG} | Montana,1,y", "Montana.csv")) == 2


def empty(game, names, **rules):
    (file,) = api.print_scorepad(game, names=names, csv=True, rules=rules, out=None)
    return file.data.decode("utf-8-sig")


@pytest.mark.parametrize("is_one_column", [False, True])
@pytest.mark.parametrize(
    ("game", "names", "rules", "cells", "won"),
    [
        (EIGHTS, "=A1,Bo and Jo,cy de la Rue,Di", {}, {1: ["1"], 7: ["1"]}, ["=A1", "Bo and Jo"]),
        (EIGHTS, "=A1,Bo and Jo,Cy,Di", {"partners": "yes"}, {2: ["x"]}, ["Bo and Jo+Di"]),
        (SCORED, "Zoë,Bo", {"target": 30}, {1: ["0", "35"]}, ["Zoë"]),
        *(
            (game, "=A1,Bo,Montana", {}, {1: ["2027-01-04", "yes"]}, ["=A1"])
            for game in ("montana", "pyramid", "solitaire")
        ),
    ],
)
def test_our_own_file_needs_no_question_or_rule_under_any_name(game, names, rules, cells, won, is_one_column):
    lines = empty(game, names, **rules).splitlines()
    rows = [[line, "", ""] for line in lines] if is_one_column else list(csv.reader(lines))
    for number, typed in cells.items():
        rows[number][1 : 1 + len(typed)] = typed
    text = "\n".join(map((";" if is_one_column else ",").join, rows))
    assert winners(read(game, text, "peanuts.csv")) == [won]
    assert "names another game" in refusal("hearts", text, "hearts.csv")


def test_our_own_file_is_never_read_against_what_it_says():
    text = empty(SCORED, "Ann,Bo", target=30).replace("\n1,,", "\n1,0,35")
    assert "it was played with" in refusal(SCORED, text, rules={"target": 50})
    assert "says what it holds" in refusal(SCORED, text, answers={"shape": "scores"})
    assert read("montana", empty("montana", "Ann,Bo")) == read(EIGHTS, empty(EIGHTS, "Ann,Bo")) == []


def test_our_own_file_has_the_separator_that_windows_gives_excel(monkeypatch):
    key = {"HKEY_CURRENT_USER": 0, "OpenKey": lambda *_: nullcontext(), "QueryValueEx": lambda *_: (";", 1)}
    monkeypatch.setitem(sys.modules, "winreg", SimpleNamespace(**key))
    monkeypatch.setattr(spreadsheets, "sys", SimpleNamespace(platform="win32"))
    text = empty(SCORED, "Zoë,Bo")
    assert text.startswith("Round;Zoë;Bo;")
    assert totals(read(SCORED, text.replace("\n1;;", "\n1;0;35"))) == [{"Zoë": 35, "Bo": 0}]
