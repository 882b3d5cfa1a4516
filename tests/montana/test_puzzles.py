"""Montana's pencil puzzles, checked by a plain search that shares nothing with them."""

import sys
from dataclasses import replace

import pytest

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.core.errors import FalseClaimError
from cardprint.core.levels import Level
from cardprint.games import puzzle_named
from cardprint.kinds.patience.puzzle import LETTERINGS
from tests.montana.test_codes import PUZZLES, studied
from tests.pdfs import check_pages, text_of

PUZZLE = puzzle_named("montana")
USUAL = PUZZLE.house_rules({})
SMALL = PUZZLE.house_rules({"top": 7, "move-twos": False})
KINDS = [
    pytest.param(level, recipe, rules, id=f"{level}-{recipe}-top{rules['top']}")
    for rules in (USUAL, SMALL)
    for level in Level
    for recipe in PUZZLE.recipes_for(level, None, rules)
]


PINNED = {(then["level"], (code := read_code(then["code"])).recipe, code.settings): then for then in PUZZLES}


def puzzle(level, recipe, rules=USUAL):
    """The release's, which saves a search, unless the recipe is newer."""
    if then := PINNED.get((level, recipe, PUZZLE.code(recipe, 0, rules).settings)):
        return studied(then["code"])
    for number in range(0, 100 * LETTERINGS, LETTERINGS):
        code = PUZZLE.code(recipe, number, rules)
        dilemma = PUZZLE.pose(rules, PUZZLE.line(PUZZLE.dealt(code)).end, recipe)
        if dilemma and dilemma.level is level:
            return studied(str(code))
    raise AssertionError("This recipe doesn't give this level.")


def futures(start, rules):
    """Every layout that can be reached without a reshuffle."""
    top, seen, waiting = rules["top"], {start}, [start]
    while waiting:
        places = waiting.pop()
        for space in (place for place, card in enumerate(places) if card is None):
            for place, card in enumerate(places):
                if card is None:
                    continue
                if space % top:
                    fits = places[space - 1] == (card.rank - 1, card.suit)
                else:
                    fits = card.rank == 2 and (rules["move-twos"] or place % top)
                if fits:
                    moved = list(places)
                    moved[place], moved[space] = None, card
                    if tuple(moved) not in seen:
                        seen.add(tuple(moved))
                        waiting.append(tuple(moved))
    return seen


def is_home(places, card, top):
    place = places.index(card)
    first = places[place - place % top]
    return place % top == card.rank - 2 and not (first and first.rank == 2 and first.suit != card.suit)


def tried(record):
    """Each choice, with the layouts before and after it, and its reason."""
    engine, position = PUZZLE.engine(record.rules), PUZZLE.line(record).positions[record.at]
    for text, reason in zip(record.choices, PUZZLE.question(record, None).reasons, strict=True):
        move = engine.read_move(text)
        yield move, position.places, engine.apply(position, move).places, reason.facts


@pytest.mark.parametrize("top", range(4, 14))
def test_openings_are_legal_when_twos_stay(top):
    rules = PUZZLE.house_rules({"top": top, "move-twos": False, "reshuffles": 1})
    for recipe in sorted(PUZZLE.recipes)[top % 10 :: 10]:
        record = PUZZLE.dealt(PUZZLE.code(recipe, 0, rules))
        line = PUZZLE.line(record)
        assert len(line.moves) == record.at
        assert [len(order) for order in record.reshuffles] == [4 * top]


@pytest.mark.parametrize(("level", "recipe", "rules"), KINDS)
def test_wrong_choices_lose_just_as_the_answers_say(level, recipe, rules):
    record, top = puzzle(level, recipe, rules), rules["top"]
    assert record.technique in PUZZLE.posed_by(recipe)
    assert "reshuffle" not in record.moves
    for move, before, after, facts in tried(record):
        if str(move) == record.answer:
            continue
        layouts, jam, warning = futures(after, rules), facts["jam"].facts, facts["slip"]
        cards = set(filter(None, after))
        assert not any(all(is_home(layout, card, top) for card in cards) for layout in layouts)
        movers = {card for card in cards if len({layout.index(card) for layout in layouts}) > 1}
        for wait in jam.get("waits", ()):
            assert movers.isdisjoint([wait["card"], wait["after"], wait["waits_for"]])
            assert wait["waits_for"] in [other["card"] for other in jam["waits"]]
            behind = after.index(wait["after"]) + 1
            blocker = after[behind] if behind % top else wait["after"]
            assert blocker == wait["card" if wait["is_beside"] else "waits_for"]
        if "movers" in jam:
            assert set(jam["movers"]) == {c for c in movers if not jam["suits"] or c.suit in jam["suits"]}
            assert jam["stranded"] not in movers
            assert not is_home(after, jam["stranded"], top)
        match warning and warning.name:
            case "pencil.leaves_home":
                assert is_home(before, move.card, top)
            case "pencil.blocks_home":
                assert warning.facts["owner"] == PUZZLE.line(record).end.places[after.index(move.card)]
            case "pencil.dead_space":
                left = after[before.index(move.card) - 1]
                assert left == warning.facts["king"]
                assert left is None or left.rank == top


@pytest.mark.parametrize(("level", "recipe", "rules"), KINDS)
def test_the_idea_is_true_of_the_winning_line(level, recipe, rules):
    record = puzzle(level, recipe, rules)
    move, before, after, facts = next(each for each in tried(record) if str(each[0]) == record.answer)
    won, idea = PUZZLE.line(record).end.places, facts["idea"].facts
    origin, place = before.index(move.card), after.index(move.card)
    start = place - place % rules["top"]
    match facts["idea"].name.removeprefix("pencil."):
        case "run":
            assert after[start : place + 1] == won[start : place + 1]
        case "alive":
            assert after[origin - 1] == (idea["heir"].rank - 1, idea["heir"].suit)
        case "home":
            assert after[place - 1 : place + 1] == won[place - 1 : place + 1]
        case "row":
            assert all(before.index(card) == won.index(card) for card in idea["settled"])
            assert won[start] == move.card
        case "room":
            assert before[won.index(idea["owner"])] == idea["links"][0]["card"]
            assert idea["links"][-1]["card"] == move.card
        case name:
            left = {"king": origin, "wake": origin - 1}[name]
            assert after[left : left + 2] == (None, None)
            assert PUZZLE.line(record).positions[record.at + 3].places[left : left + 2] == idea["pair"]


def test_every_level_and_technique_has_puzzles_but_not_on_the_smallest_board():
    assert PUZZLE.levels(None, USUAL) == list(Level)
    assert all(PUZZLE.levels(technique, USUAL) for technique in PUZZLE.techniques)
    with pytest.raises(api.CardprintError, match="gentle"):
        api.puzzle("montana", level="expert", rules={"top": 4})


def test_the_technique_does_not_give_the_letter_away():
    records = api.puzzle("montana", seed="letters", level="gentle", count=12, jobs=1)
    assert len({(record.technique, record.choices.index(record.answer)) for record in records}) == 4


def test_codes_reprint():
    record = PUZZLE.select_for(Level.MEDIUM, None, SMALL, range(10**6), 5)
    assert PUZZLE.study(read_code(record.code)) == record


def test_tampered_records_are_refused():
    record = puzzle(Level.EASY, 5)
    assert "every other choice loses" in PUZZLE.check_claims(record)
    wrong = next(choice for choice in record.choices if choice != record.answer)
    with pytest.raises(FalseClaimError, match="is not its move"):
        PUZZLE.check_claims(replace(record, answer=wrong))
    legal = PUZZLE.engine(USUAL).legal_moves(PUZZLE.line(record).positions[record.at])
    unlisted = next(str(move) for move in legal if str(move) not in record.choices)
    with pytest.raises(FalseClaimError, match="wins too"):
        PUZZLE.check_claims(replace(record, choices=(record.answer, unlisted)))


def test_a_record_that_fits_no_technique_gets_no_idea():
    record = replace(puzzle(Level.GENTLE, 0), technique="choose-the-row")
    question = PUZZLE.question(record, None)
    assert question.reasons[question.answer].facts["idea"] is None


def test_every_kind_prints_and_the_sheet_rules_out_a_reshuffle(tmp_path):
    every = (puzzle(*kind.values) for kind in KINDS if kind.values[2] is USUAL)
    records = list({(record.technique, record.level): record for record in every}.values())
    sheet, answers = (file.path for file in api.print_deals(records, out=tmp_path)[:2])
    check_pages(sheet)
    assert "there is no reshuffle" in text_of(sheet)
    assert text_of(answers).count("Why not") == sum(len(record.choices) - 1 for record in records)


def test_posing_needs_no_kernel(monkeypatch):
    monkeypatch.setitem(sys.modules, "cardprint.games.montana.search", None)
    assert PUZZLE.select_for(Level.EASY, None, USUAL, range(10**6), 0).level is Level.EASY
