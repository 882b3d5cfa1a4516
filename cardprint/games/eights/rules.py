"""The rules of both versions of Crazy Eights."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain

from cardprint.core.cards import BY_NOTATION, SUIT_LETTERS, Card, Cards, Suit, require_whole_pack
from cardprint.core.errors import CardprintError, IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.records import Record
from cardprint.games.eights.scorecard import EIGHT, hand_points, round_scores, round_winners, sides

PLAY = re.compile(r"([2-9TJQKA][CDHS])(?:>([CDHS]))?")


@dataclass(frozen=True)
class Play:
    card: Card
    named: Suit | None = None

    @property
    def suit(self) -> Suit:
        """The one that the next player must follow."""
        return self.card.suit if self.named is None else self.named

    def __str__(self) -> str:
        return str(self.card) if self.named is None else f"{self.card}>{self.named.letter}"


class Action(StrEnum):
    DRAW = "draw"
    PASS = "pass"


Move = Play | Action


@dataclass(frozen=True)
class Position:
    hands: tuple[Cards, ...]
    stock: Cards  # next card first
    discards: Cards  # top card last
    suit: Suit  # the one to follow: the top card's own, or the one named with an eight
    turn: int
    drawn: int = 0  # cards, in this turn
    passes: int = 0  # since the last card was played
    voids: frozenset[tuple[int, Suit]] = frozenset()  # seats and the suits that all have seen them lack

    @property
    def top(self) -> Card:
        return self.discards[-1]


@dataclass(frozen=True)
class View:
    """What one seat knows: its own cards, and what everyone has seen."""

    hand: Cards
    discards: Cards  # top card last
    suit: Suit
    next_rival: int | None  # the seat that plays next, unless it is a partner's
    next_lacks: frozenset[Suit]  # the suits in which that rival has shown a void

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def fits(self) -> Cards:
        return playable(self.hand, self.top, self.suit)

    @property
    def plays(self) -> list[Play]:
        return [Play(card, named) for card in self.fits for named in (Suit if card.rank == EIGHT else [None])]


def playable(hand: Cards, top: Card, suit: Suit) -> Cards:
    return tuple(card for card in hand if card.rank in (EIGHT, top.rank) or card.suit == suit)


def with_eights_buried(stock: Cards) -> Cards:
    """The stock once its first card can start the discards. Deal codes depend on where the middle is."""
    while stock[0].rank == EIGHT:
        middle = (len(stock) + 1) // 2
        stock = (*stock[1:middle], stock[0], *stock[middle:])
    return stock


@dataclass(frozen=True)
class EightsRules:
    scored: bool
    partners: bool = False

    @property
    def hand_size(self) -> int:
        return 5 if self.scored else 7

    @property
    def players(self) -> range:
        return range(2, 8 if self.scored else 6)

    def require_seats(self, players: int) -> None:
        if self.partners and players != 4:
            raise CardprintError(
                f"The house rule partners=yes is for 4 players, not {players}. Seat four, or use partners=no."
            )
        if players not in self.players:
            raise CardprintError(f"This Crazy Eights is for 2 to {self.players[-1]} players, not {players}.")

    def start(self, record: Record) -> Position:
        if record.hands is None or record.stock is None:
            raise CardprintError('A Crazy Eights record needs "hands" and "stock".')
        self.require_seats(len(record.hands))
        for number, hand in enumerate(record.hands, 1):
            if len(hand) != self.hand_size:
                raise CardprintError(f"Hand {number} needs {self.hand_size} cards, not {len(hand)}.")
        require_whole_pack(tuple(chain(*record.hands, record.stock)), "deal")
        stock = with_eights_buried(record.stock)
        first = (record.round or 0) % len(record.hands)
        return Position(record.hands, stock[1:], stock[:1], stock[0].suit, first)

    def legal_moves(self, position: Position) -> list[Move]:
        if self.is_over(position):
            return []
        moves: list[Move] = [*self.view(position, position.turn).plays]
        if position.stock and (self.scored or not moves):
            moves.append(Action.DRAW)
        return moves or [Action.PASS]

    def apply(self, position: Position, move: Move) -> Position:
        if self.is_over(position):
            raise IllegalMoveError("round_over", "The round is already over.")
        if isinstance(move, Play):
            return self._play(position, move)
        return self._draw(position) if move is Action.DRAW else self._pass(position)

    def read_move(self, text: str) -> Move:
        if text in tuple(Action):
            return Action(text)
        if not (match := PLAY.fullmatch(text)):
            raise MalformedMoveError(
                f"{quoted(text)} is not a Crazy Eights move like 7H, 8C>S, draw or pass."
            )
        return Play(BY_NOTATION[match[1]], Suit(SUIT_LETTERS.index(match[2])) if match[2] else None)

    def all_cards(self, position: Position) -> Iterable[Card]:
        return chain(*position.hands, position.stock, position.discards)

    def is_blocked(self, position: Position) -> bool:
        return position.passes >= sum(map(bool, position.hands))

    def is_over(self, position: Position) -> bool:
        out = (not any(position.hands[seat] for seat in side) for side in self.sides(position))
        return any(out) or self.is_blocked(position)

    def sides(self, position: Position) -> tuple[tuple[int, ...], ...]:
        return sides(len(position.hands), partners=self.partners)

    def view(self, position: Position, seat: int) -> View:
        after = _seat_after(position, seat)
        rival = None if any(seat in side and after in side for side in self.sides(position)) else after
        lacks = frozenset(suit for other, suit in position.voids if other == rival)
        return View(position.hands[seat], position.discards, position.suit, rival, lacks)

    def winners(self, position: Position) -> tuple[int, ...]:
        return round_winners([hand_points(hand) for hand in position.hands], partners=self.partners)

    def scores(self, position: Position) -> tuple[int, ...]:
        if self.scored:
            return round_scores([hand_points(hand) for hand in position.hands])
        return tuple(int(seat in self.winners(position)) for seat in range(len(position.hands)))

    def _play(self, position: Position, play: Play) -> Position:
        card, hand = play.card, position.hands[position.turn]
        if card not in hand:
            raise IllegalMoveError("not_held", f"It is player {position.turn + 1}'s turn, who has no {card}.")
        if card.rank == EIGHT and play.named is None:
            raise IllegalMoveError("name_a_suit", f"An eight must name a suit, as in {card}>H.")
        if card.rank != EIGHT and play.named is not None:
            raise IllegalMoveError("only_eights_name", "Only an eight may name a suit.")
        if card not in playable(hand, position.top, position.suit):
            if position.top.rank == EIGHT:
                suit = position.suit.name.lower()
                raise IllegalMoveError("named_suit", f"The eight named {suit}, so play {suit} or an eight.")
            raise IllegalMoveError("no_match", f"{card} matches {position.top} in neither rank nor suit.")
        hands = _holding(position, tuple(held for held in hand if held != card))
        discards, turn = (*position.discards, card), _seat_after(position, position.turn)
        return Position(hands, position.stock, discards, play.suit, turn, voids=position.voids)

    def _draw(self, position: Position) -> Position:
        hand = position.hands[position.turn]
        if not position.stock:
            raise IllegalMoveError("stock_empty", "The draw pile is empty, and is never reshuffled.")
        if not self.scored and (fits := playable(hand, position.top, position.suit)):
            raise IllegalMoveError("draw_when_able", f"A player who can play may not draw: {fits[0]} fits.")
        hands = _holding(position, (*hand, position.stock[0]))
        # New cards may fill an old void, and a draw proves a new one only where it can't be a choice.
        voids = frozenset(void for void in position.voids if void[0] != position.turn)
        if not self.scored:
            voids |= {(position.turn, position.suit)}
        return replace(position, hands=hands, stock=position.stock[1:], drawn=position.drawn + 1, voids=voids)

    def _pass(self, position: Position) -> Position:
        if fits := playable(position.hands[position.turn], position.top, position.suit):
            raise IllegalMoveError("pass_when_able", f"A player who can play may not pass: {fits[0]} fits.")
        if position.stock:
            raise IllegalMoveError("pass_with_stock", "Nobody may pass while there are cards to draw.")
        turn, voids = _seat_after(position, position.turn), position.voids | {(position.turn, position.suit)}
        return replace(position, turn=turn, drawn=0, passes=position.passes + 1, voids=voids)


def _holding(position: Position, hand: Cards) -> tuple[Cards, ...]:
    return (*position.hands[: position.turn], hand, *position.hands[position.turn + 1 :])


def _seat_after(position: Position, seat: int) -> int:
    """Clockwise, skipping a partner who is out."""
    seats = ((seat + step) % len(position.hands) for step in range(1, len(position.hands) + 1))
    return next(other for other in seats if position.hands[other])
