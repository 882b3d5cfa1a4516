"""Every sentence of 13 Pyramid's plans, notes and steps, checked on the position that it speaks of.

"Looks as good" and "riskier" are checked by `search.odds`, which has its own test against single shuffles.
The deal sheet claims only that the deal can be won, which the replay of these steps shows.
"""

import re
from dataclasses import replace
from functools import reduce
from itertools import combinations

from cardprint.core.rules import replay
from cardprint.games import game_for
from cardprint.games.pyramid.rules import Draw
from cardprint.games.pyramid.search import odds
from tests.claims import Checker, Scene, cards_in, pyramid_hints, scenes
from tests.claims.pyramid_table import (
    above,
    forget,
    key,
    number,
    printed,
    ranks,
    reachable,
    runs,
    takes,
    taking,
    usable,
    value,
    values,
    winning,
)

LEVELS = ("gentle", "easy", "medium", "hard", "expert", "any")
PLANS, WARNINGS = Checker(), Checker()
claim, warning = PLANS.claim, WARNINGS.claim


def after(scene, cards):
    """The position after these cards have gone with any drawn card. An illegal take is an error."""
    return scene.rules.apply(scene.position, taking(*cards, scene.position.drawn))


def ours(scene, cards):
    """The same, for what is said to be the plan's own take."""
    assert taking(*cards, scene.position.drawn) == scene.line.moves[scene.start]
    return after(scene, cards)


def theirs(scene, cards):
    assert taking(*cards, scene.position.drawn) != scene.line.moves[scene.start]
    scene.remember["theirs"] = after(scene, cards)
    return scene.remember["theirs"]


def run_of(scene):
    """The plan's takes before it draws, each after its position."""
    count = (*scene.moves, Draw()).index(Draw())
    return list(zip(scene.line.positions[scene.start :], scene.moves[:count], strict=False))


def cleared(scene):
    return {card for at, take in run_of(scene) for card in take.cards - {at.drawn}}


def then_taking(scene, position, words):
    return reduce(scene.rules.apply, (taking(*cards_in(part)) for part in words.split("then")), position)


def can_go_soon(scene, position, card):
    return any(card not in end.standing for _, end in runs(scene.rules, position, 2))


@claim(
    r"\([A-Z][a-z ]+\)",
    r"Play on\.",
    r"We have no simple reason to give for this part\.",
    r"A close choice\.",
    r"Give the deck more chances\.",
    r"This is a lucky guess\.",
)
def claims_nothing(scene):
    return True


@claim(r"There is no choice here\.")
def no_choice(scene):
    return all(len(scene.rules.legal_moves(at)) == 1 for at in scene.line.positions[scene.start : scene.end])


@claim(r"Uncover <cards>\.")
def uncover(scene, cards):
    opened = {card for at in scene.line.positions[scene.start : scene.end + 1] for card in at.uncovered}
    return set(cards) <= opened - set(scene.position.uncovered)


@claim(r"Keep <cards> in play\.")
def keep(scene, cards):
    return set(cards) <= set(scene.line.positions[scene.start + 1].uncovered)


@claim(r"Clear <cards>\.")
def clear(scene, cards):
    return set(cards) == cleared(scene)


@claim(r"Clear <n> cards in one run\.")
def clear_many(scene, count):
    return count == len(cleared(scene))


@claim(r"Take <card> (?:while you can|now)\.")
def take_now(scene, card):
    return card in scene.moves[0].cards


@claim(r"Save <cards> for <card>\.")
def save(scene, kept, card):
    first, end = scene.line.positions[scene.start + 1], scene.line.positions[scene.end]
    still = card not in end.standing or reachable(scene.rules, end, card)
    return set(kept) == reachable(scene.rules, first, card) and still


@claim(r"Set up <cards>\.")
def set_up(scene, cards):
    following = scene.line.moves[scene.start + 1 : scene.start + 3]
    return taking(*cards) in following


@claim(r"Keep <n> cards uncovered\.")
def keep_uncovered(scene, count):
    return any(len(at.uncovered) == count for at in scene.line.positions[scene.start + 1 : scene.start + 4])


@claim(r"Be ready for <words>\.")
def ready(scene, words):
    return values(words) <= ranks(usable(scene.rules, scene.line.positions[scene.start + 1]))


@claim(r"Taking <cards> leaves <n> cards uncovered to make sums with; taking <cards> would leave only <n>\.")
def leaves_uncovered(scene, take, more, rival, fewer):
    return len(ours(scene, take).uncovered) == more > fewer == len(theirs(scene, rival).uncovered)


@claim(r"After <cards>, <n> of the <n> cards in the deck would help \(<words>\)\.")
def chances(scene, take, count, deck, words):
    useful = scene.remember["useful"] = usable(scene.rules, ours(scene, take))
    return (count, deck, values(words)) == (len(useful), len(scene.position.deck), ranks(useful))


@claim(r"After <cards>, (?:only <n> would \(<words>\)|none would)\.")
def fewer_chances(scene, rival, count, words):
    end = theirs(scene, rival)
    useful = usable(scene.rules, end)
    fewer = len(useful) < len(scene.remember["useful"]) and not takes(scene.rules, end)
    return fewer and (count or 0, values(words or "")) == (len(useful), ranks(useful))


WAYS_TO_GO = {12: "an Ace", 11: "a 2 or two Aces", 10: "a 3, or small cards that make 3"}


@claim(r"<card> can go only with <words>\.")
def few_sums(scene, card, words):
    return WAYS_TO_GO[card.rank] == words and not scene.rules.pairs_only


@claim(r"Until <card> goes, <n> cards? stays? covered\.")
def holds_up(scene, card, count):
    return sum(card in above(scene.position, other) for other in scene.position.standing) == count


HOLDS_UP_MORE = (
    r"<card> and <card> both fit into few sums, but <card> holds up <n> cards? and <card> (?:only <n>|none)\."
)


@claim(HOLDS_UP_MORE)
def holds_up_more(scene, card, other, again, count, other_again, fewer):
    counted = holds_up(scene, card, count) and holds_up(scene, other, fewer or 0) and count > (fewer or 0)
    return counted and (card, other) == (again, other_again) and ranks((card, other)) <= set(WAYS_TO_GO)


@claim(r"Lower cards, such as <cards>, fit into more sums\.")
def lower_cards(scene, cards):
    return max(ranks(cards)) < 10 and not scene.moves[0].cards & set(cards)


@claim(r"Taking <cards> would leave <card> with no <words> that it can reach in the pyramid\.")
def strands(scene, rival, card, partner):
    return is_stranded(scene, theirs(scene, rival), card, partner)


def is_stranded(scene, end, card, partner):
    scene.remember["card"] = card
    waits = not reachable(scene.rules, end, card) and not can_go_soon(scene, end, card)
    return card in end.standing and value(partner) + card.rank == 13 and waits


@claim(r"<cards> stays? covered until <cards> (?:has|have) gone\.")
def stays_covered(scene, lower, upper):
    return all(set(upper) <= above(scene.remember["theirs"], card) for card in lower)


@claim(
    r"You would be hoping to draw <words>(?:, or to make <n> from smaller cards)?\.",
    r"The deck has <words>s left(?:, so you would have to make <n> from smaller cards)?\.",
)
def partners_in_the_deck(scene, words, made):
    lacks = 13 - scene.remember["card"].rank
    count = sum(card.rank == lacks for card in scene.position.deck)
    return (number(words), value(words), made) == (count, lacks, by_smaller_cards(scene))


def by_smaller_cards(scene):
    """What the stranded card lacks, if cards beside it and one from the deck can add up to that."""
    end, card = scene.remember["theirs"], scene.remember["card"]
    lacks, beneath = 13 - card.rank, {other for other in end.standing if card in above(end, other)}
    beside = set(end.standing) - {card, *beneath, *above(end, card)}
    small = [other.rank for other in beside if other.rank < lacks]
    totals = {sum(some) for count in range(1, lacks + 1) for some in combinations(small, count)}
    possible = any(lacks - drawn in totals for drawn in (0, *ranks(end.deck)))
    return lacks if possible and not scene.rules.pairs_only else None


@claim(r"After <cards> you can take <words>, without a draw\.")
def chain(scene, take, following):
    scene.remember["length"] = following.count("then") + 1
    return then_taking(scene, ours(scene, take), following)


@claim(r"After <cards> you would have to draw <words>\.")
def shorter_chain(scene, rival, when):
    end = theirs(scene, rival)
    most = max(count for count, _ in runs(scene.rules, end, 3))
    return end.deck and most < scene.remember["length"] and when == ("sooner" if most else "at once")


@claim(r"After <cards> you would have to take <cards>, and soon have only <n> cards? uncovered\.")
def forces(scene, rival, forced, count):
    theirs(scene, rival)
    return is_forced(scene, forced, count)


@claim(r"Take <cards>(?:, then <words>)?, and you have <n> to make sums with\.")
def avoids_it(scene, take, following, count):
    end = then_taking(scene, ours(scene, take), following) if following else ours(scene, take)
    return len(end.uncovered) == count


@claim(r"Don’t miss <card>: it can go with <card>, the last card on it\.")
def covered_pair(scene, lower, upper):
    return any(take == taking(lower, upper) and at.covering(lower) == (upper,) for at, take in run_of(scene))


@claim(r"One 13 leads to the next: <cards> can go as soon as (?:it is|they are) uncovered\.")
def links(scene, cards):
    return set(cards) == cleared(scene) - set(scene.position.uncovered)


@claim(r"A King needs no partner\.")
def kings(scene):
    return ranks(cleared(scene)) == {13}


@claim(r"There is no other way to use these cards just now\.")
def no_rival(scene):
    return all(
        other == take or not other.cards & take.cards
        for at, take in run_of(scene)
        for other in takes(scene.rules, at)
    )


@claim(r"There is no other 13\.")
def no_other(scene):
    return all(takes(scene.rules, at) == [take] for at, take in run_of(scene))


@claim(r"It is a toss-up: taking <cards> instead looks about as good\.")
def toss_up(scene, rival):
    weighed = odds(scene.rules, scene.position, scene.moves[0], taking(*rival, scene.position.drawn))
    return theirs(scene, rival) and not weighed.much_safer and not weighed.swapped.much_safer


@claim(r"Wait for <words>\.", r"Then draw, hoping for <words>\.")
def wait(scene, words):
    at = scene.line.positions[scene.start + scene.moves.index(Draw())]
    return not takes(scene.rules, at) and values(words) == ranks(usable(scene.rules, at))


@claim(r"That is <n> of the <n> cards in the deck\.")
def share_of_the_deck(scene, count, deck):
    return (count, deck) == (len(usable(scene.rules, scene.position)), len(scene.position.deck))


@claim(r"The deck has <words> left\.")
def left_in_the_deck(scene, words):
    return number(words) == len(usable(scene.rules, scene.position))


@claim(r"The <words>\.(?<=[♣♦♥♠]\.)")
def what_each_would_take(scene, words):
    for part in words.split(";"):
        wanted, mates = part.split("with")
        drawn = next(card for card in scene.position.deck if card.rank == value(wanted))
        ways = [[card] for card in cards_in(mates)] if " or " in mates else [cards_in(mates)]
        if not {taking(drawn, *way) for way in ways} <= {
            *takes(scene.rules, replace(scene.position, drawn=drawn))
        }:
            return False
    return True


@claim(r"Don’t hope for <words>: the deck has none\.")
def run_out(scene, words):
    return not values(words) & ranks(scene.position.deck)


@claim(r"The pyramid is gone\.")
def is_gone(scene):
    return scene.rules.is_won(scene.position)


@claim(r"You have won(?:, with <n> cards? to spare)?!")
def has_won(scene, spare):
    end = scene.line.positions[scene.end]
    return scene.rules.is_won(end) and (spare or 0) == len(end.deck)


def is_the_mistake(scene, words):
    """Whether a note's first words name its mistake."""
    move = taking(*cards_in(words)) if words != "Drawing" else Draw()
    scene.remember["theirs"] = scene.rules.apply(scene.position, move)
    return str(move) == scene.told.instead and move != scene.line.moves[scene.start]


def weighed(scene):
    return odds(
        scene.rules, scene.position, scene.line.moves[scene.start], scene.rules.read_move(scene.told.instead)
    )


@claim(r"<words> looks natural, but <words>\.")
def mistake(scene, instead, words):
    return is_the_mistake(scene, instead) and not any(WARNINGS.faults(words, scene))


@claim(r"After the mistake, the game can’t be won\.")
def loses(scene):
    return key(scene.remember["theirs"]) not in winning(scene.rules, scene.line.positions[0])


@claim(r"You could still win this time, but it is the riskier move\.")
def riskier(scene):
    return not loses(scene) and weighed(scene).favourable


@claim(r"<words> looks at least as good, but loses as the hidden cards lie\.")
def guess(scene, instead):
    return is_the_mistake(scene, instead) and loses(scene) and not weighed(scene).favourable


@warning(r"it leaves (?:<cards> covered, and )?only <n> cards? to make sums with")
def leaves_covered(scene, cards, count):
    end = scene.remember["theirs"]
    return len(end.uncovered) == count and set(cards or ()) <= set(end.standing) - set(end.uncovered)


@warning(r"you would then have no use for <words> from the deck")
def no_use(scene, words):
    end = scene.remember["theirs"]
    return not takes(scene.rules, end) and values(words) <= ranks(end.deck) - ranks(usable(scene.rules, end))


@warning(r"it leaves <card> holding up <n> cards?")
def left_holding(scene, card, count):
    return holds_up(scene, card, count) and not can_go_soon(scene, scene.remember["theirs"], card)


@warning(r"it leaves <card> in the way, waiting for <words>")
def in_the_way(scene, card, words):
    end = scene.remember["theirs"]
    return few_sums(scene, card, words.replace("another", "an")) and not can_go_soon(scene, end, card)


@warning(
    r"it (?:uses up <cards> and )?leaves <card> with no <words> that it can reach in <words>"
    r"(?:, though smaller cards might yet make <n>)?"
)
def uses_up(scene, spent, card, partner, where, made):
    end = scene.remember["theirs"]
    return (
        is_stranded(scene, end, card, partner)
        and set(spent or ()) <= end.gone - scene.position.gone
        and where == "the pyramid" + " or the deck" * (value(partner) not in ranks(end.deck))
        and made == by_smaller_cards(scene)
    )


@warning(r"<words> 13 follows it, so you are back to drawing")
def back_to_drawing(scene, words):
    end = scene.remember["theirs"]
    return end.deck and number(words) == max(count for count, _ in runs(scene.rules, end, 3))


@warning(r"you must then take <cards> too, and are soon down to <n> uncovered cards?")
def is_forced(scene, forced, count):
    end = scene.remember["theirs"]
    most = max(len(each.uncovered) for _, each in runs(scene.rules, end, 2))
    return scene.rules.legal_moves(end) == [taking(*forced)] and most == count


@claim(r"To finish, <words>\.")
def ending(scene, words):
    return replayed(scene.rules, scene.position, words) == scene.line.end


def replayed(rules, position, words):
    """Where a reader ends up who does as these steps say, or None if they misdescribe what happens."""
    for turn in re.split(r"[.;] |, then | and (?=use)", words.lower().replace("draw and discard", "discard")):
        cards, sums = cards_in(turn.upper()), re.findall(r"\((.*)\)", turn)
        if turn.startswith(("discard", "draw")):
            for card in cards:
                if position.deck[0] != card:
                    return None
                position = rules.apply(position, Draw())
            if turn.startswith("draw") and not position.drawn:
                return None
        elif turn.startswith("you hold"):
            if [position.drawn] != cards:
                return None
        else:
            take = taking(*cards, position.drawn if re.match("(take|use) it", turn) else None)
            if sums and sorted(map(int, sums[0].split("+"))) != sorted(card.rank for card in take.cards):
                return None
            if ("under it" in turn) != (cards[0] in position.covering(cards[-1])):
                return None
            position = rules.apply(position, take)
    return position


def step_faults(record):
    game = game_for(record)
    rules, line = game.engine(record.rules), game.line(record)
    for step in game.coach(record).steps:
        text = " ".join(printed(game, record, step.words).split())
        if replayed(rules, line.positions[step.moves.start], text) != line.positions[step.moves.stop]:
            yield f"FALSE {record.code} at {step.moves.start}: {text}"


def picture_faults(record, technique):
    """Of the reason beside a technique's picture."""
    game, rules = game_for(record), game_for(record).engine(record.rules)
    choice = technique.pictured_choice(rules)
    reason = technique.reason(choice)
    line = replay(rules, choice.position, map(str, (choice.take, *choice.following)))
    text = printed(game, record, replace(reason, name=f"{reason.name}_why"))
    return PLANS.faults(text, Scene(record, rules, line, None, 0, 1))


def faults(record):
    if not record.moves:
        return
    for text, scene in (*scenes(record, "plans"), *scenes(record, "notes")):
        yield from PLANS.faults(text, scene)
    yield from step_faults(record)
    yield from pyramid_hints.faults(record)
    forget()
