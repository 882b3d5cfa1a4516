"""Codes from release 35987f8 mean what they did, whatever becomes of the techniques."""

import ast
from functools import cache
from hashlib import sha256
from inspect import getsource

import pytest

from cardprint.core.cards import write_cards
from cardprint.core.codes import read_code
from cardprint.games import game_named
from cardprint.games.montana import deals, rules, sight
from cardprint.games.montana.game import Montana
from cardprint.games.montana.kernels import backwards, packed
from cardprint.games.montana.puzzles import failures, openings, recipes
from cardprint.games.montana.techniques import TECHNIQUES, MakeRoom
from tests.release import stored

MONTANA = game_named("montana")
PUZZLES = stored("35987f8/puzzles-montana.jsonl")


@cache
def studied(code):
    return MONTANA.puzzle.study(read_code(code))


def as_pinned(record):
    rows = MONTANA.line(record).positions[record.at].rows
    return {
        "code": record.code,
        "technique": record.technique,
        "level": record.level,
        "position": [" ".join(str(card or "--") for card in row) for row in rows],
        "choices": list(record.choices),
        "answer": record.answer,
    }


@pytest.mark.parametrize("then", stored("35987f8/deals-montana.jsonl"), ids=lambda then: then["code"])
def test_a_deal_code_gives_the_same_cards(then):
    record = MONTANA.dealt(read_code(then["code"]))
    assert write_cards(record.deck) == then["deck"]
    assert list(map(write_cards, record.reshuffles)) == then["reshuffles"]


@pytest.mark.parametrize("then", PUZZLES, ids=lambda then: then["code"])
def test_a_puzzle_code_gives_the_same_question(then):
    assert as_pinned(studied(then["code"])) == then


def test_openings_never_change():
    houses = [MONTANA.house_rules({"top": top}) for top in (4, 7, 13)]
    records = (MONTANA.puzzle.opening(recipe, 2027, house, None) for recipe in range(22) for house in houses)
    text = "\n".join(f"{write_cards(record.deck)} {' '.join(record.moves)}" for record in records)
    assert sha256(text.encode()).hexdigest()[:16] == "20c00c312015080b"


def test_the_list_of_techniques_has_no_say_in_a_code():
    class Newcomer(MakeRoom):
        name = "newcomer"

    class Rearranged(Montana):
        techniques = (Newcomer(), *reversed(TECHNIQUES))

    game = Rearranged()
    for then in {then["technique"]: then for then in PUZZLES}.values():
        assert as_pinned(game.puzzle.study(read_code(then["code"]))) == then
    assert not game.puzzle.levels(game.techniques[0], game.house_rules({}))


def test_what_is_frozen_imports_none_of_montana_that_is_free_to_change():
    """Of `packed`, they may use only how cards, places and moves are numbered."""
    frozen = (deals, backwards, rules, sight, failures, openings, recipes)
    numbering = {"ACE", "COLUMN", "PLACES", "RANK", "ROW_STEP", "STARTS", "TWO", "notation"}
    nodes = (node for module in frozen for node in ast.walk(ast.parse(getsource(module))))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and "montana" in node.module]
    assert {node.module for node in imports} <= {module.__name__ for module in (packed, *frozen)}
    assert {
        each.name for node in imports if node.module == packed.__name__ for each in node.names
    } <= numbering
