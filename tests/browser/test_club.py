"""The club's settings and its term, from the first click to the file or the PDF."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.pdfs import text_of

LOGO = Path(__file__).parent.parent / "release/club/logo.png"


def tab_to(page, target):
    """Tab leads back to it from the stop before, which shows that it is among the keyboard's stops."""
    target.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(target).to_be_focused()


def test_a_club_is_started_and_its_programme_changed_by_keyboard(page, server, assert_accessible):
    def press(role, name):
        tab_to(page, page.get_by_role(role, name=name, exact=True).first)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.goto(server.address)
    press("link", "Your club")
    press("button", "A club for adults")
    page.get_by_label("Logo", exact=True).set_input_files(LOGO)
    tab_to(page, page.get_by_label("The club’s name"))
    page.keyboard.type("Oak <Lane>\n")
    page.get_by_text("Now: logo.png").wait_for()
    assert_accessible(page)
    press("link", "Programme")
    press("button", "Move week 1 Later")
    expect(page.get_by_role("button", name="Move week 2 Later")).to_be_focused()
    assert_accessible(page)
    press("link", "Add a week")
    press("link", "Pyramid")
    deals = page.get_by_label("Deals", exact=True)
    tab_to(page, deals)
    page.keyboard.type("9\n")
    page.get_by_role("alert").wait_for()
    expect(deals).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("3\n")
    expect(page.get_by_role("link", name="Pyramid in week 14")).to_be_focused()
    text = (server.folder / "club.toml").read_text()
    saved = tomllib.loads(text)
    assert (saved["name"], saved["logo"]) == ("Oak <Lane>", "logo.png") and "# year-month-day" in text
    assert saved["programme"][0]["game"] == "montana"
    assert saved["programme"][-1] == {"week": 14, "game": "pyramid", "deals": 3}


def test_the_coming_week_is_made_and_then_snowed_off(page, server, assert_accessible):
    club = 'name = "Oak Lane"\nmembers = 4\nstarts = 2150-01-05\nprogramme = [{ game = "hearts", deals = 1 }]'
    (server.folder / "club.toml").write_text(club)
    page.goto(server.address)
    page.get_by_role("link", name="The term").first.click()
    page.get_by_role("button", name="Make week 1").first.click()
    page.get_by_alt_text("Page 1", exact=True).first.evaluate("picture => picture.decode()")
    assert_accessible(page)
    page.get_by_role("link", name="Every week").click()
    page.get_by_role("button", name="Move the weeks along").click()
    page.get_by_text("Week 1 moves to 12 January 2150").wait_for()
    assert_accessible(page)
    address = page.get_by_role("link", name="Open everything to print").evaluate("link => link.href")
    text = text_of(page.request.get(address).body())
    assert "Oak Lane" in text and "12 January 2150" in text


def test_another_tab_asks_before_it_drops_what_was_typed(page, server):
    (server.folder / "club.toml").write_text("members = 4")
    page.goto(f"{server.address}club/members")
    page.get_by_label("Their names").fill("North")
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("link", name="Dates").click()
    expect(page.get_by_label("Their names")).to_have_value("North")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved in").wait_for()
    page.get_by_role("link", name="Dates").click()
    page.get_by_label("Number of meetings").fill("3")
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("link", name="Members").click()
    expect(page.get_by_label("Their names")).to_have_value("North")

    page.goto(f"{server.address}night/new")
    page.get_by_label("Guests").fill("East")
    page.get_by_label("North").uncheck()
    for game in ("Peanuts", "Hearts"):
        with page.expect_navigation():
            page.get_by_role("link", name=game).click()
        expect(page.get_by_label("Guests")).to_have_value("East")
        expect(page.get_by_label("North")).not_to_be_checked()
