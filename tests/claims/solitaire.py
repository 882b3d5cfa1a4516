"""Every sentence of a Solitaire walkthrough and deal sheet, replayed through the rules."""

import re
from dataclasses import replace

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.core.records import Verdict
from cardprint.games import game_for
from cardprint.games.solitaire.rules import Build, Draw, PlayUp, Recycle
from cardprint.games.solitaire.search import solve
from cardprint.search.budget import Budget
from tests.claims import Checker, Scene, cards_in, solitaire_hints
from tests.claims.solitaire_table import (
    HIDDEN,
    NUMBERS,
    can_move,
    covers,
    drill_wins,
    ends,
    face_up,
    fits,
    future,
    has_place,
    heads,
    in_the_way,
    is_up,
    is_wanted,
    kind,
    landing,
    lands,
    lodgers,
    lying_on,
    moves_of,
    plays,
    rooms,
    voice,
    waiting,
)

LEVELS = ("gentle", "easy", "medium", "hard", "expert", "any")
PLANS, NOTES, STEPS, SHEET = Checker(), Checker(), Checker(), Checker()


def seen(scene):
    positions = scene.line.positions[: scene.start + 1]
    return {card for position in positions for card in (*face_up(position), *position.waste[-1:])}


def has_pass_left(scene):
    return not scene.rules.passes or scene.position.recycles + 1 < scene.rules.passes


def may_come(scene):
    """The cards that turning the stock might show, for all that a player with a good memory knows."""
    pile = {*scene.position.stock, *scene.position.waste[: None if has_pass_left(scene) else 0]}
    return pile | (set(PACK) - seen(scene) if pile - seen(scene) else set())


def is_stuck(scene):
    return bool(waiting(scene.position)) and not any(can_move(scene, c) for c in waiting(scene.position))


def is_safe(position, card):
    return card.rank <= 2 or not lodgers(position, card)


def would_free(scene, wanted, card):
    """A card of this kind may yet be found, has a place, and would let a stack off its hidden cards."""
    found = wanted & (may_come(scene) | {*scene.position.waste[-1:]})
    useful = any(fits(card, each) and has_place(scene.position, each) for each in found)
    return useful and card in waiting(scene.position) and not can_move(scene, card)


def can_go_up_after(scene, card, first):
    scene.remember["deduced"] = first = first or []
    exact = sorted(first) == sorted(in_the_way(scene.position, card))
    return exact and PlayUp(card) in scene.moves


# Plans


@PLANS.claim(
    r"\((?:Turn up first|Make a place|Play up when safe|Leave low cards)\)",
    r"\((?:Room for a King|Split a stack|Plan the pass)\)",
    r"Play on\.",
    r"We have no simple reason to give for this part\.",
)
def claims_nothing(scene):
    return True


@PLANS.claim(r"There is no choice here\.")
def is_forced(scene):
    return all(len(scene.rules.legal_moves(at)) == 1 for at in scene.line.positions[scene.start : scene.end])


@PLANS.claim(r"Dig under <card>\.", r"Build down to <card>\.", r"Plan a way under <card>\.")
def leaves_its_hidden_cards(scene, card):
    return card in waiting(scene.position) and card not in waiting(scene.line.positions[scene.end])


@PLANS.claim(rf"<card> covers {HIDDEN}\.")
def covers_so_many(scene, card, hidden):
    return covers(scene, card, hidden)


@PLANS.claim(rf"Move <card> before <card>: it covers {HIDDEN}, and <card> only <count>\.")
def covers_more(scene, card, other, hidden, again, fewer):
    counted = covers(scene, card, hidden) and covers(scene, again, fewer) and fewer < hidden
    return counted and scene.moves[0].card == card and other == again and can_move(scene, other)


@PLANS.claim(rf"<card> covers {HIDDEN}, and (?:fits on <card>|a column is empty)\.")
def has_a_place(scene, card, hidden, place):
    move = scene.moves[0]
    made = isinstance(move, Build) and (move.card, landing(scene.position, move)) == (card, place)
    return made and covers(scene, card, hidden)


@PLANS.claim(r"Then keep digging\.")
def digs_on(scene):
    return any(move.card in waiting(position) for position, move in plays(scene)[1:])


@PLANS.claim(r"(?:Get|Play) <card> up\.", r"Free <card>\.")
def goes_up(scene, card):
    return PlayUp(card) in scene.moves


@PLANS.claim(rf"<card> covers {HIDDEN}, and can go up(?: once <cards> ha(?:s|ve) gone)?\.")
def can_go_up(scene, card, hidden, first):
    return covers(scene, card, hidden) and can_go_up_after(scene, card, first)


@PLANS.claim(rf"<card> covers {HIDDEN}, and can go up once <cards> ha(?:s|ve) gone, so watch the stock\.")
def waits_for_the_stock(scene, card, hidden, first):
    return can_go_up(scene, card, hidden, first) and may_come(scene) & {*first} - {*scene.position.waste[-1:]}


@PLANS.claim(r"Take other cards that fit(?: on the way)?\.")
def takes_others(scene):
    return any(move.card in position.waste for position, move in plays(scene))


@PLANS.claim(r"Take other cards that fit; play up what you can\.")
def takes_and_plays_up(scene):
    return takes_others(scene) and any(isinstance(move, PlayUp) for move in scene.moves)


@PLANS.claim(r"Play safe cards up on the way\.")
def plays_safe_cards(scene):
    return any(isinstance(move, PlayUp) and is_safe(at, move.card) for at, move in plays(scene))


@PLANS.claim(r"Use <card> for <card>\.")
def uses(scene, top, card):
    return top in scene.position.waste[-1:] and lands(scene, [card], [top])


@PLANS.claim(r"Find <kind> for <card>\.")
def finds(scene, wanted, card):
    return lands(scene, [card], wanted - {*scene.position.waste[-1:]}) and not can_move(scene, card)


@PLANS.claim(r"Lay <card> (?:on <card>|in an empty column), and <card> can follow\.")
def lays_card(scene, top, root, card):
    return lays_chain(scene, root, [{top}], card)


@PLANS.claim(r"Lay <kind>(?: from the stock)? (?:on <card>|in an empty column), and <card> can follow\.")
def lays_kind(scene, wanted, root, card):
    return lays_chain(scene, root, [wanted], card)


@PLANS.claim(r"(?:On <card>|In an empty column) lay <kinds>, and <card> can follow\.")
def lays_chain(scene, root, chain, card):
    free = root in ends(scene.position) if root else rooms(scene.position)
    for link in (*chain, {card}):
        if not (root := lands(scene, link, [root])):
            return False
    return free


@PLANS.claim(r"Or find <kind> for <card>\.", r"Watch for <kind> for <card>\.")
def other_hope(scene, wanted, card):
    return would_free(scene, wanted, card)


@PLANS.claim(r"Watch for <kind> for <card>, or <kind> for <card>\.")
def two_hopes(scene, wanted, card, other_wanted, other):
    return would_free(scene, wanted, card) and would_free(scene, other_wanted, other)


def was_spread(scene, cards):
    """They have been in the waste, so a player who spreads it may name them."""
    scene.remember["deduced"] = cards
    return set(cards) <= {card for at in scene.line.positions[: scene.start + 1] for card in at.waste}


def comes_to_the_top(rules, position, card):
    for _ in PACK:
        if card in position.waste[-1:]:
            return True
        position = rules.apply(position, Draw() if position.stock else Recycle())
    return False


@PLANS.claim(r"See what the stock holds\.", r"Turn to the end without taking a card\.")
def only_looks(scene):
    return not plays(scene) and any(not at.stock for at in scene.line.positions[scene.start : scene.end + 1])


@PLANS.claim(r"Turn to the end without taking a card, and spread each three to see where its cards lie\.")
def spreads(scene):
    return only_looks(scene) and scene.rules.draw == 3


@PLANS.claim(r"From the stock take only <words>, and <card> can move\.")
def takes_only(scene, words, card):
    taken = [move.card for at, move in plays(scene) if move.card in at.waste and card in waiting(at)]
    exact = words == ", then ".join(each.label for each in taken)
    return exact and was_spread(scene, taken) and leaves_its_hidden_cards(scene, card)


@PLANS.claim(r"Turning alone won’t bring <card> to the top, but taking cards will\.")
def is_out_of_reach(scene, card):
    return card in scene.remember.get("deduced", ()) and not comes_to_the_top(
        scene.rules, scene.position, card
    )


@PLANS.claim(r"Uncover <card> for <card>\.")
def uncovers(scene, place, card):
    scene.remember["cover"] = lying_on(scene.position, place)[:1]
    return lands(scene, [card], [place]) and not can_move(scene, card)


@PLANS.claim(r"<card> is in the way, but can go up(?: after <cards>)?\.")
def is_in_the_way(scene, cover, first):
    return cover in scene.remember["cover"] and can_go_up_after(scene, cover, first)


@PLANS.claim(r"Empty a column for <card>\.")
def empties(scene, king):
    return not rooms(scene.position) and lands(replace(scene, end=scene.end + 1), [king], [None])


@PLANS.claim(r"Wait for a King\.", r"Move it only when the stock shows a King to fill that column\.")
def waits_for_a_king(scene):
    """The column is emptied only once he shows."""
    king = lands(scene, kind("a King"), [None])
    emptying = [at for at, move in plays(scene) if rooms(scene.rules.apply(at, move))]
    return empties(scene, king) and king in emptying[0].waste[-1:]


@PLANS.claim(r"<card> is on the waste\.")
def is_on_the_waste(scene, card):
    return card in scene.position.waste[-1:]


@PLANS.claim(r"<card> hides nothing, and can go onto <card>\.")
def clears_onto(scene, card, place):
    return covers(scene, card, 0) and place in ends(scene.position) and lands(scene, [card], [place])


@PLANS.claim(r"<card> hides nothing, and can go onto <card> from the waste\.")
def clears_by_the_waste(scene, card, top):
    return covers(scene, card, 0) and uses(scene, top, card)


@PLANS.claim(r"<card> hides nothing, and can go onto <kind> from the stock\.")
def clears_by_the_stock(scene, card, wanted):
    return covers(scene, card, 0) and lands(scene, [card], wanted - {*scene.position.waste[-1:]})


@PLANS.claim(r"<card> hides nothing, and can go up(?: after <cards>)?\.")
def clears_upwards(scene, card, first):
    return covers(scene, card, 0) and can_go_up_after(scene, card, first)


@PLANS.claim(r"Make a place for <card>\.")
def lacks_a_place(scene, card):
    return card in waiting(scene.position) and not can_move(scene, card)


@PLANS.claim(rf"<card> covers {HIDDEN} and needs <kind>\.")
def needs(scene, card, hidden, wanted):
    scene.remember["wanted"] = wanted
    return covers(scene, card, hidden) and all(fits(card, place) for place in wanted)


@PLANS.claim(r"Lay one on <card>(?:; play up what you can)?\.")
def lays_one(scene, root):
    return root in ends(scene.position) and lands(scene, scene.remember["wanted"], [root])


@PLANS.claim(r"Work towards that by laying <kind> on <card>(?:; play up what you can)?\.")
def works_towards(scene, first, root):
    """The rest of the way can be built from cards that may come, or that head a stack."""
    reached, to_hand = {lands(scene, first, [root])} - {None}, may_come(scene) | {*heads(scene.position)}
    while reached and not reached & scene.remember["wanted"]:
        reached = {card for card in to_hand if any(fits(card, last) for last in reached)}
    return root in ends(scene.position) and reached


@PLANS.claim(r"Build on <cards>\.")
def builds_on(scene, roots):
    return all(root in ends(scene.position) and lands(scene, PACK, [root]) for root in roots)


@PLANS.claim(r"Fill an empty column\.")
def fills(scene):
    return rooms(scene.position) and lands(scene, PACK, [None])


@PLANS.claim(r"Look for <kinds>(?:; play up what you can)?\.")
def looks_for(scene, wanted):
    low = any(card.rank <= 5 for each in wanted for card in each)
    laid = all(lands(scene, each, [None, *ends(scene.position)]) for each in wanted)
    return laid and (low or not scene.remember.get("low"))


@PLANS.claim(r"No stack can move off hidden cards, so take what fits, even a low card\.")
def takes_a_low_card(scene):
    scene.remember["low"] = True
    return is_stuck(scene)


@PLANS.claim(r"No column has a hidden card, so (?:play up as you )?clear the stock\.")
def all_shown(scene):
    return not waiting(scene.position)


@PLANS.claim(
    r"No stack can move off hidden cards(?:, so take what fits)?\.",
    r"No stack can move off hidden cards, so play up from the waste, safe or not\.",
)
def nothing_digs(scene):
    return is_stuck(scene)


@PLANS.claim(r"Thin out the stock\.")
def thins(scene):
    return takes_others(scene)


@PLANS.claim(r"Taking a card can change which ones you see next time through\.")
def shifts_the_threes(scene):
    return scene.rules.draw == 3 and has_pass_left(scene)


@PLANS.claim(r"Look through the stock\.")
def looks_through(scene):
    return not isinstance(scene.moves[0], Build | PlayUp)


@PLANS.claim(r"An Ace is no use anywhere else\.")
def is_an_ace(scene):
    return scene.moves[0].card.rank == 1


@PLANS.claim(r"Only an Ace could land on a 2\.")
def is_a_two(scene):
    return scene.moves[0].card.rank == 2


@PLANS.claim(r"Both <words>s are up, so nothing needs to land on <card>\.")
def both_are_up(scene, both, card):
    return all(fits(other, card) and is_up(scene.position, other) for other in kind(f"a {both}"))


@PLANS.claim(r"Other safe cards follow(?: as you turn the stock)?\.")
def safe_cards_follow(scene):
    later = plays(scene)[1:]
    return later and all(isinstance(move, PlayUp) and is_safe(at, move.card) for at, move in later)


@PLANS.claim(r"Feed the suit piles\.")
def feeds(scene):
    return isinstance(plays(scene)[0][1], PlayUp)


@PLANS.claim(r"Watch the stock for <cards>, which (?:is|are) safe to play up\.")
def fetches_safely(scene, cards):
    return fetches(scene, cards) and all(is_safe(scene.position, card) for card in cards)


@PLANS.claim(r"Watch the stock for <cards>\.")
def fetches(scene, cards):
    scene.remember["deduced"] = cards
    ready = not any(in_the_way(scene.position, card) for card in cards)
    return ready and set(cards) <= may_come(scene) and plays(scene)[0][1].card in cards


@PLANS.claim(r"Leave <card> in the waste\.")
def leaves(scene, card):
    return is_on_the_waste(scene, card) and all(move.card != card for _, move in plays(scene))


@PLANS.claim(r"No stack is waiting for <card>, and it would block <card>’s way up\.")
def is_idle(scene, card, end):
    return not is_wanted(scene.position, card) and end in ends(scene.position) and fits(card, end)


@PLANS.claim(r"Pass over <kind>: no stack is waiting for one, and it would block <card>’s way up\.")
def passes_over(scene, low, end):
    shows = any(low & {*position.waste[-1:]} for position in scene.line.positions[scene.start : scene.end])
    taken = lands(scene, low, PACK)
    return shows and not taken and all(is_idle(scene, card, end) for card in low)


@PLANS.claim(r"Move <card> across to <card>, and <card> can go up\.")
def splits(scene, cover, twin, card):
    scene.remember["freed"] = card
    crosses = cover in lying_on(scene.position, card)[:1] and twin in ends(scene.position)
    return crosses and scene.moves[:2] == (Build(cover, scene.position.column_of(twin)), PlayUp(card))


@PLANS.claim(rf"It covers {HIDDEN}\.")
def freed_covers(scene, hidden):
    return covers(scene, scene.remember["freed"], hidden)


@PLANS.claim(r"That empties a column\.")
def freed_empties(scene):
    return freed_covers(scene, 0)


@PLANS.claim(r"Then <card> can go up off its hidden cards\.")
def follower_can_go(scene, card):
    after = scene.line.positions[scene.start + 2]
    return card in waiting(after) and PlayUp(card) in scene.rules.legal_moves(after)


@PLANS.claim(r"Then play up what follows\.")
def more_go_up(scene):
    return scene.moves[2:] and all(isinstance(move, PlayUp) for move in scene.moves[2:])


# Endings

FINISH = "To finish, play up every card that you can"


@PLANS.claim(rf"{FINISH}\.")
def nothing_to_turn_up(scene):
    return all_shown(scene)


@PLANS.claim(rf"{FINISH}, and turn up what is still hidden as you reach it\.")
def some_to_turn_up(scene):
    return not all_shown(scene)


@PLANS.claim(
    r"When none can go, lay the waste’s top card on a column if it fits, and otherwise turn the stock\."
)
def uses_the_stock(scene):
    scene.remember["lays"] = True
    return scene.position.stock or scene.position.waste


@PLANS.claim(r"You will win!", r"You have won!")
def wins(scene):
    return drill_wins(scene.rules, scene.position, lays="lays" in scene.remember)


@PLANS.claim(r"To finish, play the (?:last card up|other <n> cards up, lowest first)\.")
def lowest_first(scene, left):
    cards = sorted((card for card in PACK if not is_up(scene.position, card)), key=lambda card: card.rank)
    return len(cards) == (left or 1) and scene.rules.allows(scene.position, map(PlayUp, cards))


@PLANS.claim(r"All four suits are up\.")
def is_won(scene):
    return scene.rules.is_won(scene.position)


# Notes


def mistake(scene):
    return scene.rules.read_move(scene.told.instead)


def astray(scene):
    return scene.rules.apply(scene.position, mistake(scene))


def is_the_mistake(scene, words):
    move = mistake(scene)
    if not isinstance(move, Build | PlayUp):
        return words == "Turning the stock"
    return move != scene.line.moves[scene.start] and words == f"Playing {said(scene.position, move, 'up')}"


def said(position, move, up):
    """A move in words, which leave no doubt where the card goes."""
    card = move.card.label + " and its stack" * bool(lying_on(position, move.card))
    if isinstance(move, PlayUp):
        return f"{card} {up}"
    if place := landing(position, move):
        return f"{card} onto {place.label}"
    empty = rooms(position)
    names = {
        index: f"{name} empty column from the left" for index, name in zip(empty[1:], ORDINALS, strict=False)
    }
    names |= {empty[0]: "leftmost empty column", empty[-1]: "rightmost empty column"}
    return f"{card} to the {names[move.column] if empty[1:] else 'empty column'}"


ORDINALS = ("second", "third", "fourth", "fifth", "sixth")


@NOTES.claim(r"<words> looks natural, but <words>\.")
def tempts(scene, words, warning):
    """Nor does the line make that very move before it has learnt anything."""
    later = replace(scene, end=len(scene.line.moves))
    for position, move in plays(later):
        if move == mistake(scene) and landing(position, move) == landing(scene.position, move):
            return False
        if move.card in waiting(position):
            break
    return is_the_mistake(scene, words) and not any(WARNINGS.faults(warning, scene))


@NOTES.claim(r"This is a lucky guess\.")
def is_a_guess(scene):
    return any(card not in seen(scene) for card in PACK)


@NOTES.claim(r"<words> looks at least as good, but loses as the hidden cards lie\.")
def guesses_wrong(scene, words):
    return is_the_mistake(scene, words) and loses(scene)


@NOTES.claim(r"After the mistake, the game can’t be won\.")
def loses(scene):
    """Every way on is tried where they are few. The rest are left to a far longer search than the coach's."""
    if positions := future(scene.rules, astray(scene), 300):
        return scene.told.loses and not any(map(scene.rules.is_won, positions))
    verdict = solve(scene.rules, astray(scene), Budget(nodes=10**6)).verdict
    return scene.told.loses and verdict is Verdict.UNWINNABLE


WARNINGS = Checker()


@WARNINGS.claim(rf"it takes away the only place for <card>, which covers {HIDDEN}(?:, not just <count>)?")
def takes_the_place(scene, card, hidden, fewer):
    counted = covers(scene, card, hidden) and heads(scene.position).get(mistake(scene).card, 0) == (
        fewer or 0
    )
    return counted and can_move(scene, card) and not moves_of(scene.rules, astray(scene), card)


@WARNINGS.claim(rf"<card> covers {HIDDEN}, and is waiting to land on it")
def wastes_the_place(scene, card, hidden):
    return covers(scene, card, hidden) and fits(card, mistake(scene).card) and not can_move(scene, card)


@WARNINGS.claim(r"<kind> may still need <card> to land on", r"<cards> may still need <card> to land on")
def is_too_soon(scene, needy, card):
    """A low card that is left in the waste as unwanted is not also said to be needed."""
    left = card in scene.line.positions[scene.start + 1].waste + scene.line.positions[scene.start + 1].stock
    homeless = set(lodgers(scene.position, card)) - (face_up(scene.position) - {*waiting(scene.position)})
    unwanted = left and card.rank <= 5 and not is_wanted(scene.position, card)
    could = needy & homeless if isinstance(needy, set) else homeless.issuperset(needy)
    return mistake(scene) == PlayUp(card) and could and not unwanted


@WARNINGS.claim(r"no stack is waiting to land on <card>, and it would block <card>’s way up")
def blocks(scene, card, end):
    return is_idle(scene, card, end) and lying_on(astray(scene), end) == (card,)


@WARNINGS.claim(r"no King is waiting for the column, and it uses up the place on <card>")
def has_no_king(scene, place):
    kings = kind("a King") & {*waiting(scene.position), *scene.position.waste[-1:]}
    return (
        not kings
        and covers(scene, mistake(scene).card, 0)
        and landing(scene.position, mistake(scene)) == place
    )


@WARNINGS.claim(r"it fills the only empty column, and <card> needs <kind> there to get off her hidden cards")
def is_the_wrong_king(scene, queen, kings):
    to_come = any(king not in face_up(scene.position) and not is_up(scene.position, king) for king in kings)
    suits_her = all(fits(queen, king) for king in kings) and mistake(scene).card not in kings
    return (
        rooms(scene.position) == [mistake(scene).column]
        and lacks_a_place(scene, queen)
        and suits_her
        and to_come
    )


@WARNINGS.claim(r"it shifts the threes, and turning would no longer bring <card> to the top")
def hides(scene, card):
    before, after = (comes_to_the_top(scene.rules, at, card) for at in (scene.position, astray(scene)))
    return was_spread(scene, [card]) and scene.rules.draw == 3 and before and not after


# Steps. Each check moves the scene on past the moves that its words account for.

TIMES = ("once", "twice", *(f"{number} times" for number in (*NUMBERS[2:], *range(11, 25))))


def follows(scene, moves):
    scene.start += len(moves)
    return list(scene.line.moves[scene.start - len(moves) : scene.start]) == moves


@STEPS.claim(r"Leave <card>\.")
def could_be_played(scene, card):
    return is_on_the_waste(scene, card) and can_move(scene, card)


@STEPS.claim(r"Turn the waste over")
def recycles(scene):
    return follows(scene, [Recycle()])


@STEPS.claim(r"Turn to the end; turn the waste over")
def turns_to_the_end(scene):
    turns = len(scene.position.stock[:: scene.rules.draw])
    return turns and follows(scene, [Draw()] * turns + [Recycle()])


@STEPS.claim(r"Turn <words>; you see <card>")
def turns(scene, times, card):
    return follows(scene, [Draw()] * (TIMES.index(times) + 1)) and is_on_the_waste(scene, card)


def shows(scene, before, turned_up, top):
    new = face_up(scene.position) & {card for hidden, _ in before.columns for card in hidden}
    return new == {turned_up} - {None} and (not top or is_on_the_waste(scene, top))


SHOWS = "(?:; you turn up <card>)?(?:; you see <card>)?"


@STEPS.claim(rf"<cards> go up{SHOWS}")
def go_up(scene, cards, turned_up, top):
    before = scene.position
    return follows(scene, [*map(PlayUp, cards)]) and shows(scene, before, turned_up, top)


@STEPS.claim(r"<words> \(a guess: <card> could go there too\)")
def has_a_rival(scene, step, rival):
    move, hidden = scene.line.moves[scene.start], heads(scene.position)
    alike = Build(rival, move.column) in scene.rules.legal_moves(scene.position)
    return alike and hidden[rival] >= hidden[move.card] and not any(STEPS.faults(step, scene))


@STEPS.claim(rf"<words>{SHOWS}")
def moves_a_card(scene, words, turned_up, top):
    before, move = scene.position, scene.line.moves[scene.start]
    if not isinstance(move, Build | PlayUp):
        return False
    under = next((card for card in face_up(before) if move.card in lying_on(before, card)[:1]), None)
    sources = {" back down": is_up(before, move.card), " from the waste": move.card in before.waste}
    for source in [source for source, true in sources.items() if true]:
        words = words.replace(source, "")
    words = words.replace(f" off {under.label} and", "") if under else words
    return (
        follows(scene, [move])
        and words == said(before, move, "goes up")
        and shows(scene, before, turned_up, top)
    )


# The deal sheet, and the walkthrough's lead


@SHEET.claim(
    r"A plain shuffle\.",
    r"There is no promise that it can be won\.",
    r"Stack your deck by the dealing slip on the set-up sheet\.",
    r"Once it is dealt, your table should look like this\.",
    r"An empty column takes only a King\.",
    r"A box explains the ideas in brackets\.",
    r"Heavy borders mark the cards to look at next\.",
    r"Before a ringed step, read its note\.",
)
def holds_always(scene):
    return True


@SHEET.claim(r"This deal can be won\.", r"A win in \d+ steps\.")
def can_be_won(scene):
    return scene.rules.is_won(scene.line.end)


@SHEET.claim(r"This deal can be won without peeking\.", r"A win in \d+ steps, played without peeking\.")
def is_fair(scene):
    return can_be_won(scene) and scene.record.model


@SHEET.claim(r"It is a true shuffle\.")
def was_dealt_from_a_code(scene):
    return scene.record.code


@SHEET.claim(r"To “turn” is to turn <count> cards? of the stock\.")
def turns_so_many(scene, draw):
    return draw == scene.rules.draw


@SHEET.claim(r"Goal: play each suit up, from Ace to King<words>")
def takes_back(scene, rest):
    return rest == ("; a card may come down again." if scene.rules.take_back else ".")


@SHEET.claim(r"Columns build down, red on black and black on red<words>")
def moves_whole(scene, rest):
    return rest == ("." if scene.rules.split_stacks else ", and a stack moves only as a whole.")


@SHEET.claim(r"Turn the stock <count> cards? at a time, and go through it <words>\.")
def goes_through(scene, draw, often):
    passes = scene.rules.passes
    words = {None: "as often as you like", 1: "only once", 2: "at most twice"}
    return draw == scene.rules.draw and often == words.get(passes, f"at most {passes} times")


def reason_faults(checker, text, scene):
    """A reason names no unseen card, but for those that a suit pile is plainly waiting for."""
    yield from checker.faults(re.sub(r"Instead, (.)", lambda found: found[1].upper(), text), scene)
    if unseen := set(cards_in(text)) - seen(scene) - set(scene.remember.get("deduced", ())):
        yield f"UNSEEN {scene.record.code} at {scene.start}: {min(unseen).label} in {text}"


def faults(record):
    (explanation,) = api.explain([record], jobs=1)
    if explanation.plans:
        yield from faults_in(explanation)


def faults_in(explanation):
    record, game = explanation.record, game_for(explanation.record)
    whole = Scene(record, game.engine(record.rules), game.line(record), None)
    for plan in explanation.plans:
        yield from reason_faults(
            PLANS, plan.text, replace(whole, start=plan.start, end=plan.end, remember={})
        )
    for note in explanation.notes:
        yield from reason_faults(NOTES, note.text, replace(whole, told=note, start=note.at, remember={}))
    yield from solitaire_hints.faults_of(
        (hint.text, replace(whole, told=hint, remember={})) for hint in explanation.hints
    )
    for step in re.findall(r"^ +\d+\. (.+(?:\n {6}(?!Note:).+)*)", explanation.text, re.MULTILINE):
        yield from STEPS.faults(step, whole)
    last = explanation.plans[-1]
    if whole.start != (last.start if last.text.startswith("To finish") else last.end):
        yield f"FALSE {record.code} at {whole.start}: the steps don't reach the ending"
    say = voice(record)
    for text in (say("deal.promise"), say("deal.reminder"), say("walkthrough.lead", steps=2, has_notes=True)):
        yield from SHEET.faults(text, whole)
