"""The pictures and the worked scores on the Hearts rule sheet and rule card."""

from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.cards import PACK, Cards, Suit, read_card, read_cards
from cardprint.games.hearts.rules import (
    JACK_OF_DIAMONDS,
    LEFT_OUT,
    HeartsRules,
    Pass,
    Position,
    Trick,
    opening_card,
    pack_for,
)
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES
from cardprint.games.hearts.sight import in_suit, rising
from cardprint.kinds.piles import Link, Pile, abreast, grid, lone
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, RuleCard, allowed, judged
from cardprint.kinds.table.pictures import LIFT, fan, in_hand_order, spread
from cardprint.page import document
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Bar, Diagram, FaceDown, Label, Mark
from cardprint.page.document import Block, Heading, Voice
from cardprint.page.text import phrase

PLAYERS = 4
# The cards that may count in each player's tricks, in the worked scores.
TAKEN = tuple(map(read_cards, ("2H 5H 9H KH", "QS 3H JH", "JD", "4H 6H 7H 8H TH QH AH")))
MOON = (*rising(in_suit(PACK, Suit.HEARTS)), QUEEN_OF_SPADES)
OPENING_HAND = "2H 5H 8H JH 3S 6S KS 4D 7D JD KD 9S 2C"
# The pictures of many cards have small ones, with large indices.
SMALL_PITCH, SMALL_HEIGHT, SMALL_LABEL, SMALL_WIDTH = 1.05, 1.25, 0.56, 22


def illustrations(rules: HeartsRules, say: Voice) -> Illustrations:
    examples = (
        _shown(rules, _position("5C 9D QS", "KC"), "QS"),
        _shown(rules, _position("8D 3H QS", "KC"), "QS", "discards"),
        _shown(rules, _position("2H 5H 8H JH 3S 6S KS 4D 7D JD KD 9S AH", "2C"), "AH"),
        _shown(rules, _position("JC 6S 4H"), "4H"),
        _shown(rules, _position("5H KH QS"), "QS", "leads_queen"),
        _shown(rules, _position("3H 9H QH"), "QH", "only_hearts"),
    )
    dealt = in_hand_order(read_cards(OPENING_HAND), aces_high=True)
    return Illustrations(
        fan(dealt, (opening_card(PLAYERS),)),
        _turn(rules, "9D KD 3D", "AS", say),
        examples,
        (Heading(say("rules.aid_title")), _deals(say), *say.blocks("rules.aid")),
        _worked_score(rules, say),
    )


def _position(held: str, played: str = "") -> Position:
    """The next player holds these cards, hearts are unbroken, and the other hands come from the rest."""
    hand, trick = read_cards(held), read_cards(played)
    rest = (card for card in PACK if card not in hand + trick)
    hands = (
        hand if seat == len(trick) else tuple(next(rest) for _ in range(len(hand) - (seat < len(trick))))
        for seat in range(PLAYERS)
    )
    return Position(tuple(hands), Trick(0, trick))


def _shown(rules: HeartsRules, position: Position, notation: str, caption: str = "") -> Illustration:
    """The end of a hand, with an arrow to the card led or a space. With no caption, the move is refused."""
    card, hand = read_card(notation), position.hands[position.to_play]
    led = position.trick.cards[0] if position.trick.cards else None
    held = spread(hand[-3:], (card,))
    words = phrase("figure.play", hand=held.words, card=card, led=led, refused=not caption)
    arrow = Link(not caption, LIFT + CARD_HEIGHT / 2)
    picture = abreast(Pile(held), arrow, Pile(lone(led)), standing=True, words=words)
    return judged(
        rules, position, card, picture, caption, card=card, led=led, legal=rules.legal_moves(position)
    )


def _turn(rules: HeartsRules, played: str, thrown: str, say: Voice) -> Illustration:
    position, last = _position(thrown, played), read_card(thrown)
    trick = rules.apply(position, last).played[-1]
    best = trick.cards[trick.taker(PLAYERS)]
    plays = [
        (card, phrase("rules.in_trick", leads=place == 0, takes=card == best, follows=card.suit == best.suit))
        for place, card in enumerate(trick.cards)
    ]
    piles = (Pile(lone(card, (best,)), say(role)) for card, role in plays)
    picture = abreast(*piles, gap=0.12, size=0.28, words=phrase("figure.roles", plays=plays))
    return judged(rules, position, last, picture, "turn", cards=trick.cards, best=best)


def _deals(say: Voice) -> document.Table:
    head = tuple(say(f"rules.deal_{column}") for column in ("players", "out", "each", "lead"))
    rows = (
        tuple(
            say("rules.cell", items=items)
            for items in ([players], left_out, [len(pack_for(players)) // players], [opening_card(players)])
        )
        for players, left_out in LEFT_OUT.items()
    )
    return document.Table((head, *rows), (1.3, 1.2, 0.9, 0.95), header=1)


def _worked_score(rules: HeartsRules, say: Voice) -> tuple[Block, ...]:
    queens = [QUEEN_OF_SPADES in cards for cards in TAKEN]
    hearts = [len(in_suit(cards, Suit.HEARTS)) for cards in TAKEN]
    scores, moon = rules.scores_for(TAKEN), rules.scores_for((MOON, (), (), ()))
    return say.blocks("rules.worked", hearts=hearts, queens=queens, scores=scores, moon=moon)


def rule_card(rules: HeartsRules, say: Voice) -> RuleCard:
    ranks = rising(in_suit(PACK, Suit.CLUBS))
    front = (
        [
            CardStep("deal", _table(say), weight=2, beside=0.46, card_width=SMALL_WIDTH),
            CardStep("ranks", _small_cards(ranks), weight=1.15, card_width=25),
        ],
        [
            CardStep("lead", _shown(rules, _position(OPENING_HAND), "2C", "opens")),
            CardStep("follow", _shown(rules, _position("6S 4H KC", "2C"), "KC", "follows")),
            CardStep("trick", _turn(rules, "2C KC 9C", "AD", say), weight=1.4),
        ],
    )
    if rules.passing:
        front[0].insert(1, CardStep("passing", _passing(rules, say), card_width=SMALL_WIDTH, weight=1.1))
    # The reader takes the Queen in one deal, and shoots the moon in the next.
    won = [TAKEN[1] + TAKEN[2], TAKEN[0], (), TAKEN[3]]
    deals = rules.scores_for(won), rules.scores_for((MOON, (), (JACK_OF_DIAMONDS,), ()))
    back = (
        [
            CardStep("discard", _shown(rules, _position("8D 3H QS", "KC"), "QS", "discards"), beside=0.54),
            CardStep("unbroken", _shown(rules, _position("JC 6S 4H"), "4H"), beside=0.54),
        ],
        [
            CardStep("count", _counted(rules, won[0], say), beside=0.52, card_width=25),
            CardStep("moon", _small_cards(MOON), beside=0.52, card_width=SMALL_WIDTH),
        ],
        [CardStep("totals", _pad(deals, say), beside=0.47, card_width=SMALL_WIDTH)],
    )
    return front, back


def _table(say: Voice) -> Diagram:
    """Four hands face down, from the reader's own round to the left, with an arrow from each to the next."""
    marks: list[Mark] = []
    for seat, (x, y, label_y) in enumerate(((2, 3.3, 2.6), (0, 1.35, 2.6), (2, 0, 1.25), (4, 1.35, 2.6))):
        marks += (FaceDown(x + 0.1 + place * 0.2, y, SMALL_HEIGHT) for place in range(4))
        marks.append(Label(x, label_y, say("card.seat", seat=seat), 1.8, SMALL_LABEL))
    bends = (
        ((1.85, 4.1), (0.9, 4.1), (0.9, 3.35)),
        ((0.9, 1.2), (0.9, 0.45), (1.9, 0.45)),
        ((3.95, 0.45), (4.9, 0.45), (4.9, 1.25)),
        ((4.9, 3.4), (4.9, 4.1), (3.9, 4.1)),
    )
    return Diagram(5.8, 3.3 + SMALL_HEIGHT, (*marks, *map(Arrow, bends)), phrase("figure.table"))


def _passing(rules: HeartsRules, say: Voice) -> Illustration:
    position = replace(_position(OPENING_HAND), pass_by=rules.pass_by(PLAYERS, 0))
    move = Pass(read_cards("KS JH 8H"))
    cards, middle = _small_cards(move.cards), SMALL_HEIGHT / 2
    to = Label(0, middle - 0.35, say("card.seat", seat=position.pass_by), 1.7, SMALL_LABEL)
    marks = (to, Arrow(((2.7, middle), (1.7, middle))), *cards.marks_at(2.85, 0))
    words = phrase("figure.passing", cards=move.cards)
    return allowed(rules, position, move, Diagram(2.85 + cards.width, cards.height, marks, words))


def _small_cards(cards: Cards) -> Diagram:
    return grid(cards, 7, SMALL_HEIGHT, (SMALL_PITCH - 1, 0.1))


def _counted(rules: HeartsRules, won: Cards, say: Voice) -> Diagram:
    """Cards from a player's tricks, each over its points, and then their sum."""
    worth = [(card, rules.worth((card,))) for card in won]
    words = phrase("figure.counted", worth=worth)
    piles = (Pile(_small_cards((card,)), say("card.points", points=points)) for card, points in worth)
    total = Pile(Diagram(1.15, SMALL_HEIGHT, (), words), say("card.sum", points=rules.worth(won)))
    return abreast(*piles, total, gap=SMALL_PITCH - 1, size=0.48, words=words)


def _pad(deals: Sequence[Sequence[int]], say: Voice) -> Diagram:
    rows = [*deals, [sum(scores) for scores in zip(*deals, strict=True)]]
    cells = [[(), *(say("card.seat", seat=seat) for seat in range(PLAYERS))]]
    for row, scores in enumerate(rows):
        cells.append(
            [say("card.row", row=row), *(say("card.score", score=score, row=row) for score in scores)]
        )
    width, height = 2.3, 0.72
    marks: list[Mark] = []
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            marks.append(Bar(column * width, row * height, width, height, 0))
            marks.append(Label(column * width, row * height + 0.03, text, width, SMALL_LABEL))
    words = phrase("figure.pad", rows=rows)
    return Diagram((PLAYERS + 1) * width, len(cells) * height, tuple(marks), words)
