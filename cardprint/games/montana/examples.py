"""Setting up the positions that the techniques and the rule sheet picture."""

from collections.abc import Mapping
from typing import TypeVar

from cardprint.core.cards import ACE, KING, RANK_LETTERS, pack_up_to, read_card
from cardprint.core.chance import Stream
from cardprint.games.montana.rules import ROWS, Position

Example = TypeVar("Example")


def written(*rows: str, top: int = KING) -> Position:
    """Rows that begin as written. The other cards follow in a shuffled order, and any other spaces last."""
    begun = [
        [None if word == "--" else read_card(in_play(word, top)) for word in row.split()] for row in rows
    ]
    named = {card for row in begun for card in row}
    shuffled = Stream("montana/lesson").shuffled(pack_up_to(top))
    others = [card for card in shuffled if card.rank != ACE and card not in named]
    rest = iter([*others, *[None] * ROWS])
    begun += [[] for _ in range(ROWS - len(rows))]
    return Position(
        tuple(card for row in begun for card in (*row, *(next(rest) for _ in range(top - len(row)))))
    )


def in_play(notation: str, top: int) -> str:
    """Cards or moves, in which K, Q and J stand for the three highest ranks in play."""
    return notation.translate(str.maketrans("JQK", RANK_LETTERS[top - 3 : top]))


def for_top(examples: Mapping[int, Example], top: int) -> Example:
    """Each example serves from the `top` that it is listed under, up to the next."""
    return examples[max(least for least in examples if least <= top)]
