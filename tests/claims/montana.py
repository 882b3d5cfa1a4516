"""What Montana's deal sheets, plans, steps and notes claim, checked on the table that each speaks of."""

import re
from itertools import permutations

from cardprint import api
from cardprint.core.cards import Card, Suit
from cardprint.core.codes import read_code
from cardprint.games import game_for
from cardprint.games.montana.deals import is_composed
from cardprint.games.montana.rules import Reshuffle, Shift
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.style import Style
from cardprint.page.text import bare
from tests.claims import Checker, Scene, montana_hints, scenes

LEVELS = ("gentle", "easy", "medium", "hard", "expert", "any")
# The first level whose pages may name each technique.
LADDER = {
    "Build the runs": 0,
    "Keep a space alive": 0,
    "Every card has a home": 1,
    "Choose the row": 2,
    "Make room": 2,
    "Watch the": 3,
    "Follow a space": 4,
}
# A search for a win that a note rules out gives up after this many layouts.
MOST_LAYOUTS = 20_000
STATIONERY = Stationery("", Style(), Templates(None), None)

checker = Checker()
claim = checker.claim


def faults(record):
    if not record.moves:
        return
    for text, scene in (
        *scenes(record, "plans"),
        *scenes(record, "notes"),
        *_steps(record),
        *_sheets(record),
    ):
        yield from checker.faults(text, scene)
    yield from montana_hints.faults(record)


def _steps(record):
    game, (explanation,) = game_for(record), api.explain([record], jobs=1)
    rules, line = game.engine(record.rules), game.line(record)
    for number, text in re.findall(r"^(?=.{4}\. ) +(\d+)\. (.*)", explanation.text, re.MULTILINE):
        yield text, Scene(record, rules, line, None, int(number) - 1, int(number))


def _sheets(record):
    game = game_for(record)
    say = PatienceSheets(game, record, STATIONERY).coaching.say
    scene = Scene(record, game.engine(record.rules), game.line(record), None)
    for block in ("deal.promise", "deal.reminder"):
        yield bare(say(block, overleaf=False)), scene
    yield bare(say("deal.today", idea=".")).removesuffix(" ."), scene
    yield bare(say("walkthrough.lead")), scene


# The table, as a player sees it.


def place(position, card):
    return position.places.index(card)


def below(card):
    return Card(card.rank - 1, card.suit)


def left_of(position, at):
    return position.places[at - 1] if at % position.width else None


def started(position):
    firsts = position.places[:: position.width]
    return {card.suit: row for row, card in enumerate(firsts, 1) if card and card.rank == 2}


def free(position):
    rows = started(position)
    return [suit for suit in Suit if suit not in rows], [
        row for row in (1, 2, 3, 4) if row not in rows.values()
    ]


def seat(position, card, row):
    """The card's place, if its suit has this row."""
    return (row - 1) * position.width + card.rank - 2


def matching(position, suit, row):
    cards = (Card(rank, suit) for rank in range(3, position.width + 1))
    return [card for card in cards if place(position, card) == seat(position, card, row)]


def row_of(scene, suit):
    return started(scene.line.end)[suit]


def home(scene, card):
    return place(scene.line.end, card)


def is_plain(scene, card, position=None):
    """Whether the table shows the card's home: its 2 is in place, or only its row is left."""
    position, row = position or scene.position, row_of(scene, card.suit)
    return started(position).get(card.suit) == row or free(position) == ([card.suit], [row])


def is_at_home(scene, card, position=None):
    return is_plain(scene, card, position) and place(position or scene.position, card) == home(scene, card)


def movable(scene, position=None):
    return {move.card for move in scene.rules.shifts(position or scene.position)}


def live(position):
    return sum(bool(position.takes(space)) for space in position.spaces)


def played(scene, *cards):
    """The table after these cards have moved, or None if they can't."""
    position = scene.position
    for card in cards:
        moves = [move for move in scene.rules.shifts(position) if move.card == card]
        if not moves:
            return None
        position = scene.rules.apply(position, moves[0])
    return position


def heirs(scene, card):
    """The cards that could fill the space that this one leaves."""
    return (after := played(scene, card)) and after.takes(place(scene.position, card))


def movers(scene):
    return [getattr(move, "card", None) for move in scene.moves]


def layouts(rules, position):
    """Each layout that can be reached without a reshuffle."""
    seen, waiting = {position.places}, [position]
    while waiting:
        yield (position := waiting.pop())
        for move in () if rules.is_won(position) else rules.shifts(position):
            if (after := rules.apply(position, move)).places not in seen:
                seen.add(after.places)
                waiting.append(after)


def is_lost(scene, position):
    tried = zip(layouts(scene.rules, position), range(MOST_LAYOUTS), strict=False)
    return not any(scene.rules.is_won(each) for each, _ in tried)


# The sheets.


@claim(
    r"A card’s home is its place in the finished rows, under its own rank in the pictures\.",
    r"Any idea that a plan names in brackets is explained in a box\.",
    r"Heavy borders mark the cards of the next plan\.",
    r"A ringed step has a note\.",
    r"There is no promise that it can be won\.",
    r"Lay out the cards like this, leaving the four spaces\.",
    r"Play on\.",
    r"We have no simple reason to give for this part\.",
)
def claims_nothing(scene):
    return True


@claim(r"This deal can be won<words>?\.", r"You have won<words>?!")
def wins(scene, unaided):
    is_so = not unaided or (unaided == " without a reshuffle" and Reshuffle() not in scene.line.moves)
    return is_so and scene.rules.is_won(scene.line.end)


@claim(r"A plain shuffle\.")
def shuffled(scene):
    return scene.record.code and not is_composed(read_code(scene.record.code).recipe)


@claim(
    r"Goal: each row runs from 2 to <words> in one suit\.",
    r"A space after an? <words> or another space is dead\.",
)
def highest_rank(scene, name):
    return int({"Jack": 11, "Queen": 12, "King": 13}.get(name, name)) == scene.position.width


@claim(r"A space takes the card of the same suit, one higher than the card on its left\.")
def takes_the_next(scene):
    pairs = ((table, move) for table in scene.line.positions for move in scene.rules.shifts(table))
    landed = ((scene.rules.apply(table, move), move.card) for table, move in pairs if move.row is None)
    return all(left_of(table, place(table, card)) == below(card) for table, card in landed)


@claim(r"A space that starts a row takes <words>\.")
def takes_a_2(scene, which):
    return which == ("any 2" if scene.rules.move_twos else "a 2, which then stays put")


@claim(r"No reshuffles\.")
def no_reshuffles(scene):
    return not scene.position.orders


@claim(r"Stuck\?", r"Turn the sheet over\.")
def reshuffles_when_stuck(scene):
    return scene.position.orders and not scene.rules.reshuffle_any_time


@claim(r"To reshuffle, turn the sheet over\.")
def reshuffles_at_will(scene):
    return scene.position.orders and scene.rules.reshuffle_any_time


@claim(r"A win in <n> numbered steps?, with <words> reshuffles?\.")
def counts_steps(scene, steps, reshuffles):
    used = scene.line.moves.count(Reshuffle())
    numbered = [each.end for _, each in _steps(scene.record)]
    return numbered == [*range(1, steps + 1)] and reshuffles == {0: "no", 1: "one"}.get(used, str(used))


@claim(r"\(<words>\)", r"Today: <words>\.")
def within_the_level(scene, title):
    (step,) = (step for name, step in LADDER.items() if title.startswith(name))
    choices = [len(scene.rules.legal_moves(each)) for each in scene.line.positions[scene.start : scene.end]]
    had_a_choice = set(choices) != {1} and not scene.remember.get("nameless")
    return had_a_choice and step <= LEVELS.index(scene.record.level or "any")


# The steps.


@claim(r"<card> after <card>(?:, <words>)?")
def step(scene, card, after, for_now):
    later = [getattr(move, "card", None) for move in scene.line.moves[scene.end :]] + [None]
    again = card in later[: later.index(None)]
    return (
        scene.moves == (Shift(card),) and after == below(card) and for_now == ("for now" if again else None)
    )


@claim(r"<card> to start row <n>")
def step_of_a_2(scene, card, row):
    return scene.moves == (Shift(card, row - 1),)


@claim(r"Take reshuffle <n>; the next picture shows the result")
def step_of_a_reshuffle(scene, number):
    taken = scene.line.moves[: scene.end].count(Reshuffle()) + (scene.record.reshuffles_used or 0)
    return reshuffles(scene) and number == taken


@claim(r"To finish, add <cards> to (?:their runs|its run)\.")
def finishes(scene, cards):
    return scene.end == len(scene.line.moves) and cards == movers(scene) and join_runs(scene, cards)


# The aims.


@claim(r"Reshuffle\.")
def reshuffles(scene):
    return scene.moves == (Reshuffle(),)


@claim(r"Build on <card>\.", r"(?:Use|Follow) the space after <card>\.")
def follows(scene, after):
    return after == below(movers(scene)[0])


@claim(r"Start row <n> with <card>\.")
def starts_a_row(scene, row, card):
    scene.remember.update(card=card, row=row)
    return scene.moves[0] == Shift(card, row - 1) and row == row_of(scene, card.suit)


@claim(r"Give row <n> to the <suit>\.")
def gives_a_row(scene, row, suit):
    scene.remember.update(card=Card(2, suit), row=row, goal=seat(scene.position, Card(2, suit), row))
    return Shift(Card(2, suit), row - 1) in scene.moves and row == row_of(scene, suit)


@claim(r"Bring <card> home\.", r"Put <card> where its home will be\.")
def brings_home(scene, card):
    return movers(scene)[0] == card and place(played(scene, card), card) == home(scene, card)


@claim(r"Leave a space for (?:<card>|a 2)\.")
def leaves_a_space(scene, heir):
    return (heir or Card(2, Suit.CLUBS)) in heirs(scene, movers(scene)[0])


@claim(r"Make room for <card>\.")
def makes_room(scene, card):
    scene.remember.update(card=card, goal=home(scene, card))
    return card in movers(scene) and is_at_home(scene, card, scene.line.positions[scene.end])


@claim(r"Clear the home of <card>\.")
def clears(scene, card):
    return place(scene.position, movers(scene)[0]) == home(scene, card)


@claim(r"Free the space after <card>\.")
def frees_a_space(scene, king):
    behind = place(scene.position, king) + 1
    is_dead = king.rank == scene.position.width and behind % king.rank and not scene.position.places[behind]
    return is_dead and king in movers(scene)


@claim(r"Open two spaces side by side\.")
def opens_two(scene):
    origin, after = place(scene.position, movers(scene)[0]), scene.line.positions[scene.start + 1]
    return after.places[origin : origin + 2] == (None, None) and (origin + 1) % after.width


# The reasons.


@claim(r"There is no choice here\.")
def forced(scene):
    return all(
        len(scene.rules.legal_moves(each)) == 1 for each in scene.line.positions[scene.start : scene.end]
    )


@claim(r"All four spaces are dead\.")
def stuck(scene):
    scene.remember["nameless"] = True
    return not live(scene.position)


@claim(r"The other three are dead, so only <card> can move\.")
def only_one(scene, card):
    scene.remember["nameless"] = True
    return live(scene.position) == 1 and movable(scene) == {card}


@claim(r"The <suit> are in order up to <card>, and there is a space for <card>\.")
def in_order(scene, suit, last, card):
    ends = [run[-1] for run in scene.position.runs if len(run) > 1]
    return last in ends and last == below(card) and card.suit == suit and card in movable(scene)


@claim(r"It starts row <n>, and there is a space for <card>\.")
def a_lone_2(scene, row, card):
    return scene.position.runs[row - 1] == (below(card),) and card in movable(scene)


@claim(r"It is the only 2 left without a row\.")
def last_2(scene):
    return free(scene.position)[0] == [scene.remember["card"].suit]


@claim(r"<cards> can then join (?:a run|the runs) too\.")
def join_runs(scene, cards):
    tables = scene.line.positions[scene.end - len(cards) + 1 : scene.end + 1]
    joined = (any(card in run for run in table.runs) for card, table in zip(cards, tables, strict=True))
    return cards == movers(scene)[-len(cards) :] and all(joined)


@claim(r"Next, bring <cards> home\.")
def go_home(scene, cards):
    tables = scene.line.positions[scene.end - len(cards) + 1 : scene.end + 1]
    arrive = (is_at_home(scene, card, table) for card, table in zip(cards, tables, strict=True))
    return cards == movers(scene)[-len(cards) :] and all(arrive)


@claim(r"Once <card> has moved, <card> can go home(?:, and then <cards>)?\.")
def go_home_in_turn(scene, last, first, rest):
    cards = [first, *(rest or ())]
    return movers(scene)[-len(cards) - 1] == last and go_home(scene, cards)


@claim(
    r"(?:Moving <card>|<card> goes home, and) leaves a space that (?:<card>|a 2) can fill"
    r"(?:, while moving <card> would leave a dead one after <card>)?\."
)
def stays_alive(scene, card, homing, heir, rival, king):
    if rival and (heirs(scene, rival) != () or left_of(scene.position, place(scene.position, rival)) != king):
        return False
    is_first = brings_home(scene, homing) if homing else movers(scene)[0] == card
    return is_first and leaves_a_space(scene, heir)


@claim(r"Moving <card> would leave a live space too, so the choice is a guess\.")
def as_alive(scene, card):
    scene.remember["nameless"] = True
    return card != movers(scene)[0] and heirs(scene, card)


@claim(r"Only the <suit> are left for row <n>\.")
def last_row(scene, suit, row):
    return free(scene.position) == ([suit], [row])


@claim(r"(?:There )?<card> is already at home(?: in row <n>)?, so <card> belongs in the space after it\.")
def after_one_at_home(scene, after, row, card):
    is_next = after == below(card) and card in movable(scene)
    return is_next and is_at_home(scene, after) and row in (None, row_of(scene, card.suit))


@claim(r"If <card> starts (?:it|row <n>), (?:then )?<cards> (?:is|are) at home without moving\.")
def would_be_at_home(scene, two, row, cards):
    row = row or scene.remember["row"]
    is_better = len(cards) > scene.remember.get("own", 0) and row == row_of(scene, two.suit)
    return is_better and cards == matching(scene.position, two.suit, row)


def is_best(position, suit, row):
    suits, rows = free(position)
    rivals = [(other, row) for other in suits if other != suit] + [(suit, r) for r in rows if r != row]
    own = len(matching(position, suit, row))
    return suit in suits and row in rows and all(len(matching(position, *pair)) < own for pair in rivals)


@claim(r"No other suit that needs a row has <words> there, and no other free row suits the <suit> as well\.")
def no_tie(scene, how_many, suit):
    row = scene.remember["row"]
    is_worded = how_many == ("any" if len(matching(scene.position, suit, row)) == 1 else "as many")
    return is_worded and is_best(scene.position, suit, row)


@claim(r"Row <n> has no 2 yet, but it suits the <suit> best: <cards> would be at home\.")
def suits_best(scene, row, suit, cards):
    is_so = is_best(scene.position, suit, row) and row == row_of(scene, suit)
    return is_so and cards == matching(scene.position, suit, row)


def at_home_in_all(position, rows):
    return sum(len(matching(position, suit, row)) for suit, row in rows.items())


def best_totals(scene):
    """The most cards that can be at home if the plan's suit has its row, and if it hasn't."""
    suits, rows = free(scene.position)
    ways = [dict(zip(suits, order, strict=True)) for order in permutations(rows)]
    suit, row = scene.remember["card"].suit, scene.remember["row"]
    return [
        max(at_home_in_all(scene.position, way) for way in ways if (way[suit] == row) is has)
        for has in (True, False)
    ]


@claim(r"This row alone doesn’t settle it, so count all the free rows together\.")
def is_close(scene):
    return not is_best(scene.position, scene.remember["card"].suit, scene.remember["row"])


@claim(r"With the <suit> here<words>, <n> cards? (?:is|are) at home without moving\.")
def shared_out(scene, suit, others, total):
    rows = {Suit[name.upper()]: int(row) for name, row in re.findall(r"the (\w+) in row (\d)", others)}
    rows[suit] = scene.remember["row"]
    is_whole = (sorted(rows), sorted(rows.values())) == free(scene.position)
    return is_whole and total == at_home_in_all(scene.position, rows) == best_totals(scene)[0]


@claim(r"With the <suit> anywhere else, (?:it is at most <n>|none is)\.")
def shared_otherwise(scene, suit, most):
    here, elsewhere = best_totals(scene)
    return suit == scene.remember["card"].suit and here > elsewhere == (most or 0)


@claim(r"Counting the cards at home doesn’t single out this row for it, so this is a guess\.")
def guessed_row(scene):
    scene.remember["nameless"] = True
    here, elsewhere = best_totals(scene)
    return is_close(scene) and here <= elsewhere


@claim(r"First <card> must get out of the way(?:, by following <card>)?\.")
def in_the_way(scene, card, after):
    is_there = place(scene.position, card) == scene.remember["goal"]
    return is_there and (not after or can_follow(scene, card, after))


@claim(
    r"Its home, (?:after <card> in|at the start of) row <n>, is taken by <card>"
    r"(?:, which can follow <card>(?: where that lies now)?)?\."
)
def home_is_taken(scene, left, row, lodger, after):
    card = scene.remember["card"]
    is_placed = left_of(scene.position, home(scene, card)) == left and row == row_of(scene, card.suit)
    return is_placed and is_plain(scene, card) and in_the_way(scene, lodger, after)


@claim(r"<card> is where <card> belongs, in row <n>, and can leave while there is a space after <card>\.")
def can_leave(scene, card, owner, row, after):
    is_there = place(scene.position, card) == home(scene, owner) and row == row_of(scene, owner.suit)
    return is_there and can_follow(scene, card, after)


@claim(r"<card> can follow <card>(?: now)?\.")
def can_follow(scene, card, after):
    return after == below(card) and card in movable(scene)


def around(scene, card):
    """The tables just before and after the card's first move, if it can't move yet."""
    at = scene.start + movers(scene).index(card)
    return card not in movable(scene) and scene.line.positions[at : at + 2]


@claim(r"<card> can follow <card> once <card> is out of the way\.")
def waits_for_a_space(scene, card, after, blocker):
    is_blocked = after == below(card) == left_of(scene.position, place(scene.position, blocker))
    return (
        is_blocked
        and around(scene, card)
        and place(around(scene, card)[1], card) == place(scene.position, blocker)
    )


@claim(r"<card> can leave if <card> first goes to a place with a space after it\.")
def waits_for_its_leader(scene, card, after):
    if after != below(card) or not (tables := around(scene, card)):
        return False
    return place(tables[0], after) != place(scene.position, after)


@claim(r"<card> can take the place of <card>, once <card> has left it and <card> has moved next to it\.")
def waits_for_both(scene, card, blocker, again, after):
    is_so = blocker == again and waits_for_its_leader(scene, card, after)
    return is_so and place(around(scene, card)[1], card) == place(scene.position, blocker)


def fill_two(scene, position, space, pair):
    for at, card in enumerate(pair, space):
        if card not in position.takes(at) or position.places[at]:
            return False
        position = scene.rules.apply(position, Shift(card, at // position.width if card.rank == 2 else None))
    return True


@claim(r"That space is dead until <card> moves, and then there is room for <cards>\.")
def room_behind_a_king(scene, king, pair):
    after = scene.line.positions[scene.start + movers(scene).index(king) + 1]
    return frees_a_space(scene, king) and fill_two(scene, after, place(scene.position, king), pair)


@claim(r"<card> can follow <card>, which leaves room for both <cards>\.")
def room_for_two(scene, card, after, pair):
    origin = place(scene.position, card)
    return can_follow(scene, card, after) and fill_two(scene, played(scene, card), origin, pair)


@claim(
    r"(?:It|Then change to the space after <card>, which) takes <card>(?:, whose place takes <card>)?"
    r"(?:, whose place takes <card>|, and so on with <cards>)?\."
)
def follows_a_trail(scene, after, first, second, third, rest):
    cards, done = [*filter(None, (first, second, third)), *(rest or ())], scene.remember.get("traced", 0)
    scene.remember["traced"] = done + len(cards)
    tables = scene.line.positions[scene.start + done :]
    left = [place(table, card) for table, card in zip(tables, cards, strict=False)]
    filled = [place(table, card) for table, card in zip(tables[1:], cards, strict=False)]
    is_next = cards == movers(scene)[done : done + len(cards)] and after == (below(first) if done else None)
    return is_next and filled[1:] == left[:-1]


@claim(r"That brings <cards> home(?:, and takes only <cards> away)?\.")
def trail_brings_home(scene, homing, straying):
    traced = scene.remember["traced"]
    was, now = (
        {card for card in movers(scene)[:traced] if is_at_home(scene, card, table)}
        for table in (scene.position, scene.line.positions[scene.start + traced])
    )
    return (set(homing), set(straying or ())) == (now - was, was - now) and len(now) > len(was)


# The notes.


def mistake(scene):
    return scene.rules.read_move(scene.told.instead)


def spoilt(scene):
    return scene.rules.apply(scene.position, mistake(scene))


@claim(r"<card> (?:after <card>|at the start of row <n>) looks natural, but <words>\.")
def tempts(scene, card, after, row, warning):
    move = Shift(card, row and row - 1)
    is_named = move == mistake(scene) != scene.line.moves[scene.start] and after in (None, below(card))
    return is_named and not any(checker.faults(f"{warning}.", scene))


@claim(r"the space that it leaves is just after <card>, and you would have <words> live spaces? left\.")
def leaves_a_dead_space(scene, king, count):
    left = ["no", "only one", "only two", "only three"].index(count)
    is_dead = king.rank == scene.position.width and king == left_of(
        spoilt(scene), place(scene.position, mistake(scene).card)
    )
    return is_dead and left == live(spoilt(scene)) < live(scene.line.positions[scene.start + 1])


@claim(r"<card> is already at home, and <card> is not\.")
def leaves_home(scene, card, after):
    return is_at_home(scene, card) and place(scene.position, after) != home(scene, after)


@claim(r"<card> would have to come back\.")
def must_come_back(scene, card):
    return place(scene.position, card) == home(scene, card) != place(spoilt(scene), card)


@claim(r"[Tt]hat space is the home of <card>\.")
def blocks_a_home(scene, owner):
    card = mistake(scene).card
    return owner != card and is_plain(scene, owner) and place(spoilt(scene), card) == home(scene, owner)


@claim(r"<card> would be stuck in it until <card> moves\.")
def stuck_behind(scene, card, after):
    return after == below(card) == left_of(spoilt(scene), place(spoilt(scene), card))


@claim(r"(?:only <cards>|none of the other <suit>) would be at home there\.")
def few_at_home(scene, cards, suit):
    two, own = mistake(scene), cards or []
    scene.remember["own"] = len(own)
    return suit in (None, two.card.suit) and own == matching(scene.position, two.card.suit, two.row + 1)


@claim(r"<card> must soon leave the home of <card>\.")
def must_soon_leave(scene, card, owner):
    soon = [move.card for move in scene.line.moves[scene.start : scene.start + 3]]
    return card != owner and place(scene.position, card) == home(scene, owner) and card in soon


@claim(
    r"<card> would be left behind, blocking (?:the home of <card>|the end of the row), "
    r"so leave that space empty for now\."
)
def left_behind(scene, card, owner):
    space = place(spoilt(scene), card)
    return (
        scene.line.end.places[space] == owner != card
        and not scene.line.positions[scene.start + 1].places[space]
    )


@claim(r"it is too soon\.")
def too_soon(scene):
    return mistake(scene) in scene.line.moves[scene.start + 1 :]


@claim(r"<card> can follow <card> where it lies now, and so get out of the home of <card>\.")
def follows_first(scene, card, after, owner):
    is_in_the_way = card != owner and place(scene.position, card) == home(scene, owner)
    return is_in_the_way and after == mistake(scene).card and can_follow(scene, card, after)


@claim(r"After the mistake, the game can’t be won<words>?\.")
def loses(scene, unaided):
    is_hedged = unaided == " without a reshuffle" or not (unaided or scene.position.orders)
    return is_hedged and scene.told.loses == (not scene.position.orders) and is_lost(scene, spoilt(scene))


@claim(r"(?:After <cards>, you|You) would be stuck\.")
def gets_stuck(scene, cards):
    position = spoilt(scene)
    for card in cards or ():
        if movable(scene, position) != {card}:
            return False
        position = scene.rules.apply(position, scene.rules.shifts(position)[0])
    return not movable(scene, position) and not scene.rules.is_won(position)
