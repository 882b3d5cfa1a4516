"""The rule sheets and cards, read back."""

import pytest

from cardprint.api import print_rules
from cardprint.core.cards import PACK
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from tests.engines import all_cards
from tests.handouts.clubs import LONGEST_NOTE
from tests.pdfs import text_of

VARIED = {"drawing": "one", "twos": "draw-two", "queens": "skip", "aces": "reverse"}


def sheet(game, folder, **rules):
    print_rules([game], rules=rules, out=folder)
    (path,) = folder.glob("*.pdf")
    return " ".join(text_of(path).split())


def test_the_lowest_hand_wins_the_worked_blocked_round(tmp_path, text_only):
    text = sheet("crazy-eights", tmp_path)
    assert "Player 2: 1+4+6 = 11" in text
    assert "Player 3 wins, with the lowest hand: just 2." in text
    assert "Playing with partners" in text


def test_partners_count_their_hands_together(tmp_path, text_only):
    text = sheet("crazy-eights", tmp_path, partners=True)
    assert "4, in two teams" in text
    assert "Player 1 and Player 3 win, with 15 between them against 28." in text


def test_the_sheet_tells_only_the_special_cards_in_force(tmp_path, text_only):
    text = sheet("crazy-eights-scored", tmp_path, queens="skip", drawing="one")
    assert "After a Queen" in text and "stacked" in text and "only if the draw pile is empty" in text
    assert "After a two" not in text and "draw again" not in text


def test_the_scored_sheet_works_out_both_endings_and_follows_the_target(tmp_path, text_only):
    text = sheet("crazy-eights-scored", tmp_path, target=250)
    assert "53 + 21 + 9 = 83" in text
    assert "13 + 11 \N{MINUS SIGN} 2 = 22" in text
    assert "250 or more" in text
    assert "100" not in text


@pytest.mark.parametrize(
    ("game", "verdict"), [(CrazyEights(), "draw_when_able"), (ScoredCrazyEights(), None)]
)
def test_only_the_scored_sheet_allows_drawing_when_able(game, verdict):
    rules = game.house_rules({})
    examples = game.illustrations(rules, lambda *_, **__: ()).examples
    assert examples[-1].broken_rule == verdict
    for example in examples:
        assert all_cards(example.position) == sorted(PACK)


@pytest.mark.parametrize(
    ("game", "rules", "said", "unsaid"),
    [
        ("crazy-eights", {}, ["gives everyone 7", "until one fits", "7 beats 13"], "misses a turn"),
        ("crazy-eights", VARIED | {"partners": True}, ["team with less", "other way"], "until one fits"),
        ("crazy-eights-scored", VARIED | {"target": 250}, ["53 + 11 = 64", "takes two", "reach 250"], "100"),
    ],
)
def test_the_card_follows_the_house_rules_on_half_a_sheet(game, rules, said, unsaid, tmp_path):
    (cards,) = print_rules([game], form="cards", copies=2, rules=rules, note=LONGEST_NOTE, out=tmp_path)
    text = " ".join(text_of(cards.path).split())
    assert cards.pages == 2
    assert [words for words in said if words not in text] == [] and unsaid not in text
