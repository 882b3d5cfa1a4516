"""A round as people tell it: in turns, of which a few teach something."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.eights.player import Lesson, lessons
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, playable
from cardprint.games.eights.scoring import card_points
from cardprint.games.eights.techniques import techniques_for

MOST_MOMENTS = 6
MOST_OF_A_TECHNIQUE = 2
LARGEST_PICTURED_HAND = 10


@dataclass(frozen=True)
class Turn:
    """Any draws, which lead from `before` to `choosing`, and then `last`: a card or a pass, or a draw where
    a record breaks off."""

    rules: EightsRules
    number: int
    before: Position
    choosing: Position
    last: Move
    after: Position

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def play(self) -> Play | None:
        return self.last if isinstance(self.last, Play) else None

    @property
    def drawn(self) -> Cards:
        return self.before.stock[: len(self.before.stock) - len(self.after.stock)]

    @property
    def could_play(self) -> bool:
        return bool(playable(self.before.hands[self.seat], self.before.top, self.before.suit))

    @property
    def gambles(self) -> bool:
        """It keeps points that it could shed, with a rival on their last card. Nobody should be told to."""
        hands = self.choosing.hands
        if not (self.rules.scored and self.play and any(len(hand) == 1 for hand in hands)):
            return False
        fits = playable(hands[self.seat], self.choosing.top, self.choosing.suit)
        return card_points(self.play.card) < max(map(card_points, fits))

    @property
    def lessons(self) -> list[Lesson]:
        # A draw by choice is no technique's, and nothing matters once the round is over.
        if (
            not self.play
            or (self.drawn and self.could_play)
            or self.gambles
            or self.rules.is_over(self.after)
        ):
            return []
        return lessons(self.rules.view(self.choosing, self.seat), self.play, techniques_for(self.rules))

    @property
    def rule_shown(self) -> str | None:
        """A rule that beginners miss, of which this turn is an example."""
        if not self.play or self.rules.is_over(self.after):
            return None
        if self.drawn and self.could_play:
            return "draws_by_choice"
        if len(self.drawn) > 1 and len(playable(self.drawn, self.before.top, self.before.suit)) == 1:
            return "draws_on" if self.play.card == self.drawn[-1] else None
        return "names_suit" if self.play.suit != self.play.card.suit else None


def turns_of(rules: EightsRules, line: Line[Position, Move]) -> list[Turn]:
    at = line.positions
    return [
        Turn(rules, number, at[first], at[end - 1], line.moves[end - 1], at[end])
        for number, (first, end) in enumerate(_spans(line.moves), 1)
    ]


def moments_of(turns: Sequence[Turn]) -> dict[int, Lesson]:
    """The lessons to print, by turn number: the clearest of each technique, and then others to fill the
    longest stretches without one."""
    pictured = (turn for turn in turns if len(turn.choosing.hands[turn.seat]) <= LARGEST_PICTURED_HAND)
    offered = [(turn.number, lesson) for turn in pictured for lesson in turn.lessons]
    chances = Counter(lesson.technique for _, lesson in offered)
    moments: dict[int, Lesson] = {}

    def alike(lesson: Lesson) -> list[Lesson]:
        return [other for other in moments.values() if other.technique is lesson.technique]

    def is_fresh(number: int, lesson: Lesson) -> bool:
        passed_over = [other.instead.card for other in alike(lesson)]
        has_room = number not in moments and len(passed_over) < MOST_OF_A_TECHNIQUE
        return has_room and lesson.instead.card not in passed_over

    def appeal(offer: tuple[int, Lesson]) -> tuple[int, ...]:
        number, lesson = offer
        apart = min((abs(number - other) for other in moments), default=0)
        if alike(lesson):
            return False, apart, lesson.lead
        # A rare technique has first pick of the turns.
        return True, -chances[lesson.technique], lesson.lead, apart

    while len(moments) < MOST_MOMENTS and (fresh := [offer for offer in offered if is_fresh(*offer)]):
        number, lesson = max(fresh, key=appeal)
        moments[number] = lesson
    return moments


def first_examples(turns: Sequence[Turn]) -> dict[int, str]:
    """The rules that beginners miss, each by the number of the first turn to show it."""
    firsts = {turn.rule_shown: turn.number for turn in reversed(turns)}
    return {number: rule for rule, number in firsts.items() if rule}


def _spans(moves: Sequence[Move]) -> Iterator[tuple[int, int]]:
    first = 0
    for end, move in enumerate(moves, 1):
        if move is not Action.DRAW or end == len(moves):
            yield first, end
            first = end
