"""Remarks and advice: each fact is checked against the replayed position, in which every hand is known."""

from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest

from cardprint.core.cards import Suit, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.rules import replay
from cardprint.games.hearts.example_round import moments_of, rule_notes
from cardprint.games.hearts.masks import cards_of
from cardprint.games.hearts.player import Foresight, choose, first_thought
from cardprint.games.hearts.rules import opening_card, strength
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES as QUEEN
from cardprint.games.hearts.scorecard import points
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.techniques import TECHNIQUES, advice, proposals
from cardprint.kinds.technique import technique_panel
from cardprint.page.text import bare
from tests.claims import Scene
from tests.claims.hearts import example
from tests.hearts.test_player import chosen_round
from tests.hearts.test_sheets import HEARTS, SAY, USUAL
from tests.pdfs import cards_in

RULES = HEARTS.engine(USUAL)


def sight_of(position):
    return Sight(RULES.view(position, position.to_play))


def of(suit, cards):
    return {card for card in cards if card.suit == suit}


def beating(card, cards):
    return {other for other in of(card.suit, cards) if strength(other) > strength(card)}


def others(position, seat):
    return [card for holder, hand in enumerate(position.hands) if holder != seat for card in hand]


def dealt(number):
    return RULES.start(HEARTS.cards(0, number, USUAL, 3 + number % 3))


@cache
def positions():
    """Half the cards are played at random, so that odd positions turn up too."""
    met, stream = [], Stream("careless players")
    for position in map(dealt, range(24)):
        while legal := RULES.legal_moves(position):
            met.append(position)
            move = first_thought(sight_of(position)) if stream.below(2) else stream.pick(legal)
            position = RULES.apply(position, move)
    return met + [technique.illustration(USUAL, SAY).position for technique in TECHNIQUES]


def swapped(position, seat):
    """The others' cards, shuffled among them."""
    pack = iter(Stream("swap").shuffled(others(position, seat)))
    hands = (hand if n == seat else tuple(next(pack) for _ in hand) for n, hand in enumerate(position.hands))
    return replace(position, hands=tuple(hands))


def test_every_sentence_of_every_remark_is_true():
    checked = Counter()
    for position in positions():
        for _, card, why in proposals(sight_of(position)):
            checked[why.name] += 1
            if checked[why.name] <= 12:
                line = replay(RULES, position, [str(card)])
                while line.end.trick.cards:
                    line = replay(RULES, position, map(str, (*line.moves, RULES.legal_moves(line.end)[0])))
                scene = Scene(HEARTS.cards(0, 0, USUAL, 4), RULES, line, position.to_play)
                assert not list(example.faults(bare(SAY(why)), scene))
                assert card in cards_in(bare(SAY(why)))
    assert len(checked) >= 15


def check_tip(position, seat, block, facts):
    hand, out = position.hands[seat], others(position, seat)
    spades, hearts, opening = of(Suit.SPADES, hand), of(Suit.HEARTS, hand), opening_card(position.players)
    match block:
        case "duck":
            lowest, under, over = facts["lowest"], facts["under"], facts["over"]
            assert over in out and beating(lowest, hand) == hearts - {lowest} and under in hearts - {lowest}
            assert beating(under, [over]) and beating(under, hand) == beating(over, hand)
        case "first_trick":
            assert opening not in hand and {facts["card"], facts["kept"]} <= of(Suit.CLUBS, hand)
        case "way_out":
            assert beating(facts["card"], out) == of(facts["suit"], out) - {opening}
            assert facts["card"] in set(hand) - {opening}
        case "short_suit":
            assert set(facts["cards"]) == of(facts["suit"], hand) and facts["danger"] in hand
            assert facts["danger"].suit != facts["suit"] and facts["scores"] == bool(
                points([facts["danger"]])
            )
            assert opening in hand or facts["danger"].suit != opening.suit or beating(facts["danger"], hand)
            assert facts["opens"] == (facts["suit"] == opening.suit)
        case "hunter":
            assert set(facts["spades"]) == spades and QUEEN in out and not beating(QUEEN, hand)
        case "queen" | "catchers":
            assert (QUEEN in hand) == (block == "queen") and {*facts["tops"], *facts["guards"]} == spades
            assert set(facts["tops"]) - {QUEEN} == beating(QUEEN, hand)
        case "moon_stopper" | "shooter":
            assert facts["card"] in hearts and not beating(facts["card"], out)
        case _:
            pytest.fail(f"{block} is not checked")


def test_every_fact_in_a_tip_is_true_and_each_names_cards_of_the_hand():
    blocks = set()
    for position in map(dealt, range(15)):
        for seat, hand in enumerate(position.hands):
            for tip in filter(None, (each.advise(Sight(RULES.view(position, seat))) for each in TECHNIQUES)):
                check_tip(position, seat, tip.name.removeprefix("advice."), tip.facts)
                assert set(cards_in(bare(SAY(tip)))) & set(hand)
                blocks.add(tip.name)
    assert len(blocks) == 9


@pytest.mark.parametrize("passing", [False, True])
def test_advice_stays_the_same_when_unseen_cards_are_swapped_and_differs_between_hands(passing):
    said = []
    for position in map(dealt, range(3)):
        for seat in range(position.players):
            tips = advice(RULES.view(position, seat), passing=passing)
            assert tips == advice(RULES.view(swapped(position, seat), seat), passing=passing)
            said.append(tuple(bare(SAY(tip)) for tip in tips))
    assert len(set(said)) == len(said)


def test_play_stays_the_same_when_unseen_cards_are_swapped():
    for position in positions()[::97]:
        seat = position.to_play
        assert choose(RULES.view(position, seat)) == choose(RULES.view(swapped(position, seat), seat))


def test_imagined_hands_fit_the_play():
    for position in positions()[::11]:
        sight = sight_of(position)
        hands = list(map(cards_of, Foresight(sight, sight.legal[0]).deal()))
        assert list(map(len, hands)) == list(map(len, position.hands))
        assert set().union(*hands) == set().union(*position.hands)
        for trick in (*position.played, position.trick):
            for turn, card in enumerate(trick.cards):
                led = trick.cards[0].suit
                assert card.suit == led or not of(led, hands[(trick.leader + turn) % position.players])


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
@pytest.mark.parametrize("chosen", [{}, {"passing": True, "queen-breaks": False}])
def test_a_techniques_picture_shows_its_own_card(technique, chosen):
    rules = HEARTS.house_rules(chosen)
    shown = technique.illustration(rules, SAY)
    assert next(proposals(sight_of(shown.position))) == (technique, shown.move, shown.caption)
    assert technique_panel(technique, rules, SAY, "puzzle_hints.technique").blocks
    assert technique in HEARTS.techniques and technique in HEARTS.puzzle.techniques


def regret(position, card, deals):
    """What the card costs beside the best, when the engine plays on from hands that fit the play."""
    sight, seat = sight_of(position), position.to_play
    dealer = Foresight(sight, card)
    dealer.stream = Stream("yardstick")
    worlds = [replace(position, hands=tuple(map(cards_of, dealer.deal()))) for _ in range(deals)]

    def score(world, move):
        world = RULES.apply(world, move)
        while not RULES.is_over(world):
            world = RULES.apply(world, first_thought(sight_of(world)))
        return RULES.scores(world)[seat]

    costs = {move: mean(score(world, move) for world in worlds) for move in sight.legal}
    return costs[card] - min(costs.values())


def test_each_rule_that_beginners_miss_is_noted_once_with_its_card():
    noted = set()
    for number, start in enumerate(map(dealt, range(30))):
        rules, stream = (
            HEARTS.engine(HEARTS.house_rules({"queen-breaks": number % 2 == 0})),
            Stream("any", number),
        )
        position, moves = start, []
        while legal := rules.legal_moves(position):
            moves.append(stream.pick(legal))
            position = rules.apply(position, moves[-1])
        notes = rule_notes(replay(rules, start, map(str, moves)))
        names = [note.facts["note"].name for note in notes]
        assert len(set(names)) == len(names)
        for note, name in zip(notes, names, strict=True):
            assert note.facts["note"].facts["card"] in position.played[note.facts["number"] - 1].cards
            assert name in noted or SAY(note)
        noted.update(names)
    assert len(noted) == 6


def test_late_remarks_are_no_blunders_by_another_measure():
    line, taught = chosen_round()
    late = [remark for remark in taught if len(remark.sight.hand) <= 6]
    assert late
    for place, _, proposal in late:
        assert proposal.card == line.moves[place] and regret(line.positions[place], proposal.card, 8) < 2


def test_a_stored_blunder_gets_no_remark_and_is_not_repeated():
    moves = (
        "2C KC AC AS 3C AH 4C 9C 8D 7D 5D JD JS TS 8S 9S 3S 7S 6S 5S 2H 8H 4H QH 6C 5C 8C TH 9D 4D 6D 3D "
        "JC 3H TC 7C KD"
    )
    line = replay(RULES, RULES.start(HEARTS.dealt(read_code("H2KY-JC6C-JWPC"))), moves.split())
    before, blunder = line.positions[-2], read_card("KD")
    assert regret(before, blunder, 8) > 2
    assert blunder not in [remark.proposal.card for remark in moments_of(RULES, line)]
    assert choose(RULES.view(before, 0)) not in read_cards("KD AD")
