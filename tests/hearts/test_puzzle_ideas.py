"""A puzzle's hints and its idea: what they say is true, and only the solution gives the answer."""

from collections import defaultdict
from functools import cache

from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.page.text import bare
from tests.claims.hearts_puzzles import faults
from tests.hearts.test_sheets import HEARTS, SAY, USUAL
from tests.pdfs import cards_in


@cache
def puzzles():
    found = []
    for recipe, count in ((1, 400), (2, 10), (5, 260)):
        for number in range(count):
            puzzle = Analysis(HEARTS.puzzle.cards(recipe, number, USUAL, 4))
            if len(puzzle.answers) == 1 and puzzle.wrong_leads:
                found.append((HEARTS.puzzle.code(recipe, number, USUAL, 4), puzzle, idea_of(puzzle)))
    return found


def test_every_sentence_of_every_idea_is_true():
    by_case = defaultdict(list)
    for code, _, found in puzzles():
        by_case[found.case].append(code)
    assert len(by_case) == 11
    for code in (code for alike in by_case.values() for code in alike[:3]):
        assert not list(faults(HEARTS.puzzle.study(code)))


def test_hints_name_cards_of_the_puzzle_and_only_the_solution_says_what_to_lead():
    by_case = defaultdict(list)
    for _, puzzle, found in puzzles():
        by_case[found.case].append((puzzle, found))
    for puzzle, found in (each for alike in by_case.values() for each in alike[:4]):
        look, aim, told = (set(cards_in(bare(SAY(found.words(part))))) for part in ("look", "aim", "idea"))
        assert look | aim and look | aim | told <= set().union(*puzzle.start.hands)
        assert puzzle.answers[0] in told - aim


def test_the_first_hint_never_names_the_only_sure_winner():
    puzzle = Analysis(HEARTS.puzzle.cards(1, 850, USUAL, 4))
    found = idea_of(puzzle)
    assert found.case == "cash" and found.facts["winners"] == list(puzzle.answers)
    assert set(cards_in(bare(SAY(found.words("look"))))) == {puzzle.wrong_leads[0]}
