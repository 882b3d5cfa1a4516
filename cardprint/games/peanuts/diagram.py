"""Pictures of a seat and of the middle, and positions made up for them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, read_card, read_cards
from cardprint.games.peanuts.rules import Act, Middle, PeanutsRules, Placing, Played, Player, Position
from cardprint.games.peanuts.sight import under
from cardprint.kinds.piles import column_height, column_marks, column_words
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.tableau import Column
from cardprint.page import diagram
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp, Label, Mark, Space, listed
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, Text, phrase

DESIGNS = 10
PITCH = 1.12
LABEL_SIZE, LABEL_LINE = 0.38, 0.48
LABEL_WIDTH, SEAT_PITCH = 1.9, 2.2
INSET = (LABEL_WIDTH - 1) / 2
LABELLED_HEIGHT = CARD_HEIGHT + 0.1 + 2 * LABEL_LINE
MOST_PILES, DECKS_A_ROW = 6, 5
PILE_HEIGHT, MARGIN = 1.15, 0.12
LANE = 0.75  # above a seat, for the arrow


def back(x: float, y: float, seat: int) -> FaceDown:
    return FaceDown(x, y, design=seat % DESIGNS)


def _under(x: float, y: float, words: Text) -> Label:
    return Label(x - INSET, y + CARD_HEIGHT + 0.1, words, LABEL_WIDTH, LABEL_SIZE)


def seat_picture(player: Player, seat: int, say: Voice, marked: Cards = ()) -> Diagram:
    """The peanuts, the columns, and the hand with the top of the waste beside it."""
    peanut, waste_top = player.peanut, player.waste_top
    marks: list[Mark] = [
        FaceUp(INSET, 0, peanut, Face.BANNER, marked=peanut in marked) if peanut else Space(INSET, 0),
        _under(INSET, 0, say("words.peanuts_pile", count=len(player.peanuts))),
    ]
    for place, column in enumerate(player.columns):
        marks += column_marks(column, LABEL_WIDTH + place * PITCH, 0, marked, design=seat % DESIGNS)
    x = _waste_left(player)
    unturned = len(player.hand) - player.turned
    if waste_top:
        marks.append(FaceUp(x, 0, waste_top, Face.BANNER, marked=waste_top in marked))
    else:
        marks.append(back(x, 0, seat) if unturned else Space(x, 0))
    marks.append(_under(x, 0, say("words.waste") if waste_top else say("words.hand", count=unturned)))
    height = max(LABELLED_HEIGHT, *map(column_height, player.columns))
    return Diagram(x + 1 + INSET, height, tuple(marks), seat_words(player, seat, marked))


def seat_words(player: Player, seat: int, marked: Cards = ()) -> Phrase:
    return phrase(
        "figure.seat",
        who=seat_name(seat),
        peanuts=len(player.peanuts),
        peanut=listed([player.peanut], marked),
        columns=[column_words(column, marked) for column in player.columns],
        waste=listed([player.waste_top], marked) if player.waste_top else None,
        hand=len(player.hand) - player.turned,
    )


def table_picture(
    player: Player,
    seat: int,
    middle: Middle,
    say: Voice,
    steps: Sequence[Placing] = (),
    played: Card | None = None,
) -> Diagram:
    """A seat below the middle, with the cards of the `steps` marked and an arrow for the first of them.

    A card that the seat has just `played` stays in the picture, though it finish a pile."""
    own = seat_picture(player, seat, say, tuple(card for step in steps for card in step.own_cards))
    targets = tuple(step.onto for step in steps if step.onto and step.act is Act.MIDDLE)
    piles = [top for *below, top in middle if len(below) + 1 < KING or (top.seat, top.card) == (seat, played)]
    starts_pile = any(step.act is Act.MIDDLE and not step.onto for step in steps)
    crowded = len(piles) + starts_pile > MOST_PILES
    if crowded:
        useful = set(map(under, player.free_cards))
        piles = [*{top.card: top for top in sorted(piles, key=lambda top: top.seat == seat)}.values()]
        piles.sort(key=lambda top: (top.card != played, top.card not in targets, top.card not in useful))
        del piles[MOST_PILES - starts_pile :]
    tops = [top.card for top in piles]
    marks: list[Mark] = []
    y, words = LANE, own.words
    if tops or starts_pile:
        label = say("words.some_piles" if crowded else "words.middle")
        marks += _middle_marks(piles, seat, targets, label, own.width)
        y += PILE_HEIGHT + 2 * MARGIN
        words = phrase("figure.table", tops=listed(tops, targets), crowded=crowded, seat=own.words)
    marks += own.marks_at(0, y)
    if steps:
        marks.append(_arrow(player, steps[0], tops, y))
    return Diagram(own.width, y + own.height, tuple(marks), words)


def _middle_marks(
    tops: Sequence[Played], seat: int, marked: Cards, label: Text, width: float
) -> Iterator[Mark]:
    """A frame keeps the piles apart from the columns below them."""
    yield diagram.Bar(0, 0, width, PILE_HEIGHT + 2 * MARGIN, 0)
    yield Label(0, 2 * MARGIN, label, LABEL_WIDTH, LABEL_SIZE)
    for place, top in enumerate(tops):
        x, foreign = LABEL_WIDTH + place * PITCH, top.seat != seat
        yield FaceUp(x, MARGIN, top.card, height=PILE_HEIGHT, marked=top.card in marked, foreign=foreign)


def _arrow(player: Player, step: Placing, tops: Sequence[Card], y: float) -> diagram.Arrow:
    """Along the lane above the seat, which begins at `y`. An Ace goes to the first free place."""
    start = INSET + 0.5 if step.card == player.peanut else _waste_left(player) + 0.5
    for place, column in enumerate(player.columns):
        if step.card in column.shown:
            start = _centre(place)
    if step.act is Act.COLUMN:
        end, lane, tip = _centre(step.place or 0), y - 0.8 * LANE, y
    else:
        place = tops.index(step.onto) if step.onto else len(tops)
        end, lane, tip = _centre(place), y - 0.3 * LANE, y - LANE - MARGIN
    bends = ((start, lane), (end, lane)) if start != end else ()
    return diagram.Arrow(((start, y), *bends, (end, tip)))


def _centre(place: int) -> float:
    return LABEL_WIDTH + place * PITCH + 0.5


def _waste_left(player: Player) -> float:
    return _centre(len(player.columns) - 1) + 0.5 + INSET


def call_picture(players: Sequence[Player], seat: int, middle: int, say: Voice) -> Diagram:
    """Everyone's peanuts pile, and a heap that stands for the seat's cards in the middle."""
    marks: list[Mark] = []
    for other, player in enumerate(players):
        x, who = INSET + other * SEAT_PITCH, None if other == seat else seat_name(other)
        marks.append(FaceUp(x, 0, player.peanut, Face.BANNER) if player.peanut else Space(x, 0))
        marks.append(_under(x, 0, say("words.whose_peanuts", who=who, count=len(player.peanuts))))
    x = INSET + len(players) * SEAT_PITCH
    marks += back(x, 0, seat), _under(x, 0, say("words.own_middle", count=middle))
    rivals = [(seat_name(n), len(one.peanuts), one.peanut) for n, one in enumerate(players) if n != seat]
    words = phrase("figure.piles", rivals=rivals, middle=middle)
    return Diagram(x + 1 + INSET, LABELLED_HEIGHT, tuple(marks), words)


def sorted_picture(counts: Sequence[int], say: Voice) -> Diagram:
    """The middle, sorted by back. Each heap is named too, because many players repeat the designs."""
    row = LABELLED_HEIGHT + 0.2
    marks: list[Mark] = []
    for seat, count in enumerate(counts):
        x, y = INSET + seat % DECKS_A_ROW * LABEL_WIDTH, seat // DECKS_A_ROW * row
        marks.append(back(x, y, seat) if count else Space(x, y))
        marks.append(_under(x, y, say("words.heap", who=seat_name(seat), count=count)))
    height = (len(counts) - 1) // DECKS_A_ROW * row + LABELLED_HEIGHT
    words = phrase("figure.heaps", heaps=[(seat_name(seat), count) for seat, count in enumerate(counts)])
    return Diagram(min(len(counts), DECKS_A_ROW) * LABEL_WIDTH, height, tuple(marks), words)


class Example(NamedTuple):
    """A pictured position. Commas part the `columns`, and face-down cards come before a slash. Another
    player has built a pile up to `middle`. The rest of the deck lies in the peanuts and the hand."""

    columns: str
    peanut: str
    waste: str = ""
    middle: str = ""

    def position(self, rules: PeanutsRules) -> Position:
        parts = (column.rpartition("/") for column in self.columns.split(","))
        columns = tuple(Column(read_cards(hidden), read_cards(shown)) for hidden, _, shown in parts)
        peanut, waste = read_card(self.peanut), read_cards(self.waste)
        named = {peanut, *waste, *(card for column in columns for card in column.hidden + column.shown)}
        rest = tuple(card for card in PACK if card not in named)
        beneath = rules.pile - 1
        player = Player(columns, (*rest[:beneath], peanut), waste + rest[beneath:], len(waste))
        tops = read_cards(self.middle)
        built = [card for top in tops for card in PACK if card.suit == top.suit and card.rank <= top.rank]
        other = rules.deal(tuple(card for card in PACK if card not in built))
        return Position((player, other), (tuple(Played(card, 1, 0) for card in built),) if built else ())
