"""Each practice question is answered again, by making its moves with plain lists of cards."""

from functools import cache

import pytest

from cardprint.games import game_named
from cardprint.handouts.questions import answer
from cardprint.page.text import bare
from tests.claims import peanuts
from tests.table_questions import name_of, only_best, some_questions, voice

PEANUTS = game_named("peanuts")
USUAL = PEANUTS.house_rules({})
EACH_TECHNIQUE = pytest.mark.parametrize("technique", PEANUTS.techniques[:-1], ids=lambda each: each.name)


@cache
def watched():
    return [list(PEANUTS.watch(None, PEANUTS.cards(0, number, USUAL, 3), number)) for number in range(15)]


def goes_up(card, tops):
    return card.rank == 1 or any((top.suit, top.rank + 1) == (card.suit, card.rank) for top in tops)


def goes_on(card, host):
    return host.rank == card.rank + 1 and host.suit.is_red != card.suit.is_red


def outcome(view, card, onto, to_middle):
    """What a move gains, whether the peanut then has a place in sight, and whether a card turns up."""
    hidden, stacks = [count for count, _ in view.layout], [list(shown) for _, shown in view.layout]
    tops, moving = list(view.tops), [card]
    if not to_middle:
        target = next(place for place, stack in enumerate(stacks) if stack[-1:] == [onto] * bool(onto))
        assert onto is None or goes_on(card, onto)
    if card not in (view.peanut, view.waste_top):
        [stack] = [stack for stack in stacks if card in stack]
        moving = stack[stack.index(card) :]
        del stack[stack.index(card) :]
    if to_middle:
        assert moving == [card]
        assert goes_up(card, tops)
        tops.append(card)
    else:
        stacks[target] += moving
    bare = [count for count, stack in zip(hidden, stacks, strict=True) if not stack]
    lands = any(goes_on(view.peanut, stack[-1]) for stack in stacks if stack)
    return {
        "gain_prompt": to_middle + 2 * (card == view.peanut),
        "room_prompt": 0 in bare or lands or goes_up(view.peanut, tops),
        "turn_up_prompt": any(bare),
    }


def merit(view, prompt, choice):
    if name_of(choice.words) == "turn":
        return False
    if name_of(choice.words) == "card":
        card, free = choice.words.facts["card"], [shown[-1] for _, shown in view.layout if shown]
        assert goes_up(card, view.tops) == (name_of(choice.reason) != "must_wait")
        return card in (view.peanut, view.waste_top, *free) and goes_up(card, view.tops)
    found = outcome(view, **choice.words.facts)
    assert choice.reason.facts.get("points", found["gain_prompt"]) == found["gain_prompt"]
    return found[prompt]


@EACH_TECHNIQUE
def test_just_one_choice_answers_the_prompt(technique):
    checked = 0
    for looks in watched():
        for look in looks:
            for problem in filter(None, (form(look) for form in technique.forms)):
                right, *wrong = (
                    merit(look.view, name_of(problem.prompt), choice)
                    for choice in (problem.right, *problem.wrong)
                )
                assert all(right > each for each in (0, *wrong))
                checked += bool(wrong)
    assert checked > 5


@EACH_TECHNIQUE
def test_the_letter_goes_with_the_right_reason(technique):
    for question in some_questions(PEANUTS, technique, USUAL, 2):
        rights = ("makes_room", "scores", "turn_up")
        merits = [each.facts.get("points", name_of(each) in rights) for each in question.reasons]
        assert only_best(question, merits)


@pytest.mark.parametrize("chosen", [{}, {"target": 5, "call-bonus": 10}, {"in-the-hole": False}])
def test_a_call_waits_only_for_a_winning_total_within_three_cards(chosen):
    rules = PEANUTS.house_rules(chosen)
    for question in some_questions(
        PEANUTS, PEANUTS.technique_named("time-your-call"), rules, 4, spread=False
    ):
        total, target = question.prompt.facts["total"], rules["target"]
        now = total + question.picture.words.facts["middle"] + rules["call-bonus"]
        winning = (n for n in range(4) if now + n >= target or (rules["in-the-hole"] and now + n == -target))
        assert [choice.facts["more"] for choice in question.choices] == [0, 1, 2, 3]
        assert question.answer == next(winning, 0)
        assert not PEANUTS.winners(rules, [total, 0])
        _, _, *why_nots, _ = (bare(block.text) for block in answer(question, 1, voice(PEANUTS, rules)))
        assert not list(peanuts.call_faults(why_nots, now, question.answer, rules))
