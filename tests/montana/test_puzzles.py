"""Montana's pencil puzzles, checked by a plain search that shares nothing with them."""

import sys
from dataclasses import replace
from functools import cache

import pytest

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.core.errors import FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.seeds import undated_numbers
from cardprint.games import puzzle_named
from cardprint.games.montana.sight import on_offer
from cardprint.handouts.course import lesson
from tests.claims import montana_puzzles
from tests.montana.test_codes import MONTANA, PUZZLES, studied
from tests.pdfs import check_pages, text_of

PUZZLE = puzzle_named("montana")
USUAL = PUZZLE.house_rules({})
SMALL = PUZZLE.house_rules({"top": 7, "move-twos": False})
KINDS = [(level, technique) for technique in PUZZLE.techniques for level in PUZZLE.levels(technique, USUAL)]


@cache
def puzzle(level, technique):
    """Every second is on a small board, where 2s stay."""
    rules = SMALL if KINDS.index((level, technique)) % 2 else USUAL
    return PUZZLE.select_for(level, technique, rules, undated_numbers("tests", level.step))


@pytest.mark.parametrize("top", range(4, 14))
def test_openings_are_legal_when_twos_stay(top):
    rules = PUZZLE.house_rules({"top": top, "move-twos": False, "reshuffles": 1})
    for recipe in range(top % 10, 22, 10):
        record = PUZZLE.dealt(PUZZLE.code(recipe, 0, rules))
        line = PUZZLE.line(record)
        assert len(line.moves) == record.at
        assert [len(order) for order in record.reshuffles] == [4 * top]


@pytest.mark.parametrize(("level", "technique"), KINDS, ids=lambda each: getattr(each, "name", None))
def test_every_reason_is_true(level, technique):
    record = puzzle(level, technique)
    assert (record.technique, record.level) == (technique.name, level)
    assert len(record.choices) > 2 or level in (Level.GENTLE, Level.EASY)
    assert "reshuffle" not in record.moves
    question = PUZZLE.question(record, None)
    assert question.reasons[question.answer].facts["idea"]
    assert all(reason.facts.get("jam", "right") for reason in question.reasons)
    assert list(montana_puzzles.faults(record)) == []


def test_the_reasons_of_released_codes_are_true():
    codes = {then["technique"]: then["code"] for then in PUZZLES}.values()
    assert [fault for code in codes for fault in montana_puzzles.faults(studied(code))] == []


@pytest.mark.parametrize("technique", ["keep-a-space-alive", "make-room"])
def test_in_lessons_the_obvious_move_is_right_and_wrong(technique):
    def is_obvious(record):
        offered = on_offer(PUZZLE.engine(USUAL), PUZZLE.line(record).positions[record.at])
        looks = {str(e.move): (e.goes_home, len(on_offer(e.rules, e.result))) for e in offered}
        return looks.pop(record.answer) > max(looks.values())

    lessons = (lesson(MONTANA, PUZZLE.technique_named(technique), USUAL, seed) for seed in "ab")
    assert {is_obvious(record) for each in lessons for record in each.puzzles} == {True, False}


def test_every_level_and_technique_has_puzzles_but_not_on_the_smallest_board():
    assert PUZZLE.levels(None, USUAL) == list(Level)
    assert all(PUZZLE.levels(technique, USUAL) for technique in PUZZLE.techniques)
    with pytest.raises(api.CardprintError, match="build-the-runs"):
        api.puzzle("montana", technique="choose-the-row", rules={"top": 4})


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
    record = replace(puzzle(*KINDS[0]), technique="choose-the-row")
    question = PUZZLE.question(record, None)
    assert question.reasons[question.answer].facts["idea"] is None


def test_every_kind_prints_and_the_sheet_rules_out_a_reshuffle(tmp_path):
    records = [puzzle(*kind) for kind in KINDS[::2]]
    sheet, answers = (file.path for file in api.print_deals(records, out=tmp_path)[:2])
    check_pages(sheet)
    assert "there is no reshuffle" in text_of(sheet)
    assert text_of(answers).count("Why not") == sum(len(record.choices) - 1 for record in records)


def test_posing_needs_no_kernel(monkeypatch):
    monkeypatch.setitem(sys.modules, "cardprint.games.montana.search", None)
    assert PUZZLE.select_for(Level.EASY, None, USUAL, range(10**6)).level is Level.EASY
