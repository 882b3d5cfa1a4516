"""What a seat can see: where its cards can go, and whether turning the hand has more to show."""

from cardprint.core.cards import ACE, PACK, Card, Cards
from cardprint.games.peanuts import rules
from cardprint.games.peanuts.rules import Act, Layout, Placing, Standing, View
from cardprint.page.text import Phrase, phrase

WITHIN_REACH = 3  # points. Playing on for five gains nothing, and for more it loses games.


def under(card: Card) -> Card | None:
    """The card that this one follows in the middle."""
    return PACK[card.number - 1] if card.rank > ACE else None


def last_cards(layout: Layout) -> Cards:
    return tuple(shown[-1] for _, shown in layout if shown)


def to_middle(card: Card, view: View) -> Placing | None:
    """Where several piles want the card, different seats reach for different ones, as at a real table."""
    below = under(card)
    if below is None:
        return Placing(card, Act.MIDDLE, None, None)
    if below not in view.tops:
        return None
    piles = [place for place, top in enumerate(view.tops) if top == below]
    return Placing(card, Act.MIDDLE, piles[view.seat % len(piles)], below)


def to_column(card: Card, layout: Layout) -> Placing | None:
    """Onto another card if it can, which keeps an empty column for the next."""
    places = rules.columns_for(card, layout)
    if not places:
        return None
    place = min(places, key=lambda place: not layout[place][1])
    _, shown = layout[place]
    return Placing(card, Act.COLUMN, place, shown[-1] if shown else None)


def in_words(step: Placing) -> Phrase:
    return phrase("advice.step", card=step.card, onto=step.onto, to_middle=step.act is Act.MIDDLE)


def useful_shift(view: View) -> Placing | None:
    """The first of the fewest shifts between columns that get somewhere."""
    loose, wanted = [card for card in (view.peanut, view.waste_top) if card], rules.openings(view.tops)
    ways = (way for way in rules.arrangements(view.layout) if rules.gets_somewhere(way, loose, wanted))
    return next(filter(None, (way.shifts[0] if way.shifts else way.uncovering for way in ways)), None)


def has_seen_hand(hand_size: int, idle_looks: int) -> bool:
    return idle_looks * rules.PACKET > hand_size


def cards_to_wait_for(standing: Standing) -> int:
    """How many more to play to the middle before calling."""
    return standing.short if 0 < standing.short <= WITHIN_REACH else 0
