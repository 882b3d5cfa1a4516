"""Whether the cards typed are the whole pack, and what went wrong if they are not."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from cardprint.core.cards import ACE, Card, Suit
from cardprint.core.errors import quoted
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.patience.typed.spelling import Typed

MOST_CARDS_NAMED = 8
# With more cards than this missing, one of them resembles any word by chance.
MOST_TO_GUESS_FROM = 4
# A slip keeps the rank or the suit, which is half of the card.
LEAST_LIKENESS = 0.5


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
            fault = f"{name(word.card)} on line {word.line} is above the highest rank in play"
        elif word.card and (first := first_seen.setdefault(word.card, place)) != place:
            lines = " and line ".join(map(str, sorted({words[first].line, word.line})))
            fault = f"{name(word.card)} is there twice, on line {lines}"
        else:
            continue
        which = "one" if word.card in pack else "it"
        if may_guess and (likely := _meant(word, missing)):
            missing.remove(likely)
            found.append(f"{fault}: {which} is probably {name(likely)}, which is missing.")
        else:
            found.append(f"{fault}." if missing else f"{fault}: take {which} out.")
    if len(missing) > MOST_CARDS_NAMED:
        hidden = ", face-down ones too" if arrangements.stock_size else ""
        return [f"The deal lacks {len(missing)} cards. Type every card{hidden}.", *found[:1]]
    if missing:
        names = " ".join(map(name, missing))
        found.append(f"The deal lacks {names}{_odd_line(words)}. Add what is missing where it was dealt.")
    if not found and len(words) != len(pack):
        spaces = len(words) - len(pack) + len(Suit)
        found.append(f"The deal has {spaces} spaces, not 4{_odd_line(words)}. Mark each with -- or an ace.")
    return found


def name(card: Card) -> str:
    return card.rank_label + card.suit.letter


def _meant(word: Typed, missing: Sequence[Card]) -> Card | None:
    """The missing card that is most like the word, if it is much like it and no other is as close."""
    typed = str(word.card or word.text).upper()
    likeness = {
        card: max(SequenceMatcher(None, typed, form).ratio() for form in (str(card), name(card), card.label))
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
