"""What can be said about a won game of Montana. Kernels are imported only for the notes."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from cardprint.core.cards import Card
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.rules import MontanaRules, Move, Position, Reshuffle, Shift, predecessor
from cardprint.games.montana.sight import Effect, effects, owner
from cardprint.kinds.patience.commentary import PROOF_NODES, Commentary, Outcome, Step
from cardprint.kinds.patience.hints import Adviser
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget

# Less attentive beginners make any move that they notice.
LEAST_CHANCE = 0.2
LONGEST_DEAD_END = 3
# A move after which the pupil wins one of these games needs no search.
SIFTING_GAMES = 40


class MontanaCommentary(Commentary[Position, Move]):
    rules: MontanaRules
    longest_ending = 12

    def __init__(self, rules: MontanaRules, line: Line[Position, Move], pupil: Mapping[str, int]) -> None:
        self.rules, self.line, self.pupil, self.effects = rules, line, pupil, effects(rules, line)

    def shifts(self, start: int, most: int) -> list[Effect]:
        """The next few moves, as far as any reshuffle."""
        ahead = [*self.effects[start : start + most], None]
        return list(filter(None, ahead[: ahead.index(None)]))

    def ends_in(self, card: Card, row: int) -> bool:
        """Whether the line gives this row to the card's suit, for good."""
        return owner(self.line.end, row * self.rules.top) == (2, card.suit)

    def tried(self, at: int, move: Move) -> Effect:
        assert isinstance(move, Shift)
        return Effect(self.rules, self.line.positions[at], move)

    def steps(self, moves: range, noted: Container[int]) -> Iterator[Step]:
        for at in moves:
            move = self.line.moves[at]
            if isinstance(move, Shift):
                again = any(later.card == move.card for later in self.shifts(at + 1, len(self.effects)))
                words = step_words(move, again=again)
            else:
                words = phrase("walkthrough.reshuffle", number=self.line.moves[: at + 1].count(Reshuffle()))
            yield Step(range(at, at + 1), words)

    def is_trivial(self, at: int) -> bool:
        shift = self.effects[at]
        return bool(shift and shift.builds and shift.after)

    def ending(self, at: int) -> Phrase:
        return phrase(
            "walkthrough.ending", cards=[shift.card for shift in self.shifts(at, len(self.effects))]
        )

    def needs_picture(self, at: int) -> bool:
        return self.line.moves[at - 1 : at] == (Reshuffle(),)

    def temptations(self, at: int) -> Iterator[tuple[Move, float]]:
        from cardprint.games.montana.player import choices

        # Before a reshuffle the line doesn't win this deal either, so there is nothing to lose.
        # And while a 2 has still to change its row, no home is sure.
        if all(shift and (shift.after or not shift.leaves_home) for shift in self.effects[at:]):
            position = self.line.positions[at]
            chances = choices(position)
            for move in self.rules.shifts(position):
                # Nobody would pull a 2 out of a run.
                is_absurd = position.places.index(move.card) in position.row_starts and move.row is not None
                if not is_absurd and not self._only_early(at, move):
                    yield move, max(chances.get(move, 0), LEAST_CHANCE)

    def prospects(self, at: int, move: Move, games: int) -> float:
        from cardprint.games.montana.player import win_rate
        from cardprint.search.chance import dice

        first_deal = replace(self.tried(at, move).result, orders=())
        return win_rate(self.rules, first_deal, games, dice("montana/note", games), self.pupil)

    def outcome(self, at: int, move: Move) -> Outcome | None:
        from cardprint.games.montana.search import prove

        if self.prospects(at, move, SIFTING_GAMES):
            return None
        after = self.tried(at, move).result
        finding = prove(self.rules, replace(after, orders=()), Budget(nodes=PROOF_NODES))
        if finding.verdict is not Verdict.UNWINNABLE:
            return None
        words = phrase("plans.lost", can_reshuffle=bool(after.orders), forced=self._dead_end(after))
        return Outcome(not after.orders, words)

    def named(self, at: int, move: Move) -> Phrase:
        assert isinstance(move, Shift)
        if move.row is not None:
            return phrase("plans.named_start", card=move.card, row=move.row + 1)
        return step_words(move)

    def adviser(self) -> Adviser:
        from cardprint.games.montana.hints import MontanaAdviser

        return MontanaAdviser(self.line)

    def _dead_end(self, position: Position) -> list[object] | None:
        """The cards that can still move, one after another, if they are few and then all is stuck."""
        forced: list[object] = []
        while len(shifts := self.rules.shifts(position)) == 1 and len(forced) < LONGEST_DEAD_END:
            forced.append(shifts[0].card)
            position = self.rules.apply(position, shifts[0])
        return None if shifts else forced

    def _only_early(self, at: int, move: Shift) -> bool:
        """Could this move be brought forward from later in the line, and change nothing?"""
        early = self.tried(at, move)
        for later in self.shifts(at, len(self.effects)):
            if (later.card, later.space) == (early.card, early.space):
                return True
            if (
                early.card in (later.card, later.after)
                or early.after == later.card
                or early.space == later.space
            ):
                break
        return False


def step_words(move: Shift, *, again: bool = False) -> Phrase:
    if move.row is not None:
        return phrase("walkthrough.start_row", card=move.card, row=move.row + 1)
    return phrase("walkthrough.shift", card=move.card, after=predecessor(move.card), again=again)
