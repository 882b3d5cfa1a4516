"""Each rule and ruling of Hearts, and its house rules."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from cardprint.core.cards import PACK, read_cards, write_cards
from cardprint.core.errors import CardprintError, FalseClaimError, IllegalMoveError, MalformedMoveError
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.hearts.scorecard import hand_scores, points
from tests.table_questions import match

HEARTS = game_named("hearts")
USUAL = HEARTS.house_rules({})
RULES = HEARTS.engine(USUAL)
MOON = "QS AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


def engine(**chosen):
    return HEARTS.engine(HEARTS.house_rules({key.replace("_", "-"): value for key, value in chosen.items()}))


def dealt(players=4, number=1):
    return HEARTS.cards(0, number, USUAL, players)


def after(record, moves="", rules=RULES):
    return replay(rules, rules.start(record), moves.split()).end


def ending(*hands, broken=False):
    hands = tuple(map(read_cards, hands))
    return Record(game="hearts", rules=USUAL, hands=hands, leader=0, hearts_broken=broken)


def with_second_hand(text):
    """A whole deal in which the first seat has all the clubs."""
    second = read_cards(text)
    rest = tuple(card for card in PACK if card not in second)
    return Record(game="hearts", rules=USUAL, hands=(rest[:13], second, rest[13:26], rest[26:]))


def legal(position, rules=RULES):
    return write_cards(rules.legal_moves(position))


def broken_rule(position, move, rules=RULES):
    with pytest.raises(IllegalMoveError) as refusal:
        rules.apply(position, rules.read_move(move))
    return refusal.value.rule


@pytest.mark.parametrize(("players", "size", "left_out"), [(3, 17, "2D"), (4, 13, ""), (5, 10, "2C 2D")])
def test_the_hands_are_equal_with_twos_left_out(players, size, left_out):
    hands = dealt(players).hands
    assert [len(hand) for hand in hands] == [size] * players
    assert set(PACK).difference(*hands) == set(read_cards(left_out))


@pytest.mark.parametrize("players", [2, 6])
def test_other_numbers_of_players_are_told_the_range(players):
    with pytest.raises(CardprintError, match="3 to 5 players"):
        HEARTS.seats(players, HEARTS.house_rules({}))


def test_hands_that_are_not_a_deal_are_refused():
    hands = dealt().hands
    for wrong in (hands[:2], hands[:3], (hands[1], *hands[1:]), tuple(hand[1:] for hand in hands)):
        with pytest.raises(CardprintError):
            RULES.start(replace(dealt(), hands=wrong))


@pytest.mark.parametrize(("players", "card"), [(3, "2C"), (4, "2C"), (5, "3C")])
def test_the_lowest_club_opens(players, card):
    position = after(dealt(players))
    assert legal(position) == card
    other = next(held for held in position.hands[position.to_play] if str(held) != card)
    assert broken_rule(position, str(other)) == "opening-lead"


def test_a_record_cannot_give_the_first_lead_to_another_seat():
    with pytest.raises(CardprintError, match="must hold 2C"):
        RULES.start(replace(dealt(), leader=(after(dealt()).to_play + 1) % 4))


def test_play_goes_clockwise_and_follows_suit():
    position = after(ending("5C 6C 7C", "9C KD 3C", "2S 3S 4S"), "5C")
    assert legal(position) == "9C 3C"
    assert broken_rule(position, "KD") == "follow-suit"
    assert broken_rule(position, "2S") == "not-held"


def test_no_points_are_played_to_the_first_trick():
    position = after(with_second_hand("AS QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"), "2C")
    assert legal(position) == "AS"
    assert broken_rule(position, "QS") == broken_rule(position, "2H") == "first-trick"


def test_a_hand_of_only_penalty_cards_plays_any_of_them_to_the_first_trick():
    hand = "QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"
    assert legal(after(with_second_hand(hand), "2C")) == hand
    assert after(with_second_hand(hand), "2C 2H").hearts_broken


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    position = after(ending("KD 3C", "AH 4C", "AD 5C", "AS 6C"), "KD AH AD AS")
    assert (position.to_play, position.taken) == (2, (0, 0, 1, 0))
    assert after(ending("3D 3C", "AH 4C", "AS 5C"), "3D AH AS").to_play == 0


def test_play_goes_on_until_all_cards_are_played():
    record = ending("AS 3C", "QS 4C", "2H 5C")
    assert not RULES.is_over(after(record, "AS QS 2H"))
    assert broken_rule(after(record, "AS QS 2H 3C 4C 5C"), "3C") == "game-over"


def test_a_heart_is_not_led_until_one_has_been_played():
    record = ending("AC 2H 3D", "3H 4H 4D", "3C 5H 5D")
    assert broken_rule(after(record), "2H") == "hearts-unbroken"
    assert legal(after(record, "AC 4D 3C")) == "3D"
    assert legal(after(record, "AC 3H 3C")) == "2H 3D"


@pytest.mark.parametrize(("breaks", "leads"), [(True, "2H 3D"), (False, "3D")])
def test_the_queen_breaks_hearts_unless_the_house_says_not(breaks, leads):
    position = after(ending("AC 2H 3D", "QS 4H 4D", "3C 5H 5D"), "AC QS 3C", engine(queen_breaks=breaks))
    assert legal(position) == leads


def test_a_leader_with_only_hearts_may_lead_one():
    assert legal(after(ending("2H 3H", "3C 4C", "5C 6C"))) == "2H 3H"


@pytest.mark.parametrize("breaks", [True, False])
def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen(breaks):
    rules = engine(queen_breaks=breaks)
    assert legal(after(ending("2H QS", "3C 4C", "5C 6C"), rules=rules), rules) == "QS"


def test_the_queen_may_be_led_and_need_not_be_discarded():
    assert legal(after(ending("QS 3D", "3C 4C", "5C 6C"))) == "QS 3D"
    assert legal(after(ending("3C 4C", "QS 3D", "5C 6C"), "3C")) == "QS 3D"


def test_a_heart_scores_one_and_the_queen_thirteen():
    assert [points(read_cards(cards)) for cards in ("2H AH", "QS", "KS AS QD JD")] == [2, 13, 0]
    assert hand_scores((25, 1, 0), moon_subtracts=True) == (25, 1, 0)


@pytest.mark.parametrize(("moon", "scores"), [("add", (0, 26, 26, 26)), ("subtract", (-26, 0, 0, 0))])
def test_taking_every_point_shoots_the_moon(moon, scores):
    record = replace(with_second_hand(write_cards(PACK[13:26])), rules=HEARTS.house_rules({"moon": moon}))
    played = replace(record, moves=tuple(HEARTS.play(record, 0)))
    assert engine(moon=moon).scores(HEARTS.line(played).end) == scores


@pytest.mark.parametrize(
    ("moon", "won", "scores"),
    [
        ("add", ("QS JD", "2H", ""), (3, 1, 0)),
        ("add", (f"{MOON} JD", "", ""), (-10, 26, 26)),
        ("add", (MOON, "JD", ""), (0, 16, 26)),
        ("subtract", (f"{MOON} JD", "", ""), (-36, 0, 0)),
        ("subtract", (MOON, "JD", ""), (-26, -10, 0)),
    ],
)
def test_the_jack_takes_off_ten_moon_or_no_moon(moon, won, scores):
    assert engine(moon=moon, jack_of_diamonds=True).scores_for(list(map(read_cards, won))) == scores


def test_the_jack_may_go_on_the_first_trick_and_does_not_break_hearts():
    record = with_second_hand("JD QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH")
    assert not after(record, "2C JD", engine(jack_of_diamonds=True)).hearts_broken


@pytest.mark.parametrize(("moon", "accepted"), [("add", "+"), ("subtract", "-"), ("choose", "+-")])
def test_a_records_scores_show_the_shooters_choice(moon, accepted):
    record = replace(with_second_hand(write_cards(PACK[13:26])), rules=HEARTS.house_rules({"moon": moon}))
    played = replace(record, moves=tuple(HEARTS.play(record, 0)))
    for way, scores in {"+": (0, 26, 26, 26), "-": (-26, 0, 0, 0), "both": (-26, 26, 26, 26)}.items():
        with nullcontext() if way in accepted else pytest.raises(FalseClaimError):
            assert HEARTS.check_claims(replace(played, scores=scores))


def test_the_lowest_total_wins_once_someone_reaches_the_target():
    assert HEARTS.winners(USUAL, (99, 20, 30, 33)) == ()
    assert HEARTS.winners(USUAL, (100, 20, 30, 30)) == (1,)
    assert HEARTS.winners(HEARTS.house_rules({"target": 50}), (50, 20, 8)) == (2,)


def test_a_tie_for_the_lowest_total_means_another_hand():
    assert HEARTS.winners(USUAL, (100, 20, 20, 42)) == ()


def test_a_match_ends_with_a_winner():
    assert len(match(HEARTS, HEARTS.house_rules({"target": 27}), 5, 1)) > 1


def test_no_cards_are_passed_unless_the_house_says_so():
    position = after(dealt())
    assert broken_rule(position, "pass " + write_cards(position.hands[position.to_play][:3])) == "passing"


@pytest.mark.parametrize(("players", "cycle"), [(3, [1, 2, 0]), (4, [1, 3, 2, 0]), (5, [1, 4, 0])])
def test_passing_goes_left_right_across_and_then_rests(players, cycle):
    rules = engine(passing=True)
    for round_, places in enumerate(cycle * 2):
        record = replace(dealt(players), round=round_)
        passes = ["pass " + write_cards(hand[:3]) for hand in record.hands if places]
        position = replay(rules, rules.start(record), passes).end
        for seat, hand in enumerate(position.hands):
            assert set(hand) == {*record.hands[seat][3:], *record.hands[seat - places][:3]}
        assert legal(position, rules) in ("2C", "3C")


def test_cards_are_passed_before_play_and_before_any_arrive():
    rules, record = engine(passing=True), dealt()
    position = rules.start(record)
    assert broken_rule(position, str(record.hands[0][0]), rules) == "passing"
    assert broken_rule(position, "pass " + write_cards(record.hands[1][:3]), rules) == "not-held"
    assert rules.view(rules.apply(position, rules.legal_moves(position)[0]), 1).hand == record.hands[1]


@pytest.mark.parametrize("text", ["", "1H", "QS KS", "pass", "pass 2C 3C", "pass 2C 2C 3C", "pass 2C 3C XX"])
def test_unreadable_moves_are_refused(text):
    with pytest.raises(MalformedMoveError):
        RULES.read_move(text)
