"""One test for each rule of a round, and of the match."""

import pytest

from cardprint.core.cards import PACK, read_cards
from cardprint.core.errors import CardprintError, IllegalMoveError, MalformedMoveError
from cardprint.core.records import Record
from cardprint.games.peanuts.game import Peanuts
from cardprint.games.peanuts.rules import PeanutsRules, Played, Player, Position, is_stuck
from cardprint.kinds.tableau import Column

RULES = PeanutsRules()
BLOCKED = "KC, KS, KH, KD, 9C"


def player(columns=BLOCKED, peanuts="5C", hand=""):
    """Columns are parted by commas, with any face-down cards before a slash."""
    parts = (column.rpartition("/") for column in columns.split(","))
    dealt = tuple(Column(read_cards(hidden), read_cards(shown)) for hidden, _, shown in parts)
    return Player(dealt, read_cards(peanuts), read_cards(hand))


def pile(top, seat=0):
    (card,) = read_cards(top)
    return tuple(Played(one, seat, 0) for one in PACK if one.suit == card.suit and one.rank <= card.rank)


def after(position, *moves):
    for move in moves:
        position = RULES.apply(position, RULES.read_move(move))
    return position


def refusal(position, *moves):
    position = after(position, *moves[:-1])
    with pytest.raises(IllegalMoveError) as refused:
        after(position, moves[-1])
    return refused.value.rule


def test_a_deck_deals_five_columns_eleven_peanuts_and_a_hand():
    one, _ = RULES.start(Record(game="peanuts", rules={}, hands=(PACK, PACK))).players
    assert [len(column.hidden) for column in one.columns] == [0, 1, 2, 3, 4]
    assert [column.shown for column in one.columns] == [(PACK[at],) for at in (0, 5, 9, 12, 14)]
    assert (len(one.peanuts), one.peanut, one.hand) == (11, PACK[25], PACK[26:])


def test_each_player_needs_a_whole_deck():
    with pytest.raises(CardprintError, match="player 2 lacks AC"):
        RULES.start(Record(game="peanuts", rules={}, hands=(PACK, PACK[1:])))


def test_the_hand_turns_in_threes_and_starts_again():
    position, tops = Position((player(hand="2C 3C 4C 6C"),)), []
    for second in (1, 2, 3):
        position = after(position, f"{second}.00 P1 turn")
        tops.append(position.players[0].waste_top)
    assert tuple(tops) == read_cards("4C 6C 4C")
    assert refusal(position, "4.00 P1 3C>C1") == "not-free"
    assert refusal(Position((player(),)), "1.00 P1 turn") == "empty-hand"


def test_time_runs_forwards_for_the_players_at_the_table():
    position = Position((player(hand="2C"), player(hand="2C")))
    assert refusal(position, "1.00 P1 turn", "1.00 P2 turn") == "time-order"
    assert refusal(position, "1.00 P3 turn") == "no-such-player"


@pytest.mark.parametrize("text", ["", "turn", "1.0 P1 turn", "1.00 P0 turn", "1.00 P1 7H>C6", "1.00 P1 7H!M"])
def test_other_text_is_no_move(text):
    with pytest.raises(MalformedMoveError):
        RULES.read_move(text)


def test_anyone_builds_on_any_pile_in_the_middle():
    position = Position((player(peanuts="AH"), player(peanuts="2D 2H")))
    assert refusal(position, "1.00 P2 2H>M") == "ace-first"
    assert refusal(position, "1.00 P2 2H>M1") == "no-such-pile"
    position = after(position, "1.00 P1 AH>M", "2.00 P2 2H>M1")
    assert [played.seat for played in position.middle[0]] == [0, 1]
    assert refusal(position, "3.00 P2 2D>M1") == "middle-order"


def test_the_middle_takes_one_card_at_a_time():
    assert refusal(Position((player("3H 2S,,,,"),), (pile("2H"),)), "1.00 P1 3H>M1") == "one-at-a-time"


def test_in_a_race_the_first_card_stays_and_the_other_goes_back():
    position = Position((player(peanuts="2H"), player(peanuts="2H", hand="4C")), (pile("AH"),))
    assert refusal(position, "1.00 P2 2H!M1") == "no-race"
    position = after(position, "1.00 P1 2H>M1")
    lost = after(position, "1.20 P2 2H!M1")
    assert lost.middle == position.middle and lost.players[1].peanuts == read_cards("2H")
    assert refusal(position, "1.20 P2 2H>M1") == "middle-order"
    assert refusal(position, "4.01 P2 2H!M1") == "no-race"
    assert refusal(position, "1.10 P2 turn", "1.20 P2 2H!M1") == "no-race"


def test_a_finished_pile_is_set_aside_and_still_scores():
    position = Position((player(peanuts="AH"), player(",,,,", "KH")), (pile("QH"),))
    assert refusal(position, "1.00 P2 KH>M1", "2.00 P1 AH>M1") == "set-aside"
    assert RULES.scores(after(position, "1.00 P2 KH>M1", "2.00 P2 call")) == (12 - 2, 1)


def test_an_empty_column_takes_any_free_card_with_what_lies_on_it():
    columns = after(Position((player("2D/7H 6S,,,,"),)), "1.00 P1 7H>C2", "2.00 P1 5C>C3").players[0].columns
    assert columns == player("2D,7H 6S,5C,,").columns


def test_the_top_peanut_goes_on_a_column_and_the_next_is_turned_up():
    position = Position((player(peanuts="8S 8H"),))
    assert refusal(position, "1.00 P1 8S>C5") == "not-free"
    assert refusal(position, "1.00 P1 8H>C1") == "column-order"
    assert str(after(position, "1.00 P1 8H>C5").players[0].peanut) == "8S"


def test_a_player_without_peanuts_may_call_or_play_on():
    position = Position((player("AS,,,,", peanuts=""), player()))
    assert refusal(position, "1.00 P2 call") == "call-too-soon"
    assert RULES.scores(after(position, "1.00 P1 call")) == (0, -2)
    assert RULES.scores(after(position, "1.00 P1 AS>M", "2.00 P1 call")) == (1, -2)
    assert refusal(position, "1.00 P1 call", "2.00 P1 AS>M") == "round-over"


def test_when_all_are_stuck_each_gathers_the_hand_and_moves_its_top_card_to_the_bottom():
    position = Position((player(hand="AS 2C 3C 4C"), player(hand="2D 3D")))
    position = after(position, "1.00 P1 turn", "2.00 P2 stuck")
    assert [one.hand for one in position.players] == [read_cards("2C 3C 4C AS"), read_cards("3D 2D")]
    assert position.players[0].waste_top is None
    assert refusal(position, "3.00 P2 stuck") == "not-stuck"


def test_stuck_again_after_three_rotations_ends_the_round():
    position = after(Position((player(), player())), "1.00 P1 stuck", "2.00 P1 stuck", "3.00 P1 stuck")
    assert not position.over and after(position, "4.00 P1 stuck").over


def test_shifting_a_card_to_and_fro_is_still_stuck_unless_it_frees_something():
    shifter = player("9C 8H, 9S, KH, KD, KS")
    assert is_stuck(shifter, ())
    assert not is_stuck(shifter, (pile("8C"),))
    assert not is_stuck(player("2C/8H, 9S, KH, KD, KS"), ())


def test_a_card_that_turns_up_only_in_this_pass_is_a_way_out():
    one = player(hand="2C 3C 4C AS 6C")
    assert is_stuck(one, ()) and not is_stuck(one._replace(turned=1), ())


@pytest.mark.parametrize(("peanuts", "hand"), [(5, 32), (13, 24), (15, 22)])
def test_the_hand_has_what_the_pile_leaves(peanuts, hand):
    game = Peanuts()
    (one,) = game.line(game.cards(0, 1, game.house_rules({"pile": peanuts}), 1)).end.players
    assert (len(one.peanuts), len(one.hand)) == (peanuts, hand)


def test_only_the_player_who_calls_gets_the_bonus():
    game = Peanuts()
    rules = game.engine(game.house_rules({"call-bonus": 10}))
    position = Position((player(peanuts=""), player(peanuts=""), player()), (pile("3H"),))
    assert rules.scores(after(position, "1.00 P1 call")) == (13, 0, -2)
    assert rules.scores(after(position, "1.00 P2 call")) == (3, 10, -2)
    assert rules.scores(after(position, *(f"{second}.00 P1 stuck" for second in "1234"))) == (3, 0, -2)


@pytest.mark.parametrize(
    ("chosen", "totals", "won"),
    [
        ({}, (51, 0), ()),
        ({}, (52, 0), (0,)),
        ({}, (52, 60), (1,)),
        ({}, (0, -52), (1,)),
        ({}, (0, -53), ()),
        ({}, (52, -52), (0,)),
        ({}, (55, 55, -52), ()),
        ({}, (-52, -52, 0), ()),
        ({"target": 20}, (20, 0), (0,)),
        ({"target": 20}, (-52, -20), (1,)),
        ({"in-the-hole": False}, (0, -52), ()),
    ],
)
def test_the_match_is_won_at_the_target_or_exactly_in_the_hole(chosen, totals, won):
    game = Peanuts()
    assert game.winners(game.house_rules(chosen), totals) == won
