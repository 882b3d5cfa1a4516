"""Each rule and ruling of Crazy Eights."""

from dataclasses import replace

import pytest

from cardprint.core.cards import PACK, Suit, read_cards
from cardprint.core.errors import CardprintError, IllegalMoveError, MalformedMoveError
from cardprint.core.rules import replay
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.eights.rules import Effect, EightsRules, Position
from cardprint.games.eights.scorecard import card_points, round_scores
from tests.engines import legal_moves
from tests.table_questions import match

PLAIN, SCORED, PARTNERS = EightsRules(False), EightsRules(True), EightsRules(False, partners=True)
SPECIAL = EightsRules(False, effects=tuple(Effect))
GAME, SCORED_GAME = CrazyEights(), ScoredCrazyEights()


def table(hands, top="5H", stock=""):
    discards = read_cards(top)
    return Position(
        tuple(map(read_cards, hands.split("/"))), read_cards(stock), discards, discards[-1].suit, 0
    )


def after(rules, position, moves):
    return replay(rules, position, moves.split()).end


def legal(rules, position):
    return " ".join(map(str, legal_moves(rules, position)))


def dealt(game, players=4, number=1, **chosen):
    return game.cards(0, number, game.house_rules(chosen), players)


@pytest.mark.parametrize(("game", "most", "size"), [(GAME, 5, 7), (SCORED_GAME, 7, 5)])
def test_players_and_cards_each(game, most, size):
    assert [len(hand) for hand in dealt(game, most).hands] == [size] * most
    with pytest.raises(CardprintError, match=f"2 to {most} players"):
        game.seats(most + 1, game.house_rules({}))


def test_starter_eights_are_buried_in_the_middle_again_and_again():
    others = tuple(card for card in PACK if card.rank != 8)
    eights = read_cards("8C 8D 8H 8S")
    record = replace(dealt(GAME, 2), hands=(others[:7], others[7:14]), stock=eights + others[14:])
    start = PLAIN.start(record)
    assert start.top == others[14]
    assert start.stock[14:18] == eights


def test_a_stored_stock_never_starts_with_an_eight():
    assert all(dealt(GAME, 5, number).stock[0].rank != 8 for number in range(100))


def test_the_deal_moves_one_seat_on_each_round():
    assert [PLAIN.start(replace(dealt(GAME), round=n)).turn for n in (None, 0, 1, 5)] == [0, 0, 1, 1]


def test_the_suit_to_follow_at_the_start_is_the_starters_own():
    starts = [SCORED.start(replace(dealt(SCORED_GAME, 3, number), round=number)) for number in range(10)]
    assert all(start.suit == start.top.suit for start in starts)


def test_a_card_matches_in_rank_or_suit_and_an_eight_goes_on_anything():
    assert legal(PLAIN, table("5C 2H 9S 8D/KC")) == "5C 2H 8D>C 8D>D 8D>H 8D>S"


def test_after_an_eight_comes_the_named_suit_or_an_eight():
    assert legal(PLAIN, after(PLAIN, table("8D 2C/3D 3C 3H 8S"), "8D>C")) == "3C 8S>C 8S>D 8S>H 8S>S"


def test_a_player_draws_until_a_card_fits_and_must_play_it():
    position = table("2C/KC", stock="3C 4H 6H")
    assert [legal(PLAIN, after(PLAIN, position, "draw " * n)) for n in range(3)] == ["draw", "draw", "4H"]


def test_in_the_scored_version_a_player_may_draw_by_choice_but_must_then_play():
    position = table("2H/KC", stock="3H 4C")
    offered = [legal(SCORED, after(SCORED, position, "draw " * n)) for n in range(3)]
    assert offered == ["2H draw", "2H 3H draw", "2H 3H"]


@pytest.mark.parametrize(
    ("position", "move", "rule"),
    [
        (table("2C/KH"), "KH", "not_held"),
        (table("2C/KH"), "2C", "no_match"),
        (replace(table("2H/KH", top="8H"), suit=Suit.CLUBS), "2H", "named_suit"),
        (table("8C/KH"), "8C", "name_a_suit"),
        (table("2H/KH"), "2H>S", "only_eights_name"),
        (table("2C/KH"), "draw", "stock_empty"),
        (table("8C/KH", stock="3C"), "draw", "draw_when_able"),
        (table("2H/KH"), "pass", "pass_when_able"),
        (table("2C/KH", stock="3C"), "pass", "pass_with_stock"),
        (table("2H/"), "2H", "round_over"),
    ],
)
def test_a_refusal_names_its_rule(position, move, rule):
    with pytest.raises(IllegalMoveError) as refusal:
        PLAIN.apply(position, PLAIN.read_move(move))
    assert refusal.value.rule == rule


@pytest.mark.parametrize("text", ["", "8C>", "8C>X", "1H", "7H 8C"])
def test_other_text_is_no_move(text):
    with pytest.raises(MalformedMoveError):
        PLAIN.read_move(text)


def test_cards_that_make_no_deal_are_refused():
    record = dealt(GAME)
    short = (record.hands[0][1:], *record.hands[1:])
    for change in ({"stock": None}, {"stock": record.stock[1:]}, {"hands": short}, {"hands": ()}):
        with pytest.raises(CardprintError):
            PLAIN.start(replace(record, **change))


def test_the_first_player_out_wins_and_scores_the_other_hands():
    end = after(PLAIN, table("2H/8C KD/AS 7S"), "2H")
    assert (legal(PLAIN, end), PLAIN.scores(end), SCORED.scores(end)) == ("", (1, 0, 0), (68, 0, 0))


def test_card_values():
    assert [card_points(card) for card in PACK[:13]] == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]


def test_a_round_is_blocked_only_when_everyone_passes_in_turn():
    position = after(PLAIN, table("3C/2H KC/9S"), "pass 2H pass pass")
    assert not PLAIN.is_over(position)
    end = after(PLAIN, position, "pass")
    assert PLAIN.is_over(end)
    assert (PLAIN.scores(end), SCORED.scores(end)) == ((1, 0, 0), (16, 0, 0))


def test_tied_winners_of_a_blocked_round_share_it_and_score_nothing():
    assert PLAIN.scores(after(PLAIN, table("3C/3D/9S"), "pass pass pass")) == (1, 1, 0)
    assert round_scores([3, 3, 9]) == (0, 0, 0)


def test_partners_need_four_players():
    with pytest.raises(CardprintError, match="4 players, not 3"):
        dealt(GAME, 3, partners=True)
    with pytest.raises(CardprintError, match="4 players, not 3"):
        PARTNERS.start(dealt(GAME, 3))


def test_a_partner_who_goes_out_on_an_eight_names_a_suit_and_is_then_skipped():
    position = after(PARTNERS, table("8H/2S 2H 9S/3S 4S/6S 7S"), "8H>S")
    assert legal(PARTNERS, position) == "2S 9S"
    position = after(PARTNERS, position, "2S 3S 6S")
    assert position.turn == 1
    end = after(PARTNERS, position, "9S 4S")
    assert PARTNERS.is_over(end) and PARTNERS.scores(end) == (1, 0, 1, 0)


def test_a_blocked_round_goes_to_the_team_with_the_lower_total():
    end = after(PARTNERS, table("2H/3C/KC/4C"), "2H pass pass pass")
    assert PARTNERS.is_over(end) and PARTNERS.scores(end) == (0, 1, 0, 1)


def test_one_draw_is_followed_by_a_play_if_any_fits_and_otherwise_a_pass():
    plain, scored = replace(PLAIN, one_draw=True), replace(SCORED, one_draw=True)
    assert legal(plain, after(plain, table("2C/KC", stock="3C 4H"), "draw")) == "pass"
    assert legal(plain, after(plain, table("2C/KC", stock="4H 3C"), "draw")) == "4H"
    assert legal(scored, after(scored, table("2H/KC", stock="3C 4H"), "draw")) == "2H"
    for moves, rule in (("pass", "pass_with_stock"), ("draw", "one_draw")):
        with pytest.raises(IllegalMoveError) as refusal:
            plain.apply(replace(table("2C/KC", stock="3C"), drawn=moves == "draw"), plain.read_move(moves))
        assert refusal.value.rule == rule


def test_a_pass_counts_towards_a_block_only_once_the_draw_pile_is_empty():
    rules = replace(PLAIN, one_draw=True)
    position = after(rules, table("2C/KC", stock="3C 4C 6C"), "draw pass " * 3)
    assert not rules.is_over(position)
    assert rules.is_blocked(after(rules, position, "pass"))


@pytest.mark.parametrize(
    ("hands", "stock", "moves", "turn", "sizes"),
    [
        ("2H 3C/2C/4C", "6C 7C 9C", "2H", 2, [1, 3, 1]),
        ("2H 3C/2C/4C", "6C", "2H", 2, [1, 2, 1]),
        ("2H 3C/2C", "", "2H", 0, [1, 1]),
        ("2H 3C/4C/2C 9C", "6C 7C 9D TD", "2H 2C", 1, [3, 3, 1]),  # a second two is two cards, not four
        ("QH 3C/QC/4C", "6C", "QH", 2, [1, 1, 1]),
        ("QH 3C/QC", "6C", "QH", 0, [1, 1]),
        ("AH 3C/4C/6C/7H 9C", "", "AH 7H", 2, [1, 1, 1, 1]),
        ("AH 3C/4C/6C/AC 9C", "", "AH AC", 0, [1, 1, 1, 1]),
        ("AH 3C/4C/6C/2H 9C", "TC JC", "AH 2H", 1, [1, 1, 3, 1]),
        ("AH 3C/4C", "", "AH", 1, [1, 1]),
    ],
)
def test_special_cards(hands, stock, moves, turn, sizes):
    position = after(SPECIAL, table(hands, stock=stock), moves)
    assert (position.turn, list(map(len, position.hands))) == (turn, sizes)


def test_a_special_card_must_match_and_does_nothing_first_or_last():
    assert legal(SPECIAL, table("2C QC AC/KC", stock="3C")) == "draw"
    assert after(SPECIAL, table("2H/KC", stock="3C 4C"), "2H").hands[1] == read_cards("KC")
    records = [dealt(GAME, 3, number) for number in range(80)]
    assert {*Effect} <= {record.stock[0].rank for record in records}
    assert all(SPECIAL.start(record) == PLAIN.start(record) for record in records)


def test_a_partner_who_goes_out_on_a_two_still_hits_the_next_player_with_cards():
    rules = replace(SPECIAL, partners=True)
    position = after(rules, table("2H//3C/4C", stock="6C 7C"), "2H")
    assert (position.turn, position.hands[2]) == (3, read_cards("3C 6C 7C"))


def test_the_first_to_reach_the_target_wins_the_match():
    assert SCORED_GAME.winners({"target": 100}, [99, 40]) == ()
    assert SCORED_GAME.winners({"target": 100}, [99, 100]) == (1,)
    assert len(match(GAME, GAME.house_rules({}), 4, 1)) == 1
    assert len(match(SCORED_GAME, SCORED_GAME.house_rules({"target": 200}), 3, 1)) > 1


def test_a_view_hides_the_other_hands_and_the_draw_pile():
    assert PLAIN.view(table("2H/3C", stock="8D"), 0) == PLAIN.view(table("2H/8D", stock="3C"), 0)
