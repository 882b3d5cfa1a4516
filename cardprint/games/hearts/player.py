"""The model player: it follows the techniques, and looks ahead to see whether this is an exception.

It looks ahead by habit: sound, thoughtless play on the bits of `masks`, quick enough for many rounds.
"""

import math
from collections.abc import Iterator

from cardprint.core.cards import Card, Suit
from cardprint.core.chance import Stream
from cardprint.games.hearts import masks
from cardprint.games.hearts.masks import BIT, CARD, HEARTS, JACK, PENALTIES, QUEEN, SUIT_OF, mask_of
from cardprint.games.hearts.rules import HeartsRules, Move, Pass, Position, View, strength
from cardprint.games.hearts.scorecard import JACK_POINTS, hand_scores
from cardprint.games.hearts.sight import Sight, lone_scorer
from cardprint.games.hearts.techniques import HeartsTechnique, cards_to_pass, proposals

# With more cards unseen than this, looking ahead is slow and tells little.
MOST_UNSEEN = 30
BATCHES, DEALS = 4, 10
WORTH_A_CHANGE = 0.3  # in points
WATCHED_HANDS = range(3, 11)  # by their number of cards
SPADES = masks.SUITS[Suit.SPADES]
CATCHERS = QUEEN << 1 | QUEEN << 2
TOP_SPADES = QUEEN | CATCHERS
JACK_CATCHERS = JACK << 1 | JACK << 2 | JACK << 3
HEART_DREAD = 0.3


def choose(view: View) -> Move:
    sight = Sight(view)
    if not sight.legal:
        return Pass(cards_to_pass(view.hand, jack_counts=view.jack_counts))
    if len(sight.legal) == 1:
        return sight.legal[0]
    card = first_thought(sight)
    return card if len(sight.unseen) > MOST_UNSEEN else _second_thought(sight, card)


def first_thought(sight: Sight) -> Card:
    legal, top = mask_of(sight.legal), BIT[sight.best] if sight.best else 0
    seen = mask_of(sight.unseen), mask_of(sight.table), top, sight.is_last
    if sight.jack_is_live:
        legal = _for_the_jack(legal, *seen)
    proposed = (proposal.card for proposal in proposals(sight) if BIT[proposal.card] & legal)
    return next(proposed, None) or CARD[habit(legal, *seen)]


def _second_thought(sight: Sight, card: Card) -> Card:
    foresight = Foresight(sight, card)
    for _ in range(BATCHES):
        foresight.weigh(DEALS)
        foresight.dismiss(WORTH_A_CHANGE, doubt=1)
    foresight.dismiss(WORTH_A_CHANGE, doubt=-0.5)
    rivals = foresight.rivals()
    return max(rivals, key=rivals.__getitem__, default=card)


def watch(rules: HeartsRules, position: Position, technique: HeartsTechnique) -> Iterator[Sight]:
    """Each turn with a choice, in the middle of a round that is played so as to bring the technique up.

    Turns at which a Jack that counts is in sight are left out, so that the usual answers hold."""
    while len(hand := position.hands[position.to_play]) >= WATCHED_HANDS.start:
        if position.pass_by:
            position = rules.apply(position, Pass(cards_to_pass(hand, jack_counts=rules.jack_counts)))
            continue
        sight = Sight(rules.view(position, position.to_play))
        sees_the_jack = sight.prized or (sight.jack_is_live and mask_of(sight.table) & JACK)
        if len(hand) in WATCHED_HANDS and len(sight.legal) > 1 and not sees_the_jack:
            yield sight
        position = rules.apply(position, technique.set_up(sight) or first_thought(sight))


class Foresight:
    """Compares `card` with the seat's other choices, by dealing out the unseen cards in ways that fit the
    play, and playing on. Its chance is seeded by what the seat sees."""

    def __init__(self, sight: Sight, card: Card) -> None:
        self.sight, self.card, view = sight, BIT[card], sight.view
        self.hand, unseen = mask_of(sight.hand), mask_of(sight.unseen)
        self.stream = Stream("hearts/foresight", self.hand + 3 * unseen)
        self.table = [BIT[played] for played in sight.table]
        self.prize = JACK if sight.jack_is_live else 0
        choices = masks.unlike(mask_of(sight.legal), self.hand | unseen | sum(self.table), QUEEN | self.prize)
        twin = max(choice for choice in choices if choice <= self.card)
        # For each rival card, the points that it saved in each deal.
        self.savings: dict[int, list[int]] = {choice: [] for choice in choices if choice != twin}
        self.room = [len(sight.hand)] * view.players
        for turn in range(len(self.table)):
            self.room[(view.trick.leader + turn) % view.players] -= 1
        others = set(range(view.players)) - {view.seat}
        holders = {suit: sorted(others - sight.lacking(suit)) for suit in Suit}
        # The cards with the fewest places to go are dealt first.
        in_order = sorted(sight.unseen, key=lambda each: len(holders[each.suit]))
        self.unseen = [(BIT[each], holders[each.suit]) for each in in_order]

    def weigh(self, deals: int) -> None:
        for _ in range(deals if self.savings else 0):
            hands = self.deal()
            score = self._score(hands, self.card)
            for rival, savings in self.savings.items():
                savings.append(score - self._score(hands, rival))

    def dismiss(self, margin: float, doubt: float) -> None:
        """Forget the rivals that save less than `margin`, even allowing them `doubt` standard errors."""
        self.savings = {
            rival: savings for rival, savings in self.savings.items() if _at_best(savings, doubt) >= margin
        }

    def rivals(self) -> dict[Card, float]:
        """The points that each rival still standing saves on average."""
        return {CARD[rival]: sum(savings) / len(savings) for rival, savings in self.savings.items()}

    def deal(self) -> list[int]:
        """Hands in which nobody holds a suit that they have failed to follow."""
        while True:
            hands, room = [0] * len(self.room), self.room.copy()
            hands[self.sight.view.seat] = self.hand
            for card, holders in self.unseen:
                if not (places := sum(map(room.__getitem__, holders))):
                    break
                place = self.stream.below(places)
                for seat in holders:
                    if (place := place - room[seat]) < 0:
                        break
                hands[seat] |= card
                room[seat] -= 1
            else:
                return hands

    def _score(self, dealt: list[int], card: int) -> int:
        view, trick = self.sight.view, [*self.table, card]
        hands, taken = dealt.copy(), list(view.taken)
        hands[view.seat] ^= card
        winner = play_out(hands, trick, view.trick.leader, view.hearts_broken, taken, self.prize)
        return hand_scores(taken, moon_subtracts=False)[view.seat] + JACK_POINTS * (winner == view.seat)


def _at_best(savings: list[int], doubt: float) -> float:
    mean = sum(savings) / len(savings)
    return mean + doubt * math.sqrt(sum((saving - mean) ** 2 for saving in savings)) / len(savings)


def habit(legal: int, out: int, trick: int, top: int, last: bool) -> int:
    """`out` is what the others hold between them, and `top` the card that is taking the trick, if any."""
    if not legal & (legal - 1):
        return legal
    if not top:
        return _lead(legal, out)
    if not legal & SUIT_OF[top]:
        return _discard(legal, out)
    under, harmless = legal & (top - 1), legal & ~QUEEN
    if under & QUEEN:
        return QUEEN
    if under and (trick & PENALTIES or not last):
        return _highest(under)
    lowest = harmless & -harmless
    return _highest(harmless) if last or out & SUIT_OF[top] < lowest else lowest


def _for_the_jack(legal: int, out: int, trick: int, top: int, last: bool) -> int:
    """The card that goes for the Jack of diamonds, or else those that keep the chance of him."""
    beating = legal & SUIT_OF[top] & -top if top else legal
    if trick & JACK:
        harmless = 0 if trick & QUEEN else beating & ~TOP_SPADES
        return _highest(harmless) if harmless else legal
    if beating & JACK and not trick & QUEEN and (last or not out & JACK_CATCHERS):
        return JACK
    return legal & ~(JACK | JACK_CATCHERS) or legal & ~JACK or legal


def _in_a_moon(legal: int, out: int, top: int) -> int:
    """Win the trick, or else keep the high cards: for the shooter, and for whoever would stop the moon."""
    cards = sorted(masks.bits_in(legal), key=lambda card: strength(CARD[card]))
    if not top:
        return max(reversed(cards), key=lambda card: (out & SUIT_OF[card] < card, not card & HEARTS))
    return cards[-1] if legal & SUIT_OF[top] > top else min(cards, key=lambda card: bool(card & HEARTS))


def play_out(
    hands: list[int], trick: list[int], leader: int, broken: bool, taken: list[int], prize: int
) -> int | None:
    """Finish the round from a trick that is under way, adding each seat's points to `taken`. Returns who
    wins the `prize`, which is the Jack of diamonds or 0.

    Any point breaks hearts here, whatever the house rules: it is only an estimate.
    """
    players, live, winner = len(hands), sum(hands), None
    table, turn = sum(trick), len(trick)
    suit = SUIT_OF[trick[0]]
    top = _highest(table & suit)
    taker, shooter = (leader + trick.index(top)) % players, lone_scorer(taken)
    while table or live:
        while turn < players:
            seat = (leader + turn) % players
            hand = hands[seat]
            turn += 1
            legal = hand & suit or masks.playable(hand, suit, broken)
            if prize:
                legal = _for_the_jack(legal, live ^ hand, table, top, turn == players)
            shoots = seat == shooter and hand & HEARTS > (live ^ hand | table) & HEARTS
            if shoots or (taker == shooter and top and not legal & suit):
                card = _in_a_moon(legal, live ^ hand, top)
            else:
                card = habit(legal, live ^ hand, table, top, turn == players)
            hands[seat] = hand ^ card
            live ^= card
            table |= card
            if not top or (card > top and card & suit):
                top, taker, suit = card, seat, SUIT_OF[card]
        if table & prize:
            winner, prize = taker, 0
        if table & PENALTIES:
            taken[taker] += masks.points_in(table)
            broken, shooter = True, lone_scorer(taken)
            if not live & (PENALTIES | prize):
                break
        leader, table, turn, suit, top = taker, 0, 0, 0, 0
    return winner


def _highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


def _lead(legal: int, out: int) -> int:
    """A spade to drive out the Queen, or else the card that beats the smallest share of its rivals."""
    if out & QUEEN and legal & SPADES and not legal & TOP_SPADES:
        return _highest(legal)
    safest, least = 0, 9.0
    for suit in masks.SUITS:
        if held := legal & suit:
            card, rivals = held & -held, out & suit
            risk = (rivals & (card - 1)).bit_count() / rivals.bit_count() if rivals else 1.5
            if risk and suit == SPADES and (legal & QUEEN or (out & QUEEN and card & CATCHERS)):
                risk += 1
            if risk < least:
                safest, least = card, risk
    return safest


def _discard(legal: int, out: int) -> int:
    """The Queen, a card that could catch her, or the top of the suit in which it is hardest to duck."""
    if legal & QUEEN:
        return QUEEN
    if out & QUEEN and legal & CATCHERS:
        return _highest(legal)
    worst, most = 0, -1.0
    for suit in masks.SUITS:
        if held := legal & suit:
            card, rivals = _highest(held), out & suit
            beaten = (rivals & (card - 1)).bit_count() + (rivals & ((held & -held) - 1)).bit_count()
            danger = beaten and beaten / rivals.bit_count() + HEART_DREAD * (suit == HEARTS)
            if danger > most:
                worst, most = card, danger
    return worst
