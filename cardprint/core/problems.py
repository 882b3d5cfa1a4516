"""Problems as data. What is wrong is said once, and each face names the remedy in its own terms."""

from collections.abc import Callable
from typing import NamedTuple


class Setting(NamedTuple):
    """An argument of the job in hand, perhaps with a value to give it. A house rule is `rules.NAME`."""

    name: str
    value: object = None


class OtherJob(NamedTuple):
    """A job that would serve the user better."""

    name: str
    game: str = ""
    settings: tuple[Setting, ...] = ()


Reference = Setting | OtherJob


class Problem:
    """Sentences in parts: text, references, and other problems.

    A face that has its own remedy for a `kind` words that part wholly by itself, from the `facts`."""

    def __init__(self, *parts: "Part", kind: str = "", **facts: object) -> None:
        self.parts, self.kind, self.facts = parts, kind, facts

    def worded(
        self, name: Callable[[Reference], str], own: Callable[["Problem"], str | None] = lambda _: None
    ) -> str:
        if (words := own(self)) is not None:
            return words
        parts = (part.worded(name, own) if isinstance(part, Problem) else part for part in self.parts)
        return "".join(part if isinstance(part, str) else name(part) for part in parts)

    def __str__(self) -> str:
        return self.worded(_for_a_program)


Part = str | Reference | Problem


def house_rule(name: str, value: object = None) -> Setting:
    return Setting(f"rules.{name}", value)


def leave_out(name: str) -> Problem:
    return Problem("Leave ", Setting(name), " out.", kind="leave-out", setting=Setting(name))


def _for_a_program(reference: Reference) -> str:
    if isinstance(reference, OtherJob):
        return f"{reference.name}({reference.game and repr(reference.game)})"
    name = reference.name.replace("rules.", "the house rule ")
    return name if reference.value is None else f"{name}={reference.value}"
