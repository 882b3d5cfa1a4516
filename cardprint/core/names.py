"""Players' names."""

import csv
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.problems import Setting, leave_out

LONGEST_NAME = 60
TYPOGRAPHY = str.maketrans("‘’ʼ`´′“”„", "''''''" + '"""')


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """A key that is the same for spellings that differ only in letter case, spacing or typographic form."""
    folded = unicodedata.normalize("NFKC", name.translate(TYPOGRAPHY)).casefold()
    kinds = ((char, unicodedata.category(char)) for char in unicodedata.normalize("NFKC", folded))
    return "".join(
        "-" if kind == "Pd" else char for char, kind in kinds if kind != "Cf" and not char.isspace()
    )


def checked_names(names: Iterable[str] | str) -> tuple[str, ...]:
    """Names from a list, or from one text with commas between them and quotes round any that hold one."""
    if isinstance(names, str):
        names = next(csv.reader([",".join(names.splitlines())], skipinitialspace=True), [])
    found: dict[str, str] = {}
    for name in filter(None, map(tidy, names)):
        if len(name) > LONGEST_NAME:
            fault = f"The name {quoted(name)} is over {LONGEST_NAME} characters long. Shorten it."
            raise CardprintError(fault, parameter="names")
        if identity(name) in found:
            fault = f"Two players are called {quoted(name)}. Add an initial to tell them apart."
            raise CardprintError(fault, parameter="names")
        found[identity(name)] = name
    return tuple(found.values())


def as_many_names(names: Iterable[str] | str, players: int | None) -> tuple[str, ...]:
    """The names, checked. If a number of players is given too, they must agree with it."""
    checked = checked_names(names)
    if checked and players not in (None, len(checked)):
        fault = f" says {players}, but there are {len(checked)} names. "
        raise CardprintError(Setting("players"), fault, leave_out("players"), parameter="players")
    return checked
