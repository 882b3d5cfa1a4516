"""Hearts puzzles: how they are reached, the search, the levels, the claims and the pages."""

import datetime
from dataclasses import replace
from functools import cache

import pytest

from cardprint import api
from cardprint.core.cards import read_cards
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.deals.checking import confirm
from cardprint.games.hearts.masks import CARD, cards_of
from cardprint.games.hearts.puzzles.game import HeartsPuzzle
from cardprint.games.hearts.puzzles.recipes import DEMANDS, RECIPES, endgame
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.page.style import Style
from tests.pdfs import cards_in, check_pages, page_texts, text_of

PUZZLE = HeartsPuzzle()
USUAL = PUZZLE.house_rules({})


@pytest.fixture(scope="module")
def week():
    return api.week("hearts", seed="b", start=datetime.date(2027, 1, 4), jobs=1)


def own(*hands, rules=USUAL, **fields):
    return Record(game="hearts", rules=rules, hands=tuple(map(read_cards, hands)), leader=0, **fields)


def minimax(rules, solver, moon):
    @cache
    def cost(position):
        if rules.is_over(position):
            return 0
        costs = []
        for card in rules.legal_moves(position):
            after = rules.apply(position, card)
            spent = sum(after.taken) - after.taken[solver] if moon else after.taken[solver]
            costs.append(spent + cost(replace(after, played=())))
        return min(costs) if position.to_play == solver else max(costs)

    return cost


def printed(record, folder, **style):
    api.print_deals([record], out=folder, style=Style(**style))
    return [next(folder.glob(f"*-{part}.pdf")) for part in ("deals", "hints", "solutions")]


@pytest.mark.parametrize("queen_breaks", [True, False])
@pytest.mark.parametrize("recipe", RECIPES)
def test_every_position_is_reached_by_legal_play(recipe, queen_breaks):
    house_rules = PUZZLE.house_rules({"queen-breaks": queen_breaks})
    rules = PUZZLE.engine(house_rules)
    for number in range(12):
        reached = endgame(RECIPES[recipe], number, queen_breaks=queen_breaks)
        deal = Record(game="hearts", rules=house_rules, hands=tuple(map(cards_of, reached.dealt)))
        end = replay(rules, rules.start(deal), (str(CARD[bit]) for bit in reached.played)).end
        record = PUZZLE.cards(recipe, number, house_rules, 4)
        assert replace(end, played=()) == rules.start(record)
        assert len(record.hands[0]) == RECIPES[recipe].tricks
        scorers = {seat for seat, taken in enumerate(end.taken) if taken}
        assert scorers <= {record.leader} if record.moon else len(scorers) > 1


@pytest.mark.parametrize("queen_breaks", [True, False])
@pytest.mark.parametrize(("recipe", "count"), [(1, 16), (2, 2), (5, 16), (6, 2)])
def test_the_search_agrees_with_plain_minimax(recipe, count, queen_breaks):
    house_rules = PUZZLE.house_rules({"queen-breaks": queen_breaks})
    for number in range(count):
        record = replace(PUZZLE.cards(recipe, number, house_rules, 4), hearts_broken=number % 2 == 0)
        puzzle = Analysis(record)
        cost = minimax(puzzle.rules, record.leader, record.moon)
        for lead in puzzle.leads:
            assert puzzle.cost_of(lead) == cost(puzzle.rules.apply(puzzle.start, lead))


def test_a_week_rises_is_proved_and_reprints(week):
    assert [record.level.step for record in week] == [1, 2, 2, 3, 3, 4, 5]
    assert {bool(record.moon) for record in week} == {True, False}
    for record in week:
        assert record.answer in confirm(record)
        assert PUZZLE.study(read_code(record.code)) == replace(record, date=None, seed=None)
        measured = Analysis(record).difficulty
        assert all(has >= needs for has, needs in zip(measured, DEMANDS[record.level], strict=True))


@pytest.mark.parametrize("day", [0, 2])
def test_false_claims_are_found_without_a_code(week, day):
    record = replace(week[day], code=None)
    puzzle = Analysis(record)
    wrong = puzzle.wrong_leads[0]
    changes = [
        {"answer": str(wrong)},
        {"moves": tuple(map(str, puzzle.best_play(wrong).moves))},
        {"moves": record.moves[:-1]},
        {"level": Level.EXPERT},
        {"moon": None, "max_points": 26},
    ]
    for change in changes + ([{"max_points": record.max_points - 1}] if record.max_points else []):
        with pytest.raises(FalseClaimError):
            confirm(replace(record, **change))


def test_two_touching_cards_that_both_work_are_no_puzzle():
    with pytest.raises(FalseClaimError, match="2C or 3C"):
        confirm(own("2C 3C", "4C 5C", "2H 3H", "4H 5H", max_points=0))


def test_a_puzzle_needs_one_goal(week):
    with pytest.raises(CardprintError, match="one goal"):
        confirm(replace(week[2], max_points=None))


def test_selecting_gives_up():
    with pytest.raises(CardprintError, match="Try another seed"):
        PUZZLE.select(Level.EXPERT, USUAL, 4, range(1))


@pytest.mark.parametrize("style", [{}, {"large_print": True, "paper": "a4", "ink": "mono"}])
def test_the_pages_show_every_card_and_both_lines(week, style, tmp_path):
    record, puzzle = week[6], Analysis(week[6])
    sheet, hints, solution = paths = printed(record, tmp_path, **style)
    for path in paths:
        check_pages(path, large_print=bool(style))
    (text,) = page_texts(sheet)
    assert record.max_points == 0
    assert "Can you take no points?" in text and "Hearts are broken" in text
    assert puzzle.answers[0] in cards_in(text_of(hints).partition("Hint 3")[2])
    main, _, punished = text_of(solution).partition("How the play can go")[2].partition("Why not")
    for words in (main, punished):
        assert set(cards_in(words)) == {card for hand in record.hands for card in hand}
    assert f"In all, you take {puzzle.cost_of(puzzle.wrong_leads[0])} points" in punished


def test_a_bare_record_with_a_forced_lead_prints(tmp_path):
    record = own("2C AH", "4C 5C", "2H 3H", "4H QS", max_points=4, hearts_broken=False)
    assert "2C" in confirm(record)
    sheet, hints, _ = printed(record, tmp_path)
    assert "Until a heart or Q♠ is played" in text_of(sheet) and "tempting" not in text_of(hints)
