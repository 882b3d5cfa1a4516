"""What is particular to 13 Pyramid's rule sheet."""

from itertools import product

import pytest

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.games.pyramid.game import Pyramid
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.style import Style
from tests.engines import all_cards
from tests.pdfs import text_of

GAME = Pyramid()


def test_the_practice_is_won_in_ten_moves_under_every_house_rule():
    stationery = Stationery("", Style(), Templates(None), None)
    for values in product(*(option.values for option in GAME.options)):
        rules = {option.name: value for option, value in zip(GAME.options, values, strict=True)}
        illustrations = GAME.illustrations(rules, stationery.voice(GAME, rules))
        engine, position = GAME.engine(rules), illustrations.practice.position
        assert all_cards(position) == sorted(PACK)
        for move in illustrations.practice.moves:
            position = engine.apply(position, engine.read_move(move))
        assert engine.is_won(position)
        assert len(illustrations.practice.moves) == 10


@pytest.mark.parametrize(
    ("rules", "usual", "changed"),
    [
        ({"rows": 7}, "other 31 cards", "other 24 cards"),
        ({"sums": "pairs"}, "Three cards can make 13", "two cards is the limit"),
        ({"covered-pair": False}, "just one card on it", "with a card that covers it"),
        ({"free-draw": True}, "No drawing while", "give it up by drawing again"),
    ],
)
def test_a_house_rule_changes_the_sheet(text_only, tmp_path, rules, usual, changed):
    def words(chosen, folder):
        api.print_rules([GAME.name], rules=chosen, out=tmp_path / folder)
        return " ".join(text_of(next((tmp_path / folder).glob("*.pdf"))).split())

    before, after = words({}, "usual"), words(rules, "changed")
    assert usual in before
    assert usual not in after
    assert changed in after
