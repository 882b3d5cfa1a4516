"""Telling a Montana solution: its steps, their purposes, notes and hints."""

from cardprint.core.cards import KING, Card, Cards
from cardprint.core.rules import Line
from cardprint.games.montana.rules import COLUMNS, MontanaRules, Move, Position, Reshuffle, Shift, predecessor
from cardprint.games.montana.temptations import MontanaJudge
from cardprint.kinds.patience.narration import OPENING_STEPS, Hint, Narration, Told, before_ending, cut
from cardprint.kinds.patience.turning_points import TurningPoint, even_stretches
from cardprint.page.text import Phrase, phrase

SHORTEST_GROUP, LONGEST_GROUP = 4, 9
LONGEST_ENDING, STEPS_A_NOTE = 12, 14


def narrate(rules: MontanaRules, line: Line[Position, Move]) -> Narration[Position]:
    return _Narrator(rules, line).narration()


class _Narrator:
    def __init__(self, rules: MontanaRules, line: Line[Position, Move]) -> None:
        self.rules, self.line = rules, line
        self.in_order = [{card for run in position.runs for card in run} for position in line.positions]
        self.steps = before_ending(len(line.moves), self._is_trivial, LONGEST_ENDING)
        stretches = even_stretches(self.steps, max(1, round(self.steps / STEPS_A_NOTE)))
        self.points = list(MontanaJudge(rules, line).turning_points(stretches))

    def narration(self) -> Narration[Position]:
        notes = {point.index: self._note(point) for point in self.points}
        if not notes:
            notes = {self._breakthrough(): self._why(self._breakthrough())}
        told = [
            Told(
                self.line.positions[index],
                self._words(index),
                self._purpose(group),
                notes.get(index),
                needs_picture=index > 0 and isinstance(self.line.moves[index - 1], Reshuffle),
            )
            for group in cut(self.steps, self._ends_group)
            for index in group
        ]
        ending = phrase("walkthrough.ending", cards=self._cards(range(self.steps, len(self.line.moves))))
        return Narration(told, ending, (self._idea(), self._opening(), self._turning_point()))

    def _cards(self, indices: range) -> Cards:
        moves = (self.line.moves[index] for index in indices)
        return tuple(move.card for move in moves if isinstance(move, Shift))

    def _builds(self, index: int) -> bool:
        move = self.line.moves[index]
        return isinstance(move, Shift) and move.card in self.in_order[index + 1]

    def _is_trivial(self, index: int) -> bool:
        return self._builds(index) and self._cards(range(index, index + 1))[0].rank != 2

    def _words(self, index: int) -> Phrase:
        move = self.line.moves[index]
        if isinstance(move, Shift):
            return _shift_words(move)
        number = sum(isinstance(earlier, Reshuffle) for earlier in self.line.moves[: index + 1])
        return phrase("walkthrough.reshuffle", number=number)

    def _ends_group(self, group: range) -> bool:
        """A group ends where a spell of building does. A reshuffle stands alone."""
        end = group.stop
        at_reshuffle = any(isinstance(move, Reshuffle) for move in self.line.moves[end - 1 : end + 1])
        spell_over = self._builds(end - 1) and not self._builds(end) and len(group) >= SHORTEST_GROUP
        room_for_more = self.steps - end >= SHORTEST_GROUP - 1
        return at_reshuffle or (room_for_more and (spell_over or len(group) >= LONGEST_GROUP))

    def _purpose(self, group: range) -> Phrase:
        if isinstance(self.line.moves[group.start], Reshuffle):
            return phrase("walkthrough.purpose_reshuffle")
        gained = self.in_order[group.stop] - self.in_order[group.start]
        tops = [run[-1] for run in self.line.positions[group.stop].runs if run and run[-1] in gained]
        tops.sort(key=lambda top: -sum(card.suit == top.suit for card in gained))
        if tops and tops[0].rank == KING:
            return phrase("walkthrough.purpose_finish", suit=tops[0].suit)
        if tops:
            return phrase("walkthrough.purpose_build", cards=tops[:2])
        return phrase("walkthrough.purpose_prepare", card=self._next_goal(group.stop))

    def _next_goal(self, start: int) -> Card | None:
        """The next card that this deal puts in order."""
        for index in range(start, len(self.line.moves)):
            move = self.line.moves[index]
            if isinstance(move, Reshuffle):
                break
            if self._builds(index) and move.card not in self.in_order[index]:
                return move.card
        return None

    def _breakthrough(self) -> int:
        """The step that makes room for the longest spell of building."""

        def spell(index: int) -> int:
            later = range(index + 1, len(self.line.moves))
            return next((n for n in later if not self._builds(n)), len(self.line.moves)) - index

        shifts = [index for index in range(self.steps) if isinstance(self.line.moves[index], Shift)]
        return max(shifts, key=lambda index: (not self._builds(index), spell(index)), default=0)

    def _why(self, index: int) -> Phrase:
        """What a step achieves: which card later takes the place that it frees."""
        move, positions = self.line.moves[index], self.line.positions
        facts: dict[str, object] = {"builds": self._builds(index), "heir": None, "step": None}
        if isinstance(move, Shift):
            place = positions[index].places.index(move.card)
            for later in range(index + 1, len(self.line.moves)):
                if isinstance(self.line.moves[later], Reshuffle):
                    break
                if heir := positions[later + 1].places[place]:
                    facts.update(heir=heir, step=later + 1 if later < self.steps else None)
                    break
        return Phrase("walkthrough.why", {"move": self._words(index), **facts})

    def _note(self, point: TurningPoint[Move]) -> Phrase:
        position = self.line.positions[point.index]
        assert isinstance(point.tempting, Shift)
        place = position.places.index(point.tempting.card)
        left = self.rules.apply(position, point.tempting).places[place - 1] if place % COLUMNS else None
        return phrase(
            "walkthrough.note",
            why=self._why(point.index),
            tempting=_shift_words(point.tempting),
            king=left if left and left.rank == KING else None,
            loses=point.loses,
            can_reshuffle=bool(position.orders),
            right=point.right,
            wrong=point.wrong,
        )

    def _idea(self) -> Hint[Position]:
        goal = self._next_goal(0)
        suits = [run[0].suit for run in self.line.end.runs]
        words = phrase("hints.idea", suits=suits, goal=goal)
        return Hint(words, self.line.positions[0], (goal,) if goal else ())

    def _opening(self) -> Hint[Position]:
        opening = range(min(OPENING_STEPS, self.steps))
        words = phrase("hints.opening", steps=[self._words(index) for index in opening])
        return Hint(words, self.line.positions[opening.stop], self._cards(opening))

    def _turning_point(self) -> Hint[Position]:
        point = max(
            self.points,
            key=lambda point: (point.index >= OPENING_STEPS, 1 if point.loses else point.drop),
            default=None,
        )
        index = point.index if point else self._breakthrough()
        next_steps = range(index + 1, min(index + 4, len(self.line.moves)))
        words = phrase(
            "hints.turning_point",
            played=index,
            move=self._words(index),
            tempting=_shift_words(point.tempting) if point else None,
            then=[self._words(later) for later in next_steps],
        )
        return Hint(words, self.line.positions[index], self._cards(range(index, index + 1)))


def _shift_words(move: Move) -> Phrase:
    assert isinstance(move, Shift)
    if move.row is not None:
        return phrase("walkthrough.start_row", card=move.card, row=move.row + 1)
    return phrase("walkthrough.shift", card=move.card, after=predecessor(move.card))
