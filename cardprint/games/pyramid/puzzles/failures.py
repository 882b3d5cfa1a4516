"""How a wrong choice fails: what follows it, up to the point where a card can be seen to be stuck.

Puzzles' codes depend on what is found here, so only the words may change.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cardprint.core.cards import Card, Cards
from cardprint.core.rules import Line
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.page.text import Phrase, phrase


class Wins:
    """A search of one deal's ending, which has so few positions that it needs no kernel or pruning."""

    def __init__(self, rules: PyramidRules) -> None:
        self.rules = rules
        self._known: dict[object, tuple[Move, ...] | None] = {}

    def shortest(self, position: Position) -> tuple[Move, ...] | None:
        if self.rules.is_won(position):
            return ()
        key = position.places, len(position.deck), position.drawn
        if key not in self._known:
            wins = (self.starting(position, move) for move in self.rules.legal_moves(position))
            self._known[key] = min(filter(None, wins), key=len, default=None)
        return self._known[key]

    def starting(self, position: Position, move: Move) -> tuple[Move, ...] | None:
        rest = self.shortest(self.rules.apply(position, move))
        return None if rest is None else (move, *rest)


class Turn(NamedTuple):
    """A drawn card with what it takes, if anything, or a 13 from the pyramid alone."""

    drawn: Card | None
    cards: Cards
    covered: bool = False  # the first card lies on the second


@dataclass(frozen=True)
class Failure:
    """`line` begins with the wrong choice. `forced` says that the rules allow nothing else after it."""

    line: Line[Position, Move]
    stuck: Card | None
    forced: bool

    @property
    def turns(self) -> list[Turn]:
        return later_turns(self.line)

    @property
    def words(self) -> Phrase:
        end, card = self.line.end, self.stuck
        facts = {"turns": told(self.turns), "forced": self.forced}
        if not card:
            return phrase("pencil.runs_out", left=end.uncovered, **facts)
        discards = [turn.drawn for turn in self.turns if turn.drawn and not turn.cards]
        return phrase(
            "pencil.stuck",
            missed=next((each for each in discards if each.rank + card.rank == TARGET), None),
            card=card,
            lacks=TARGET - card.rank,
            **sight.partners_by_side(end, card),
            **facts,
        )


def failure(rules: PyramidRules, position: Position, wrong: Move) -> Failure | None:
    """How a losing move fails. None if another choice of 13s comes before the trouble shows."""
    positions, moves, forced = [position, rules.apply(position, wrong)], [wrong], True
    while True:
        now = positions[-1]
        stuck, legal = stuck_card(rules, now), rules.legal_moves(now)
        if stuck or not legal:
            return Failure(Line(tuple(positions), tuple(moves)), stuck, forced)
        takes = [move for move in legal if isinstance(move, Take)]
        kings = [take for take in takes if len(take.cards) == 1]
        if len(takes) > 1 and not kings:
            return None
        forced &= len(legal) == 1
        moves.append([*kings, *legal][0])
        positions.append(rules.apply(now, moves[-1]))


def stuck_card(rules: PyramidRules, position: Position) -> Card | None:
    """The highest card that nothing left can make 13 with, in whatever order the cards came."""
    return next((card for card in sight.needy(position) if not _has_hope(rules, position, card)), None)


def _has_hope(rules: PyramidRules, position: Position, card: Card) -> bool:
    to_come = {other.rank for other in (*position.deck, position.drawn) if other}
    if TARGET - card.rank in to_come or sight.free_partners(rules, position, card):
        return True
    return sight.has_smaller_cards(rules, position, card, to_come)


def later_turns(line: Line[Position, Move]) -> list[Turn]:
    """The turns after a line's first move."""
    found = []
    for at, move in enumerate(line.moves[1:], 1):
        position = line.positions[at]
        if isinstance(move, Take):
            cards = sight.from_pyramid(position, move)
            found.append(Turn(position.drawn, cards, bool(position.covering(cards[-1]))))
        elif not line.positions[at + 1].drawn or line.moves[at + 1 : at + 2] in ((), (Draw(),)):
            found.append(Turn(position.deck[0], ()))
    return found


def told(sequence: list[Turn]) -> list[Phrase]:
    """The turns in words, with discards in a row told together."""
    words = []
    for takes, group in groupby(sequence, lambda turn: bool(turn.cards)):
        if takes:
            words += [phrase("pencil.take", **turn._asdict()) for turn in group]
        else:
            words.append(phrase("pencil.discard", cards=[turn.drawn for turn in group]))
    return words
