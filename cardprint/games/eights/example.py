"""The example round: the hands, every turn, and the scoring."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.eights.diagram import all_cards, held, piles
from cardprint.games.eights.moments import Turn, turns_of
from cardprint.games.eights.player import Reason, in_suit
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position
from cardprint.games.eights.scoring import EIGHT, card_points, hand_points
from cardprint.kinds.hands import seat_name, spread
from cardprint.kinds.sheet import Sheet
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Columns, Either, Frame, Heading, Panel, Paragraph, Spring, Table
from cardprint.page.text import Phrase, Text, phrase, plain
from cardprint.page.voice import Voice, figure

PICTURED_MOMENTS = ("names_suit", "draws_on", "draws_by_choice")
LARGEST_PICTURED_HAND = 10


def example_sheet(rules: EightsRules, line: Line[Position, Move], say: Voice) -> Sheet:
    start, turns = line.positions[0], turns_of(rules, line)
    blocks = [
        *say.blocks("walkthrough.lead", first=seat_name(start.turn), starter=start.top),
        all_cards(start, say),
    ]
    if turns:
        blocks += [Heading(say("walkthrough.turns")), *_story(rules, turns, say)]
    if rules.is_over(line.end):
        blocks.append(_reckoning(rules, line.end, say))
    else:
        blocks += say.blocks("walkthrough.unfinished", seat=seat_name(line.end.turn))
    return Sheet("walkthrough.title", (*blocks, Spring(lined=True)), size=12)


def _story(rules: EightsRules, turns: Sequence[Turn], say: Voice) -> Iterator[Block]:
    """Rows of turns, broken by a picture of each moment. A narrow page only counts the cards left."""
    header = tuple(say(f"walkthrough.{name}_column") for name in ("turn", "match", "play", "left"))
    roomy, narrow = [header], [header[:3]]
    untaught = list(PICTURED_MOMENTS)
    for number, turn in enumerate(turns, 1):
        before, hand = turn.before, turn.after.hands[turn.seat]
        to_match = say(
            "walkthrough.to_match", top=before.top, named=before.top.rank == EIGHT, suit=before.suit
        )
        # Saving an eight is worth a remark once for each player, and not at every turn.
        saved = any(old.seat == turn.seat and "saves_eight" in old.moments for old in turns[: number - 1])
        unsaid = (Reason.FORCED, Reason.SAVE_EIGHT) if saved else (Reason.FORCED,)
        told = _told(rules, turn, unsaid)
        roomy.append((plain(number), to_match, say(told, left=None), _in_hand(hand)))
        narrow.append((plain(number), to_match, say(told, left=len(hand))))
        moment = next((moment for moment in untaught if moment in turn.moments), None)
        if not isinstance(turn.last, Play) or len(hand) >= LARGEST_PICTURED_HAND:
            moment = None
        if moment or number == len(turns):
            yield Either(
                (Table(tuple(roomy), (0.8, 1.7, 8.2, 3.5), header=1, left=3),),
                (Table(tuple(narrow), (1, 2.2, 8), header=1, left=3),),
            )
            del roomy[1:], narrow[1:]
        if moment and isinstance(turn.last, Play):
            untaught.remove(moment)
            yield _closer_look(moment, number, turn, turn.last, say)


def _told(rules: EightsRules, turn: Turn, unsaid: Sequence[Reason]) -> Phrase:
    hand, over = turn.after.hands[turn.seat], rules.is_over(turn.after)
    play = turn.last if isinstance(turn.last, Play) else None
    reasons = [reason for reason in turn.reasons if reason not in unsaid]
    why = []
    if play and hand:
        suit = play.card.suit if play.named is None else play.named
        why = [
            phrase(f"walkthrough.{reason}", suit=suit, more=len(in_suit(hand, suit))) for reason in reasons
        ]
    return phrase(
        "walkthrough.turn",
        seat=seat_name(turn.seat),
        drawn=turn.drawn,
        could_play=turn.could_play,
        card=play.card if play else None,
        named=play.named if play else None,
        by_rank="matches_rank" in turn.moments,
        passes=turn.last is Action.PASS,
        out=not hand,
        over=over,
        why=why,
    )


def _closer_look(moment: str, number: int, turn: Turn, play: Play, say: Voice) -> Block:
    hand = held((*turn.after.hands[turn.seat], play.card))
    facts = {"seat": seat_name(turn.seat), "card": play.card, "named": play.named, "own": play.card.suit}
    words = say.blocks(f"walkthrough.{moment}", number=number, count=len(turn.drawn), **facts)
    picture, pile = spread(hand, (play.card,)), piles(turn.before)
    gap = picture.width + 0.5
    marks = (*picture.marks, *pile.marks_at(gap, picture.height - pile.height))
    seen = phrase("figure.hand_and_piles", hand=picture.words, piles=pile.words)
    scene = Diagram(gap + pile.width, picture.height, marks, seen)
    return Panel((Columns(((figure(say, scene, 44),), words), (scene.width, 6.5)),), Frame.BOX)


def _reckoning(rules: EightsRules, end: Position, say: Voice) -> Block:
    blocked, winners, scores = rules.is_blocked(end), rules.winners(end), rules.scores(end)
    counted = rules.scored or blocked
    points = [hand_points(hand) for hand in end.hands]
    columns = ("seat", "left", *["points"] * counted, "result")
    rows = [tuple(say(f"walkthrough.{name}_column") for name in columns)]
    for seat, hand in enumerate(end.hands):
        sum_ = say("walkthrough.sum", values=[card_points(card) for card in held(hand)], total=points[seat])
        result = say("walkthrough.result", score=scores[seat])
        rows.append((say(seat_name(seat)), _in_hand(hand), *[sum_] * counted, result))
    outcome = say(
        "walkthrough.outcome",
        blocked=blocked,
        winners=[seat_name(seat) for seat in winners],
        own=points[winners[0]],
        others=[left for seat, left in enumerate(points) if seat not in winners],
        sides=sorted(sum(points[seat] for seat in side) for side in rules.sides(end)),
        score=max(scores),
    )
    return Panel(
        (
            *say.blocks("walkthrough.reckoning", blocked=blocked, counted=counted),
            Table(tuple(rows), (2, 4, *[4.5] * counted, 1.6), header=1, left=1),
            Paragraph(outcome),
        )
    )


def _in_hand(hand: Cards) -> Text:
    return tuple(span for card in held(hand) for span in (*plain(" "), *plain(card)))[1:] or plain("–")
