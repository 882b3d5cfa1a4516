"""A position made up for a picture."""

from typing import NamedTuple

from cardprint.core.cards import PACK, read_card, read_cards
from cardprint.games.peanuts.position import PEANUTS, Played, Player, Position, deal_player
from cardprint.kinds.tableau import Column


class Staging(NamedTuple):
    """Commas part the `columns`, and face-down cards come before a slash. Another player has built a pile
    up to `middle`. The rest of the deck lies in the peanuts and the hand."""

    columns: str
    peanut: str
    waste: str = ""
    middle: str = ""

    def position(self) -> Position:
        parts = (column.rpartition("/") for column in self.columns.split(","))
        columns = tuple(Column(read_cards(hidden), read_cards(shown)) for hidden, _, shown in parts)
        peanut, waste = read_card(self.peanut), read_cards(self.waste)
        named = {peanut, *waste, *(card for column in columns for card in column.hidden + column.shown)}
        rest = tuple(card for card in PACK if card not in named)
        player = Player(columns, (*rest[: PEANUTS - 1], peanut), waste + rest[PEANUTS - 1 :], len(waste))
        tops = read_cards(self.middle)
        built = [card for top in tops for card in PACK if card.suit == top.suit and card.rank <= top.rank]
        other = deal_player(tuple(card for card in PACK if card not in built))
        return Position((player, other), (tuple(Played(card, 1, 0) for card in built),) if built else ())
