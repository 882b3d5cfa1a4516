"""A puzzle's hints and its idea: each fact is checked against the hands and the replayed lines."""

from collections import defaultdict
from functools import cache

import pytest

from cardprint.games.hearts.puzzles.failures import Failure
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.search import Analysis
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES as QUEEN
from cardprint.games.hearts.scorecard import points
from cardprint.page.text import bare
from tests.hearts.test_sheets import HEARTS, SAY, USUAL
from tests.hearts.test_teaching import RULES, beating, of, others
from tests.pdfs import cards_in


@cache
def puzzles():
    found = []
    for recipe, count in ((1, 400), (2, 10), (5, 260)):
        for number in range(count):
            puzzle = Analysis(HEARTS.puzzle.cards(recipe, number, USUAL, 4))
            if len(puzzle.answers) == 1 and puzzle.wrong_leads:
                failure = Failure(puzzle, puzzle.wrong_leads[0])
                found.append((puzzle, failure, idea_of(puzzle)))
    return found


def trick_ends(position):
    if not position.trick.cards:
        return [position]
    return [end for card in RULES.legal_moves(position) for end in trick_ends(RULES.apply(position, card))]


def check_idea(puzzle, failure, case, facts):
    you, hands, card = puzzle.solver, puzzle.start.hands, facts["card"]
    hand, out, tricks = hands[you], others(puzzle.start, you), puzzle.main_line.end.played
    ends = trick_ends(RULES.apply(puzzle.start, card))
    takers = {end.to_play for end in ends}

    def seat(who):
        return (you + who.facts["place"]) % 4

    def named(holdings):
        assert all(set(held.facts["cards"]) <= set(hands[seat(held.facts["who"])]) for held in holdings)
        return {each for held in holdings for each in held.facts["cards"]}

    def hands_over(lead):
        return any(trick.cards[0] == lead and trick.taker(4) != you for trick in tricks)

    if "price" in facts:
        assert facts["price"].facts["points"] == max(end.taken[you] for end in ends)
    if "higher" in facts:
        assert named(facts["higher"]) == beating(card, out) != set()
    if "lead" in facts:
        (later,) = (trick for trick in tricks if trick.cards[0] == facts["lead"])
        assert later.leader == seat(facts["leader"]) != you
    match case:
        case "flush":
            assert QUEEN in facts["spades"] and set(facts["spades"]) == of(
                card.suit, hands[seat(facts["holder"])]
            )
            assert any(QUEEN in t.cards and t.leader == you != t.taker(4) for t in tricks)
        case "run_out":
            assert facts["danger"] in set(later.cards) & set(hand) and facts["danger"].suit != card.suit
            assert facts["lead"].suit == card.suit and facts["last"] == (of(card.suit, hand) == {card})
        case "strip":
            assert of(card.suit, hands[seat(facts["holder"])]) == {facts["lone"]}
            assert any(t.cards[0] == facts["lone"] and t.taker(4) == you for t in failure.line.end.played)
        case "keep_low":
            assert beating(facts["kept"], [facts["lead"]]) and facts["kept"] in later.cards
            assert facts["danger"] in beating(facts["kept"], hand)
            assert beating(facts["lead"], [facts["danger"]])
        case "keep_way_out":
            assert takers == {you} and hands_over(facts["kept"])
        case "cash":
            assert takers == {you} and (facts["way_out"] is None or hands_over(facts["way_out"]))
            assert card in facts["winners"] and not any(beating(each, out) for each in facts["winners"])
        case "offer":
            assert you in takers and len(takers) > 1
        case "hand_over":
            assert you not in takers and (not facts["taker"] or takers == {seat(facts["taker"])})
            assert not any(of(suit, ends[0].hands[you]) for suit in facts["voids"])
            for end in ends if facts["safe"] else ():
                for lead in RULES.legal_moves(end):
                    followers = of(lead.suit, end.hands[you])
                    assert not followers or followers != beating(lead, followers)
        case "give_up":
            assert takers != {you} and not any(sum(end.taken) for end in ends)
        case "draw":
            assert takers == {you} and named(facts["stoppers"]) == beating(facts["promoted"], out) != set()
            assert facts["promoted"].suit == card.suit
            assert any(facts["promoted"] in trick.cards and trick.taker(4) == you for trick in tricks)
        case "collect":
            assert takers == {you} and set(facts["scoring"]) == {each for each in out if points([each])}
            assert (facts["loser"] is None) == (not any(beating(each, out) for each in hand))
        case _:
            pytest.fail(f"{case} is not checked")


def test_every_fact_in_an_idea_is_true():
    for puzzle, failure, found in puzzles():
        assert found.facts["card"] == puzzle.answers[0] and found.technique in HEARTS.puzzle.techniques
        check_idea(puzzle, failure, found.case, found.facts)
    assert len({found.case for *_, found in puzzles()}) == 11


def test_hints_name_cards_of_the_puzzle_and_only_the_solution_says_what_to_lead():
    by_case = defaultdict(list)
    for puzzle, _, found in puzzles():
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


def test_a_solver_who_leads_to_the_fatal_trick_is_told_how_the_lead_came_back():
    told = [(puzzle, failure) for puzzle, failure, _ in puzzles() if failure.words.facts.get("before")]
    assert told
    for puzzle, failure in told:
        facts, tricks = failure.words.facts["before"].facts, failure.line.end.played[: failure.number]
        (at,) = (at for at, trick in enumerate(tricks) if trick.cards[0] == facts["lead"])
        assert tricks[at].leader != puzzle.solver and facts["card"] in tricks[at].cards
        assert facts["card"] in puzzle.start.hands[puzzle.solver]
        assert {trick.leader for trick in tricks[at + 1 :]} == {puzzle.solver}


def test_the_natural_try_fails_as_told():
    for puzzle, failure, _ in puzzles():
        you, facts, line = puzzle.solver, failure.words.facts, failure.line
        before, after = (line.positions[4 * number] for number in (facts["number"] - 1, facts["number"]))
        trick, spent = after.played[-1], puzzle.search.spent
        assert line.moves[0] == puzzle.wrong_leads[0] and spent(before) <= puzzle.limit < spent(after)
        assert facts["lead"] == trick.cards[0] and (facts["leader"] is None) == (trick.leader == you)
        assert facts["card"] in set(trick.cards) & set(before.hands[you]) and bare(SAY(failure.words))
        if puzzle.moon:
            assert facts["winner"] in set(trick.cards) & set(before.hands[after.to_play])
            assert points(facts["scoring"]) == spent(after) - spent(before)
            continue
        assert after.to_play == you and points({facts["card"], *facts["scoring"]}) == facts["points"]
        turn = line.positions[line.moves.index(facts["card"])]
        if facts["number"] == 1:
            assert facts["trapped"] == (not beating(facts["card"], others(turn, you)))
            continue
        assert not puzzle.working(turn)
        for card in RULES.legal_moves(turn) if facts["trapped"] else ():
            assert not beating(card, turn.trick.cards or others(turn, you))
