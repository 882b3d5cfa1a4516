"""What a seat can see: where its cards can go, and whether turning the hand has more to show."""

from typing import NamedTuple

from cardprint.core.cards import ACE, PACK, Card, Cards
from cardprint.games.peanuts import rules
from cardprint.games.peanuts.rules import Act, Layout, PeanutsRules, Placing, Player, Position, View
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


def peanut_step(view: View) -> Placing | None:
    return (to_middle(view.peanut, view) or to_column(view.peanut, view.layout)) if view.peanut else None


def turns_up(card: Card, view: View) -> bool:
    """Whether a face-down card lies just beneath this one."""
    return any(hidden and shown[0] == card for hidden, shown in view.layout)


def in_words(step: Placing) -> Phrase:
    return phrase("advice.step", card=step.card, onto=step.onto, to_middle=step.act is Act.MIDDLE)


def useful_shift(view: View) -> Placing | None:
    """The first of the fewest shifts between columns that get somewhere."""
    loose, wanted = [card for card in (view.peanut, view.waste_top) if card], rules.openings(view.tops)
    ways = (way for way in rules.arrangements(view.layout) if rules.gets_somewhere(way, loose, wanted))
    return next(filter(None, (way.shifts[0] if way.shifts else way.uncovering for way in ways)), None)


def has_seen_hand(hand_size: int, idle_looks: int) -> bool:
    return idle_looks * rules.PACKET > hand_size


def cards_to_wait_for(engine: PeanutsRules, total: int) -> int:
    """How many more to play to the middle before calling, if a call now would make this `total`."""
    short = engine.goal(total) - total
    return short if 0 < short <= WITHIN_REACH else 0


class Look(NamedTuple):
    """One seat's look at its cards and the middle."""

    position: Position
    view: View
    rules: PeanutsRules

    @property
    def player(self) -> Player:
        return self.position.players[self.view.seat]

    @property
    def steps(self) -> list[Placing]:
        """The seat's plays, without those that only swap one empty column for another."""
        view = self.view
        covered = {card for _, shown in view.layout for card in shown[:-1]}
        footings = {shown[0] for hidden, shown in view.layout if shown and not hidden}
        steps = [to_middle(card, view) for card in self.player.free_cards if card not in covered]
        for card in self.player.free_cards:
            if card.rank != ACE and (step := to_column(card, view.layout)):
                steps.append(step if step.onto or card not in footings else None)
        return [step for step in steps if step]

    def after(self, step: Placing) -> Position:
        return self.rules.apply(self.position, step.made(self.position.clock + 1, self.view.seat))

    def gain(self, step: Placing) -> int:
        seat = self.view.seat
        return self.rules.scores(self.after(step))[seat] - self.rules.scores(self.position)[seat]

    def view_after(self, step: Placing) -> View:
        return self.rules.view(self.after(step), self.view.seat)
