"""From a motif to an endgame, and back to a deal that leads to it. Frozen: puzzle codes depend on it."""

from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, Suit, read_card
from cardprint.core.chance import Stream
from cardprint.games.solitaire.rules import COLUMNS, Build, Column, Draw, Move, PlayUp, Position
from cardprint.kinds.tableau import fits_on

LONGEST_WASTE = 3
LOWEST_PILE = 2

STOCK = 24


class Motif(NamedTuple):
    """A few cards that make one move matter. `up` has the top ranks of clubs, diamonds, hearts and spades.

    A column has its hidden cards before a slash. One without a slash may be laid on a King's stack. A `?` in
    the stock is any spare card. The whole motif may be lowered by up to `drop` ranks.
    """

    up: tuple[int, ...]
    columns: tuple[str, ...]
    waste: str = ""
    stock: str = ""
    drop: int = 1


class Composer:
    """Sets a motif in suits and ranks of its own, and finds a place for every other card that is left."""

    def __init__(self, motif: Motif, stream: Stream) -> None:
        self.motif, self.stream = motif, stream
        colours = stream.shuffled(((Suit.CLUBS, Suit.SPADES), (Suit.DIAMONDS, Suit.HEARTS)))
        (clubs, spades), (diamonds, hearts) = map(stream.shuffled, colours)
        self.suits, self.drop = (clubs, diamonds, hearts, spades), stream.below(motif.drop + 1)
        self.up = [motif.up[self.suits.index(suit)] - self.drop for suit in Suit]
        written = " ".join((*motif.columns, motif.waste, motif.stock)).replace("/", " ").replace("?", "")
        taken = self._cards(written)
        self.spare = [card for card in PACK if card.rank > self.up[card.suit] and card not in taken]
        self.columns: list[Column] = []
        self.waste, self.stock = self._cards(motif.waste), self._cards(motif.stock)

    def compose(self, strays: int) -> Position:
        loose = [self._cards(text) for text in self.motif.columns if "/" not in text]
        for hidden, slash, shown in (text.partition("/") for text in self.motif.columns):
            if slash:
                self.columns.append(Column(self._cards(hidden), self._cards(shown)))
        astray = [self._stray() for _ in range(strays)]
        for card in (*self._build_stacks(loose), *astray):
            self._hide(card)
        return Position(self._arranged(), tuple(self.up), self.stock, self.waste)

    def _cards(self, text: str) -> Cards:
        return tuple(self._spare() if word == "?" else self._card(word) for word in text.split())

    def _card(self, word: str) -> Card:
        rank, suit = read_card(word)
        return Card(rank - self.drop, self.suits[suit])

    def _spare(self) -> Card:
        return self.spare.pop(self.stream.below(len(self.spare)))

    def _stray(self) -> Card:
        """A spare card, or the top one of a suit pile."""
        if self.spare and self.stream.below(3):
            return self._spare()
        suit = self.stream.pick([suit for suit in self.suits if self.up[suit] > LOWEST_PILE])
        self.up[suit] -= 1
        return Card(self.up[suit] + 1, suit)

    def _build_stacks(self, loose: list[Cards]) -> list[Card]:
        """Spare cards go down from the Kings, and never onto the motif's. Gives those with no place."""
        pieces = (*loose, *((card,) for card in self.stream.shuffled(self.spare)))
        open_ended: list[int] = []
        left_over = []
        for piece in sorted(pieces, key=lambda piece: -piece[0].rank):
            at = next((at for at in open_ended if fits_on(piece[0], self.columns[at].shown[-1])), None)
            if at is not None:
                open_ended.remove(at)
                self.columns[at] = self.columns[at].extended(piece)
            elif piece in loose or len(self.columns) + len(loose) < COLUMNS - (piece[0].rank != KING):
                at = len(self.columns)
                self.columns.append(Column(shown=piece))
            else:
                left_over.append(piece[0])
                continue
            if piece in loose:
                loose.remove(piece)
            else:
                open_ended.append(at)
        return left_over

    def _hide(self, card: Card) -> None:
        """Under a column, so long as a deal could have left it there, or under the waste."""
        depths = [len(column.hidden) for column in self.columns]
        places = [
            at
            for at, depth in enumerate(depths)
            if sum(other > depth for other in depths) + depth + 1 < COLUMNS
        ]
        if not places or (len(self.waste) < LONGEST_WASTE and not self.stream.below(5)):
            self.waste = (card, *self.waste)
            return
        at = self.stream.pick(places)
        hidden, shown = self.columns[at]
        depth = self.stream.below(len(hidden) + 1)
        self.columns[at] = Column((*hidden[:depth], card, *hidden[depth:]), shown)

    def _arranged(self) -> tuple[Column, ...]:
        """The first column is dealt no hidden card, the second one, and so on."""
        columns = [Column()] * COLUMNS
        for column in sorted(self.columns, key=lambda column: -len(column.hidden)):
            free = [at for at in range(len(column.hidden), COLUMNS) if not columns[at].shown]
            columns[self.stream.pick(free)] = column
        return tuple(columns)


def way_to(end: Position, stream: Stream, draw: int) -> tuple[Cards, list[Move]]:
    """A deck, and the moves that reach the endgame. They split no stack and stay in the first pass.

    The lowest cards are dealt on top of the columns, and go straight up. Then the stock gives the rest of
    the suit piles, and the cards that lie in stacks, each just when it is wanted.
    """
    gone_up = sorted(card for card in PACK if card.rank <= end.up[card.suit])
    piles = [[*column.hidden, *column.shown[:1]] for column in end.columns]
    vacancies = stream.shuffled(at for at, pile in enumerate(piles) for _ in range(at + 1 - len(pile)))
    early, late = gone_up[: len(vacancies)], gone_up[len(vacancies) :]
    for at, card in zip(vacancies, reversed(early), strict=True):
        piles[at].append(card)

    wanted: list[PlayUp | Build] = [PlayUp(card) for card in late]
    wanted += (Build(card, at) for at, column in enumerate(end.columns) for card in column.shown[1:])
    moves: list[Move] = [PlayUp(card) for card in early]
    turned: list[Card] = []
    for start in range(0, STOCK - len(end.stock), draw):
        left = end.waste[start : start + draw]
        taken, wanted = wanted[: draw - len(left)], wanted[draw - len(left) :]
        turned += (*left, *(move.card for move in reversed(taken)))
        moves += (Draw(), *taken)
    dealt = (pile[row] for row in range(COLUMNS) for pile in piles[row:])
    return (*dealt, *turned, *end.stock), moves
