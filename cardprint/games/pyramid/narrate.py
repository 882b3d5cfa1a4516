"""A won game of 13 Pyramid, told in steps, notes and hints."""

from collections.abc import Sequence
from functools import partial

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.pyramid.kernels.playout import LOWEST_HIGH_CARD
from cardprint.games.pyramid.rules import ROW_OF, TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.temptations import NO_REASON, PyramidJudge, reason
from cardprint.kinds.patience.narration import Hint, Narration, Told, before_ending, cut
from cardprint.kinds.patience.turning_points import TurningPoint, even_stretches
from cardprint.page.text import Phrase, phrase

Game = Line[Position, Move]

MOST_NOTES = 3
LONGEST_ENDING = 3
OPENING_STEPS = 3
# The whole pyramid changes within a few steps, so a game this long gets a second picture half-way.
STEPS_FOR_TWO_PICTURES = 10


def narrate(rules: PyramidRules, line: Game) -> Narration[Position]:
    end = before_ending(len(line.moves), partial(_is_trivial, rules, line), LONGEST_ENDING)
    spans = list(cut(end, lambda span: not _draws_on(line, span[-1])))
    points = PyramidJudge(rules, line).turning_points(even_stretches(len(line.moves), len(line.moves)))
    # Rivals that lose come first, and among those the most tempting.
    choices = sorted(points, key=lambda point: (not point.loses, -point.drop))
    notes = _notes(rules, line, spans, choices)
    halfway = len(spans) // 2 if len(spans) >= STEPS_FOR_TWO_PICTURES else None
    steps = [
        Told(
            line.positions[span.start],
            _step(line, span),
            _purpose(line.positions[span.start]),
            notes.get(span),
            needs_picture=number == halfway,
        )
        for number, span in enumerate(spans)
    ]
    last_takes = [_take(line.positions[index], line.moves[index]) for index in range(end, len(line.moves))]
    ending = phrase("walkthrough.ending", takes=last_takes, spare=len(line.end.deck))
    opening = spans[:OPENING_STEPS]
    hints = (
        _idea(line.positions[0], choices),
        Hint(
            phrase("hints.opening", steps=[_step(line, s) for s in opening]), line.positions[opening[-1].stop]
        ),
        _turning_point(rules, line, spans, choices),
    )
    return Narration(steps, ending, hints)


def _is_trivial(rules: PyramidRules, line: Game, index: int) -> bool:
    """A take is trivial when it needs no draw and there is no other take to think about."""
    position = line.positions[index]
    takes = [move for move in rules.legal_moves(position) if move != Draw()]
    return not position.drawn and takes == [line.moves[index]]


def _draws_on(line: Game, index: int) -> bool:
    """A step is a take, with the draws that lead up to it if it uses the last of them."""
    move, following = line.moves[index : index + 2]
    return move == Draw() and (bool(line.positions[index + 1].drawn) or following == Draw())


def _rival(rules: PyramidRules, line: Game, point: TurningPoint[Move]) -> tuple[Take, Phrase]:
    """The tempting take, and what speaks against it."""
    assert isinstance(point.tempting, Take)
    return point.tempting, reason(rules, line.positions[point.index], line.moves[point.index], point.tempting)


def _step(line: Game, span: range) -> Phrase:
    seen = [line.positions[index].deck[0] for index in span if line.moves[index] == Draw()]
    position, move = line.positions[span[-1]], line.moves[span[-1]]
    if isinstance(move, Draw):
        return phrase("walkthrough.step", discards=seen, drawn=None, take=None)
    return phrase("walkthrough.step", discards=seen[:-1], drawn=position.drawn, take=_take(position, move))


def _take(position: Position, move: Move) -> Phrase:
    """The move as the object of a verb: the drawn card or the covering card first, else the highest."""
    assert isinstance(move, Take)
    cards = [card for card in move.highest_first if card != position.drawn]
    cards.sort(key=lambda card: bool(position.covering(card)))
    return phrase(
        "walkthrough.take",
        cards=cards,
        values=[card.rank for card in (position.drawn, *cards) if card],
        with_drawn=bool(position.drawn),
        covered=bool(position.covering(cards[-1])),
    )


def _purpose(position: Position) -> Phrase:
    lowest = ROW_OF[position.places.index(position.standing[-1])]
    return phrase("walkthrough.purpose", row=max(lowest + 1, 2))


def _notes(
    rules: PyramidRules, line: Game, spans: Sequence[range], choices: Sequence[TurningPoint[Move]]
) -> dict[range, Phrase]:
    notes: dict[range, Phrase] = {}
    noted: set[Take] = set()
    for point in choices:
        span = next((span for span in spans if point.index in span), None)
        tempting, why = _rival(rules, line, point)
        # A guess, or a choice that doesn't matter, teaches too little to be one note among several.
        teaches = (point.loses, why != NO_REASON)
        wanted = len(notes) < MOST_NOTES if all(teaches) else any(teaches) and not notes
        if span and wanted and span not in notes and tempting not in noted:
            noted.add(tempting)
            notes[span] = phrase(
                "walkthrough.note", why=why, tempting=tempting.highest_first, loses=point.loses
            )
    return notes


def _idea(start: Position, choices: Sequence[TurningPoint[Move]]) -> Hint[Position]:
    """Point to the high card with the fewest partners in the deck, which the pyramid gives away."""

    def partners(card: Card) -> list[Card]:
        return [other for other in start.standing if other.rank + card.rank == TARGET]

    high = [card for card in start.standing if LOWEST_HIGH_CARD <= card.rank < TARGET]
    card = max(high, key=lambda card: (len(partners(card)), card.rank), default=None)
    words = phrase(
        "hints.idea",
        card=card,
        partner=TARGET - card.rank if card else None,
        in_pyramid=partners(card) if card else [],
        can_go_wrong=any(point.loses for point in choices),
    )
    return Hint(words, start, (card, *partners(card)) if card else ())


def _turning_point(
    rules: PyramidRules, line: Game, spans: Sequence[range], choices: Sequence[TurningPoint[Move]]
) -> Hint[Position]:
    point = choices[0] if choices else None
    tempting, why = _rival(rules, line, point) if point else (None, None)
    index = point.index if point else spans[len(spans) // 2][-1]
    position, move = line.positions[index], line.moves[index]
    words = phrase(
        "hints.turning_point",
        drawn=position.drawn,
        in_deck=len(position.deck),
        take=_take(position, move) if isinstance(move, Take) else None,
        why=why,
        tempting=tempting.highest_first if tempting and point and point.loses else None,
    )
    return Hint(words, position, move.highest_first if isinstance(move, Take) else ())
