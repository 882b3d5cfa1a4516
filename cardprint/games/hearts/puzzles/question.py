"""A puzzle as a pencil question, small enough for several to share a page."""

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.records import Record
from cardprint.games.hearts.puzzles.analysis import Analysis
from cardprint.games.hearts.puzzles.diagram import position_picture
from cardprint.games.hearts.puzzles.failure import Failure
from cardprint.games.hearts.puzzles.ideas import idea_of
from cardprint.games.hearts.puzzles.positions import SEATS
from cardprint.kinds.question import Question
from cardprint.kinds.table.practice import MOST_WRONG
from cardprint.page.diagram import Face
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice

# A puzzle's number places its answer. This many numbers in a row give each letter its share.
LETTERINGS = 12


def question(record: Record, say: Voice) -> Question:
    puzzle = Analysis(record)
    idea, number = idea_of(puzzle), read_code(record.code).number if record.code else 0
    tempting = Stream("hearts/choices", number).shuffled(puzzle.wrong_leads[:MOST_WRONG])
    options = [(card, _why_not(Failure(puzzle, card))) for card in tempting]
    answer = number % (len(options) + 1)
    options.insert(answer, (puzzle.answers[0], idea.words("idea")))
    hands = [puzzle.start.hands[(puzzle.solver + turn) % SEATS] for turn in range(SEATS)]
    goal = phrase("puzzle.goal", moon=puzzle.moon, limit=puzzle.limit)
    return Question(
        position_picture(hands, say, Face.LARGE),
        phrase("questions.puzzle_prompt", goal=goal, moon=puzzle.moon, broken=puzzle.start.hearts_broken),
        [phrase("questions.card", card=card) for card, _ in options],
        answer,
        [reason for _, reason in options],
        idea.technique,
        code=record.code,
        level=record.level,
    )


def _why_not(failure: Failure) -> Phrase:
    result = phrase("puzzle_solution.result", moon=failure.puzzle.moon, cost=failure.cost)
    return phrase("questions.fails", how=failure.words, result=result)
