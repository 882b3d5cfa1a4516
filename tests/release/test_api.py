"""The names and parameters of `cardprint.api`, and the attributes of what it returns."""

import dataclasses
import inspect
from operator import attrgetter
from pathlib import Path

import pytest

from cardprint import api
from tests.release import STORED, signatures

SIGNATURES = dict(inspect.getmembers(signatures, inspect.isfunction))
# Besides the fields, which are the parameters of each class.
ATTRIBUTES = {
    "Record": "to_json",
    "ScoreBook": "rounds totals finished to_json",
    "Sitting": "to_json",
    "Survey": "shares to_json",
}


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    """One of each class, as the API gives it."""
    folder = tmp_path_factory.mktemp("api")
    (folder / "deal.jsonl").write_text((STORED / "records.jsonl").read_text().splitlines()[1])
    club = api.read_club(STORED / "starter-club.toml")
    return {
        "Check": api.verify(folder / "deal.jsonl")[0],
        "Club": club,
        "GameInfo": api.games()[0],
        "Record": api.read_records(folder / "deal.jsonl")[0],
        "ScoreBook": api.score("hearts", [STORED / "scores" / "hearts-plain.csv"])[0],
        "Sitting": api.tournament("hearts", ["North", "East", "South"], rounds=1, seed="any")[0],
        "Style": club.style,
        "Survey": api.survey("pyramid", count=2),
        "Written": api.init(folder)[0],
    }


def lacking(thing, names):
    return [name for name in names.split() if not hasattr(thing, name)]


def test_the_names_are_all_there_and_every_public_name_is_documented():
    page = (STORED.parent.parent / "docs" / "api.md").read_text("utf-8")
    assert set(api.__all__) >= {*SIGNATURES, "CardprintError"}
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
        if old.default is not old.empty:
            assert new.default is not new.empty and old.default in (..., new.default), old.name
    for new in (now[added] for added in now.keys() - then.keys()):
        assert new.default is not new.empty or new.kind in (new.VAR_KEYWORD, new.VAR_POSITIONAL), new.name


@pytest.mark.parametrize("name", [name for name in SIGNATURES if name[0].isupper()])
def test_what_is_returned_keeps_its_attributes(returned, name):
    thing, fields = returned[name], inspect.signature(SIGNATURES[name]).parameters
    assert isinstance(thing, getattr(api, name))
    assert {field.name for field in dataclasses.fields(thing)} >= set(fields)
    assert not lacking(thing, ATTRIBUTES.get(name, ""))


def test_the_parts_of_what_is_returned_keep_their_attributes(returned):
    record, meeting = returned["Record"], returned["Club"].meetings[0]
    assert not lacking(record.deck[0], "rank suit rank_label label number")
    assert not lacking(record.deck[0].suit, "name letter sign is_red")
    assert not lacking(record.level, "step band")
    assert not lacking(meeting, "week date slots")
    assert not lacking(meeting.slots[0], "game is_puzzle level players day")
    assert not lacking(returned["GameInfo"].rules[0], "name default values meaning")
    assert not lacking(returned["ScoreBook"].entries[0][0], "written working score")
    for share in (returned["Survey"].winnable, returned["Survey"].players["beginner"]):
        assert not lacking(share, "count of share low high")


def test_values_keep_their_form(returned):
    record = returned["Record"]
    assert (str(record.deck[1]), *attrgetter("rank", "label")(record.deck[1])) == ("TD", 10, "10♦")
    assert (record.level, record.verdict, record.rules["rows"]) == ("easy", "winnable", 6)
    assert isinstance(returned["Written"].path, Path)


def test_a_refusal_is_a_cardprint_error():
    with pytest.raises(api.CardprintError, match="no-such-game"):
        api.deal("no-such-game")
