"""What the coach says about 13 Pyramid, checked against replayed positions."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, product

import numpy as np
import pytest

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games import game_named
from cardprint.games.pyramid.commentary import PyramidCommentary
from cardprint.games.pyramid.kernels.exhaust import BITS, WORDS
from cardprint.games.pyramid.rules import Draw, Take
from cardprint.games.pyramid.search import Outlook, odds
from tests.pyramid.plain import graded, plain_search

PYRAMID = game_named("pyramid")
USUAL = PYRAMID.house_rules({})
HOUSE_RULES = [{}, {"rows": 4}, {"sums": "pairs", "rows": 5}, {"covered-pair": False}, {"free-draw": True}]


@cache
def games():
    """A chosen deal of each level, and the search's wins of plain shuffles under other rules."""
    # The code is of a deal with the rarest reason, a take that would force a bad one.
    records = [*map(graded, Level), PYRAMID.study(read_code("M38D-2DYC-EA4E"))]
    for chosen in HOUSE_RULES:
        solved = (PYRAMID.select(None, PYRAMID.house_rules(chosen), 1, [number]) for number in range(25))
        records += islice((record for record in solved if record.verdict is Verdict.WINNABLE), 3)
    return [PYRAMID.commentary(record) for record in records]


def aims(game, start):
    return [aim for technique in PYRAMID.techniques for aim in technique.aims(game, start)]


def takes(rules, position):
    return [move for move in rules.legal_moves(position) if move != Draw()]


def usable(rules, position):
    """The cards of the deck that the engine would let a player use."""
    return [card for card in position.deck if takes(rules, replace(position, drawn=card))]


def values(words):
    return set(words.facts["values"]) if words else set()


def ranks(cards):
    return {card.rank for card in cards}


def buried(position, card):
    """Everything that has to go before this card can."""
    return {each for cover in position.covering(card) for each in (cover, *buried(position, cover))}


def check_choice(name, facts, rules, position, move):
    take, rival = (Take(frozenset({*facts[side], position.drawn} - {None})) for side in ("take", "rival"))
    ours, theirs = rules.apply(position, take), rules.apply(position, rival)
    assert take == move != rival
    match name:
        case "uncover":
            assert facts["ours"] == len(ours.uncovered) > len(theirs.uncovered) == facts["theirs"]
            assert all(card in ours.uncovered and theirs.covering(card) for card in facts["opened"])
            assert facts["opened"] or facts["kept"]
            assert set(facts["kept"]) <= rival.cards - take.cards
        case "chances":
            good, bad = usable(rules, ours), usable(rules, theirs)
            assert (facts["ours"], facts["theirs"], facts["deck"]) == (len(good), len(bad), len(ours.deck))
            assert (values(facts["ready"]), values(facts["rival_ready"])) == (ranks(good), ranks(bad))
            assert values(facts["gained"]) == ranks(good) - ranks(bad) != set()
        case "high":
            assert facts["card"] in take.cards - rival.cards
            assert 13 - facts["card"].rank == facts["partner"] <= 3
            assert max(ranks(facts["rival"])) < 10
        case "partner":
            card, partner = facts["card"], facts["partner"]
            assert card.rank + partner == 13
            left = {other for other in theirs.standing if other.rank == partner}
            assert left == {*facts["beneath"], *facts["above"]}
            assert all(card in buried(theirs, other) for other in facts["beneath"])
            assert set(facts["above"]) <= buried(theirs, card)
            assert facts["in_deck"] == sum(other.rank == partner for other in position.deck)
            assert set(facts["spent"]) <= rival.cards
            assert set(facts["kept"]) <= set(ours.standing)
            assert bool(facts["kept"]) != (card in take.cards)
        case "chain":
            for cards in facts["following"]:
                ours = rules.apply(ours, Take(frozenset(cards)))
            following = [takes(rules, rules.apply(theirs, each)) for each in takes(rules, theirs)]
            assert not any(following)
            assert facts["theirs"] == bool(following) < len(facts["following"])
        case "forced":
            assert rules.legal_moves(theirs) == [Take(frozenset(facts["forced"]))]
            for cards in facts["following"]:
                ours = rules.apply(ours, Take(frozenset(cards)))
            assert facts["theirs"] < facts["ours"] == len(ours.uncovered)


def check_wait(facts, rules, position):
    useful = usable(rules, position)
    assert rules.legal_moves(position) == [Draw()]
    assert (facts["useful"], facts["deck"]) == (len(useful), len(position.deck))
    assert values(facts["any_of"]) == ranks(useful) == {value for value, _ in facts["wanted"]}
    for value, cards in facts["wanted"]:
        assert value + sum(card.rank for card in cards) == 13
        assert set(cards) <= set(position.uncovered)
    for (value, _), cards in zip(facts["wanted"], facts["partners"], strict=True):
        assert set(cards) == {card for card in position.uncovered if card.rank + value == 13}
    assert not values(facts["run_out"]) & ranks(position.deck)


def check_run(facts, rules, positions):
    before, after = positions[0], positions[len(facts["takes"])]
    assert set(before.standing) - set(after.standing) == {card for cards in facts["takes"] for card in cards}
    assert set(facts["opened"]) == set(after.uncovered) - set(before.uncovered)
    assert all(before.covering(card) and card in after.gone for card in facts["links"])
    assert facts["only"] == all(len(takes(rules, each)) == 1 for each in positions[: len(facts["takes"])])
    if facts["pair"]:
        assert facts["pair"][0] in before.covering(facts["pair"][1])


def test_every_fact_in_an_aim_or_a_warning_is_true():
    checked = Counter()
    for game in games():
        rules, line = game.rules, game.line
        for at, position in enumerate(line.positions[:-1]):
            said = [aim.facts for aim in aims(game, at)]
            for technique, rival in product(PYRAMID.techniques, takes(rules, position)):
                said += filter(None, [technique.warning(game, at, rival)])
            for words in said:
                name, facts = words.name.removeprefix("plans.").removesuffix("_warning"), words.facts
                checked[name] += 1
                if name == "wait":
                    check_wait(facts, rules, position)
                elif name == "run":
                    check_run(facts, rules, line.positions[at:])
                else:
                    check_choice(name, facts, rules, position, line.moves[at])
                if then := facts.get("then"):
                    check_wait(then.facts, rules, line.positions[line.moves.index(Draw(), at)])
    assert set(checked) == {"uncover", "chances", "high", "partner", "chain", "forced", "even", "run", "wait"}


def test_a_wait_is_one_plan_however_long():
    waits = [(game, at) for game in games() for at, legal in enumerate(game.legal) if legal == [Draw()]]
    told = [(game, at, aim.end) for game, at in waits for aim in aims(game, at)]
    assert max(end - at for _, at, end in told) > 8
    assert not any(
        game.line.moves[end - 1] == Draw() and game.legal[end] == [Draw()] for game, _, end in told
    )


def test_no_reason_changes_when_unseen_cards_are_swapped():
    stream = Stream("unseen")
    for game in games()[:6]:
        swapped = tuple(replace(each, deck=stream.shuffled(each.deck)) for each in game.line.positions)
        other = PyramidCommentary(game.rules, Line(swapped, game.line.moves), game.known)
        for start in range(len(game.line.moves)):
            assert [aim.facts for aim in aims(other, start)] == [aim.facts for aim in aims(game, start)]


@pytest.mark.parametrize("level", Level)
def test_a_chosen_deal_teaches_and_its_hints_are_about_a_real_choice(level):
    coach = PYRAMID.coach(graded(level))
    rules, line, at = coach.game.rules, coach.line, coach.crux.moves.start
    assert coach.explained >= 0.9
    assert coach.today.level is level
    assert not coach.needs_luck
    assert all(len(plan.moves) <= 8 or plan.aim.facts.name == "plans.wait" for plan in coach.plans)
    assert at < len(line.moves) * 2 / 3
    assert len(takes(rules, line.positions[at])) > 1
    assert coach.hints[2].moves.start == at
    assert 1 <= len(coach.notes) <= 3
    fewest = plain_search(rules)
    for note in coach.notes:
        assert note.loses == (fewest(rules.apply(line.positions[note.at], note.instead)) > 52)


@pytest.mark.parametrize("chosen", HOUSE_RULES, ids=str)
def test_the_odds_agree_with_searching_one_shuffle_at_a_time(chosen):
    rules, stream, shuffles = PYRAMID.engine(PYRAMID.house_rules(chosen)), Stream("yardstick"), 150
    game, at = next(
        (game, at)
        for game in games()
        if game.rules == rules
        for at in range(4, len(game.legal))
        if len(game.legal[at]) > 1
    )
    position, moves = game.line.positions[at], (game.legal[at][0], game.legal[at][-1])
    seen, wins = game.deck[: -len(position.deck)], np.zeros(2)
    for _ in range(shuffles):
        other = replace(position, deck=stream.shuffled(position.deck))
        outlook = Outlook(rules, seen + other.deck)
        wins += [outlook.can_win(rules.apply(other, move)) for move in moves]
    both, *alone = odds(rules, position, *moves)
    assert (both + np.array(alone)) / (WORDS * BITS) == pytest.approx(wins / shuffles, abs=0.1)


def test_a_choice_that_the_cards_in_sight_settle_is_no_guess():
    record = PYRAMID.study(read_code("M383-PA9P-YT7T"))
    assert record.level is Level.HARD
    game = PYRAMID.commentary(record)
    # Which 8 goes with the 5 is luck. Which 7 goes with 6♣, and which 6 with 7♥, is not.
    assert [str(rival) for _, rival in game.guesses()] == ["8C+5H"]
    assert {"7S+6C", "7H+6S"} <= {
        str(rival) for at in range(len(record.moves)) for rival, _ in game.temptations(at)
    }


def test_a_lucky_choice_is_called_a_guess():
    guesses = list(islice(((game, *guess) for game in games() for guess in game.guesses()), 3))
    assert guesses
    for game, at, rival in guesses:
        assert plain_search(game.rules)(game.rules.apply(game.line.positions[at], rival)) > 52


@pytest.mark.parametrize("technique", PYRAMID.techniques, ids=lambda technique: technique.name)
def test_each_picture_shows_its_technique_under_every_house_rule(technique):
    for choice in product([3, 7], ["any", "pairs"], [True, False], [True, False]):
        house_rules = PYRAMID.house_rules(dict(zip(USUAL, choice, strict=True)))
        if technique.applies(house_rules):
            pictured = technique.pictured_choice(PYRAMID.engine(house_rules))
            reason = technique.reason(pictured)
            name = reason.name.removeprefix("plans.")
            check_choice(name, reason.facts, pictured.rules, pictured.position, pictured.take)
