"""The rules of both versions of Crazy Eights."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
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


class Effect(IntEnum):
    """What a house rule makes a card do. Each is numbered by the rank of that card."""

    DRAW_TWO = 2
    SKIP = 12
    REVERSE = 1


@dataclass(frozen=True)
class Position:
    hands: tuple[Cards, ...]
    stock: Cards  # next card first
    discards: Cards  # top card last
    suit: Suit  # the one to follow: the top card's own, or the one named with an eight
    turn: int
    drawn: int = 0  # cards, in this turn
    passes: int = 0  # with the stock empty, since the last card was played
    voids: frozenset[tuple[int, Suit]] = frozenset()  # seats and the suits that all have seen them lack
    direction: int = 1  # clockwise, or -1

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def fits(self) -> Cards:
        """The cards that the player whose turn it is may play."""
        return playable(self.hands[self.turn], self.top, self.suit)


@dataclass(frozen=True)
class View:
    """What one seat knows: its own cards, and what everyone has seen."""

    hand: Cards
    discards: Cards  # top card last
    suit: Suit
    next_rival: int | None  # the seat that plays next, unless it is a partner's
    next_lacks: frozenset[Suit]  # the suits in which that rival has shown a void
    next_holds: int  # that rival's cards, or 0 for a partner
    special: tuple[Effect, ...] = ()  # the ranks after which someone else may play next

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
    one_draw: bool = False
    effects: tuple[Effect, ...] = ()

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

    def has_draw(self, position: Position) -> bool:
        return bool(position.stock) and not (self.one_draw and position.drawn)

    def live_effects(self, position: Position) -> tuple[Effect, ...]:
        """Between two players, there is no other way round."""
        is_duel = sum(map(bool, position.hands)) == 2
        return tuple(effect for effect in self.effects if not (is_duel and effect is Effect.REVERSE))

    def effect(self, position: Position, card: Card) -> Effect | None:
        """What playing the card does. The one that ends the round does nothing."""
        side = next(side for side in self.sides(position) if position.turn in side)
        is_last = sum(len(position.hands[seat]) for seat in side) == 1
        return Effect(card.rank) if card.rank in self.live_effects(position) and not is_last else None

    def is_blocked(self, position: Position) -> bool:
        return position.passes >= sum(map(bool, position.hands))

    def is_over(self, position: Position) -> bool:
        hands = position.hands
        held = (hands[0] + hands[2], hands[1] + hands[3]) if self.partners else hands
        return not all(held) or self.is_blocked(position)

    def sides(self, position: Position) -> tuple[tuple[int, ...], ...]:
        return sides(len(position.hands), partners=self.partners)

    def view(self, position: Position, seat: int) -> View:
        after = seat_after(position, seat)
        rival = None if after == seat or (self.partners and (after - seat) % 2 == 0) else after
        lacks = frozenset(suit for other, suit in position.voids if other == rival)
        holds, special = 0 if rival is None else len(position.hands[rival]), self.live_effects(position)
        return View(position.hands[seat], position.discards, position.suit, rival, lacks, holds, special)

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
        if card not in position.fits:
            if position.top.rank == EIGHT:
                suit = position.suit.name.lower()
                raise IllegalMoveError("named_suit", f"The eight named {suit}, so play {suit} or an eight.")
            raise IllegalMoveError("no_match", f"{card} matches {position.top} in neither rank nor suit.")
        hands = _holding(position, tuple(held for held in hand if held != card))
        discards, effect = (*position.discards, card), self.effect(position, card) if self.effects else None
        position = replace(position, hands=hands, discards=discards, suit=play.suit, passes=0)
        if effect is Effect.REVERSE:
            position = replace(position, direction=-position.direction)
        position = _next_turn(position)
        if effect is Effect.DRAW_TWO and position.stock:
            position = _taking(position, 2)
        return _next_turn(position) if effect in (Effect.DRAW_TWO, Effect.SKIP) else position

    def _draw(self, position: Position) -> Position:
        if not position.stock:
            raise IllegalMoveError("stock_empty", "The draw pile is empty, and is never reshuffled.")
        if not self.has_draw(position):
            raise IllegalMoveError("one_draw", "A turn has only one draw. Play a card, or else pass.")
        if not self.scored and (fits := position.fits):
            raise IllegalMoveError("draw_when_able", f"A player who can play may not draw: {fits[0]} fits.")
        position = _taking(position, 1)
        # A draw proves a void only where it can't be a choice.
        voids = position.voids if self.scored else position.voids | {(position.turn, position.suit)}
        return replace(position, drawn=position.drawn + 1, voids=voids)

    def _pass(self, position: Position) -> Position:
        if fits := position.fits:
            raise IllegalMoveError("pass_when_able", f"A player who can play may not pass: {fits[0]} fits.")
        if self.has_draw(position):
            raise IllegalMoveError("pass_with_stock", "A player who can draw may not pass.")
        voids = position.voids | {(position.turn, position.suit)}
        return _next_turn(replace(position, passes=0 if position.stock else position.passes + 1, voids=voids))


def _taking(position: Position, count: int) -> Position:
    """New cards may fill an old void."""
    hands = _holding(position, (*position.hands[position.turn], *position.stock[:count]))
    voids = frozenset(void for void in position.voids if void[0] != position.turn)
    return replace(position, hands=hands, stock=position.stock[count:], voids=voids)


def _next_turn(position: Position) -> Position:
    return replace(position, turn=seat_after(position, position.turn), drawn=0)


def _holding(position: Position, hand: Cards) -> tuple[Cards, ...]:
    return (*position.hands[: position.turn], hand, *position.hands[position.turn + 1 :])


def seat_after(position: Position, seat: int) -> int:
    """In the direction of play, skipping a partner who is out."""
    players = len(position.hands)
    seats = ((seat + step * position.direction) % players for step in range(1, players + 1))
    return next(other for other in seats if position.hands[other])
