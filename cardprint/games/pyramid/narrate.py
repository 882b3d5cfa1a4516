"""A won game of 13 Pyramid, told in steps, notes and hints."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.pyramid.forks import NO_REASON, Fork, forks
from cardprint.games.pyramid.kernels.playout import LOWEST_HIGH_CARD
from cardprint.games.pyramid.rules import ROW_OF, TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.kinds.patience.narration import Hint, Narration, Told
from cardprint.page.text import Phrase, phrase

Game = Line[Position, Move]

MOST_NOTES = 3
LONGEST_ENDING = 3
OPENING_STEPS = 3
# The whole pyramid changes within a few steps, so a game this long gets a second picture half-way.
STEPS_FOR_TWO_PICTURES = 10


def narrate(rules: PyramidRules, line: Game) -> Narration[Position]:
    end = _start_of_ending(rules, line)
    spans = list(_spans(line, end))
    # Rivals that lose come first, and among those the most tempting.
    choices = sorted(forks(rules, line), key=lambda fork: (not fork.loses, -fork.lure))
    notes = _notes(line, spans, choices)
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
        _turning_point(line, spans, choices),
    )
    return Narration(steps, ending, hints)


def _start_of_ending(rules: PyramidRules, line: Game) -> int:
    """The last few takes are trivial when they need no draw and there is no other take to think about."""
    start = len(line.moves)
    while start > max(1, len(line.moves) - LONGEST_ENDING):
        position, move = line.positions[start - 1], line.moves[start - 1]
        if position.drawn or [other for other in rules.legal_moves(position) if other != Draw()] != [move]:
            break
        start -= 1
    return start


def _spans(line: Game, end: int) -> Iterator[range]:
    """The moves of each step: a take, with the draws that lead up to it if it uses the last of them."""
    start = 0
    for index in range(end):
        drawing_on = line.moves[index] == Draw() and (
            line.positions[index + 1].drawn or line.moves[index + 1] == Draw()
        )
        if not drawing_on:
            yield range(start, index + 1)
            start = index + 1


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


def _notes(line: Game, spans: Sequence[range], choices: Sequence[Fork]) -> dict[range, Phrase]:
    notes: dict[range, Phrase] = {}
    noted: set[Take] = set()
    for fork in choices:
        span = next((span for span in spans if fork.index in span), None)
        # A guess, or a choice that doesn't matter, teaches too little to be one note among several.
        teaches = (fork.loses, fork.reason != NO_REASON)
        wanted = len(notes) < MOST_NOTES if all(teaches) else any(teaches) and not notes
        if span and wanted and span not in notes and fork.tempting not in noted:
            noted.add(fork.tempting)
            notes[span] = phrase(
                "walkthrough.note", why=fork.reason, tempting=fork.tempting.highest_first, loses=fork.loses
            )
    return notes


def _idea(start: Position, choices: Sequence[Fork]) -> Hint[Position]:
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
        can_go_wrong=any(fork.loses for fork in choices),
    )
    return Hint(words, start, (card, *partners(card)) if card else ())


def _turning_point(line: Game, spans: Sequence[range], choices: Sequence[Fork]) -> Hint[Position]:
    fork = choices[0] if choices else None
    index = fork.index if fork else spans[len(spans) // 2][-1]
    position, move = line.positions[index], line.moves[index]
    words = phrase(
        "hints.turning_point",
        drawn=position.drawn,
        in_deck=len(position.deck),
        take=_take(position, move) if isinstance(move, Take) else None,
        why=fork.reason if fork else None,
        tempting=fork.tempting.highest_first if fork and fork.loses else None,
    )
    return Hint(words, position, move.highest_first if isinstance(move, Take) else ())
