"""What Montana's hints claim. Each order is read back from its words, and must be the hint's `advice`."""

from cardprint.core.cards import Card
from tests.claims import Checker, scenes

MOST_WAITS = 3
CHECKER = Checker()
claim = CHECKER.claim


class Win:
    """The record's own moves, seen from the cards as dealt."""

    def __init__(self, scene):
        self.scene, self.positions, self.top = scene, scene.line.positions, scene.rules.top
        self.dealt, self.won = self.positions[0].places, self.positions[-1].places
        self.cards = [getattr(move, "card", None) for move in scene.line.moves]

    def orders(self, card, **fields):
        self.scene.remember.setdefault("advice", []).append({"card": str(card), **fields})

    def place(self, card):
        return self.dealt.index(card)

    def home(self, card):
        return self.won.index(card)

    def row(self, card):
        return self.home(card) // self.top + 1

    def is_home(self, card):
        return self.place(card) == self.home(card)

    def never_moves(self, card):
        return card not in self.cards and all(p.places[self.home(card)] == card for p in self.positions)

    def after_first_move(self, card):
        return self.positions[self.cards.index(card) + 1].places

    def landing(self, card):
        return self.after_first_move(card).index(card)

    def left_of(self, card):
        return self.dealt[self.place(card) - 1] if self.place(card) % self.top else None

    def starts(self, suit, row):
        two = Card(2, suit)
        self.orders(two, to=row)
        return two in self.cards and self.landing(two) == self.home(two) == (row - 1) * self.top

    def waits_in_turn(self, *chain):
        """Each card's first move is to the place where the next was dealt."""
        chain = [card for card in chain if card]
        return all(self.landing(card) == self.place(chain[n + 1]) for n, card in enumerate(chain[:-1]))

    def follows_where_it_lies(self, follower, card):
        beside = self.after_first_move(follower)[self.place(card) :][:2]
        return beside == (card, follower)

    def space_for(self, card):
        """Where it could go while the card that it follows lies as dealt."""
        space = self.place(lower(card)) + 1
        return space if space % self.top and space != self.place(card) else None


def lower(card):
    return Card(card.rank - 1, card.suit)


def fact(*patterns):
    """A claim whose check is given the win."""
    return lambda check: claim(*patterns)(lambda scene, *gaps: check(Win(scene), *gaps))


def reason(pattern):
    """The clause after a wait, in which `<own>` is the card that waits. Its check is given the win, the two
    cards, and then its own gaps."""
    pattern = pattern.replace("<own>", r"\1")

    def register(check):
        @fact(rf"Leave <card> alone until <card> has moved: {pattern}\.")
        def wait(win, card, after, *gaps):
            win.orders(card, after=str(after))
            first_deal = win.cards[: [*win.cards, None].index(None)]
            is_obeyed = card in first_deal and after in first_deal[: first_deal.index(card)]
            return is_obeyed and check(win, card, after, *gaps)

    return register


@fact(r"The <suit> belong in row <n>, where <cards> (?:is|are) already at home\.")
def row(win, suit, number, cards):
    return win.starts(suit, number) and all(card.suit == suit and win.is_home(card) for card in cards)


@fact(r"The <suit> take row <n>\.")
def other_row(win, suit, number):
    return win.starts(suit, number)


@fact(
    r"Give row <n> to the <suit>"
    + r"(?:(?:,| and) row <n> to the <suit>)?" * 3
    + r"(?:: <n> of their cards then need no move at all)?\."
)
def rows(win, *gaps):
    given = {suit: number for number, suit in zip(gaps[:-1:2], gaps[1::2], strict=True) if number}
    settled = [card for card in win.won if card and card.suit in given and win.never_moves(card)]
    started = [win.starts(*pair) for pair in given.items()]
    return all(started) and gaps[-1] in (None, len(settled))


@fact(r"Never move <cards>(?: either)?: (?:it is|they are) already at home(?: in row <n>)?\.")
def staying(win, cards, number):
    for card in cards:
        win.orders(card, to="stays")
    return all(win.never_moves(card) and number in (None, win.row(card)) for card in cards)


@reason("before that, <own> would leave a dead space just after <card>")
def dead_space(win, card, after, king):
    return win.left_of(card) == after == king and king.rank == win.top


@reason("the space that <own> leaves would be dead until <card> goes off to follow <card>")
def behind_king(win, card, after, king, queen):
    return win.left_of(card) == after == king and king.rank == win.top and queen == lower(king)


@reason("otherwise the space that <own> leaves could take only <card>, which is already at home")
def settled_heir(win, card, after, heir):
    return win.left_of(card) == after == lower(heir) and heir != card and win.is_home(heir)


@reason("otherwise the space that <own> leaves could take only <card>, which doesn’t belong there")
def stray_heir(win, card, after, heir):
    return win.left_of(card) == after == lower(heir) and heir != card and win.home(heir) != win.place(card)


@reason(
    "the space that <own> leaves would be dead at first, "
    "but will take <card> once <card> lands just before it"
)
def space_wakes(win, card, after, heir, lander):
    left, place = win.left_of(card), win.place(card)
    is_dead = place % win.top and (left is None or left.rank == win.top)
    return is_dead and lander == after == lower(heir) and heir != card and win.landing(after) == place - 1


@reason("<card> is not at home, so <card> would follow it to the wrong place")
def astray(win, card, after, leader, follower):
    return (leader, follower) == (after, card) == (lower(card), card) and win.space_for(card) not in (
        None,
        win.home(card),
    )


@reason("once the run in row <n> reaches <card>, <card> can join it in one move")
def for_the_run(win, card, after, number, leader, follower):
    run = tuple(Card(rank, card.suit) for rank in range(2, card.rank + 1))
    joins = win.after_first_move(card)[(number - 1) * win.top :][: len(run)] == run
    return (leader, follower) == (after, card) == run[-2:] and joins


@reason("otherwise <own> would land short of the end of row <n>, and any space after it would be dead")
def king_astray(win, card, after, number):
    space = win.space_for(card)
    is_short = space and space // win.top + 1 == number and space % win.top < win.home(card) % win.top
    return card.rank == win.top and after == lower(card) and is_short


@reason("following <card> puts it just before <card>, whose space would then be dead")
def king_in_front(win, card, after, queen, behind):
    is_before = win.place(after) % win.top and win.space_for(card) == win.place(after) - 1
    return card.rank == win.top and (queen, behind) == (lower(card), after) and is_before


@reason(
    "<own>’s home, in row <n>, is taken by <card>"
    "(?:, which is waiting for <card>’s place, so follow the space that <card> leaves)?"
)
def home_taken(win, card, after, number, first, second, leaver):
    is_taken = win.row(card) == number and win.place(first) == win.home(card) and leaver == second
    return is_taken and after == (second or first) and win.waits_in_turn(card, first, second)


@reason(
    "<own>’s home, in row <n>, is taken by <card>, which is waiting for <card>’s place, "
    "and <card> for <card>’s, so follow the space that <card> leaves"
)
def home_taken_thrice(win, card, after, number, first, second, again, third, leaver):
    is_taken = win.row(card) == number and win.place(first) == win.home(card)
    return (
        is_taken
        and (again, third, leaver) == (second, after, after)
        and win.waits_in_turn(card, first, second, third)
    )


@reason(
    "<own> goes home after <card>, whose home is taken by <card>(?:, which is waiting for <card>’s place)?"
    ", so follow the space that <card> leaves"
)
def leader_blocked(win, card, after, leader, first, second, leaver):
    is_taken = leader == lower(card) and win.place(first) == win.home(leader)
    return is_taken and after == leaver == (second or first) and win.waits_in_turn(leader, first, second)


@reason("<card> is in <card>’s home, and gets out by moving into the space after <card>")
def way_out(win, card, after, follower, owner, leader):
    is_in_the_way = owner != follower and win.place(follower) == win.home(owner)
    return (follower, leader) == (after, card) and is_in_the_way and win.follows_where_it_lies(after, card)


@reason(
    "<card> is waiting for <card>’s place, and <card> gets out by moving into the space after <card>"
    ", so follow that space"
)
def way_out_for(win, card, after, waiting, follower, again, leader):
    named = (waiting, again, leader) == (after, follower, card)
    return named and win.waits_in_turn(after, follower) and win.follows_where_it_lies(follower, card)


@fact(
    r"You can win(?: with no reshuffle)? by moving cards straight home"
    r"(?:, except for <cards>, which moves? more than once in our answer)?\."
)
def straight_home(win, again):
    if None in win.cards:
        return False
    return {card for card in win.cards if win.cards.count(card) > 1} == set(again or ())


@fact(r"Many cards stop on their way home: in the solution, <card> moves <n> times\.")
def restless(win, card, count):
    return win.cards.count(card) == count and len({c for c in win.cards if win.cards.count(c) > 1}) > 5


@fact(r"The solution takes <n> reshuffles?(?:, and first builds as far as <cards>)?\.")
def reshuffles(win, count, ends):
    if win.cards.count(None) != count:
        return False
    return [run[-1] for run in win.positions[win.cards.index(None)].runs if run] == (ends or [])


@fact(r"The <suit> can be finished first\.")
def first_finished(win, suit):
    finished = ([run[0].suit for run in p.runs if len(run) == win.top - 1] for p in win.positions)
    return suit in next(filter(None, finished))


@fact(r"The solution has <n> moves?\.")
def length(win, count):
    return len(win.cards) == count


def faults_in(text, scene):
    yield from CHECKER.faults(text, scene)
    if scene.remember.get("advice", []) != list(scene.told.advice):
        yield f"FALSE {scene.record.code}: the advice is {scene.told.advice}, but the words are: {text}"


def faults(record):
    hints = list(scenes(record, "hints"))
    for text, scene in hints:
        yield from faults_in(text, scene)
    advice = [item for _, scene in hints for item in scene.told.advice]
    if sum("after" in item for item in advice) > MOST_WAITS:
        yield f"FALSE {record.code}: more than {MOST_WAITS} cards are told to wait"
    if any(advice.count(item) > 1 for item in advice):
        yield f"USELESS {record.code}: a hint repeats advice"
