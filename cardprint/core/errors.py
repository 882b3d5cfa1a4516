"""The ways in which cardprint says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from cardprint.core.problems import Part, Problem, Setting


class CardprintError(Exception):
    """Input was refused. The message says what is wrong, where, and what to do.

    `place` is where in a file, `parameter` which argument, and `suggestion` the nearest valid spelling.
    """

    def __init__(self, *parts: Part, parameter: str | None = None, suggestion: str | None = None) -> None:
        super().__init__()
        self.cause, self.parameter, self.suggestion = Problem(*parts), parameter, suggestion
        self.places: tuple[str, ...] = ()  # the widest first
        self.faults: tuple[CardprintError, ...] = ()

    @property
    def place(self) -> str | None:
        first = self.faults[0].place if self.faults else None
        return ", ".join(filter(None, (*self.places, first))) or None

    @property
    def problem(self) -> Problem:
        return Problem(*(f"{place}: " for place in self.places), self.cause)

    def __str__(self) -> str:
        return str(self.problem)


class MalformedMoveError(CardprintError):
    """Text that is no move at all in the game's notation."""


class IllegalMoveError(CardprintError):
    """A well-formed move that the rules forbid here. `rule` names the rule that it breaks."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(reason)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can be raised in one process and caught in another."""
        return type(self), (self.rule, ""), vars(self)


class OutOfReachError(CardprintError):
    """No deal of the level turned up."""


class FalseClaimError(CardprintError):
    """A record that can be read, but says something untrue."""


def placed(place: str, error: CardprintError) -> CardprintError:
    error.places = (place, *error.places)
    return error


@contextmanager
def at(place: str) -> Iterator[None]:
    """Add the place to any refusal."""
    try:
        yield
    except CardprintError as error:
        placed(place, error)
        raise


def together(errors: Iterable[CardprintError]) -> CardprintError:
    """One refusal with a line for each of its `faults`, and the place of the first."""
    faults = tuple(fault for error in errors for fault in error.faults or [error])
    whole = CardprintError(*[part for fault in faults for part in ("\n", fault.problem)][1:])
    whole.faults = faults
    return whole


def within(value: int, allowed: range, what: Setting | str) -> int:
    if value not in allowed:
        raise CardprintError(
            what, f" must be from {allowed[0]} to {allowed[-1]}, not {value}.", parameter=parameter_of(what)
        )
    return value


def parameter_of(what: Setting | str) -> str:
    """A setting's name, or the last word of a phrase such as "The number of codes"."""
    return what.name if isinstance(what, Setting) else what.split()[-1]


def either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def quoted(typed: object) -> str:
    """What the user typed, short and printable enough to stand in a message."""
    text = "".join(char if char.isprintable() else "?" for char in str(typed))
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def misspelt(problem: str, typed: str, known: Iterable[str], parameter: str | None = None) -> CardprintError:
    """A refusal that ends with the nearest valid spelling, or else with all of them."""
    spellings = list(known)
    nearest = next(iter(get_close_matches(typed.lower(), spellings, n=1)), None)
    advice = f'Did you mean "{nearest}"?' if nearest else f"Choose {either(spellings)}."
    return CardprintError(f"{problem} {advice}", parameter=parameter, suggestion=nearest)


def choose(typed: str, known: Iterable[str], what: str, parameter: str | None = None) -> str:
    """The spelling in `known` that was meant, whatever the letter case."""
    spellings = list(known)
    word = typed.strip().lower()
    if word not in spellings:
        raise misspelt(f"There is no {what} called {quoted(typed)}.", word, spellings, parameter or what)
    return word
