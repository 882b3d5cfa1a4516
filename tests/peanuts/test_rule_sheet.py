import pytest

from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")


@pytest.fixture
def sheet(cardprint, tmp_path):
    def printed(options=""):
        assert cardprint(f"rules peanuts --out . {options}").status == 0
        return text_of(next(tmp_path.glob("*.pdf"))).replace("\N{MINUS SIGN}", "-")

    return printed


def test_the_worked_scores_are_right(sheet):
    text = sheet()
    assert "19 cards in the middle and no peanuts: 19 - 0 = 19." in text
    assert "14 in the middle and 3 peanuts: 14 - 6 = 8." in text
    assert "9 in the middle but forgot to count: 9 - 22 = -13." in text


def test_the_target_moves_the_hole_too(sheet):
    text = sheet("--rule target=30")
    assert "30 or more" in text
    assert "exactly minus 30" in text
    assert "52" not in text


def test_without_the_hole_only_the_target_wins(sheet):
    text = sheet("--rule in-the-hole=no")
    assert "52 or more" in text
    assert "minus 52" not in text
