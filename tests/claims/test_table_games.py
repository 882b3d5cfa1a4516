"""The checks of the table games and of Hearts puzzles, on a few deals. `benchmarks/claims.py` tries many."""

from functools import cache

import pytest

from cardprint.core.codes import read_code
from cardprint.games import game_of
from tests.claims import crazy_eights, hearts, hearts_puzzles, peanuts
from tests.claims.sheets import passages

CHECKERS = {"P": hearts_puzzles, "H": hearts, "C": crazy_eights, "D": crazy_eights, "W": peanuts}


@cache
def studied(typed):
    code = read_code(typed)
    record = game_of(code).study(code)
    return record, passages(record)


def faults(monkeypatch, code, true="", false=""):
    """Those of the deal's pages, with some words changed."""
    (record, said), checker = studied(code), CHECKERS[code[0]]
    changed = {part: [text.replace(true, false) for text in texts] for part, texts in said.items()}
    monkeypatch.setattr(checker, "passages", lambda record: changed)
    return list(checker.faults(record))


@pytest.mark.parametrize(
    "code",
    [
        "P4KC-DTW8-22KX",  # some cards above the answer can't take the trick
        "P7FY-FEMM-T5T9",  # the same, in a moon
        "P584-J594-MMJM",  # the dangerous card has gone before the duck
        "H2WW-2752-222W",  # A♥ is both a moon's stopper and the worst card
        "H2EX-A832-222Y-25",  # a low card that nobody can beat is no use for ducking
        "H2E4-C29C-H7YA",  # the others have no points left to throw on a high card
        "H2YE-MM82-222F-25",  # a duck where nothing more can fall on the trick
        "H26K-3762-2223-43",  # the card that is kept can't lose a trick
        "H2H3-TP72-222D-253M65263",  # the same, in advice about the first trick
        "H2X2-E322-222J-256473",  # the Jack counts, and is all that is left to play for
        "H254-E322-222P-276473",  # the shooter has a choice, and the Jack too
        "C2RY-AR62-2227",  # an eight changes which cards are in the long suit
        "C227-KR72-222W-24",  # a second eight, when a suit is named
        "D2YT-TA32-222X-293M6",
        "C2CC-5222-222R-3343536373",  # partners, with one draw and every special card
        "D28D-5222-222Y-43536373",
        "W2CD-8D52-222J",  # the waste's card takes one of two places
        "W2WW-DM32-222P-24",  # the seat calls at once
        "W232-2222-222X-255A6D",  # 13 peanuts, and 10 for calling
    ],
)
def test_every_sentence_is_true(monkeypatch, code):
    assert not faults(monkeypatch, code)


@pytest.mark.parametrize(
    ("code", "true", "false"),
    [
        ("P5JM-D422-2229", "After A♥, you take 16", "After A♥, you take 15"),
        ("P5JM-D422-2229", "Take care at trick 2", "Take care at trick 4"),
        ("P5JM-D422-2229", "East’s K♦", "West’s K♦"),
        ("P584-J594-MMJM", "duck under Q♥.", "duck under Q♥, instead of going over it with A♥."),
        ("H2WW-2752-222W", "keep A♥ and throw low", "keep 8♥ and throw low"),
        (
            "H26K-3762-2223-43",
            "Use up K♠ now.",
            "Use up K♠ now, and keep 3♠ for a trick that you need to lose.",
        ),
        ("C2RY-AR62-2227", "Eights aside, you", "You"),
        ("D2YT-TA32-222X-293M6", "Player 1 plays", "Player 2 plays"),
        ("D28D-5222-222Y-43536373", "Player 4 misses", "Player 2 misses"),
        ("D28D-5222-222Y-43536373", "takes 8♥, 7♠", "takes 8♥"),
        ("D28D-5222-222Y-43536373", "round, to Player 1", "round, to Player 3"),
        ("W2CD-8D52-222J", " from the waste", ""),
        ("W2WW-DM32-222P-24", "catches the others with ", "catches the others with 1"),
    ],
)
def test_a_false_sentence_is_caught(monkeypatch, code, true, false):
    assert any(fault.startswith("FALSE") for fault in faults(monkeypatch, code, true, false))
