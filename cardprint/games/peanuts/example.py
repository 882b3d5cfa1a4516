"""An example round as pictures of its key moments, and then its scoring. It tells only what the rules saw."""

from collections.abc import Iterator

from cardprint.core.options import HouseRules
from cardprint.core.rules import Line
from cardprint.games.peanuts import diagram
from cardprint.games.peanuts.moments import Moment, key_moments
from cardprint.games.peanuts.moves import SECOND, Act, Move
from cardprint.games.peanuts.position import Position, is_finished
from cardprint.games.peanuts.rules import owners
from cardprint.games.peanuts.scoring import contenders, penalty, round_score
from cardprint.kinds.hands import seat_name
from cardprint.kinds.sheet import Sheet
from cardprint.page import document
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Columns, Panel
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice, figure

SCENE_CARD, MIDDLE_CARD = 34, 32  # in points
SCORE_COLUMNS = ("player", "left", "penalty", "middle", "score")
Round = Line[Position, Move]


def example_sheet(line: Round, rules: HouseRules, say: Voice) -> Sheet:
    start = diagram.seat_picture(line.positions[0].players[0], 0, say)
    scenes = [(phrase("walkthrough.start", who=seat_name(0)), start)]
    scenes += (_scene(line, moment, at, say) for moment, at in key_moments(line).items())
    blocks: list[Block] = []
    for words, picture in scenes:
        told, shown = say.blocks(words), figure(say, picture, SCENE_CARD)
        blocks.append(Columns((told, (shown,)), (1, 1.15), stacks=True))
    blocks += _last_look(line, say)
    if line.end.over:
        blocks += _scoring(line.end, rules, say)
    return Sheet("walkthrough.title", blocks)


def _clock(time: int) -> Phrase:
    minutes, seconds = divmod(time // SECOND, 60)
    return phrase("words.clock", minutes=minutes, seconds=seconds)


def _scene(line: Round, moment: Moment, at: int, say: Voice) -> tuple[Phrase, Diagram]:
    move, after = line.moves[at], line.positions[at + 1]
    player = line.positions[at].players[move.seat]
    facts: dict[str, object] = {"clock": _clock(move.time), "who": seat_name(move.seat), "card": move.card}
    picture = diagram.seat_picture(player, move.seat, say, (move.card,) if move.card else ())
    match moment:
        case Moment.PEANUT:
            shown = player.columns[move.place or 0].shown if move.act is Act.COLUMN else ()
            facts |= {"onto": shown[-1] if shown else None, "next": after.players[move.seat].peanut}
        case Moment.SPACE:
            facts["is_peanut"] = move.card == player.peanut
        case Moment.RACE:
            assert move.card and move.place is not None
            below, first = after.middle[move.place][move.card.rank - 2 : move.card.rank]
            facts |= {"winner": seat_name(first.seat), "below": below.card}
            facts["late"] = (move.time - first.time) / SECOND
            picture = diagram.race_picture(below.card, first, move.seat, say)
        case Moment.KING:
            assert move.place is not None
            pile = after.middle[move.place]
            facts["decks"] = len(owners((pile,)))
            picture = diagram.king_picture(pile, say)
        case Moment.ROTATION:
            facts["rotations"] = line.end.rotations
            picture = diagram.rotation_picture(move.seat, say)
        case Moment.CALL:
            owned = owners(after.middle)
            rivals = (count for seat, count in owned.items() if seat != move.seat)
            facts |= {"own": owned[move.seat], "rival": max(rivals, default=0)}
    return phrase(f"walkthrough.{moment}", **facts), picture


def _last_look(line: Round, say: Voice) -> Iterator[Block]:
    middle = line.end.middle
    tops = sorted((pile[-1].card for pile in middle if not is_finished(pile)), key=lambda card: card.number)
    told = say.blocks(
        "walkthrough.last_look",
        over=line.end.over,
        open=len(tops),
        finished=len(middle) - len(tops),
        races=sum(move.act is Act.LOSE_RACE for move in line.moves),
    )
    yield Panel((*told, figure(say, diagram.middle_picture(tuple(tops)), MIDDLE_CARD)) if tops else told)


def _scoring(position: Position, rules: HouseRules, say: Voice) -> Iterator[Block]:
    owned = owners(position.middle)
    counts = [owned[seat] for seat in range(len(position.players))]
    left = [len(player.peanuts) for player in position.players]
    scores = list(map(round_score, counts, left))
    yield Panel(say.blocks("scoring.steps"))
    yield figure(say, diagram.sorted_picture(counts, say), MIDDLE_CARD)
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
    example = left.index(min(left, key=lambda count: (count == 0, count)))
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
