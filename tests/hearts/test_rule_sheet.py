import pytest

from tests.pdfs import text_of

EVERY_RULE = "--rule passing=yes --rule queen-breaks=no --rule jack-of-diamonds=yes --rule target=999999"


@pytest.fixture
def sheet(cardprint, tmp_path, text_only):
    def printed(options=""):
        assert cardprint(f"rules hearts --out . {options}").status == 0
        return text_of(next(tmp_path.glob("*.pdf")))

    return printed


def test_the_worked_score_and_the_deals_are_right(sheet):
    text = sheet()
    assert "North takes 4 hearts, and scores 4. East takes 2 hearts and the Q♠, and scores 15." in text
    assert "South takes no hearts, and scores 0. West takes 7 hearts, and scores 7. That makes 26" in text
    assert "North would score 0 and the others 26 each" in text
    assert "3 2♦ 17 2♣ 4 none 13 2♣ 5 2♦ 2♣ 10 3♣" in text


@pytest.mark.parametrize(
    ("rule", "usual", "changed"),
    [
        ("target=50", "100", "50 or more"),
        ("passing=yes", "No cards are passed", "passes three cards"),
        ("queen-breaks=no", "or the Q♠ breaks them", "the Q♠ does not"),
        ("moon=subtract", "everyone else scores 26", "North would score \N{MINUS SIGN}26 and the others 0"),
        ("moon=choose", "26 each.", "if you choose, take 26 off"),
        ("jack-of-diamonds=yes", "makes 26", "only the J♦, and scores \N{MINUS SIGN}10"),
    ],
)
def test_a_house_rule_changes_the_sheet(sheet, rule, usual, changed):
    text = sheet(f"--rule {rule}")
    assert changed in text
    assert usual not in text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", ("Nobody swaps", "= 15", "Deal 1 15 4 0 7 Deal 2 0 26 26 26 Total 15 30 26 33", "100 or more")),
        (
            f"{EVERY_RULE} --rule moon=subtract",
            ("All pass 3 cards", "until a heart has", "= 5", "Deal 2 −26 0 −10 0 Total −21 4 −10 7"),
        ),
        (f"{EVERY_RULE} --rule moon=choose", ("Choose:", "Deal 2 0 26 16 26", "999999 or more")),
    ],
)
def test_the_card_follows_the_house_rules(sheet, options, said):
    text = sheet(f"--as cards --copies 2 {options}")
    assert [text.count(words) for words in said] == [2] * len(said)
