"""Club files, and a club's folder with its own wording and a term that has been dealt."""

import datetime
import shutil
from pathlib import Path

from cardprint import api
from tests.pdfs import text_of
from tests.release import STORED

CLUB = STORED / "club"
WEEKS = ["2027-01-05", "2027-01-19"]
MEMBERS = ["members.pdf", "members-large-print.pdf"]


def test_the_club_file_that_init_wrote_opens():
    club = api.read_club(STORED / "starter-club.toml")
    assert (club.members, len(club.meetings), club.rules["hearts"]["target"]) == (12, 13, 100)


def test_an_edited_club_file_means_the_same():
    club = api.read_club(CLUB / "club.toml")
    assert (club.name, club.members, club.large_print) == ("Oak Lane", 4, 1)
    assert club.names == ("North", "East", "South", "West")
    assert (club.style.paper, club.style.ink, Path(club.style.logo)) == ("a4", "mono", CLUB / "logo.png")
    assert Path(club.style.templates) == CLUB / "club-templates"
    assert (club.rules["montana"]["reshuffles"], club.rules["hearts"]["target"]) == (1, 50)
    assert [meeting.date for meeting in club.meetings] == list(map(datetime.date.fromisoformat, WEEKS))


def test_a_dealt_term_keeps_its_deals_its_file_names_and_its_wording(cardprint, dealt_once):
    shutil.copytree(CLUB, Path(), dirs_exist_ok=True)
    result = cardprint("term")
    assert result.status == 0 and "afresh" not in result.err, result.err

    for week in WEEKS:
        deals = Path("output", week, "deals.jsonl")
        assert deals.read_bytes() == (CLUB / deals).read_bytes()
        for record in api.read_records(deals):
            assert all(record.code in text_of(deals.with_name(name)) for name in [*MEMBERS, "leader.pdf"])
    assert all(Path("output", f"end-of-term-from-{WEEKS[0]}", name).exists() for name in MEMBERS)

    members = text_of(f"output/{WEEKS[0]}/members.pdf")
    for edit in ["5.1.2027 (day 2)", "Good evening, Oak Lane!", "Gaps with 1 redeal", "%, dealt or composed"]:
        assert edit in members
    assert "Slide" in text_of(f"output/{WEEKS[0]}/leader.pdf")
    assert "Giver" in text_of(f"output/{WEEKS[1]}/leader.pdf")
