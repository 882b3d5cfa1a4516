"""A term whose dates change after it was dealt. Its folders are written without their PDFs, for speed."""

import json
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.writing import write_over
from cardprint.term import moves as term_moves
from cardprint.term.dealing import deal_term, kept_records
from cardprint.term.moves import move_along

# Each week's game and level. Easy patience deals are the quickest to make.
ALIKE = (("pyramid", "gentle"),) * 4
VARIED = (("pyramid", "gentle"), ("montana", "gentle"), ("pyramid", "easy"), ("montana", "easy"))
MONDAYS = ["2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25", "2027-02-01", "2027-02-08"]


def club(games, skip="", starts=MONDAYS[0]):
    lines = ", ".join(f'{{ game = "{game}", level = "{level}", deals = 1 }}' for game, level in games)
    Path("club.toml").write_text(f"starts = {starts}\nskip = [{skip}]\nprogramme = [{lines}]")
    return api.read_club()


def run(club):
    move_along(club, "output")
    weeks = deal_term(club, "output", 1, None)
    for meeting, records in zip(club.meetings, weeks, strict=True):
        write_over("output", {"deals.jsonl": kept_records("output", meeting, records)}, str(meeting.date))
    return [record.code for week in weeks for record in week]


def folders():
    """Each folder's name, with the code in it, which must carry the folder's date."""
    found = {path.parent.name: json.loads(path.read_text()) for path in Path("output").glob("*/deals.jsonl")}
    assert all(name.startswith(record["date"]) for name, record in found.items())
    return {name: record["code"] for name, record in found.items()}


@pytest.mark.parametrize(
    ("games", "snow"), [(VARIED, MONDAYS[1]), *((ALIKE, MONDAYS[week]) for week in (0, 2, 3))]
)
def test_a_snow_day_moves_the_programme_along_and_says_so(cardprint, caplog, games, snow):
    codes = run(club(games))
    later = club(games, snow)
    assert [record.code for (record,) in api.term(later)] == codes
    assert folders() == dict(zip(MONDAYS, codes, strict=False))
    assert run(later) == codes
    assert folders() == dict(zip((day for day in MONDAYS if day != snow), codes, strict=False))
    assert f"Week 4 moves from {MONDAYS[3]} to {MONDAYS[4]}" in caplog.text
    assert move_along(later, "output") == set()


def test_a_snow_day_can_be_taken_back_and_the_start_moved(cardprint):
    codes = run(club(VARIED, MONDAYS[1]))
    assert run(club(VARIED)) == codes and sorted(folders()) == MONDAYS[:4]
    assert run(club(VARIED, starts=MONDAYS[2])) == codes and sorted(folders()) == MONDAYS[2:]


def test_other_files_and_fields_move_with_their_week(cardprint):
    run(club(VARIED))
    path = Path("output", MONDAYS[1], "deals.jsonl")
    path.write_text(json.dumps({**json.loads(path.read_text()), "mine": "kept"}, indent=1))
    path.with_name("notes.txt").write_text("Bring biscuits")
    run(club(VARIED, MONDAYS[1]))
    assert json.loads(Path("output", MONDAYS[2], "deals.jsonl").read_text())["mine"] == "kept"
    assert Path("output", MONDAYS[2], "notes.txt").read_text() == "Bring biscuits"


@pytest.mark.parametrize(("games", "done"), [(VARIED, 1), (ALIKE, 0), (ALIKE, 1), (ALIKE, 2)])
def test_an_interrupted_move_carries_on(cardprint, monkeypatch, games, done):
    codes, renames, rename = run(club(games)), iter(range(done)), term_moves.rename

    def until_interrupted(source, target):
        if next(renames, None) is None:
            raise KeyboardInterrupt
        rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(term_moves, "rename", until_interrupted)
        run(club(games, MONDAYS[1]))
    assert run(club(games, MONDAYS[1])) == codes
    assert len(folders()) == 4


def test_a_week_that_is_in_the_way_is_set_aside(cardprint):
    codes = run(club((*VARIED, VARIED[0])))
    assert run(club(VARIED, MONDAYS[1])) == codes[:4]
    assert folders()[f"{MONDAYS[4]}-set-aside"] == codes[4]


@pytest.mark.parametrize("games", [VARIED, ALIKE])
def test_the_term_before_is_never_taken_for_this_one(cardprint, games):
    before = run(club(games, starts="2026-12-07"))
    run(club(games[:1]))
    edited = club((("montana", "gentle"), *games[1:]))
    assert move_along(edited, "output") == set() and not set(run(edited)) & set(before)


def test_a_moved_deal_is_not_dealt_again_for_the_date_it_left(cardprint):
    games = (VARIED[0], VARIED[1], VARIED[0])
    run(club(games, MONDAYS[1]))
    codes = run(club((*games, VARIED[0])))
    assert len(set(codes)) == 4
