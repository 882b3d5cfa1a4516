"""Positions written by hand, and the picture of the few columns that illustrate a technique."""

from dataclasses import replace
from typing import NamedTuple

from cardprint.core.cards import PACK, read_cards
from cardprint.games.solitaire.diagram import LABEL_HEIGHT, LABEL_SIZE
from cardprint.games.solitaire.rules import COLUMNS, Column, Position, SolitaireRules
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.tableau import column_height, column_marks, column_words
from cardprint.page.diagram import Diagram, Face, Label, Mark, listed
from cardprint.page.document import Voice
from cardprint.page.text import phrase

PITCH = 1.45


class Example(NamedTuple):
    """A move in a `written_position`. The caption is given the `named` cards, and the first is marked."""

    columns: tuple[str, ...]
    move: str
    named: str
    waste: str = ""
    up: tuple[int, ...] = (0, 0, 0, 0)
    unpictured: tuple[str, ...] = ()

    def illustration(self, rules: SolitaireRules, say: Voice, caption: str) -> Illustration:
        position = written_position(*self.columns, *self.unpictured, up=self.up, waste=self.waste)
        named = read_cards(self.named)
        marked, columns = named[:1], position.columns[: len(self.columns)]
        piles = [
            *((Column(shown=(card,)), "deal.waste") for card in position.waste[-1:]),
            *((column, "") for column in columns),
            *((Column(shown=(card,)), "techniques.suit_pile") for card in position.up_tops),
        ]
        marks: list[Mark] = []
        margin = (PITCH - 1) / 2
        for place, (pile, label) in enumerate(piles):
            marks += column_marks(pile, place * PITCH + margin, LABEL_HEIGHT, marked, Face.FULL)
            if label:
                marks.append(Label(place * PITCH, 0, say(label), PITCH, LABEL_SIZE))
        words = phrase(
            "figure.excerpt",
            waste=listed(position.waste[-1:], marked),
            up=listed(position.up_tops, marked),
            columns=[column_words(column, marked) for column in columns],
        )
        height = LABEL_HEIGHT + max(column_height(column, Face.FULL) for column in columns)
        picture = Diagram(len(piles) * PITCH, height, tuple(marks), words)
        return allowed(rules, position, rules.read_move(self.move), picture, phrase(caption, cards=named))


def written_position(*written: str, up: tuple[int, ...] = (0, 0, 0, 0), waste: str = "") -> Position:
    """The first columns as written, with any hidden cards before a slash. All other cards are the stock."""
    parts = (column.rpartition("/") for column in written)
    columns = [Column(read_cards(hidden), read_cards(shown)) for hidden, _, shown in parts]
    columns += [Column()] * (COLUMNS - len(columns))
    position = Position(tuple(columns), up, waste=read_cards(waste))
    placed = {*position.waste, *(card for column in columns for card in column.hidden + column.shown)}
    stock = (card for card in PACK if card not in placed and card.rank > up[card.suit])
    return replace(position, stock=tuple(stock))
