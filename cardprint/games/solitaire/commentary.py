"""What the coach is told about one winning line of Solitaire: its steps in words, and what tempts."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile

from cardprint.core.cards import PACK, Card
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.hints import SolitaireAdviser
from cardprint.games.solitaire.kernels.pupil import CLEARS_COLUMNS
from cardprint.games.solitaire.player import Pupil
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.search import solve
from cardprint.games.solitaire.sight import Errand, Play, buried, play_of
from cardprint.kinds.patience.commentary import LOSES, PROOF_NODES, Aim, Commentary, Outcome, Step
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

# A move after which the pupil wins one of these games needs no search.
SIFTING_GAMES = 12
# The pupil's games from one position differ little, so it plays this many times fewer than it is asked to.
STEADINESS = 3
MOST_HIDDEN_IN_DRILL = 2
MOST_UP_IN_A_STEP = 4


class SolitaireCommentary(Commentary[Position, Move]):
    """The `pupil` has learnt the techniques that a reader at this deal's level is expected to know."""

    rules: SolitaireRules

    def __init__(self, pupil: Pupil, line: Line[Position, Move]) -> None:
        self.pupil, self.rules, self.line = pupil, pupil.rules, line
        self.longest_ending = len(line.moves)
        self.seen, self.spread = sight.cards_seen(line), sight.cards_seen(line, spreading=True)
        self.plays = list(map(play_of, line.positions, line.moves))
        self.errands = cache(lambda start: list(sight.errands(self.plays, start, self.to_come(start))))

    def to_come(self, at: int) -> frozenset[Card]:
        return sight.may_come(self.rules, self.line.positions[at], self.seen[at])

    def until_turned_up(self, at: int) -> Iterator[Play]:
        """The line's moves of cards from here, short of the next that turns one up."""
        return takewhile(lambda play: not play.hidden, filter(None, self.plays[at:]))

    @cached_property
    def low_cards_left(self) -> dict[int, Card]:
        """Where the line first passes over a low card that no stack wants, and the card that it fits on.

        A card is left out if the line gives in and covers it before anything is turned up.
        """
        first: dict[Card, int] = {}
        for at, position in enumerate(self.line.positions[: self._drill_starts]):
            for low in position.waste[-1:] if not self.plays[at] and buried(position) else ():
                end = next((end for end in sight.ends(position) if fits_on(low, end)), None)
                idle = sight.is_low(low) and not sight.is_wanted(position, low)
                if end and idle and all(play.onto != end for play in self.until_turned_up(at)):
                    first.setdefault(end, at)
        return {at: end for end, at in first.items()}

    def read(self, start: int, *readings: Callable[[Position, Errand], Aim | None]) -> Iterator[Aim]:
        """The aims that these readings find in the errands from here."""
        position = self.line.positions[start]
        return filter(None, (read(position, errand) for read in readings for errand in self.errands(start)))

    def is_mid_turn(self, at: int) -> bool:
        """Between two turns of the stock, where no plan should start unless a low card is being left."""
        turning = at > 0 and self.line.moves[at - 1] == Draw() and not self.plays[at]
        return turning and at not in self.low_cards_left

    def steps(self, moves: range, noted: Container[int]) -> Iterable[Step]:
        line, start = self.line, moves.start
        # A card that the reader is told to pass over has to be shown.
        stops = {at for at in moves if at in noted or at in self.low_cards_left}
        for end in range(start + 1, moves.stop + 1):
            if end == moves.stop or end in stops or not _runs_on(line, start, end):
                words = _words(line, start, end, noted=start in noted)
                turning = isinstance(line.moves[start], Draw | Recycle)
                if turning and start in stops and (card := sight.playable_waste(line.positions[start])):
                    words = phrase("walkthrough.pass_over", card=card, turning=words)
                yield Step(range(start, end), words)
                start = end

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
        options = Pupil(self.rules, habits=CLEARS_COLUMNS).options(self.line.positions[at], ())
        total = sum(options.values())
        rivals = (move for move in options if move != self.line.moves[at] and not self._is_stale(at, move))
        return ((move, options[move] / total) for move in rivals)

    def prospects(self, at: int, move: Move, games: int) -> float:
        after = self.rules.apply(self.line.positions[at], move)
        return self.pupil.win_rate(after, games // STEADINESS, dice("solitaire/note", games), self.spread[at])

    def outcome(self, at: int, move: Move) -> Outcome | None:
        if self.prospects(at, move, SIFTING_GAMES):
            return None
        after = self.rules.apply(self.line.positions[at], move)
        lost = solve(self.rules, after, Budget(nodes=PROOF_NODES)).verdict is Verdict.UNWINNABLE
        return LOSES if lost else None

    def named(self, at: int, move: Move) -> Phrase:
        if not isinstance(move, Build | PlayUp):
            return phrase("walkthrough.turning")
        words = _move_words(self.line.positions[at], move, "walkthrough.tempting")
        return phrase("walkthrough.playing", move=words)

    def adviser(self) -> SolitaireAdviser:
        """Hints are for the pupil of the level below."""
        below = [each for each in self.pupil.learnt if each.level is not self.pupil.learnt[-1].level]
        return SolitaireAdviser(Pupil(self.rules, below), self.line)

    def guesses(self) -> Iterator[tuple[int, Move]]:
        found: set[Move] = set()
        for at, move in enumerate(self.line.moves[: self._drill_starts]):
            if len(self.seen[at]) == len(PACK):
                break
            options = self.pupil.options(self.line.positions[at], self.spread[at])
            for rival, worth in options.items():
                as_good = rival != move and worth >= options.get(move, 0)
                if as_good and rival not in found and self.outcome(at, rival):
                    found.add(rival)
                    yield at, rival
                    break

    def _is_stale(self, at: int, move: Move) -> bool:
        """Was the move on offer before the last turn, or before its card was laid? A note belongs there."""
        if not at or not isinstance(move, Build | PlayUp):
            return False
        if last := self.plays[at - 1]:
            return last.is_laid and move == PlayUp(last.card)
        return move.card not in self.line.positions[at].waste

    @cached_property
    def _drill_starts(self) -> int:
        """The first place from which the line does no more than the drill, and the drill is sure to win."""
        plays, positions, start = self.plays, self.line.positions, len(self.plays)
        while start and sight.hidden_count(positions[start - 1]) <= MOST_HIDDEN_IN_DRILL:
            if (play := plays[start - 1]) and not (play.up or play.from_waste):
                break
            start -= 1
        fresh = (at for at in range(start, len(plays) + 1) if at == start or plays[at - 1])
        return next(at for at in fresh if sight.drill_wins(self.rules, positions[at]))


def _move_words(position: Position, move: Build | PlayUp, block: str, *, from_waste: bool = False) -> Phrase:
    play, place = play_of(position, move), None
    assert play
    if play.onto:
        place = phrase("walkthrough.onto", card=play.onto)
    elif isinstance(move, Build):
        empty = [index for index, column in enumerate(position.columns) if not column.shown]
        place = phrase("walkthrough.to_empty", which=empty.index(move.column) + 1, empty=len(empty))
    source = {"down": move.card in position.up_tops, "off": play.bared if play.splits else None}
    return phrase(block, card=move.card, place=place, stack=play.stack, from_waste=from_waste, **source)


def _runs_on(line: Line[Position, Move], start: int, at: int) -> bool:
    last, move = line.moves[at - 1 : at + 1]
    if isinstance(last, Draw):
        return isinstance(move, Draw | Recycle)
    if not isinstance(last, PlayUp) or not isinstance(move, PlayUp) or at - start == MOST_UP_IN_A_STEP:
        return False
    first = line.positions[start]
    on_columns = sight.in_sight(first).difference(first.waste)
    return {last.card, move.card} <= on_columns and not _turned_up(line, at - 1)


def _turned_up(line: Line[Position, Move], at: int) -> Card | None:
    pairs = zip(line.positions[at].columns, line.positions[at + 1].columns, strict=True)
    return next((new.shown[0] for old, new in pairs if old.hidden != new.hidden), None)


def _words(line: Line[Position, Move], start: int, end: int, *, noted: bool) -> Phrase:
    before, after, last = line.positions[start], line.positions[end], line.moves[end - 1]
    if isinstance(last, Recycle):
        return phrase("walkthrough.recycle", turns=end - start - 1)
    if isinstance(last, Draw):
        return phrase("walkthrough.turn", turns=end - start, card=after.waste[-1])
    if end - start > 1:
        cards = [move.card for move in line.moves[start:end] if isinstance(move, PlayUp)]
        move = phrase("walkthrough.up", cards=cards)
    else:
        unsaid = last.card in before.waste and not (start and line.positions[start - 1].waste != before.waste)
        move = _move_words(before, last, "walkthrough.move", from_waste=unsaid)
    following = [move.card for move in line.moves[end : end + 1] if isinstance(move, Build | PlayUp)]
    freed = before.waste != after.waste and following and following[0] in after.waste
    play = play_of(line.positions[end - 1], last)
    return phrase(
        "walkthrough.step",
        move=move,
        turned_up=_turned_up(line, end - 1),
        freed=following[0] if freed else None,
        rival=sight.rival(before, play) if play and not noted else None,
    )
