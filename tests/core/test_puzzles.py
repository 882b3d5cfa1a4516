"""What the games' stored endings share: they are frozen, vary a set, and are proved when they are drawn."""

from dataclasses import replace
from functools import reduce
from hashlib import sha256
from itertools import count
from operator import and_

import pytest

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.core.seeds import undated_numbers
from cardprint.deals.checking import confirm
from cardprint.games import game_named, puzzle_named
from cardprint.handouts.course import lesson
from cardprint.kinds.puzzle import STORED, Ending
from tests.claims import hearts_puzzles, montana_puzzles, pyramid_puzzles, solitaire_puzzles

CLAIMS = {
    "montana": montana_puzzles,
    "pyramid": pyramid_puzzles,
    "solitaire": solitaire_puzzles,
    "hearts": hearts_puzzles,
}
DIGESTS = {
    "montana": "329b776f901e335c",
    "pyramid": "850b278901e06fca",
    "solitaire": "f254ab060d1ec72a",
    "hearts": "d5b6b180ba5e565c",
}


@pytest.mark.parametrize("game", CLAIMS)
def test_each_level_has_a_true_puzzle_whose_code_keeps_its_meaning(game):
    puzzle = puzzle_named(game)
    rules, meanings = puzzle.house_rules({}), []
    for level in Level:
        number = next(n for n in count(0, 13) if puzzle.drawn(n).grades[0] == str(level.step))
        record = puzzle.study(puzzle.code(STORED, number, rules, puzzle.usual_players))
        assert record.level is level and confirm(record)
        assert not list(CLAIMS[game].faults(record))
        meanings.append((record.code, record.deck, record.hands, record.choices, record.answer))
    assert sha256(repr((puzzle.endings, meanings)).encode()).hexdigest()[:16] == DIGESTS[game]


@pytest.mark.parametrize("game", CLAIMS)
def test_a_set_has_no_motif_twice_and_a_long_one_no_ending(game, monkeypatch):
    puzzle = puzzle_named(game)
    for level in Level:
        unproved = api.Record(game=game, rules={}, level=level)
        monkeypatch.setattr(puzzle, "posed", lambda code, bare=unproved: replace(bare, code=str(code)))
        rules = puzzle.house_rules({})
        records = (puzzle.select_for(level, None, rules, undated_numbers("varied", n)) for n in range(24))
        endings = [puzzle.drawn(read_code(record.code).number) for record in records]
        assert len({ending.motif for ending in endings[5:17]}) == 12
        assert len(set(endings)) == 24


@pytest.mark.parametrize(
    ("game", "technique"),
    [("montana", "keep-a-space-alive"), ("pyramid", "high-cards-first"), ("hearts", "duck")],
)
def test_no_rule_of_thumb_but_its_own_solves_the_practice_of_a_lesson(game, technique):
    puzzle = puzzle_named(game)
    taught = lesson(game_named(game), puzzle.technique_named(technique), puzzle.house_rules({}), "guess")
    endings = [puzzle.drawn(read_code(record.code).number) for record in taught.puzzles]
    practice = endings if game == "hearts" else endings[1:4]
    assert len(set(endings)) == len(endings)
    assert all(int(each.guesses, 16) for each in practice)
    assert not reduce(and_, (int(each.guesses, 16) for each in practice))


def test_an_ending_that_is_no_puzzle_is_never_printed(monkeypatch):
    """Either 6 wins here, though the line calls it a puzzle."""
    puzzle = puzzle_named("pyramid")
    monkeypatch.setattr(puzzle, "endings", [Ending("0", "uncover-the-most", "1" * 24, "0", "13 6 6 / 7 7")])
    with pytest.raises(api.CardprintError, match="No gentle pyramid puzzle turned up"):
        api.puzzle("pyramid", level="gentle", jobs=1)


def test_a_code_is_refused_under_a_house_rule_that_its_ending_does_not_fit():
    puzzle = puzzle_named("montana")
    number = next(number for number in range(1000) if puzzle.drawn(number).grades.endswith("-"))
    with pytest.raises(api.CardprintError, match="is no puzzle"):
        puzzle.study(puzzle.code(STORED, number, puzzle.house_rules({"top": 4})))
