"""A club night, from the first click to the standings on the wall and on paper."""

from playwright.sync_api import expect

from cardprint import api
from tests.browser.test_printing import pdf_shown

NAMES = ["Ann", "<b>Bo", "=1+1", "Дима"]


def type_in(page, *cells, key="Enter"):
    for cell in cells:
        page.keyboard.type(str(cell))
        page.keyboard.press(key)


def box(page, hand, seat=0):
    return page.locator(f"[name=hand-{hand}]").nth(seat)


def test_a_night_is_scored_by_keyboard_and_ranked_as_the_command_ranks_it(
    page, server, assert_accessible, cardprint, text_only
):
    page.goto(server.address)
    page.get_by_role("link", name="Club night", exact=True).click()
    page.get_by_role("link", name="Start a new night").click()
    for label, typed in (("Names", "\n".join(NAMES)), ("Rounds", "1"), ("Set deals a round", "0")):
        page.get_by_label(label, exact=True).fill(typed)
    page.get_by_role("button", name="Seat the players").click()
    page.get_by_role("link", name="Table 1").click()
    expect(box(page, 1)).to_be_focused()
    type_in(page, 13, 5, 8, 0, key="Tab")
    type_in(page, 5, 5, 5, 5)
    expect(box(page, 2)).to_have_accessible_description(
        "Not saved. The hand adds up to 20, which is not 26 or a moon."
    )
    assert_accessible(page)
    page.keyboard.press("ArrowUp")
    type_in(page, 13, 3, 5, 5)
    expect(page.locator("#check-2")).to_have_text("✓ Saved")
    page.reload()
    expect(box(page, 2)).to_have_value("13")

    server.restart()
    page.goto(f"{server.address}night")
    page.get_by_role("link", name="Hearts night").click()
    page.get_by_role("link", name="Standings").click()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Project").click()
    wall = opened.value
    expect(wall.get_by_text("The standings begin")).to_be_visible()
    page.get_by_role("link", name="Scores", exact=True).click()
    expect(box(page, 3)).to_be_focused()
    type_in(page, *[13, 1, 3, 9] * 6)
    expect(page.get_by_role("button", name="On to the standings")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Hearts standings").wait_for()
    assert_accessible(page)

    (workbook,) = server.folder.glob("output/*.xlsx")
    seats = api.read_night(workbook).tables[0].players
    ranked = [row["player"] for row in cardprint("standings hearts --json", workbook).objects]
    assert ranked == [seats[seat] for seat in (1, 2, 3, 0)]
    expect(page.locator("tbody th")).to_have_text(ranked)
    expect(wall.locator("li bdi")).to_have_text(ranked)
    assert_accessible(wall)
    page.get_by_role("button", name="Print, with certificates").click()
    printed = pdf_shown(page)
    assert sorted(NAMES, key=printed.index) == ranked
    expect(page.get_by_role("heading", name="certificate.pdf")).to_be_visible()


def test_a_second_tab_asks_before_it_replaces_a_hand(page, server):
    sittings = api.tournament("crazy-eights-scored", NAMES[:2], rounds=1, hands=2, deals=0)
    workbook = api.print_tournament(sittings, out=server.folder / "output")[-1].path
    second = page.context.new_page()
    for tab in (page, second):
        tab.goto(f"{server.address}night/scores/{workbook.name}")
        expect(box(tab, 1)).to_be_focused()
    type_in(page, 0, 30)
    expect(page.locator("#check-1")).to_contain_text("✓ Saved")
    type_in(second, 7, 0, 0, 4)
    expect(second.locator("#check-2")).to_contain_text("✓ Saved")
    expect(second.locator("#check-1")).to_contain_text("already has 0, 30")
    assert api.read_night(workbook).tables[0].totals == (34, 0)
    second.get_by_role("button", name="Replace it").press("Enter")
    expect(second.locator("#check-1")).to_contain_text("✓ Saved")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(box(page, 1)).to_have_value("7")
    assert api.read_night(workbook).tables[0].totals == (4, 7)


def test_the_wall_shows_long_names_whole(page, server):
    names = [f"Wilhelmina Featherstonehaugh-Smythe {end}" for end in range(12)]
    (server.folder / "output").mkdir()
    games = (f"{','.join(names[at : at + 3])}\n" + "0,26,26\n" * 4 for at in range(0, len(names), 3))
    for number, game in enumerate(games):
        (server.folder / "output" / f"{number}.csv").write_text(game)
    page.goto(f"{server.address}night/league?game=hearts&wall")
    expect(page.locator("li bdi[style]")).to_have_count(len(names))
    spills = "name.scrollWidth > name.clientWidth || name.scrollHeight > name.closest('li').clientHeight + 4"
    assert not page.locator("li bdi").evaluate_all(f"names => names.some(name => {spills})")
