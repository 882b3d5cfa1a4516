"""Montana's pencil puzzles, checked by a plain search that shares nothing with them."""

import sys
from dataclasses import replace

import pytest

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.core.errors import FalseClaimError
from cardprint.core.levels import Level
from cardprint.games import puzzle_named
from cardprint.games.montana.sight import on_offer
from cardprint.handouts.course import lesson
from cardprint.kinds.patience.puzzle import LETTERINGS
from tests.claims import montana_puzzles
from tests.montana.test_codes import PUZZLES, studied
from tests.pdfs import check_pages, text_of

PUZZLE = puzzle_named("montana")
USUAL = PUZZLE.house_rules({})
SMALL = PUZZLE.house_rules({"top": 7, "move-twos": False})
KINDS = [
    pytest.param(level, recipe, rules, id=f"{level}-{recipe}-top{rules['top']}")
    for rules in (USUAL, SMALL)
    for level in Level
    for recipe in PUZZLE.recipes_for(level, None, rules)
]


def puzzle(recipe, rules=USUAL):
    """The obvious move is right in every second recipe."""
    return studied(str(PUZZLE.code(recipe, recipe * LETTERINGS, rules)))


@pytest.mark.parametrize("top", range(4, 14))
def test_openings_are_legal_when_twos_stay(top):
    rules = PUZZLE.house_rules({"top": top, "move-twos": False, "reshuffles": 1})
    for recipe in range(top % 10, 22, 10):
        record = PUZZLE.dealt(PUZZLE.code(recipe, 0, rules))
        line = PUZZLE.line(record)
        assert len(line.moves) == record.at
        assert [len(order) for order in record.reshuffles] == [4 * top]


@pytest.mark.parametrize(("level", "recipe", "rules"), KINDS)
def test_every_reason_is_true(level, recipe, rules):
    record = puzzle(recipe, rules)
    assert ([record.technique], record.level) == (PUZZLE.posed_by(recipe), level)
    assert len(record.choices) > 2 or level in (Level.GENTLE, Level.EASY)
    assert "reshuffle" not in record.moves
    question = PUZZLE.question(record, None)
    assert question.reasons[question.answer].facts["idea"]
    assert all(reason.facts.get("jam", "right") for reason in question.reasons)
    assert list(montana_puzzles.faults(record)) == []


def test_the_reasons_of_released_codes_are_true():
    codes = {then["technique"]: then["code"] for then in PUZZLES}.values()
    assert [fault for code in codes for fault in montana_puzzles.faults(studied(code))] == []


@pytest.mark.parametrize(("technique", "right"), [("keep-a-space-alive", 3), ("make-room", 1)])
def test_in_a_lesson_the_obvious_move_is_right_and_wrong(technique, right):
    def is_obvious(record):
        offered = on_offer(PUZZLE.engine(USUAL), PUZZLE.line(record).positions[record.at])
        looks = {str(e.move): (e.goes_home, len(on_offer(e.rules, e.result))) for e in offered}
        return looks.pop(record.answer) > max(looks.values())

    records = lesson(PUZZLE.game, PUZZLE.technique_named(technique), USUAL, "obvious").puzzles
    assert (sum(map(is_obvious, records)), len(records)) == (right, 5)


def test_every_level_and_technique_has_puzzles_but_not_on_the_smallest_board():
    assert PUZZLE.levels(None, USUAL) == list(Level)
    assert all(PUZZLE.levels(technique, USUAL) for technique in PUZZLE.techniques)
    with pytest.raises(api.CardprintError, match="build-the-runs"):
        api.puzzle("montana", technique="choose-the-row", rules={"top": 4})


def test_the_technique_does_not_give_the_letter_away():
    records = api.puzzle("montana", seed="letters", level="gentle", count=12, jobs=1)
    assert len({(record.technique, record.choices.index(record.answer)) for record in records}) == 4


def test_codes_reprint():
    record = PUZZLE.select_for(Level.MEDIUM, None, SMALL, range(10**6), 5)
    assert PUZZLE.study(read_code(record.code)) == record


def test_tampered_records_are_refused():
    record = studied(next(then["code"] for then in PUZZLES if read_code(then["code"]).recipe == 5))
    assert "every other choice loses" in PUZZLE.check_claims(record)
    wrong = next(choice for choice in record.choices if choice != record.answer)
    with pytest.raises(FalseClaimError, match="is not its move"):
        PUZZLE.check_claims(replace(record, answer=wrong))
    legal = PUZZLE.engine(USUAL).legal_moves(PUZZLE.line(record).positions[record.at])
    unlisted = next(str(move) for move in legal if str(move) not in record.choices)
    with pytest.raises(FalseClaimError, match="wins too"):
        PUZZLE.check_claims(replace(record, choices=(record.answer, unlisted)))


def test_a_record_that_fits_no_technique_gets_no_idea():
    record = replace(puzzle(23), technique="choose-the-row")
    question = PUZZLE.question(record, None)
    assert question.reasons[question.answer].facts["idea"] is None


def test_every_kind_prints_and_the_sheet_rules_out_a_reshuffle(tmp_path):
    records = [puzzle(kind.values[1]) for kind in KINDS if kind.values[2] is USUAL]
    sheet, answers = (file.path for file in api.print_deals(records, out=tmp_path)[:2])
    check_pages(sheet)
    assert "there is no reshuffle" in text_of(sheet)
    assert text_of(answers).count("Why not") == sum(len(record.choices) - 1 for record in records)


def test_posing_needs_no_kernel(monkeypatch):
    monkeypatch.setitem(sys.modules, "cardprint.games.montana.search", None)
    assert PUZZLE.select_for(Level.EASY, None, USUAL, range(10**6), 0).level is Level.EASY
