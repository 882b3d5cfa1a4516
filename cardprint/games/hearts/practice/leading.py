"""Questions about the card to lead."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.practice.asking import choice, problem, prompt
from cardprint.games.hearts.rules import strength
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES
from cardprint.games.hearts.sight import Sight, above, below, in_suit, rising
from cardprint.games.hearts.techniques import (
    FEW_LEFT,
    FLUSH_OUT_THE_QUEEN,
    RUN_OUT_OF_A_SUIT,
    sure_losers,
)
from cardprint.kinds.table.pictures import Row, in_hand_order
from cardprint.kinds.table.practice import Choice, Problem
from cardprint.page.text import phrase

ENDGAME = 4  # cards in a hand


def lose_the_lead(sight: Sight, *, lowest: bool) -> Problem | None:
    """The others' cards are shown in one heap. The way out may be the `lowest` lead, or may not."""
    if sight.table or len(sight.hand) > ENDGAME or len(losers := sure_losers(sight)) != 1:
        return None
    if (losers[0] == sight.legal[0]) != lowest:
        return None
    known = Row(phrase("questions.still_out"), in_hand_order(sight.unseen, aces_high=True))
    wrong = (_counted(sight, card) for card in sight.legal if _may_win(sight, card))
    return problem(sight, prompt("lose"), _counted(sight, losers[0]), wrong, known)


def count_one_suit(sight: Sight) -> Problem | None:
    for card in () if sight.table else reversed(sure_losers(sight)):
        higher, lower = above(sight.legal, card), below(sight.legal, card)
        if len(in_suit(sight.unseen, card.suit)) > FEW_LEFT or not all(_may_win(sight, up) for up in higher):
            continue
        if higher and (gone := _gone(sight, card.suit)):
            wrong = [_counted(sight, each) for each in higher[:2]]
            wrong += (choice(each, "too_low", better=card) for each in lower)
            known = Row(phrase("questions.gone", suit=card.suit), gone)
            return problem(sight, prompt("count", suit=card.suit), _counted(sight, card), wrong, known)
    return None


def count_two_suits(sight: Sight) -> Problem | None:
    """The lower card is the one that may win."""
    countable = [card for card in sight.legal if len(in_suit(sight.unseen, card.suit)) <= FEW_LEFT]
    for card in () if sight.table else sure_losers(sight):
        traps = [each for each in countable if strength(each) < strength(card) and _may_win(sight, each)]
        if card in countable and traps:
            suits = sorted((card.suit, traps[0].suit))
            gone = [(suit, _gone(sight, suit)) for suit in suits]
            wrong = (
                _counted(sight, each) for each in countable if each.suit in suits and _may_win(sight, each)
            )
            if all(cards for _, cards in gone):
                return problem(sight, prompt("compare", gone=gone), _counted(sight, card), wrong)
    return None


def shorten(sight: Sight) -> Problem | None:
    if sight.table or not (proposal := RUN_OUT_OF_A_SUIT.propose(sight)):
        return None
    card = proposal.card
    left = {each: _rest_of_suit(sight, each) for each in (card, *_lowest_of_other_suits(sight, card))}
    rest = left.pop(card)
    if any(len(cards) <= len(rest) for cards in left.values()):
        return None
    danger = proposal.why.facts["danger"]
    wrong = (choice(each, "leaves", left=cards) for each, cards in left.items())
    return problem(sight, prompt("shorten", danger=danger), choice(card, "shortens", left=rest), wrong)


def flush(sight: Sight) -> Problem | None:
    if not (proposal := FLUSH_OUT_THE_QUEEN.propose(sight)):
        return None
    wrong = (choice(card, "lets_her_hide") for card in _lowest_of_other_suits(sight, proposal.card))
    right = choice(proposal.card, "flushes", spades=below(sight.hand, QUEEN_OF_SPADES))
    return problem(sight, prompt("flush"), right, wrong)


def _may_win(sight: Sight, card: Card) -> bool:
    """Whether the higher cards could all be in hands that have a lower one to play instead."""
    lower = len(below(sight.unseen, card))
    return len(in_suit(sight.unseen, card.suit)) <= lower * len(sight.hand)


def _counted(sight: Sight, card: Card) -> Choice:
    return choice(card, "counted", higher=above(sight.unseen, card), lower=below(sight.unseen, card))


def _gone(sight: Sight, suit: Suit) -> Cards:
    return rising(card for trick in sight.view.played for card in in_suit(trick.cards, suit))


def _rest_of_suit(sight: Sight, card: Card) -> Cards:
    return tuple(other for other in in_suit(sight.hand, card.suit) if other != card)


def _lowest_of_other_suits(sight: Sight, card: Card) -> list[Card]:
    return [other for other in sight.legal if other.suit != card.suit and not below(sight.legal, other)]
