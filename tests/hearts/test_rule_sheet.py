import pytest

from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")


@pytest.fixture
def sheet(cardprint, tmp_path):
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
    ],
)
def test_a_house_rule_changes_the_sheet(sheet, rule, usual, changed):
    text = sheet(f"--rule {rule}")
    assert changed in text
    assert usual not in text
