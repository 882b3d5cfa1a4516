"""An example round from one seat, in pictures, and then its scoring."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cardprint.core.cards import KING
from cardprint.core.options import HouseRules
from cardprint.games.peanuts import diagram
from cardprint.games.peanuts.hints import tips
from cardprint.games.peanuts.moments import Round, Story, story
from cardprint.games.peanuts.moves import Act
from cardprint.games.peanuts.plays import Step
from cardprint.games.peanuts.position import Position
from cardprint.games.peanuts.rules import PeanutsRules, owners
from cardprint.games.peanuts.scoring import contenders, penalty, round_score
from cardprint.games.peanuts.techniques import TECHNIQUES, Advice
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import technique_key
from cardprint.page import document
from cardprint.page.document import Block, Checklist, Columns, Either, Frame, Panel, StepGroup
from cardprint.page.text import Phrase, Text, phrase
from cardprint.page.voice import Voice, figure

SCENE_CARD, HEAP_CARD = 30, 32  # in points
STEP_EMS = 17
SCORE_COLUMNS = ("player", "left", "penalty", "middle", "score")


class Scene(NamedTuple):
    """A picture with the `steps` that it marks, and the moves `after` it, from those to the next picture."""

    position: Position
    words: Phrase
    steps: Sequence[Step] = ()
    after: Sequence[Phrase] = ()


def example_sheet(line: Round, rules: HouseRules, say: Voice) -> Sheet:
    if not line.moves:
        return Sheet("walkthrough.title", say.blocks("story.unplayed"))
    told = story(line)
    seat = told.seat
    blocks = [*say.blocks("story.lead", who=seat_name(seat)), *technique_key(TECHNIQUES, say)]
    if say.on_screen:
        blocks += (
            document.Playback(tuple(_beats(line, told, say))),
            document.Heading(say("screen.pictures")),
        )
    numbers = count(1)
    for position, words, steps, after in scenes(line, told):
        picture = diagram.table_picture(position.players[seat], seat, position.middle, say, steps)
        remark, shown = say.blocks(words), figure(say, picture, SCENE_CARD)
        moves = tuple(document.Step(next(numbers), say(move)) for move in after)
        listed = (Checklist((StepGroup((), moves),), STEP_EMS),) if moves else ()
        beside = Panel((Columns(((*remark, *listed), (shown,)), (1, 1.15)),), Frame.BAR)
        blocks.append(Either((beside,), (Panel((*remark, shown, *listed)),)))
    if line.end.over:
        blocks += _scoring(line.end, rules, say)
    return Sheet("walkthrough.title", blocks)


def scenes(line: Round, told: Story) -> Iterator[Scene]:
    stops = [*(moment.at[0] for moment in told.moments), len(line.moves)]

    def between(first: int, stop: int) -> list[Phrase]:
        return [_step(line, at) for at in told.told if first <= at < stop]

    start, opening = line.positions[0], told.opening
    # With no opening to remark on, there may still be something to watch for.
    advice = opening.advice if opening else tips(PeanutsRules().view(start, told.seat))[0]
    remark = advice.words if opening or not advice.steps else None
    words = phrase("story.start", technique=advice.technique.title, remark=remark)
    yield Scene(start, words, advice.steps if opening else (), between(0, stops[0]))
    for number, ((at, advice), stop) in enumerate(zip(told.moments, stops[1:], strict=True), 2):
        words = phrase("story.moment", number=number, technique=advice.technique.title, remark=advice.words)
        yield Scene(line.positions[at[0]], words, advice.steps, between(at[0], stop))
    yield Scene(line.end, _ending(line, told.seat, len(told.moments) + 2))


def _beats(line: Round, told: Story, say: Voice) -> Iterator[document.Beat]:
    def table(at: int, steps: Sequence[Step] = ()) -> document.Figure:
        position = line.positions[at]
        picture = diagram.table_picture(position.players[told.seat], told.seat, position.middle, say, steps)
        return figure(say, picture, HEAP_CARD)

    def taught(at: int, advice: Advice, done: Text) -> document.Beat:
        remark = say("screen.remark", technique=advice.technique.title, remark=advice.words)
        return document.Beat(table(at, advice.steps), done, notes=(remark,))

    moments = {moment.at[0]: moment.advice for moment in told.moments}
    yield taught(0, told.opening.advice, ()) if told.opening else document.Beat(table(0))
    for number, at in enumerate(told.told, 1):
        if at in moments:
            yield taught(at, moments[at], say("screen.meanwhile"))
        yield document.Beat(table(at + 1), say(_step(line, at)), number)
    yield document.Beat(table(len(line.moves)), say("screen.end", over=line.end.over))


def _step(line: Round, at: int) -> Phrase:
    move, before = line.moves[at], line.positions[at]
    card, player = move.card, before.players[move.seat]
    if card is None:
        return phrase("story.all_stuck")
    if move.act is Act.LOSE_RACE:
        assert move.place is not None
        winner = before.middle[move.place][card.rank - 1].seat
        return phrase("story.race_lost", card=card, winner=seat_name(winner))
    shown = player.columns[move.place or 0].shown if move.act is Act.COLUMN else ()
    return phrase(
        "story.step",
        card=card,
        source={player.peanut: "peanuts", player.waste_top: "waste"}.get(card, "column"),
        to_middle=move.act is Act.MIDDLE,
        onto=shown[-1] if shown else None,
        finishes=move.act is Act.MIDDLE and card.rank == KING,
        turned=next((hidden[-1] for hidden, cards in player.columns if hidden and cards[0] == card), None),
    )


def _ending(line: Round, seat: int, number: int) -> Phrase:
    last = line.moves[-1]
    return phrase(
        "story.end",
        number=number,
        over=line.end.over,
        caller=seat_name(last.seat) if last.act is Act.CALL else None,
        own_call=last.act is Act.CALL and last.seat == seat,
        left=len(line.end.players[seat].peanuts),
        scored=owners(line.end.middle)[seat],
    )


def _scoring(position: Position, rules: HouseRules, say: Voice) -> Iterator[Block]:
    owned = owners(position.middle)
    counts = [owned[seat] for seat in range(len(position.players))]
    left = [len(player.peanuts) for player in position.players]
    scores = list(map(round_score, counts, left))
    yield Panel(say.blocks("scoring.steps"))
    yield figure(say, diagram.sorted_picture(counts, say), HEAP_CARD)
    rows = [tuple(say(f"scoring.{column}_heading") for column in SCORE_COLUMNS)]
    for seat, score in enumerate(scores):
        points = (-penalty(left[seat]), counts[seat])
        rows.append(
            (
                say(seat_name(seat)),
                say("scoring.count", count=left[seat]),
                *(say("scoring.points", points=part) for part in points),
                say("scoring.score", points=score),
            )
        )
    yield document.Table(tuple(rows), (1,) * len(SCORE_COLUMNS), header=1, left=1)
    example = left.index(min(left, key=lambda peanuts: (peanuts == 0, peanuts)))
    claims = contenders(scores, int(rules["target"]), in_the_hole=bool(rules["in-the-hole"]))
    yield Panel(
        say.blocks(
            "scoring.afterwards",
            who=seat_name(example),
            score=scores[example],
            forgotten=round_score(counts[example], None),
            claims=[seat_name(seat) for seat in claims],
        )
    )
