"""The example round: the hands, every turn, the moments that teach, and the scoring."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.eights.diagram import all_cards, choice_picture, held
from cardprint.games.eights.moments import Turn, first_examples, moments_of, turns_of
from cardprint.games.eights.playback import playback
from cardprint.games.eights.player import Lesson
from cardprint.games.eights.rules import Action, EightsRules, Move, Position
from cardprint.games.eights.scoring import EIGHT, card_points, hand_points
from cardprint.games.eights.techniques import techniques_for
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import technique_key
from cardprint.page.document import (
    Block,
    Checklist,
    Columns,
    Frame,
    Heading,
    Panel,
    Paragraph,
    Step,
    StepGroup,
    Table,
)
from cardprint.page.text import Phrase, Text, phrase, plain
from cardprint.page.voice import Voice, figure

STEP_EMS = 17
CARD_WIDTH = 40


def example_sheet(rules: EightsRules, line: Line[Position, Move], say: Voice) -> Sheet:
    start, turns = line.positions[0], turns_of(rules, line)
    blocks = [
        *say.blocks("walkthrough.lead", first=seat_name(start.turn), starter=start.top),
        all_cards(start, say),
        *technique_key(techniques_for(rules), say),
    ]
    if turns:
        story = [_playback(rules, turns, say)] if say.on_screen else _story(rules, turns, say)
        blocks += [Heading(say("walkthrough.turns")), *story]
    if rules.is_over(line.end):
        blocks.append(_reckoning(rules, line.end, say))
    else:
        blocks += say.blocks("walkthrough.unfinished", seat=seat_name(line.end.turn))
    return Sheet("walkthrough.title", blocks, size=12)


def _story(rules: EightsRules, turns: Sequence[Turn], say: Voice) -> Iterator[Block]:
    """Stages of short steps. Between them are the moments, each kept on one page with its own step."""
    moments, firsts = moments_of(turns), first_examples(turns)
    steps: list[Step] = []
    mentions: list[Block] = []
    for turn in turns:
        lesson = moments.get(turn.number)
        step = Step(turn.number, say(_step(rules, turn)), noted=lesson is not None)
        mention = say.blocks(_mention(firsts[turn.number], turn)) if turn.number in firsts else ()
        if not lesson:
            steps.append(step)
            mentions += mention
        if steps and (lesson or turn is turns[-1]):
            yield _in_columns(steps)
            yield from mentions
            steps, mentions = [], []
        if lesson:
            yield Panel((_moment(turn, step, lesson, say), *mention), Frame.BOX)


def _playback(rules: EightsRules, turns: Sequence[Turn], say: Voice) -> Block:
    notes = defaultdict(list)
    for number, lesson in moments_of(turns).items():
        notes[number].append(say("walkthrough.lesson", technique=lesson.title, remark=lesson.remark))
    for number, rule in first_examples(turns).items():
        notes[number].append(say(_mention(rule, turns[number - 1])))
    return playback(turns, [say(_step(rules, turn)) for turn in turns], notes, say)


def _in_columns(steps: Sequence[Step]) -> Checklist:
    half = (len(steps) + 1) // 2
    groups = (StepGroup((), tuple(part)) for part in (steps[:half], steps[half:]) if part)
    return Checklist(tuple(groups), STEP_EMS)


def _step(rules: EightsRules, turn: Turn) -> Phrase:
    return phrase(
        "walkthrough.turn_step",
        seat=seat_name(turn.seat),
        drawn=turn.drawn,
        could_play=turn.could_play,
        card=turn.play.card if turn.play else None,
        named=turn.play.named if turn.play else None,
        passes=turn.last is Action.PASS,
        left=len(turn.after.hands[turn.seat]),
        over=rules.is_over(turn.after),
    )


def _mention(rule: str, turn: Turn) -> Phrase:
    assert turn.play
    card, named = turn.play.card, turn.play.named
    facts = {"card": card, "named": named, "own": card.suit, "count": len(turn.drawn)}
    return phrase(f"walkthrough.{rule}", number=turn.number, seat=seat_name(turn.seat), **facts)


def _moment(turn: Turn, step: Step, lesson: Lesson, say: Voice) -> Block:
    why = say("walkthrough.lesson", technique=lesson.title, remark=lesson.remark)
    words = (Checklist((StepGroup((), (step,)),), STEP_EMS), Paragraph(why))
    picture = choice_picture(turn.choosing, lesson.play.card)
    named = say("walkthrough.suit_named", suit=turn.before.suit) if turn.before.top.rank == EIGHT else ()
    sides = ((figure(say, picture, CARD_WIDTH, named),), words)
    return Columns(sides, (picture.width, 12.5 - picture.width), stacks=True)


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
