"""What a term asks to have printed."""

import csv
import math
import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from cardprint import api
from cardprint.games import GAMES
from cardprint.handouts.printing import ready_stationery
from cardprint.handouts.rules import RuleSheets
from cardprint.render.pdf.collating import Pile, collate
from cardprint.render.pdf.file import count_pages
from tests.pdfs import check_pages, links, page_texts, pictured_cards, read_pages, text_of

FIRST, SECOND, THIRD = (Path(f"output/2027-01-{day}") for day in ("04", "11", "18"))
PYRAMID = '{ game = "pyramid", level = "gentle" }'
MONTANA = '{ game = "montana", deals = 2 }'
ADDRESS = "https://example.org/cards"


def write_club(*entries, members=9, large_print=0, more=""):
    Path("club.toml").write_text(
        f"members = {members}\nlarge_print = {large_print}\nstarts = 2027-01-04\n{more}\n"
        f"programme = [{', '.join(entries)}]\n"
    )


def listed(folder):
    with (folder / "print.csv").open() as file:
        return {row["file"]: (int(row["pages"]), int(row["copies"])) for row in csv.DictReader(file)}


def copies(folder):
    return {file.removesuffix(".pdf"): count for file, (_, count) in listed(folder).items()}


def sheets(folder):
    return sum(math.ceil(pages / 2) * count for pages, count in listed(folder).values())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_linked(name):
    file = "term-2027-01-04-week-1.html"
    codes = [record.code for record in api.read_records(FIRST / "deals.jsonl")]
    assert file in page_texts(FIRST / "leader.pdf")[0]
    assert all(f'id="{code}"' in (FIRST / file).read_text("utf-8") for code in codes)
    for size in ("", "-large-print"):
        assert links(FIRST / f"{name}{size}.pdf") == [f"{ADDRESS}/{file}#{code}" for code in codes]


def assert_collated(folder):
    """`print-all.pdf` has each listed copy on sheets of its own, all one way up."""
    expected, path = [], folder / "print-all.pdf"
    for file, (pages, count) in listed(folder).items():
        expected += [*page_texts(folder / file), *[""] * (pages % 2)] * count
    assert list(map(sorted, page_texts(path))) == list(map(sorted, expected))
    assert "print-all.pdf" not in listed(folder) and expected[0].startswith("Leader")
    assert {(page.width, page.height) for page in read_pages(path)} == {(612, 792)}


@pytest.mark.usefixtures("uncollated")
def test_the_starter_terms_first_week_and_its_night_have_no_filler_and_fit_the_hour(cardprint):
    api.init()
    file = api.open_club()
    *others, night = file.settings["programme"]
    first = [entry for entry in others if entry["week"] == 1]
    taught = {"week": 2, "game": night["game"], "deals": 0}
    api.save_club({"programme": [*first, taught, {**night, "week": 3}]}, version=file.version)
    assert cardprint("term --week 1 --week 3").status == 0
    folders = [folder for folder in Path("output").iterdir() if (folder / "print.csv").exists()]
    assert len(folders) >= 2
    for folder in folders:
        for file, (pages, _) in listed(folder).items():
            texts = page_texts(folder / file)
            assert len(texts) == pages and all(texts)
            assert not any(text.startswith(("Notes", "Week")) for text in texts), file
            assert "more than the meeting has" not in " ".join(texts)


@pytest.mark.usefixtures("text_only")
def test_the_leaders_page_has_the_list_its_total_and_the_edge(cardprint):
    write_club(
        '{ game = "pyramid", lesson = "uncover-the-most", deals = 1, level = "gentle" }',
        '{ game = "crazy-eights", players = 3 }',
        large_print=2,
    )
    cardprint("term")
    assert copies(FIRST) == {
        "members": 7,
        "lesson": 5,
        "leader": 1,
        "members-large-print": 2,
        "lesson-large-print": 1,
    }
    assert (copies(SECOND)["tables"], copies(SECOND)["last-week"]) == (3, 1)
    assert "3 tables of 3" in page_texts(SECOND / "leader.pdf")[0]
    for folder in (FIRST, SECOND):
        front = page_texts(folder / "leader.pdf")[0]
        assert "one copy of print-all.pdf" in front
        assert f"{sheets(folder)} sheets in all" in front and "flip on the long edge" in front
        for file, (pages, count) in listed(folder).items():
            row = front.partition(f" {file} ")[2].partition(".pdf")[0]
            assert f" {pages} {count} {math.ceil(pages / 2) * count} " in row


@pytest.mark.parametrize(("large_print", "expected"), [(1, (3, 1)), (9, (None, 3))])
@pytest.mark.usefixtures("text_only")
def test_each_table_of_the_plan_has_its_sheet(large_print, expected, cardprint):
    write_club('{ game = "hearts", rule_sheet = true, deals = 0 }', large_print=large_print)
    cardprint("term")
    assert "3 tables of 3" in text_of(FIRST / "leader.pdf")
    assert tuple(map(copies(FIRST).get, ("tables", "tables-large-print"))) == expected


@pytest.mark.usefixtures("text_only")
def test_full_sets_are_by_the_head_and_what_is_no_longer_wanted_goes(cardprint):
    write_club(PYRAMID, PYRAMID, more="full_sets = true")
    cardprint("term")
    assert copies(SECOND) == {"members": 9, "tables": 9, "hints": 9, "last-week": 9, "leader": 1}
    assert not list(SECOND.glob("*large-print*"))
    (SECOND / "lesson.pdf").write_bytes(b"%PDF of the club's own")
    shutil.copy(SECOND / "hints.pdf", SECOND / "my-copy.pdf")
    write_club(PYRAMID, PYRAMID)
    cardprint("term")
    assert not list(SECOND.glob("hints*")) and {"lesson.pdf", "my-copy.pdf"} <= set(contents(SECOND))


def test_deals_that_share_a_sheet_each_have_their_own_qr_code_and_all_copies_are_collated(cardprint):
    write_club(MONTANA, members=4, large_print=2, more=f'address = "{ADDRESS}"\nink = "mono"')
    cardprint("term")
    assert listed(FIRST)["members.pdf"][0] == 4
    assert_linked("members")
    assert "Welcome" in page_texts(FIRST / "members-large-print.pdf")[0]
    assert_collated(FIRST)


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.usefixtures("uncollated")
def test_two_montana_deals_share_a_sheet_with_their_reshuffles_on_its_back(paper, cardprint):
    write_club(MONTANA, more=f'paper = "{paper}"\nink = "mono"')
    cardprint("term")
    path, records = FIRST / "members.pdf", api.read_records(FIRST / "deals.jsonl")
    check_pages(path)
    rules, more_rules, front, back = page_texts(path)
    assert not more_rules.startswith("Notes")
    assert all(record.code in front and record.code in back for record in records)
    assert front.count("This deal can be won") == back.count("Reshuffle 2") == 2
    laid_out = [card for record in records for card in record.deck if card.rank != 1]
    assert [card for card, _, _ in pictured_cards(path, page=2, least_size=17)] == laid_out
    assert "Welcome to week 1" in rules
    for file in listed(FIRST):
        assert not re.search("Tuesday|5 January", text_of(FIRST / file)), file
    assert all(f"Monday 4 January 2027, deal {number}" in front for number in (1, 2))
    assert all(record.code in text_of(FIRST / "tables.pdf") for record in records), "their indexes"
    assert all(page.width < page.height for page in read_pages(path))


@pytest.mark.usefixtures("text_only")
def test_the_print_shops_file_has_the_weeks_asked_for_and_replaces_nothing(cardprint):
    write_club(PYRAMID, PYRAMID)
    cardprint("term --week 1 --print-shop")
    assert len(PdfReader("output/print-shop.pdf").pages) == 2 * sheets(FIRST)
    before = Path("output/print-shop.pdf").read_bytes()
    assert "print-shop-2" in cardprint("term --print-shop").err
    whole = sum(sheets(path.parent) for path in Path("output").glob("*/print.csv"))
    assert len(PdfReader("output/print-shop-2.pdf").pages) == 2 * whole > 4 * sheets(FIRST)
    assert Path("output/print-shop.pdf").read_bytes() == before


def test_copies_share_their_contents_and_sideways_pages_turn_like_a_book():
    out = BytesIO()
    canvas = Canvas(out, pagesize=(792, 612))
    for _ in range(3):
        canvas.drawString(50, 50, "Goal")
        canvas.showPage()
    canvas.save()
    piles = [Pile("members.pdf", out.getvalue(), 2)]
    pages = PdfReader(BytesIO(collate(piles, "Week 1").data)).pages
    assert [page.rotation for page in pages] == [270, 90, 270, 0] * 2
    assert len({page.raw_get("/Contents").idnum for page in pages if page.rotation}) == 3
    assert collate(piles, "Week 1") == collate(piles, "Week 1")


@pytest.mark.usefixtures("text_only")
def test_pairs_share_patience_but_not_the_rules_of_a_table_game(cardprint):
    write_club(MONTANA, '{ game = "hearts", deals = 0 }', members=16, more="pairs = true")
    cardprint("term")
    assert copies(FIRST) == {"leader": 1, "members": 8, "tables": 2} and copies(SECOND)["members"] == 16


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_new_games_card_takes_one_side(paper):
    style = api.Style(paper=paper)
    stationery = ready_stationery(None, "Oak Lane", style)
    for game in (game for game in GAMES if game.name != "peanuts"):
        rules = RuleSheets(game, {option.name: option.default for option in game.options}, stationery)
        assert count_pages(stationery.document((), [rules.card_as_page(())]), style) == 1, game.name


@pytest.mark.usefixtures("uncollated")
def test_a_table_games_qr_code_is_on_the_tables_sheet(cardprint):
    write_club('{ game = "crazy-eights-scored" }', large_print=2, more=f'address = "{ADDRESS}"')
    cardprint("term")
    assert listed(FIRST)["tables.pdf"][0] == 2
    assert_linked("tables")


@pytest.mark.usefixtures("text_only")
def test_weeks_with_no_deals_are_printed(cardprint):
    write_club(
        '{ game = "hearts", rule_sheet = true, deals = 0 }',
        '{ game = "hearts", lesson = "duck", deals = 0 }',
        '{ game = "hearts", night = true, rounds = 1, hands = 1, deals = 1 }',
    )
    assert cardprint("term").status == 0
    assert copies(FIRST) == {"members": 9, "tables": 3, "leader": 1}
    assert "How to play" in text_of(FIRST / "members.pdf") and "score" in text_of(FIRST / "tables.pdf")
    assert set(copies(SECOND)) == {"lesson", "tables", "leader"} and not (SECOND / "members.pdf").exists()
    assert {"night-seating", "night-tables", "last-week"} < set(copies(THIRD))
    assert copies(THIRD)["night-setup"] == 3 and "numbers are seats" in text_of(THIRD / "night-setup.pdf")
    assert "cardprint standings hearts night-scores.xlsx" in text_of(THIRD / "leader.pdf")
    assert (THIRD / "night-scores.xlsx").exists() and not list(Path("output").glob("*/deals.jsonl"))


@pytest.mark.usefixtures("text_only")
def test_one_week_alone_is_as_a_whole_run_has_it(cardprint):
    write_club(PYRAMID, '{ game = "crazy-eights" }', PYRAMID)
    cardprint("term")
    whole = {folder: contents(folder) for folder in (SECOND, THIRD)}
    for week, folder in (("3", THIRD), ("2027-01-11", SECOND)):
        shutil.rmtree("output")
        assert cardprint(f"term --week {week}").status == 0
        assert contents(folder) == whole[folder]
        assert [path.parent for path in Path("output").glob("*/leader.pdf")] == [folder]
    assert [line["game"] for line in cardprint("term --json --week 2").objects] == ["crazy-eights"]


@pytest.mark.parametrize(
    ("week", "cause"),
    [("2", "no week 2"), ("0", "no week 0"), ("2027-01-05", "no meeting on 2027-01-05"), ("two", '"two"')],
)
def test_a_week_that_the_term_lacks_is_refused(week, cause, cardprint):
    write_club(PYRAMID)
    result = cardprint(f"term --week {week}")
    assert result.status == 2 and cause in result.err and not Path("output").exists()


@pytest.mark.parametrize("game", ["hearts", "crazy-eights"])
@pytest.mark.usefixtures("text_only")
def test_nothing_with_a_page_on_its_back_is_to_be_cut_up(game, cardprint):
    write_club(f'{{ game = "{game}" }}')
    cardprint("term")
    pack = text_of(FIRST / "leader.pdf")
    assert "tell a player only their own advice" in pack and not re.search(r"[Cc]ut (here|the)", pack)
    assert "week 1, Monday 4 January 2027" in page_texts(FIRST / "members.pdf")[0]
    cardprint("reprint --out alone", FIRST / "deals.jsonl")
    strips = text_of(next(Path("alone").glob("*-hints.pdf")))
    assert "Print this on one side only" in strips and strips.count("cut here") == 4


@pytest.mark.usefixtures("uncollated")
def test_four_peanuts_players_can_read_their_slips_at_once(cardprint):
    write_club('{ game = "peanuts" }')
    cardprint("term")
    pages = page_texts(FIRST / "tables.pdf")
    with_slips = [number for number, page in enumerate(pages) if "Second pass. Piles" in page]
    assert len(pages) == 3 and {number // 2 for number in with_slips} == {0, 1}


@pytest.mark.usefixtures("text_only")
def test_a_deal_names_no_idea_but_the_weeks_lesson(cardprint):
    def named(lesson):
        write_club(f'{{ game = "pyramid", level = "easy", deals = 1{lesson} }}')
        cardprint("term")
        pages = text_of(FIRST / "members.pdf") + text_of(FIRST / "leader.pdf")
        return set(re.findall(r"Today: ([\w ]+\w)", pages))

    assert len(named("") - {"Uncover the most"}) == 1
    assert named(', lesson = "uncover-the-most"') == {"Uncover the most"}
