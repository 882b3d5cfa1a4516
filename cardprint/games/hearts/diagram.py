"""The picture of a choice: the trick so far, and below it the hand of the player whose turn it is."""

from cardprint.core.cards import Card
from cardprint.games.hearts.sight import Sight
from cardprint.kinds.table.pictures import Row, in_hand_order, rows_picture
from cardprint.page.diagram import Diagram, listed
from cardprint.page.document import Voice
from cardprint.page.text import phrase


def choice_picture(sight: Sight, card: Card | None, say: Voice, known: Row | None = None) -> Diagram:
    """With `card` marked, and on top any cards that are `known` from the earlier tricks."""
    hand, marked = in_hand_order(sight.hand, aces_high=True), (card,) if card else ()
    rows = [
        Row(phrase("figure.so_far"), sight.table, waiting=True),
        Row(phrase("figure.held", leads=not sight.table), hand),
    ]
    words = phrase("figure.choice", trick=sight.table, hand=listed(hand, marked))
    if known:
        rows.insert(0, known)
        words = phrase("figure.known", label=known.label, cards=known.cards, choice=words)
    return rows_picture(rows, words, say, marked)
