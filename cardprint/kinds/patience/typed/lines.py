"""A typed deal as lines of cards, with what their labels and remarks say, and the ways to regroup them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardprint.kinds.patience.typed.arrangements import Arrangements, Part
from cardprint.kinds.patience.typed.spelling import SUITS, Typed, typed_words

# The first that is found counts. Any other label only tells that a line starts something new.
PARTS = {
    Part.STOCK: r"stock|stockpile|talon|nalot|deck|pack|draw pile",
    Part.OTHER: r"waste|discards?|foundations?|^\W*(?:face\W?)?(?:up|down)(?: cards)?\W*$",
    Part.ROW: r"rows?|r(?=\d)",
    Part.COLUMN: r"columns?|cols?|piles?|c(?=\d)",
}
# KSolve spells "Talon" backwards where each column starts with its face-up card.
FACE_UP_FIRST = re.compile(r"\W*nalot\b", re.IGNORECASE)
# These say no more than the lengths of the lines do.
PLAIN_LABEL = re.compile(
    r"\b(?:table|tableau|layout|board|pyramid|cards?|deal|game|rest|remaining|hand|reserve|draw)\b",
    re.IGNORECASE,
)
NUMBER = rf"\d+\b(?!\s*(?:of|{'|'.join(SUITS)})(?!\w))"
LABEL = re.compile(
    rf"""[^:]{{0,60}}:
    | \s*\d+[.)]\s
    | [\s"|*•-]* (?: (?:row|column|col|pile)\s*{NUMBER} | \w+(?:st|nd|rd|th)\ (?:row|column|pile)\b
                    | (?:stock|talon|nalot|deck|pack|draw\ pile|waste)\b )
      (?:\s*\([^)]*[a-z]{{4}}[^)]*\))? (?:"|\s+[-–—=](?=\s))?""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBERED = re.compile(r"\W*(?:[^\W\d]+\W*)?(\d{1,2})\W*|\W*(\d{1,2})(?:st|nd|rd|th) \w+\W*")
ROW_OR_COLUMN = re.compile(r"\b(?:rows?|col(?:umn)?s?)\b")

# The ends of a pile. The group catches the one that is played first.
STOCK_END = re.compile(r"\b(?:(top|next card)|bottom)\b")
COLUMN_END = re.compile(r"\b(?:(face\W?up|up card|playable|visible)|face\W?down|down card|hidden)")
# First and last, only where they speak of cards, and not of "last week".
WHEN = re.compile(
    r"\b(?:(last)|first)(?= card| one| is| and| then|\s*(?:$|[^\w\s]))"
    r"|\b(?:(end)|start|begin)\w* (?:with|at)\b|\bfrom(?= (?:the )?(?:top|bottom|face))"
)
ON_ORDER = re.compile(
    r"(?:cards?|up|down) (?:first|last)|(?:first|last) card|revers|backward|(?:top|bottom)\W(?:to|up|down)\b"
)

COMMENT_OR_RULE = re.compile(r"#(?!\d+:).*|^(?=.*[-_=*]{5}|.*\|[ :]*---)[\s\-–—−_=.*|:]*$")
BRACKETED = re.compile(r"[<(\[{]([^<>()\[\]{}]*)[>)\]}]")
STARRED = re.compile(
    r"\*{1,2}([^\s*,;]+)\**|(?<![^\s*,;])([^\s*,;]+)(?:\*+|\s*\((?:face\W?)?up\))", re.IGNORECASE
)
DIVIDERS = r"\]\W*\[", r"\)\W*\(", r"\|", "/", ";", ",", r"\t", r"\s[-–—]\s", r"\s\s+"


class Label(NamedTuple):
    text: str = ""
    part: Part | None = None
    number: int | None = None

    @property
    def may_name_whole_pack(self) -> bool:
        return self.part is Part.STOCK and bool(re.search("deck|pack", self.text.lower()))

    @property
    def is_understood(self) -> bool:
        said = self.part or self.number is not None or PLAIN_LABEL.search(self.text) or remark_in(self.text)
        return bool(said) or not any(map(str.isalpha, self.text))


def _split_label(line: str) -> tuple[Label, str]:
    found = LABEL.match(line)
    return (_label(found[0]), line[found.end() :]) if found else (Label(), line)


def _heading_label(line: str) -> Label:
    """What a line without cards says about those below it. Most titles say nothing."""
    words = line.lower()
    label, rest = _split_label(line.strip("#*= \t"))
    if way := re.search(r"\bby (row|column)", words):
        return Label(line.strip(), Part(way[1]))
    # A heading over several piles, such as a spreadsheet's first row, is not about the next line.
    if len(ROW_OR_COLUMN.findall(words)) + (_part_named(words) is Part.STOCK) > 1:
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
        typed.strip(' \t:"|'), _part_named(words), int(numbered[1] or numbered[2]) if numbered else None
    )


def _part_named(words: str) -> Part | None:
    return next((part for part, names in PARTS.items() if re.search(rf"\b(?:{names})(?![a-z])", words)), None)


class Remark(NamedTuple):
    """Words on which end of a pile was typed first. Those that can't be understood are never passed over."""

    text: str
    of_stock: bool
    playable_first: bool | None  # None where it leaves that in doubt


def remark_in(line: str) -> Remark | None:
    if mark := FACE_UP_FIRST.match(line):
        return Remark(mark[0].strip(), of_stock=False, playable_first=True)
    words = line.lower()
    of_stock = _part_named(words) is Part.STOCK and not re.search("column|tableau", words)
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


@dataclass(frozen=True)
class TypedLine:
    number: int
    label: Label
    words: tuple[Typed, ...]
    text: str  # without the label
    after_break: bool  # a blank line or a heading stands above it

    def __len__(self) -> int:
        return len(self.words)

    @property
    def has_cards(self) -> bool:
        """Titles and headings are mostly not cards."""
        return 2 * sum(word.unreadable for word in self.words) < len(self)


TypedLines = Sequence[TypedLine]


def all_lines(text: str, arrangements: Arrangements) -> list[TypedLine]:
    """A heading's label is handed to the next line of cards, unless that has a better one."""
    lines: list[TypedLine] = []
    heading = Label()
    for number, typed in enumerate(unicodedata.normalize("NFKC", text.replace("…", "...")).split("\n"), 1):
        label, rest = _split_label(COMMENT_OR_RULE.sub("", typed))
        if arrangements.has_gaps:
            rest = _with_gaps(rest, arrangements.top, labelled=bool(label.text))
        words = _words(rest, number, arrangements)
        if words[1:] and words[0].unreadable and re.fullmatch("[0-9]{1,2}", words[0].text) and not label.text:
            label, words = Label(words[0].text, number=int(words[0].text)), words[1:]
        line = TypedLine(number, label, words, rest, after_break=bool(lines) and not lines[-1].has_cards)
        if line.has_cards:
            if heading.text and not label.part:
                line = replace(line, label=heading._replace(number=label.number or heading.number))
            heading = Label()
        elif (above := _heading_label(typed)).text:
            heading = above
        lines.append(line)
    return lines


def words_of(lines: TypedLines) -> list[Typed]:
    return [word for line in lines for word in line.words]


def groupings(lines: TypedLines, arrangements: Arrangements) -> Iterator[TypedLines]:
    """The lines as typed, and then as they would be if a row or column ran over several, or shared one."""
    yield lines
    yield _joined(lines, lambda line: bool(line.label.text))
    yield _joined(lines, lambda line: bool(line.label.text) or line.after_break)
    for divider in DIVIDERS:
        if not any(re.search(divider, line.text) for line in lines):
            continue
        pieces = [piece for line in lines for piece in _divided(line, divider, arrangements)]
        if len(lines) < len(pieces) < len(words_of(pieces)) == len(words_of(lines)):
            yield pieces


def _joined(lines: TypedLines, starts_anew: Callable[[TypedLine], bool]) -> TypedLines:
    joined = [lines[0]]
    for line in lines[1:]:
        if starts_anew(line):
            joined.append(line)
        else:
            joined[-1] = replace(joined[-1], words=joined[-1].words + line.words)
    return joined


def _divided(line: TypedLine, divider: str, arrangements: Arrangements) -> Iterator[TypedLine]:
    label, after_break = line.label, line.after_break
    for piece in re.split(divider, line.text):
        if words := _words(piece, line.number, arrangements):
            yield TypedLine(line.number, label, words, piece, after_break)
            label, after_break = Label(), False


def _words(text: str, number: int, arrangements: Arrangements) -> tuple[Typed, ...]:
    text = STARRED.sub(lambda found: f"<{found[1] or found[2]}>", text).replace("*", " ").replace("•", " ")
    words = [
        word._replace(marked=bool(place % 2))
        for place, piece in enumerate(BRACKETED.split(text))
        for word in typed_words(piece, number)
        if arrangements.has_gaps or not word.is_gap
    ]
    # One bar, comma or dash may set a column's face-up card off from the others.
    sides = re.split(r"[|/;,]|\s[-–—]\s", text.strip("|, \t"))
    if len(sides) == 2 and len(words) > 2 and not any(word.marked for word in words):
        for end in 0, -1:
            words[end] = words[end]._replace(marked=len(list(typed_words(sides[end]))) == 1)
    return tuple(words)


def _with_gaps(text: str, top: int, *, labelled: bool) -> str:
    """In a spreadsheet's row of `top` cells, an empty one is a gap. A label or a border adds cells."""
    cells = [cell.strip(' "') for cell in re.split(r"[\t,;|]", text)]
    if len(cells) > top and not cells[0] and (labelled or "|" in text):
        cells.pop(0)
    if len(cells) > top and not any(cells[top:]):
        cells = cells[:top]
    a_card_each = all(len(list(typed_words(cell))) <= 1 for cell in cells)
    if len(cells) == top and sum(map(bool, cells)) >= max(top - 4, 1) and a_card_each:
        return " ".join(cell or "--" for cell in cells)
    return text
