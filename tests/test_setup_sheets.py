import re

import pytest

from cardprint import api
from cardprint.games import game_named
from tests.pdfs import BY_LABEL, CARD, check_pages, text_of


@pytest.mark.parametrize("game", ["pyramid", "solitaire"])
@pytest.mark.parametrize("large_print", [False, True])
def test_following_the_sheet_literally_gives_the_recorded_deal(game, large_print, tmp_path):
    (record,) = api.deal(game, seed="stack")
    api.print_deals([record], out=tmp_path, style=api.Style(large_print=large_print))
    (sheet,) = tmp_path.glob("*-setup.pdf")
    check_pages(sheet, large_print=large_print)
    text = text_of(sheet)
    assert "one pile, face up" in text and "Turn the whole pile over" in text
    listed = re.findall(rf"(\d+)\. ?({CARD})", text)
    assert [int(number) for number, _ in listed] == list(range(1, 53))

    pile = []  # from the table upwards
    for _, label in listed:
        pile.append(BY_LABEL[label])
    pile.reverse()
    assert f"Now {pile[-1].label} is on top and {pile[0].label} is at the bottom" in text
    dealt = tuple(pile.pop() for _ in range(52))

    rules = game_named(game).engine(record.rules)
    assert rules.start(api.Record(game=game, rules=record.rules, deck=dealt)) == rules.start(record)
