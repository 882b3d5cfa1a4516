"""Score files, and the results that they gave."""

import pytest

from tests.release import STORED, holds, stored

RESULTS = stored("scores.json")


@pytest.mark.parametrize("name", RESULTS)
def test_a_score_file_gives_the_same_result(cardprint, name):
    then = RESULTS[name]
    (now,) = cardprint("score --json", then["game"], STORED / "scores" / name).objects
    assert holds(now, then), now
