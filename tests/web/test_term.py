import csv
import datetime
import os
import re
from pathlib import Path

import pytest

from cardprint import api
from tests.pdfs import text_of

TODAY = datetime.date.today()
DAYS = [TODAY + datetime.timedelta(weeks=week) for week in (-1, 0, 1)]


@pytest.fixture(autouse=True)
def club(site):
    weeks = '{ game = "crazy-eights", deals = 0, rule_sheet = true }, { game = "crazy-eights" }'
    Path("club.toml").write_text(f"members = 5\nstarts = {DAYS[0]}\nprogramme = [{weeks}]")


def words(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.text).split())


def test_a_week_lists_what_its_print_csv_and_its_leaders_pack_do(site):
    assert "Next: week 2" in words(site.get("/term"))
    page = site.post("/term/2")
    folder = Path("output", str(TODAY))
    for row in csv.DictReader((folder / "print.csv").read_text().splitlines()):
        assert f"{row['file']} , in a new tab {row['pages']} {row['copies']} " in words(page)
    total = re.search(r"(\d+) sheets in all", text_of(folder / "leader.pdf"))[1]
    assert f"Sheets of paper in all {total} " in words(page) and "Afterwards" in page.text
    assert "Not made yet" in site.get("/term/1").text and site.get("/term/3").status_code == 404

    assert "settings were changed" not in page.text
    os.utime(folder / "print.csv", (0, 0))
    (folder / "leader.pdf").unlink()
    assert re.search("settings were changed.*leader.pdf .* Missing", words(site.get("/term")))
    (folder / "print.csv").write_text("file,pages,copies\n../../club.toml,1,1")
    assert "not as cardprint wrote it" in site.get("/term").text


def test_a_snow_day_moves_a_made_week_with_its_deals_and_only_once(site):
    site.post("/term")
    (before,) = api.read_records(f"output/{TODAY}/deals.jsonl")
    form = {"day": str(TODAY), "version": api.open_club().version}
    assert f"Week 2 moves to {DAYS[2].day} " in site.post("/term/snow-day", **form).text
    assert before.code in text_of(Path(f"output/{DAYS[2]}/leader.pdf"))
    assert "no meeting on that day" in site.post("/term/snow-day", **form).text
    assert api.open_club().settings["skip"] == [TODAY]


def test_a_changed_week_is_dealt_afresh_and_its_old_folder_is_kept(site):
    site.post("/term/2")
    text = Path("club.toml").read_text()
    Path("club.toml").write_text(
        text.replace('{ game = "crazy-eights" }', '{ game = "crazy-eights", players = 2 }')
    )
    assert f"kept in {Path('output', f'{TODAY}-set-aside')}" in site.post("/term/2/afresh").text
    old, new = (api.read_records(f"output/{TODAY}{ending}/deals.jsonl")[0] for ending in ("-set-aside", ""))
    assert (len(old.hands), len(new.hands)) == (4, 2)
