"""Terms as releases 4dfe6f2 and 35987f8 made them, and the addresses in the QR codes that they printed.

35987f8/term has two weeks of lessons, a night whose workbook is half filled, and one yet to be played.
35987f8/three-weeks has weeks 1, 2 and 6 of six, and no HTML. Each lesson.pdf is stored whole, as is the
leader.pdf beside it. Of the other PDFs, only the titles are, in titles.json.
"""

import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from reportlab.pdfgen.canvas import Canvas

from cardprint import api
from cardprint.games import game_named
from tests.pdfs import text_of
from tests.release import STORED, holds, stored
from tests.screens import parsed, said

pytestmark = pytest.mark.usefixtures("cardprint", "text_only", "dealt_once")

TERM, MADE = STORED / "35987f8/term", stored("35987f8/term.json")
THREE_WEEKS, FIRST = STORED / "35987f8/three-weeks", STORED / "4dfe6f2/term"
MONDAYS = ["2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25", "2027-02-01", "2027-02-08", "2027-02-15"]
WEEKS = MONDAYS[:4]
# Each week's deals and scores, which no run may lose.
KEPT = [["deals.jsonl"], ["deals.jsonl"], ["night-deals.jsonl", "night-scores.xlsx"], ["night-scores.xlsx"]]


def unpack(term):
    shutil.copytree(term, Path(), dirs_exist_ok=True)
    for name, title in json.loads(Path("titles.json").read_text("utf-8")).items():
        Path(name).parent.mkdir(exist_ok=True)
        if name.endswith(".html"):
            Path(name).write_text("<!DOCTYPE html>")
            continue
        pdf = Canvas(name)
        pdf.setTitle(title)
        pdf.setAuthor("Oak Lane")
        pdf.setCreator("cardprint")
        pdf.showPage()
        pdf.save()


@pytest.fixture
def made_term(cardprint):
    unpack(TERM)


def edit_club(old, new):
    text = Path("club.toml").read_text("utf-8")
    assert old in text
    Path("club.toml").write_text(text.replace(old, new, 1), "utf-8")


def everything():
    return {path: path.read_bytes() for path in Path("output").rglob("*") if path.is_file()}


def dealt(output):
    return {path.parent.name: codes_in(path) for path in sorted(Path(output).glob("*/deals.jsonl"))}


def asked_in(lesson):
    """The cards of its lettered choices, and its puzzles' codes."""
    return re.findall(r"\([a-d]\) \w+[♠♥♦♣]|Puzzle [\w-]+", text_of(lesson))


def assert_answered(term, week):
    """The week after has the answers to the sheet that the release printed, whatever is asked now."""
    then, after = text_of(term / "output" / week / "leader.pdf"), MONDAYS[MONDAYS.index(week) + 1]
    headings = re.findall(r"\d · \([a-d]\) \w+[♠♥♦♣]", then)
    assert len(headings) == 4 and all(each in text_of(f"output/{after}/last-week.pdf") for each in headings)


def codes_in(path):
    return [json.loads(line)["code"] for line in path.read_text("utf-8").splitlines()]


def seating(folder):
    return [table.players for table in api.read_night(folder / "night-scores.xlsx").tables]


def assert_leads_to_hints(addresses, folder):
    assert addresses
    for address in map(urlsplit, addresses):
        files = Path(folder).rglob(Path(address.path).name)
        (file,) = (file for file in files if file.parent.name != "set-aside")
        assert "hints" in said(parsed(file.read_text("utf-8")).find(f".//*[@id='{address.fragment}']"))


def test_no_week_is_taken_to_be_out_of_date_until_a_setting_changes(made_term):
    def outdated():
        return [api.print_lists(api.read_club(), week)[0].outdated for week in range(1, 5)]

    assert outdated() == [()] * 4
    Path("club.toml").write_text('paper = "a4"\n' + Path("club.toml").read_text("utf-8"), "utf-8")
    assert outdated() == [("the paper",)] * 4


def test_a_note_puts_only_its_own_games_weeks_out_of_date(made_term):
    api.save_club({"notes": {"hearts": "Tea is at 3."}}, version=api.open_club().version)
    club = api.read_club()
    found = [bool(api.print_lists(club, meeting.week)[0].outdated) for meeting in club.meetings]
    assert found == ["hearts" in meeting.games for meeting in club.meetings] and len(set(found)) == 2


def test_running_it_again_keeps_its_deals_its_scores_and_its_addresses(cardprint, made_term):
    # The club's name is part of every seed, so what is the same afterwards was kept and not dealt again.
    Path("club.toml").write_text(Path("club.toml").read_text("utf-8").replace("Oak", "Elm"), "utf-8")
    Path("output", WEEKS[0], "notes.txt").write_text("Bring biscuits")
    before, result = everything(), cardprint("term")
    assert result.status == 0 and "afresh" not in result.err, result.err

    assert sorted(path.name for path in Path("output").iterdir()) == WEEKS
    for week, names in zip(WEEKS, KEPT, strict=True):
        for path in (Path("output", week, name) for name in names):
            # Records gain the defaults of newer house rules, so they are compared as they are read.
            read = api.read_records if path.suffix == ".jsonl" else Path.read_bytes
            if path.name == "night-deals.jsonl":
                # The same cards are played out again by today's model players, so the old file is kept too.
                assert [deal.hands for deal in read(path)] == [deal.hands for deal in read(TERM / path)]
                assert (path.parent / "set-aside" / path.name).read_bytes() == before[path]
            else:
                assert read(path) == read(TERM / path), path
    for week, lesson in zip(WEEKS, ("Look ahead", "Duck"), strict=False):
        pack = text_of(f"output/{week}/leader.pdf")
        assert "Elm Lane" in pack and lesson in pack
        assert all(code in pack for code in codes_in(TERM / "output" / week / "deals.jsonl"))
        assert_answered(TERM, week)
    for path, data in before.items():
        if path.suffix in (".pdf", ".html", ".csv"):
            assert (path.parent / "set-aside" / path.name).read_bytes() == data
    assert Path("output", WEEKS[0], "notes.txt").read_text() == "Bring biscuits" and "set-aside" in result.err
    for folder in (Path("output", week) for week in WEEKS[2:]):
        assert seating(folder) == seating(TERM / folder)
    standings = cardprint(f"standings hearts output/{WEEKS[2]}/night-scores.xlsx --json").objects
    assert holds(standings, MADE["standings"])
    assert_leads_to_hints(MADE["addresses"]["term"], "output")


def test_a_snow_day_moves_its_weeks_with_their_deals_scores_and_addresses(cardprint, made_term):
    Path("club.toml").write_text(f"skip = [{WEEKS[1]}]\n" + Path("club.toml").read_text("utf-8"), "utf-8")
    assert cardprint("term").status == 0

    later = [WEEKS[0], *WEEKS[2:], "2027-02-01"]
    assert sorted(path.name for path in Path("output").iterdir()) == later
    then, now = [TERM / "output" / week for week in WEEKS], [Path("output", week) for week in later]
    for week, name in ((0, "deals.jsonl"), (1, "deals.jsonl"), (2, "night-deals.jsonl")):
        assert codes_in(now[week] / name) == codes_in(then[week] / name)
    assert (now[2] / "night-scores.xlsx").read_bytes() == (then[2] / "night-scores.xlsx").read_bytes()
    assert seating(now[3]) == seating(then[3])
    assert_leads_to_hints(MADE["addresses"]["term"], "output")


def test_its_unplayed_night_is_kept_since_nothing_shows_that_it_is_unchanged(cardprint, made_term):
    edit_club("Ann", "Hal")
    result = cardprint("term --week 4")
    assert result.status == 0 and "To change its seating" in result.err
    assert seating(Path("output", WEEKS[3])) == seating(TERM / "output" / WEEKS[3])


def test_a_lessons_puzzles_are_the_printed_ones_whatever_its_seed_would_now_give(made_term, monkeypatch):
    monkeypatch.setattr("cardprint.handouts.course._puzzles", lambda *arguments: [])
    api.print_term(api.read_club(), weeks=[1])
    lesson = Path("output", WEEKS[0], "lesson.pdf")
    assert asked_in(lesson) == asked_in(TERM / lesson) and sum("Puzzle" in x for x in asked_in(lesson)) == 5


@pytest.mark.parametrize("term", [THREE_WEEKS, FIRST], ids=["35987f8", "4dfe6f2"])
@pytest.mark.parametrize("off", [0, 4])
def test_weeks_are_known_after_a_skip_a_new_name_and_a_new_day(term, off):
    unpack(term)
    edit_club('name = "Oak Lane"', f'name = "Elm"\nmeets = "Friday"\nskip = [{MONDAYS[off]}]')
    codes = [[deal.code for deal in week] for week in api.term(api.read_club(), weeks=weeks_of(term))]
    assert [week for week in codes if week] == [*dealt(term / "output").values()]


def weeks_of(term):
    return [MONDAYS.index(date) + 1 for date in dealt(term / "output")]


def test_its_files_are_set_aside_once_and_a_renamed_club_keeps_its_answers():
    unpack(THREE_WEEKS)
    edit_club("Oak Lane", "Elm")
    api.print_term(api.read_club(), weeks=[1])
    edit_club("Elm", "Ash")
    api.print_term(api.read_club(), weeks=[1, 2])
    lesson = Path("output", WEEKS[0], "lesson.pdf")
    assert_answered(THREE_WEEKS, WEEKS[0])
    assert [
        path.read_bytes() for path in lesson.parent.glob("set-aside/lesson*.pdf") if "large" not in path.name
    ] == [(THREE_WEEKS / lesson).read_bytes()]


def test_a_dropped_lesson_gives_way_to_the_nearest_and_every_printed_sheet_is_answered(
    cardprint, monkeypatch
):
    unpack(THREE_WEEKS)
    edit_club("long-suit", "save-eights")
    api.print_term(api.read_club(), weeks=[1])
    second = re.findall(r"\d · \([a-d]\) \w+[♠♥♦♣]", text_of(f"output/{WEEKS[0]}/leader.pdf"))
    game = game_named("crazy-eights")
    monkeypatch.setattr(game, "techniques", [each for each in game.techniques if each.name != "save-eights"])
    monkeypatch.setattr(game, "successors", {"save-eights": "hard-to-match"})
    result = cardprint("term --week 2 --jobs 1")
    assert result.status == 0 and result.err.count("nearest technique: hard-to-match") == 1
    answers = text_of(f"output/{WEEKS[1]}/last-week.pdf")
    assert answers.count("printed before with other questions") == 2 and all(
        each in answers for each in second
    )
    assert_answered(THREE_WEEKS, WEEKS[0])


def test_a_sheet_whose_answers_are_lost_is_not_given_another_sheets():
    unpack(THREE_WEEKS)
    edit_club("long-suit", "save-eights")
    Path("output", WEEKS[0], "leader.pdf").unlink()
    api.print_term(api.read_club(), weeks=[2])
    assert "don’t fit that sheet" in text_of(f"output/{WEEKS[1]}/last-week.pdf")


@pytest.mark.parametrize("renamed", [0, 3, 6])
def test_a_migration_that_is_stopped_is_finished_by_the_next_run(renamed, monkeypatch):
    unpack(THREE_WEEKS)
    steps, replace = iter(range(renamed)), os.replace

    def unless_stopped(*paths):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", unless_stopped)
        api.print_term(api.read_club(), weeks=[1])
    edit_club("members", f"skip = [{MONDAYS[2]}]\nmembers")
    weeks = api.term(api.read_club(), weeks=weeks_of(THREE_WEEKS))
    assert [[deal.code for deal in week] for week in weeks if week] == [
        *dealt(THREE_WEEKS / "output").values()
    ]


@pytest.mark.parametrize(
    ("term", "old", "new", "why"),
    [
        (FIRST, '  { game = "hearts", deals = 1 },\n', "", "week 2, which now has other games"),
        (FIRST, "2027-01-04", "2027-01-11", "began before 2027-01-11"),
        (THREE_WEEKS, 'lesson = "long-suit", ', "", "not the lesson of week 1"),
    ],
)
def test_a_change_that_leaves_a_doubt_is_refused_and_nothing_is_touched(term, old, new, why, cardprint):
    unpack(term)
    edit_club(old, new)
    before, result = everything(), cardprint("term")
    assert result.status == 2 and why in " ".join(result.err.split()) and everything() == before


def test_the_term_before_is_left_alone():
    unpack(FIRST)
    edit_club("2027-01-04", "2027-02-01")
    before = everything()
    api.print_term(api.read_club(), weeks=[1])
    assert before.items() < everything().items()
    assert not any(path.name == ".week.json" for path in everything() if path.parent.name in WEEKS)


@pytest.mark.parametrize("command", sorted(MADE["addresses"].keys() - {"term"}))
def test_a_deal_sheets_address_leads_to_its_hints_in_a_new_edition(cardprint, made_term, command):
    assert cardprint(f"{command} --out again").status == 0
    assert_leads_to_hints(MADE["addresses"][command], "again")
