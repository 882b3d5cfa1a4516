"""What can be read off a Solitaire table, and what the rules allow from it, for checking words."""

import re

from cardprint import api
from cardprint.core.cards import KING, PACK
from cardprint.games import game_for
from cardprint.games.solitaire.rules import Build, Draw, PlayUp, Recycle
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from tests.claims import GAPS

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13}
HIDDEN = "<count> hidden cards?"
KIND = r"a (?:(?:red|black) (?:\d+|Ace|Jack|Queen|King)|King)"


def kind(text):
    """The cards that answer to words such as "a red 7"."""
    *colour, rank = text.split()[1:]
    alike = (card for card in PACK if card.rank == int(RANKS.get(rank, rank)))
    return {card for card in alike if colour != ["black" if card.suit.is_red else "red"]}


GAPS.update(
    kind=(KIND, kind),
    kinds=(
        rf"{KIND}(?:(?:,|, then|,? and|,? or) {KIND})*",
        lambda text: [*map(kind, re.findall(KIND, text))],
    ),
    count=("|".join(NUMBERS), lambda word: NUMBERS.index(word) + 1),
)


def fits(card, last):
    return card.rank + 1 == last.rank and card.suit.is_red != last.suit.is_red


def heads(position):
    """The first face-up card of each column, with the number of cards hidden under it."""
    return {shown[0]: len(hidden) for hidden, shown in position.columns if shown}


def waiting(position):
    return [card for card, hidden in heads(position).items() if hidden]


def ends(position):
    return [shown[-1] for _, shown in position.columns if shown]


def face_up(position):
    return {card for _, shown in position.columns for card in shown}


def rooms(position):
    return [index for index, (_, shown) in enumerate(position.columns) if not shown]


def lying_on(position, card):
    return next((shown[shown.index(card) + 1 :] for _, shown in position.columns if card in shown), ())


def is_up(position, card):
    return card.rank <= position.up[card.suit]


def lodgers(position, card):
    return [other for other in PACK if fits(other, card) and not is_up(position, other)]


def in_the_way(position, card):
    """All that must go before a card can go up: the cards on it, and the lower ones of its suit."""
    lower = (other for other in PACK if other.suit is card.suit and other.rank < card.rank)
    return {*lying_on(position, card), *(other for other in lower if not is_up(position, other))}


def has_place(position, card):
    return bool(rooms(position)) if card.rank == KING else any(fits(card, end) for end in ends(position))


def moves_of(rules, position, card):
    return [move for move in rules.legal_moves(position) if getattr(move, "card", None) == card]


def landing(position, move):
    """The card that a move lands on, if any."""
    shown = position.columns[move.column].shown if isinstance(move, Build) else ()
    return shown[-1] if shown else None


def future(rules, start, most):
    """Every position that can be reached, whichever columns its cards are in; None if too many."""
    found, queue = {}, [start]
    while queue and len(found) <= most:
        position = queue.pop()
        key = (frozenset(position.columns), position.stock, position.waste, position.recycles)
        if key not in found:
            found[key] = position
            queue += (rules.apply(position, move) for move in rules.legal_moves(position))
    return None if queue else list(found.values())


def drill_wins(rules, position, *, lays=True):
    """Play up, or else lay the waste's top card, or else turn: does that win, whichever place is chosen?"""
    visited = set()
    while not rules.is_won(position):
        legal = rules.legal_moves(position)
        ups = [move for move in legal if isinstance(move, PlayUp)]
        laid = [move for move in legal if isinstance(move, Build) and move.card in position.waste]
        turns = [move for move in legal if isinstance(move, Draw | Recycle)]
        if not ups and (position in visited or not lays or not laid + turns):
            return False
        if laid and not ups:
            places = {landing(position, move): move for move in laid}
            return all(drill_wins(rules, rules.apply(position, move)) for move in places.values())
        visited.add(position)
        position = rules.apply(position, (ups or turns)[-1])
    return True


def plays(scene):
    """Each of a plan's moves of a card, with the position before it."""
    pairs = zip(scene.line.positions[scene.start :], scene.moves, strict=False)
    return [(position, move) for position, move in pairs if isinstance(move, Build | PlayUp)]


def lands(scene, cards, places):
    """Which of these cards the plan puts on one of these places. None is an empty column."""
    builds = ((move.card, landing(at, move)) for at, move in plays(scene) if isinstance(move, Build))
    return next((card for card, place in builds if card in cards and place in places), None)


def can_move(scene, card):
    return bool(moves_of(scene.rules, scene.position, card))


def is_wanted(position, card):
    return any(fits(head, card) for head in heads(position))


def covers(scene, card, hidden):
    return heads(scene.position).get(card) == hidden


def voice(record):
    """What a block says on this record's pages, as plain words."""
    game, stationery = game_for(record), Stationery("", api.Style(), Templates(None), None)
    say = stationery.deal_voice(game, record)

    def plainly(words, **facts):
        spans = say(words, **facts)
        return " ".join("".join(span.card.label if span.card else span.words for span in spans).split())

    return plainly
