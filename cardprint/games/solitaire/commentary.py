"""What the coach is told about one winning line of Solitaire."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile

from cardprint.core.cards import PACK, Card
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire import steps
from cardprint.games.solitaire.ending import drill_starts
from cardprint.games.solitaire.errands import Errand, errands
from cardprint.games.solitaire.pupil import Pupil
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position
from cardprint.games.solitaire.search import solve
from cardprint.games.solitaire.sight import buried, cards_seen, ends, heir, is_low, play_of
from cardprint.games.solitaire.skills import CLEARS_COLUMNS
from cardprint.kinds.patience.commentary import LOSES, PROOF_NODES, Aim, Commentary, Outcome, Step
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

# A move after which the pupil wins one of these games needs no search.
SIFTING_GAMES = 12
# The pupil's games from one position differ little, so it plays this many times fewer than it is asked to.
STEADINESS = 3


class SolitaireCommentary(Commentary[Position, Move]):
    """`pupil` knows what the reader of this deal's level is expected to."""

    def __init__(self, pupil: Pupil, line: Line[Position, Move]) -> None:
        self.pupil, self.rules, self.line = pupil, pupil.rules, line
        self.longest_ending = len(line.moves)
        self.seen = cards_seen(line)
        self.plays = list(map(play_of, line.positions, line.moves))
        self.errands = cache(lambda start: list(errands(self.plays, start)))
        self.read = cache(self._read)

    @cached_property
    def low_cards_left(self) -> dict[int, Card]:
        """Where the line first passes over a low card that no stack wants, and the card that it fits on.

        A card is left out if the line gives in and covers it before anything is turned up.
        """
        first: dict[Card, int] = {}
        for at, position in enumerate(self.line.positions[: self._drill_starts]):
            for low in position.waste[-1:] if not self.plays[at] and buried(position) else ():
                later = takewhile(lambda play: not play.hidden, filter(None, self.plays[at:]))
                end = next((end for end in ends(position) if fits_on(low, end)), None)
                if end and is_low(low) and not heir(position, low) and all(p.onto != end for p in later):
                    first.setdefault(end, at)
        return {at: end for end, at in first.items()}

    def is_mid_turn(self, at: int) -> bool:
        """Between two turns of the stock, where no plan should start unless a low card is being left."""
        turning = at > 0 and self.line.moves[at - 1] == Draw() and not self.plays[at]
        return turning and at not in self.low_cards_left

    def steps(self, moves: range, noted: Container[int]) -> Iterable[Step]:
        return steps.steps(self.line, moves, noted)

    def is_trivial(self, at: int) -> bool:
        return at >= self._drill_starts

    def ending(self, at: int) -> Phrase:
        position = self.line.positions[at]
        if position.stock or position.waste[1:] or buried(position):
            stock = bool(position.stock or position.waste)
            return phrase("walkthrough.drill", stock=stock, all_shown=not buried(position))
        return phrase("walkthrough.ending", left=len(PACK) - sum(position.up))

    def temptations(self, at: int) -> Iterator[tuple[Move, float]]:
        """What someone who knows only the rule card would do."""
        options = Pupil(self.rules, CLEARS_COLUMNS).options(self.line.positions[at], ())
        total = sum(options.values())
        rivals = (move for move in options if move != self.line.moves[at] and not self._is_stale(at, move))
        return ((move, options[move] / total) for move in rivals)

    def prospects(self, at: int, move: Move, games: int) -> float:
        after = self.rules.apply(self.line.positions[at], move)
        return self.pupil.win_rate(after, games // STEADINESS, dice("solitaire/note", games), self.seen[at])

    def outcome(self, at: int, move: Move) -> Outcome | None:
        if self.prospects(at, move, SIFTING_GAMES):
            return None
        after = self.rules.apply(self.line.positions[at], move)
        lost = solve(self.rules, after, Budget(nodes=PROOF_NODES)).verdict is Verdict.UNWINNABLE
        return LOSES if lost else None

    def named(self, at: int, move: Move) -> Phrase:
        if not isinstance(move, Build | PlayUp):
            return phrase("walkthrough.turning")
        words = steps.move_words(self.line.positions[at], move, "walkthrough.tempting")
        return phrase("walkthrough.playing", move=words)

    def guesses(self) -> list[tuple[int, Move]]:
        return self._guesses

    def _is_stale(self, at: int, move: Move) -> bool:
        """Was it on offer before the last turn, or before its card was laid? A note belongs there."""
        if not at or not isinstance(move, Build | PlayUp):
            return False
        if last := self.plays[at - 1]:
            return last.is_laid and move == PlayUp(last.card)
        return move.card not in self.line.positions[at].waste

    def _read(self, start: int, reading: Callable[[Position, Errand], Aim | None]) -> list[Aim]:
        """The errands from here that have this kind of aim. Several techniques ask for the same."""
        position = self.line.positions[start]
        return [aim for errand in self.errands(start) if (aim := reading(position, errand))]

    @cached_property
    def _drill_starts(self) -> int:
        return drill_starts(self.rules, self.line, self.plays)

    @cached_property
    def _guesses(self) -> list[tuple[int, Move]]:
        found: dict[Move, int] = {}
        for at, move in enumerate(self.line.moves[: self._drill_starts]):
            options = self.pupil.options(self.line.positions[at], self.seen[at])
            for rival, worth in options.items():
                as_good = rival != move and worth >= options.get(move, 0)
                if as_good and rival not in found and self.outcome(at, rival):
                    found[rival] = at
                    break
        return [(at, rival) for rival, at in found.items()]
