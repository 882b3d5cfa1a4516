"""Where a card in sight can go."""

from typing import NamedTuple

from cardprint.core.cards import ACE, PACK, Card, Cards
from cardprint.games.peanuts.moves import Act, Play
from cardprint.games.peanuts.position import Layout, View
from cardprint.games.peanuts.progress import Shift, columns_for
from cardprint.page.text import Phrase, phrase


class Step(NamedTuple):
    """A card's play, and the card that it lands on: none for an Ace in the middle, or in an empty column."""

    card: Card
    act: Act
    place: int | None
    onto: Card | None

    @property
    def play(self) -> Play:
        return Play(self.act, self.card, self.place)

    @property
    def own_cards(self) -> Cards:
        """What it lands on in the middle is from anyone's deck."""
        return (self.card, self.onto) if self.onto and self.act is Act.COLUMN else (self.card,)

    @property
    def words(self) -> Phrase:
        return phrase("advice.step", card=self.card, onto=self.onto, to_middle=self.act is Act.MIDDLE)


def under(card: Card) -> Card | None:
    """The card that it follows in the middle."""
    return PACK[card.number - 1] if card.rank > ACE else None


def last_cards(layout: Layout) -> Cards:
    return tuple(shown[-1] for _, shown in layout if shown)


def to_middle(card: Card, view: View) -> Step | None:
    """Where several piles want the card, different seats reach for different ones, as at a real table."""
    below = under(card)
    if below is None:
        return Step(card, Act.MIDDLE, None, None)
    if below not in view.tops:
        return None
    piles = [place for place, top in enumerate(view.tops) if top == below]
    return Step(card, Act.MIDDLE, piles[view.seat % len(piles)], below)


def to_column(card: Card, layout: Layout) -> Step | None:
    """Onto another card if it can, which keeps an empty column for the next."""
    places = columns_for(card, layout)
    if not places:
        return None
    place = min(places, key=lambda place: not layout[place][1])
    _, shown = layout[place]
    return Step(card, Act.COLUMN, place, shown[-1] if shown else None)


def shifted(shift: Shift) -> Step:
    return Step(shift.card, Act.COLUMN, shift.column, shift.onto)
