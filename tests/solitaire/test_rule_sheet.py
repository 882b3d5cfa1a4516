"""What is particular to Solitaire's rule sheet."""

from itertools import product

import pytest

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.games.solitaire.game import Solitaire
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.style import Style
from tests.engines import all_cards
from tests.pdfs import text_of

GAME = Solitaire()


def test_the_practice_is_won_in_ten_moves_under_every_house_rule():
    templates = Templates(None)
    for values in product((3, 1), ("unlimited", 1), (True, False), (True, False)):
        rules = {option.name: value for option, value in zip(GAME.options, values, strict=True)}
        illustrations = GAME.illustrations(rules, Stationery("", Style(), templates, None).voice(GAME, rules))
        engine, position = GAME.engine(rules), illustrations.practice.position
        assert all_cards(position) == sorted(PACK)
        for move in illustrations.practice.moves:
            position = engine.apply(position, engine.read_move(move))
        assert engine.is_won(position)
        assert len(illustrations.practice.moves) == 10


@pytest.mark.parametrize(
    ("rules", "usual", "changed"),
    [
        ({"draw": 1}, "three cards at a time", "one card at a time"),
        ({"passes": 3}, "as often as you like", "3 times in all"),
        ({"split-stacks": False}, "just the lower part", "Never split a stack"),
        ({"take-back": True}, "stays up", "may come down again"),
    ],
)
@pytest.mark.usefixtures("text_only")
def test_a_house_rule_changes_the_sheet(tmp_path, rules, usual, changed):
    def words(chosen, folder):
        api.print_rules([GAME.name], rules=chosen, out=tmp_path / folder)
        return " ".join(text_of(next((tmp_path / folder).glob("*.pdf"))).split())

    before, after = words({}, "usual"), words(rules, "changed")
    assert usual in before
    assert usual not in after
    assert changed in after
