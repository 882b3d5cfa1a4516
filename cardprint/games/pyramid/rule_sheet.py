"""The pictures on 13 Pyramid's rule sheet and rule card, each drawn from a whole position."""

from dataclasses import replace
from functools import partial, reduce

from cardprint.core.cards import PACK, Cards, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.games.pyramid.diagram import CLOSE_DROP, PITCH, SMALL_HEIGHT, card_marks, layout, row_words
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take, places_in
from cardprint.games.pyramid.sight import opened
from cardprint.kinds.piles import Link, Pile, abreast, backs, lone, valued
from cardprint.kinds.rule_sheet import (
    CardStep,
    Illustration,
    Illustrations,
    Practice,
    RuleCard,
    allowed,
    judged,
)
from cardprint.page import document
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, Label, listed
from cardprint.page.document import Block, Heading, Paragraph, Voice, figure
from cardprint.page.text import Align, Phrase, phrase

DROP = 0.62
LABEL_SIZE = 0.27
# The least size of a label among cards with banner faces.
NAME_SIZE = 0.46
VALUES = valued(read_cards("AS JH QC KD"), lambda card: card.rank)
# Three rows, plain pairs and forced draws: the same ten moves win under every house rule.
PRACTICE, PRACTICE_DECK = "KD JS 6H 9C 4H 9D", "2D KH 4S 8C 7S"
PRACTICE_WIN = "9C+4H draw JS+2D draw draw 9D+4S draw draw 7S+6H KD"


def illustrations(rules: PyramidRules, say: Voice) -> Illustrations:
    start = late_position(rules, PRACTICE, PRACTICE_DECK)
    question = phrase("rules.practice", deck=start.deck)
    shown = partial(_shown, rules, say)
    # Only a free draw can leave a King uncovered beside a drawn card.
    drawn = ("2S KC TD", "draw KC", "") if rules.free_draw else ("2S 7C TD", "draw TD+3S", "drawn")
    examples = (
        shown("2S 9H 6D 8C 4H AS", "8C+4H+AS", "" if rules.pairs_only else "several", first_row=2),
        shown("2S 5H 8D", "draw", "free_draw" if rules.free_draw else "", first_row=1),
        shown(*drawn, first_row=1),
        shown("3C KH 9S", "KH", "king"),
        shown("9D -- 4S", "9D+4S", "covered_pair" if rules.covered_pair else ""),
        shown("6H 7S JD", "7S+6H", ""),
    )
    aid = figure(say, VALUES, 42), _partners(say), Paragraph(say("rules.aid"))
    return Illustrations(
        setup=layout(_dealt(rules), say).with_face(Face.FULL),
        turn=shown("5D 9S 3H QH AC 7S", "QH+AC", "turn"),
        examples=examples,
        aid=(Heading(say("rules.aid_title")), *aid),
        practice=Practice(start, PRACTICE_WIN.split(), _cards(start), question, step_words),
    )


def _dealt(rules: PyramidRules) -> Position:
    size, cards = places_in(rules.rows), Stream("pyramid/lesson").shuffled(PACK)
    return Position(cards[:size], cards[size:])


def step_words(position: Position, move: Move) -> Phrase:
    if isinstance(move, Take):
        return phrase("rules.step_take", cards=move.highest_first)
    card = position.deck[0]
    usable = any(card.rank + other.rank == TARGET for other in position.uncovered)
    return phrase("rules.step_draw", card=card, usable=usable)


def late_position(rules: PyramidRules, pyramid: str, deck: str = "3S") -> Position:
    """Late in a game: the top places as written, and only these cards left in the deck."""
    places = [None if word == "--" else read_card(word) for word in pyramid.split()]
    places += [None] * (places_in(rules.rows) - len(places))
    left = read_cards(deck)
    return Position(tuple(places), left, gone=frozenset(PACK).difference(places, left))


def _shown(
    rules: PyramidRules, say: Voice, cards: str, notation: str, caption: str, first_row: int = 0
) -> Illustration:
    """The last of these moves, whose cards have heavy borders. With no caption, it is refused."""
    *earlier, move = map(rules.read_move, notation.split())
    position = reduce(rules.apply, earlier, late_position(rules, cards))
    taken = move.highest_first
    values, drawn = [card.rank for card in taken], position.drawn
    picture = _cards(position, taken, first_row)
    if drawn or not taken:
        deck = Pile(backs(), say("rules.deck_label"))
        beside = Pile(lone(drawn, taken), say("rules.drawn_label")) if drawn else deck
        words = phrase("figure.beside", rows=picture.words, drawn=listed([drawn], taken) if drawn else None)
        picture = abreast(Pile(picture), beside, gap=0.3, words=words)
    elif picture.height == CARD_HEIGHT:
        picture = abreast(Pile(picture, say("card.sum", values=values)))
    facts = {"cards": taken, "values": values, "uncovered": position.uncovered, "drawn": drawn}
    if caption:
        facts["freed"] = opened(position, rules.apply(position, move))
    return judged(rules, position, move, picture, caption, **facts)


def _cards(position: Position, marked: Cards = (), first_row: int = 0) -> Diagram:
    """The pyramid with full faces, from this row down."""
    marks = card_marks(position, marked, (0, 0), DROP, CARD_HEIGHT, first_row)
    left, right = min(mark.x for mark in marks), max(mark.x for mark in marks)
    words = row_words(position, marked, first_row)
    unplaced = Diagram(right - left + 1, marks[-1].y + CARD_HEIGHT, tuple(marks), words)
    return replace(unplaced, marks=unplaced.marks_at(-left, 0)).with_face(Face.FULL)


def _partners(say: Voice) -> Block:
    sums = [
        say("rules.sum", high=phrase("words.rank", rank=TARGET - low), low=phrase("words.rank", rank=low))
        for low in range(1, TARGET // 2 + 1)
    ]
    return document.Table((tuple(sums[:3]), tuple(sums[3:])), (1, 1, 1))


def rule_card(rules: PyramidRules, say: Voice) -> RuleCard:
    shown = partial(_shown, rules, say)
    takes = [
        CardStep("king", shown("KH", "KH", "king"), weight=0.49),
        CardStep("pair", shown("2S 8D 5S", "8D+5S", "turn", 1), weight=0.68),
    ]
    if not rules.pairs_only:
        takes.append(CardStep("several", shown("2S 9H 6D 8C 4H AS", "8C+4H+AS", "several", 2), weight=0.87))
    front = (
        [
            CardStep("setup", _table(_dealt(rules), say), weight=2.3, beside=0.5, card_width=26),
            CardStep("covered", _covered(late_position(rules, "6H 9S JD"), say)),
        ],
        [CardStep("values", VALUES, weight=1.09), *takes],
    )
    drawing, ending = _back(rules, say)
    if rules.covered_pair:
        pair = shown("9D -- 4S", "9D+4S", "covered_pair")
        drawing.insert(0, CardStep("covered_pair", pair, weight=0.84, beside=0.43))
    return front, (drawing, ending)


def _table(position: Position, say: Voice) -> Diagram:
    """The names stand in the corners beside the top of the pyramid."""
    middle = 3 * PITCH
    cards, side = card_marks(position, (), (middle, 0), CLOSE_DROP, SMALL_HEIGHT), middle - PITCH
    marks = (
        FaceDown(0.2, 0, SMALL_HEIGHT),
        Label(0, SMALL_HEIGHT, say("rules.deck_label"), 1.4, NAME_SIZE),
        Label(middle + 1.3, -0.05, say("card.pyramid_label"), side - 0.2, NAME_SIZE, Align.LEFT),
    )
    words = phrase("figure.beside", rows=row_words(position, ()), drawn=None)
    return Diagram(2 * middle + 1, cards[-1].y + SMALL_HEIGHT, (*marks, *cards), words)


def _covered(position: Position, say: Voice) -> Diagram:
    cards, room = _cards(position), 1.45
    names = (
        Label(cards.width - 0.44, 0.1, say("card.covered_label"), room, LABEL_SIZE, Align.LEFT),
        Label(cards.width + 0.1, 1.15, say("card.uncovered_label"), room, LABEL_SIZE, Align.LEFT),
    )
    return replace(cards, width=cards.width + 0.1 + room, marks=(*cards.marks, *names))


def _back(rules: PyramidRules, say: Voice) -> tuple[list[CardStep], list[CardStep]]:
    """A card meets a drawn card that it can use, and one that it can't. Then come both endings."""
    start, last = late_position(rules, "TD", "3S 9C"), late_position(rules, "KD")
    (card,), (lucky, unlucky), (king,) = start.standing, start.deck, last.standing
    deck, drawn, left = say("rules.deck_label"), say("rules.drawn_label"), say("card.pyramid_label")
    pair = lucky, card
    used = abreast(Pile(backs(), deck), Link(), Pile(lone(lucky, pair), drawn), Pile(lone(card, pair), left))
    gone = abreast(
        Pile(lone(card), left), Pile(lone(unlucky), drawn), Link(), Pile(backs(), say("card.gone_label"))
    )
    won = abreast(Pile(lone(king, (king,)), say("card.last_label")), Link(), Pile(lone(None), left))
    stuck = late_position(rules, "6H", "")
    lost = abreast(Pile(lone(None), deck), Pile(_cards(stuck), left))
    return [
        CardStep("draw", allowed(rules, rules.apply(start, Draw()), Take(frozenset(pair)), used)),
        CardStep("gone", allowed(rules, replace(start, deck=(unlucky,)), Draw(), gone), weight=0.9),
    ], [
        CardStep("win", allowed(rules, last, Take(frozenset((king,))), won), beside=0.48),
        CardStep("lose", judged(rules, stuck, Draw(), lost, ""), beside=0.42),
    ]
