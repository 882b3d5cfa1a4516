"""Remarks on which end of a pile was typed first. One that can't be understood is never passed over."""

import re
from typing import NamedTuple

from cardprint.kinds.patience.typed.arrangements import Part
from cardprint.kinds.patience.typed.labels import part_named

# The ends of a pile. The group catches the one that is played first.
STOCK_END = re.compile(r"\b(?:(top|next card)|bottom)\b")
COLUMN_END = re.compile(r"\b(?:(face\W?up|up card|playable|visible)|face\W?down|down card|hidden)")
# Only where they speak of cards, and not of "last week".
WHEN = re.compile(
    r"\b(?:(last)|first)(?= card| one| is| and| then|\s*(?:$|[^\w\s]))"
    r"|\b(?:(end)|start|begin)\w* (?:with|at)\b|\bfrom(?= (?:the )?(?:top|bottom|face))"
)
ON_ORDER = re.compile(
    r"(?:cards?|up|down) (?:first|last)|(?:first|last) card|revers|backward|(?:top|bottom)\W(?:to|up|down)\b"
)


class Remark(NamedTuple):
    text: str
    of_stock: bool
    playable_first: bool | None  # None where it leaves that in doubt


def remark_in(line: str) -> Remark | None:
    words = line.lower()
    of_stock = part_named(words) is Part.STOCK and not re.search("column|tableau", words)
    ends = [bool(playable) for playable in (STOCK_END if of_stock else COLUMN_END).findall(words)]
    whens = [not any(last) for last in WHEN.findall(words)]
    # To some the top of a column is its face-up card, and to others its far end.
    is_vague = not of_stock and bool(re.search(r"\b(top|bottom)\b", words))
    text = line.partition(":")[0].strip("# \t")
    if ends and len(ends) == len(whens) and not is_vague:
        said = {end == when for end, when in zip(ends, whens, strict=True)}
        return Remark(text, of_stock, said.pop() if len(said) == 1 else None)
    if of_stock and (start := re.search(r"(top|bottom)\W(?:to|up|down)\b|revers|backward", words)):
        return Remark(text, of_stock, start[1] == "top")
    if ON_ORDER.search(words) or (whens and (ends or is_vague)):
        return Remark(text, of_stock, None)
    return None
