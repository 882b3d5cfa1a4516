"""The techniques, and every fact in their words, against replayed positions."""

from dataclasses import replace
from functools import cache
from statistics import mean

import pytest

from benchmarks.table_techniques import gains
from cardprint.core.cards import PACK, Suit, read_cards
from cardprint.core.chance import Stream
from cardprint.games.eights.diagram import staged
from cardprint.games.eights.example_round import first_examples, moments_of, turns_of
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.games.eights.player import best_plays, preferences, tips
from cardprint.games.eights.rules import Action, Play
from cardprint.games.eights.scorecard import card_points
from cardprint.kinds.table.pictures import seat_name
from tests.engines import legal_moves

GAME, SCORED = CrazyEights(), ScoredCrazyEights()
TABLES = [
    *((GAME, players, False) for players in GAME.players),
    (GAME, 4, True),
    *((SCORED, players, False) for players in SCORED.players),
]


def house_rules(game, partners=False):
    return game.house_rules({"partners": True} if partners else {})


@cache
def rounds():
    """At every table: rounds by the model players, and by players who pick any legal move."""
    found = []
    for game, players, partners in TABLES:
        rules = game.engine(house_rules(game, partners))
        for number in range(2):
            record, chance = (
                game.cards(0, number, house_rules(game, partners), players),
                Stream("any", number),
            )
            position, careless = rules.start(record), []
            while legal := legal_moves(rules, position):
                careless.append(chance.pick(legal))
                position = rules.apply(position, careless[-1])
            for moves in (game.play(record, number), map(str, careless)):
                found.append((game, rules, turns_of(rules, game.line(replace(record, moves=tuple(moves))))))
    return found


def ordinary(cards, suit):
    return {card for card in cards if card.suit == suit and card.rank != 8}


def ranked(cards, rank):
    return {card for card in cards if card.rank == rank}


def hidden_from(position, seat):
    others = (hand for other, hand in enumerate(position.hands) if other != seat)
    return [*position.stock, *(card for hand in others for card in hand)]


def check_comparison(name, facts, position, seat):
    """The claims about two cards, which advice shares with remarks."""
    card, instead, hand = facts["card"], facts["instead"], set(position.hands[seat])
    assert {card, instead} <= hand
    if name == "hard-to-match":
        assert set(facts["held"]) == ranked(hand - {card}, card.rank)
        assert set(facts["gone"]) == ranked(position.discards, card.rank)
        assert set(facts["unseen"]) == ranked(hidden_from(position, seat), card.rank)
        assert set(facts["others"]) == ranked(hidden_from(position, seat), instead.rank)
        assert len(facts["unseen"]) < len(facts["others"]) and 8 not in (card.rank, instead.rank)
    if name == "high-cards":
        assert facts["points"] == min(card.rank, 10) > min(instead.rank, 10) == facts["fewer"]


def check_remark(name, facts, rules, position, play):
    seat, after = position.turn, rules.apply(position, play)
    left = after.hands[seat]
    other = Play(facts["instead"], facts["other"] if facts["instead"].rank == 8 else None)
    assert (facts["card"], facts["suit"]) == (after.top, after.suit)
    assert other != play and rules.apply(position, other).suit == facts["other"]
    check_comparison(name, facts, position, seat)
    if name == "save-eights":
        assert play.card.rank != 8 and set(facts["eights"]) == ranked(left, 8) != set()
        assert facts["only_eights"] == (ranked(left, 8) == set(left))
        assert facts["missing"] == [suit for suit in Suit if not ordinary(left, suit)]
    if name == "long-suit":
        assert set(facts["kept"]) == ordinary(left, after.suit) and set(facts["eights"]) == ranked(left, 8)
        assert set(facts["fewer"]) == ordinary(rules.apply(position, other).hands[seat], other.suit)
        assert len(facts["kept"]) > len(facts["fewer"]) and (play.named is None) == (play.card != other.card)
        if play.named is not None:
            assert all(len(ordinary(left, suit)) < len(facts["kept"]) for suit in set(Suit) - {play.named})
    if name == "stop-the-last-card":
        assert facts["rival"] == seat_name(after.turn) and len(after.hands[after.turn]) == 1
    if name == "missing-suit":
        assert facts["rival"] == seat_name(after.turn) and other.suit != play.suit
        assert not any({seat, after.turn} <= set(side) for side in rules.sides(position))
        assert all(card.suit != after.suit for card in after.hands[after.turn])


def test_every_remark_is_true_of_the_replayed_position():
    checked = set()
    for _, rules, turns in rounds():
        for turn in turns:
            for preference in turn.preferences:
                check_remark(
                    preference.technique.name, preference.remark.facts, rules, turn.choosing, turn.play
                )
                checked.add(preference.technique.name)
    assert checked == {technique.name for game in (GAME, SCORED) for technique in game.techniques}


def test_a_rival_said_to_lack_a_suit_was_stuck_on_it_and_has_not_drawn_since():
    said = [
        (turns[: turn.number], turn)
        for _, _, turns in rounds()
        for turn in turns
        if any(preference.technique.name == "missing-suit" for preference in turn.preferences)
    ]
    assert said
    for earlier, turn in said:
        theirs = [old for old in earlier if old.seat == turn.after.turn]
        stuck = [old for old in theirs if old.before.suit == turn.after.suit and not old.could_play][-1]
        assert not any(old.drawn for old in theirs if old.number > stuck.number)


def test_no_remark_recommends_a_blunder():
    for _, rules, turns in rounds():
        for number, preference in moments_of(turns).items():
            turn = turns[number - 1]
            fits, left = rules.view(turn.choosing, turn.seat).fits, turn.after.hands[turn.seat]
            stops = preference.technique.name == "stop-the-last-card"
            if turn.play.named is not None:
                assert ranked(fits, 8) == set(fits)
                assert ordinary(left, turn.play.named) or ranked(left, 8) == set(left)
            if rules.scored and not stops and min(map(len, turn.choosing.hands)) == 1:
                assert card_points(turn.play.card) == max(map(card_points, fits))


def test_a_rule_is_mentioned_once_at_a_turn_that_shows_it():
    mentioned = set()
    for _, _, turns in rounds():
        firsts = first_examples(turns)
        assert len(set(firsts.values())) == len(firsts)
        for number, rule in firsts.items():
            turn = turns[number - 1]
            assert {
                "names_suit": turn.after.suit != turn.after.top.suit,
                "draws_on": len(turn.drawn) > 1 and turn.after.top == turn.drawn[-1] and not turn.could_play,
                "draws_by_choice": turn.drawn and turn.could_play,
            }[rule]
            mentioned.add(rule)
    assert len(mentioned) == 3


def check_advice(name, facts, rules, start, seat):
    hand = start.hands[seat]
    if name == "save-eights":
        assert set(facts["eights"]) == ranked(hand, 8) != set()
        assert facts["missing"] == [suit for suit in Suit if not ordinary(hand, suit)]
    elif name == "long-suit":
        most = max(len(ordinary(hand, suit)) for suit in Suit)
        assert facts["suits"] == [suit for suit in Suit if len(ordinary(hand, suit)) == most]
        assert set(facts["cards"]) == {card for suit in facts["suits"] for card in ordinary(hand, suit)}
        if top := facts["top"]:
            assert top in hidden_from(start, seat) and top.rank != 8
            later = replace(start, discards=(*start.discards, top), suit=top.suit, turn=seat)
            assert {Play(facts["card"]), Play(facts["instead"])} <= set(legal_moves(rules, later))
            assert facts["card"].suit in facts["suits"] and facts["instead"].suit not in facts["suits"]
    elif name == "missing-suit":
        assert facts["rival"] == seat_name((seat + 1) % len(start.hands))
        assert set(facts["cards"]) == ordinary(hand, facts["suit"]) != set()
    elif name == "stop-the-last-card":
        assert facts["rival"] == seat_name((seat + 1) % len(start.hands))
    else:
        check_comparison(name, facts, start, seat)
        assert facts["card"].suit == facts["instead"].suit


def test_all_advice_is_true_of_its_hand_and_differs_from_the_others():
    for game, rules, turns in rounds()[::2]:
        start, told = turns[0].before, []
        for seat in range(len(start.hands)):
            view = rules.view(start, seat)
            for technique in game.techniques:
                if advice := technique.advice(view):
                    check_advice(technique.name, advice.facts, rules, start, seat)
            own = tips(view, game.techniques, leads=seat == start.turn)
            assert own and not any(tip in told for tip in own)
            told += own


def with_unseen_cards_swapped(position, seat, chance):
    cards = iter(chance.shuffled(hidden_from(position, seat)))
    hands = tuple(
        hand if other == seat else tuple(next(cards) for _ in hand)
        for other, hand in enumerate(position.hands)
    )
    return replace(position, hands=hands, stock=tuple(cards))


def test_unseen_cards_change_no_advice_no_move_and_no_remark():
    chance = Stream("swaps")
    for game, rules, turns in rounds()[::6]:
        start = turns[0].before
        for seat in range(len(start.hands)):
            views = [
                rules.view(each, seat) for each in (start, with_unseen_cards_swapped(start, seat, chance))
            ]
            first, second = (tips(view, game.techniques, leads=seat == start.turn) for view in views)
            assert first == second
        for turn in turns:
            swapped = rules.view(with_unseen_cards_swapped(turn.choosing, turn.seat, chance), turn.seat)
            if turn.play:
                assert turn.play in best_plays(swapped, game.techniques)
            if turn.preferences:
                assert preferences(swapped, turn.play, game.techniques) == turn.preferences


@pytest.mark.parametrize(
    ("game", "hand", "move", "taught"),
    [
        (GAME, "8C 2H", "2H", ["save-eights"]),
        (GAME, "8C 2H 3H", "8C>H", []),
        (GAME, "KH 5C 2C", "5C", ["long-suit"]),
        (GAME, "KH 5C 2C", "KH", []),
        (GAME, "8C 2S 3S KD", "8C>S", ["long-suit"]),
        (GAME, "8C 2S KD", "8C>S", []),
        (GAME, "2H KH", "KH", []),
        (SCORED, "2H KH", "KH", ["high-cards"]),
        (SCORED, "9H KH", "KH", []),
        (SCORED, "2H KH 2S", "2H", ["hard-to-match"]),
        (SCORED, "2H KH 2S", "KH", []),
        (SCORED, "KH 2S", "KH", []),
    ],
)
def test_a_move_is_given_a_reason_only_if_it_is_the_techniques_own(game, hand, move, taught):
    rules = game.engine(house_rules(game))
    view = rules.view(staged((hand, "3D 4D"), "5H"), 0)
    assert [
        each.technique.name for each in preferences(view, rules.read_move(move), game.techniques)
    ] == taught


@pytest.mark.parametrize(
    ("theirs", "queens", "best"), [("3D 4D", "plain", "5C"), ("3D", "plain", "QH"), ("3D", "skip", "QC")]
)
def test_a_last_card_outweighs_the_long_suit(theirs, queens, best):
    hand, top = ("2C 5C 9C QH", "5H") if queens == "plain" else ("QC 2H 3H 4H", "QH")
    position = staged((hand, theirs), top)
    position = replace(position, discards=(*read_cards("6H 7H 9H"), position.top))
    view = GAME.engine(GAME.house_rules({"queens": queens})).view(position, 0)
    assert list(map(str, best_plays(view, GAME.techniques))) == [best]


def test_a_draw_shows_a_void_only_where_it_is_forced():
    for game, lacks in (GAME, {Suit.CLUBS}), (SCORED, set()):
        rules = game.engine(house_rules(game))
        position = rules.apply(staged(("2H 3H", "5D 6D"), "KC"), Action.DRAW)
        assert rules.view(rules.apply(position, Play(PACK[0])), 1).next_lacks == lacks


@pytest.mark.parametrize("game", [GAME, SCORED])
def test_each_picture_shows_its_technique_deciding_a_legal_move(game):
    rules = game.engine(house_rules(game))
    for technique in game.techniques:
        shown = technique.illustration(house_rules(game), None)
        taught = preferences(rules.view(shown.position, 0), shown.move, game.techniques)
        assert [(preference.technique, preference.remark) for preference in taught] == [
            (technique, shown.caption)
        ]
        check_remark(technique.name, shown.caption.facts, rules, shown.position, shown.move)


@pytest.mark.parametrize(
    ("game", "players", "partners"), [(GAME, 3, False), (GAME, 4, True), (SCORED, 7, False)]
)
def test_an_example_has_five_or_six_moments(game, players, partners):
    record = game.select(None, house_rules(game, partners), players, range(1000, 2000))
    moments = moments_of(turns_of(game.engine(record.rules), game.line(record)))
    assert len(moments) in (5, 6)
    assert len({preference.technique for preference in moments.values()}) >= 3


def test_a_pupil_who_saves_eights_wins_more():
    assert mean(gains(GAME, house_rules(GAME), 2, 1, range(150))) > 0
