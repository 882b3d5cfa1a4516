"""What the reasons of Montana's puzzles claim, checked on each choice."""

import re
from types import SimpleNamespace

from cardprint.core.cards import Suit
from cardprint.deals.explaining import _plain
from cardprint.games import game_for
from cardprint.games.montana.rules import Shift
from tests.claims import CARD, CARDS, Checker, Scene
from tests.claims import montana as table
from tests.claims.montana import below, home, left_of, mistake, place, spoilt

LEVELS = ("gentle", "easy", "medium", "hard", "expert")

checker = Checker()
claim = checker.claim
# The chains of moves, and a few slips, are worded as in a walkthrough.
checker.checks += table.checker.checks


def faults(record):
    puzzle = game_for(record)
    say, line = table.STATIONERY.voice(puzzle, record.rules), puzzle.line(record)
    for choice, reason in zip(record.choices, puzzle.question(record, say).reasons, strict=True):
        told = SimpleNamespace(instead=choice)
        scene = Scene(record, puzzle.engine(record.rules), line, told, record.at, len(line.moves))
        yield from checker.faults(_plain(say, reason), scene)


def ever_move(scene):
    """Every card that can still move after the choice."""
    tables = table.layouts(scene.rules, spoilt(scene))
    return {move.card for each in tables for move in scene.rules.shifts(each)}


@claim(r"Next play <words>, and you have won<n>?\.", r"Go on with <words>; another <n> moves win\.")
def goes_on(scene, listed, more):
    found = re.findall(rf"({CARD})(?: \(to row (\d)\))?", listed)
    moves = tuple(Shift(CARDS[card], int(row) - 1 if row else None) for card, row in found)
    is_whole = 1 + len(moves) + (more or 0) == len(scene.moves) and scene.rules.is_won(scene.line.end)
    return is_whole and scene.moves[: 1 + len(moves)] == (mistake(scene), *moves)


@claim(r"Row <n> is in order up to <card>, so <card> joins the run and need never move again\.")
def joins_the_run(scene, row, after, card):
    return (
        spoilt(scene).runs[row - 1][card.rank - 3 :][:2] == (after, card)
        and card not in table.movers(scene)[1:]
    )


@claim(
    r"Moving <card> leaves a live space (?:after <card>|at the start of a row), "
    r"which (?:<card>|a 2) can fill\."
)
def stays_alive(scene, card, left, heir):
    return left == left_of(spoilt(scene), place(scene.position, card)) and table.leaves_a_space(scene, heir)


@claim(r"<card> is already at home in row <n>, so the space after it is the home of <card>\.")
def goes_home(scene, after, row, card):
    return table.after_one_at_home(scene, after, row, card)


@claim(r"Row <n> suits the <suit> best: with <card> at its start, <cards> are at home without moving\.")
def suits_best(scene, row, suit, two, cards):
    scene.remember["two"] = move = Shift(two, row - 1)
    is_played = move in scene.moves and move in scene.rules.shifts(scene.position)
    return is_played and len(cards) > 1 and table.suits_best(scene, row, suit, cards)


@claim(r"But that 2 has to wait until <card> has moved\.")
def two_waits(scene, card):
    others = (move for move in scene.rules.shifts(scene.position) if move.card.rank > 2 and move.card != card)
    too_soon = [scene.rules.apply(scene.position, move) for move in (scene.remember["two"], *others)]
    return mistake(scene).card == card and all(table.is_lost(scene, each) for each in too_soon)


@claim(r"The space after <card> is dead until <card> moves\.")
def is_dead(scene, king, again):
    return king == again and table.frees_a_space(scene, king)


@claim(r"Once <card> has moved, <card> can follow <card>\.")
def way_out(scene, card, king, after):
    is_new = Shift(king) not in scene.rules.shifts(scene.position)
    return is_new and after == below(king) and table.movers(scene)[:2] == [card, king]


@claim(r"Then there is room for both <cards>\.")
def room_for_two(scene, pair):
    return table.fill_two(scene, spoilt(scene), place(scene.position, mistake(scene).card), pair)


@claim(
    r"<card> leaves a space after another space, and that soon wakes up: "
    r"<card> fills the first, and <card> the second\."
)
def wakes(scene, card, *pair):
    return table.fill_two(scene, spoilt(scene), place(scene.position, card) - 1, pair)


@claim(r"<card> is in the home of <card>, in row <n>(?:, and can get out of the way by following <card>)?\.")
def in_a_home(scene, card, owner, row, after):
    is_there = place(scene.position, card) == home(scene, owner) and row == table.row_of(scene, owner.suit)
    return is_there and (not after or table.can_follow(scene, card, after))


@claim(r"Follow the space that <card> leaves: it takes <card>, whose space takes <words>\.")
def follows(scene, first, second, listed):
    cards = [first, second, *(CARDS[card] for card in re.findall(CARD, listed))]
    tables = scene.line.positions[scene.start :]
    landings = [place(after, card) for after, card in zip(tables[1:], cards, strict=False)]
    scene.remember["home"] = [card for card in cards if home(scene, card) == landings[cards.index(card)]]
    are_played = [move.card for move in scene.moves[: len(cards)]] == cards
    return are_played and landings[1:] == [place(scene.position, card) for card in cards[:-1]]


@claim(r"This trail takes <cards> home\.")
def brings_home(scene, cards):
    return list(cards) == scene.remember["home"]


@claim(r"(?:Of the other <suit>, only <cards>|None of the other <suit>) would be at home in row <n>\.")
def few_at_home(scene, suit, cards, none, row):
    """It is a reason only if the win gives this row, or this suit, a partner with more."""
    suit = none if suit is None else suit
    wins = [pair for pair in table.started(scene.line.end).items() if (pair[0] == suit) != (pair[1] == row)]
    is_worse = any(len(table.matching(scene.position, *pair)) > len(cards or ()) for pair in wins)
    return is_worse and table.few_at_home(scene, cards, suit)


@claim(r"It leaves a dead space, after (?:<card>|another space)\.")
def leaves_a_dead_space(scene, king):
    origin = place(scene.position, mistake(scene).card)
    return not spoilt(scene).takes(origin) and left_of(spoilt(scene), origin) == king


@claim(r"It takes <card> away from its home\.")
def leaves_home(scene, card):
    return table.must_come_back(scene, card)


@claim(r"It is too soon: <card> should first follow <card> where it lies now\.")
def too_soon(scene, card, after):
    order = table.movers(scene)
    return after == below(card) == mistake(scene).card and order.index(card) < order.index(after)


@claim(r"With this choice, the game can’t be won without a reshuffle\.")
def loses(scene):
    return table.is_lost(scene, spoilt(scene))


@claim(r"With this choice, all four spaces are dead: you are stuck\.")
def stuck(scene):
    return not table.live(spoilt(scene)) and loses(scene)


@claim(
    r"With this choice, none of the <words> can move again<cards>?, so <card> is stuck away from home\.",
    r"With this choice, (?:no <words> can ever move except|only) <cards>(?: can ever move)?, "
    r"so <card> is stuck away from home\.",
)
def dead_end(scene, names, cards, stranded):
    suits = [suit for suit in Suit if not names or suit.name.lower() in names]
    moving = {card for card in ever_move(scene) if card.suit in suits}
    is_stuck = stranded.suit in suits and stranded not in moving and loses(scene)
    return is_stuck and moving == set(cards or ()) and place(spoilt(scene), stranded) != home(scene, stranded)


def is_knotted(scene, card, after):
    scene.remember.setdefault("knot", []).append(card)
    return after == below(card)


@claim(r"(?:With this choice, )?<card> can’t move until <card> does\.")
def beside(scene, card, after):
    return is_knotted(scene, card, after) and left_of(spoilt(scene), place(spoilt(scene), card)) == after


@claim(r"(?:With this choice, )?<card> can’t follow <card>, which is at the end of a row\.")
def at_the_end(scene, card, after):
    return is_knotted(scene, card, after) and (place(spoilt(scene), after) + 1) % scene.position.width == 0


@claim(r"(?:With this choice, )?<card> can’t follow <card>, because <card> is in the way\.")
def blocked(scene, card, after, blocker):
    return is_knotted(scene, card, after) and left_of(spoilt(scene), place(spoilt(scene), blocker)) == after


@claim(r"So <words> can ever move\.")
def knot(scene, who):
    cards = scene.remember["knot"]
    return (
        who == ("neither" if len(cards) == 2 else "none of them")
        and ever_move(scene).isdisjoint(cards)
        and loses(scene)
    )
