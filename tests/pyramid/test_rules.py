"""One test for each rule and ruling."""

import pytest

from cardprint.core.cards import PACK, read_card, read_cards
from cardprint.core.errors import IllegalMoveError, MalformedMoveError
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.games.pyramid.rules import Position

PYRAMID = game_named("pyramid")


def engine(**chosen):
    return PYRAMID.engine(PYRAMID.house_rules(chosen))


def laid_out(places, deck=""):
    return Position(
        tuple(None if name == "--" else read_card(name) for name in places.split()), read_cards(deck)
    )


def after(position, moves, **chosen):
    rules = engine(**chosen)
    for move in moves.split():
        position = rules.apply(position, rules.read_move(move))
    return position


def broken(position, moves, **chosen):
    with pytest.raises(IllegalMoveError) as refusal:
        after(position, moves, **chosen)
    return refusal.value.rule


def offered(position, **chosen):
    return {str(move) for move in engine(**chosen).legal_moves(position)}


@pytest.mark.parametrize(("chosen", "size"), [({}, 21), ({"rows": 3}, 6), ({"rows": 7}, 28)])
def test_six_rows_are_dealt_unless_the_house_says_otherwise(chosen, size):
    start = engine(**chosen).start(Record(game="pyramid", rules={}, deck=PACK))
    assert (start.places, start.deck) == (PACK[:size], PACK[size:])


def test_one_two_or_more_uncovered_cards_make_13():
    assert offered(laid_out("2C 2D 2H 2S 5C 5D KS 9C 3D AS")) == {"KS", "9C+3D+AS"}
    assert offered(laid_out("2C 2D 2H QC AS 5D")) == {"QC+AS"}
    assert broken(laid_out("2C 2D 2H QC AS 5D"), "QC+5D") == "not-13"


def test_a_covered_card_stays():
    assert broken(laid_out("2C 8D 2H QC 4S 5D"), "8D+5D") == "covered"
    assert broken(laid_out("2C 8D 2H QC 5D 4S"), "8D+5D") == "covered"


def test_pairs_allows_two_cards_at_most():
    assert broken(laid_out("2C 2D 2H 9C 3D AS"), "9C+3D+AS", sums="pairs") == "pairs-only"
    assert after(laid_out("2C 2D 2H 9C 3D 7S", "AS"), "draw", sums="pairs").drawn is None


def test_a_card_may_go_with_its_only_cover():
    position = laid_out("2C 6D -- 7C -- --")
    assert after(position, "6D+7C").standing == read_cards("2C")
    assert broken(position, "6D+7C", covered_pair=False) == "no-covered-pair"


def test_the_cover_must_itself_be_uncovered():
    assert broken(laid_out("6D 7C -- 2C -- --"), "6D+7C") == "covered"


def test_no_third_card_joins_a_covered_pair():
    assert broken(laid_out("2C 6D 2H 4C -- 3S"), "6D+4C+3S") == "third-card"
    assert broken(laid_out("2C 6D -- 4C -- --", "9S"), "draw 9S+4C+6D") == "not-13"


def test_a_covered_pair_may_be_declined():
    assert offered(laid_out("2C 6D -- 7C -- --", "9S")) == {"7C+6D", "draw"}


def test_draw_only_when_no_uncovered_cards_make_13():
    assert broken(laid_out("2C 2D 2H QC AS 5D", "9S"), "draw") == "draw-too-soon"


def test_a_usable_drawn_card_must_be_used_as_the_player_chooses():
    position = after(laid_out("2C 2D 2H 4C AS 3D", "9S 5S"), "draw")
    assert offered(position) == {"9S+4C", "9S+3D+AS"}
    assert broken(position, "draw") == "must-use"


def test_no_other_move_while_a_drawn_card_waits():
    assert broken(laid_out("2C 6D -- 7C -- --", "6S"), "draw 7C+6D") == "drawn-waits"


def test_there_is_no_waste_pile_and_one_pass():
    position = laid_out("4C 6D --", "9S 7S")
    assert broken(position, "draw draw 7S+6D 9S+4C") == "card-gone"
    assert broken(position, "draw draw 7S+6D draw") == "deck-empty"
    assert broken(position, "7S+6D") == "not-drawn"


def test_a_drawn_king_is_just_discarded():
    assert broken(laid_out("4C", "KS"), "draw KS") == "card-gone"


def test_a_win_may_use_or_follow_from_the_last_deck_card():
    assert engine().is_won(after(laid_out("4C", "9S"), "draw 9S+4C"))
    assert engine().is_won(after(laid_out("KC 4C --", "9S"), "draw 9S+4C KC"))
    assert broken(laid_out("KC", "9S"), "KC draw") == "game-over"


def test_free_draw_allows_drawing_at_any_time_and_declining():
    position = after(laid_out("2C 2D 2H QC AS 5D", "8S 9S"), "draw", free_draw=True)
    assert offered(position, free_draw=True) == {"8S+5D", "draw"}
    assert read_card("8S") in after(position, "draw", free_draw=True).gone


def test_moves_are_read_in_any_card_order():
    assert engine().read_move("AS+9C+3D") == engine().read_move("9C+3D+AS")


@pytest.mark.parametrize("text", ["", "9C+", "9C 4D", "6C+6C+AS", "recycle"])
def test_other_text_is_no_move(text):
    with pytest.raises(MalformedMoveError):
        engine().read_move(text)
