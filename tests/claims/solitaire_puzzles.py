"""Every sentence of a Solitaire puzzle's reasons, checked by trying every legal move."""

import re
from dataclasses import replace

from cardprint.core.cards import KING, PACK
from cardprint.games import game_for
from cardprint.games.solitaire.rules import Build, Draw, PlayUp, Recycle
from tests.claims import CARD, CARDS, Checker, Scene, cards_in
from tests.claims.solitaire_table import (
    HIDDEN,
    can_move,
    covers,
    drill_wins,
    ends,
    face_up,
    fits,
    future,
    has_place,
    in_the_way,
    is_up,
    is_wanted,
    landing,
    lands,
    lodgers,
    lying_on,
    moves_of,
    rooms,
    voice,
    waiting,
)

MOST_POSITIONS = 20_000
LEVELS = ("gentle", "easy", "medium", "hard", "expert")
RIGHT, WRONG, LACKS = Checker(), Checker(), Checker()


def said(position, move):
    if not isinstance(move, Build | PlayUp):
        return {Draw(): "turn the stock", Recycle(): "turn the waste over"}[move]
    place = landing(position, move)
    where = "up" if isinstance(move, PlayUp) else f"onto {place.label}" if place else "to an empty column"
    return f"{move.card.label}{' and its stack' * bool(lying_on(position, move.card))} {where}"


# The answer is the scene's first move, and `told` are the other choices.


@RIGHT.claim(rf"<card> covers {HIDDEN}, and <card> is its only place, so move it there while you can\.")
def has_one_place(scene, card, hidden, place):
    only = moves_of(scene.rules, scene.position, card) == [scene.moves[0]]
    return only and covers(scene, card, hidden) and landing(scene.position, scene.moves[0]) == place


@RIGHT.claim(rf"<card> covers {HIDDEN}, so play it up before anything lands on it\.")
def could_be_covered(scene, card, hidden):
    threat = any(landing(scene.position, move) == card for move in scene.told)
    return threat and covers(scene, card, hidden) and scene.moves[0] == PlayUp(card)


def lays_for(scene, card, hidden, *links):
    """The card is stuck, and the win builds down to it, starting with the answer."""
    chain = all(lands(scene, [low], [high]) for high, low in zip(links, (*links[1:], card), strict=True))
    return (
        chain
        and covers(scene, card, hidden)
        and not can_move(scene, card)
        and scene.moves[0].card == links[0]
    )


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs <kind>, so lay <card> for it to land on\.")
def makes_a_place(scene, card, hidden, wanted, place):
    return place in wanted and lays_for(scene, card, hidden, place)


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs <card>, which needs <card> to land on, so lay <card> now\.")
def bridges(scene, card, hidden, link, first, again):
    return (
        first == again and not has_place(scene.position, link) and lays_for(scene, card, hidden, first, link)
    )


@RIGHT.claim(rf"<card> covers {HIDDEN}, so give the empty column to <card>, the King that she can land on\.")
def chooses_a_king(scene, queen, hidden, king):
    return len(rooms(scene.position)) == 1 and lays_for(scene, queen, hidden, king)


@RIGHT.claim(r"Nothing is left that could land on <card>, so it is safe to play up, but <words>\.")
def is_safe(scene, card, others):
    pairs = [cards_in(pair) for pair in re.findall(f"{CARD} will need {CARD}", others)]
    needed = all(lands(scene, [lodger], [place]) and PlayUp(place) in scene.told for lodger, place in pairs)
    return pairs and needed and scene.moves[0] == PlayUp(card) and not lodgers(scene.position, card)


@RIGHT.claim(r"No stack is waiting for <card>, so leave it in the waste and keep <card> free to go up\.")
def leaves(scene, card, end):
    idle = card in scene.position.waste[-1:] and not is_wanted(scene.position, card)
    return idle and fits(card, end) and end in ends(scene.position)


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs an empty column, which <card> can give him\.")
def makes_room(scene, king, hidden, card):
    emptied = not rooms(scene.position) and rooms(scene.line.positions[scene.start + 1])
    return (
        emptied
        and covers(scene, king, hidden)
        and scene.moves[0].card == card
        and lands(scene, [king], [None])
    )


@RIGHT.claim(r"<card> can go up as soon as <card> is off it, and its twin <card> is free to take <card>\.")
def splits(scene, card, cover, twin, again):
    crosses = cover == again == scene.moves[0].card and landing(scene.position, scene.moves[0]) == twin
    return (
        crosses
        and cover in in_the_way(scene.position, card)
        and PlayUp(card) in scene.rules.legal_moves(scene.line.positions[scene.start + 1])
    )


def after(scene):
    return scene.line.positions[scene.start + 1]


@RIGHT.claim(rf"<card> covers {HIDDEN} and can follow <card> to its suit pile, so play <card> up\.")
def follows(scene, card, hidden, first, again):
    rises = PlayUp(card) in moves_of(scene.rules, after(scene), card) and card.suit is first.suit
    return rises and covers(scene, card, hidden) and scene.moves[0] == PlayUp(first) == PlayUp(again)


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs <card> to land on, so get <card> off <card>\.")
def uncovers(scene, card, hidden, place, cover, again):
    bared = place == again and place in set(ends(after(scene))).difference(ends(scene.position))
    stuck = covers(scene, card, hidden) and not can_move(scene, card)
    return bared and stuck and scene.moves[0].card == cover and lands(scene, [card], [place])


@RIGHT.claim(r"<card> could go up, but it isn’t safe yet: <card> needs to land on it\.")
def stays_down(scene, card, lodger):
    return PlayUp(card) in scene.told and lands(scene, [lodger], [card])


@RIGHT.claim(rf"<card> is low, but this time a stack is waiting for it: <card>, which covers {HIDDEN}\.")
def lays_low(scene, place, card, hidden):
    return place.rank <= 5 and lays_for(scene, card, hidden, place)


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs the empty column, so don’t give it to <card>\.")
def keeps_room(scene, king, hidden, rival):
    tempts = any(Build(rival, room) in scene.told for room in rooms(scene.position))
    only = len(rooms(scene.position)) == 1
    return only and tempts and covers(scene, king, hidden) and lands(scene, [king], [None])


@RIGHT.claim(
    r"<card> can go up as soon as <card> is off it, so (?:bring|uncover) its twin <card> to take <card>\."
)
def finds_a_twin(scene, card, cover, twin, again):
    freed = twin in set(ends(after(scene))).difference(ends(scene.position))
    next_up = in_the_way(scene.position, card) == set(lying_on(scene.position, card))
    return freed and next_up and lying_on(scene.position, card)[0] == cover and lands(scene, [again], [twin])


@RIGHT.claim(r"<card> is still to come from the stock and will need <card>, so keep <card> free for it\.")
def waits(scene, card, place, again):
    free = place == again and place in ends(after(scene))
    return free and card in scene.position.stock and lands(scene, [card], [place])


@RIGHT.claim(rf"<card> covers {HIDDEN} and needs <kind>, and the stock has none to come, so lay <card> now\.")
def takes_now(scene, card, hidden, wanted, place):
    return wanted.isdisjoint(scene.position.stock) and makes_a_place(scene, card, hidden, wanted, place)


def shown_next_pass(rules, position):
    while position.stock:
        position = rules.apply(position, Draw())
    position = rules.apply(position, Recycle())
    while position.stock:
        position = rules.apply(position, Draw())
        yield position.waste[-1]


THREES = (
    r"Count the threes: in the next pass, <card> comes to the top if you {} <card>, and not if you {} it\."
)


def comes_if_taken(scene, card, top):
    """Whether the card shows in the next pass with the waste's top card gone, and with it left."""
    taken = (scene.rules.apply(scene.position, move) for move in moves_of(scene.rules, scene.position, top))
    return [card in shown_next_pass(scene.rules, each) for each in (next(taken), scene.position)]


@RIGHT.claim(THREES.format("take", "leave"))
def shifts(scene, card, top):
    return scene.moves[0].card == top and comes_if_taken(scene, card, top) == [True, False]


@RIGHT.claim(THREES.format("leave", "take"))
def keeps_in_step(scene, card, top):
    return scene.moves[0] == Draw() and comes_if_taken(scene, card, top) == [False, True]


@RIGHT.claim(r"Next: <words>\.")
def goes_on(scene, steps):
    """Each step is the one legal move that its words can mean, but that empty columns are alike."""
    position = scene.line.positions[scene.start + 1]
    for step in steps.split("; "):
        for words in [f"{card.label} up" for card in cards_in(step)] if step.endswith(" up") else [step]:
            meant = [move for move in scene.rules.legal_moves(position) if said(position, move) == words]
            if not meant:
                return False
            position = scene.rules.apply(position, meant[0])
    scene.remember["end"] = position
    return True


@RIGHT.claim(r"No card is left hidden, and the rest is easy\.")
def is_easy(scene):
    end = scene.remember.get("end", scene.line.positions[scene.start + 1])
    return not waiting(end) and drill_wins(scene.rules, end)


# `told` is the wrong move, and the scene remembers every position that can follow it.


def astray(scene):
    return scene.rules.apply(scene.position, scene.told)


@WRONG.claim(r"That buries <card>\.")
def buries(scene, card):
    return card in scene.position.waste[-1:] and card in astray(scene).waste[:-1]


@WRONG.claim(r"<card> loses its place on <card>\.")
def loses_its_place(scene, card, place):
    had = any(landing(scene.position, move) == place for move in moves_of(scene.rules, scene.position, card))
    return had and place not in ends(astray(scene))


def never_moves(scene, card):
    """From here on, only the positions in which the stuck card is face up are of interest."""
    later = scene.remember["future"]
    scene.remember["shown"] = shown = [position for position in later if card in face_up(position)]
    stays = all(card in waiting(position) for position in shown)
    timely = (card in face_up(astray(scene))) != ("face down" in scene.remember)
    return shown and stays and timely and not any(is_up(position, card) for position in later)


@WRONG.claim(r"By the time it is turned up, <words>")
def is_stuck_later(scene, rest):
    scene.remember["face down"] = True
    return not any(WRONG.faults(rest, scene))


@WRONG.claim(r"<card> is (?:then )?stuck, as no column can be emptied for him\.")
def has_no_room(scene, king):
    return king.rank == KING and never_moves(scene, king) and not any(map(rooms, scene.remember["shown"]))


@WRONG.claim(r"<card> is (?:then )?stuck without <kind>: <words>\.")
def has_no_place(scene, card, wanted, lacks):
    parts = lacks.split(", and ")
    named = {each for part in parts for each in cards_in(re.split(" under | by ", part)[0])}
    both = named == wanted == {place for place in PACK if fits(card, place)}
    return both and never_moves(scene, card) and not any(any(LACKS.faults(part, scene)) for part in parts)


def always(scene, holds, cards):
    return all(holds(position, card) for position in scene.remember["shown"] for card in cards)


@LACKS.claim(r"<cards> ha(?:s|ve) gone up")
def have_gone_up(scene, cards):
    return always(scene, is_up, cards)


@LACKS.claim(r"<cards> (?:is|are) face down under <card>")
def are_face_down(scene, cards, cover):
    return always(
        scene,
        lambda at, card: any(card in hidden and cover in hidden + shown for hidden, shown in at.columns),
        cards,
    )


@LACKS.claim(r"<cards> is covered for good by <card>")
def are_covered(scene, cards, cover):
    return always(scene, lambda position, card: cover in lying_on(position, card), cards)


@LACKS.claim(r"<cards> can no longer reach the top of the waste")
def are_out_of_reach(scene, cards):
    return always(scene, lambda at, card: card in (*at.stock, *at.waste[:-1]), cards)


@LACKS.claim(r"<cards> ha(?:s|ve) nowhere to land")
def are_homeless(scene, cards):
    return always(scene, lambda at, card: card not in face_up(at), cards)


@WRONG.claim(r"Nor can <card> go up, because it can’t be uncovered when its suit pile is ready for it\.")
def is_pinned(scene, card):
    """Its cover may cross to a twin and back before then."""
    ready = [position for position in scene.remember["shown"] if position.up[card.suit] == card.rank - 1]
    return ready and all(lying_on(position, card) for position in ready)


@WRONG.claim(r"Nor can <card> go up before <card>, which <words>\.")
def waits_in_vain(scene, card, first, plight):
    if first not in in_the_way(astray(scene), card) or first.suit is not card.suit:
        return False
    if plight == "can no longer reach the top of the waste":
        return are_out_of_reach(scene, [first])
    cover = card if plight == "lies under it" else CARDS[plight.removeprefix("is trapped under ")]
    return are_face_down(scene, [first], cover) or are_covered(scene, [first], cover)


@WRONG.claim(r"However you go on from there, some cards never reach their suit piles\.")
def loses(scene):
    return not any(map(scene.rules.is_won, scene.remember["future"]))


def faults(record):
    puzzle, say = game_for(record), voice(record)
    question, rules, line = puzzle.question(record, say), puzzle.engine(record.rules), puzzle.line(record)
    choices = [rules.read_move(text) for text in record.choices]
    whole = Scene(record, rules, line, choices, record.at, len(line.moves))
    for move, words, reason in zip(choices, question.choices, question.reasons, strict=True):
        if say(words) != said(whole.position, move):
            yield f"FALSE {record.code}: {move} is called {say(words)}"
        if move == whole.moves[0]:
            yield from RIGHT.faults(say(reason), whole)
            continue
        scene = replace(whole, told=move, remember={})
        scene.remember["future"] = future(rules, astray(scene), MOST_POSITIONS)
        if not scene.remember["future"] or not loses(scene):
            yield f"FALSE {record.code}: {move} is not proved to lose"
        else:
            yield from WRONG.faults(say(reason), scene)
