"""The rule sheets, read back."""

import pytest

from cardprint.api import print_rules
from cardprint.core.cards import PACK
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")


def sheet(game, folder, **rules):
    print_rules([game], rules=rules, out=folder)
    (path,) = folder.glob("*.pdf")
    return " ".join(text_of(path).split())


def test_the_lowest_hand_wins_the_worked_blocked_round(tmp_path):
    text = sheet("crazy-eights", tmp_path)
    assert "Player 2: 1+4+6 = 11" in text
    assert "Player 3 wins, with the lowest hand: just 2." in text
    assert "Playing with partners" in text


def test_partners_count_their_hands_together(tmp_path):
    text = sheet("crazy-eights", tmp_path, partners=True)
    assert "4, in two teams" in text
    assert "Player 1 and Player 3 win, with 15 between them against 28." in text


def test_the_scored_sheet_works_out_both_endings_and_follows_the_target(tmp_path):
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
        assert sorted(game.engine(rules).all_cards(example.position)) == sorted(PACK)
