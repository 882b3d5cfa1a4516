import json
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib import import_module
from inspect import getmodule
from itertools import product
from math import inf
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardprint.core.cards import write_cards
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.rules import Line
from cardprint.games import puzzle_named
from cardprint.games.pyramid.game import Pyramid
from cardprint.games.pyramid.puzzles.failures import Wins
from cardprint.games.pyramid.puzzles.game import PyramidPuzzle
from cardprint.games.pyramid.rules import Draw
from tests.claims import pyramid_puzzles
from tests.pyramid.plain import plain_search

PUZZLE = puzzle_named("pyramid")
HOUSES = [{}, {"sums": "pairs"}, {"free-draw": True, "rows": 7}, {"covered-pair": False, "rows": 4}]
RELEASED_RECIPES = range(20)
PINS = Path(__file__).parents[1] / "release" / "35987f8" / "puzzles-pyramid.jsonl"
PINNED = [json.loads(line) for line in PINS.read_text().splitlines()]


@cache
def puzzles():
    return [PUZZLE.study(read_code(pin["code"])) for pin in PINNED]


def as_pinned(record):
    return {
        "code": record.code,
        "technique": record.technique,
        "level": record.level,
        "deck": write_cards(record.deck),
        "opening": " ".join(record.moves[: record.at]),
        "choices": list(record.choices),
        "answer": record.answer,
    }


def cases():
    """Each puzzle with its engine, its win and its wrong choices."""
    for record in puzzles():
        rules, line = PUZZLE.engine(record.rules), PUZZLE.line(record)
        win = Line(line.positions[record.at :], line.moves[record.at :])
        yield record, rules, win, [rules.read_move(text) for text in record.choices if text != record.answer]


def test_released_codes_give_the_same_puzzles():
    assert list(map(as_pinned, puzzles())) == PINNED
    assert {read_code(pin["code"]).recipe for pin in PINNED} == set(RELEASED_RECIPES)
    assert {record.level for record in puzzles()} == set(Level)


def test_no_code_depends_on_the_list_of_techniques():
    game = Pyramid()
    game.techniques = (SimpleNamespace(name="a-new-one"), *reversed(game.techniques[1:]))
    puzzle = PyramidPuzzle(game)
    assert [puzzle.study(read_code(record.code)) for record in puzzles()[::2]] == puzzles()[::2]


def test_what_a_code_means_imports_nothing_that_is_free_to_change():
    package = "cardprint.games.pyramid."
    frozen = ("rules", "sight", "puzzles.openings", "puzzles.failures", "puzzles.recipes")
    for name in frozen:
        for value in vars(import_module(package + name)).values():
            home = getmodule(value)
            if home and home.__name__.startswith(package):
                assert home.__name__.removeprefix(package) in frozen


def test_openings_never_change():
    houses = map(PUZZLE.house_rules, HOUSES)
    openings = [PUZZLE.opening(recipe, 7, house, None) for recipe, house in product(RELEASED_RECIPES, houses)]
    text = " ".join(str(item) for record in openings for item in (*record.deck, *record.moves))
    assert sha256(text.encode()).hexdigest()[:16] == "0707308da4e25d35"


@pytest.mark.parametrize("rows", [4, 5, 6, 7])
def test_openings_are_legal_under_every_house_rule(rows):
    houses = product(("any", "pairs"), (True, False), (True, False))
    for number, (sums, covered, free) in enumerate(houses):
        rules = PUZZLE.house_rules({"rows": rows, "sums": sums, "covered-pair": covered, "free-draw": free})
        if not PUZZLE.levels(None, rules):
            continue
        position = PUZZLE.line(PUZZLE.opening((number + 5 * rows) % 20, number, rules, None)).end
        assert position.drawn
        assert len(position.standing) <= 10
        assert len(position.deck) <= 6


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_each_technique_has_true_puzzles_under_house_rules(house):
    rules = PUZZLE.house_rules(house)
    techniques = [each for each in PUZZLE.techniques if PUZZLE.levels(each, rules)]
    assert len(techniques) >= (3 if house else 5)
    for technique in techniques:
        level = PUZZLE.levels(technique, rules)[-1]
        record = PUZZLE.select_for(level, technique, rules, range(10**7))
        assert (record.technique, record.level) == (technique.name, level)
        assert list(pyramid_puzzles.faults(record)) == []


@pytest.mark.parametrize("house", [{"rows": 3}, {"rows": 4, "sums": "pairs"}])
def test_small_pyramids_are_refused(house):
    rules = PUZZLE.house_rules(house)
    assert not PUZZLE.levels(None, rules)
    with pytest.raises(CardprintError, match="rows has no puzzles"):
        PUZZLE.study(PUZZLE.code(0, 0, rules))


def test_only_the_answer_wins():
    for _, rules, win, wrong in cases():
        fewest = plain_search(rules)
        assert rules.is_won(win.end)
        assert wrong
        assert all(fewest(rules.apply(win.positions[0], move)) == inf for move in wrong)


def test_every_sentence_of_each_answer_is_true():
    assert [fault for record in puzzles() for fault in pyramid_puzzles.faults(record)] == []


def test_a_puzzle_is_proved_again_after_it_is_posed(monkeypatch):
    pose = PUZZLE.pose
    monkeypatch.setattr(PUZZLE, "pose", lambda *given: replace(posed := pose(*given), win=posed.win[:-1]))
    with pytest.raises(FalseClaimError, match="not won"):
        PUZZLE.select_for(Level.GENTLE, None, PUZZLE.house_rules({}), range(10**7))


def test_a_choice_that_wins_too_is_found_out():
    for number in range(200):
        record = PUZZLE.opening(9, number, PUZZLE.house_rules({"free-draw": True}), None)
        rules, position = PUZZLE.engine(record.rules), PUZZLE.line(record).end
        fewest = plain_search(rules)
        winners = [move for move in rules.legal_moves(position) if fewest(rules.apply(position, move)) < inf]
        if len(winners) > 1:
            break
    choices, win = tuple(map(str, winners[:2])), Wins(rules).starting(position, winners[0])
    forged = replace(
        record,
        at=len(record.moves),
        moves=(*record.moves, *map(str, win)),
        choices=choices,
        answer=choices[0],
    )
    with pytest.raises(FalseClaimError, match="wins too"):
        PUZZLE.check_claims(forged)


def test_a_swapped_answer_is_found_out():
    record = puzzles()[0]
    with pytest.raises(FalseClaimError, match="answer"):
        PUZZLE.check_claims(replace(record, answer=next(c for c in record.choices if c != record.answer)))


def test_a_draw_as_the_wrong_choice_gets_a_failure_but_no_idea():
    record = next(record for record in puzzles() if record.rules["free-draw"])
    line = PUZZLE.line(record)
    win = Line(line.positions[record.at :], line.moves[record.at :])
    for technique in PUZZLE.techniques:
        right, wrong = PUZZLE.reasons(PUZZLE.engine(record.rules), win, [Draw()], technique.name)
        assert right.facts["idea"] is None
        assert wrong.name in ("pencil.stuck", "pencil.runs_out", "pencil.no_way")
