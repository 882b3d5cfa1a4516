"""The recipes of new puzzles. Codes depend on this file and on endings.txt, so both are frozen.

An ending in which one move wins, and the others look as good and soon jam, is too rare to find while someone
waits. benchmarks/montana_endings.py found these on narrow boards. Here one is dealt in fresh suits and rows,
and widened to the board in play. Its choices and its win are worked out anew from the cards.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards, Suit
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games.montana.puzzles.failures import jam, short_win
from cardprint.games.montana.puzzles.openings import Idea
from cardprint.games.montana.puzzles.recipes import Alive, Home, King, Row, Run
from cardprint.games.montana.rules import ROWS, MontanaRules, Move, Position
from cardprint.games.montana.sight import Effect, links, on_offer
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.page.text import phrase

STREAM = "montana/ending"
LONGEST_TRAIL, LONGEST_JAM = 8, 6
RECIPES = {
    23: ("build-the-runs", Level.GENTLE),
    24: ("keep-a-space-alive", Level.GENTLE),
    25: ("build-the-runs", Level.EASY),
    26: ("keep-a-space-alive", Level.EASY),
    27: ("every-card-has-a-home", Level.EASY),
    28: ("every-card-has-a-home", Level.MEDIUM),
    29: ("choose-the-row", Level.MEDIUM),
    30: ("make-room", Level.MEDIUM),
    31: ("make-room", Level.HARD),
    32: ("watch-the-kings", Level.HARD),
    33: ("follow-a-space", Level.HARD),
    34: ("watch-the-kings", Level.EXPERT),
    35: ("follow-a-space", Level.EXPERT),
    36: ("make-room", Level.EXPERT),
}


class Ending(NamedTuple):
    """A place is `.` if it is as in the won game, `-` for a space, or `b5` for the 5 of the second row."""

    is_obvious: bool  # the most tempting move is the right one
    still: tuple[int, ...]  # columns that play no part, and so can be repeated
    places: tuple[str, ...]

    def deck(self, stream: Stream, top: int) -> Cards:
        width, suits, aces = len(self.places) // ROWS, stream.shuffled(Suit), iter(Suit)
        columns = sorted([*range(width), *(stream.pick(self.still) for _ in range(top - width))])

        def card(row: int, column: int) -> Card:
            place = self.places[row * width + columns[column]]
            if place == "-" or (place == "." and column == top - 1):
                return Card(ACE, next(aces))
            if place == ".":
                return Card(column + 2, suits[row])
            return Card(columns.index(int(place[1]) - 2) + 2, suits["abcd".index(place[0])])

        return tuple(card(row, column) for row in stream.shuffled(range(ROWS)) for column in range(top))


@cache
def endings(recipe: int, top: int) -> list[Ending]:
    lines = map(str.split, files(__package__).joinpath("endings.txt").read_text("ascii").splitlines())
    return [
        Ending(kind == "obvious", tuple(map(int, still)), tuple(places))
        for number, kind, still, *places in lines
        if int(number) == recipe and len(places) <= ROWS * top
    ]


def drawn(recipe: int, number: int, top: int) -> tuple[Ending, Stream]:
    """An odd number has the obvious move right, and an even one wrong, if this board has both kinds."""
    stream, fitting = Stream(f"{STREAM}/{recipe}", number), endings(recipe, top)
    return stream.pick([each for each in fitting if each.is_obvious == number % 2] or fitting), stream


def trail(choice: Effect) -> list[Effect]:
    """This move, the one that fills the space that it leaves, and so on. Which 2 starts a row is a choice."""
    steps = [choice]
    while len(steps) < LONGEST_TRAIL:
        offered = on_offer(choice.rules, steps[-1].result)
        if not (sequel := [step for step in offered if step.space == steps[-1].origin and step.after]):
            break
        steps += sequel
    return steps


def _rows(choice: Effect) -> Iterator[Idea]:
    """A 2 takes the row that is plainly its suit's, or another card has to move before it does."""
    yield from Row.ideas(choice)
    for two in on_offer(choice.rules, choice.before) if choice.after else ():
        for idea in Row.ideas(two):
            yield Idea((choice.move,), phrase("pencil.row_waits", row=idea.words, card=choice.card))


def _room(choice: Effect) -> Iterator[Idea]:
    steps = trail(choice)[:2]
    if len(steps) == 2 and (last := steps[1]).goes_home and (chain := links(choice.before, steps)):
        facts = {"card": choice.card, "after": choice.after, "owner": last.card, "row": last.row + 1}
        yield Idea((choice.move, last.move), phrase("pencil.room", **facts, links=chain, first=None))


def _kings(choice: Effect) -> Iterator[Idea]:
    """A King with a space after it moves, or is given the way to."""
    yield from King.ideas(choice)
    for king in filter(choice.enables, on_offer(choice.rules, choice.result)):
        is_last = (king.origin + 1) % choice.rules.top == 0
        blocks = not is_last and king.origin + 1 in choice.before.spaces and not king.leaves_home
        if king.card.rank == choice.rules.top and blocks and king.result.takes(king.origin):
            words = phrase("pencil.way_out", card=choice.card, king=king.card, after=king.after)
            yield Idea((choice.move, king.move), words)


def _follow(choice: Effect) -> Iterator[Idea]:
    """A trail as far as its best point, which is where most cards are first at home."""
    steps = trail(choice)
    gains = list(accumulate(step.goes_home - step.leaves_home for step in steps))
    steps = steps[: gains.index(max(gains)) + 1]
    if choice.after and len(steps) > 2 and max(gains) > 0 and not steps[1].goes_home:
        home = [step.card for step in steps if step.goes_home]
        if len({step.card for step in steps}) == len(steps):
            words = phrase("pencil.trail", cards=[step.card for step in steps], home=home)
            yield Idea(tuple(step.move for step in steps), words)


IDEAS: Mapping[str, Callable[[Effect], Iterator[Idea]]] = {
    "build-the-runs": Run.ideas,
    "keep-a-space-alive": Alive.ideas,
    "every-card-has-a-home": Home.ideas,
    "choose-the-row": _rows,
    "make-room": _room,
    "watch-the-kings": _kings,
    "follow-a-space": _follow,
}


def choices(rules: MontanaRules, position: Position) -> list[Effect]:
    """Every move on offer, but that nobody would pull a 2 out of a run."""
    return [choice for choice in on_offer(rules, position) if choice.after or not choice.leaves_home]


def pose(rules: MontanaRules, position: Position, recipe: int) -> Dilemma[Move] | None:
    (technique, level), offered = RECIPES[recipe], choices(rules, position)
    wrong = [choice.move for choice in offered if jam(choice, LONGEST_JAM)]
    answers = [choice for choice in offered if choice.move not in wrong]
    for idea in IDEAS[technique](answers[0]) if len(answers) == 1 else ():
        if (rest := short_win(rules, reduce(rules.apply, idea.moves, position))) is not None:
            return Dilemma((*idea.moves, *rest), wrong, technique, level)
    return None
