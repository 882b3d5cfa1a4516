"""What a puzzle's code means: its recipe, and what each technique sees in a move.

This is frozen, with all that it calls on: `openings`, `failures`, `sight` and the rules.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate

from cardprint.core.levels import Level
from cardprint.games.montana.puzzles.failures import MOST_CARDS, jam, short_win
from cardprint.games.montana.puzzles.openings import Idea, Motif, Recipe
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.sight import (
    Effect,
    at_home_if,
    clear_row,
    free_rows,
    free_suits,
    left_of,
    links,
    on_offer,
)
from cardprint.kinds.patience.puzzle import CHOICES, Dilemma
from cardprint.kinds.puzzle import MOST_WRONG
from cardprint.page.text import phrase

LONGEST_CHAIN, LONGEST_TRAIL, LONGEST_JAM = 4, 8, 6
# The most cards that a beginner has to follow, to see a wrong move fail.
BEGINNERS_JAM = 3


class Run(Motif):
    """The right move adds to a run."""

    technique, level = "build-the-runs", Level.GENTLE

    def is_right(self, origin: int, place: int) -> bool:
        run = slice(place - place % self.top, place + 1)
        return self.deck[run] == self.won[run]

    def tempts(self, origin: int, space: int) -> bool:
        return self.deck[origin] != self.won[space]

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        if choice.builds and choice.after:
            yield _idea(choice, "run", row=choice.row + 1)


class Alive(Motif):
    """The right move leaves a live space."""

    technique, level = "keep-a-space-alive", Level.GENTLE

    def is_right(self, origin: int, place: int) -> bool:
        return self.is_live(origin)

    def tempts(self, origin: int, space: int) -> bool:
        return not self.is_live(origin)

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        if takes := choice.result.takes(choice.origin):
            heir = takes[0] if len(takes) == 1 else None
            yield _idea(choice, "alive", left=left_of(choice.result, choice.origin), heir=heir)


class Home(Run):
    """The right move takes a card home, beyond the run."""

    technique, level = "every-card-has-a-home", Level.EASY

    def is_right(self, origin: int, place: int) -> bool:
        return self.deck[place] == self.won[place] and not super().is_right(origin, place)

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        if choice.goes_home and choice.after:
            yield _idea(choice, "home", row=choice.row + 1)


class Row(Motif):
    """The right move gives a row to a 2."""

    technique, level, first_column = "choose-the-row", Level.MEDIUM, 0

    def is_right(self, origin: int, place: int) -> bool:
        return place == self.starts[0]

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        position, suit, row = choice.before, choice.card.suit, choice.row
        is_open = not choice.after and len(free_rows(position)) > 1 and suit in free_suits(position)
        if is_open and clear_row(position, suit) == row:
            yield _idea(choice, "row", row=row + 1, suit=suit, settled=at_home_if(position, suit, row))

    @staticmethod
    def is_fair(answer: Effect, wrong: Sequence[Effect]) -> bool:
        return any(not choice.after for choice in wrong)


class King(Motif):
    """The right move frees the space after a King."""

    technique, level, twin_has_the_trap, twin_moves_a_king = "watch-the-kings", Level.HARD, True, True

    def is_right(self, origin: int, place: int) -> bool:
        return self.deck[place].rank == self.top and origin + 1 in self.spaces and origin == self.newest

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        """Two spaces side by side, and the two cards that fill them."""
        origin, width = choice.origin, choice.before.width
        is_king = choice.card.rank == width
        for left, block in [(origin - 1, "wake"), *[(origin, "king")] * is_king]:
            if (left + 1) % width and not any(choice.result.places[left : left + 2]):
                for first in _fillings(choice, left):
                    for second in _fillings(first, left + 1):
                        pair = first.card, second.card
                        yield _idea(choice, block, first.move, second.move, pair=pair)


class Wake(King):
    """The right move leaves a space after a live one, where the trap leaves one after a King."""

    twin_moves_a_king = False

    def is_right(self, origin: int, place: int) -> bool:
        return origin - 1 in self.spaces and origin % self.top > 0 and self.is_live(origin - 1)

    def tempts(self, origin: int, space: int) -> bool:
        return self.deck[origin - 1].rank == self.top

    @staticmethod
    def is_fair(answer: Effect, wrong: Sequence[Effect]) -> bool:
        return not answer.goes_home or any(choice.goes_home for choice in wrong)


class Room(Motif):
    """The right move empties a home."""

    technique, level = "make-room", Level.MEDIUM

    def is_right(self, origin: int, place: int) -> bool:
        return self.links_from(origin, place) == 1

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        return _clearing([choice], range(2, 3))


class Chain(Motif):
    """The right move lets another card empty a home."""

    technique, level, slides, link_worth = "work-backwards", Level.HARD, False, 4

    def is_right(self, origin: int, place: int) -> bool:
        return self.links_from(origin, place) in (2, 3)

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        return _clearing([choice], range(3, LONGEST_CHAIN + 1))


def _idea(choice: Effect, block: str, *later: Shift, **facts: object) -> Idea:
    return Idea(
        (choice.move, *later), phrase(f"pencil.{block}", card=choice.card, after=choice.after, **facts)
    )


def _fillings(earlier: Effect, space: int) -> list[Effect]:
    return [choice for choice in on_offer(earlier.rules, earlier.result) if choice.space == space]


def _clearing(choices: list[Effect], lengths: range) -> Iterator[Idea]:
    """Moves that take no card home, each making the next possible, until one does go home."""
    first, last = choices[0], choices[-1]
    if not last.goes_home:
        offered = on_offer(last.rules, last.result) if len(choices) < lengths[-1] else []
        for sequel in filter(last.enables, offered):
            yield from _clearing([*choices, sequel], lengths)
    elif len(choices) in lengths and last.space == choices[-2].origin:
        chain = links(first.before, choices)
        if chain and last.after and not last.leaves_home:
            later = (choice.move for choice in choices[1:])
            words = phrase("plans.chain", links=chain)
            yield _idea(first, "room", *later, owner=last.card, row=last.row + 1, links=chain, first=words)


# By number. Each technique has three, and the last has four.
RECIPES = (
    Recipe(Run, 5, 5),
    Recipe(Run, 5, 5, rows=3),
    Recipe(Run, 4, 6, is_twin=True),
    Recipe(Alive, 4, 5, fuse=2, leans=True),
    Recipe(Alive, 5, 5, rows=3, fuse=2),
    Recipe(Alive, 4, 5, is_twin=True, fuse=2, leans=True),
    Recipe(Home, 6, 6, leans=True),
    Recipe(Home, 6, 5, rows=4),
    Recipe(Home, 5, 5, is_twin=True, leans=True),
    *(Recipe(Row, moves, 13) for moves in (10, 14, 18)),
    Recipe(Wake, 4, 5, is_twin=True),
    Recipe(King, 4, 5, is_twin=True, fuse=4),
    Recipe(King, 7, 5, rows=4),
    Recipe(Room, 6, 6, fuse=4, leans=True),
    Recipe(Room, 7, 5, rows=3, fuse=4, leans=True),
    Recipe(Room, 5, 5, is_twin=True, leans=True),
    Recipe(Chain, 6, 6, fuse=4, leans=True),
    Recipe(Chain, 8, 5, fuse=4),
    Recipe(Chain, 6, 5, is_twin=True),
    Recipe(Chain, 7, 6, is_twin=True, leans=True),
)


def choices(rules: MontanaRules, position: Position) -> list[Effect]:
    """Every move on offer, but that nobody would pull a 2 out of a run."""
    return [choice for choice in on_offer(rules, position) if choice.after or not choice.leaves_home]


def pose_composed(rules: MontanaRules, position: Position, recipe: int) -> Dilemma[Move] | None:
    motif, position = RECIPES[recipe].motif, replace(position, orders=())
    seen = {choice: list(motif.ideas(choice)) for choice in choices(rules, position)}
    longest = BEGINNERS_JAM if motif.level in (Level.GENTLE, Level.EASY) else MOST_CARDS
    jams = ((choice, jam(choice)) for choice in seen if not seen[choice])
    wrong = [choice for choice, found in jams if found and found.cards <= longest][:MOST_WRONG]
    for idea in (idea for answer in seen if wrong and motif.is_fair(answer, wrong) for idea in seen[answer]):
        if (rest := short_win(rules, reduce(rules.apply, idea.moves, position))) is not None:
            step = motif.level.step + len(wrong) - 1 + (len(idea.moves) == LONGEST_CHAIN)
            level = next((level for level in Level if level.step == step), Level.EXPERT)
            return Dilemma((*idea.moves, *rest), [choice.move for choice in wrong], motif.technique, level)
    return None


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


def pose(rules: MontanaRules, position: Position, name: str, level: Level) -> Dilemma[Move] | None:
    offered = choices(rules, position := replace(position, orders=()))
    wrong = [choice.move for choice in offered if jam(choice, LONGEST_JAM)]
    answers = [choice for choice in offered if choice.move not in wrong]
    for idea in IDEAS[name](answers[0]) if len(answers) == 1 and len(offered) in CHOICES else ():
        if (rest := short_win(rules, reduce(rules.apply, idea.moves, position))) is not None:
            return Dilemma((*idea.moves, *rest), wrong, name, level)
    return None
