"""The model player: it follows the techniques, and looks ahead to see whether this is an exception."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.hearts.foresight import Foresight
from cardprint.games.hearts.habits import habit
from cardprint.games.hearts.masks import BIT, CARD, mask_of
from cardprint.games.hearts.rules import PASSED, Move, Pass, View, strength
from cardprint.games.hearts.scoring import points
from cardprint.games.hearts.sight import Sight, in_suit, is_top_spade
from cardprint.games.hearts.techniques import SPADES_TO_GUARD, proposals

# With more cards unseen than this, looking ahead is slow and tells little.
MOST_UNSEEN = 30
BATCHES, DEALS = 4, 10
WORTH_A_CHANGE = 0.3  # in points


def choose(view: View) -> Move:
    sight = Sight(view)
    if not sight.legal:
        return Pass(cards_to_pass(view.hand))
    if len(sight.legal) == 1:
        return sight.legal[0]
    card = first_thought(sight)
    return card if len(sight.unseen) > MOST_UNSEEN else _second_thought(sight, card)


def first_thought(sight: Sight) -> Card:
    for proposal in proposals(sight):
        return proposal.card
    top = BIT[sight.best] if sight.best else 0
    return CARD[habit(mask_of(sight.legal), mask_of(sight.unseen), mask_of(sight.table), top, sight.is_last)]


def _second_thought(sight: Sight, card: Card) -> Card:
    foresight = Foresight(sight, card)
    for _ in range(BATCHES):
        foresight.weigh(DEALS)
        foresight.dismiss(WORTH_A_CHANGE, doubt=1)
    foresight.dismiss(WORTH_A_CHANGE, doubt=-0.5)
    rivals = foresight.rivals()
    return max(rivals, key=rivals.__getitem__, default=card)


def cards_to_pass(hand: Cards) -> Cards:
    """Unguarded top spades first, then high cards, hearts and short suits soonest. Small spades stay."""
    guards = [card for card in in_suit(hand, Suit.SPADES) if not is_top_spade(card)]

    def danger(card: Card) -> tuple[int, Card]:
        if card.suit is Suit.SPADES:
            exposed = is_top_spade(card) and len(guards) < SPADES_TO_GUARD
            return 100 * exposed + points([card]), card
        return 20 + 2 * strength(card) + 3 * points([card]) - len(in_suit(hand, card.suit)), card

    return tuple(sorted(sorted(hand, key=danger)[-PASSED:]))
