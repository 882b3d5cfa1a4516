import pytest

from cardprint.core.cards import PACK, read_cards, write_cards
from cardprint.core.errors import IllegalMoveError
from cardprint.core.options import rules_in_force
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.solitaire.rules import OPTIONS, Position, SolitaireRules
from cardprint.kinds.tableau import Column


def engine(**options):
    return SolitaireRules(rules_in_force(OPTIONS, options, "solitaire"))


def position(*columns, up=(0, 0, 0, 0), stock="", waste=""):
    """A bar in a column parts its face-down cards from its face-up ones."""
    built = [Column(*map(read_cards, column.rpartition("|")[::2])) for column in columns]
    return Position((*built, *[Column()] * (7 - len(built))), up, read_cards(stock), read_cards(waste))


def play(start, moves, **options):
    return replay(engine(**options), start, moves.split()).end


def refusal(start, move, **options):
    rules = engine(**options)
    assert rules.read_move(move) not in rules.legal_moves(start)
    with pytest.raises(IllegalMoveError) as caught:
        rules.apply(start, rules.read_move(move))
    return caught.value.rule


def test_the_deal_goes_row_by_row_with_the_first_card_of_each_face_up():
    dealt = engine().start(Record(game="solitaire", rules={}, deck=PACK))
    assert [column.shown[0].number for column in dealt.columns] == [0, 7, 13, 18, 22, 25, 27]
    assert [card.number for card in dealt.columns[6].hidden] == [6, 12, 17, 21, 24, 26]
    assert dealt.stock == PACK[28:]


def test_suits_go_up_from_the_ace_from_columns_or_the_waste():
    start = position("AS", "3S", waste="2S")
    assert play(start, "AS>F 2S>F 3S>F").up == (0, 0, 0, 3)
    assert refusal(start, "2S>F") == "up-in-order"
    assert refusal(position("2S AH", up=(0, 0, 0, 1)), "2S>F") == "covered"


def test_playing_up_is_never_compulsory():
    assert play(position("AS", "2H"), "AS>2").columns[1].shown == read_cards("2H AS")


def test_a_stack_moves_onto_the_next_rank_of_the_other_colour():
    start = position("7H 6C", "8S", "8D", "9S")
    assert play(start, "7H>2").columns[1].shown == read_cards("8S 7H 6C")
    assert (refusal(start, "7H>3"), refusal(start, "7H>4")) == ("other-colour", "one-lower")


def test_split_stacks():
    start = position("7H 6C", "7D")
    assert play(start, "6C>2").columns[0].shown == read_cards("7H")
    assert refusal(start, "6C>2", split_stacks=False) == "whole-stacks"


def test_a_face_down_card_is_turned_at_once_and_never_moves_before():
    start = position("7D QC|7H", "8S")
    assert play(start, "7H>2").columns[0] == Column(read_cards("7D"), read_cards("QC"))
    assert refusal(start, "7D>2") == "face-down"


def test_the_third_card_is_on_top_and_frees_the_one_below():
    turned = play(position(stock="AC AD AH AS"), "draw")
    assert refusal(turned, "AD>F") == "top-of-waste"
    assert play(turned, "AH>F AD>F").up == (0, 1, 1, 0)


def test_the_last_packet_may_be_short_and_the_waste_turns_over_unshuffled():
    start = position(stock="5C 6C 7C 8C")
    assert write_cards(play(start, "draw draw").waste) == "5C 6C 7C 8C"
    assert play(start, "draw draw recycle " * 12) == start
    assert refusal(play(start, "draw"), "recycle") == "stock-first"


def test_draw_one():
    assert write_cards(play(position(stock="5C 6C"), "draw", draw=1).waste) == "5C"


@pytest.mark.parametrize("passes", [1, 3])
def test_passes_are_limited(passes):
    last = play(position(stock="5C"), "draw recycle " * (passes - 1) + "draw", passes=passes)
    assert refusal(last, "recycle", passes=passes) == "no-pass-left"


def test_an_empty_column_takes_only_a_king():
    start = position("2C|KH QS", "QD")
    assert play(start, "KH>3").columns[2].shown == read_cards("KH QS")
    assert refusal(start, "QD>3") == "kings-only"


def test_take_back():
    start = position("4H", "3H", up=(3, 0, 0, 0))
    assert refusal(start, "3C>1") == "stays-up"
    assert play(start, "3C>1", take_back=True).up == (2, 0, 0, 0)
    assert refusal(start, "2C>2", take_back=True) == "covered"


def test_the_game_is_won_when_all_cards_are_up():
    start = position("KS", up=(13, 13, 13, 12))
    assert not engine().is_won(start)
    assert engine().is_won(play(start, "KS>F"))
