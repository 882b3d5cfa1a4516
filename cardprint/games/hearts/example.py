"""The example round: trick by trick, and then the scoring."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import Card, Suit
from cardprint.core.rules import Line
from cardprint.games.hearts.diagram import trick_picture
from cardprint.games.hearts.moments import moments
from cardprint.games.hearts.player import Reason, choose, in_suit
from cardprint.games.hearts.rules import HeartsRules, Move, Pass, Position, Trick, strength
from cardprint.games.hearts.scoring import ALL_POINTS, QUEEN_OF_SPADES, points
from cardprint.games.hearts.sheets import pass_direction
from cardprint.kinds.hands import in_hand_order, seat_name
from cardprint.kinds.sheet import Sheet
from cardprint.page import document as doc
from cardprint.page.text import Phrase, phrase, plain
from cardprint.page.voice import Voice, figure

HAND_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def example_sheet(rules: HeartsRules, line: Line[Position, Move], say: Voice) -> Sheet:
    reasons = model_reasons(rules, line)
    dealt, finished = line.positions[0], rules.is_over(line.end)
    blocks = [
        *say.blocks("example.lead", explained=reasons is not None),
        _hands(dealt, say),
        *_passes(line, say, explained=reasons is not None),
        *_tricks(rules, line, reasons, say),
        *(_scoring(rules, line.end, say) if finished else say.blocks("example.unfinished")),
    ]
    return Sheet("example.title", blocks, size=12)


def model_reasons(rules: HeartsRules, line: Line[Position, Move]) -> list[Reason] | None:
    """The reason for each move, unless any move shows that someone other than the model was playing."""
    choices = [choose(rules.view(position, position.to_play)) for position in line.positions[:-1]]
    if tuple(choice.move for choice in choices) != line.moves:
        return None
    return [choice.reason for choice in choices]


def _hands(position: Position, say: Voice) -> doc.Table:
    header = ((), *(say("example.suit_column", suit=suit) for suit in HAND_SUITS))
    rows = []
    for seat, hand in enumerate(position.hands):
        suits = (in_suit(in_hand_order(hand, aces_high=True), suit) for suit in HAND_SUITS)
        rows.append((say(seat_name(seat)), *(say("example.holding", cards=cards) for cards in suits)))
    return doc.Table((header, *rows), (0.7, 1, 1, 1, 1), header=1, left=len(header))


def _passes(line: Line[Position, Move], say: Voice, *, explained: bool) -> Iterator[doc.Block]:
    dealt = line.positions[0]
    passes = tuple(
        say(
            "example.passes",
            who=seat_name(seat),
            to=seat_name((seat + dealt.pass_by) % dealt.players),
            cards=in_hand_order(move.cards, aces_high=True),
        )
        for seat, move in enumerate(line.moves)
        if isinstance(move, Pass)
    )
    if passes:
        yield from say.blocks("example.passing", direction=pass_direction(dealt), explained=explained)
        yield doc.Listing(passes)


def _tricks(
    rules: HeartsRules, line: Line[Position, Move], reasons: Sequence[Reason] | None, say: Voice
) -> Iterator[doc.Block]:
    players, taught = line.end.players, moments(line)
    plays = [(place, move) for place, move in enumerate(line.moves) if isinstance(move, Card)]
    for number, first in enumerate(range(0, len(plays), players), 1):
        cards = dict(plays[first : first + players])
        trick = Trick(line.positions[min(cards)].to_play, tuple(cards.values()))
        remarks = (
            _remark(rules, line.positions[place], card, reasons[place] if reasons else None)
            for place, card in cards.items()
        )
        rules_met = [
            say(f"lessons.{moment}", who=seat_name(line.positions[place].to_play), card=cards[place])
            for moment, place in taught.items()
            if place in cards
        ]
        picture = figure(say, trick_picture(trick, players, say), 44)
        story = doc.Columns(((picture,), (doc.Listing(tuple(map(say, remarks))),)), (players, 10.4 - players))
        notes = [doc.Panel(tuple(map(doc.Paragraph, rules_met)), doc.Frame.BAR)] if rules_met else []
        title = doc.Heading(say(_title(number, trick, line.positions[max(cards) + 1])), level=3)
        yield doc.Panel((title, story, *notes))


def _title(number: int, trick: Trick, after: Position) -> Phrase:
    if len(trick.cards) < after.players:
        return phrase("example.open_trick", number=number)
    taker = trick.taker(after.players)
    facts = {"who": seat_name(taker), "points": points(trick.cards), "total": after.taken[taker]}
    return phrase("example.trick", number=number, **facts)


def _remark(rules: HeartsRules, position: Position, card: Card, reason: Reason | None) -> Phrase:
    """Why the card was played: the rule that forced it, or the model's reason, or else only what happened."""
    played = position.trick.cards
    suit = (played or (card,))[0].suit
    if len(rules.legal_moves(position)) == 1:
        block = _compulsion(position, card)
    else:
        block = reason or ("leads" if not played else "follows" if card.suit == suit else "discards")
    return phrase(
        f"reasons.{block}",
        who=seat_name(position.to_play),
        card=card,
        suit=suit,
        best=max(in_suit(played, suit), key=strength, default=None),
        first_trick=position.is_first_trick,
    )


def _compulsion(position: Position, card: Card) -> str:
    played = position.trick.cards
    if len(position.hands[position.to_play]) == 1:
        return "last_card"
    if not played:
        return "opening" if position.is_first_trick else "only_lead"
    return "only_follower" if card.suit == played[0].suit else "only_discard"


def _scoring(rules: HeartsRules, end: Position, say: Voice) -> Iterator[doc.Block]:
    columns = ("hearts", "queen", "taken", "score")
    rows = [((), *(say(f"example.{column}_column") for column in columns))]
    for seat, score in enumerate(rules.scores(end)):
        won = tuple(card for trick in end.played if trick.taker(end.players) == seat for card in trick.cards)
        hearts, queen = len(in_suit(won, Suit.HEARTS)), points(set(won) & {QUEEN_OF_SPADES})
        figures = map(plain, (hearts, queen, end.taken[seat]))
        rows.append((say(seat_name(seat)), *figures, say("example.score", score=score)))
    shooter = seat_name(end.taken.index(ALL_POINTS)) if ALL_POINTS in end.taken else None
    yield doc.Panel((*say.blocks("example.scoring"), doc.Table(tuple(rows), (1,) * 5, header=1, left=1)))
    yield from say.blocks("example.outcome", shooter=shooter, taken=end.taken)
