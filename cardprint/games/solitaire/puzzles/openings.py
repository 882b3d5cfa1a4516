"""From an endgame back to a deal that leads to it. Puzzle codes depend on this, so it never changes."""

from cardprint.core.cards import PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.games.solitaire.puzzles.endgames import endgame
from cardprint.games.solitaire.rules import COLUMNS, Build, Draw, Move, PlayUp

STOCK = 24


def opening(recipe: int, number: int, draw: int) -> tuple[Cards, list[Move]]:
    """A deck, and the moves that reach the endgame. They split no stack and stay in the first pass.

    The lowest cards are dealt on top of the columns, and go straight up. Then the stock gives the rest of
    the suit piles, and the cards that lie in stacks, each just when it is wanted.
    """
    stream = Stream(f"solitaire/puzzle/{recipe}", number)
    end = endgame(recipe, stream)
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
