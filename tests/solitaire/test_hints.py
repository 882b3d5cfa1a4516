"""Hints: the pupil obeys advice, their words are true, and they make a deal much easier."""

from dataclasses import replace

import pytest

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.core.codes import read_code
from cardprint.core.rules import replay
from cardprint.deals.explaining import ToldHint
from cardprint.games import game_named
from cardprint.games.solitaire.rules import Build, PlayUp
from cardprint.kinds.patience.hints import advice_of
from cardprint.search.chance import dice
from tests.claims import scenes
from tests.claims.solitaire_hints import faults, faults_of, first_moves, landing, obeys

SOLITAIRE = game_named("solitaire")
CODES = {
    "leave-low-cards": "R344-R7DA-8KR2",
    "room-for-a-king": "R379-54PH-FY78",
    "split-a-stack": "R35J-K82T-EXTK",
    "plan-the-pass": "R3K7-F799-Y8XD",
}


@pytest.fixture(scope="module")
def records():
    return {idea: api.reprint(code)[0] for idea, code in CODES.items()}


def followed(record, advice, number):
    adviser = SOLITAIRE.commentary(record).adviser()
    follower = adviser.advised(advice)
    moves = follower.play(adviser.start, dice("test", number))
    return replay(follower.rules, adviser.start, map(str, moves))


@pytest.mark.parametrize("idea", ["leave-low-cards", "room-for-a-king"])
def test_the_pupil_obeys_advice_and_makes_the_moves_that_it_calls_for(records, idea):
    record, broken = records[idea], 0
    rules, tips = SOLITAIRE.engine(record.rules), SOLITAIRE.commentary(record).adviser().tips([])
    for number, tip in list(enumerate(tips))[::3]:
        (item,) = tip.advice
        line = followed(record, [item], number)
        assert obeys(line, *item)
        broken += not obeys(followed(record, [], number), *item)
        until, _ = first_moves(line).get(item.card, (len(line.positions), None))
        for position in line.positions[:until]:
            own = [move for move in rules.legal_moves(position) if getattr(move, "card", None) == item.card]
            assert item.to not in [landing(position, move) for move in own]
    assert broken


def test_the_pupil_makes_only_the_split_that_it_is_told_of(records):
    def freed(advice):
        line = followed(record, advice, 0)
        return [
            following
            for position, move, following in zip(line.positions, line.moves, line.moves[1:], strict=False)
            if isinstance(move, Build) and any(move.card in shown[1:] for _, shown in position.columns)
        ]

    record = records["split-a-stack"]
    (told,) = (card for card in PACK if f"play up {card.label}," in api.explain([record])[0].hints[0].text)
    assert freed(advice_of(SOLITAIRE.coach(record).hints)) == [PlayUp(told)]
    assert not freed([])


@pytest.mark.parametrize("idea", CODES)
def test_hints_begin_with_the_sheets_idea_and_win_the_deal_for_the_level_below(records, idea):
    coach = SOLITAIRE.coach(records[idea])
    adviser = coach.game.adviser()
    assert coach.today.name == coach.hints[0].technique == idea
    assert adviser.wins((), 100, "test") < 0.6
    assert adviser.wins(advice_of(coach.hints), 100, "test") > 0.8
    assert not list(faults(records[idea]))


def test_a_deal_whose_hints_fail_is_not_chosen_but_still_reprints(records, monkeypatch):
    poor, good = read_code("R3ET-DFFT-EXTM"), read_code(CODES["split-a-stack"])
    record = SOLITAIRE.graded(poor)
    shortlist = [(code.recipe, code.number) for code in (poor, good)]
    monkeypatch.setattr(SOLITAIRE, "shortlist", lambda *_: shortlist)
    monkeypatch.setattr(SOLITAIRE, "fussy_tries", 1)
    assert SOLITAIRE.select(record.level, record.rules, 1, ()).code == str(good)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("5♦ must go onto 6♣: that empties a column for K♥. (K♥ and 6♣ will turn up.)", {"to": "6C"}),
        ("5♦ must go onto 6♠: that empties a column for K♥. (K♥ will turn up.)", {"to": "F"}),
        ("5♦ must go onto 6♠: that empties a column for K♥.", {"to": "6S"}),
        ("5♦ must go onto 6♠: it covers two hidden cards.", {"to": "6S"}),
        ("5♦ must go onto 6♠: it is lucky.", {"to": "6S"}),
    ],
)
def test_a_false_hint_is_found(records, text, advice):
    def found(text, advice):
        told = ToldHint(0, (), text, ({"card": "5D", **advice},))
        return list(faults_of([(text, replace(scene, told=told, remember={}))]))

    _, scene = next(scenes(records["room-for-a-king"], "hints"))
    assert not found("5♦ must go onto 6♠: that empties a column for K♥. (K♥ will turn up.)", {"to": "6S"})
    assert found(text, advice)
