"""Deal codes as text. The format is frozen: docs/formats.md describes it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from cardprint.core.errors import CardprintError, quoted

# No two look alike, and their number is prime, so the check catches every single typo and every swap.
ALPHABET = "23456789ACDEFHJKMPRTWXY"
BASE = len(ALPHABET)
LOOK_ALIKES = str.maketrans("BGSZOQ0NVUIL1", "8652DDDMYWJJ7")
NUMBER_DIGITS = 9
NUMBERS = BASE**NUMBER_DIGITS // 2
LENGTH = 12
LONGEST = 60
# A suffix value is written in base 11; a digit raised by 11 says that more follow.
SUFFIX_BASE = 11
# One digit holds too few recipes for puzzles. From recipe 23 on, these games are written with another digit.
SECOND_BANK = {7: 6, 15: 14, 17: 12, 19: 21}
FIRST_BANK = {second: first for first, second in SECOND_BANK.items()}


@dataclass(frozen=True)
class DealCode:
    """Which cards to deal. `settings` pairs a game's setting numbers with values that are not the default."""

    game: int
    recipe: int
    number: int
    settings: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        # The lowest bit says that a suffix follows, so that a code copied without it is refused.
        value = self.number * 2 + bool(self.settings)
        head = (
            (self.game, self.recipe) if self.recipe < BASE else (SECOND_BANK[self.game], self.recipe - BASE)
        )
        body = [*head, *(value // BASE**place % BASE for place in range(NUMBER_DIGITS))]
        suffix = [digit for setting, choice in self.settings for digit in (setting, *_suffix_digits(choice))]
        text = "".join(ALPHABET[digit] for digit in (*body, _check(body + suffix), *suffix))
        return "-".join(filter(None, (text[:4], text[4:8], text[8:LENGTH], text[LENGTH:])))


def without_label(typed: str) -> str:
    """Pages print a word before a code. No code has an L, so it is never part of one."""
    return re.sub(r"(?i)\b(deal|puzzle)(:|\s|$)", "", typed).strip()


def read_code(typed: str) -> DealCode:
    text = re.sub(r"[\s\-‐-―−_.]", "", unicodedata.normalize("NFKC", without_label(typed))).upper()
    try:
        return _decode(text)
    except ValueError as fault:
        try:
            meant = str(_decode(text.translate(LOOK_ALIKES)))
        except ValueError:
            meant = None
        advice = f"Did you mean {meant}?" if meant else "Compare it with the foot of the page."
        raise CardprintError(
            f"{quoted(typed)} is not a deal code: {fault}. {advice}", suggestion=meant
        ) from None


def _decode(text: str) -> DealCode:
    if not LENGTH <= len(text) <= LONGEST:
        raise ValueError(f"a code has {LENGTH} letters and digits, or a few more with house rules")
    for char in text:
        if char not in ALPHABET:
            raise ValueError(f"codes never use {quoted(char)}")
    digits = [ALPHABET.index(char) for char in text]
    body, check, suffix = digits[: LENGTH - 1], digits[LENGTH - 1], digits[LENGTH:]
    number, has_suffix = divmod(sum(digit * BASE**place for place, digit in enumerate(body[2:])), 2)
    if has_suffix and not suffix:
        raise ValueError("a character is mistyped, or its last part is missing")
    game, recipe = (FIRST_BANK[body[0]], body[1] + BASE) if body[0] in FIRST_BANK else body[:2]
    code = DealCode(game, recipe, number, tuple(_read_suffix(suffix)))
    if check != _check(body + suffix) or str(code).replace("-", "") != text:
        raise ValueError("a character is mistyped")
    return code


def _check(digits: list[int]) -> int:
    # The check digit itself weighs -1, so the weights stop short of that.
    return sum(digit * (place % (BASE - 2) + 1) for place, digit in enumerate(digits)) % BASE


def _suffix_digits(value: int) -> Iterator[int]:
    while value >= SUFFIX_BASE:
        value, digit = divmod(value, SUFFIX_BASE)
        yield digit + SUFFIX_BASE
    yield value


def _read_suffix(digits: list[int]) -> Iterator[tuple[int, int]]:
    rest = iter(digits)
    for setting in rest:
        value = 0
        for place, digit in enumerate(rest):
            value += digit % SUFFIX_BASE * SUFFIX_BASE**place
            if digit < SUFFIX_BASE:
                yield setting, value
                break
