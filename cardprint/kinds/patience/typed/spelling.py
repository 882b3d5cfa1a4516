"""Cards as people type them (`10h`, `H10`, `T♥`, `ten of hearts`), and the typos that spoil a pack."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cardprint.core.cards import ACE, RANK_LETTERS, Card, Suit
from cardprint.core.errors import quoted
from cardprint.kinds.patience.typed.arrangements import Arrangements

RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANKS = {
    **{letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 1)},
    **{word: rank for rank, word in enumerate(RANK_WORDS.split(), 1)},
    "10": 10,
    "x": 10,
}
SUITS = {
    spelling: suit
    for suit, hollow in zip(Suit, "♧♢♡♤", strict=True)
    for spelling in (suit.letter.lower(), suit.sign, hollow, suit.name.lower(), suit.name.lower()[:-1])
}
PART = "|".join(sorted([*RANKS, *SUITS], key=len, reverse=True))
# Word turns two hyphens into a dash, and some phones turn dots into an ellipsis.
GAP = r"""--|\.\.\.?|__|[–—−]|(?<![^\s"',;\[])[-_](?![^\s"',;\]])"""
WORD = re.compile(rf"(?P<gap>{GAP})|[^\s,;|/\"“”'\[\]().\-–—−_]+")

MOST_CARDS_NAMED = 8
# With more cards than this missing, one of them resembles any word by chance.
MOST_TO_GUESS_FROM = 4
# A typo keeps the rank or the suit, which is half of the card.
LEAST_LIKENESS = 0.5


class Typed(NamedTuple):
    """A word, and the card that it names. A gap in a Montana row is neither a card nor unreadable."""

    line: int
    text: str
    card: Card | None = None
    is_gap: bool = False
    marked: bool = False  # set off from its neighbours, as face-down cards are by brackets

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


def _card(one: str, other: str) -> Card | None:
    rank, suit = (one, other) if one in RANKS else (other, one)
    return Card(RANKS[rank], SUITS[suit]) if rank in RANKS and suit in SUITS else None


def faults(words: Sequence[Typed], arrangements: Arrangements) -> list[str]:
    pack, present = arrangements.pack, {word.card for word in words}
    missing = [
        card for card in pack if card not in present and not (arrangements.has_gaps and card.rank == ACE)
    ]
    may_guess = len(missing) <= MOST_TO_GUESS_FROM
    found = []
    first_seen: dict[Card, int] = {}
    for place, word in enumerate(words):
        if word.unreadable:
            fault = f"{quoted(word.text)} on line {word.line} is not a card"
        elif word.card and word.card not in pack:
            fault = f"{spelt(word.card)} on line {word.line} is above the highest rank in play"
        elif word.card and (first := first_seen.setdefault(word.card, place)) != place:
            lines = " and line ".join(map(str, sorted({words[first].line, word.line})))
            fault = f"{spelt(word.card)} is there twice, on line {lines}"
        else:
            continue
        which = "one" if word.card in pack else "it"
        if may_guess and (likely := _meant(word, missing)):
            missing.remove(likely)
            found.append(f"{fault}: {which} is probably {spelt(likely)}, which is missing.")
        else:
            found.append(f"{fault}." if missing else f"{fault}: take {which} out.")
    if len(missing) > MOST_CARDS_NAMED:
        hidden = ", face-down ones too" if arrangements.stock_size else ""
        return [f"The deal lacks {len(missing)} cards. Type every card{hidden}.", *found[:1]]
    if missing:
        names = " ".join(map(spelt, missing))
        found.append(f"The deal lacks {names}{_odd_line(words)}. Add what is missing where it was dealt.")
    if not found and len(words) != len(pack):
        spaces = len(words) - len(pack) + len(Suit)
        found.append(f"The deal has {spaces} spaces, not 4{_odd_line(words)}. Mark each with -- or an ace.")
    return found


def spelt(card: Card) -> str:
    return card.rank_label + card.suit.letter


def _meant(word: Typed, missing: Sequence[Card]) -> Card | None:
    """The missing card that is most like the word, if it is much like it and no other is as close."""
    typed = str(word.card or word.text).upper()
    likeness = {
        card: max(SequenceMatcher(None, typed, form).ratio() for form in (str(card), spelt(card), card.label))
        for card in missing
    }
    best = max([LEAST_LIKENESS, *likeness.values()])
    closest = [card for card in missing if likeness[card] == best]
    return closest[0] if len(closest) == 1 else None


def _odd_line(words: Sequence[Typed]) -> str:
    """Where the lines are all of one length but one, that one is the place to look."""
    lengths = Counter(word.line for word in words)
    ((usual, count),) = Counter(lengths.values()).most_common(1)
    odd = [number for number, length in lengths.items() if length != usual]
    if len(odd) != 1 or count < 2:
        return ""
    return f" (line {odd[0]} has {lengths[odd[0]]}, and the others {usual})"
