"""Every sentence of 13 Pyramid's hints, checked against all the games that its deal allows."""

from functools import cache

from cardprint.core.cards import PACK, read_cards
from cardprint.games.pyramid.rules import Draw
from tests.claims import Checker, cards_in, scenes
from tests.claims.pyramid_table import above, can_meet, key, onward, ranks, taking, value, winning

CHECKER = Checker()
claim = CHECKER.claim
MOST_ITEMS = 4


@cache
def options(rules, start):
    """Each move that is open while the game can still be won: from where, and whether it keeps the win."""
    good = winning(rules, start)
    return [
        (position, move, key(after) in good)
        for position, moves in onward(rules, start)
        if key(position) in good
        for move, after in moves.items()
    ]


def in_wins(scene):
    return [(position, move) for position, move, wins in options(scene.rules, scene.position) if wins]


def slips(scene):
    return [(position, move) for position, move, wins in options(scene.rules, scene.position) if not wins]


def ways(scene, card):
    return {move for _, move in in_wins(scene) if card in move.highest_first}


def is_needed(scene, take):
    return any(ways(scene, card) == {take} for card in take.cards if card in scene.position.standing)


def named(scene, words):
    """The cards in these words, if just those of the deck are said to be drawn."""
    cards = cards_in(words)
    rightly = all(
        (f"the {card.label} that you will draw" in words) == (card in scene.position.deck) for card in cards
    )
    return cards if rightly else []


def advised(item):
    return taking(*read_cards(f"{item['card']} {item['to'].replace('+', ' ')}"))


@claim(r"When you draw <card>, use it on <words>\.")
def order_for_a_drawn_card(scene, card, mates):
    return card in scene.position.deck and order(scene, card, mates)


@claim(r"Keep <card> for <words>\.", r"Take <card> only with <words>\.")
def order_for_a_card_in_sight(scene, card, mates):
    return card in scene.position.standing and order(scene, card, mates)


def order(scene, card, mates):
    take = scene.remember["take"] = taking(card, *named(scene, mates))
    scene.remember.setdefault("orders", set()).add(take)
    return take in scene.line.moves


@claim(r"That spares <card>, which (?:has to|can) go with <words>\.")
def spares(scene, card, mates):
    take, later = scene.remember["take"], taking(card, *named(scene, mates))
    at = scene.line.moves.index(take)
    rivals = [set(move.highest_first) for move in scene.rules.legal_moves(scene.line.positions[at])]
    return any(card in rival and rival & take.cards for rival in rivals) and follows(scene, card, later)


@claim(r"That takes <cards> off <card>, which (?:has to|can) go with <words>\.")
def uncovers(scene, covers, card, mates):
    lifted = scene.remember["take"].cards.intersection(scene.position.covering(card))
    return set(covers) == lifted and follows(scene, card, taking(card, *named(scene, mates)))


def follows(scene, card, later):
    moves, must = scene.line.moves, f"{card.label}, which has to" in scene.told.text
    return later in moves[moves.index(scene.remember["take"]) + 1 :] and (not must or is_needed(scene, later))


@claim(r"That <words> <card>, which can then go with <words> before you draw again\.")
def follows_at_once(scene, how, card, mates):
    moves, covers = scene.line.moves, cards_in(how)
    if not (uncovers(scene, covers, card, mates) if covers else spares(scene, card, mates)):
        return False
    return (
        Draw() not in moves[moves.index(scene.remember["take"]) : moves.index(taking(card, *cards_in(mates)))]
    )


@claim(r"No other <words> will do for <card>: <words>\.")
def rules_out_the_others(scene, partner, card, obstacles):
    groups = [(cards_in(words), words) for words in obstacles.split(";")]
    listed = {other for others, _ in groups for other in others}
    return (
        listed == other_partners(scene, card)
        and no_other_will_do(scene, partner, card)
        and all(is_ruled_out(scene, card, other, words) for others, words in groups for other in others)
    )


def other_partners(scene, card):
    return {other for other in PACK if other.rank + card.rank == 13} - scene.remember["take"].cards


def no_other_will_do(scene, partner, card):
    pairs = {taking(card, other) for other in other_partners(scene, card)}
    fits = value(partner) + card.rank == 13 and card in scene.remember["take"].cards
    return fits and len(pairs) == 3 and not pairs & ways(scene, card)


def is_ruled_out(scene, card, other, words):
    if words.endswith("out of its reach"):
        return not can_meet(scene.rules, scene.position, card, other)
    if words.endswith("needed elsewhere"):
        return other in scene.position.standing or any(is_needed(scene, way) for way in ways(scene, other))
    moments = [at for at, move in in_wins(scene) if move == Draw() and at.deck[0] == other]
    if other not in scene.position.deck:
        return False
    if words.endswith("too late"):
        return all(card not in at.standing for at in moments)
    return words.endswith("too soon") and all(card in at.standing and at.covering(card) for at in moments)


@claim(r"<words> fit into very few sums(?:, and no other <words> will do for <card>)?\.")
def high_card(scene, high, partner, card):
    is_high = value(high) >= 10 and value(high) in ranks(scene.remember["take"].cards)
    return is_high and (not card or no_other_will_do(scene, partner, card))


@claim(r"<words> fit into very few sums, and <card> holds up <n> cards?\.")
def holds_up(scene, high, card, count):
    start = scene.position
    buried = sum(card in above(start, other) for other in start.standing)
    return high_card(scene, high, None, None) and card in scene.remember["take"].cards and buried == count


@claim(r"There is no win without that 13\.")
def every_win_has_it(scene):
    return is_needed(scene, scene.remember["take"])


@claim(r"You will draw <card>, and the wrong 13 for it can lose this deal\.")
def clue_to_a_drawn_card(scene, card):
    return card in scene.position.deck and can_go_wrong(scene, card)


@claim(r"The wrong 13 for <card> can lose this deal\.")
def clue_to_a_card_in_sight(scene, card):
    return card in scene.position.standing and can_go_wrong(scene, card)


@claim(r"Think twice <words> <card>\.")
def clue_to_a_choice(scene, when, card):
    scene.remember["card"] = card
    has_choice = len(ways(scene, card)) > 1 or scene.rules.free_draw
    return (when == "when you draw") == (card in scene.position.deck) and has_choice


def can_go_wrong(scene, card):
    scene.remember["card"] = card
    return any(card in move.highest_first for _, move in slips(scene))


@claim(r"Think what you will have left for <words> that comes later\.")
def comes_later(scene, coming):
    moves = scene.line.moves
    at = next(at for at, move in enumerate(moves) if scene.remember["card"] in move.highest_first)
    return value(coming) in ranks(scene.line.positions[at].deck)


@claim(r"Count the <words>s that <card> could go with\.")
def right_partners(scene, partner, card):
    return value(partner) + card.rank == 13


@claim(r"Only one 13 for it wins\.")
def only_way(scene):
    return len(ways(scene, scene.remember["card"])) == 1


@claim(r"Look for the way that lets <card> go before you draw again\.")
def goes_before_a_draw(scene, card):
    at, later = (
        next(at for at, move in enumerate(scene.line.moves) if each in move.highest_first)
        for each in (scene.remember["card"], card)
    )
    return at < later and Draw() not in scene.line.moves[at:later]


@claim(r"First see what <card> could go with\.", r"Think how you will get <card> uncovered\.")
def in_sight(scene, card):
    return card in scene.position.standing


@claim(r"Ask which card would be hardest to get rid of later\.")
def has_a_high_card(scene):
    return any(max(ranks(way.cards)) >= 10 for way in ways(scene, scene.remember["card"]))


@claim(
    r"A check on your progress: if <card> is still there when you draw <card>, the game is lost, so go back\."
)
def deadline(scene, card, coming):
    latest = min((at.deck for at, _ in in_wins(scene) if card in at.standing), key=len, default=())
    return latest[:1] == (coming,)


@claim(r"Play on with an easy mind: no choice can lose this deal\.")
def cannot_lose(scene):
    return not slips(scene)


@claim(r"Nothing can go wrong until you draw <card>, so you never need to go back further than that\.")
def safe_until(scene, card):
    return card in scene.position.deck and not any(card in at.deck for at, _ in slips(scene))


@claim(r"It is possible to go wrong before the first draw, so if you are stuck, go back to the start\.")
def unsafe_from_the_start(scene):
    return any(at.deck == scene.position.deck for at, _ in slips(scene))


@claim(r"Don’t lose heart: even the quickest win draws <n> of the deck’s <n> cards\.")
def fewest_draws(scene, draws, deck):
    spare = max(len(at.deck) for at, _ in onward(scene.rules, scene.position) if scene.rules.is_won(at))
    return (draws, deck) == (len(scene.position.deck) - spare, len(scene.position.deck))


@claim(r"This deal can be won without a draw\.")
def no_draws(scene):
    return fewest_draws(scene, 0, len(scene.position.deck))


@claim(r"One way to win ends with <words>\.")
def last_take(scene, cards):
    return taking(*named(scene, cards)) == scene.line.moves[-1]


def faults(record):
    told = list(scenes(record, "hints"))
    for text, scene in told:
        yield from CHECKER.faults(text, scene)
        if scene.remember.get("orders", set()) != set(map(advised, scene.told.advice)):
            yield f"FALSE {record.code}: the advice is not what the words say: {text}"
    if len({text for text, _ in told}) != 3 or sum(len(scene.told.advice) for _, scene in told) > MOST_ITEMS:
        yield f"FALSE {record.code}: the hints repeat, or give too much advice"
    options.cache_clear()
