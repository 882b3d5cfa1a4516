import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from cardprint import api
from cardprint.term import typesetting
from tests.night.nights import fill
from tests.pdfs import check_pages, read_pages, text_of

CLUB = """name = "Oak Lane"
members = 9
starts = 2027-01-04
programme = [{ game = "pyramid", level = "gentle" }, { game = "pyramid", level = "gentle" }]
"""
FIRST, SECOND, THIRD = (Path(f"output/2027-01-{day}") for day in ("04", "11", "18"))
NIGHT = (
    CLUB.replace("programme", "# ")
    + 'programme = [{ game = "hearts", night = true, rounds = 1, hands = 1, deals = 0 }]\n'
)


@pytest.fixture
def club(cardprint):
    Path("club.toml").write_text(CLUB)
    return Path("club.toml")


def code(folder):
    return json.loads((folder / "deals.jsonl").read_text("utf-8").splitlines()[0])["code"]


def everything():
    return {path: path.read_bytes() for path in Path("output").rglob("*.*")}


@pytest.mark.usefixtures("uncollated")
def test_a_week_has_its_handouts_and_its_answers_come_round_the_week_after(cardprint, club):
    Image.new("RGBA", (40, 20), "navy").save("logo.png")
    club.write_text(CLUB + 'logo = "logo.png"\nfull_sets = true\nlarge_print = 2')
    assert cardprint("term").status == 0
    first, second, leader = (
        text_of(path) for path in (FIRST / "members.pdf", SECOND / "members.pdf", SECOND / "leader.pdf")
    )
    assert "How to play" in first and "How to play" not in second
    assert code(SECOND) in second and code(FIRST) not in second + leader
    assert all(part in leader for part in ("hints", "solution", "Club log", "The hour"))
    for size in ("", "-large-print"):
        members, tables, last_week = (SECOND / f"{n}{size}.pdf" for n in ("members", "tables", "last-week"))
        for path in (members, tables, last_week):
            check_pages(path, large_print=bool(size))
        assert code(SECOND) in text_of(tables) and "First pass" in text_of(tables)
        assert code(FIRST) in text_of(last_week) and "the table starts like this" in text_of(last_week)
        assert not any(word in text_of(members) + text_of(tables) for word in ("Steps 1 to", "Hint 1"))
        assert code(SECOND) in text_of(f"output/end-of-term-from-2027-01-04/members{size}.pdf")
    assert read_pages(FIRST / "members.pdf")[0].images


@pytest.mark.usefixtures("text_only")
def test_adding_a_week_or_a_member_leaves_the_other_deals(cardprint, club):
    before = cardprint("term --json").objects
    club.write_text(CLUB.replace("= 9", "= 10") + "weeks = 3")
    after = cardprint("term --json").objects
    assert after[:2] == before and len({record["deck"] for record in after}) == 3


@pytest.mark.usefixtures("text_only")
def test_recorded_deals_are_kept_even_if_the_seed_would_now_pick_others(cardprint, club):
    cardprint("term")
    recorded = (FIRST / "deals.jsonl").read_bytes()
    club.write_text(CLUB.replace("Oak", "Elm").replace(" }]", ", deals = 2 }]"))
    assert cardprint("term").status == 0
    assert (FIRST / "deals.jsonl").read_bytes() == recorded and code(FIRST) in text_of(FIRST / "members.pdf")
    assert len(api.read_records(SECOND / "deals.jsonl")) == 2
    club.write_text(CLUB.replace("gentle", "easy"))
    assert "keeps its recorded deals" in cardprint("term").err
    assert (FIRST / "deals.jsonl").read_bytes() == recorded


@pytest.mark.usefixtures("text_only")
def test_an_interrupted_run_loses_nothing_and_carries_on(cardprint, club, monkeypatch):
    def interrupted(edition, *rest):
        if edition.week.meeting.week == 2:
            raise KeyboardInterrupt
        return pack(edition, *rest)

    pack = typesetting.leaders_pack
    with monkeypatch.context() as patch:
        patch.setattr(typesetting, "leaders_pack", interrupted)
        assert cardprint("term").status == 130
    done = {path: path.read_bytes() for path in (*FIRST.iterdir(), SECOND / "deals.jsonl")}
    assert FIRST / "print.csv" in done and [*SECOND.glob("[a-z]*")] == [SECOND / "deals.jsonl"]
    assert cardprint("term").status == 0
    assert done == {path: path.read_bytes() for path in done} and (SECOND / "print.csv").exists()


@pytest.mark.usefixtures("text_only")
def test_a_snow_day_redates_the_pages_and_a_mistake_changes_nothing(cardprint, club):
    cardprint("term --html")
    codes, before = [code(FIRST), code(SECOND)], everything()
    club.write_text(CLUB.replace('"gentle" }]', '"gentlest" }]') + "skip = [2027-01-04]")
    assert cardprint("term").status == 2 and everything() == before
    club.write_text(CLUB + "skip = [2027-01-04]")
    assert "Week 2 moves from 2027-01-11 to 2027-01-18" in cardprint("term --html --week 1").err
    assert sorted(Path("output").iterdir()) == [SECOND, THIRD, Path("output/end-of-term-from-2027-01-11")]
    for folder, own, date in zip((SECOND, THIRD), codes, ("11 January", "18 January"), strict=True):
        for text in (text_of(folder / f"{name}.pdf") for name in ("members", "leader")):
            assert own in text and date in text and "4 January" not in text
    assert codes[0] in text_of(THIRD / "last-week.pdf") and "11 January" in text_of(THIRD / "last-week.pdf")
    assert {path.name for path in everything()} == {path.name for path in before}, "QR codes stay good"


@pytest.mark.parametrize(
    ("change", "folder"),
    [(NIGHT, FIRST), (NIGHT.replace("= 9", "= 13"), FIRST), (NIGHT + "skip = [2027-01-04]", SECOND)],
    ids=["nothing", "members", "date"],
)
@pytest.mark.usefixtures("text_only")
def test_a_nights_scores_outlive_any_change(change, folder, cardprint, club):
    club.write_text(NIGHT)
    cardprint("term")
    # One number is enough, although its hand can't be scored yet.
    fill(FIRST / "night-scores.xlsx", {(1, 1): [[5], [], []]})
    typed = (FIRST / "night-scores.xlsx").read_bytes()
    club.write_text(change)
    result = cardprint("term")
    assert result.status == 0 and ("has been typed in" in result.err) == ("13" in change)
    assert (folder / "night-scores.xlsx").read_bytes() == typed and (folder / "night-tables.pdf").exists()


@pytest.mark.parametrize("change", ["reseat", "rename", "none"])
@pytest.mark.usefixtures("text_only")
def test_a_night_follows_the_members_until_someone_changes_its_seating(change, cardprint, club):
    path, members = FIRST / "night-scores.xlsx", '["North", "East", "South", "West"]'
    club.write_text(NIGHT.replace("9", members))
    cardprint("term")
    if change == "reseat":
        api.replace_night(path, api.reseat("hearts", path, arrives=["Guest"]))
    elif change == "rename":
        api.rename_players(path, {"West": "Guest"})
    club.write_text(NIGHT.replace("9", members.replace("North", "Dealer")))
    for _ in range(2):
        assert ("stay as they are" in cardprint("term").err) == (change != "none")
        newcomer = "Dealer" if change == "none" else "Guest"
        assert newcomer in api.read_night(path).tables[0].players
        assert newcomer in text_of(FIRST / "night-seating.pdf") or change == "rename"


@pytest.mark.usefixtures("text_only")
def test_each_week_has_an_html_file_with_its_answers_closed(cardprint, club):
    club.write_text(CLUB.replace(" }]", ', lesson = "uncover-the-most", deals = 1 }]'))
    cardprint("term --html")
    for week, folder in enumerate((FIRST, SECOND), 1):
        page = (folder / f"term-2027-01-04-week-{week}.html").read_text("utf-8")
        assert f'id="{code(folder)}"' in page and not re.search("<details[^>]* open", page)
        in_sight, closed = page, 1
        while closed:
            in_sight, closed = re.subn(r"(?s)<details(?:(?!<details).)*?</details>", "", in_sight)
        assert code(folder) in in_sight and ("Practice" in in_sight) == (week == 2)
        assert all(words in page and words not in in_sight for words in ("Hint 3", "The ideas in this game"))
    cardprint("term --week 1")
    assert [path.parent for path in Path("output").glob("*/*.html")] == [SECOND]


@pytest.mark.usefixtures("text_only")
def test_a_workbook_with_no_scores_and_a_copy_of_a_pdf_outlive_a_run(cardprint, club):
    club.write_text(NIGHT)
    cardprint("term")
    book = openpyxl.load_workbook(path := FIRST / "night-scores.xlsx")
    book.active.cell(1, book.active.max_column + 1, "Paid")
    book.create_sheet("Raffle")
    book.save(path)
    copies = [
        shutil.copy(FIRST / "leader.pdf", FIRST / name) for name in ("night-spare-pad.pdf", "hints.pdf")
    ]
    hers, result = {file: file.read_bytes() for file in (path, *copies)}, cardprint("term")
    assert result.status == 0 and "night-scores.xlsx has been" in result.err
    assert hers.items() < everything().items()
