"""What the words around typed cards say: `Column 3:`, `Stock (next card last)`, `by rows`."""

import re
from typing import NamedTuple

from cardprint.kinds.patience.shapes import Part
from cardprint.kinds.patience.typed_deal import SUITS

# The first that is found counts. Any other label only tells that a line starts something new.
PARTS = {
    Part.STOCK: r"stock|stockpile|talon|deck|pack|draw pile",
    Part.OTHER: r"waste|discards?|foundations?|^\W*(?:face\W?)?(?:up|down)(?: cards)?\W*$",
    Part.ROW: r"rows?|r(?=\d)",
    Part.COLUMN: r"columns?|cols?|piles?|c(?=\d)",
}
NUMBER = rf"\d+\b(?!\s*(?:of|{'|'.join(SUITS)})(?!\w))"
LABEL = re.compile(
    rf"""[^:]{{0,60}}:
    | \s*\d+[.)]\s
    | [\s"|*•-]* (?: (?:row|column|col|pile)\s*{NUMBER} | (?:stock|talon|deck|pack|draw\ pile|waste)\b )
      (?:\s*\([^)]*[a-z]{{4}}[^)]*\))? (?:"|\s+[-–—=](?=\s))?""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBERED = re.compile(r"\W*(?:[^\W\d]+\W*)?(\d{1,2})\W*|\W*(\d{1,2})(?:st|nd|rd|th) \w+\W*")
ORDER = re.compile(
    r"\b(face\W?up|playable|next|top|face\W?down|hidden|bottom)"
    r"(?: cards?| ones?)?\W+(first|last|to|up|down)\b"
)


class Label(NamedTuple):
    text: str = ""
    part: Part | None = None
    number: int | None = None

    @property
    def may_name_whole_pack(self) -> bool:
        return self.part is Part.STOCK and bool(re.search("deck|pack", self.text.lower()))


class Order(NamedTuple):
    """A remark on which end of a pile comes first."""

    text: str
    of_stock: bool
    playable_first: bool
    is_clear: bool  # the "top" of a column is its face-up card to some, and its far end to others


def split_label(line: str) -> tuple[Label, str]:
    found = LABEL.match(line)
    return (_label(found[0]), line[found.end() :]) if found else (Label(), line)


def heading_label(line: str) -> Label:
    """What a line without cards says about those below it. Most titles say nothing."""
    label, rest = split_label(line.strip("#*= \t"))
    if label.part and not (label.may_name_whole_pack and re.fullmatch(r"\W*\d+\W*", rest)):
        return label
    way = re.search(r"\bby (?:row|column)|^\W*(?:rows|columns)\b", line.lower())
    return Label(line.strip(), _label(way[0]).part) if way else label


def order_in(line: str) -> Order | None:
    words = line.lower()
    of_stock = _part(words) is Part.STOCK
    if found := ORDER.search(words):
        playable = found[1].endswith(("up", "playable", "next", "top"))
        vague = found[1] in ("top", "bottom")
        of_stock = found[1] == "next" or (of_stock and vague)
        return Order(found[0], of_stock, playable != (found[2] == "last"), of_stock or not vague)
    if found := re.search(r"\b(reversed?|backwards?)\b", words):
        return Order(found[0], of_stock, playable_first=False, is_clear=of_stock)
    return None


def _label(typed: str) -> Label:
    words = re.sub(r"\(.*\)", "", typed.lower())
    numbered = NUMBERED.fullmatch(words)
    return Label(typed.strip(' \t:"|'), _part(words), int(numbered[1] or numbered[2]) if numbered else None)


def _part(words: str) -> Part | None:
    return next((part for part, names in PARTS.items() if re.search(rf"\b(?:{names})(?![a-z])", words)), None)
