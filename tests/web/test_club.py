import html
import re
from io import BytesIO
from pathlib import Path

import pytest

from cardprint import api
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

CLUB, LOGO = Path("club.toml"), Path(__file__).parent.parent / "release/club/logo.png"


@pytest.fixture
def save(site):
    """Open a page of the starter club, and send its form."""
    api.init()

    def send(address, /, **typed):
        version = re.search(r'name="version" value="(\w+)"', site.get(address).text)[1]
        return site.post(address, version=version, **typed)

    return send


def programme():
    return api.open_club().settings["programme"]


@pytest.mark.parametrize("address", ["/club", "/club/programme", "/term"])
def test_a_folder_with_no_club_is_offered_one(site, address):
    assert "A club for children" in site.get(address).text and not CLUB.exists()
    site.post("/club/start", **{"for": "children"})
    assert len(api.read_club().meetings) == 10 and list(Path().glob("Open cardprint.*"))


def test_the_windows_download_shows_the_clubs_folder_and_puts_no_launcher_there(site, monkeypatch):
    monkeypatch.setenv("CARDPRINT_HAS_LAUNCHER", "yes")
    site.post("/club/start", **{"for": "adults"})
    assert CLUB.exists() and not list(Path().glob("Open cardprint.*"))
    assert str(Path.cwd()) in site.get("/").text


def test_saving_a_form_as_it_stands_changes_nothing(save):
    cases = [
        "",
        "/members",
        "/printer",
        "/rules/of/hearts",
        "/dates",
        "/programme/11/1",
        "/programme/13/1",
        "/file",
    ]
    for part in cases:
        before = CLUB.read_bytes()
        assert "Saved in club.toml" in save(f"/club{part}").text and CLUB.read_bytes() == before, part


def test_a_note_is_saved_and_a_bad_one_is_refused_beside_its_field(save):
    save("/club/rules/of/hearts", note='Say "thanks" \\ <b>')
    save("/club/rules/of/hearts", **{"rules.target": "50"})
    before = CLUB.read_bytes()
    for bad, fault in (("x" * 301, "room for 300"), ("茶", "茶")):
        page = save("/club/rules/of/hearts", note=bad).text
        assert re.search(f'id="field-note-refusal"[^<]*{fault}', page) and CLUB.read_bytes() == before
    assert api.read_club().style.notes == {"hearts": 'Say "thanks" \\ <b>'}
    save("/club/rules/of/hearts", note="")
    assert not api.read_club().style.notes and api.read_club().rules["hearts"]["target"] == 50


def test_each_setting_reaches_the_file(save, site):
    name = '<b>Oak</b> "Lane"'
    page = save(
        "/club", name=name, address="https://example.org/a", logo=(BytesIO(LOGO.read_bytes()), "../x")
    )
    save("/club/members", names="Ann\r\nBo, junior\r\n\r\nCy\r\nDi", large_print="1", full_sets="yes")
    save("/club/printer", paper="a4", ink="mono", back_offset="2, -1.5", language="es")
    save("/club/rules/of/solitaire", **{"rules.draw": "1", "rules.take-back": "yes"})
    save("/club/dates", starts="2027-01-04", meets="Friday", weeks="14", skip="2027-1-11")
    club = api.read_club()
    assert (club.name, club.names) == (name, ("Ann", "Bo, junior", "Cy", "Di")) and "<b>Oak" not in page.text
    assert (club.large_print, club.full_sets, club.rules["solitaire"]["draw"]) == (1, True, 1)
    assert club.style == api.Style(
        paper="a4",
        ink="mono",
        back_offset=(2, -1.5),
        logo=Path("logo.png"),
        address="https://example.org/a",
        language="es",
    )
    assert [str(meeting.date) for meeting in club.meetings[:2]] == ["2027-01-08", "2027-01-22"]
    assert len(club.meetings) == 14
    save("/club", no_logo="yes")
    save("/club/members", names="", count="9")
    club = api.read_club()
    assert (club.style.logo, club.members, club.names) == (None, 9, ()) and Path("logo.png").exists()


def test_a_refusal_stands_beside_its_field_with_what_was_typed(save):
    cases = [
        ("", "address", "example.org", "must begin with https"),
        ("/members", "names", "Ann\nANN", "Two players"),
        ("/members", "count", "1001", "up to 1000."),
        ("/members", "large_print", "two", "whole number"),
        ("/printer", "back_offset", "9, 9", "too far"),
        ("/rules/of/hearts", "rules.target", "lots", "target can't be"),
        ("/dates", "skip", "04/01/2027", "is not a date"),
        ("/dates", "weeks", "521", "from 1 to 520."),
        ("/programme/12/2", "deals", "8", "from 0 to 7."),
        ("/programme/14/1", "deals", "0", "or for a lesson."),
        ("/programme/13/1", "deals", "4", "more than a game of"),
        ("/programme/4/1", "rules.target", "-5", "target can't be"),
        ("/file", "text", "format = 1\nmembers = many", "line 2"),
    ]
    for part, field, typed, words in cases:
        before = CLUB.read_bytes()
        page = html.unescape(save(f"/club{part}", **{field: typed}).text)
        assert words in re.search(rf'id="field-{field}-refusal"[^>]*>([^<]*)', page)[1]
        assert f'value="{typed}"' in page or f"{typed}</textarea>" in page
        assert CLUB.read_bytes() == before


def test_a_logo_outlives_a_refusal_of_something_else(save):
    page = save("/club", address="nowhere", logo=(BytesIO(LOGO.read_bytes()), "oak tree.png")).text
    assert "oak tree.png is still chosen" in page and not api.read_club().style.logo
    save("/club", **{"held.logo": re.search(r'name="held.logo" value="(.*?)"', page)[1]})
    assert api.read_club().style.logo.read_bytes() == LOGO.read_bytes()
    assert "held.logo" not in save("/club", logo=(BytesIO(b"words"), "oak.png")).text


def test_a_logo_that_has_gone_can_be_replaced_or_given_up(save, site):
    for mending in ({"logo": (BytesIO(LOGO.read_bytes()), "new.png")}, {"no_logo": "yes"}):
        CLUB.write_text('logo = "moved.png"')
        assert re.search('id="field-logo-refusal"[^<]*no file', site.get("/term").text)
        assert "Saved in" in save("/club", **mending).text
        assert bool(api.read_club().style.logo) == ("logo" in mending)


def test_a_double_click_saves_once_and_says_so(save, site):
    before, form = programme(), {"version": api.open_club().version, "once": "7", "later": "1"}
    assert all("Saved in" in site.post("/club/programme", **form).text for _ in range(2))
    assert programme()[0]["game"] == next(entry["game"] for entry in before if entry["week"] == 2)


def test_spare_weeks_and_dates_are_remarked_on_only_beside_the_dates(save, site):
    page = save("/club/dates", weeks="2", skip="2020-01-06", minutes="90").text
    assert "after week 2 is not used" in page and "skipped for 2020-01-06" in page and ", line" not in page
    for other in (*map(site.get, ("/", "/term", "/club", "/night")), site.post("/print/scorepad")):
        assert "Please note" not in other.text
    assert api.read_club().minutes == 90


def test_names_on_one_line_are_so_many_members(save):
    save("/club/members", names="Ann, Bo, Cy, Di", count="", large_print="0", pairs="yes")
    assert (api.read_club().names, api.read_club().pairs) == (("Ann", "Bo", "Cy", "Di"), True)


def test_a_setting_that_spoils_a_week_names_the_week(save):
    assert "Week 13: A club night seats" in save("/club/members", count="1", large_print="0").text


def test_weeks_are_added_changed_moved_and_removed(save):
    before = programme()
    save("/club/programme/14/1?game=peanuts&night=yes", rounds="2", **{"rules.in-the-hole": "no"})
    night = {"game": "peanuts", "night": True, "rounds": 2, "rules": {"in-the-hole": False}}
    assert programme() == [*before, {"week": 14, **night}]
    save("/club/programme/1/1", lesson="", puzzles="2")
    save("/club/programme/1/3?game=hearts", deals="0", rule_sheet="yes")
    save("/club/programme", later="1")
    assert programme()[:6] == [
        *({**entry, "week": 1} for entry in before[3:6]),
        {**before[0], "week": 2, "puzzles": 2},
        {**before[1], "week": 2},
        {"week": 2, "game": "hearts", "deals": 0, "rule_sheet": True},
    ]
    save("/club/programme/4/1", remove="")
    save("/club/programme/11/1?game=solitaire")
    assert {"week": 11, "game": "solitaire"} in programme() and programme()[-1] == {"week": 13, **night}


def test_a_second_tab_overwrites_nothing_however_often_it_is_sent(save, site):
    stale = api.open_club().version
    save("/club", name="First")
    page = site.post("/club", version=stale, name="Second").text
    assert "changed since you opened it" in page and 'value="Second"' in page and stale in page
    assert api.read_club().name == "First"


def test_a_broken_file_is_shown_with_its_line_and_can_be_mended(site):
    CLUB.write_bytes(b'# </textarea>\r\nname = "Mine"\r\npaper = "a5"\r\n')
    for address in ("/club", "/term"):
        page = site.get(address).text
        assert "line 3, paper" in page and "# &lt;/textarea&gt;" in page
    site.post("/club/file", version=api.open_club().version, text='name = "Mine"\r\npaper = "a4"\r\n')
    assert CLUB.read_bytes() == b'name = "Mine"\r\npaper = "a4"\r\n'


def test_the_test_page_is_a_click_away(save, site):
    address = re.search(r'href="([^"]+test-page\.pdf)"', site.post("/club/printer/test-page").text)[1]
    assert "offset" in text_of(site.get(address).data)


def test_a_member_whose_name_wont_print_is_refused_at_once_and_told_where_a_font_goes(site):
    Path("club.toml").write_text("members = 4")
    page = site.post("/club/members", names="North\n李", version=api.open_club().version)
    assert 'id="field-names-refusal"' in page.text and "“Font”, in Your club" in page.text
    assert Path("club.toml").read_text() == "members = 4"
