from dataclasses import replace

import pytest

from cardprint.core.cards import PACK, read_card, write_cards
from cardprint.core.errors import IllegalMoveError, MalformedMoveError
from cardprint.core.records import Record
from cardprint.games import game_named
from cardprint.games.montana.rules import ACES, Position, Reshuffle

MONTANA = game_named("montana")
ORDER = PACK[::-1]
STUCK = ("2H 3H 4H 9S KS --", "2C KD -- --", "3S 4S KC --", "5D")


def engine(**options):
    return MONTANA.engine(MONTANA.house_rules(options))


def position(*rows, orders=(ORDER, PACK)):
    """Rows that begin as given. Other cards fill them up, and any other spaces come last."""
    given = [[None if word == "--" else read_card(word) for word in row.split()] for row in rows]
    named = [card for row in given for card in row]
    rest = iter([card for card in ORDER if card.rank > 1 and card not in named] + [None] * 4)
    rows = [*given, [], [], []][:4]
    return Position(
        tuple(c for row in rows for c in (*row, *(next(rest) for _ in range(13 - len(row))))), orders
    )


def moves(rules, table):
    return [str(move) for move in rules.legal_moves(table)]


def play(rules, table, move):
    return rules.apply(table, rules.read_move(move))


def refusal(rules, table, move):
    with pytest.raises(IllegalMoveError) as caught:
        play(rules, table, move)
    return caught.value.rule


def test_the_aces_leave_four_spaces():
    assert engine().start(Record(game="montana", rules={}, deck=PACK)).spaces == [0, 13, 26, 39]


def test_the_goal_is_two_to_king_from_the_left_with_any_suit_in_any_row():
    rows = [" ".join(rank + suit for rank in "23456789TJQK") for suit in "HCSD"]
    won = position(*(f"{row} --" for row in rows))
    assert engine().is_won(won)
    assert moves(engine(), won) == []
    assert not engine().is_won(position(*(f"-- {row}" for row in rows)))


def test_a_space_takes_the_next_card_of_the_suit_on_its_left():
    table = position("5S -- KS -- KH -- KD --", "6S")
    assert moves(engine(), table) == ["6S"]
    assert play(engine(), table, "6S").places[1::12][:2] == (read_card("6S"), None)
    assert refusal(engine(), table, "6H") == "needs-space"


def test_a_space_at_the_start_of_a_row_takes_any_two():
    table = position("KS -- KH -- KD --", "--")
    assert moves(engine(), table) == ["2C>2", "2D>2", "2H>2", "2S>2"]
    assert refusal(engine(), table, "3C>2") == "only-twos-start"


def test_a_row_does_not_run_on_into_the_next():
    table = position("KS -- KH -- KD -- 3C 4C 5C 6C 7C 8C 5S", "--")
    assert refusal(engine(), table, "6S") == "needs-space"


def test_a_space_after_a_king_is_dead():
    assert moves(engine(), position("KS -- KH -- KD -- KC --", orders=())) == []


def test_a_space_after_a_space_is_dead_while_that_one_is_empty():
    table = position("5S -- -- KS -- KH --")
    assert moves(engine(), table) == ["6S"]
    assert "7S" in moves(engine(), play(engine(), table, "6S"))


def test_a_reshuffle_keeps_runs_and_deals_the_rest_with_the_aces_in_the_printed_order():
    after = play(engine(), position(*STUCK), "reshuffle")
    kept = [read_card(word) for word in ("2H", "3H", "4H", "2C")]
    dealt = [None if card in ACES else card for card in ORDER if card not in kept]
    assert after.places == (*kept[:3], *dealt[:10], kept[3], *dealt[10:])


def test_no_reshuffle_until_all_four_spaces_are_dead():
    assert refusal(engine(), position("5S --"), "reshuffle") == "not-stuck"


@pytest.mark.parametrize("allowed", range(6))
def test_reshuffles_are_limited(allowed):
    table = engine(reshuffles=allowed).start(
        Record(game="montana", rules={}, deck=PACK, reshuffles=(PACK,) * 6)
    )
    assert len(table.orders) == allowed
    assert refusal(engine(), replace(position(*STUCK), orders=()), "reshuffle") == "no-reshuffle-left"


def test_move_twos():
    table = position("2H KS -- KH -- KD --", "--", "9C", "9D")
    assert "2H>2" in moves(engine(), table)
    assert moves(engine(move_twos=False), table) == ["2C>2", "2D>2", "2S>2"]
    assert refusal(engine(move_twos=False), table, "2H>2") == "twos-stay"


def test_reshuffle_at_any_time():
    assert Reshuffle() in engine(reshuffle_when="any-time").legal_moves(position("5S --"))


def test_spaces_after_the_run():
    after = play(engine(spaces="after-run"), position(*STUCK), "reshuffle")
    assert after.spaces == [3, 14, 26, 39]
    assert write_cards(after.places[4:6]) == "KS QS"


@pytest.mark.parametrize("text", ["", "6X", "2H>5", "10S", "shuffle"])
def test_malformed_moves_are_not_called_illegal(text):
    with pytest.raises(MalformedMoveError):
        engine().read_move(text)
