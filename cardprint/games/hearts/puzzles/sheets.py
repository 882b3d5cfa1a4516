"""A puzzle's sheet, hints, solution and pencil question. Each thing said is a fact of the rules or search."""

from collections.abc import Callable, Iterator
from functools import partial

from cardprint.core.cards import Card
from cardprint.core.codes import read_code
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.example_round import playback
from cardprint.games.hearts.puzzles.diagram import hand_picture, position_picture, who
from cardprint.games.hearts.puzzles.failures import Failure, card_of, natural_try
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.recipes import SEATS, lettered
from cardprint.games.hearts.puzzles.search import Analysis, Play
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, points
from cardprint.kinds.game import Sheet
from cardprint.kinds.puzzle import STORED
from cardprint.kinds.table.practice import prompt
from cardprint.kinds.technique import Question, technique_panel
from cardprint.page import document as doc
from cardprint.page.diagram import Diagram, Face
from cardprint.page.document import Block, Heading, Listing, Panel, Paragraph, Voice, figure
from cardprint.page.text import Align, Phrase, phrase, plain

LARGEST_CARD, HINT_CARD, SMALL_CARD = 90, 54, 28
TRICK_COLUMNS = (1, 1.1, 0.9, 1, 1.1, 0.9, 1.4, 1.2)


class PuzzleSheets:
    def __init__(self, record: Record, say: Voice) -> None:
        self.record, self.say = record, say
        self.puzzle = puzzle = Analysis(record)
        self.answer = puzzle.answers[0]
        self.line = replay(puzzle.rules, puzzle.start, record.moves) if record.moves else puzzle.main_line
        self.failure, self.idea = natural_try(puzzle), idea_of(puzzle, self.line)
        self.goal = phrase("puzzle.goal", moon=puzzle.moon, limit=puzzle.limit)

    def puzzle_sheet(self) -> Sheet:
        say, puzzle = self.say, self.puzzle
        cards = [card for hand in puzzle.hands for card in hand]
        state = {"moon": puzzle.moon, "broken": puzzle.start.hearts_broken}
        left = {"tricks": puzzle.tricks, "points": points(cards), "played_out": self.record.code is not None}
        position = say("puzzle.position", **left, **state)
        reminder = say("puzzle.reminder", queen=QUEEN_OF_SPADES in cards, **state)
        challenge = partial(Paragraph, say("puzzle.challenge", goal=self.goal), Align.CENTRE)
        blocks = (
            doc.Either((challenge(1.5),), (challenge(1.15),)),
            Paragraph(position, Align.CENTRE),
            self._either_face(partial(position_picture, puzzle.hands, say), LARGEST_CARD, fill=True),
            Paragraph(reminder),
            doc.WriteIn((say("puzzle.name"), say("puzzle.answer"))),
        )
        return Sheet("puzzle.title", blocks)

    def hints(self) -> Sheet:
        say, puzzle, failure = self.say, self.puzzle, self.failure
        only = puzzle.only_moves(self.line)
        answer = say("puzzle_hints.answer", card=self.answer, careful=only[0] // SEATS + 1 if only else 0)
        aim = say("puzzle_hints.aim", aim=self.idea.words("aim"), trap=failure.lead if failure else None)
        hand = self._either_face(partial(hand_picture, puzzle.hands[0], marked=(self.answer,)), HINT_CARD)
        blocks = (
            Paragraph(say("puzzle_hints.lead")),
            Panel((doc.FoldLine(say("puzzle_hints.look_title")), Paragraph(say(self.idea.words("look"))))),
            technique_panel(self.idea.technique, self.record.rules, say, "puzzle_hints.technique"),
            doc.Spring(),
            Panel((doc.FoldLine(say("puzzle_hints.aim_title")), Paragraph(aim))),
            doc.Spring(),
            Panel((doc.FoldLine(say("puzzle_hints.answer_title")), Paragraph(answer), hand)),
        )
        return Sheet("puzzle_hints.title", blocks)

    def solution(self) -> Sheet:
        say, puzzle = self.say, self.puzzle
        verdict = (
            *say.blocks("puzzle_solution.answer", card=self.answer, goal=self.goal),
            *self._other_leads(),
        )
        picture = figure(say, position_picture(puzzle.hands, say, Face.LARGE, (self.answer,)), SMALL_CARD)
        told = Listing(tuple(say(words) for words in telling(puzzle, self.line)), first=1)
        opening = say(
            "puzzle_solution.idea", technique=self.idea.technique.title, idea=self.idea.words("idea")
        )
        blocks = [
            Panel((Paragraph(opening),), doc.Frame.BAR),
            doc.Columns(((picture,), verdict), (1, 1), stacks=True),
            *([Heading(say("screen.player")), self._playback()] if say.on_screen else []),
            Panel((Heading(say("puzzle_solution.main_line")), self._tricks(self.line))),
            told,
            Paragraph(
                say("puzzle_solution.total", moon=puzzle.moon, cost=puzzle.search.spent(self.line.end))
            ),
        ]
        if failure := self.failure:
            why_not = say.blocks("puzzle_solution.natural_try", card=failure.lead, **self._failing(failure))
            blocks.append(Panel((*why_not, self._tricks(failure.line))))
        return Sheet("puzzle_solution.title", tuple(blocks), size=12)

    def question(self) -> Question:
        """The lead, among some of those that the search proves to fail."""
        puzzle, code, idea = self.puzzle, self.record.code, idea_of(self.puzzle)
        recipe, number = (read_code(code).recipe, read_code(code).number) if code else (1, 0)
        cards = lettered(self.answer, puzzle.wrong_leads, number, spread=recipe == STORED)
        failures = (Failure(puzzle, card) for card in cards if card != self.answer)
        reasons = {each.lead: phrase("questions.fails", **self._failing(each)) for each in failures}
        return Question(
            position_picture(puzzle.hands, self.say, Face.LARGE),
            prompt("puzzle", goal=self.goal, moon=puzzle.moon, broken=puzzle.start.hearts_broken),
            [phrase("questions.card", card=card) for card in cards],
            cards.index(self.answer),
            [reasons.get(card) or idea.words("idea") for card in cards],
            idea.technique,
            code=code,
            level=self.record.level,
        )

    def _playback(self) -> Block:
        names = {(self.puzzle.solver + turn) % SEATS: who(turn) for turn in range(SEATS)}
        told = enumerate(telling(self.puzzle, self.line), 1)
        captions = {SEATS * trick: [self.say(words)] for trick, words in told}
        return playback(self.line, names, captions, self.say)

    def _either_face(self, draw: Callable[[Face], Diagram], width: float, *, fill: bool = False) -> Block:
        """Full faces have small indices, so they need room."""
        full, large = (figure(self.say, draw(face), width, fill=fill) for face in (Face.FULL, Face.LARGE))
        return doc.Either((full,), (large,))

    def _result(self, cost: int) -> Phrase:
        return phrase("puzzle_solution.result", moon=self.puzzle.moon, cost=cost)

    def _failing(self, failure: Failure) -> dict[str, Phrase]:
        return {"how": failure.words, "result": self._result(failure.cost)}

    def _tricks(self, line: Play) -> doc.Table:
        """A row for each trick, and a column for each player."""
        say, solver = self.say, self.puzzle.solver
        names = [say(who(place)) for place in range(SEATS)]
        heads = [say(f"puzzle_solution.{column}_column") for column in ("trick", "leader", "taker", "points")]
        rows = [(*heads[:2], *names, *heads[2:])]
        for number, trick in enumerate(line.end.played, 1):
            cards = (plain(card_of(trick, solver + place)) for place in range(SEATS))
            leader, taker = names[trick.leader - solver], names[trick.taker(SEATS) - solver]
            rows.append((plain(number), leader, *cards, taker, plain(points(trick.cards))))
        return doc.Table(tuple(rows), TRICK_COLUMNS, header=1)

    def _other_leads(self) -> Iterator[Block]:
        costs: dict[int, list[Card]] = {}
        for card in self.puzzle.wrong_leads:
            costs.setdefault(self.puzzle.cost_of(card), []).append(card)
        if costs:
            yield Paragraph(self.say("puzzle_solution.other_leads"))
            told = partial(self.say, "puzzle_solution.other_lead")
            yield Listing(tuple(told(cards=costs[cost], result=self._result(cost)) for cost in sorted(costs)))


def telling(puzzle: Analysis, line: Play) -> Iterator[Phrase]:
    """A sentence or two for each trick."""
    careful = {turn // SEATS for turn in puzzle.only_moves(line)}
    for index, trick in enumerate(line.end.played):
        card, taker = card_of(trick, puzzle.solver), trick.taker(SEATS)
        hand = line.positions[SEATS * (index + 1)].hands[puzzle.solver]
        yield phrase(
            "puzzle_solution.trick",
            leader=None if trick.leader == puzzle.solver else who(trick.leader - puzzle.solver),
            lead=trick.cards[0],
            card=card,
            discard=card.suit != trick.cards[0].suit,
            emptied=card.suit if hand and all(held.suit != card.suit for held in hand) else None,
            only=index in careful,
            taker=None if taker == puzzle.solver else who(taker - puzzle.solver),
            points=points(trick.cards),
        )
