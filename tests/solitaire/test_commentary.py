"""How the coach chooses its words. tests/claims checks that they are true."""

from dataclasses import replace
from functools import cache
from itertools import count, islice

import pytest

from cardprint.core.chance import Stream
from cardprint.core.records import Verdict
from cardprint.core.rules import replay
from cardprint.games import game_named
from cardprint.games.solitaire.commentary import SolitaireCommentary
from cardprint.games.solitaire.player import Pupil
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.search.chance import dice
from tests.solitaire.unseen import with_unseen_shuffled

SOLITAIRE = game_named("solitaire")
HOUSE_RULES = SOLITAIRE.house_rules({})
RULES = SOLITAIRE.engine(HOUSE_RULES)


@cache
def coach(place):
    pupil = Pupil(RULES, TECHNIQUES[: len(TECHNIQUES) - place % 5])
    records = (SOLITAIRE.cards(0, number, HOUSE_RULES, 1) for number in count(1000 * place))
    record, moves = next((r, m) for r in records for m in islice(pupil.wins(RULES.start(r), 1, dice("t")), 1))
    return SOLITAIRE.coach(replace(record, verdict=Verdict.WINNABLE, moves=tuple(map(str, moves))))


@pytest.mark.parametrize("place", range(3))
def test_no_reason_changes_when_unseen_cards_are_swapped(place):
    game = coach(place).game
    for plan in coach(place).plans:
        if plan.aim and plan.technique and plan.technique.name != "leave-low-cards":
            known = game.spread if plan.technique.name == "plan-the-pass" else game.seen
            start = with_unseen_shuffled(game.line.positions[0], known[plan.moves.stop], Stream("swap"))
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


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_the_pupil_who_has_learnt_a_technique_plays_its_illustration(technique):
    shown = technique.illustration(HOUSE_RULES, lambda *_, **__: ())
    pupil = Pupil(RULES, TECHNIQUES[: TECHNIQUES.index(technique) + 1])
    options = pupil.options(shown.position, shown.position.waste + shown.position.stock)
    assert (max(options, key=options.get) if options else RULES.read_move("draw")) == shown.move
