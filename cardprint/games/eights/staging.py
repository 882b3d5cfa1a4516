"""Whole positions for illustrations, made from the few cards that matter."""

from collections.abc import Sequence

from cardprint.core.cards import PACK, read_cards
from cardprint.games.eights.rules import EightsRules, Play, Position


def staged(hands: Sequence[str], last_play: str, *, exhausted: bool = False) -> Position:
    """The cards that aren't named make up the stock, or lie among the discards if that is `exhausted`."""
    play = EightsRules(scored=False).read_move(last_play)
    assert isinstance(play, Play)
    dealt = tuple(map(read_cards, hands))
    rest = tuple(card for card in PACK if card != play.card and not any(card in hand for hand in dealt))
    stock, under = ((), rest) if exhausted else (rest, ())
    return Position(dealt, stock, (*under, play.card), play.suit, 0)
