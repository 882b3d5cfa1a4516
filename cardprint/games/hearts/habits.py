"""Sound, thoughtless play, quick enough to finish a round many times over. Cards are bits, as in `masks`."""

from cardprint.core.cards import Suit
from cardprint.games.hearts.masks import HEARTS, PENALTIES, QUEEN, SUIT_OF, playable, points_in

SUITS = tuple(0xFFFF << 16 * suit for suit in Suit)
SPADES = SUITS[Suit.SPADES]
CATCHERS = QUEEN << 1 | QUEEN << 2
TOP_SPADES = QUEEN | CATCHERS
HEART_DREAD = 0.3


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


def play_out(hands: list[int], trick: list[int], leader: int, broken: bool, taken: list[int]) -> None:
    """Finish the round from a trick that is under way, adding each seat's points to `taken`.

    Any point breaks hearts here, whatever the house rules: it is only an estimate.
    """
    players, live = len(hands), sum(hands)
    table, turn = sum(trick), len(trick)
    suit = SUIT_OF[trick[0]]
    top = _highest(table & suit)
    taker = (leader + trick.index(top)) % players
    while table or live:
        while turn < players:
            seat = (leader + turn) % players
            hand = hands[seat]
            turn += 1
            card = habit(
                hand & suit or playable(hand, suit, broken), live ^ hand, table, top, turn == players
            )
            hands[seat] = hand ^ card
            live ^= card
            table |= card
            if not top or (card > top and card & suit):
                top, taker, suit = card, seat, SUIT_OF[card]
        if table & PENALTIES:
            taken[taker] += points_in(table)
            broken = True
            if not live & PENALTIES:
                return
        leader, table, turn, suit, top = taker, 0, 0, 0, 0


def _highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


def _lead(legal: int, out: int) -> int:
    """A spade to drive out the Queen, or else the card that beats the smallest share of its rivals."""
    if out & QUEEN and legal & SPADES and not legal & TOP_SPADES:
        return _highest(legal)
    safest, least = 0, 9.0
    for suit in SUITS:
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
    for suit in SUITS:
        if held := legal & suit:
            card, rivals = _highest(held), out & suit
            beaten = (rivals & (card - 1)).bit_count() + (rivals & ((held & -held) - 1)).bit_count()
            danger = beaten and beaten / rivals.bit_count() + HEART_DREAD * (suit == HEARTS)
            if danger > most:
                worst, most = card, danger
    return worst
