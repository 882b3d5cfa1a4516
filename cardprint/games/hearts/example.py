"""The example round: the play in a table, the cards that teach, and then the scoring."""

from collections.abc import Iterator

from cardprint.core.cards import Card, Suit
from cardprint.core.rules import Line
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.moments import moments
from cardprint.games.hearts.playback import playback
from cardprint.games.hearts.player import cards_to_pass
from cardprint.games.hearts.remarks import Remark, remarks
from cardprint.games.hearts.rules import HeartsRules, Move, Pass, Position, Trick
from cardprint.games.hearts.scoring import ALL_POINTS, QUEEN_OF_SPADES, points
from cardprint.games.hearts.sheets import pass_direction
from cardprint.games.hearts.sight import in_suit
from cardprint.games.hearts.techniques import TECHNIQUES
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import in_hand_order, seat_name
from cardprint.kinds.technique import technique_key
from cardprint.page import document as doc
from cardprint.page.text import Text, phrase, plain
from cardprint.page.voice import Voice, figure

HAND_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
TRICK_COLUMNS = ("trick", "leader", "taker", "points")
CARD_WIDTH = 27


def example_sheet(rules: HeartsRules, line: Line[Position, Move], say: Voice) -> Sheet:
    dealt, finished, taught = line.positions[0], rules.is_over(line.end), remarks(rules, line)
    used = {remark.proposal.technique for remark in taught}
    blocks = [
        *say.blocks("example.opening"),
        _hands(dealt, say),
        *_passes(line, say),
        *(_playback(line, taught, say) if say.on_screen and line.end.played else ()),
        *_play(line, taught, say),
        *_rules_met(line, say),
        *_moments(taught, say),
        *technique_key(filter(used.__contains__, TECHNIQUES), say),
        *(_scoring(rules, line.end, say) if finished else say.blocks("example.unfinished")),
    ]
    return Sheet("example.title", blocks, size=12)


def _hands(position: Position, say: Voice) -> doc.Table:
    header = ((), *(say("example.suit_column", suit=suit) for suit in HAND_SUITS))
    rows = []
    for seat, hand in enumerate(position.hands):
        suits = (in_suit(in_hand_order(hand, aces_high=True), suit) for suit in HAND_SUITS)
        rows.append((say(seat_name(seat)), *(say("example.holding", cards=cards) for cards in suits)))
    return doc.Table((header, *rows), (0.7, 1, 1, 1, 1), header=1, left=len(header))


def _passes(line: Line[Position, Move], say: Voice) -> Iterator[doc.Block]:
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
        made = zip(dealt.hands, line.moves, strict=False)
        explained = all(move == Pass(cards_to_pass(hand)) for hand, move in made)
        yield from say.blocks("example.passing", direction=pass_direction(dealt), explained=explained)
        yield doc.Listing(passes)


def _playback(line: Line[Position, Move], taught: list[Remark], say: Voice) -> Iterator[doc.Block]:
    names = {seat: seat_name(seat) for seat in range(line.end.players)}
    notes = {
        place: [say("screen.remark", who=names[sight.view.seat], technique=technique.title, why=why)]
        for place, sight, (technique, _, why) in taught
    }
    yield doc.Heading(say("screen.player"))
    yield playback(line, names, notes, say)


def _play(line: Line[Position, Move], taught: list[Remark], say: Voice) -> Iterator[doc.Block]:
    """A row for each trick, and a column for each player."""
    players, starred = line.end.players, {remark.proposal.card for remark in taught}
    rows = [
        (plain(number), *_trick_cells(trick, players, starred, say))
        for number, trick in enumerate((*line.end.played, line.end.trick), 1)
        if trick.cards
    ]
    if rows:
        trick, led, won, worth = (say(f"example.{name}_column") for name in TRICK_COLUMNS)
        header = (
            trick,
            led,
            *(say("example.seat_column", seat=seat + 1) for seat in range(players)),
            won,
            worth,
        )
        yield from say.blocks("example.play", starred=bool(starred))
        yield doc.Table((header, *rows), (0.9, 0.8, *(1.1,) * players, 0.85, 1.1), header=1)


def _trick_cells(trick: Trick, players: int, starred: set[Card], say: Voice) -> Iterator[Text]:
    by_seat = {(trick.leader + turn) % players: card for turn, card in enumerate(trick.cards)}
    finished = len(by_seat) == players
    yield plain(trick.leader + 1)
    for card in map(by_seat.get, range(players)):
        yield say("example.played", card=card, starred=card in starred) if card else ()
    yield plain(trick.taker(players) + 1) if finished else ()
    yield plain(points(trick.cards)) if finished else ()


def _rules_met(line: Line[Position, Move], say: Voice) -> Iterator[doc.Block]:
    notes = []
    for moment, place in moments(line).items():
        position = line.positions[place]
        note = phrase(f"lessons.{moment}", who=seat_name(position.to_play), card=line.moves[place])
        notes.append(say("example.rule_met", number=len(position.played) + 1, note=note))
    if notes:
        yield doc.Listing(tuple(notes))


def _moments(taught: list[Remark], say: Voice) -> Iterator[doc.Block]:
    for remark in taught:
        view, (technique, card, why) = remark.sight.view, remark.proposal
        facts = {"number": len(view.played) + 1, "who": seat_name(view.seat), "technique": technique.title}
        words = (doc.Heading(say("example.moment", **facts), level=3), doc.Paragraph(say(why)))
        picture = figure(say, choice_picture(remark.sight, card, say), CARD_WIDTH)
        opening = say.blocks("example.moments") if remark is taught[0] else ()
        yield doc.Panel(
            (*opening, doc.Panel((doc.Columns((words, (picture,)), (4, 3), stacks=True),), doc.Frame.BAR))
        )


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
