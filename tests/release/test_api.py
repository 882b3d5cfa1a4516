"""The names and parameters of `cardprint.api`, and the attributes of what it returns."""

import inspect
from pathlib import Path

import pytest

from cardprint import api
from tests.release import STORED, signatures

SIGNATURES = dict(inspect.getmembers(signatures, inspect.isfunction))
ATTRIBUTES = {
    "Check": "line game code ok message",
    "Club": "name style rules members names large_print meetings overridden rules_for",
    "ClubFile": "text version settings",
    "GameInfo": "game aliases summary min_players max_players rules techniques choices offers table_sizes",
    "Record": "game rules code date seed deck reshuffles verdict moves level win_rate model to_json",
    "ScoreBook": "players rounds totals finished winners part file source",
    "Sitting": "round table players deals scores",
    "Standings": "placings notices games nights latest after_round",
    "Survey": "winnable unwinnable unknown players",
    "Written": "path pages data",
}
OTHER_NAMES = (
    "CardprintError Explanation HOW_TO_PRINT INKS LEVELS Lesson NightBook PAPERS PrintList Progress "
    "TableScores read_rules"
)


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    """One of each class, as the API gives it."""
    folder, scores = tmp_path_factory.mktemp("api"), [STORED / "scores" / "hearts-finished.csv"]
    (folder / "deal.jsonl").write_text((STORED / "records.jsonl").read_text().splitlines()[1])
    return {
        "Check": api.verify(folder / "deal.jsonl")[0],
        "Club": api.read_club(STORED / "starter-club.toml"),
        "ClubFile": api.open_club(STORED / "starter-club.toml"),
        "GameInfo": api.games()[0],
        "Record": api.read_records(folder / "deal.jsonl")[0],
        "ScoreBook": api.score("hearts", scores)[0],
        "Sitting": api.tournament("hearts", ["North", "East", "South"], rounds=1, deals=0, seed="any")[0],
        "Standings": api.standings("hearts", scores),
        "Survey": api.survey("pyramid", count=2),
        "Written": api.init(folder)[0],
    }


def lacking(thing, names):
    return [name for name in names.split() if not hasattr(thing, name)]


def test_the_names_are_all_there_and_every_public_name_is_documented():
    page = (STORED.parent.parent / "docs" / "api.md").read_text("utf-8")
    assert set(api.__all__) >= {*SIGNATURES, *ATTRIBUTES, *OTHER_NAMES.split()}
    assert [name for name in api.__all__ if not hasattr(api, name) or f"`{name}" not in page] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_kind_place_and_default(name):
    then = inspect.signature(SIGNATURES[name]).parameters
    now = inspect.signature(getattr(api, name)).parameters
    for place, old in enumerate(then.values()):
        new = now[old.name]
        if old.kind is old.KEYWORD_ONLY:
            assert new.kind in (new.KEYWORD_ONLY, new.POSITIONAL_OR_KEYWORD), old.name
        else:
            assert (new.kind, list(now).index(old.name)) == (old.kind, place), old.name
        # None lets a league.toml choose, and without one it still means places.
        default = api.League().by if (name, old.name) == ("standings", "by") else new.default
        if old.default is not old.empty:
            assert new.default is not new.empty and old.default in (..., default), old.name
    for new in (now[added] for added in now.keys() - then.keys()):
        assert new.default is not new.empty or new.kind in (new.VAR_KEYWORD, new.VAR_POSITIONAL), new.name


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_what_is_returned_keeps_its_attributes(returned, name):
    assert isinstance(returned[name], getattr(api, name))
    assert not lacking(returned[name], ATTRIBUTES[name])


def test_the_parts_of_what_is_returned_keep_their_attributes(returned):
    assert not lacking(returned["Club"].meetings[0], "week date games")
    for share in (returned["Survey"].winnable, returned["Survey"].players["beginner"]):
        assert not lacking(share, "count of share low high")


def test_values_keep_their_form(returned):
    record = returned["Record"]
    assert (str(record.deck[1]), record.level, record.verdict) == ("TD", "easy", "winnable")
    assert isinstance(returned["Written"].path, Path)
    assert set(api.HOW_TO_PRINT) >= {"deals", "cards", "booklet", "course", "test-page"}
