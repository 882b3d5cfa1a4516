"""What a Crazy Eights deal sheet, advice for a seat and example round say, against the replayed record."""

import re

from cardprint.core.cards import PACK, Suit
from cardprint.games import game_for
from cardprint.games.eights.rules import Action, Play
from tests.claims import Checker, Scene, cards_in
from tests.claims.sheets import claims_nothing, passages, unless

LEVELS = ("any",)
checker = Checker()
claim = checker.claim


def faults(record):
    """A scene's `told` is the seat that is spoken of. In the example, its position is after any draws."""
    game, said = game_for(record), passages(record)
    rules, line = game.engine(record.rules), game.line(record)
    ends = [at for at, move in enumerate(line.moves) if move is not Action.DRAW]
    scene, told_turns = Scene(record, rules, line, None), []
    for text in said["deals"] + said["hints"][1:]:
        if seat := re.fullmatch(r"Player (\d)(?:, deal [^.]*)?\.(.*)", text):
            scene, text = Scene(record, rules, line, int(seat[1]) - 1), seat[2]
        yield from checker.faults(text, scene)
    for text in said["solutions"]:
        if " | " in text:
            yield from unless(is_true_row(rules, line.end, text.split(" | ")), record, text)
            continue
        if turn := re.fullmatch(r"(?:(\d+)\.|Turn (\d+):) (.*)", text):
            number, text = int(turn[1] or turn[2]), turn[3]
            at, first = ends[number - 1], ends[number - 2] + 1 if number > 1 else 0
            scene = Scene(record, rules, line, line.positions[at].turn, at, remember={"first": first})
            told_turns += [number] if turn[1] else []
        yield from checker.faults(text, scene)
    yield from unless(told_turns == list(range(1, len(ends) + 1)), record, "every turn is told once")


def value(card):
    return 50 if card.rank == 8 else min(card.rank, 10)


def counts(end):
    return [sum(map(value, cards)) for cards in end.hands]


def is_true_row(rules, end, cells):
    who, left, *counted, result = cells
    seat = int(who.removeprefix("Player ")) - 1
    values, score = [value(card) for card in cards_in(left)], rules.scores(end)[seat]
    sums = [*values, sum(values)] if len(values) > 1 else [sum(values)]
    return (
        sorted(cards_in(left)) == sorted(end.hands[seat])
        and all(numbers(cell) == sums for cell in counted)
        and result == (str(score) if rules.scored else "Wins" if score else "–")
    )


def numbers(words):
    return [int(number) for number in re.findall(r"\d+", words)]


def suits_in(words):
    return {Suit[name.upper()] for name in re.split(",? (?:or|and) |, ", words)}


def hand(s):
    return set(s.position.hands[s.told])


def of(suit, cards):
    return {card for card in cards if card.suit == suit}


def no_eights(cards):
    return {card for card in cards if card.rank != 8}


def fitting(position):
    top, cards = position.top, position.hands[position.turn]
    return {card for card in cards if card.rank in (8, top.rank) or card.suit == position.suit}


def is_example(s):
    return "first" in s.remember


def chosen(s, card):
    """Whether the card can be played here and, in the example, is."""
    s.remember["card"] = card
    is_played = not is_example(s) or s.line.moves[s.start].card == card
    return s.position.turn == s.told and card in fitting(s.position) and is_played


def names(s, card, suit):
    return chosen(s, card) and card.rank == 8 and (not is_example(s) or s.line.moves[s.start].named == suit)


def unseen(s, rank):
    return {card for card in PACK if card.rank == rank} - hand(s) - set(s.position.discards)


def drawn(s):
    first = s.remember["first"]
    return list(s.line.positions[first].stock[: s.start - first])


def could_play(s):
    return bool(fitting(s.line.positions[s.remember["first"]]))


def after(s):
    return s.line.positions[s.start + 1]


claims_nothing(
    checker,
    "Save your eights.|Steer to your long suit.|Be hard to match.",
    "Play the suit they lack.|Get rid of high cards.|Stop the last card.",
    "When they are down to one card, play the suit that you have seen most of.",
    "Each player in turn matches the top card by suit or by rank, or plays an eight and names a suit.",
    "We can see all the hands here, but the players see only their own.|Turn by turn|How it ends",
    "An eight is best kept for a turn when nothing else fits.|(?:the named suit counts|keep drawing).",
    "An eight counts 50, a King, Queen or Jack 10, an Ace 1, and any other card its number.",
    "The discards are never reshuffled.|Special cards.",
    "Club ruling: a special card must match like any other, and can’t be answered or stacked.",
    "It does nothing as the first discard, or as the card that ends the round.",
)


# The deal sheet and the start.


@claim(
    "Player <n> plays first, on the <card>, and play goes to the left.", "Player <n> starts, on the <card>."
)
def starts(s, player, card):
    return (player - 1, card) == (s.line.positions[0].turn, s.line.positions[0].top)


@claim("There are <n> cards to draw.")
def stock(s, count):
    return count == len(s.position.stock)


@claim(
    "Partners sit opposite each other.|A team wins when both of its players are out of cards.",
    "Players 1 and 3 are partners against players 2 and 4.",
)
def partners(s):
    return s.record.rules["partners"]


@claim("The first player with no cards left wins.", "There are no points to add up in this version.")
def alone(s):
    return not s.rules.scored and not s.rules.partners


@claim("You start, and you can play <cards> on the <card>.")
def can_start(s, cards, top):
    return starts(s, s.told + 1, top) and set(cards) == fitting(s.position)


@claim("You start, but nothing of yours goes on the <card>, so draw until something does.")
def cannot_start(s, top):
    return can_start(s, (), top) and s.record.rules["drawing"] != "one"


@claim("You start, but nothing of yours goes on the <card>, so draw one card.")
def cannot_start_and_draws_once(s, top):
    return can_start(s, (), top) and s.record.rules["drawing"] == "one"


def does(s, card):
    """What the house rules make of the card."""
    return s.record.rules.get({1: "aces", 2: "twos", 12: "queens"}.get(card.rank), "plain")


for option, sentence in {
    "twos": "After a two, the next player takes two cards, or as many as are left, and misses the turn.",
    "queens": "After a Queen, the next player misses the turn.",
    "aces": "An Ace turns play round, which changes nothing with two players.",
}.items():
    claim(sentence)(lambda s, option=option: s.record.rules[option] != "plain")


# The techniques.


def eights_are(s, cards):
    return set(cards) == hand(s) - no_eights(hand(s))


claim("Keep <cards> until nothing else fits.")(eights_are)


@claim("You may need (?:one|it) when the suit is <words>.")
def lacks(s, words, gone=None):
    return suits_in(words) == {suit for suit in Suit if not of(suit, no_eights(hand(s)) - {gone})}


@claim("<card> fits, so <cards> can wait.")
def can_wait(s, card, cards):
    return chosen(s, card) and card.rank != 8 and eights_are(s, cards)


@claim("An eight goes on anything, so this hand will not have to draw again.")
def only_eights(s):
    return no_eights(hand(s)) == {s.remember["card"]} and s.record.rules["twos"] == "plain"


@claim("If the suit to follow is <words> next time, an eight may be all that fits.")
def lacks_next(s, words):
    return lacks(s, words, s.remember["card"])


def are_longest(suits, cards, held):
    most = max(len(of(suit, held)) for suit in Suit)
    longest = {suit for suit in Suit if len(of(suit, held)) == most}
    return suits == longest and set(cards) == {card for card in held if card.suit in suits}


@claim("(?:Eights <words>, you|You) hold most in <words>: <cards>.")
def hold_most(s, aside, suits, cards):
    return are_longest(suits_in(suits), cards, no_eights(hand(s)) if aside else hand(s))


@claim(
    "<card> names <suit>, the longest suit in the hand(?:, eights <words>)?, with <cards> ready to follow."
)
def names_longest(s, card, suit, aside, cards):
    return names(s, card, suit) and are_longest(
        {suit}, cards, no_eights(hand(s)) if aside else hand(s) - {card}
    )


@claim("If <card> is on top, play <card> rather than <card>.")
def change_suit(s, top, card, instead):
    both_fit = (
        top in unseen(s, card.rank) and top.suit == instead.suit and {card, instead} <= no_eights(hand(s))
    )
    return both_fit and len(of(card.suit, no_eights(hand(s)))) > len(of(instead.suit, no_eights(hand(s))))


@claim("<card> is better than <card>.")
def is_better(s, card, instead):
    s.remember["instead"] = instead
    return chosen(s, card) and instead in fitting(s.position) - {card}


@claim("<card> is better than <card>, because it leaves <cards> to follow in <suit>.")
def leaves(s, card, instead, cards, suit):
    s.remember["kept"] = cards
    return (
        is_better(s, card, instead)
        and suit == card.suit
        and set(cards) == of(suit, no_eights(hand(s))) - {card}
    )


@claim("Playing <card> would leave (?:only <cards>|nothing) in <suit>(?:, eights <words>)?.")
def would_leave(s, instead, cards, suit, aside):
    left = of(suit, no_eights(hand(s)) if aside else hand(s)) - {instead}
    return suit == instead.suit and left == set(cards or ()) and len(left) < len(s.remember["kept"])


@claim("Play <card> before <card>.")
def before(s, card, instead):
    """No other tip may give the two cards the other way round."""
    s.remember |= {"card": card, "instead": instead, (card, instead): True}
    return {card, instead} <= of(card.suit, hand(s)) and (instead, card) not in s.remember


MATCHING = "(?:only <cards>|nobody else) can match its rank."


@claim(
    "With (?:<cards> in hand(?: and|,) )?(?:<cards> in the discards, )?" + MATCHING,
    "(?:You also hold <cards>(?:, and|,) )?(?:[Tt]he first discard is <cards>, )?so " + MATCHING,
)
def hard_to_match(s, held, gone, others):
    card, others = s.remember["card"], set(others or ())
    is_placed = set(held or ()) <= hand(s) and set(gone or ()) <= set(s.position.discards)
    is_whole = {card, *(held or ()), *(gone or ()), *others} == {
        each for each in PACK if each.rank == card.rank
    }
    is_fewer = len(others) < len(unseen(s, s.remember["instead"].rank))
    return is_placed and is_whole and others == unseen(s, card.rank) and is_fewer


@claim("But <card> would let <cards> change the suit.")
def easy_to_match(s, instead, cards):
    return instead == s.remember["instead"] and set(cards) == unseen(s, instead.rank)


@claim("Player <n> plays next.", "Watch Player <n>.")
def rival(s, player):
    s.remember["rival"] = player - 1
    follows = after(s).turn if is_example(s) else (s.told + 1) % len(s.position.hands)
    return follows == player - 1 and not (s.rules.partners and (follows - s.told) % 2 == 0)


@claim("They were stuck on <suit>, and haven’t drawn since that turn, so they have none.")
def was_stuck(s, suit):
    seat, s.remember["lacks"] = s.remember["rival"], suit
    theirs = [at for at in range(s.start) if s.line.positions[at].turn == seat]
    stuck = [at for at in theirs if s.line.positions[at].suit == suit and not fitting(s.line.positions[at])]
    drew_since = any(s.line.moves[at] is Action.DRAW for at in theirs if at > max(stuck, default=0))
    sizes = [
        len(position.hands[seat]) for position in s.line.positions[max(stuck, default=0) + 1 : s.start + 1]
    ]
    return (
        stuck
        and sizes == sorted(sizes, reverse=True)
        and not drew_since
        and not of(suit, s.position.hands[seat])
    )


@claim("Player <n> plays next, and has one card left.")
def last_card(s, player):
    return rival(s, player) and len(s.position.hands[player - 1]) == 1


@claim("Eights aside, this hand and the discards have <n> in <suit>, but (?:only <n>|none) in <suit>.")
def seen_most(s, more, suit, fewer, other):
    seen, s.remember["lacks"] = no_eights(hand(s) | set(s.position.discards)), suit
    return len(of(suit, seen)) == more > (fewer or 0) == len(of(other, seen))


@claim("So <card> is harder to follow than <card>.")
def harder_to_follow(s, card, instead):
    """By the number of unseen cards that fit, leaving out a suit that the rival is known to lack."""
    out = no_eights(set(PACK) - hand(s) - set(s.position.discards))
    out = {each for each in out if (s.remember["rival"], each.suit) not in s.position.voids}
    fewer, more = (len(of(top.suit, out) | (unseen(s, top.rank) & out)) for top in (card, instead))
    return is_better(s, card, instead) and card.suit == s.remember["lacks"] and fewer < more


@claim("So <card> names <suit>.")
def so_names(s, card, suit):
    return names(s, card, suit) and suit == s.remember["lacks"]


@claim("That is the suit to name with <card>.")
def name_it(s, card):
    return names(s, card, s.remember["lacks"])


@claim("<card> gives them <suit> again, where <card> would give them <suit>.")
def gives(s, card, suit, instead, other):
    position = s.rules.apply(s.position, Play(instead, other if instead.rank == 8 else None))
    is_theirs = position.turn == s.remember["rival"]
    return (
        is_theirs
        and is_better(s, card, instead)
        and card.suit == suit == s.remember["lacks"] != other == instead.suit
    )


@claim("If they (?:have to draw|are stuck) when the suit is <suit>, play <cards> next, if you still can.")
def come_back(s, suit, cards):
    reaching = {card for card in of(suit, no_eights(hand(s))) if does(s, card) in ("plain", "reverse")}
    keeps_its_way = s.record.rules["aces"] == "plain" or len(s.position.hands) == 2
    return not s.rules.scored and keeps_its_way and set(cards) == reaching


@claim("<card> counts <n>, but <card> counts only <n>.")
def counts_more(s, card, more, instead, fewer):
    return is_better(s, card, instead) and value(card) == more > fewer == value(instead)


@claim("If somebody else goes out, it is better to be caught with <card>.")
def caught(s, card):
    return s.rules.scored and card == s.remember["instead"]


@claim("Play <card> before <card>: left in your hand, it gives away <n> instead of <n>.")
def gives_away(s, card, instead, more, fewer):
    return s.rules.scored and before(s, card, instead) and value(card) == more > fewer == value(instead)


# The turns.

DRAWS = "(?: (?:<words> to draw|draws) <cards>, then)?"
PLAYS = r" plays <card>(?: and names <suit>)?(?: \(<n> left\))?."


def draws(s, player, by_choice, cards):
    return (
        player - 1 == s.told
        and (cards or []) == drawn(s)
        and bool(by_choice) == bool(cards and could_play(s))
    )


@claim("Player <n>" + DRAWS + PLAYS)
def plays(s, player, by_choice, cards, card, named, left):
    is_move = s.line.moves[s.start] == Play(card, named) or (s.rules.is_over(after(s)) and chosen(s, card))
    return (
        draws(s, player, by_choice, cards) and is_move and (left == 1) == (len(after(s).hands[s.told]) == 1)
    )


@claim("Player <n> draws and" + PLAYS)
def draws_and_plays(s, player, card, named, left):
    return plays(s, player, None, [card], card, named, left)


@claim("Player <n>" + DRAWS + " passes.")
def passes(s, player, by_choice, cards):
    return draws(s, player, by_choice, cards) and s.line.moves[s.start] is Action.PASS


def neighbours(s):
    """Those with cards, in the order in which they would have followed this player."""
    seats = len(s.position.hands)
    order = [(s.told + step * s.position.direction) % seats for step in range(1, seats + 1)]
    return [seat for seat in order if after(s).hands[seat]]


def misses(s, player, effect, taken=()):
    seat, following = neighbours(s)[:2]
    is_dealt = after(s).hands[seat] == (*s.position.hands[seat], *taken)
    return does(s, after(s).top) == effect and (player - 1, after(s).turn) == (seat, following) and is_dealt


@claim("Player <n> misses a turn.")
def is_skipped(s, player):
    return misses(s, player, "skip")


@claim("Player <n> (?:takes <cards>|has nothing to take,) and misses a turn.")
def takes_two(s, player, cards):
    return tuple(cards or ()) == s.position.stock[:2] and misses(s, player, "draw-two", cards or ())


@claim("Play turns round, to Player <n>.")
def turns_round(s, player):
    others = [seat for seat in neighbours(s) if seat != s.told]
    return does(s, after(s).top) == "reverse" and player - 1 == after(s).turn == others[-1] != others[0]


@claim("one draw only.", "Nothing fits after one card, so Player <n> passes.")
def draws_once(s, player=None):
    return (
        s.record.rules["drawing"] == "one"
        and len(drawn(s)) == 1
        and passes(s, player or s.told + 1, None, drawn(s))
    )


@claim("Out of cards!")
def is_out(s):
    return not after(s).hands[s.told]


@claim("Their partner plays on alone.")
def plays_on(s):
    return s.rules.partners and not s.rules.is_over(after(s))


@claim("The next card must be in <suit>, not <suit>, or be an eight.")
def named_suit(s, named, own):
    return after(s).suit == named != own == after(s).top.suit


@claim("One card doesn’t end the turn: Player <n> draws until <card> fits.")
def draws_on(s, player, card):
    return player - 1 == s.told and len(drawn(s)) > 1 and fitting(s.position) == {card} == {drawn(s)[-1]}


# The end.


@claim("Everyone has passed in turn, so the round is blocked.")
def blocked(s):
    playing = sum(map(bool, s.line.end.hands))
    return set(s.line.moves[-playing:]) == {Action.PASS}


@claim("Player <n> wins, as the first with no cards left.")
def first_out(s, player):
    return [seat + 1 for seat, cards in enumerate(s.line.end.hands) if not cards] == [player]


@claim("Player <n> and Player <n> win, because both are out of cards.")
def both_out(s, one, other):
    return other - one == 2 and not s.line.end.hands[one - 1] and not s.line.end.hands[other - 1]


@claim(
    "<words> (?:wins|share the win), with the lowest count: <n>.",
    "<words> tie for the lowest count, <n>, so nobody scores.",
)
def lowest(s, who, count):
    left = counts(s.line.end)
    return (
        blocked(s)
        and count == min(left)
        and numbers(who) == [n for n, each in enumerate(left, 1) if each == count]
    )


@claim("Player <n> and Player <n> win, with <n> between them against <n>.")
def lowest_team(s, one, other, own, theirs):
    left = counts(s.line.end)
    return (
        blocked(s) and other - one == 2 and left[one - 1] + left[other - 1] == own < theirs == sum(left) - own
    )


@claim("Both teams hold <n>, so they share the win.")
def teams_tie(s, count):
    return blocked(s) and sum(counts(s.line.end)[::2]) == sum(counts(s.line.end)[1::2]) == count


# What the scored version adds.


@claim(
    "The first player out scores the cards left in the other hands.|you may draw by choice.",
    "This version allows that, and the turn still ends with a card played.",
)
def is_scored(s):
    return s.rules.scored


@claim("Player <n> could have played, but drew first.")
def drew_first(s, player):
    return draws(s, player, True, drawn(s))


@claim("The first (?:player )?to reach <n> (?:in all )?wins the match.")
def target(s, total):
    return total == s.record.rules["target"]


def other_counts(s, player):
    return [count for number, count in enumerate(counts(s.line.end), 1) if number != player]


@claim("Player <n> went out, and scores all the cards left: (?:<words> = )?<n>.")
def went_out(s, player, parts, score):
    others = other_counts(s, player)
    return first_out(s, player) and (numbers(parts) if parts else [score]) == others and score == sum(others)


@claim("Player <n> has the lowest count, and scores the other hands less their own: <words> – <n> = <n>.")
def scores_blocked(s, player, parts, own, score):
    others = other_counts(s, player)
    is_paid = score == sum(others) - own == s.rules.scores(s.line.end)[player - 1]
    return lowest(s, str(player), own) and numbers(parts) == others and is_paid
