"""The deck for a member who has a pencil and no cards.

On paper it is a list of numbers, and a jumbled key gives each number's card. Nothing has to be folded or
covered, and a glance at the sheet tells nothing of what comes next."""

from collections.abc import Iterator
from math import ceil

from cardprint.core.cards import Cards
from cardprint.core.chance import Stream
from cardprint.page.diagram import Bar, Diagram, Label, Mark
from cardprint.page.document import Block, Paragraph, Part, Tiles, Voice
from cardprint.page.text import Align, plain

# Well above 13, so that no number is taken for a card's value.
FIRST_NUMBER = 51
LIST_ABREAST, KEY_ABREAST = 16, 8
# The size of the type, in card widths. At this width, it is 18 pt across a sheet of A4.
EM = 0.34
WIDTH = 28.8 * EM
BOX_HEIGHT, ROW, TAG_WIDTH = 1.25 * EM, 1.45 * EM, 1.25 * EM
GAP = 0.4 * EM


def under(pyramid: Diagram, deck: Cards, say: Voice) -> Diagram:
    """The pyramid, with the deck's list and its key below it."""
    places = _places_in_key(deck)
    marks = [*pyramid.marks_at((WIDTH - pyramid.width) / 2, 0)]
    top = pyramid.height + GAP
    marks.append(Label(0, top, say("deal.deck_list"), WIDTH, EM, Align.LEFT))
    top += ROW
    for count, place in enumerate(places):
        row, column = divmod(count, LIST_ABREAST)
        marks += _tag(column * WIDTH / LIST_ABREAST, top + row * ROW, place, WIDTH / LIST_ABREAST)
    top += ceil(len(deck) / LIST_ABREAST) * ROW + GAP
    marks.append(Label(0, top, say("deal.deck_key"), WIDTH, EM, Align.LEFT))
    top += ROW
    width = (WIDTH + GAP) / KEY_ABREAST - GAP
    for place, card in sorted(zip(places, deck, strict=True)):
        row, column = divmod(place, KEY_ABREAST)
        x, y = column * (width + GAP), top + row * ROW
        marks += (
            Bar(x, y, width, BOX_HEIGHT, 0),
            *_tag(x, y, place, TAG_WIDTH),
            Label(x + TAG_WIDTH, y, plain(card), width - TAG_WIDTH, EM),
        )
    return Diagram(WIDTH, top + ceil(len(deck) / KEY_ABREAST) * ROW, tuple(marks), pyramid.words)


def closed(deck: Cards, say: Voice) -> tuple[Block, ...]:
    """For a screen, where each card stays out of sight until it is opened."""
    draws = (
        Part(say("deal.draw", number=number), (Paragraph(plain(card), scale=1.5),))
        for number, card in enumerate(deck, 1)
    )
    return (Tiles(tuple((draw,) for draw in draws), KEY_ABREAST),)


def _tag(x: float, y: float, place: int, width: float) -> Iterator[Mark]:
    yield Bar(x, y, width, BOX_HEIGHT, 0)
    yield Label(x, y, plain(FIRST_NUMBER + place), width, EM)


def _places_in_key(deck: Cards) -> list[int]:
    """Each card's. The eye takes in the boxes around the one that it reads, so the next card is in none."""
    stream = Stream(f"pyramid/key/{' '.join(map(str, deck))}")
    places: list[int] = []
    while len(places) < len(deck):
        free = [n for n in range(len(deck)) if n not in places and not (places and _touch(n, places[-1]))]
        places = [*places, stream.pick(free)] if free else []
    return places


def _touch(one: int, other: int) -> bool:
    return all(
        abs(a - b) <= 1 for a, b in zip(divmod(one, KEY_ABREAST), divmod(other, KEY_ABREAST), strict=True)
    )
