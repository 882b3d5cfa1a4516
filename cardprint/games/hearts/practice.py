"""Practice questions on the techniques of Hearts. They are worded in the template `questions`.

Real moons are too rare to wait for, so a question on one supposes that one player took the earlier points.
"""

from collections.abc import Iterable
from functools import partial

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.rules import strength
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import (
    HIGH,
    MOON_ALARM,
    MOON_NEAR,
    Sight,
    above,
    below,
    in_suit,
    is_top_spade,
    rising,
)
from cardprint.kinds.table.pictures import Row, in_hand_order
from cardprint.kinds.table.practice import Choice, Exercise, prompt
from cardprint.page.text import Phrase, phrase

ENDGAME = 4  # cards in a hand
FEW_LEFT = 4  # as many cards of a suit as a person can keep in mind


def duck(sight: Sight, *, costly: bool) -> Exercise | None:
    """The trick is `costly` if it has points in it already."""
    best, stake = sight.best, points(sight.table)
    if not best or bool(stake) != costly or (sight.is_last and not stake):
        return None
    under, over = below(sight.legal, best), above(sight.legal, best)
    if not under or not over or QUEEN_OF_SPADES in under:
        return None
    if not sight.is_last and not below(sight.unseen, over[0]):
        return None  # counting might show that to be a loser too
    wrong = [_choice(card, "goes_over", best=best, last=sight.is_last, points=stake) for card in over[:2]]
    wrong[1:1] = (_choice(card, "too_low", better=under[-1]) for card in under[:-1][:2])
    right = _choice(under[-1], "ducks", best=best, kept=under[:-1])
    return _exercise(sight, prompt("duck", suit=best.suit), right, wrong)


def play_last(sight: Sight, *, safe: bool) -> Exercise | None:
    """One question for both cases, so that the trick has to be read: is it `safe` to win, or not?"""
    if not (best := sight.best) or not sight.is_last:
        return None
    held, over = in_suit(sight.legal, best.suit), above(sight.legal, best)
    costs = {card: points((*sight.table, card)) if card in over else 0 for card in held}
    free = [card for card in held if not costs[card]]
    if not free or not over or (free[-1] in over) != safe or QUEEN_OF_SPADES in free:
        return None
    wrong = [
        _choice(card, "costs", points=costs[card], scoring=_scoring((*sight.table, card)))
        for card in held
        if costs[card]
    ][:2]
    wrong += (_choice(card, "too_low", better=free[-1]) for card in free[:-1])
    right = _choice(free[-1], "wins_free" if safe else "not_safe", best=best, scoring=_scoring(sight.table))
    return _exercise(sight, prompt("last"), right, wrong)


def stay_under_the_queen(sight: Sight) -> Exercise | None:
    best = sight.best
    if not best or best.suit is not Suit.SPADES or is_top_spade(best) or sight.is_last:
        return None
    small, catchers = below(sight.legal, QUEEN_OF_SPADES), above(sight.legal, QUEEN_OF_SPADES)
    if QUEEN_OF_SPADES not in sight.unseen or not small or not catchers:
        return None
    if above(sight.unseen, QUEEN_OF_SPADES) and len(in_suit(sight.unseen, Suit.SPADES)) <= 2:
        return None  # a higher catcher might be bound to fall
    wrong = [_choice(card, "catches") for card in catchers]
    wrong += (_choice(card, "lower_spade", better=small[-1]) for card in small[:-1])
    return _exercise(sight, prompt("under_queen"), _choice(small[-1], "under_queen"), wrong)


def throw_the_catcher(sight: Sight) -> Exercise | None:
    catchers = above(sight.legal, QUEEN_OF_SPADES)
    if not sight.best or not sight.is_void or QUEEN_OF_SPADES not in sight.unseen or len(catchers) != 1:
        return None
    others = [card for card in _tops(sight.legal) if card not in catchers]
    wrong = (_choice(card, "keeps_catcher", catcher=catchers[0]) for card in others)
    right = _choice(catchers[0], "throws_catcher", led=sight.best.suit)
    return _exercise(sight, prompt("catcher", led=sight.best.suit), right, wrong)


def empty_another_suit(sight: Sight) -> Exercise | None:
    if not sight.best or not sight.is_void or any(map(is_top_spade, sight.hand)):
        return None
    left = {card: below(sight.hand, card) for card in _tops(sight.legal)}
    lone = [card for card in left if not left[card]]
    if len(lone) != 1 or strength(lone[0]) < HIGH or not in_suit(sight.unseen, lone[0].suit):
        return None
    wrong = (_choice(card, "leaves", left=left[card]) for card in left if left[card])
    right = _choice(lone[0], "empties", led=sight.best.suit)
    return _exercise(sight, prompt("second_suit", led=sight.best.suit), right, wrong)


def lead_with_the_queen(sight: Sight) -> Exercise | None:
    held, guards = sight.shortest, below(sight.legal, QUEEN_OF_SPADES)
    if sight.table or QUEEN_OF_SPADES not in sight.hand or not guards or not 1 < len(held) <= len(guards):
        return None
    if not (exercise := _shorten(sight, held, QUEEN_OF_SPADES)):
        return None
    wrong = [_choice(guards[0], "spends_guard"), _choice(held[0], "keeps_high", better=held[-1])]
    wrong += (each for each in exercise.wrong if each.reason.facts["suit"] is not Suit.SPADES)
    return exercise._replace(prompt=prompt("guard"), wrong=wrong)


def hide_the_queen(sight: Sight, *, safe: bool) -> Exercise | None:
    """One question for both cases, so that the trick has to be read: is it `safe` to play her, or not?"""
    best, guards = sight.best, below(sight.legal, QUEEN_OF_SPADES)
    if not best or best.suit is not Suit.SPADES or not guards or sight.legal[-1] != QUEEN_OF_SPADES:
        return None
    if is_top_spade(best) != safe or QUEEN_OF_SPADES not in sight.hand:
        return None
    if not safe and not sight.is_last and not _may_win(sight, QUEEN_OF_SPADES):
        return None
    if safe:
        right = _choice(QUEEN_OF_SPADES, "slips", best=best)
        wrong = [_choice(card, "keeps_queen", best=best) for card in reversed(guards)]
    else:
        right = _choice(guards[-1], "hides")
        wrong = [_choice(QUEEN_OF_SPADES, "queen_wins", last=sight.is_last)]
        wrong += (_choice(card, "lower_spade", better=guards[-1]) for card in guards[:-1])
    return _exercise(sight, prompt("under_queen_held"), right, wrong)


def keep_the_lead(sight: Sight) -> Exercise | None:
    """The answer is not the highest of the choices, so that the cards have to be counted."""
    winners = [card for card in sight.legal if not above(sight.unseen, card)]
    if sight.table or len(sight.hand) > ENDGAME or not sight.top_heart or sum(sight.view.taken) < MOON_ALARM:
        return None
    if not winners or all(card in winners for card in sight.legal[sight.legal.index(winners[0]) :]):
        return None
    wrong = (
        _choice(card, "beatable", higher=above(sight.unseen, card))
        for card in reversed(sight.legal)
        if card not in winners
    )
    asked = prompt("shoot", taken=sum(sight.view.taken))
    return _exercise(sight, asked, _counted(sight, winners[0]), wrong, _still_out(sight))


def keep_high_cards(sight: Sight, *, shooting: bool) -> Exercise | None:
    """Both the shooter and whoever would stop the moon throw away their lowest card."""
    view, card = sight.view, sight.least
    if not sight.best or not sight.is_void or not card or strength(card) >= HIGH or not points(sight.unseen):
        return None
    if sum(view.taken) < MOON_ALARM or (shooting and (not sight.top_heart or points(sight.table))):
        return None
    high = (each for each in _tops(sight.legal) if strength(each) >= HIGH and below(sight.unseen, each))
    wrong = (_choice(each, "gives_up" if shooting and points([each]) else "wastes") for each in high)
    asked = prompt("keep_high", shooting=shooting, best=sight.best, taken=sum(view.taken))
    return _exercise(sight, asked, _choice(card, "keeps_winners"), wrong)


def stop_the_moon(sight: Sight) -> Exercise | None:
    view, best = sight.view, sight.best
    if not best or not sight.is_last:
        return None
    if not (over := above(sight.legal, best)) or not points(sight.table) or sum(view.taken) < MOON_NEAR:
        return None
    wrong = (_choice(card, "lets_through", best=best) for card in reversed(below(sight.legal, best)))
    right = _choice(over[-1], "takes_point", best=best)
    return _exercise(sight, prompt("moon", shooters=best, taken=sum(view.taken)), right, wrong)


def _still_out(sight: Sight) -> Row:
    return Row(phrase("questions.still_out"), in_hand_order(sight.unseen, aces_high=True))


def _tops(cards: Cards) -> list[Card]:
    """The highest of each suit, from the highest down."""
    return [card for card in reversed(cards) if not above(cards, card)]


def _scoring(cards: Cards) -> Cards:
    return tuple(card for card in cards if points([card]))


def lose_the_lead(sight: Sight, *, lowest: bool) -> Exercise | None:
    """The others' cards are shown in one heap. The way out may be the `lowest` lead, or may not."""
    if len(sight.hand) > ENDGAME or len(losers := sight.sure_losers) != 1:
        return None
    if (losers[0] == sight.legal[0]) != lowest:
        return None
    wrong = (_counted(sight, card) for card in sight.legal if _may_win(sight, card))
    return _exercise(sight, prompt("lose"), _counted(sight, losers[0]), wrong, _still_out(sight))


def count_one_suit(sight: Sight) -> Exercise | None:
    for card in reversed(sight.sure_losers):
        higher, lower = above(sight.legal, card), below(sight.legal, card)
        gone = rising(each for trick in sight.view.played for each in in_suit(trick.cards, card.suit))
        is_countable = len(in_suit(sight.unseen, card.suit)) <= FEW_LEFT
        if higher and gone and is_countable and all(_may_win(sight, each) for each in higher):
            wrong = [_counted(sight, each) for each in higher[:2]]
            wrong += (_choice(each, "too_low", better=card) for each in lower)
            known = Row(phrase("questions.gone", suit=card.suit), gone)
            return _exercise(sight, prompt("count", suit=card.suit), _counted(sight, card), wrong, known)
    return None


def _shorten(sight: Sight, held: Cards, danger: Card) -> Exercise | None:
    """Leading the highest of a suit `held` helps to empty it, so that `danger` can be thrown away."""
    card, rest = held[-1], held[:-1]
    left = {each: above(sight.hand, each) for each in _lowest_of_other_suits(sight, card)}
    if any(len(cards) <= len(rest) for cards in left.values()):
        return None
    wrong = (_choice(each, "leaves", left=cards) for each, cards in left.items())
    return _exercise(sight, prompt("shorten", danger=danger), _choice(card, "shortens", left=rest), wrong)


def lead_a_short_suit(sight: Sight) -> Exercise | None:
    return _shorten(sight, *sight.short_lead) if sight.short_lead else None


def flush(sight: Sight) -> Exercise | None:
    if not (spades := sight.flushing_spades):
        return None
    wrong = (_choice(card, "lets_her_hide") for card in _lowest_of_other_suits(sight, spades[-1]))
    return _exercise(sight, prompt("flush"), _choice(spades[-1], "flushes", spades=spades), wrong)


def _may_win(sight: Sight, card: Card) -> bool:
    """Whether the higher cards could all be in hands that have a lower one to play instead."""
    lower = len(below(sight.unseen, card))
    return len(in_suit(sight.unseen, card.suit)) <= lower * len(sight.hand)


def _counted(sight: Sight, card: Card) -> Choice:
    return _choice(card, "counted", higher=above(sight.unseen, card), lower=below(sight.unseen, card))


def _lowest_of_other_suits(sight: Sight, card: Card) -> list[Card]:
    return [other for other in sight.legal if other.suit != card.suit and not below(sight.legal, other)]


def _choice(card: Card, block: str, **facts: object) -> Choice:
    reason = phrase(f"questions.{block}", card=card, suit=card.suit, **facts)
    return Choice(phrase("questions.card", card=card), reason)


def _exercise(
    sight: Sight, asked: Phrase, right: Choice, wrong: Iterable[Choice], known: Row | None = None
) -> Exercise:
    return Exercise(partial(choice_picture, sight, None, known=known), asked, right, list(wrong))
