"""The rules of a round. There are no turns: anyone may move, so long as time runs forwards."""

from collections import Counter
from collections.abc import Iterator

from cardprint.core.cards import ACE, Card, Cards, require_whole_pack
from cardprint.core.errors import CardprintError, IllegalMoveError
from cardprint.core.records import Record
from cardprint.games.peanuts.moves import SECOND, Act, Move, read_move
from cardprint.games.peanuts.position import (
    PACKET,
    ROTATIONS,
    Middle,
    Pile,
    Played,
    Player,
    Position,
    View,
    deal_player,
    is_finished,
)
from cardprint.games.peanuts.progress import columns_for, everyone_is_stuck
from cardprint.games.peanuts.scoring import round_score
from cardprint.kinds.tableau import fits_on

# A card that comes later than this after its twin was never in a race with it.
LONGEST_RACE = 3 * SECOND


class PeanutsRules:
    def start(self, record: Record) -> Position:
        if not record.hands:
            raise CardprintError('A Peanuts record needs "hands": a whole deck for each player.')
        for number, deck in enumerate(record.hands, 1):
            require_whole_pack(deck, f"deck of player {number}")
        return Position(tuple(map(deal_player, record.hands)))

    def legal_moves(self, position: Position) -> list[Move]:
        """Every seat's moves at the next tick. `apply` takes later times as well."""
        if position.over:
            return []
        seats = range(len(position.players))
        moves = [move for seat in seats for move in _own_moves(position, seat)]
        if everyone_is_stuck(position):
            moves += (Move(position.clock + 1, seat, Act.STUCK) for seat in seats)
        return moves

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
        return Position(tuple(players), middle, move.time, position.rotations, over=move.act is Act.CALL)

    def read_move(self, text: str) -> Move:
        return read_move(text)

    def all_cards(self, position: Position) -> Iterator[Card]:
        for player in position.players:
            yield from player.peanuts + player.hand
            for column in player.columns:
                yield from column.hidden + column.shown
        yield from (played.card for pile in position.middle for played in pile)

    def is_over(self, position: Position) -> bool:
        return position.over

    def view(self, position: Position, seat: int) -> View:
        player = position.players[seat]
        tops = tuple([pile[-1].card for pile in position.middle])
        return View(seat, player.layout, player.peanut, player.waste_top, len(player.hand), tops)

    def scores(self, position: Position) -> tuple[int, ...]:
        owned = owners(position.middle)
        return tuple(round_score(owned[seat], len(one.peanuts)) for seat, one in enumerate(position.players))


def owners(middle: Middle) -> Counter[int]:
    """How many cards each seat has in the middle, finished piles included."""
    return Counter(played.seat for pile in middle for played in pile)


def _own_moves(position: Position, seat: int) -> Iterator[Move]:
    player, time = position.players[seat], position.clock + 1
    covered = {card for column in player.columns for card in column.shown[:-1]}
    for card in player.free_cards:
        for place in columns_for(card, player.layout):
            yield Move(time, seat, Act.COLUMN, card, place)
        if card in covered:
            continue
        if card.rank == ACE:
            yield Move(time, seat, Act.MIDDLE, card)
        for place, pile in enumerate(position.middle):
            if _is_next(card, pile):
                yield Move(time, seat, Act.MIDDLE, card, place)
            elif _was_beaten(player, card, pile, time):
                yield Move(time, seat, Act.LOSE_RACE, card, place)
    if player.hand:
        yield Move(time, seat, Act.TURN)
    if not player.peanuts:
        yield Move(time, seat, Act.CALL)


def _is_next(card: Card, pile: Pile) -> bool:
    return card.rank == len(pile) + 1 and card.suit == pile[0].card.suit


def _was_beaten(player: Player, card: Card, pile: Pile, time: int) -> bool:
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
        if not _was_beaten(player, card, pile, move.time):
            raise IllegalMoveError("no-race", f"No other {card} has just beaten this one to that pile.")
        return player, middle
    if is_finished(pile):
        raise IllegalMoveError("set-aside", "That pile is finished, and has been set aside.")
    if not _is_next(card, pile):
        reason = f"{card} can't go on {pile[-1].card}: piles in the middle run up by one, in one suit."
        raise IllegalMoveError("middle-order", reason)
    return rest, (*middle[: move.place], (*pile, played), *middle[move.place + 1 :])
