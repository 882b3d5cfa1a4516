"""A quick part of the sweep of Montana's sentences, and the proof that its checks can fail."""

import re
from dataclasses import replace

import pytest

from cardprint import api
from cardprint.core.cards import Card, Suit
from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.core.records import Verdict
from cardprint.games import game_named
from cardprint.kinds.game import PLAIN_SHUFFLE
from tests.claims import CARD, CARDS, scenes
from tests.claims.montana import checker, faults

MONTANA = game_named("montana")
# Deals whose pages were once unclear, each with its level and its printed win.
CODES = {
    "A75A-DMKH-EA4P": """hard
        2S>2 9S 7H 3S 8D TS 9H TD 9D 4S 4C TD 5S TH 5C 2H>1 JS JH 7C QH QS 2D>3 KS 4D 5D KH JD 3H 6S 7S
        8C 4H KC 6D 2C>4 9C JC TC JC QD KD""",
    "A9J7-K7AJ-EA48": """expert
        TC 2H>1 9H TS TH KS JS 4C 2D>2 JH 3D JC 7D 8D 2C>4 3C QC KC 3H 7S 4C JD 9D 5D QH KH 8C 6H 4H TD
        5H KD JD 6H 8H 3S 2S>3 7H QD 9H 4S 6C 3S 4S 8H 9H KD 5S""",
    "A5K8-2X6H-EA4H": """medium
        6H 7H 6D 9H 8S QH 8D 7D 3H 7C 9S 2C>2 9C TC 8D 4H QD 2S>3 3S KH TH 4D JC KS 3C 9D KC TD 4S 2D>1
        TS 4C 5C KD 5S JS""",
    "A6D3-H57E-EA4W": """easy
        JD 6D 8S 4C 9S 8H QD KC JS QC 7D 5C 6C QS 9H TH 3D 4D 7C 2H>3 6H KC 8D 9D KS 4H 3S JH 9C KD 8C
        9C 4S 5S 2C>4 QH TC""",
    "A6JH-7MWE-EA4M": """easy
        JS TH 6D QH 4C TC 9D KS TD 7S JD 9C QS TC KS 5C 8S 3D KC 4D 4H 5H 6C QD 2C>2 7D 7C 3S 4S JC 6H
        7H KD 2H>3 8H KH 5S""",
}
*TIES, LIKELY_ROW, TRAIL, EASY = CODES


def studied(code):
    level, *moves = CODES[code].split()
    dealt = MONTANA.dealt(read_code(code))
    return replace(dealt, level=Level(level), verdict=Verdict.WINNABLE, moves=tuple(moves))


def said(record):
    return " ".join(text for part in ("plans", "notes") for text, _ in scenes(record, part))


@pytest.mark.parametrize("code", CODES)
def test_every_sentence_of_a_stored_deal_is_true(code):
    assert list(faults(studied(code))) == []


@pytest.mark.parametrize(
    "rules", [{"top": 6}, {"top": 7, "move-twos": False, "spaces": "after-run", "reshuffle-when": "any-time"}]
)
def test_every_sentence_of_a_searched_win_is_true(rules):
    records = [MONTANA.study(MONTANA.code(PLAIN_SHUFFLE, n, MONTANA.house_rules(rules))) for n in range(4)]
    assert any("reshuffle" in record.moves for record in records)
    assert [fault for record in records for fault in faults(record)] == []


@pytest.mark.parametrize("code", [None, EASY])
def test_every_sentence_of_a_typed_position_is_true(code):
    rows = MONTANA.line(studied(EASY)).positions[20].rows
    text = "\n".join(" ".join(str(card or "--") for card in row) for row in rows)
    (record,) = api.solve("montana", text, code=code, jobs=1)
    assert record.moves
    assert list(faults(record)) == []


@pytest.mark.parametrize("code", TIES)
def test_a_tie_between_rows_is_broken_or_called_a_guess(code):
    assert re.search("count all the free rows|single out this row", said(studied(code)))


def test_a_likely_row_and_a_trail_are_explained_in_cards():
    assert re.search(
        r"Clear the home of 7♣\. Row 2 has no 2 yet, but .* would be at home", said(studied(LIKELY_ROW))
    )
    as_expert = replace(studied(TRAIL), level=Level.EXPERT)
    assert "It takes 10♥, whose place takes 3♦. Then change to the space after 3♦" in said(as_expert)


def test_a_harder_idea_gives_its_reason_without_its_name_and_explains_nothing():
    expert = replace(studied(TRAIL), level=Level.EXPERT)
    gentle = replace(expert, level=Level.GENTLE)
    assert "Give row" in said(gentle)
    assert "(Choose the row)" in said(expert)
    assert set(re.findall(r"\((.*?)\)", said(gentle))) == {"Build the runs", "Keep a space alive"}
    assert MONTANA.coach(gentle).explained < MONTANA.coach(expert).explained
    assert all(
        MONTANA.technique_named(note.technique).level is Level.GENTLE for note in MONTANA.coach(gentle).notes
    )


def falsified(text):
    """The text with one card of another suit, or another row, in each possible way."""
    for found in re.finditer(rf"{CARD}|(?<=row )\d", text):
        card = CARDS.get(found[0])
        other = Card(card.rank, Suit((card.suit + 1) % 4)).label if card else str(int(found[0]) % 4 + 1)
        yield text[: found.start()] + other + text[found.end() :]


def is_caught(text, scene):
    try:
        return any(checker.faults(text, replace(scene, remember={})))
    except ValueError:  # It names a card that the plan doesn't move.
        return True


def test_a_wrong_card_or_row_is_caught():
    told = [pair for code in CODES for part in ("plans", "notes") for pair in scenes(studied(code), part)]
    caught = [is_caught(wrong, scene) for text, scene in told for wrong in falsified(text)]
    # Another card can happen to fit as well.
    assert sum(caught) >= 0.98 * len(caught) > 300


def test_an_unknown_sentence_is_a_fault():
    text, scene = next(scenes(studied(EASY), "plans"))
    assert len(list(checker.faults(f"{text} Row 2 looks set for its suit.", scene))) == 1
