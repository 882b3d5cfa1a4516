"""A club night on the organiser's page, without the script."""

import html
import io
import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup

from cardprint import api
from tests.documents import untypeset
from tests.night.nights import NAMES, fill, players_of
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

SOUND, OTHER = ("13", "5", "8", "0"), ("0", "1", "2", "23")
BOOK = Path("output/hearts-tournament-2027-01-04-scores.xlsx")
LEAGUE = "/night/league?game=hearts"


@pytest.fixture(scope="module")
def seated(tmp_path_factory):
    out = tmp_path_factory.mktemp("night")
    sittings = api.tournament("hearts", NAMES[:8], rounds=2, hands=2, deals=0, date="2027-01-04", seed="a")
    with untypeset():
        api.print_tournament(sittings, out=out)
    return out


@pytest.fixture
def night(site, seated):
    shutil.copytree(seated, "output")


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def new_night(site, game, names, **typed):
    site.post(f"/night/new?game={game}", names="\n".join(names), rounds="1", deals="0", **typed)
    return next(Path("output").glob(f"{game}-*.xlsx"))


def saved(path=BOOK, table=0):
    return [hand.cells for hand in api.read_night(path).tables[table].hands]


def play(*rounds, path=BOOK):
    seats = [[int(one), int(other)] for one, other in zip(SOUND, OTHER, strict=True)]
    fill(path, {(round_, table): seats for round_ in rounds for table in (1, 2)})


def upload(path, name=None):
    return io.BytesIO(Path(path).read_bytes()), name or Path(path).name


def add(site, name, rows, game="hearts", **typed):
    return site.post(f"/night/league/upload?game={game}", upload=(io.BytesIO(rows.encode()), name), **typed)


def ranked(page):
    rows = re.findall(r'<bdi>(.*?)</bdi>.*?"points">(.*?)<', page.text, re.DOTALL)
    return [(name, float(points)) for name, points in rows]


def buttons(page):
    """By its words, where each button that stands alone sends, and what."""
    soup = BeautifulSoup(page.text, "html.parser")
    return {
        form.button.text: (form["action"], {sent["name"]: sent["value"] for sent in form("input")})
        for form in soup("form", "action")
    }


def click(site, page, start):
    address, sent = next(form for said, form in buttons(page).items() if said.startswith(start))
    return site.post(address, **sent)


class Tab:
    """A grid, which sends back what it was given, as a browser does."""

    def __init__(self, site, path=BOOK, round_=1):
        self.site, self.address = site, f"/night/scores/{path.name}?round={round_}&table=1"
        self.show(site.get(self.address))

    def show(self, response):
        self.form = {}
        for name, value in re.findall(r'<input [^>]*?name="(?!token)(.*?)" value="(.*?)"', response.text):
            self.form.setdefault(name, []).append(html.unescape(value))
        return words(response)

    def save(self, hands, **buttons):
        typed = {f"hand-{number}": list(cells) for number, cells in hands.items()}
        return self.show(self.site.post(self.address, **self.form | typed | buttons))


def test_a_new_night_has_the_members_who_are_ticked_the_guests_and_its_rules(site):
    Path("club.toml").write_text('members = ["Ann", "Bo", "<b>", "Дима"]', "utf-8")
    typed = {"member.Bo": "no", "rules.target": "50", "keep": "=1+1=1"}
    path = new_night(site, "hearts", ["=1+1"], **typed)
    book = api.read_night(path)
    assert set(book.tables[0].players) == {"Ann", "<b>", "Дима", "=1+1"} and book.rules["target"] == 50
    Tab(site, path).save({1: SOUND})
    assert api.read_night(path).tables[0].players == book.tables[0].players and saved(path) == [SOUND]
    assert {cell.data_type for cell in openpyxl.load_workbook(path)["Scores"]["C"]} == {"s"}
    for page in ("seating", "scores", "people", "names"):
        assert "&lt;b&gt;" in site.get(f"/night/{page}/{path.name}").text
    chart = re.search(r'href="(\S*\.pdf)"', site.get(f"/night/pages/{path.name}").text)[1]
    assert "Дима" in text_of(site.get(chart).data)


def test_a_double_click_makes_one_night_and_a_fresh_form_another(site):
    for nights in (1, 2):
        once = re.search(r'name="once" value="(.*?)"', site.get("/night/new").text)[1]
        for _ in range(2):
            new_night(site, "hearts", NAMES[:3], once=once)
        assert len(list(Path("output").glob("*.xlsx"))) == nights


def test_a_night_that_cant_be_is_refused_beside_its_field(site):
    cases = [
        ({"names": "Ann"}, "names"),
        ({"rounds": "31"}, "rounds"),
        ({"keep": "Zed"}, "keep"),
        ({"hands": "0"}, "hands"),
    ]
    for typed, field in cases:
        page = site.post("/night/new", **{"names": "Ann\nBo\nCy", **typed}).text
        assert f'id="field-{field}-refusal"' in page and not Path("output").exists()


@pytest.mark.parametrize(
    ("game", "wrong", "why", "right", "totals"),
    [
        ("hearts", ["5", "5", "5"], "adds up to 15", ["26", "0", "0"], (0, 26, 26)),
        ("crazy-eights", ["=1+1", "", ""], '"=1+1" is not a mark', ["", "1", ""], (0, 1, 0)),
        ("crazy-eights-scored", ["0", "0", "9"], "only one can go out", ["0", "KH 8S", "9"], (69, 0, 0)),
        (
            "peanuts",
            ["9", "12", *"1111"],
            "12 peanuts can't be",
            ["9", "0", "10", "forgot", "4", "1"],
            (9, -12, 2),
        ),
    ],
)
def test_each_game_refuses_a_wrong_hand_and_scores_a_right_one(site, game, wrong, why, right, totals):
    path = new_night(site, game, NAMES[:3], hands="1")
    tab = Tab(site, path)
    assert why in tab.save({1: wrong}, then="on") and tab.form["hand-1"] == wrong and saved(path) == []
    assert "Won by" in tab.save({1: right})
    (result,) = api.standings(game, path).evenings[0].results
    assert tuple(result.totals.values()) == api.read_night(path).tables[0].totals == totals


def test_a_hand_that_needs_a_house_rule_names_it_as_the_page_does(site, night):
    assert "that needs the house rule “Jack of diamonds”" in Tab(site).save({1: ("13", "1", "2", "0")})


def test_the_caller_alone_is_marked_in_the_grid_or_in_an_uploaded_copy(site):
    path = new_night(site, "peanuts", NAMES[:2], hands="2", **{"rules.call-bonus": "5"})
    tab = Tab(site, path)
    assert "a caller has 0 peanuts left" in tab.save({1: ("9", "1", "x", "12", "0", "")})
    assert "It waits for an earlier hand" in tab.save({1: [""] * 6, 2: ("3", "1", "", "3", "1", "")})
    first, second = api.read_night(path).tables[0].players
    heading = "Round,Table,Player,Hand 1 Middle,Hand 1 Peanuts,Hand 1 Called"
    Path("copy.csv").write_text(f"{heading}\n1,1,{first},9,0,x\n1,1,{second},12,0,")
    assert "1 new hand " in words(site.post(f"/night/workbook/{path.name}", upload=upload("copy.csv")))
    assert api.read_night(path).tables[0].totals == (15, 13) and f"Won by {first}" in words(
        site.get(tab.address)
    )


def test_a_wrong_hand_keeps_no_other_from_being_saved(site, night):
    assert "Not saved" in Tab(site).save({1: ("5",) * 4, 2: ("13", "", "", "")})
    assert saved() == [("",) * 4, ("13", "", "", "")]


def test_a_second_tab_neither_wipes_nor_replaces_unasked(site, night):
    first, second, third = Tab(site), Tab(site), Tab(site)
    first.save({1: SOUND})
    second.save({2: SOUND})
    assert saved() == [SOUND, SOUND]
    for _ in range(2):
        assert "already has 13, 5, 8, 0" in third.save({1: OTHER, 2: OTHER}) and saved() == [SOUND, SOUND]
    third.save({}, **{"theirs-1": "yes"})
    third.save({}, **{"mine-2": json.dumps(SOUND)})
    assert saved() == [SOUND, OTHER] and tuple(third.form["hand-1"]) == SOUND


def test_two_tabs_marks_do_not_become_a_shared_win(site):
    path = new_night(site, "crazy-eights", NAMES[:3])
    first, second = Tab(site, path), Tab(site, path)
    first.save({1: ("1", "", "")})
    assert "already has" in second.save({1: ("", "1", "")}) and saved(path) == [("1", "", "")]


def test_a_long_game_gets_more_columns_and_none_after_its_end(site):
    path = new_night(site, "crazy-eights-scored", NAMES[:2])
    tab = Tab(site, path)
    tab.save(dict.fromkeys(range(1, 22), ("0", "1")))
    assert "had ended with hand 22" in tab.save({22: ("0", "99"), 23: ("0", "1")})
    assert [one.points for one in api.standings("crazy-eights-scored", path, by="score").placings] == [120, 0]


def test_what_was_done_in_a_spreadsheet_is_kept_and_its_mistake_can_be_mended(site, night):
    book = openpyxl.load_workbook(BOOK)
    book["Scores"]["K2"], book.create_sheet("Tea")["A1"] = "paid", "=2*3"
    book.save(BOOK)
    fill(BOOK, {(1, 1): [[5]] * 4, (1, 2): [[26], [0], [0], [0]]})
    assert "cells D2 to D5" in words(site.get(f"/night/standings/{BOOK.name}"))
    tab = Tab(site)
    assert "adds up to 20" in tab.save({}) and "adds up" not in tab.save({1: SOUND})
    after = openpyxl.load_workbook(BOOK)
    assert (after["Scores"]["K2"].value, after["Tea"]["A1"].value) == ("paid", "=2*3")
    assert after["Scores"]["F2"].value == book["Scores"]["F2"].value
    assert after["Scores"].data_validations.count and saved(table=1) == [("26", "0", "0", "0")]


@pytest.mark.parametrize(("lock", "program"), [(".~lock.{}#", "LibreOffice"), ("~${}", "Excel")])
def test_a_workbook_that_is_open_elsewhere_is_left_alone(site, night, lock, program):
    tab, before, lock = Tab(site), BOOK.read_bytes(), BOOK.with_name(lock.format(BOOK.name))
    lock.touch()
    assert f"is open in {program}" in tab.save({1: SOUND}, then="on")
    assert f"is open in {program}" in words(site.post(f"/night/people/{BOOK.name}", arrives="Ida"))
    assert BOOK.read_bytes() == before
    lock.unlink()
    tab.save({})
    assert saved() == [SOUND]


def test_a_workbook_that_cant_be_read_is_named_with_its_cell(site, night):
    tab, book = Tab(site), openpyxl.load_workbook(BOOK)
    book["Scores"]["B3"] = "one"
    book.save(BOOK)
    before = BOOK.read_bytes()
    assert "cell B3" in words(page := site.get("/night")) and "cell B3" in tab.save({1: SOUND})
    assert "cell B3" not in click(site, page, "Remove it").text
    assert Path(f"{BOOK}.1.bak").read_bytes() == before


def test_reseating_keeps_the_scores_and_the_file_and_says_who_moved(site, night):
    play(1)
    before, old, stale = players_of(BOOK), BOOK.read_bytes(), Tab(site, round_=2)
    said = words(site.post(f"/night/people/{BOOK.name}", arrives="Ida\nJo", **{"leaves.Bo": "yes"}))
    was, now = (
        {n: t for (r, t), own in seats.items() for n in own if r == 2} for seats in (before, players_of(BOOK))
    )
    moved = sorted(name for name in now if was.get(name, now[name]) != now[name])
    assert f"another table for {', '.join(moved)}." in said
    assert f"Ida plays at table {now['Ida']}" in said and "Bo has left" in said and "Bo" not in now
    assert saved() == [SOUND, OTHER] and Path(f"{BOOK}.1.bak").read_bytes() == old
    assert "Ida" in text_of(BOOK.with_name("hearts-tournament-2027-01-04-seating.pdf"))
    assert not api.standings("hearts", "output").notices
    assert "other players now" in stale.save({1: SOUND}) and saved(table=2) == []


def test_a_score_typed_while_reseating_is_not_lost(site, night):
    sittings = api.reseat("hearts", BOOK, arrives=["Ida"])
    Tab(site).save({1: SOUND})
    with pytest.raises(api.CardprintError, match="in the meantime"):
        api.replace_night(BOOK, sittings)
    assert saved() == [SOUND]


def test_a_terms_night_is_listed_and_its_numbers_get_names(site):
    path = Path("output/2027-01-04/night-scores.xlsx")
    files = api.print_tournament(
        api.tournament("hearts", players=3, rounds=1, deals=0, keep=["Player 1"]), out=None
    )
    path.parent.mkdir(parents=True)
    path.write_bytes(files[-1].data)
    assert "2027-01-04/night-scores.xlsx" in words(site.get("/night"))
    address = "/night/names/2027-01-04/night-scores.xlsx"
    assert "Two players are called" in words(site.post(address, **{"name.Player%201": "player 2"}))
    site.post(address, **{"name.Player%201": "Anne", "name.Player%202": "=Bo"})
    site.post(address, **{"name.Anne": "Ann"})
    assert sorted(api.read_night(path).tables[0].players) == ["=Bo", "Ann", "Player 3"]


def test_an_uploaded_workbook_adds_hands_and_replaces_only_when_asked(site, night):
    address, copy = f"/night/workbook/{BOOK.name}", shutil.copy(BOOK, "copy.xlsx")
    play(1, path=copy)
    Tab(site).save({1: OTHER})
    said = words(site.post(address, upload=upload(copy)))
    assert "3 new hands" in said and "table 1, hand 1: the upload has 13, 5, 8, 0" in said
    assert saved() == [OTHER, OTHER] and saved(table=1) == [SOUND, OTHER]
    assert "1 new hand " in words(site.post(address, upload=upload(copy), replace="yes"))
    assert saved() == [SOUND, OTHER]


@pytest.mark.parametrize("address", [f"/night/workbook/{BOOK.name}", "/night/league/upload?game=hearts"])
@pytest.mark.parametrize(
    ("data", "name", "why"),
    [
        (b"0" * 2**21 + b"0", "big.csv", "big.csv is over the limit of 2 MB"),
        (b"PK\x03\x04", "../a.xlsx", "damaged"),
        (b"", "", "Choose a workbook"),
    ],
    ids=["large", "damaged", "none"],
)
def test_a_bad_upload_is_refused_and_leaves_nothing(site, night, address, data, name, why):
    before = {path for path in Path().rglob("*") if path.is_file()}
    page = site.post(address, upload=(io.BytesIO(data), name))
    assert why in words(page) and 'id="field-upload-refusal"' in page.text
    assert {path for path in Path().rglob("*") if path.is_file()} == before


def test_mended_names_and_date_reach_the_pages_and_the_scorekeepers_copy_still_fits(site, night):
    copy, address = shutil.copy(BOOK, "copy.xlsx"), f"/night/names/{BOOK.name}"
    play(1, path=copy)
    assert "field-date-refusal" in site.post(address, date="soon", **{"name.Bo": "Bob"}).text
    assert "Bob" not in site.get(address).text
    assert "11 January 2027" in words(site.post(address, date="2027-01-11", **{"name.Bo": "Bob"}))
    for part in ("seating", "tables", "pads"):
        assert "Bob" in text_of(Path(f"output/hearts-tournament-2027-01-04-{part}.pdf"))
    assert "4 new hands" in words(site.post(f"/night/workbook/{BOOK.name}", upload=upload(copy)))
    assert "Bob" in dict(ranked(site.get(LEAGUE)))


def test_a_late_arrival_keeps_large_print(site):
    path = new_night(site, "hearts", NAMES[:3], large_print="yes")
    assert re.search(r'name="large_print"[^>]* checked', site.get(f"/night/people/{path.name}").text)
    site.post(f"/night/people/{path.name}", arrives="Ida")
    book = api.read_night(path)
    assert book.night.style["large_print"] and "Ida" in book.tables[0].players


def test_the_league_remembers_after_an_upload_and_a_restart_and_agrees_with_the_command(
    site, night, cardprint
):
    play(1, 2)
    add(site, "2027-01-11.csv", "Date,Ann,Robert,Cy\n2027-01-11,10,100,46\n2027-01-11,60,30,118")
    add(site, "friendly.csv", "Date,Di,Ed,Zed\n2027-01-12,10,100,46")
    click(site, site.get(LEAGUE), "Leave it out: uploaded/hearts/friendly.csv")
    site.post(LEAGUE, then="show", by="average", best="3", same="Bo=Robert")
    add(site, "2027-01-18.csv", "Date,Ann,Bo,Cy\n2027-01-18,100,10,46")
    page = site.restarted().get(LEAGUE)
    kept = cardprint("standings hearts output --json").objects
    typed = "--by average --best 3 --same Bo=Robert"
    assert kept == cardprint(f"standings hearts --json {typed}", BOOK, *Path().glob("*/*/*/2027*")).objects
    assert ranked(page) == [(row["player"], pytest.approx(row["points"], abs=0.06)) for row in kept]
    assert str(Path("output").absolute()) in page.text and not {"Bo", "Zed"} & {*dict(ranked(page))}
    assert "Zed" in dict(ranked(click(site, page, "Count it: uploaded/hearts/friendly.csv")))
    assert 'id="field-best-refusal"' in site.post(LEAGUE, then="print", best="0").text


def test_one_bad_table_is_named_with_its_night_and_can_be_left_out(site, night):
    play(1, 2)
    fill(BOOK, {(2, 1): [(5, 0), (5, 1), (5, 2), (5, 23)]})
    page = site.get(LEAGUE)
    assert re.search(r"night, 4 January 2027 [^“]*?round 2, table 1", words(page), re.IGNORECASE)
    (leave_out,) = (said for said, (_, sent) in buttons(page).items() if "words" in sent)
    assert not ranked(page) and len(ranked(click(site, page, leave_out))) == 8
    assert ranked(site.get(f"/night/standings/{BOOK.name}")) == ranked(site.get(LEAGUE))


def test_an_upload_that_raises_a_question_is_kept_and_its_answer_can_be_taken_back(site, cardprint):
    page = add(site, "pair.csv", "Ann,Bo\n0,60\n12,0\n0,46", "crazy-eights-scored")
    readings = [said for said, (_, sent) in buttons(page).items() if "words" in sent]
    assert len(readings) > 1 and not ranked(page) and not re.search("--|shape| set to ", words(page))
    page = click(site, page, next(said for said in readings if "won by Ann" in said))
    first = cardprint("standings crazy-eights-scored output --json").objects[0]["player"]
    assert ranked(page)[0][0] == first == "Ann"
    page = click(site, page, f"Take it back: {Path('uploaded/crazy-eights-scored/pair.csv')}: ")
    assert not ranked(page) and set(readings) < set(buttons(page))


def test_a_correction_replaces_its_sheet_and_what_was_said_of_it_and_the_copy_comes_back(site):
    first, second = "Date,Ann,Bo,Cy\n2027-01-11,10,100,46\n", "2027-01-18,{},100,46"
    click(site, add(site, "term.csv", first + second.format("ten?")), "Leave this")
    page = add(site, "term.csv", first + second.format(10))
    assert ranked(page)[0] == ("Ann", 100)
    assert ranked(click(site, page, "It is a correction"))[0] == ("Ann", 200)
    page = add(site, "mended.csv", first.replace("Ann", "Di"), replaces="uploaded/hearts/term.csv")
    assert dict(ranked(page)) == {"Di": 100, "Cy": 50, "Bo": 0}
    page = click(site, page, "Remove: uploaded/hearts/mended.csv")
    assert ranked(click(site, page, "Bring it back: uploaded/hearts/term.csv.2.bak"))[0] == ("Ann", 200)
    page = add(site, "term.csv", first.replace("01-11", "01-25"))
    assert ranked(click(site, page, "It holds other games"))[0] == ("Ann", 300)


def test_a_removed_night_comes_back_whole_however_often_one_clicks(site, night):
    before, page = BOOK.read_bytes(), site.get("/night")
    assert "passed over" not in site.get(LEAGUE).text + site.get("/night/league?game=peanuts").text
    assert "Hearts night" in click(site, click(site, page, "Remove"), "Undo").text
    page = site.get("/night")
    for _ in range(2):
        after = click(site, page, "Remove")
    assert "There are no nights" in after.text and not BOOK.exists()
    for _ in range(2):
        assert "Hearts night" in click(site, after, "Bring it back").text
    assert BOOK.read_bytes() == before and not list(Path("output").glob("*.bak"))


def test_an_earlier_copy_of_a_night_displaces_nothing_though_its_file_is_newer(site, night):
    play(1)
    earlier = upload(BOOK)
    play(2)
    before = ranked(site.get(LEAGUE))
    assert ranked(site.post("/night/league/upload?game=hearts", upload=earlier)) == before != []


def test_only_the_clubs_output_is_reached(site, night):
    shutil.copy(BOOK, "outside-scores.xlsx")
    Path("output/link-scores.xlsx").symlink_to("../outside-scores.xlsx")
    assert "link-scores" not in site.get("/night").text
    for name in ("../outside-scores.xlsx", "link-scores.xlsx"):
        assert site.get(f"/night/scores/{name}").status_code == 404
