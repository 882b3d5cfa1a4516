"""A term as release 35987f8 made it, and the addresses in the QR codes that it printed.

The term has two weeks of lessons, a night whose workbook is half filled, and one that is yet to be played.
term.json lists every file that it had. One PDF is stored, and stands in for the others.
"""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cardprint import api
from tests.pdfs import text_of
from tests.release import STORED, holds, stored
from tests.screens import parsed, said

pytestmark = pytest.mark.usefixtures("text_only", "dealt_once")

TERM, MADE = STORED / "35987f8/term", stored("35987f8/term.json")
WEEKS = ["2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25"]
# Each week's deals and scores, which no run may change.
KEPT = [["deals.jsonl"], ["deals.jsonl"], ["night-deals.jsonl", "night-scores.xlsx"], []]


@pytest.fixture(autouse=True)
def made_term(cardprint):
    shutil.copytree(TERM, Path(), dirs_exist_ok=True)
    for name in MADE["files"]:
        if name.endswith(".pdf"):
            shutil.copy(TERM / "output" / WEEKS[3] / "leader.pdf", name)
        elif name.endswith(".html"):
            Path(name).write_text("<!DOCTYPE html>")


def codes_in(path):
    return [json.loads(line)["code"] for line in path.read_text("utf-8").splitlines()]


def seating(folder):
    return [table.players for table in api.read_night(folder / "night-scores.xlsx").tables]


def assert_leads_to_hints(addresses, folder):
    assert addresses
    for address in map(urlsplit, addresses):
        (file,) = Path(folder).rglob(Path(address.path).name)
        assert "hints" in said(parsed(file.read_text("utf-8")).find(f".//*[@id='{address.fragment}']"))


def test_no_week_is_taken_to_be_out_of_date_until_a_setting_changes():
    def outdated():
        return [api.print_lists(api.read_club(), week)[0].outdated for week in range(1, 5)]

    assert outdated() == [()] * 4
    Path("club.toml").write_text('paper = "a4"\n' + Path("club.toml").read_text("utf-8"), "utf-8")
    assert outdated() == [("the paper",)] * 4


def test_a_note_puts_only_its_own_games_weeks_out_of_date():
    api.save_club({"notes": {"hearts": "Tea is at 3."}}, version=api.open_club().version)
    club = api.read_club()
    found = [bool(api.print_lists(club, meeting.week)[0].outdated) for meeting in club.meetings]
    assert found == ["hearts" in meeting.games for meeting in club.meetings] and len(set(found)) == 2


def test_running_it_again_keeps_its_deals_its_scores_and_its_addresses(cardprint):
    # The club's name is part of every seed, so what is the same afterwards was kept and not dealt again.
    Path("club.toml").write_text(Path("club.toml").read_text("utf-8").replace("Oak", "Elm"), "utf-8")
    result = cardprint("term")
    assert result.status == 0 and "afresh" not in result.err, result.err

    assert sorted(path.name for path in Path("output").iterdir()) == WEEKS
    for week, names in zip(WEEKS, KEPT, strict=True):
        for path in (Path("output", week, name) for name in names):
            # Records gain the defaults of newer house rules, so they are compared as they are read.
            read = api.read_records if path.suffix == ".jsonl" else Path.read_bytes
            assert read(path) == read(TERM / path), path
    for week, lesson in zip(WEEKS, ("Look ahead", "Duck"), strict=False):
        pack = text_of(f"output/{week}/leader.pdf")
        assert "Elm Lane" in pack and lesson in pack
        assert all(code in pack for code in codes_in(TERM / "output" / week / "deals.jsonl"))
    for folder in (Path("output", week) for week in WEEKS[2:]):
        assert seating(folder) == seating(TERM / folder)
    standings = cardprint(f"standings hearts output/{WEEKS[2]}/night-scores.xlsx --json").objects
    assert holds(standings, MADE["standings"])
    assert_leads_to_hints(MADE["addresses"]["term"], "output")


def test_a_snow_day_moves_its_weeks_with_their_deals_scores_and_addresses(cardprint):
    Path("club.toml").write_text(f"skip = [{WEEKS[1]}]\n" + Path("club.toml").read_text("utf-8"), "utf-8")
    assert cardprint("term").status == 0

    later = [WEEKS[0], *WEEKS[2:], "2027-02-01"]
    assert sorted(path.name for path in Path("output").iterdir()) == later
    then, now = [TERM / "output" / week for week in WEEKS], [Path("output", week) for week in later]
    for week, name in ((0, "deals.jsonl"), (1, "deals.jsonl"), (2, "night-deals.jsonl")):
        assert codes_in(now[week] / name) == codes_in(then[week] / name)
    assert (now[2] / "night-scores.xlsx").read_bytes() == (then[2] / "night-scores.xlsx").read_bytes()
    assert seating(now[3]) == seating(then[3])
    assert_leads_to_hints(MADE["addresses"]["term"], "output")


def test_its_unplayed_night_still_follows_the_members(cardprint):
    Path("club.toml").write_text(Path("club.toml").read_text("utf-8").replace("Ann", "Hal"), "utf-8")
    assert cardprint("term --week 4").status == 0
    assert any("Hal" in table for table in seating(Path("output", WEEKS[3])))


@pytest.mark.parametrize("command", sorted(MADE["addresses"].keys() - {"term"}))
def test_a_deal_sheets_address_leads_to_its_hints_in_a_new_edition(cardprint, command):
    assert cardprint(f"{command} --out again").status == 0
    assert_leads_to_hints(MADE["addresses"][command], "again")
