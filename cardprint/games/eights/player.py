"""A sensible player, who sees one seat's view and can say why it chose each move."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, View, playable
from cardprint.games.eights.scoring import EIGHT, card_points, hand_points

# With this many cards in every hand, the end is far enough off to risk keeping an eight.
PLENTY = 5


class Reason(StrEnum):
    FORCED = auto()
    SAVE_EIGHT = auto()
    LONG_SUIT = auto()
    HIGH_CARD = auto()
    EVEN_CHOICE = auto()
    ONLY_EIGHT = auto()
    SHED_EIGHT = auto()
    DRAW_TO_SAVE = auto()


@dataclass(frozen=True)
class Choice:
    move: Move
    reason: Reason


def in_suit(hand: Cards, suit: Suit) -> Cards:
    """Eights are left out, because they belong to every suit."""
    return tuple(card for card in hand if card.suit == suit and card.rank != EIGHT)


def longest_suit(hand: Cards) -> Suit:
    return max(Suit, key=lambda suit: (len(in_suit(hand, suit)), hand_points(in_suit(hand, suit))))


def choose(view: View) -> Choice:
    fits = playable(view.hand, view.top, view.suit)
    if not fits:
        return Choice(Action.DRAW if view.stock else Action.PASS, Reason.FORCED)
    eights = [card for card in fits if card.rank == EIGHT]
    matches = [card for card in fits if card.rank != EIGHT]
    if not eights:
        return _best_match(view.hand, matches)
    wild = Play(eights[0], longest_suit(view.hand))
    if not matches:
        if view.scored and view.stock and not view.drawn and min(len(view.hand), *view.rivals) >= PLENTY:
            return Choice(Action.DRAW, Reason.DRAW_TO_SAVE)
        return Choice(wild, Reason.ONLY_EIGHT)
    if view.scored and min(view.rivals) == 1:
        return Choice(wild, Reason.SHED_EIGHT)
    return Choice(_best_match(view.hand, matches).move, Reason.SAVE_EIGHT)


def _best_match(hand: Cards, matches: list[Card]) -> Choice:
    def merit(card: Card) -> tuple[int, int]:
        return len(in_suit(hand, card.suit)), card_points(card)

    best, *others = sorted(matches, key=merit, reverse=True)
    if not others:
        reason = Reason.FORCED
    elif any(merit(other)[0] < merit(best)[0] for other in others):
        reason = Reason.LONG_SUIT
    else:
        reason = Reason.HIGH_CARD if merit(others[0]) < merit(best) else Reason.EVEN_CHOICE
    return Choice(Play(best), reason)


def play_round(rules: EightsRules, position: Position) -> Iterator[Choice]:
    while not rules.is_over(position):
        choice = choose(rules.view(position, position.turn))
        yield choice
        position = rules.apply(position, choice.move)
