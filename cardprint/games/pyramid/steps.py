"""The moves of a game as a person would say them, and the facts about a run of 13s or a wait."""

from collections.abc import Iterator

from cardprint.core.rules import Line
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.choices import any_of, from_pyramid
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.kinds.patience.commentary import Step
from cardprint.page.text import Phrase, phrase

Game = Line[Position, Move]


def steps(line: Game, moves: range) -> Iterator[Step]:
    """A step is a take, with the draws that lead up to it if it uses the last of them."""
    start = moves.start
    for at in moves:
        draws_on = line.moves[at] == Draw() and (line.positions[at + 1].drawn or line.moves[at + 1] == Draw())
        if at == moves[-1] or not draws_on:
            yield Step(range(start, at + 1), _step(line, range(start, at + 1)))
            start = at + 1


def ending(line: Game, start: int) -> Phrase:
    takes = [_take(line.positions[at], line.moves[at]) for at in range(start, len(line.moves))]
    return phrase("walkthrough.ending", takes=takes, spare=len(line.end.deck))


def run_facts(line: Game, run: range) -> dict[str, object]:
    before, after = line.positions[run.start], line.positions[run.stop]
    takes = [from_pyramid(line.positions[at], move) for at in run if isinstance(move := line.moves[at], Take)]
    pairs = [cards for at, cards in zip(run, takes, strict=True) if line.positions[at].covering(cards[-1])]
    return {
        "takes": takes,
        "links": [card for cards in takes[1:] for card in cards if before.covering(card)],
        "opened": sight.opened(before, after),
        "pair": pairs[0] if pairs else None,
    }


def wait_facts(rules: PyramidRules, position: Position) -> dict[str, object]:
    wanted, left = sight.wanted(rules, position), sight.unseen(position)
    return {
        "wanted": list(wanted.items()),
        "partners": [[card for card in position.uncovered if card.rank + rank == TARGET] for rank in wanted],
        "useful": sight.useful_draws(rules, position),
        "deck": len(position.deck),
        "uncovered": position.uncovered,
        "any_of": any_of(wanted),
        "run_out": any_of(
            {TARGET - card.rank for card in position.uncovered if not left[TARGET - card.rank]} - {0}
        ),
    }


def _step(line: Game, span: range) -> Phrase:
    seen = [line.positions[at].deck[0] for at in span if line.moves[at] == Draw()]
    position, move = line.positions[span[-1]], line.moves[span[-1]]
    if isinstance(move, Take):
        take = _take(position, move)
        if position.drawn and not seen:
            return phrase("walkthrough.step_use", drawn=position.drawn, take=take)
        return phrase("walkthrough.step", discards=seen[:-1], drawn=position.drawn, take=take)
    if drawn := line.positions[span.stop].drawn:
        return phrase("walkthrough.step_draw", discards=seen[:-1], drawn=drawn)
    return phrase("walkthrough.step", discards=seen, drawn=None, take=None)


def _take(position: Position, move: Move) -> Phrase:
    """The move as the object of a verb."""
    assert isinstance(move, Take)
    cards = from_pyramid(position, move)
    return phrase(
        "walkthrough.take",
        cards=cards,
        values=[card.rank for card in (position.drawn, *cards) if card],
        with_drawn=bool(position.drawn),
        covered=bool(position.covering(cards[-1])),
    )
