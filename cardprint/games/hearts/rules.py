"""The rules of Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import NamedTuple

from cardprint.core.cards import ACE, BY_NOTATION, JACK, PACK, Card, Cards, Suit, write_cards
from cardprint.core.errors import CardprintError, IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.options import ANY_NUMBER, YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.games.hearts.scorecard import JACK_POINTS, QUEEN_OF_SPADES, hand_scores, points

OPTIONS = (
    Option("target", 100, ANY_NUMBER, "the total that ends the game"),
    Option("passing", False, YES_NO, "pass three cards left, right, across, and then keep a hand"),
    Option("queen-breaks", True, YES_NO, "does the Queen of spades break hearts?"),
    Option(
        "moon",
        "add",
        ("add", "subtract", "choose"),
        "a moon adds 26 to the others, takes 26 off the shooter, or does as the shooter chooses",
    ),
    Option("jack-of-diamonds", False, YES_NO, "does whoever takes the Jack of diamonds score minus 10?"),
)

JACK_OF_DIAMONDS = Card(JACK, Suit.DIAMONDS)
TWO_OF_CLUBS, TWO_OF_DIAMONDS = Card(2, Suit.CLUBS), Card(2, Suit.DIAMONDS)
LEFT_OUT: dict[int, Cards] = {3: (TWO_OF_DIAMONDS,), 4: (), 5: (TWO_OF_DIAMONDS, TWO_OF_CLUBS)}
PASSED = 3


def pack_for(players: int) -> Cards:
    return tuple(card for card in PACK if card not in LEFT_OUT[players])


def opening_card(players: int) -> Card:
    return Card(3, Suit.CLUBS) if players == 5 else TWO_OF_CLUBS


def strength(card: Card) -> int:
    return 14 if card.rank == ACE else card.rank


class Trick(NamedTuple):
    """The cards played so far, clockwise from the leader."""

    leader: int
    cards: Cards = ()

    def taker(self, players: int) -> int:
        """Who takes it, or would if it ended now."""
        highest = max((card for card in self.cards if card.suit == self.cards[0].suit), key=strength)
        return (self.leader + self.cards.index(highest)) % players


@dataclass(frozen=True)
class Pass:
    cards: Cards

    def __str__(self) -> str:
        return "pass " + write_cards(self.cards)


Move = Card | Pass


@dataclass(frozen=True)
class Position:
    """While `pass_by` is not 0, the seats choose in turn the cards to pass that many places to the left."""

    hands: tuple[Cards, ...]
    trick: Trick
    played: tuple[Trick, ...] = ()
    hearts_broken: bool = False
    pass_by: int = 0
    passes: tuple[Cards, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def to_play(self) -> int:
        turn = (self.trick.leader + len(self.trick.cards)) % self.players
        return len(self.passes) if self.pass_by else turn

    @property
    def is_first_trick(self) -> bool:
        return sum(map(len, self.hands)) + len(self.trick.cards) == len(PACK) - len(LEFT_OUT[self.players])

    @property
    def taken(self) -> tuple[int, ...]:
        """The points for the hearts and the Queen in each player's tricks."""
        return tuple(map(points, self.won))

    @property
    def won(self) -> list[Cards]:
        """The cards in each player's tricks. Whoever took a trick led the next."""
        won: list[Cards] = [()] * self.players
        for trick, following in pairwise((*self.played, self.trick)):
            won[following.leader] += trick.cards
        return won


@dataclass(frozen=True)
class View:
    """What one player knows."""

    seat: int
    players: int
    hand: Cards
    trick: Trick
    played: tuple[Trick, ...]
    taken: tuple[int, ...]
    hearts_broken: bool
    legal: tuple[Move, ...]
    jack_counts: bool


class HeartsRules:
    def __init__(self, rules: HouseRules) -> None:
        self.passing = bool(rules["passing"])
        self.queen_breaks = bool(rules["queen-breaks"])
        # A shooter who may choose adds, unless a record's scores show otherwise.
        self.moon_subtracts = rules["moon"] == "subtract"
        self.jack_counts = bool(rules["jack-of-diamonds"])

    def start(self, record: Record) -> Position:
        """A whole deal or, where the record names a leader, an endgame."""
        hands = record.hands or ()
        _check_hands(hands, whole=record.leader is None)
        if record.leader is not None:
            if record.leader >= len(hands):
                raise CardprintError(f'"leader" must be a seat from 0 to {len(hands) - 1}.')
            position = Position(hands, Trick(record.leader), hearts_broken=bool(record.hearts_broken))
            if position.is_first_trick and position.trick != _opening(hands):
                raise CardprintError(f'With whole hands, the "leader" must hold {opening_card(len(hands))}.')
            return position
        return Position(hands, _opening(hands), pass_by=self.pass_by(len(hands), record.round or 0))

    def pass_by(self, players: int, round_: int) -> int:
        """Left, right, across (only four players have an across), and then not at all."""
        cycle = (1, players - 1, 2, 0) if players == 4 else (1, players - 1, 0)
        return cycle[round_ % len(cycle)] if self.passing else 0

    def legal_moves(self, position: Position) -> list[Move]:
        hand = position.hands[position.to_play]
        if position.pass_by:
            return [Pass(cards) for cards in combinations(sorted(hand), PASSED)]
        return list(_playable(position)[0])

    def apply(self, position: Position, move: Move) -> Position:
        if self.is_over(position):
            raise IllegalMoveError("game-over", "All the cards have been played.")
        if isinstance(move, Pass) != bool(position.pass_by):
            reason = "Three cards must be passed first." if position.pass_by else "No cards are passed now."
            raise IllegalMoveError("passing", reason)
        for card in move.cards if isinstance(move, Pass) else (move,):
            if card not in position.hands[position.to_play]:
                raise IllegalMoveError("not-held", f"The player whose turn it is doesn't hold {card}.")
        if isinstance(move, Pass):
            return _passed(position, move.cards)
        playable, rule, reason = _playable(position)
        if move not in playable:
            raise IllegalMoveError(rule, reason)
        return self._played(position, move)

    def is_over(self, position: Position) -> bool:
        return not any(position.hands)

    def view(self, position: Position, seat: int) -> View:
        legal = tuple(self.legal_moves(position)) if seat == position.to_play else ()
        hand, taken, broken = position.hands[seat], position.taken, position.hearts_broken
        trick, played = position.trick, position.played
        return View(seat, position.players, hand, trick, played, taken, broken, legal, self.jack_counts)

    def scores(self, position: Position) -> tuple[int, ...]:
        return self.scores_for(position.won)

    def scores_for(self, won: Sequence[Cards]) -> tuple[int, ...]:
        """The Jack is no part of a moon, and counts on top of one."""
        scores = hand_scores([points(cards) for cards in won], moon_subtracts=self.moon_subtracts)
        return tuple(score + self.bonus(cards) for score, cards in zip(scores, won, strict=True))

    def bonus(self, cards: Cards) -> int:
        return JACK_POINTS if self.jack_counts and JACK_OF_DIAMONDS in cards else 0

    def worth(self, cards: Cards) -> int:
        return points(cards) + self.bonus(cards)

    def read_move(self, text: str) -> Move:
        if text in BY_NOTATION:
            return BY_NOTATION[text]
        word, *cards = text.split() or [""]
        if word != "pass" or len(cards) != PASSED or len(BY_NOTATION.keys() & cards) != PASSED:
            raise MalformedMoveError(f'{quoted(text)} is not a Hearts move like QS or "pass 2C AH KS".')
        return Pass(tuple(sorted(BY_NOTATION[card] for card in cards)))

    def _played(self, position: Position, card: Card) -> Position:
        hands = tuple(tuple(held for held in hand if held != card) for hand in position.hands)
        breaks = card.suit is Suit.HEARTS or (card == QUEEN_OF_SPADES and self.queen_breaks)
        trick, played = Trick(position.trick.leader, (*position.trick.cards, card)), position.played
        if len(trick.cards) == position.players:
            trick, played = Trick(trick.taker(position.players)), (*played, trick)
        return Position(hands, trick, played, position.hearts_broken or breaks, passes=position.passes)


def _playable(position: Position) -> tuple[Cards, str, str]:
    """The cards of the hand that may be played, the rule that forbids any others, and why."""
    hand, trick = position.hands[position.to_play], position.trick.cards
    if not trick and position.is_first_trick:
        opening = opening_card(position.players)
        return (opening,), "opening-lead", f"The first trick starts with {opening}."
    if not trick:
        leads = tuple(card for card in hand if card.suit is not Suit.HEARTS or position.hearts_broken)
        return leads or hand, "hearts-unbroken", "A heart may not be led until hearts are broken."
    if following := tuple(card for card in hand if card.suit == trick[0].suit):
        return following, "follow-suit", f"A player who holds {trick[0].suit.name.lower()} must follow suit."
    throws = tuple(card for card in hand if not points([card])) if position.is_first_trick else hand
    reason = "No heart, nor the Queen of spades, may be played to the first trick."
    return throws or hand, "first-trick", reason


def _opening(hands: tuple[Cards, ...]) -> Trick:
    return Trick(next(seat for seat, hand in enumerate(hands) if opening_card(len(hands)) in hand))


def _passed(position: Position, cards: Cards) -> Position:
    passes = (*position.passes, cards)
    if len(passes) < position.players:
        return replace(position, passes=passes)
    hands = tuple(
        (*(card for card in hand if card not in passes[seat]), *passes[seat - position.pass_by])
        for seat, hand in enumerate(position.hands)
    )
    return Position(hands, _opening(hands), passes=passes)


def _check_hands(hands: tuple[Cards, ...], *, whole: bool) -> None:
    if len(hands) not in LEFT_OUT:
        raise CardprintError(f"Hearts needs 3 to 5 hands, not {len(hands)}.")
    cards, pack = [card for hand in hands for card in hand], pack_for(len(hands))
    if stray := [card for card in cards if cards.count(card) > 1 or card not in pack]:
        raise CardprintError(f"{stray[0]} is in the hands twice, or is left out with this many players.")
    if len(set(map(len, hands))) > 1 or not cards or (whole and len(cards) < len(pack)):
        size = len(pack) // len(hands) if whole else "the same number of"
        raise CardprintError(f"Every hand needs {size} cards.")
