"""A round as people tell it: in turns, each made of any draws and then a card or a pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.eights.player import Reason, play_round
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, playable


@dataclass(frozen=True)
class Turn:
    """`last` is a draw only where a record breaks off. `reasons` has one a move, if model players played."""

    before: Position
    after: Position
    last: Move
    reasons: tuple[Reason, ...]

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def drawn(self) -> Cards:
        return self.before.stock[: len(self.before.stock) - len(self.after.stock)]

    @property
    def could_play(self) -> bool:
        return bool(playable(self.before.hands[self.seat], self.before.top, self.before.suit))

    @property
    def moments(self) -> set[str]:
        """The rules that beginners miss, of which this turn is an example."""
        play = self.last if isinstance(self.last, Play) else None
        shown = {
            "names_suit": play
            and play.named not in (None, play.card.suit)
            and any(self.after.hands[self.seat]),
            "matches_rank": play and play.named is None and play.card.suit != self.before.suit,
            "draws_on": len(self.drawn) > 1 and not self.could_play,
            "draws_by_choice": self.drawn and self.could_play,
            "saves_eight": Reason.SAVE_EIGHT in self.reasons,
        }
        return {moment for moment, found in shown.items() if found}


def turns_of(rules: EightsRules, line: Line[Position, Move]) -> list[Turn]:
    choices = list(play_round(rules, line.positions[0]))
    by_model = tuple(choice.move for choice in choices) == line.moves
    reasons = tuple(choice.reason for choice in choices) if by_model else ()
    return [
        Turn(line.positions[first], line.positions[end], line.moves[end - 1], reasons[first:end])
        for first, end in _spans(line.moves)
    ]


def _spans(moves: Sequence[Move]) -> Iterator[tuple[int, int]]:
    first = 0
    for end, move in enumerate(moves, 1):
        if move is not Action.DRAW or end == len(moves):
            yield first, end
            first = end
