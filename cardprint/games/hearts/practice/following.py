"""Questions about the card to play to a trick that somebody else has led."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.practice.asking import choice, problem, prompt
from cardprint.games.hearts.rules import strength
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import Sight, above, below, in_suit, is_top_spade
from cardprint.games.hearts.techniques import HIGH, MOON_ALARM
from cardprint.kinds.table.practice import Choice, Problem


def duck(sight: Sight, *, costly: bool) -> Problem | None:
    """The trick is `costly` if it has points in it already."""
    best, stake = sight.best, points(sight.table)
    if not best or bool(stake) != costly or (sight.is_last and not stake) or _is_moon_near(sight):
        return None
    under, over = below(sight.legal, best), above(sight.legal, best)
    if not under or not over or QUEEN_OF_SPADES in under:
        return None
    if not sight.is_last and not below(sight.unseen, over[0]):
        return None  # counting might show that to be a loser too
    wrong = [choice(card, "goes_over", best=best, last=sight.is_last, points=stake) for card in over[:2]]
    wrong[1:1] = (choice(card, "too_low", better=under[-1]) for card in under[:-1][:2])
    right = choice(under[-1], "ducks", best=best, kept=under[:-1])
    return problem(sight, prompt("duck", suit=best.suit), right, wrong)


def play_last(sight: Sight, *, safe: bool) -> Problem | None:
    """One question for both cases, so that the trick has to be read: is it `safe` to win, or not?"""
    if not (best := sight.best) or not sight.is_last or _is_moon_near(sight):
        return None
    held, over = in_suit(sight.legal, best.suit), above(sight.legal, best)
    costs = {card: points((*sight.table, card)) if card in over else 0 for card in held}
    free = [card for card in held if not costs[card]]
    if not free or not over or (free[-1] in over) != safe or QUEEN_OF_SPADES in free:
        return None
    wrong = [
        choice(card, "costs", points=costs[card], scoring=_scoring((*sight.table, card)))
        for card in held
        if costs[card]
    ][:2]
    wrong += (choice(card, "too_low", better=free[-1]) for card in free[:-1])
    right = choice(free[-1], "wins_free" if safe else "not_safe", best=best, scoring=_scoring(sight.table))
    return problem(sight, prompt("last"), right, wrong)


def stay_under_the_queen(sight: Sight) -> Problem | None:
    best = sight.best
    if not best or best.suit is not Suit.SPADES or is_top_spade(best) or sight.is_last:
        return None
    small, catchers = below(sight.legal, QUEEN_OF_SPADES), above(sight.legal, QUEEN_OF_SPADES)
    if QUEEN_OF_SPADES not in sight.unseen or not small or not catchers:
        return None
    if above(sight.unseen, QUEEN_OF_SPADES) and len(in_suit(sight.unseen, Suit.SPADES)) <= 2:
        return None  # a higher catcher might be bound to fall
    wrong = [choice(card, "catches") for card in catchers]
    wrong += (choice(card, "lower_spade", better=small[-1]) for card in small[:-1])
    return problem(sight, prompt("under_queen"), choice(small[-1], "under_queen"), wrong)


def throw_the_catcher(sight: Sight) -> Problem | None:
    catchers = above(sight.legal, QUEEN_OF_SPADES)
    if not sight.best or not _is_void(sight) or QUEEN_OF_SPADES not in sight.unseen or len(catchers) != 1:
        return None
    others = [card for card in _tops(sight.legal) if card not in catchers]
    wrong = (choice(card, "keeps_catcher", catcher=catchers[0]) for card in others)
    right = choice(catchers[0], "throws_catcher", led=sight.best.suit)
    return problem(sight, prompt("catcher", led=sight.best.suit), right, wrong)


def empty_another_suit(sight: Sight) -> Problem | None:
    if not sight.best or not _is_void(sight) or any(map(is_top_spade, sight.hand)):
        return None
    left = {card: below(sight.hand, card) for card in _tops(sight.legal)}
    lone = [card for card in left if not left[card]]
    if len(lone) != 1 or strength(lone[0]) < HIGH or not in_suit(sight.unseen, lone[0].suit):
        return None
    wrong = (choice(card, "leaves", left=left[card]) for card in left if left[card])
    right = choice(lone[0], "empties", led=sight.best.suit)
    return problem(sight, prompt("second_suit", led=sight.best.suit), right, wrong)


def stop_the_moon(sight: Sight, *, by_winning: bool) -> Problem | None:
    """Take a point yourself, or give one to anybody but the shooter."""
    view, best = sight.view, sight.best
    if not best or not sight.is_last or not _is_moon_near(sight):
        return None
    shooters = sight.table[(view.taken.index(max(view.taken)) - view.trick.leader) % view.players]
    if (shooters == best) != by_winning or _is_void(sight) == by_winning:
        return None
    wrong: list[Choice]
    if by_winning:
        stoppers = [card for card in above(sight.legal, best) if points((*sight.table, card))]
        wrong = [choice(card, "lets_through", best=best) for card in reversed(below(sight.legal, best))]
    else:
        stoppers = [] if points(sight.table) else list(_scoring(sight.legal))
        wrong = [choice(card, "no_point", best=best) for card in reversed(sight.legal) if not points([card])]
    if not stoppers:
        return None
    card = stoppers[-1]
    right = choice(card, "takes_point" if by_winning else "gives_point", best=best)
    return problem(sight, prompt("moon", shooters=shooters, taken=sum(view.taken)), right, wrong)


def _is_moon_near(sight: Sight) -> bool:
    taken = sight.view.taken
    return max(taken) == sum(taken) >= MOON_ALARM and not taken[sight.view.seat]


def _is_void(sight: Sight) -> bool:
    return not in_suit(sight.hand, sight.table[0].suit)


def _tops(cards: Cards) -> list[Card]:
    """The highest of each suit, from the highest down."""
    return [card for card in reversed(cards) if not above(cards, card)]


def _scoring(cards: Cards) -> Cards:
    return tuple(card for card in cards if points([card]))
