"""What users have stored, and what their programs call, must go on working. Never regenerate tests/stored."""

from pathlib import Path

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.games import GAMES, game_of

STORED = Path(__file__).parent / "stored"
PUBLIC = """CardprintError Check Club GameInfo Record ScoreBook Sitting Style Survey Written deal games init
print_answers print_deals print_rules print_scorepad print_scores print_survey print_term print_tournament
puzzle read_club read_records reprint score solve survey term tournament verify week"""


def test_stored_records_of_every_game_open_whole_and_their_codes_give_the_same_cards():
    records = api.read_records(STORED / "format-1.jsonl")
    assert [record.to_json() for record in records] == (STORED / "format-1.jsonl").read_text().splitlines()
    assert {record.game for record in records} == {game.name for game in GAMES}
    for record in records:
        dealt = game_of(code := read_code(record.code)).dealt(code)
        assert (dealt.deck, dealt.hands, dealt.rules) == (record.deck, record.hands, record.rules)


def test_a_stored_club_file_opens():
    club = api.read_club(STORED / "format-1.toml")
    assert (club.members, len(club.meetings), club.rules["hearts"]["target"]) == (12, 13, 100)


def test_the_public_names_are_all_there_and_documented():
    page = (STORED.parent.parent / "docs" / "api.md").read_text("utf-8")
    assert sorted(api.__all__) == PUBLIC.split()
    assert all(hasattr(api, name) and f"`{name}" in page for name in api.__all__)
