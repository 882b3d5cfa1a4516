"""The HTML edition on a phone, with no network."""

import json
import re
from contextlib import ExitStack, closing
from functools import cache
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests import screens
from tests.screens import BY_NAME, NAME, STORED, cards_named, deal, deal_page

PHONE = {"width": 360, "height": 740}
CARDS = {f"{card.suit.letter}{card.rank}": card for card in BY_NAME.values()}
OPEN_ALL = """async () => {
  for (const details of document.querySelectorAll("details:not([open])")) {
    await new Promise((done) => { details.addEventListener("toggle", done); details.open = true; });
  }
}"""
# For each step: its words, the table in words, where each card is drawn, and which are tinted.
# Laying out each step would be slow, and so would Playwright's own way of sending so many values.
EVERY_STEP = """(playback) => {
  const next = playback.querySelector(".next"), steps = [];
  const all = (selector) => [...playback.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((each) => each.textContent);
  playback.style.display = "none";
  for (;; next.click()) {
    const drawn = all(".stage use").map((use) => [use.dataset.name, use.style.transform]);
    const tinted = all(".stage .named").map((use) => use.dataset.name);
    steps.push({ done: text(".now .done")[0], lines: text(".player .unseen li"), drawn, tinted });
    if (next.ariaDisabled === "true") return JSON.stringify(steps);
  }
}"""


@pytest.fixture(scope="module")
def phone(browser, tmp_path_factory):
    """Opens a page as an attachment. No script may fail, and nothing else may be asked for."""
    folder, faults = tmp_path_factory.mktemp("attachments"), []

    # Starting a tab takes longer than most of these tests.
    @cache
    def tab(scripts):
        context = browser.new_context(
            viewport=PHONE, has_touch=True, offline=True, java_script_enabled=scripts
        )
        context.set_default_timeout(120_000)
        context.on("weberror", lambda failure: faults.append(failure.error))
        context.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        contexts.enter_context(closing(context))
        return context.new_page()

    def open_(html, anchor="", *, scripts=True, motion="reduce"):
        file, page = folder / f"{len(list(folder.iterdir()))}.html", tab(scripts)
        file.write_text(html, "utf-8")
        page.emulate_media(reduced_motion=motion)
        page.goto(file.as_uri() + anchor)
        return page

    with ExitStack() as contexts:
        yield open_
    assert not faults


def solution(page):
    page.locator("article > details > summary").last.tap()
    page.locator(".live").wait_for()
    return page.locator(".live")


def places(step):
    """Each card that is drawn face up, with its y and x. Another player's copy has a ' after its name."""
    return {
        CARDS[name]: [int(number) for number in re.findall(r"-?\d+", place)][::-1]
        for name, place in step["drawn"]
        if name in CARDS
    }


@cache
def stepped(phone, kind):
    page = phone(deal_page(kind))
    page.evaluate(OPEN_ALL)
    assert_fits(page)
    return json.loads(page.locator(".live").evaluate(EVERY_STEP))


def assert_fits(page):
    """Only a score grid, with two columns a player, may scroll sideways."""
    too_wide = (
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText)"
    )
    assert not page.locator("html, .table:not(:has(.grid))").evaluate_all(too_wide)


@pytest.mark.parametrize("kind", STORED)
def test_a_deal_fits_a_phone_and_each_step_is_told_as_it_is_drawn(phone, kind):
    steps = stepped(phone, kind)
    assert len({str(step["drawn"]) for step in steps}) > 8
    for step in steps:
        drawn = {CARDS.get(name.rstrip("'")) for name, _ in step["drawn"]} - {None}
        assert set(cards_named(" ".join(step["lines"]))) == drawn, step["done"]
        assert sorted(map(CARDS.get, step["tinted"])) == sorted({*cards_named(step["done"])}), step["done"]


def test_a_peanuts_card_is_seen_to_leave_its_own_place_for_the_middle(phone):
    steps = stepped(phone, "peanuts")
    assert not any("out of sight" in " ".join(step["lines"]) for step in steps)
    plays = [pair for pair in pairwise(steps) if re.search("to the middle(?!; take)", pair[1]["done"])]
    assert any("waste" in step["done"] for _, step in plays)
    for before, step in plays:
        card = cards_named(step["done"])[0]
        assert places(step)[card][0] < 20 < places(before)[card][0], step["done"]


def test_solitaires_ending_goes_up_a_card_at_a_time(phone):
    *_, last = steps = stepped(phone, "solitaire")
    assert max(len(places(before).keys() - places(step)) for before, step in pairwise(steps[-30:])) == 1
    assert [card.rank for card in places(last)] == [13] * 4


def test_a_quick_tab_finds_the_buttons_under_the_whole_table_and_a_reload_keeps_the_place(phone):
    page = phone(deal_page("solitaire"))
    summary = page.locator("article > details > summary").last
    assert summary.evaluate("(it) => (it.focus(), it.click(), it.parentNode.querySelector('.next') !== null)")
    for key in ("Tab", "Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    page.wait_for_function("history.state?.at[0] === 2")
    for _ in range(2):
        expect(page.locator(".now")).to_contain_text("Step 2 of")
        expect(page.locator(".stage")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".next")).to_be_in_viewport()
        page.reload()


def test_large_print_has_larger_cards(phone):
    def widths(html):
        page = phone(html)
        solution(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        return [page.locator(each).first.bounding_box()["width"] for each in ("main figure > svg", ".stage")]

    usual, large = widths(deal_page("montana")), widths(screens.page_of([deal("montana")], large_print=True))
    assert all(after > 1.25 * before for before, after in zip(usual, large, strict=True))


@pytest.mark.parametrize("kind", ["montana", "rules", "standings"])
def test_axe_finds_nothing_with_everything_open(phone, assert_accessible, tmp_path, kind):
    pages = {
        "montana": lambda: deal_page("montana"),
        "rules": screens.rules_page,
        "standings": lambda: screens.standings_page(tmp_path),
    }
    page = phone(pages[kind]())
    # The second time opens what stepping has added.
    for _ in range(2):
        page.evaluate(OPEN_ALL)
    assert_fits(page)
    assert_accessible(page)


def test_montana_can_be_won_by_doing_what_the_page_says(phone):
    first, *steps, last = stepped(phone, "montana")
    table = [None if card.rank == 1 else card for card in deal("montana").deck]

    def assert_shown(step):
        told = re.findall(f"{NAME}|a space", " ".join(step["lines"]))
        assert [BY_NAME.get(name) for name in told] == table
        assert sorted(places(step), key=places(step).get) == [card for card in table if card]

    assert_shown(first)
    for step in steps:
        card, *after = cards_named(step["done"])
        place = table.index(after[0]) + 1 if after else 13 * (int(step["done"][-1]) - 1)
        assert table[place] is None and card.rank == (after[0].rank + 1 if after else 2)
        table[table.index(card)], table[place] = None, card
        assert_shown(step)
    assert_shown(last)
    assert [card and card.rank for card in table] == [*range(2, 14), None] * 4


def test_a_walkthrough_steps_by_touch_and_by_keys(phone):
    page = phone(deal_page("pyramid"), motion="no-preference")
    playback = solution(page)
    now, stage = playback.locator(".now"), playback.locator(".stage")
    expect(now).to_contain_text("At the start")
    expect(now).to_contain_text("Next plan")
    playback.get_by_role("button", name="Next step").tap()
    expect(now).to_contain_text("Step 1 of")
    stage.tap()
    expect(now).to_contain_text("Step 2 of")
    for key, words in (("ArrowRight", "Step 3 of"), ("ArrowLeft", "Step 2 of"), ("End", "won")):
        page.keyboard.press(key)
        expect(now).to_contain_text(words)
    expect(playback.get_by_role("button", name="Next step")).to_be_disabled()
    playback.get_by_role("slider").fill("5")
    playback.get_by_role("button", name="Back").tap()
    expect(now).to_contain_text("Step 4 of")
    box = stage.bounding_box()
    page.mouse.move(100, box["y"] + box["height"] - 10)
    page.mouse.down()
    page.mouse.move(250, box["y"] + box["height"] - 10)
    page.mouse.up()
    expect(now).to_contain_text("Step 3 of")


def test_with_no_script_a_qr_code_leads_to_hints_that_open_one_at_a_time(phone):
    page = phone(deal_page("pyramid"), f"#{STORED['pyramid']}", scripts=False)
    first, second = (page.locator("details", has_text=f"Hint {number}") for number in (1, 2))
    expect(first).to_be_in_viewport()
    first.locator("summary").tap()
    expect(first.locator("p")).to_be_visible()
    expect(second.locator("p")).to_be_hidden()
    page.get_by_text("13 Pyramid solution").tap()
    expect(page.locator(".steps > ol > li").last).to_be_visible()
    # The sign that is shown for a card is not said as well as its name.
    heard = page.locator("main").aria_snapshot()
    assert cards_named(heard) and not re.search("[♣♦♥♠]", heard)


def test_it_opens_and_steps_from_the_organisers_page(page, server, text_only):
    page.goto(f"{server.address}print/scorepad")
    expect(page.get_by_label("phones and screen readers")).to_have_count(0)
    page.goto(f"{server.address}print/reprint")
    page.get_by_label("Deal codes").fill(STORED["hearts puzzle"])
    page.get_by_text("Paper, ink and large print").click()
    page.get_by_label("phones and screen readers").check()
    page.get_by_role("button", name="Show the pages").click()
    page.get_by_role("link", name=".html").click()
    page.get_by_text("Hearts puzzle solution").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".now")).to_contain_text("Step 1 of 12")
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"] * 3
