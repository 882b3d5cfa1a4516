"""What can be said about one won game of 13 Pyramid: its steps, its choices and what tempts."""

from collections.abc import Container, Iterator
from functools import cache
from itertools import takewhile

from cardprint.core.rules import Line
from cardprint.games.pyramid.hints import PyramidAdviser
from cardprint.games.pyramid.player import Pupil
from cardprint.games.pyramid.rules import Draw, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.search import Outlook, odds
from cardprint.games.pyramid.sight import from_pyramid
from cardprint.games.pyramid.techniques import MOVES_AHEAD, TECHNIQUES, Choice, PyramidTechnique
from cardprint.kinds.patience.commentary import LOSES, Commentary, Outcome, Step
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

TODAYS_PRECEDENCE = 10


class PyramidCommentary(Commentary[Position, Move]):
    """For a player who has learnt the first `known` techniques."""

    rules: PyramidRules
    longest_ending = 3

    def __init__(self, rules: PyramidRules, line: Line[Position, Move], known: int) -> None:
        self.rules, self.line, self.known = rules, line, known
        self.deck = line.positions[0].standing + line.positions[0].deck
        self._outlook = Outlook(rules, self.deck)
        self.legal = [rules.legal_moves(position) for position in line.positions]
        self.choices, self.reasons = cache(self._choices), cache(self._reasons)
        self.odds = cache(lambda choice: odds(rules, choice.position, choice.take, choice.rival))

    def steps(self, moves: range, noted: Container[int]) -> Iterator[Step]:
        """A step is a take, with the draws that lead up to it if it uses the last of them."""
        line, start = self.line, moves.start
        for at in moves:
            taken = line.moves[at] != Draw()
            if at == moves[-1] or taken or not (line.positions[at + 1].drawn or line.moves[at + 1] == Draw()):
                yield Step(range(start, at + 1), _step(line, range(start, at + 1)))
                start = at + 1

    def is_trivial(self, at: int) -> bool:
        """A take is trivial when it needs no draw and there is no other take to think about."""
        return not self.line.positions[at].drawn and self.takes(at) == [self.line.moves[at]]

    def ending(self, at: int) -> Phrase:
        takes = list(map(_take, self.line.positions[at:], self.line.moves[at:]))
        return phrase("walkthrough.ending", takes=takes, spare=len(self.line.end.deck))

    def temptations(self, at: int) -> Iterator[tuple[Move, float]]:
        """A beginner takes any 13. It is a mistake only if the cards in sight say so."""
        for choice in self.choices(at):
            if self.odds(choice).favourable:
                yield choice.rival, 1 / len(self.takes(at))

    def prospects(self, at: int, move: Move, games: int) -> float:
        after = self.rules.apply(self.line.positions[at], move)
        return Pupil(self.rules, dice("pyramid/notes", at), self.known, after).win_rate(self.deck, games)

    def outcome(self, at: int, move: Move) -> Outcome | None:
        if self.loses(at, move):
            return LOSES
        risky = odds(self.rules, self.line.positions[at], self.line.moves[at], move).much_safer
        return Outcome(False, phrase("plans.risky")) if risky else None

    def named(self, at: int, move: Move) -> Phrase:
        position = self.line.positions[at]
        return phrase("plans.move", cards=from_pyramid(position, move), drawn=position.drawn)

    def adviser(self) -> PyramidAdviser:
        return PyramidAdviser(self.rules, self.line, self._outlook)

    def guesses(self) -> Iterator[tuple[int, Move]]:
        for at, move in enumerate(self.line.moves):
            for rival in self.legal[at]:
                fatal = rival != move and self.loses(at, rival)
                if fatal and not odds(self.rules, self.line.positions[at], move, rival).favourable:
                    yield at, rival
                    break

    def precedence(self, technique: PyramidTechnique) -> int:
        """Who speaks first: the level's own technique, then the simplest."""
        place = TECHNIQUES.index(technique)
        return TODAYS_PRECEDENCE if place == self.known - 1 else -place

    def explains_every_choice(self) -> bool:
        return all(
            any(map(self.reasons, self.choices(at))) or self.is_plain(at) or self.is_even(at)
            for at, move in enumerate(self.line.moves)
            if isinstance(move, Take)
        )

    def turns_on(self, technique: PyramidTechnique) -> bool:
        """Whether this technique saves the player from a real mistake."""
        return any(
            technique in self.reasons(choice) and self.outcome(at, choice.rival)
            for at in range(len(self.line.moves))
            for choice in self.choices(at)
        )

    def end_of_run(self, start: int) -> int:
        return start + 1 + len(list(takewhile(self.is_plain, range(start + 1, len(self.line.moves)))))

    def end_of_wait(self, start: int) -> int | None:
        """The move after the draws that had to be made, and after the next take if that is no choice."""
        end = start
        while self.legal[end] == [Draw()]:
            end += 1
        if end == start:
            return None
        return end + bool(self.line.positions[end].drawn and self.is_plain(end))

    def is_plain(self, at: int) -> bool:
        """Whether the move is a take that rules no other take out."""
        return isinstance(self.line.moves[at], Take) and not self.choices(at)

    def is_even(self, at: int) -> bool:
        """Whether the move is a choice that matters little, as far as the cards in sight tell."""
        weighed = [self.odds(choice) for choice in self.choices(at)]
        return bool(weighed) and not weighed[0].much_safer and not any(o.swapped.much_safer for o in weighed)

    def takes(self, at: int) -> list[Take]:
        return [move for move in self.legal[at] if isinstance(move, Take)]

    def loses(self, at: int, move: Move) -> bool:
        return not self._outlook.can_win(self.rules.apply(self.line.positions[at], move))

    def _choices(self, at: int) -> list[Choice]:
        """A choice for each take that the line's take rules out, the strongest first."""
        position, take = self.line.positions[at], self.line.moves[at]
        if isinstance(take, Draw):
            return []
        ahead = self.line.moves[at + 1 : at + 1 + MOVES_AHEAD]
        following = tuple(takewhile(lambda move: move != Draw(), ahead))
        rivals = (rival for rival in self.takes(at) if rival != take and rival.cards & take.cards)
        found = [Choice(self.rules, position, take, rival, following) for rival in rivals]
        return sorted(found, key=lambda choice: self.odds(choice).ours - self.odds(choice).theirs)

    def _reasons(self, choice: Choice) -> dict[PyramidTechnique, Phrase]:
        """A true remark is no reason unless the cards in sight do favour the take."""
        if not self.odds(choice).favourable:
            return {}
        return {technique: reason for technique in TECHNIQUES if (reason := technique.reason(choice))}


def _step(line: Line[Position, Move], span: range) -> Phrase:
    seen = [line.positions[at].deck[0] for at in span if line.moves[at] == Draw()]
    position, move = line.positions[span[-1]], line.moves[span[-1]]
    if isinstance(move, Take):
        take = _take(position, move)
        if position.drawn and not seen:
            return phrase("walkthrough.step_use", drawn=position.drawn, take=take)
        return phrase("walkthrough.step", discards=seen[:-1], drawn=position.drawn, take=take)
    if drawn := line.positions[span.stop].drawn:
        return phrase("walkthrough.step_draw", discards=seen[:-1], drawn=drawn)
    return phrase("walkthrough.step", discards=seen, drawn=None, take=None)


def _take(position: Position, move: Move) -> Phrase:
    """The move as the object of a verb."""
    cards = from_pyramid(position, move)
    return phrase(
        "walkthrough.take",
        cards=cards,
        values=[card.rank for card in (position.drawn, *cards) if card],
        with_drawn=bool(position.drawn),
        covered=bool(position.covering(cards[-1])),
    )
