"""The printing jobs, from the first click to the PDF."""

import subprocess
import time

import pytest
from playwright.sync_api import expect

from cardprint.core.levels import Level
from cardprint.core.work import stop_if_asked
from cardprint.games import game_named
from tests.pdfs import text_of
from tests.processes import COMMAND, ENVIRONMENT


def pdf_shown(page):
    """The text of the first file, once the picture of its first page has come."""
    page.get_by_alt_text("Page 1", exact=True).first.evaluate("picture => picture.decode()")
    address = page.get_by_role("link", name="Open to print").first.evaluate("link => link.href")
    return text_of(page.request.get(address).body())


def test_the_three_commonest_jobs_take_one_click(page, server, assert_accessible, text_only, monkeypatch):
    monkeypatch.setattr("cardprint.deals.dealing.RISING", [Level.GENTLE])  # the quickest to find
    (server.folder / "club.toml").write_text('name = "Oak <Lane> & Co"')
    page.goto(server.address)
    expect(page.get_by_role("heading", level=1)).to_have_text("Oak <Lane> & Co")
    assert_accessible(page)
    for job, printed in (
        ("This week’s deals", "Montana"),
        ("Rule cards", "Peanuts"),
        ("Score sheets", "Hearts"),
    ):
        page.goto(server.address)
        page.get_by_role("button", name=job).click()
        text = pdf_shown(page)
        assert printed in text and (job == "Rule cards" or "Oak <Lane> & Co" in text)
    assert_accessible(page)
    page.get_by_role("button", name="Save in the club’s folder").click()
    page.get_by_text("Saved in").wait_for()
    assert text_of(server.folder / "output/hearts-pad.pdf") == text


@pytest.fixture
def address(tmp_path):
    """That of `cardprint serve`, run as an organiser runs it."""
    command = [*COMMAND, "serve", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as run:
        yield run.stdout.readline().strip()
        run.kill()


def test_a_refusal_is_mended_by_keyboard_alone(page, address, assert_accessible):
    assert address.startswith("http://127.0.0.1:")
    page.goto(f"{address}print/scorepad")
    sheets = page.get_by_label("Number of sheets")
    while not sheets.evaluate("field => field === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.type("900\n")
    page.get_by_role("alert").wait_for()
    expect(sheets).to_be_focused()
    expect(sheets).to_have_value("900")
    expect(sheets).to_have_accessible_description("“Number of sheets” must be from 1 to 200, not 900.")
    assert_accessible(page)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("2\n")
    assert "page 2 of 2" in pdf_shown(page)


def test_long_work_shows_progress_and_can_be_cancelled(page, server, assert_accessible, monkeypatch):
    def for_ever(*_):
        while True:
            stop_if_asked()
            time.sleep(0.02)

    monkeypatch.setattr(type(game_named("hearts")), "select", for_ever)
    page.goto(f"{server.address}print/deal?game=hearts")
    page.get_by_label("Number of deals").fill("1000")
    page.get_by_role("button", name="Show the pages").click()
    page.get_by_text("of 1000").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Cancel").click()
    assert page.get_by_label("Number of deals").input_value() == "1000"
    assert not (server.folder / "output").exists()

    page.get_by_role("button", name="Show the pages").dblclick()
    page.get_by_text("of 1000").wait_for()
    page.get_by_role("link", name="Club night").click()
    page.get_by_text("of 1000").wait_for()
    page.get_by_role("button", name="Stop").click()
    page.get_by_text("Stopped.").wait_for()
    assert page.url.endswith("/night") and page.locator(".elsewhere").count() == 1


def test_a_form_with_a_stale_token_does_nothing(page, server):
    page.goto(f"{server.address}print/scorepad")
    page.locator("[name=token]").evaluate("field => field.value = 'stale'")
    page.get_by_role("button", name="Show the pages").click()
    expect(page.get_by_role("alert")).to_contain_text("out of date")
