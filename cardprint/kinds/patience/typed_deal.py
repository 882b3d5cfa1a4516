"""Reading cards as people type them: `10h`, `H10`, `T♥`, `ten of hearts`."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, RANK_LETTERS, Card, Cards, Suit, pack_up_to
from cardprint.core.errors import CardprintError, quoted

RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANKS = {
    **{letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 1)},
    **{word: rank for rank, word in enumerate(RANK_WORDS.split(), 1)},
    "10": 10,
}
SUITS = {
    spelling: suit
    for suit, hollow in zip(Suit, "♧♢♡♤", strict=True)
    for spelling in (suit.letter.lower(), suit.sign, hollow, suit.name.lower(), suit.name.lower()[:-1])
}
PART = "|".join(sorted([*RANKS, *SUITS], key=len, reverse=True))
# Word turns two hyphens into a dash, and some phones turn dots into an ellipsis.
GAP = r"--|\.\.\.?|__|[–—−]|(?<!\S)[-_](?!\S)"
WORD = re.compile(rf"(?P<gap>{GAP})|[^\s,;|/\"“”'\[\]().\-–—−_]+")
LABEL = re.compile(r"^[^:]{0,40}:|^\s*\d+[.)]\s|#.*|^[\s\-–—−_=.*]*[-_=*]{5}[\s\-–—−_=.*]*$")
MOST_FAULTS_SHOWN = 3
# A deal that is further than this from having every card up to its highest is no whole deal of any size.
MOST_CARDS_ASTRAY = 2


class Typed(NamedTuple):
    """A word, and the card that it names. A gap in a Montana row is neither a card nor unreadable."""

    line: int
    text: str
    card: Card | None = None
    is_gap: bool = False

    @property
    def unreadable(self) -> bool:
        return self.card is None and not self.is_gap


def typed_words(text: str, line: int = 1) -> Iterator[Typed]:
    """The words of one line. A rank and a suit make a card in either order, with or without a space."""
    half: tuple[str, str] | None = None
    for match in WORD.finditer(unicodedata.normalize("NFKC", re.sub("[\ufe0e\ufe0f\u200b]", "", text))):
        word = match[0]
        if word.lower() == "of":
            continue
        parts = re.findall(PART, word.lower())
        whole = "".join(parts) == word.lower()
        if half and whole and len(parts) == 1 and (card := _card(half[1], parts[0])):
            yield Typed(line, f"{half[0]} {word}", card)
            half = None
            continue
        if half:
            yield Typed(line, half[0])
        half = (word, parts[0]) if whole and len(parts) == 1 else None
        cards = list(map(_card, parts[::2], parts[1::2]))
        if whole and len(parts) % 2 == 0 and all(cards):
            yield from (Typed(line, word, card) for card in cards)
        elif not half:
            yield Typed(line, word, is_gap=bool(match["gap"]))
    if half:
        yield Typed(line, half[0])


def read_deck(text: str, *, with_gaps: bool = False, top: int = KING) -> Cards:
    """Every card up to `top`, in the order typed. Where gaps are allowed, they stand for the aces."""
    lines, pack = _lines(text, with_gaps, top), pack_up_to(top)
    words = _without_headings(lines)
    # A title that is mostly cards is left out if the rest is a deal.
    first = next((line for line in lines if line), [])
    readings = [words]
    if any(word.unreadable for word in first):
        readings.append([word for word in words if word not in first])
    for reading in readings:
        if not _faults(reading, with_gaps, pack):
            aces = (card for card in pack if card.rank == ACE and card not in {word.card for word in reading})
            return tuple(word.card or next(aces) for word in reading)
    if not any(word.card for word in words):
        raise CardprintError("There are no cards in it. Type each as its rank and suit, like 7H or 10♠.")
    # With cards missing, a short line that looked like a heading is more likely a slip.
    slips = [
        word for line in lines if len(line) <= 2 and line is not first for word in line if word not in words
    ]
    faults = _faults(sorted(words + slips, key=lambda word: word.line), with_gaps, pack)
    more = len(faults) - MOST_FAULTS_SHOWN
    raise CardprintError(
        " ".join(faults[:MOST_FAULTS_SHOWN]) + (f" There are {more} more." if more > 1 else "")
    )


def apparent_top(text: str) -> int | None:
    """The highest rank typed, if the cards are, but for a slip or two, all those up to it."""
    ranks = [word.card.rank for word in _without_headings(_lines(text, True, KING)) if word.card]
    top = max(ranks, default=ACE)
    astray = abs(len(ranks) - ranks.count(ACE) - len(Suit) * (top - 1))
    return top if astray <= MOST_CARDS_ASTRAY else None


def _lines(text: str, with_gaps: bool, top: int) -> list[list[Typed]]:
    return [
        [word for word in typed_words(_cleaned(line, with_gaps, top), number) if with_gaps or not word.is_gap]
        for number, line in enumerate(text.split("\n"), 1)
    ]


def _without_headings(lines: list[list[Typed]]) -> list[Typed]:
    """Titles and headings are mostly not cards."""
    return [word for line in lines if 2 * sum(word.unreadable for word in line) < len(line) for word in line]


def _card(one: str, other: str) -> Card | None:
    rank, suit = (one, other) if one in RANKS else (other, one)
    return Card(RANKS[rank], SUITS[suit]) if rank in RANKS and suit in SUITS else None


def _cleaned(line: str, with_gaps: bool, top: int) -> str:
    """Without its label, number or comment. In a spreadsheet's row of `top` cells, an empty one is a gap."""
    line = LABEL.sub("", line)
    cells = re.split(r"[\t,;]", line)
    if with_gaps and len(cells) == top and sum(bool(cell.strip()) for cell in cells) >= max(top - 4, 1):
        return " ".join(cell.strip() or "--" for cell in cells)
    return line


def _faults(words: list[Typed], with_gaps: bool, pack: Cards) -> list[str]:
    present = {word.card for word in words}
    missing = [card for card in pack if card not in present and not (with_gaps and card.rank == ACE)]
    faults = []
    first_seen: dict[Card, Typed] = {}
    for word in words:
        if word.unreadable:
            fault = f"{quoted(word.text)} on line {word.line} is not a card"
        elif word.card and word.card not in pack:
            fault = f"{_name(word.card)} on line {word.line} is above the highest rank in play"
        elif word.card and (first := first_seen.setdefault(word.card, word)) is not word:
            lines = (
                f"line {word.line}" if first.line == word.line else f"line {first.line} and line {word.line}"
            )
            fault = f"{_name(word.card)} is there twice, on {lines}"
        else:
            continue
        which = "one" if word.card in pack else "it"
        if missing:
            typed = (_name(word.card) if word.card else word.text).upper()
            missing.remove(
                likely := max(missing, key=lambda card: SequenceMatcher(None, typed, _name(card)).ratio())
            )
            faults.append(f"{fault}: {which} is probably {_name(likely)}, which is missing.")
        else:
            faults.append(f"{fault}: take {which} out.")
    if missing:
        names = " ".join(map(_name, missing)) if len(missing) <= 8 else f"{len(missing)} cards"
        faults.append(f"The deal lacks {names}{_short_line(words)}. Add what is missing where it was dealt.")
    if not faults and len(words) != len(pack):
        spaces = len(words) - len(pack) + 4
        faults.append(
            f"The deal has {spaces} spaces, not 4{_short_line(words)}. Mark each with -- or an ace."
        )
    return faults


def _short_line(words: list[Typed]) -> str:
    """Where the lines are all of one length but one, that one is the place to look."""
    numbers = [word.line for word in words]
    lengths = {number: numbers.count(number) for number in numbers}
    usual = max(lengths.values(), key=list(lengths.values()).count, default=0)
    odd = [number for number, length in lengths.items() if length != usual]
    return f" (line {odd[0]} has {lengths[odd[0]]}, and the others {usual})" if len(odd) == 1 else ""


def _name(card: Card) -> str:
    return card.rank_label + card.suit.letter
