"""A round or an ending to step through, a card at a time."""

from collections.abc import Mapping, Sequence

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.hearts.rules import Move, Position, Trick
from cardprint.games.hearts.scoring import points
from cardprint.kinds.table.pictures import Row, in_hand_order, open_tables
from cardprint.page.document import Beat, Playback
from cardprint.page.text import Phrase, Text, phrase
from cardprint.page.voice import Voice


def playback(
    line: Line[Position, Move], names: Mapping[int, Phrase], notes: Mapping[int, Sequence[Text]], say: Voice
) -> Playback:
    """`names` has the seats in the order to show them, and `notes` are by the number of moves played."""
    first = sum(not isinstance(move, Card) for move in line.moves)
    positions, cards = line.positions[first:], [move for move in line.moves if isinstance(move, Card)]
    done: list[Text] = [()]
    for card, before, after in zip(cards, positions, positions[1:], strict=False):
        trick, is_over = _on_the_table(after), not after.trick.cards
        facts = {
            "taker": names[trick.taker(after.players)] if is_over else None,
            "points": points(trick.cards),
        }
        done.append(
            say("screen.played", who=names[before.to_play], card=card, leads=not before.trick.cards, **facts)
        )
    tables = open_tables([_rows(position, names) for position in positions], [()] * len(positions), say)
    return Playback(
        tuple(
            Beat(table, words, number, notes=tuple(notes.get(first + number, ())))
            for number, (table, words) in enumerate(zip(tables, done, strict=True))
        )
    )


def _on_the_table(position: Position) -> Trick:
    """A finished trick lies there until the next lead."""
    return position.played[-1] if position.played and not position.trick.cards else position.trick


def _rows(position: Position, names: Mapping[int, Phrase]) -> list[Row]:
    trick = _on_the_table(position)
    is_over = len(trick.cards) == position.players
    label = phrase("screen.trick", number=len(position.played) + (not is_over), leader=names[trick.leader])
    hands = (
        Row(
            phrase("screen.hand", who=name, points=position.taken[seat]),
            in_hand_order(position.hands[seat], aces_high=True),
        )
        for seat, name in names.items()
    )
    return [Row(label, trick.cards, waiting=not is_over), *hands]
