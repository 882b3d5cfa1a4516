"""What a Hearts puzzle's sheet, hints and solution say, against the hands, the printed play and a search."""

import re
from functools import cache
from itertools import chain

from cardprint.core.cards import Suit
from cardprint.core.codes import read_code
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts import masks
from cardprint.games.hearts.puzzles import recipes
from tests.claims import Checker, Scene, cards_in
from tests.claims.hearts import HEARTS, QUEEN, TITLES, beating, height, of, worth
from tests.claims.sheets import claims_nothing, passages, unless

LEVELS = ("gentle", "easy", "medium", "hard", "expert")
NAMES = ("You", "West", "North", "East")
checker = Checker()
claim = checker.claim


class Puzzle:
    """A puzzle with the two lines that its solution prints. A cost is the solver's points or, for a moon,
    the others'."""

    def __init__(self, record):
        self.record, self.rules = record, HEARTS.engine(record.rules)
        self.start, self.you = self.rules.start(record), record.leader
        self.hand = set(record.hands[self.you])
        self.theirs = {card for hand in record.hands for card in hand} - self.hand
        self.limit = record.max_points or 0
        self.search = cache(self._search)
        self.main = self.failed = None

    def seat(self, name):
        return (self.you + NAMES.index(name)) % 4

    def spent(self, position):
        return sum(taken for seat, taken in enumerate(position.taken) if self._pays(seat))

    def holds(self, position, limit):
        hands = tuple(tuple(sorted(plain(hand))) for hand in position.hands)
        table = plain(position.trick.cards)
        left = limit - self.spent(position)
        return self._search(hands, position.trick.leader, position.hearts_broken, left, table)

    def costs(self, lead, cost):
        after = self.rules.apply(self.start, lead)
        return self.holds(after, cost) and not self.holds(after, cost - 1)

    def working(self, position):
        cards = self.rules.legal_moves(position)
        return [card for card in cards if self.holds(self.rules.apply(position, card), self.limit)]

    def first_tricks(self):
        """The position after each way of playing to the answer."""
        ends = [self.main.positions[1]]
        for _ in range(3):
            ends = [self.rules.apply(end, card) for end in ends for card in self.rules.legal_moves(end)]
        return ends

    def _pays(self, seat):
        return (seat == self.you) != bool(self.record.moon)

    def _search(self, hands, leader, broken, limit, table=()):
        """Cards are (suit, height, points) here, because the engine is too slow for six tricks."""
        if len(table) == 4:
            taker = (leader + table.index(max(card for card in table if card[0] == table[0][0]))) % 4
            limit -= sum(points for *_, points in table) * self._pays(taker)
            return limit >= 0 and self.search(renumbered(hands), taker, broken, limit)
        if not table and not 0 <= limit < sum(points for hand in hands for *_, points in hand):
            return limit >= 0
        seat = (leader + len(table)) % 4
        hand = hands[seat]
        followers = [card for card in hand if table and card[0] == table[0][0]]
        leads = [card for card in hand if not table and (broken or card[2] != 1)]
        for card in followers or leads or reversed(hand):
            suit, place, points = card
            if (suit, place - 1, points) in hand:
                continue  # The card just below it does the same.
            rest = (*hands[:seat], tuple(other for other in hand if other != card), *hands[seat + 1 :])
            breaks = points == 1 or (points == 13 and self.record.rules["queen-breaks"])
            if self._search(rest, leader, broken or breaks, limit, (*table, card)) == (seat == self.you):
                return seat == self.you
        return seat != self.you


def plain(cards):
    return tuple((card.suit, height(card), worth([card])) for card in cards)


def renumbered(hands):
    """Between tricks only the order of the cards matters, so many positions are the same one."""
    places = {card: place for place, card in enumerate(sorted(chain(*hands)))}
    return tuple(tuple((card[0], places[card], card[2]) for card in hand) for hand in hands)


def faults(record):
    said, puzzle = passages(record), Puzzle(record)
    solution = said["solutions"]
    why_not = next((at for at, text in enumerate(solution) if text.startswith("Why not")), len(solution))
    puzzle.main, wrong = _played(puzzle, solution[:why_not])
    puzzle.failed, also_wrong = _played(puzzle, solution[why_not:])
    yield from wrong + also_wrong
    safe = all(puzzle.holds(position, puzzle.limit) for position in puzzle.main.positions)
    yield from unless(safe and puzzle.rules.is_over(puzzle.main.end), record, "the play keeps to the goal")
    # The three paragraphs after the first hint are an example with other cards.
    hints = said["hints"][:2] + said["hints"][5:]
    listed = {card for text in solution if text.startswith("After") for card in cards_in(text)}
    others = set(puzzle.rules.legal_moves(puzzle.start)) - {puzzle.main.moves[0]}
    yield from unless(listed == others, record, "the list of other leads")
    for line, texts in (
        (puzzle.main, said["deals"] + hints + solution[:why_not]),
        (puzzle.failed, solution[why_not:]),
    ):
        for text in (text for text in texts if " | " not in text):
            number, words = re.fullmatch(r"(?:(\d)\. )?(.*)", text).groups()
            scene = Scene(record, puzzle.rules, line, puzzle, 4 * (int(number or 1) - 1))
            yield from checker.faults(words, scene)


def _played(puzzle, texts):
    """The line in a table of tricks, and the rows whose winner or points are wrong."""
    moves, wrong = [], []
    for row in (text for text in texts if " | " in text):
        number, leader, *cards, taker, points = row.split(" | ")
        cards, first = cards_in(" ".join(cards)), NAMES.index(leader)
        moves += map(str, cards[first:] + cards[:first])
        end = replay(puzzle.rules, puzzle.start, moves).end
        told = (int(number), puzzle.seat(taker), int(points))
        wrong += unless(told == (len(end.played), end.to_play, worth(cards)), puzzle.record, row)
    return replay(puzzle.rules, puzzle.start, moves), wrong


def answer(s):
    return s.told.main.moves[0]


def trick_with(line, card):
    return next(trick for trick in line.end.played if card in trick.cards)


def winner(trick):
    return max(of(trick.cards[0].suit, trick.cards), key=height)


def held(s, words):
    """The cards of "West’s 4♣ or 9♣ or North’s 5♣", or none if any is given the wrong holder."""
    parts = re.findall(r"(West|North|East)’s ([^WNE]+)", words)
    is_true = all(set(cards_in(part)) <= set(s.record.hands[s.told.seat(name)]) for name, part in parts)
    return set(cards_in(words)) if is_true else set()


def holds_card(s, name, card):
    return card in s.record.hands[s.told.seat(name)]


def is_price(s, words):
    most = max(end.taken[s.told.you] for end in s.told.first_tricks())
    return words.rstrip("s") == (f"at most {most} point" if most else "nothing")


def takers(s):
    return {end.to_play for end in s.told.first_tricks()}


def hands_over(s, card):
    trick = trick_with(s.told.main, card)
    return card in s.told.hand - {answer(s)} and trick.cards[0] == card != winner(trick)


def next_leads(s):
    return {card for end in s.told.first_tricks() for card in s.rules.legal_moves(end)}


def earlier_points(record):
    """Each seat's points in the play that the code stands for, replayed from the whole hands."""
    code, breaks = read_code(record.code), bool(record.rules["queen-breaks"])
    recipe, number = code.recipe, code.number
    if recipe not in recipes.RECIPES:
        recipe, number = map(int, HEARTS.puzzle.drawn(number).cards.split())
    reached = recipes.endgame(recipes.RECIPES[recipe], number, queen_breaks=breaks)
    rules = HEARTS.engine({**record.rules, "passing": False})
    dealt = Record(game="hearts", rules={}, hands=tuple(map(masks.cards_of, reached.dealt)))
    end = replay(rules, rules.start(dealt), [str(masks.CARD[bit]) for bit in reached.played]).end
    assert (end.hands, end.to_play, end.hearts_broken) == (record.hands, record.leader, record.hearts_broken)
    return end.taken


claims_nothing(
    checker,
    TITLES,
    "Your lead.|How the play can go|Count only these tricks, with no moon.",
    "To shoot the moon, take every point that is left.|The others see every card and team up against you.",
    "Play goes clockwise: follow suit if you can, and aces are high.|With the best play all round:",
    "Each hint tells more than the one before.|Fold the sheet, and open one at a time.",
    r"Now work out the rest, whatever the others try.|Is this the time\?|Count that suit in each hand.",
    r"What would (?:each of them collect, now and later|it collect now, and what later)\?",
    r"Look at each of their hands in turn: who would you like to see on lead\?",
    r"Look at (?:West|North|East)’s hand.|Which card there could put you back on lead\?",
    r"Which trick could the others make you win, and how many points could they put in it\?",
)


# The sheet, the answer and the other leads.


@claim(r"Can you (?!afford)<words>\?", "Whatever the others do, you have a way to <words>.")
def goal(s, words):
    limit = s.told.limit
    points = f"take no more than {limit} point" if limit else "take no point"
    return words.rstrip("s") == ("shoot the moon" if s.record.moon else points) and s.told.holds(
        s.position, limit
    )


@claim("<n> tricks? and <n> points? are left.")
def left(s, tricks, points):
    return (tricks, points) == (len(s.told.hand), worth(s.told.hand | s.told.theirs))


@claim("Hearts are <words>.")
def broken(s, words):
    return words == ("broken" if s.position.hearts_broken else "not broken")


@claim("Nobody else has taken a point.")
def moon_is_on(s):
    return not s.record.code or sum(taken := earlier_points(s.record)) == taken[s.told.you]


@claim("Nobody can shoot the moon.")
def no_moon(s):
    return sum(map(bool, earlier_points(s.record))) > 1


@claim("Each heart is 1 point(?:, and <card> is 13)?.")
def values(s, queen):
    return queen == (QUEEN if QUEEN in s.told.hand | s.told.theirs else None)


@claim("Until a heart (?:or <card> )?is played, only a player with nothing but hearts may lead one.")
def breaking(s, queen):
    breaks = s.record.rules["queen-breaks"] and QUEEN in s.told.hand | s.told.theirs
    return not s.position.hearts_broken and bool(queen) == bool(breaks)


@claim("Just one lead is sure to work.", "Every other lead fails.", "Lead <card>.?")
def the_answer(s, card=None):
    return s.told.working(s.position) == [card or answer(s)]


@claim("After <cards>, (?:you|they) take <n> points?.")
def other_lead(s, cards, cost):
    return cost > s.told.limit and all(s.told.costs(card, cost) for card in cards)


@claim(
    "Starting with <card> is tempting, but it fails.", "Suppose that you lead <card>.", r"Why not <card>\?"
)
def tempting(s, card):
    return card == s.told.failed.moves[0] and card not in s.told.working(s.position)


def is_only_card(s, start):
    turn = next(each for each in s.line.positions[start:] if each.to_play == s.told.you)
    return len(s.told.working(turn)) == 1 < len(s.rules.legal_moves(turn))


@claim("Take care at trick <n>: in our solution, only one card will do there.")
def careful(s, number):
    return is_only_card(s, 4 * (number - 1))


# The ideas.


@claim("Look at <words>’s spades: <cards>(?:, all alone)?.")
def spades(s, name, cards):
    return QUEEN in cards and set(cards) == of(QUEEN.suit, s.record.hands[s.told.seat(name)])


@claim("Make <words> play the Q♠ to a trick that you can’t win.")
def queen_falls(s, name):
    trick = trick_with(s.told.main, QUEEN)
    lead = trick.cards[0]
    return holds_card(s, name, QUEEN) and lead in s.told.hand and beating(lead, [QUEEN])


@claim("Lead <card> to drive out <words>’s Q♠, which has <words> to hide behind.")
def flush(s, card, name, cover):
    guards = of(QUEEN.suit, s.record.hands[s.told.seat(name)]) - {QUEEN}
    low = [spade for spade in s.told.hand if beating(spade, [QUEEN])]
    is_bare = (cover == "no other spade") == (not guards)
    return card == answer(s) and card in low and queen_falls(s, name) and is_bare and len(guards) < len(low)


@claim("Your <card> is the danger.")
def danger(s, card):
    """It wins points after the tempting lead, or counts 13 itself."""
    trick = trick_with(s.told.failed, card)
    return card in s.told.hand and (card == QUEEN or (winner(trick) == card and worth(trick.cards)))


@claim("Look at what <words> could lead to you later.")
def leads_later(s, name):
    return any(trick.leader == s.told.seat(name) for trick in s.told.main.end.played)


@claim("Be ready to throw away <card> if <words> leads <card>.")
def thrown(s, card, name, lead):
    trick = trick_with(s.told.main, card)
    return (
        card in s.told.hand
        and trick.cards[0] == lead
        and holds_card(s, name, lead)
        and lead.suit != card.suit
    )


@claim("Lead <card> to <words> out of <suit>, so that you can throw away <card> if <words> leads <card>.")
def run_out(s, card, verb, suit, later, name, lead):
    is_last = of(suit, s.told.hand) == {card}
    return (
        card == answer(s)
        and card.suit == suit == lead.suit
        and is_last == (verb == "run")
        and thrown(s, later, name, lead)
    )


@claim("Take <card> away from <words> before it can be led to you.")
def stripped(s, lone, name):
    trick = trick_with(s.told.failed, lone)
    is_lone = of(answer(s).suit, s.record.hands[s.told.seat(name)]) == {lone}
    return is_lone and trick.cards[0] == lone and winner(trick) in s.told.hand


@claim(
    "Lead <card> to draw <card>, the last of <words>’s <suit>, so that <words> "
    "can’t use it to put you back on lead."
)
def strip(s, card, lone, name, suit, same):
    return card == answer(s) and suit == lone.suit and name == same and stripped(s, lone, name)


@claim(r"What will you play if <words> leads <card>\?")
def will_lead(s, name, lead):
    return holds_card(s, name, lead) and trick_with(s.told.main, lead).cards[0] == lead


@claim("Save <card> to duck under <card>(?:, instead of going over it with <card>)?.")
def ducks(s, kept, lead, high):
    """The card that would go over it must still be there to play."""
    line = s.told.main
    hand = line.positions[line.moves.index(lead)].hands[s.told.you]
    is_choice = not high or beating(lead, {high} & set(hand))
    return kept in trick_with(line, lead).cards and kept in hand and beating(kept, [lead]) and is_choice


@claim(
    "Lead <card> and save <card>, so that you can duck (?:instead of playing "
    "<card> )?if <words> leads <card>."
)
def keep_low(s, card, kept, high, name, lead):
    return card == answer(s) and will_lead(s, name, lead) and ducks(s, kept, lead, high)


claim("Your <card> can hand on the lead, but only once.")(hands_over)


@claim(
    "First win a trick that costs <words>, and get off lead with <card> afterwards.",
    "Start by winning a trick that costs <words>(?:, and keep <card> to get off lead)?.",
)
def wins_first(s, price, way_out):
    return takers(s) == {s.told.you} and is_price(s, price) and (not way_out or hands_over(s, way_out))


@claim(
    "Win with <card> now, while it costs <words>(?:, and keep <card> to get off lead (?:later|afterwards))?."
)
def cash(s, card, price, way_out):
    return card == answer(s) and wins_first(s, price, way_out)


@claim("Nobody can beat your <cards>.")
def winners(s, cards):
    return set(cards) <= s.told.hand and not any(beating(card, s.told.theirs) for card in cards)


@claim("Count the <suit>.")
def its_suit(s, suit):
    return suit == answer(s).suit


def are_higher(s, words):
    """Each card named can take the first trick, and no other of theirs can."""
    return held(s, words) == {winner(end.played[0]) for end in s.told.first_tricks()} - {answer(s)} != set()


claim(r"What would it cost you if they held back <words>\?", r"Can <words> be made to win a trick\?")(
    are_higher
)


@claim(
    "Give them a choice that suits you either way: they take the lead from you, "
    "or they let you win a trick that costs <words>."
)
def choice(s, price):
    return {s.told.you} < takers(s) and is_price(s, price)


@claim("Lead <card>: either <words> takes the lead from you, or you win a trick that costs <words>.")
def offer(s, card, higher, price):
    return card == answer(s) and are_higher(s, higher) and choice(s, price)


@claim("Lose the very first trick, to <words>.")
def loses(s, higher):
    return s.told.you not in takers(s) and are_higher(s, higher)


@claim("If <words> come next, you can throw a card away.")
def voids(s, suits):
    may_come = {card.suit for card in next_leads(s) if not of(card.suit, s.told.hand - {answer(s)})}
    return {Suit[name.upper()] for name in re.split(",? or |, ", suits)} == may_come


HAND_OVER = "Lead <card>, which (?:<words> has to beat|is sure to lose to <words>)"


@claim(HAND_OVER + ", so that they must find the next lead.")
def hand_over(s, card, name, higher):
    return card == answer(s) and (takers(s) == {s.told.seat(name)} if name else loses(s, higher))


@claim(HAND_OVER + ", before you are left to win a trick with it.")
def hand_over_in_time(s, card, name, higher):
    return hand_over(s, card, name, higher) and winner(trick_with(s.told.failed, card)) == card


@claim(HAND_OVER + r": whatever (?:\w+ leads|is led) next, you can duck or throw a card away.")
def hand_over_safely(s, card, name, higher):
    followers = {lead: of(lead.suit, s.told.hand - {card}) for lead in next_leads(s)}
    is_safe = all(not cards or cards != beating(lead, cards) for lead, cards in followers.items())
    return hand_over(s, card, name, higher) and is_safe


@claim(HAND_OVER + ": if <words> come next, you can throw a card away.")
def hand_over_to_throw(s, card, name, higher, suits):
    return hand_over(s, card, name, higher) and voids(s, suits)


@claim(
    "You need every point, but not every trick.",
    "Offer them a trick in <suit> now, while nobody can put a point on it.",
)
def free_trick(s, suit=None):
    has_points = any(sum(end.taken) for end in s.told.first_tricks())
    return suit in (None, answer(s).suit) and takers(s) != {s.told.you} and not has_points


claim(r"When can you afford to lose one to <words>\?")(are_higher)


@claim("Lead <card> now, while nobody can put a point on it, so that it costs nothing if <words> beats it.")
def give_up(s, card, higher):
    return card == answer(s) and free_trick(s) and are_higher(s, higher)


@claim("Your <card> could lose to <words>.")
def could_lose(s, card, higher):
    return card in s.told.hand and held(s, higher) == beating(card, s.told.theirs) != set()


@claim("Use up their <suit> before you play <card>.")
def promoted(s, suit, card):
    return suit == card.suit == answer(s).suit and winner(trick_with(s.told.main, card)) == card


@claim("Lead <card> first to draw their <suit>, because <card> could still lose to <words>.")
def draw(s, card, suit, later, higher):
    return card == answer(s) and promoted(s, suit, later) and could_lose(s, later, higher)


@claim("You have to catch <cards>.", "Every point is in your own hand.")
def to_catch(s, cards=()):
    return set(cards) == {card for card in s.told.theirs if worth([card])}


@claim(r"Can you afford to play <card> yet\?")
def loser(s, card):
    return card in s.told.hand - {answer(s)} and beating(card, s.told.theirs)


@claim(r"In which order do your cards all win\?")
def all_win(s):
    return winners(s, s.told.hand)


@claim("Win a round of <suit> first(?:, and leave <card> until it can do no harm)?.")
def wins_a_round(s, suit, card):
    return suit == answer(s).suit and takers(s) == {s.told.you} and (not card or loser(s, card))


@claim("Win with <card> while you have the lead(?:, and leave <card> until no point can be lost with it)?.")
def collect(s, card, later):
    return card == answer(s) and wins_a_round(s, card.suit, later)


# The play, trick by trick.


def this_trick(s):
    return s.line.end.played[s.start // 4]


YOUR_CARD = "<card>(?:, the <words> card that works|, the last of your <suit>)?."


@claim("You lead " + YOUR_CARD)
def you_play(s, card, only, emptied, *, leading=True):
    hand, trick = s.position.hands[s.told.you], this_trick(s)
    is_yours = card in hand and card in trick.cards and leading == (card == trick.cards[0])
    return (
        is_yours
        and (not only or is_only_card(s, s.start))
        and (emptied is None or of(emptied, hand) == {card})
    )


@claim("<words> leads <card>, and you (?:<words> away|play) " + YOUR_CARD)
def you_follow(s, name, lead, throw, card, only, emptied):
    is_lead = this_trick(s).cards[0] == lead and holds_card(s, name, lead)
    return (
        is_lead
        and bool(throw) == (card.suit != lead.suit)
        and you_play(s, card, only, emptied, leading=False)
    )


@claim(r"(?=\w+ take)<words> takes? (?:<n> points?|the trick, with no points).")
def takes(s, name, points):
    return holds_card(s, name, winner(this_trick(s))) and worth(this_trick(s).cards) == (points or 0)


@claim("Every point is yours: you have shot the moon!", "You finish these tricks with (?:<n>|no) points?.")
def total(s, points=None):
    return s.told.spent(s.line.end) == (points or 0)


# Why the natural try fails.


def fatal(s):
    """The number of the trick that goes over the limit, the trick, and the solver's turn in it."""
    number = next(n for n, each in enumerate(s.line.positions[::4]) if s.told.spent(each) > s.told.limit)
    turn = next(each for each in s.line.positions[4 * number - 4 :] if each.to_play == s.told.you)
    return number, s.line.end.played[number - 1], turn


@claim("In all, (?:you|they) take <n> points?.")
def in_all(s, cost):
    return s.told.spent(s.line.end) == cost and s.told.costs(s.line.moves[0], cost)


@claim("When <words> leads <card>, your <card> wins the lead back.")
def put_back(s, name, lead, card):
    trick = trick_with(s.line, lead)
    return holds_card(s, name, lead) and trick.cards[0] == lead and winner(trick) == card in s.told.hand


def fatal_lead(s, number, name, lead):
    return (number, lead) == (fatal(s)[0], fatal(s)[1].cards[0]) and holds_card(s, name, lead)


@claim("At trick <n>, <words> leads <card>.")
def moon_lead(s, number, name, lead):
    """With points as the goal, this alone would leave a reader asking why not duck."""
    return s.record.moon and fatal_lead(s, number, name, lead)


def ways_under(s):
    turn = fatal(s)[2]
    return [card for card in s.rules.legal_moves(turn) if beating(card, turn.trick.cards)]


@claim("At trick <n>, <words> leads <card>, and you have nothing low enough to duck with.")
def no_duck(s, number, name, lead):
    return fatal_lead(s, number, name, lead) and not ways_under(s)


@claim("At trick <n>, <words> leads <card>, and ducking would cost you as much or more in the end.")
def no_use_ducking(s, number, name, lead):
    ducked, cost = [s.rules.apply(fatal(s)[2], card) for card in ways_under(s)], s.told.spent(s.line.end)
    return (
        fatal_lead(s, number, name, lead)
        and ducked
        and not any(s.told.holds(each, cost - 1) for each in ducked)
    )


@claim("Nobody can beat it.")
def unbeatable(s):
    return fatal(s)[0] == 1 and not beating(s.line.moves[0], s.told.theirs)


@claim("The others let it win.")
def let_win(s):
    return fatal(s)[0] == 1 and beating(s.line.moves[0], s.told.theirs)


@claim("At trick <n> you are on lead, and every lead leaves you over the limit.")
def on_lead(s, number):
    at, trick, turn = fatal(s)
    return at == number and trick.leader == s.told.you and not s.told.working(turn)


@claim("At trick <n> you are stuck on lead: nobody can beat any card that you may play.")
def stuck(s, number):
    turn = fatal(s)[2]
    out = s.told.theirs & {card for hand in turn.hands for card in hand}
    return on_lead(s, number) and not any(beating(card, out) for card in s.rules.legal_moves(turn))


@claim("Your <card> wins, and (?:collects <cards>|itself counts <n>).")
def caught(s, card, cards, points):
    trick = fatal(s)[1]
    scoring = {each for each in trick.cards if worth([each])} - {card}
    return (
        winner(trick) == card in s.told.hand
        and scoring == set(cards or ())
        and points in (None, worth([card]))
    )


@claim("You lose the lead.")
def lead_lost(s):
    return fatal(s)[1].leader != s.told.you


@claim("<words> wins with <card> and gets <cards>.")
def gets(s, name, card, cards):
    trick = fatal(s)[1]
    return (
        holds_card(s, name, card)
        and winner(trick) == card
        and set(cards) == {c for c in trick.cards if worth([c])}
    )


@claim("At trick <n>, <words> beats your <card> with <card> and gets <cards>.")
def beaten(s, number, name, lead, card, cards):
    return fatal_lead(s, number, "You", lead) and gets(s, name, card, cards)


@claim("At trick <n>, <words> leads <card>, wins the trick and gets <cards>.")
def leads_and_wins(s, number, name, card, cards):
    return fatal_lead(s, number, name, card) and gets(s, name, card, cards)
