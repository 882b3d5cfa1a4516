"""Every sentence of the answers to 13 Pyramid's puzzles. A scene's line is the win, or one wrong choice."""

from cardprint.core.rules import replay
from cardprint.games import game_for
from cardprint.games.pyramid.rules import Draw
from tests.claims import Checker, Scene
from tests.claims.pyramid import HOLDS_UP_MORE, holds_up_more, replayed
from tests.claims.pyramid_table import (
    STATIONERY,
    above,
    forget,
    number,
    onward,
    partners,
    printed,
    ranks,
    reachable,
    takes,
    taking,
    value,
    winning,
)

LEVELS = ("gentle", "easy", "medium", "hard", "expert")
CHECKER = Checker()
claim = CHECKER.claim
claim(HOLDS_UP_MORE)(holds_up_more)


def now(scene):
    """The position that the words have reached."""
    return scene.remember.get("now", scene.line.positions[1])


def is_answer(scene, cards):
    return taking(*cards, scene.position.drawn) == scene.line.moves[0]


def next_take(scene):
    return next(move for move in scene.line.moves[1:] if move != Draw())


@claim(
    r"Taking <cards> uncovers <cards>(?:, which|; then <cards>) "
    r"(?:can go with <cards>|make 13|goes by itself)\."
)
def uncovers(scene, take, opened, needed, mates):
    newly = set(now(scene).uncovered) - set(scene.position.uncovered)
    goes = taking(*(needed or opened), *(mates or ())) == next_take(scene)
    return is_answer(scene, take) and set(opened) == newly and goes


@claim(r"<card> is coming, so (?:keep <cards> ready|have <cards> uncovered) for it\.")
def coming(scene, card, kept, opened):
    in_sight = set(kept or opened) <= set(scene.position.uncovered)
    return (
        card in scene.position.deck
        and taking(card, *(kept or opened)) in scene.line.moves
        and in_sight == bool(kept)
    )


@claim(r"<card> fits into very few sums, so take it now, while you have <card>\.")
def high(scene, card, drawn):
    return card.rank >= 10 and card in scene.line.moves[0].cards and drawn == scene.position.drawn


@claim(r"Save <card> for <card>: the deck has no <words>, and <card> can reach no other in the pyramid\.")
def save(scene, partner, card, lacks, again):
    start = scene.position
    only = reachable(scene.rules, start, card) == {partner} and value(lacks) not in ranks(start.deck)
    return (
        only and (again, value(lacks)) == (card, partner.rank) and taking(card, partner) in scene.line.moves
    )


@claim(r"<card> can never reach <cards>, so <card> is the last <words> that it can go with\.")
def last_partner(scene, card, hidden, drawn, lacks):
    start = scene.position
    none = not reachable(scene.rules, start, card) and value(lacks) not in ranks(start.deck)
    return (
        none and set(hidden) == partners(start, card) and drawn == start.drawn and drawn.rank == value(lacks)
    )


@claim(r"After <cards> you can take <words> more 13s without a draw\.")
def chain(scene, take, count):
    length = (*scene.line.moves[1:], Draw()).index(Draw())
    return is_answer(scene, take) and (length > 4 if count == "several" else length == number(count))


@claim(
    r"Look one move on: taking <cards> would force you to take <cards>, "
    r"but the way to win uses those cards in other 13s\."
)
def forced(scene, rival, cards):
    after = scene.rules.apply(scene.position, taking(*rival, scene.position.drawn))
    return scene.rules.legal_moves(after) == [taking(*cards)] and taking(*cards) not in scene.line.moves


@claim(r"To finish, <words>\.")
def finish(scene, turns):
    return scene.rules.is_won(replayed(scene.rules, now(scene), turns))


@claim(r"Say you then <words>\.")
def plays_on(scene, turns):
    scene.remember["now"] = replayed(scene.rules, now(scene), turns)
    return now(scene)


@claim(r"You must then <words>\.")
def must_play_on(scene, turns):
    position = now(scene)
    plays_on(scene, turns)
    while position != now(scene) and len(moves := scene.rules.legal_moves(position)) == 1:
        position = scene.rules.apply(position, moves[0])
    return position == now(scene)


@claim(r"When <card> came, <card> was still covered\.")
def missed(scene, partner, card):
    scene.remember["card"] = card
    moments = [at for at, _ in onward(scene.rules, scene.line.positions[1]) if at.deck[:1] == (partner,)]
    told = [at for at in moments if any(each == now(scene) for each, _ in onward(scene.rules, at))]
    return partner.rank + card.rank == 13 and any(at.covering(card) for at in told)


@claim(r"(?:Now it is|Now <card> is|That leaves <card>) stuck: there is no <words> left<words>")
def stuck(scene, one, other, lacks, rest):
    card, end = one or other or scene.remember["card"], now(scene)
    left = reachable(scene.rules, end, card) if "can reach" in rest else partners(end, card)
    return (
        value(lacks) + card.rank == 13
        and not left
        and value(lacks) not in ranks(end.deck)
        and all(card in at.standing for at, _ in onward(scene.rules, end))
    )


@claim(r"<cards> can’t be uncovered until <card> has gone\.")
def beneath(scene, cards, card):
    return all(card in above(now(scene), each) for each in cards)


@claim(r"<cards> must go before <card> is uncovered\.")
def on_top(scene, cards, card):
    return set(cards) <= above(now(scene), card)


@claim(r"The deck is used up, and <cards> can’t go\.")
def runs_out(scene, cards):
    end = now(scene)
    return not end.deck and not takes(scene.rules, end) and set(cards) == set(end.uncovered)


@claim(
    r"Playing on in another way doesn’t help\.",
    r"However you play on, the deck runs out before the pyramid is gone\.",
)
def loses(scene):
    return not winning(scene.rules, scene.line.positions[1])


def faults(record):
    puzzle = game_for(record)
    rules, start = puzzle.engine(record.rules), puzzle.line(record).positions[record.at]
    question = puzzle.question(record, STATIONERY.deal_voice(puzzle, record))
    for choice, reason in zip(record.choices, question.reasons, strict=True):
        line = replay(rules, start, record.moves[record.at :] if choice == record.answer else [choice])
        yield from CHECKER.faults(printed(puzzle, record, reason), Scene(record, rules, line, None))
    forget()
