"""Solitaire's hints: the words say just what the advice does, the moves obey it, and each reason is true."""

from itertools import pairwise

from cardprint.core.cards import ACE, BY_NOTATION, KING, PACK, QUEEN
from cardprint.games.solitaire.rules import Build, PlayUp, Recycle
from tests.claims import Checker, Scene, cards_in, scenes
from tests.claims.solitaire_table import HIDDEN, face_up, fits

MOST_ITEMS = 6

tips, reasons = Checker(), Checker()


def fits_kind(card, kind):
    return all(fits(card, each) for each in kind)


def are_twins(card, other):
    return card != other and card.rank == other.rank and card.suit.is_red == other.suit.is_red


def dealt_on(scene, card):
    """How many cards it is dealt on, or None in the stock."""
    piles = (column.hidden + column.shown for column in scene.line.positions[0].columns)
    return next((pile.index(card) for pile in piles if card in pile), None)


def covers(scene, card, number):
    return number is None or dealt_on(scene, card) == number


def landing(position, move):
    """Where a card's move puts it, as advice writes that."""
    if isinstance(move, PlayUp):
        return "F"
    shown = position.columns[move.column].shown
    return str(shown[-1]) if shown else "empty"


def first_moves(line):
    """When and where each card first moves."""
    found = {}
    for at, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        if isinstance(move, Build | PlayUp):
            found.setdefault(move.card, (at, landing(position, move)))
    return found


def obeys(line, card, after, to):
    first = first_moves(line)
    if card not in first:
        return True
    at, place = first[card]
    return to in (None, place) and (after is None or (after in first and first[after][0] < at))


def advises(scene, card, after, to, why):
    scene.remember["said"].append((card, after, to))
    about = Scene(scene.record, scene.rules, scene.line, scene.told)
    about.remember = {"card": card, "after": after, "to": to}
    return not list(reasons.faults(why, about))


@tips.claim(r"<card> must go onto <card>: <words>\.")
def goes_onto(scene, card, place, why):
    return advises(scene, card, None, str(place), why)


@tips.claim(r"<card> must go straight up, not onto a column: <words>\.")
def goes_up(scene, card, why):
    return advises(scene, card, None, "F", why)


@tips.claim(r"<card> must go into an empty column: <words>\.")
def goes_to_empty(scene, card, why):
    return advises(scene, card, None, "empty", why)


@tips.claim(r"Leave <card> where it is until <card> has moved: <words>\.")
def waits(scene, card, after, why):
    return advises(scene, card, after, None, why)


@tips.claim(r"Leave <card> in the stock until <card> has moved: <words>\.")
def waits_in_stock(scene, card, after, why):
    return advises(scene, card, after, None, why) and card in scene.position.stock


@tips.claim(r"\(<cards> will turn up\.\)")
def will_turn_up(scene, cards):
    scene.remember["known"].update(cards)
    shown = face_up(scene.position)
    return all(card not in shown and cards_in(scene.told.text).count(card) > 1 for card in cards)


@tips.claim(r"The solution goes through the stock <words>\.")
def passes(scene, words):
    count = 1 + sum(isinstance(move, Recycle) for move in scene.line.moves)
    return words == {1: "only once", 2: "twice"}.get(count, f"{count} times")


PLACED = "<card> (?:will turn up|starts) in column <n>"


@tips.claim(rf"{PLACED}(?:(?:,|,? and) {PLACED})?(?:(?:,|,? and) {PLACED})?(?:,? and {PLACED})?\.")
def in_columns(scene, *filled):
    placed = {card: number for card, number in zip(filled[::2], filled[1::2], strict=True) if card}
    scene.remember["placed"] = placed
    scene.remember["known"].update(placed)
    for card, number in placed.items():
        column = scene.position.columns[number - 1]
        if card not in (column.shown if f"{card.label} starts" in scene.told.text else column.hidden):
            return False
    return True


@tips.claim(r"(?:All four|The other) <words> will turn up in the stock\.")
def in_stock(scene, name):
    rank, placed = ACE if "Ace" in name else KING, scene.remember.pop("placed", {})
    others = [card for card in PACK if card.rank == rank and card not in placed]
    return set(others) <= set(scene.position.stock) and (len(others) > 1) == name.endswith("s")


@reasons.claim(f"it covers {HIDDEN}")
def digs(scene, number):
    return covers(scene, scene.remember["card"], number)


@reasons.claim(f"that makes a place for <card>, which covers {HIDDEN}")
def makes_a_place(scene, heir, number):
    return scene.remember["to"] != "F" and fits(heir, scene.remember["card"]) and covers(scene, heir, number)


@reasons.claim(f"with <card>, it makes a bridge for <card>, which covers {HIDDEN}")
def bridges(scene, link, heir, number):
    joined = fits(link, scene.remember["card"]) and fits(heir, link)
    return scene.remember["to"] != "F" and joined and covers(scene, heir, number)


@reasons.claim(f"that empties a column for <card>(?:, which covers {HIDDEN})?")
def empties(scene, king, number):
    card = scene.remember["card"]
    at, _ = first_moves(scene.line)[card]
    taken = Build(king, scene.line.positions[at].column_of(card)) in scene.line.moves[at:]
    return dealt_on(scene, card) == 0 and king.rank == KING and taken and covers(scene, king, number)


@reasons.claim(
    "on the way, the solution splits a stack to play up <cards>, moving what covers it onto <card>",
    "on the way, the solution splits stacks to play up <cards>",
)
def splits(scene, freed, twin=None):
    line, (until, _) = scene.line, first_moves(scene.line)[scene.remember["card"]]
    made = {}
    for position, move, following in zip(line.positions[:until], line.moves, line.moves[1:], strict=False):
        if isinstance(move, Build) and isinstance(following, PlayUp):
            pair = (following.card, move.card)
            if any(pair in pairwise(shown) for _, shown in position.columns):
                made[following.card] = landing(position, move)
    return all(card in made for card in freed) and (twin is None or made[freed[0]] == str(twin))


@reasons.claim("on <card> it would block that card’s way up")
def blocks(scene, parent):
    return fits(scene.remember["card"], parent) and scene.remember["to"] != str(parent)


@reasons.claim(f"they compete for an empty column(?:, and <card> covers {HIDDEN})?")
def kings_compete(scene, king=None, number=None):
    pair = scene.remember["card"], scene.remember["after"]
    homeless = all(card.rank == KING and dealt_on(scene, card) != 0 for card in pair)
    return homeless and king in (None, pair[1]) and covers(scene, king, number)


@reasons.claim(f"they compete for an empty column, and <card>, which covers {HIDDEN}, fits on <card>")
def queen_chooses(scene, queen, number, king):
    only = fits(queen, king) and not fits(queen, scene.remember["card"])
    return kings_compete(scene, king) and only and covers(scene, queen, number)


@reasons.claim(f"<card>, which covers {HIDDEN}, wants a King of the other colour")
def wrong_king(scene, queen, number):
    king = scene.remember["card"]
    return (queen.rank, king.rank) == (QUEEN, KING) and not fits(queen, king) and covers(scene, queen, number)


@reasons.claim("emptying its column before a King needs it would waste <kind>(?:, which <card> wants)?")
def empties_early(scene, kind, rival):
    card = scene.remember["card"]
    return dealt_on(scene, card) == 0 and fits_kind(card, kind) and (rival is None or are_twins(card, rival))


@reasons.claim(f"they compete for <kind>(?:, and <card> covers {HIDDEN})?")
def twins_compete(scene, kind, other, number):
    card, after = scene.remember["card"], scene.remember["after"]
    wanted = fits_kind(card, kind)
    return are_twins(card, after) and wanted and other in (None, after) and covers(scene, after, number)


@reasons.claim(f"kept down, it gives <card> a place(?: to move off {HIDDEN})?")
def kept_down(scene, heir, number):
    card = scene.remember["card"]
    lands = first_moves(scene.line)[heir][1] == str(card)
    return heir == scene.remember["after"] and lands and covers(scene, heir, number)


@reasons.claim("taking it changes where <card> comes in the next pass’s threes")
def shifts(scene, later):
    stock, card = scene.position.stock, scene.remember["card"]
    return scene.rules.draw == 3 and scene.rules.passes != 1 and later in stock[stock.index(card) + 1 :]


def items_of(hint):
    return [
        (BY_NOTATION[one["card"]], BY_NOTATION.get(one.get("after")), one.get("to")) for one in hint.advice
    ]


def faults_of(told):
    """The faults of a deal's hints, given as texts with their scenes."""
    known, items = set(), []
    for text, scene in told:
        code, own = scene.record.code, items_of(scene.told)
        known.update(face_up(scene.position))
        scene.remember |= {"said": [], "known": known}
        yield from tips.faults(text, scene)
        if scene.remember["said"] != own:
            yield f"FALSE {code}: the advice is not what this says: {text}"
        if not all(obeys(scene.line, *item) for item in own):
            yield f"FALSE {code}: the solution goes against this: {text}"
        if not known.issuperset(cards_in(text)):
            yield f"FALSE {code}: a hidden card is named as if in sight: {text}"
        items += own
        if len(items) > MOST_ITEMS:
            yield f"FALSE {code}: too much advice: {text}"


def faults(record):
    return faults_of(scenes(record, "hints"))
