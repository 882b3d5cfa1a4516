"""Solitaire's pencil puzzles as the rest of cardprint sees them, with the words for each choice."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from types import MappingProxyType

from cardprint.core.cards import Card
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire import diagram
from cardprint.games.solitaire.puzzles.failures import Failure, Plight, dead_end, failures
from cardprint.games.solitaire.puzzles.ideas import IDEAS, idea_of
from cardprint.games.solitaire.puzzles.openings import way_to
from cardprint.games.solitaire.puzzles.recipes import RECIPES, crux, endgame, pose
from cardprint.games.solitaire.rules import Draw, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import place_for, play_of
from cardprint.kinds.patience.puzzle import CHECKING_NODES, Dilemma, PatiencePuzzle
from cardprint.kinds.puzzle import STORED
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget


class SolitairePuzzle(PatiencePuzzle[Position, Move, SolitaireRules]):
    number = 19
    recipes = (*range(len(RECIPES)), STORED)
    # With cards coming down again, a mistake is seldom final, and never plainly so.
    graded_under = MappingProxyType(
        {
            "take-back": (False, True),
            "split-stacks": (True, False),
            "draw": (3, 1),
            "passes": ("unlimited", 1, 2),
        }
    )
    card_width = 28
    engine = SolitaireRules
    picture = staticmethod(diagram.all_in_view)

    def opening(self, recipe: int, number: int, rules: HouseRules, stored: str | None) -> Record:
        stream = Stream(f"solitaire/puzzle/{recipe}", number)
        deck, moves = way_to(endgame(recipe, stream, stored), stream, int(rules["draw"]))
        return Record(game=self.name, rules=rules, deck=deck, moves=tuple(map(str, moves)))

    def pose_composed(self, rules: SolitaireRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        name, _ = RECIPES[recipe]
        return pose(rules, position, name, IDEAS[name][:1])

    def pose(
        self, rules: SolitaireRules, position: Position, name: str, level: Level
    ) -> Dilemma[Move] | None:
        return pose(rules, position, name, IDEAS[name])

    def verdict(self, rules: SolitaireRules, position: Position) -> Verdict:
        if dead_end(rules, position):
            return Verdict.UNWINNABLE
        from cardprint.games.solitaire.search import solve

        return solve(rules, position, Budget(nodes=CHECKING_NODES)).verdict

    def choice(self, position: Position, move: Move) -> Phrase:
        if not (play := play_of(position, move)):
            return phrase("pencil.turn" if isinstance(move, Draw) else "pencil.recycle")
        return phrase("pencil.move", card=play.card, up=play.up, onto=play.onto, stack=play.stack)

    def reasons(
        self, rules: SolitaireRules, win: Line[Position, Move], wrong: Sequence[Move], technique: str | None
    ) -> Sequence[Phrase]:
        told = crux(rules, win)
        words = idea_of(IDEAS.get(technique or "", ()), rules, told, wrong)
        right = phrase("pencil.right", idea=words, steps=list(self._steps(told)))
        return [right, *(_why_not(rules, win, move) for move in wrong)]

    def _steps(self, win: Line[Position, Move]) -> Iterator[Phrase]:
        """The moves after the answer. Cards that go up in a row are told together."""
        later = zip(win.positions[1:], win.moves[1:], strict=False)
        for up, run in groupby(later, lambda step: isinstance(step[1], PlayUp)):
            if up:
                yield phrase("pencil.ups", cards=[move.card for _, move in run if isinstance(move, PlayUp)])
            else:
                yield from (self.choice(*step) for step in run)


def _why_not(rules: SolitaireRules, win: Line[Position, Move], move: Move) -> Phrase:
    position = win.positions[0]
    if not (found := failures(rules, position, move)):
        return phrase("pencil.no_way")
    stuck, first, places = min(found, key=lambda failure: _remoteness(failure, win))
    # Two cards in the same plight are told of together.
    lacks = [
        phrase(f"pencil.{plight}", cards=[place.card for place in alike], under=under)
        for (plight, under), alike in groupby(places, lambda place: (place.plight, place.under))
    ]
    return phrase(
        "pencil.stuck",
        harm=_harm(win, move, stuck),
        card=stuck,
        wanted=place_for(stuck) if places else None,
        lacks=lacks,
        face_down=rules.apply(position, move).column_of(stuck) is None,
        first=first.card,
        under=first.under,
    )


def _harm(win: Line[Position, Move], move: Move, stuck: Card) -> Phrase | None:
    """What a wrong move does to the right one, unless the rest of the reason tells that."""
    answer, mistake = (play_of(win.positions[0], each) for each in (win.moves[0], move))
    if not answer or answer.card == stuck:
        return None
    if not mistake:
        return phrase("pencil.buries", card=answer.card) if answer.from_waste and move == Draw() else None
    if answer.onto and answer.onto == (mistake.card if mistake.up else mistake.onto):
        return phrase("pencil.takes_place", card=answer.card, onto=answer.onto)
    return None


def _remoteness(failure: Failure, win: Line[Position, Move]) -> tuple[bool, int]:
    """The card to blame is one that nothing else holds up, and that the win soon moves."""
    moved = [play and play.card for play in map(play_of, win.positions, win.moves)]
    held_up = failure.first.plight is Plight.FACE_DOWN and failure.first.under != failure.stuck
    return held_up, moved.index(failure.stuck)
