"""Each practice question is answered again from its picture and prompt alone."""

from dataclasses import replace
from itertools import product

import pytest

from cardprint import api
from cardprint.core.cards import PACK, Suit, read_card
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.deals.checking import confirm
from cardprint.games import game_named
from tests.hearts.test_puzzles import minimax
from tests.table_questions import name_of, only_best, rows_of, some_questions, voice

HEARTS = game_named("hearts")
PUZZLE, USUAL = HEARTS.puzzle, HEARTS.house_rules({})
QUEEN = read_card("QS")


def height(card):
    return (card.rank - 2) % 13


def worth(cards):
    return sum(13 if card == QUEEN else card.suit is Suit.HEARTS for card in cards)


def beats(card, other):
    return card.suit == other.suit and height(card) > height(other)


class Reader:
    def __init__(self, question):
        rows, self.facts = rows_of(question), question.prompt.facts
        self.hand = rows.get("Your hand") or rows["Your hand, on lead"]
        self.trick = rows.get("The trick so far", [])
        following = [card for card in self.trick if card.suit == self.trick[0].suit]
        self.best = max(following, key=height, default=None)
        gone = [card for label, row in rows.items() if "played" in label for card in row]
        self.out = rows.get("The others hold, between them") or set(PACK) - {*gone, *self.hand}

    def suit(self, card):
        return [held for held in self.hand if held.suit == card.suit and held != card]

    def cost(self, card):
        return worth([*self.trick, card]) if beats(card, self.best) else 0

    def always_loses(self, card):
        """However the rest of the suit is shared out, somebody has nothing but higher cards."""
        out = [other for other in self.out if other.suit == card.suit]
        for seats in product(range(3), repeat=len(out)):
            hands = [[each for each, at in zip(out, seats, strict=True) if at == seat] for seat in range(3)]
            forced = any(hand and all(beats(each, card) for each in hand) for hand in hands)
            if not forced and max(map(len, hands)) <= len(self.hand):
                return False
        return True

    def merit(self, prompt, card):
        match prompt:
            case "duck":
                return beats(self.best, card), height(card)
            case "last":
                assert len(self.trick) == 3
                return not self.cost(card), height(card)
            case "lose":
                return self.always_loses(card)
            case "count":
                return self.always_loses(card), height(card)
            case "shorten" | "second_suit":
                return -len(self.suit(card))
            case "catcher":
                return not any(beats(held, QUEEN) for held in self.hand if held != card)
            case "flush":
                return beats(QUEEN, card)
            case "under_queen":
                return beats(QUEEN, card), height(card)
            case "guard":
                return card.suit is not Suit.SPADES, -len(self.suit(card)), height(card)
            case "under_queen_held":
                return card != QUEEN or beats(self.best, QUEEN), height(card)
            case "shoot":
                return not any(beats(other, card) for other in self.out)
            case "keep_high":
                return not worth([card]), -height(card)
        assert (prompt, len(self.trick)) == ("moon", 3)
        winner = card if beats(card, self.best) else self.best
        return winner != self.facts["shooters"] and worth([*self.trick, card]) > 0

    def true_facts(self, card):
        return {
            "best": self.best,
            "higher": {other for other in self.out if beats(other, card)},
            "lower": {other for other in self.out if beats(card, other)},
            "left": set(self.suit(card)),
            "kept": {held for held in self.hand if beats(card, held)},
            "spades": {held for held in self.hand if held.suit is Suit.SPADES},
            "last": len(self.trick) == 3,
        }


@pytest.mark.parametrize("technique", HEARTS.techniques, ids=lambda technique: technique.name)
def test_just_one_choice_answers_the_prompt(technique):
    chosen = {"passing": True, "queen-breaks": False} if HEARTS.techniques.index(technique) % 2 else {}
    for question in some_questions(HEARTS, technique, HEARTS.house_rules(chosen), len(technique.forms) + 1):
        reader, prompt = Reader(question), name_of(question.prompt).removesuffix("_prompt")
        cards = [choice.facts["card"] for choice in question.choices]
        following = [card for card in reader.hand if reader.best and card.suit == reader.best.suit]
        assert set(cards) <= set(following or reader.hand)
        assert only_best(question, [reader.merit(prompt, card) for card in cards])
        for card, reason in zip(cards, question.reasons, strict=True):
            for name, truth in reader.true_facts(card).items():
                told = reason.facts.get(name, truth)
                assert (set(told) if isinstance(truth, set) else told) == truth
            if name_of(reason) == "costs":
                assert reason.facts["points"] == worth(reason.facts["scoring"]) == reader.cost(card)


def test_questions_follow_from_the_numbers_and_end_with_them():
    say, duck = voice(HEARTS, USUAL), HEARTS.techniques[0]
    assert not list(HEARTS.questions(duck, USUAL, [], say))
    first, again = (list(HEARTS.questions(duck, USUAL, range(5), say)) for _ in range(2))
    assert first == again and 0 < len(first) <= 5


@pytest.mark.parametrize("name", ["get-off-lead", "win-when-safe"])
def test_puzzles_on_a_technique_make_questions_whose_other_leads_fail(name):
    rules, technique = PUZZLE.engine(USUAL), PUZZLE.technique_named(name)
    records = api.puzzle(seed="q", level="gentle", technique=technique.name, count=3, jobs=1)
    questions = [PUZZLE.question(record, voice(PUZZLE, USUAL)) for record in records]
    assert {question.answer for question in questions} == {0, 1, 2}
    for record, question in zip(records, questions, strict=True):
        assert (record.technique, question.technique) == (technique.name, technique)
        start, cost = rules.start(record), minimax(rules, record.leader, moon=False)
        costs = [cost(rules.apply(start, choice.facts["card"])) for choice in question.choices]
        assert costs.pop(question.answer) == record.max_points < min(costs)
        told = [each.facts["result"].facts["cost"] for each in question.reasons if name_of(each) == "fails"]
        assert told == costs


def test_a_record_may_lack_its_technique_but_not_name_another():
    [record] = api.puzzle(seed="q", level="gentle", technique="get-off-lead", jobs=1)
    assert confirm(replace(record, technique=None)) == confirm(record)
    with pytest.raises(FalseClaimError, match="technique is get-off-lead"):
        confirm(replace(record, technique="duck", code=None))


def test_what_never_turns_up_is_refused():
    with pytest.raises(CardprintError, match="Choose duck"):
        api.puzzle(technique="stop-a-moon")
    with pytest.raises(CardprintError, match="medium or hard"):
        api.puzzle(technique="flush-out-the-queen", level="expert")
