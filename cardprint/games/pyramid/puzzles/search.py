"""A search of the end of a game. There are so few positions that it needs no kernel and prunes nothing."""

from cardprint.games.pyramid.rules import Move, Position, PyramidRules


class Wins:
    """For positions of one deal."""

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
