"""Telling a Solitaire solution. Its headings and reasons name only cards that have been face up by then."""

from dataclasses import replace

from cardprint.core.cards import KING, Card, Cards
from cardprint.core.rules import Line
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.temptations import SolitaireJudge, cards_seen
from cardprint.kinds.patience.narration import (
    OPENING_STEPS,
    Hint,
    Narration,
    Told,
    before_ending,
    cut,
    stages,
)
from cardprint.kinds.patience.turning_points import TurningPoint, even_stretches
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase

SHORTEST_GROUP, LONGEST_GROUP = 5, 9
MOST_UP_IN_A_STEP = 4
FEWEST_NOTES, MOST_NOTES = 2, 4
# Columns grow tall, so no more steps than this are sure to fit on a page with their picture.
STEPS_A_PICTURE = 11


def narrate(rules: SolitaireRules, line: Line[Position, Move]) -> Narration[Position]:
    return _Narrator(rules, line).narration()


class _Narrator:
    """A step is a range of moves: one card built, a few played up, or some turns of the stock."""

    def __init__(self, rules: SolitaireRules, line: Line[Position, Move]) -> None:
        self.line, self.seen = line, cards_seen(line)
        self.told = before_ending(len(line.moves), self._is_trivial, len(line.moves))
        stretches = even_stretches(sum(map(_hidden, line.positions)), MOST_NOTES)
        by_card: dict[Card, TurningPoint[Move]] = {}
        for point in SolitaireJudge(rules, line).turning_points(stretches):
            by_card.setdefault(_tempting(point).card, point)
        self.points = {point.index: point for point in by_card.values()}
        self.steps = list(
            cut(self.told, lambda s: s.stop in self.points or not self._runs_on(s.start, s.stop))
        )

    def narration(self) -> Narration[Position]:
        notes = {index: self._note(point) for index, point in self.points.items()}
        # A kind deal has few traps, so its notes explain the moves that prepare for others.
        for step in (*(step for step in self.steps if not self._turned_up(step.start)), self._breakthrough()):
            why = self._why(step.start) if len(step) == 1 else None
            if why and len(notes) < FEWEST_NOTES and all(why.name != note.name for note in notes.values()):
                notes.setdefault(step.start, why)
        told = [
            Told(
                self.line.positions[step.start],
                self._words(step),
                self._purpose(group),
                notes.get(step.start),
            )
            for group in (self.steps[g.start : g.stop] for g in cut(len(self.steps), self._ends_group))
            for step in group
        ]
        for stage in list(stages(told, STEPS_A_PICTURE))[1:]:
            told[stage.start] = replace(told[stage.start], needs_picture=True)
        ending = phrase("walkthrough.ending", left=len(self.line.moves) - self.told)
        return Narration(told, ending, (self._idea(), self._opening(), self._turning_point()))

    def _is_trivial(self, index: int) -> bool:
        position = self.line.positions[index]
        all_in_sight = not position.stock and len(position.waste) <= 1 and not _hidden(position)
        return all_in_sight and isinstance(self.line.moves[index], PlayUp)

    def _runs_on(self, start: int, index: int) -> bool:
        last, move = self.line.moves[index - 1 : index + 1]
        if isinstance(last, Draw):
            return isinstance(move, Draw | Recycle)
        if not isinstance(last, PlayUp) or not isinstance(move, PlayUp) or start in self.points:
            return False
        in_sight = move.card in self.seen[start]
        return in_sight and index - start < MOST_UP_IN_A_STEP and not self._turned_up(index - 1)

    def _turned_up(self, index: int) -> Card | None:
        before, after = self.line.positions[index : index + 2]
        pairs = zip(before.columns, after.columns, strict=True)
        return next((new.shown[0] for old, new in pairs if old.hidden != new.hidden), None)

    def _cards(self, indices: range) -> Cards:
        moves = self.line.moves[indices.start : indices.stop]
        return tuple(move.card for move in moves if isinstance(move, Build | PlayUp))

    def _words(self, step: range) -> Phrase:
        before, after = self.line.positions[step.start], self.line.positions[step.stop]
        last = self.line.moves[step[-1]]
        if isinstance(last, Recycle):
            return phrase("walkthrough.recycle", turns=len(step) - 1)
        if isinstance(last, Draw):
            return phrase("walkthrough.turn", turns=len(step), card=after.waste[-1])
        cards = self._cards(step)
        move = phrase("walkthrough.up", cards=cards) if len(cards) > 1 else _move_words(before, last)
        next_card = self._cards(range(step.stop, step.stop + 1))
        freed = before.waste != after.waste and next_card and next_card == after.waste[-1:]
        return phrase(
            "walkthrough.step",
            move=move,
            turned_up=self._turned_up(step[-1]),
            freed=next_card[0] if freed else None,
        )

    def _ends_group(self, group: range) -> bool:
        """A group ends where a spell of turning up hidden cards does."""
        step, following = self.steps[group[-1] : group[-1] + 2]
        spell_over = not self._turned_up(following[-1]) or len(group) >= LONGEST_GROUP
        all_turned = not _hidden(self.line.positions[step.stop])
        return bool(self._turned_up(step[-1])) and (
            all_turned or (spell_over and len(group) >= SHORTEST_GROUP)
        )

    def _purpose(self, group: list[range]) -> Phrase:
        position = self.line.positions[group[0].start]
        lifted = [self._cards(step)[-1] for step in group if self._turned_up(step[-1])]
        if known := [card for card in lifted if card in self.seen[group[0].start]]:
            return phrase("walkthrough.purpose_dig", cards=known[:3])
        return phrase("walkthrough.purpose_finish", stock=bool(position.stock or position.waste))

    def _breakthrough(self) -> range:
        """The step after the opening that digs into the deepest column."""

        def merit(step: range) -> tuple[bool, bool, int]:
            digs = len(step) == 1 and bool(self._turned_up(step.start))
            return digs, step not in self.steps[:OPENING_STEPS], self._depth(step.start)

        return max(self.steps, key=merit)

    def _depth(self, index: int) -> int:
        """How many hidden cards lie under the card that moves."""
        card = self._cards(range(index, index + 1))
        return sum(len(hidden) for hidden, shown in self.line.positions[index].columns if shown[:1] == card)

    def _why(self, index: int) -> Phrase | None:
        """What can be said for a move by someone who knows only the cards seen so far."""
        move, position, after = self.line.moves[index], *self.line.positions[index : index + 2]
        if self._turned_up(index):
            return phrase("walkthrough.why_dig", hidden=self._depth(index))
        if not isinstance(move, Build | PlayUp):
            return None
        buried = [shown[0] for hidden, shown in position.columns if hidden]
        kings = [card for card in (*buried, *position.waste[-1:]) if card.rank == KING]
        if kings and len(_empty_columns(after)) > len(_empty_columns(position)):
            return phrase("walkthrough.why_empty", king=kings[0])
        heirs = [card for card in buried if fits_on(card, move.card)]
        if heirs and isinstance(move, Build) and position.column_of(move.card) is None:
            return phrase("walkthrough.why_place", card=move.card, heir=heirs[0])
        return None

    def _note(self, point: TurningPoint[Move]) -> Phrase:
        position, tempting = self.line.positions[point.index], _tempting(point)
        why = self._why(point.index)
        if isinstance(self.line.moves[point.index], Draw | Recycle):
            buried = (shown[0] for hidden, shown in position.columns if hidden)
            in_waste = tempting.card in position.waste
            idle = (
                in_waste
                and isinstance(tempting, Build)
                and not any(fits_on(c, tempting.card) for c in buried)
            )
            why = phrase("walkthrough.why_wait", card=tempting.card, in_waste=in_waste, idle=idle)
        return phrase(
            "walkthrough.note",
            why=why,
            tempting=_move_words(position, tempting, "walkthrough.tempting"),
            loses=point.loses,
            right=point.right,
            wrong=point.wrong,
        )

    def _idea(self) -> Hint[Position]:
        start = self.line.positions[0]
        lifted = (self._cards(step)[-1] for step in self.steps if self._turned_up(step[-1]))
        first = tuple(card for card in lifted if card in self.seen[0])[:2]
        key = self._key_point()
        wait = key and isinstance(self.line.moves[key.index], Draw | Recycle)
        return Hint(phrase("hints.idea", cards=first, wait=bool(wait)), start, first)

    def _opening(self) -> Hint[Position]:
        opening = self.steps[:OPENING_STEPS]
        words = phrase("hints.opening", steps=[self._words(step) for step in opening])
        return Hint(words, self.line.positions[opening[-1].stop], self._cards(range(opening[-1].stop)))

    def _key_point(self) -> TurningPoint[Move] | None:
        opening = self.steps[:OPENING_STEPS][-1].stop
        return max(
            self.points.values(),
            key=lambda point: (point.index >= opening, point.drop + point.loses),
            default=None,
        )

    def _turning_point(self) -> Hint[Position]:
        point = self._key_point()
        index = point.index if point else self._breakthrough().start
        position = self.line.positions[index]
        words = phrase(
            "hints.turning_point",
            at_start=not index,
            tempting=_move_words(position, _tempting(point), "walkthrough.tempting") if point else None,
            steps=[self._words(step) for step in self.steps if step.start >= index][:3],
        )
        return Hint(
            words, position, (_tempting(point).card,) if point else self._cards(range(index, index + 1))
        )


def _tempting(point: TurningPoint[Move]) -> Build | PlayUp:
    assert isinstance(point.tempting, Build | PlayUp)
    return point.tempting


def _hidden(position: Position) -> bool:
    return any(column.hidden for column in position.columns)


def _empty_columns(position: Position) -> list[int]:
    return [index for index, column in enumerate(position.columns) if not column.shown]


def _move_words(position: Position, move: Build | PlayUp, block: str = "walkthrough.move") -> Phrase:
    if isinstance(move, PlayUp):
        return phrase(block, card=move.card, place=None, stack=False, down=False)
    source, empty = position.column_of(move.card), _empty_columns(position)
    if move.column in empty:
        place = phrase("walkthrough.to_empty", which=empty.index(move.column) + 1, empty=len(empty))
    else:
        place = phrase("walkthrough.onto", card=position.columns[move.column].shown[-1])
    stack = source is not None and position.columns[source].shown[-1] != move.card
    return phrase(block, card=move.card, place=place, stack=stack, down=move.card in position.up_tops)
