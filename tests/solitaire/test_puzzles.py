"""Pencil puzzles, checked by a search that tries every legal move."""

from dataclasses import replace
from hashlib import sha256
from itertools import count, product

import pytest

from cardprint import api
from cardprint.core.cards import write_cards
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import FalseClaimError
from cardprint.core.levels import Level
from cardprint.deals.checking import confirm
from cardprint.games import game_named
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.game import Solitaire
from cardprint.games.solitaire.puzzles.failures import dead_end
from cardprint.games.solitaire.puzzles.recipes import endgame
from cardprint.games.solitaire.techniques import TECHNIQUES, MakeAPlace
from cardprint.handouts import course
from cardprint.kinds.puzzle import STORED
from tests.claims import solitaire_puzzles
from tests.claims.solitaire_table import future
from tests.pdfs import check_pages, text_of
from tests.release import stored

SOLITAIRE = game_named("solitaire")
PUZZLE = SOLITAIRE.puzzle
USUAL = SOLITAIRE.house_rules({})
PINNED = stored("35987f8/puzzles-solitaire.jsonl")
VARIED = [{"draw": 1}, {"passes": 1}, {"passes": 2, "split-stacks": False}]


@pytest.fixture(scope="module")
def records():
    """One on each technique, and one under each of some house rules."""
    chosen = {}
    for then in PINNED:
        code = read_code(then["code"])
        rules = PUZZLE.dealt(code).rules
        chosen.setdefault(then["technique"] if rules == USUAL else str(rules), code)
    return [PUZZLE.study(code) for code in chosen.values()]


class Newcomer(MakeAPlace):
    name = "newcomer"


class Reordered(Solitaire):
    techniques = (Newcomer(), *reversed(TECHNIQUES))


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


def test_a_released_code_gives_the_same_puzzle_whatever_becomes_of_the_techniques(monkeypatch):
    monkeypatch.setattr(sight, "HIGHEST_LOW_RANK", 0)
    monkeypatch.setattr(sight, "is_safe", lambda *_: False)
    puzzle, codes = Reordered().puzzle, [read_code(then["code"]) for then in PINNED]
    assert {code.recipe for code in codes} == set(range(21))
    assert [as_pinned(puzzle.study(code)) for code in codes] == PINNED
    assert not puzzle.levels(Reordered.techniques[0], USUAL)


def test_openings_are_frozen():
    dealt = [
        PUZZLE.opening(recipe, number, SOLITAIRE.house_rules({"draw": draw}), None)
        for recipe, number, draw in product(range(21), range(20), (1, 3))
    ]
    written = "\n".join(f"{write_cards(record.deck)} {' '.join(record.moves)}" for record in dealt)
    assert sha256(written.encode()).hexdigest()[:16] == "eff8fc3c896b1f86"


@pytest.mark.parametrize("draw", [1, 3])
def test_an_opening_reaches_its_endgame_under_the_strictest_rules(draw):
    rules = SOLITAIRE.house_rules({"draw": draw, "passes": 1, "split-stacks": False})
    endings = [(STORED, ending.cards) for ending in PUZZLE.endings[::60]]
    for recipe, cards in (*product(range(21), [None]), *endings):
        composed = endgame(recipe, Stream(f"solitaire/puzzle/{recipe}", draw), cards)
        assert PUZZLE.line(PUZZLE.opening(recipe, draw, rules, cards)).end == composed


@pytest.mark.parametrize("chosen", [{}, *VARIED])
def test_a_dead_end_has_no_way_out(chosen):
    rules, proved = SOLITAIRE.engine(SOLITAIRE.house_rules(chosen)), 0
    for recipe in range(0, 21, 2):
        position = endgame(recipe, Stream(f"dead ends/{chosen}"), None)
        for after in (rules.apply(position, move) for move in rules.legal_moves(position)[:3]):
            if dead_end(rules, after) and (reached := future(rules, after, 150)):
                assert all(any(column.hidden for column in later.columns) for later in reached)
                proved += 1
    assert proved >= 4


def test_every_reason_is_true(records):
    assert [fault for record in records for fault in solitaire_puzzles.faults(record)] == []


@pytest.mark.parametrize(("level", "chosen"), [*zip(list(Level)[1:], VARIED, strict=False)])
def test_there_are_true_puzzles_under_house_rules(level, chosen):
    records = api.puzzle("solitaire", seed="levels", level=level, count=3, rules=chosen, jobs=1)
    assert {record.level for record in records} == {level}
    assert [fault for record in records for fault in solitaire_puzzles.faults(record)] == []


def test_a_card_whose_cover_can_cross_to_a_twin_is_not_said_to_be_pinned():
    """Q♣ can leave K♦ for K♥, but only until K♦ could go up."""
    number = next(
        n for n in count(0, 12) if PUZZLE.drawn(n).cards.startswith("11 6 8 11;KH/KD QC JH,TH 8D/QD")
    )
    assert not list(solitaire_puzzles.faults(PUZZLE.study(PUZZLE.code(STORED, number, USUAL, 1))))


def obvious_move(record):
    position, rules = PUZZLE.line(record).positions[record.at], PUZZLE.engine(record.rules)
    plays = {text: sight.play_of(position, rules.read_move(text)) for text in record.choices}
    appeal = {text: (play.hidden, play.up, play.from_waste) for text, play in plays.items() if play}
    return max(appeal, key=appeal.get)


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_in_a_lesson_the_obvious_move_is_both_right_and_wrong(technique):
    records = course.lesson(SOLITAIRE, technique, USUAL, "obvious").puzzles
    assert {obvious_move(record) == record.answer for record in records} == {True, False}
    assert [fault for record in records[::2] for fault in solitaire_puzzles.faults(record)] == []


def test_a_puzzle_can_be_asked_for_by_technique():
    (record,) = api.puzzle(
        "solitaire", seed="tests", technique="split-a-stack", level="easy", rules={"draw": 1}
    )
    assert (record.technique, record.rules["draw"]) == ("split-a-stack", 1)


def test_verify_refuses_a_choice_that_wins_too(records):
    record = records[0]
    assert "every other choice loses" in confirm(record)
    wrong = next(choice for choice in record.choices if choice != record.answer)
    with pytest.raises(FalseClaimError, match="Its answer"):
        confirm(replace(record, answer=wrong))
    # Near the end there is no way to go wrong.
    line = PUZZLE.line(record)
    at = next(at for at in range(len(line.moves) - 1, 0, -1) if len(legal(line.positions[at])) > 1)
    late = replace(record, code=None, at=at, answer=record.moves[at], choices=legal(line.positions[at])[:4])
    with pytest.raises(FalseClaimError, match="wins too"):
        confirm(late)


def legal(position):
    return tuple(str(move) for move in SOLITAIRE.engine(USUAL).legal_moves(position))


@pytest.mark.parametrize(
    "options", ["--rule take-back=yes", "--technique split-a-stack --rule split-stacks=no"]
)
def test_what_the_house_rules_rule_out_is_refused(cardprint, options):
    assert cardprint(f"puzzle solitaire {options}").status == 2


def test_pages_tell_each_failure(records, tmp_path):
    usual = [record for record in records if record.rules == USUAL]
    style = api.Style(large_print=True, paper="a4", ink="mono")
    files = [file.path for file in api.print_deals(usual, out=tmp_path, style=style)]
    for path in (path for path in files if path.suffix == ".pdf"):
        check_pages(path, large_print=True)
    answers = text_of(next(path for path in files if path.stem.endswith("solutions")))
    assert answers.replace("you are stuck", "").count("stuck") == sum(
        len(record.choices) - 1 for record in usual
    )
    assert "have gone up" in answers and "face down under" in answers
