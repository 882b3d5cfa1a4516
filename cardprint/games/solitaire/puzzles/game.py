"""Solitaire's pencil puzzles as the rest of cardprint sees them, with the words for each choice."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from types import MappingProxyType

from cardprint.core.cards import Card
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire import diagram
from cardprint.games.solitaire.puzzles import recipes
from cardprint.games.solitaire.puzzles.failures import Failure, Plight, dead_end, failures
from cardprint.games.solitaire.puzzles.ideas import IDEAS, idea_of
from cardprint.games.solitaire.puzzles.recipes import RECIPES, TABLE, listed
from cardprint.games.solitaire.rules import Draw, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import Play, place_for, play_of
from cardprint.kinds.game import TURNS
from cardprint.kinds.patience.puzzle import LETTERINGS, Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget

# The obvious move is right in one puzzle of so many, which is about what a guess would get.
OBVIOUS_EVERY = 3


class SolitairePuzzle(PatiencePuzzle[Position, Move]):
    number = 19
    table = MappingProxyType(TABLE)
    card_width = 28
    most_tries = 100
    picture = staticmethod(diagram.all_in_view)

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        deck, moves = recipes.opening(recipe, number, int(rules["draw"]))
        return Record(game=self.name, rules=rules, deck=deck, moves=tuple(map(str, moves)))

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        wanted = {each.name for each in self.techniques if technique in (None, each) and each.applies(rules)}
        engine = SolitaireRules(rules)
        return [
            recipe
            for recipe, name in RECIPES.items()
            if name in wanted and any(each.level(engine) is level for each in listed(recipe))
        ]

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        """The turn picks the technique and whether the obvious move is right; each try has another motif."""
        if not (able := self.recipes_for(level, technique, rules)):
            return super().select_for(level, technique, rules, numbers, turn)
        recipe, engine = able[(turn + turn // len(able)) % len(able)], SolitaireRules(rules)
        motifs, obvious = listed(recipe), turn % OBVIOUS_EVERY == 0
        fitting = [at for at, each in enumerate(motifs) if each.level(engine) is level]
        wanted = [at for at in fitting if motifs[at].obvious == obvious] or fitting

        first_lap = next(remaining := iter(numbers)) // LETTERINGS // len(motifs) + 1
        # On one technique there are few to spare, so a set's turns take them in order.
        obvious_turns = turn // OBVIOUS_EVERY
        start = (
            (obvious_turns if obvious else turn - obvious_turns) + turn // TURNS if technique else first_lap
        )

        def is_wanted(number: int) -> bool:
            lap, at = divmod(number // LETTERINGS, len(motifs))
            return lap != first_lap - 1 and at == wanted[(start + lap - first_lap) % len(wanted)]

        idea = self.technique_named(RECIPES[recipe])
        return super().select_for(level, idea, rules, filter(is_wanted, remaining), turn)

    def motif(self, record: Record) -> Hashable:
        """The technique, and what kind of move the answer and each choice is."""
        position, engine = self.line(record).positions[record.at or 0], self.engine(record.rules)
        kinds = {text: _kind(play_of(position, engine.read_move(text))) for text in record.choices or ()}
        return record.technique, kinds[record.answer or ""], *sorted(kinds.values())

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        return recipes.pose(SolitaireRules(rules), position, recipe, self.posed_by(recipe)[0])

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        if dead_end(SolitaireRules(rules), position):
            return Verdict.UNWINNABLE
        from cardprint.games.solitaire.search import solve

        return solve(SolitaireRules(rules), position, Budget(nodes=nodes)).verdict

    def choice(self, position: Position, move: Move) -> Phrase:
        if not (play := play_of(position, move)):
            return phrase("pencil.turn" if isinstance(move, Draw) else "pencil.recycle")
        return phrase("pencil.move", card=play.card, up=play.up, onto=play.onto, stack=play.stack)

    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        engine = SolitaireRules(rules)
        told = recipes.crux(engine, win)
        words = idea_of(IDEAS.get(technique.name, ()), engine, told, wrong) if technique else None
        right = phrase("pencil.right", idea=words, steps=list(self._steps(told)))
        return [right, *(_why_not(engine, win, move) for move in wrong)]

    def _steps(self, win: Line[Position, Move]) -> Iterator[Phrase]:
        """The moves after the answer. Cards that go up in a row are told together."""
        later = zip(win.positions[1:], win.moves[1:], strict=False)
        for up, run in groupby(later, lambda step: isinstance(step[1], PlayUp)):
            if up:
                yield phrase("pencil.ups", cards=[move.card for _, move in run if isinstance(move, PlayUp)])
            else:
                yield from (self.choice(*step) for step in run)


def _kind(play: Play | None) -> tuple[bool, ...]:
    return (play.up, not play.onto, play.from_waste, bool(play.hidden), play.empties) if play else ()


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
