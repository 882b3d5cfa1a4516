"""Records and deal codes.

records.jsonl has whole records: every level, puzzles, example rounds and typed deals. codes.jsonl has the
cards of a code for every recipe, house rule and number of players (in Peanuts, up to 8 and then 24).
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from cardprint import api
from tests.pdfs import text_of
from tests.release import STORED, holds, records_file, stored

pytestmark = pytest.mark.usefixtures("text_only", "dealt_once")

FILES = ["records.jsonl", "codes.jsonl"]
DEALT = {"game", "rules", "code", "deck", "reshuffles", "hands", "stock", "leader", "hearts_broken", "moon"}
# These are the first records in their file: one of each game, and a puzzle.
ONE_OF_EACH = 8


@pytest.mark.parametrize("name", FILES)
def test_records_verify_and_so_match_their_codes(cardprint, name):
    checks = cardprint("verify --json", STORED / name).objects
    assert len(checks) == len(stored(name))
    assert [check for check in checks if not check["ok"]] == []


@pytest.mark.parametrize("name", FILES)
def test_records_open_whole(name):
    for record, then in zip(api.read_records(STORED / name), stored(name), strict=True):
        assert holds(json.loads(record.to_json()), then), then


@pytest.mark.parametrize("then", stored("records.jsonl")[:ONE_OF_EACH], ids=lambda record: record["code"])
def test_a_code_alone_gives_the_same_cards(cardprint, then):
    (now,) = cardprint("reprint --json", then["code"].lower().replace("-", "")).objects
    assert holds(now, {field: then[field] for field in DEALT & set(then)})


@pytest.mark.parametrize("then", stored("records.jsonl")[:ONE_OF_EACH], ids=lambda record: record["code"])
def test_a_record_reprints_under_the_same_file_names(cardprint, then):
    Path("kept.jsonl").write_text(json.dumps(then))
    assert cardprint("reprint kept.jsonl").status == 0
    name = f"output/{then['game']}-{then['code']}"
    assert holds(json.loads(Path(f"{name}.jsonl").read_text()), then)
    all_face_up = then["game"] == "montana" or "leader" in then
    for part in ["deals", "hints", "solutions"] + ([] if all_face_up else ["setup"]):
        assert then["code"] in text_of(f"{name}-{part}.pdf")


def test_a_record_built_with_the_releases_house_rules_still_prints(cardprint, tmp_path):
    (record,) = api.read_records(records_file(8))
    rules = {"reshuffles": 2, "move-twos": True, "reshuffle-when": "stuck", "spaces": "random"}
    assert record.code in text_of(api.print_deals([replace(record, rules=rules)], out=tmp_path)[0].path)
