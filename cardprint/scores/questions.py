"""Where two readings give different results and nothing settles it, the organiser is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Part, Setting

# An answer that is given for no file in particular holds for each file that raises the question.
ANY_FILE = ""


class Choice(NamedTuple):
    """One reading, in `words` that say what follows from it, and the `setting` that picks it."""

    words: str
    setting: Setting


class QuestionError(CardprintError):
    """A refusal that one of the `choices` lifts. It is about one `file`, or else about the whole league."""

    def __init__(self, cause: Part, choices: Sequence[Choice], file: str = ANY_FILE) -> None:
        ways = (part for choice in choices for part in (f"\n  {choice.words}: ", choice.setting))
        super().__init__(cause, *ways)
        self.asked, self.choices, self.file = cause, tuple(choices), file

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can be raised in one process and caught in another."""
        return type(self), (self.asked, self.choices), vars(self)


def answer(topic: str, value: str, file: str = ANY_FILE) -> Setting:
    """The setting for a topic that has no option of its own, such as `zero=absent`."""
    return Setting("answer", f"{file}:{topic}={value}" if file else f"{topic}={value}")
