"""What a Hearts deal's sheet, advice for each seat and example round say, against the replayed record."""

import re

from cardprint.core.cards import Card, Suit
from cardprint.games import game_named
from tests.claims import CARDS, Checker, Scene, cards_in
from tests.claims.sheets import claims_nothing, passages, unless

LEVELS = ("any",)
HEARTS, QUEEN, JACK = game_named("hearts"), CARDS["Q♠"], CARDS["J♦"]
TITLES = (
    "(?:Duck|Win when it is safe|Get off lead|Run out of a suit|Flush out the "
    "Queen|Guard the Queen|Shoot the moon|Stop a moon|Win the Jack)."
)
advice, example = Checker(), Checker()


def height(card):
    return (card.rank - 2) % 13 + 2


def of(suit, cards):
    return {card for card in cards if card.suit == suit}


def beating(card, cards):
    return {other for other in of(card.suit, cards) if height(other) > height(card)}


def under(card, cards):
    return of(card.suit, cards) - beating(card, cards) - {card}


def worth(cards):
    return len(of(Suit.HEARTS, cards)) + 13 * (QUEEN in cards)


def bonus(rules, cards):
    return -10 * (rules.jack_counts and JACK in cards)


def faults(record):
    """A scene's `told` is the seat that is spoken to."""
    said, rules, line = passages(record), HEARTS.engine(record.rules), HEARTS.line(record)
    scene = Scene(record, rules, line, None)
    if sum(record.scores) < 0:
        rules.moon_subtracts = True
    for text in said["deals"][:1] + said["hints"][1:]:
        if seat := re.fullmatch(r"Player (\d)(?:, deal .*)?", text):
            scene = Scene(record, rules, line, int(seat[1]) - 1)
        else:
            yield from advice.faults(text, scene)
    for text in said["solutions"]:
        if " | " in text:
            yield from unless(is_true_row(rules, line, text.split(" | ")), record, text)
        elif moment := re.fullmatch(r"Trick (\d+), Player (\d): .*", text):
            seat = int(moment[2]) - 1
            scene = Scene(
                record,
                rules,
                line,
                seat,
                next(at for at in turns(line, int(moment[1])) if line.positions[at].to_play == seat),
            )
        elif note := re.fullmatch(r"Trick (\d+): (.*)", text):
            # The note is about one of the trick's cards.
            scenes = (
                Scene(record, rules, line, line.positions[at].to_play, at) for at in turns(line, int(note[1]))
            )
            yield from min((list(example.faults(note[2], each)) for each in scenes), key=len)
        else:
            yield from example.faults(text, scene)


def turns(line, number):
    cards = (at for at, move in enumerate(line.moves) if isinstance(move, Card))
    return [at for at in cards if len(line.positions[at].played) == number - 1]


def is_true_row(rules, line, cells):
    players = line.end.players
    if cells[0].isdigit():
        trick, (_, leader, *cards, taker, points) = line.end.played[int(cells[0]) - 1], cells
        cards, first = cards_in(" ".join(cards)), int(leader) - 1
        told = (first, (*cards[first:], *cards[:first]), int(taker) - 1, int(points.replace("−", "-")))
        return told == (
            trick.leader,
            trick.cards,
            trick.taker(players),
            worth(trick.cards) + bonus(rules, trick.cards),
        )
    seat = int(cells[0].removeprefix("Player ")) - 1
    if dealt := cards_in(" ".join(cells)):
        return sorted(dealt) == sorted(line.positions[0].hands[seat])
    won = [card for trick in line.end.played if trick.taker(players) == seat for card in trick.cards]
    true = [
        len(of(Suit.HEARTS, won)),
        13 * (QUEEN in won),
        worth(won),
        *[bonus(rules, won)] * rules.jack_counts,
        rules.scores(line.end)[seat],
    ]
    return [int(cell.replace("−", "-")) for cell in cells[1:]] == true


def hand(s):
    return set(s.position.hands[s.told])


def out(s):
    return {card for cards in s.position.hands for card in cards} - hand(s)


def table(s):
    return s.position.trick.cards


def best(s):
    return max(of(table(s)[0].suit, table(s)), key=height)


def played(s):
    return s.line.moves[s.start]


def is_last(s):
    return len(table(s)) == s.position.players - 1


def direction(s):
    return {1: "to the left", s.position.players - 1: "to the right", 0: None}.get(
        s.position.pass_by, "across the table"
    )


# The deal sheet, and the advice for a seat.

claims_nothing(
    advice,
    TITLES,
    "Each heart taken scores 1 and the Q♠ 13, and a low score is a good one.",
    "High cards take tricks, and small spades are worth keeping as cover against the Q♠.",
    "Unless you are passed more, you will soon be throwing cards away when they are led.",
    "Throw it away when you can’t follow suit.",
)


@advice.claim("First pass three cards <words>.", "No cards are passed.")
def passing(s, words=None):
    return words == direction(s)


@advice.claim("Whoever holds the <card> leads it.")
def opens(s, card):
    return all(s.rules.legal_moves(s.line.positions[at]) == [card] for at in turns(s.line, 1)[:1])


def meant_to(s, fate, card):
    """Whether the seat holds the card, and no other tip gives it another fate."""
    return card in hand(s) and s.remember.setdefault(card, fate) == fate


def can_lose(s, card):
    return card in hand(s) and beating(card, out(s))


@advice.claim("If <card> is winning a heart trick, go under it with <card>.")
def goes_under(s, over, card):
    return over in of(Suit.HEARTS, out(s)) and card == max(under(over, hand(s)), key=height)


@advice.claim("Save <card> for when nothing else is low enough.")
def lowest(s, card):
    return meant_to(s, "keep", card) and not under(card, hand(s))


def no_points_can_fall(s):
    return s.position.is_first_trick and not any(all(worth([c]) for c in cards) for cards in s.position.hands)


@advice.claim("The first trick is safe from points, so use up <card> there, and keep <card>.")
def first_trick(s, card, kept):
    is_free = s.position.to_play != s.told and no_points_can_fall(s) and card.suit is Suit.CLUBS
    return is_free and meant_to(s, "first trick", card) and meant_to(s, "keep", kept) and can_lose(s, kept)


@advice.claim("Hold on to <card>.")
def hold(s, card):
    s.remember["way out"] = card
    return meant_to(s, "keep", card)


@advice.claim("Lead it when you are stuck with the lead: anyone who still has <suit> must beat it.")
def way_out(s, suit):
    card = s.remember["way out"]
    return card.suit == suit and under(card, out(s)) <= set(s.rules.legal_moves(s.position))


@advice.claim("Your <card> goes on the first trick.")
def lone_club(s, card):
    s.remember["short"] = [card]
    return of(Suit.CLUBS, hand(s)) == {card}


@advice.claim("Play <cards> early.")
def early(s, cards):
    s.remember["short"] = cards
    return set(cards) <= hand(s) and all(s.remember.get(card) != "win" for card in cards)


@advice.claim("(?:After that|Then) you can throw away <card> when <suit> are led.")
def then_throw(s, card, suit):
    return of(suit, hand(s)) == set(s.remember["short"]) and card.suit != suit and meant_to(s, "throw", card)


@advice.claim(
    "You have no <suit>, so throw away <card> when they are led(?:, but <words> on the first trick)?."
)
def void(s, suit, card, barred):
    is_barred = suit is Suit.CLUBS and worth([card]) > 0
    return not of(suit, hand(s)) and meant_to(s, "throw", card) and bool(barred) == is_barred


@advice.claim("Think about passing the <cards>.")
def to_pass(s, cards):
    s.remember["passed"] = set(cards)
    return len(hand(s) & set(cards)) == 3 and not under(QUEEN, cards)


@advice.claim("That leaves you (?:only <cards> in|no) <suit>.")
def leaves(s, cards, suit):
    return of(suit, hand(s) - s.remember["passed"]) == set(cards or ())


@advice.claim("Your <cards> can’t win the Q♠, so lead (?:it|them) until someone plays her.")
@example.claim("The Q♠ is still out, and your <cards> can’t beat her.")
def hunter(s, cards):
    return QUEEN in out(s) and set(cards) == of(Suit.SPADES, hand(s)) == under(QUEEN, cards)


@advice.claim("The others will lead spades to find your Q♠.")
def has_queen(s):
    return QUEEN in hand(s)


@advice.claim(
    "Play <cards> on those leads, and wait to throw her on another suit.",
    "You have only <cards> below her, so don’t lead spades yourself.",
    "You have no lower spade to hide behind, so don’t lead spades, and throw her away as soon as you may.",
    "Follow with <cards> until she has gone.",
)
def guards(s, cards=()):
    return set(cards) == under(QUEEN, hand(s))


@advice.claim("Leave that to the others: your <cards> could win her 13 points.")
def catchers(s, cards):
    return QUEEN in out(s) and set(cards) == beating(QUEEN, hand(s))


@advice.claim(
    "(?:You have only <cards> to duck with, so play|Play) <card> when you are "
    "last to a spade trick without her."
)
def unguarded(s, cards, top):
    return guards(s, cards or ()) and top in beating(QUEEN, hand(s))


@advice.claim(
    "If one player has taken the Q♠ and every heart so far, keep <card> and throw low cards.",
    "You hold <card>, the highest heart.",
)
def stopper(s, card):
    return meant_to(s, "keep", card) and card == CARDS["A♥"]


@advice.claim("If you take the Q♠ while nobody else has a point, try for all 26.")
@advice.claim("Your Ace can win a heart trick from anyone who is taking them all.")
def has_ace(s):
    return CARDS["A♥"] in hand(s)


@advice.claim("Whoever takes the J♦ scores −10 for it.")
@example.claim("The J♦ counts −10.", "The J♦ is counted after that, moon or no moon.")
def jack_counts(s):
    return s.record.rules["jack-of-diamonds"]


@advice.claim("Your J♦ is worth −10 to whoever takes it.")
def has_jack(s):
    return jack_counts(s) and meant_to(s, "win", JACK)


@advice.claim(
    "Keep it until <cards> (?:has|have) gone, and then lead it.",
    "Nobody else has a higher diamond, so play it in a diamond trick.",
)
def above_the_jack(s, cards=()):
    return set(cards) == beating(JACK, out(s)) and JACK not in s.remember.get("passed", ())


@advice.claim("The J♦ is worth −10, so save <cards> to beat it with.")
def catches_the_jack(s, cards):
    are_kept = all(meant_to(s, "win", card) and card not in s.remember.get("passed", ()) for card in cards)
    return jack_counts(s) and JACK in out(s) and set(cards) == beating(JACK, hand(s)) and are_kept


@advice.claim("Your most dangerous card is <card>.")
def worst(s, card):
    return card in hand(s) and under(card, out(s))


# The example round.

claims_nothing(
    example,
    "These are the hands as they were dealt.|In the play, each player sees only their own.",
    "The pass|The play|Cards to learn from|The scoring",
    "In each row, start with the player who led and read to the right, then round to Player 1.",
    "The highest card of the suit led wins, and aces are high.|A card with a star is explained further on.",
    "Take each player’s seat in turn.|The card to play has a heavy border.",
    "Everyone looks through the tricks that they took.|Each heart counts 1 and the Q♠ counts 13.",
    "Other cards count nothing.|If the lowest total is tied, play another hand.",
    "These players give away the cards that they fear most, and keep their small spades if they can.",
    "No points on the first trick.|Hearts must wait.|Nothing but hearts.|Only a heart does.",
)
example.claim("Everyone passes three cards <words>, before looking at the three that arrive.")(
    lambda s, words: words == direction(Scene(s.record, s.rules, s.line, None))
)


@example.claim("Player <n> passes the <cards> to Player <n>.")
def passes(s, giver, cards, taker):
    before, after = s.line.positions[0], s.line.positions[s.line.end.players]
    return len(cards) == 3 and set(cards) == set(before.hands[giver - 1]) & set(after.hands[taker - 1])


@example.claim("Player <n> has no clubs, but still may not play a heart or the Q♠.")
def no_points(s, player):
    is_void = table(s) and not of(Suit.CLUBS, hand(s))
    return player == s.told + 1 and is_void and worth(hand(s)) and not worth(s.rules.legal_moves(s.position))


@example.claim(
    "Player <n> holds hearts, but may not lead one until a heart (?:or the <card> )?has been played."
)
def barred(s, player, queen):
    is_barred = of(Suit.HEARTS, hand(s)) and not of(Suit.HEARTS, s.rules.legal_moves(s.position))
    return (
        player == s.told + 1 and not table(s) and is_barred and bool(queen) == s.record.rules["queen-breaks"]
    )


@example.claim("Hearts are not broken yet, but Player <n> has nothing else, and so may lead one.")
def only_hearts(s, player):
    return player == s.told + 1 and not s.position.hearts_broken and of(Suit.HEARTS, hand(s)) == hand(s)


@example.claim("Hearts are broken.", "Now that the <card> has been played, anyone may lead a heart.")
def breaks(s, card=None):
    return (
        card in (None, played(s)) and s.line.positions[s.start + 1].hearts_broken > s.position.hearts_broken
    )


@example.claim("The Queen breaks hearts.", "No heart has been played, but after the Q♠ anyone may lead one.")
def queen_breaks(s):
    return breaks(s, QUEEN) and len(of(Suit.HEARTS, hand(s) | out(s))) == 13


@example.claim("Hearts are still not broken.", "Under this house rule the Q♠ doesn’t break them.")
def still_unbroken(s):
    return played(s) == QUEEN and not s.line.positions[s.start + 1].hearts_broken


@example.claim("Play <card>, your <words> card that goes under <card>.")
def duck(s, card, which, over):
    rest = under(over, hand(s)) - {card}
    return (
        (card, over) == (played(s), best(s))
        and beating(card, [over])
        and not beating(card, rest)
        and bool(rest) == (which == "highest")
    )


@example.claim(
    "With <cards> you could win the trick(?:, which already holds <n> points?|, and <words> falls on it)?."
)
def could_win(s, cards, points, more):
    can_fall = not is_last(s) and not s.position.is_first_trick
    return (
        set(cards) == beating(best(s), hand(s))
        and (points or 0) == worth(table(s)) + bonus(s.rules, table(s))
        and (can_fall or not more)
    )


@example.claim("That leaves you <cards> to duck with another time.")
def ducks_left(s, cards):
    return set(cards) == {card for card in under(played(s), hand(s)) if can_lose(s, card)}


@example.claim("The <card> is higher than the Queen, so she can’t win this trick.")
def over_queen(s, card):
    return card == best(s) and beating(QUEEN, [card])


@example.claim("(?:Slip the Q♠ under it|Throw away the Q♠), and her 13 points go to someone else.")
def sheds_queen(s):
    return (
        played(s) == QUEEN
        and s.line.positions[s.start + s.position.players - len(table(s))].to_play != s.told
    )


@example.claim("You are last to play and the trick has no points, so winning it costs nothing.")
def last_to_play(s):
    trick = [*table(s), played(s)]
    return is_last(s) and not worth(trick) and not bonus(s.rules, trick) and beating(best(s), [played(s)])


@example.claim("The first trick is safe from points, so this is the time to use up <card>.")
def use_up_first(s, card):
    return card == played(s) and no_points_can_fall(s)


@example.claim("Keep <card> for a trick that you need to lose.")
def keep(s, kept):
    return kept != played(s) and can_lose(s, kept)


@example.claim("Use up <card> now(?:, and keep <card> for a trick that you need to lose)?.")
def use_up(s, card, kept):
    return card == played(s) and (not kept or keep(s, kept))


@example.claim("Lead <card>.")
def lead(s, card):
    return card == played(s) and not table(s)


@example.claim(
    "The others have <n> <suit> between them, all higher, so someone has to take the lead from you.",
    "Only <words> other card in <suit> is left, and it is higher, so someone has to take the lead from you.",
)
def sure_loser(s, count, suit):
    return of(suit, out(s)) == beating(played(s), out(s)) and len(of(suit, out(s))) == (
        1 if count == "one" else count
    )


@example.claim("Nobody could beat <cards>, and you would have to lead again.")
def sure_winners(s, cards):
    return set(cards) <= set(s.rules.legal_moves(s.position)) and not any(can_lose(s, card) for card in cards)


@example.claim("Lead <card>: this is the first round of <suit>, so the others can probably follow.")
def first_round(s, card, suit):
    """Nobody has led the suit, and enough of it is out for two each."""
    is_first = all(trick.cards[0].suit != suit for trick in s.position.played)
    return (
        lead(s, card)
        and card.suit == suit
        and is_first
        and len(of(suit, out(s))) >= 2 * (s.position.players - 1)
    )


@example.claim(
    "(?:Once <card> has gone too, you|Then you) will have no <suit>, and can "
    "throw away <card> when they are led."
)
def shorten(s, rest, suit, card):
    return of(suit, hand(s)) == {played(s), rest} - {None} and card in hand(s) and card.suit != suit


@example.claim("You have no <suit>, so (?:you can’t win this trick|throw away <card>).")
def discard(s, suit, card):
    return table(s)[0].suit == suit and not of(suit, hand(s)) and card in (None, played(s))


@example.claim("The Q♠ is still out, and that card could catch her.")
def could_catch(s):
    return QUEEN in out(s) and beating(QUEEN, [played(s)])


@example.claim(
    "Only <cards> could still beat it, so if you kept it, it could well win a trick.",
    "Nobody can beat it, so if you kept it, it could win you a trick with points in.",
)
def high(s, cards=()):
    return (
        set(cards) == beating(played(s), out(s)) and under(played(s), out(s)) and worth(out(s) | {played(s)})
    )


@example.claim(
    "The others have <n> more spades? between them, and whoever holds her must "
    "play her once their other spades are gone.",
    "She is the only spade that the others have left, so she must fall now.",
)
def spades_out(s, count=0):
    return len(of(Suit.SPADES, out(s))) == count + 1


@example.claim("Count the <suit>: the others have <n> above it, and <n> below.")
def counted(s, suit, higher, lower):
    card = played(s)
    return (suit, higher, lower) == (card.suit, len(beating(card, out(s))), len(under(card, out(s))))


@example.claim("Lead <card>: nobody can drop the Q♠ on it, because you hold her.")
def leads_beside_her(s, card):
    return lead(s, card) and QUEEN in hand(s) - {card}


@example.claim("(?:Once <cards> (?:has|have) gone too, you|Then you) can throw her away when <suit> are led.")
def then_throw_her(s, rest, suit):
    return of(suit, hand(s)) == {played(s), *(rest or ())} and of(suit, out(s))


example.claim("Save <cards> to play when the others lead spades.")(guards)


@example.claim("You have all <n> points so far, and <card> is the highest heart left, so try for the moon.")
def moon_is_on(s, points, heart):
    is_top = heart in of(Suit.HEARTS, hand(s)) and not beating(heart, {*hand(s), *out(s), *table(s)})
    return is_top and s.position.taken[s.told] == sum(s.position.taken) == points


@example.claim("Lead <card>, which nobody can beat.")
def unbeatable(s, card):
    return lead(s, card) and not can_lose(s, card)


@example.claim("You can’t win this trick, so play <card> and keep your high cards.")
def waits(s, card):
    return card == played(s) and not beating(best(s), hand(s)) and not worth([*table(s), card])


@example.claim("Throw away <card>, and keep <card>: you may need to win a trick to stop the moon.")
def keeps_stopper(s, card, kept):
    can_win = kept in hand(s) and under(kept, out(s)) and height(kept) > height(card)
    return discard(s, table(s)[0].suit, card) and can_win and sum(s.position.taken) + worth(table(s)) < 26


@example.claim("Player <n> has all <n> points so far, and is winning this trick too.")
def shooter(s, player, points):
    is_winning = s.position.trick.taker(s.position.players) == player - 1
    return is_winning and s.position.taken[player - 1] == sum(s.position.taken) == points


@example.claim("Beat <card> with <card>.")
def beat(s, over, card):
    return (over, card) == (best(s), played(s)) and beating(over, [card])


@example.claim("It costs you a little, but then nobody can shoot the moon.")
def moon_stopped(s):
    taken = s.line.positions[s.start + s.position.players - len(table(s))].taken
    return 0 < taken[s.told] < 13 and sum(map(bool, taken)) > 1


@example.claim("Check that the points make 26: <words> = 26.")
def adds_up(s, words):
    return tuple(map(int, words.split(" + "))) == s.line.end.taken and sum(s.line.end.taken) == 26


@example.claim("Player <n> took all 26 points, and has shot the moon!")
def shot(s, player):
    return s.line.end.taken[player - 1] == 26


@example.claim(
    "That takes 26 off their total.",
    "A player who took all 26 would “shoot the moon”, and take 26 off their total.",
)
def moon_subtracts(s):
    return s.record.rules["moon"] == "subtract" or (may_choose(s) and sum(s.record.scores) < 0)


@example.claim(
    "The shooter chooses between two ways to score it, and this is one.",
    "Or they could choose to take 26 off their own total instead.",
)
def may_choose(s):
    return s.record.rules["moon"] == "choose"


@example.claim(
    "They score 0, and everyone else scores 26.",
    "A player who took all 26 would “shoot the moon”, and score 0 while everyone else scored 26.",
)
def moon_adds(s):
    return s.record.rules["moon"] == "add" or (may_choose(s) and sum(s.record.scores) > 0)


@example.claim("The game ends after the hand in which someone reaches <n>, and the lowest total wins.")
def target(s, total):
    return total == s.record.rules["target"]
