"""What a Solitaire player can tell by looking: of a position, of a move, and of a few moves in a row.

Puzzle codes rest on the plain facts here, which keep their meanings for good. What is safe, low or routine
is a matter of judgement and may be retuned, as may errands: no puzzle asks about those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, Suit
from cardprint.core.rules import Line
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase

HIGHEST_LOW_RANK = 5
# The most cards from the stock that a plan for the pass takes.
LONGEST_PLAN = 3

# Turns of the stock are told together, so an errand may have more moves than a plan usually does.
LONGEST_ERRAND = 12


class Play(NamedTuple):
    """A move of a card, and what it does."""

    card: Card
    up: bool
    onto: Card | None  # none if it goes up, or to an empty column
    from_waste: bool
    stack: bool  # other cards lie on it, and go with it
    hidden: int  # the cards under it, if it turns one of them up
    bared: Card | None  # the face-up card that it leaves at the end of its column
    empties: bool
    safe: bool  # it goes up, and can't be missed

    @property
    def splits(self) -> bool:
        return bool(self.bared) and not self.up

    @property
    def is_laid(self) -> bool:
        """Does the card go from the waste onto a column?"""
        return self.from_waste and not self.up

    @property
    def is_routine(self) -> bool:
        return self.up and self.card.rank <= 2

    def goes_like(self, other: "Play") -> bool:
        return (self.card, self.up, self.onto) == (other.card, other.up, other.onto)


def play_of(position: Position, move: Move) -> Play | None:
    """What a move does with its card, or None for a turn of the stock."""
    if not isinstance(move, Build | PlayUp):
        return None
    card, source = move.card, position.column_of(move.card)
    hidden, shown = ((), ()) if source is None else position.columns[source]
    whole = shown[:1] == (card,)
    target = position.columns[move.column].shown if isinstance(move, Build) else ()
    return Play(
        card,
        up=isinstance(move, PlayUp),
        onto=target[-1] if target else None,
        from_waste=card in position.waste[-1:],
        stack=card in shown[:-1],
        hidden=len(hidden) * whole,
        bared=shown[shown.index(card) - 1] if shown and not whole else None,
        empties=whole and not hidden,
        safe=isinstance(move, PlayUp) and is_safe(position, card),
    )


def cards_seen(line: Line[Position, Move], *, spreading: bool = False) -> list[frozenset[Card]]:
    """For each position, the cards that have been in sight so far, or seen by `spreading` each packet."""
    shown = (in_sight(position).union(position.waste if spreading else ()) for position in line.positions)
    return list(accumulate(shown, lambda earlier, now: earlier | now))


def in_reach(rules: SolitaireRules, position: Position) -> set[Card]:
    """The cards that turning alone brings to the top of the waste, in this pass or the next."""
    pile, step = position.waste + position.stock, rules.draw
    return {*position.waste[-1:], *position.stock[step - 1 :: step], *pile[step - 1 :: step], *pile[-1:]}


def may_come(rules: SolitaireRules, position: Position, seen: frozenset[Card]) -> frozenset[Card]:
    """The cards that the stock might yet give, for all that a player who has `seen` these can tell."""
    pile = frozenset(position.stock + (position.waste if rules.has_pass_left(position) else ()))
    return pile if pile <= seen else pile.union(card for card in PACK if card not in seen)


def in_sight(position: Position) -> frozenset[Card]:
    return frozenset(position.waste[-1:]).union(*(column.shown for column in position.columns))


def buried(position: Position) -> dict[Card, int]:
    """The cards that lie on hidden ones, each with how many, deepest first."""
    deepest = sorted(position.columns, key=lambda column: -len(column.hidden))
    return {shown[0]: len(hidden) for hidden, shown in deepest if hidden}


def hidden_count(position: Position) -> int:
    return sum(len(column.hidden) for column in position.columns)


def ends(position: Position) -> Cards:
    return tuple(column.shown[-1] for column in position.columns if column.shown)


def has_room(position: Position) -> bool:
    return any(not column.shown for column in position.columns)


def next_up(position: Position) -> Cards:
    return tuple(Card(position.up[suit] + 1, suit) for suit in Suit if position.up[suit] < KING)


def diggers(position: Position) -> Cards:
    """The cards that can move off hidden ones, deepest first."""
    rising = set(ends(position)).intersection(next_up(position))
    return tuple(card for card in buried(position) if card in rising or _has_place(position, card))


def _has_place(position: Position, card: Card) -> bool:
    return has_room(position) if card.rank == KING else any(fits_on(card, end) for end in ends(position))


def playable_waste(position: Position) -> Card | None:
    """The waste's top card, if it has somewhere to go."""
    for card in position.waste[-1:]:
        if _has_place(position, card) or card in next_up(position):
            return card
    return None


def heir(position: Position, card: Card) -> Card | None:
    """The card on most hidden ones that could land on this one."""
    return next((other for other in buried(position) if fits_on(other, card)), None)


def is_wanted(position: Position, card: Card) -> bool:
    """Could a whole stack land on it, whether to turn up a card or to empty a column?"""
    return any(fits_on(column.shown[0], card) for column in position.columns if column.shown)


def rival(position: Position, play: Play) -> Card | None:
    """Another card for the only place that this one has, which covers at least as many hidden ones."""
    if play.up or not play.hidden:
        return None
    card, empty = play.card, sum(not column.shown for column in position.columns)
    places = sum(fits_on(card, end) for end in ends(position)) if play.onto else empty
    others = (other for other, hidden in buried(position).items() if other != card and hidden >= play.hidden)
    alike = (other for other in others if (fits_on(other, play.onto) if play.onto else other.rank == KING))
    return next(alike, None) if places == 1 else None


def lodgers(position: Position, card: Card) -> Cards:
    """The cards that could land on this one, and have not gone up."""
    return tuple(other for other in PACK if fits_on(other, card) and other.rank > position.up[other.suit])


def is_safe(position: Position, card: Card) -> bool:
    return card.rank <= 2 or not lodgers(position, card) or not buried(position)


def is_low(card: Card) -> bool:
    return card.rank <= HIGHEST_LOW_RANK


def drill_wins(rules: SolitaireRules, position: Position) -> bool:
    """Does the ending that needs no thought win, wherever a card with two places is laid?

    The drill is to play up every card that can go up, in any order; failing that, to lay the waste's top card
    on a column; failing that, to turn the stock.
    """
    idle = False
    while position.stock or position.waste or buried(position):
        top = position.waste[-1:]
        if rising := set(next_up(position)).intersection(top + ends(position)):
            position, idle = rules.apply(position, PlayUp(min(rising))), False
            continue
        moves = rules.legal_moves(position)
        if builds := [move for move in moves if isinstance(move, Build) and move.card in top]:
            # All empty columns are alike.
            choices = {position.columns[move.column]: move for move in builds}.values()
            return all(drill_wins(rules, rules.apply(position, move)) for move in choices)
        turn = next((move for move in moves if not isinstance(move, Build)), None)
        if turn is None or (idle and turn == Recycle()):
            return False
        position, idle = rules.apply(position, turn), idle or turn == Recycle()
    # Every column runs downwards, so the lowest card left is always free.
    return True


def number(count: int) -> Phrase | None:
    return phrase("plans.number", count=count) if count else None


def depth(count: int) -> Phrase | None:
    """So many hidden cards, in words."""
    return phrase("plans.hidden", count=count, number=number(count)) if count else None


def kind(rank: int, red: bool) -> Phrase:
    """Either of two cards, such as a red 7."""
    return phrase("plans.kind", rank=rank, red=red)


def place_for(card: Card) -> Phrase:
    return kind(card.rank + 1, not card.suit.is_red)


def fitting_on(card: Card) -> Phrase:
    return kind(card.rank - 1, not card.suit.is_red)


@dataclass(frozen=True)
class Errand:
    """Some moves in a row, of which at most the last turns up a card. A turn of the stock is None.

    `to_come` is what the stock might give from where they start."""

    start: int
    moves: Sequence[Play | None]
    to_come: frozenset[Card]

    @property
    def end(self) -> int:
        return self.start + len(self.moves)

    @cached_property
    def plays(self) -> list[Play]:
        return [play for play in self.moves if play]

    @property
    def goal(self) -> Play:
        return self.plays[-1]

    @property
    def turns(self) -> bool:
        return None in self.moves

    @cached_property
    def needed(self) -> list[Play]:
        """The moves that prepare the last one, in order."""
        chain = [self.goal]
        for play in reversed(self.plays[:-1]):
            if any(_prepares(play, later) for later in chain):
                chain.insert(0, play)
        return chain[:-1]

    @cached_property
    def asides(self) -> list[Play]:
        """The moves that do nothing for the last one, but for Aces and 2s going up."""
        return [play for play in self.plays[:-1] if play not in self.needed and not play.is_routine]

    @property
    def is_direct(self) -> bool:
        """Whether all that is done on the way is to take cards from the waste, and play safe ones up."""
        return all(play.from_waste or play.safe for play in self.asides)

    @property
    def only_ups(self) -> bool:
        """Whether the last move is prepared only by playing cards up."""
        return all(play.up for play in self.needed)

    @cached_property
    def links(self) -> list[Play]:
        """The cards that are laid, each on the one before, for the last move to land on."""
        chain = [self.goal]
        for play in reversed(self.needed):
            if not play.is_laid or play.card != chain[0].onto:
                return []
            chain.insert(0, play)
        return chain[:-1]


def errands(moves: Sequence[Play | None], start: int, to_come: frozenset[Card]) -> Iterator[Errand]:
    """Every errand that begins at move `start` and ends with a card being moved."""
    for end, play in enumerate(moves[start : start + LONGEST_ERRAND], start + 1):
        if play:
            yield Errand(start, moves[start:end], to_come)
            if play.hidden:
                return


def _prepares(play: Play, later: Play) -> bool:
    if later.up:
        return play.bared == later.card or (play.up and play.card.suit is later.card.suit)
    if later.onto is None:
        return play.empties
    return later.onto == play.bared or (later.onto == play.card and not play.up)
