"""Each practice question is answered again from its picture and prompt alone."""

import pytest

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.games import game_named
from cardprint.games.eights.player import watch
from tests.table_questions import name_of, only_best, rows_of, some_questions

PLAIN, SCORED = game_named("crazy-eights"), game_named("crazy-eights-scored")
CASES = [
    pytest.param(game, technique, game.house_rules(chosen), id=f"{game.name} {technique.name} {chosen}")
    for game, chosen, techniques in (
        (PLAIN, {}, PLAIN.techniques),
        (PLAIN, {"partners": True}, [PLAIN.technique_named("missing-suit")]),
        (SCORED, {}, [SCORED.technique_named(name) for name in ("high-cards", "hard-to-match")]),
    )
    for technique in techniques
]


def fits(card, top, suit):
    return card.rank in (8, top.rank) or card.suit == suit


@pytest.mark.parametrize(("game", "technique", "rules"), CASES)
def test_just_one_choice_answers_the_prompt(game, technique, rules):
    for question in some_questions(game, technique, rules, len(technique.forms) + 1):
        rows = rows_of(question)
        hand, earlier = rows.pop("Your hand"), rows.pop("Earlier discards", [])
        earlier += rows.pop(next((label for label in rows if label.startswith("Discarded")), None), [])
        [(label, [top])] = rows.items()
        to_follow = next((card.suit for card in PACK if card.suit.name.lower() in label), top.suit)
        out = set(PACK) - {top, *hand, *earlier}
        merits = []
        for choice, reason in zip(question.choices, question.reasons, strict=True):
            card, named = choice.facts["card"], choice.facts["named"]
            assert card in hand
            assert fits(card, top, to_follow)
            assert (named is not None) == (card.rank == 8)
            suit, left = card.suit if named is None else named, set(hand) - {card}
            sets = {
                "left": left,
                "kept": {held for held in left if held.suit == suit and held.rank != 8},
                "unseen": {other for other in out if other.rank == card.rank},
                "seen": {other for other in (top, *left, *earlier) if other.rank == card.rank},
            }
            following = sum(other.suit == suit and other.rank != 8 for other in out)
            if name_of(reason) == "suit_seen":
                assert reason.facts["seen"] == 12 - following
            else:
                assert all(set(reason.facts.get(name, cards)) == cards for name, cards in sets.items())
            total = sum(min(held.rank, 10) for held in left)
            assert reason.facts.get("total", total) == total
            blockers = {other for other in out if not any(fits(held, other, other.suit) for held in left)}
            if name_of(reason) == "spends_eight":
                assert reason.facts["top"] in blockers
            by_prompt = {
                "eight_prompt": not blockers,
                "steer_prompt": len(sets["kept"]),
                "match_prompt": -len(sets["unseen"]),
                "missing_prompt": suit == question.prompt.facts.get("top", top).suit,
                "last_card_prompt": -following,
                "points_prompt": -total,
            }
            merits.append(by_prompt[name_of(question.prompt)])
        assert only_best(question, merits)


def test_a_player_who_drew_has_none_of_that_suit():
    rules, checked = PLAIN.house_rules({}), 0
    engine = PLAIN.engine(rules)
    for number in range(10):
        record = PLAIN.study(PLAIN.code(0, number, rules, 4))
        positions = PLAIN.line(record).positions
        hands = {position.discards: position.hands for position in positions}
        for turn in watch(engine, positions[0], Stream("eights players", number)):
            if turn.drew and turn.drew[0].rank != 8:
                theirs = hands[turn.view.discards][turn.view.next_rival]
                assert turn.drew[0].suit not in {card.suit for card in theirs}
                checked += 1
    assert checked > 3
