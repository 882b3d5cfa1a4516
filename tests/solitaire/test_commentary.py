"""What the coach says, checked against the positions that the rules replay."""

from dataclasses import replace
from functools import cache
from itertools import count, islice

import pytest

from cardprint.core.cards import KING, PACK, Card
from cardprint.core.chance import Stream
from cardprint.core.records import Verdict
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.solitaire.commentary import SolitaireCommentary
from cardprint.games.solitaire.player import Pupil
from cardprint.games.solitaire.rules import Build, PlayUp
from cardprint.games.solitaire.search import solve
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.page.text import Phrase
from cardprint.search.budget import Budget
from cardprint.search.chance import dice
from tests.solitaire.unseen import with_unseen_shuffled

SOLITAIRE = game_named("solitaire")
HOUSE_RULES = SOLITAIRE.house_rules({})
RULES = SOLITAIRE.engine(HOUSE_RULES)
GAMES = range(6)


@cache
def coach(place):
    pupil = Pupil(RULES, TECHNIQUES[: len(TECHNIQUES) - place % 5])
    records = (SOLITAIRE.cards(0, number, HOUSE_RULES, 1) for number in count(1000 * place))
    record, moves = next((r, m) for r in records for m in islice(pupil.wins(RULES.start(r), 1, dice("t")), 1))
    return SOLITAIRE.coach(replace(record, verdict=Verdict.WINNABLE, moves=tuple(map(str, moves))))


def aims(game, start):
    return [aim for technique in TECHNIQUES for aim in technique.aims(game, start)]


def kinds(fact):
    """The cards that answer to words such as "a red 7"."""
    return {c for c in PACK if (c.rank, c.suit.is_red) == (fact.facts["rank"], fact.facts["red"])}


def fits(card, last):
    return card.rank + 1 == last.rank and card.suit.is_red != last.suit.is_red


def cards_named(fact):
    if isinstance(fact, Phrase):
        fact = list(fact.facts.values())
    if isinstance(fact, Card):
        return {fact}
    return set().union(*map(cards_named, fact)) if isinstance(fact, list | tuple) else set()


def check(said, position, moves):
    """Each claim in an aim or a warning, given the position and the moves that it heads."""
    name, facts = said.name.removeprefix("plans."), said.facts
    under = {shown[0]: len(hidden) for hidden, shown in position.columns if shown}
    waiting = [card for card in under if under[card]]
    ends = [shown[-1] for _, shown in position.columns if shown]
    room, legal = len(ends) < len(position.columns), RULES.legal_moves(position)
    stuck = not any(getattr(move, "card", None) in waiting for move in legal)
    card, moved = facts.get("card"), [getattr(move, "card", None) for move in moves]
    if facts.get("hidden"):
        assert facts["hidden"].facts["count"] == under[facts.get("king") or card]
    if name in ("find", "build_down", "bridge"):
        chain = list(map(kinds, [facts["wanted"]] if name == "find" else facts["wanted"]))
        assert all(fits(card, place) for place in chain[-1])
        root = facts["root"]
        assert all(root in ends and fits(c, root) if root else room and c.rank == KING for c in chain[0])
        assert card in moved
        assert all(link.intersection(moved) for link in chain)
        assert set(facts.get("known", ())) <= {*position.stock, *position.waste}
        if facts.get("other"):
            assert facts["other"] in waiting
            assert any(fits(place, end) for place in kinds(facts["other_wanted"]) for end in ends)
    elif name == "dig":
        assert moved[0] == card
        if facts["shallower"]:
            assert any(getattr(move, "card", None) == facts["shallower"] for move in legal)
            assert facts["fewer"].facts["count"] == under[facts["shallower"]] < under[card]
    elif name == "send_up":
        assert all(PlayUp(each) in moves for each in (card, *facts["first"], *facts["covers"]))
    elif name == "uncover":
        assert fits(card, facts["place"])
        assert all(PlayUp(each) in moves for each in (facts["cover"], *facts["first"]))
    elif name == "room":
        assert under[facts["blocker"]] == 0
        assert not room
        assert not facts["onto"] or (facts["onto"] in ends and fits(facts["blocker"], facts["onto"]))
        assert facts["hidden"] or facts["king"] in (None, *position.waste[-1:])
    elif name == "build_on":
        assert set(facts["roots"]) <= set(ends)
        assert room or not facts["room"]
        assert stuck or not facts["low"]
        if card:
            assert card not in {getattr(move, "card", None) for move in legal}
            assert all(fits(card, place) for place in kinds(facts["place"]))
            assert facts["near"] == all(fits(place, facts["root"]) for place in kinds(facts["place"]))
            assert kinds(facts["needed"]).intersection(moved)
        assert facts["all_shown"] == (not waiting)
    elif name == "safe":
        lodgers = [other for other in PACK if fits(other, card) and other.rank > position.up[other.suit]]
        assert moves[0] == PlayUp(card)
        assert card.rank <= 2 or not lodgers or (facts["all_shown"] and not waiting)
    elif name == "fetch":
        assert all(each.rank == position.up[each.suit] + 1 for each in facts["cards"])
    elif name in ("stir", "search"):
        assert stuck
    elif name == "leave":
        assert facts["end"] in ends
        assert not any(fits(other, low) for other in waiting for low in kinds(facts["low"]))
        assert card in (None, *position.waste[-1:])
    elif name == "split":
        assert moves[:2] == (Build(facts["cover"], position.column_of(facts["onto"])), PlayUp(card))
    elif name == "takes_place":
        (only,) = (move for move in legal if isinstance(move, Build) and move.card == card)
        assert only not in RULES.legal_moves(RULES.apply(position, moves[0]))
    elif name == "wastes_place":
        assert fits(card, moved[0])
    elif name == "too_soon":
        assert moves[0] == PlayUp(card)
        assert all(fits(other, card) and other.rank > position.up[other.suit] for other in facts["lodgers"])
    elif name == "blocks":
        assert not any(fits(other, card) for other in waiting)
    elif name == "no_king":
        assert under[moved[0]] == 0
        assert all(other.rank < KING for other in (*waiting, *position.waste[-1:]))
    elif name == "wrong_king":
        assert facts["queen"] in waiting
        assert not fits(facts["queen"], moved[0])
    else:
        assert name == "doubles"
        assert facts["twin"] in ends
        assert all(fits(other, facts["twin"]) and fits(other, moved[0]) for other in kinds(facts["wanted"]))


@pytest.mark.parametrize("place", GAMES)
def test_every_aim_and_warning_is_true_and_names_no_hidden_card(place):
    game = coach(place).game
    for at, position in enumerate(game.line.positions[: coach(place).told]):
        said = [(aim.facts, game.line.moves[at : aim.end]) for aim in aims(game, at)]
        for instead, _ in game.temptations(at):
            warnings = (technique.warning(game, at, instead) for technique in TECHNIQUES)
            said += [(warning, (instead,)) for warning in warnings if warning]
        for words, moves in said:
            check(words, position, moves)
            # These follow from the suit piles alone.
            rest = [fact for key, fact in words.facts.items() if key not in ("first", "cards", "lodgers")]
            assert words.name == "plans.leave" or cards_named(rest) <= game.seen[at]


@pytest.mark.parametrize("place", GAMES[:3])
def test_no_reason_changes_when_unseen_cards_are_swapped(place):
    game = coach(place).game
    for plan in coach(place).plans:
        if plan.aim and plan.technique.name != "leave-low-cards":
            start = with_unseen_shuffled(game.line.positions[0], game.seen[plan.moves.stop], Stream("swap"))
            line = replay(RULES, start, map(str, game.line.moves[: plan.moves.stop]))
            other = SolitaireCommentary(game.pupil, line)
            assert plan.aim.facts in [aim.facts for aim in plan.technique.aims(other, plan.moves.start)]


def test_a_noted_turn_names_the_waste_card_that_it_passes_over():
    game, left = coach(0).game, 0
    everywhere = range(len(game.line.moves))
    for step in game.steps(everywhere, everywhere):
        position, turning = game.line.positions[step.moves.start], not game.plays[step.moves.start]
        playable = {getattr(move, "card", None) for move in RULES.legal_moves(position)}
        passed = [card for card in position.waste[-1:] if turning and card in playable]
        assert passed == ([step.words.facts["card"]] if step.words.name == "walkthrough.pass_over" else [])
        left += len(passed)
    assert left


def test_a_move_said_to_lose_does():
    losing = [(coach(place).line, note) for place in GAMES for note in coach(place).notes if note.loses]
    assert losing
    for line, note in losing:
        astray = RULES.apply(line.positions[note.at], note.instead)
        assert solve(RULES, astray, Budget(nodes=10**6)).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("place", GAMES)
def test_the_ending_wins_however_its_choices_are_made(place):
    position, stream = coach(place).line.positions[coach(place).told], Stream("ending")
    for _ in range(400):
        moves = [
            move
            for move in stream.shuffled(RULES.legal_moves(position))
            if not isinstance(move, Build) or move.card in position.waste
        ]
        moves.sort(key=lambda move: (not isinstance(move, PlayUp), not isinstance(move, Build)))
        position = RULES.apply(position, moves[0]) if moves else position
    assert RULES.is_won(position)


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_the_pupil_who_has_learnt_a_technique_plays_its_illustration(technique):
    shown = technique.illustration(HOUSE_RULES, lambda *_, **__: ())
    pupil = Pupil(RULES, TECHNIQUES[: TECHNIQUES.index(technique) + 1])
    options = pupil.options(shown.position, shown.position.stock)
    assert (max(options, key=options.get) if options else RULES.read_move("draw")) == shown.move
