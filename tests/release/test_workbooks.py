"""Workbooks of two nights as release 35987f8 wrote them: blank, and then filled in through its page.

The results here were worked out by hand from what was typed."""

import shutil
from fractions import Fraction

import pytest

from cardprint import api
from tests.release import STORED

SEATING = [("Gus", "Cy", "Flo", "Ann"), ("Bo", "Di", "Éva"), ("Éva", "Bo", "Di", "Flo"), ("Ann", "Gus", "Cy")]
CODES = ["H23F-KEF6-JFCY", "H2FE-2MYR-98HD-25", "H2H4-9FPP-2YJJ", "H2E8-PJAF-2DE9-25"]
# Hearts is two hands a game, with a moon at the second table. Peanuts is to 40.
TOTALS = {
    "hearts": [(13, 6, 10, 23), (3, 36, 39), (5, 10, 17, 20), (20, 15, 17)],
    "peanuts": [(45, 9, 8, -11), (40, 16, -7), (-5, 41, 5, 5), (18, 12, 41)],
}
WINNERS = {"hearts": ["Cy", "Bo", "Éva", "Gus"], "peanuts": ["Gus", "Bo", "Bo", "Cy"]}
# The hands that a part-filled workbook lacks, by its table's place in the night and their number.
STILL_TO_TYPE = {
    "hearts": {(2, 1): "4 4 4 14", (2, 2): "1 6 13 6", (3, 2): "0 9 17"},
    "peanuts": {(2, 1): "5 5 41 0 7 1 9 2", (3, 2): "10 3 15 1 19 0"},
}
# In sixths of 100 points, in the order of the standings.
SIXTHS = {
    ("hearts", "part-filled"): {"Bo": 6, "Cy": 6, "Flo": 4, "Di": 3, "Gus": 2, "Ann": 0, "Éva": 0},
    ("hearts", "finished"): {"Bo": 10, "Cy": 9, "Gus": 8, "Éva": 6, "Di": 5, "Flo": 4, "Ann": 0},
    ("peanuts", "part-filled"): {"Bo": 6, "Gus": 6, "Cy": 4, "Di": 3, "Flo": 2, "Ann": 0, "Éva": 0},
    ("peanuts", "finished"): {"Bo": 12, "Cy": 10, "Di": 6, "Gus": 6, "Flo": 5, "Ann": 3, "Éva": 0},
}
every_game = pytest.mark.parametrize("game", TOTALS)


@pytest.fixture
def workbook(tmp_path):
    return lambda game, stage: shutil.copy(STORED / f"35987f8/workbooks/{game}-{stage}.xlsx", tmp_path)


def results(path):
    return [(table.players, table.totals, table.winners) for table in api.read_night(path).tables]


def right_results(game):
    return list(zip(SEATING, TOTALS[game], zip(WINNERS[game]), strict=True))


@pytest.mark.parametrize(("game", "hands", "target"), [("hearts", 2, 100), ("peanuts", None, 40)])
def test_a_blank_workbook_has_its_terms_and_its_seating(workbook, game, hands, target):
    night = api.read_night(workbook(game, "blank"))
    assert (night.game, str(night.date), night.seed) == (game, "2027-01-04", "pin")
    assert (night.hands, night.rules["target"]) == (hands, target)
    assert [(table.players, table.hands) for table in night.tables] == [(names, ()) for names in SEATING]


@every_game
def test_a_finished_workbook_has_its_totals_and_winners(workbook, game):
    assert results(workbook(game, "finished")) == right_results(game)


@pytest.mark.parametrize(("game", "stage"), SIXTHS)
def test_the_finished_rounds_are_ranked(workbook, game, stage):
    table = api.standings(game, workbook(game, stage))
    due = [(name, Fraction(100 * sixths, 6)) for name, sixths in SIXTHS[game, stage].items()]
    assert [(placing.player, placing.points) for placing in table.placings] == due
    assert [notice.kind for notice in table.notices] == ([] if stage == "finished" else ["half_filled"])


@every_game
def test_a_part_filled_workbook_can_be_finished(workbook, game):
    path = workbook(game, "part-filled")
    hands = [
        api.TypedHand(2, place - 1, SEATING[place], hand, tuple(cells.split()))
        for (place, hand), cells in STILL_TO_TYPE[game].items()
    ]
    assert not api.enter_scores(path, hands) and results(path) == right_results(game)


def test_seating_a_stored_night_again_keeps_its_tables_and_its_stacked_decks(workbook):
    sittings = api.reseat("hearts", workbook("hearts", "blank"))
    assert [(one.players, one.deals[0].code) for one in sittings] == list(zip(SEATING, CODES, strict=True))
