"""Every fact in advice and in the example, against positions that the rules have replayed."""

import random
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from cardprint.core.cards import ACE, KING, PACK, read_cards
from cardprint.core.errors import IllegalMoveError
from cardprint.core.records import Record
from cardprint.games.peanuts.example_round import scenes, story
from cardprint.games.peanuts.rules import Act, Move, Position
from cardprint.games.peanuts.techniques import TECHNIQUES, best_advice, tips
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.tableau import Column, fits_on
from tests.engines import all_cards
from tests.peanuts.test_player import GAME, played
from tests.peanuts.test_rules import RULES, after, pile, player
from tests.release import stored

HOUSE = GAME.house_rules({})


@cache
def rounds():
    """The model players' rounds, and those that a release stored."""
    records = [played(number, players) for number, players in enumerate((2, 2, 3, 4, 6))]
    for then in stored("records.jsonl"):
        if then.get("game") == "peanuts":
            hands = tuple(map(read_cards, then["hands"]))
            records.append(Record(game="peanuts", rules=HOUSE, hands=hands, moves=tuple(then["moves"])))
    return [GAME.line(record) for record in records]


@cache
def starts():
    return [RULES.start(GAME.cards(0, number, HOUSE, 2)) for number in range(150)]


def turns():
    """Each position in which one of the first seats plays a card."""
    for line in rounds():
        yield from (
            (at, move.seat)
            for at, move in zip(line.positions, line.moves, strict=False)
            if move.card and move.seat < 5
        )


def play(position, seat, *what):
    return RULES.apply(position, Move(position.clock + 1, seat, *what))


def landings(position, seat, card):
    """By the rules: each place that takes the card, and the card that it would lie on."""
    places = [(Act.COLUMN, place) for place in range(5)]
    places += [(Act.MIDDLE, place) for place in (None, *range(len(position.middle)))]
    found = set()
    for act, place in places:
        try:
            found.add((act, lies_on(play(position, seat, act, card, place), seat, card)))
        except IllegalMoveError:
            continue
    return found


def lies_on(position, seat, card):
    piles = [[one.card for one in pile] for pile in position.middle if pile[-1][:2] == (card, seat)]
    columns = (column.shown for column in position.players[seat].columns)
    (cards,) = piles or [shown for shown in columns if card in shown]
    return cards[cards.index(card) - 1] if cards[0] != card else None


def face_down(position, seat):
    return sum(len(column.hidden) for column in position.players[seat].columns)


def check_moves(position, seat, advice):
    block, facts, own = advice.words.name.removeprefix("advice."), advice.words.facts, position.players[seat]
    card, onto, end = facts["card"], facts["onto"], position
    for step, told in zip(advice.steps, [*(words.facts for words in facts["first"]), facts], strict=True):
        assert told["card"] in own.free_cards
        end = play(end, seat, step.act, step.card, step.place)
        assert lies_on(end, seat, told["card"]) == told["onto"]
        assert (step.act is Act.MIDDLE) == told.get("to_middle", block.endswith("middle"))
    if block.startswith(("peanut", "room")):
        assert card == own.peanut and (onto is None) == (block.endswith("space") or card.rank == ACE)
    if block.startswith("room"):
        assert not landings(position, seat, card)
    if block == "room_on_card":
        is_covered = any(onto in column.shown[:-1] for column in own.columns)
        assert onto == own.waste_top if facts["from_waste"] else is_covered
    if block == "room_in_middle":
        assert advice.steps[0].card == onto
    if block == "dig_for_middle":
        assert any(card in column.shown[:-1] for column in own.columns)
    if block == "turn_up":
        (column,) = (column for column in own.columns if card in column.shown)
        assert (len(column.hidden), column.shown) == (facts["hidden"], (card, *facts["carried"]))
    assert (
        face_down(position, seat) - face_down(end, seat) == facts.get("turns_up", block == "turn_up")
        or facts["first"]
    )
    if facts.get("instead"):
        assert (Act.COLUMN, facts["instead"]) in landings(position, seat, card)
    if facts.get("rival"):
        assert facts["rival"] == own.waste_top and (Act.COLUMN, onto) in landings(
            position, seat, own.waste_top
        )
    if facts.get("keeps_space"):
        assert Column() in end.players[seat].columns
    return block


def test_all_advice_can_be_played_and_is_as_it_says():
    blocks = {
        check_moves(position, seat, advice)
        for position, seat in turns()
        for technique in TECHNIQUES
        for advice in technique.advice(RULES.view(position, seat))
    }
    assert len(blocks) == 9


def test_a_seats_tips_can_be_followed_and_are_about_its_own_layout():
    watched, sheets = set(), set()
    for start in starts():
        own, position, given = start.players[0], start, tips(RULES.view(start, 0))
        sheets.add(repr([advice.words for advice in given]))
        if not given[0].steps:
            assert not any(landings(start, 0, card) for card in own.free_cards)
        for advice in given:
            facts, card = advice.words.facts, advice.words.facts["card"]
            if advice.steps:
                check_moves(start, 0, advice)
                for step in advice.steps:
                    # Another Ace may have started a pile since the picture.
                    place = len(position.middle) - 1 if step.act is Act.MIDDLE and step.onto else step.place
                    position = play(position, 0, step.act, step.card, place)
                continue
            watched.add(advice.words.name)
            assert card in position.players[0].free_cards
            if "hosts" in facts:
                assert list(facts["hosts"]) == [host for host in PACK if fits_on(card, host)]
                assert not landings(start, 0, card)
            if "below" in facts:
                assert (Act.MIDDLE, facts["below"]) in landings(
                    start._replace(middle=(pile(str(facts["below"]), 1),)), 0, card
                )
            if facts["landing"]:
                assert facts["landing"] in position.players[0].free_cards
                assert all(fits_on(host, facts["landing"]) for host in facts["hosts"])
            assert (card == own.peanut) == (advice.words.name == "advice.peanut_waits")
            if advice.words.name == "advice.column_to_empty":
                assert Column((), (card,)) in own.columns
    assert len(watched) == 3 and len(sheets) > 140


def with_unseen_cards_swapped(position, seat, chance):
    own = position.players[seat]
    unseen = [*own.peanuts, *own.hand, *(card for column in own.columns for card in column.hidden)]
    unseen = [card for card in unseen if card not in own.free_cards]
    swaps = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    columns = tuple(Column(swapped(column.hidden), column.shown) for column in own.columns)
    players = [player() for _ in position.players]
    players[seat] = own._replace(columns=columns, peanuts=swapped(own.peanuts), hand=swapped(own.hand))
    return position._replace(players=tuple(players))


def test_tips_and_remarks_stay_the_same_when_unseen_cards_are_swapped():
    chance = random.Random(1)
    for start in starts():
        assert tips(RULES.view(with_unseen_cards_swapped(start, 0, chance), 0)) == tips(RULES.view(start, 0))
    for line in rounds():
        told = story(line, RULES)
        for scene in list(scenes(line, told))[1:-1]:
            other = with_unseen_cards_swapped(scene.position, told.seat, chance)
            assert best_advice(RULES.view(other, told.seat)).words == scene.words.facts["remark"]


def test_an_example_has_six_to_eight_pictures_and_remarks_on_the_moves_that_were_made():
    for line in rounds():
        told = story(line, RULES)
        pictures = list(scenes(line, told))
        assert 6 <= len(pictures) <= 8
        for scene in pictures:
            made = [
                (words.facts["card"], words.facts["to_middle"]) for words in scene.after[: len(scene.steps)]
            ]
            assert made == [(step.card, step.act is Act.MIDDLE) for step in scene.steps]
        assert all(scene.steps for scene in pictures[1:-1])


def followed(columns, facts):
    """The face-up cards of each column, after a reader has done what a step says."""
    card, onto = facts["card"], facts["onto"]
    columns, stack = [list(column) for column in columns], [card]
    target = (
        None if facts["to_middle"] else next(one for one in columns if one[-1:] == ([onto] if onto else []))
    )
    if facts["source"] == "column":
        source = next(column for column in columns if card in column)
        stack = source[source.index(card) :]
        source[source.index(card) :] = [facts["turned"]] if facts["turned"] else []
    if target is not None:
        target += stack
    return columns


def test_the_listed_moves_lead_from_each_picture_to_the_next():
    for line in rounds():
        told = story(line, RULES)
        for scene, following in pairwise(scenes(line, told)):
            own, then = scene.position.players[told.seat], following.position.players[told.seat]
            columns, left = [list(column.shown) for column in own.columns], list(own.peanuts)
            for facts in (words.facts for words in scene.after if words.name == "story.step"):
                columns = followed(columns, facts)
                assert facts["source"] != "peanuts" or facts["card"] == left.pop()
                assert (facts["source"] == "waste") == (facts["card"] in own.hand) or facts[
                    "source"
                ] == "column"
                assert facts["finishes"] == (facts["to_middle"] and facts["card"].rank == KING)
            assert sorted(columns) == sorted(list(column.shown) for column in then.columns)
            assert tuple(left) == then.peanuts


def test_the_last_picture_agrees_with_the_score():
    for line in rounds():
        told, last = story(line, RULES), line.moves[-1]
        facts = list(scenes(line, told))[-1].words.facts
        assert facts["scored"] - 2 * facts["left"] == RULES.scores(line.end)[told.seat]
        assert facts["caller"] == (seat_name(last.seat) if last.act is Act.CALL else None)
        assert facts["own_call"] == (facts["caller"] == seat_name(told.seat))


def told_of(start, *moves):
    positions = tuple(after(start, *moves[:count]) for count in range(len(moves) + 1))
    line = replace(rounds()[0], positions=positions, moves=tuple(map(RULES.read_move, moves)))
    return list(scenes(line, story(line, RULES)._replace(seat=0)))


@pytest.mark.parametrize(("move", "is_remarked"), [("5C>C1", True), ("5S>C1", False)])
def test_a_move_that_takes_the_peanuts_place_gets_no_remark(move, is_remarked):
    start = Position((player("6H, 2D/5S, KH, KD, KC", "5C"),))
    first, _ = told_of(start, f"1.00 P1 {move}")
    assert bool(first.words.facts["remark"]) == bool(first.steps) == is_remarked


def test_a_lost_race_names_its_winner():
    start = Position((player(peanuts="2H"), player(peanuts="9D 9H 2H")), (pile("AH"),))
    (lost,) = told_of(start, "1.00 P2 2H>M1", "1.50 P1 2H!M1")[0].after
    assert lost.facts == {"card": read_cards("2H")[0], "winner": seat_name(1)}


@pytest.mark.parametrize("technique", TECHNIQUES[:-1], ids=lambda technique: technique.name)
def test_a_techniques_picture_shows_the_best_move_there(technique):
    position = technique.example.position(RULES)
    advice = best_advice(RULES.view(position, 0))
    assert advice.technique is technique
    check_moves(position, 0, advice)
    assert all_cards(position) == sorted(PACK * 2)
