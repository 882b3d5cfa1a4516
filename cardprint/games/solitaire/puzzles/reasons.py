"""The words for a puzzle's choices, and for why one wins and the others don't."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.solitaire.puzzles.failures import Failure, Plight, failures
from cardprint.games.solitaire.puzzles.posing import crux, idea
from cardprint.games.solitaire.rules import Draw, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import ends, place_for, play_of
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase


def move_words(position: Position, move: Move) -> Phrase:
    if not (play := play_of(position, move)):
        return phrase("pencil.turn" if isinstance(move, Draw) else "pencil.recycle")
    stack = position.column_of(play.card) is not None and play.card not in ends(position)
    return phrase("pencil.move", card=play.card, up=play.up, onto=play.onto, stack=stack)


def why(
    rules: SolitaireRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
) -> Phrase:
    win = crux(rules, win)
    return phrase(
        "pencil.right",
        idea=technique and idea(technique, win, wrong),
        steps=list(_steps(win, range(1, len(win.moves)))),
    )


def why_not(rules: SolitaireRules, win: Line[Position, Move], move: Move) -> Phrase:
    position = win.positions[0]
    if not (found := failures(rules, position, move)):
        return phrase("pencil.no_way")
    stuck, first, places = min(found, key=lambda failure: _remoteness(failure, win))
    # Two cards in the same plight are told of together.
    lacks = [
        phrase(f"pencil.{plight}", cards=[place.card for place in alike], under=under)
        for (plight, under), alike in groupby(places, lambda place: (place.plight, place.under))
    ]
    return phrase(
        "pencil.stuck",
        harm=_harm(win, move, stuck),
        card=stuck,
        wanted=place_for(stuck) if places else None,
        lacks=lacks,
        first=first.card,
        under=first.under,
    )


def _harm(win: Line[Position, Move], move: Move, stuck: Card) -> Phrase | None:
    """What a wrong move does to the right one, unless the rest of the reason tells that."""
    answer, mistake = (play_of(win.positions[0], each) for each in (win.moves[0], move))
    if not answer or answer.card == stuck:
        return None
    if not mistake:
        return phrase("pencil.buries", card=answer.card) if answer.from_waste and move == Draw() else None
    if answer.onto and answer.onto == (mistake.card if mistake.up else mistake.onto):
        return phrase("pencil.takes_place", card=answer.card, onto=answer.onto)
    return None


def _remoteness(failure: Failure, win: Line[Position, Move]) -> tuple[bool, int]:
    """The card to blame is one that nothing else holds up, and that the win soon moves."""
    moved = [play and play.card for play in map(play_of, win.positions, win.moves)]
    held_up = failure.first.plight is Plight.FACE_DOWN and failure.first.under != failure.stuck
    return held_up, moved.index(failure.stuck)


def _steps(win: Line[Position, Move], moves: range) -> Iterator[Phrase]:
    for up, run in groupby(moves, lambda at: isinstance(win.moves[at], PlayUp)):
        if up:
            yield phrase(
                "pencil.ups", cards=[move.card for at in run if isinstance(move := win.moves[at], PlayUp)]
            )
        else:
            yield from (move_words(win.positions[at], win.moves[at]) for at in run)
