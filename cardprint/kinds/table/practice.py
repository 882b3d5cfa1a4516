"""The techniques of table games, and practice questions on them, found by watching rounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Generic, NamedTuple, TypeVar

from cardprint.core.chance import Stream
from cardprint.kinds.technique import Question, Technique
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

Seen = TypeVar("Seen")
Item = TypeVar("Item")

MOST_WRONG = 3
# A question with two choices is half a guess, so this many rounds are watched for a fuller one.
PATIENCE = 3
CARD_WIDTH = 28


class Choice(NamedTuple):
    words: Phrase
    reason: Phrase


def prompt(block: str, **facts: object) -> Phrase:
    return phrase(f"questions.{block}_prompt", **facts)


class Exercise(NamedTuple):
    """A question without its letters. The most tempting of the `wrong` choices come first."""

    draw: Callable[[Voice], Diagram]
    prompt: Phrase
    right: Choice
    wrong: Sequence[Choice]
    place: int | None = None  # of the right one, if the choices have an order of their own


# One way of asking about a technique. It gives nothing where the position doesn't suit it.
Form = Callable[[Seen], Exercise | None]


class TableTechnique(Technique, Generic[Seen]):
    forms: Sequence[Form[Seen]]  # one that is listed twice comes twice as often

    def questions(
        self, watch: Callable[[int], Iterable[Seen]], numbers: Iterable[int], say: Voice
    ) -> Iterator[Question]:
        """The forms take turns, and each question is from another round. `watch` plays that of a number."""
        remaining, purpose = iter(numbers), f"questions/{self.name}"
        if (first := next(remaining, None)) is None:
            return
        chance = Stream(purpose, first)
        # Two techniques that are given the same numbers still get different cards.
        rounds = (watch(Stream(purpose, number).next()) for number in chain([first], remaining))
        places = {size: _in_turn(range(size), chance) for size in range(2, MOST_WRONG + 2)}
        forms = _in_turn(self.forms, chance)
        while exercise := _fullest(next(forms), rounds):
            choices, answer = list(exercise.wrong[:MOST_WRONG]), exercise.place
            if answer is None:
                choices, answer = list(chance.shuffled(choices)), next(places[len(choices) + 1])
            choices.insert(answer, exercise.right)
            words, reasons = zip(*choices, strict=True)
            yield Question(exercise.draw(say), exercise.prompt, words, answer, reasons, self, CARD_WIDTH)


def _in_turn(items: Sequence[Item], chance: Stream) -> Iterator[Item]:
    """Every item as often as the others, in no order that could be guessed."""
    return chain.from_iterable(chance.shuffled(items) for _ in count())


def _fullest(form: Form[Seen], rounds: Iterator[Iterable[Seen]]) -> Exercise | None:
    found = None
    for watched, positions in enumerate(rounds, 1):
        for exercise in filter(None, map(form, positions)):
            if len(exercise.wrong) > 1:
                return exercise
            if exercise.wrong:
                found = found or exercise
        if found and watched >= PATIENCE:
            break
    return found
