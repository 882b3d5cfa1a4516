import datetime
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.errors import CardprintError

PROGRAMME = 'programme = [{ game = "hearts" }, { game = "solitaire" }]\n'
TERM = f"starts = 2027-01-04\n{PROGRAMME}"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def club_of(text):
    Path("club.toml").write_text(text, encoding="utf-8")
    return api.read_club()


def warnings_of(cardprint, text):
    Path("club.toml").write_text(text, encoding="utf-8")
    result = cardprint("rules hearts --json")
    assert result.status == 0
    return result.err


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("2027-13-01", "There is no month 13."),
        ("2027-02-30", "February 2027 has no day 30."),
        ("2027-1-4", "Write just 2027-01-04."),
        ("20270104", "Write just 2027-01-04."),
        ("2027-01-04 19:30", "Write just 2027-01-04, with no time of day."),
        ("2027-01-04T19:30:00", "Write just 2027-01-04, with no time of day."),
        ("1027-01-04", "Check the year."),
        ("04/01/2027", "the year, the month and the day"),
        ('"4 January 2027"', "the year, the month and the day"),
        ("2027", "the year, the month and the day"),
    ],
)
@pytest.mark.parametrize("form", ["# Spring\n\nstarts = {}  # Monday\n", "skip = [\n2027-01-11,\n{},\n]\n"])
def test_a_slip_in_a_date_gets_its_line_and_its_fix(form, typed, fix):
    with pytest.raises(CardprintError) as refusal:
        club_of(form.format(typed) + PROGRAMME)
    assert str(refusal.value).startswith("club.toml, line 3,") and fix in str(refusal.value)


@pytest.mark.parametrize("typed", ['"2027-01-04"', "“2027-01-04”", "2027-01-04T00:00:00", "1799020800"])
def test_other_forms_of_a_date_work(typed):
    assert club_of(f"starts = {typed}\n{PROGRAMME}").meetings[0].date == datetime.date(2027, 1, 4)


def test_only_skipped_dates_outside_the_term_are_warned_of(cardprint):
    assert warnings_of(cardprint, f"{TERM}skip = [2027-01-05, 2027-01-24]") == ""
    warning = warnings_of(cardprint, f"{TERM}skip = [\n2027-01-12,\n2026-01-12,\n2027-01-25]")
    assert "line 5," in warning and "for 2026-01-12, 2027-01-25," in warning
    assert [str(meeting.date) for meeting in api.read_club().meetings] == ["2027-01-04", "2027-01-18"]


def test_a_games_other_name_works_and_no_rule_is_lost_in_silence(cardprint):
    klondike = "[rules.klondike]\ndraw = 1\n"
    assert warnings_of(cardprint, klondike) == "" and api.read_club().rules["solitaire"]["draw"] == 1
    assert warnings_of(cardprint, f"{klondike}[rules.solitaire]\npasses = 2\ndraw = 1") == ""
    assert warnings_of(cardprint, f"{klondike}[rules.solitaire]\npasses = 2") == ""
    assert api.read_club().rules["solitaire"].items() >= {"draw": 1, "passes": 2}.items()
    assert api.open_club().settings["rules"] == {"solitaire": {"draw": 1, "passes": 2}}


def test_a_rule_with_two_values_opens_with_both_lines_named_but_is_not_saved(cardprint):
    clash = "[rules.klondike]\ndraw = 3\n[rules.solitaire]\ndraw = 1\n"
    warning = warnings_of(cardprint, clash)
    assert "line 2," in warning and "line 4," in warning and api.read_club().rules["solitaire"]["draw"] == 1
    with pytest.raises(api.CardprintError, match=r"line 2,.*line 4,"):
        api.save_club(clash, version=api.open_club().version)
    api.save_club({"rules": {"solitaire": {"draw": 1}}}, version=api.open_club().version)
    assert api.open_club().text == clash.replace("3", "1")


def test_curly_quotes_work_and_those_within_a_name_stay():
    club = club_of('name = "The “Aces”, Leeds"\npaper = "a4”  # or "letter"\nmembers = [“O’Hara”, ‘Bo’]')
    assert (club.name, club.style.paper, club.names) == ("The “Aces”, Leeds", "a4", ("O’Hara", "Bo"))


def test_names_run_together_by_curly_quotes_are_warned_of(cardprint):
    assert "read as one name" in warnings_of(cardprint, 'members = ["Al”, “Bo"]')


def test_rich_text_is_named():
    with pytest.raises(CardprintError, match="Make Plain Text"):
        club_of('{\\rtf1\\ansi\\ansicpg1252\n\\f0\\fs24 name = "Oak"\\\n}')


def test_a_copy_with_an_editors_ending_is_pointed_out(cardprint):
    Path("club.toml.txt").write_text(TERM)
    term, rules = cardprint("term"), cardprint("rules hearts --json")
    assert (term.status, rules.status) == (2, 0)
    assert "club.toml.txt is not used" in term.err and "club.toml.txt is not used" in rules.err


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("{“game”: “hearts”}", "curly quotes"),
        ("{\\rtf1\\ansi", "rich text"),
        ('{"game": "hearts", "date": "04/01/2027"}', 'should be a date like "2027-01-04", not "04/01/2027"'),
    ],
)
def test_an_edited_record_gets_a_plain_message(record, message):
    Path("deals.jsonl").write_text(record, encoding="utf-8")
    with pytest.raises(CardprintError, match=message):
        list(api.read_records("deals.jsonl"))
