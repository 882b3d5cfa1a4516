"""Montana's hints are true, the compiled beginner obeys them, and they help a beginner written apart."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.cards import Card, Suit, read_card
from cardprint.games import game_for
from cardprint.games.montana.kernels.playout import LONGEST_GAME
from cardprint.games.montana.player import follow, win_rate
from cardprint.games.montana.techniques import TECHNIQUES
from cardprint.kinds.patience.hints import Advice, advice_of
from cardprint.search.chance import dice
from tests.claims import montana_hints, scenes

STORED = Path(__file__).with_name("hinted.jsonl")


@cache
def stored():
    """Graded deals, and wins from a search: with reshuffles, short rows and 2s that change rows."""
    return api.read_records(STORED)


def of_level(level):
    return next(record for record in stored() if record.level == level)


def coach(record):
    return game_for(record).coach(record)


def beginner_wins(dealt, advice, luck):
    """One game of the attentive beginner on a plain list, who gives up rather than disobey."""
    places, moved, top = list(dealt.places), set(), dealt.width

    def takes(place):
        if place % top == 0:
            return [card for at, card in enumerate(places) if card and card.rank == 2 and at % top]
        left = places[place - 1]
        return [Card(left.rank + 1, left.suit)] if left and left.rank < top else []

    def ends_run(place):
        run = places[place - place % top : place]
        return all(card and card == (rank, run[0].suit) for rank, card in enumerate(run, 2))

    def may_move(card, space):
        own = [item for item in advice if item.card == card and card not in moved]
        return all(item.after in (None, *moved) and item.to in (None, space // top + 1) for item in own)

    def space_worth(place):
        return 12 if place in frontiers else 6 * (place % top == 0 or bool(takes(place)))

    def appeal(card, space):
        origin = places.index(card)
        places[origin], places[space] = None, card
        worth = 16 * (space in frontiers) + space_worth(origin)
        if (space + 1) % top and card.rank < top:
            worth += {None: 6, (card.rank + 1, card.suit): 8}.get(places[space + 1], 0)
        if origin % top and takes(origin):
            worth += space_worth(places.index(*takes(origin))) // 2
        places[origin], places[space] = card, None
        return worth + 12 * luck.random()

    while True:
        rows = (range(start, start + top - 1) for start in range(0, len(places), top))
        frontiers = {next((place for place in row if not ends_run(place + 1)), None) for row in rows}
        spaces = [place for place, card in enumerate(places) if card is None]
        moves = [(card, space) for space in spaces for card in takes(space) if may_move(card, space)]
        if not moves:
            return frontiers == {None}
        card, space = max(moves, key=lambda move: appeal(*move))
        places[places.index(card)], places[space] = None, card
        moved.add(card)


def test_hints_are_true_and_say_all_of_their_advice():
    for record in stored():
        assert list(montana_hints.faults(record)) == []
        assert len({text for text, _ in scenes(record, "hints")}) == 3


def test_a_beginner_written_apart_gains_as_much_from_each_hint():
    own, luck, games = coach(of_level("medium")), random.Random("medium"), 60
    rates = []
    assert {type(item.to) for item in advice_of(own.hints)} == {int, str, type(None)}
    for count in range(4):
        advice = advice_of(own.hints[:count])
        rates.append(sum(beginner_wins(own.line.positions[0], advice, luck) for _ in range(games)) / games)
        assert own.game.adviser().wins(advice, 500, "test") == pytest.approx(rates[-1], abs=0.17)
    assert rates[0] < 0.5 and rates[1] < rates[3] and rates[3] > 0.85


def test_the_compiled_beginner_obeys_waits_and_stays_that_it_would_otherwise_break():
    own = coach(of_level("hard"))
    advice = [item for item in advice_of(own.hints) if not isinstance(item.to, int)]

    def broken(given):
        _, turns = follow(own.line.positions[0], given, 100, dice("test"))
        for item in advice:
            limit = turns[:, item.after.number] if item.after else LONGEST_GAME
            if (turns[:, item.card.number] < limit).any():
                yield item.to or "waits"

    assert set(broken(())) == {"waits", "stays"} and not set(broken(advice))


def test_a_beginner_sent_to_the_wrong_row_goes_there_and_loses():
    own = coach(of_level("medium"))
    one, other, *rest = [item for item in advice_of(own.hints) if isinstance(item.to, int)]
    stays = [item for item in advice_of(own.hints) if item.to == "stays"]
    swapped = [Advice(one.card, to=other.to), Advice(other.card, to=one.to)]
    wins = own.game.adviser().wins
    assert wins([*swapped, *rest, *stays], 100, "test") == 0 < wins([one, other, *rest, *stays], 100, "test")


def test_with_no_advice_the_follower_is_the_beginner_of_the_levels():
    record = of_level("medium")
    dealt, rules = replace(coach(record).line.positions[0], orders=()), game_for(record).engine(record.rules)
    in_order, _ = follow(dealt, (), 300, dice("test"))
    assert 0 < (in_order == 48).mean() == win_rate(rules, dealt, 300, dice("test"))


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_the_first_hint_can_be_about_any_technique(technique):
    first, *_ = coach(of_level("expert")).hints_on(technique)
    assert first.technique == technique.name and first.advice


def test_the_checker_notices_any_changed_card_and_advice_that_the_words_leave_out():
    for text, scene in scenes(of_level("hard"), "hints"):
        for item in scene.told.advice:
            named = read_card(item.get("after", item["card"]))
            if named.label in text:
                wrong = text.replace(named.label, Card(named.rank, Suit((named.suit + 1) % 4)).label)
                assert list(montana_hints.faults_in(wrong, replace(scene, remember={})))
        assert list(montana_hints.faults_in("", replace(scene, remember={}))) or not scene.told.advice


def test_an_expert_deals_first_hint_falls_short_and_all_three_do_not():
    own = coach(of_level("expert"))
    assert own.game.adviser().falls_short(own.hints[:1]) and not own.game.adviser().falls_short(own.hints)
