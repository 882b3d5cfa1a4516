"""The PDFs, read back."""

import json

import pytest

from tests.pdfs import check_pages, text_of
from tests.peanuts.test_player import played


def deal(cardprint, folder, options):
    result = cardprint(f"deal peanuts --seed 1 {options} --out", folder)
    assert result.status == 0, result.err
    return json.loads(next(folder.glob("*.jsonl")).read_text())


def part(folder, name):
    return next(folder.glob(f"*-{name}.pdf"))


def test_the_pages_are_sound_in_large_print(cardprint, tmp_path):
    deal(cardprint, tmp_path, "--players 2 --large-print --paper a4 --ink mono")
    for name in ("deals", "hints", "solutions", "setup"):
        check_pages(part(tmp_path, name), large_print=True)


def test_a_large_table_gets_every_score(cardprint, tmp_path, text_only):
    record = deal(cardprint, tmp_path, "--players 17")
    story = text_of(part(tmp_path, "solutions"))
    assert "Picture 6" in story and "Picture 9" not in story and "second" not in story
    words = story.rpartition("Score Player 1 ")[2].replace("−", "-").split()
    assert int(words[3]) == record["scores"][0]


@pytest.mark.usefixtures("text_only")
@pytest.mark.parametrize(("kept", "words"), [(0, "has not been played"), (30, "stops before the round")])
def test_an_unfinished_round_is_printed_without_a_score(cardprint, tmp_path, kept, words):
    record = json.loads(played(1, 2).to_json())
    cut = {key: record[key] for key in ("format", "game", "rules", "hands")}
    (tmp_path / "cut.json").write_text(json.dumps(cut | {"moves": record["moves"][:kept]}))
    result = cardprint("reprint cut.json --out again")
    assert result.status == 0, result.err
    story = text_of(part(tmp_path / "again", "solutions"))
    assert words in story and "Scoring" not in story
