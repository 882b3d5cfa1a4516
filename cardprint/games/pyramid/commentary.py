"""What can be said about one won game of 13 Pyramid: its choices, its runs of 13s and its waits."""

from collections.abc import Container, Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import cast

from cardprint.core.rules import Line
from cardprint.games.pyramid import steps
from cardprint.games.pyramid.choices import Choice, Odds, from_pyramid
from cardprint.games.pyramid.kernels.exhaust import Outlook
from cardprint.games.pyramid.pupil import Pupil
from cardprint.games.pyramid.rules import Draw, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.techniques import MOVES_AHEAD, TECHNIQUES, PyramidTechnique
from cardprint.games.pyramid.yardstick import odds
from cardprint.kinds.patience.coach import LATEST_HINT
from cardprint.kinds.patience.commentary import LOSES, MOST_MOVES, Aim, Commentary, Outcome, Step
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

# A choice takes in the draws after it only where it would otherwise stand alone.
WAIT_AFTER_CHOICE = -4
TELLING_CHOICE, EACH_RUNG, TODAYS_STANDING = 2, 0.1, 10


class PyramidCommentary(Commentary[Position, Move]):
    """`known` counts the techniques of the deal's level."""

    longest_ending = 3

    def __init__(self, rules: PyramidRules, line: Line[Position, Move], known: int) -> None:
        self.rules, self.line, self.known = rules, line, known
        self.deck = line.positions[0].standing + line.positions[0].deck
        self.legal = [rules.legal_moves(position) for position in line.positions]
        self.choices, self.reasons, self._odds = (
            cache(self._choices),
            cache(self._reasons),
            cache(self._weighed),
        )

    def steps(self, moves: range, noted: Container[int]) -> Iterator[Step]:
        return steps.steps(self.line, moves)

    def is_trivial(self, at: int) -> bool:
        """A take is trivial when it needs no draw and there is no other take to think about."""
        return not self.line.positions[at].drawn and self._takes(at) == [self.line.moves[at]]

    def ending(self, at: int) -> Phrase:
        return steps.ending(self.line, at)

    def temptations(self, at: int) -> Iterator[tuple[Move, float]]:
        """A beginner takes any 13. It is a mistake only if the cards in sight say so."""
        for choice in self.choices(at):
            if self._odds(choice).favourable:
                yield choice.rival, 1 / len(self._takes(at))

    def prospects(self, at: int, move: Move, games: int) -> float:
        after = self.rules.apply(self.line.positions[at], move)
        return Pupil(self.rules, self.known).win_rate(self.deck, games, dice("pyramid/notes", at), after)

    def outcome(self, at: int, move: Move) -> Outcome | None:
        if self._loses(at, move):
            return LOSES
        risky = odds(self.rules, self.line.positions[at], self.line.moves[at], move).much_safer
        return Outcome(False, phrase("plans.risky")) if risky else None

    def named(self, at: int, move: Move) -> Phrase:
        position = self.line.positions[at]
        cards = from_pyramid(position, move) if isinstance(move, Take) else ()
        return phrase("plans.move", cards=cards, drawn=position.drawn)

    def guesses(self) -> Iterator[tuple[int, Move]]:
        for at, move in enumerate(self.line.moves):
            for rival in self.legal[at]:
                fatal = rival != move and self._loses(at, rival)
                if fatal and not odds(self.rules, self.line.positions[at], move, rival).favourable:
                    yield at, rival
                    break

    def standing(self, technique: PyramidTechnique) -> int:
        """Who speaks first: the level's own technique, then the simplest."""
        place = TECHNIQUES.index(technique)
        return TODAYS_STANDING if place == self.known - 1 else -place

    def explains_every_choice(self) -> bool:
        return all(
            any(map(self.reasons, self.choices(at))) or self._is_plain(at) or self._is_even(at)
            for at, move in enumerate(self.line.moves)
            if isinstance(move, Take)
        )

    def turns_on(self, technique: PyramidTechnique) -> bool:
        """Whether this technique saves the player from a real mistake, early enough for a hint."""
        return any(
            technique in self.reasons(choice) and self.outcome(at, choice.rival)
            for at in range(int(LATEST_HINT * len(self.line.moves)))
            for choice in self.choices(at)
        )

    def aims_of_choice(self, technique: PyramidTechnique, start: int) -> Iterator[Aim]:
        for choice in self.choices(start):
            if reason := self.reasons(choice).get(technique):
                telling = self._odds(choice).much_safer + self._loses(start, choice.rival)
                merit = TELLING_CHOICE * telling + EACH_RUNG * self.standing(technique)
                marked = choice.take.highest_first
                for end, then in self._continuations(start):
                    facts = Phrase(reason.name, {**reason.facts, "then": then})
                    yield Aim(end, facts, marked, merit + WAIT_AFTER_CHOICE * bool(then))

    def aims_of_run(self, start: int) -> Iterator[Aim]:
        """13s that leave nothing to decide, or nothing that matters much."""
        position, move = self.line.positions[start], self.line.moves[start]
        if isinstance(move, Draw) or not (self._is_plain(start) or self._is_even(start)):
            return
        stop = self._end_of_run(start)
        for end, then in self._continuations(start):
            facts = steps.run_facts(self.line, range(start, min(end, stop)))
            only = all(len(self._takes(at)) == 1 for at in range(start, min(end, stop)))
            if choices := self.choices(start):
                words = phrase("plans.even", then=then, **facts, **choices[0].facts)
                yield Aim(end, words, move.highest_first, -1)
            else:
                words = phrase("plans.run", then=then, only=only, drawn=position.drawn, **facts)
                yield Aim(end, words, move.highest_first)

    def aims_of_wait(self, start: int) -> Iterator[Aim]:
        """However long it is, a wait is one plan: nothing changes until it ends."""
        if end := self._end_of_wait(start):
            position = self.line.positions[start]
            yield Aim(end, phrase("plans.wait", **steps.wait_facts(self.rules, position)), position.uncovered)

    def _continuations(self, start: int) -> Iterator[tuple[int, Phrase | None]]:
        """Where a plan that opens with this take can end, and the wait that it then includes."""
        stop = self._end_of_run(start)
        for end in range(start + 1, stop + 1):
            yield end, None
        if (waited := self._end_of_wait(stop)) and waited - start <= MOST_MOVES:
            yield waited, Phrase("plans.then", steps.wait_facts(self.rules, self.line.positions[stop]))

    def _end_of_run(self, start: int) -> int:
        return start + 1 + len(list(takewhile(self._is_plain, range(start + 1, len(self.line.moves)))))

    def _end_of_wait(self, start: int) -> int | None:
        """After the draws that had to be made, and the take that ends them if that is no choice."""
        end = start
        while self.legal[end] == [Draw()]:
            end += 1
        if end == start:
            return None
        return end + bool(self.line.positions[end].drawn and self._is_plain(end))

    def _is_plain(self, at: int) -> bool:
        return isinstance(self.line.moves[at], Take) and not self.choices(at)

    def _is_even(self, at: int) -> bool:
        weighed = [self._odds(choice) for choice in self.choices(at)]
        return bool(weighed) and not weighed[0].much_safer and not any(o.swapped.much_safer for o in weighed)

    def _takes(self, at: int) -> list[Take]:
        return [move for move in self.legal[at] if isinstance(move, Take)]

    def _choices(self, at: int) -> list[Choice]:
        """One for each take that the line's take rules out, the strongest first."""
        position, take = self.line.positions[at], self.line.moves[at]
        if isinstance(take, Draw):
            return []
        ahead = self.line.moves[at + 1 : at + 1 + MOVES_AHEAD]
        following = tuple(cast(Take, move) for move in takewhile(lambda move: isinstance(move, Take), ahead))
        rivals = (rival for rival in self._takes(at) if rival != take and rival.cards & take.cards)
        found = [Choice(self.rules, position, take, rival, following) for rival in rivals]
        return sorted(found, key=lambda choice: self._odds(choice).ours - self._odds(choice).theirs)

    def _reasons(self, choice: Choice) -> dict[PyramidTechnique, Phrase]:
        """A true remark is no reason unless the cards in sight do favour the take."""
        if not self._odds(choice).favourable:
            return {}
        return {technique: reason for technique in TECHNIQUES if (reason := technique.reason(choice))}

    def _weighed(self, choice: Choice) -> Odds:
        return odds(self.rules, choice.position, choice.take, choice.rival)

    def _loses(self, at: int, move: Move) -> bool:
        return not self._outlook.can_win(self.rules.apply(self.line.positions[at], move))

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self.rules, self.deck)
