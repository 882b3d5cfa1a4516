"""The rules of a round. There are no turns: anyone may move, so long as time runs forwards.

A move is the time in seconds, the player (P1 is seat 0) and what they do. Piles in the middle are numbered in
the order in which they were started.

    4.20 P2 turn      turn three cards, first picking up the waste if the hand has run out
    5.03 P1 7H>C3     7H, with whatever lies on it, goes to the player's third column
    5.61 P4 AS>M      an Ace starts a pile in the middle
    7.15 P2 2S>M1     2S goes on the first pile
    7.32 P3 2S!M1     another 2S loses the race for that place, and goes back
    61.00 P1 stuck    everyone is stuck: the hands rotate, or the round ends
    95.48 P3 call     "Peanuts!"
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, PACK, Card, Cards, Suit, read_card, require_whole_pack
from cardprint.core.errors import CardprintError, IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.peanuts.scorecard import PEANUT_COST, PEANUTS
from cardprint.kinds.tableau import Column, deal_columns, fits_on

SECOND = 100  # in ticks
NOTATION = re.compile(
    r"(?P<seconds>\d{1,6})\.(?P<ticks>\d\d) P(?P<player>[1-9]\d?) "
    r"(?:(?P<word>turn|stuck|call)|(?P<card>[2-9TJQKA][CDHS])(?P<target>>M|>C[1-5]|[>!]M[1-9]\d?))",
    re.ASCII,
)
COLUMNS, PACKET, ROTATIONS = 5, 3, 3

# Columns as their owner sees them: how many cards are face down in each, and which are face up.
Layout = tuple[tuple[int, Cards], ...]
# A card that comes later than this after its twin was never in a race with it.
LONGEST_RACE = 3 * SECOND
ACES = tuple(Card(ACE, suit) for suit in Suit)


class Act(StrEnum):
    TURN = "turn"
    STUCK = "stuck"
    CALL = "call"
    COLUMN = ">C"
    MIDDLE = ">M"
    LOSE_RACE = "!M"


class Move(NamedTuple):
    """`place` counts columns or piles from 0. An Ace that starts a pile has none."""

    time: int
    seat: int
    act: Act
    card: Card | None = None
    place: int | None = None

    def __str__(self) -> str:
        seconds, ticks = divmod(self.time, SECOND)
        place = "" if self.place is None else self.place + 1
        return f"{seconds}.{ticks:02} P{self.seat + 1} {self.card or ''}{self.act}{place}"


class Placing(NamedTuple):
    """A card's play, and the card that it lands on: none for an Ace in the middle, or in an empty column."""

    card: Card
    act: Act
    place: int | None
    onto: Card | None

    def made(self, time: int, seat: int) -> Move:
        return Move(time, seat, self.act, self.card, self.place)

    @property
    def own_cards(self) -> Cards:
        """The player's own cards in this play. The card beneath it in the middle may be anyone's."""
        return (self.card, self.onto) if self.onto and self.act is Act.COLUMN else (self.card,)


class Player(NamedTuple):
    """The last of the `peanuts` is on top. The first `turned` cards of the `hand` lie in the waste."""

    columns: tuple[Column, ...]
    peanuts: Cards
    hand: Cards
    turned: int = 0
    moved_at: int = 0

    @property
    def peanut(self) -> Card | None:
        return self.peanuts[-1] if self.peanuts else None

    @property
    def waste_top(self) -> Card | None:
        return self.hand[self.turned - 1] if self.turned else None

    @property
    def layout(self) -> Layout:
        return tuple([(len(hidden), shown) for hidden, shown in self.columns])

    @property
    def free_cards(self) -> Cards:
        """The cards that may move, alone or with what lies on them."""
        tops = (card for card in (self.peanut, self.waste_top) if card)
        return (*tops, *(card for column in self.columns for card in column.shown))


class Played(NamedTuple):
    card: Card
    seat: int
    time: int


Pile = tuple[Played, ...]
Middle = tuple[Pile, ...]


class Position(NamedTuple):
    """A finished pile is set aside, but keeps its number in the `middle`."""

    players: tuple[Player, ...]
    middle: Middle = ()
    clock: int = 0
    rotations: int = 0
    over: bool = False
    caller: int | None = None


class View(NamedTuple):
    """One player's own cards that are face up, and the middle."""

    seat: int
    layout: Layout
    peanut: Card | None
    waste_top: Card | None
    hand_size: int
    tops: Cards  # of the piles in the middle, finished ones too


class Score(NamedTuple):
    """One seat's round: its peanuts left, its cards in the middle, and what it earned by calling."""

    left: int
    middle: int
    bonus: int

    @property
    def cost(self) -> int:
        return PEANUT_COST * self.left

    @property
    def points(self) -> int:
        return self.middle + self.bonus - self.cost


@dataclass(frozen=True)
class PeanutsRules:
    pile: int = PEANUTS
    call_bonus: int = 0
    in_the_hole: bool = True
    target: int = 52

    @classmethod
    def under(cls, rules: HouseRules) -> "PeanutsRules":
        pile, bonus, target = (int(rules[name]) for name in ("pile", "call-bonus", "target"))
        return cls(pile, bonus, bool(rules["in-the-hole"]), target)

    def deal(self, deck: Cards) -> Player:
        """The peanuts are dealt one on another, so the last one dealt is the first one played."""
        columns, rest = deal_columns(deck, COLUMNS)
        return Player(columns, rest[: self.pile], rest[self.pile :])

    def start(self, record: Record) -> Position:
        if not record.hands:
            raise CardprintError('A Peanuts record needs "hands": a whole deck for each player.')
        for number, deck in enumerate(record.hands, 1):
            require_whole_pack(deck, f"deck of player {number}")
        return Position(tuple(map(self.deal, record.hands)))

    def apply(self, position: Position, move: Move) -> Position:
        if position.over:
            raise IllegalMoveError("round-over", "The round is over.")
        if move.time <= position.clock:
            raise IllegalMoveError("time-order", "Each move must come later than the one before.")
        if move.seat >= len(position.players):
            raise IllegalMoveError("no-such-player", f"There are only {len(position.players)} players.")
        if move.act is Act.STUCK:
            return _rotated(position)._replace(clock=move.time)
        player, middle = position.players[move.seat], position.middle
        if move.card:
            player, middle = _card_played(player, middle, move.card, move)
        elif move.act is Act.TURN:
            player = _turned(player)
        elif player.peanuts:
            raise IllegalMoveError("call-too-soon", "Only a player with no peanuts left may call.")
        players = list(position.players)
        players[move.seat] = player._replace(moved_at=move.time)
        caller = move.seat if move.act is Act.CALL else None
        return Position(tuple(players), middle, move.time, position.rotations, caller is not None, caller)

    def read_move(self, text: str) -> Move:
        if not (found := NOTATION.fullmatch(text)):
            raise MalformedMoveError(
                f"{quoted(text)} is not a Peanuts move. Write the time, the player and the play, "
                'as in "4.20 P2 turn", "5.03 P1 7H>C3" or "7.15 P2 2S>M1".'
            )
        time, seat = int(found["seconds"] + found["ticks"]), int(found["player"]) - 1
        if found["word"]:
            return Move(time, seat, Act(found["word"]))
        act, place = found["target"][:2], found["target"][2:]
        return Move(time, seat, Act(act), read_card(found["card"]), int(place) - 1 if place else None)

    def is_over(self, position: Position) -> bool:
        return position.over

    def view(self, position: Position, seat: int) -> View:
        player = position.players[seat]
        tops = tuple([pile[-1].card for pile in position.middle])
        return View(seat, player.layout, player.peanut, player.waste_top, len(player.hand), tops)

    def goal(self, total: int) -> int:
        """The next total that wins, which is the hole for a player who is at or below it."""
        return -self.target if self.in_the_hole and total <= -self.target else self.target

    def scores(self, position: Position) -> tuple[int, ...]:
        return tuple(score.points for score in self.counted(position))

    def counted(self, position: Position) -> list[Score]:
        """Finished piles are part of the middle."""
        owned = Counter(played.seat for pile in position.middle for played in pile)
        return [
            Score(len(player.peanuts), owned[seat], self.call_bonus if seat == position.caller else 0)
            for seat, player in enumerate(position.players)
        ]


def was_beaten(player: Player, card: Card, pile: Pile, time: int) -> bool:
    """Did its twin land there just now, while this player was reaching? Aces have no place to race for."""
    if not ACE < card.rank <= len(pile):
        return False
    twin = pile[card.rank - 1]
    return twin.card == card and twin.time > player.moved_at and time - twin.time <= LONGEST_RACE


def _turned(player: Player) -> Player:
    if not player.hand:
        raise IllegalMoveError("empty-hand", "There are no cards left to turn.")
    size = len(player.hand)
    return player._replace(turned=min(player.turned % size + PACKET, size))


def _rotated(position: Position) -> Position:
    if not everyone_is_stuck(position):
        raise IllegalMoveError("not-stuck", "Someone can still play, so not everyone is stuck.")
    if position.rotations == ROTATIONS:
        return position._replace(over=True)
    players = (one._replace(hand=one.hand[1:] + one.hand[:1], turned=0) for one in position.players)
    return position._replace(players=tuple(players), rotations=position.rotations + 1)


def _lifted(player: Player, card: Card) -> tuple[Player, Cards]:
    """The player without this card, and the card with whatever lies on it."""
    if card == player.peanut:
        return player._replace(peanuts=player.peanuts[:-1]), (card,)
    if card == player.waste_top:
        below = player.turned - 1
        return player._replace(hand=player.hand[:below] + player.hand[below + 1 :], turned=below), (card,)
    columns = list(player.columns)
    for place, column in enumerate(columns):
        if card in column.shown:
            columns[place], stack = column.lifted(card)
            return player._replace(columns=tuple(columns)), stack
    raise IllegalMoveError("not-free", f"This player's {card} is not face up and free to move.")


def _card_played(player: Player, middle: Middle, card: Card, move: Move) -> tuple[Player, Middle]:
    rest, stack = _lifted(player, card)
    if move.act is Act.COLUMN:
        assert move.place is not None
        shown = player.columns[move.place].shown
        if shown and not fits_on(card, shown[-1]):
            reason = f"{card} can't go on {shown[-1]}: columns run down by one, in alternating colours."
            raise IllegalMoveError("column-order", reason)
        columns = list(rest.columns)
        columns[move.place] = columns[move.place].extended(stack)
        return rest._replace(columns=tuple(columns)), middle
    if len(stack) > 1:
        raise IllegalMoveError(
            "one-at-a-time", f"{card} is covered, and the middle takes one card at a time."
        )
    played = Played(card, move.seat, move.time)
    if move.place is None:
        if card.rank != ACE:
            raise IllegalMoveError("ace-first", "Only an Ace starts a pile in the middle.")
        return rest, (*middle, (played,))
    if move.place >= len(middle):
        raise IllegalMoveError("no-such-pile", f"There is no pile {move.place + 1} in the middle.")
    pile = middle[move.place]
    if move.act is Act.LOSE_RACE:
        if not was_beaten(player, card, pile, move.time):
            raise IllegalMoveError("no-race", f"No other {card} has just beaten this one to that pile.")
        return player, middle
    if len(pile) == KING:
        raise IllegalMoveError("set-aside", "That pile is finished, and has been set aside.")
    if card.rank != len(pile) + 1 or card.suit != pile[0].card.suit:
        reason = f"{card} can't go on {pile[-1].card}: piles in the middle run up by one, in one suit."
        raise IllegalMoveError("middle-order", reason)
    return rest, (*middle[: move.place], (*pile, played), *middle[move.place + 1 :])


class Arrangement(NamedTuple):
    """Columns that shifting can reach, the shifts on the way, and one that would then turn up a card."""

    layout: Layout
    shifts: tuple[Placing, ...]
    uncovering: Placing | None


def openings(tops: Iterable[Card]) -> set[Card]:
    """The cards that the middle takes. An Ace needs no pile."""
    return {*ACES, *(PACK[top.number + 1] for top in tops if top.rank < KING)}


def columns_for(card: Card, layout: Layout) -> list[int]:
    return [place for place, (_, shown) in enumerate(layout) if not shown or fits_on(card, shown[-1])]


@lru_cache(maxsize=512)
def arrangements(layout: Layout) -> tuple[Arrangement, ...]:
    """The layout itself and those that shifting reaches, nearest first.

    The search stops one shift after a column falls empty. Nothing is missed: that column takes any peanut,
    any card of the hand, or whatever covers a card that is wanted.
    """
    found, seen = [], {frozenset(layout)}
    queue: list[tuple[Layout, tuple[Placing, ...], bool]] = [(layout, (), False)]
    for here, shifts, is_last in queue:
        uncovering = None
        has_space = not all(shown for _, shown in here)
        for shift, after in () if is_last else _shifts(here):
            if after is None:
                uncovering = uncovering or shift
            elif frozenset(after) not in seen:
                seen.add(frozenset(after))
                queue.append((after, (*shifts, shift), has_space))
        found.append(Arrangement(here, shifts, uncovering))
    return tuple(found)


def _shifts(layout: Layout) -> Iterator[tuple[Placing, Layout | None]]:
    """Each shift with the layout after it, or with None if it turns up a card. Deep columns come first."""
    for source in sorted(range(len(layout)), key=lambda place: -layout[place][0]):
        hidden, shown = layout[source]
        for at, card in enumerate(shown):
            for target in columns_for(card, layout):
                after = list(layout)
                after[source] = hidden, shown[:at]
                after[target] = layout[target][0], layout[target][1] + shown[at:]
                onto = layout[target][1][-1] if layout[target][1] else None
                yield Placing(card, Act.COLUMN, target, onto), None if hidden and not at else tuple(after)


def gets_somewhere(arrangement: Arrangement, loose: Iterable[Card], wanted: Container[Card]) -> bool:
    """Whether it allows what can't be undone: a play to the middle, turning up a face-down card, or moving to
    a column one of the `loose` cards, which are on offer from the peanuts and the hand."""
    layout = arrangement.layout
    return (
        arrangement.uncovering is not None
        or any(shown[-1] in wanted for _, shown in layout if shown)
        or any(card in wanted or columns_for(card, layout) for card in loose)
    )


def is_stuck(player: Player, middle: Middle) -> bool:
    """Whether no amount of turning the hand and shifting cards between columns gets anywhere."""
    size = len(player.hand)
    # At these depths a card comes to the top of the waste by turning alone, in this pass or a later one.
    depths = {*range(player.turned, size, PACKET), *range(0, size, PACKET), size} - {0}
    loose = (*player.peanuts[-1:], *(player.hand[depth - 1] for depth in depths))
    wanted = openings(pile[-1].card for pile in middle)
    return not any(gets_somewhere(way, loose, wanted) for way in arrangements(player.layout))


def everyone_is_stuck(position: Position) -> bool:
    return all(is_stuck(player, position.middle) for player in position.players)
