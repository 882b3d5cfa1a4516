"""The example round: the few cards that teach, the rules that come into play, and the sheet that tells it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardprint.core.cards import Card, Cards, Suit
from cardprint.core.rules import Line
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.player import Foresight
from cardprint.games.hearts.rules import HeartsRules, Move, Pass, Position, Trick
from cardprint.games.hearts.scorecard import ALL_POINTS, QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import Sight, in_suit
from cardprint.games.hearts.techniques import TECHNIQUES, Proposal, cards_to_pass, proposals
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import Row, in_hand_order, open_playback, seat_name, signed
from cardprint.kinds.technique import technique_key
from cardprint.page import document as doc
from cardprint.page.document import Voice, figure
from cardprint.page.text import Phrase, Text, phrase, plain

Round = Line[Position, Move]

ENOUGH_MOMENTS, MOST_MOMENTS, MOST_OF_A_TECHNIQUE = 5, 6, 2
GLANCE, BATCHES, DEALS = 6, 5, 24
# In points. A card is recommended only if no other can save this much, with two standard errors to spare.
MISTAKE = 1.0
HAND_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
TRICK_COLUMNS = ("trick", "leader", "taker", "points")
CARD_WIDTH = 27


class Moment(NamedTuple):
    place: int  # among the moves
    sight: Sight
    proposal: Proposal


def recognised(rules: HeartsRules, line: Round) -> Iterator[Moment]:
    """The moves that are a technique's own card."""
    for place, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        if isinstance(move, Card):
            sight = Sight(rules.view(position, position.to_play))
            if proposal := next((each for each in proposals(sight) if each.card == move), None):
                yield Moment(place, sight, proposal)


def moments_of(rules: HeartsRules, line: Round) -> list[Moment]:
    """Sound moves with the most at stake. Each technique gets a turn before any gets a second."""
    stakes = [(each, _at_stake(each)) for each in recognised(rules, line) if _has_variety(each.sight)]
    waiting = [moment for moment, stake in sorted(stakes, key=lambda pair: -pair[1]) if stake > 0]
    chosen: list[Moment] = []
    while waiting and len(chosen) < MOST_MOMENTS:
        used = Counter(moment.proposal.technique for moment in chosen)
        said = {moment.proposal.why.name for moment in chosen}
        moment = min(waiting, key=lambda one: (used[one.proposal.technique], one.proposal.why.name in said))
        waiting.remove(moment)
        wanted = used[moment.proposal.technique] < MOST_OF_A_TECHNIQUE or len(chosen) < ENOUGH_MOMENTS
        if wanted and _is_sound(moment):
            chosen.append(moment)
    return sorted(chosen, key=lambda moment: moment.place)


def _has_variety(sight: Sight) -> bool:
    """Nobody needs telling to throw the highest card of their only suit."""
    suits = {card.suit for card in sight.hand}
    return len(suits) > 1 or not sight.best or sight.best.suit in suits


def _at_stake(moment: Moment) -> float:
    """Roughly what the worst other card would cost."""
    foresight = Foresight(moment.sight, moment.proposal.card)
    foresight.weigh(GLANCE)
    return -min(foresight.rivals().values(), default=0)


def _is_sound(moment: Moment) -> bool:
    foresight = Foresight(moment.sight, moment.proposal.card)
    for _ in range(BATCHES):
        foresight.weigh(DEALS)
        foresight.dismiss(MISTAKE, doubt=2)
        if max(foresight.rivals().values(), default=0) > MISTAKE / 2:
            return False
    return not foresight.rivals()


def rule_notes(line: Round) -> list[Phrase]:
    """A note on the first card to show each of the rules that beginners miss."""
    notes: dict[str, Phrase] = {}
    for position, card, after in zip(line.positions, line.moves, line.positions[1:], strict=False):
        for rule in _rules_shown(position, card, after) if isinstance(card, Card) else ():
            note = phrase(f"lessons.{rule}", who=seat_name(position.to_play), card=card)
            notes.setdefault(rule, phrase("example.rule_met", number=len(position.played) + 1, note=note))
    return list(notes.values())


def _rules_shown(position: Position, card: Card, after: Position) -> list[str]:
    hand, on_table = position.hands[position.to_play], position.trick.cards
    is_heart, unbroken = card.suit is Suit.HEARTS, not position.hearts_broken
    discards, leads_unbroken = on_table and card.suit != on_table[0].suit, unbroken and not on_table
    keeps_hearts = in_suit(hand, Suit.HEARTS) and not is_heart
    shown = {
        "first_trick": position.is_first_trick and discards and points(hand) and not points([card]),
        "hearts_barred": leads_unbroken and keeps_hearts and not position.is_first_trick,
        "only_hearts": leads_unbroken and is_heart,
        "heart_breaks": discards and unbroken and is_heart,
        "queen_breaks": card == QUEEN_OF_SPADES and unbroken and after.hearts_broken,
        "queen_does_not_break": card == QUEEN_OF_SPADES and not after.hearts_broken,
    }
    return [rule for rule, applies in shown.items() if applies]


def example_sheet(rules: HeartsRules, line: Round, taught: Sequence[Moment], say: Voice) -> Sheet:
    dealt, finished = line.positions[0], rules.is_over(line.end)
    used = {moment.proposal.technique for moment in taught}
    blocks = [
        *say.blocks("example.opening"),
        _hands(dealt, say),
        *_passes(rules, line, say),
        *(_playback(rules, line, taught, say) if say.on_screen and line.end.played else ()),
        *_play(rules, line, taught, say),
        *([doc.Listing(notes)] if (notes := tuple(map(say, rule_notes(line)))) else ()),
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


def pass_direction(position: Position) -> Phrase | None:
    left, right = position.pass_by == 1, position.pass_by == position.players - 1
    return phrase("words.direction", left=left, right=right) if position.pass_by else None


def _passes(rules: HeartsRules, line: Round, say: Voice) -> Iterator[doc.Block]:
    dealt, told, explained = line.positions[0], [], True
    for seat, move in enumerate(line.moves):
        if isinstance(move, Pass):
            to = seat_name((seat + dealt.pass_by) % dealt.players)
            cards = in_hand_order(move.cards, aces_high=True)
            told.append(say("example.passes", who=seat_name(seat), to=to, cards=cards))
            explained &= move.cards == cards_to_pass(dealt.hands[seat], jack_counts=rules.jack_counts)
    if told:
        yield from say.blocks("example.passing", direction=pass_direction(dealt), explained=explained)
        yield doc.Listing(tuple(told))


def _playback(rules: HeartsRules, line: Round, taught: Sequence[Moment], say: Voice) -> Iterator[doc.Block]:
    names = {seat: seat_name(seat) for seat in range(line.end.players)}
    notes = {
        place: [say("screen.remark", who=names[sight.view.seat], technique=technique.title, why=why)]
        for place, sight, (technique, _, why) in taught
    }
    yield doc.Heading(say("screen.player"))
    yield playback(line, names, notes, say, rules.worth)


def _play(rules: HeartsRules, line: Round, taught: Sequence[Moment], say: Voice) -> Iterator[doc.Block]:
    """A row for each trick, and a column for each player."""
    players, starred = line.end.players, {moment.proposal.card for moment in taught}
    rows = []
    for number, each in enumerate((each for each in (*line.end.played, line.end.trick) if each.cards), 1):
        by_seat = {(each.leader + turn) % players: card for turn, card in enumerate(each.cards)}
        cards = map(by_seat.get, range(players))
        cells = (say("example.played", card=card, starred=card in starred) if card else () for card in cards)
        result = (plain(each.taker(players) + 1), plain(signed(rules.worth(each.cards))))
        ending = result if len(by_seat) == players else ((), ())
        rows.append((plain(number), plain(each.leader + 1), *cells, *ending))
    if rows:
        trick, led, won, worth = (say(f"example.{name}_column") for name in TRICK_COLUMNS)
        seats = (say("example.seat_column", seat=seat + 1) for seat in range(players))
        header = (trick, led, *seats, won, worth)
        yield from say.blocks("example.play", starred=bool(starred))
        yield doc.Table((header, *rows), (0.9, 0.8, *(1.1,) * players, 0.85, 1.1), header=1)


def _moments(taught: Sequence[Moment], say: Voice) -> Iterator[doc.Block]:
    for moment in taught:
        view, (technique, card, why) = moment.sight.view, moment.proposal
        facts = {"number": len(view.played) + 1, "who": seat_name(view.seat), "technique": technique.title}
        words = (doc.Heading(say("example.moment", **facts), level=3), doc.Paragraph(say(why)))
        picture = figure(say, choice_picture(moment.sight, card, say), CARD_WIDTH)
        opening = say.blocks("example.moments") if moment is taught[0] else ()
        framed = doc.Panel((doc.Columns((words, (picture,)), (4, 3), stacks=True),), doc.Frame.BAR)
        yield doc.Panel((*opening, framed))


def _scoring(rules: HeartsRules, end: Position, say: Voice) -> Iterator[doc.Block]:
    columns = ("hearts", "queen", "taken", *["jack"] * rules.jack_counts, "score")
    rows = [((), *(say(f"example.{column}_column") for column in columns))]
    for seat, (won, score) in enumerate(zip(end.won, rules.scores(end), strict=True)):
        hearts, queen = len(in_suit(won, Suit.HEARTS)), points(set(won) & {QUEEN_OF_SPADES})
        figures = map(plain, (hearts, queen, points(won), *[signed(rules.bonus(won))] * rules.jack_counts))
        rows.append((say(seat_name(seat)), *figures, say("example.score", score=score)))
    shooter = seat_name(end.taken.index(ALL_POINTS)) if ALL_POINTS in end.taken else None
    table = doc.Table(tuple(rows), (1,) * len(rows[0]), header=1, left=1)
    yield doc.Panel((*say.blocks("example.scoring"), table))
    facts = {"shooter": shooter, "taken": end.taken, "takes_off": rules.moon_subtracts}
    yield from say.blocks("example.outcome", **facts)


def playback(
    line: Round,
    names: Mapping[int, Phrase],
    notes: Mapping[int, Sequence[Text]],
    say: Voice,
    worth: Callable[[Cards], int] = points,
) -> doc.Playback:
    """A card at a time. `names` has the seats in the order to show, and `notes` go by the moves played."""
    first = sum(not isinstance(move, Card) for move in line.moves)
    positions, cards = line.positions[first:], [move for move in line.moves if isinstance(move, Card)]
    done = []
    for card, before, after in zip(cards, positions, positions[1:], strict=False):
        trick, is_over = _on_the_table(after), not after.trick.cards
        facts = {"who": names[before.to_play], "card": card, "leads": not before.trick.cards}
        taker = names[trick.taker(after.players)] if is_over else None
        done.append(say("screen.played", taker=taker, points=worth(trick.cards), **facts))
    by_card = {place - first: said for place, said in notes.items()}
    return open_playback([_rows(position, names, worth) for position in positions], done, by_card, say)


def _on_the_table(position: Position) -> Trick:
    """A finished trick lies there until the next lead."""
    return position.played[-1] if position.played and not position.trick.cards else position.trick


def _rows(position: Position, names: Mapping[int, Phrase], worth: Callable[[Cards], int]) -> list[Row]:
    trick = _on_the_table(position)
    is_over = len(trick.cards) == position.players
    label = phrase("screen.trick", number=len(position.played) + (not is_over), leader=names[trick.leader])
    rows = [Row(label, trick.cards, waiting=not is_over)]
    for seat, name in names.items():
        hand = in_hand_order(position.hands[seat], aces_high=True)
        rows.append(Row(phrase("screen.hand", who=name, points=worth(position.won[seat])), hand))
    return rows
