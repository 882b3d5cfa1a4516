"""A round to step through, a turn at a time."""

from collections.abc import Mapping, Sequence

from cardprint.games.eights.diagram import held
from cardprint.games.eights.moments import Turn
from cardprint.games.eights.rules import Position
from cardprint.games.eights.scoring import EIGHT
from cardprint.kinds.table.pictures import Row, open_tables, seat_name
from cardprint.page.document import Beat, Playback
from cardprint.page.text import Text, phrase
from cardprint.page.voice import Voice


def playback(
    turns: Sequence[Turn], steps: Sequence[Text], notes: Mapping[int, Sequence[Text]], say: Voice
) -> Playback:
    """`steps` word the turns, and `notes` follow them, by their numbers."""
    positions = [turns[0].before, *(turn.after for turn in turns)]
    tables = open_tables([*map(_rows, positions)], [()] * len(positions), say)
    return Playback(
        tuple(
            Beat(table, words, number, notes=tuple(notes.get(number, ())))
            for number, (table, words) in enumerate(zip(tables, ((), *steps), strict=True))
        )
    )


def _rows(position: Position) -> list[Row]:
    named = position.suit if position.top.rank == EIGHT else None
    hands = (
        Row(phrase("screen.hand", who=seat_name(seat)), held(hand))
        for seat, hand in enumerate(position.hands)
    )
    return [Row(phrase("screen.pile", named=named, stock=len(position.stock)), (position.top,)), *hands]
