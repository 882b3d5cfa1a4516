from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import GAMES
from tests.pdfs import page_texts
from tests.release import records_file

KEY = "are red. Solid"


def keys(pattern):
    """How many there are on each page."""
    return [text.count(KEY) for path in sorted(Path("output").glob(pattern)) for text in page_texts(path)]


def test_every_page_has_the_key_in_mono(cardprint):
    cardprint("rules hearts --ink mono")
    cardprint("reprint --ink mono", records_file(12, 42))
    cardprint("puzzle pyramid --level gentle --seed a --ink mono")
    assert set(keys("*.pdf")) == {1}


@pytest.mark.usefixtures("text_only")
def test_no_page_has_it_in_colour(cardprint):
    cardprint("rules hearts")
    cardprint("reprint", records_file(12, 23, 34))
    assert set(keys("*.pdf")) == {0}


@pytest.mark.usefixtures("text_only")
def test_each_rule_card_tells_of_hollow_suits_on_its_front(cardprint):
    cardprint("rules --as cards --copies 2 --ink mono")
    sides = page_texts("output/rules-cards.pdf")
    assert ["hollow" in side for side in sides] == [True, False] * 2 * len(GAMES)


@pytest.mark.usefixtures("text_only")
def test_a_card_in_four_colours_says_which_suits_count_as_red_and_as_black(cardprint):
    cardprint("rules solitaire --as cards --ink four-colour")
    front = page_texts("output/solitaire-rules-cards.pdf")[0]
    assert "spades (both count as black)" in front and "diamonds (both count as red)" in front


def test_a_course_has_it_on_all_but_the_cover(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    api.print_course(api.course("crazy-eights", seed="a", jobs=1)[:2], style=api.Style(ink="mono"))
    cover, *inside = keys("*booklet.pdf")
    assert not cover and set(inside) == {1}
    assert keys("*cards.pdf") == [4, 0]


def test_it_never_pushes_a_deal_sheet_onto_a_second_page(cardprint, typeset_only):
    typeset_only("deals")
    cardprint("reprint H277-45DA-83HY-27 --ink mono --paper a4 --large-print --club Oak")
    assert len(keys("*deals.pdf")) == 1
