"""One seat's story of a round: the moments that teach, the moves from each to the next, and the scoring."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from cardprint.core.cards import KING, Card
from cardprint.core.options import HouseRules
from cardprint.core.rules import Line
from cardprint.games.peanuts import diagram
from cardprint.games.peanuts.rules import Act, Move, PeanutsRules, Placing, Position, Score
from cardprint.games.peanuts.scorecard import contenders
from cardprint.games.peanuts.techniques import CALLING, TECHNIQUES, Advice, best_advice, tips
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import technique_key
from cardprint.page import document
from cardprint.page.document import Block, Checklist, Columns, Either, Frame, Panel, Voice, figure
from cardprint.page.text import Phrase, Text, phrase

Round = Line[Position, Move]

# Pictures of the start and of the end come on top of these.
FEWEST_MOMENTS, MOST_MOMENTS = 4, 6
# What a choice of moments gains for each technique, each way of using one and each mistake that is avoided.
TECHNIQUE_WORTH, VARIETY_WORTH, TEMPTATION_WORTH = 60, 25, 15
SCENE_CARD, HEAP_CARD = 30, 32  # in points
STEP_EMS = 17
CHANGES = (Act.COLUMN, Act.MIDDLE, Act.STUCK)


class Moment(NamedTuple):
    """The seat's moves `at` these places in the line are just those that the advice gives."""

    at: tuple[int, ...]
    advice: Advice


class Story(NamedTuple):
    """`told` are the places in the line of the moves to tell. The `opening` is seen at the start."""

    seat: int
    told: list[int]
    opening: Moment | None
    moments: list[Moment]

    @property
    def worth(self) -> int:
        """Higher for more that is taught, and for fewer moves between one picture and the next."""
        advice = [moment.advice for moment in (self.opening, *self.moments) if moment]
        avoided = [each for each in advice if any(map(each.words.facts.get, ("rival", "instead")))]
        edges = [0, *(self.told.index(moment.at[0]) for moment in self.moments), len(self.told)]
        return (
            TECHNIQUE_WORTH * len({each.technique for each in advice})
            + VARIETY_WORTH * len({each.words.name for each in advice})
            + TEMPTATION_WORTH * len(avoided)
            - sum((end - start) ** 2 for start, end in pairwise(edges))
        )


def story(line: Round, rules: PeanutsRules) -> Story:
    """The story of the seat with the best score, unless that seat has too little to teach."""
    scores = rules.scores(line.end)
    stories = []
    for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat]):
        stories.append(_story_of(line, seat))
        if len(stories[-1].moments) >= FEWEST_MOMENTS:
            break
    return max(stories, key=lambda each: len(each.moments))


def _story_of(line: Round, seat: int) -> Story:
    own = [at for at, move in enumerate(line.moves) if move.seat == seat or move.act is Act.STUCK]
    opening = _moment(line, line.positions[0], seat, own)
    found = list(_moments(line, seat, own[len(opening.at) if opening else 0 :]))
    # Every move that changes the picture is told, and one lost race to show the rule.
    races = [at for at in own if line.moves[at].act is Act.LOSE_RACE]
    changes = [at for at in own if line.moves[at].act in CHANGES and not line.positions[at + 1].over]
    chosen = Story(seat, sorted(changes + races[:1]), opening, [])
    for _ in range(min(MOST_MOMENTS, len(found))):
        chosen = _with_one_more(chosen, found)
    # An early choice may not suit the later ones, so each is made once more.
    for doubted in chosen.moments:
        others = [moment for moment in chosen.moments if moment is not doubted]
        chosen = _with_one_more(chosen._replace(moments=others), found)
    return chosen


def _with_one_more(so_far: Story, found: Sequence[Moment]) -> Story:
    choices = (
        so_far._replace(moments=sorted([*so_far.moments, moment], key=lambda each: each.at))
        for moment in found
        if moment not in so_far.moments
    )
    return max(choices, key=lambda choice: choice.worth)


def _moments(line: Round, seat: int, own: Sequence[int]) -> Iterator[Moment]:
    while own:
        moment = _moment(line, line.positions[own[0]], seat, own) if line.moves[own[0]].card else None
        if moment:
            yield moment
        own = own[len(moment.at) if moment else 1 :]


def _moment(line: Round, seen: Position, seat: int, own: Sequence[int]) -> Moment | None:
    """The best advice in the position `seen`, if the seat's next moves follow it to the end."""
    if not (advice := best_advice(PeanutsRules().view(seen, seat))):
        return None
    at = tuple(own[: len(advice.steps)])
    made = [line.moves[each]._replace(time=0) for each in at]
    return Moment(at, advice) if made == [step.made(0, seat) for step in advice.steps] else None


class Scene(NamedTuple):
    """A picture with the `steps` that it marks, and the moves `after` it, from those to the next picture."""

    position: Position
    words: Phrase
    steps: Sequence[Placing] = ()
    after: Sequence[Phrase] = ()


def example_sheet(line: Round, rules: HouseRules, say: Voice) -> Sheet:
    if not line.moves:
        return Sheet("walkthrough.title", say.blocks("story.unplayed"))
    engine = PeanutsRules.under(rules)
    told = story(line, engine)
    seat = told.seat
    blocks = [*say.blocks("story.lead", who=seat_name(seat)), *technique_key(TECHNIQUES, say)]
    if say.on_screen:
        blocks.append(document.Playback(tuple(_beats(line, told, say))))
        blocks.append(document.Heading(say("screen.pictures")))
    numbers = count(1)
    for position, words, steps, after in scenes(line, told):
        picture = diagram.table_picture(position.players[seat], seat, position.middle, say, steps)
        remark, shown = say.blocks(words), figure(say, picture, SCENE_CARD)
        moves = tuple(document.Step(next(numbers), say(move)) for move in after)
        listed = (Checklist((moves,), STEP_EMS),) if moves else ()
        beside = Panel((Columns(((*remark, *listed), (shown,)), (1, 1.15)),), Frame.BAR)
        blocks.append(Either((beside,), (Panel((*remark, shown, *listed)),)))
    if line.end.over:
        blocks += _scoring(engine.counted(line.end), rules, say)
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
    def table(at: int, steps: Sequence[Placing] = (), played: Card | None = None) -> document.Figure:
        player, middle = line.positions[at].players[told.seat], line.positions[at].middle
        picture = diagram.table_picture(player, told.seat, middle, say, steps, played)
        return figure(say, picture, HEAP_CARD)

    def taught(at: int, advice: Advice, done: Text) -> document.Beat:
        remark = say("screen.remark", technique=advice.technique.title, remark=advice.words)
        return document.Beat(table(at, advice.steps), done, notes=(remark,))

    moments = {moment.at[0]: moment.advice for moment in told.moments}
    yield taught(0, told.opening.advice, ()) if told.opening else document.Beat(table(0))
    shown = line.positions[0].players[told.seat]
    for number, at in enumerate(told.told, 1):
        card, player = line.moves[at].card, line.positions[at].players[told.seat]
        if at in moments:
            yield taught(at, moments[at], say("screen.meanwhile"))
        elif card and card == player.waste_top != shown.waste_top:
            yield document.Beat(table(at), say("screen.turned", card=card))
        yield document.Beat(table(at + 1, played=card), say(_step(line, at)), number)
        shown = line.positions[at + 1].players[told.seat]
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
    caller, score = line.end.caller, PeanutsRules().counted(line.end)[seat]
    last_two = [at for at, move in enumerate(line.moves) if move.seat == seat][-2:]
    is_at_once = caller == seat and line.positions[last_two[0]].players[seat].peanuts
    return phrase(
        "story.end",
        technique=CALLING.title,
        remark=CALLING.remark(line.end) if is_at_once else None,
        number=number,
        over=line.end.over,
        caller=None if caller is None else seat_name(caller),
        own_call=caller == seat,
        left=score.left,
        scored=score.middle,
        any_left=any(player.peanuts for player in line.end.players),
    )


def _scoring(counted: Sequence[Score], rules: HouseRules, say: Voice) -> Iterator[Block]:
    yield Panel(say.blocks("scoring.steps"))
    yield figure(say, diagram.sorted_picture([score.middle for score in counted], say), HEAP_CARD)
    parts = {"penalty": [-score.cost for score in counted], "middle": [score.middle for score in counted]}
    if rules["call-bonus"]:
        parts["bonus"] = [score.bonus for score in counted]
    rows = [tuple(say(f"scoring.{column}_heading") for column in ("player", "left", *parts, "score"))]
    for seat, score in enumerate(counted):
        points = (say("scoring.points", points=part[seat]) for part in parts.values())
        peanuts, total = say("scoring.count", count=score.left), say("scoring.score", points=score.points)
        rows.append((say(seat_name(seat)), peanuts, *points, total))
    yield document.Table(tuple(rows), (1,) * len(rows[0]), header=1, left=1)
    example = min(counted, key=lambda score: (score.left == 0, score.left))
    claims = contenders([score.points for score in counted], rules)
    yield Panel(
        say.blocks(
            "scoring.afterwards",
            who=seat_name(counted.index(example)),
            score=example.points,
            forgotten=example._replace(left=int(rules["pile"])).points,
            claims=[seat_name(seat) for seat in claims],
        )
    )
