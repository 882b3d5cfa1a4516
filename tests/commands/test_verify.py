import json
from pathlib import Path

import pytest

from cardprint import api

pytestmark = pytest.mark.usefixtures("dealt_once")


@pytest.fixture(scope="module")
def record():
    return json.loads(api.deal("montana", seed="verify")[0].to_json())


def saved(*records):
    Path("deals.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "deals.jsonl"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: {"moves": record["moves"][:-1]}, "not won"),
        (lambda record: {"moves": []}, "not won"),
        (lambda record: {"moves": ["reshuffle", *record["moves"]]}, 'Move 1, "reshuffle", is illegal'),
        (lambda record: {"deck": " ".join(record["deck"].split()[::-1])}, '"deck" and its code'),
        (lambda record: {"reshuffles": record["reshuffles"][::-1]}, '"reshuffles" and its code'),
        (lambda record: {"rules": {"move-twos": False}}, '"rules" and its code'),
        (lambda record: {"level": "gentle"}, "called gentle"),
        (lambda record: {"level": "gentle", "win_rate": 0.99}, "not 0.99"),
        (lambda record: {"verdict": "unwinnable", "moves": []}, "can be won"),
    ],
)
def test_a_false_record_is_found_and_never_reprinted(cardprint, record, change, message):
    path = saved(record, record | change(record))
    result = cardprint("verify --json", path)
    assert result.status == 1
    assert [check["ok"] for check in result.objects] == [True, False]
    assert message in result.objects[1]["message"]
    assert cardprint("reprint", path).status == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer"),
        ({"game": "montna"}, '"montana"'),
        ({"deck": "7H 1X"}, '"1X" is not a card'),
        ({"deck": "7H 7H", "code": None}, "7H more than once"),
        ({"moves": 7}, '"moves"'),
        ({"moves": ["up"]}, "Move 1 can't be read"),
        ({"verdict": "maybe"}, '"verdict"'),
        ({"rules": {"reshuffles": 9}}, "0 to 5"),
    ],
)
def test_an_unreadable_record_is_refused_with_its_line(cardprint, record, change, message):
    result = cardprint("verify", saved(record, record | change))
    assert result.status == 2
    assert "line 2" in result.err and message in result.err


@pytest.mark.parametrize("content", [b"", b'{"game": "mont', b"\x00\x01\xff\x00\x00", b"[" * 100_000, b"7"])
def test_a_file_that_holds_no_records_is_refused(cardprint, content):
    Path("deals.jsonl").write_bytes(content)
    result = cardprint("verify deals.jsonl")
    assert result.status == 2 and "deals.jsonl" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_records_open_however_they_were_saved(cardprint, record, encoding):
    text = "\n" + json.dumps(record | {"owner": "Søren"}, indent=2, ensure_ascii=False) + "\n\n"
    Path("deals.jsonl").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert cardprint("reprint deals.jsonl --json").objects == [record]
