"""A puzzle's sheet, its hints and its solution."""

from collections.abc import Callable, Iterator
from functools import partial

from cardprint.core.cards import Card, Cards
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.puzzles.analysis import Analysis, Play
from cardprint.games.hearts.puzzles.diagram import hand_picture, position_picture
from cardprint.games.hearts.puzzles.masks import SEATS
from cardprint.games.hearts.puzzles.narrate import idea, telling, trick_rows
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES, points
from cardprint.kinds.sheet import Sheet
from cardprint.page.diagram import Diagram, Face
from cardprint.page.document import (
    Block,
    Columns,
    Either,
    FoldLine,
    Heading,
    Listing,
    Panel,
    Paragraph,
    Spring,
    Table,
    WriteIn,
)
from cardprint.page.text import Align, Phrase, phrase
from cardprint.page.voice import Voice, figure

LARGEST_CARD, HINT_CARD, SMALL_CARD = 90, 66, 28
TRICK_COLUMNS = (1, 1.1, 0.9, 1, 1.1, 0.9, 1.4, 1.2)


class PuzzleSheets:
    def __init__(self, record: Record, say: Voice) -> None:
        self.record, self.say = record, say
        self.puzzle = puzzle = Analysis(record)
        self.answer = puzzle.answers[0]
        self.line = replay(puzzle.rules, puzzle.start, record.moves) if record.moves else puzzle.main_line
        self.hands = [puzzle.start.hands[(puzzle.solver + turn) % SEATS] for turn in range(SEATS)]
        self.goal = phrase("puzzle.goal", moon=puzzle.moon, limit=puzzle.limit)

    def puzzle_sheet(self) -> Sheet:
        say, puzzle = self.say, self.puzzle
        cards = [card for hand in self.hands for card in hand]
        position = say(
            "puzzle.position",
            tricks=puzzle.tricks,
            points=points(cards),
            broken=puzzle.start.hearts_broken,
            moon=puzzle.moon,
            played_out=self.record.code is not None,
        )
        reminder = say(
            "puzzle.reminder",
            moon=puzzle.moon,
            queen=QUEEN_OF_SPADES in cards,
            broken=puzzle.start.hearts_broken,
        )
        challenge = say("puzzle.challenge", goal=self.goal)
        blocks = (
            Either((Paragraph(challenge, Align.CENTRE, 1.5),), (Paragraph(challenge, Align.CENTRE, 1.1),)),
            Paragraph(position, Align.CENTRE),
            self._either_face(partial(position_picture, self.hands, say), LARGEST_CARD, fill=True),
            Paragraph(reminder),
            WriteIn((say("puzzle.name"), say("puzzle.answer"))),
        )
        return Sheet("puzzle.title", blocks)

    def hints(self) -> Sheet:
        puzzle, wrong = self.puzzle, tuple(self.puzzle.wrong_leads[:1])
        trap = phrase("puzzle_hints.no_trap")
        if wrong:
            trap = phrase("puzzle_hints.trap", card=wrong[0], result=self._result(puzzle.cost_of(wrong[0])))
        only = puzzle.only_moves(self.line)
        answer = phrase("puzzle_hints.answer", card=self.answer, careful=only[0] // SEATS + 1 if only else 0)
        blocks = (
            Paragraph(self.say("puzzle_hints.lead")),
            *self._hint("puzzle_hints.idea_title", idea(puzzle, self.line), ()),
            *self._hint("puzzle_hints.trap_title", trap, wrong),
            *self._hint("puzzle_hints.answer_title", answer, (self.answer,)),
        )
        return Sheet("puzzle_hints.title", blocks)

    def solution(self) -> Sheet:
        say, puzzle = self.say, self.puzzle
        verdict = (
            *say.blocks("puzzle_solution.answer", card=self.answer, goal=self.goal),
            *self._other_leads(),
        )
        picture = figure(say, position_picture(self.hands, say, Face.LARGE, (self.answer,)), SMALL_CARD)
        told = Listing(tuple(say(words) for words in telling(puzzle, self.line)), first=1)
        blocks = (
            Columns(((picture,), verdict), (1, 1), stacks=True),
            Panel((Heading(say("puzzle_solution.main_line")), self._tricks(self.line))),
            told,
            Paragraph(
                say("puzzle_solution.total", moon=puzzle.moon, cost=puzzle.search.spent(self.line.end))
            ),
            *self._punishment(),
        )
        return Sheet("puzzle_solution.title", blocks, size=12)

    def _either_face(self, draw: Callable[[Face], Diagram], width: float, *, fill: bool = False) -> Either:
        """Full faces have small indices, so they need room."""
        full, large = (figure(self.say, draw(face), width, fill=fill) for face in (Face.FULL, Face.LARGE))
        return Either((full,), (large,))

    def _hint(self, title: str, words: Phrase, marked: Cards) -> tuple[Block, ...]:
        picture = self._either_face(partial(hand_picture, self.hands[0], marked=marked), HINT_CARD)
        return Panel((FoldLine(self.say(title)), Paragraph(self.say(words)), picture)), Spring()

    def _result(self, cost: int) -> Phrase:
        return phrase("puzzle_solution.result", moon=self.puzzle.moon, cost=cost)

    def _other_leads(self) -> Iterator[Block]:
        costs: dict[int, list[Card]] = {}
        for card in self.puzzle.wrong_leads:
            costs.setdefault(self.puzzle.cost_of(card), []).append(card)
        if costs:
            yield Paragraph(self.say("puzzle_solution.other_leads"))
            yield Listing(
                tuple(
                    self.say("puzzle_solution.other_lead", cards=cards, result=self._result(cost))
                    for cost, cards in sorted(costs.items())
                )
            )

    def _punishment(self) -> Iterator[Block]:
        puzzle = self.puzzle
        for card in puzzle.wrong_leads[:1]:
            line = puzzle.best_play(card)
            spent = [puzzle.search.spent(position) for position in line.positions[::SEATS]]
            words = self.say.blocks(
                "puzzle_solution.punishment",
                card=card,
                moon=puzzle.moon,
                lost_at=next(trick for trick, cost in enumerate(spent) if cost > puzzle.limit),
                result=self._result(spent[-1]),
            )
            yield Panel((*words, self._tricks(line)))

    def _tricks(self, line: Play) -> Table:
        return Table(tuple(trick_rows(self.puzzle, line, self.say)), TRICK_COLUMNS, header=1)
