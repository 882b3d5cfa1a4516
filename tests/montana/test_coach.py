"""Each fact in a plan or a note, checked against replayed positions with none of the techniques' own code."""

from copy import copy
from dataclasses import replace
from itertools import islice, product

import pytest

from cardprint.core.cards import Card, Suit
from cardprint.core.levels import Level
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.montana.deals import COMPOSED
from cardprint.games.montana.kernels.playout import ATTENTIVE
from cardprint.games.montana.player import shortest_win
from cardprint.games.montana.rules import Shift
from cardprint.games.montana.techniques import pupil
from cardprint.kinds.patience.coach import Coach
from cardprint.page.diagram import FaceUp
from cardprint.search.chance import dice

MONTANA = game_named("montana")
HOUSE_RULES = MONTANA.house_rules({})
RULES = MONTANA.engine(HOUSE_RULES)


@pytest.fixture(scope="module")
def coaches(graded):
    """The pupil's wins of other deals too, and beginners', which wander and go through reshuffles."""
    others = [MONTANA.cards(recipe, 0, HOUSE_RULES, 1) for recipe in COMPOSED]
    played = [
        replace(record, moves=moves)
        for record, player in (*product(graded, [ATTENTIVE]), *product(others, [ATTENTIVE, pupil()]))
        if (moves := shortest_win(RULES, RULES.start(record), 6, dice("test"), player))
    ]
    return [MONTANA.coach(record) for record in (*graded, *played)]


def place(position, card):
    return position.places.index(card)


def suit_rows(position):
    rows = {card.suit: row for row, card in enumerate(position.places[::13]) if card and card.rank == 2}
    if len(rows) == 3:
        rows[(set(Suit) - set(rows)).pop()] = (set(range(4)) - set(rows.values())).pop()
    return rows


def home(position, card):
    row = suit_rows(position).get(card.suit)
    return None if row is None else 13 * row + card.rank - 2


def matching(position, suit, row):
    return tuple(
        Card(rank, suit) for rank in range(3, 14) if position.places[13 * row + rank - 2] == (rank, suit)
    )


def free(position):
    started = {row: card.suit for row, card in enumerate(position.places[::13]) if card and card.rank == 2}
    return [suit for suit in Suit if suit not in started.values()], [
        row for row in range(4) if row not in started
    ]


def movable(position):
    return {move.card for move in RULES.shifts(position)}


def live(position):
    return sum(bool(position.takes(space)) for space in position.spaces)


def check_links(position, links):
    for link in links:
        assert link["after"] == (link["card"].rank - 1, link["card"].suit)
        assert (link["card"] in movable(position)) == (not link["waits_for"])
        in_the_way = position.places[(place(position, link["after"]) + 1) % 52]
        assert link["after"] in link["waits_for"] or link["waits_for"] == [in_the_way] * bool(in_the_way)


def check_aim(kind, position, *, card, after=None, row=None, links=(), **more):
    check_links(position, links)
    suits, rows = free(position)
    match kind:
        case "run":
            assert position.runs[row - 1][-1] == after and card in movable(position)
        case "start":
            assert position.places[13 * (row - 1)] is None and more["is_last"] == (suits == [card.suit])
        case "only":
            assert live(position) == 1 and movable(position) == {card}
        case "alive":
            moved = RULES.apply(position, Shift(card))
            assert (more["heir"] or Card(2, Suit.CLUBS)) in moved.takes(place(position, card))
            if rival := more["rival"]:
                assert rival in movable(position) and place(position, more["king"]) + 1 == place(
                    position, rival
                )
        case "home":
            assert place(position, after) == home(position, after) and home(position, card) // 13 == row - 1
            assert card in movable(position) and more["is_last"] == (row - 1 in rows)
        case "row" | "early":
            assert more["settled"] == matching(position, card.suit, row - 1) and more["settled"]
            most = max(len(matching(position, suit, row - 1)) for suit in suits if suit != card.suit)
            assert len(more["settled"]) == most if more.get("tied") else len(more["settled"]) > most
        case "row_left":
            assert {suit for suit, _ in more["taken"]} == set(suits) - {card.suit}
            for suit, its_row in more["taken"]:
                assert len(matching(position, suit, its_row - 1)) > len(matching(position, suit, row - 1))
        case "king" | "pair":
            assert position.places[place(position, card) + 1] is None and (card.rank == 13) == (
                kind == "king"
            )
            for moving in (*(link["card"] for link in reversed(links)), card, *more["pair"]):
                position = RULES.apply(position, Shift(moving))
        case "room":
            its_home = home(position, card) if after else 13 * (row - 1)
            assert position.places[its_home] == links[0]["card"] and its_home // 13 == row - 1
            assert not after or place(position, after) == its_home - 1
        case "clear" if more["is_likely"]:
            assert place(position, card) == 13 * (row - 1) + more["owner"].rank - 2 and card in movable(
                position
            )
            assert max(suits, key=lambda suit: len(matching(position, suit, row - 1))) == more["owner"].suit
        case "clear":
            assert place(position, card) == home(position, more["owner"]) and card in movable(position)
        case _:
            pytest.fail(f"Nothing checks {kind}")


def test_every_reason_is_true_of_the_table_where_its_plan_starts(coaches):
    kinds = set()
    for coach in coaches:
        for start, position in enumerate(coach.line.positions):
            for aim in (aim for technique in coach.techniques for aim in technique.aims(coach.game, start)):
                kinds.add(kind := aim.facts.name.removeprefix("plans."))
                check_aim(kind, position, **aim.facts.facts)
                then, end = aim.facts.facts["then"].facts, coach.line.positions[aim.end]
                assert all(place(end, card) == home(end, card) for card in then["cards"][-1:])
                assert [move.card for move in coach.line.moves[start : aim.end]][::-1][
                    : len(then["cards"])
                ] == then["cards"][::-1]
                assert not then["runs"] or set(then["cards"]) <= {card for run in end.runs for card in run}
    assert len(kinds) >= 11


def check_warning(kind, position, after, facts):
    card = facts.get("card")
    match kind:
        case "dead_space":
            assert after.places[place(after, facts["king"]) + 1] is None and live(after) == facts["live"]
        case "leaves_home":
            assert place(position, card) == home(position, card) != place(after, card)
        case "blocks_home":
            assert place(after, card) == home(position, facts["owner"]) and card not in movable(after)
        case "stranded":
            assert place(position, facts["after"]) == home(position, facts["owner"])
            assert facts["owner"] != facts["after"]
            assert (
                place(after, card) == home(position, facts["blocked"])
                if facts["blocked"]
                else place(after, card) % 13 == 12
            )
        case "too_soon":
            assert facts["follower"] in movable(position)
            assert place(position, facts["follower"]) == home(position, facts["owner"])
        case "wrong_row":
            assert facts["own"] == matching(position, facts["suit"], suit_rows(after)[facts["suit"]])
            assert facts["settled"] == matching(position, facts["two"].suit, facts["row"] - 1)
            assert len(facts["settled"]) > len(facts["own"])
        case _:
            pytest.fail(f"Nothing checks {kind}")


def test_every_warning_is_true_and_none_is_about_pulling_out_a_2(coaches):
    kinds = set()
    for coach in coaches:
        for at, position in enumerate(coach.line.positions[:-1]):
            for instead, _ in coach.game.temptations(at):
                assert instead != coach.line.moves[at] and (instead.card,) not in [
                    run[:1] for run in position.runs
                ]
                for warning in filter(
                    None, (each.warning(coach.game, at, instead) for each in coach.techniques)
                ):
                    kinds.add(kind := warning.name.removeprefix("plans."))
                    check_warning(kind, position, RULES.apply(position, instead), warning.facts)
    assert len(kinds) == 6


def test_a_mistake_that_is_said_to_spoil_the_deal_does(coaches):
    proved = ((coach, note) for coach in coaches for note in coach.notes if note.words.facts["outcome"])
    claims = list(islice(proved, 3))
    assert claims
    for coach, note in claims:
        seen = frontier = {RULES.apply(coach.line.positions[note.at], note.instead)}
        assert note.loses == (not coach.line.positions[note.at].orders)
        while frontier:
            frontier = {
                RULES.apply(before, move) for before in frontier for move in RULES.shifts(before)
            } - seen
            seen = seen | frontier
        assert not any(map(RULES.is_won, seen))


def test_a_graded_deal_is_explained_and_practises_its_level(graded):
    for record in graded:
        coach = MONTANA.coach(record)
        assert coach.today.level is record.level
        assert coach.explained >= (0.8 if record.level is Level.EXPERT else 0.9)
        assert all(len(plan.moves) <= 8 for plan in coach.plans)
    assert sum(1 <= len(MONTANA.coach(record).notes) <= 3 for record in graded) >= len(graded) - 1


def test_the_pupil_of_each_level_beats_the_one_below(graded):
    for below, level in zip(Level, list(Level)[1:], strict=False):
        own, lower = (
            [
                MONTANA.grader(r.rules).pupil_win_rate(r, MONTANA.known_at(known), 200)
                for r in graded
                if r.level is level
            ]
            for known in (level, below)
        )
        assert min(own) >= (0.25 if level is Level.EXPERT else 0.5)
        assert sum(own) - sum(lower) >= 0.1


@pytest.mark.parametrize("technique", MONTANA.techniques, ids=lambda technique: technique.name)
@pytest.mark.parametrize("top", range(4, 14))
def test_a_techniques_picture_shows_the_cards_that_its_words_name(technique, top):
    shown = technique.illustration(rules := {**HOUSE_RULES, "top": top}, None)
    facts = shown.caption.facts["why"].facts
    named = [facts.get(key) for key in ("card", "after", "heir", "rival", "king")]
    named += [*facts.get("settled", ()), *facts.get("pair", ()), *facts["then"].facts["cards"]]
    assert set(filter(None, named)) <= {mark.card for mark in shown.picture.marks if isinstance(mark, FaceUp)}
    assert replay(MONTANA.engine(rules), shown.position, [str(shown.move)]).end != shown.position


def test_of_two_techniques_that_explain_the_same_moves_the_earlier_is_named(graded):
    twins = [copy(technique) for technique in MONTANA.techniques]
    coach = Coach(
        MONTANA.engine(graded[0].rules),
        MONTANA.commentary(graded[0]),
        [*MONTANA.techniques, *twins],
        graded[0].level,
    )
    assert coach.used and not set(coach.used) & set(twins)
