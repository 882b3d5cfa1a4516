import csv
import datetime
import re
from pathlib import Path

import pytest

from cardprint import api
from cardprint.web.files import Shown
from cardprint.web.term import Row
from cardprint.web.work import Task
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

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

    (folder / "leader.pdf").unlink()
    assert re.search("leader.pdf .* Missing", words(site.get("/term")))
    (folder / "print.csv").write_text("file,pages,copies\n../../club.toml,1,1")
    assert "not as cardprint wrote it" in site.get("/term").text


def test_a_week_is_out_of_date_only_for_settings_that_bear_on_it(site):
    def outdated(**changes):
        api.save_club(changes, version=api.open_club().version)
        found = re.search(r"match the club’s settings: (.*?)\. ", words(site.get("/term/2")))
        assert bool(found) == ("out of date" in site.get("/term").text)
        return found and found[1]

    site.post("/term/2")
    assert not outdated(members=[*"ABCDE"], back_offset="1, 1", rules={"hearts": {"target": 50}})
    assert outdated(paper="a4", members=6) == "the paper and the members"
    assert not outdated(paper=None, members=5, notes={"hearts": "Tea"})
    assert outdated(notes={"crazy-eights": "Tea"}) == "the notes under “At our club”"
    assert not outdated(notes={"crazy-eights": None})
    first = api.open_club().settings["programme"][0]
    assert outdated(programme=[first, {"game": "crazy-eights", "players": 2}]) == "this week’s deals"
    assert "deal it afresh on that week’s own page" in site.post("/term/2").text
    assert outdated() == "this week’s deals", "it has kept the old ones"
    site.post("/term/2/afresh")
    assert not outdated()


@pytest.mark.parametrize(
    ("sideways", "advice"),
    [
        ([False, False], "flip on the long edge "),
        ([True, True], "flip on the short edge "),
        ([True, False], "flip on the long edge, auto-rotate on "),
    ],
)
def test_the_edge_to_flip_on_follows_how_the_pages_lie(site, sideways, advice):
    row = Row(Shown("members.pdf", "/", 2, ""), 10, 10, sideways, is_as_listed=True)
    parts = site.app.jinja_env.get_template("term/parts.html").module
    assert advice in " ".join(re.sub(r"<[^>]*>", "", parts.print_list({"rows": [row]}, "")).split()) + " "


def test_a_week_leads_with_one_file_unless_a_part_of_it_was_changed_and_shows_what_is_kept(site):
    folder = Path("output", str(TODAY))
    assert re.search(r'href="([^"]+\.pdf)"', site.post("/term/2").text)[1].endswith("/print-all.pdf")
    assert "kept for you" not in site.get("/term").text
    mine = (folder / "leader.pdf").read_bytes() + b"% with my notes"
    for name in ("leader.pdf", "mine.pdf"):
        (folder / name).write_bytes(mine)
    page = words(site.get("/term/2"))
    assert ": for the meeting" not in page and re.search("leader.pdf [^.]* Changed since", page)
    page = site.post("/term/2").text
    assert ": for the meeting" in page and "kept for you (2)" in page
    for name in ("set-aside/leader.pdf", "mine.pdf"):
        assert site.get(re.search(f'href="([^"]+)"[^>]*>{name}<', page)[1]).data == mine


def test_a_print_shops_file_is_made_only_when_asked_for_and_the_newest_is_offered(site):
    assert "Save print-shop" not in site.post("/term").text
    Path("output/print-shop.pdf").write_text("last term's")
    address = re.search(r'href="([^"]+)">Save print-shop-2', site.post("/term", print_shop="").text)[1]
    assert site.get(address).data.startswith(b"%PDF")


def test_a_terms_night_leads_to_its_scores(site):
    night = '{ game = "hearts", night = true, rounds = 1, hands = 1, deals = 0 }'
    Path("club.toml").write_text(f"members = 4\nstarts = {TODAY}\nprogramme = [{night}]")
    address = re.search(r'href="(/night/[^"]+)"', site.post("/term/1").text)[1]
    assert "Round 1 of 1 is next" in site.get(address).text


def test_a_snow_day_moves_a_made_week_with_its_deals_and_only_once(site):
    site.post("/term")
    (before,) = api.read_records(f"output/{TODAY}/deals.jsonl")
    form = {"day": str(TODAY), "version": api.open_club().version, "once": "7"}
    page = site.post("/term/snow-day", **form).text
    assert f"Week 2 moves to {DAYS[2].day} " in page and page.count("Week 2 moves") == 1
    assert "out of date" not in page
    assert before.code in text_of(Path(f"output/{DAYS[2]}/leader.pdf"))
    assert "Week 2 moves" in site.post("/term/snow-day", **form).text, "a double click"
    assert "no meeting on that day" in site.post("/term/snow-day", **form | {"once": "8"}).text
    assert api.open_club().settings["skip"] == [TODAY]


def test_a_snow_day_that_is_cancelled_too_late_says_so_and_the_next_run_finishes_it(site, monkeypatch):
    def cancelled_meanwhile(task, doing, done, total):
        if doing == "Printing":
            site.worker.cancel(task)
        report(task, doing, done, total)

    site.post("/term/2")
    report = Task._progress
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(Task, "_progress", cancelled_meanwhile)
        page = site.post("/term/snow-day", day=str(TODAY), version=api.open_club().version).text
    assert "Week 2 moves" in page and "You stopped it" in page and "Cancelled" not in page
    assert "out of date" in page and "out of date" not in site.post("/term/1").text


def test_a_changed_week_is_dealt_afresh_and_its_old_folder_is_kept(site):
    site.post("/term/2")
    text = Path("club.toml").read_text()
    Path("club.toml").write_text(
        text.replace('{ game = "crazy-eights" }', '{ game = "crazy-eights", players = 2 }')
    )
    assert f"kept in {Path('output', f'{TODAY}-set-aside')}" in site.post("/term/2/afresh").text
    old, new = (api.read_records(f"output/{TODAY}{ending}/deals.jsonl")[0] for ending in ("-set-aside", ""))
    assert (len(old.hands), len(new.hands)) == (4, 2)
    assert f"{TODAY}-set-aside</li>" in site.get("/term").text
