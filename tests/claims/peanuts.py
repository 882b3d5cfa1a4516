"""What a Peanuts deal's advice for each seat and example round say, against the replayed record."""

import re
from contextlib import suppress

from cardprint.core.cards import ACE, KING, PACK
from cardprint.core.errors import IllegalMoveError
from cardprint.games import game_named
from cardprint.games.peanuts.rules import Act, Move
from tests.claims import Checker, Scene, cards_in
from tests.claims.sheets import claims_nothing, passages, unless
from tests.engines import legal_moves

LEVELS = ("any",)
PEANUTS = game_named("peanuts")
checker, steps = Checker(), Checker()
claim = checker.claim


def faults(record):
    """A scene's `told` is the seat that is spoken to. A picture is of the position before the next step."""
    said, rules, line = passages(record), PEANUTS.engine(record.rules), PEANUTS.line(record)
    seat = None
    for text in said["hints"]:
        if heading := re.fullmatch(r"Player (\d+)", text):
            seat = int(heading[1]) - 1
        else:
            yield from checker.faults(text, Scene(record, rules, line, seat))
    seat = int(re.match(r"You are Player (\d+)", said["solutions"][0])[1]) - 1
    to_tell, at = told_moves(line, seat), 0
    for text in said["solutions"]:
        if " | " in text:
            yield from unless(is_true_row(record, line, text.split(" | ")), record, text)
        elif step := re.fullmatch(r"\d+\. ((?!Count|Put|Sort|Whoever).*)", text):
            yield from steps.faults(step[1], Scene(record, rules, line, seat, to_tell.pop(0)))
        else:
            if re.match(r"Picture (?!1:)", text):
                at = to_tell[0] if to_tell else len(line.moves)
            yield from checker.faults(re.sub(r"^\d\. ", "", text), Scene(record, rules, line, seat, at))
    yield from unless(not to_tell, record, "every move of the seat's is told")


def told_moves(line, seat):
    """The seat's cards, the first race that it loses, and each time that the hands rotate."""
    own = [at for at, move in enumerate(line.moves) if move.seat == seat and move.card]
    races = [at for at in own if line.moves[at].act is Act.LOSE_RACE]
    stuck = [at for at, move in enumerate(line.moves) if move.act is Act.STUCK][:3]
    return sorted({*own, *stuck} - {*races[1:]})


def in_middle(position, seat):
    return sum(played.seat == seat for pile in position.middle for played in pile)


def score(position, seat):
    return in_middle(position, seat) - 2 * len(position.players[seat].peanuts)


def bonus(record, line, seat):
    last = line.moves[-1]
    return record.rules["call-bonus"] if (last.act, last.seat) == (Act.CALL, seat) else 0


def final_score(s, seat):
    return score(s.line.end, seat) + bonus(s.record, s.line, seat)


def signed(words):
    return int(words.replace("−", "-"))


def is_true_row(record, line, cells):
    seat = int(cells[0].removeprefix("Player ")) - 1
    left = len(line.end.players[seat].peanuts)
    parts = [-2 * left, in_middle(line.end, seat)]
    if record.rules["call-bonus"]:
        parts.append(bonus(record, line, seat))
    return list(map(signed, cells[1:])) == [left, *parts, sum(parts)]


def own(s, position=None):
    return (position or s.position).players[s.told]


def places(s, card, position=None):
    """The position after each of the card's moves, by where it lands: on a card, "middle" or "empty"."""
    position, found = position or s.position, {}
    ways = [(Act.MIDDLE, place, "middle") for place in (None, *range(len(position.middle)))]
    ways += [
        (Act.COLUMN, at, shown[-1] if shown else "empty")
        for at, (_, shown) in enumerate(own(s, position).columns)
    ]
    for act, place, name in ways:
        with suppress(IllegalMoveError):
            found[name] = s.rules.apply(position, Move(position.clock + 1, s.told, act, card, place))
    return found


def destination(words):
    return "middle" if "middle" in words else "empty" if "empty" in words else cards_in(words)[-1]


def after_moves(s, words):
    """The position after "4♣ onto 5♥, then 2♦ to the middle", or None if the rules forbid it."""
    position = s.position
    for move in words.split(", then "):
        position = position and places(s, cards_in(move)[0], position).get(destination(move))
    return position


def hosts_of(card):
    return {host for host in PACK if host.rank == card.rank + 1 and host.suit.is_red != card.suit.is_red}


def follows(card, below):
    return card.suit == below.suit and card.rank == below.rank + 1


def column_of(s, card):
    return next((column for column in own(s).columns if card in column.shown), None)


def is_covered(s, card):
    return any(card in column.shown[:-1] for column in own(s).columns)


def goes(s, card, where):
    """Whether the move is legal. Later sentences speak of it."""
    s.remember |= {"card": card, "where": where}
    return where in places(s, card)


claims_nothing(
    checker,
    "(?:Peanuts first|Make room|Watch the middle|Turn up cards|Time your call).",
    "Count the cards that you play to the middle.",
    r"Picture \d+: (?:Peanuts first|Make room|Watch the middle|Turn up cards|"
    r"Ready, go!|“Peanuts!”|Stuck for good)",
    "Fold along the lines, and read only your own part.|Whenever a new peanut "
    "turns up, look at it before anything else.",
    r"You are Player \d+.|Everyone plays at the same time, so the middle keeps changing.",
    "A picture shows your cards just before a move, and its list of moves takes you on to the next picture.",
    "Whenever you have nothing to play, you turn three cards from your hand onto a face-up pile, your waste.",
    "These are your cards as they are dealt.|Give it the first empty column that you get.",
    "Scoring, in this order|Count your peanuts before anything else.|Each one "
    "left is minus 2.|Each is plus 1.",
    "Put your hand, columns and peanuts aside, so that they don’t mix with the middle.",
    "Sort the middle by card back, finished piles too, and give the cards to their owners.",
    "Don’t forget to count.",
    "Winning.|A tie means another round.",
)


@claim("Nothing can move yet, so start turning your hand.")
def nothing_moves(s):
    return not any(move.seat == s.told and move.card for move in legal_moves(s.rules, s.position))


@claim(
    "Put <card> on <card> in the middle, before someone else’s gets there.",
    "Start a pile in the middle with <card>.",
)
def to_middle(s, card, below=None):
    return goes(s, card, "middle") and (follows(card, below) if below else card.rank == ACE)


@claim("Your peanut, <card>, (?:goes on <card>|starts a pile) in the middle.")
def peanut_to_middle(s, card, below):
    return card == own(s).peanut and to_middle(s, card, below)


def gain(s):
    return score(places(s, s.remember["card"])[s.remember["where"]], s.told) - score(s.position, s.told)


@claim("That is worth <n> points: 1 scored and 2 saved.", "That saves <n> points.", "It scores <n> point.")
def is_worth(s, points):
    return gain(s) == points


@claim("It scores 1 point, and you turn up the card beneath it.")
def scores_and_turns(s):
    hidden, shown = column_of(s, s.remember["card"])
    return gain(s) == 1 and hidden and len(shown) == 1


@claim(
    "It fits on <card> in your columns too, but (?:only the middle scores a "
    "point|it would score nothing there)."
)
def fits_too(s, host):
    return host in places(s, s.remember["card"])


@claim(
    "Put your peanut, <card>, onto <card>.",
    "An empty column takes any card, so give it to your peanut, <card>.",
)
def peanut_to_column(s, card, host="empty"):
    return card == own(s).peanut and goes(s, card, host)


@claim(
    "The waste’s <card> fits there too, but it would (?:take the peanut’s place|leave <card> where it is)."
)
def rival(s, waste, card):
    """With the waste's card there, the better card has nowhere to go."""
    after = places(s, waste).get(s.remember["where"])
    is_blocked = after and not places(s, s.remember["card"], after)
    return waste == own(s).waste_top and card in (None, s.remember["card"]) and is_blocked


@claim("That saves 2 points, and keeps the empty column free.")
def keeps_space(s):
    return "empty" in places(s, s.remember["card"]) and gain(s) == 2


@claim("Putting <card> from the waste there would save you nothing.")
def saves_nothing(s, card):
    return card == own(s).waste_top and "empty" in places(s, card)


@claim("Your peanut, <card>, fits nowhere(?: yet)?.")
def fits_nowhere(s, card):
    return card == own(s).peanut and not places(s, card)


@claim("Your peanut, <card>, needs <card> in the middle, and you have that card.")
def needs(s, card, below):
    return fits_nowhere(s, card) and follows(card, below) and goes(s, below, "middle")


@claim("Play it there, and <card> straight after it.")
def straight_after(s, card):
    return "middle" in places(s, card, places(s, s.remember["card"])["middle"])


@claim("Move <words>, and <card> goes onto <card>.")
def moves_for_peanut(s, moves, card, host):
    return card == own(s).peanut and after_moves(s, f"{moves}, then {card.label} onto {host.label}")


@claim("But the waste has just the card: put <words>, and <card> goes onto <card>.")
def waste_for_peanut(s, move, card, host):
    return cards_in(move)[0] == host == own(s).waste_top and moves_for_peanut(s, move, card, host)


@claim("It needs <card>, which is covered.")
def needs_covered(s, host):
    return is_covered(s, host) and host in hosts_of(own(s).peanut)


@claim("The middle is ready for <card>, but yours is covered.")
def ready(s, card):
    return is_covered(s, card) and any(follows(card, pile[-1].card) for pile in s.position.middle)


@claim("Move <words>, and then play <card> to the middle.")
def digs(s, moves, card):
    return after_moves(s, f"{moves}, then {card.label} to the middle")


@claim("<card> lies on (?:a|<n>) face-down cards?.")
def lies_on(s, card, count):
    hidden, shown = column_of(s, card)
    s.remember["card"] = card
    return shown[0] == card and len(hidden) == (count or 1)


@claim(
    "Move it (?:onto <card>|into the empty column)(?:, taking <words> along,)? "
    "and turn (?:that card|the top one) up."
)
def turns_up(s, host, carried):
    on_it = list(column_of(s, s.remember["card"]).shown[1:])
    is_carried = len(on_it) > 1 if carried == "the cards on it" else cards_in(carried or "") == on_it
    return goes(s, s.remember["card"], host or "empty") and is_carried


@claim("Nothing lies under <card>.")
def nothing_under(s, card):
    s.remember["card"] = card
    return column_of(s, card) == ((), (card,))


@claim("Move it onto <cards> when you can, and you have an empty column for a peanut.")
def to_empty(s, hosts):
    return set(hosts) == hosts_of(s.remember["card"])


@claim("Move <words>.")
def moves(s, words):
    s.remember["after"] = after_moves(s, words)
    return s.remember["after"]


@claim("That empties a column, and <card> goes into it.")
def empties(s, card):
    return card == own(s).peanut and s.remember["after"] and "empty" in places(s, card, s.remember["after"])


@claim("If <cards> turns up, put it on <card>: your peanut, <card>, can go on top.")
def if_it_turns_up(s, hosts, landing, card):
    is_free = any(column.shown[-1:] == (landing,) for column in own(s).columns)
    return (
        fits_nowhere(s, card) and set(hosts) == hosts_of(card) and is_free and landing in hosts_of(hosts[0])
    )


@claim("Your peanut, <card>, is waiting for <cards> in your columns, or <card> in the middle.")
def waiting(s, card, hosts, below):
    return fits_nowhere(s, card) and set(hosts) == hosts_of(card) and follows(card, below)


@claim("Your peanut, <card>, fits on no card in a column.")
def king(s, card):
    return card == own(s).peanut and card.rank == KING


@claim("As soon as anyone plays <card> to the middle, put your <card> on it.")
def low_card(s, below, card):
    return follows(card, below) and column_of(s, card) and not is_covered(s, card)


# The end.


@claim(
    "Player <n> has no peanuts left and calls, so everyone stops.",
    "Your peanuts are gone, so you call, and everyone stops.",
)
def calls(s, player=None):
    return s.line.moves[-1].act is Act.CALL and s.line.moves[-1].seat == (player - 1 if player else s.told)


@claim("The others have no more time to get rid of theirs.")
def others_left(s):
    return any(player.peanuts for player in s.line.end.players)


@claim("Calling now catches the others with <n> peanuts?, at minus 2(?: each)?.")
def catches(s, count):
    before = [at for at, move in enumerate(s.line.moves) if move.seat == s.told][-2]
    is_at_once = calls(s) and len(own(s, s.line.positions[before]).peanuts) == 1
    return is_at_once and count == sum(len(player.peanuts) for player in s.line.end.players)


claim(
    "If you played on, a card would score you only 1, "
    "while each peanut that they got rid of would save them 2."
)(others_left)


@claim("Everyone is stuck for the fourth time, so the round ends without a call.")
def stuck_for_good(s):
    return [move.act for move in s.line.moves].count(Act.STUCK) == 4


@claim("You have (?:<n>|no) cards? in the middle and (?:<n>|no) peanuts? left.")
def at_the_end(s, scored, left):
    return (scored or 0, left or 0) == (in_middle(s.line.end, s.told), len(own(s, s.line.end).peanuts))


@claim(
    "Calling first earns you <n>.",
    "Whoever called adds <n>.",
)
def call_bonus(s, points):
    return points == s.record.rules["call-bonus"] > 0


@claim("A player who forgets takes all <n> peanuts, which is minus <n>.")
def whole_pile(s, peanuts, cost):
    return cost / 2 == peanuts == len(own(s, s.line.positions[0]).peanuts) == s.record.rules["pile"]


@claim("Player <n> would have scored <words>, not <words>.")
def forgotten(s, player, instead, scored):
    return (signed(instead), signed(scored)) == (
        in_middle(s.line.end, player - 1) + bonus(s.record, s.line, player - 1) - 2 * s.record.rules["pile"],
        final_score(s, player - 1),
    )


@claim(
    "The game ends after a round in which someone’s total is <n> or more, and the highest total wins.",
    "Call as soon as your peanuts are gone, unless that leaves you 1, 2 or 3 points short of <n>.",
)
def target(s, total):
    return total == s.record.rules["target"]


@claim("If nobody has that many, a total of exactly minus <n> wins “in the hole”.")
def in_the_hole(s, total):
    return target(s, total) and s.record.rules["in-the-hole"]


@claim(
    "If this was the first round, (?:nobody has won yet, so deal again|<words> "
    "(?:has won already|are tied, so deal again))."
)
def winners(s, who):
    scores, goal = (
        [final_score(s, seat) for seat in range(len(s.line.end.players))],
        s.record.rules["target"],
    )
    wins = max(scores) if max(scores) >= goal else -goal if s.record.rules["in-the-hole"] else None
    return re.findall(r"\d+", who or "") == [
        str(number) for number, each in enumerate(scores, 1) if each == wins
    ]


# The steps between pictures.


@steps.claim(
    "(?:<words> )?<card>(?: from the <words>)? (?=to the|onto)(?:onto <card>|to the <words>)"
    "(?:, <words> a pile)?(?:; turn up <card>)?"
)
def step(s, peanut, card, waste, host, where, finishing, turned):
    move, before, after = s.line.moves[s.start], own(s), own(s, s.line.positions[s.start + 1])
    landed = "middle" if move.act is Act.MIDDLE else (before.columns[move.place].shown or ["empty"])[-1]
    hidden = [{card for column in player.columns for card in column.hidden} for player in (before, after)]
    return (
        (card, host or destination(where)) == (move.card, landed)
        and (bool(peanut), bool(waste)) == (card == before.peanut, card == before.waste_top)
        and bool(finishing) == (landed == "middle" and card.rank == KING)
        and hidden[0] - hidden[1] == {turned} - {None}
    )


@steps.claim("Player <n>’s <card> beats yours to the middle; take yours back")
def race_lost(s, player, card):
    move = s.line.moves[s.start]
    twins = [each.seat for each in s.position.middle[move.place] if each.card == card == move.card]
    return move.act is Act.LOSE_RACE and twins == [player - 1] != [s.told]


@steps.claim("All stuck: gather your hand and put its top card under")
def all_stuck(s):
    return s.line.moves[s.start].act is Act.STUCK


def call_faults(why_nots, now, right, rules):
    """Of a question on calling, where a call at once makes the total `now`, and (b) scores one more first."""
    goal = -rules["target"] if rules["in-the-hole"] and now <= -rules["target"] else rules["target"]
    told = [re.fullmatch(r"Why not (.+?)\? (.+)", words.replace("\xa0", " ")).groups() for words in why_nots]
    reasons = [("abcd".index(letter), why) for heads, why in told for letter in re.findall(r"\((.)\)", heads)]
    if sorted([right, *(more for more, _ in reasons)]) != [0, 1, 2, 3] or len(
        dict(map(reversed, told))
    ) < len(told):
        yield f"FALSE: each wrong choice and each reason should come once in {why_nots}"
    for more, why in reasons:
        short = goal - now - more
        holds = {
            "You would still be short, and the others would have had time to play.": short > 0 < more,
            f"You would still be {short} short.": short > 0,
            f"That leaves you {short} short.": short > 0,
            f"That goes past minus {-goal}, which wins nothing.": short < 0,
            "That is more than you need, and gives the others longer to catch up.": short < 0 < goal,
        }
        if not holds.get(why):
            yield f"FALSE at {now} + {more}: {why}"
