"""What the checks of 13 Pyramid work out for themselves, from the rules alone."""

import re
from dataclasses import replace
from functools import cache

from cardprint.deals.explaining import _plain
from cardprint.games.pyramid.rules import Draw, Take
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.style import Style

STATIONERY = Stationery("", Style(), Templates(None), None)
NAMED = {"Ace": 1, "Ten": 10, "Jack": 11, "Queen": 12}
NUMBERS = {"no": 0, "the last": 1, "only one": 1, "two": 2, "three": 3, "four": 4}


def printed(game, record, words):
    return _plain(STATIONERY.deal_voice(game, record), words)


def values(words):
    return {int(NAMED.get(word, word)) for word in re.findall(r"\d+|Ace|Ten|Jack|Queen", words)}


def value(words):
    (only,) = values(words)
    return only


def number(words):
    return next(count for word, count in reversed(NUMBERS.items()) if word in words)


def ranks(cards):
    return {card.rank for card in cards}


def taking(*cards):
    return Take(frozenset(filter(None, cards)))


def takes(rules, position):
    return [move for move in rules.legal_moves(position) if move != Draw()]


def usable(rules, position):
    """The cards of the deck that would make 13."""
    return [card for card in position.deck if takes(rules, replace(position, drawn=card))]


def runs(rules, position, most):
    """Where each way of taking up to so many 13s ends, with how many it took."""
    following = takes(rules, position) if most else []
    ends = [run for take in following for run in runs(rules, rules.apply(position, take), most - 1)]
    return [(count + 1, end) for count, end in ends] or [(0, position)]


def above(position, card):
    """Everything that has to go before this card is uncovered."""
    return {each for cover in position.covering(card) for each in (cover, *above(position, cover))}


def can_meet(rules, position, one, other):
    """Whether two cards of the pyramid could go together once all else was out of their way."""
    for upper, lower in ((one, other), (other, one)):
        if lower in above(position, upper):
            return rules.covered_pair and lower in position.covering(upper)
    return True


def partners(position, card):
    return {other for other in position.standing if other.rank + card.rank == 13}


def reachable(rules, position, card):
    return {other for other in partners(position, card) if can_meet(rules, position, card, other)}


def key(position):
    return position.places, position.deck, position.drawn


@cache
def onward(rules, position):
    """Every position that can follow, each with its moves and where they lead, the furthest first."""
    found = {}

    def visit(position):
        if key(position) not in found:
            moves = {move: rules.apply(position, move) for move in rules.legal_moves(position)}
            for after in moves.values():
                visit(after)
            found[key(position)] = position, moves

    visit(position)
    return list(found.values())


@cache
def winning(rules, start):
    """The keys of the positions from which the game can be won."""
    found = set()
    for position, moves in onward(rules, start):
        if rules.is_won(position) or any(key(after) in found for after in moves.values()):
            found.add(key(position))
    return found


def forget():
    onward.cache_clear()
    winning.cache_clear()
