"""What the words around typed cards say: `Column 3:`, `Stock`, `by rows`."""

import re
from typing import NamedTuple

from cardprint.kinds.patience.typed.arrangements import Part
from cardprint.kinds.patience.typed.spelling import SUITS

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
    | [\s"|*•-]* (?: (?:row|column|col|pile)\s*{NUMBER} | \w+(?:st|nd|rd|th)\ (?:row|column|pile)\b
                    | (?:stock|talon|deck|pack|draw\ pile|waste)\b )
      (?:\s*\([^)]*[a-z]{{4}}[^)]*\))? (?:"|\s+[-–—=](?=\s))?""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBERED = re.compile(r"\W*(?:[^\W\d]+\W*)?(\d{1,2})\W*|\W*(\d{1,2})(?:st|nd|rd|th) \w+\W*")
ROW_OR_COLUMN = re.compile(r"\b(?:rows?|col(?:umn)?s?)\b")


class Label(NamedTuple):
    text: str = ""
    part: Part | None = None
    number: int | None = None

    @property
    def may_name_whole_pack(self) -> bool:
        return self.part is Part.STOCK and bool(re.search("deck|pack", self.text.lower()))


def split_label(line: str) -> tuple[Label, str]:
    found = LABEL.match(line)
    return (_label(found[0]), line[found.end() :]) if found else (Label(), line)


def heading_label(line: str) -> Label:
    """What a line without cards says about those below it. Most titles say nothing."""
    words = line.lower()
    label, rest = split_label(line.strip("#*= \t"))
    if way := re.search(r"\bby (row|column)", words):
        return Label(line.strip(), Part(way[1]))
    # A heading over several piles, such as a spreadsheet's first row, is not about the next line.
    if len(ROW_OR_COLUMN.findall(words)) + (part_named(words) is Part.STOCK) > 1:
        return Label()
    if label.part is Part.OTHER and (rest.strip() or "foundation" in words):
        return Label()
    if label.may_name_whole_pack and re.fullmatch(r"\W*\d+\W*", rest):
        return Label()
    return label if label.text or not re.match(r"\W*(rows|columns)\b", words) else _label(line)


def _label(typed: str) -> Label:
    words = re.sub(r"\(.*\)", "", typed.lower())
    numbered = NUMBERED.fullmatch(words)
    return Label(
        typed.strip(' \t:"|'), part_named(words), int(numbered[1] or numbered[2]) if numbered else None
    )


def part_named(words: str) -> Part | None:
    return next((part for part, names in PARTS.items() if re.search(rf"\b(?:{names})(?![a-z])", words)), None)
