import pytest

from tests.pdfs import read_pages, text_of


@pytest.fixture
def sheet(cardprint, tmp_path, text_only):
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


def test_the_sheet_follows_the_pile_and_the_bonus(sheet):
    text = sheet("--rule pile=13 --rule call-bonus=10")
    assert "a pile of 13 cards" in text
    assert "the other 24," in text
    assert "and called: 19 - 0 + 10 = 29." in text
    assert "forgot to count: 9 - 26 = -17." in text
    assert "no bonus" not in text


def test_the_card_follows_the_house_rules(sheet):
    text = sheet("--as cards --rule pile=13 --rule call-bonus=25 --rule target=100")
    for words in ("other 24", "minus 26", "adds 25", "exactly minus 100", "14 - 6 = 8"):
        assert words in text


def test_the_spanish_name_of_the_waste_stands_clear_of_the_words_beside_it(cardprint, tmp_path):
    assert (
        "(2 pages)" in cardprint("rules peanuts --as cards --copies 2 --language es --paper a4 --out .").out
    )
    glyphs = read_pages(next(tmp_path.glob("*.pdf")))[0].glyphs
    text = "".join(glyph.text for glyph in glyphs)
    last = glyphs[text.index("manodescarte") + len("manodescarte") - 1]
    assert glyphs[text.index("Aparta")].x - last.box[2] > 6
