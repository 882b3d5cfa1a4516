"""The recipes of the first puzzles, kept so that their codes reprint. New puzzles come from `endings`.

All that they depend on is frozen: this file, `openings`, `failures`, `sight` and the rules. So is `endings`.
"""

from collections.abc import Iterator, Sequence
from functools import reduce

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
from cardprint.page.text import phrase

LONGEST_CHAIN = 4
# The most cards that a beginner has to follow, to see a wrong move fail.
BEGINNERS_JAM = 3


class Run(Motif):
    """The right move adds to a run."""

    level = Level.GENTLE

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

    level = Level.GENTLE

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

    level = Level.EASY

    def is_right(self, origin: int, place: int) -> bool:
        return self.deck[place] == self.won[place] and not super().is_right(origin, place)

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        if choice.goes_home and choice.after:
            yield _idea(choice, "home", row=choice.row + 1)


class Row(Motif):
    """The right move gives a row to a 2."""

    level, first_column = Level.MEDIUM, 0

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

    level, twin_has_the_trap, twin_moves_a_king = Level.HARD, True, True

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

    level = Level.MEDIUM

    def is_right(self, origin: int, place: int) -> bool:
        return self.links_from(origin, place) == 1

    @staticmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        return _clearing([choice], range(2, 3))


class Chain(Motif):
    """The right move lets another card empty a home."""

    level, slides, link_worth = Level.HARD, False, 4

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


TABLE = {
    "build-the-runs": {
        0: Recipe(Run, 5, 5),
        1: Recipe(Run, 5, 5, rows=3),
        2: Recipe(Run, 4, 6, is_twin=True),
    },
    "keep-a-space-alive": {
        3: Recipe(Alive, 4, 5, fuse=2, leans=True),
        4: Recipe(Alive, 5, 5, rows=3, fuse=2),
        5: Recipe(Alive, 4, 5, is_twin=True, fuse=2, leans=True),
    },
    "every-card-has-a-home": {
        6: Recipe(Home, 6, 6, leans=True),
        7: Recipe(Home, 6, 5, rows=4),
        8: Recipe(Home, 5, 5, is_twin=True, leans=True),
    },
    "choose-the-row": {9: Recipe(Row, 10, 13), 10: Recipe(Row, 14, 13), 11: Recipe(Row, 18, 13)},
    "watch-the-kings": {
        12: Recipe(Wake, 4, 5, is_twin=True),
        13: Recipe(King, 4, 5, is_twin=True, fuse=4),
        14: Recipe(King, 7, 5, rows=4),
    },
    "make-room": {
        15: Recipe(Room, 6, 6, fuse=4, leans=True),
        16: Recipe(Room, 7, 5, rows=3, fuse=4, leans=True),
        17: Recipe(Room, 5, 5, is_twin=True, leans=True),
    },
    "work-backwards": {
        18: Recipe(Chain, 6, 6, fuse=4, leans=True),
        19: Recipe(Chain, 8, 5, fuse=4),
        20: Recipe(Chain, 6, 5, is_twin=True),
        21: Recipe(Chain, 7, 6, is_twin=True, leans=True),
    },
}


def pose(rules: MontanaRules, position: Position, technique: str, recipe: int) -> Dilemma[Move] | None:
    motif = TABLE[technique][recipe].motif
    # Nobody would pull a 2 out of a run.
    seen = {c: list(motif.ideas(c)) for c in on_offer(rules, position) if c.after or not c.leaves_home}
    if not any(seen.values()):
        return None
    longest = BEGINNERS_JAM if motif.level in (Level.GENTLE, Level.EASY) else MOST_CARDS
    jams = ((choice, jam(choice)) for choice in seen if not seen[choice])
    wrong = [choice for choice, found in jams if found and found.cards <= longest][: CHOICES[-1] - 1]
    for idea in (idea for answer in seen if wrong and motif.is_fair(answer, wrong) for idea in seen[answer]):
        if (rest := short_win(rules, reduce(rules.apply, idea.moves, position))) is not None:
            step = motif.level.step + len(wrong) - 1 + (len(idea.moves) == LONGEST_CHAIN)
            level = next((level for level in Level if level.step == step), Level.EXPERT)
            return Dilemma((*idea.moves, *rest), [choice.move for choice in wrong], technique, level)
    return None
