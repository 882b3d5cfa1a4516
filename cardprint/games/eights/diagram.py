"""Pictures of a Crazy Eights position, and whole positions made up from the few cards that matter."""

from collections.abc import Sequence

from cardprint.core.cards import PACK, Card, Cards, Suit, read_cards
from cardprint.games.eights.rules import EightsRules, Play, Position, View
from cardprint.games.eights.scorecard import EIGHT
from cardprint.kinds.piles import Pile, abreast
from cardprint.kinds.table.pictures import Row, in_hand_order, rows_picture, seat_name, spread
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp
from cardprint.page.document import Tiles, Voice, figure
from cardprint.page.text import phrase


def held(hand: Cards) -> Cards:
    return in_hand_order(hand, aces_high=False)


def piles(position: Position) -> Diagram:
    """The draw pile, while it lasts, and the top discard."""
    backs = [FaceDown(0.05 * layer, 0) for layer in range(min(len(position.stock), 3))]
    left = 1.35 if backs else 0
    words = phrase("figure.piles", stock=bool(backs), top=position.top)
    return Diagram(left + 1, CARD_HEIGHT, (*backs, FaceUp(left, 0, position.top, Face.FULL)), words)


def choice_picture(position: Position, card: Card) -> Diagram:
    """The hand whose turn it is, with `card` pushed up, beside the piles."""
    hand, pile = spread(held(position.hands[position.turn]), (card,)), piles(position)
    words = phrase("figure.hand_and_piles", hand=hand.words, piles=pile.words)
    return abreast(Pile(hand), Pile(pile), gap=0.5, standing=True, words=words)


def all_cards(position: Position, say: Voice) -> Tiles:
    shown = [(spread(held(hand)), seat_name(seat)) for seat, hand in enumerate(position.hands)]
    shown.append((piles(position), phrase("walkthrough.piles")))
    cells = tuple((figure(say, picture, 48, say(name)),) for picture, name in shown)
    return Tiles(cells, 3, most_if_narrow=2)


def seat_picture(view: View, earlier: Cards, say: Voice, suits: Sequence[Suit] = ()) -> Diagram:
    """The top discard and the hand, below any `earlier` discards: all of them, or those of some `suits`."""
    named = view.suit if view.top.rank == EIGHT else None
    rows = (
        Row(phrase("figure.earlier_in", suits=suits) if suits else phrase("figure.earlier"), earlier),
        Row(phrase("figure.on_top", named=named), (view.top,)),
        Row(phrase("figure.held"), held(view.hand)),
    )
    words = phrase("figure.rows", rows=[(row.label, row.cards) for row in rows if row.cards])
    return rows_picture(rows, words, say)


def staged(hands: Sequence[str], last_play: str, *, exhausted: bool = False) -> Position:
    """The cards that aren't named make up the stock, or lie among the discards if that is `exhausted`."""
    play = EightsRules(scored=False).read_move(last_play)
    assert isinstance(play, Play)
    dealt = tuple(map(read_cards, hands))
    rest = tuple(card for card in PACK if card != play.card and not any(card in hand for hand in dealt))
    stock, under = ((), rest) if exhausted else (rest, ())
    return Position(dealt, stock, (*under, play.card), play.suit, 0)
