"""A deal played with a pencil: the deck is read back from the sheet, as a member would read it."""

import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from cardprint import api
from cardprint.games import game_named
from tests.pdfs import BY_LABEL, CARD, check_pages, page_texts

PYRAMID = game_named("pyramid")


def printed(rows, folder, *, booklet=False, **style):
    record = PYRAMID.select(None, PYRAMID.house_rules({"rows": rows}), 1, [rows])
    api.print_deals([record], out=folder, booklet=booklet, style=api.Style(**style))
    return PYRAMID.start(record).deck


def deck_on(page):
    numbers, key = re.search(r"like a book\.(.*)Find that number(.*)", page).groups()
    cards = {number: BY_LABEL[label] for number, label in re.findall(rf"([5-9]\d) ?({CARD})", key)}
    return tuple(cards[number] for number in numbers.split()), [*cards.values()]


@pytest.mark.parametrize(
    ("rows", "style"),
    [(3, {"large_print": True, "paper": "a4"}), (5, {"large_print": True, "ink": "mono"}), (7, {})],
    ids=str,
)
def test_the_front_gives_the_deck_and_no_card_beside_the_one_before_it(rows, style, tmp_path):
    deck = printed(rows, tmp_path, **style)
    (sheet,) = tmp_path.glob("*-deals.pdf")
    front, *backs = page_texts(sheet)
    assert "Name" in front and len(backs) == style.get("large_print", 0)
    read, key = deck_on(front)
    assert read == deck and "slip" not in front
    for (row, column), (next_row, next_column) in pairwise(divmod(key.index(card), 8) for card in deck):
        assert max(abs(row - next_row), abs(column - next_column)) > 1
    check_pages(sheet, large_print=style.get("large_print", False))


def test_a_booklet_has_it_on_the_deals_page_and_a_screen_keeps_each_card_closed(tmp_path):
    deck = printed(6, tmp_path, booklet=True, html=True)
    pages = page_texts(next(tmp_path.glob("*-reading-order.pdf")))
    assert deck_on(next(page for page in pages if "like a book." in page and "jumbled" in page))[0] == deck
    page = BeautifulSoup(next(tmp_path.glob("*.html")).read_text("utf-8"), "html.parser")
    draws = [each for each in page("details") if re.fullmatch(r"Card \d+", each.summary.text)]
    assert len(draws) == len(deck) and not any(draw.has_attr("open") for draw in draws)
    assert all(card.suit.name.lower() in str(draw).lower() for card, draw in zip(deck, draws, strict=True))
