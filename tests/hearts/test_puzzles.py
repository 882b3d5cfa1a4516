"""Hearts puzzles: how they are reached, the search, the levels, the claims and the pages."""

from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from cardprint import api
from cardprint.core.cards import read_cards
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.deals.checking import confirm
from cardprint.games.hearts.masks import CARD, cards_of
from cardprint.games.hearts.puzzles.recipes import DEMANDS, RECIPES, endgame
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.page.style import Style
from tests.hearts.test_puzzle_codes import PINNED, PUZZLE, studied
from tests.pdfs import cards_in, check_pages, page_texts, text_of

USUAL = PUZZLE.house_rules({})


def pinned(level, *, moon=False):
    alike = (then for then in PINNED if (then["level"], "moon" in then) == (level, moon))
    return studied(next(alike)["code"])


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
    for number in range(3):
        reached = endgame(RECIPES[recipe], number, queen_breaks=queen_breaks)
        deal = Record(game="hearts", rules=house_rules, hands=tuple(map(cards_of, reached.dealt)))
        end = replay(rules, rules.start(deal), (str(CARD[bit]) for bit in reached.played)).end
        record = PUZZLE.cards(recipe, number, house_rules, 4)
        assert replace(end, played=()) == rules.start(record)
        assert len(record.hands[0]) == RECIPES[recipe].tricks
        scorers = {seat for seat, taken in enumerate(end.taken) if taken}
        assert scorers <= {record.leader} if record.moon else len(scorers) > 1


@pytest.mark.parametrize(("recipe", "many"), [(1, 4), (2, 1), (5, 4)])
def test_the_search_agrees_with_plain_minimax(recipe, many):
    for number in range(many):
        house_rules = PUZZLE.house_rules({"queen-breaks": number % 4 < 2})
        record = replace(PUZZLE.cards(recipe, number, house_rules, 4), hearts_broken=number % 2 == 0)
        puzzle = Analysis(record)
        cost = minimax(puzzle.rules, record.leader, record.moon)
        for lead in puzzle.leads:
            assert puzzle.cost_of(lead) == cost(puzzle.rules.apply(puzzle.start, lead))


@pytest.mark.parametrize("level", Level)
def test_a_selected_puzzle_meets_the_demands_of_its_level(level):
    measured = Analysis(PUZZLE.select(level, USUAL, 4, count())).difficulty
    assert all(has >= needs for has, needs in zip(measured, DEMANDS[level], strict=True))


@pytest.mark.parametrize("moon", [True, False])
def test_false_claims_are_found_without_a_code(moon):
    record = replace(pinned(Level.GENTLE, moon=moon), code=None)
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


def test_a_puzzle_needs_one_goal():
    with pytest.raises(CardprintError, match="one goal"):
        confirm(replace(pinned(Level.GENTLE), max_points=None))


def test_selecting_gives_up():
    with pytest.raises(CardprintError, match="Try another seed"):
        PUZZLE.select(Level.HARD, USUAL, 4, range(1))


def test_the_pages_show_every_card_and_both_lines(tmp_path):
    record = pinned(Level.EXPERT)
    puzzle = Analysis(record)
    sheet, hints, solution = paths = printed(record, tmp_path, large_print=True, paper="a4", ink="mono")
    for path in paths:
        check_pages(path, large_print=True)
    (text,) = page_texts(sheet)
    assert record.max_points == 2
    assert "2 points" in text and ("Hearts are broken" in text) == record.hearts_broken
    assert puzzle.answers[0] in cards_in(text_of(hints).partition("Hint 3")[2])
    main, _, punished = text_of(solution).partition("How the play can go")[2].partition("Why not")
    for words in (main, punished):
        assert set(cards_in(words)) == {card for hand in record.hands for card in hand}
    assert f"In all, you take {puzzle.cost_of(puzzle.wrong_leads[0])} points" in punished


def test_a_bare_record_with_a_forced_lead_prints(tmp_path, text_only):
    record = own("2C AH", "4C 5C", "2H 3H", "4H QS", max_points=4, hearts_broken=False)
    assert "2C" in confirm(record)
    sheet, hints, _ = printed(record, tmp_path)
    assert "Until a heart or Q♠ is played" in text_of(sheet) and "tempting" not in text_of(hints)
