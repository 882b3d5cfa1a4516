"""Pictures of a seat, of the middle and of the things that happen there."""

from collections.abc import Iterable, Sequence

from cardprint.core.cards import Card, Cards
from cardprint.games.peanuts.position import COLUMNS, Pile, Played, Player
from cardprint.kinds.hands import seat_name
from cardprint.kinds.tableau import column_height, column_marks, column_words
from cardprint.page.diagram import (
    CARD_HEIGHT,
    Arrow,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Space,
    listed,
)
from cardprint.page.text import Phrase, Text, phrase
from cardprint.page.voice import Voice

DESIGNS = 10
PITCH = 1.12
LABEL_SIZE, LABEL_LINE = 0.38, 0.48
LABEL_WIDTH = 1.9
INSET = (LABEL_WIDTH - 1) / 2
LABELLED_HEIGHT = CARD_HEIGHT + 0.1 + 2 * LABEL_LINE
PILES_A_ROW, DECKS_A_ROW = 9, 5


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
    left = LABEL_WIDTH
    for place, column in enumerate(player.columns):
        marks += column_marks(column, left + place * PITCH, 0, marked, design=seat % DESIGNS)
    x = left + (COLUMNS - 1) * PITCH + 1 + INSET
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


def _handover(
    cards: Sequence[Mark], labels: Sequence[Text], arrows: Sequence[Arrow], words: Phrase
) -> Diagram:
    """Three cards in a row with words under them, and arrows in the two gaps."""
    named = (_under(_station(place), 0, label) for place, label in enumerate(labels))
    return Diagram(_station(2) + 1 + INSET, LABELLED_HEIGHT, (*cards, *named, *arrows), words)


def _station(place: int) -> float:
    return INSET + place * 2.6


def _between(source: int, target: int, *, refused: bool = False) -> Arrow:
    edge = 0.65 if target > source else -0.65
    ends = _station(source) + 0.5 + edge, _station(target) + 0.5 - edge
    return Arrow(tuple((x, CARD_HEIGHT / 2) for x in ends), refused)


def race_picture(below: Card, first: Played, loser: int, say: Voice) -> Diagram:
    cards = [
        FaceUp(_station(place), 0, card, Face.BANNER, marked=place == 0)
        for place, card in enumerate((first.card, below, first.card))
    ]
    labels = [
        say("words.stays", who=seat_name(first.seat)),
        say("words.middle"),
        say("words.goes_back", who=seat_name(loser)),
    ]
    words = phrase(
        "figure.race", card=first.card, below=below, winner=seat_name(first.seat), loser=seat_name(loser)
    )
    return _handover(cards, labels, [_between(0, 1), _between(2, 1, refused=True)], words)


def king_picture(pile: Pile, say: Voice) -> Diagram:
    """Turned over, the pile shows the back of its Ace."""
    ace, *_, queen, king = pile
    cards: list[Mark] = [
        FaceUp(_station(0), 0, king.card, Face.BANNER, marked=True),
        FaceUp(_station(1), 0, queen.card, Face.BANNER),
        back(_station(2), 0, ace.seat),
    ]
    labels = [say(seat_name(king.seat)), say("words.middle"), say("words.set_aside")]
    words = phrase("figure.king", who=seat_name(king.seat), king=king.card, queen=queen.card)
    return _handover(cards, labels, [_between(0, 1), _between(1, 2)], words)


def rotation_picture(seat: int, say: Voice) -> Diagram:
    cards = [back(_station(place), 0, seat) for place in range(3)]
    labels = [say("words.gather"), say("words.top_card"), say("words.to_bottom")]
    return _handover(cards, labels, [_between(0, 1), _between(1, 2)], phrase("figure.rotation"))


def middle_picture(tops: Cards) -> Diagram:
    row = CARD_HEIGHT + PITCH - 1
    marks = [
        FaceUp(place % PILES_A_ROW * PITCH, place // PILES_A_ROW * row, card)
        for place, card in enumerate(tops)
    ]
    words = phrase("figure.middle", tops=tops)
    return Diagram(max(mark.x for mark in marks) + 1, marks[-1].y + CARD_HEIGHT, tuple(marks), words)


def sorted_picture(counts: Sequence[int], say: Voice) -> Diagram:
    """The middle, sorted by back. Each heap is named too, because many players repeat the designs."""
    row = LABELLED_HEIGHT + 0.2
    marks: list[Mark] = []
    for seat, count in enumerate(counts):
        x, y = INSET + seat % DECKS_A_ROW * LABEL_WIDTH, seat // DECKS_A_ROW * row
        marks.append(back(x, y, seat) if count else Space(x, y))
        marks.append(_under(x, y, say("words.heap", who=seat_name(seat), count=count)))
    height = (len(counts) - 1) // DECKS_A_ROW * row + LABELLED_HEIGHT
    return Diagram(min(len(counts), DECKS_A_ROW) * LABEL_WIDTH, height, tuple(marks), heap_words(counts))


def heap_words(counts: Iterable[int]) -> Phrase:
    return phrase("figure.heaps", heaps=[(seat_name(seat), count) for seat, count in enumerate(counts)])
